//! An order in which the pieces of a packing can be put in place one at a time.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::axis::Axis;
use crate::{Cell, Packing, Puzzle};

/// So many of the pieces that could go next are looked at for one that carries no other.
const MOST_CHOICES: usize = 32;

/// One piece sliding straight into its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Insertion {
    /// The piece, as an index into [`Packing::placed`].
    pub piece: usize,
    /// One step from its place towards where it comes from: 0,0,1 if it is lowered along `z`.
    pub from: Cell,
}

/// An order in which each piece slides straight into place past those before it.
///
/// `up` is the step away from the table, such as 0,0,1. Low pieces come first, and they come from
/// above where that is possible, else from a side, else from below. Where it can, it leaves no piece in mid-air. There is no limit on the
/// number of pieces. `None` if there is no such order, or if pieces cannot slide on the puzzle's
/// grid; the packing may still go together by other moves.
pub fn build_order(puzzle: &Puzzle, packing: &Packing, up: Cell) -> Option<Vec<Insertion>> {
    let height = |cell: Cell| {
        cell.axes().iter().zip(up.axes()).map(|(&a, b)| i64::from(a) * i64::from(b)).sum::<i64>()
    };
    let lowest =
        packing.placed.iter().map(|placed| placed.cells.iter().map(|&at| (height(at), at)).min());
    let lowest: Vec<_> = lowest.collect();
    let lift = puzzle.grid.is_flat().then_some(&[Axis::Z][..]);
    let mut ways: Vec<Way> = (lift.or(Axis::of(puzzle.grid))?.iter())
        .flat_map(|&axis| [1, -1].map(|sign| Way::new(packing, axis, sign)))
        .collect();
    ways.sort_by_key(|way| Reverse(height(way.step)));

    // Backwards, any free piece may go: taking one away never blocks another.
    let count = packing.placed.len();
    let entry = |way: usize, piece: usize| (Reverse(way), lowest[piece], piece);
    let pairs = (0..ways.len()).flat_map(|way| (0..count).map(move |piece| (way, piece)));
    let mut free: BTreeSet<_> = (pairs.filter(|&(way, piece)| ways[way].blocked[piece] == 0))
        .map(|(way, piece)| entry(way, piece))
        .collect();
    let mut gone = vec![false; count];
    let mut order = Vec::with_capacity(count);
    let supports = Supports::new(packing, up);
    while let Some(&last) = free.last() {
        let mut choices = free.iter().rev().filter(|it| !gone[it.2]).take(MOST_CHOICES);
        let next = choices.find(|it| supports.can_spare(it.2, &gone)).filter(|_| !gone[last.2]);
        let next @ (Reverse(way), _, piece) = next.copied().unwrap_or(last);
        free.remove(&next);
        if !std::mem::replace(&mut gone[piece], true) {
            order.push(Insertion { piece, from: ways[way].step });
            for (index, way) in ways.iter_mut().enumerate() {
                way.remove(piece, |freed| _ = free.insert(entry(index, freed)));
            }
        }
    }
    order.reverse();
    (order.len() == count).then_some(order)
}

/// Which pieces lie on which.
struct Supports {
    /// For each piece, those right under it. `None` if it lies on the table.
    under: Vec<Option<BTreeSet<usize>>>,
    over: Vec<BTreeSet<usize>>,
}

impl Supports {
    fn new(packing: &Packing, up: Cell) -> Self {
        let cells = packing
            .placed
            .iter()
            .enumerate()
            .flat_map(|(piece, it)| it.cells.iter().map(move |&at| (at, piece)));
        let owners = FxHashMap::from_iter(cells.clone());
        let floor = cells.clone().map(|(at, _)| at.dot(up)).min();
        let count = packing.placed.len();
        let (mut under, mut over) =
            (vec![Some(BTreeSet::new()); count], vec![BTreeSet::new(); count]);
        for (at, piece) in cells {
            if Some(at.dot(up)) == floor {
                under[piece] = None;
            } else if let Some(&lower) = owners.get(&(at - up)).filter(|&&it| it != piece) {
                under[piece].iter_mut().for_each(|all| _ = all.insert(lower));
                over[lower].insert(piece);
            }
        }
        Self { under, over }
    }

    /// Whether no piece would be left in mid-air without `piece`.
    fn can_spare(&self, piece: usize, gone: &[bool]) -> bool {
        let has_other = |all: &BTreeSet<usize>| all.iter().any(|&it| it != piece && !gone[it]);
        self.over[piece]
            .iter()
            .all(|&upper| gone[upper] || self.under[upper].as_ref().is_none_or(has_other))
    }
}

/// A cell, linked to the nearest cells of its lane that are still there.
#[derive(Clone, Copy)]
struct Link {
    piece: usize,
    behind: Option<usize>,
    ahead: Option<usize>,
}

/// What is in the way of each piece in one direction.
struct Way {
    step: Cell,
    links: Vec<Link>,
    /// For each piece, its entries in `links`.
    cells: Vec<Vec<usize>>,
    /// For each piece, how many of its cells have another piece next ahead.
    blocked: Vec<usize>,
}

impl Way {
    fn new(packing: &Packing, axis: Axis, sign: i32) -> Self {
        let mut places = Vec::new();
        for (piece, placed) in packing.placed.iter().enumerate() {
            let lanes = placed.cells.iter().map(|&cell| axis.lane(cell));
            places.extend(
                lanes.map(|[u, v, place]| ([u, v], i64::from(sign) * i64::from(place), piece)),
            );
        }
        places.sort_unstable();
        let count = packing.placed.len();
        let mut way = Self {
            step: axis.step().axes().map(|part| part * sign).into(),
            links: Vec::with_capacity(places.len()),
            cells: vec![Vec::new(); count],
            blocked: vec![0; count],
        };
        for (index, &(lane, _, piece)) in places.iter().enumerate() {
            let in_lane = |&other: &usize| places.get(other).is_some_and(|place| place.0 == lane);
            let ahead = Some(index + 1).filter(in_lane);
            way.links.push(Link { piece, behind: index.checked_sub(1).filter(in_lane), ahead });
            way.cells[piece].push(index);
            way.blocked[piece] += usize::from(ahead.is_some_and(|ahead| places[ahead].2 != piece));
        }
        way
    }

    /// Takes a piece away, and reports those that it was the last to block.
    fn remove(&mut self, piece: usize, mut freed: impl FnMut(usize)) {
        // From the front, so that what is ahead of a cell is never of its own piece.
        for index in std::mem::take(&mut self.cells[piece]).into_iter().rev() {
            let Link { behind, ahead, .. } = self.links[index];
            if let Some(ahead) = ahead {
                self.links[ahead].behind = behind;
            }
            let Some(behind) = behind else { continue };
            self.links[behind].ahead = ahead;
            let other = self.links[behind].piece;
            if other != piece && ahead.is_none_or(|ahead| self.links[ahead].piece == other) {
                self.blocked[other] -= 1;
                if self.blocked[other] == 0 {
                    freed(other);
                }
            }
        }
    }
}
