//! Lists a plan's solutions, in an order that does not depend on the host.

use std::time::Duration;

use quader_search::{Halt, Jobs, RowId, Worker};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::draw::{Drawn, draw};
use super::first::{FirstSolutions, Sequel};
use super::judged::{Judged, Shortcuts, judge};
use crate::apart::Levels;
use crate::error::{Error, Result};
use crate::plan::{Distinct, Listed, Plan, Search, Symmetric};
use crate::run::Context;
use crate::run::examine::Examiners;
use crate::run::executor::{Delivery, Outbox, Tasks};
use crate::{Answer, Cancel, End, Listing, Moves, Only, Solution};

/// With a seed, the solutions are shuffled in groups with this many cells in all.
const SHUFFLED_CELLS: usize = 1 << 20;
/// The most bytes that a job may be ahead of the reader. Some kernels give thousands of solutions at once.
const MOST_AHEAD: u64 = 4 << 20;

/// A listing that is planned to take longer gets no more time for a proof, as its first solution must wait for that.
const LONGEST_WAIT: u128 = 30_000_000_000;

/// What a job sends.
enum Found {
    /// The reader makes the packing: memory that one thread takes and another frees is slow.
    Rows(Box<[RowId]>),
    /// Most solutions are not wanted, and a message for each would make the workers wait.
    Judged(Box<(Judged, Option<Solution>)>),
}

/// Gives each solution to `show`, until that returns false.
pub(crate) fn list(
    context: Context,
    plan: &Plan,
    goal: &Listing,
    show: &mut dyn FnMut(Solution) -> bool,
) -> Result<Answer> {
    let options = &plan.options;
    let may_turn = options.apart_from().is_some() && options.allows_turns(&plan.puzzle);
    if !may_turn {
        return pass(context, plan, (goal, false), show);
    } else if options.moves == Moves::Turns || goal.only == Only::Stuck {
        return Ok(Answer { moves: Moves::Turns, ..pass(context, plan, (goal, true), show)? });
    }
    let mut shortcuts = Shortcuts::new(&context, plan);
    let mut answer = pass(context, plan, (goal, false), &mut |mut solution| {
        shortcuts.seek(&mut solution);
        show(solution)
    })?;
    let is_all = answer.end == End::Complete && answer.count.solutions.bits() > 0;
    if is_all && answer.count.apart.as_ref().is_some_and(Levels::is_empty) {
        return pass(context, plan, (goal, true), show);
    }
    answer.count.apart.get_or_insert_default().with_turns = shortcuts.levels.with_turns;
    Ok(answer)
}

/// Goes through the solutions once. With `tries_turns`, the workers try them on each.
fn pass(
    context: Context,
    plan: &Plan,
    (goal, tries_turns): (&Listing, bool),
    show: &mut dyn FnMut(Solution) -> bool,
) -> Result<Answer> {
    let takes_apart = plan.options.apart_from().is_some();
    if goal.only == Only::Symmetric {
        plan.puzzle.require_shapes()?;
        plan.puzzle.require_edges("a list of the symmetric solutions")?;
    }
    if goal.seed.is_some() && (takes_apart || goal.only != Only::All) {
        return Err(Error::Unsupported("only a plain listing comes in a random order".into()));
    }
    let stop = context.cancel.child();
    let mut context = context.after(plan).with(&stop);
    // The other half is for the solutions on their way, and for the lists that kernels sort them in.
    context.memory >>= u8::from(!takes_apart);
    let context = &context;
    let mut answer = plan.answer(&[], context);
    let (mut seen, mut listed, mut is_enough) = (0, 0, goal.limit == Some(0));
    let mut give = |passed: u64, solution: Option<Solution>| {
        if !is_enough && !stop.glance() {
            seen += passed;
            if let Some(solution) = solution {
                listed += 1;
                is_enough =
                    !show(Solution { number: seen, ..solution }) || Some(listed) == goal.limit;
            }
        }
        is_enough.then(|| stop.cancel());
    };
    let plain = |rows: &[RowId], is_uniform: bool| {
        Some(Solution {
            is_uniform: goal.seed.map(|_| is_uniform),
            ..Solution::new(plan.packing(rows))
        })
    };

    let (mut earlier, mut has_all) = (Listed::default(), plan.obstacle.is_some());
    let mut drawn = Drawn::Nothing;
    if let Some(seed) = goal.seed.filter(|_| !has_all) {
        drawn = draw((context, plan), (seed, goal.limit), &mut earlier, &mut |rows| {
            give(1, plain(rows, true))
        })?;
    }
    let is_plain = goal.only == Only::All && !takes_apart;
    if (goal.limit.is_some() || goal.seed.is_some()) && is_plain && drawn == Drawn::Nothing {
        let mut first = FirstSolutions::new(plan, Sequel::Listing, goal.seed, context.memory);
        first.listed = earlier;
        while let Some(rows) = first.next(plan, &stop) {
            give(1, plain(&rows, false));
        }
        let merges = first.has_planned_merge(plan, &stop);
        (earlier, has_all) = (first.listed, first.has_all);
        // A draw takes one pass of the merging kernel, and the start of its listing several.
        if merges && !has_all && goal.limit == Some(1) {
            drawn = draw((context, plan), (0, goal.limit), &mut earlier, &mut |rows| {
                give(1, plain(rows, true))
            })?;
        }
    }
    has_all |= drawn == Drawn::All;
    let mut levels = Levels::none(plan.options.moves);
    // A shallow listing is over before the plan of its count could tell that a proof would pay.
    let is_open = earlier.is_empty() && !has_all && !stop.is_cancelled();
    if plan.proof().is_some() || is_open && plan.is_deep() && plan.is_refuted(&stop) {
        return Ok(plan.answer(&[], context));
    }
    if !has_all && !stop.is_cancelled() {
        let search: &dyn Search = match goal.only {
            Only::Symmetric => &Symmetric::new(plan).lists(&stop),
            _ => &Distinct::new(plan, &stop),
        };
        let context = &context.for_work(search.work())?;
        if is_open && plan.is_refuted_beside(search.work().nanos().min(LONGEST_WAIT), &stop) {
            return Ok(plan.answer(&[], context));
        }
        answer.effort = plan.answer(search.work().parts(), context).effort;
        let (mut random, mut group) = (goal.seed.map(Pcg32::seed_from_u64), Vec::new());
        let size = random.as_ref().map_or(1, |_| SHUFFLED_CELLS / plan.cover().cell_count().max(1));
        let mut empty =
            |group: &mut Vec<Box<[RowId]>>, is_uniform, give: &mut dyn FnMut(u64, _)| {
                random.iter_mut().for_each(|random| group.shuffle(random));
                group.drain(..).for_each(|rows| give(1, plain(&rows, is_uniform)));
            };
        let mut is_one_group = true;
        search_all(context, plan, search, (goal.only, tries_turns), &mut |found| {
            match found {
                Found::Rows(rows) => group.extend((!earlier.has(plan, &rows)).then_some(rows)),
                Found::Judged(judged) => {
                    levels.add(&judged.0.levels).ok_or(Error::Overflow)?;
                    give(judged.0.solutions, judged.1);
                }
            }
            if group.len() >= size {
                is_one_group = false;
                empty(&mut group, false, &mut give);
            }
            Ok(())
        })?;
        empty(&mut group, is_one_group && drawn == Drawn::Some, &mut give);
    }
    (answer.listed, answer.count.solutions) = (listed, seen.into());
    answer.count.apart = takes_apart.then_some(levels);
    if is_enough || stop.is_cancelled() {
        answer.end = if is_enough { End::Limit } else { End::Cancelled };
    } else if plan.obstacle.is_none() {
        answer.end = answer.count.end();
    }
    Ok(answer)
}

/// Runs the jobs of `search`, and gives `take` what they find, in their order.
fn search_all(
    context: &Context,
    plan: &Plan,
    search: &dyn Search,
    (only, tries_turns): (Only, bool),
    take: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<()> {
    let (work, tables) = (search.work(), context.tables(plan, search.work()));
    let examiners =
        plan.options.apart_from().map(|_| Examiners::new(context, plan, search, tries_turns));
    let units = Vec::from_iter(0..work.units().len() as u32);
    let perform = |worker: &mut Worker, job, stop: &Cancel, send: Outbox<Found>| {
        let (part, placed) = work.job(job);
        let mut pick = search.picker(part);
        let mut list = |show: &mut dyn FnMut(&[RowId])| {
            worker.list(part, &placed, stop, &mut |rows| pick(rows, show))
        };
        let listed = match &examiners {
            None => list(&mut |rows| send(Found::Rows(rows.into()))),
            Some(examiners) => examiners.lend(stop, |own| {
                let mut judged = Judged::default();
                let listed = list(&mut |rows| {
                    if let Some(wanted) = judge(plan, (examiners, own), rows, only, &mut judged) {
                        send(Found::Judged((std::mem::take(&mut judged), Some(wanted)).into()));
                    }
                });
                send(Found::Judged((judged, None).into()));
                listed
            }),
        };
        listed
            .map(drop)
            .or_else(|halt| if halt == Halt::Cancelled { Ok(()) } else { Err(halt.into()) })
    };
    // A solution that is taken apart holds its cells and its moves, and any other only its rows.
    let cover = plan.cover();
    let rows = cover.quotas.iter().map(|quota| u64::from(quota.max)).sum::<u64>();
    let bytes =
        48 + 4 * rows.min(cover.cell_count() as u64) * if examiners.is_some() { 100 } else { 1 };
    let ahead = (context.memory / 16 / context.threads as u64).min(MOST_AHEAD) / bytes;
    let tasks = Tasks {
        all: &mut Jobs::listed(work, &units, context.threads),
        start: &|| Worker::new(&tables),
        perform: &perform,
        delivery: Delivery { in_order: Some(ahead as usize), rest: Duration::from_micros(500) },
    };
    context.execute(tasks, &mut |mut ready| (&mut ready).try_for_each(&mut *take))
}
