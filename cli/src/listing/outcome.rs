//! Says how a listing ended.

use std::process::ExitCode;

use quader_draw::labels::{self, counted};
use quader_engine::Seen;

use super::Wanted;
use crate::process::exit;
use crate::render::levels;

/// How a search ended.
pub struct Outcome {
    pub found: u64,
    pub(super) wanted: Wanted,
    /// With those that were not wanted; zero unless they were taken apart.
    pub seen: Seen,
    /// Why the first solution is stuck, if all are.
    pub(super) first_lock: Option<String>,
    /// Whether the solutions found are known to be all.
    pub complete: bool,
    /// The exit code, if Ctrl-C ended it.
    pub interrupted: Option<ExitCode>,
    pub(super) impossible: Option<String>,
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
