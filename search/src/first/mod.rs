//! Finds some packings of a cover soon, where a search for all of them would take too long.
//!
//! Five tactics alternate, each with its share of the steps. No clock is read, so the packings
//! and their order depend on the cover and the seed alone, unless memory is short.
//!
//! - A beam search keeps the states that seem to have the most packings left, and widens with each
//!   pass.
//! - Backtracking on the tightest cell solves loose puzzles, and exhausts small ones.
//! - For many copies, the target is cut into equal boxes that are packed alone.
//! - Large rectangles go into the narrowest valley of their skyline.
//! - Neighbouring pieces of a packing are repacked, which gives further ones.

mod balance;
mod beam;
mod blocks;
mod descent;
mod handiness;
mod patch;
#[cfg(test)]
mod tests;
mod valleys;
mod variants;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use beam::Beam;
use blocks::Blocks;
use descent::Descent;
use patch::RowsByCell;
use valleys::Valleys;
use variants::Variants;

/// The steps after which backtracking pauses.
const PAUSE_STEPS: u64 = 10_000;

/// What a search gave when it paused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The rows of a packing, holes among them.
    Found(Vec<RowId>),
    /// Nothing yet.
    Paused,
    /// Every packing has been found.
    Exhausted,
}

/// What all tactics share.
struct Effort<'a> {
    /// A step is about the work of estimating one row: 10 ns on a Zen 4.
    steps: u64,
    random: &'a mut Pcg32,
    cancel: &'a Cancel,
}

#[derive(Clone, Copy)]
enum Tactic {
    /// Backtracks: for tight puzzles, and for loose ones that any order solves.
    Descend,
    /// Fills small boxes one by one: for many copies of few shapes.
    Divide,
    /// Follows the most promising states: for many different pieces.
    Beam,
    /// Repacks a few pieces of a packing, for more packings.
    Vary,
    /// Follows a skyline: for large rectangles.
    Level,
}

impl Tactic {
    const ALL: [Self; 5] = [Self::Descend, Self::Divide, Self::Beam, Self::Vary, Self::Level];

    /// Its share of the steps, relative to the others.
    fn share(self, cover: &Cover) -> u64 {
        match self {
            // With no pieces to save for the end, the beam has less of an edge.
            Self::Descend if cover.quotas.len() <= 2 => 6,
            Self::Descend | Self::Divide => 1,
            Self::Beam => 3,
            Self::Vary => 6,
            Self::Level => 24,
        }
    }
}

/// A search for some packings. Each call must be given the cover that it was made for, in which
/// every row is one placement.
pub struct FirstSearch {
    /// Whether each packing is sought afresh, so that it owes nothing to the one before.
    is_varied: bool,
    random: Pcg32,
    steps: u64,
    /// When each tactic runs next: its steps so far, divided by its share.
    due: [u64; Tactic::ALL.len()],
    rows_by_cell: RowsByCell,
    descent: Descent,
    blocks: Blocks,
    valleys: Option<Valleys>,
    beam: Option<Beam>,
    memory: u64,
    /// The rows times the levels, about three times what the narrowest pass takes.
    pass_steps: u64,
    /// The largest estimate of the whole tree that a pass has made.
    tree_steps: Option<u64>,
    variants: Variants,
    waiting: VecDeque<Vec<RowId>>,
    seen: FxHashSet<u128>,
}

impl FirstSearch {
    /// With a `seed` the packings are unlike each other, and unlike those of another seed.
    pub fn new(cover: &Cover, seed: Option<u64>, memory: u64) -> Self {
        let rows_by_cell = RowsByCell::new(cover);
        let mut due = [0; Tactic::ALL.len()];
        let pass_steps = cover.row_count() as u64 * depth(cover);
        // A pass cannot pause, so the other tactics have their share of it beforehand.
        due[Tactic::Beam as usize] = pass_steps / 16;
        let mut random = Pcg32::seed_from_u64(seed.unwrap_or(0));
        let effort = &mut Effort { steps: 0, random: &mut random, cancel: &Cancel::new() };
        Self {
            is_varied: seed.is_some(),
            valleys: Valleys::new(cover, seed.is_some(), effort),
            random,
            steps: 0,
            due,
            descent: Descent::new(cover, &rows_by_cell, seed.is_some()),
            rows_by_cell,
            blocks: Blocks::new(cover),
            beam: None,
            memory,
            pass_steps,
            tree_steps: None,
            variants: Variants::default(),
            waiting: VecDeque::new(),
            seen: FxHashSet::default(),
        }
    }

    /// The work so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether it has surely done little beside a search for all packings.
    pub fn is_young(&self) -> bool {
        // A beam keeps the states with most below them, so its estimate is far too high.
        self.tree_steps.is_none_or(|tree| self.steps < tree.isqrt().max(4 * self.pass_steps))
    }

    /// Searches on for a while. No packing is given twice.
    pub fn advance(&mut self, cover: &Cover, cancel: &Cancel) -> Report {
        if self.waiting.is_empty() {
            if self.descent.is_exhausted() {
                return Report::Exhausted;
            }
            let applicable = Tactic::ALL.into_iter().filter(|&tactic| self.can(tactic));
            let tactic = applicable.min_by_key(|&tactic| self.due[tactic as usize]);
            self.apply(tactic.unwrap_or(Tactic::Descend), cover, cancel);
        }
        self.waiting.pop_front().map_or(Report::Paused, Report::Found)
    }

    fn can(&self, tactic: Tactic) -> bool {
        match tactic {
            Tactic::Descend | Tactic::Beam => true,
            Tactic::Divide => self.blocks.has_more(),
            Tactic::Level => self.valleys.as_ref().is_some_and(Valleys::has_more),
            Tactic::Vary => !self.is_varied && !self.variants.is_empty(),
        }
    }

    fn apply(&mut self, tactic: Tactic, cover: &Cover, cancel: &Cancel) {
        let mut random = self.random.clone();
        let effort = &mut Effort { steps: 0, random: &mut random, cancel };
        let mut packings = match tactic {
            Tactic::Descend => self.descend(cover, effort),
            Tactic::Divide => {
                self.blocks.try_next(cover, &self.rows_by_cell, effort).into_iter().collect()
            }
            Tactic::Level => self
                .valleys
                .iter_mut()
                .filter_map(|it| it.advance(10 * PAUSE_STEPS, effort))
                .collect(),
            Tactic::Beam => self.run_beam(cover, effort),
            Tactic::Vary => self.variants.vary(cover, &self.rows_by_cell, effort),
        };
        self.steps += effort.steps;
        // A tactic that had to wait gets no steps to make up for it.
        let now = self.due[tactic as usize];
        self.due.iter_mut().for_each(|due| *due = now.max(*due));
        self.due[tactic as usize] += effort.steps / tactic.share(cover) + 1;
        self.random = random;

        if self.is_varied && !packings.is_empty() {
            packings.shuffle(&mut self.random);
            packings.truncate(1);
        }
        for mut packing in packings {
            self.steps += packing.len() as u64;
            if self.seen.insert(fingerprint(&packing)) {
                packing.sort_unstable();
                self.variants.add(&packing);
                self.waiting.push_back(packing);
            }
        }
    }

    fn descend(&mut self, cover: &Cover, effort: &mut Effort) -> Vec<Vec<RowId>> {
        let report = self.descent.advance(cover, &self.rows_by_cell, PAUSE_STEPS, effort);
        let Report::Found(packing) = report else { return Vec::new() };
        if self.is_varied {
            self.descent.restart(cover, effort);
        }
        vec![packing]
    }

    fn run_beam(&mut self, cover: &Cover, effort: &mut Effort) -> Vec<Vec<RowId>> {
        let beam = self.beam.get_or_insert_with(|| Beam::new(cover, self.is_varied, self.memory));
        let end = beam.pass(cover, effort);
        if end.packings.is_empty() || !self.is_varied {
            beam.widen()
        } else {
            beam.narrow()
        }
        self.tree_steps = self.tree_steps.max(Some(end.tree_steps));
        end.packings
    }
}

/// About how many rows a packing has.
fn depth(cover: &Cover) -> u64 {
    let rows = cover.cell_count() as u64 * cover.row_count() as u64;
    rows.div_ceil(cover.entry_count().max(1) as u64)
}

/// The same for any order of the rows.
pub fn fingerprint(rows: &[RowId]) -> u128 {
    let key = |id: u64| u128::from(scrambled(2 * id)) << 64 | u128::from(scrambled(2 * id + 1));
    rows.iter().fold(0, |sum, id| sum.wrapping_add(key(id.0.into())))
}

/// A fixed random number for each `number`. Sums of them tell sets apart.
fn scrambled(number: u64) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = mix(mix(mix(number + 1)));
    bits ^ bits >> 32
}
