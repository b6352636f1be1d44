//! The search for a shortest plan: A* over the sand in each glass and the time measured.
//!
//! No wait is longer than the largest glass, which bounds the waits still to come. Wherever all
//! glasses are at rest, runs of that glass can be inserted, and they meet the bound exactly. From
//! there on only the time measured *modulo* its capacity matters, so a huge target costs no more
//! than a middling one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::condense::{PathPoint, steps, tidy};
use super::options::Rank;
use super::plan::{Draft, Move};
use super::puzzle::MAX_GLASSES;
use super::store::{Budget, GlassSet, Node, NodeId, OutOfMemory, Phase, Store, running};
use super::{Minutes, Moment, Options, Puzzle};
use crate::IsStopped;

const ROOT: NodeId = 0;

/// A best plan for a positive target, or `None` if no plan ranks better than `to_beat`.
pub(super) fn search(
    puzzle: &Puzzle,
    options: &Options,
    to_beat: Option<Rank>,
    budget: &mut Budget,
    is_stopped: IsStopped,
) -> Result<Option<Draft>, OutOfMemory> {
    let capacities = &puzzle.capacities[..];
    let largest = capacities.iter().copied().fold(1, u64::max);
    let mut search = PlanSearch {
        capacities,
        largest,
        target: puzzle.target,
        options,
        budget,
        store: Store::new(capacities.len(), largest),
        open: BinaryHeap::new(),
        best: None,
        to_beat,
    };
    search.run(is_stopped)?;
    search.best.map(|goal| search.draft(&goal)).transpose()
}

/// A node not yet stored. The order of the fields is the order of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// No plan through this node ranks better.
    rank: Rank,
    /// Fewer waits first, so that a state is seldom reached again with less time measured.
    waits: u32,
    /// Breaks ties, so that plans avoid idle turning.
    turns: u64,
    node: Node,
}

struct PlanSearch<'a> {
    capacities: &'a [u64],
    largest: u64,
    target: u64,
    options: &'a Options,
    budget: &'a mut Budget,
    store: Store,
    open: BinaryHeap<Reverse<Candidate>>,
    best: Option<Candidate>,
    to_beat: Option<Rank>,
}

impl PlanSearch<'_> {
    fn run(&mut self, is_stopped: IsStopped) -> Result<(), OutOfMemory> {
        let node = Node { phase: Phase::Preparing, measured: 0, parent: ROOT, turned: 0 };
        let root = Candidate { rank: self.rank(0, 0, 0), waits: 0, turns: 0, node };
        let sand = &mut [0; MAX_GLASSES][..self.capacities.len()];
        self.store.add(sand, node, self.budget)?;
        self.expand(ROOT, &root)?;

        while let Some(Reverse(candidate)) = self.open.pop() {
            if !self.could_improve(candidate.rank) {
                break;
            } else if is_stopped() {
                return Err(OutOfMemory);
            }
            self.turn_and_wait(candidate.node.parent, candidate.node.turned, sand);
            // Candidates come best first, so whatever covers this one ranks at least as well.
            if !self.store.covers(sand, &candidate.node) {
                let id = self.store.add(sand, candidate.node, self.budget)?;
                self.expand(id, &candidate)?;
            }
        }
        Ok(())
    }

    fn expand(&mut self, id: NodeId, from: &Candidate) -> Result<(), OutOfMemory> {
        let sand = &mut [0; MAX_GLASSES][..self.capacities.len()];
        let (_, prep) = self.options.minimize.unrank(from.rank);
        let stretchable = from.node.phase == Phase::Stretchable || at_rest(self.store.sand(id));
        let waits = from.waits.checked_add(1).ok_or(OutOfMemory)?;

        // A wait ends with the first glass, so a single glass with too little sand can spoil it.
        let long_enough = |top: u64| {
            let measured = self.target.min(from.node.measured + top);
            top == 0 || self.could_improve(self.rank(waits, measured, prep))
        };
        let (mut must_turn, mut may_turn) = (0, 0);
        for (glass, (&top, capacity)) in self.store.sand(id).iter().zip(self.capacities).enumerate()
        {
            match (long_enough(top), long_enough(capacity - top)) {
                (true, true) => may_turn |= 1 << glass,
                (false, true) => must_turn |= 1 << glass,
                (true, false) => {}
                (false, false) => return Ok(()),
            }
        }

        for turned in subsets(may_turn).map(|chosen| chosen | must_turn) {
            let Some(wait) = self.turn_and_wait(id, turned, sand) else { continue };
            let turns = from.turns + u64::from(turned.count_ones());
            let candidate = |rank, phase, measured| Candidate {
                rank,
                waits,
                turns,
                node: Node { phase, measured, parent: id, turned },
            };
            let measured = from.node.measured + wait;
            if measured <= self.target {
                let phase =
                    if stretchable || at_rest(sand) { Phase::Stretchable } else { Phase::Rigid };
                self.offer(candidate(self.rank(waits, measured, prep), phase, measured), sand)?;
            }
            if self.options.prep && from.node.phase == Phase::Preparing {
                let rank = self.rank(waits, 0, prep + u128::from(wait));
                self.offer(candidate(rank, Phase::Preparing, 0), sand)?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, candidate: Candidate, sand: &[u64]) -> Result<(), OutOfMemory> {
        if !self.could_improve(candidate.rank) {
            return Ok(());
        }
        let missing = self.target - candidate.node.measured;
        let stretchable = candidate.node.phase == Phase::Stretchable;
        if missing == 0 || (stretchable && missing.is_multiple_of(self.largest)) {
            self.best = Some(candidate);
            self.to_beat = Some(candidate.rank);
        } else if !self.store.covers(sand, &candidate.node) {
            if self.open.len() == self.open.capacity() {
                let added = self.budget.double::<Candidate>(self.open.capacity())?;
                self.open.try_reserve_exact(added).map_err(|_| OutOfMemory)?;
            }
            self.open.push(Reverse(candidate));
        }
        Ok(())
    }

    fn could_improve(&self, rank: Rank) -> bool {
        self.to_beat.is_none_or(|to_beat| rank < to_beat)
    }

    fn rank(&self, waits: u32, measured: u64, prep: u128) -> Rank {
        let waits_to_come = (self.target - measured).div_ceil(self.largest);
        self.options.minimize.rank((u64::from(waits) + waits_to_come).into(), prep)
    }

    /// Leaves in `sand` what is on top after the wait, and returns its length if a glass ran.
    fn turn_and_wait(&self, from: NodeId, turned: GlassSet, sand: &mut [u64]) -> Option<u64> {
        for (glass, &top) in self.store.sand(from).iter().enumerate() {
            sand[glass] = if turned >> glass & 1 == 1 { self.capacities[glass] - top } else { top };
        }
        let wait = sand.iter().copied().filter(|&top| top > 0).min()?;
        sand.iter_mut().for_each(|top| *top = top.saturating_sub(wait));
        Some(wait)
    }

    /// Walks back from `goal`, and stretches the measurement to the target.
    fn draft(self, goal: &Candidate) -> Result<Draft, OutOfMemory> {
        let last_sand = &mut [0; MAX_GLASSES][..self.capacities.len()];
        self.turn_and_wait(goal.node.parent, goal.node.turned, last_sand);
        self.budget.spend(goal.waits as usize, size_of::<PathPoint>())?;
        let mut path = Vec::with_capacity(goal.waits as usize + 1);
        path.push(PathPoint { sand: last_sand, turned: 0 });
        let (mut node, mut start) = (goal.node, 0);
        for _ in 0..goal.waits {
            start += usize::from(node.phase == Phase::Preparing);
            path.push(PathPoint { sand: self.store.sand(node.parent), turned: node.turned });
            node = self.store.node(node.parent);
        }
        path.reverse();

        // Without a moment at rest the goal is not stretchable, and `runs` is zero.
        let rest = (start..path.len()).find(|&point| at_rest(path[point].sand)).unwrap_or(start);
        let runs = (self.target - goal.node.measured) / self.largest;
        let largest_glass = self.capacities.iter().take_while(|&&run| run < self.largest).count();
        let preparation = || steps(&path[..=start]);
        let measurement = || {
            let stretch = [Move::solo(largest_glass, runs)];
            steps(&path[start..=rest]).chain(stretch).chain(steps(&path[rest..]))
        };
        // A timeline of millions of moments would outgrow the search that found it.
        let moment_bytes = size_of::<(Move, Moment)>() + 3 * size_of::<Minutes>() * last_sand.len();
        self.budget.spend(preparation().chain(measurement()).count(), moment_bytes)?;

        let (waits, prep_ticks) = self.options.minimize.unrank(goal.rank);
        let (preparation, measurement) = (tidy(preparation()), tidy(measurement()));
        Ok(Draft { preparation, measurement, waits, prep_ticks, shortest: true })
    }
}

/// Every subset, each before those that contain it.
fn subsets(all: GlassSet) -> impl Iterator<Item = GlassSet> {
    std::iter::successors(Some(0), move |&set: &GlassSet| {
        (set != all).then(|| set.wrapping_sub(all) & all)
    })
}

fn at_rest(sand: &[u64]) -> bool {
    running(sand) == 0
}
