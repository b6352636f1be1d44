//! Splits the sweep's tree level by level, which makes units alike in size.

use std::cmp::Reverse;

use super::board::{Board, Items, Moves};
use crate::cover::RowId;

/// About `wanted` units, in a mixed order. Plain dead ends are left out.
pub fn split(board: &Board, moves: &Moves, wanted: usize) -> Vec<Vec<RowId>> {
    let mut units: Vec<(Vec<RowId>, Items)> = vec![(Vec::new(), moves.start)];
    let mut children: Vec<(RowId, Items)> = Vec::new();
    for _ in 0..board.pieces_left(moves.start).saturating_sub(1) {
        if units.len() >= wanted {
            break;
        }
        children.clear();
        let span = |&(_, filled): &(_, Items)| {
            let start = children.len();
            board.for_children(moves, filled, |id, child| children.push((id, child)));
            start..children.len()
        };
        let spans: Vec<_> = units.iter().map(span).collect();
        // Where not all are split, those with the most children are.
        let mut order: Vec<usize> = (0..units.len()).collect();
        order.sort_by_key(|&unit| Reverse(spans[unit].len()));
        let (mut is_split, mut count) = (vec![false; units.len()], units.len());
        for unit in order {
            is_split[unit] = count < wanted || spans[unit].len() <= 1;
            count = if is_split[unit] { count + spans[unit].len() - 1 } else { count };
        }
        let mut next = Vec::with_capacity(count);
        for ((unit, span), is_split) in units.into_iter().zip(spans).zip(&is_split) {
            let below = |&(id, child): &_| ([&unit.0[..], &[id]].concat(), child);
            if *is_split { next.extend(children[span].iter().map(below)) } else { next.push(unit) }
        }
        units = next;
        if is_split.contains(&false) {
            break;
        }
    }
    // Neighbours are alike, so that a job of them could take ten times as long as planned. Steps
    // of the golden section spread any run of units over the tree, and a shard's too.
    let count = units.len() as u64;
    let step = (count * 618 / 1000..).find(|&step| are_coprime(step, count)).unwrap_or(1);
    (0..count).map(|place| std::mem::take(&mut units[(place * step % count) as usize].0)).collect()
}

fn are_coprime(a: u64, b: u64) -> bool {
    if b == 0 { a == 1 } else { are_coprime(b, a % b) }
}
