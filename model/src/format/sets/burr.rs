//! The six-piece burr: its target, its uncut sticks, and the sticks that a saw can make.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Cell, Grid, InvalidPuzzle, Piece, Puzzle, Target, TargetCell};

/// The cells that may be cut from a stick along `x`, whose middle lies between -1 and 0. A stick's
/// usual number is 1, plus 2 to the power of the place here of each cell that it lacks.
const CUTTABLE: [[i32; 3]; 12] = [
    [-2, 1, 1],
    [-1, 1, 1],
    [0, 1, 1],
    [1, 1, 1],
    [-2, 0, 1],
    [-1, 0, 1],
    [0, 0, 1],
    [1, 0, 1],
    [-1, 1, 0],
    [0, 1, 0],
    [-1, 0, 0],
    [0, 0, 0],
];

fn stick(length: i32) -> impl Iterator<Item = [i32; 3]> {
    (0..4 * length).map(move |i| [i % length - length / 2, i / length % 2, i / length / 2])
}

fn checked(length: u32) -> Result<i32, InvalidPuzzle> {
    let fault = || {
        InvalidPuzzle(format!(
            "a burr's sticks are 6, 8, and so on up to 20 cells long, not {length}"
        ))
    };
    (length.is_multiple_of(2) && (6..=20).contains(&length))
        .then_some(length as i32)
        .ok_or_else(fault)
}

/// The six-piece burr with sticks of this length. Its pieces are blanks, whose cuttable cells are
/// spare, and its hidden cells are optional.
///
/// # Errors
/// Unless the length is even, and from 6 to 20.
pub fn burr(length: u32) -> Result<Puzzle, InvalidPuzzle> {
    let (length, mut owners) = (checked(length)?, BTreeMap::<Cell, u32>::new());
    let blanks = Vec::from_iter(('A'..='F').zip(0..).map(|(name, place): (_, usize)| {
        // Each stick has its cuttable half inside.
        let laid = |[x, y, z]: [i32; 3]| {
            let along_x = if place % 2 == 0 { [x, y - 1, z - 2] } else { [x, -y, 1 - z] };
            Cell::from([0, 1, 2].map(|axis| along_x[(axis + place / 2) % 3] + length / 2))
        };
        stick(length).for_each(|cell| *owners.entry(laid(cell)).or_default() += 1);
        let sorted = |cells: Vec<_>| BTreeSet::from_iter(cells.into_iter().map(laid));
        let (spare, kept) = stick(length).partition(|cell| CUTTABLE.contains(cell));
        Piece { spare: Vec::from_iter(sorted(spare)), ..Piece::new(name, sorted(kept)) }
    }));
    let cells = owners
        .into_iter()
        .map(|(at, owners)| TargetCell { optional: owners > 1, ..TargetCell::new(at) });
    Ok(Puzzle::new(format!("burr-{length}"), Target { cells: cells.collect() }, blanks))
}

/// The 59 notchable sticks, each named by the least number that one of its positions has.
fn notchable(length: u32) -> Result<Puzzle, InvalidPuzzle> {
    let (length, mut seen) = (checked(length)?, BTreeSet::new());
    let sticks = (0..1 << CUTTABLE.len()).filter_map(|cuts: u32| {
        let is_cut =
            |cell| CUTTABLE.iter().position(|&it| it == cell).is_some_and(|it| cuts >> it & 1 != 0);
        // A saw cuts right across the stick.
        let is_sawn = |[x, y, z]: [i32; 3]| {
            !is_cut([x, y, z]) || is_cut([x, 1 - y, z]) || is_cut([x, y, 1 - z])
        };
        let cells =
            stick(length).filter(|&cell| !is_cut(cell)).map(|[x, y, z]| [x + length / 2, y, z]);
        let piece =
            CUTTABLE.into_iter().all(is_sawn).then(|| Piece::new((cuts + 1).to_string(), cells))?;
        (piece.is_joined(Grid::Cubes) && seen.insert(crate::equal::form(Grid::Cubes, &piece)))
            .then_some(piece)
    });
    Ok(Puzzle::new("notchable", Target { cells: Vec::new() }, sticks.collect()))
}

/// What `burr`, `notchable`, or either with a length such as `burr-8`, stands for.
pub(in crate::format) fn named(
    name: &str,
) -> Option<impl FnOnce() -> Result<Puzzle, InvalidPuzzle> + use<>> {
    let (stem, length) = name
        .split_once('-')
        .map_or(Some((name, 6)), |(stem, it)| Some((stem, it.parse().ok()?)))?;
    let make = match &*stem.to_ascii_lowercase() {
        "burr" => burr,
        "notchable" => notchable,
        _ => return None,
    };
    Some(move || make(length))
}
