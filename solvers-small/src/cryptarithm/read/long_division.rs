//! Reads a long division from its rows. The divisor may stand on either side of the dividend:
//!
//! ```text
//!        KV      SE ) FKTH ( KV      FKTH : SE = KV      FKTH | SE
//!      ----           FFN           -FFN                 FFN  |---
//! SE ) FKTH           ---             ENH                ---  | KV
//! ```

use std::borrow::Cow;

use super::tokens::{BAR, EQUALS, Kind, MINUS, OVER, REMAINDER, Token, TokenRow, is_rule};
use crate::cryptarithm::Error;
use crate::cryptarithm::alphabet::BLANK;

/// A long division multiplies nothing in writing, so its stars can only be blanks.
pub fn stars_as_blanks(text: &str) -> Cow<'_, str> {
    let has_bracket =
        |line: &str| line.split_once([')', '⟌']).is_some_and(|(start, _)| !start.contains('('));
    let is_drawn = text.contains("**") && !text.contains(['+', '=']) && text.lines().count() > 2;
    match is_drawn && text.lines().any(has_bracket) {
        true => text.replace('*', &BLANK.to_string()).into(),
        false => text.into(),
    }
}

/// What stands above the subtractions.
struct Head {
    dividend: Token,
    divisor: Token,
    quotient: Option<Token>,
    remainder: Option<Token>,
}

/// `FKTH / SE = KV remainder F | FFN | ENH - ENV`, or `None` if the rows are no long division.
pub fn one_line(rows: &[TokenRow]) -> Option<Result<Vec<Token>, Error>> {
    let (head, body) = split(rows)?;
    let subtracts = |row: &TokenRow| is_line(row) || row[0].kind == MINUS;
    let adds = |row: &TokenRow| matches!(row[0].kind, Kind::Operator('+' | '*'));
    let is_equation = |row: &TokenRow| row.iter().any(|token| token.kind == EQUALS);
    // With its quotient beside it, the first row could also be an equation that others follow.
    let is_division = body.iter().any(subtracts)
        && !body.iter().any(|row| adds(row) || is_equation(row))
        && !matches!((&rows[0][..], &body[..]), ([_, _, _, _, _], [row]) if row[0].kind == MINUS);
    is_division.then(|| join(head, &body))
}

fn split(rows: &[TokenRow]) -> Option<(Head, Vec<TokenRow>)> {
    let divides = |row: &TokenRow| row.len() > 2 && !is_line(row) && row[1].kind != REMAINDER;
    let index = rows.iter().take(3).position(divides)?;
    let (above, [first, sign, second, rest @ ..], below) =
        (&rows[..index], &rows[index][..], &rows[index + 1..])
    else {
        return None;
    };
    first.word().and(second.word())?;
    let (mut body, is_bracket) = (below.to_vec(), sign.kind == Kind::Close);
    let beside = |kind: Kind| rest.first().is_some_and(|token| token.kind == kind);
    let (divisor_first, result) = match above {
        [] if is_bracket && (rest.is_empty() || beside(Kind::Open)) => {
            (true, rest.get(1..).unwrap_or_default().to_vec())
        }
        [] if sign.kind == OVER && beside(EQUALS) => (false, rest[1..].to_vec()),
        [] if sign.kind == BAR && rest.is_empty() => (false, take_right_of_bar(&mut body)),
        [line] if is_line(line) && is_bracket && rest.is_empty() => (true, Vec::new()),
        [quotient, lines @ ..] if lines.iter().all(is_line) && rest.is_empty() => {
            (is_bracket || sign.kind == BAR || sign.kind == OVER && !lines.is_empty())
                .then(|| (true, quotient.clone()))?
        }
        _ => return None,
    };
    let (quotient, remainder) = match &result[..] {
        [] => (None, None),
        [quotient] => (Some(as_word(quotient)?), None),
        [quotient, mark, remainder] if mark.kind == REMAINDER => {
            (Some(as_word(quotient)?), Some(as_word(remainder)?))
        }
        _ => return None,
    };
    let (dividend, divisor) = if divisor_first { (second, first) } else { (first, second) };
    Some((Head { dividend: dividend.clone(), divisor: divisor.clone(), quotient, remainder }, body))
}

/// Cuts the rows at their bar, and gives the words that stood right of it.
fn take_right_of_bar(rows: &mut Vec<TokenRow>) -> TokenRow {
    let mut words = Vec::new();
    for row in &mut *rows {
        let bar = row.iter().position(|token| token.kind == BAR).unwrap_or(row.len());
        words.extend(row.drain(bar..).filter(|token| token.word().is_some()));
    }
    rows.retain(|row| !row.is_empty());
    words
}

fn is_line(row: &TokenRow) -> bool {
    row.iter().all(|it| matches!(it.kind, Kind::Rule | Kind::Underscores(_)) || it.kind == MINUS)
}

fn as_word(token: &Token) -> Option<Token> {
    match token.kind {
        Kind::Underscores(n) => Some(token.turned_into(Kind::Word(BLANK.to_string().repeat(n)))),
        _ => token.word().map(|_| token.clone()),
    }
}

fn join(head: Head, body: &[TokenRow]) -> Result<Vec<Token>, Error> {
    let Head { dividend, divisor, quotient, remainder } = head;
    let Some(quotient) = quotient else {
        let message = "a long division needs its quotient; write '?' for each unknown place";
        return Err(Error::syntax(dividend.at, message));
    };
    let mut numbers = numbers(body)?;
    let last = numbers.len().is_multiple_of(2).then(|| numbers.pop()).flatten();
    if numbers.is_empty() {
        return Err(Error::syntax(body[0][0].at, "this long division subtracts nothing"));
    }
    let places = places(&dividend, &quotient, &numbers)?;

    let sign = |kind: Kind| dividend.turned_into(kind);
    let mut line = vec![dividend.clone(), sign(OVER), divisor, sign(EQUALS), quotient.clone()];
    let mut remainders = remainder.into_iter().chain(last);
    line.extend(remainders.next().into_iter().flat_map(|it| [sign(REMAINDER), it]));
    for place in (0..quotient.places()).rev() {
        line.push(sign(BAR));
        match places.iter().position(|&it| it == place) {
            None => line.push(sign(Kind::Word("0".into()))),
            Some(0) => line.push(numbers[0].clone()),
            Some(step) => {
                line.extend([numbers[2 * step - 1].clone(), sign(MINUS), numbers[2 * step].clone()])
            }
        }
    }
    line.extend(remainders.flat_map(|it| [sign(BAR), it]));
    Ok(line)
}

/// A product, what is left, the next product, and so on.
fn numbers(body: &[TokenRow]) -> Result<Vec<Token>, Error> {
    let has_dashes = body.iter().any(is_rule);
    let is_line = |row: &TokenRow| match row[0].kind {
        Kind::Underscores(_) => !has_dashes,
        _ => is_line(row),
    };
    let mut numbers = Vec::new();
    for (index, row) in body.iter().enumerate().filter(|(_, row)| !is_line(row)) {
        let has_minus = row[0].kind == MINUS;
        let is_underlined = body.get(index + 1).is_some_and(is_line);
        let is_in_turn = match numbers.len() % 2 {
            0 => has_minus || is_underlined,
            _ => !has_minus,
        };
        let word = if let [word] = &row[usize::from(has_minus)..] { as_word(word) } else { None };
        numbers.push(word.filter(|_| is_in_turn).ok_or_else(|| {
            let message = "in a long division, each product is one word with a line below it or a \
                           '-' before it, and one row with what is left follows; a blank is '?'";
            Error::syntax(row[0].at, message)
        })?);
    }
    Ok(numbers)
}

/// The place of the quotient that each product belongs to. The units are 0.
fn places(dividend: &Token, quotient: &Token, numbers: &[Token]) -> Result<Vec<usize>, Error> {
    let (steps, all) = (numbers.len().div_ceil(2), quotient.places());
    let digits = quotient.word().unwrap_or_default().chars().zip((0..all).rev());
    let worked = digits.filter(|&(digit, _)| steps == all || digit != '0').map(|(_, place)| place);
    let worked: Vec<_> = worked.collect();
    if worked.len() == steps {
        return Ok(worked);
    }
    // Some letters or blanks of the quotient are 0, and only the indents tell which.
    let pitch = dividend.pitch.max(1);
    let place = |row: &Token| {
        let indent = dividend.edge.checked_sub(row.edge)?;
        indent.is_multiple_of(pitch).then_some(indent / pitch)
    };
    let found: Option<Vec<_>> = numbers.iter().step_by(2).map(place).collect();
    let is_set_out = numbers[1..].chunks(2).all(|pair| pair[0].edge == pair[1].edge)
        && numbers[1..].iter().all(|row| row.at.column > 1);
    let fits = |found: &Vec<usize>| {
        is_set_out && found.first() == worked.first() && found.is_sorted_by(|a, b| a > b)
    };
    found.filter(fits).ok_or_else(|| {
        let message = format!(
            "the quotient of this long division has {all} places, so write as many products, \
             not {steps}, or indent each row to its place"
        );
        Error::syntax(numbers[0].at, message)
    })
}
