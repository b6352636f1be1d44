//! Splits parts into work units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cancel::Cancel;
use crate::tree::{Fork, Tree};
use crate::work::{Part, Unit};

/// Splitting stops after looking at this many cells of rows, a few seconds.
const MOST_WORK: u64 = 3_000_000_000;

/// It also stops after this many without a new unit, as in a long run of forced moves.
const MOST_IDLE: u64 = 20_000_000;

/// The number of units for `parts`: 2 ms each keeps their overhead low, 16,384 keep
/// hundreds of workers busy, and past that 10 s each keeps checkpoints fresh.
pub fn wanted(parts: &[Part]) -> usize {
    let least = parts.iter().map(|part| part.method.least_units() as u128).sum();
    let divisible = parts.iter().filter(|part| !part.method.shares_states());
    let nanos = divisible.fold(0_u128, |sum, part| sum.saturating_add(part.nanos));
    (nanos / 2_000_000).max(least).min(1 << 14).max(nanos / 10_000_000_000).min(1 << 19) as usize
}

/// About `wanted` units, sorted by part.
pub fn split(parts: &[Part], wanted: usize, cancel: &Cancel) -> Vec<Unit> {
    let (mut units, mut others) = (Vec::new(), Vec::new());
    let size = sizer(parts);
    let (all, mut rest) = (parts.iter().map(&size).sum::<u64>(), wanted);
    for (index, part) in parts.iter().enumerate() {
        let own = (wanted as u64 * size(part) / all.max(1)) as usize;
        match part.method.units(&part.cover, own + 1) {
            Some(placed) => {
                units.extend(placed.into_iter().map(|placed| Unit { part: index, placed }));
                rest -= own;
            }
            None => others.push(index),
        }
    }
    if !others.is_empty() {
        units.append(&mut split_largest(parts, &others, rest, cancel));
        units.sort_by_key(|unit| unit.part);
    }
    units
}

/// Splits the largest unit of the `chosen` parts until there are `wanted`. The result is in the order of the search.
fn split_largest(parts: &[Part], chosen: &[usize], wanted: usize, cancel: &Cancel) -> Vec<Unit> {
    let trees: Vec<Tree> =
        parts.iter().map(|part| Tree::new(&part.cover, part.method.branching())).collect();
    // Estimates of single parts are rough, so no part gets less than a quarter of the largest share.
    let size = sizer(parts);
    let share = |part: usize| (1_u64 << 58) + size(&parts[part]) * (3 << 38);
    let root = |&part: &usize| (share(part), Reverse(Unit { part, placed: Vec::new() }));
    let mut open: BinaryHeap<_> = chosen.iter().map(root).collect();
    let (mut units, mut work, mut idle) = (Vec::new(), 0, 0);
    while units.len() + open.len() < wanted
        && work < MOST_WORK
        && idle < MOST_IDLE
        && !cancel.is_cancelled()
    {
        let Some((share, Reverse(unit))) = open.pop() else { break };
        let part = &parts[unit.part];
        if part.method.shares_states() {
            units.push(unit);
            continue;
        }
        let cost = (part.cover.entry_count() + part.cover.cell_count()) as u64;
        let fork = trees[unit.part].fork_below(&unit.placed);
        work += cost;
        idle = if matches!(&fork, Fork::Choose(rows) if rows.len() > 1) { 0 } else { idle + cost };
        match fork {
            Fork::Packing => units.push(unit),
            Fork::Choose(rows) => open.extend(rows.iter().map(|&row| {
                let placed = [&unit.placed[..], &[row]].concat();
                (share / rows.len() as u64, Reverse(Unit { part: unit.part, placed }))
            })),
        }
    }
    units.extend(open.into_iter().map(|(_, Reverse(unit))| unit));
    units.sort_unstable();
    units
}

/// Gives a part's time on a scale on which the longest has up to 2^20.
fn sizer(parts: &[Part]) -> impl Fn(&Part) -> u64 {
    let most = parts.iter().map(|part| part.nanos).max().unwrap_or(0).max(1);
    move |part| (part.nanos / most.div_ceil(1 << 20)) as u64
}
