//! A cryptarithm's answer, and its JSON.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Answer, Error, Explanation, Puzzle, Step, StepKind};

/// A puzzle with its answer.
pub struct Report {
    /// The puzzle as it was understood.
    pub puzzle: Puzzle,
    /// What was found.
    pub answer: Answer,
    /// If one was asked for, and can be given.
    pub explanation: Option<Explanation>,
    /// What else the user should know, one sentence each.
    pub notes: Vec<String>,
}

/// One step alone, with what it takes to read it.
#[derive(Serialize)]
pub struct Hint {
    /// The step.
    pub hint: Step,
    /// As in [`Explanation`].
    pub notation: String,
    puzzle: String,
    /// The puzzle in rows.
    #[serde(skip)]
    pub board: String,
    /// Whether no step follows.
    #[serde(skip)]
    pub is_last: bool,
}

impl Report {
    /// "1 solution", or "no solution" with the reason if that is plain.
    pub fn verdict(&self) -> String {
        match (self.answer.count, &self.answer.obstacle) {
            (0, Some(obstacle)) => format!("no solution: {obstacle}"),
            (0, None) => "no solution".to_owned(),
            (1, _) => "1 solution".to_owned(),
            (count, _) => format!("{count} solutions"),
        }
    }

    /// The step of this `number`, from 1, among those that work something out.
    ///
    /// # Errors
    /// If the puzzle cannot be explained, or takes fewer steps.
    pub fn hint(&self, number: usize) -> Result<Hint, Error> {
        let Explanation { board, notation, mut steps, .. } = self.puzzle.explain()?;
        steps.retain(|step| !matches!(step.kind, StepKind::Premise | StepKind::Carries));
        let last = steps.len();
        let hint = steps.into_iter().nth(number.wrapping_sub(1));
        let hint = hint.ok_or_else(|| Error::Options(format!("the last hint is {last}")))?;
        Ok(Hint { hint, notation, puzzle: self.puzzle.to_string(), board, is_last: number == last })
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("puzzle", &self.puzzle.to_string())?;
        map.serialize_entry("base", &self.puzzle.base)?;
        map.serialize_entry("count", &self.answer.count)?;
        map.serialize_entry("solutions", &Solutions(self))?;
        self.answer.obstacle.iter().try_for_each(|it| map.serialize_entry("reason", it))?;
        self.explanation.iter().try_for_each(|it| map.serialize_entry("steps", &it.steps))?;
        map.end()
    }
}

/// They are written one at a time, as there may be millions.
struct Solutions<'a>(&'a Report);

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Report { puzzle, answer, .. } = self.0;
        let names = Vec::from_iter((0..puzzle.leads.len()).map(|index| puzzle.name_at(index)));
        let by_letter = |digits| names.iter().zip(digits).collect::<BTreeMap<_, &u8>>();
        out.collect_seq(answer.solutions().into_iter().map(by_letter))
    }
}
