//! A thin sample of each level of the sweep's tree.

use rand::RngCore;
use rand_pcg::Pcg32;

use crate::kernel::sweep::board::{Board, Items, Moves};
use crate::tree::Sampler;

/// The nodes that have the same number of pieces left, if there were no filters.
#[derive(Clone, Default)]
pub struct Level {
    /// Their number in each part.
    pub nodes: Vec<u128>,
    /// The open items of some of them.
    pub remainders: Vec<u64>,
}

/// Walks down the trees of all `parts` together, with up to `width` nodes a level. The result is by pieces left.
pub fn sample(board: &Board, parts: &[Moves], width: usize) -> Vec<Level> {
    const ONE: u128 = 1 << 8;
    let mut levels = vec![Level::default(); board.pieces() + 1];
    let (mut random, mut weight) = (Pcg32::new(Sampler::FIXED, 0), ONE);
    let mut parents: Vec<(usize, Items)> = Vec::new();
    // For each parent, up to 64 of the rows at its first open cell: the parent, the first row, and those that fit.
    let mut children_of: Vec<(u32, u32, u64)> = Vec::new();
    for (left, level) in levels.iter_mut().enumerate().rev() {
        children_of.clear();
        for (parent, &(part, filled)) in (0..).zip(&parents) {
            let first = filled.trailing_ones() as usize;
            let (rows, due) = (parts[part].at(first), parts[part].due(first) & !filled);
            // A row must miss what is filled, and be of the piece that is due.
            let watched = filled | due;
            for (start, rows) in (0..).step_by(64).zip(rows.chunks(64)) {
                let fits = rows.iter().rev().map(|row| u64::from(row & watched == due));
                children_of.push((parent, start, fits.fold(0, |all, fits| 2 * all + fits)));
            }
        }
        let count: usize =
            children_of.iter().map(|siblings| siblings.2.count_ones() as usize).sum();
        // One from each stretch, which keeps the parts' shares better than independent draws.
        let (drawn, mut rest, mut passed) = (count.min(width), &children_of[..], 0);
        let draw = |stretch: usize| {
            let place = ((stretch as u64) << 16) + u64::from(random.next_u32() >> 16);
            let child = ((place * count as u64 / drawn as u64) >> 16) as u32;
            while passed + rest[0].2.count_ones() <= child {
                (passed, rest) = (passed + rest[0].2.count_ones(), &rest[1..]);
            }
            let (parent, start, fitting) = rest[0];
            let row = start + (passed..child).fold(fitting, |it, _| it & (it - 1)).trailing_zeros();
            let (part, filled) = parents[parent as usize];
            (part, filled | parts[part].at(filled.trailing_ones() as usize)[row as usize])
        };
        parents = (0..drawn).map(draw).collect();
        weight = (weight * count.max(1) as u128 / drawn.max(1) as u128).min(1 << 80);
        let roots = parts.iter().map(|part| part.start).enumerate();
        parents.extend(roots.filter(|root| board.pieces_left(root.1) == left));
        parents.retain(|node| !board.leaves_lonely_cell(node.1));

        level.nodes = vec![0; parts.len()];
        parents.iter().for_each(|node| level.nodes[node.0] += weight);
        level.nodes.iter_mut().for_each(|nodes| *nodes /= ONE);
        level.remainders = parents.iter().map(|node| !board.state(node.1)).collect();
    }
    levels
}
