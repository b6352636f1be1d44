//! Causes for which a puzzle has no solution, or cannot be solved, that show before any search.

use super::exact::{Evaluator, Failure, MAX_POWER_BITS};
use crate::IsStopped;
use crate::cryptarithm::expression::Expression;
use crate::cryptarithm::sum::Sum;
use crate::cryptarithm::values::Values;
use crate::cryptarithm::{Error, Position, Puzzle};

pub fn find(
    puzzle: &Puzzle,
    allowed: &[Values],
    is_stopped: IsStopped,
) -> Result<Option<String>, Error> {
    if let Some(obstacle) = lack_of_digits(puzzle, allowed) {
        return Ok(Some(obstacle));
    }
    let mut found = Ok(None);
    for equation in &puzzle.equations {
        equation.walk(&mut |part| {
            if found == Ok(None) {
                found = zero_divisor(puzzle, part, is_stopped);
            }
        });
    }
    Ok(found?.map(|at| format!("there is a division by zero at {at}, whatever the letters are")))
}

fn lack_of_digits(puzzle: &Puzzle, allowed: &[Values]) -> Option<String> {
    let Puzzle { letters, base, given, leads, .. } = puzzle;
    if letters.len() > usize::from(*base) {
        let count = letters.len();
        return Some(format!(
            "there are {count} different letters, but only {base} digits in base {base}"
        ));
    }
    if allowed[letters.len()..].iter().any(|digits| digits.is_empty()) {
        return Some("a blank starts a word, but is given as 0".into());
    }
    for (index, &letter) in letters.iter().enumerate() {
        let letter = puzzle.name(letter);
        if let Some(digit) = given[index]
            && let Some(other) = given[..index].iter().position(|&other| other == Some(digit))
        {
            return Some(format!(
                "{} and {letter} are both given as {digit}",
                puzzle.name(letters[other])
            ));
        }
        if allowed[index].is_empty() {
            return Some(format!("{letter} starts a word, but would have to be 0"));
        }
    }
    (leads[..letters.len()].iter().filter(|&&leads| leads).count() == usize::from(*base))
        .then(|| format!("all {base} letters start a word, but one of them would have to be 0"))
}

/// Where `part` itself divides by something that is always 0. Refuses an exponent past the limit.
fn zero_divisor(
    puzzle: &Puzzle,
    part: &Expression,
    is_stopped: IsStopped,
) -> Result<Option<Position>, Error> {
    if matches!(part, Expression::Word(_) | Expression::Sum(_)) {
        return Ok(None);
    }
    let digits: Vec<u8> = puzzle.given.iter().map(|digit| digit.unwrap_or(0)).collect();
    let evaluator = Evaluator::new(puzzle, &digits, is_stopped);
    let is_fixed = |part: &Expression| part.all_letters(|letter| puzzle.given[letter].is_some());
    let cancels = |part: &Expression| {
        Sum::of(&[(1, part)], puzzle.base).is_some_and(|sum| {
            sum.columns().iter().all(|column| column.letters.is_empty() && column.constant == 0)
        })
    };
    let is_zero = |part: &Expression| {
        cancels(part) || is_fixed(part) && evaluator.value(part).is_ok_and(|value| value.is_zero())
    };
    match part {
        Expression::Product(factors) => {
            Ok(factors.iter().find(|f| f.divides && is_zero(&f.value)).map(|factor| factor.at))
        }
        Expression::Power { exponent, at, .. } => {
            if exponent.is_literal()
                && evaluator.value(exponent).is_ok_and(|value| value.exceeds(MAX_POWER_BITS))
            {
                let message = format!("this exponent is too large; the limit is {MAX_POWER_BITS}");
                return Err(Error::TooLarge(*at, message));
            }
            Ok(match is_fixed(part).then(|| evaluator.value(part)) {
                Some(Err(Failure::DivisionByZero(at))) => Some(at),
                _ => None,
            })
        }
        _ => Ok(None),
    }
}
