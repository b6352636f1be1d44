//! Take-apart for the packings of one puzzle.

use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::groups::Groups;
use super::judge::{Judge, Verdict};
use super::lock::Lock;
use super::search::Failure;
use super::separation::{Heft, Separation};
use super::shapes::{Body, ShapeId};
use crate::grid::Bounds;
use crate::{Cancel, Cell, Error, Grid, Packing, Puzzle, limits};

/// Takes packings of one puzzle apart. It keeps what it learns of the shapes, so reuse it.
pub struct TakeApart {
    judge: Judge,
    grid: Grid,
    weights: Vec<i32>,
    /// The shapes of the judge, by their cells with the first at its home.
    known: FxHashMap<Vec<Cell>, ShapeId>,
    bodies: Vec<Body>,
}

impl TakeApart {
    /// Prepares for packings of `puzzle`, with its groups and weights.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if pieces cannot slide on the puzzle's grid.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self {
            judge: Judge::new(Axis::of(puzzle.grid)?, Groups::of(&puzzle.pieces)),
            grid: puzzle.grid,
            weights: puzzle.pieces.iter().map(|piece| piece.weight).collect(),
            known: FxHashMap::default(),
            bodies: Vec::new(),
        })
    }

    /// Lets one search hold `bytes` of positions, not 256 MiB. Past that, a packing is undecided.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.judge.memory = bytes;
        self
    }

    /// Makes `cancel` end the searches. They are then undecided.
    #[must_use]
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.judge.cancel = cancel.clone();
        self
    }

    /// The level of `packing`, if it comes apart. This is faster than finding all its moves.
    ///
    /// A packing of one piece is stuck, as it is for BurrTools.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the pieces overlap, are not the puzzle's, or pass
    /// [`limits::APART_PIECES`] or [`limits::APART_SIDE`].
    pub fn level(&mut self, packing: &Packing) -> Result<Verdict<u32>, Error> {
        self.load(packing)?;
        Ok(self.judge.level(&self.bodies).into())
    }

    /// The moves that take `packing` apart.
    ///
    /// # Errors
    /// As for [`level`](Self::level).
    pub fn moves(&mut self, packing: &Packing) -> Result<Verdict<Separation>, Error> {
        self.load(packing)?;
        let hefts = packing
            .placed
            .iter()
            .map(|placed| Heft { weight: self.weights[placed.piece], cells: placed.cells.len() });
        let hefts: Vec<_> = hefts.collect();
        let level = self.judge.level(&self.bodies);
        Ok(level.and_then(|_| self.judge.separation(&self.bodies, &hefts)).into())
    }

    /// Why `packing` is stuck: a smallest set of its pieces that locks. `None` unless it is stuck.
    ///
    /// # Errors
    /// As for [`level`](Self::level).
    pub fn lock(&mut self, packing: &Packing) -> Result<Option<Lock>, Error> {
        self.load(packing)?;
        let stuck = self.judge.level(&self.bodies) == Err(Failure::Stuck);
        Ok(stuck.then(|| self.judge.lock(&self.bodies)))
    }

    fn load(&mut self, packing: &Packing) -> Result<(), Error> {
        self.check(packing)?;
        self.make_room();
        self.bodies.clear();
        for placed in &packing.placed {
            let body = self.body(placed.piece, &placed.cells);
            self.bodies.push(body);
        }
        Ok(())
    }

    fn check(&self, packing: &Packing) -> Result<(), Error> {
        let refuse = |cause: &str| Err(Error::Unsupported(format!("cannot take apart {cause}")));
        let mut cells: Vec<Cell> =
            packing.placed.iter().flat_map(|placed| &placed.cells).copied().collect();
        let is_near = |cell: &Cell| {
            cell.axes().iter().all(|at| at.unsigned_abs() <= limits::COORDINATE as u32)
        };
        let is_known =
            |placed: &crate::Placed| placed.piece < self.weights.len() && !placed.cells.is_empty();
        if !packing.placed.iter().all(is_known) || !cells.iter().all(is_near) {
            return refuse("a packing of another puzzle");
        }
        check_size(packing.placed.len(), Bounds::of(cells.iter().copied()))?;
        cells.sort_unstable();
        match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => refuse(&format!("pieces that overlap, as two do at {}", pair[0])),
            None => Ok(()),
        }
    }

    /// Forgets all shapes if there are too many, and says so: earlier bodies are then void.
    pub(super) fn make_room(&mut self) -> bool {
        let full = self.judge.shapes.is_full();
        if full {
            self.judge.shapes.clear();
            self.known.clear();
        }
        full
    }

    /// The body of `piece` on `cells`.
    pub(super) fn body(&mut self, piece: usize, cells: &[Cell]) -> Body {
        let at = cells[0] - self.grid.home(cells[0]);
        let shape = cells.iter().map(|&cell| cell - at).collect();
        let shape =
            *self.known.entry(shape).or_insert_with_key(|cells| self.judge.shapes.add(cells));
        Body { shape, at: at.into(), piece: piece as u32 }
    }
}

/// Refuses assemblies that the sets and shifts of the search cannot hold.
pub(super) fn check_size(pieces: usize, bounds: Bounds) -> Result<(), Error> {
    let side = bounds.size().axes().into_iter().max().unwrap_or(0);
    let cause = if pieces > limits::APART_PIECES {
        format!("a packing of {pieces} pieces: the limit is {}", limits::APART_PIECES)
    } else if side > limits::APART_SIDE {
        format!("a shape {side} cells long: the limit is {}", limits::APART_SIDE)
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(format!("cannot take apart {cause}")))
}
