//! Makes an exact cover look like a packing.
//!
//! Where some primary items share out the options between them, they become single pieces, which
//! most kernels gain from. Otherwise the options of each size are a piece with any number of copies.
//! Secondary items are optional cells, or painted spots if they have colours.

use std::cmp::Reverse;

use quader_search::{CellId, Paint, Quota};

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
    let pieces = is_plain.then(|| pieces(problem, &options)).flatten().unwrap_or_default();
    let piece_of = |item: usize| pieces.binary_search(&item).ok();

    let is_cell = |&item: &usize| !is_painted[item] && piece_of(item).is_none();
    let cells = Vec::from_iter((0..problem.items.len()).filter(is_cell));
    let mut cell_of = vec![None; problem.items.len()];
    cells.iter().enumerate().for_each(|(cell, &item)| cell_of[item] = Some(cell as CellId));
    let row = |&option: &usize| {
        let mut cells = Vec::from_iter(items(problem, option).filter_map(|item| cell_of[item]));
        cells.sort_unstable();
        (items(problem, option).find_map(piece_of).unwrap_or(cells.len()), cells, option)
    };
    let mut rows = Vec::from_iter(options.iter().map(row));
    rows.sort_unstable();

    let origins = rows.iter().map(|row| row.2 as u32).collect();
    let optional = cells.iter().map(|&item| item >= problem.primary);
    Placements::of_options(optional, origins, |cover| {
        for (piece, rows) in rows.chunk_by(|a, b| a.0 == b.0).enumerate() {
            let size = rows[0].1.len() as u32;
            let (min, max) =
                if pieces.is_empty() { (0, cells.len() as u32 / size) } else { (1, 1) };
            cover.quotas.push(Quota { min, max, size });
            for (_, cells, option) in rows {
                cover.push(piece, 1, cells.iter().copied());
                let entries = problem
                    .entries_of(*option)
                    .iter()
                    .map(|it| Paint { spot: it.spot, colour: it.colour });
                cover.paint(entries.filter(|entry| is_painted[usize::from(entry.spot)]));
            }
        }
    })
}

/// Why there is no solution, if that is plain.
pub(in crate::plan) fn obstacle(problem: &ExactCover) -> Option<String> {
    let mut is_used = vec![false; problem.items.len()];
    problem.entries().iter().for_each(|entry| is_used[usize::from(entry.spot)] = true);
    let (name, _) = problem.primary_items().iter().zip(is_used).find(|(_, is_used)| !is_used)?;
    Some(format!("no option has the item {name}"))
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
