//! Lets a front and its mirror image share one state.
//!
//! A symmetry that keeps the cells before some *cut*, such as the end of a row, maps each state
//! beyond that cut to one with as many ways to finish. So a state that passes the cut is replaced
//! by one chosen image.

use rustc_hash::FxHashMap;

use super::key::{KeyFormat, shift_in_ones};
use super::layout::Layout;
use super::order::Order;
use crate::cover::{CellId, Cover};

/// The tables of a fold may have so many entries for each record at the front.
const ENTRIES_PER_RECORD: usize = 2;

/// A map of the places that keeps the rows.
pub struct Symmetry {
    images: Vec<CellId>,
    /// In rising order.
    pub cuts: Vec<usize>,
}

/// Those of the cover's symmetries that hold for `layout`, and have a cut.
pub fn symmetries(
    cover: &Cover,
    order: &Order,
    layout: &Layout,
    format: &KeyFormat,
) -> Vec<Symmetry> {
    let length = layout.length();
    let of_places = |cells: &[CellId]| {
        let mut images = vec![None; length];
        for (&place, &cell) in order.0.iter().zip(cells) {
            let image = order.0[usize::from(cell)];
            (*images[usize::from(place)].get_or_insert(image) == image).then_some(())?;
        }
        let images: Vec<CellId> = images.into_iter().collect::<Option<_>>()?;
        let mut last = 0;
        let is_cut = |&cut: &usize| {
            last = last.max(images[cut - 1]);
            usize::from(last) + 1 == cut
        };
        let cuts = Vec::from_iter((1..length).filter(is_cut));
        (1..length - 1).contains(&cuts.len()).then_some(Symmetry { images, cuts })
    };
    let mut all = Vec::from_iter(cover.symmetries.iter().filter_map(|cells| of_places(cells)));
    all.sort_by(|a, b| a.images.cmp(&b.images));
    all.dedup_by(|a, b| a.images == b.images);

    // Pieces that no key counts are all alike.
    let rows = |image: &dyn Fn(usize) -> usize| {
        let mut rows = FxHashMap::<_, u32>::default();
        for (row, laid) in (0..).zip(&layout.rows) {
            let mut cells = Vec::from_iter(layout.cells_of(row).map(image));
            cells.sort_unstable();
            let counted = format.counters[laid.piece].map(|_| (laid.piece, laid.copies));
            *rows.entry((counted, laid.tally, cells)).or_default() += 1;
        }
        rows
    };
    let own = std::cell::LazyCell::new(|| rows(&|place| place));
    all.retain(|symmetry| rows(&|place| symmetry.images[place].into()) == *own);
    all
}

/// What one byte of a state adds to one word of its image.
struct Table {
    byte: usize,
    word: usize,
    bits: Box<[u64; 256]>,
}

struct Image {
    tables: Vec<Table>,
    /// The cells whose images lie beyond a key.
    stray: Vec<u64>,
}

/// The symmetries of one cut, on the cells from there on.
pub struct Fold {
    pub cut: usize,
    images: Vec<Image>,
    cell_bits: Vec<u64>,
}

impl Fold {
    /// For the first cut after `cell`, if so many `records` repay its tables.
    pub fn new(all: &[Symmetry], format: &KeyFormat, cell: usize, records: usize) -> Option<Self> {
        let next =
            |it: &Symmetry| it.cuts.get(it.cuts.partition_point(|&cut| cut <= cell)).copied();
        let cut = all.iter().filter_map(next).min()?;
        let own = Vec::from_iter(all.iter().filter(|&symmetry| next(symmetry) == Some(cut)));
        let image = |symmetry: &&Symmetry| {
            let mut image = Image { tables: Vec::new(), stray: vec![0; format.words()] };
            for (from, &to) in symmetry.images[cut..].iter().take(format.span).enumerate() {
                image.add(from, Some(usize::from(to) - cut).filter(|&to| to < format.span));
            }
            image
        };
        (own.len() * format.span * 32 <= ENTRIES_PER_RECORD * records).then(|| Self {
            cut,
            images: own.iter().map(image).collect(),
            cell_bits: format.cell_bits.clone(),
        })
    }

    /// Replaces the `key` of a state in `bucket` by its chosen image, and gives that one's bucket.
    /// The farthest cells decide, as they stay the longest: the states are then fewer all the way
    /// to the next cut. `room` has three times the words of a key.
    #[inline(always)]
    pub fn choose(&self, bucket: usize, key: &mut [u64], room: &mut [u64]) -> usize {
        let words = key.len();
        let (cell_bits, (own, room)) = (&self.cell_bits[..words], room.split_at_mut(words));
        let (best, image) = room[..2 * words].split_at_mut(words);
        (0..words).for_each(|word| best[word] = key[word] & cell_bits[word]);
        shift_in_ones(best, bucket - self.cut, own);
        best.copy_from_slice(own);
        for Image { tables, stray } in &self.images {
            image.fill(0);
            for table in tables {
                let byte = (own[table.byte / 8] >> (table.byte % 8 * 8)) as u8;
                image[table.word] |= table.bits[usize::from(byte)];
            }
            let strays = own.iter().zip(stray).any(|(own, stray)| own & stray != 0);
            if !strays && image.iter().rev().gt(best.iter().rev()) {
                best.copy_from_slice(image);
            }
        }
        let full = best.iter().take_while(|&&word| word == u64::MAX).count();
        let padded = |word: usize| u128::from(best.get(word).copied().unwrap_or(0));
        let bits = padded(full).trailing_ones();
        for word in 0..words {
            let cells = (padded(full + word + 1) << 64 | padded(full + word)) >> bits;
            key[word] = key[word] & !cell_bits[word] | cells as u64;
        }
        self.cut + 64 * full + bits as usize
    }
}

impl Image {
    fn add(&mut self, from: usize, to: Option<usize>) {
        let Some(to) = to else { return self.stray[from / 64] |= 1 << (from % 64) };
        let (byte, word) = (from / 8, to / 64);
        let known = self.tables.iter().rposition(|it| (it.byte, it.word) == (byte, word));
        let index = known.unwrap_or_else(|| {
            self.tables.push(Table { byte, word, bits: Box::new([0; 256]) });
            self.tables.len() - 1
        });
        for (value, bits) in self.tables[index].bits.iter_mut().enumerate() {
            *bits |= (value as u64 >> (from % 8) & 1) << (to % 64);
        }
    }
}
