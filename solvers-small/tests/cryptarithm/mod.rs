//! Tests of the cryptarithm solver, through its public interface.

mod algebra;
mod answers;
mod dividing;
mod explaining;
mod fuzz;
mod generating;
mod plain;
mod proof;
mod random;
mod reading;
mod reason;

use quader_solvers_small::cryptarithm::{Answer, Error, Options, Puzzle};

/// Puzzles with their published numbers of solutions.
fn known() -> impl Iterator<Item = (&'static str, u64)> {
    let rows = include_str!("known.tsv").lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(|(puzzle, count)| (puzzle, count.parse().unwrap()))
}

fn options(base: u8, leading_zeros: bool, given: &[(char, u8)]) -> Options {
    let given = given.iter().map(|&(letter, digit)| (letter.into(), digit)).collect();
    Options { base, leading_zeros, given }
}

fn parse(text: &str) -> Result<Puzzle, Error> {
    Puzzle::parse(text, &Options::default())
}

fn solve(text: &str, options: &Options) -> Result<Answer, Error> {
    Puzzle::parse(text, options)?.solve(usize::MAX, &|| false)
}

fn sorted_solutions(answer: &Answer) -> Vec<Vec<u8>> {
    answer.solutions().into_iter().map(<[u8]>::to_vec).collect()
}
