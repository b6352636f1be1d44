//! What a plan can tell about its puzzle before any search.

use serde::Serialize;

use super::Plan;

/// The symmetries of a target, with its colours, optional cells and fixed pieces, and how its pieces can lie.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Facts {
    /// The rotations that map the target onto itself, the identity included. Turning a flat target
    /// over is one, unless a piece is one-sided.
    pub rotations: usize,
    /// The mirror images that do so, and are not also rotations.
    pub mirrors: usize,
    /// For each piece of the puzzle.
    pub pieces: Vec<PieceFacts>,
}

/// How a piece can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PieceFacts {
    /// The distinct ways to turn it, wherever it fits or not.
    pub orientations: usize,
    /// The ways to lay it into the empty target.
    pub placements: usize,
    /// The index of the piece that is its mirror image: its own if it is not chiral.
    pub twin: Option<usize>,
}

impl Plan {
    pub fn facts(&self) -> Facts {
        let rotations = self.group.rotations().len();
        let piece = |index: usize| PieceFacts {
            orientations: self.placements.orientations[index].len(),
            placements: self.cover().ids_of(index).len(),
            twin: self.group.twins[index],
        };
        let pieces = (0..self.puzzle.pieces.len()).map(piece).collect();
        Facts { rotations, mirrors: self.group.elements.len() - rotations, pieces }
    }
}
