//! Settles the signs that people use in two ways. Where both readings are likely, it refuses.

use super::tokens::{EQUALS, Kind, OVER, PLUS, REMAINDER, TIMES, Token, TokenRow, is_rule, words};
use super::words::{ANY_X, split_at};
use crate::cryptarithm::Error;
use crate::cryptarithm::alphabet::{BLANK, is_picture};

const SQUARES: [char; 5] = ['□', '☐', '◻', '▢', '⬜'];

/// Gives a note for each reading that is the likelier one, but not the only one.
pub fn settle(text: &str, rows: &mut [TokenRow]) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    if is_skeleton_of_x(rows) {
        make_blanks(rows, &ANY_X);
    }
    settle_x(rows)?;
    if has_one_kind_of_square(rows) {
        // School books write `□ + □ = 8` for one number twice, and `□□` for any two digits.
        let in_words = words(rows).any(|word| word.contains(SQUARES) && word.chars().count() > 1);
        match in_words {
            true => make_blanks(rows, &SQUARES),
            false => notes.push("all squares were read as one letter; write '?' for any digit"),
        }
    }
    if let [row] = &*rows
        && may_ask(text.split('#').next().unwrap_or(text).trim_end())
    {
        let message = "the '?' after this word could be a blank digit or end a question; \
                       write '_' for a blank, or leave it out";
        return Err(Error::syntax(row[row.len() - 1].at, message));
    }
    if may_have_label(text, rows) {
        notes.push("':' was read as 'divided by'; put a space after a label");
    }
    Ok(notes.into_iter().map(str::to_owned).collect())
}

/// Whether it is a sum of words whose total is long enough without the `?` that ends it.
pub fn may_ask(text: &str) -> bool {
    let Some(before) = text.strip_suffix(BLANK) else { return false };
    let mut lengths = before.rsplit([' ', '+', '-', '=']).map(|word| word.chars().count());
    let last = lengths.next().unwrap_or(0);
    before.chars().all(|c| c.is_alphabetic() || " +-=".contains(c))
        && last > 2
        && lengths.all(|other| other <= last)
}

fn places(rows: &[TokenRow]) -> impl Iterator<Item = char> {
    words(rows).flat_map(str::chars)
}

fn calculates(token: &Token) -> bool {
    token.is_operator() && token.kind != EQUALS
}

fn make_blanks(rows: &mut [TokenRow], marks: &[char]) {
    for token in rows.iter_mut().flatten() {
        if let Kind::Word(word) = &mut token.kind {
            *word = word.replace(marks, &BLANK.to_string());
        }
    }
}

/// Whether it is a long multiplication or division with `x` for every unknown digit.
fn is_skeleton_of_x(rows: &[TokenRow]) -> bool {
    let rules = rows.iter().filter(|row| is_rule(row)).count();
    rules > 1
        && words(rows).count() >= 5
        && rows.iter().flatten().any(|it| it.kind == Kind::Close || calculates(it))
        && rows.iter().flatten().all(|token| token.kind != PLUS)
        && places(rows).all(|c| c.is_ascii_digit() || ANY_X.contains(&c))
        && words(rows).any(|word| word.matches(ANY_X).count() > 1)
}

/// An X that never starts or ends a word may stand for "times".
fn settle_x(rows: &mut [TokenRow]) -> Result<(), Error> {
    let unclear = |token: &Token, for_a_letter: &str| {
        let message = format!("this X could be a letter or 'times'; {for_a_letter}, or write '*'");
        Err(Error::syntax(token.at, message))
    };
    let has_operator = rows.iter().flatten().any(calculates);
    let is_number = |part: &str| part.bytes().all(|c| c.is_ascii_digit());
    let is_only_x = places(rows).filter(|c| ANY_X.contains(c)).count() == 1;
    if let [_, second, rule, ..] = rows
        && let [token] = &second[..]
        && let Some(after) = token.word().and_then(|word| word.strip_prefix(ANY_X))
        && (is_rule(rule) && is_only_x && !has_operator && !after.is_empty())
    {
        if is_number(after) {
            *second = split_at(token, &ANY_X);
        } else if after.chars().count() == 1 {
            return unclear(token, "put '+' before the row");
        }
        return Ok(());
    }
    if words(rows).any(|word| word.contains(ANY_X) && word.split(ANY_X).any(str::is_empty)) {
        return Ok(());
    }
    let adds_rows = rows.iter().position(is_rule).is_some_and(|it| it > 1);
    if !has_operator && !adds_rows {
        for row in rows {
            *row = row.iter().flat_map(|token| split_at(token, &ANY_X)).collect();
        }
        return Ok(());
    }
    let is_beside_number = |token: &&Token| {
        let parts = token.word().and_then(|word| word.split_once(ANY_X));
        parts.is_some_and(|(before, after)| is_number(before) != is_number(after))
    };
    let has_times = rows.iter().flatten().any(|token| token.kind == TIMES);
    match rows.iter().flatten().find(is_beside_number) {
        Some(token) if is_only_x && !has_times => unclear(token, "use another letter"),
        _ => Ok(()),
    }
}

/// As in `EASY:TO+GO=OUT`.
fn may_have_label(text: &str, rows: &[TokenRow]) -> bool {
    let Some([label, colon, rest @ ..]) = rows.first().map(|row| &row[..]) else { return false };
    colon.kind == OVER
        && colon.edge == label.edge + 1
        && rest.iter().any(|it| calculates(it) && it.kind != REMAINDER)
        && text.matches(':').count() == 1
        && !text.contains(['/', '÷'])
}

fn has_one_kind_of_square(rows: &[TokenRow]) -> bool {
    let pictures: Vec<_> = places(rows).filter(|&c| is_picture(c)).collect();
    matches!(&pictures[..], [first, others @ ..]
        if SQUARES.contains(first) && !others.is_empty() && others.iter().all(|c| c == first))
}
