//! Makes an exact cover look like a packing.
//!
//! Where some primary items share out the options between them, they become single pieces, which
//! most kernels gain from. Otherwise the options of each size are a piece with any number of copies.
//! Secondary items are optional cells, or painted spots if they have colours. Items with a
//! multiplicity are pieces with copies if they can be, and else demands.

use std::cmp::Reverse;

use quader_search::{CellId, Demand, Paint, Quota};

use crate::plan::placements::Placements;
use crate::{ExactCover, limits};

pub(in crate::plan) fn placements(problem: &ExactCover) -> Placements {
    let options =
        Vec::from_iter((0..problem.option_count()).filter(|&it| problem.has_primary_item(it)));
    let mut is_painted = vec![false; problem.items.len()];
    for entry in problem.entries().iter().filter(|entry| entry.colour != Paint::SOLE) {
        is_painted[usize::from(entry.spot)] = true;
    }
    let is_plain = !is_painted.contains(&true);
    let mut counted = Vec::from_iter(problem.multiplicities.keys().copied());
    let pieces = match is_plain {
        true if counted.is_empty() => pieces(problem, &options).unwrap_or_default(),
        true if are_pieces(problem, &options) => std::mem::take(&mut counted),
        _ => Vec::new(),
    };
    let piece_of = |item: usize| pieces.binary_search(&item).ok();
    let range = |item: usize| problem.multiplicities.get(&item).copied().unwrap_or([1, 1]);
    // Units are cut along the demands in their order, so the tightest come first.
    let mut having = vec![0_u32; problem.items.len()];
    problem.entries().iter().for_each(|entry| having[usize::from(entry.spot)] += 1);
    counted.sort_by_key(|&item| having[item].saturating_sub(range(item)[0]));
    let mut demand_of = vec![None; problem.items.len()];
    counted.iter().zip(0..).for_each(|(&item, demand)| demand_of[item] = Some(demand));

    let is_cell = |&item: &usize| {
        !is_painted[item] && piece_of(item).or(demand_of[item].map(usize::from)).is_none()
    };
    let cells = Vec::from_iter((0..problem.items.len()).filter(is_cell));
    let mut cell_of = vec![None; problem.items.len()];
    cells.iter().enumerate().for_each(|(cell, &item)| cell_of[item] = Some(cell as CellId));
    let row = |&option: &usize| {
        let mut cells = Vec::from_iter(items(problem, option).filter_map(|item| cell_of[item]));
        cells.sort_unstable();
        let piece = items(problem, option).find_map(piece_of);
        (piece.unwrap_or(pieces.len() + cells.len()), cells, option)
    };
    let mut rows = Vec::from_iter(options.iter().map(row));
    rows.sort_unstable();

    let origins = rows.iter().map(|row| row.2 as u32).collect();
    let optional = cells.iter().map(|&item| item >= problem.primary);
    // A cover with demands ends on a cell that no option has.
    let optional = optional.chain((!counted.is_empty()).then_some(true));
    let room = optional.clone().count() as u32;
    Placements::of_options(optional, origins, |cover| {
        let demand = |&item: &usize| Demand { min: range(item)[0], max: range(item)[1] };
        cover.demands = counted.iter().map(demand).collect();
        for (piece, rows) in rows.chunk_by(|a, b| a.0 == b.0).enumerate() {
            let size = rows[0].1.len() as u32;
            let most = room.checked_div(size).unwrap_or(room + rows.len() as u32);
            let [min, max] = pieces.get(rows[0].0).map_or([0, most], |&item| range(item));
            cover.quotas.push(Quota { min, max: max.min(most).max(min), size: size.max(1) });
            for (_, cells, option) in rows {
                cover.push(piece, 1, cells.iter().copied());
                cover.paint(problem.entries_of(*option).iter().filter_map(|entry| {
                    let (item, spot, colour) = (usize::from(entry.spot), entry.spot, entry.colour);
                    let mark = demand_of[item].map(|spot| Paint { spot, colour: Paint::COUNTED });
                    mark.or(is_painted[item].then_some(Paint { spot, colour }))
                }));
            }
        }
    })
}

/// Whether the items with a multiplicity can be pieces: each option has at most one, and a cell
/// that must be filled, and the options of each have one size.
fn are_pieces(problem: &ExactCover, options: &[usize]) -> bool {
    let (ranges, mut sizes) = (&problem.multiplicities, std::collections::BTreeMap::new());
    let suits = |&option: &usize| {
        let (own, cells): (Vec<_>, Vec<_>) =
            items(problem, option).partition(|it| ranges.contains_key(it));
        own.len() <= 1
            && cells.iter().any(|&item| item < problem.primary)
            && own.iter().all(|&item| *sizes.entry(item).or_insert(cells.len()) == cells.len())
    };
    let cells = (problem.items.len() - ranges.len()) as u64;
    options.iter().all(suits)
        && sizes.len() == ranges.len()
        && sizes.iter().map(|(item, &size)| u64::from(ranges[item][0]) * size as u64).sum::<u64>()
            <= cells
        && ranges.len() <= limits::PIECES
        && options.len() as u64 * cells <= limits::TABLE_BITS
}

/// Why there is no solution, if that is plain.
pub(in crate::plan) fn obstacle(problem: &ExactCover) -> Option<String> {
    let mut having = vec![0; problem.items.len()];
    problem.entries().iter().for_each(|entry| having[usize::from(entry.spot)] += 1);
    let least = |item: usize| problem.multiplicities.get(&item).map_or(1, |range| range[0]);
    let item = (0..problem.primary).find(|&item| having[item] < least(item))?;
    Some(match (&problem.items[item], having[item]) {
        (name, 0) => format!("no option has the item {name}"),
        (name, _) => format!("fewer than {} options have the item {name}", least(item)),
    })
}

fn items(problem: &ExactCover, option: usize) -> impl Iterator<Item = usize> {
    problem.entries_of(option).iter().map(|entry| usize::from(entry.spot))
}

/// Sorted primary items, each with options of one size, of which every option has just one.
fn pieces(problem: &ExactCover, options: &[usize]) -> Option<Vec<usize>> {
    let mut having = vec![Vec::new(); problem.items.len()];
    for &option in options {
        items(problem, option).for_each(|item| having[item].push(option));
    }
    let size = |option: &usize| problem.entries_of(*option).len() - 1;
    let volume = |item: usize| having[item].first().map_or(0, size);
    let is_even = |&item: &usize| {
        volume(item) > 0 && having[item].iter().all(|option| size(option) == volume(item))
    };
    let forward = Vec::from_iter((0..problem.primary).filter(is_even));
    let (backward, mut largest_first) = (forward.iter().rev().copied().collect(), forward.clone());
    largest_first.sort_by_key(|&item| Reverse(having[item].len()));

    let greedy = |mut pieces: Vec<usize>| {
        let mut is_taken = vec![false; problem.option_count()];
        pieces.retain(|&item| {
            let is_free = having[item].iter().all(|&option| !is_taken[option]);
            having[item].iter().filter(|_| is_free).for_each(|&option| is_taken[option] = true);
            is_free
        });
        pieces.sort_unstable();
        let items = pieces.iter().map(|&item| 1 + volume(item)).sum();
        let suits = options.iter().all(|&option| is_taken[option])
            && (problem.primary..=problem.items.len()).contains(&items)
            && pieces.len() <= limits::PIECES;
        suits.then_some(pieces)
    };
    [forward, backward, largest_first].into_iter().find_map(greedy)
}
