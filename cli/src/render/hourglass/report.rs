//! The sentences that all forms of an hourglass answer share.

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Obstacle, Plan, Puzzle, Repeat};

use crate::render::labels::counted;

/// A puzzle with its answer.
pub struct Report<'a> {
    pub(super) glasses: Vec<Minutes>,
    /// What each glass is called, such as `7-glass`.
    pub(super) names: Vec<String>,
    pub(super) target: Minutes,
    pub(super) answer: &'a Answer,
    limit_megabytes: usize,
}

impl<'a> Report<'a> {
    pub fn new(puzzle: &Puzzle, answer: &'a Answer, limit_megabytes: usize) -> Self {
        let glasses = puzzle.glasses();
        let names = (0..glasses.len()).map(|glass| name(&glasses, glass)).collect();
        Self { glasses, names, target: puzzle.target(), answer, limit_megabytes }
    }

    /// The puzzle, such as "9 minutes with glasses of 4 and 7 minutes".
    pub(super) fn task(&self) -> String {
        let glasses = match &self.glasses[..] {
            [only] => format!("a glass of {}", minutes(*only)),
            all => format!("glasses of {} minutes", list(all.iter().map(Minutes::to_string))),
        };
        format!("{} with {glasses}", minutes(self.target))
    }

    /// The answer in a few sentences.
    pub(super) fn summary(&self) -> Vec<String> {
        let (task, limit) = (self.task(), self.limit_megabytes);
        match self.answer {
            Answer::Plan(plan) => {
                let waits = counted(plan.waits, "wait");
                let prep = match plan.prep_time.numerator() {
                    0 => "no preparation".into(),
                    _ => format!("{} of preparation included", minutes(plan.prep_time)),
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

    pub(super) fn cause(&self, obstacle: Obstacle) -> String {
        let target = self.target;
        match obstacle {
            Obstacle::NotAMultipleOf(unit) => format!(
                "A glass can only run out at a multiple of {}, and {target} is not one.",
                minutes(unit)
            ),
            Obstacle::EndsBefore(first) => {
                format!("No glass runs out before {}.", minutes(first))
            }
            _ => format!("However the glasses are turned, none runs out at {}.", minutes(target)),
        }
    }

    /// What a person does at `moment`.
    pub(super) fn instruction(&self, plan: &Plan, moment: &Moment) -> String {
        let action = match moment.repeat {
            Some(repeat) => self.repetition(repeat),
            None if moment.turn.is_empty() => "turn nothing".into(),
            None => format!("turn {}", list(moment.turn.iter().map(|&glass| self.the(glass)))),
        };
        match (starts(plan, moment), ends(plan, moment)) {
            (true, true) => "START and END: there is nothing to do".into(),
            (true, false) => format!("START measuring; {action}"),
            (false, true) => format!("END: {} measured", minutes(self.target)),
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
}

pub(super) fn starts(plan: &Plan, moment: &Moment) -> bool {
    moment.time == plan.prep_time
}

pub(super) fn ends(plan: &Plan, moment: &Moment) -> bool {
    plan.timeline.last().is_some_and(|last| last.time == moment.time)
}

/// Glasses of equal capacity are told apart by a number.
fn name(glasses: &[Minutes], glass: usize) -> String {
    let capacity = glasses[glass];
    let alike = |glasses: &[Minutes]| glasses.iter().filter(|&&other| other == capacity).count();
    match alike(glasses) {
        1 => format!("{capacity}-glass"),
        _ => format!("{capacity}-glass #{}", alike(&glasses[..=glass])),
    }
}

fn minutes(time: Minutes) -> String {
    format!("{time} minute{}", if time == 1.into() { "" } else { "s" })
}

/// Such as "a, b and c".
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
