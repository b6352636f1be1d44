//! Writes an exact cover, or a packing puzzle as one.

use std::io::Write;
use std::sync::Arc;

use quader_search::Paint;

use super::alias;
use crate::format::problem::whole_comment;
use crate::format::{WriteError, names};
use crate::{Puzzle, plan};

/// Writes `puzzle` for Knuth's DLX1 and DLX2: an item for each cell and each single piece, and an
/// option for each placement. The file knows no symmetry, so it has a solution for each packing.
/// Names and colours that are too long for those programs get short ones, which comments explain.
///
/// # Errors
/// If the puzzle is malformed, limits its copies or holes in a way that the format cannot, or has
/// more colours on one item than there are characters.
pub fn write_dlx(mut out: impl Write, puzzle: &Puzzle) -> Result<(), WriteError> {
    puzzle.validate()?;
    let cover = match &puzzle.exact_cover {
        Some(cover) => Arc::clone(cover),
        None => plan::to_exact_cover(puzzle).map_err(WriteError::CannotHold)?.into(),
    };
    let items = alias::items(&cover);
    let colours = alias::colours(&cover).map_err(|item| {
        let item = &cover.items[usize::from(item)];
        WriteError::CannotHold(format!(
            "a .dlx file has one character for a colour, and item {item} has too many colours"
        ))
    })?;

    let comment = whole_comment(puzzle);
    if puzzle.exact_cover.is_none() || comment.is_empty() {
        writeln!(out, "| {}", names::printable(&puzzle.name))?;
    }
    names::write_comment(&mut out, "|", &comment)?;
    let of_colours = colours.iter().map(|(&(item, colour), short)| {
        let item = item.map_or("", |item| &items[usize::from(item)]);
        (format!("{item}:{short}"), format!("{item}:{}", cover.colours[colour as usize - 1]))
    });
    let all = items.iter().cloned().zip(cover.items.iter().cloned()).chain(of_colours);
    for (short, long) in all.filter(|(short, long)| short != long) {
        writeln!(out, "| {}", alias::comment(&short, &long))?;
    }

    match items.split_at(cover.primary) {
        (primary, []) => writeln!(out, "{}", primary.join(" "))?,
        (primary, secondary) => writeln!(out, "{} | {}", primary.join(" "), secondary.join(" "))?,
    }
    for option in 0..cover.option_count() {
        for (place, &Paint { spot, colour }) in cover.entries_of(option).iter().enumerate() {
            write!(out, "{}{}", if place == 0 { "" } else { " " }, items[usize::from(spot)])?;
            if let Some(short) =
                [None, Some(spot)].iter().find_map(|&it| colours.get(&(it, colour)))
            {
                write!(out, ":{short}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
