//! A cover as rows of items: its single pieces, its cells and its painted spots are all alike here.

use rustc_hash::FxHashMap;

use crate::cover::{Cover, Paint, RowId};

/// An item or a shade. The demands come first, then the required items, then the others.
pub type Key = u32;

/// One item of a row.
#[derive(Clone, Copy)]
pub struct Entry {
    pub item: Key,
    /// The item in one colour. Rows that share an item clash, unless they share its shade.
    pub shade: Option<Key>,
}

/// The entries of some rows.
#[derive(Default)]
pub struct Rows {
    pub entries: Vec<Entry>,
    ends: Vec<u32>,
}

impl Rows {
    pub fn push(&mut self, entries: impl Iterator<Item = Entry>) {
        self.entries.extend(entries);
        self.ends.push(self.entries.len() as u32);
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> &[Entry] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[row] as usize]
    }
}

pub struct Items {
    pub rows: Rows,
    pub demands: usize,
    /// With the demands.
    pub required: usize,
    pub keys: usize,
}

impl Items {
    pub fn new(cover: &Cover) -> Self {
        let pieces = cover.quotas.len();
        let must_come = |piece: usize| cover.is_item(piece) && cover.quotas[piece].min > 0;
        let cells = cover.optional_cells().into_iter().map(|optional| !optional);
        let is_required: Vec<bool> = (0..pieces).map(must_come).chain(cells).collect();
        let demands = cover.demands.len();
        let required = demands + is_required.iter().filter(|&&it| it).count();
        let mut next = [required as Key, demands as Key];
        let number = |&is_required: &bool| {
            next[usize::from(is_required)] += 1;
            next[usize::from(is_required)] - 1
        };
        let plain: Vec<Key> = is_required.iter().map(number).collect();

        let (mut rows, mut painted) = (Rows::default(), FxHashMap::<Paint, Key>::default());
        for id in cover.ids() {
            let row = cover.row(id);
            let cells = row.cells.iter().map(|&cell| pieces + usize::from(cell));
            let own = cover.is_item(row.piece).then_some(row.piece).into_iter().chain(cells);
            let mut key = |paint| {
                let next = (demands + plain.len() + painted.len()) as Key;
                *painted.entry(paint).or_insert(next)
            };
            let paints = cover.paints(id).iter().map(|&paint| match paint.colour {
                Paint::COUNTED => Entry { item: paint.spot.into(), shade: None },
                colour => Entry {
                    item: key(Paint { colour: Paint::SOLE, ..paint }),
                    shade: (colour != Paint::SOLE).then(|| key(paint)),
                },
            });
            rows.push(own.map(|it| Entry { item: plain[it], shade: None }).chain(paints));
        }
        Self { rows, demands, required, keys: demands + plain.len() + painted.len() }
    }

    #[inline(always)]
    pub fn of(&self, id: RowId) -> &[Entry] {
        self.rows.of(id.index())
    }
}
