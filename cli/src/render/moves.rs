//! How one solution comes apart, or why it does not, as text or as keys of a JSON object.

use std::io::{self, Write};

use quader_engine::Cell;
use quader_engine::apart::{Lock, Separation};
use serde::Serialize;

/// Pieces are indices into the solution's `pieces`.
#[derive(Serialize)]
pub struct JsonMoves<'a> {
    level: u32,
    level_string: String,
    moves: Vec<JsonMove<'a>>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    pieces: &'a [usize],
    step: [i32; 3],
    distance: Option<u32>,
    part: &'a [usize],
}

impl<'a> JsonMoves<'a> {
    pub fn new(separation: &'a Separation) -> Self {
        let moves = separation.all_moves().map(|(part, slide)| JsonMove {
            pieces: &slide.pieces,
            step: slide.step.axes(),
            distance: slide.distance,
            part: &part.pieces,
        });
        Self {
            level: separation.level(),
            level_string: separation.level_string(),
            moves: moves.collect(),
        }
    }
}

#[derive(Serialize)]
pub struct JsonLock<'a> {
    lock: &'a [usize],
    lock_is_smallest: bool,
}

impl<'a> JsonLock<'a> {
    pub fn new(lock: &'a Lock) -> Self {
        Self { lock: &lock.pieces, lock_is_smallest: lock.smallest }
    }
}

/// "level 5", or "level 5 (5.2)" if later parts need more than one move.
pub fn level(separation: &Separation) -> String {
    match (separation.level(), separation.level_string()) {
        (level, all) if all.contains('.') => format!("level {level} ({all})"),
        (level, _) => format!("level {level}"),
    }
}

/// A numbered line for each move. `labels` has one entry for each placed piece.
pub fn write(separation: &Separation, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
    for (number, (_, slide)) in (1..).zip(separation.all_moves()) {
        let far = slide.distance.map_or("and out".into(), |distance| format!("by {distance}"));
        writeln!(
            out,
            "{number:>3}. {} {} {far}",
            names(&slide.pieces, labels),
            direction(slide.step)
        )?;
    }
    Ok(())
}

/// "A and B lock, and no fewer pieces do".
pub fn lock(lock: &Lock, labels: &[String]) -> String {
    let names = names(&lock.pieces, labels);
    match (lock.pieces.len(), lock.smallest) {
        (0 | 1, _) => "it has no two pieces to separate".into(),
        (2, _) => format!("{names} lock"),
        (_, true) => format!("{names} lock, and no fewer pieces do"),
        (_, false) => format!("{names} lock; fewer pieces may too"),
    }
}

fn names(pieces: &[usize], labels: &[String]) -> String {
    let names: Vec<_> = pieces.iter().map(|&piece| labels[piece].as_str()).collect();
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// "-y", or "+x+y" along a slanted row of prisms.
fn direction(step: Cell) -> String {
    let axes = step.axes().into_iter().zip(['x', 'y', 'z']).filter(|axis| axis.0 != 0);
    axes.flat_map(|(part, name)| [if part > 0 { '+' } else { '-' }, name]).collect()
}
