//! A puzzle as one equation for each column. The unknowns are numbered: letters, blanks, carries.

use std::ops::Range;

use super::Unknown;
use super::board::Board;
use super::polynomial::Polynomial;
use super::working::{Addend, Working};
use crate::cryptarithm::expression::{LongProduct, Symbol};
use crate::cryptarithm::values::Values;
use crate::cryptarithm::{Error, Puzzle};

/// Each step looks at every pair of columns.
const MAX_COLUMNS: usize = 64;
const MAX_TERMS: i64 = 1000;
/// Small letters that cannot be taken for a word, a digit, a carry or an operator.
const BLANK_NAMES: &str = "pqrstuvwyzbdefghjkmnαβγδεζηθκλμξπρστφψωбгджзилфцчшэюя";

/// A factor of a term as it is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Number(i64),
    Unknown(usize),
}

/// The terms above the line and those below it, each a product.
type Printed = [Vec<Vec<Part>>; 2];

pub struct Model<'a> {
    pub puzzle: &'a Puzzle,
    pub long_product: Option<&'a LongProduct>,
    pub workings: Vec<Working>,
    /// Those of each working in turn, units first.
    pub columns: Vec<Polynomial>,
    /// The same as a reader finds them, with nothing cancelled or gathered.
    pub printed: Vec<Printed>,
    /// For each column, its working and its place in that.
    pub origins: Vec<(usize, usize)>,
    /// For each carry, the column that it leaves, and what it can be whatever the digits.
    pub carries: Vec<(usize, Values)>,
    pub blank_names: Vec<char>,
}

fn refuse(cause: impl std::fmt::Display) -> Error {
    Error::NotExplained(format!("no explanation: {cause}"))
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        if !puzzle.divisions.is_empty() {
            return Err(refuse("remainders and long divisions are solved, but not explained"));
        }
        match (&puzzle.long_products[..], &puzzle.equations[..]) {
            ([product], equations) if equations.len() == product.partials.len() + 1 => {
                Self::of(puzzle, Working::of_long_product(product))
            }
            ([], equations) => {
                let is_system = equations.len() > 1;
                let model = |multiplies| {
                    let working = |equation| {
                        let working = Working::of_equation(equation, puzzle, multiplies)?;
                        Some(if is_system { working.whole_if_short() } else { working })
                    };
                    let workings = equations.iter().map(working).collect::<Option<_>>().ok_or_else(|| {
                        refuse("only sums and differences of words and of their products are explained")
                    })?;
                    Self::of(puzzle, workings)
                };
                // A small literal factor is easier to follow whole than place by place.
                model(false).or_else(|_| model(true))
            }
            _ => Err(refuse("a long multiplication is explained only if it stands alone")),
        }
    }

    fn of(puzzle: &'a Puzzle, workings: Vec<Working>) -> Result<Self, Error> {
        let factors = workings.iter().flat_map(Working::addends).map(|(factor, _)| factor.abs());
        if workings.iter().map(Working::width).sum::<usize>() > MAX_COLUMNS
            || factors.fold(0, i64::saturating_add) > MAX_TERMS
        {
            return Err(refuse(format!(
                "the limits are {MAX_COLUMNS} columns and {MAX_TERMS} words"
            )));
        }
        let names = BLANK_NAMES.chars().filter(|name| !name.is_digit(puzzle.base.into()));
        let blank_names: Vec<_> = names.take(puzzle.blanks()).collect();
        if blank_names.len() < puzzle.blanks() {
            return Err(refuse(format!("the limit is {} blanks", blank_names.len())));
        }
        let (columns, printed, origins, carries) = Default::default();
        let long_product = puzzle.long_products.first();
        let mut model = Self {
            puzzle,
            long_product,
            workings,
            columns,
            printed,
            origins,
            carries,
            blank_names,
        };
        (0..model.workings.len()).try_for_each(|working| model.add_columns(working))?;
        Ok(model)
    }

    fn add_columns(&mut self, index: usize) -> Result<(), Error> {
        let (working, base) = (&self.workings[index], i64::from(self.puzzle.base));
        let width = if working.is_whole { 1 } else { working.width() };
        let mut columns = vec![Printed::default(); width];
        for (side, addends) in working.sides.iter().enumerate() {
            for addend in addends {
                for (place, term) in terms(addend, working.is_whole.then_some(base)) {
                    columns[place][side].push(term);
                }
            }
        }
        let [above, below] = working.weights(self.puzzle.base).map(|weight| (weight - 1).max(0));
        if width > 1 && above.max(below) > Values::GREATEST {
            return Err(refuse(format!("a carry could exceed {}", Values::GREATEST)));
        }
        for (place, mut printed) in columns.into_iter().enumerate() {
            let carry_out = self.unknowns().end;
            printed[0].extend((place > 0).then(|| vec![Part::Unknown(carry_out - 1)]));
            if place + 1 < width {
                printed[1].push(vec![Part::Number(base), Part::Unknown(carry_out)]);
                self.carries.push((self.columns.len(), Values::between(-below, above)));
            }
            self.columns.push(polynomial(&printed));
            self.printed.push(printed);
            self.origins.push((index, place));
        }
        Ok(())
    }

    /// Whether words were moved, or brackets multiplied out, to get the workings.
    pub fn is_rewritten(&self) -> bool {
        let as_set = self.puzzle.spell(|index| self.name(index)).replace('*', "×");
        self.long_product.is_none() && Board::new(self, |_| None).line() != as_set
    }

    /// Each once.
    pub fn printed_unknowns(&self, column: usize) -> Vec<usize> {
        let mut unknowns = Vec::new();
        for part in self.printed[column].iter().flatten().flatten() {
            match *part {
                Part::Unknown(unknown) if !unknowns.contains(&unknown) => unknowns.push(unknown),
                _ => {}
            }
        }
        unknowns
    }

    /// The column that a carry leaves. `None` for a digit.
    pub fn column_of(&self, unknown: usize) -> Option<usize> {
        Some(self.carries[unknown.checked_sub(self.digits().end)?].0)
    }

    pub fn carries_of(&self, working: usize) -> impl Iterator<Item = usize> {
        let belongs = move |column: usize| self.origins[column].0 == working;
        self.unknowns().filter(move |&unknown| self.column_of(unknown).is_some_and(belongs))
    }

    /// Whether the puzzle is several equations, and no long multiplication.
    pub fn is_system(&self) -> bool {
        self.long_product.is_none() && self.workings.len() > 1
    }

    pub fn letters(&self) -> Range<usize> {
        0..self.puzzle.letters.len()
    }

    /// The letters and the blanks.
    pub fn digits(&self) -> Range<usize> {
        0..self.puzzle.leads.len()
    }

    pub fn unknowns(&self) -> Range<usize> {
        0..self.digits().end + self.carries.len()
    }

    pub fn is_letter(&self, unknown: usize) -> bool {
        self.letters().contains(&unknown)
    }

    pub fn is_digit(&self, unknown: usize) -> bool {
        self.digits().contains(&unknown)
    }

    pub fn unknown(&self, unknown: usize) -> Unknown {
        match self.puzzle.letters.get(unknown) {
            Some(&letter) => Unknown::Letter(letter),
            None if self.is_digit(unknown) => Unknown::Blank(unknown - self.letters().end + 1),
            None => Unknown::Carry(self.carries[unknown - self.digits().end].0 + 1),
        }
    }

    /// What the sentences call it.
    pub fn name(&self, unknown: usize) -> String {
        match self.unknown(unknown) {
            Unknown::Letter(letter) => self.puzzle.name(letter).into_owned(),
            Unknown::Blank(number) => self.blank_names[number - 1].into(),
            Unknown::Carry(column) => format!("c{column}"),
        }
    }
}

/// What an addend puts into each place. With a base, its words are read whole, in one place.
fn terms(addend: &Addend, whole_base: Option<i64>) -> Vec<(usize, Vec<Part>)> {
    let parts = |word: &[Symbol]| -> Vec<Part> {
        let part = |place: &Symbol| match *place {
            Symbol::Digit(digit) => Part::Number(digit.into()),
            Symbol::Letter(letter) => Part::Unknown(letter),
        };
        match whole_base.filter(|_| word.len() > 1) {
            Some(base) => vec![Part::Number(
                word.iter().fold(0, |number, place| number * base + i64::from(place.digit(&[]))),
            )],
            None => word.iter().rev().map(part).collect(),
        }
    };
    let times = addend.times.as_deref().map(parts);
    let times = times.map_or(vec![None], |times| times.into_iter().map(Some).collect());
    let factor = (addend.factor != 1).then_some(Part::Number(addend.factor));
    let mut terms = Vec::new();
    for (shift, by) in times.into_iter().enumerate() {
        for (place, part) in (shift..).zip(parts(&addend.word)).skip(addend.shift) {
            terms.push((place, Vec::from_iter([Some(part), by, factor].into_iter().flatten())));
        }
    }
    terms
}

fn polynomial(printed: &Printed) -> Polynomial {
    let mut column = Polynomial::default();
    for (sign, terms) in [1, -1].into_iter().zip(printed) {
        for term in terms {
            let (mut factor, mut unknowns) = (sign, [None; 2]);
            for part in term {
                match *part {
                    Part::Number(number) => factor *= number,
                    Part::Unknown(unknown) => unknowns = [Some(unknown), unknowns[0]],
                }
            }
            column.add_product(factor, unknowns);
        }
    }
    column
}
