//! Plans from arithmetic alone: a bound for the search, and the answer where it is too large.

use num_integer::Integer;

use super::condense::tidy;
use super::plan::{Draft, Move};
use super::{Puzzle, Repeat};

/// Plans without preparation, from any two of the glasses.
pub(super) fn sums(puzzle: &Puzzle) -> impl Iterator<Item = Draft> {
    let glasses = puzzle.capacities.len();
    (0..glasses).flat_map(move |a| (0..glasses).filter_map(move |b| as_sum(puzzle, a, b)))
}

/// Plans with preparation. There are some whenever the gcd of the capacities divides the target.
pub(super) fn differences(puzzle: &Puzzle) -> impl Iterator<Item = Draft> {
    (0..puzzle.capacities.len()).filter_map(|main| as_difference(puzzle, main))
}

/// Writes the target as `m * a + n * b`, and runs one glass after the other.
fn as_sum(puzzle: &Puzzle, a: usize, b: usize) -> Option<Draft> {
    let (run_a, run_b) = (puzzle.capacities[a], puzzle.capacities[b]);
    let n = least_multiplier(run_b, puzzle.target.into(), run_a)?;
    let m = puzzle.target.checked_sub(n.checked_mul(run_b)?)? / run_a;
    let measurement = tidy([Move::solo(a, m), Move::solo(b, n)]);
    Some(Draft { measurement, waits: (m + n).into(), ..Draft::default() })
}

/// Writes the target as runs of `main` less runs of the others. `main` runs throughout, while
/// the others run in turn; the measurement starts when they are done.
fn as_difference(puzzle: &Puzzle, main: usize) -> Option<Draft> {
    let period = puzzle.capacities[main];
    let mut draft = Draft::default();
    let mut end = u128::from(puzzle.target);
    // `end` must become a multiple of `period`. Each glass removes the part of the remainder
    // that the glasses before it cannot. It stops short of ever running out together with `main`.
    for (glass, &run) in puzzle.capacities.iter().enumerate().rev() {
        let modulus = puzzle.capacities[..glass].iter().fold(period, |gcd, run| gcd.gcd(run));
        let times = least_multiplier(run, -i128::try_from(end).ok()?, modulus)?;
        if times > 0 {
            let repeat = Repeat { glass, times, keep_running: Some(main) };
            draft.preparation.insert(0, Move::Repeat(repeat));
            draft.waits += u128::from(times);
            end += u128::from(times) * u128::from(run);
        }
    }
    let (full_runs, rest) = puzzle.target.div_rem(&period);
    let let_run_out = (rest > 0).then(|| Move::Turn(Vec::new()));
    draft.measurement = tidy(let_run_out.into_iter().chain([Move::solo(main, full_runs)]));
    draft.waits += end / u128::from(period);
    draft.prep_ticks = end - u128::from(puzzle.target);
    Some(draft)
}

/// The least `n` for which `n * factor` and `wanted` are equal modulo `modulus`.
fn least_multiplier(factor: u64, wanted: i128, modulus: u64) -> Option<u64> {
    let bezout = i128::from(factor).extended_gcd(&modulus.into());
    let stride = i128::from(modulus) / bezout.gcd;
    let (quotient, remainder) = wanted.div_rem(&bezout.gcd);
    (remainder == 0).then(|| (quotient % stride * bezout.x).rem_euclid(stride) as u64)
}
