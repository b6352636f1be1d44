//! Derives a puzzle's solutions as a person would: by rules, with cases only where the rules run out.

mod board;
mod choice;
mod derivation;
mod glance;
mod introduction;
mod knowledge;
mod model;
mod narration;
mod notation;
mod numbers;
mod polynomial;
mod rules;
mod shortening;
mod wording;
mod working;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

pub use self::board::CARRIES_LABEL;
pub use self::numbers::Numbers;
use super::{Error, Puzzle};

/// A derivation of all solutions of a puzzle, or of why it has none.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The sum as it is worked, with subtracted words moved across: `SNUB + COIN = COUNT`.
    /// A long multiplication has each partial product and then their sum, with `; ` between them.
    /// So have several equations.
    pub sum: String,
    /// The puzzle as it is set.
    pub board: String,
    /// The small letter that stands for each blank in the sum and in the steps.
    pub blanks: Vec<char>,
    /// The steps. Each relies only on earlier ones, outside its case or within it.
    pub steps: Vec<Step>,
}

/// One step of an [`Explanation`].
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// What sort of step it is.
    pub kind: StepKind,
    /// How many cases it lies in.
    pub depth: usize,
    /// The reason and the result, in English.
    pub text: String,
    /// The columns that it reads; the units are 1, and the count runs on from one sum to the next.
    /// One of several equations is a single column if only numbers, of up to 4 places, are wider than that.
    pub columns: Vec<usize>,
    /// What it takes from earlier steps.
    #[serde(serialize_with = "by_name")]
    pub uses: Vec<Fact>,
    /// What it establishes.
    #[serde(serialize_with = "by_name")]
    pub derives: Vec<Fact>,
    /// The partly filled sum, if the step fixes a letter or a blank, or names blanks or carries.
    pub board: Option<String>,
}

impl Step {
    fn new(kind: StepKind, text: String) -> Self {
        let (columns, uses, derives) = Default::default();
        Self { kind, depth: 0, text, columns, uses, derives, board: None }
    }
}

/// The sorts of [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    /// What the puzzle states: given letters, and that no word starts with 0.
    Premise,
    /// The names and the range of the carries of one sum.
    Carries,
    /// A rule narrows letters or carries.
    Deduction,
    /// What is known cannot all hold. This ends the case.
    Contradiction,
    /// No rule applies. One case follows for each value of the fact that it derives.
    Split,
    /// An assumption, which holds until the next step that is less deep or another case as deep.
    Case,
    /// All letters are known and the sum is right. This ends the case.
    Solution,
    /// The derivation has grown too long and ends unfinished.
    Stopped,
}

/// That a letter or carry has one of some values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What the fact is about.
    pub unknown: Unknown,
    /// What JSON calls that.
    pub name: String,
    /// Its possible values, ascending.
    pub values: Vec<i64>,
}

fn by_name<S: Serializer>(facts: &[Fact], out: S) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(facts.iter().map(|fact| (&fact.name, &fact.values))).serialize(out)
}

/// Something that a derivation works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unknown {
    /// A letter's digit.
    Letter(char),
    /// The carry out of a column of [`Explanation::sum`]: that of its left side less that of its right.
    Carry(usize),
    /// A blank's digit. The first is 1.
    Blank(usize),
}

impl Puzzle {
    /// Derives the solutions of a long multiplication, or of equations that add and subtract
    /// words, their multiples, or products of two words.
    pub fn explain(&self) -> Result<Explanation, Error> {
        let model = model::Model::new(self)?;
        Ok(narration::tell(&model, &derivation::derive(&model)))
    }

    /// Whether its explanation is short, and each step of that can be checked in the head.
    pub fn is_easy(&self) -> bool {
        model::Model::new(self).is_ok_and(|model| derivation::derive_easily(&model).is_some())
    }
}
