//! A packing puzzle as items and options.

use std::collections::HashSet;

use quader_search::Quota;

use crate::Paint;

use crate::Cancel;
use crate::plan::placements::Placements;
use crate::{ExactCover, Puzzle, limits};

/// The exact cover with one solution for each packing of a valid `puzzle`, or why there is none.
pub fn to_exact_cover(puzzle: &Puzzle) -> Result<ExactCover, String> {
    let placements =
        Placements::new(puzzle, u64::MAX, &Cancel::new()).map_err(|error| error.to_string())?;
    let cover = &placements.cover;
    let counted = cover.counted_pieces();
    if cover.hole.is_some_and(|hole| counted.contains(&hole)) {
        return Err("a .dlx file cannot limit the number of holes".into());
    } else if let Some(piece) = cover.floating_pieces().find(|piece| !counted.contains(piece)) {
        return Err(format!(
            "a .dlx file cannot hold piece {}, which may be left out and can lie on optional cells alone",
            puzzle.pieces[piece].name
        ));
    }

    // Pieces and then cells, each with whether it is secondary.
    let pieces = Vec::from_iter(
        (0..puzzle.pieces.len()).filter(|it| cover.is_item(*it) || counted.contains(it)),
    );
    let may_be_left =
        pieces.iter().map(|&piece| cover.is_item(piece) && cover.quotas[piece].min == 0);
    let mut items = Vec::from_iter(may_be_left.chain(cover.optional_cells()).zip(0_usize..));
    items.sort_unstable();
    let primary = items.partition_point(|(is_secondary, _)| !is_secondary);
    if primary == 0 {
        return Err(
            "a .dlx file needs a cell that must be filled, or a piece that must be used".into()
        );
    } else if items.len() > limits::CELLS {
        return Err(format!("a .dlx file can have only {} cells and pieces", limits::CELLS));
    }

    let is_flat = placements.target.iter().all(|cell| cell.at.z == 0);
    let places = placements
        .target
        .iter()
        .map(|cell| cell.at.axes().map(|at| at.to_string())[..3 - usize::from(is_flat)].join(","));
    let piece_names = pieces.iter().map(|&piece| &puzzle.pieces[piece].name);
    let places = Vec::from_iter(places);
    let mut taken = HashSet::from_iter(places.iter().cloned());
    let names = Vec::from_iter(piece_names.map(|name| item_name(name, &mut taken)).chain(places));

    let (mut problem, mut spots) = (ExactCover::default(), vec![0; items.len()]);
    items.iter().enumerate().for_each(|(spot, &(_, item))| spots[item] = spot as u16);
    problem.items = items.iter().map(|&(_, item)| names[item].clone()).collect();
    problem.primary = primary;
    for (item, &piece) in pieces.iter().enumerate().filter(|it| !cover.is_item(*it.1)) {
        let Quota { min, max, .. } = cover.quotas[piece];
        problem.multiplicities.insert(spots[item].into(), [min, max.max(min)]);
    }
    for row in cover.ids().map(|id| cover.row(id)).filter(|row| Some(row.piece) != cover.hole) {
        let quota = cover.quotas[row.piece];
        if quota.min <= quota.max {
            let cells = row.cells.iter().map(|&cell| pieces.len() + usize::from(cell));
            let items = pieces.binary_search(&row.piece).into_iter().chain(cells);
            problem.push(items.map(|item| Paint { spot: spots[item], colour: Paint::SOLE }));
        }
    }
    Ok(problem)
}

/// `name` as one word that no other item has.
fn item_name(name: &str, taken: &mut HashSet<String>) -> String {
    let word = name.replace(|c: char| c.is_whitespace() || c.is_control() || ":|".contains(c), "_");
    let numbered = (2_u32..).map(|number| format!("{word}_{number}"));
    let mut all = [word.clone()].into_iter().filter(|word| !word.is_empty()).chain(numbered);
    all.find(|it| taken.insert(it.clone())).unwrap_or_default()
}
