//! Finds some packings of a cover soon, where a search for all of them would take too long.
//!
//! Several methods take turns, each with its share of the steps. No clock is read, so the packings
//! and their order depend on the cover and the seed alone.

mod balance;
mod beam;
mod blocks;
mod descent;
mod family;
mod handiness;
mod patch;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use beam::Beam;
use blocks::Blocks;
use descent::Descent;
use family::Family;
use patch::{Patch, RowsByCell};

/// The steps of one turn, for the methods that can pause.
const TURN: u64 = 10_000;
/// With fewer rows in a packing, searching anew costs no more than mending.
const MANY_ROWS: usize = 48;

/// What a turn of a search gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The rows of a packing, holes among them.
    Found(Vec<RowId>),
    /// Nothing yet.
    Paused,
    /// Every packing has been found.
    Exhausted,
}

/// What all methods share.
struct Effort<'a> {
    /// A step is about the work of weighing one row: 10 ns on a Zen 4.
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
    /// Repacks the surroundings of the gaps in the fullest state so far.
    Mend,
    /// Repacks a few pieces of a packing, for more packings.
    Vary,
}

impl Tactic {
    const ALL: [Self; 5] = [Self::Descend, Self::Divide, Self::Beam, Self::Mend, Self::Vary];

    /// In parts of the steps.
    fn share(self, cover: &Cover) -> u64 {
        match self {
            // With no pieces to save for the end, the beam has less of an edge.
            Self::Descend if cover.quotas.len() <= 2 => 6,
            Self::Descend | Self::Divide => 1,
            Self::Mend => 2,
            Self::Beam => 3,
            Self::Vary => 6,
        }
    }
}

/// A search for some packings. Each call must be given the cover that it was made for, in which
/// every row is one placement.
pub struct Hunt {
    /// Whether each packing is sought afresh, so that it owes nothing to the one before.
    is_varied: bool,
    random: Pcg32,
    steps: u64,
    /// When each method has its next turn, in steps for each part of its share.
    due: [u64; Tactic::ALL.len()],
    rows_by_cell: RowsByCell,
    descent: Descent,
    blocks: Blocks,
    beam: Option<Beam>,
    /// The rows times the levels, about three times what the narrowest sweep takes.
    sweep_steps: u64,
    /// The largest estimate of the whole tree that a sweep has made.
    tree_steps: Option<u64>,
    /// The rows of a state that is nearly a packing.
    fullest: Vec<RowId>,
    /// How often they were mended, each time with more effort.
    mends: u32,
    family: Family,
    waiting: VecDeque<Vec<RowId>>,
    seen: FxHashSet<u128>,
}

impl Hunt {
    /// With a `seed` the packings are unlike each other, and unlike those of another seed.
    pub fn new(cover: &Cover, seed: Option<u64>) -> Self {
        let rows_by_cell = RowsByCell::new(cover);
        let mut due = [0; Tactic::ALL.len()];
        let sweep_steps = cover.row_count() as u64 * depth(cover);
        // A sweep cannot pause, so the other methods have their share of it beforehand.
        due[Tactic::Beam as usize] = sweep_steps / 16;
        Self {
            is_varied: seed.is_some(),
            random: Pcg32::seed_from_u64(seed.unwrap_or(0)),
            steps: 0,
            due,
            descent: Descent::new(cover, &rows_by_cell, seed.is_some()),
            rows_by_cell,
            blocks: Blocks::new(cover),
            beam: None,
            sweep_steps,
            tree_steps: None,
            fullest: Vec::new(),
            mends: 0,
            family: Family::default(),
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
        self.tree_steps.is_none_or(|tree| self.steps < tree.isqrt().max(4 * self.sweep_steps))
    }

    /// Searches on for a while. No packing is given twice.
    pub fn turn(&mut self, cover: &Cover, cancel: &Cancel) -> Report {
        if self.waiting.is_empty() {
            if self.descent.is_exhausted() {
                return Report::Exhausted;
            }
            let applicable = Tactic::ALL.into_iter().filter(|&method| self.can(method, cover));
            let method = applicable.min_by_key(|&method| self.due[method as usize]);
            self.apply(method.unwrap_or(Tactic::Descend), cover, cancel);
        }
        self.waiting.pop_front().map_or(Report::Paused, Report::Found)
    }

    fn can(&self, method: Tactic, cover: &Cover) -> bool {
        match method {
            Tactic::Descend | Tactic::Beam => true,
            Tactic::Divide => self.blocks.has_more(),
            Tactic::Mend => {
                self.fullest.len() >= MANY_ROWS
                    && 4 * volume(cover, &self.fullest) >= 3 * cover.cell_count()
            }
            Tactic::Vary => !self.is_varied && !self.family.is_empty(),
        }
    }

    fn apply(&mut self, method: Tactic, cover: &Cover, cancel: &Cancel) {
        let mut random = self.random.clone();
        let effort = &mut Effort { steps: 0, random: &mut random, cancel };
        let mut packings = match method {
            Tactic::Descend => self.descend(cover, effort),
            Tactic::Divide => {
                self.blocks.try_next(cover, &self.rows_by_cell, effort).into_iter().collect()
            }
            Tactic::Beam => self.sweep_beam(cover, effort),
            Tactic::Mend => self.mend(cover, effort),
            Tactic::Vary => self.family.vary(cover, &self.rows_by_cell, effort),
        };
        self.steps += effort.steps;
        // A method that had to wait gets no turns to make up for it.
        let now = self.due[method as usize];
        self.due.iter_mut().for_each(|due| *due = now.max(*due));
        self.due[method as usize] += effort.steps / method.share(cover) + 1;
        self.random = random;

        if self.is_varied && !packings.is_empty() {
            packings.shuffle(&mut self.random);
            packings.truncate(1);
            self.fullest.clear();
        }
        for mut packing in packings {
            self.steps += packing.len() as u64;
            if self.seen.insert(fingerprint(&packing)) {
                packing.sort_unstable();
                self.family.add(&packing);
                self.waiting.push_back(packing);
            }
        }
    }

    fn descend(&mut self, cover: &Cover, effort: &mut Effort) -> Vec<Vec<RowId>> {
        match self.descent.advance(cover, &self.rows_by_cell, TURN, effort) {
            Report::Found(packing) => {
                if self.is_varied {
                    self.descent.restart(cover, effort);
                }
                return vec![packing];
            }
            Report::Paused if self.descent.has_turned_back() => {
                let path = self.descent.path();
                effort.steps += path.len() as u64;
                if volume(cover, &path) > volume(cover, &self.fullest) {
                    (self.fullest, self.mends) = (path, 0);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn sweep_beam(&mut self, cover: &Cover, effort: &mut Effort) -> Vec<Vec<RowId>> {
        let beam = self.beam.get_or_insert_with(|| Beam::new(cover, self.is_varied));
        let end = beam.sweep(cover, effort);
        if end.packings.is_empty() || !self.is_varied {
            beam.widen()
        } else {
            beam.narrow()
        }
        self.tree_steps = self.tree_steps.max(Some(end.tree_steps));
        // A beam leaves handier pieces than backtracking does, even if it leaves more.
        (self.fullest, self.mends) = (end.fullest, 0);
        end.packings
    }

    fn mend(&mut self, cover: &Cover, effort: &mut Effort) -> Vec<Vec<RowId>> {
        self.mends += 1;
        let lifted =
            effort.random.random_range(4..=(8 + 4 * self.mends).min(MANY_ROWS as u32)) as usize;
        let patch = Patch::lifting(cover, &self.rows_by_cell, &self.fullest, lifted, effort);
        let mut beam = Beam::new(&patch.cover, self.is_varied);
        (0..self.mends.ilog2()).for_each(|_| beam.widen());
        let end = beam.sweep(&patch.cover, effort);
        let fullest = patch.joined(&end.fullest);
        if volume(cover, &fullest) >= volume(cover, &self.fullest) {
            self.fullest = fullest;
        }
        end.packings.iter().map(|rows| patch.joined(rows)).collect()
    }
}

/// About how many rows a packing has.
fn depth(cover: &Cover) -> u64 {
    let rows = cover.cell_count() as u64 * cover.row_count() as u64;
    rows.div_ceil(cover.entry_count().max(1) as u64)
}

fn volume(cover: &Cover, rows: &[RowId]) -> usize {
    rows.iter().map(|&id| cover.row(id).cells.len()).sum()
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
