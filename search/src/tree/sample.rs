//! Walks down search trees with a random few nodes of each level.
//!
//! Plans must come out the same on every machine, so this uses integers and a seeded sequence.

use rand::RngCore;
use rand_pcg::Pcg32;

use super::crowd::{CROWD, Crowd};
use super::node::{Branching, Fork};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};

/// Weights are fixed-point numbers with this unit.
const ONE: u128 = 1 << 8;
/// A probe gives up after this much work.
const MOST_WORK: u64 = 200_000_000;
/// What a node costs besides its rows and items.
const NODE_WORK: u64 = 100;
/// With fewer nodes a level, a sample soon has only dead ends.
const FEWEST_NODES: u64 = 8;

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
    pub placed: Vec<RowId>,
    /// How many rows fit it.
    pub live: u32,
    pub rows: Vec<RowId>,
}

/// One level of several trees that are sampled together.
pub struct Sample<'a> {
    trees: Vec<Crowd<'a>>,
    /// What a node costs besides the rows, which its crowd shares.
    node_work: u64,
    sampler: Sampler,
    pub parents: Vec<Parent>,
    /// The tree of each sampled node that is a packing.
    pub packings: Vec<usize>,
    /// So far, in cells of rows looked at, 2 ns each.
    pub work: u64,
}

impl<'a> Sample<'a> {
    /// The roots.
    pub fn new(trees: Vec<(&'a Cover, Branching)>, seed: u64, cancel: &Cancel) -> Self {
        let items = trees.iter().map(|(cover, _)| cover.cell_count() + cover.quotas.len()).max();
        let node_work = NODE_WORK + items.unwrap_or(0) as u64;
        let trees = trees.into_iter().map(|(cover, rule)| Crowd::new(cover, rule)).collect();
        let (parents, packings, sampler) = (Vec::new(), Vec::new(), Sampler::new(seed));
        let mut sample = Self { trees, node_work, sampler, parents, packings, work: 0 };
        for tree in (0..sample.trees.len()).take_while(|_| !cancel.is_cancelled()) {
            sample.add(tree, vec![Vec::new()], cancel);
        }
        sample
    }

    /// Goes to the next level, and draws up to `width` of its nodes. Gives the share that was
    /// drawn, as a fraction. If cancelled, it leaves nodes out.
    pub fn descend(&mut self, width: usize, cancel: &Cancel) -> (usize, usize) {
        let parents = std::mem::take(&mut self.parents);
        let children = parents.iter().flat_map(|it| it.rows.iter().map(move |&row| (it, row)));
        let mut children: Vec<_> = children.collect();
        let (all, mut drawn) = (children.len(), Vec::new());
        self.sampler.draw(&mut children, |child| {
            drawn.push(child);
            drawn.len() < width
        });
        drawn.sort_by_key(|(parent, _)| parent.tree);
        self.packings.clear();
        self.trees.iter_mut().for_each(Crowd::descend);
        let crowds = drawn.chunk_by(|a, b| a.0.tree == b.0.tree).flat_map(|it| it.chunks(CROWD));
        for crowd in crowds.take_while(|_| !cancel.is_cancelled()) {
            let nodes = crowd.iter().map(|&(parent, row)| [&parent.placed[..], &[row]].concat());
            self.add(crowd[0].0.tree, nodes.collect(), cancel);
        }
        (drawn.len(), all)
    }

    /// The nodes that `effort` pays for at the next level. One crowd costs little more than one node.
    fn width_for(&self, effort: u64) -> usize {
        let entries = self.parents.first().map_or(0, |parent| self.trees[parent.tree].entries());
        let size = self.trees.first().map_or(CROWD, Crowd::size) as u64;
        let crowds = (effort / (entries + size * self.node_work)).max(1);
        (effort / self.node_work).min(crowds * size).max(FEWEST_NODES) as usize
    }

    fn add(&mut self, tree: usize, nodes: Vec<Vec<RowId>>, cancel: &Cancel) {
        let crowds = nodes.len().div_ceil(self.trees[tree].size()) as u64;
        self.work += crowds * self.trees[tree].entries() + nodes.len() as u64 * self.node_work;
        for ((fork, live), placed) in self.trees[tree].forks(&nodes, cancel).into_iter().zip(nodes)
        {
            match fork {
                Fork::Packing => self.packings.push(tree),
                Fork::Choose(rows) if rows.is_empty() => {}
                Fork::Choose(rows) => self.parents.push(Parent { tree, placed, live, rows }),
            }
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
    pub has_met_packing: bool,
}

/// Sizes the trees of all `covers`, spending `effort` on each level.
pub fn probe(
    covers: &[&Cover],
    branching: Branching,
    effort: u64,
    cancel: &Cancel,
) -> Vec<TreeSize> {
    let trees = covers.iter().map(|&cover| (cover, branching));
    let mut sample = Sample::new(trees.collect(), Sampler::FIXED, cancel);
    let (mut sizes, mut depth) = (vec![TreeSize::default(); covers.len()], 0);
    while !sample.parents.is_empty() && sample.work < MOST_WORK && !cancel.is_cancelled() {
        depth += 1;
        for Parent { tree, live, rows, .. } in &sample.parents {
            let (size, count) = (&mut sizes[*tree], sample.sampler.scaled(rows.len()));
            size.nodes = size.nodes.saturating_add(count);
            size.rows = size.rows.saturating_add(count.saturating_mul((*live).into()));
            size.depth = depth;
        }
        // Deep trees get a thinner sample once half of the work is spent, so that it reaches their end.
        let effort = if sample.work < MOST_WORK / 2 { effort } else { 0 };
        sample.descend(sample.width_for(effort), cancel);
        sample.packings.iter().for_each(|&tree| sizes[tree].has_met_packing = true);
    }
    sizes
}
