//! The sentences that all forms of an hourglass answer share.

use super::{Answer, Minutes, Moment, Obstacle, Options, Plan, Puzzle, Repeat};
use crate::phrases::{counted, joined};

/// A puzzle with its answer.
pub struct Report {
    /// What was asked.
    pub puzzle: Puzzle,
    /// What was allowed.
    pub options: Options,
    /// What was found.
    pub answer: Answer,
    /// Where the request may have been meant otherwise than it was read, one sentence each.
    pub notes: Vec<String>,
    /// What each glass is called, such as `7-glass`.
    pub names: Vec<String>,
    /// Whether times are written as `1:30`.
    pub is_in_seconds: bool,
}

impl Report {
    /// Times are written with seconds if they were `typed_with_seconds`, and whole seconds suffice.
    pub(super) fn new(
        puzzle: Puzzle,
        options: Options,
        answer: Answer,
        typed_with_seconds: bool,
    ) -> Self {
        let glasses = puzzle.glasses();
        let times = || glasses.iter().copied().chain([puzzle.target()]);
        let is_in_seconds = typed_with_seconds
            && times().all(|time| time.as_clock().is_some())
            && times().any(|time| time.denominator() > 1);
        let (notes, names) = Default::default();
        let mut report = Self { puzzle, options, answer, notes, names, is_in_seconds };
        report.names = (0..glasses.len()).map(|glass| report.name(&glasses, glass)).collect();
        report
    }

    /// A time as the sentences write it.
    pub fn time(&self, time: Minutes) -> String {
        time.as_clock().filter(|_| self.is_in_seconds).unwrap_or_else(|| time.to_string())
    }

    /// The puzzle as a line of a list.
    pub fn as_listed(&self) -> String {
        let glasses: String = self.puzzle.glasses().iter().map(|&it| self.time(it) + " ").collect();
        let prep = if self.options.prep { " prep" } else { "" };
        format!("{glasses}-> {}{prep}", self.time(self.puzzle.target()))
    }

    /// The puzzle, such as "9 minutes with glasses of 4 and 7 minutes".
    pub fn task(&self) -> String {
        let glasses = match &self.puzzle.glasses()[..] {
            [only] => format!("a glass of {}", self.minutes(*only)),
            all => {
                format!("glasses of {} minutes", joined(all.iter().map(|&it| self.time(it)), "and"))
            }
        };
        format!("{} with {glasses}", self.minutes(self.puzzle.target()))
    }

    /// The answer in a few sentences.
    pub fn summary(&self) -> Vec<String> {
        let (task, limit) = (self.task(), self.options.memory_limit / 1_000_000);
        match &self.answer {
            Answer::Plan(plan) => {
                let waits = counted(plan.waits, "wait");
                let prep = match plan.prep_time.numerator() {
                    0 => "no preparation".into(),
                    _ => format!("{} of preparation included", self.minutes(plan.prep_time)),
                };
                let caveat = format!(
                    "This plan is valid, but not shortest in general: the search for a shortest \
                     one passed the memory limit of {limit} MB (--memory-limit)."
                );
                let headline = format!("{task}: {waits}, {prep}.");
                if plan.shortest { vec![headline] } else { vec![headline, caveat] }
            }
            Answer::Impossible(obstacle) => {
                let (verdict, advice) = if obstacle.prep_would_help() {
                    ("impossible without preparation", "With --prep there is a plan.")
                } else {
                    ("impossible", "--prep does not help.")
                };
                vec![format!("{task}: {verdict}."), self.cause(*obstacle), advice.into()]
            }
            Answer::Undecided => vec![
                format!("{task}: undecided."),
                format!("The search passed the memory limit of {limit} MB, so a plan may exist."),
                "Raise --memory-limit to search on. With --prep there is a plan.".into(),
            ],
        }
    }

    /// The obstacle in a sentence.
    pub fn cause(&self, obstacle: Obstacle) -> String {
        let target = self.puzzle.target();
        match obstacle {
            Obstacle::NotAMultipleOf(unit) => format!(
                "A glass can only run out at a multiple of {}, and {} is not one.",
                self.minutes(unit),
                self.time(target)
            ),
            Obstacle::EndsBefore(first) => {
                format!("No glass runs out before {}.", self.minutes(first))
            }
            Obstacle::Exhausted => {
                format!(
                    "However the glasses are turned, none runs out at {}.",
                    self.minutes(target)
                )
            }
        }
    }

    /// What a person does at `moment`.
    pub fn instruction(&self, plan: &Plan, moment: &Moment) -> String {
        let action = match moment.repeat {
            Some(repeat) => self.repetition(repeat),
            None if moment.turn.is_empty() => "turn nothing".into(),
            None => format!("turn {}", joined(moment.turn.iter().map(|&it| self.the(it)), "and")),
        };
        match plan.starts_and_ends(moment) {
            (true, true) => "START and END: there is nothing to do".into(),
            (true, false) => format!("START measuring; {action}"),
            (false, true) => format!("END: {} measured", self.minutes(self.puzzle.target())),
            (false, false) => action,
        }
    }

    fn repetition(&self, repeat: Repeat) -> String {
        let (times, glass) = (counted(repeat.times, "time"), self.the(repeat.glass));
        let meanwhile = repeat.keep_running.map_or(String::new(), |other| {
            format!("; all the while, turn {} whenever it is empty", self.the(other))
        });
        format!("repeat {times}: turn {glass} and let it run out{meanwhile}")
    }

    fn the(&self, glass: usize) -> String {
        format!("the {}", self.names[glass])
    }

    /// Glasses of equal capacity are told apart by a number.
    fn name(&self, glasses: &[Minutes], glass: usize) -> String {
        let alike = |some: &[Minutes]| some.iter().filter(|&&it| it == glasses[glass]).count();
        let capacity = self.time(glasses[glass]);
        match alike(glasses) {
            1 => format!("{capacity}-glass"),
            _ => format!("{capacity}-glass #{}", alike(&glasses[..=glass])),
        }
    }

    fn minutes(&self, time: Minutes) -> String {
        let time = self.time(time);
        format!("{time} minute{}", if time == "1" { "" } else { "s" })
    }
}
