//! How one solution comes apart, or why it does not, as text.

use std::io::{self, Write};

use quader_model::moves::{Lock, QuarterTurn, Separation, WithTurns};
use quader_model::{Cell, Solution};

/// A shift under this, in cells, is not worth a word.
const SLIGHT: f64 = 0.05;

/// The level of a solution that was taken apart, or why it has none. `labels` gives one for each
/// placed piece.
pub fn verdict(solution: &Solution, labels: impl FnOnce() -> Vec<String>) -> Option<String> {
    let slides = solution.separation.as_ref();
    let locked = solution.lock.as_ref().map(|it| lock(it, &labels()));
    let Some(with_turns) = solution.with_turns.as_deref() else {
        return slides.map(level).or(locked);
    };
    let locked = locked.map(|lock| format!("; against slides, {lock}")).unwrap_or_default();
    Some(match (with_turns, slides) {
        (WithTurns::Opens { separation, gap, least_gap }, _) => {
            let slides = slides.map(|it| format!("; level {} by slides", it.level()));
            let other =
                (least_gap < gap).then(|| format!("; other moves need only {least_gap} mm"));
            let (level, slides) = (level(separation), slides.or(other));
            format!("{level} with turns, from a gap of {gap} mm{}", slides.unwrap_or_default())
        }
        (_, Some(slides)) => format!("{} by slides; a turn may shorten it", level(slides)),
        (WithTurns::Closed { opening_gap }, _) => {
            let gap = opening_gap.map(|gap| format!(", but turns open it at a gap of {gap} mm"));
            format!("no way found{}{locked}", gap.unwrap_or_default())
        }
        (WithTurns::Undecided, _) => {
            format!("no way found before the search passed its limit{locked}")
        }
    })
}

/// What a picture of the moves says of turns, in sentences.
pub(crate) fn remark(solution: &Solution) -> Option<String> {
    let WithTurns::Opens { gap, .. } = solution.with_turns.as_deref()? else {
        return Some("The search for a shortcut by turns was cut short.".into());
    };
    let slides = solution
        .separation
        .as_ref()
        .map(|it| format!(" By slides alone, the level is {}.", it.level()));
    Some(format!("These moves need a gap of {gap} mm.{}", slides.unwrap_or_default()))
}

/// "level 5", or "level 5 (5.2)" if later parts need more than one move.
fn level(separation: &Separation) -> String {
    match (separation.level(), separation.level_string()) {
        (level, all) if all.contains(['.', 't']) => format!("level {level} ({all})"),
        (level, _) => format!("level {level}"),
    }
}

/// A numbered line for each move. `labels` has one entry for each placed piece.
pub fn write(separation: &Separation, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
    for (number, (_, it)) in (1..).zip(separation.all_moves()) {
        let words = match (&it.turn, it.distance) {
            (Some(turn), _) => turning(turn, it.pieces.len()),
            (None, Some(distance)) => format!("{} by {distance}", direction(it.step)),
            (None, None) => format!("{} and out", direction(it.step)),
        };
        writeln!(out, "{number:>3}. {} {words}", names(&it.pieces, labels))?;
    }
    Ok(())
}

fn turning(turn: &QuarterTurn, pieces: usize) -> String {
    let across = (turn.from + turn.to).axes().into_iter().zip(['x', 'y', 'z']).zip(turn.pivot);
    let line = Vec::from_iter(
        across.filter(|it| it.0.0 != 0).map(|((_, name), at)| format!("{name}={at}")),
    );
    let (verb, [from, to]) =
        (if pieces == 1 { "turns" } else { "turn" }, [turn.from, turn.to].map(direction));
    format!(
        "{verb} a quarter from {from} to {to}, about the line {}{}",
        line.join(", "),
        shifting(turn)
    )
}

/// What follows the words for a turn that shifts on the way.
pub(crate) fn shifting(turn: &QuarterTurn) -> String {
    match turn.shift() {
        ..SLIGHT => String::new(),
        most => format!(", shifting by up to {most:.1} cells on the way"),
    }
}

/// "A and B lock, and no fewer pieces do".
fn lock(lock: &Lock, labels: &[String]) -> String {
    let names = names(&lock.pieces, labels);
    match (lock.pieces.len(), lock.smallest) {
        (0 | 1, _) => "it has no two pieces to separate".into(),
        (2, _) => format!("{names} lock"),
        (_, true) => format!("{names} lock, and no fewer pieces do"),
        (_, false) => format!("{names} lock; fewer pieces may too"),
    }
}

pub(crate) fn names(pieces: &[usize], labels: &[String]) -> String {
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
