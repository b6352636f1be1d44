//! The moves that take a packing apart, as a tree of separations.

use super::judge::Judge;
use super::links::{self, BodySet, members};
use super::search::{Failure, Slide};
use super::shapes::Body;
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

/// What makes a body stay while others move: its weight, then its cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heft {
    pub weight: i32,
    pub cells: usize,
}

impl Heft {
    fn of(set: BodySet, hefts: &[Self]) -> Self {
        let join =
            |a: Self, b: Self| Self { weight: a.weight.max(b.weight), cells: a.cells + b.cells };
        members(set).map(|body| hefts[body]).reduce(join).unwrap_or_default()
    }
}

impl Judge {
    /// The moves of an assembly that is known to come apart, given its groups.
    pub(super) fn separation(
        &mut self,
        bodies: &[Body],
        hefts: &[Heft],
    ) -> Result<Separation, Failure> {
        bodies.clone_into(&mut self.moved);
        self.separation_of(links::first(bodies.len()), hefts)
    }

    fn separation_of(&mut self, part: BodySet, hefts: &[Heft]) -> Result<Separation, Failure> {
        let axes = self.shapes.axes;
        let search = self.searches.start(&mut self.shapes, &self.moved, part, self.memory);
        search.shortest_way(&mut self.shapes, &self.cancel)?;
        search.arrange(&mut self.moved);

        // The lighter side is the one that is shown moving.
        let shown = |Slide { set, axis, .. }: Slide| {
            if Heft::of(set, hefts) <= Heft::of(part ^ set, hefts) {
                (set, axes[axis].step())
            } else {
                (part ^ set, Cell::default() - axes[axis].step())
            }
        };
        let as_move =
            |(set, step), distance| Move { pieces: members(set).collect(), step, distance };
        let exits = search.separations(axes.len()).into_iter().map(shown);
        let exit =
            exits.min_by_key(|&(set, step)| (set.count_ones(), -step.z)).ok_or(Failure::Stuck)?;
        let way = search.way().into_iter().map(|slide| as_move(shown(slide), Some(slide.steps)));
        Ok(Separation {
            pieces: members(part).collect(),
            moves: way.chain([as_move(exit, None)]).collect(),
            stayed: self.later_separation(part ^ exit.0, hefts)?,
            left: self.later_separation(exit.0, hefts)?,
        })
    }

    fn later_separation(
        &mut self,
        part: BodySet,
        hefts: &[Heft],
    ) -> Result<Option<Box<Separation>>, Failure> {
        if part.is_power_of_two() || self.groups.is_finished(&self.moved, part) {
            return Ok(None);
        }
        match self.separation_of(part, hefts) {
            Ok(separation) => Ok(Some(Box::new(separation))),
            // As the whole comes apart, this part's groups excuse it.
            Err(Failure::Stuck) => Ok(None),
            Err(Failure::Undecided) => Err(Failure::Undecided),
        }
    }
}
