//! Finds the word that announces a remainder, as in `AB / C = D R E`.

use super::tokens::{EQUALS, Kind, REMAINDER, Token, TokenRow};
use crate::cryptarithm::alphabet::BLANK;
use crate::cryptarithm::{Error, Position};

const NAMES: [&str; 7] = ["remainder", "rem", "rest", "reste", "resto", "ост", "остаток"];
const R: [char; 2] = ['r', 'R'];

/// Replaces each such word by [`REMAINDER`]. The places of `S E N D` have not been joined yet.
pub fn mark(mut rows: Vec<TokenRow>) -> Result<Vec<TokenRow>, Error> {
    // Above a long division, the quotient and the remainder have a row of their own.
    if let [first, below @ ..] = &mut rows[..]
        && let Some(division) = below.iter().take(2).find(|row| row.len() > 2)
        && division.iter().any(|it| matches!(it.kind, Kind::Close | Kind::Operator('|' | '/')))
        && first.iter().all(|token| token.word().is_some())
    {
        *first = mark_side(first, division)?;
    }
    rows.into_iter().map(mark_row).collect()
}

fn mark_row(row: TokenRow) -> Result<TokenRow, Error> {
    let mut marked = Vec::with_capacity(row.len());
    for equation in row.split_inclusive(|token| token.kind == Kind::Separator) {
        let find = |operator| equation.iter().position(|it| it.kind == Kind::Operator(operator));
        let (Some(_), Some(equals)) = (find('/'), find('=')) else {
            marked.extend_from_slice(equation);
            continue;
        };
        let (left, right) = equation.split_at(equals + 1);
        marked.extend(mark_side(left, right)?);
        marked.extend(mark_side(right, left)?);
    }
    Ok(marked)
}

fn mark_side(side: &[Token], other: &[Token]) -> Result<TokenRow, Error> {
    let words = side.iter().take_while(|token| token.word().is_some()).count();
    let (run, rest) = side.split_at(words);
    let marked = |before: &[Token], marker: &Token, after: &[Token]| {
        Ok([before, &[marker.turned_into(REMAINDER)], after].concat())
    };
    match (run, rest) {
        ([_, ..], [open, marker, inner @ .., close])
            if (&open.kind, &close.kind) == (&Kind::Open, &Kind::Close) && is_marker(marker) =>
        {
            return marked(run, marker, inner);
        }
        ([quotient @ .., marker], [sign, after @ ..])
            if matches!(sign.kind, Kind::Operator('/' | '='))
                && is_marker(marker)
                && other.last().is_some_and(|last| last.kind == EQUALS)
                && matches!(quotient, [_] if !is_spelt_out(other)) =>
        {
            return marked(quotient, marker, after);
        }
        _ => {}
    }
    // Among capitals or digits, a small r is no letter.
    let letters = || side.iter().chain(other).filter_map(Token::word).flat_map(str::chars);
    let stands_out = letters().filter(|c| c.is_lowercase()).eq(['r']);
    let inner = || 1..words.saturating_sub(1);
    let is_plain = |token: &Token| is_name(token) || stands_out && token.word() == Some("r");
    let plain = inner().find(|&index| is_plain(&run[index]));
    if let Some(index) = plain.or(inner().find(|&index| is_marker(&run[index]))) {
        let may_be_letter = run.iter().all(Token::is_single) && (words > 3 || is_spelt_out(other));
        if plain.is_none() && may_be_letter {
            return Err(unclear(&run[index], "leave out the spaces"));
        }
        return marked(&side[..index], &side[index], &side[index + 1..]);
    }
    let Some((last, before)) = run.split_last() else { return Ok(side.to_vec()) };
    let parts = last.word().and_then(|word| match before {
        [] if stands_out => word.split_once('r'),
        _ => word.split_once(R),
    });
    let is_number = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == BLANK);
    let word = |part: &str, skipped: usize| Token {
        kind: Kind::Word(part.into()),
        at: Position { column: last.at.column + skipped, ..last.at },
        ..*last
    };
    let (quotient, remainder) = match (before, parts) {
        ([quotient], Some(("", remainder))) if !remainder.is_empty() && !is_name(last) => {
            (quotient.clone(), word(remainder, 1))
        }
        ([], Some((quotient, remainder))) if !quotient.is_empty() && !remainder.is_empty() => {
            let is_only_r = letters().filter(|c| R.contains(c)).count() == 1;
            let among_digits = is_only_r && is_number(quotient) && is_number(remainder);
            if !stands_out && !among_digits {
                return Ok(side.to_vec());
            }
            if !stands_out && may_be_quotient(last, other) {
                return Err(unclear(last, "use another letter"));
            }
            (word(quotient, 0), word(remainder, quotient.chars().count() + 1))
        }
        _ => return Ok(side.to_vec()),
    };
    marked(&[quotient], last, &[&[remainder], rest].concat())
}

fn is_name(token: &Token) -> bool {
    token.word().is_some_and(|word| NAMES.contains(&&*word.to_lowercase()))
}

fn is_marker(token: &Token) -> bool {
    is_name(token) || matches!(token.word(), Some("r" | "R"))
}

fn is_spelt_out(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| pair.iter().all(Token::is_single))
}

/// Whether the word is short enough to be the exact result of `division`.
fn may_be_quotient(word: &Token, division: &[Token]) -> bool {
    match division {
        [dividend, _, divisor, _] => word.places() + divisor.places() <= dividend.places() + 1,
        _ => true,
    }
}

fn unclear(token: &Token, for_a_letter: &str) -> Error {
    let message = format!(
        "this R could be a letter or announce a remainder; {for_a_letter}, or write 'remainder'"
    );
    Error::syntax(token.at, message)
}
