//! Writes the puzzle with the digits and carries known so far.

use num_bigint::BigInt;
use unicode_width::UnicodeWidthStr;

use super::model::Model;
use super::working::{Addend, Working};
use crate::cryptarithm::expression::Symbol;
use crate::cryptarithm::puzzle::digit_char;
use crate::cryptarithm::rows::{self, Row};

/// It ends the row of the carries, which could otherwise be taken for a number to add.
pub const CARRIES_LABEL: &str = "carries";

pub struct Board<'a> {
    model: &'a Model<'a>,
    /// What stands for each unknown.
    shown: Vec<String>,
}

impl<'a> Board<'a> {
    /// With the value of each unknown that has one, and the name of each other.
    pub fn new(model: &'a Model<'a>, value: impl Fn(usize) -> Option<i64>) -> Self {
        let show = |unknown| match value(unknown) {
            Some(digit) if model.is_digit(unknown) => digit_char(digit as u8).into(),
            Some(carry) => carry.to_string(),
            None => model.name(unknown),
        };
        Self { model, shown: model.unknowns().map(show).collect() }
    }

    /// `9END + 10RE = 10NEY`, with `;` between the workings.
    pub fn line(&self) -> String {
        Vec::from_iter(self.model.workings.iter().map(|it| self.equation(it))).join("; ")
    }

    pub fn equation(&self, working: &Working) -> String {
        working.sides.each_ref().map(|side| self.side(side)).join(" = ")
    }

    pub fn side(&self, side: &[Addend]) -> String {
        let terms: Vec<_> = side.iter().map(|a| self.word(&a.word) + &self.times(a)).collect();
        if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
    }

    /// The whole puzzle. If it has several workings, the one in `focus` stands beside it.
    pub fn rows(&self, focus: Option<usize>) -> String {
        let whole = match self.model.long_product {
            Some(product) => rows::long_product(product, &|index| self.shown[index].clone()),
            None if self.model.is_system() => self.line().replace("; ", "\n"),
            None => return self.working(0),
        };
        let Some(focus) = focus.filter(|&it| self.model.carries_of(it).next().is_some()) else {
            return whole;
        };
        let width = whole.lines().map(|line| line.width()).max().unwrap_or(0) + 4;
        let beside = self.working(focus);
        let (mut left, mut right) = ([""].into_iter().chain(whole.lines()), beside.lines());
        let lines = std::iter::from_fn(|| {
            let (left, right) = (left.next(), right.next());
            let start = left.or(right.and(Some("")))?;
            let line = [start, &" ".repeat(width - start.width()), right.unwrap_or("")].concat();
            Some(line.trim_end().to_owned())
        });
        Vec::from_iter(lines).join("\n")
    }

    /// Each carry stands above the column that it goes into.
    fn working(&self, index: usize) -> String {
        let carries = Vec::from_iter(self.model.carries_of(index));
        let mut rows = Vec::new();
        if !carries.is_empty() {
            let places = carries.iter().rev().map(|&carry| self.shown[carry].clone());
            let places = places.chain([String::new()]).collect();
            rows.push(Row { sign: "", places, remark: format!("  {CARRIES_LABEL}") });
        }
        let [above, below] = self.model.workings[index].sides.each_ref().map(|it| self.addends(it));
        rows.extend(above.into_iter().chain([Row::default()]).chain(below));
        let names = self.model.letters().chain(carries).map(|it| self.model.name(it).width());
        rows::lay_out(&rows, names.fold(1, usize::max))
    }

    fn addends(&self, side: &[Addend]) -> Vec<Row> {
        let row = |sign, word: &[Symbol]| Row::new(sign, word, &|it| self.shown[it].clone());
        match side {
            [] => vec![row("", &[Symbol::Digit(0)])],
            [Addend { factor: 1, word, times: Some(times), .. }] => {
                vec![row("", word), row("×", times)]
            }
            [Addend { factor, word, times: None, .. }]
                if (2..self.model.puzzle.base.into()).contains(factor) =>
            {
                vec![row("", word), row("×", &[Symbol::Digit(*factor as u8)])]
            }
            _ => Vec::from_iter(side.iter().enumerate().map(|(index, addend)| {
                let mut row = row(if index == 0 { "" } else { "+" }, &addend.word);
                row.places.iter_mut().rev().take(addend.shift).for_each(String::clear);
                Row { remark: self.times(addend), ..row }
            })),
        }
    }

    fn word(&self, word: &[Symbol]) -> String {
        rows::places(word, &|index| self.shown[index].clone()).concat()
    }

    fn times(&self, addend: &Addend) -> String {
        let radix = self.model.puzzle.base.into();
        let factor = (addend.factor != 1).then(|| BigInt::from(addend.factor).to_str_radix(radix));
        let times = addend.times.as_ref().map(|times| self.word(times));
        times.into_iter().chain(factor).map(|factor| format!(" × {factor}")).collect()
    }
}
