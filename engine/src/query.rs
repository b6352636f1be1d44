//! A question about a puzzle, as plain data.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::design::Design;
use crate::family::Family;
use crate::{Cell, Error, Options, Puzzle, Shard, Unusable};

/// A question about a puzzle. [`run`](crate::run) answers it.
#[derive(Clone, Debug)]
pub struct Query {
    /// What it is about.
    pub puzzle: Puzzle,
    /// What is wanted.
    pub goal: Goal,
    /// How to search.
    pub options: Options,
}

impl Query {
    /// A query with the default options.
    pub fn new(puzzle: Puzzle, goal: Goal) -> Self {
        Self { puzzle, goal, options: Options::default() }
    }

    /// The message for its `error`, with the name of the puzzle if that is what it is about.
    pub fn failure(&self, error: &Error) -> String {
        match (&self.goal, error) {
            (Goal::Batch(_) | Goal::Design(_), _) | (_, Error::Misplaced(_)) => error.to_string(),
            _ => format!("{}: {error}", self.puzzle.name),
        }
    }
}

/// What a query wants.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The symmetries and placements, and a proof if a colouring rules the puzzle out.
    Describe,
    /// The number of solutions.
    Count(Counting),
    /// The solutions themselves, each as an [`Event`](crate::Event).
    List(Listing),
    /// The position that is `given`, with one more piece. It leads to a solution that can be
    /// built, if there is one. Of the other fields only `seed` matters.
    Hint(Listing),
    /// The best packing, and the proof that none is better.
    Best(Objective),
    /// About how long the count takes, and what it finds.
    Estimate(Sampling),
    /// The counts of many puzzles, each as a row.
    Batch(Batch),
    /// New puzzles for the target.
    Design(Design),
}

quader_search::named_values! {
    /// What makes a packing the best.
    Objective {
        /// The most pieces. Any cell may stay empty.
        Most = "most",
        /// The fewest pieces that fill the target.
        Fewest = "fewest",
        /// The most cells filled. Any cell may stay empty.
        Fill = "fill",
    }
}

impl Objective {
    /// The puzzle whose packings compete.
    pub fn puzzle(self, puzzle: &Puzzle) -> Puzzle {
        puzzle.clone().loosened(self != Self::Fewest)
    }
}

/// The details of [`Goal::Count`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Counting {
    /// Stops once there are so many solutions, or so many that come apart.
    pub limit: Option<u64>,
    /// Also splits the solutions by their own symmetry.
    pub by_symmetry: bool,
    /// Also tells how the work was spread.
    pub stats: bool,
    /// Counts only this share, for a [`Merge`](crate::Merge) with the others.
    pub shard: Option<Shard>,
    /// Saves finished work in this file, and goes on from what it holds.
    pub checkpoint: Option<PathBuf>,
}

/// The details of [`Goal::List`]. The order of the solutions does not depend on the host.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listing {
    /// Stops after so many. With any limit, a search that finds a few solutions soon goes first.
    pub limit: Option<u64>,
    /// Draws the solutions at random, [evenly](crate::Solution::is_uniform) where their count is quick.
    pub seed: Option<u64>,
    /// Which of the solutions are wanted.
    pub only: Only,
    /// Pieces that already lie in the target. Every way to finish is listed, turned or not.
    pub given: Option<Vec<Marked>>,
    /// Takes all solutions apart, and then gives the best first. The limit keeps the best so many.
    pub sort: Option<Sort>,
}

quader_search::named_values! {
    /// What a sorted listing has the most of at its start. Turns count wherever they are tried.
    Sort {
        /// The moves up to the first separation.
        Level = "level",
        /// All moves.
        Moves = "moves",
        /// The turns among them. They are then tried on every solution.
        Turns = "turns",
    }
}

/// The solutions that a listing gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    /// All, or with [`Options::take_apart`] all that come apart.
    #[default]
    All,
    /// Those that a symmetry of the target maps onto themselves, the most symmetric first.
    Symmetric,
    /// Those that do not come apart, each with a smallest set of pieces that locks.
    Stuck,
    /// A single one: the first that can be built, or else the first.
    Buildable,
}

/// Cells that copies of a piece cover. Too few for whole copies are a clue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marked {
    /// The index of the piece.
    pub piece: usize,
    /// Cells of the target.
    pub cells: Vec<Cell>,
    /// Whether they all belong to one copy.
    pub one_copy: bool,
    /// What an error calls them.
    pub name: String,
}

/// The details of [`Goal::Estimate`]. The estimated counts depend on these and the plan alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// Picks the sample.
    pub seed: u64,
    /// About how many seconds to sample on one core. A count that should take no longer is made.
    pub budget: f64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { seed: 0, budget: 2.0 }
    }
}

/// The details of [`Goal::Batch`]. [`Options::timeout`] holds for each row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Batch {
    /// How to vary each puzzle.
    pub family: Family,
    /// As in [`Counting`], for each row.
    pub limit: Option<u64>,
    /// Saves finished work in this file, and goes on from what it holds.
    pub checkpoint: Option<PathBuf>,
    /// Gives each row its best packing in place of its count.
    pub best: Option<Objective>,
    /// Also looks for the shortest linear recurrence of the counts.
    pub recurrence: bool,
    /// Leaves out so many rows at the start, to go on where an earlier batch stopped.
    pub skip: u64,
    /// Puzzles that arrive while the batch runs. They stand in place of the query's own.
    #[serde(skip)]
    pub input: Option<crossbeam_channel::Receiver<Result<Puzzle, Unusable>>>,
}

/// A time beyond all reason is none.
pub(crate) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}
