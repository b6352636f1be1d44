//! Runs the real kernels on random subtrees, and scales up what they find and take.
//!
//! No clock decides which subtrees give the counts: their number comes from a nominal machine's
//! speed. The time is measured, on more subtrees if those were too few for it.

use std::time::Duration;

use num_traits::ToPrimitive;
use quader_search::tree::{Fork, Node};
use quader_search::{Part, Unit, Work, Worker};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::beam::{self, Figures, Walk};
use super::interval::SAMPLES;
use crate::Cancel;
use crate::plan::{Choice, Plan};
use crate::run::Context;
use crate::run::counter::Counter;

/// The width of the walk that tells what the others cost.
const NARROW: usize = 16;
/// Wider walks gain little, as the kernels' subtrees then decide the error.
const WIDEST: f64 = 512.0;
/// In nanoseconds for one walk, whatever the budget: a narrow walk dies out before the bulk of the tree.
const LEAST_EFFORT: f64 = 30e6;
/// A second sample, for the time alone, is taken if the budget has room for one this many times as large.
const LEAST_GROWTH: f64 = 3.0;
/// A first sample that was nearly empty says little about the second.
const MOST_GROWTH: f64 = 32.0;

/// What the samples say, each of the whole plan on one core.
pub(super) struct Samples {
    pub figures: Vec<Figures>,
    /// What every worker spends on tables.
    pub tables: Duration,
    /// What the kernels took for the samples themselves.
    spent: Duration,
    /// False if time ran out before the kernels were done. The figures are then those of the walks alone.
    pub timed: bool,
}

/// Takes samples that are worth about `budget` on one core. `None` if
/// cancelled before there are any.
pub(super) fn take(
    context: &Context,
    plan: &Plan,
    choice: &Choice,
    seed: u64,
    budget: Duration,
) -> Option<Samples> {
    let cancel = context.cancel;
    let share = budget.as_nanos() as f64 / SAMPLES as f64;
    let mut random = Pcg64::seed_from_u64(seed);
    let narrow = beam::walk(&choice.parts, NARROW, f64::INFINITY, random.random(), cancel)?;
    let walks = (share / 4.0).max(LEAST_EFFORT) / narrow.effort;
    let width = (walks * NARROW as f64 / 2.0).clamp(1.0, WIDEST) as usize;
    let mut walks = |rarity: f64| -> Option<Vec<Walk>> {
        let seeds: [u64; SAMPLES] = random.random();
        let walk = |seed| beam::walk(&choice.parts, width, rarity, seed, cancel);
        context.map(seeds.into(), &walk)
    };

    // Walks of their own size the tree: a sample that decided its own size would be biased.
    let survey: Vec<_> = walks(f64::INFINITY)?.iter().map(|walk| walk.above).collect();
    if choice.merges() {
        // A front takes nearly as long for a few subtrees as for all, and is timed by itself.
        let (tables, spent) = Default::default();
        return Some(Samples { figures: survey, tables, spent, timed: true });
    }
    let nanos = survey.iter().map(|figures| figures.nanos).sum::<f64>() / SAMPLES as f64;
    let rarity = (nanos.max(choice.nanos() as f64) / share).max(SAMPLES as f64);
    let mut sample = |rarity| {
        let walks = walks(rarity)?;
        search(context, plan, choice, &walks, rarity)
    };
    let Some(mut samples) = sample(rarity) else {
        let (tables, spent) = Default::default();
        return Some(Samples { figures: survey, tables, spent, timed: false });
    };

    // A kernel is slow to get going, so short runs overstate its time.
    let shortfall = budget.div_duration_f64(samples.spent).min(MOST_GROWTH);
    let denser = (rarity / shortfall).max(SAMPLES as f64);
    if denser * LEAST_GROWTH <= rarity
        && samples.tables <= budget
        && let Some(longer) = sample(denser)
    {
        (samples.figures.iter_mut().zip(longer.figures)).for_each(|(it, new)| it.nanos = new.nanos);
    }
    Some(samples)
}

/// The subtrees are the units of a work of their own, so they are searched just as in a count.
fn search(
    context: &Context,
    plan: &Plan,
    choice: &Choice,
    walks: &[Walk],
    rarity: f64,
) -> Option<Samples> {
    let cancel = context.cancel;
    let (mut units, mut jobs_by_part) = (Vec::new(), Vec::new());
    for part in 0..choice.parts.len() {
        let of_walk = |walk: &Walk| -> Vec<Unit> {
            walk.subtrees.iter().filter(|unit| unit.part == part).cloned().collect()
        };
        let subtrees: Vec<_> = walks.iter().map(of_walk).collect();
        let Some(first) = subtrees.iter().flatten().next() else { continue };
        // A job with nothing to search goes first, and takes the time of the tables.
        let jobs =
            [vec![leaf_below(&choice.parts[part], first, cancel)?]].into_iter().chain(subtrees);
        let numbered = |job: Vec<Unit>| -> Vec<u32> {
            let start = units.len() as u32;
            units.extend(job);
            (start..units.len() as u32).collect()
        };
        jobs_by_part.push(jobs.map(numbered).collect::<Vec<_>>());
    }
    let work = Work::new(choice.parts.clone(), choice.divisor, units);
    let counter = Counter::new(context, plan, &work);
    let found = context.map(jobs_by_part, &|jobs| {
        let worker = &mut Worker::new(&counter.tables);
        let find = |(index, job): (usize, &Vec<u32>)| {
            Some((index, counter.find(worker, work.job(job), cancel, &mut ()).ok()??))
        };
        jobs.iter()
            .enumerate()
            .filter(|(_, job)| !job.is_empty())
            .map(find)
            .collect::<Option<Vec<_>>>()
    })?;

    let figures = walks.iter().map(|walk| walk.above).collect();
    let (tables, spent) = Default::default();
    let mut samples = Samples { figures, tables, spent, timed: true };
    for (index, job) in found.into_iter().flatten() {
        let Some(figures) = index.checked_sub(1).map(|walk| &mut samples.figures[walk]) else {
            samples.tables += job.time;
            continue;
        };
        figures.total += job.sums.total.to_f64()? * rarity;
        figures.scaled += job.sums.scaled.to_f64()? * rarity;
        figures.nanos += job.time.as_nanos() as f64 * rarity;
        samples.spent += job.time;
    }
    (!cancel.is_cancelled()).then_some(samples)
}

/// A packing or a dead end within `unit`.
fn leaf_below(part: &Part, unit: &Unit, cancel: &Cancel) -> Option<Unit> {
    let mut node = Node::root(&part.cover).after(&part.cover, &unit.placed);
    while !cancel.is_cancelled() {
        match node.fork(&part.cover, part.method.branching()) {
            Fork::Choose(rows) if !rows.is_empty() => node = node.after(&part.cover, &rows[..1]),
            _ => return Some(Unit { part: unit.part, placed: node.placed }),
        }
    }
    None
}
