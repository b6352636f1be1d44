//! Runs the search for the commands that list solutions, and says how it ended.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quader_draw::labels::{self, counted};
use quader_engine::apart::{Lock, Separation};
use quader_engine::{Cancel, Judged, Options, Packing, Plan, Puzzle, Seen, Symmetry};

use crate::render::{levels, moves};
use crate::search::{self, ApartFlags, MemoryFlag, SymmetryFlag, ThreadFlag};
use crate::{exit, interrupt, output};

#[derive(clap::Args)]
pub struct ListFlags {
    #[command(flatten)]
    pub symmetry: SymmetryFlag,
    #[command(flatten)]
    apart: ApartFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Give varied solutions, in a random order
    #[arg(long, conflicts_with_all = ["take_apart", "min_level"])]
    random: bool,
    /// The same seed gives the same solutions; implies --random [default: a new one each time]
    #[arg(long, value_name = "S", conflicts_with_all = ["take_apart", "min_level"])]
    seed: Option<u64>,
    /// Give only the solutions that are themselves symmetric
    #[arg(long, conflicts_with_all = ["take_apart", "min_level", "random", "seed"])]
    symmetric: bool,
}

impl ListFlags {
    fn seed(&self) -> Option<u64> {
        let fresh = || {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            exit::note(format_args!("--seed {seed} gives these solutions again"));
            seed
        };
        self.seed.or_else(|| self.random.then(fresh))
    }
}

/// One entry of a listing.
pub struct Solution {
    /// Its place among all solutions, from 1, whether they are listed or not.
    pub number: u64,
    pub packing: Packing,
    pub separation: Option<Separation>,
    pub lock: Option<Lock>,
}

/// The solutions that a listing gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    Symmetric,
    /// Every packing, turned or not.
    Packings,
    /// Those that come apart, from this level on.
    Apart(u32),
    Stuck,
}

/// A search that is planned but not yet run.
pub struct Listing {
    puzzle: Puzzle,
    options: Options,
    plan: Plan,
    wanted: Wanted,
    threads: usize,
    limit: Option<u64>,
    seed: Option<u64>,
    cancel: Cancel,
}

/// How a search ended.
pub struct Outcome {
    pub found: u64,
    wanted: Wanted,
    /// With those that were not wanted; zero unless they were taken apart.
    pub seen: Seen,
    /// Why the first solution is stuck, if all are.
    first_lock: Option<String>,
    /// Whether the solutions found are known to be all.
    pub complete: bool,
    /// The exit code, if Ctrl-C ended it.
    pub interrupted: Option<ExitCode>,
    impossible: Option<String>,
}

/// Abandons a file, so that an older one is not replaced by an empty one.
#[derive(Debug, thiserror::Error)]
#[error("no solution so far, so nothing was written")]
struct InterruptedEarly(ExitCode);

impl From<Judged> for Solution {
    fn from(Judged { number, packing, separation, lock, .. }: Judged) -> Self {
        Self { number, packing, separation, lock }
    }
}

impl Solution {
    /// Which pieces lock, by their labels in the drawing.
    pub fn lock_in_words(&self, puzzle: &Puzzle) -> Option<String> {
        let labels = || labels::of_copies(&labels::of_pieces(&puzzle.pieces), &self.packing);
        self.lock.as_ref().map(|lock| moves::lock(lock, &labels()))
    }
}

impl Listing {
    pub fn new(puzzle: &Puzzle, flags: &ListFlags, limit: Option<u64>) -> Result<Self> {
        let options = flags.apart.apply(flags.symmetry.options());
        let plain = if flags.symmetric { Wanted::Symmetric } else { Wanted::All };
        let wanted = if options.take_apart { Wanted::Apart(options.min_level) } else { plain };
        Self::of(wanted, puzzle, flags, limit)
    }

    /// Lists the solutions that do not come apart.
    pub fn stuck(puzzle: &Puzzle, flags: &ListFlags, limit: Option<u64>) -> Result<Self> {
        Self::of(Wanted::Stuck, puzzle, flags, limit)
    }

    /// Lists every packing, the first ones soon.
    pub fn packings(puzzle: &Puzzle, flags: &ListFlags, limit: Option<u64>) -> Result<Self> {
        Self::of(Wanted::Packings, puzzle, flags, limit.or(Some(u64::MAX)))
    }

    fn of(wanted: Wanted, puzzle: &Puzzle, flags: &ListFlags, limit: Option<u64>) -> Result<Self> {
        let cancel = interrupt::watch();
        let mut options = flags.memory.apply(flags.apart.apply(flags.symmetry.options()));
        options.take_apart = matches!(wanted, Wanted::Apart(_) | Wanted::Stuck);
        if wanted == Wanted::Packings {
            options.symmetry = Symmetry::None;
        }
        let (plan, threads) = (search::plan(puzzle, &options)?, flags.threads.get());
        Ok(Self {
            puzzle: puzzle.clone(),
            options,
            plan,
            wanted,
            threads,
            limit,
            seed: flags.seed(),
            cancel,
        })
    }

    /// Hands each solution to `take` as soon as it is found.
    pub fn each(self, mut take: impl FnMut(Solution) -> Result<()>) -> Result<Outcome> {
        let Self { puzzle, options, plan, wanted, threads, limit, seed, cancel } = self;
        let impossible = plan.impossible().map(str::to_owned);
        let (mut found, mut seen) = (0, Seen::default());
        let mut take_all = |solutions: &mut dyn Iterator<Item = Solution>| {
            let places = (1..=limit.unwrap_or(u64::MAX)).take_while(|_| !cancel.is_cancelled());
            places
                .zip(solutions)
                .try_for_each(|(place, solution)| take(solution).map(|()| found = place))
        };
        if !options.take_apart {
            let plain =
                |(number, packing)| Solution { number, packing, separation: None, lock: None };
            if wanted == Wanted::Symmetric {
                take_all(&mut (1..).zip(plan.symmetric_solutions(threads, &cancel)?).map(plain))?;
            } else if limit.is_none() && seed.is_none() {
                take_all(&mut (1..).zip(plan.solutions(threads, &cancel)?).map(plain))?;
            } else {
                let mut ended = Ok(());
                let first = plan.first_solutions(seed, threads, &cancel);
                let first = first.map_while(|it| it.map_err(|error| ended = Err(error)).ok());
                take_all(&mut (1..).zip(first).map(plain))?;
                ended?;
            }
        } else {
            let list = if wanted == Wanted::Stuck {
                Plan::stuck_solutions
            } else {
                Plan::solutions_that_come_apart
            };
            let mut judged = list(plan, threads, &cancel)?;
            take_all(&mut judged.by_ref().map(Solution::from))?;
            seen = judged.seen();
        }
        let first_lock = if found == 0 && seen.stuck > 0 && seen.stuck == seen.solutions {
            let first = search::plan(&puzzle, &options)?.stuck_solutions(threads, &cancel)?.next();
            first.and_then(|first| Solution::from(first).lock_in_words(&puzzle))
        } else {
            None
        };
        let interrupted = cancel.is_cancelled().then(|| interrupt::finish("the list"));
        let complete = interrupted.is_none() && Some(found) != limit;
        Ok(Outcome { found, wanted, seen, first_lock, complete, interrupted, impossible })
    }

    /// Like [`each`](Self::each), for solutions that go to a file. A terminal shows their number.
    pub fn gather(self, mut take: impl FnMut(Solution) -> Result<()>) -> Result<Outcome> {
        let style = ProgressStyle::with_template("{spinner} {human_pos} found in {elapsed}")?;
        let progress =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        let outcome = self.each(|solution| {
            progress.inc(1);
            take(solution)
        })?;
        match outcome.interrupted {
            Some(code) if outcome.found == 0 => Err(InterruptedEarly(code).into()),
            _ => Ok(outcome),
        }
    }

    /// Replaces the file at `path` with what `fill` writes, and says what it holds.
    pub fn into_file(
        self,
        path: &Path,
        fill: impl FnOnce(Self, &mut dyn Write) -> Result<Outcome>,
    ) -> Result<ExitCode> {
        match output::write_file(path, |out| fill(self, out)) {
            Ok(outcome) => Ok(outcome.report(&format!("wrote {} with ", path.display()))),
            Err(error) => {
                let early: InterruptedEarly = error.downcast()?;
                exit::note(&early);
                Ok(early.0)
            }
        }
    }
}

impl Outcome {
    /// "240 solutions", "the first 10 solutions" or "no solution: ...".
    pub fn in_words(&self) -> String {
        let words = match (self.found, self.complete, &self.impossible) {
            (0, _, Some(reason)) => return format!("no solution: {reason}"),
            (0, true, _) => "no solution".into(),
            (0, false, _) => return "no solution so far".into(),
            (1, false, _) => "the first solution".into(),
            (found, false, _) => format!("the first {}", counted(found, "solution")),
            (found, true, _) => counted(found, "solution"),
        };
        let kind = match self.wanted {
            Wanted::All | Wanted::Packings => return words,
            Wanted::Symmetric => return words.replace("solution", "symmetric solution"),
            Wanted::Apart(min_level) => levels::come_apart(self.found, min_level),
            Wanted::Stuck => if self.found > 1 { "are stuck" } else { "is stuck" }.into(),
        };
        let of_all = if self.complete {
            format!(", of {}", labels::grouped(self.seen.solutions))
        } else {
            String::new()
        };
        format!("{words} that {kind}{of_all}")
    }

    /// Whether the listing has every solution, or every one that comes apart.
    pub fn is_exhaustive(&self) -> bool {
        self.complete
            && self.seen.undecided == 0
            && matches!(self.wanted, Wanted::All | Wanted::Apart(1))
    }

    /// Tells the user, after the words `lead`, and picks the exit code.
    pub fn report(&self, lead: &str) -> ExitCode {
        let at_limit = !self.complete && self.interrupted.is_none();
        let hint = if at_limit { "; a higher --limit may find more" } else { "" };
        exit::note(format_args!("{lead}{}{hint}", self.in_words()));
        if let Some(lock) = &self.first_lock {
            exit::note(format_args!("in solution 1, {lock}; `quader solve --stuck` shows it"));
        }
        if self.seen.undecided > 0 {
            exit::note(levels::undecided(self.seen.undecided));
        }
        if self.seen.stuck > 0 {
            exit::note(levels::ONLY_SLIDES);
        }
        self.interrupted.unwrap_or(ExitCode::SUCCESS)
    }
}
