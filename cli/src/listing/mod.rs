//! Runs the search for the commands that list solutions.

mod outcome;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quader_draw::labels;
use quader_engine::apart::{Lock, Separation};
use quader_engine::{Cancel, Judged, Options, Packing, Plan, Puzzle, Seen, Symmetry};

use crate::files::output::Output;
use crate::flags::listing::ListFlags;
use crate::flags::search;
use crate::process::{exit, interrupt};
use crate::render::moves;
pub use outcome::Outcome;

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

    /// Gives `output` what `fill` writes, and says what it holds.
    pub fn into_file(
        self,
        output: &Output,
        fill: impl FnOnce(Self, &mut dyn Write) -> Result<Outcome>,
    ) -> Result<ExitCode> {
        let is_whole = |outcome: Outcome| {
            let is_whole = outcome.interrupted.is_none();
            (outcome, is_whole)
        };
        match output.write_result(|out| fill(self, out).map(is_whole)) {
            Ok((outcome, path)) => Ok(outcome.report(&format!("wrote {} with ", path.display()))),
            Err(error) => {
                let early: InterruptedEarly = error.downcast()?;
                exit::note(&early);
                Ok(early.0)
            }
        }
    }
}
