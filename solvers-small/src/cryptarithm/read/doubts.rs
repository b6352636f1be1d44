//! Spots text that is a puzzle, but perhaps not the one that was meant.

use super::tokens::{Kind, Token, TokenRow};
use super::words::ANY_X;
use crate::cryptarithm::alphabet::{BLANK, is_picture};

const SQUARES: [char; 5] = ['□', '☐', '◻', '▢', '⬜'];

pub fn find(text: &str, rows: &[TokenRow]) -> Vec<String> {
    let doubts = [
        (may_have_times(rows), "X was read as a letter; write '*' for times"),
        (may_have_label(text, rows), "':' was read as 'divided by'; leave out a label"),
        (may_have_bullet(rows), "the first '-' was read as a minus sign; leave out a bullet"),
        (may_ask(rows), "the '?' at the end was read as a blank digit"),
        (may_have_boxes(rows), "all squares were read as one letter; write '?' for any digit"),
    ];
    doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.to_owned()).collect()
}

fn places(rows: &[TokenRow]) -> impl Iterator<Item = char> {
    rows.iter().flatten().filter_map(Token::word).flat_map(str::chars)
}

fn calculates(token: &Token) -> bool {
    token.is_operator() && token.kind != Kind::Operator('=')
}

fn may_have_times(rows: &[TokenRow]) -> bool {
    let has_operator = rows.iter().flatten().any(calculates);
    let in_columns = rows.get(2).is_some_and(|row| row[0].kind == Kind::Rule);
    let is_number = |part: &str| part.bytes().all(|c| c.is_ascii_digit());
    let words = rows.iter().flatten().filter_map(Token::word);
    words.filter_map(|word| word.split_once(ANY_X)).any(|parts| match parts {
        (_, "") => false,
        ("", after) => in_columns && !has_operator && (is_number(after) || after.len() == 1),
        (before, after) => !has_operator && !in_columns || is_number(before) != is_number(after),
    })
}

/// As in `Easy: TO+GO=OUT`.
fn may_have_label(text: &str, rows: &[TokenRow]) -> bool {
    let Some([label, colon, rest @ ..]) = rows.first().map(|row| &row[..]) else { return false };
    colon.kind == Kind::Operator('/')
        && colon.edge == label.edge + 1
        && rest.iter().any(calculates)
        && text.matches(':').count() == 1
        && !text.contains(['/', '÷'])
}

fn may_have_bullet(rows: &[TokenRow]) -> bool {
    matches!(rows, [row] if matches!(&row[..], [dash, next, ..]
        if dash.kind == Kind::Operator('-') && next.at.column > dash.at.column + 1))
}

fn may_ask(rows: &[TokenRow]) -> bool {
    let last = rows.iter().flatten().filter_map(Token::word).next_back();
    last.and_then(|word| word.strip_suffix(BLANK)).is_some_and(|w| w.ends_with(char::is_alphabetic))
        && places(rows).filter(|&c| c == BLANK).count() == 1
}

fn may_have_boxes(rows: &[TokenRow]) -> bool {
    let mut pictures = places(rows).filter(|&c| is_picture(c));
    pictures.next().is_some_and(|first| {
        let others: Vec<_> = pictures.collect();
        SQUARES.contains(&first) && !others.is_empty() && others.iter().all(|&c| c == first)
    })
}
