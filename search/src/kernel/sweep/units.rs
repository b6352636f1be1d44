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
        // Where not all are split, those with the most choices are.
        let choices = units.iter().map(|unit| Reverse(moves.choices(unit.1)));
        let mut order: Vec<_> = choices.zip(0..).collect();
        order.sort_unstable();
        let (mut spans, mut count) = (vec![None; units.len()], units.len());
        children.clear();
        for (Reverse(choices), unit) in order {
            if count < wanted || choices <= 1 {
                let start = children.len();
                board.for_children(moves, units[unit].1, |id, child| children.push((id, child)));
                count = count + children.len() - start - 1;
                spans[unit] = Some(start..children.len());
            }
        }
        let (mut next, is_last) = (Vec::with_capacity(count), spans.contains(&None));
        for (unit, span) in units.into_iter().zip(spans) {
            let below = |&(id, child): &_| ([&unit.0[..], &[id]].concat(), child);
            match span {
                Some(span) => next.extend(children[span].iter().map(below)),
                None => next.push(unit),
            }
        }
        units = next;
        if is_last {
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
