//! A thin sample of each level of the sweep's tree.

use crate::kernel::sweep::board::{Board, Items, Moves};
use crate::tree::Sampler;

/// The nodes that have the same number of pieces left, if there were no filters.
#[derive(Clone, Default)]
pub struct Level {
    pub nodes: u128,
    /// The open items of some of them.
    pub remainders: Vec<u64>,
}

/// Walks down the trees of all `parts` together, with up to `width` nodes a level. The result is by pieces left.
pub fn sample(board: &Board, parts: &[Moves], width: usize) -> Vec<Level> {
    let mut levels = vec![Level::default(); board.pieces() + 1];
    let mut sampler = Sampler::new(Sampler::FIXED);
    let mut drawable: Vec<(&Moves, Items)> = Vec::new();
    let mut drawn = Vec::new();
    for left in (0..levels.len()).rev() {
        let roots = parts.iter().filter(|part| board.pieces_left(part.start) == left);
        drawable.extend(roots.map(|part| (part, part.start)));
        sampler.draw(&mut drawable, |node| {
            drawn.extend(Some(node).filter(|node| !board.leaves_lonely_cell(node.1)));
            drawn.len() < width
        });
        levels[left].nodes = sampler.scaled(drawn.len());
        for (part, filled) in drawn.drain(..) {
            levels[left].remainders.push(!board.state(filled));
            let first = filled.trailing_ones() as usize;
            let fits = |&&row: &&Items| row & filled == 0 && part.due(first) & !(filled | row) == 0;
            let fitting = part.at(first).iter().filter(fits);
            drawable.extend(fitting.map(|row| (part, filled | row)));
        }
    }
    levels
}
