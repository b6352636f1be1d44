//! Writes a calculation in rows, with its places under each other.

use unicode_width::UnicodeWidthStr;

use super::Puzzle;
use super::alphabet::BLANK;
use super::expression::{Equation, Expression, LongProduct, Symbol};
use super::puzzle::digit_char;

/// What stands for the letter or blank of each index.
pub type Show<'a> = &'a dyn Fn(usize) -> String;

#[derive(Default)]
pub struct Row {
    pub sign: &'static str,
    /// The last is in the units. A row without any is a rule.
    pub places: Vec<String>,
    pub remark: String,
}

impl Row {
    pub fn new(sign: &'static str, word: &[Symbol], show: Show) -> Self {
        Self { sign, places: places(word, show), remark: String::new() }
    }

    fn shifted(mut self, places: usize) -> Self {
        self.places.extend(vec![String::new(); places]);
        self
    }
}

pub fn places(word: &[Symbol], show: Show) -> Vec<String> {
    let place = |symbol: &Symbol| match *symbol {
        Symbol::Digit(digit) => digit_char(digit).into(),
        Symbol::Letter(index) => show(index),
    };
    word.iter().map(place).collect()
}

/// Each place is at least `least_width` wide.
pub fn lay_out(rows: &[Row], least_width: usize) -> String {
    let width = rows.iter().map(|row| row.places.len()).max().unwrap_or(0);
    let widths = rows.iter().flat_map(|row| &row.places).map(|place| place.width());
    let pitch = 1 + widths.fold(least_width, usize::max);
    let line = |Row { sign, places, remark }: &Row| {
        if places.is_empty() {
            return "-".repeat(1 + width * pitch);
        }
        let indent = " ".repeat(pitch * (width - places.len()));
        let places = places.iter().map(|place| " ".repeat(pitch - place.width()) + place);
        format!("{sign:1}{indent}{}{remark}", String::from_iter(places)).trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

pub fn long_product(product: &LongProduct, show: Show) -> String {
    let LongProduct { multiplicand, multiplier, partials, total } = product;
    let mut rows =
        vec![Row::new("", multiplicand, show), Row::new("×", multiplier, show), Row::default()];
    rows.extend((0..).zip(partials).map(|(shift, row)| Row::new("", row, show).shifted(shift)));
    rows.extend([Row::default(), Row::new("", total, show)]);
    lay_out(&rows, 1)
}

/// Words that are added and subtracted, or two that are multiplied, above the word that they make.
fn short_calculation(Equation { left, right }: &Equation, show: Show) -> Option<String> {
    let mut rows = match (left, left.as_two_words(false)) {
        (_, Some([word, times])) => vec![Row::new("", word, show), Row::new("×", times, show)],
        (Expression::Sum(terms), _) => {
            let row = |(index, (sign, term)): (usize, &(i64, Expression))| {
                let plus = if index == 0 { "" } else { "+" };
                Some(Row::new(if *sign < 0 { "−" } else { plus }, term.as_word()?, show))
            };
            terms.iter().enumerate().map(row).collect::<Option<_>>()?
        }
        _ => return None,
    };
    rows.extend([Row::default(), Row::new("", right.as_word()?, show)]);
    Some(lay_out(&rows, 1))
}

impl Puzzle {
    /// The puzzle as it is set on paper, if it is one that is worked in rows.
    pub fn rows(&self) -> Option<String> {
        let show = &|index| self.name(*self.letters.get(index).unwrap_or(&BLANK)).into_owned();
        match (&self.long_products[..], &self.equations[..]) {
            _ if !self.divisions.is_empty() => self.division_rows(),
            ([product], all) if all.len() == product.partials.len() + 1 => {
                Some(long_product(product, show))
            }
            ([], [equation]) => short_calculation(equation, show),
            _ => None,
        }
    }

    /// Its rows, or else a line for each equation.
    pub(super) fn board(&self) -> String {
        self.rows().unwrap_or_else(|| self.to_string().replace("; ", "\n"))
    }
}
