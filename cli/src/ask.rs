//! Puts a query to the engine, and turns the way in which it ends into an exit code.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quader_engine::native::Machine;
use quader_engine::{Answer, End, Error, Event, Goal, Listing, Only, Query, Solution, Sort};

use crate::files::output::Output;
use crate::process::exit::{self, Usage};
use crate::process::interrupt;
use crate::render::{levels, listing};

/// The exit code if nothing failed, but time or memory ran out before the answer was whole.
pub const INCOMPLETE: u8 = 3;

/// Runs `query`. The first error of `on_event` ends it. Flags that do not suit the puzzle or this
/// CPU are a [`Usage`] error.
pub fn ask(
    query: &Query,
    machine: &Machine,
    on_event: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<Answer> {
    let mut handled = Ok(());
    let answer = quader_engine::run(query, machine, &mut |event| {
        handled = on_event(event);
        if handled.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    handled?;
    answer.map_err(|error| match error {
        Error::Unsupported(_) => Usage(query.failure(&error)).into(),
        _ => anyhow::anyhow!(query.failure(&error)),
    })
}

/// The exit code. If a signal ended the search, it says that `what` is incomplete.
pub fn code(answer: &Answer, what: &str) -> ExitCode {
    match answer.end {
        End::Cancelled => interrupt::finish(what),
        End::Deadline | End::Undecided => INCOMPLETE.into(),
        _ => ExitCode::SUCCESS,
    }
}

/// A query for solutions, with the workers that are to find them.
pub struct Lister {
    pub query: Query,
    pub machine: Machine,
}

/// Abandons a file, so that no empty one is left.
#[derive(Debug, thiserror::Error)]
#[error("no solution so far, so nothing was written")]
struct InterruptedEarly;

impl Lister {
    /// Hands each solution to `take` as soon as it is found.
    pub fn each(&self, take: &mut dyn FnMut(Solution) -> Result<()>) -> Result<Answer> {
        let mut has_warned = false;
        let answer = ask(&self.query, &self.machine, &mut |event| match event {
            Event::Solution(solution) => {
                if solution.is_uniform == Some(false) && !std::mem::replace(&mut has_warned, true) {
                    exit::note(match solution.number {
                        1 => "note: the count would take too long, so not all packings have the same chance".into(),
                        number => format!("note: from solution {number} on, not all packings have the same chance"),
                    });
                }
                take(solution)
            }
            _ => Ok(()),
        })?;
        code(&answer, "the list");
        Ok(answer)
    }

    /// Like [`each`](Self::each), for solutions that go to a file. A terminal shows their number.
    pub fn gather(&self, take: &mut dyn FnMut(Solution) -> Result<()>) -> Result<Answer> {
        let style = ProgressStyle::with_template("{spinner} {human_pos} found in {elapsed}")?;
        let progress =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        let answer = self.each(&mut |solution| {
            progress.inc(1);
            take(solution)
        })?;
        anyhow::ensure!(answer.listed > 0 || answer.end != End::Cancelled, InterruptedEarly);
        Ok(answer)
    }

    /// Gives `output` what `fill` writes, and says what it holds.
    pub fn write(
        &self,
        output: &Output,
        fill: impl FnOnce(&mut dyn Write) -> Result<Answer>,
    ) -> Result<ExitCode> {
        let is_whole = |answer: Answer| {
            let is_whole = answer.end != End::Cancelled;
            (answer, is_whole)
        };
        match output.write_result(|out| fill(out).map(is_whole)) {
            Ok((answer, path)) => self.report(&answer, &format!("wrote {} with ", path.display())),
            Err(error) => {
                exit::note(error.downcast::<InterruptedEarly>()?);
                Ok(ExitCode::FAILURE)
            }
        }
    }

    pub fn only(&self) -> Only {
        if let Goal::List(listing) = &self.query.goal { listing.only } else { Only::All }
    }

    fn sort(&self) -> Option<Sort> {
        if let Goal::List(listing) = &self.query.goal { listing.sort } else { None }
    }

    /// What the listing gave.
    pub fn in_words(&self, answer: &Answer) -> String {
        match self.sort().filter(|_| answer.listed > 0) {
            Some(sort) => listing::sorted_in_words(answer, sort),
            None => listing::in_words(answer, self.only()),
        }
    }

    /// Tells the user how the listing ended, after the words `lead`, and picks the exit code.
    pub fn report(&self, answer: &Answer, lead: &str) -> Result<ExitCode> {
        let hint = if answer.end == End::Limit { "; a higher --limit may find more" } else { "" };
        let hint = if self.sort().is_some() { "" } else { hint };
        exit::note(format_args!("{lead}{}{hint}", self.in_words(answer)));
        let Some(apart) = &answer.count.apart else { return Ok(ExitCode::SUCCESS) };
        let is_closed = answer.listed == 0 && answer.min_level == 1 && self.only() != Only::Stuck;
        if is_closed && answer.end == End::Complete && answer.count.solutions.bits() > 0 {
            let first = Listing { only: Only::Stuck, limit: Some(1), ..Listing::default() };
            let query = Query { goal: Goal::List(first), ..self.query.clone() };
            ask(&query, &self.machine, &mut |event| {
                if let Event::Solution(solution) = event {
                    let lock = listing::verdict(&query.puzzle, &solution).unwrap_or_default();
                    exit::note(format_args!(
                        "in solution 1, {lock}; `quader solve --stuck` shows it"
                    ));
                }
                Ok(())
            })?;
        }
        levels::remarks(answer).into_iter().for_each(exit::note);
        if apart.undecided() > 0 {
            exit::note(levels::undecided(apart.undecided()));
        }
        Ok(if answer.end == End::Undecided { INCOMPLETE.into() } else { ExitCode::SUCCESS })
    }
}
