//! Times the cryptarithm solver on the table of known puzzles, and checks each count.
//!
//! Run it with `cargo bench -p quader-solvers-small --bench cryptarithm [-- PUZZLE]`.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use quader_solvers_small::cryptarithm::{Options, Puzzle};

const KNOWN: &str = include_str!("../tests/cryptarithm/known.tsv");

fn main() -> Result<(), Box<dyn Error>> {
    let only = std::env::args().skip(1).find(|arg| arg.contains('='));
    let mut out = io::stdout().lock();
    writeln!(out, "puzzle\tsolutions\tsolve_us\tparse_and_solve_us")?;
    for (text, expected) in KNOWN.lines().skip(1).filter_map(|row| row.split_once('\t')) {
        if only.as_ref().is_some_and(|only| only != text) {
            continue;
        }
        let parse = || Puzzle::parse(black_box(text), &Options::default());
        let puzzle = parse()?;
        let count = puzzle.solve(usize::MAX, &|| false)?.count;
        if count != expected.parse()? {
            return Err(format!("{text}: found {count} solutions, expected {expected}").into());
        }
        let solve = median_micros(|| black_box(&puzzle).solve(usize::MAX, &|| false));
        let both = median_micros(|| parse()?.solve(usize::MAX, &|| false));
        writeln!(out, "{text}\t{count}\t{solve:.2}\t{both:.2}")?;
    }
    Ok(())
}

/// The median time of single runs: at least 5, and as many as fit in 40 ms.
fn median_micros<T>(run: impl Fn() -> T) -> f64 {
    let begin = Instant::now();
    let mut times = Vec::new();
    while times.len() < 5 || begin.elapsed() < Duration::from_millis(40) {
        let start = Instant::now();
        black_box(run());
        times.push(start.elapsed());
    }
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e6
}
