//! From text to equations: characters become tokens, rows become one line, the line becomes trees.

mod doubts;
mod grammar;
mod label;
mod layout;
mod long_division;
mod partials;
mod remainder;
mod tokens;
mod words;

use super::alphabet::{Alphabet, BLANK};
use super::{Error, Position, Puzzle};
pub use doubts::may_ask;

/// Reading takes up to 150 bytes for each byte of text.
const MAX_BYTES: usize = 250_000;

/// The puzzle, before its options say which digits are given and which cannot be 0.
pub fn parse(text: &str, base: u8) -> Result<Puzzle, Error> {
    if text.len() > MAX_BYTES {
        let message = format!("the puzzle has {} bytes, but the limit is {MAX_BYTES}", text.len());
        return Err(Error::syntax(Position { line: 1, column: 1 }, message));
    }
    let (text, dropped) = label::blank_out(text).unwrap_or((text.to_owned(), None));
    let text = long_division::stars_as_blanks(&text);
    let mut alphabet = Alphabet::default();
    let mut rows = remainder::mark(tokens::split(&text, base, &mut alphabet)?)?;
    // The lines of a long division differ in length, so it tells them from blanks in its own way.
    let is_division =
        |rows| words::join(rows).is_ok_and(|it| long_division::one_line(&it).is_some());
    if rows.len() < 3 || !is_division(rows.clone()) {
        layout::tell_lines_from_blanks(&mut rows);
    }
    let mut rows = words::join(rows)?;
    let mut doubts = doubts::settle(&text, &mut rows)?;
    doubts.extend(dropped);
    let line = long_division::one_line(&rows).unwrap_or_else(|| layout::one_line(rows))?;
    Ok(Puzzle { base, doubts, ..grammar::parse(&line, alphabet)? })
}

/// One character for each letter, if `text` is a word without digits or blanks.
pub fn word(text: &str, alphabet: &mut Alphabet) -> Option<String> {
    let rows = tokens::split(text, 10, alphabet).ok()?;
    let [row] = &rows[..] else { return None };
    let [token] = &row[..] else { return None };
    let is_letters = |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || c == BLANK);
    token.word().filter(is_letters).map(str::to_owned)
}
