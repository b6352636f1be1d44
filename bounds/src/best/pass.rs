//! Moves a front across the target. Of equal states it keeps the cheapest, and of all at one cell
//! the cheapest so many.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use quader_search::{Cancel, Crew, RowId};

use super::board::Board;
use super::costs::Costs;
use super::step::{Children, NO_ROW, Step};
use super::trail::Trail;

/// States wait by hash in piles of about so many, which fit the second-level cache.
const PILE: usize = 8_192;
const MOST_PILES: usize = 512;
const NONE: u64 = u64::MAX;

pub(super) struct Pass<'a> {
    pub board: &'a Board<'a>,
    pub costs: &'a Costs,
    /// The most that a wanted packing costs.
    pub allowance: u64,
    pub width: usize,
    /// It narrows once it takes more bytes than this.
    pub memory: u64,
    /// For each cell, the last cell at which a state shares no row with the mirror image of a state at
    /// this one. It is empty if the target has no symmetry that turns the fill around.
    pub opposite: &'a [Option<usize>],
}

pub(super) struct Outcome {
    /// The cheapest packing that was met, with its cost.
    pub packing: Option<(u64, Vec<RowId>)>,
    /// The least that a packing costs whose state was dropped for lack of width.
    pub dropped: Option<u64>,
    pub nodes: u64,
    /// The most memory that it took.
    pub bytes: u64,
}

/// What one worker owns.
#[derive(Default)]
struct Workspace {
    /// By first open cell and pile.
    waiting: Vec<Vec<Vec<u64>>>,
    /// By first open cell, the least cost there.
    cheapest: Vec<u64>,
    table: Vec<u32>,
    merged: Vec<u64>,
    ranks: Vec<u64>,
    children: Children,
    /// The least cost among the states that it dropped at this cell.
    dropped: u64,
    nodes: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    key.iter().fold(0x2545_f491_4f6c_dd1d, mix)
}

impl Pass<'_> {
    /// `None` if cancelled.
    pub fn run(&self, crew: &dyn Crew, cancel: &Cancel) -> Option<Outcome> {
        match (self.board.cell_words, self.board.key_words) {
            (1, 1) => self.run_with::<1>(crew, cancel),
            (2, 2) => self.run_with::<2>(crew, cancel),
            _ => self.run_with::<0>(crew, cancel),
        }
    }

    /// With `KEY`, a key is known to be so many words of cells.
    fn run_with<const KEY: usize>(&self, crew: &dyn Crew, cancel: &Cancel) -> Option<Outcome> {
        let (cells, key) = (self.board.cover.cell_count(), self.board.key_words);
        let piles = (self.width / PILE).clamp(1, MOST_PILES).next_power_of_two();
        let workspace = |_| {
            let (waiting, cheapest) = (vec![Vec::new(); cells + 1], vec![NONE; cells + 1]);
            Mutex::new(Workspace { waiting, cheapest, ..Workspace::default() })
        };
        let spaces = Vec::from_iter((0..crew.size().min(piles)).map(workspace));
        lock(&spaces[0]).push::<KEY>(0, &[vec![0; key + 1], vec![NO_ROW]].concat(), piles);
        let trail = Mutex::new(Trail::new());
        // By cell, the least that a wanted packing has cost once the front is there.
        let (mut floors, mut lost, mut dropped) = (Vec::<u64>::new(), NONE, NONE);

        let mut bytes = 0;

        for cell in 0..cells {
            let ahead = cell..=self.board.reach[cell];
            let least = spaces
                .iter()
                .filter_map(|it| lock(it).cheapest[ahead.clone()].iter().copied().min());
            floors.push(least.min().unwrap_or(NONE).min(lost));
            // Of a packing and its mirror image, one costs no more in the first half than in the second.
            let opposite = self.opposite.get(cell).copied().flatten();
            let is_early = opposite.is_some_and(|other| other > cell);
            let rest = opposite.map_or(0, |other| floors[other.min(cell)]).min(self.allowance);
            let allowance = if is_early { self.allowance / 2 } else { self.allowance - rest };
            lost = lost.min(allowance + 1);

            let waiting = spaces.iter().map(|space| lock(space).bytes(ahead.clone())).sum::<u64>();
            let held = waiting + lock(&trail).bytes();
            let width = if held > self.memory { self.width / 8 } else { self.width }.max(piles);
            bytes = bytes.max(held);

            let mut lists = vec![Vec::new(); piles];
            for space in &spaces {
                let own = std::mem::take(&mut lock(space).waiting[cell]);
                lists.iter_mut().zip(own).for_each(|(lists, list)| lists.push(list));
            }
            let words: usize = lists.iter().flatten().map(Vec::len).sum();
            if words == 0 {
                continue;
            }
            let step = Step::new(self.board, self.costs, cell, [allowance, self.allowance]);
            let (lists, next) =
                (Vec::from_iter(lists.into_iter().map(Mutex::new)), AtomicUsize::new(0));
            let work = |worker: usize| {
                let space = &mut *lock(&spaces[worker]);
                while let Some(pile) =
                    lists.get(next.fetch_add(1, Relaxed)).filter(|_| !cancel.is_cancelled())
                {
                    space.merge::<KEY>(std::mem::take(&mut lock(pile)), key, allowance);
                    space.narrow::<KEY>(width / piles, key);
                    space.expand::<KEY>(&step, &trail, key, piles);
                }
            };
            spaces.iter().for_each(|space| lock(space).dropped = NONE);
            if words < PILE {
                work(0)
            } else {
                crew.each(spaces.len(), &work)
            }
            (!cancel.is_cancelled()).then_some(())?;

            let least = spaces.iter().map(|space| lock(space).dropped).min().unwrap_or(NONE);
            lost = lost.min(least);
            dropped = dropped.min(least.saturating_add(if is_early { least } else { rest }));
            if lock(&trail).is_due(8 * self.width) {
                lock(&trail).clear(|visit| {
                    for space in &spaces {
                        let mut space = lock(space);
                        let lists = space.waiting[ahead.clone()].iter_mut().flatten();
                        lists
                            .flat_map(|it| it.chunks_exact_mut(key + 2))
                            .for_each(|it| visit(&mut it[key]));
                    }
                });
            }
        }

        let ends = Vec::from_iter(spaces.iter().flat_map(|it| lock(it).waiting[cells].concat()));
        let finished = ends.chunks_exact(key + 2).filter_map(|it| Some((self.final_cost(it)?, it)));
        let packing = finished.min_by_key(|it| it.0).map(|(cost, record)| {
            let last = u32::try_from(record[key + 1]).ok().map(RowId);
            (cost, lock(&trail).rows(record[key] as u32).into_iter().chain(last).collect())
        });
        let nodes = spaces.iter().map(|space| lock(space).nodes).sum();
        Some(Outcome {
            packing,
            dropped: (dropped <= self.allowance).then_some(dropped),
            nodes,
            bytes,
        })
    }

    /// `None` if a quota is not met, or the cost is past the allowance.
    fn final_cost(&self, record: &[u64]) -> Option<u64> {
        let mut cost = record[self.board.key_words] >> 32;
        for (piece, (quota, counter)) in
            self.board.quotas.iter().zip(&self.board.counters).enumerate()
        {
            if let Some(copies) = counter.map(|counter| counter.read(record)) {
                cost +=
                    (copies >= quota.min).then(|| self.costs.of_copies(piece, quota, copies))?;
            }
        }
        (cost <= self.allowance).then_some(cost)
    }
}

impl Workspace {
    fn bytes(&self, cells: RangeInclusive<usize>) -> u64 {
        let lists = self.waiting[cells].iter().flatten().chain([&self.merged, &self.ranks]);
        lists.map(|list| 8 * list.capacity() as u64 + 32).sum::<u64>()
            + 4 * self.table.capacity() as u64
    }

    #[inline(always)]
    fn push<const KEY: usize>(&mut self, cell: usize, record: &[u64], piles: usize) {
        let key = if KEY > 0 { KEY } else { record.len() - 2 };
        let bucket = &mut self.waiting[cell];
        if bucket.is_empty() {
            bucket.resize(piles, Vec::new());
        }
        bucket[(hash(&record[..key]) >> 48) as usize & (piles - 1)]
            .extend_from_slice(&record[..key + 2]);
        self.cheapest[cell] = self.cheapest[cell].min(record[key] >> 32);
    }

    fn merge<const KEY: usize>(&mut self, lists: Vec<Vec<u64>>, key: usize, allowance: u64) {
        let key = if KEY > 0 { KEY } else { key };
        let size = key + 2;
        let count = lists.iter().map(Vec::len).sum::<usize>() / size;
        self.nodes += count as u64;
        self.merged.clear();
        self.table.clear();
        self.table.resize((2 * count).next_power_of_two(), u32::MAX);
        let mask = self.table.len() - 1;
        for list in &lists {
            for record in list.chunks_exact(size).filter(|record| record[key] >> 32 <= allowance) {
                let mut slot = (hash(&record[..key]) >> 16) as usize & mask;
                loop {
                    if self.table[slot] == u32::MAX {
                        self.table[slot] = (self.merged.len() / size) as u32;
                        break self.merged.extend_from_slice(record);
                    }
                    let known = &mut self.merged[self.table[slot] as usize * size..][..size];
                    if known[..key] == record[..key] {
                        // The row decides a tie, so that the packing does not depend on the workers.
                        if (record[key] >> 32, record[key + 1]) < (known[key] >> 32, known[key + 1])
                        {
                            known.copy_from_slice(record);
                        }
                        break;
                    }
                    slot = (slot + 1) & mask;
                }
            }
        }
    }

    /// Keeps about the cheapest `width` of the merged states.
    fn narrow<const KEY: usize>(&mut self, width: usize, key: usize) {
        let key = if KEY > 0 { KEY } else { key };
        let size = key + 2;
        if self.merged.len() <= width * size {
            return;
        }
        let rank =
            |record: &[u64]| record[key] >> 32 << 32 | hash(&record[..key]) >> 16 & 0xffff_ffff;
        self.ranks.clear();
        self.ranks.extend(self.merged.chunks_exact(size).map(rank));
        let first_dropped = *self.ranks.select_nth_unstable(width).1;
        self.dropped = self.dropped.min(first_dropped >> 32);
        let mut kept = 0;
        for start in (0..self.merged.len()).step_by(size) {
            let is_kept = rank(&self.merged[start..start + size]) < first_dropped;
            (0..size).for_each(|word| self.merged[kept + word] = self.merged[start + word]);
            kept += size * usize::from(is_kept);
        }
        self.merged.truncate(kept);
    }

    fn expand<const KEY: usize>(
        &mut self,
        step: &Step,
        trail: &Mutex<Trail>,
        key: usize,
        piles: usize,
    ) {
        let key = if KEY > 0 { KEY } else { key };
        let (mut parents, mut children) =
            (std::mem::take(&mut self.merged), std::mem::take(&mut self.children));
        let mut trail = lock(trail);
        for record in parents.chunks_exact_mut(key + 2).filter(|record| record[key + 1] != NO_ROW) {
            let link = trail.entries.len() as u64;
            trail.entries.push([record[key] as u32, record[key + 1] as u32]);
            record[key] = record[key] >> 32 << 32 | link;
        }
        drop(trail);
        step.expand::<KEY>(&parents, &mut children, &mut |cell, record| {
            self.push::<KEY>(cell, record, piles)
        });
        (self.merged, self.children) = (parents, children);
    }
}
