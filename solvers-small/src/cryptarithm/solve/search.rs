//! Runs a schedule, depth first. It recurses once for each letter or blank.

use num_integer::Integer;

use super::Answer;
use super::exact::{Evaluator, Failure, MAX_POWER_BITS};
use super::residue::{self, Residues};
use super::schedule::{Action, Schedule};
use crate::IsStopped;
use crate::cryptarithm::expression::Equation;
use crate::cryptarithm::{Error, Puzzle};

/// Roughly how many characters of puzzle are worked through between two calls of `is_stopped`.
const WORK_PER_CHECK: usize = 1 << 18;

struct DigitSearch<'a> {
    puzzle: &'a Puzzle,
    digits: Vec<u8>,
    keep: usize,
    is_stopped: IsStopped<'a>,
    work: usize,
    answer: Answer,
}

pub fn run(
    puzzle: &Puzzle,
    schedule: &Schedule,
    keep: usize,
    is_stopped: IsStopped,
) -> Result<Answer, Error> {
    let digits = vec![0; puzzle.leads.len()];
    let mut search =
        DigitSearch { puzzle, digits, keep, is_stopped, work: 0, answer: Answer::default() };
    search.follow(&schedule.actions, 0, 0).map_err(|error| *error)?;
    Ok(search.answer)
}

impl DigitSearch<'_> {
    /// The error is boxed so that the usual result travels in a register.
    fn follow(
        &mut self,
        mut actions: &[Action],
        mut balance: i64,
        mut taken: u64,
    ) -> Result<(), Box<Error>> {
        while let [action, rest @ ..] = actions {
            actions = rest;
            match *action {
                Action::Choose { letter, allowed, exclusive, factor, low, high } => {
                    self.check_stop()?;
                    let mut digits = allowed
                        & !(taken & exclusive)
                        & digits_within(factor, low - balance, high - balance);
                    while digits != 0 {
                        let digit = digits.trailing_zeros();
                        digits &= digits - 1;
                        self.digits[letter] = digit as u8;
                        let taken = taken | 1 << digit & exclusive;
                        self.follow(rest, balance + factor * i64::from(digit), taken)?;
                    }
                    return Ok(());
                }
                Action::Evaluate { value, skipped } => {
                    let value = value.small_integer(self.puzzle.base, &self.digits);
                    balance = value.expect("its size is bounded").div_euclid(skipped);
                }
                Action::ReadOff { letter, allowed, exclusive } => {
                    let digit = self.take_last_place(&mut balance);
                    if allowed & !(taken & exclusive) & 1 << digit == 0 {
                        return Ok(());
                    }
                    self.digits[letter] = digit;
                    taken |= 1 << digit & exclusive;
                }
                Action::Compare(symbol) => {
                    if self.take_last_place(&mut balance) != symbol.digit(&self.digits) {
                        return Ok(());
                    }
                }
                Action::ClearBalance => balance = 0,
                Action::Add { letter, factor } => {
                    balance += factor * i64::from(self.digits[letter])
                }
                Action::OpenColumn { constant } => {
                    balance = balance * i64::from(self.puzzle.base) + constant;
                }
                Action::CloseColumn { low, high } if (low..=high).contains(&balance) => {}
                Action::CheckColumn { ref letters, offset, slack }
                    if self.remainder(letters, offset) <= slack => {}
                Action::CheckLastPlaces { equation, modulus }
                    if self.may_hold(equation, modulus) => {}
                Action::Check(equation) if self.holds(equation)? => {}
                Action::CheckRemainder(division) if division.has_small_remainder(&self.digits) => {}
                _ => return Ok(()),
            }
        }
        // Solutions are counted one at a time, so 64 bits last for centuries.
        self.answer.count += 1;
        if self.answer.kept < self.keep {
            self.answer.kept += 1;
            self.answer.digits.extend_from_slice(&self.digits);
        }
        Ok(())
    }

    fn take_last_place(&self, number: &mut i64) -> u8 {
        let digit;
        (*number, digit) = number.div_mod_floor(&self.puzzle.base.into());
        digit as u8
    }

    fn check_stop(&mut self) -> Result<(), Box<Error>> {
        self.work += self.puzzle.text.len();
        if self.work > WORK_PER_CHECK {
            self.work = 0;
            if (self.is_stopped)() {
                return Err(Error::TimeLimit(self.answer.count).into());
            }
        }
        Ok(())
    }

    fn remainder(&self, letters: &[(usize, i64)], offset: i64) -> i64 {
        let terms = letters.iter().map(|&(letter, factor)| factor * i64::from(self.digits[letter]));
        (terms.sum::<i64>() + offset).rem_euclid(self.puzzle.base.into())
    }

    fn may_hold(&self, equation: &Equation, modulus: u64) -> bool {
        Residues { radix: self.puzzle.base, digits: &self.digits, modulus }.may_hold(equation)
    }

    #[inline(never)]
    fn holds(&self, equation: &Equation) -> Result<bool, Box<Error>> {
        if !self.may_hold(equation, residue::PRIME) {
            return Ok(false);
        }
        match Evaluator::new(self.puzzle, &self.digits, self.is_stopped).holds(equation) {
            Ok(holds) => Ok(holds),
            Err(Failure::DivisionByZero(_) | Failure::NotRational) => Ok(false),
            Err(Failure::OutOfTime) => Err(Error::TimeLimit(self.answer.count).into()),
            Err(Failure::TooLarge(at)) => {
                let message = format!(
                    "the answer depends on a number here that is too large to work out; \
                     the limit for a power is {MAX_POWER_BITS} bits, so use a smaller exponent"
                );
                Err(Error::TooLarge(at, message).into())
            }
        }
    }
}

/// The mask of the digits for which `factor * digit` is in `low..=high`; all for a factor of 0.
fn digits_within(factor: i64, low: i64, high: i64) -> u64 {
    let (low, high) = if factor < 0 { (-high, -low) } else { (low, high) };
    let (first, last) = match factor.abs() {
        0 => return u64::MAX,
        1 => (low, high),
        factor => (Integer::div_ceil(&low, &factor), Integer::div_floor(&high, &factor)),
    };
    let below = |digit: i64| (1u64 << digit.clamp(0, 63)) - 1;
    below(last + 1) & !below(first)
}
