//! Pieces that are boxes: what they enclose, and how thin their walls are.

use std::collections::BTreeSet;

use super::{Freedom, InvalidPuzzle, Piece, Puzzle, Target};
use crate::grid::{Bounds, Cell, Grid, Turn};

/// How thick the walls of a box are, measured from the inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wall {
    millionths: u32,
}

impl Wall {
    /// A wall that is so many cells thick.
    ///
    /// # Errors
    /// Unless that is from 0.05 to 1.
    pub fn new(cells: f64) -> Result<Self, InvalidPuzzle> {
        let wall = Self { millionths: (cells * 1e6).round() as u32 };
        let fault = || InvalidPuzzle(format!("a wall is from 0.05 to 1 cell thick, not {cells}"));
        (0.05..=1.0).contains(&cells).then_some(wall).ok_or_else(fault)
    }

    /// Its thickness in cells.
    pub fn cells(self) -> f64 {
        f64::from(self.millionths) / 1e6
    }
}

/// The sides of a box on which its outermost layer of cells is only a thin wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThinSides {
    /// The step outwards through each of them, as the piece is drawn.
    pub outwards: Vec<Cell>,
    /// The cells that each loses from the outside.
    pub loss: f64,
}

impl Piece {
    /// What its [`wall`](Self::wall) thins: each side that its cavity does not reach. The cavity is
    /// what it leaves of `target` within its own bounds, or else all but their outermost layers.
    pub fn thin_sides(&self, target: &Target) -> ThinSides {
        let Some(wall) = self.wall else { return ThinSides::default() };
        let (bounds, cavity) = (Bounds::of(self.cells.iter().map(|it| it.at)), self.cavity(target));
        let mut outwards = Vec::new();
        for axis in (0..3).filter(|&axis| bounds.size().axes()[axis] > 1) {
            for (sign, end) in [(-1, bounds.low), (1, bounds.high)] {
                if cavity.iter().all(|cell| cell.axes()[axis] != end.axes()[axis]) {
                    outwards.push(Cell::along(axis, sign));
                }
            }
        }
        ThinSides { outwards, loss: 1.0 - wall.cells() }
    }

    /// The cells of `target` within its bounds that it leaves empty, where it first fits.
    fn cavity(&self, target: &Target) -> Vec<Cell> {
        let own = BTreeSet::from_iter(self.cells.iter().map(|it| it.at));
        let (bounds, first) = (Bounds::of(own.iter().copied()), self.cells[0].at);
        let as_placed = self.freedom.turns(Grid::Cubes).find_map(|turn| {
            let back = turn.inverse();
            let room = BTreeSet::from_iter(target.cells.iter().map(|it| back.apply(it.at)));
            let mut shifts = [first].into_iter().chain(room.clone()).map(|at| at - first);
            let shift = shifts.find(|&by| own.iter().all(|&at| room.contains(&(at + by))))?;
            Some(room.into_iter().map(move |at| at - shift))
        });
        as_placed
            .into_iter()
            .flatten()
            .filter(|at| bounds.holds(*at) && !own.contains(at))
            .collect()
    }

    /// Its thin sides as it lies on `placed`, with its cell `i` on `placed[i]`.
    pub fn thin_sides_at(&self, drawn: &ThinSides, placed: &[Cell]) -> ThinSides {
        let lies_so = |turn: &Turn| {
            let cells =
                self.cells.iter().map(|it| turn.apply(it.at - self.cells[0].at) + placed[0]);
            cells.eq(placed.iter().copied())
        };
        let turn = self.freedom.turns(Grid::Cubes).filter(|_| self.wall.is_some()).find(lies_so);
        let outwards = drawn.outwards.iter().filter_map(|&step| Some(turn?.apply(step)));
        ThinSides { outwards: outwards.collect(), loss: drawn.loss }
    }
}

impl Puzzle {
    /// Whether `piece` is a box: it has a wall, or it spans the target as it is drawn and leaves
    /// the rest at most one side.
    pub fn is_box(&self, piece: &Piece) -> bool {
        let own = BTreeSet::from_iter(piece.cells.iter().map(|it| it.at));
        let all = BTreeSet::from_iter(self.target.cells.iter().map(|it| it.at));
        let (bounds, rest) = (Bounds::of(own.iter().copied()), Vec::from_iter(&all - &own));
        let reaches = |&(axis, end): &(usize, Cell)| {
            rest.iter().any(|it| it.axes()[axis] == end.axes()[axis])
        };
        let sides = (0..3).flat_map(|axis| [(axis, bounds.low), (axis, bounds.high)]);
        let encloses = !rest.is_empty()
            && rest.iter().all(|&it| bounds.holds(it))
            && sides.filter(reaches).count() <= 1;
        let is_single = (piece.min, piece.max) == (1, 1) && self.grid == Grid::Cubes;
        is_single && own.is_subset(&all) && (encloses || piece.wall.is_some())
    }

    /// Whether it has a wall, or another cell, gap or bevel than the defaults.
    pub fn states_its_make(&self) -> bool {
        self.make != super::Make::default() || self.pieces.iter().any(|piece| piece.wall.is_some())
    }

    /// Whether a design leaves `piece` as it is, and fills the rest: it is fixed, or a box.
    pub fn is_frame(&self, piece: &Piece) -> bool {
        piece.freedom == Freedom::Fixed || self.is_box(piece)
    }

    /// Gives it the loose pieces of `set` to design with, in place of all but its frame.
    ///
    /// # Errors
    /// If they are on another grid.
    pub fn furnish(&mut self, set: &Self) -> Result<(), InvalidPuzzle> {
        if !self.grid.includes(set.grid) {
            return Err(InvalidPuzzle("the pieces are of another grid than the target".into()));
        }
        let frame = self.pieces.iter().filter(|it| self.is_frame(it));
        self.pieces =
            frame.chain(set.pieces.iter().filter(|it| !set.is_frame(it))).cloned().collect();
        Ok(())
    }

    /// Whether the fixed `piece` would make no further solution if it were free: each place that it
    /// fits is its own, under a rotation of the target.
    pub(crate) fn pins_itself(&self, piece: &Piece) -> bool {
        let target = BTreeSet::from_iter(self.target.cells.iter().copied());
        let bounds = Bounds::of(target.iter().map(|it| it.at));
        let room = BTreeSet::from_iter(target.iter().map(|it| it.at));
        // A piece as large as the target cannot shift in it, so each rotation has one place.
        let moved = |turn: Turn, at: Cell| {
            turn.apply(at) - Bounds::of([bounds.low, bounds.high].map(|it| turn.apply(it))).low
                + bounds.low
        };
        let place = |turn| {
            BTreeSet::from_iter(piece.cells.iter().map(|it| (moved(turn, it.at), it.colour)))
        };
        let keeps_target = |&turn: &Turn| {
            target.iter().all(|cell| {
                target.contains(&super::TargetCell { at: moved(turn, cell.at), ..*cell })
            })
        };
        let rotations = || Freedom::Rotate.turns(Grid::Cubes);
        let own_places = Vec::from_iter(rotations().filter(keeps_target).map(place));
        let is_other = |place: BTreeSet<(Cell, _)>| {
            place.iter().all(|it| room.contains(&it.0)) && !own_places.contains(&place)
        };
        self.grid == Grid::Cubes
            && self.pieces.iter().filter(|it| it.freedom == Freedom::Fixed).count() == 1
            && Bounds::of(piece.cells.iter().map(|it| it.at)) == bounds
            && room.is_superset(&piece.cells.iter().map(|it| it.at).collect())
            && !rotations().map(place).any(is_other)
    }
}
