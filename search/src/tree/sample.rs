//! Walks down search trees with a random few nodes of each level.
//!
//! Plans must come out the same on every machine, so this uses integers and a seeded sequence.

use rand::RngCore;
use rand_pcg::Pcg32;

use super::node::{Branching, Fork, Node};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};

/// Weights are fixed-point numbers with this unit.
const ONE: u128 = 1 << 8;
/// A probe gives up after this much work.
const MOST_WORK: u64 = 200_000_000;
/// What a node costs besides its rows.
const NODE_WORK: u64 = 200;

/// Draws some nodes of each level, all with the same chance.
pub struct Sampler {
    random: Pcg32,
    weight: u128,
}

impl Sampler {
    /// The seed of all samples that a plan depends on.
    pub const FIXED: u64 = 0x5eed;

    pub fn new(seed: u64) -> Self {
        Self { random: Pcg32::new(seed, 0), weight: ONE }
    }

    /// The nodes of the tree that `count` nodes of the sample stand for. It saturates.
    pub fn scaled(&self, count: usize) -> u128 {
        self.weight.saturating_mul(count as u128) / ONE
    }

    /// Hands random nodes of `level` to `take` until it returns false. Gives their number.
    pub fn draw<T>(&mut self, level: &mut Vec<T>, mut take: impl FnMut(T) -> bool) -> usize {
        let all = level.len();
        while !level.is_empty()
            && take(level.swap_remove(self.random.next_u32() as usize % level.len()))
        {}
        let drawn = all - level.len();
        if drawn < all {
            self.weight = self.weight.saturating_mul(all as u128) / drawn as u128;
        }
        level.clear();
        drawn
    }
}

/// A sampled node that has children.
pub struct Parent {
    pub tree: usize,
    pub node: Node,
    pub rows: Vec<RowId>,
}

/// One level of several trees that are sampled together.
pub struct Sample<'a> {
    trees: Vec<(&'a Cover, Branching)>,
    sampler: Sampler,
    pub parents: Vec<Parent>,
    /// The tree of each sampled node that is a packing.
    pub packings: Vec<usize>,
    /// So far, in cells of rows looked at, 2 ns each.
    pub work: u64,
}

impl<'a> Sample<'a> {
    /// The roots.
    pub fn new(trees: Vec<(&'a Cover, Branching)>, seed: u64) -> Self {
        let (parents, packings, sampler) = (Vec::new(), Vec::new(), Sampler::new(seed));
        let mut sample = Self { trees, sampler, parents, packings, work: 0 };
        (0..sample.trees.len()).for_each(|tree| sample.add(tree, Node::root(sample.trees[tree].0)));
        sample
    }

    /// Goes to the next level, and draws its nodes for as long as `goes_on` with so many drawn.
    /// Gives the share that was drawn, as a fraction.
    pub fn descend(&mut self, goes_on: impl Fn(&Self, usize) -> bool) -> (usize, usize) {
        let parents = std::mem::take(&mut self.parents);
        let children = parents.iter().flat_map(|it| it.rows.iter().map(move |&row| (it, row)));
        let mut children: Vec<_> = children.collect();
        let (all, mut drawn) = (children.len(), 0);
        let mut sampler = std::mem::replace(&mut self.sampler, Sampler::new(0));
        self.packings.clear();
        sampler.draw(&mut children, |(from, row)| {
            let cover = self.trees[from.tree].0;
            let row_length = (cover.entry_count() + cover.paint_count()) / cover.row_count();
            self.work += from.node.live.len() as u64 * row_length as u64;
            self.work += cover.cell_count() as u64 + NODE_WORK;
            self.add(from.tree, from.node.after(cover, &[row]));
            drawn += 1;
            goes_on(self, drawn)
        });
        self.sampler = sampler;
        (drawn, all)
    }

    fn add(&mut self, tree: usize, node: Node) {
        let (cover, branching) = self.trees[tree];
        match node.fork(cover, branching) {
            Fork::Packing => self.packings.push(tree),
            Fork::Choose(rows) if rows.is_empty() => {}
            Fork::Choose(rows) => self.parents.push(Parent { tree, node, rows }),
        }
    }
}

/// A tree's estimated size. Each figure saturates.
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeSize {
    pub nodes: u128,
    /// For each node, the rows that fitted its parent, summed.
    pub rows: u128,
    /// The levels that the sample reached.
    pub depth: u32,
}

/// Sizes the trees of all `covers`, spending `effort` on each level.
pub fn probe(
    covers: &[&Cover],
    branching: Branching,
    effort: u64,
    cancel: &Cancel,
) -> Vec<TreeSize> {
    let trees = covers.iter().map(|&cover| (cover, branching));
    let mut sample = Sample::new(trees.collect(), Sampler::FIXED);
    let (mut sizes, mut depth) = (vec![TreeSize::default(); covers.len()], 0);
    while !sample.parents.is_empty() && sample.work < MOST_WORK && !cancel.is_cancelled() {
        depth += 1;
        for Parent { tree, node, rows } in &sample.parents {
            let (size, count) = (&mut sizes[*tree], sample.sampler.scaled(rows.len()));
            size.nodes = size.nodes.saturating_add(count);
            size.rows = size.rows.saturating_add(count.saturating_mul(node.live.len() as u128));
            size.depth = depth;
        }
        // Deep trees get a thinner sample once half of the work is spent, so that it reaches their end.
        let enough = sample.work + if sample.work < MOST_WORK / 2 { effort } else { 0 };
        sample.descend(|sample, drawn| {
            (sample.work < enough || (sample.parents.len() < 2 && drawn < 32))
                && !cancel.is_cancelled()
        });
    }
    sizes
}
