//! Writes an exact cover, or a packing puzzle as one.

use std::io::Write;

use crate::puzzle::Paint;

use super::alias;
use crate::format::problem::whole_comment;
use crate::format::{WriteError, names};
use crate::{ExactCover, Puzzle};

/// Writes `cover` for Knuth's DLX1, DLX2 and DLX3, with the name and comments of `puzzle`.
/// Names and colours that are too long for those programs get short ones, which comments explain.
///
/// # Errors
/// If one item has more colours than there are characters.
pub fn write_exact_cover(
    mut out: impl Write,
    puzzle: &Puzzle,
    cover: &ExactCover,
) -> Result<(), WriteError> {
    let items = alias::items(cover);
    let colours = alias::colours(cover).map_err(|item| {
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

    let mut declared = items.clone();
    for (&item, &[least, most]) in &cover.multiplicities {
        let least = if least < most { format!("{least}:") } else { String::new() };
        declared[item] = format!("{least}{most}|{}", items[item]);
    }
    match declared.split_at(cover.primary) {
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
