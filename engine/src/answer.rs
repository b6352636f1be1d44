//! What a query gets back: events while it runs, and then an answer.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;
use num_bigint::BigUint;

use crate::apart::Levels;
use crate::design::Invention;
use crate::proof::Proof;
use crate::{
    Estimate, Facts, Isa, Kernel, Make, Moves, Objective, Options, Packing, Placed, ShardResult,
    Solution, Summary, Symmetry, SymmetryClass,
};

/// News from a query that is running.
#[derive(Debug)]
pub enum Event {
    /// A checkpoint held this much of the count.
    Resumed(Progress),
    /// The count has come this far.
    Progress(Progress),
    /// The next solution of a listing, or the position after a hint.
    Solution(Solution),
    /// The answers for the next puzzles of a batch.
    Rows(Vec<Answer>),
    /// A design that beats all before it.
    Design(Box<Invention>),
    /// The best packing and the bound, once either has improved.
    Best(Box<Best>),
}

/// How far a count has come.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Progress {
    /// The finished work units.
    pub done: usize,
    /// All work units.
    pub units: usize,
    /// The share of the work that is done, from 0 to 1. It also moves within a long unit.
    pub share: f64,
}

/// The result of a query. Each of the optional parts is there only for the goal that asks for it.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The puzzle's name.
    pub puzzle: String,
    /// Why the search ended.
    pub end: End,
    /// Exact if the end [is complete](End::is_complete), and else as far as the search came. A
    /// listing counts the solutions that it went through, and no packings. A batch adds up its rows.
    pub count: Count,
    /// Which packings counted as one solution.
    pub symmetry: Symmetry,
    /// The lowest level that counts as coming apart.
    pub min_level: u32,
    /// The moves that were asked for.
    pub moves: Moves,
    /// How the pieces are made, on a grid on which they can turn.
    pub make: Option<Make>,
    /// What the search took.
    pub effort: Effort,
    /// The solutions that were given as events.
    pub listed: u64,
    /// The piece that a hint added.
    pub hint: Option<usize>,
    /// Whether the solution behind a hint can be built, where quader can tell.
    pub can_be_built: Option<bool>,
    /// The solutions by their own symmetry: those with none first, then by rising order.
    pub by_symmetry: Option<Vec<SymmetryClass>>,
    /// The packings for each [number of copies](Options::by_copies) that has any.
    pub by_copies: Option<BTreeMap<u32, BigUint>>,
    /// How the work of a count was spread.
    pub stats: Option<Box<Stats>>,
    /// What a finished shard adds to its count.
    pub shard: Option<Box<ShardResult>>,
    /// The symmetries and placements.
    pub facts: Option<Facts>,
    /// What to expect of a count.
    pub estimate: Option<Box<Estimate>>,
    /// What the rows of a batch have in common.
    pub summary: Option<Box<Summary>>,
    /// The best designs, best first and no two alike under symmetry.
    pub designs: Option<Vec<Invention>>,
    /// The colouring that shows that there is no packing. Any goal may come upon one.
    pub proof: Option<Box<Proof>>,
    /// The best packing, and how good any could be.
    pub best: Option<Box<Best>>,
}

/// How far the search for the best packing has come.
#[derive(Clone, Debug)]
pub struct Best {
    /// What is sought.
    pub goal: Objective,
    /// The pieces or cells of the best packing that was found. Fixed pieces do not count.
    pub value: Option<u64>,
    /// No packing is better than this. `None` if there is no packing at all, or nothing is known yet.
    pub bound: Option<u64>,
    /// Whether no packing is better, or there is none.
    pub is_proven: bool,
    /// That packing, of the [loosened](crate::Puzzle::loosened) puzzle. A batch keeps none.
    pub packing: Option<Packing>,
    /// The same as the JSON of a solution's `pieces`.
    pub(crate) pieces: Option<String>,
}

impl Best {
    pub(crate) fn unknown(goal: Objective) -> Self {
        Self { goal, value: None, bound: None, is_proven: false, packing: None, pieces: None }
    }

    /// The better value and the tighter bound of two searches, without a packing.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let ends = |ends: [Option<u64>; 2], takes_most: bool| {
            ends.into_iter().flatten().reduce(if takes_most { u64::max } else { u64::min })
        };
        let is_most = self.goal != Objective::Fewest;
        let value = ends([self.value, other.value], is_most);
        let bound =
            if self.is_proven { self.bound } else { ends([self.bound, other.bound], !is_most) };
        let is_proven = self.is_proven || value.is_some() && value == bound;
        Self { value, bound, is_proven, ..Self::unknown(self.goal) }
    }
}

impl Answer {
    /// An answer with nothing found.
    pub(crate) fn new(puzzle: &str, options: &Options, end: End) -> Self {
        let apart = options.apart_from().map(|_| Levels::none(options.moves));
        let (hint, can_be_built, by_symmetry, stats) = Default::default();
        let (shard, facts, estimate, summary, designs) = Default::default();
        let (time, nodes, shards) = Default::default();
        let (kernel, isa) = (options.kernel, Isa::Portable);
        Self {
            puzzle: puzzle.into(),
            end,
            count: Count { apart, ..Count::default() },
            symmetry: options.symmetry,
            min_level: options.min_level.max(1),
            moves: options.moves,
            make: None,
            effort: Effort { kernel, isa, threads: 1, time, nodes, shards },
            listed: 0,
            by_copies: options.by_copies.as_ref().map(|_| BTreeMap::new()),
            hint,
            can_be_built,
            by_symmetry,
            stats,
            shard,
            facts,
            estimate,
            summary,
            designs,
            proof: None,
            best: None,
        }
    }

    /// Ends it at `limit` solutions. The count is then the same however far the search had come.
    pub(crate) fn reach(&mut self, limit: u64) {
        let apart = self.count.apart.as_ref().map(|_| Levels::none(self.moves));
        self.count = Count { solutions: limit.into(), total: limit.into(), apart };
        self.end = End::Limit;
    }

    /// The solutions that are known to meet the query: where they are taken apart, those that come apart,
    /// by slides unless [`Moves::Turns`] was asked for.
    /// For the best packing, it is that packing's value.
    pub fn found(&self) -> BigUint {
        if let Some(best) = &self.best {
            return best.value.unwrap_or(0).into();
        }
        match &self.count.apart {
            Some(levels) if self.end != End::Limit => levels.counting(self.moves).apart().into(),
            _ => self.count.solutions.clone(),
        }
    }

    /// The levels with turns, if those were tried on every solution and not only as shortcuts.
    pub fn all_with_turns(&self) -> Option<&Levels> {
        let slides = self.count.apart.as_ref()?;
        slides.with_turns().filter(|_| self.moves == Moves::Turns || slides.is_empty())
    }

    /// The solutions that are known to meet the query by any moves, and whether there are no more.
    fn known(&self) -> (BigUint, bool) {
        match self.all_with_turns().filter(|_| self.end != End::Limit) {
            Some(it) => (it.apart().into(), self.end.is_complete() && it.undecided() == 0),
            None => (self.found(), self.end.is_complete()),
        }
    }

    /// Whether there is any such solution, or one that needs turns, if that is known.
    pub fn is_solvable(&self) -> Option<bool> {
        let (found, is_all) = self.known();
        (found > BigUint::ZERO || is_all).then_some(found > BigUint::ZERO)
    }

    /// Whether there is exactly one, if that is known.
    pub fn is_unique(&self) -> Option<bool> {
        let ((found, is_all), one) = (self.known(), BigUint::from(1_u8));
        (found > one || is_all).then_some(found == one)
    }
}

/// Why a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// Nothing was left to search.
    Complete,
    /// There is no packing for this reason, which was found without a search.
    Impossible(String),
    /// It found as many solutions as were wanted. There may be more.
    Limit,
    /// Its time was up.
    Deadline,
    /// The host or the reader of the events stopped it.
    Cancelled,
    /// All solutions are counted, but the memory did not suffice to tell whether some come apart.
    /// Or it did not suffice to prove the best packing.
    Undecided,
    /// This row of a batch has this error.
    Failed(String),
}

impl End {
    /// Whether the answer is whole and exact.
    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Complete | Self::Impossible(_))
    }
}

/// Numbers of solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// The packings that differ under the chosen [`Symmetry`].
    pub solutions: BigUint,
    /// All packings.
    pub total: BigUint,
    /// The solutions that come apart, with [`Options::take_apart`].
    pub apart: Option<Levels>,
}

impl Count {
    /// The end of a search that has counted all this.
    pub(crate) fn end(&self) -> End {
        let is_undecided = self.apart.as_ref().is_some_and(|levels| levels.undecided() > 0);
        if is_undecided { End::Undecided } else { End::Complete }
    }
}

/// What a search took.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The kernel of the main search; [`Kernel::Auto`] if there was nothing to search.
    pub kernel: Kernel,
    /// The instructions that it used.
    pub isa: Isa,
    /// The workers. They are fewer than the host has if the memory is short.
    pub threads: usize,
    /// From the query to the answer. For merged shards, the time of all their workers.
    pub time: Duration,
    /// The states that the kernels looked at.
    pub nodes: u64,
    /// The number of shards, if the answer was merged from some.
    pub shards: Option<u32>,
}

/// How the work of a count was spread.
#[derive(Clone, Debug)]
pub struct Stats {
    /// The count, divided by where the first piece lies.
    pub classes: Vec<Class>,
    /// The nanoseconds of each work unit. Units that were counted together share their time equally.
    pub unit_times: Histogram<u64>,
}

impl Stats {
    /// The work units by their time: for each limit, the number that took less than it but no less
    /// than the limit before. The limits double, from the shortest unit to the longest.
    pub fn histogram(&self) -> Vec<(Duration, u64)> {
        let buckets = self.unit_times.iter_log(1000, 2.0).map(|bucket| {
            let limit = Duration::from_nanos(bucket.value_iterated_to().saturating_add(1));
            (limit, bucket.count_since_last_iteration())
        });
        buckets.skip_while(|&(_, units)| units == 0).collect()
    }

    /// The seconds within which 50, 90, 99 and 100 percent of the units were done.
    pub fn percentiles(&self) -> [f64; 4] {
        [50.0, 90.0, 99.0, 100.0].map(|at| self.unit_times.value_at_percentile(at) as f64 / 1e9)
    }
}

/// The packings that have the first piece in one place, or in one of that place's images.
#[derive(Clone, Debug)]
pub struct Class {
    /// The piece's name and place; `None` for all the work that starts from no fixed place.
    pub first: Option<(String, Placed)>,
    /// `None` if symmetric packings keep the solutions from being divided among the classes.
    pub solutions: Option<BigUint>,
    /// All packings.
    pub total: BigUint,
    /// The states that the kernels looked at.
    pub nodes: u64,
    /// The workers' time, added up.
    pub time: Duration,
}
