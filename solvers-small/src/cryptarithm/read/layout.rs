//! Turns what line breaks mean, as in a sum in rows, into tokens on one line.

use super::partials;
use super::tokens::{EQUALS, Kind, PLUS, Token, TokenRow, is_rule};
use crate::cryptarithm::Error;
use crate::cryptarithm::alphabet::BLANK;

/// A row of underscores is a line if nothing else can be, or if it underlines the total.
pub fn tell_lines_from_blanks(rows: &mut [TokenRow]) {
    let has_rule = rows.iter().any(is_rule);
    let length = |row: &TokenRow| if let Kind::Underscores(n) = row[0].kind { n } else { 0 };
    let longest = rows.iter().map(length).max().unwrap_or(0);
    for index in 0..rows.len() {
        let Kind::Underscores(count) = rows[index][0].kind else { continue };
        let may_be_rule = index > 0 && !is_rule(&rows[index - 1]);
        let underlines = index + 1 == rows.len() && rows[..index].iter().any(is_rule);
        rows[index][0].kind = if may_be_rule && (underlines || !has_rule && count == longest) {
            Kind::Rule
        } else {
            Kind::Word(BLANK.to_string().repeat(count))
        };
    }
}

pub fn one_line(rows: Vec<TokenRow>) -> Result<Vec<Token>, Error> {
    let Some(rule) = rows.iter().position(is_rule) else { return Ok(chain(rows, Kind::Separator)) };
    let (above, rule, below) = (&rows[..rule], &rows[rule][0], &rows[rule + 1..]);
    // A total is often underlined as well.
    let below =
        below.split_last().filter(|(last, _)| is_rule(last)).map_or(below, |(_, rest)| rest);
    let above = with_operators_in_front(above);
    if above.is_empty() || below.is_empty() {
        return Err(Error::syntax(rule.at, "a column sum needs rows above and below its line"));
    }
    match below.iter().position(is_rule).map(|second| below.split_at(second)) {
        None => column_sum(&above, rule, below),
        Some((partials @ [_, ..], [_, total])) => {
            partials::one_line(above.concat(), partials, total)
        }
        Some((_, rest)) => {
            let message = "a long multiplication has rows above this line, and one row below it";
            Err(Error::syntax(rest[0][0].at, message))
        }
    }
}

/// In some countries the operator, or the `=`, stands to the right of the last row.
fn with_operators_in_front(rows: &[TokenRow]) -> Vec<TokenRow> {
    let mut rows = rows.to_vec();
    let Some((last, earlier)) = rows.split_last_mut() else { return rows };
    let is_joined = last[0].is_operator()
        || earlier.last().and_then(|row| row.last()).is_none_or(Token::is_operator);
    match &last[..] {
        [_, .., Token { kind: EQUALS, .. }] => drop(last.pop()),
        [_, .., Token { kind: PLUS, .. }] if is_joined => drop(last.pop()),
        [_, .., operator] if operator.is_operator() && !is_joined => last.rotate_right(1),
        _ => {}
    }
    rows
}

/// Joins rows, with `between` wherever no operator stands at the break.
fn chain(rows: Vec<TokenRow>, between: Kind) -> Vec<Token> {
    let mut rows = rows.into_iter();
    let mut line = rows.next().unwrap_or_default();
    let has_equals = |tokens: &[Token]| tokens.iter().any(|t| t.kind == EQUALS);
    let mut after_equation = has_equals(&line);
    for row in rows {
        // `-A = B - C` below a whole equation is a new one, not more of the last.
        let is_equation = has_equals(&row[1..]);
        let continues = row[0].is_operator() && !(after_equation && is_equation);
        if !continues && !line.last().is_some_and(Token::is_operator) {
            line.push(row[0].turned_into(between.clone()));
            after_equation = false;
        }
        after_equation |= has_equals(&row);
        line.extend(row);
    }
    line
}

fn column_sum(above: &[TokenRow], rule: &Token, below: &[TokenRow]) -> Result<Vec<Token>, Error> {
    let mut line = add_rows(above)?;
    if below[0][0].kind != EQUALS {
        line.push(rule.turned_into(EQUALS));
    }
    if let Some(pair) = below.windows(2).find(|pair| lacks_operator(pair)) {
        let message = "this row below the total needs an operator; \
                       in a long multiplication, draw a second line above the total";
        return Err(Error::syntax(pair[1][0].at, message));
    }
    line.extend(below.concat());
    Ok(line)
}

fn lacks_operator(rows: &[TokenRow]) -> bool {
    !rows[0].last().is_some_and(Token::is_operator) && !rows[1][0].is_operator()
}

/// Rows without an operator are added, unless another row shows that this is no plain addition.
fn add_rows(rows: &[TokenRow]) -> Result<Vec<Token>, Error> {
    if rows.iter().flatten().any(|token| token.is_operator() && token.kind != PLUS)
        && let Some(pair) = rows.windows(2).find(|pair| lacks_operator(pair))
    {
        return Err(Error::syntax(pair[1][0].at, "is this row added? Put an operator before it"));
    }
    Ok(chain(rows.to_vec(), PLUS))
}
