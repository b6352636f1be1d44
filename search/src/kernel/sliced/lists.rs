//! By key and piece, the short list of rows that may fit, cut into *slots* that one vector tests at once.
//!
//! A list may hold more rows on its item than its key allows. Keys use that to share lists, which
//! keeps the table within the second-level cache.

use bytemuck::{Pod, Zeroable};

use super::keys::{Keys, MOST_NEIGHBOURS};
use super::layout::Layout;
use crate::bits::mask::Cells;
use crate::bits::simd::{Line, Simd};
use crate::cover::Cover;

/// A place in a list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Cursor {
    pub slot: u16,
    /// Rises by one a slot, and reaches `LAST` at the list's end.
    pub position: u16,
}

pub const LAST: u16 = 1 << 15;
/// A piece's first slot is all padding.
pub const EMPTY: Cursor = Cursor { slot: 0, position: LAST };
/// A piece whose rows have no more items than this in all has slots that a cursor can count, if keys have no neighbours.
pub const MOST_ENTRIES: usize = 120_000;

pub struct Lists {
    /// For each key, the start of each piece's list.
    pub starts: Vec<Cursor>,
    /// For each piece, slots of `S::SLOT` masks, padded with masks that fit nowhere.
    pub slots: Vec<Vec<Line>>,
}

/// The most neighbours in a key with which a cursor can still count any piece's slots.
pub fn widest_key(cover: &Cover, layout: &Layout) -> usize {
    let entries =
        |piece: usize| cover.ids_of(piece).len() * (cover.quotas[piece].size as usize + 1);
    let slots =
        (0..cover.quotas.len()).map(entries).max().unwrap_or(0) / 4 + layout.required.len() + 1;
    ((usize::from(u16::MAX) / slots).max(1).ilog2() as usize).min(MOST_NEIGHBOURS)
}

impl Lists {
    pub fn new<S: Simd, const W: usize>(cover: &Cover, layout: &Layout, keys: &Keys) -> Self {
        let (pieces, patterns) = (cover.quotas.len(), 1_usize << keys.width);
        let mut lists = Self {
            starts: vec![EMPTY; layout.required.len() * patterns * pieces],
            slots: Vec::new(),
        };
        let mut on_item = Vec::new();
        for piece in 0..pieces {
            let masks: Vec<Cells<W>> =
                cover.ids_of(piece).map(|id| Cells::of(layout.items_of(cover, id))).collect();
            let mut slots = vec![[!0; W]; S::SLOT];
            for (index, (&item, neighbours)) in
                layout.required.iter().zip(&keys.neighbours).enumerate()
            {
                let needs = |mask: &Cells<W>| -> usize {
                    (0..keys.width)
                        .map(|bit| usize::from(mask.has(neighbours[bit].into())) << bit)
                        .sum()
                };
                on_item.clear();
                on_item.extend(
                    masks
                        .iter()
                        .filter(|mask| mask.has(item.into()))
                        .map(|mask| (mask.0, needs(mask))),
                );
                let lengths = rows_by_pattern(on_item.iter().map(|row| row.1), keys.width)
                    .map(|rows| rows.div_ceil(S::SLOT));
                let start_of = |open: usize| (index * patterns + open) * pieces + piece;
                for open in (0..patterns).rev().filter(|&open| lengths[open] > 0) {
                    let wider = (0..keys.width)
                        .map(|bit| open | 1 << bit)
                        .find(|&wider| wider != open && lengths[wider] == lengths[open]);
                    lists.starts[start_of(open)] = wider.map_or_else(
                        || {
                            let slot = u16::try_from(slots.len() / S::SLOT)
                                .expect("the keys are narrow enough");
                            slots.extend(
                                on_item.iter().filter(|row| row.1 & !open == 0).map(|row| row.0),
                            );
                            slots.resize(slots.len().next_multiple_of(S::SLOT), [!0; W]);
                            Cursor { slot, position: LAST + 1 - lengths[open] as u16 }
                        },
                        |wider| lists.starts[start_of(wider)],
                    );
                }
            }
            slots.resize(slots.len().next_multiple_of(8), [!0; W]);
            lists.slots.push(
                slots.as_flattened().as_chunks().0.iter().map(|&words| Line(words)).collect(),
            );
        }
        lists
    }
}

/// For each pattern of open neighbours, the number of rows that need no others.
fn rows_by_pattern(
    needs: impl Iterator<Item = usize>,
    width: usize,
) -> [usize; 1 << MOST_NEIGHBOURS] {
    let mut rows = [0; _];
    needs.for_each(|needs| rows[needs] += 1);
    for bit in (0..width).map(|bit| 1 << bit) {
        (0..1 << width)
            .filter(|open| open & bit != 0)
            .for_each(|open| rows[open] += rows[open ^ bit]);
    }
    rows
}
