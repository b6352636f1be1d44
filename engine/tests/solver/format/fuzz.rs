//! Seeded mutation of valid files. `QUADER_FUZZ_ROUNDS` makes it run longer.

use quader_engine::{Grid, format};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::grids::PUZZLES;
use super::json::as_json;
use super::writers::{as_text, as_xmpuzzle, assert_same_shapes};
use super::{TEXT, XML, gzip, parts};

const SPLICES: &str = "0 1 -1 63 64 256 32768 -32768 65536 2147483647 4294967295 4294967296 \
                       18446744073709551616 # + _ . | ( ) \" // --- \n \r \t : , x < > /> </ & &#27; \
                       <![CDATA[ <!-- é \u{a0} \u{2028} \u{feff} \x1b \0 at fixed mirror box copies";

fn mutate(file: &mut Vec<u8>, splices: &[&str], random: &mut Pcg64) {
    let mut span = || {
        let start = random.random_range(0..=file.len());
        let longest = *[0, 1, 4, 40].choose(random).unwrap();
        start..file.len().min(start + random.random_range(0..=longest))
    };
    let (mut place, other) = (span(), span());
    let splice = splices.choose(random).unwrap().as_bytes();
    let new = match random.random_range(0..6) {
        0 => Vec::new(),
        1 => vec![random.random()],
        2 => file[other].to_vec(),
        3 => splice.to_vec(),
        _ => {
            // Replace the next number, which keeps most of the syntax whole.
            let run = |from: usize, digits| {
                from + file[from..].iter().take_while(|b| b.is_ascii_digit() == digits).count()
            };
            place.start = run(place.start, false);
            place.end = run(place.start, true);
            splices[..13].choose(random).unwrap().as_bytes().to_vec()
        }
    };
    file.splice(place, new);
}

/// Either the file gets a clean error, or its puzzles are valid and survive every writer.
fn is_accepted(file: &[u8]) -> bool {
    let check = |error: format::ReadError| {
        let message = error.to_string();
        assert!(message.starts_with("test") && !message.contains(char::is_control), "{message:?}");
    };
    let Ok(problems) = format::read(file, "test").map_err(check) else { return false };
    assert!(!problems.is_empty());
    for problem in problems {
        assert_eq!(problem.puzzle.as_ref().map_or(Ok(()), |puzzle| puzzle.validate()), Ok(()));
        let Ok(puzzle) = problem.into_parts().map_err(check) else { continue };
        let one = std::slice::from_ref(&puzzle);
        let again = parts(as_text(one)).remove(0);
        assert_same_shapes(&puzzle, &again);
        // JSON keeps the order of cells, and a drawing has only one.
        let mut target = puzzle.target.clone();
        target.cells.sort_unstable();
        assert_eq!((&target, puzzle.max_holes), (&again.target, again.max_holes));
        assert_eq!(puzzle.colour_fits, again.colour_fits);
        assert_eq!(parts(as_json(one)), one);
        if let Ok(file) = as_xmpuzzle(one) {
            let stored = parts(file).remove(0);
            // Hexagons come back as balls.
            if puzzle.grid != Grid::Hexagons {
                assert_same_shapes(&puzzle, &stored);
            }
        }
    }
    true
}

fn fuzz(seed_file: &str) {
    let rounds = std::env::var("QUADER_FUZZ_ROUNDS").map_or(5000, |text| text.parse().unwrap());
    let splices: Vec<_> = SPLICES.split(' ').chain([" "]).collect();
    let mut accepted = 0;
    for round in 0..rounds {
        let random = &mut Pcg64::seed_from_u64(round);
        let mut file = seed_file.as_bytes().to_vec();
        for _ in 0..random.random_range(1..=4) {
            mutate(&mut file, &splices, random);
        }
        if round % 32 == 0 {
            file = gzip(&file);
            mutate(&mut file, &splices, random);
        }
        match std::panic::catch_unwind(|| is_accepted(&file)) {
            Ok(yes) => accepted += u64::from(yes),
            Err(_) => panic!("round {round} failed on b\"{}\"", file.escape_ascii()),
        }
    }
    assert!(
        (rounds / 20..rounds).contains(&accepted),
        "{accepted} of {rounds} files were accepted"
    );
}

#[test]
fn the_text_reader_survives_mutations() {
    fuzz(TEXT);
}

#[test]
fn drawings_on_other_grids_survive_mutations() {
    fuzz(&PUZZLES.map(|file| format!("puzzle p\n{file}\n"))[..4].concat());
}

#[test]
fn pasted_drawings_survive_mutations() {
    fuzz(
        "puzzle a\nAAB\nABB\npuzzle b\ntarget\n|1|1|\n|-|-|\n|1|0|\npiece\n[(0, 0), (2, 1)]\npiece\n■ □\n■ ■",
    );
}

#[test]
fn the_xmpuzzle_reader_survives_mutations() {
    fuzz(XML);
}

#[test]
fn the_json_reader_survives_mutations() {
    let puzzles = parts(XML);
    fuzz(&(as_json(&puzzles) + r#"{"pieces": ["soma:V", {"box": [1, 2]}], "box": "2x3"}"#));
}
