//! A puzzle: its equations, with the rules under which they are solved.

use std::borrow::Cow;
use std::fmt;

use super::Error;
use super::alphabet::{Alphabet, BLANK};
use super::division::Division;
use super::expression::{Equation, LongProduct, Symbol};
use super::read;
use super::values::Values;

/// The rules that a puzzle's text does not state.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// From 2 to 36. Literal numbers are read in this base too.
    pub base: u8,
    /// Whether a word of several places may start with 0.
    pub leading_zeros: bool,
    /// Letters in either case, or blanks, whose digits are known. `?1` is the first blank.
    pub given: Vec<(String, u8)>,
}

impl Default for Options {
    fn default() -> Self {
        Self { base: 10, leading_zeros: false, given: Vec::new() }
    }
}

/// One or more equations over words. It displays as one line in a standard spelling.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// From 2 to 36.
    pub base: u8,
    /// As in [`Options`].
    pub leading_zeros: bool,
    pub(super) alphabet: Alphabet,
    /// The letters as capitals, in order of appearance. A solution has one digit for each.
    pub letters: Vec<char>,
    pub(super) equations: Vec<Equation>,
    /// What some of the equations stand for.
    pub(super) long_products: Vec<LongProduct>,
    /// The same; each also asks for a remainder below its divisor, which no equation says.
    pub(super) divisions: Vec<Division>,
    /// For each letter and then each blank, whether it must not be 0.
    pub(super) leads: Vec<bool>,
    /// For each letter and then each blank, its digit if that is given.
    pub(super) given: Vec<Option<u8>>,
    /// The standard spelling, with one character for each letter.
    pub(super) text: String,
    /// Where the text may have been meant otherwise than it was read, one sentence each.
    pub doubts: Vec<String>,
}

impl Puzzle {
    /// Reads equations such as `SEND+MORE=MONEY`, or a sum, long multiplication or long division in rows.
    pub fn parse(text: &str, options: &Options) -> Result<Self, Error> {
        check_base(options.base)?;
        let mut puzzle = read::parse(text, options.base)?;
        for equation in &puzzle.equations {
            equation.walk(&mut |part| {
                if let Some([Symbol::Letter(first), _, ..]) = part.as_word() {
                    puzzle.leads[*first] = !options.leading_zeros;
                }
            });
        }
        puzzle.leading_zeros = options.leading_zeros;
        puzzle.given = vec![None; puzzle.leads.len()];
        options.given.iter().try_for_each(|(name, digit)| puzzle.give(name, *digit))?;
        Ok(puzzle)
    }

    fn give(&mut self, name: &str, digit: u8) -> Result<(), Error> {
        let letter = self.alphabet.find(name);
        let blank = name.strip_prefix(BLANK).and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
        let index = match blank {
            Some(blank) => (blank < self.blanks()).then(|| self.letters.len() + blank),
            None => self.letters.iter().position(|&known| Some(known) == letter),
        };
        let name =
            letter.map_or(name.into(), |letter| self.name(letter)).escape_debug().to_string();
        let refuse =
            |cause: &str| Err(Error::Options(format!("{name}={digit} is given, but {cause}")));
        let Some(index) = index else { return refuse("the puzzle has no such letter") };
        if digit >= self.base {
            return refuse(&format!("base {} has no such digit", self.base));
        }
        if let Some(other) = self.given[index].filter(|&other| other != digit) {
            return refuse(&format!("so is {name}={other}"));
        }
        self.given[index] = Some(digit);
        Ok(())
    }

    /// The letters and blanks whose digits are given, named as in [`Options::given`].
    pub fn givens(&self) -> impl Iterator<Item = (String, u8)> {
        let given =
            self.given.iter().enumerate().filter_map(|(index, &digit)| Some((index, digit?)));
        given.map(|(index, digit)| (self.name_at(index), digit))
    }

    /// What requests and reports call the letter or blank at this place of a solution.
    pub(super) fn name_at(&self, index: usize) -> String {
        match self.letters.get(index) {
            Some(&letter) => self.name(letter).into_owned(),
            None => format!("{BLANK}{}", index - self.letters.len() + 1),
        }
    }

    /// How many blanks it has. A solution has their digits after those of the letters.
    pub fn blanks(&self) -> usize {
        self.leads.len() - self.letters.len()
    }

    /// How one of [`letters`](Self::letters) is written. An emoji may take several characters.
    pub fn name(&self, letter: char) -> Cow<'_, str> {
        self.alphabet.name(letter)
    }

    /// The puzzle with a solution's digits in place of its letters. Digits from 10 up are `a` to `z`.
    pub fn fill(&self, digits: &[u8]) -> String {
        self.spell(|index| digit_char(digits[index]).into())
    }

    /// The same without the rows between a long multiplication or division and its result.
    pub fn outline(&self, digits: &[u8]) -> String {
        let outline = |equation: &str| match Vec::from_iter(equation.split(" = "))[..] {
            [factors, rows, total] if rows.contains(" | ") => format!("{factors} = {total}"),
            _ => equation.split(" | ").take(1).collect(),
        };
        Vec::from_iter(self.fill(digits).split("; ").map(outline)).join("; ")
    }

    /// The puzzle with what `show` gives for the index of each letter and blank.
    pub(super) fn spell(&self, show: impl Fn(usize) -> String) -> String {
        let mut blanks = self.letters.len()..;
        let mut index_of = |c| match c {
            BLANK => blanks.next(),
            _ => self.letters.iter().position(|&letter| letter == c),
        };
        self.text.chars().map(|c| index_of(c).map_or_else(|| c.into(), &show)).collect()
    }

    pub(super) fn all_digits(&self) -> Values {
        Values::between(0, i64::from(self.base) - 1)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.alphabet.spell(&self.text);
        // The reader would take that `?` for the end of a question.
        if read::may_ask(&text) { f.pad(&text.replace(BLANK, "_")) } else { f.pad(&text) }
    }
}

pub(super) fn check_base(base: u8) -> Result<(), Error> {
    if (2..=36).contains(&base) {
        return Ok(());
    }
    Err(Error::Options(format!("the base must be from 2 to 36, not {base}")))
}

pub(super) fn digit_char(digit: u8) -> char {
    char::from_digit(digit.into(), 36).unwrap_or('?')
}
