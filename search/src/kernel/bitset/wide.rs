//! A table for any number of rows. A state is a bit for each row that fits, then one for each open
//! item, then a word for each demand: the rows that it lacks, above those that it has room for.

use super::items::{Entry, Items, Key, Rows};
use crate::bits::mask::bits;
use crate::cover::RowId;

/// A column is kept as words if it has a row in one of so many. A shade's words save more time.
const ITEM_WORDS: u32 = 4;
const SHADE_WORDS: u32 = 16;
/// Marks a key that has no column.
pub const UNSEEN: u32 = u32::MAX;
/// One lacking row in the word of a demand.
pub const LACKING: u64 = 1 << 32;

/// The rows that have one key: a stretch of `Wide::masks` if dense, and else of `Wide::members`.
#[derive(Clone, Copy, Default)]
struct Column {
    is_dense: bool,
    start: usize,
    len: u32,
    /// The first and the last word that has a row.
    first: u32,
    last: u32,
    /// The column of its item, if it is a shade.
    item: Option<u32>,
}

pub struct Wide {
    pub ids: Vec<RowId>,
    /// The required items, which have the first columns.
    pub required: Vec<Key>,
    /// The first of those, which are demands.
    pub demands: usize,
    /// Of the rows in a state.
    pub words: usize,
    /// With the numbers of columns for keys.
    rows: Rows,
    columns: Vec<Column>,
    masks: Vec<u64>,
    members: Vec<u32>,
}

impl Wide {
    /// `places` has an `UNSEEN` for each key, and is left so. A demand that is not `required` binds no more.
    pub fn new(items: &Items, ids: Vec<RowId>, required: Vec<Key>, places: &mut [u32]) -> Self {
        let (mut keys, mut rows) = (required.clone(), Rows::default());
        let demands = required.partition_point(|&key| (key as usize) < items.demands);
        let mut columns = vec![Column::default(); keys.len()];
        (0..).zip(&keys).for_each(|(place, &key)| places[key as usize] = place);
        for (row, &id) in (0_u32..).zip(&ids) {
            let binds = |entry: &&Entry| {
                entry.item as usize >= items.demands
                    || required[..demands].binary_search(&entry.item).is_ok()
            };
            let mut enter = |key: Key, item| {
                let place = &mut places[key as usize];
                if *place == UNSEEN {
                    *place = keys.len() as u32;
                    keys.push(key);
                    columns.push(Column { item, ..Column::default() });
                }
                let column = &mut columns[*place as usize];
                column.first = if column.len == 0 { row / 64 } else { column.first };
                (column.last, column.len) = (row / 64, column.len + 1);
                *place
            };
            rows.push(items.of(id).iter().filter(binds).map(|entry| {
                let item = enter(entry.item, None);
                Entry { item, shade: entry.shade.map(|shade| enter(shade, Some(item))) }
            }));
        }
        keys.iter().for_each(|&key| places[key as usize] = UNSEEN);

        let [masks, members] = lay_out(&mut columns);
        let (mut masks, mut members) = (vec![0; masks], vec![0; members]);
        for row in 0..ids.len() {
            for place in rows.of(row).iter().flat_map(|it| [Some(it.item), it.shade]).flatten() {
                let column = &mut columns[place as usize];
                if column.is_dense {
                    masks[column.start + row / 64 - column.first as usize] |= 1 << (row % 64);
                } else {
                    members[column.start + column.len as usize] = row as u32;
                    column.len += 1;
                }
            }
        }
        Self {
            words: ids.len().div_ceil(64),
            ids,
            required,
            demands,
            rows,
            columns,
            masks,
            members,
        }
    }

    /// The state in which all items are open and the first `rows` fit.
    pub fn start(&self, rows: usize, demands: &[u64]) -> Vec<u64> {
        let ones = |count: usize, words: usize| {
            let word = move |word: usize| (1_u128 << count.saturating_sub(64 * word).min(64)) - 1;
            (0..words).map(move |index| word(index) as u64)
        };
        let open = self.required.len();
        let mut state = Vec::from_iter(ones(rows, self.words).chain(ones(open, open.div_ceil(64))));
        for (item, _) in demands.iter().enumerate().filter(|(_, demand)| **demand < LACKING) {
            state[self.words + item / 64] &= !(1 << (item % 64));
        }
        state.extend_from_slice(demands);
        state
    }

    /// The rows, the open items and the demands of a state.
    #[inline(always)]
    pub fn parts<'s>(&self, state: &'s [u64]) -> [&'s [u64]; 3] {
        let (bits, demands) = state.split_at(state.len() - self.demands);
        [&bits[..self.words], &bits[self.words..], demands]
    }

    /// The items that still matter in `state`, and the words of the demands among them.
    pub fn binding(&self, state: &[u64]) -> (Vec<Key>, Vec<u64>) {
        let [live, open, demands] = self.parts(state);
        let binds = |&item: &usize| {
            has(open, item as u32)
                || demands.get(item).is_some_and(|&room| room < self.count(item, live).into())
        };
        let items = Vec::from_iter((0..self.required.len()).filter(binds));
        let demands = items.iter().map_while(|&item| demands.get(item).copied()).collect();
        (items.iter().map(|&item| self.required[item]).collect(), demands)
    }

    /// About the nanoseconds for a node with so many `open` items.
    pub fn node_nanos(&self, open: u64) -> u64 {
        20 + 3 * open + self.words as u64 * (2 + self.row_length() / 4)
    }

    pub fn row_length(&self) -> u64 {
        (self.rows.entries.len() / self.ids.len().max(1)) as u64
    }

    #[inline(always)]
    fn masks(&self, column: &Column) -> &[u64] {
        &self.masks[column.start..][..column.len as usize]
    }

    #[inline(always)]
    fn members(&self, column: &Column) -> &[u32] {
        &self.members[column.start..][..column.len as usize]
    }

    /// Takes `row` into `state`. `spared` is for scratch.
    #[inline(always)]
    pub fn place(&self, row: usize, state: &mut [u64], spared: &mut Vec<u32>) {
        let (live, open) = state.split_at_mut(self.words);
        let (open, demands) = open.split_at_mut(open.len() - self.demands);
        live[row / 64] &= !(1 << (row % 64));
        for &Entry { item, shade } in self.rows.of(row) {
            let column = &self.columns[item as usize];
            if let Some(demand) = demands.get_mut(item as usize) {
                *demand -= 1 + u64::from(*demand >= LACKING) * LACKING;
                open[item as usize / 64] &= !(u64::from(*demand < LACKING) << (item % 64));
                if *demand == 0 {
                    self.clear(column, live);
                }
                continue;
            }
            match shade.map(|shade| &self.columns[shade as usize]) {
                None => self.clear(column, live),
                Some(shade) if shade.is_dense => {
                    let masks = self.masks(column).iter().zip(self.masks(shade));
                    for (word, (all, same)) in live[column.first as usize..].iter_mut().zip(masks) {
                        *word &= !all | same;
                    }
                }
                Some(shade) => {
                    spared.clear();
                    spared.extend(self.members(shade).iter().filter(|&&row| has(live, row)));
                    self.clear(column, live);
                    spared.iter().for_each(|&row| live[row as usize / 64] |= 1 << (row % 64));
                }
            }
            if (item as usize) < self.required.len() {
                open[item as usize / 64] &= !(1 << (item % 64));
            }
        }
    }

    #[inline(always)]
    fn clear(&self, column: &Column, live: &mut [u64]) {
        if column.is_dense {
            for (word, mask) in live[column.first as usize..].iter_mut().zip(self.masks(column)) {
                *word &= !mask;
            }
        } else {
            for &row in self.members(column) {
                live[row as usize / 64] &= !(1 << (row % 64));
            }
        }
    }

    #[inline(always)]
    fn count(&self, item: usize, live: &[u64]) -> u32 {
        let (column, mut count) = (&self.columns[item], 0);
        if column.is_dense {
            for (word, mask) in live[column.first as usize..].iter().zip(self.masks(column)) {
                count += (word & mask).count_ones();
            }
        } else {
            for &row in self.members(column) {
                count += u32::from(has(live, row));
            }
        }
        count
    }

    /// The fewest rows that can be the first of an open item, and the first such item. One row is few enough.
    #[inline(always)]
    pub fn tightest(&self, state: &[u64]) -> Option<(u32, usize)> {
        let ([live, open, demands], mut best) = (self.parts(state), (u32::MAX, 0));
        for (index, &word) in open.iter().enumerate() {
            for bit in bits(word) {
                let item = 64 * index + bit;
                let later = demands.get(item).map_or(0, |demand| (demand / LACKING) as u32 - 1);
                let count = self.count(item, live).saturating_sub(later);
                if count <= 1 {
                    return Some((count, item));
                } else if count < best.0 {
                    best = (count, item);
                }
            }
        }
        (best.0 < u32::MAX).then_some(best)
    }

    /// Adds the first `most` rows of `item` that fit to `rows`, the last one first.
    #[inline(always)]
    pub fn choices(&self, (most, item): (u32, usize), live: &[u64], rows: &mut Vec<u32>) {
        let (column, start) = (&self.columns[item], rows.len());
        if column.is_dense {
            for (word, mask) in (column.first..).zip(self.masks(column)) {
                for bit in bits(live[word as usize] & mask) {
                    rows.push(64 * word + bit as u32);
                }
            }
        } else {
            rows.extend(self.members(column).iter().filter(|&&row| has(live, row)));
        }
        rows.truncate(start + most as usize);
        rows[start..].reverse();
    }
}

#[inline(always)]
fn has(live: &[u64], row: u32) -> bool {
    live[row as usize / 64] >> (row % 64) & 1 != 0
}

/// Gives each column its form and its start, and leaves the lists empty. Returns the room needed
/// for masks and for members.
fn lay_out(columns: &mut [Column]) -> [usize; 2] {
    let mut room = [0, 0];
    for index in 0..columns.len() {
        let Column { len: rows, item, .. } = columns[index];
        // A dense shade has the words of its item.
        let Column { first, last, is_dense, .. } = columns[item.map_or(index, |it| it as usize)];
        let words = last - first + 1;
        let is_dense = match item {
            None => words <= ITEM_WORDS * rows,
            Some(_) => is_dense && words <= SHADE_WORDS * rows,
        };
        let (room, len) = if is_dense { (&mut room[0], words) } else { (&mut room[1], 0) };
        columns[index] = Column { is_dense, start: *room, len, first, last, item };
        *room += if is_dense { words } else { rows } as usize;
    }
    room
}
