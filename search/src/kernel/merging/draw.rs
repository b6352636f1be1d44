//! Finds the packings that have given ranks, without listing those before them.
//!
//! A pass keeps its records. A state's ways are the sum of its parents', so a rank among them names
//! one parent and a rank there. That leads from the end back to the start.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::front::{Front, Stop, lock};
use super::key::{KeyFormat, shift_in_ones};
use super::layout::{Layout, Placed};
use super::order::{Folded, Order};
use super::store::Chunk;
use super::stride::Piling;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Halt, Means, from_limbs};

/// The records at one cell.
struct Note {
    pile_bits: u32,
    chunks: Vec<Chunk>,
}

impl Note {
    fn bytes(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.bytes() as u64).sum()
    }

    /// Adds its ways to the `wanted` keys.
    fn look_up(&self, key_words: usize, wanted: &mut FxHashMap<Vec<u64>, BigUint>) {
        let pile_of = |key: &[u64]| Piling::default().pile_of(key, self.pile_bits);
        let mut is_wanted = vec![false; 1 << self.pile_bits];
        wanted.keys().for_each(|key| is_wanted[pile_of(key)] = true);
        for chunk in self.chunks.iter().filter(|chunk| !chunk.words.is_empty()) {
            if is_wanted[pile_of(&chunk.words[..key_words])] {
                for (key, ways) in chunk.records(key_words).map(|it| it.split_at(key_words)) {
                    wanted.get_mut(key).into_iter().for_each(|sum| *sum += from_limbs(ways));
                }
            }
        }
    }
}

/// A packing whose last rows are known.
struct Walker {
    /// The state before those rows, and the rank among its ways.
    bucket: usize,
    key: Vec<u64>,
    rank: BigUint,
    rows: Vec<RowId>,
}

struct Passes<'a> {
    cover: &'a Cover,
    order: Order,
    layout: Layout,
    format: KeyFormat,
    masks: Vec<u64>,
    means: Means<'a>,
}

/// The packings of `cover` at the ranks that `pick` gives, once it is told their number. The order
/// of the ranks depends on the cover alone. `None` if the states outgrow the memory.
///
/// # Errors
/// If cancelled.
pub fn packings_at(
    cover: &Cover,
    means: Means,
    pick: &mut dyn FnMut(&BigUint) -> Vec<BigUint>,
    cancel: &Cancel,
) -> Result<Option<Vec<Vec<RowId>>>, Halt> {
    let order = Folded::new(cover).best();
    let layout = Layout::new(cover, &order, |_, _, _| true);
    let format = KeyFormat::for_whole(layout.span(), cover);
    let (masks, mut end) = (layout.masks(format.words()), layout.length());
    let passes = Passes { cover, order, layout, format, masks, means };
    let mut walkers = None;
    loop {
        let (front, notes) = match passes.up_to(end, cancel) {
            Err(Stop::Full) => return Ok(None),
            pass => pass.map_err(|_| Halt::Cancelled)?,
        };
        let walkers = walkers.get_or_insert_with(|| passes.walkers(&front, pick));
        drop(front);
        for note in notes.into_iter().rev().take_while(|_| !cancel.is_cancelled()) {
            end -= 1;
            passes.step_back(end, &note, walkers);
        }
        if end == 0 || walkers.is_empty() {
            return Ok(Some(walkers.drain(..).map(|walker| walker.rows).collect()));
        }
    }
}

impl Passes<'_> {
    /// A pass that stands at `end`, and the notes of as many cells before that as fit the memory.
    fn up_to(&self, end: usize, cancel: &Cancel) -> Result<(Front<'_>, VecDeque<Note>), Stop> {
        let mut front = Front::new(self.layout.clone(), self.format.clone(), self.means.isa);
        front.start(&Placed::new(self.cover, &self.order, &[]));
        let room = super::state_bytes(self.means.memory).max(super::LEAST_LISTING_BYTES) / 2;
        front.limit_bytes(room, None);
        front.kept = Some(Mutex::default());
        let (mut notes, mut held) = (VecDeque::<Note>::new(), 0);
        while front.cell < end {
            if cancel.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            // The next cell's records are counted twice: as they wait, and as they are kept.
            while held + front.bytes() > room
                && let Some(oldest) = notes.pop_front()
            {
                held -= oldest.bytes();
            }
            front.advance(self.means.crew, cancel)?;
            let chunks = front.kept.iter().flat_map(|kept| std::mem::take(&mut *lock(kept)));
            let note = Note { pile_bits: front.pile_bits, chunks: chunks.collect() };
            held += note.bytes();
            notes.push_back(note);
        }
        Ok((front, notes))
    }

    /// Those at the end of a whole pass.
    fn walkers(
        &self,
        front: &Front,
        pick: &mut dyn FnMut(&BigUint) -> Vec<BigUint>,
    ) -> Vec<Walker> {
        let mut ends = BTreeMap::<Vec<u64>, BigUint>::new();
        front.visit(front.cell, |record| {
            let (key, ways) = record.split_at(self.format.words());
            if self.format.meets_quotas(key) {
                *ends.entry(key.to_vec()).or_default() += from_limbs(ways);
            }
        });
        let walker = |mut rank: BigUint| {
            let (key, _) = ends.iter().find(|(_, ways)| is_among(&mut rank, ways))?;
            Some(Walker { bucket: front.cell, key: key.clone(), rank, rows: Vec::new() })
        };
        pick(&ends.values().sum()).into_iter().filter_map(walker).collect()
    }

    /// Moves each walker whose parent is at `cell`.
    fn step_back(&self, cell: usize, note: &Note, walkers: &mut [Walker]) {
        let parents = Vec::from_iter(walkers.iter().map(|walker| self.parents(cell, walker)));
        let mut ways =
            FxHashMap::from_iter(parents.iter().flatten().map(|it| (it.1.clone(), BigUint::ZERO)));
        note.look_up(self.format.words(), &mut ways);
        for (walker, parents) in walkers.iter_mut().zip(parents) {
            let chosen = parents.into_iter().find(|it| is_among(&mut walker.rank, &ways[&it.1]));
            if let Some((row, key)) = chosen {
                walker.rows.push(row);
                (walker.bucket, walker.key) = (cell, key);
            }
        }
    }

    /// The keys at `cell` that a row turns into the walker's, each with that row.
    fn parents(&self, cell: usize, walker: &Walker) -> Vec<(RowId, Vec<u64>)> {
        let (KeyFormat { span, cell_bits, counters, .. }, words) =
            (&self.format, self.format.words());
        let own =
            Vec::from_iter(walker.key.iter().zip(cell_bits).map(|(word, cells)| word & cells));
        let last = own.iter().rposition(|&word| word != 0);
        let length = last.map_or(0, |word| 64 * word + own[word].ilog2() as usize + 1);
        let (mut parents, mut filled) = (Vec::new(), vec![0; words]);
        if walker.bucket <= cell || walker.bucket - cell + length > *span {
            return parents;
        }
        shift_in_ones(&own, walker.bucket - cell, &mut filled);
        for row in self.layout.starting_at(cell).map(|row| row as usize) {
            let (laid, mask) = (&self.layout.rows[row], &self.masks[row * words..][..words]);
            if mask.iter().zip(&filled).any(|(mask, filled)| mask & !filled != 0) {
                continue;
            }
            let word =
                |word: usize| walker.key[word] & !cell_bits[word] | filled[word] & !mask[word];
            let key = Vec::from_iter((0..words).map(word));
            let Some(counter) = counters[laid.piece] else {
                parents.push((laid.id, key));
                continue;
            };
            let used = counter.read(&key);
            let least = if counter.saturates && used == counter.top { 0 } else { laid.copies };
            for added in least..=laid.copies.min(used) {
                let (mut key, (word, usage)) = (key.clone(), counter.increment(added));
                key[word] -= usage;
                parents.push((laid.id, key));
            }
        }
        parents
    }
}

/// Whether `rank` is one of so many `ways`. If not, it becomes a rank among those after them.
pub fn is_among(rank: &mut BigUint, ways: &BigUint) -> bool {
    let is_among = *rank < *ways;
    if !is_among {
        *rank -= ways;
    }
    is_among
}
