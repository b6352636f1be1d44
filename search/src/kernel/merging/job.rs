//! Counts the packings of some units: by one pass or, where memory is short and no disk helps, by
//! one for each of several halves.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::fold;
use super::front::{Front, Stop};
use super::halves::{Half, Sample};
use super::key::KeyFormat;
use super::layout::{Layout, Placed};
use super::order::{Folded, Order};
use super::trial;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Counts, Halt, Means, Stage};

/// Changes with anything that gives saved words another meaning.
const SAVED_VERSION: u64 = 1;
/// A pass is halved this many cells before it ran full, since states wait about so far ahead.
const SAMPLES: usize = 6;
/// A smaller bucket makes no useful sample.
const SAMPLED_RECORDS: usize = 64;

/// With so many records at the front for each row, checking the symmetries costs next to nothing.
const FOLDED_RECORDS: usize = 4;

/// After so many records, a forecast for the sake of progress costs next to nothing.
const LONG_NODES: u64 = 4_000_000;
const FORECAST_WIDTH: usize = 2 * trial::THINNEST;

pub struct Job<'a> {
    cover: &'a Cover,
    means: Means<'a>,
    pub order: Order,
    /// For each cell and for the end, the share of a pass's work that lies before it.
    /// Empty until the job has proved long.
    shares: Vec<f64>,
    units: Vec<Placed>,
    /// The least cells in a key. Halves may need fewer than the whole does.
    pub least_span: usize,
    /// The passes to do, each as the halves that it lies in. The last is under way.
    open: Vec<Vec<Half>>,
    front: Option<Front<'a>>,
    /// Whether a state may stand for its images, and the front move by strides.
    folds: bool,
    /// From the last cells of the pass.
    samples: VecDeque<Sample>,
    /// The packings are those of the finished passes.
    pub counts: Counts,
}

impl<'a> Job<'a> {
    /// The waiting states may take all of `means.memory`.
    pub fn new(cover: &'a Cover, means: Means<'a>, units: &[&[RowId]]) -> Self {
        let order = Folded::new(cover).for_units(units);
        let units = units.iter().map(|rows| Placed::new(cover, &order, rows)).collect();
        let (shares, front, samples, counts) = Default::default();
        Self {
            cover,
            means,
            order,
            shares,
            units,
            least_span: 0,
            open: vec![Vec::new()],
            front,
            samples,
            folds: true,
            counts,
        }
    }

    /// The same job, with every state standing for itself, and a stop at every cell.
    pub fn unfolded(self) -> Self {
        Self { folds: false, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    /// Moves the front by one stride. After a halt the job can still be saved.
    pub fn advance(&mut self, cancel: &Cancel) -> Result<(), Halt> {
        self.advance_if(cancel, |_| true)
    }

    /// The same, but first shows the pass to `goes_on`, which may end it without its packings.
    pub fn advance_if(
        &mut self,
        cancel: &Cancel,
        goes_on: impl FnOnce(&Front) -> bool,
    ) -> Result<(), Halt> {
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        if self.shares.is_empty() && self.counts.nodes >= LONG_NODES {
            self.shares = shares(
                &trial::forecast(self.cover, &self.order, FORECAST_WIDTH, None, cancel).records,
            );
        }
        let mut front = self.front.take().unwrap_or_else(|| self.new_front(true));
        if front.is_over() {
            front.add_flush_packings(&mut self.counts);
        }
        if front.is_over() || !goes_on(&front) {
            self.open.pop();
            self.samples.clear();
            return Ok(());
        }
        if front.bytes() > self.means.memory / 1024 && front.records(front.cell) >= SAMPLED_RECORDS
        {
            self.samples.truncate(SAMPLES - 1);
            self.samples.push_front(Sample { cell: front.cell, keys: front.sample(front.cell) });
        }
        if self.folds
            && front.symmetries.is_none()
            && front.records(front.cell) > FOLDED_RECORDS * front.layout.rows.len()
        {
            front.symmetries =
                Some(fold::symmetries(self.cover, &self.order, &front.layout, &front.format));
        }
        let outcome = front.advance(self.means.crew, cancel);
        self.counts.nodes = self.counts.nodes.saturating_add(front.take_nodes());
        if let Some(complaint) = front.failure() {
            return Err(Halt::Disk(complaint.clone()));
        } else if outcome == Err(Stop::Full) {
            self.halve(front);
            return Ok(());
        }
        self.front = Some(front);
        outcome.map_err(|_| Halt::Cancelled)
    }

    /// Starting anew takes at most twice the time of going on, and needs no memory for the other half.
    fn halve(&mut self, full: Front) {
        let halves =
            Half::choose(&full.layout, &full.format, &self.cover.quotas, self.samples.back());
        drop(full);
        self.samples.clear();
        if let Some(halves) = halves {
            let whole = self.open.pop().unwrap_or_default();
            self.open.extend(halves.map(|half| [&whole[..], &[half]].concat()));
        } else {
            // With no choice left, there are never more states than units.
            let mut front = self.new_front(true);
            front.limit_bytes(u64::MAX, None);
            self.front = Some(front);
        }
    }

    fn new_front(&self, with_units: bool) -> Front<'a> {
        let halves = self.open.last().map_or(&[][..], Vec::as_slice);
        let layout = Layout::new(self.cover, &self.order, |id, piece, cells| {
            halves.iter().all(|half| half.allows_row(id, piece, cells))
        });
        let span = self
            .units
            .iter()
            .map(Placed::span)
            .fold(layout.span().max(self.least_span), usize::max);
        let format = KeyFormat::for_whole(span, self.cover);
        let mut front = Front::new(layout, format, self.means.isa);
        let is_within = |unit: &&Placed| with_units && halves.iter().all(|half| half.allows(unit));
        self.units.iter().filter(is_within).for_each(|unit| front.start(unit));
        // No halving would make the units themselves take less.
        front.limit_bytes(self.means.memory.max(4 * front.bytes()), self.means.disk);
        front
    }

    /// Goes on from the words of [`Stage::save`]. `None` if they are of another job, or too many
    /// for the memory.
    pub fn resumed(mut self, words: &mut dyn Iterator<Item = u64>) -> Option<Self> {
        let expected = self.identity();
        words.take(expected.len()).eq(expected).then_some(())?;
        self.counts.nodes = words.next()?;
        let mut list = || {
            let length = usize::try_from(words.next()?).ok()?;
            Some(words.take(length).collect::<Vec<u64>>())
        };
        for copies in 0..self.tallies() {
            self.counts
                .add(copies, BigUint::new(list()?.into_iter().map(|it| it as u32).collect()));
        }
        let depths = list()?;
        let halves =
            |_| Some(list()?.as_chunks().0.iter().copied().map(Half::from_words).collect());
        self.open = depths.into_iter().map(halves).collect::<Option<_>>()?;
        if words.next()? == 1 {
            let mut front = self.new_front(false);
            front.load(words)?;
            self.front = Some(front);
        }
        Some(self)
    }

    /// How many numbers of packings a stage holds.
    fn tallies(&self) -> u32 {
        1 + self.cover.tallied.as_ref().map_or(0, |_| self.cover.cell_count() as u32)
    }

    fn identity(&self) -> Vec<u64> {
        let order = self.order.0.iter().map(|&place| place.into());
        [SAVED_VERSION, self.units.len() as u64].into_iter().chain(order).collect()
    }
}

/// The share of all `records` before each cell, and at the end. No cell is taken to be quite free.
fn shares(records: &[f64]) -> Vec<f64> {
    let all: f64 = records.iter().sum::<f64>().max(1.0);
    let mut before = 0.0;
    let after = records.iter().map(|own| {
        before += 0.9 * own / all + 0.1 / records.len() as f64;
        before
    });
    std::iter::once(0.0).chain(after).collect()
}

impl Stage for Job<'_> {
    fn share(&self) -> f64 {
        let size = |halves: &Vec<Half>| 0.5_f64.powi(halves.len() as i32);
        let swept =
            self.front.as_ref().and_then(|front| self.shares.get(front.cell)).unwrap_or(&0.0);
        let left: f64 = self.open.iter().map(size).sum();
        1.0 - left + swept * self.open.last().map_or(0.0, size)
    }

    fn bytes(&self) -> u64 {
        self.front.as_ref().map_or(0, |front| front.bytes() + front.shelved_bytes())
    }

    fn save(&self, out: &mut dyn FnMut(&[u64])) {
        out(&self.identity());
        out(&[self.counts.nodes]);
        let mut list =
            |words: Vec<u64>| [&[words.len() as u64], &words[..]].into_iter().for_each(&mut *out);
        for copies in 0..self.tallies() as usize {
            let packings = self.counts.by_copies.get(copies).into_iter();
            list(packings.flat_map(BigUint::iter_u32_digits).map(u64::from).collect());
        }
        list(self.open.iter().map(|halves| halves.len() as u64).collect());
        for halves in &self.open {
            list(halves.iter().flat_map(|half| half.to_words()).collect());
        }
        out(&[self.front.is_some().into()]);
        self.front.iter().for_each(|front| front.save(out));
    }
}
