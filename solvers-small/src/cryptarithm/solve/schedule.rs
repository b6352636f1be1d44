//! Orders the search: which letter is chosen when, and what can be checked after each.
//!
//! A sum is taken column by column from the left. The search keeps one number, the *balance*: the
//! total of the columns so far, in units of the current one. The carry from the columns to the right
//! must cancel it. That carry has known bounds, so each letter has only a short range of digits,
//! and the last letter of the units has at most one.
//!
//! Other equations are filled in from the right. Where one side is a word, its digits are read off
//! the value of the other. Here a blank counts as a letter that need not differ from the others.

use std::cmp::Reverse;

use super::residue::MAX_MODULUS;
use crate::cryptarithm::Puzzle;
use crate::cryptarithm::division::Division;
use crate::cryptarithm::expression::{Equation, Expression, Symbol};
use crate::cryptarithm::sum::{Column, Sum};
use crate::cryptarithm::values::Values;

/// Only so many columns from the right are checked early, which keeps long sums quick to order.
const LOOK_AHEAD_COLUMNS: usize = 200;

pub enum Action<'a> {
    /// Try each free digit of the mask `allowed` for which `balance + factor * digit` is in `low..=high`.
    /// `exclusive` has all bits set for a letter, and none for a blank.
    Choose {
        letter: usize,
        allowed: u64,
        exclusive: u64,
        factor: i64,
        low: i64,
        high: i64,
    },
    /// Make the balance this value, without its last places, which divide it by `skipped`.
    Evaluate {
        value: &'a Expression,
        skipped: i64,
    },
    /// Take the last place off the balance, and give it to the letter.
    ReadOff {
        letter: usize,
        allowed: u64,
        exclusive: u64,
    },
    /// Take the last place off the balance. It must be this one.
    Compare(Symbol),
    ClearBalance,
    /// Add a letter that was chosen earlier to the balance.
    Add {
        letter: usize,
        factor: i64,
    },
    /// Move the balance one column to the right.
    OpenColumn {
        constant: i64,
    },
    /// The balance must be in `low..=high`, for a carry to cancel it.
    CloseColumn {
        low: i64,
        high: i64,
    },
    /// A column further right: `letters + offset`, modulo the base, must be at most `slack`.
    CheckColumn {
        letters: Vec<(usize, i64)>,
        offset: i64,
        slack: i64,
    },
    /// The last places of all words are known: the sides must agree modulo a power of the base.
    CheckLastPlaces {
        equation: &'a Equation,
        modulus: u64,
    },
    /// All letters of the equation are known.
    Check(&'a Equation),
    /// All letters of the divisor and the remainder are known.
    CheckRemainder(&'a Division),
}

/// A column that the schedule has not reached yet.
struct PendingColumn {
    column: Column,
    carry_in: (i64, i64),
    checked: bool,
}

impl PendingColumn {
    /// Some carry in makes the column a multiple of the base exactly if its letters plus the first
    /// number leave a remainder of at most the second.
    fn remainder_test(&self) -> (i64, i64) {
        let (least, greatest) = self.carry_in;
        (self.column.constant + greatest, greatest - least)
    }
}

/// An equation between a word and a polynomial, whose last places depend only on last places.
struct WordEquation<'a> {
    value: &'a Expression,
    word: &'a [Symbol],
    places_done: usize,
}

impl<'a> WordEquation<'a> {
    fn of(equation: &'a Equation, base: u8) -> Option<Self> {
        let Equation { left, right } = equation;
        [(left, right), (right, left)].into_iter().find_map(|(value, word)| {
            value.polynomial_bound(base).and(word.polynomial_bound(base))?;
            Some(Self { value, word: word.as_word()?, places_done: 0 })
        })
    }
}

pub struct Schedule<'a> {
    pub actions: Vec<Action<'a>>,
    base: u8,
    /// The indices from here on are blanks.
    letter_count: usize,
    allowed: Vec<Values>,
    chosen: Vec<bool>,
    /// Of the sum being scheduled, units first.
    pending: Vec<PendingColumn>,
    /// The equations that are no sums and not yet checked in full, each with its last modulus.
    open: Vec<(&'a Equation, u64)>,
    /// Those of them that are read off instead, once the sums are done.
    word_equations: Vec<WordEquation<'a>>,
    /// Those whose remainder has not been compared with the divisor yet.
    divisions: Vec<&'a Division>,
}

impl<'a> Schedule<'a> {
    pub fn new(puzzle: &'a Puzzle, allowed: Vec<Values>) -> Self {
        let mut schedule = Self {
            actions: Vec::with_capacity(32),
            base: puzzle.base,
            chosen: vec![false; allowed.len()],
            allowed,
            pending: Vec::with_capacity(8),
            open: Vec::new(),
            word_equations: Vec::new(),
            divisions: puzzle.divisions.iter().collect(),
            letter_count: puzzle.letters.len(),
        };
        let mut sums = Vec::new();
        for equation in &puzzle.equations {
            match Sum::of(&[(1, &equation.left), (-1, &equation.right)], puzzle.base) {
                Some(sum) => sums.push(sum),
                None => schedule.open.push((equation, 1)),
            }
        }
        schedule.add_checks();
        // A short sum has few solutions, which then narrow the long ones.
        sums.sort_by_key(|sum| sum.terms.iter().map(|term| term.word.len()).sum::<usize>());
        for sum in &sums {
            schedule.add_sum(sum);
        }
        schedule.open.retain(|(equation, _)| {
            let open_word = WordEquation::of(equation, puzzle.base);
            open_word.map(|open_word| schedule.word_equations.push(open_word)).is_none()
        });
        schedule.read_off();
        while let Some(letter) = schedule.next_letter() {
            schedule.choose(letter, 0, 0, 0);
            schedule.read_off();
        }
        schedule
    }

    fn exclusive(&self, letter: usize) -> u64 {
        if letter < self.letter_count { u64::MAX } else { 0 }
    }

    /// Adds the places of words that follow from the letters chosen so far.
    fn read_off(&mut self) {
        let has_news = |this: &Self, open_word: &WordEquation| {
            let open = this.lowest_open_place([open_word.value]);
            open.is_none_or(|(place, _)| place.min(open_word.word.len()) > open_word.places_done)
        };
        while let Some(index) =
            self.word_equations.iter().position(|open_word| has_news(self, open_word))
        {
            let WordEquation { value, word, places_done } = self.word_equations[index];
            let open = self.lowest_open_place([value]);
            let places = open.map_or(word.len(), |(place, _)| place.min(word.len()));
            let skipped = i64::from(self.base).pow(places_done as u32);
            self.actions.push(Action::Evaluate { value, skipped });
            for &symbol in word.iter().rev().take(places).skip(places_done) {
                self.actions.push(match symbol.letter().filter(|&letter| !self.chosen[letter]) {
                    Some(letter) => {
                        self.chosen[letter] = true;
                        let allowed = self.allowed[letter].digit_mask();
                        Action::ReadOff { letter, allowed, exclusive: self.exclusive(letter) }
                    }
                    None => Action::Compare(symbol),
                });
            }
            self.word_equations[index].places_done = places;
            if open.is_none() {
                self.actions.push(Action::CloseColumn { low: 0, high: 0 });
                self.word_equations.remove(index);
            }
            self.actions.push(Action::ClearBalance);
            self.add_checks();
        }
    }

    fn add_sum(&mut self, sum: &Sum) {
        let mut carry_in = (0, 0);
        for column in sum.columns() {
            let pending = PendingColumn { column, carry_in, checked: false };
            self.narrow_lone_letter(&pending);
            let range = |letter: usize, factor| self.allowed[letter].range_times(factor);
            carry_in = pending.column.carry_out(carry_in, self.base, range);
            self.pending.push(pending);
        }
        // Letters with hardly a choice go first: the digits that they take narrow all the others.
        for letter in 0..self.allowed.len() {
            if !self.chosen[letter] && self.allowed[letter].len() <= 2 {
                self.choose(letter, 0, 0, 0);
            }
        }
        while let Some(PendingColumn { column, carry_in, .. }) = self.pending.pop() {
            self.add_column(column, carry_in);
            self.look_ahead();
        }
    }

    /// A column with one letter limits it at once, where the search would get there only late.
    fn narrow_lone_letter(&mut self, pending: &PendingColumn) {
        let [(letter, factor)] = pending.column.letters[..] else { return };
        let (offset, slack) = pending.remainder_test();
        let fits = |digit: i64| (factor * digit + offset).rem_euclid(self.base.into()) <= slack;
        let left = self.allowed[letter].filter(fits);
        if left.len() == 1 && letter < self.letter_count {
            self.allowed[..self.letter_count]
                .iter_mut()
                .for_each(|digits| *digits = *digits - left);
        }
        self.allowed[letter] = left;
    }

    /// Checks the columns further right as soon as their letters are known, and completes those
    /// that leave a last letter few digits. Up to base 10 the search is short without this.
    fn look_ahead(&mut self) {
        let base = i64::from(self.base);
        if base <= 10 {
            return;
        }
        loop {
            let open_letters = |pending: &PendingColumn| {
                let letters = pending.column.letters.iter().map(|&(letter, _)| letter);
                letters.filter(|&letter| !self.chosen[letter]).collect::<Vec<_>>()
            };
            let useful =
                self.pending.iter().enumerate().take(LOOK_AHEAD_COLUMNS).filter(|(_, pending)| {
                    !pending.checked && pending.remainder_test().1 < base / 4
                });
            let readiest = useful.map(|(index, pending)| (index, open_letters(pending)));
            let Some((index, open)) = readiest.min_by_key(|(_, open)| open.len()) else { return };
            match open[..] {
                [] => {}
                [letter] => self.choose(letter, 0, 0, 0),
                _ => return,
            }
            let pending = &mut self.pending[index];
            pending.checked = true;
            let (offset, slack) = pending.remainder_test();
            let letters = pending.column.letters.clone();
            self.actions.push(Action::CheckColumn { letters, offset, slack });
        }
    }

    fn add_column(&mut self, mut column: Column, (least_carry, greatest_carry): (i64, i64)) {
        self.actions.push(Action::OpenColumn { constant: column.constant });
        column.letters.sort_by_key(|&(letter, f)| (!self.chosen[letter], Reverse(f.abs())));
        // The balance must stay where the letters still to come, with the carry, can cancel it.
        let (mut low, mut high) = (-greatest_carry, -least_carry);
        for &(letter, factor) in &column.letters {
            let (least, greatest) = self.allowed[letter].range_times(factor);
            (low, high) = (low - greatest, high - least);
        }
        for &(letter, factor) in &column.letters {
            let (least, greatest) = self.allowed[letter].range_times(factor);
            (low, high) = (low + greatest, high + least);
            if self.chosen[letter] {
                self.actions.push(Action::Add { letter, factor });
            } else {
                self.choose(letter, factor, low, high);
            }
        }
        self.actions.push(Action::CloseColumn { low, high });
    }

    fn choose(&mut self, letter: usize, factor: i64, low: i64, high: i64) {
        let allowed = self.allowed[letter].digit_mask();
        let exclusive = self.exclusive(letter);
        self.actions.push(Action::Choose { letter, allowed, exclusive, factor, low, high });
        self.chosen[letter] = true;
        self.add_checks();
    }

    /// The open letter that the first open equation needs soonest, else any open letter.
    fn next_letter(&self) -> Option<usize> {
        let needed = match (self.word_equations.first(), self.open.first()) {
            (Some(open_word), _) => self.lowest_open_place([open_word.value]),
            (_, open) => {
                open.and_then(|(open, _)| self.lowest_open_place([&open.left, &open.right]))
            }
        };
        needed.map(|(_, letter)| letter).or_else(|| self.chosen.iter().position(|chosen| !chosen))
    }

    /// The place nearest the units that has an open letter, with that letter.
    /// An exponent counts as units throughout, since all its places bear on the last of the power.
    fn lowest_open_place<const N: usize>(&self, sides: [&Expression; N]) -> Option<(usize, usize)> {
        let open_place = |part: &Expression| {
            let Expression::Word(word) = part else { return None };
            word.iter().rev().enumerate().find_map(|(place, symbol)| {
                symbol.letter().filter(|&letter| !self.chosen[letter]).map(|letter| (place, letter))
            })
        };
        let mut places = Vec::new();
        let mut visit = |part: &Expression| match part {
            Expression::Power { exponent, .. } => exponent.walk(&mut |part| {
                places.extend(open_place(part).map(|(_, letter)| (0, letter)));
            }),
            _ => places.extend(open_place(part)),
        };
        sides.iter().for_each(|side| side.walk(&mut visit));
        places.into_iter().min()
    }

    fn add_checks(&mut self) {
        let ready = self.divisions.extract_if(.., |division| {
            let places = division.divisor.iter().chain(division.remainder());
            places.filter_map(|place| place.letter()).all(|letter| self.chosen[letter])
        });
        self.actions.extend(ready.map(Action::CheckRemainder));
        for (equation, checked) in std::mem::take(&mut self.open) {
            let Some((places, _)) = self.lowest_open_place([&equation.left, &equation.right])
            else {
                self.actions.push(Action::Check(equation));
                continue;
            };
            let base = u64::from(self.base);
            let powers = std::iter::successors(Some(1), |power| Some(power * base));
            let modulus = powers
                .take(places + 1)
                .take_while(|&power| power <= MAX_MODULUS)
                .last()
                .unwrap_or(1);
            if modulus > checked {
                self.actions.push(Action::CheckLastPlaces { equation, modulus });
            }
            self.open.push((equation, modulus));
        }
    }
}
