//! Whether a sum of two words has exactly one solution, from the known ways to fill in its two ends.
//!
//! A way of the left end fits those of the right that give each shared letter the same digit, and
//! leave the digits of its other letters unused. That takes one `and` of bit sets for each letter.

use std::ops::ControlFlow;

use super::block::{
    ABSENT, Block, ByDigit, Column, Ends, Filling, IndexedWays, MAX_COLUMNS, MAX_LETTERS,
    WAYS_IN_A_SET, Way, WaySet,
};
use super::columns::members;

impl Ends {
    /// `sum` has two columns or more, units first.
    pub fn is_unique(&mut self, sum: &[Column]) -> bool {
        let (right, rest) = sum.split_at(sum.len().div_ceil(2).min(MAX_COLUMNS));
        let (middle, left) = rest.split_at(rest.len().saturating_sub(MAX_COLUMNS));
        let (left, right) = (Block::new(left), Block::new(right));
        let (base, (of_left, of_right)) = (self.base, self.of(&left, &right));
        let mut solutions = 0;
        for (out, into) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            if middle.is_empty() && out != into {
                break;
            }
            let count = |ways: [&Way; 2]| {
                let mut filling = Filling::new();
                for (block, way) in [&left, &right].into_iter().zip(ways) {
                    block
                        .letters()
                        .zip(way)
                        .for_each(|(letter, &digit)| filling.set(letter, digit));
                }
                filling.extend(middle, out, base, &mut |_, carry| {
                    solutions += u32::from(carry == into);
                });
                if solutions < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let ways = (&of_left[usize::from(into)][..], &of_right[usize::from(out)]);
            if visit_fitting((&left, &right), ways, count).is_break() {
                return false;
            }
        }
        solutions == 1
    }
}

/// Shows each way of the left end with each of the right end that fits it.
fn visit_fitting(
    (left, right): (&Block, &Block),
    (of_left, of_right): (&[Way], &IndexedWays),
    mut visit: impl FnMut([&Way; 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let unused = right.letters().count();
    let indices = of_right.index.chunks(unused + 1);
    for (index, ways) in indices.zip(of_right.ways.chunks(WAYS_IN_A_SET)) {
        let mut rows = [&index[unused]; MAX_LETTERS];
        for (row, letter) in rows.iter_mut().zip(left.letters()) {
            let number = right.numbers[letter];
            *row = &index[if number == ABSENT { unused } else { number.into() }];
        }
        let next_fitting = match left.letters().count() {
            1 => next_fitting::<1>,
            2 => next_fitting::<2>,
            3 => next_fitting::<3>,
            4 => next_fitting::<4>,
            5 => next_fitting::<5>,
            6 => next_fitting::<6>,
            7 => next_fitting::<7>,
            8 => next_fitting::<8>,
            _ => next_fitting::<9>,
        };
        let mut rest = of_left.iter();
        while let Some((way, fitting)) = next_fitting(&mut rest, &rows) {
            for (ways, word) in ways.chunks(64).zip(fitting) {
                members(word).try_for_each(|number| visit([way, &ways[number as usize]]))?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// The next of `ways` that some ways of the other end fit, with those.
fn next_fitting<'a, const LETTERS: usize>(
    ways: &mut std::slice::Iter<'a, Way>,
    rows: &[&ByDigit; MAX_LETTERS],
) -> Option<(&'a Way, WaySet)> {
    // Plain loops, since a `fold` was not inlined here.
    for way in ways {
        let mut fitting: WaySet = [u64::MAX; 4];
        for letter in 0..LETTERS {
            let these = &rows[letter][usize::from(way[letter])];
            for word in 0..fitting.len() {
                fitting[word] &= these[word];
            }
        }
        if fitting[0] | fitting[1] | fitting[2] | fitting[3] != 0 {
            return Some((way, fitting));
        }
    }
    None
}
