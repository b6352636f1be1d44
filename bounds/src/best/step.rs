//! Makes the children of the states whose first open cell is the same.

use quader_search::{RowId, open_planes_of};

use super::board::{Board, Counter};
use super::costs::Costs;

/// The states whose dead cells are found at once, with one bit of a plane each.
const BATCH: usize = 512;
type Plane = [u64; BATCH / 64];

/// In a record's last word: it has placed no piece.
pub(super) const NO_ROW: u64 = u64::MAX;

struct Move {
    cost: u64,
    row: u64,
    counter: Option<Counter>,
}

/// The program for one cell. Cells are numbered from it.
pub(super) struct Step<'a> {
    board: &'a Board<'a>,
    cell: usize,
    /// The cheapest first, and the cells of each.
    moves: Vec<Move>,
    masks: Vec<u64>,
    /// The cells that may be filled or dead, and what it costs to leave each empty.
    holes: Vec<u64>,
    /// Those cells of each later row that a packing within the allowance can have.
    later: Vec<u16>,
    ends: Vec<u32>,
    allowance: u64,
}

/// One worker's room for children.
#[derive(Default)]
pub(super) struct Children {
    records: Vec<u64>,
    open: Vec<Plane>,
    coverable: Vec<Plane>,
}

impl<'a> Step<'a> {
    /// No child may cost more than `allowance`, and no packing more than `whole`.
    pub fn new(board: &'a Board, costs: &Costs, cell: usize, [allowance, whole]: [u64; 2]) -> Self {
        let (cover, end) = (board.cover, board.reach[cell]);
        let cost = |id: RowId| u64::from(costs.rows[id.index()]);
        let is_piece = |id| Some(cover.row(id).piece) != cover.hole;
        let mut rows = board.rows[cell].clone();
        rows.sort_by_key(|&id| cost(id));
        let (mut moves, mut masks) = (Vec::new(), vec![0; rows.len() * board.cell_words]);
        for (id, mask) in rows.into_iter().zip(masks.chunks_mut(board.cell_words)) {
            let offsets = cover.row(id).cells.iter().map(|&it| usize::from(it) - cell);
            offsets.for_each(|offset| mask[offset / 64] |= 1 << (offset % 64));
            let row = if is_piece(id) { id.0.into() } else { NO_ROW };
            moves.push(Move { cost: cost(id), row, counter: board.counters[cover.row(id).piece] });
        }
        let (mut later, mut ends) = (Vec::new(), Vec::new());
        for &id in board.rows[cell + 1..end].iter().flatten() {
            if is_piece(id) && cost(id) <= whole {
                let cells = cover.row(id).cells.iter().take_while(|&&it| usize::from(it) < end);
                later.extend(cells.map(|it| it - cell as u16));
                ends.push(later.len() as u32);
            }
        }
        let holes =
            board.holes[cell..end].iter().map(|hole| hole.map_or(u32::MAX.into(), cost)).collect();
        Self { board, cell, moves, masks, holes, later, ends, allowance }
    }

    /// Gives `take` each child of `parents` with its first open cell. With `KEY`, a key is known
    /// to be so many words of cells.
    pub fn expand<const KEY: usize>(
        &self,
        parents: &[u64],
        children: &mut Children,
        take: &mut impl FnMut(usize, &[u64]),
    ) {
        let [cells, key] =
            if KEY > 0 { [KEY; 2] } else { [self.board.cell_words, self.board.key_words] };
        let size = key + 2;
        children.records.resize((BATCH + 1) * size, 0);
        let mut count = 0;
        for parent in parents.chunks_exact(size) {
            let spare = self.allowance.saturating_sub(parent[key] >> 32);
            for (step, mask) in self.moves.iter().zip(self.masks.chunks_exact(cells)) {
                if step.cost > spare {
                    break;
                }
                let (child, mut clash) = (&mut children.records[count * size..][..size], 0);
                for word in 0..cells {
                    (child[word], clash) =
                        (parent[word] | mask[word], clash | parent[word] & mask[word]);
                }
                (child[key], child[key + 1]) = (parent[key] + (step.cost << 32), step.row);
                let mut fits = clash == 0;
                if KEY == 0 && fits {
                    child[cells..key].copy_from_slice(&parent[cells..key]);
                    fits = count_one(child, step.counter) && self.has_due_pieces(child);
                }
                count += usize::from(fits);
                if count == BATCH {
                    self.settle::<KEY>(children, std::mem::take(&mut count), take);
                }
            }
        }
        self.settle::<KEY>(children, count, take);
    }

    fn has_due_pieces(&self, record: &[u64]) -> bool {
        let Board { due, counters, quotas, cover, .. } = self.board;
        let has = |&piece: &usize| {
            Some(piece) == cover.hole
                || counters[piece].is_none_or(|it| it.read(record) >= quotas[piece].min)
        };
        due[self.cell].iter().all(has)
    }

    /// Leaves the cells empty that no row can fill any more. Their cost then counts early, and
    /// states that differ only in them become equal.
    fn settle<const KEY: usize>(
        &self,
        children: &mut Children,
        count: usize,
        take: &mut impl FnMut(usize, &[u64]),
    ) {
        let [cells, key] =
            if KEY > 0 { [KEY; 2] } else { [self.board.cell_words, self.board.key_words] };
        let (size, records) = (key + 2, &mut children.records[..count * (key + 2)]);
        if count == 0 {
            return;
        }
        children.open.resize(64 * cells, Plane::default());
        for (word, planes) in children.open.chunks_mut(64).enumerate() {
            let mut words = [u64::MAX; BATCH];
            words
                .iter_mut()
                .zip(records.chunks_exact(size))
                .for_each(|(it, record)| *it = record[word]);
            open_planes_of(&words, planes);
        }
        children.coverable.clear();
        children.coverable.resize(self.holes.len(), Plane::default());
        let mut start = 0;
        for &end in &self.ends {
            let row = &self.later[std::mem::replace(&mut start, end as usize)..end as usize];
            let mut fits = [u64::MAX; 8];
            for &cell in row {
                fits.iter_mut().zip(&children.open[usize::from(cell)]).for_each(|(a, b)| *a &= b);
            }
            for &cell in row {
                children.coverable[usize::from(cell)]
                    .iter_mut()
                    .zip(&fits)
                    .for_each(|(a, b)| *a |= b);
            }
        }

        const LOST: u64 = u64::MAX;
        let hole_counter = self.board.cover.hole.and_then(|hole| self.board.counters[hole]);
        for (cell, &cost) in self.holes.iter().enumerate() {
            for word in 0..8 {
                let mut dead = children.open[cell][word] & !children.coverable[cell][word];
                while dead != 0 {
                    let record =
                        &mut records[(8 * dead.trailing_zeros() as usize + word) * size..][..size];
                    record[cell / 64] |= 1 << (cell % 64);
                    let is_allowed = KEY > 0 || count_one(record, hole_counter);
                    record[key] =
                        if is_allowed { record[key].saturating_add(cost << 32) } else { LOST };
                    dead &= dead - 1;
                }
            }
        }
        for record in
            records.chunks_exact_mut(size).filter(|record| record[key] >> 32 <= self.allowance)
        {
            let filled = drop_filled(&mut record[..cells]);
            take(self.cell + filled, record);
        }
    }
}

/// Gives whether the piece had a copy left.
fn count_one(record: &mut [u64], counter: Option<Counter>) -> bool {
    counter.is_none_or(|counter| {
        let has_room = counter.read(record) < counter.max;
        record[counter.word] += u64::from(has_room) << counter.shift;
        has_room
    })
}

/// Shifts out the cells before the first open one, and counts them.
#[inline(always)]
fn drop_filled(cells: &mut [u64]) -> usize {
    let words = cells.iter().take_while(|&&word| word == u64::MAX).count();
    let bits = cells.get(words).map_or(0, |word| word.trailing_ones());
    for word in 0..cells.len() {
        let [low, high] =
            [0, 1].map(|next| u128::from(cells.get(word + words + next).copied().unwrap_or(0)));
        cells[word] = ((high << 64 | low) >> bits) as u64;
    }
    64 * words + bits as usize
}
