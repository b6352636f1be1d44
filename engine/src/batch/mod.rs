//! Counts many puzzles in one pool: small ones side by side, big ones on all workers.
//!
//! ```text
//! reader --> desk --> runners, one on each worker --> desk --> rows in order, on the caller
//!                         `--big--> conductor, with all workers --^
//! ```

mod desk;
mod rules;
mod saved;
mod spread;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use num_bigint::BigUint;

use crate::apart::Levels;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::run::Workers;
use crate::run::alarm::Alarms;
use desk::{Desk, Order};
use rules::{Attempt, Rules};
use saved::{Book, Recall, Task};

/// How to count a list of puzzles.
///
/// ```
/// use quader_engine::{Batch, Cancel, Error, Outcome, Workers, builtin};
///
/// let mut batch = Batch::default();
/// batch.limit = Some(2);
/// let puzzles = builtin::puzzle("soma").into_iter().map(Ok);
/// let mut outcomes = Vec::new();
/// batch.run(puzzles, &Workers::unpinned(2)?, &Cancel::new(), |rows| {
///     outcomes.extend(rows.iter().map(|row| row.outcome.clone()));
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(outcomes, [Outcome::AtLeast(2)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// How to search each puzzle.
    pub options: Options,
    /// The most time for one puzzle. It includes planning.
    pub timeout: Option<Duration>,
    /// Ends each puzzle's search once it has this many solutions; with
    /// [`Options::take_apart`], this many that come apart.
    pub limit: Option<u64>,
    /// A file that records finished work, so that the same batch can go on from there.
    pub checkpoint: Option<PathBuf>,
}

/// The result for one puzzle of a [`Batch`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The puzzle's name.
    pub name: String,
    /// What was found.
    pub outcome: Outcome,
    /// The time spent on it, by the run that finished it.
    pub time: Duration,
}

/// How the search of one puzzle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// With the exact count.
    Counted {
        /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
        solutions: u128,
        /// All packings.
        total: u128,
    },
    /// With the exact count, and each solution taken apart.
    #[non_exhaustive]
    TakenApart {
        /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
        solutions: u128,
        /// All packings.
        total: u128,
        /// The solutions that come apart.
        apart: Levels,
    },
    /// At the batch's limit: the puzzle has this many solutions or more; with
    /// [`Options::take_apart`], this many that come apart.
    AtLeast(u64),
    /// At the batch's timeout.
    TimedOut,
    /// With this error.
    Failed(String),
    /// With an exact count whose total is past 128 bits, which [`Options::unbounded`] allows.
    Big {
        /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
        solutions: BigUint,
        /// All packings.
        total: BigUint,
    },
}

impl Row {
    /// The row of an input that gave no puzzle.
    pub fn failed(name: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { name: name.into(), outcome: Outcome::Failed(cause.into()), time: Duration::ZERO }
    }
}

impl Batch {
    /// Counts `puzzles`, and calls `report` on this thread with their rows, in order and a few at
    /// a time. An `Err` among them is reported as it is. Memory does not grow with their number.
    ///
    /// `puzzles` is read on a thread of its own, so it may wait for input. Returns whether every
    /// row was reported, which is false after `cancel` was thrown.
    ///
    /// # Errors
    /// The first error of `report` or of the checkpoint; or if the system refuses a thread, or the
    /// CPU lacks the instructions asked for.
    pub fn run<E: From<Error>>(
        &self,
        puzzles: impl Iterator<Item = Result<Puzzle, Row>> + Send + 'static,
        workers: &Workers,
        cancel: &Cancel,
        report: impl FnMut(&[Row]) -> Result<(), E>,
    ) -> Result<bool, E> {
        self.options.usable_isa()?;
        let Some(pool) = &workers.pool else {
            return self.run(puzzles, &Workers::unpinned(1)?, cancel, report);
        };
        let opened = self.checkpoint.as_deref().map(|path| saved::open(path, self));
        let (book, recall) = opened.transpose()?.unzip();
        let (desk, alarms) = (Arc::new(Desk::new(cancel.child())), Alarms::start()?);
        let fed = Arc::clone(&desk);
        let reader = thread::Builder::new().spawn(move || read(puzzles, recall, &fed));
        let reader = reader.map_err(Error::threads)?;

        let rules = Rules { batch: self, alarms: &alarms, workers, stop: &desk.stop };
        let reported = thread::scope(|scope| {
            let _end = desk.closing();
            let conductor = || conduct(&pool.threads, &rules, &desk, book.as_ref());
            thread::Builder::new().spawn_scoped(scope, conductor).map_err(Error::threads)?;
            deliver(&desk, book.as_ref(), report)
        });
        // A reader that still waits for input is left to end by itself.
        if desk.has_panicked() {
            _ = reader.join().map_err(std::panic::resume_unwind);
        }
        let kept = book.map_or(Ok(()), |book| book.close(desk.unsaved()));
        reported.and_then(|complete| Ok(kept.map(|()| complete)?))
    }
}

/// Puts each puzzle on the desk, or its row if that is known.
fn read(
    puzzles: impl Iterator<Item = Result<Puzzle, Row>>,
    mut recall: Option<Recall>,
    desk: &Desk,
) {
    let _watch = desk.closing_on_panic();
    let fill = || {
        for (index, puzzle) in (0..).zip(puzzles) {
            let task = puzzle.map(|puzzle| Task { index, puzzle, key: None, earlier: Vec::new() });
            let task = match &mut recall {
                Some(recall) => recall.apply(index, task)?,
                None => task,
            };
            if !desk.add(task, recall.as_ref().is_none_or(Recall::is_spent)) {
                return Ok(());
            }
        }
        recall.map_or(Ok(()), Recall::end)
    };
    match fill() {
        Ok(()) => desk.end_input(),
        Err(error) => desk.fail(error),
    }
}

/// Keeps a runner on each worker, except while it needs them all for a big puzzle.
fn conduct(pool: &rayon::ThreadPool, rules: &Rules, desk: &Desk, book: Option<&Book>) {
    let threads = rules.workers.threads();
    let run_small_puzzles = || {
        let _watch = desk.closing_on_panic();
        while let Some(task) = desk.next_small() {
            match rules.try_alone(&task, || desk.is_sparse(threads)) {
                Attempt::Ended(outcome, time) => desk.finish(task, outcome, time),
                Attempt::Big(plan, time) => desk.add_big(desk::Big { task, plan, time }),
                Attempt::Cancelled => {}
            }
        }
    };
    pool.in_place_scope(|scope| {
        let _watch = desk.closing_on_panic();
        while let Some(order) = desk.next_order(threads) {
            match order {
                Order::StartRunner => scope.spawn(|_| run_small_puzzles()),
                Order::Spread(mut big) => match spread::count(rules, &mut big, book) {
                    Ok(Some((outcome, time))) => desk.finish(big.task, outcome, time),
                    Ok(None) => {}
                    Err(error) => desk.fail(error),
                },
            }
        }
    });
}

/// Saves and reports rows as they are finished. Returns whether that was all of them.
fn deliver<E: From<Error>>(
    desk: &Desk,
    book: Option<&Book>,
    mut report: impl FnMut(&[Row]) -> Result<(), E>,
) -> Result<bool, E> {
    let mut rows = Vec::new();
    loop {
        let end = desk.collect(&mut rows);
        book.map_or(Ok(()), |book| book.save_rows(desk.unsaved()))?;
        if !rows.is_empty() {
            report(&rows)?;
            rows.clear();
        }
        if let Some(end) = end {
            return Ok(end?);
        }
    }
}
