//! Reads a whole puzzle from a picture of its solution, in which each piece has its own letter.

use std::collections::HashMap;

use super::drawing::Drawing;
use super::layout::{self, Layout};
use super::marks::Mark;
use super::{lists, pasted};
use crate::format::error::{Fault, excerpt};
use crate::format::names;
use crate::{Piece, limits};

/// The pieces as they lie, in the order in which they first appear. `None` if the drawing has
/// fewer than two letters, or signs that name no piece.
pub(super) fn pieces(drawing: &Drawing) -> Result<Option<Vec<Piece>>, Fault> {
    let (grid, rows) = (drawing.grid, pasted::unwrapped(&drawing.rows, false));
    let mut layout = Layout::of(&rows, grid, false)?;
    let origin = drawing.origin(&layout)?;
    layout.spots.retain(|it| it.mark != "⬛" && Mark::of(it.mark, grid) != Ok(Mark::Hollow));
    if let Some(spot) = layout.spots.get(limits::CELLS) {
        return Err(layout::too_many_cells(spot.line));
    }
    let (mut places, mut all) = (HashMap::new(), Vec::new());
    for spot in &layout.spots {
        // A longer field of a spreadsheet is a heading or a remark.
        let is_name = spot.mark.chars().all(char::is_alphanumeric) && spot.mark.len() <= 3;
        if !is_name && Mark::of(spot.mark, grid) != Ok(Mark::Other) {
            return Ok(None);
        }
        let place = *places.entry(spot.mark).or_insert(all.len());
        all.extend((place == all.len()).then(|| (spot, Vec::new())));
        all[place].1.push(origin + grid.off_page(spot.at).unwrap_or(spot.at));
    }
    if all.len() < 2 {
        return Ok(None);
    }
    // Three pieces of one cell in a row, or small letters above capitals, are a word.
    let singles = Vec::from_iter(all.iter().filter(|it| it.1.len() == 1).map(|it| it.0.line));
    let word = singles.windows(3).find(|three| three[0] == three[2]).map(|three| three[0]);
    let mut small = rows.iter().filter(|row| row.1.contains(char::is_lowercase));
    let small = small.next().filter(|_| small.next().is_none() && !layout.is_even);
    let heading = small.map(|row| row.0).filter(|&line| line == layout.spots[0].line);
    if let Some(line) = word.or(heading) {
        let cause = "this row may be a title, or pieces of one cell; \
                     put `//` before a title, or give each piece a `piece` line";
        return Err(Fault::at(line, cause));
    }
    for (first, cells) in &all {
        let cause = match first.mark {
            "0" => "may be a piece or an empty cell; write a letter or `.`",
            _ if !lists::is_joined(grid, cells.iter().copied()) => {
                "is in several parts, which may be one piece or several; give each part its own \
                 letter, or draw the piece under a `piece` line"
            }
            _ => continue,
        };
        return Err(Fault::at(first.line, format!("{} {cause}", excerpt(first.mark))));
    }
    let cells = all.iter().flat_map(|it| it.1.iter().copied());
    if let Some(line) = layout.blank.filter(|_| !lists::is_joined(grid, cells)) {
        return Err(layout::unclear_space(line));
    }
    Ok(Some(all.into_iter().map(|(it, cells)| Piece::new(names::tidy(it.mark), cells)).collect()))
}
