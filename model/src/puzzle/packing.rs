//! One way to pack a puzzle.

use crate::grid::Cell;
use crate::moves::{Lock, Separation, WithTurns};

/// The pieces of a puzzle as they lie in its target.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(transparent)]
pub struct Packing {
    /// One entry for each copy that is used, in the order of the puzzle's pieces.
    pub placed: Vec<Placed>,
}

impl Packing {
    /// A packing of these pieces.
    pub fn new(placed: Vec<Placed>) -> Self {
        Self { placed }
    }
}

/// One copy of a piece in a packing.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Placed {
    /// The index of the piece in [`Puzzle::pieces`](super::Puzzle::pieces), or that of an
    /// [option](super::ExactCover::option), which has no cells.
    #[serde(alias = "option")]
    pub piece: usize,
    /// The target cells that it covers: the piece's cell `i` lies on `cells[i]`.
    #[serde(default)]
    pub cells: Vec<Cell>,
}

impl Placed {
    /// A copy of `piece` whose cell `i` lies on `cells[i]`.
    pub fn new(piece: usize, cells: Vec<Cell>) -> Self {
        Self { piece, cells }
    }
}

/// One entry of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Its place among all solutions, from 1, whether they are listed or not.
    pub number: u64,
    /// One of its packings.
    pub packing: Packing,
    /// Its moves, if it was taken apart by slides.
    pub separation: Option<Separation>,
    /// What turns change. `None` if they were not tried, or gain nothing over the slides.
    pub with_turns: Option<Box<WithTurns>>,
    /// The pieces that lock against slides, if no way was found.
    pub lock: Option<Lock>,
    /// If it was drawn at random: whether every packing that was left had the same chance.
    pub is_uniform: Option<bool>,
}

impl Solution {
    /// A first solution, of which nothing more is known.
    pub fn new(packing: Packing) -> Self {
        Self {
            number: 1,
            packing,
            separation: None,
            with_turns: None,
            lock: None,
            is_uniform: None,
        }
    }

    /// The moves to show: those with turns if there are any, or else the slides.
    pub fn moves(&self) -> Option<&Separation> {
        match self.with_turns.as_deref() {
            Some(WithTurns::Opens { separation, .. }) => Some(separation),
            _ => self.separation.as_ref(),
        }
    }
}
