//! From text to equations: characters become tokens, rows become one line, the line becomes trees.

mod doubts;
mod grammar;
mod layout;
mod partials;
mod tokens;
mod words;

use super::alphabet::{Alphabet, BLANK};
use super::expression::{Equation, LongProduct};
use super::{Error, Position};

/// Reading takes up to 150 bytes for each byte of text.
const MAX_BYTES: usize = 250_000;

#[derive(Default)]
pub struct Parsed {
    pub alphabet: Alphabet,
    pub letters: Vec<char>,
    pub blanks: usize,
    pub equations: Vec<Equation>,
    pub long_products: Vec<LongProduct>,
    /// The standard spelling, with one character for each letter.
    pub text: String,
    pub doubts: Vec<String>,
}

pub fn parse(text: &str, base: u8) -> Result<Parsed, Error> {
    if text.len() > MAX_BYTES {
        let message = format!("the puzzle has {} bytes, but the limit is {MAX_BYTES}", text.len());
        return Err(Error::syntax(Position { line: 1, column: 1 }, message));
    }
    let mut alphabet = Alphabet::default();
    let mut rows = tokens::split(text, base, &mut alphabet)?;
    layout::tell_lines_from_blanks(&mut rows);
    let rows = words::join(rows)?;
    let doubts = doubts::find(text, &rows);
    Ok(Parsed { doubts, ..grammar::parse(&layout::one_line(rows)?, alphabet)? })
}

/// One character for each letter, if `text` is a word without digits or blanks.
pub fn word(text: &str, alphabet: &mut Alphabet) -> Option<String> {
    let rows = tokens::split(text, 10, alphabet).ok()?;
    let [row] = &rows[..] else { return None };
    let [token] = &row[..] else { return None };
    let is_letters = |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || c == BLANK);
    token.word().filter(is_letters).map(str::to_owned)
}
