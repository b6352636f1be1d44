//! Numbers the cells and pieces of a puzzle as bits, in the same way for all of its parts.
//!
//! ```text
//!            | pieces | unused | cells, in fill order |
//! Items      |<------------ up to 80 bits ----------->|
//! a state    |<------- 64 bits ------->|<-- skipped ->|
//! ```
//!
//! A set bit is a filled cell or a used piece. The cells are filled in order, so the first ones
//! soon need no bit, and a state fits one word.

use std::ops::Range;

use super::arena::MOST_ROWS;
use crate::bits::contacts::Contacts;
use crate::bits::mask::bits;
use crate::cover::{Cover, Position, RowId};

pub const MOST_PIECES: usize = 16;

pub type Items = u128;

pub struct Board {
    positions: Vec<Position>,
    /// The covers' numbers of the pieces that some part has left.
    pieces: Vec<usize>,
    /// For each cell, those beside it. Empty if some row has a cell that touches no other of the row.
    neighbours: Vec<u64>,
    contacts: Contacts,
    pub skipped: usize,
}

/// The rows of one part.
pub struct Moves {
    /// What is filled and used before any row is placed.
    pub start: Items,
    pub by_id: Vec<Items>,
    /// The rows that can be placed, sorted by their first cell, and their ids.
    rows: Vec<Items>,
    ids: Vec<RowId>,
    /// Where those of each first cell begin.
    starts: Vec<usize>,
    /// For each cell, the pieces that have no row with a later first cell.
    due: Vec<Items>,
    /// Whether some row has a cell that touches no other of the row.
    has_loose_cell: bool,
}

impl Moves {
    /// The rows whose first cell is `cell`.
    pub fn at(&self, cell: usize) -> &[Items] {
        &self.rows[self.span(cell)]
    }

    /// How many rows fit at the first open cell.
    pub fn choices(&self, filled: Items) -> usize {
        self.at(filled.trailing_ones() as usize).iter().filter(|&row| row & filled == 0).count()
    }

    /// The ids of the rows [`at`](Self::at) `cell`.
    pub fn ids_at(&self, cell: usize) -> &[RowId] {
        &self.ids[self.span(cell)]
    }

    fn span(&self, cell: usize) -> Range<usize> {
        self.starts.get(cell + 1).map_or(0..0, |&end| self.starts[cell]..end)
    }

    /// The pieces that must have been used once `cell` is filled.
    pub fn due(&self, cell: usize) -> Items {
        self.due.get(cell).copied().unwrap_or(0)
    }
}

impl Board {
    /// `None` if the `parts` together have too many cells, pieces or rows.
    pub fn new(parts: &[&Cover]) -> Option<(Self, Vec<Moves>)> {
        let left = |part: &&Cover| {
            (0..part.quotas.len()).filter(|&piece| part.quotas[piece].max > 0).collect::<Vec<_>>()
        };
        let positions = sorted_set(parts.iter().flat_map(|part| part.positions.iter().copied()));
        let pieces = sorted_set(parts.iter().flat_map(left));
        if positions.len() > 64 || pieces.len() > MOST_PIECES {
            return None;
        }
        let beside = |&at: &Position| -> u64 {
            let touches = |other: Position| {
                (0..3).map(|axis| at.axes()[axis].abs_diff(other.axes()[axis])).sum::<u32>() == 1
            };
            (0..).zip(&positions).map(|(cell, &other)| u64::from(touches(other)) << cell).sum()
        };
        let neighbours: Vec<u64> = positions.iter().map(beside).collect();
        let contacts = Contacts::new(&neighbours, low_bits(neighbours.len()));
        let skipped = (positions.len() + pieces.len().max(1)).saturating_sub(64);
        let mut board = Self { positions, pieces, neighbours, contacts, skipped };
        let moves: Vec<Moves> = parts.iter().map(|part| board.moves(part)).collect();
        if moves.iter().any(|moves| (0..64).any(|cell| moves.at(cell).len() > MOST_ROWS)) {
            return None;
        }
        if moves.iter().any(|moves| moves.has_loose_cell) {
            board.contacts = Contacts::default();
            board.neighbours.clear();
        }
        Some((board, moves))
    }

    pub fn pieces(&self) -> usize {
        self.pieces.len().max(1)
    }

    pub fn widest_layer(&self) -> usize {
        self.positions.chunk_by(|a, b| a.z == b.z).map(<[_]>::len).max().unwrap_or(0)
    }

    /// The bit of a state at which the pieces begin.
    pub fn first_piece(&self) -> usize {
        64 - self.pieces()
    }

    fn moves(&self, part: &Cover) -> Moves {
        let number = |at| self.positions.partition_point(|other| other < at);
        let with_neighbours = |cell: usize| [1 << cell, self.neighbours[cell]];
        let cells: Vec<[u64; 2]> = part.positions.iter().map(number).map(with_neighbours).collect();
        let piece = |piece: usize| -> Items {
            1 << (self.skipped
                + self.first_piece()
                + self.pieces.partition_point(|&other| other < piece))
        };
        let pieces: Vec<Items> = (0..part.quotas.len()).map(piece).collect();
        let mut loose = 0;
        let items = |id| {
            let row = part.row(id);
            let of_row = row.cells.iter().map(|&cell| cells[usize::from(cell)]);
            let [own, beside] = of_row.fold([0, 0], |all, one| [all[0] | one[0], all[1] | one[1]]);
            loose |= own & !beside;
            Items::from(own) | pieces[row.piece]
        };
        let by_id: Vec<Items> = part.ids().map(items).collect();
        let first_cell = |id: RowId| (by_id[id.index()] as u64).trailing_zeros() as usize;
        let usable = (0..part.quotas.len()).filter(|&piece| part.quotas[piece].max > 0);
        let usable = usable.flat_map(|piece| part.span_of(piece)).map(RowId);
        let mut starts = vec![0; self.positions.len() + 2];
        usable.clone().for_each(|id| starts[first_cell(id) + 2] += 1);
        (2..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut ids = vec![RowId(0); starts[starts.len() - 1]];
        usable.for_each(|id| {
            let next = &mut starts[first_cell(id) + 1];
            ids[*next] = id;
            *next += 1;
        });
        let rows: Vec<Items> = ids.iter().map(|id| by_id[id.index()]).collect();
        let left = (0..part.quotas.len()).filter(|&index| part.quotas[index].max > 0).map(piece);
        let left: Items = left.sum();
        let (mut due, mut unmet) = (vec![0; self.positions.len()], left);
        for (cell, due) in due.iter_mut().enumerate().rev() {
            *due = unmet;
            let rows = &rows[starts[cell]..starts[cell + 1]];
            unmet = rows.iter().fold(unmet, |unmet, row| unmet & !row);
        }
        let start = !(cells.iter().map(|cell| Items::from(cell[0])).sum::<Items>() | left);
        Moves { start, by_id, rows, ids, starts, due, has_loose_cell: loose != 0 }
    }

    /// Drops the skipped cells.
    pub fn state(&self, items: Items) -> u64 {
        (items >> self.skipped) as u64
    }

    /// For each cell of a state, those beside it; or nothing, if rows need not be joined.
    pub fn state_neighbours(&self) -> Vec<u64> {
        self.neighbours.iter().skip(self.skipped).map(|&cells| cells >> self.skipped).collect()
    }

    pub fn pieces_left(&self, filled: Items) -> usize {
        (!self.state(filled) >> self.first_piece()).count_ones() as usize
    }

    /// Whether an open cell has no open neighbour, so that no row can cover it.
    #[inline(always)]
    pub fn leaves_lonely_cell(&self, filled: Items) -> bool {
        self.contacts.has_lonely(!filled as u64)
    }

    /// Shows each row that fits at the first open cell and leaves none lonely, and what is then filled.
    #[inline(always)]
    pub fn for_children(&self, moves: &Moves, filled: Items, mut show: impl FnMut(RowId, Items)) {
        let first = filled.trailing_ones() as usize;
        for (rows, ids) in moves.at(first).chunks(64).zip(moves.ids_at(first).chunks(64)) {
            // A branch on each row would seldom be foreseen.
            let fitting =
                rows.iter().rev().fold(0, |all, row| 2 * all + u64::from(row & filled == 0));
            for index in bits(fitting) {
                if !self.leaves_lonely_cell(filled | rows[index]) {
                    show(ids[index], filled | rows[index]);
                }
            }
        }
    }

    /// Finds the filled cells of a state that touch no other, which no search of `parts` makes.
    pub fn gaps(&self, parts: &[Moves]) -> Contacts {
        let is_watched = |&cell: &usize| {
            let beside = self.neighbours[cell];
            let is_alone = |start: u64| start >> cell & 1 == 1 && start & beside == 0;
            beside & low_bits(self.skipped) == 0
                && !parts.iter().any(|part| is_alone(part.start as u64))
        };
        let watched = (self.skipped..self.neighbours.len()).filter(is_watched);
        Contacts::new(
            &self.state_neighbours(),
            watched.map(|cell| 1 << (cell - self.skipped)).sum(),
        )
    }
}

fn low_bits(count: usize) -> u64 {
    u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
}

fn sorted_set<T: Ord>(things: impl Iterator<Item = T>) -> Vec<T> {
    let mut things: Vec<T> = things.collect();
    things.sort_unstable();
    things.dedup();
    things
}
