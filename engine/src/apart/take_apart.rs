//! Take-apart for the packings of one puzzle.

use rustc_hash::FxHashMap;

use super::groups::Groups;
use super::judge::{Judge, Verdict};
use super::links;
use super::separation::Weight;
use super::shapes::{Body, ShapeId};
use super::{Lock, Separation};
use crate::grid::Bounds;
use crate::{Cancel, Cell, Error, Grid, Packing, Placed, Puzzle, limits};

/// Takes packings of one puzzle apart. It keeps what it learns of the shapes, so reuse it.
pub struct TakeApart {
    judge: Judge,
    grid: Grid,
    weights: Vec<i32>,
    /// The shapes of the judge, by their cells with the first at its home.
    known: FxHashMap<Vec<Cell>, ShapeId>,
    /// The bodies of a plan's placements, by number.
    numbered: FxHashMap<u32, Body>,
    /// Those of the last packing.
    bodies: Vec<Body>,
}

impl TakeApart {
    /// Prepares for packings of `puzzle`, with its groups and weights.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if pieces cannot slide on the puzzle's grid.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        puzzle.require_edges("taking apart")?;
        Ok(Self {
            judge: Judge::new(super::axes(puzzle.grid)?, Groups::of(&puzzle.pieces)),
            grid: puzzle.grid,
            weights: puzzle.pieces.iter().map(|piece| piece.weight).collect(),
            known: FxHashMap::default(),
            numbered: FxHashMap::default(),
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
        self.check(packing)?;
        self.begin();
        for placed in &packing.placed {
            let body = self.body(placed);
            self.bodies.push(body);
        }
        Ok(self.judge.level(&self.bodies).into())
    }

    /// The moves that take `packing` apart.
    ///
    /// # Errors
    /// As for [`level`](Self::level).
    pub fn moves(&mut self, packing: &Packing) -> Result<Verdict<Separation>, Error> {
        Ok(match self.level(packing)? {
            Verdict::Apart(_) => self.last_moves(packing),
            Verdict::Stuck => Verdict::Stuck,
            Verdict::Undecided => Verdict::Undecided,
        })
    }

    /// Why `packing` is stuck: a smallest set of its pieces that locks. `None` unless it is stuck.
    ///
    /// # Errors
    /// As for [`level`](Self::level).
    pub fn lock(&mut self, packing: &Packing) -> Result<Option<Lock>, Error> {
        Ok((self.level(packing)? == Verdict::Stuck).then(|| self.last_lock()))
    }

    /// The level of a sound packing whose placements have numbers. `placed` is asked for those that are new.
    pub(crate) fn level_of_numbered(
        &mut self,
        numbers: impl Iterator<Item = u32>,
        placed: impl Fn(u32) -> Placed,
    ) -> Verdict<u32> {
        self.begin();
        for number in numbers {
            let body = self.numbered.get(&number).copied().unwrap_or_else(|| {
                let body = self.body(&placed(number));
                self.numbered.insert(number, body);
                body
            });
            self.bodies.push(body);
        }
        self.judge.level(&self.bodies).into()
    }

    /// The moves of the last packing, which came apart.
    pub(crate) fn last_moves(&mut self, packing: &Packing) -> Verdict<Separation> {
        let weight = |placed: &Placed| Weight {
            weight: self.weights[placed.piece],
            cells: placed.cells.len(),
        };
        let weights: Vec<_> = packing.placed.iter().map(weight).collect();
        self.judge.moved.clone_from(&self.bodies);
        self.judge.separation(links::first(weights.len()), &weights).into()
    }

    /// The lock of the last packing, which was stuck.
    pub(crate) fn last_lock(&mut self) -> Lock {
        self.judge.lock(&self.bodies)
    }

    fn check(&self, packing: &Packing) -> Result<(), Error> {
        let refuse = |cause: &str| Err(Error::Unsupported(format!("cannot take apart {cause}")));
        let mut cells: Vec<Cell> =
            packing.placed.iter().flat_map(|placed| &placed.cells).copied().collect();
        let is_near = |cell: &Cell| {
            cell.axes().iter().all(|at| at.unsigned_abs() <= limits::COORDINATE as u32)
        };
        let is_known =
            |placed: &Placed| placed.piece < self.weights.len() && !placed.cells.is_empty();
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

    /// Starts on a new packing.
    fn begin(&mut self) {
        self.bodies.clear();
        if self.judge.shapes.is_full() {
            self.judge.shapes.clear();
            self.known.clear();
            self.numbered.clear();
        }
    }

    fn body(&mut self, &Placed { piece, ref cells }: &Placed) -> Body {
        let at = cells[0] - self.grid.home(cells[0]);
        let shape = cells.iter().map(|&cell| cell - at).collect();
        let shape =
            *self.known.entry(shape).or_insert_with_key(|cells| self.judge.shapes.add(cells));
        Body { shape, at: at.into(), piece: piece as u32 }
    }
}

/// Refuses a puzzle if some of its packings could not be taken apart. `copies` are the least and
/// the most of each piece that can be placed, with its size.
pub(crate) fn check_puzzle(puzzle: &Puzzle, mut copies: Vec<[u32; 3]>) -> Result<(), Error> {
    super::axes(puzzle.grid)?;
    puzzle.require_edges("taking apart")?;
    copies.sort_unstable_by_key(|&[_, _, size]| size);
    let volume = copies.iter().map(|&[least, _, size]| least as usize * size as usize).sum();
    let mut room = puzzle.target.cells.len().saturating_sub(volume);
    let most = copies.iter().map(|&[least, most, size]| {
        let more = (most.saturating_sub(least) as usize).min(room / size as usize);
        room -= more * size as usize;
        least as usize + more
    });
    check_size(most.sum(), Bounds::of(puzzle.target.cells.iter().map(|cell| cell.at)))
}

/// Refuses to judge one packing for its mirror image too, if that has its pieces in other groups.
pub(crate) fn check_twins(puzzle: &Puzzle, twins: &[Option<usize>]) -> Result<(), Error> {
    let pairs = puzzle.pieces.iter().zip(twins);
    let mut pairs = pairs.filter_map(|(piece, &twin)| Some((piece, puzzle.pieces.get(twin?)?)));
    pairs.find(|(piece, twin)| piece.groups != twin.groups).map_or(Ok(()), |(piece, twin)| {
        Err(Error::Unsupported(format!(
            "the mirror twins {} and {} differ in their groups, so a solution may come apart while \
             its mirror image does not; use --symmetry rotation",
            piece.name, twin.name
        )))
    })
}

/// Refuses assemblies that the sets and shifts of the search cannot hold.
fn check_size(pieces: usize, bounds: Bounds) -> Result<(), Error> {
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
