//! The moves that take a packing apart, as a tree of separations, and why there may be none.

use crate::Cell;

/// Some pieces sliding together in a straight line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The pieces that slide, as rising indices into [`Packing::placed`](crate::Packing::placed).
    pub pieces: Vec<usize>,
    /// What one step adds to their cells, such as 0,-1,0.
    pub step: Cell,
    /// The number of steps; `None` if the pieces slide out for good.
    pub distance: Option<u32>,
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
    /// way of taking the packing apart.
    pub fn level_string(&self) -> String {
        let parts = self.parts().filter(|part| part.all().any(|later| later.level() > 1));
        parts.fold(self.level().to_string(), |text, part| text + "." + &part.level_string())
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

/// Pieces that do not come apart even if all the others are taken away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The pieces, as rising indices into [`Packing::placed`](crate::Packing::placed).
    pub pieces: Vec<usize>,
    /// Whether no fewer pieces lock. False if the search for fewer passed a limit.
    pub smallest: bool,
}
