//! Runs the search for the commands that list solutions, and says how it ended.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quader_draw::labels::counted;
use quader_engine::{Cancel, Packing, Plan, Puzzle};

use crate::search::{self, SymmetryFlag, ThreadFlag};
use crate::{exit, interrupt, output};

#[derive(clap::Args)]
pub struct ListFlags {
    #[command(flatten)]
    pub symmetry: SymmetryFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

/// A search that is planned but not yet run.
pub struct Listing {
    plan: Plan,
    threads: usize,
    limit: Option<u64>,
    cancel: Cancel,
}

/// How a search ended.
pub struct Outcome {
    found: u64,
    /// Whether the solutions found are known to be all.
    pub complete: bool,
    /// The exit code, if Ctrl-C ended it.
    interrupted: Option<ExitCode>,
    impossible: Option<String>,
}

/// Abandons a file, so that an older one is not replaced by an empty one.
#[derive(Debug, thiserror::Error)]
#[error("no solution so far, so nothing was written")]
struct InterruptedEarly(ExitCode);

impl Listing {
    pub fn new(puzzle: &Puzzle, flags: &ListFlags, limit: Option<u64>) -> Result<Self> {
        let cancel = interrupt::watch();
        let plan = search::plan(puzzle, &flags.symmetry.options())?;
        Ok(Self { plan, threads: flags.threads.get(), limit, cancel })
    }

    /// Hands each solution to `take` as soon as it is found, with its number from 1.
    pub fn each(self, mut take: impl FnMut(u64, Packing) -> Result<()>) -> Result<Outcome> {
        let impossible = self.plan.impossible().map(str::to_owned);
        let mut found = 0;
        let numbers =
            (1..=self.limit.unwrap_or(u64::MAX)).take_while(|_| !self.cancel.is_cancelled());
        for (number, packing) in numbers.zip(self.plan.solutions(self.threads, &self.cancel)?) {
            take(number, packing)?;
            found = number;
        }
        let interrupted = self.cancel.is_cancelled().then(|| interrupt::finish("the list"));
        let complete = interrupted.is_none() && Some(found) != self.limit;
        Ok(Outcome { found, complete, interrupted, impossible })
    }

    /// Like [`each`](Self::each), for solutions that go to a file. A terminal shows their number.
    pub fn gather(self, mut take: impl FnMut(Packing) -> Result<()>) -> Result<Outcome> {
        let style = ProgressStyle::with_template("{spinner} {human_pos} found in {elapsed}")?;
        let progress =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        let outcome = self.each(|number, packing| {
            progress.set_position(number);
            take(packing)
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
        match (self.found, self.complete, &self.impossible) {
            (0, _, Some(reason)) => format!("no solution: {reason}"),
            (0, true, _) => "no solution".into(),
            (0, false, _) => "no solution so far".into(),
            (1, false, _) => "the first solution".into(),
            (found, false, _) => format!("the first {}", counted(found, "solution")),
            (found, true, _) => counted(found, "solution"),
        }
    }

    /// Tells the user, after the words `lead`, and picks the exit code.
    pub fn report(&self, lead: &str) -> ExitCode {
        let at_limit = !self.complete && self.interrupted.is_none();
        let hint = if at_limit { "; a higher --limit may find more" } else { "" };
        exit::note(format_args!("{lead}{}{hint}", self.in_words()));
        self.interrupted.unwrap_or(ExitCode::SUCCESS)
    }
}
