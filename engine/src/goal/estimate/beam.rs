//! Walks down all of a plan's search trees at once, keeping a random few nodes of each level.
//!
//! Every node of a level is kept with the same chance, so what lies below the kept ones, divided
//! by that chance, is an unbiased estimate of what lies below all.

use quader_search::tree::{Parent, Sample};
use quader_search::{Part, Unit};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::Cancel;

/// Estimated figures for a whole plan.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures {
    pub total: f64,
    /// The solutions times the plan's divisor.
    pub scaled: f64,
    pub nanos: f64,
}

/// The end of a walk.
#[derive(Default)]
pub(super) struct Walk {
    /// Of the levels that were passed, with the time of a nominal machine.
    pub above: Figures,
    /// Where it stopped.
    pub subtrees: Vec<Unit>,
    /// About the nanoseconds that the walk itself took.
    pub effort: f64,
}

/// Keeps `width` nodes a level, down to where as many subtrees are one in `rarity` of their level.
/// `None` if cancelled.
pub(super) fn walk(
    parts: &[Part],
    width: usize,
    rarity: f64,
    seed: u64,
    cancel: &Cancel,
) -> Option<Walk> {
    let trees = parts.iter().map(|part| (&*part.cover, part.method.branching()));
    let mut sample = Sample::new(trees.collect(), seed, cancel);
    // Each node of the level stands for this many.
    let (mut weight, mut walk) = (1.0, Walk::default());
    loop {
        for part in sample.packings.iter().map(|&part| &parts[part]) {
            let orders = part.swaps.iter().flat_map(|&size| 2..=size).map(f64::from);
            let weight = weight * orders.product::<f64>();
            walk.above.total += weight * part.total_weight as f64;
            walk.above.scaled += weight * part.solution_weight as f64;
        }
        let mut children = Vec::new();
        for Parent { tree, placed, live, rows } in &sample.parents {
            let cost = parts[*tree].method.cost(&parts[*tree].cover);
            let child = cost.node + cost.row_picos * u128::from(*live) / 1000;
            walk.above.nanos += weight * rows.len() as f64 * child as f64;
            children.extend(rows.iter().map(|&row| (*tree, &placed[..], row)));
        }
        walk.effort = 4.0 * sample.work as f64;
        let is_rare = rarity.is_finite() && weight * children.len() as f64 >= rarity * width as f64;
        if is_rare || children.is_empty() {
            // One from each stretch varies less than a free draw.
            let (stride, mut random) = (rarity / weight, Pcg64::seed_from_u64(seed));
            let subtree = |stretch: u32| {
                let place = (f64::from(stretch) + random.random::<f64>()) * stride;
                let &(part, placed, row) = children.get(place as usize)?;
                Some(Unit { part, placed: [placed, &[row]].concat() })
            };
            walk.subtrees = (0..).map_while(subtree).collect();
            return (!cancel.is_cancelled()).then_some(walk);
        }
        let (drawn, all) = sample.descend(width, cancel);
        weight *= all as f64 / drawn as f64;
    }
}
