//! Writes the puzzle with the digits known so far.

use num_bigint::BigInt;
use unicode_width::UnicodeWidthStr;

use super::model::Model;
use super::working::{Addend, Working};
use crate::cryptarithm::expression::{LongProduct, Symbol};
use crate::cryptarithm::puzzle::digit_char;

pub struct Board<'a> {
    model: &'a Model<'a>,
    /// What stands for each letter and blank.
    shown: Vec<String>,
}

impl<'a> Board<'a> {
    /// With the digit of each letter or blank that has one, and the name of each other.
    pub fn new(model: &'a Model<'a>, digit: impl Fn(usize) -> Option<i64>) -> Self {
        let show = |u| digit(u).map_or_else(|| model.name(u), |d| digit_char(d as u8).into());
        Self { model, shown: model.digits().map(show).collect() }
    }

    /// As the puzzle is set, before the blanks have names.
    pub fn as_set(model: &'a Model<'a>) -> Self {
        let mut board = Self::new(model, |_| None);
        board.shown[model.letters().end..].fill("?".into());
        board
    }

    /// `9END + 10RE = 10NEY`, with `;` between the workings.
    pub fn line(&self) -> String {
        let equation =
            |working: &Working| working.sides.each_ref().map(|s| self.side(s)).join(" = ");
        self.model.workings.iter().map(equation).collect::<Vec<_>>().join("; ")
    }

    pub fn side(&self, side: &[Addend]) -> String {
        let terms: Vec<_> = side.iter().map(|a| self.word(&a.word) + &self.times(a)).collect();
        if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
    }

    /// The same in rows, with a line between the sides, or with a row for each of several equations.
    pub fn rows(&self) -> String {
        if let Some(product) = self.model.long_product {
            return self.long_rows(product);
        }
        if self.model.is_system() {
            return self.line().replace("; ", "\n");
        }
        let working = &self.model.workings[0];
        let width = working.width();
        let sides = working.sides.each_ref().map(|side| match &side[..] {
            [] => self.row(' ', &[Symbol::Digit(0)], width),
            [Addend { factor: 1, word, times: Some(times) }] => {
                self.row(' ', word, width) + "\n" + &self.row('*', times, width)
            }
            _ => {
                let row = |(index, addend): (usize, &Addend)| {
                    let sign = if index == 0 { ' ' } else { '+' };
                    self.row(sign, &addend.word, width) + &self.times(addend)
                };
                side.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
            }
        });
        sides.join(&format!("\n{}\n", self.rule(width)))
    }

    fn long_rows(&self, product: &LongProduct) -> String {
        let LongProduct { multiplicand, multiplier, partials, total } = product;
        let ends = partials.iter().enumerate().map(|(shift, row)| shift + row.len());
        let width = ends.fold(total.len().max(multiplicand.len()), usize::max);
        let mut rows = vec![self.row(' ', multiplicand, width), self.row('*', multiplier, width)];
        rows.push(self.rule(width));
        rows.extend(
            partials.iter().enumerate().map(|(shift, row)| self.row(' ', row, width - shift)),
        );
        rows.extend([self.rule(width), self.row(' ', total, width)]);
        rows.join("\n")
    }

    /// How wide a place is on a screen, with the space before it. It stays so as digits are filled in.
    fn pitch(&self) -> usize {
        1 + self.model.letters().map(|letter| self.model.name(letter).width()).fold(1, usize::max)
    }

    fn rule(&self, width: usize) -> String {
        "-".repeat(1 + width * self.pitch())
    }

    fn row(&self, sign: char, word: &[Symbol], width: usize) -> String {
        let pitch = self.pitch();
        let places = word.iter().map(|&symbol| self.word(&[symbol]));
        let places: String =
            places.map(|place| " ".repeat(pitch - place.width()) + &place).collect();
        format!("{sign}{}{places}", " ".repeat(pitch * (width - word.len())))
    }

    fn word(&self, word: &[Symbol]) -> String {
        let place = |symbol: &Symbol| match *symbol {
            Symbol::Digit(digit) => digit_char(digit).into(),
            Symbol::Letter(letter) => self.shown[letter].clone(),
        };
        word.iter().map(place).collect()
    }

    fn times(&self, addend: &Addend) -> String {
        let radix = self.model.puzzle.base.into();
        let factor = (addend.factor != 1).then(|| BigInt::from(addend.factor).to_str_radix(radix));
        let times = addend.times.as_ref().map(|times| self.word(times));
        times.into_iter().chain(factor).map(|factor| format!(" * {factor}")).collect()
    }
}
