//! Estimates the time of a sweep from two thin ones.
//!
//! Each keeps a random few of its states, and scaling those up gives the size of the search tree.
//! How often the two meet in one state tells how many there are, as ringed birds tell of a flock.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashMap;

use super::key::{self, KeyFormat};
use super::layout::{Layout, Placed};
use super::order::{Folded, Order};
use super::sweep::Front;
use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Alone;

/// The records that each sweep of the thinnest trial keeps at its front. It takes up to 3 ms.
pub const THINNEST: usize = 160;
/// A trial ends after so many steps for each of those records. A step is the time of one record.
const BUDGET: usize = 1000;
/// The steps that a cell costs, and each row that starts there.
const CELL_STEPS: usize = 40;
const ROW_STEPS: usize = 2;
/// Common states meet most often, so the meetings understate the records: about so many times.
const UNEVENNESS: f64 = 4.0;
/// The time of a record of two words.
pub const RECORD_NANOS: f64 = 32.0;
/// With so many counters, the sets of pieces make most of the states. Those may go on growing
/// with the tree, and most of them are dead ends.
const MANY_COUNTERS: usize = 5;
/// From so many records at a cell on, guards then drop most; a trial has none.
const GUARDED_RECORDS: f64 = 5e4;
const GUARDED_NANOS: f64 = 12.0;
/// If such sweeps die out early, the bulk of the tree is taken to be so many times what they saw.
const UNSEEN: f64 = 30.0;
/// Ordering and laying out, for each cell of a row.
const ENTRY_NANOS: f64 = 60.0;
/// A plan must not depend on the memory at hand, so this much is assumed for one bucket.
const BUCKET_WORDS: f64 = 24e6;

struct Thin {
    sweep: Front,
    /// The records that one stands for.
    scale: f64,
}

impl Thin {
    fn advance(&mut self, records: usize, width: usize, random: &mut Pcg64) {
        if records > width {
            let every = (records / width + 1) as u32;
            self.scale *= f64::from(every);
            self.sweep.thin(|| random.random_ratio(1, every));
        }
        // With no limit and no switch, nothing stops it.
        _ = self.sweep.advance(&Alone, &Cancel::new());
    }
}

/// The pairs of records, one from each sweep's front, that have the same key.
fn meetings([first, second]: &[Thin; 2], seen: &mut FxHashMap<u64, u32>) -> u32 {
    let (cell, words, mut meetings) = (first.sweep.cell, first.sweep.format.words(), 0);
    seen.clear();
    first.sweep.visit(cell, |record| *seen.entry(key::hash(&record[..words])).or_default() += 1);
    second
        .sweep
        .visit(cell, |record| meetings += seen.get(&key::hash(&record[..words])).unwrap_or(&0));
    meetings
}

/// The time of a sweep over all of `cover`, from a trial of this `width`.
pub fn merging_nanos(cover: &Cover, width: usize, cancel: &Cancel) -> u128 {
    let order = Folded::new(cover).best();
    let Forecast { records, record_words, has_many_counters } =
        forecast(cover, &order, width, cancel);
    let (length, rows, size) = (records.len(), cover.row_count(), record_words as f64);
    let worth = |&records: &f64| {
        let guarded = if has_many_counters { (records - GUARDED_RECORDS).max(0.0) } else { 0.0 };
        records - guarded * (1.0 - GUARDED_NANOS / RECORD_NANOS)
    };
    let excess = records.iter().map(worth).fold(0.0, f64::max) * size / BUCKET_WORDS;
    let halving = excess.clamp(1.0, 4.0);
    let record = RECORD_NANOS * size / 2.0 + rows as f64 / length.max(1) as f64 / 16.0;
    let fixed = (CELL_STEPS * length + ROW_STEPS * rows) as f64 * RECORD_NANOS
        + cover.entry_count() as f64 * ENTRY_NANOS;
    (records.iter().map(worth).sum::<f64>() * record * halving + fixed) as u128
}

pub struct Forecast {
    /// At each cell.
    pub records: Vec<f64>,
    record_words: usize,
    has_many_counters: bool,
}

pub fn forecast(cover: &Cover, order: &Order, width: usize, cancel: &Cancel) -> Forecast {
    let layout = Layout::new(cover, order, |_, _, _| true);
    let format = KeyFormat::for_whole(layout.span(), cover);
    let (length, size) = (layout.length(), format.words() + 1);
    let mut thin = [layout.clone(), layout].map(|layout| {
        let mut sweep = Front::new(layout, format.clone(), Isa::Portable);
        sweep.start(&Placed::new(cover, order, &[]));
        Thin { sweep, scale: 1.0 }
    });

    let (mut random, mut seen) = (Pcg64::seed_from_u64(0), FxHashMap::default());
    let has_many_counters = format.counters.iter().flatten().count() >= MANY_COUNTERS;
    let (mut steps, mut pairs, mut met, mut scale_when_met) = (0, 0.0, 0.0, 1.0);
    let mut counts: Vec<f64> = Vec::new();
    while counts.len() < length && steps < BUDGET * width && !cancel.is_cancelled() {
        let cell = counts.len();
        let records = [0, 1].map(|side| thin[side].sweep.records(cell));
        let mut count =
            (records[0] as f64 * thin[0].scale + records[1] as f64 * thin[1].scale) / 2.0;
        if thin[0].scale > 1.0 {
            // Where meetings are rare, those of more cells are taken together.
            let memory = if met > 8.0 { 0.7 } else { 0.95 };
            pairs = pairs * memory + records[0] as f64 * records[1] as f64;
            let meetings = meetings(&thin, &mut seen);
            met = met * memory + f64::from(meetings);
            if meetings > 0 || !has_many_counters {
                scale_when_met = thin[0].scale;
            }
            count = count.min(UNEVENNESS * pairs / met.max(1e-9) * thin[0].scale / scale_when_met);
        }
        counts.push(count);
        let moves = thin[0].sweep.layout.starting_at(cell).len();
        steps += (records[0] + records[1]) * size / 2 + 2 * (CELL_STEPS + ROW_STEPS * moves);
        thin.iter_mut()
            .zip(records)
            .for_each(|(thin, records)| thin.advance(records, width, &mut random));
    }

    let reach = counts.iter().rposition(|&count| count > 0.0).unwrap_or(0);
    if has_many_counters && thin[0].scale > 1.0 && 4 * reach < 3 * length {
        counts.iter_mut().for_each(|count| *count *= UNSEEN);
    }
    if counts.len() < length {
        // The rest goes by the profile, which is scaled to the last cells that were seen.
        let profile = Folded::new(cover).profile(order);
        let last = counts.len().saturating_sub(format.span)..counts.len();
        let seen: f64 = profile[last.clone()].iter().sum();
        let scale = counts[last].iter().sum::<f64>() / seen.max(1.0);
        counts.extend(profile[counts.len()..].iter().map(|states| states * scale));
    }
    Forecast { records: counts, record_words: size, has_many_counters }
}
