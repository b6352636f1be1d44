//! How one solution comes apart, or why it does not, as text.

use std::io::{self, Write};

use quader_model::Cell;
use quader_model::moves::{Lock, Separation};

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
