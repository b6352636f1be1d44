//! Feeds the parser mutated puzzles. Set `QUADER_FUZZ_ROUNDS` for a longer run.

use std::time::{Duration, Instant};

use quader_solvers_small::cryptarithm::{Options, Puzzle};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::cryptarithm::{known, options, solve};

const LAYOUTS: &[&str] = &[
    "  A?C\n x D_\n---\n  FG?\n IJK\n---\n ??MN",
    "  S E N D\n+ M O R E\n-----\nM O N E Y",
    "a×(b−c)²==ä;\r\nA x 2=C",
    "-A^-(B/2)=1/C=[D]**0",
    "AB / C = D R E",
    "     K?V\n    ----\nS ) FKTH\n    FN\n    --\n     ETH\n    -ENV\n       F",
    "Easy: □□ x A = 1□?",
];
const PIECES: &[&str] = &[
    "+",
    "-",
    "*",
    "/",
    "^",
    "=",
    "(",
    ")",
    ";",
    " ",
    "\n",
    "\r",
    "\n--\n",
    "#",
    "0",
    "1",
    "9",
    "A",
    "x",
    "ß",
    "ŉ",
    "İ",
    "字",
    "ı",
    "?",
    "_",
    "|",
    "👍🏽",
    "\u{200d}",
    "²",
    "\u{308}",
    "\u{345}",
    "\u{feff}",
    "\0",
    "/0",
    "^0",
    "^(1/2)",
    "^-",
    "^9^9",
    "9223372036854775807",
    "*4294967296",
];

fn mutate(text: &mut Vec<char>, rng: &mut Pcg64) {
    let start = rng.random_range(0..=text.len());
    let end = text.len().min(start + rng.random_range(0..6));
    let (range, new) = match rng.random_range(0..10) {
        0..=2 => (start..end, Vec::new()),
        3 => (start..start, text[start..end].repeat(rng.random_range(1..40))),
        4 => (start..end, char::from_u32(rng.random_range(0..0x3000)).into_iter().collect()),
        _ => (start..start, PIECES.choose(rng).unwrap().chars().collect()),
    };
    text.splice(range, new);
}

/// Whether the text was a puzzle.
fn check(text: &str, options: &Options, explain: bool) -> bool {
    let puzzle = match Puzzle::parse(text, options) {
        Ok(puzzle) => puzzle,
        Err(error) => {
            let at = error.position().unwrap();
            let line =
                text.lines().flat_map(|line| line.split('\r')).nth(at.line - 1).unwrap_or("");
            assert!(
                (1..=line.chars().count() + 1).contains(&at.column),
                "{at} is outside the text"
            );
            assert!(!error.to_string().contains(char::is_control));
            return false;
        }
    };
    let again = Puzzle::parse(&puzzle.to_string(), options).unwrap();
    let names = |it: &Puzzle| Vec::from_iter(it.letters.iter().map(|&c| it.name(c).into_owned()));
    assert_eq!((again.to_string(), names(&again)), (puzzle.to_string(), names(&puzzle)));
    let start = Instant::now();
    if let Ok(answer) = puzzle.solve(1, &|| start.elapsed() > Duration::from_millis(1))
        && let Some(digits) = answer.solutions().pop().filter(|_| options.base <= 10)
        && let Ok(filled) = solve(&puzzle.fill(digits), options)
    {
        assert_eq!(filled.count, 1, "{digits:?} is no solution");
    }
    if explain && let Ok(explanation) = puzzle.explain() {
        assert!(!explanation.steps.is_empty());
    }
    true
}

#[test]
fn mutated_puzzles_are_read_faithfully_or_refused_with_a_place() {
    let rounds = std::env::var("QUADER_FUZZ_ROUNDS").map_or(4000, |text| text.parse().unwrap());
    let seeds: Vec<_> = known().map(|(text, _)| text).chain(LAYOUTS.repeat(4)).collect();
    let mut rng = Pcg64::seed_from_u64(1);
    let mut accepted = 0;
    for round in 0..rounds {
        let mut text: Vec<char> = seeds.choose(&mut rng).unwrap().chars().collect();
        for _ in 0..rng.random_range(1..5) {
            mutate(&mut text, &mut rng);
        }
        let text = String::from_iter(text);
        let options =
            options(*[2, 10, 10, 10, 10, 36].choose(&mut rng).unwrap(), rng.random(), &[]);
        // Explaining is slow, above all in a large base.
        let explain = round % 50 == 0 && options.base <= 10;
        let outcome = std::panic::catch_unwind(|| check(&text, &options, explain));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("failed on {text:?} {options:?}")));
    }
    assert!(accepted > rounds / 10 && accepted < rounds, "{accepted} were puzzles");
}
