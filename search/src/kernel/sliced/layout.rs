//! Where a state keeps its cells and pieces.
//!
//! States that have used the same pieces share a *bucket*, so most pieces need no bit in a state.
//! Single pieces beyond the buckets' number become *items* beside the cells: a bit that each of
//! their rows covers.

use crate::bits::planes::{Item, MOST_ITEMS};
use crate::cover::{Cover, Position, RowId};

/// Enough for 12 single pieces.
pub const MOST_BUCKETS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// A digit of the bucket's number, with this value for one copy.
    Digit(usize),
    Item(Item),
    /// The piece has no copies, or more than can ever fit.
    Nowhere,
}

pub struct Layout {
    pub homes: Vec<Home>,
    pub buckets: usize,
    /// The items that a packing must cover.
    pub required: Vec<Item>,
    /// One more than the highest item.
    pub items: usize,
    /// If all items fit one word and the cells lie there as in their box, its size.
    pub grid: Option<Position>,
    pub cell_items: Vec<Item>,
}

impl Layout {
    /// Fails if the pieces with copies need more than `MOST_BUCKETS`, or the items are too many.
    /// Single pieces get digits only up to `buckets`, as long as items are left for them.
    pub fn new(cover: &Cover, buckets: usize) -> Option<Self> {
        let cells = cover.cell_count();
        let counts = |&piece: &usize| cover.quotas[piece].max > 0 && cover.binds(piece);
        let mut counted: Vec<usize> = (0..cover.quotas.len()).filter(counts).collect();
        // A piece that is an item is evaluated in every state, so the costly ones get the digits.
        counted.sort_by_key(|&piece| {
            (cover.quotas[piece].max == 1, std::cmp::Reverse(cover.ids_of(piece).len()))
        });

        let mut layout = Self {
            homes: vec![Home::Nowhere; cover.quotas.len()],
            buckets: 1,
            required: Vec::new(),
            items: cells,
            grid: None,
            cell_items: (0..cells).map(|cell| Item::try_from(cell).ok()).collect::<Option<_>>()?,
        };
        for (index, &piece) in counted.iter().enumerate() {
            let quota = cover.quotas[piece];
            let more_buckets = layout.buckets * (quota.max as usize + 1);
            let items_suffice = layout.items + counted.len() - index <= MOST_ITEMS;
            if quota.max == 1 && more_buckets > buckets && items_suffice {
                layout.homes[piece] = Home::Item(layout.items as Item);
                layout.required.extend((quota.min == 1).then_some(layout.items as Item));
                layout.items += 1;
            } else if more_buckets <= MOST_BUCKETS {
                layout.homes[piece] = Home::Digit(layout.buckets);
                layout.buckets = more_buckets;
            } else {
                return None;
            }
        }

        let (size, places) = cover.boxed();
        let volume: i64 = size.axes().into_iter().map(i64::from).product();
        if layout.items <= 64 && volume <= 64 {
            let item = |Position { x, y, z }| (x + size.x * (y + size.y * z)) as Item;
            layout.cell_items = places.map(item).collect();
            // The pieces move to the bits that are no cell.
            let spare: Vec<Item> = (0..64).filter(|bit| !layout.cell_items.contains(bit)).collect();
            let items = layout
                .homes
                .iter_mut()
                .filter_map(|home| if let Home::Item(item) = home { Some(item) } else { None });
            items
                .chain(&mut layout.required)
                .for_each(|item| *item = spare[usize::from(*item) - cells]);
            (layout.items, layout.grid) = (64, Some(size));
        }
        layout.required.splice(..0, layout.cell_items.iter().copied());
        Some(layout)
    }

    /// Of equally tight items the first is chosen. One that had more rows at the start lies
    /// further inside, and its rows spoil more others: 2% fewer nodes in the cubes.
    pub fn prefer_inner_cells(&mut self, cover: &Cover) {
        let mut rows = [0_u32; MOST_ITEMS];
        let items = cover.ids().flat_map(|id| self.items_of(cover, id));
        items.for_each(|item| rows[usize::from(item)] += 1);
        self.required[..cover.cell_count()].sort_by_key(|&item| !rows[usize::from(item)]);
    }

    pub fn items_of<'a>(
        &'a self,
        cover: &'a Cover,
        id: RowId,
    ) -> impl Iterator<Item = Item> + Clone + 'a {
        let row = cover.row(id);
        let own = if let Home::Item(item) = self.homes[row.piece] { Some(item) } else { None };
        row.cells.iter().map(|&cell| self.cell_items[usize::from(cell)]).chain(own)
    }

    /// The items of cells and of pieces.
    pub fn all_items(&self) -> impl Iterator<Item = Item> {
        let pieces = self
            .homes
            .iter()
            .filter_map(|&home| if let Home::Item(item) = home { Some(item) } else { None });
        self.cell_items.iter().copied().chain(pieces)
    }

    /// What one copy of `piece` adds to a bucket's number.
    pub fn step(&self, piece: usize) -> usize {
        if let Home::Digit(value) = self.homes[piece] { value } else { 0 }
    }

    /// For each bucket, the copies of all pieces that it is known to have used.
    pub fn depths(&self, cover: &Cover) -> Vec<u32> {
        let mut digits: Vec<usize> =
            (0..self.homes.len()).filter(|&it| self.step(it) > 0).collect();
        digits.sort_by_key(|&piece| self.step(piece));
        digits.into_iter().fold(vec![0], |lower, piece| {
            (0..=cover.quotas[piece].max)
                .flat_map(|used| lower.iter().map(move |it| it + used))
                .collect()
        })
    }

    /// The copies of `piece` that `bucket` is known to have used.
    pub fn used(&self, cover: &Cover, bucket: usize, piece: usize) -> Option<u32> {
        let digits = bucket.checked_div(self.step(piece))?;
        Some(digits as u32 % (cover.quotas[piece].max + 1))
    }
}
