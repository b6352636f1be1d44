//! Estimates the time of a pass from two thin ones.
//!
//! Each keeps a random few of its states, and scaling those up gives the size of the search tree.
//! How often the two meet in one state tells how many there are, as ringed birds tell of a flock.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashMap;

use super::front::{Draft, Front, GUARD_WORK};
use super::key::{self, KeyFormat};
use super::layout::{Layout, Placed};
use super::order::{Folded, Order};
use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Alone;

/// The records that each pass of the thinnest trial keeps at its front. It takes up to 3 ms.
pub const THINNEST: usize = 160;
/// Wide enough for any memory.
const WIDEST: u128 = 16_000;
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
/// with the tree.
const MANY_COUNTERS: usize = 5;
/// Ordering and laying out, for each cell of a row.
const ENTRY_NANOS: f64 = 60.0;
/// Building guards, for each cell of a row that they look at.
const GUARD_NANOS: f64 = 3.0;
/// A trial builds no more guards than this, whatever its rival takes.
const MOST_GUARD_WORK: usize = 100_000_000;
/// A plan must not depend on the memory at hand, so this much is assumed for one bucket.
const BUCKET_WORDS: f64 = 24e6;

struct Thin {
    front: Front<'static>,
    /// The records that one stands for.
    scale: f64,
}

impl Thin {
    fn narrow(&mut self, records: usize, width: usize, random: &mut Pcg64) {
        if records > width {
            let every = (records / width + 1) as u32;
            self.scale *= f64::from(every);
            self.front.thin(|| random.random_ratio(1, every));
        }
    }
}

/// The pairs of records, one from each pass's front, that have the same key.
fn meetings([first, second]: &[Thin; 2], seen: &mut FxHashMap<u64, u32>) -> u32 {
    let (cell, words, mut meetings) = (first.front.cell, first.front.format.words(), 0);
    seen.clear();
    first.front.visit(cell, |record| *seen.entry(key::hash(&record[..words])).or_default() += 1);
    second
        .front
        .visit(cell, |record| meetings += seen.get(&key::hash(&record[..words])).unwrap_or(&0));
    meetings
}

/// The time of a pass over all of `cover` if it had no guards, which may spare most of it.
pub fn rough_nanos(cover: &Cover, cancel: &Cancel) -> u128 {
    trial(cover, THINNEST, None, cancel)
}

/// The time with guards, if it is less than that of a `rival`. The trial takes a few percent of that.
pub fn merging_nanos(cover: &Cover, rival: u128, cancel: &Cancel) -> Option<u128> {
    let width = (rival / (8_000 * cover.cell_count().max(1) as u128)).min(WIDEST) as usize;
    let nanos = trial(cover, width.max(THINNEST), Some(rival as f64), cancel);
    (nanos < rival).then_some(nanos)
}

/// Ordering and laying out millions of rows each take a tenth of a second, so `cancel` comes between.
fn trial(cover: &Cover, width: usize, rival: Option<f64>, cancel: &Cancel) -> u128 {
    let order = (!cancel.is_cancelled()).then(|| Folded::new(cover).best());
    let order = order.filter(|_| !cancel.is_cancelled());
    order.map_or(u128::MAX, |order| forecast(cover, &order, width, rival, cancel).nanos())
}

pub struct Forecast {
    /// At each cell.
    pub records: Vec<f64>,
    record_words: f64,
    record_nanos: f64,
    other_nanos: f64,
}

impl Forecast {
    fn nanos(&self) -> u128 {
        let widest = self.records.iter().copied().fold(0.0, f64::max) * self.record_words;
        let halving = (widest / BUCKET_WORDS).clamp(1.0, 4.0);
        (self.records.iter().sum::<f64>() * self.record_nanos * halving + self.other_nanos) as u128
    }
}

/// With a `rival`'s nanoseconds, the passes have the guards that the real one would, and end once
/// that has lost.
pub fn forecast(
    cover: &Cover,
    order: &Order,
    width: usize,
    rival: Option<f64>,
    cancel: &Cancel,
) -> Forecast {
    let layout = Layout::new(cover, order, |_, _, _| true);
    let format = KeyFormat::for_whole(layout.span(), cover);
    let (length, rows, size) = (layout.length(), cover.row_count(), format.words() + 1);
    let record_nanos = RECORD_NANOS * size as f64 / 2.0 + rows as f64 / length.max(1) as f64 / 16.0;
    let mut thin = [layout.clone(), layout].map(|layout| {
        let mut front = Front::new(layout, format.clone(), Isa::Portable);
        front.start(&Placed::new(cover, order, &[]));
        Thin { front, scale: 1.0 }
    });

    let (mut random, mut seen) = (Pcg64::seed_from_u64(0), FxHashMap::default());
    let has_many_counters = format.counters.iter().flatten().count() >= MANY_COUNTERS;
    let (mut steps, mut pairs, mut met, mut scale_when_met) = (0, 0.0, 0.0, 1.0);
    let (mut counts, mut guard_work) = (Vec::<f64>::new(), 0);
    let mut time_left = rival.unwrap_or(f64::INFINITY);
    while counts.len() < length && steps < BUDGET * width && time_left > 0.0 {
        let cell = counts.len();
        let records = [0, 1].map(|side| thin[side].front.records(cell));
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
        time_left = if cancel.is_cancelled() { 0.0 } else { time_left - count * record_nanos };
        let moves = thin[0].front.layout.starting_at(cell).len();
        steps += (records[0] + records[1]) * size / 2 + 2 * (CELL_STEPS + ROW_STEPS * moves);

        let spare = rival.map_or(0, |_| MOST_GUARD_WORK - guard_work);
        let draft = Draft::new(&thin[0].front, cell, (count as usize).min(spare / GUARD_WORK));
        guard_work += draft.guard_work;
        let step = thin[usize::from(records[1] > records[0])].front.tuned(draft);
        for (thin, records) in thin.iter_mut().zip(records) {
            thin.narrow(records, width, &mut random);
            // With no limit and no switch, nothing stops it.
            _ = thin.front.advance_by(&step, &Alone, &Cancel::new());
        }
    }

    if counts.len() < length && time_left > 0.0 {
        // The rest goes by the profile, which is scaled to the last cells that were seen.
        let profile = Folded::new(cover).profile(order);
        let last = counts.len().saturating_sub(format.span)..counts.len();
        let seen: f64 = profile[last.clone()].iter().sum();
        let scale = counts[last].iter().sum::<f64>() / seen.max(1.0);
        counts.extend(profile[counts.len()..].iter().map(|states| states * scale));
    }
    let other_nanos = (CELL_STEPS * length + ROW_STEPS * rows) as f64 * RECORD_NANOS
        + cover.entry_count() as f64 * ENTRY_NANOS
        + guard_work as f64 * GUARD_NANOS;
    Forecast { records: counts, record_words: size as f64, record_nanos, other_nanos }
}
