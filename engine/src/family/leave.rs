//! The ways to leave one cell of each marked region of a target open.

use std::collections::BTreeMap;

use super::tuples::tuples;
use crate::{Cell, Colour, Puzzle};

/// Each puzzle that lacks one cell of each region, the last region running fastest. With it come
/// the numbers of these cells within their regions, from 1 in reading order.
///
/// A region is the cells of one colour that no colour rule names. `None` if there is no region.
pub(super) fn ways(mut puzzle: Puzzle) -> Option<impl Iterator<Item = (Vec<u32>, Puzzle)>> {
    // The marks would keep symmetric packings apart. Only to a coloured piece do they mean more.
    let is_plain = puzzle.pieces.iter().flat_map(|piece| &piece.cells).all(|cell| cell.colour == 0);
    let mut regions = BTreeMap::<Colour, Vec<Cell>>::new();
    for cell in puzzle.target.cells.iter_mut().filter(|cell| cell.colour > 0) {
        if puzzle.colour_fits.iter().all(|&(_, target)| target != cell.colour) {
            regions.entry(cell.colour).or_default().push(cell.at);
            cell.colour = if is_plain { 0 } else { cell.colour };
        }
    }
    let mut regions = Vec::from_iter(regions.into_values());
    regions.iter_mut().for_each(|region| region.sort_unstable());
    let numbers = Vec::from_iter(regions.iter().map(|region| 1..=region.len() as u32));
    let all = (!numbers.is_empty()).then(|| tuples(numbers))?;
    Some(all.map(move |numbers| {
        let open = regions.iter().zip(&numbers).map(|(cells, &number)| cells[number as usize - 1]);
        let open = Vec::from_iter(open);
        let mut member = puzzle.clone();
        member.target.cells.retain(|cell| !open.contains(&cell.at));
        (numbers, member)
    }))
}
