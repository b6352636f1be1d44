//! A packing puzzle as items and options.

use std::collections::HashSet;

use quader_search::Paint;

use crate::cancel::Cancel;
use crate::plan::placements::Placements;
use crate::puzzle::{ExactCover, Puzzle, limits};

/// The bytes in a name that Knuth's programs read.
const LONGEST_NAME: usize = 8;

/// The exact cover with one solution for each packing of a valid `puzzle`, or why there is none.
pub(crate) fn to_exact_cover(puzzle: &Puzzle) -> Result<ExactCover, String> {
    let placements = Placements::new(puzzle, &Cancel::new()).map_err(|error| error.to_string())?;
    let cover = &placements.cover;
    if let Some(piece) = cover.counted_piece() {
        return Err(match puzzle.pieces.get(piece) {
            None => "a .dlx file cannot limit the number of holes".into(),
            Some(piece) => format!(
                "a .dlx file cannot count the copies of piece {}; enter them as separate pieces, \
                 or allow any number",
                piece.name
            ),
        });
    } else if let Some(piece) = cover.floating_piece() {
        return Err(format!(
            "a .dlx file cannot hold piece {}, which may be left out and can lie on optional cells alone",
            puzzle.pieces[piece].name
        ));
    }

    // Pieces and then cells, each with whether it is secondary.
    let pieces = Vec::from_iter((0..puzzle.pieces.len()).filter(|&piece| cover.is_item(piece)));
    let may_be_left = pieces.iter().map(|&piece| cover.quotas[piece].min == 0);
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
    let piece_names = pieces.iter().map(|&piece| puzzle.pieces[piece].name.clone());
    let mut taken = HashSet::new();
    let cell_names = or_numbered(places.collect(), "c", &mut taken);
    let names = [or_numbered(piece_names.collect(), "p", &mut taken), cell_names].concat();

    let (mut problem, mut spots) = (ExactCover::default(), vec![0; items.len()]);
    items.iter().enumerate().for_each(|(spot, &(_, item))| spots[item] = spot as u16);
    problem.items = items.iter().map(|&(_, item)| names[item].clone()).collect();
    problem.primary = primary;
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

/// `names` if all are fit for the format and new, and else numbers after `prefix`.
fn or_numbered(mut names: Vec<String>, prefix: &str, taken: &mut HashSet<String>) -> Vec<String> {
    let is_fit = |name: &String| {
        (1..=LONGEST_NAME).contains(&name.len())
            && name.chars().all(|c| c.is_ascii_graphic() && !":|".contains(c))
    };
    let mut own = HashSet::new();
    if !names.iter().all(|name| is_fit(name) && !taken.contains(name) && own.insert(name)) {
        names = (0..names.len()).map(|number| format!("{prefix}{number}")).collect();
    }
    taken.extend(names.iter().cloned());
    names
}
