//! A state's *key*: its tightest item, and which of that item's closest neighbours are open.

use super::census::Census;
use super::layout::Layout;
use crate::bits::planes::{Item, MOST_ITEMS};
use crate::bits::simd::{Block, Line, Simd, vectorised};
use crate::bits::transpose::Numbers;
use crate::cover::Cover;

pub const MOST_NEIGHBOURS: usize = 6;

/// How states are keyed: the index of a required item, then one bit for each of its neighbours.
pub struct Keys {
    /// For each required item, the items that most often share a row with it.
    pub neighbours: Vec<[Item; MOST_NEIGHBOURS]>,
    /// How many of the neighbours are in use.
    pub width: usize,
}

impl Keys {
    pub fn new(cover: &Cover, layout: &Layout, width: usize) -> Self {
        let mut neighbours: Vec<_> =
            layout.required.iter().map(|&item| [item; MOST_NEIGHBOURS]).collect();
        if width > 0 {
            let mut shared = vec![[0_u32; MOST_ITEMS]; layout.items];
            for items in cover.ids().map(|id| layout.items_of(cover, id)) {
                for item in items.clone() {
                    items.clone().for_each(|other| {
                        shared[usize::from(item)][usize::from(other)] += u32::from(other != item)
                    });
                }
            }
            for nearest in &mut neighbours {
                let shared = &mut shared[usize::from(nearest[0])];
                for neighbour in nearest {
                    let most = (0..layout.items).max_by_key(|&other| shared[other]).unwrap_or(0);
                    (*neighbour, shared[most]) = (most as Item, 0);
                }
            }
        }
        Self { neighbours, width }
    }

    /// The key of every state of a concluded census, whose `chosen` planes it uses up.
    #[inline(never)]
    pub fn of<S: Simd>(&self, simd: S, census: &mut Census) -> Numbers {
        vectorised!(simd, {
            let mut planes = [Line::default(); 16];
            let mut open = [simd.splat(0); MOST_NEIGHBOURS];
            let (items, chosen) = (census.planes.items(), &mut census.chosen);
            for (neighbours, chosen) in self.neighbours.iter().zip(&*chosen) {
                for bit in 0..MOST_NEIGHBOURS {
                    open[bit] = open[bit]
                        | (simd.load(chosen) & simd.load(&items[usize::from(neighbours[bit])]));
                }
            }
            for bit in 0..MOST_NEIGHBOURS {
                planes[bit] = open[bit].store();
            }
            // The odd items give a bit of the index; pairs are then merged, and give the next.
            let mut count = self.neighbours.len();
            for plane in &mut planes[self.width..] {
                let mut odd = simd.splat(0);
                for pair in 0..count / 2 {
                    let second = simd.load(&chosen[2 * pair + 1]);
                    odd = odd | second;
                    chosen[pair] = (simd.load(&chosen[2 * pair]) | second).store();
                }
                if count % 2 == 1 {
                    chosen[count / 2] = chosen[count - 1];
                }
                (*plane, count) = (odd.store(), count.div_ceil(2));
            }
            Numbers::new(simd, &planes)
        })
    }
}
