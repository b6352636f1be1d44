//! A cryptarithm's answer, and its JSON.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::explain::Numbers;
use super::{Answer, Error, Explanation, Puzzle, Step, StepKind};

/// A puzzle with its answer.
pub struct Report {
    /// The puzzle as it was understood.
    pub puzzle: Puzzle,
    /// What was found.
    pub answer: Answer,
    /// The solution, if it is one in whole numbers and not in digits.
    pub(super) numbers: Option<Numbers>,
    /// If one was asked for, and can be given.
    pub explanation: Option<Explanation>,
    /// What else the user should know, one sentence each.
    pub notes: Vec<String>,
}

/// One solution of a [`Report`].
pub struct Solution<'a> {
    puzzle: &'a Puzzle,
    digits: &'a [u8],
    numbers: Option<&'a [i64]>,
}

impl Solution<'_> {
    /// One for each letter, and then for each blank.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let digits = self.digits.iter().map(|&digit| digit.into());
        digits.chain(self.numbers.into_iter().flatten().copied())
    }

    /// The puzzle with the values in place.
    pub fn filled(&self) -> String {
        match self.numbers {
            Some(numbers) => self.puzzle.spell(|index| numbers[index].to_string()),
            None => self.puzzle.fill(self.digits),
        }
    }

    /// The same as [`Puzzle::outline`] has it.
    pub fn outline(&self) -> String {
        if self.numbers.is_some() { self.filled() } else { self.puzzle.outline(self.digits) }
    }
}

/// One step alone, with what it takes to read it.
#[derive(Serialize)]
pub struct Hint {
    /// The step.
    pub hint: Step,
    /// What earlier steps say of the puzzle, and of how blanks and carries are named.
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

    /// Those that were kept, ascending.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        let numbers = self.numbers.iter().map(|it| (&[][..], Some(&it.values[..])));
        let all = self.answer.solutions().into_iter().map(|digits| (digits, None)).chain(numbers);
        all.map(|(digits, numbers)| Solution { puzzle: &self.puzzle, digits, numbers })
    }

    /// Whether each picture is read as a whole number, and not as a digit.
    pub fn is_in_numbers(&self) -> bool {
        self.numbers.is_some()
    }

    /// Derives the solutions.
    ///
    /// # Errors
    /// If the puzzle is of a kind that is not explained.
    pub fn explain(&self) -> Result<Explanation, Error> {
        let known = self.explanation.as_ref().or(self.numbers.as_ref().map(|it| &it.explanation));
        known.cloned().map_or_else(|| self.puzzle.explain(), Ok)
    }

    /// The step of this `number`, from 1, among those that work something out.
    ///
    /// # Errors
    /// If the puzzle cannot be explained, or takes fewer steps.
    pub fn hint(&self, number: usize) -> Result<Hint, Error> {
        let Explanation { board, steps, .. } = self.explain()?;
        let is_setup = |step: &Step| matches!(step.kind, StepKind::Premise | StepKind::Carries);
        let (mut setup, steps): (Vec<_>, Vec<_>) = steps.into_iter().partition(is_setup);
        let last = steps.len();
        let hint = steps.into_iter().nth(number.wrapping_sub(1));
        let hint = hint.ok_or_else(|| Error::Options(format!("the last hint is {last}")))?;
        let names = Vec::from_iter(hint.derives.iter().map(|fact| fact.unknown));
        setup.retain(|step| {
            step.kind == StepKind::Premise
                || step.columns.iter().any(|column| hint.columns.contains(column))
                || step.derives.iter().any(|fact| names.contains(&fact.unknown))
        });
        let notation = Vec::from_iter(setup.iter().map(|step| &*step.text)).join(" ");
        let board = setup.into_iter().rev().find_map(|step| step.board).unwrap_or(board);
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
        let puzzle = &self.0.puzzle;
        let names = Vec::from_iter((0..puzzle.leads.len()).map(|index| puzzle.name_at(index)));
        let by_letter = |it: Solution| BTreeMap::from_iter(names.iter().zip(it.values()));
        out.collect_seq(self.0.solutions().map(by_letter))
    }
}
