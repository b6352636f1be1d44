//! A thin sample of each level of the sweep's tree.

use crate::kernel::sweep::board::{Board, Items, Moves};
use crate::tree::Sampler;

/// The nodes that have the same number of pieces left, if there were no filters.
#[derive(Clone, Default)]
pub struct Level {
    pub nodes: u128,
    /// The open items of some of them.
    pub remainders: Vec<u64>,
    /// The part of each of those.
    parts: Vec<usize>,
}

impl Level {
    /// Divides `total` among the parts by their nodes here. A part that the sample missed gets a little.
    pub fn share_out(&self, total: u128, parts: usize) -> Vec<u128> {
        let mut counts = vec![1_u128; parts];
        self.parts.iter().for_each(|&part| counts[part] += 1);
        let all = (parts + self.parts.len()) as u128;
        counts.into_iter().map(|count| total * count / all).collect()
    }
}

/// Walks down the trees of all `parts` together, with up to `width` nodes a level. The result is by pieces left.
pub fn sample(board: &Board, parts: &[Moves], width: usize) -> Vec<Level> {
    let mut levels = vec![Level::default(); board.pieces() + 1];
    let mut sampler = Sampler::new(Sampler::FIXED);
    let mut drawable: Vec<(usize, Items)> = Vec::new();
    let mut drawn = Vec::new();
    for left in (0..levels.len()).rev() {
        let roots = parts.iter().map(|part| part.start).enumerate();
        drawable.extend(roots.filter(|root| board.pieces_left(root.1) == left));
        sampler.draw(&mut drawable, |node| {
            drawn.extend(Some(node).filter(|node| !board.leaves_lonely_cell(node.1)));
            drawn.len() < width
        });
        levels[left].nodes = sampler.scaled(drawn.len());
        for (index, filled) in drawn.drain(..) {
            let part = &parts[index];
            levels[left].parts.push(index);
            levels[left].remainders.push(!board.state(filled));
            let first = filled.trailing_ones() as usize;
            let fits = |&&row: &&Items| row & filled == 0 && part.due(first) & !(filled | row) == 0;
            let fitting = part.at(first).iter().filter(fits);
            drawable.extend(fitting.map(|row| (index, filled | row)));
        }
    }
    levels
}
