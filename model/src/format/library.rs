//! The puzzles and piece sets that are part of the program.

use super::problem::{Draft, Problem};
use super::sets::burr;
use super::text;
use crate::{Piece, Puzzle};

/// A built-in puzzle or piece set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name that [`puzzle`] and [`pieces`] know it by, in any letter case.
    pub name: &'static str,
    /// What it is, in a few words.
    pub description: &'static str,
    text: &'static str,
}

macro_rules! entries {
    ($($name:literal: $description:literal,)+) => {
        &[$(Entry {
            name: $name,
            description: $description,
            text: include_str!(concat!("../../puzzles/", $name, ".quader")),
        }),+]
    };
}

/// All built-in puzzles, then the piece sets that have no target.
pub fn list() -> &'static [Entry] {
    entries! {
        "ct": "the c't-Puzzle, from the magazine's contest of 2003",
        "soma": "the Soma cube",
        "bedlam": "the Bedlam cube",
        "tetris-cube": "the Tetris cube",
        "ball-pyramid": "twelve pieces made of balls, and their pyramid",
        "lock-44": "a cube of six pieces and level 44, with or without turns",
        "lock-40": "a cube of five pieces and level 40, with or without turns",
        "lock-34": "a cube of five pieces and level 34, with or without turns",
        "lock-43": "a cube of six pieces and level 22; 43 by slides alone",
        "lock-39": "a cube of five pieces and level 5; 39 by slides alone",
        "lock-30": "a cube of six pieces and level 10; 30 by slides alone",
        "lock-27": "a cube of six pieces and level 6; 27 by slides alone",
        "tetrominoes": "the flat shapes of four cells",
        "pentominoes": "the flat shapes of five cells",
        "hexominoes": "the flat shapes of six cells",
        "tetracubes": "the shapes of four cubes, mirror twins apart",
        "pentacubes": "the shapes of five cubes, mirror twins apart",
        "tetrahexes": "the shapes of four hexagons",
        "pentahexes": "the shapes of five hexagons",
        "hexiamonds": "the shapes of six triangles",
        "heptiamonds": "the shapes of seven triangles",
    }
}

/// The built-in puzzle of this name. A piece set is no puzzle, as it has no target.
pub fn puzzle(name: &str) -> Option<Puzzle> {
    problem(name)?.puzzle.ok()
}

/// The built-in piece set of this name, or the pieces of the built-in puzzle.
pub fn pieces(name: &str) -> Option<Vec<Piece>> {
    Some(problem(name)?.into_parts().ok()?.pieces)
}

/// The names whose pieces are worked out, and what they are.
pub const MADE: [(&str, &str); 2] = [
    ("burr", "the six-piece burr, with uncut sticks; burr-8 has sticks of length 8"),
    ("notchable", "the sticks that a saw can cut, by their usual numbers; also notchable-8"),
];

pub(crate) fn problem(name: &str) -> Option<Problem> {
    if let Some(make) = burr::named(name) {
        let mut draft = Draft::new(name, None);
        match make() {
            Ok(puzzle) => (draft.puzzle, draft.note_equal) = (puzzle, false),
            Err(fault) => draft.fault = Some(super::error::Fault { line: None, cause: fault.0 }),
        }
        return Some(draft.finish(name, None));
    }
    let entry = list().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))?;
    Some(
        text::read(entry.text, text::VERSION, &|_| Err("a built-in file draws its pieces".into()))
            .ok()?
            .pop()?
            .finish(entry.name, None),
    )
}

pub(crate) fn has(name: &str) -> bool {
    list().iter().any(|entry| entry.name.eq_ignore_ascii_case(name)) || burr::named(name).is_some()
}

/// All names, for a message.
pub fn names() -> String {
    list().iter().map(|entry| entry.name).chain(MADE.map(|it| it.0)).collect::<Vec<_>>().join(", ")
}
