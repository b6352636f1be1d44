//! A puzzle as one equation for each column. The unknowns are numbered: letters, blanks, carries.

use std::ops::Range;

use num_integer::Integer;

use super::Unknown;
use super::polynomial::Polynomial;
use super::working::Working;
use crate::cryptarithm::expression::{LongProduct, Symbol};
use crate::cryptarithm::values::Values;
use crate::cryptarithm::{Error, Puzzle};

/// Each step looks at every pair of columns.
const MAX_COLUMNS: usize = 64;
const MAX_TERMS: i64 = 1000;
/// Small letters that cannot be taken for a word, a digit, a carry or an operator.
const BLANK_NAMES: &str = "pqrstuvwyzbdefghjkmnαβγδεζηθκλμξπρστφψωбгджзилфцчшэюя";

pub struct Model<'a> {
    pub puzzle: &'a Puzzle,
    pub long_product: Option<&'a LongProduct>,
    pub workings: Vec<Working>,
    /// Those of each working in turn, units first.
    pub columns: Vec<Polynomial>,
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
        let (columns, origins, carries) = Default::default();
        let long_product = puzzle.long_products.first();
        let mut model =
            Self { puzzle, long_product, workings, columns, origins, carries, blank_names };
        (0..model.workings.len()).try_for_each(|working| model.add_columns(working))?;
        Ok(model)
    }

    fn add_columns(&mut self, working: usize) -> Result<(), Error> {
        let base = i64::from(self.puzzle.base);
        let is_whole = self.workings[working].is_whole;
        let width = if is_whole { 1 } else { self.workings[working].width() };
        let mut columns = vec![Polynomial::default(); width];
        for (factor, addend) in self.workings[working].addends() {
            let times = addend.times.as_deref().unwrap_or(&[Symbol::Digit(1)]);
            for (shift, &by) in times.iter().rev().enumerate() {
                for (column, &place) in (shift..).zip(addend.word.iter().rev()) {
                    match is_whole {
                        true => columns[0].add(factor * base.pow(column as u32), [place, by]),
                        false => columns[column].add(factor, [place, by]),
                    }
                }
            }
        }
        let mut carry = (0, 0);
        for (place, mut column) in columns.into_iter().enumerate() {
            let (low, high) = column.range(|_| (0, base - 1));
            let carry_out = self.unknowns().end;
            column.terms.extend((place > 0).then(|| (carry_out - 1, 1)));
            if place + 1 < width {
                column.terms.push((carry_out, -base));
                let high = Integer::div_floor(&(high + carry.1), &base);
                // A column that no digits satisfy has no range. It keeps one value, which a step refutes.
                carry = (Integer::div_ceil(&(low + carry.0), &base).min(high), high);
                if carry.0 < Values::LEAST || carry.1 > Values::GREATEST {
                    return Err(refuse(format!("a carry could exceed {}", Values::GREATEST)));
                }
                self.carries.push((self.columns.len(), Values::between(carry.0, carry.1)));
            }
            self.columns.push(column);
            self.origins.push((working, place));
        }
        Ok(())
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
