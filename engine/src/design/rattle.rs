//! Tells whether pieces can slide within their box. That makes a second solution, so a walk avoids
//! such dissections without counting them.

use super::brief::{Brief, FREE, HOLE};
use crate::{Cell, Grid};

/// For each direction and each loose cell, the loose cell next to it.
pub struct Rattle(Vec<Vec<Option<usize>>>);

impl Rattle {
    pub fn new(brief: &Brief) -> Self {
        let next = |step: Cell, cell: usize| {
            let mut beside = brief.neighbours[cell].iter().map(|&it| usize::from(it));
            beside.find(|&it| brief.cell(it) - brief.cell(cell) == step && brief.preset[it] == FREE)
        };
        let steps =
            Grid::Cubes.neighbours(Cell::default()).into_iter().filter(|_| brief.fills_a_box());
        Self(steps.map(|step| brief.loose.iter().map(|&cell| next(step, cell)).collect()).collect())
    }

    pub fn is_watched(&self) -> bool {
        !self.0.is_empty()
    }

    /// The directions in which some pieces can slide by a cell, and leave only optional cells empty.
    pub fn directions(&self, brief: &Brief, owners: &[u8]) -> usize {
        let can_slide = |next: &&Vec<Option<usize>>| {
            let filled = || brief.loose.iter().zip(next.iter()).filter(|it| owners[*it.0] != HOLE);
            let mut free = filled().fold(0_u64, |parts, (&cell, _)| parts | 1 << owners[cell]);
            let moves =
                |free: u64, cell: usize| owners[cell] != HOLE && free >> owners[cell] & 1 != 0;
            let is_stopped = |free, next: Option<usize>| {
                next.is_none_or(|it| owners[it] != HOLE && !moves(free, it))
            };
            while let Some((&cell, _)) =
                filled().find(|it| moves(free, *it.0) && is_stopped(free, *it.1))
            {
                free ^= 1 << owners[cell];
            }
            let is_refilled = |cell| filled().any(|it| *it.1 == Some(cell) && moves(free, *it.0));
            free != 0
                && filled().all(|(&cell, _)| {
                    !moves(free, cell) || brief.can_be_hole(cell) || is_refilled(cell)
                })
        };
        self.0.iter().filter(can_slide).count()
    }
}
