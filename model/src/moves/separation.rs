//! The moves that take a packing apart, as a tree of separations, and why there may be none.

use super::QuarterTurn;
use crate::Cell;

/// Some pieces sliding together in a straight line, or turning together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The pieces that move, as rising indices into [`Packing::placed`](crate::Packing::placed).
    pub pieces: Vec<usize>,
    /// What one step adds to their cells, such as 0,-1,0.
    pub step: Cell,
    /// The number of steps; `None` if the pieces slide out for good.
    pub distance: Option<u32>,
    /// If they turn. The step and the distance are then zero.
    pub turn: Option<Box<QuarterTurn>>,
}

impl Move {
    /// A slide by `distance` steps, or out for good.
    pub fn slide(pieces: Vec<usize>, step: Cell, distance: Option<u32>) -> Self {
        Self { pieces, step, distance, turn: None }
    }

    /// A quarter turn.
    pub fn turning(pieces: Vec<usize>, turn: QuarterTurn) -> Self {
        Self { turn: Some(turn.into()), ..Self::slide(pieces, Cell::default(), Some(0)) }
    }

    /// Where a cell of its pieces lies afterwards. Pieces that leave are taken to stay.
    pub fn apply(&self, cell: Cell) -> Cell {
        let slid = || cell + self.step * self.distance.unwrap_or(0).cast_signed();
        self.turn.as_ref().map_or_else(slid, |turn| turn.apply(cell))
    }
}

/// The fewest moves that split some pieces into two parts, and what then happens to each part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Separation {
    /// The pieces that are together at first, as rising indices into
    /// [`Packing::placed`](crate::Packing::placed).
    pub pieces: Vec<usize>,
    /// The moves. The last one, and no other, slides pieces out for good.
    pub moves: Vec<Move>,
    /// How the part that stayed comes apart; `None` for one piece or a finished group.
    pub stayed: Option<Box<Separation>>,
    /// The same for the part that left, from where its pieces stood before the last move.
    pub left: Option<Box<Separation>>,
}

impl Separation {
    /// The number of moves up to and including this separation.
    pub fn level(&self) -> u32 {
        self.moves.len() as u32
    }

    /// The levels of this separation, the part that stayed and the part that left, such as `5.2`.
    /// Parts that need only single moves are left out. Only the first number is the same for every
    /// way of taking the packing apart. A `t` follows each number that counts a turn.
    pub fn level_string(&self) -> String {
        let parts = self.parts().filter(|part| part.all().any(|later| later.level() > 1));
        let mark = if self.moves.iter().any(|it| it.turn.is_some()) { "t" } else { "" };
        let own = format!("{}{mark}", self.level());
        parts.fold(own, |text, part| text + "." + &part.level_string())
    }

    /// The number of turns among all its moves.
    pub fn turns(&self) -> usize {
        self.all_moves().filter(|(_, it)| it.turn.is_some()).count()
    }

    /// Every move in an order that can be followed, each with the separation that it belongs to:
    /// this one's, then those of the part that stayed, then those of the part that left.
    pub fn all_moves(&self) -> impl Iterator<Item = (&Self, &Move)> {
        self.all()
            .flat_map(|separation| separation.moves.iter().map(move |slide| (separation, slide)))
    }

    fn parts(&self) -> impl DoubleEndedIterator<Item = &Self> {
        [&self.stayed, &self.left].into_iter().filter_map(Option::as_deref)
    }

    /// This separation and all below it, in the order of their moves.
    fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.parts().rev());
            Some(next)
        })
    }
}

/// What turns do for a packing that slides do not take apart, or only at a higher level.
#[derive(Clone, Debug, PartialEq)]
pub enum WithTurns {
    /// They take it apart.
    Opens {
        /// The moves, of which at least one is a turn.
        separation: Separation,
        /// The least gap, in millimetres, that these moves need.
        gap: f64,
        /// Unless slides take the packing apart too, the least at which any way was found.
        least_gap: f64,
    },
    /// No way was found.
    Closed {
        /// A wider gap, in millimetres, at which one was.
        opening_gap: Option<f64>,
    },
    /// The search for them passed its limit.
    Undecided,
}

// A gap is never NaN.
impl Eq for WithTurns {}

/// Pieces that slides do not take apart even if all the others are taken away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The pieces, as rising indices into [`Packing::placed`](crate::Packing::placed).
    pub pieces: Vec<usize>,
    /// Whether no fewer pieces lock. False if the search for fewer passed a limit.
    pub smallest: bool,
}
