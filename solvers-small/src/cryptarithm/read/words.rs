//! Finds where words end: `S E N D` is one, and the `x` of `AB x C` parts two.

use super::tokens::{Kind, TIMES, Token, TokenRow, is_rule, words};
use crate::cryptarithm::alphabet::BLANK;
use crate::cryptarithm::{Error, Position};

/// The Latin and the Cyrillic letter that people type for "times".
const SMALL_X: [char; 2] = ['x', 'х'];
pub const ANY_X: [char; 4] = ['x', 'х', 'X', 'Х'];

pub fn join(mut rows: Vec<TokenRow>) -> Result<Vec<TokenRow>, Error> {
    let stands_out = small_x_stands_out(&rows);
    if stands_out && each_small_x_parts_words(&rows) {
        rows = rows
            .iter()
            .map(|row| row.iter().flat_map(|it| split_at(it, &SMALL_X)).collect())
            .collect();
    }
    find_times_beside_column(&mut rows);
    rows.into_iter().map(|row| join_row(row, stands_out)).collect()
}

fn is_lone(token: &Token, among: &[char]) -> bool {
    token.word().is_some_and(|word| word.strip_prefix(among) == Some(""))
}

/// Whether the text has capitals, pictures or blanks, beside which a small `x` is no letter.
fn small_x_stands_out(rows: &[TokenRow]) -> bool {
    words(rows).any(|word| word.contains(|c: char| !c.is_lowercase() && !c.is_ascii_digit()))
}

/// Whether `x` is the only small letter, and stands only where an operator can.
fn each_small_x_parts_words(rows: &[TokenRow]) -> bool {
    if !words(rows).any(|word| word.contains(SMALL_X)) {
        return false;
    }
    let in_columns = rows.iter().any(is_rule);
    let parts_words = |row: &TokenRow, word: &str| {
        let alone = in_columns && row.len() == 1;
        let word = word.strip_prefix(SMALL_X).filter(|_| alone).unwrap_or(word);
        word.chars().count() <= 1 || word.split(SMALL_X).all(|part| !part.is_empty())
    };
    let adds = rows.iter().flatten().any(|t| matches!(t.kind, Kind::Operator('+' | '-')));
    let only_x =
        words(rows).flat_map(str::chars).all(|c| !c.is_lowercase() || SMALL_X.contains(&c));
    // In `1x3 + ?? = 200` it is a digit to be found.
    let has_letters = words(rows).any(|word| {
        word.contains(|c: char| !c.is_lowercase() && !c.is_ascii_digit() && c != BLANK)
    });
    only_x
        && (has_letters || !adds)
        && rows.iter().all(|row| row.iter().filter_map(Token::word).all(|w| parts_words(row, w)))
}

/// The word as a product, with "times" for each of the `signs`.
pub fn split_at(token: &Token, signs: &[char]) -> Vec<Token> {
    let Some(word) = token.word().filter(|_| !token.is_single()) else {
        return vec![token.clone()];
    };
    let mut tokens = Vec::new();
    let mut at = token.at;
    for part in word.split(signs) {
        if !part.is_empty() {
            tokens.push(Token { kind: Kind::Word(part.into()), at, ..*token });
        }
        at = Position { column: at.column + part.chars().count(), ..at };
        tokens.push(Token { kind: TIMES, at, ..*token });
        at.column += 1;
    }
    tokens.pop();
    tokens
}

/// Two rows above a line, with no operator: an `X` set apart from the places of either is one.
fn find_times_beside_column(rows: &mut [TokenRow]) {
    let [first, second, rule, below @ ..] = rows else { return };
    if !is_rule(rule) || first.iter().chain(&*second).any(|t| t.word().is_none()) {
        return;
    }
    let has_partials = below.iter().rev().skip(1).any(is_rule);
    let spelt_out = [&*first, &*second].iter().all(|row| row.iter().all(Token::is_single));
    if let [x, next, ..] = &mut second[..]
        && is_lone(x, &ANY_X)
        && (has_partials || !spelt_out || next.at.column > x.at.column + 2)
    {
        x.kind = TIMES;
    } else if let Some([.., _, x]) =
        [first, second].map(|row| &mut row[..]).into_iter().find(|row| row.len() == 2)
        && is_lone(x, &ANY_X)
        && !spelt_out
    {
        x.kind = TIMES;
    }
}

/// Reads words with only spaces between them: as one word spelt out, or as a product with `x`.
fn join_row(row: TokenRow, small_x_stands_out: bool) -> Result<TokenRow, Error> {
    let both_words = |a: &Token, b: &Token| a.word().is_some() && b.word().is_some();
    if !row.windows(2).any(|pair| both_words(&pair[0], &pair[1])) {
        return Ok(row);
    }
    let mut joined = Vec::new();
    for run in row.chunk_by(both_words) {
        let spelt_out = run.iter().all(Token::is_single);
        let is_times = |token: &Token| {
            run.len() > 1
                && is_lone(token, &ANY_X)
                && (!spelt_out || small_x_stands_out && is_lone(token, &SMALL_X))
        };
        if let [_, middle, _] = run
            && is_lone(middle, &ANY_X)
            && !is_times(middle)
        {
            let message = "this could be a letter or 'times'; write '*', or leave out the spaces";
            return Err(Error::syntax(middle.at, message));
        }
        for part in run.chunk_by(|a, b| spelt_out && !is_times(a) && !is_times(b)) {
            let kind = match part {
                [only] if is_times(only) => TIMES,
                [only] => only.kind.clone(),
                _ => Kind::Word(part.iter().filter_map(Token::word).collect()),
            };
            let (first, last) = (&part[0], &part[part.len() - 1]);
            let pitch = (last.edge - first.edge).checked_div(part.len() - 1).unwrap_or(first.pitch);
            joined.push(Token { kind, at: first.at, edge: last.edge, pitch });
        }
    }
    Ok(joined)
}
