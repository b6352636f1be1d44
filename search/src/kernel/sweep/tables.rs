//! What all workers of a sweep read: the filters, and the rows and steps of each part.

use std::sync::OnceLock;

use super::board::{Board, Moves};
use super::buckets::CELLS;
use super::endgame::Endgame;
use super::step::{Known, Step};
use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Shared;

pub struct Tables {
    pub endgame: Endgame,
    parts: Vec<PartTables>,
    /// For each cell of a state, those beside it.
    neighbours: Vec<u64>,
}

pub struct PartTables {
    /// Tells the part's cover from the others.
    address: usize,
    pub moves: Moves,
    /// By first open cell, made on first use.
    steps: Vec<OnceLock<Step>>,
}

impl Tables {
    /// `moves` are those of `covers`, which must stay where they are.
    pub fn new(endgame: Endgame, covers: &[&Cover], moves: Vec<Moves>) -> Self {
        let part = |(&cover, moves): (&&Cover, _)| PartTables {
            address: std::ptr::from_ref(cover).addr(),
            moves,
            steps: (0..CELLS).map(|_| OnceLock::new()).collect(),
        };
        let parts = covers.iter().zip(moves).map(part).collect();
        Self { parts, neighbours: endgame.board.state_neighbours(), endgame }
    }

    pub fn board(&self) -> &Board {
        &self.endgame.board
    }

    pub fn part(&self, cover: &Cover) -> Option<&PartTables> {
        self.parts.iter().find(|part| part.address == std::ptr::from_ref(cover).addr())
    }

    /// For the states of `part` whose first open cell has this bit.
    pub fn step<'a>(&self, part: &'a PartTables, first: usize) -> &'a Step {
        part.steps[first].get_or_init(|| {
            let (board, moves) = (self.board(), &part.moves);
            let due = board.state(moves.due(board.skipped + first));
            let known = Known { filled: (1 << first) - 1, open: 1 << first, due };
            let rows = moves.at(board.skipped + first).iter().map(|&row| board.state(row));
            Step::new(rows, known, &self.neighbours, self.endgame.forecast.weights)
        })
    }
}

impl Shared for Tables {
    fn build(&self, isa: Isa, cancel: &Cancel, done: &mut dyn FnMut(usize)) {
        self.endgame.build(isa, cancel, done);
    }
}
