//! Reads the partial products of a long multiplication from the way they are indented.

use super::tokens::{Kind, TIMES, Token, TokenRow};
use crate::cryptarithm::Error;
use crate::cryptarithm::alphabet::BLANK;

/// `AB * CD = EF | GH = IJK`, with the partial product of the units first.
pub fn one_line(
    factors: TokenRow,
    partials: &[TokenRow],
    total: &TokenRow,
) -> Result<Vec<Token>, Error> {
    let [multiplicand, times, multiplier] = two_factors(factors)?;
    let partials: Vec<_> = partials.iter().map(lone_word).collect::<Result<_, _>>()?;
    let total = lone_word(total)?;
    let (shifts, padded) = shifts(&multiplicand, &multiplier, &partials, total)?;

    let operator = |operator| times.turned_into(Kind::Operator(operator));
    let word = |at: &Token, word: String| at.turned_into(Kind::Word(word));
    // A row may be left out where the multiplier has a 0.
    let mut rows = vec![word(&multiplier, "0".into()); places(&multiplier).len()];
    let mut zeros = Vec::new();
    for (partial, shift) in partials.into_iter().zip(shifts) {
        let mut digits = places(partial);
        let padding = digits.split_off(digits.len() - if padded { shift } else { 0 });
        rows[shift] = word(partial, digits.into_iter().collect());
        for place in padding.into_iter().filter(|&place| place != '0' && place != BLANK) {
            zeros.push(partial.turned_into(Kind::Separator));
            zeros.extend([word(partial, place.into()), operator('='), word(partial, "0".into())]);
        }
    }
    let mut line = vec![multiplicand, operator('*'), multiplier];
    for (index, row) in rows.into_iter().enumerate() {
        line.extend([operator(if index == 0 { '=' } else { '|' }), row]);
    }
    line.extend([operator('='), total.clone()]);
    line.extend(zeros);
    Ok(line)
}

fn places(token: &Token) -> Vec<char> {
    token.word().unwrap_or_default().chars().collect()
}

fn two_factors(tokens: TokenRow) -> Result<[Token; 3], Error> {
    let at = tokens[0].at;
    <[Token; 3]>::try_from(tokens)
        .ok()
        .filter(|[a, times, b]| a.word().and(b.word()).is_some() && times.kind == TIMES)
        .ok_or_else(|| {
            let message = "a sum has one line, and a long multiplication starts with two words \
                           and a '*' or 'x' between them";
            Error::syntax(at, message)
        })
}

fn lone_word(row: &TokenRow) -> Result<&Token, Error> {
    let mut tokens = row.iter().filter(|token| !matches!(token.kind, Kind::Operator('+' | '=')));
    match (tokens.next(), tokens.next()) {
        (Some(word), None) if word.word().is_some() => Ok(word),
        _ => {
            let message = "this row of a long multiplication must be one word; a blank is '?'";
            Err(Error::syntax(row[0].at, message))
        }
    }
}

/// The place of the multiplier that each row belongs to, and whether rows are filled up with zeros.
fn shifts(
    multiplicand: &Token,
    multiplier: &Token,
    partials: &[&Token],
    total: &Token,
) -> Result<(Vec<usize>, bool), Error> {
    let digits = places(multiplier);
    if let Some(shifts) =
        indents(partials, total).filter(|all| all.iter().all(|&s| s < digits.len()))
    {
        return Ok((shifts, false));
    }
    let with_row =
        |&shift: &usize| partials.len() == digits.len() || digits[digits.len() - 1 - shift] != '0';
    let mut shifts: Vec<_> = (0..digits.len()).filter(with_row).collect();
    if shifts.len() != partials.len() {
        let message = format!(
            "the multiplier has {} places, so write as many partial products, not {}, \
             or indent each to its place",
            digits.len(),
            partials.len()
        );
        return Err(Error::syntax(partials[0].at, message));
    }
    let flush = partials.iter().all(|partial| partial.edge == total.edge);
    let are_padded = |shifts: &[usize]| {
        partials.iter().zip(shifts).all(|(partial, &shift)| {
            let row = places(partial);
            let may_be_zero = |&place: &char| place == '0' || flush && !place.is_ascii_digit();
            let is_zero = row.len() > shift && row.iter().all(|&place| place == '0');
            (is_zero || row.len() >= places(multiplicand).len() + shift)
                && row.iter().rev().take(shift).all(may_be_zero)
        })
    };
    let reversed: Vec<_> = shifts.iter().rev().copied().collect();
    if !are_padded(&shifts) && are_padded(&reversed) {
        shifts = reversed;
    }
    let padded = are_padded(&shifts);
    Ok((shifts, padded))
}

/// How many places left of the total each row ends, if they form a staircase either way.
fn indents(partials: &[&Token], total: &Token) -> Option<Vec<usize>> {
    let steps: Vec<_> =
        partials.iter().map(|row| total.edge.checked_sub(row.edge)).collect::<Option<_>>()?;
    let is_staircase = steps.is_sorted_by(|a, b| a < b) || steps.is_sorted_by(|a, b| a > b);
    // Rows that start with the total and never reach its units were not set under their places.
    let at_margin =
        partials.iter().all(|row| row.at.column == total.at.column) && !steps.contains(&0);
    let pitch = total.pitch.max(1);
    let shifts = steps.iter().map(|step| step.is_multiple_of(pitch).then_some(step / pitch));
    shifts.collect::<Option<_>>().filter(|_| is_staircase && !at_margin)
}
