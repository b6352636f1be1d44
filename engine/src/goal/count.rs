//! Counts the solutions: all, up to a limit or one shard, with a checkpoint or without.

use std::sync::atomic::Ordering;
use std::time::Duration;

use num_bigint::BigUint;
use quader_search::{Work, split};

use super::first::{self, FirstSolutions, Sequel};
use super::{Emit, list};
use crate::apart::{Allowance, Levels, Turner};
use crate::error::{Error, Result};
use crate::plan::{Choice, Plan, Symmetric};
use crate::run::Context;
use crate::run::counter::Counter;
use crate::run::examine::Examiners;
use crate::run::ledger::Ledger;
use crate::store::entries::{Entry, Schedule};
use crate::store::fingerprint;
use crate::{
    Answer, Checkpoint, Count, Counting, End, Event, Listing, Moves, Packing, ShardResult,
    SymmetryClass,
};

/// Units are planned to take seconds. Only one that was badly misjudged runs this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20 * 60);

/// Where a count saves its work.
pub(crate) struct Saving<'a> {
    /// What earlier runs saved there.
    pub earlier: Vec<Entry>,
    pub checkpoint: &'a mut dyn Checkpoint,
    /// How long a job may stay unsaved before it is split.
    pub patience: Duration,
}

/// Opens the checkpoint if there is one, and counts.
pub(super) fn stored(context: Context, plan: &Plan, goal: &Counting, emit: Emit) -> Result<Answer> {
    let Plan { puzzle, options, .. } = plan;
    if goal.by_symmetry {
        puzzle.require_shapes()?;
        puzzle.require_edges("a split by symmetry")?;
        if options.apart_from().is_some() || goal.shard.is_some() || goal.limit.is_some() {
            return Err(Error::Unsupported("only a whole, plain count splits by symmetry".into()));
        }
    }
    let Some(path) = &goal.checkpoint else {
        let early = first_solutions(context, plan, goal.limit.filter(|_| goal.shard.is_none()))?;
        return early.map_or_else(|| count(context, plan, goal, None, emit), Ok);
    };
    let purpose = [
        ("command", fingerprint::of_command_with("count", options)),
        ("puzzle", fingerprint::of_puzzle_with(puzzle, options)),
        ("symmetry", options.symmetry.to_string()),
        ("kernel", options.kernel.to_string()),
        ("shard", goal.shard.map_or("none".into(), |shard| shard.to_string())),
    ];
    let mut earlier = Vec::new();
    let replay = &mut |json: &str| earlier.extend(serde_json::from_str(json).ok());
    let checkpoint = &mut *context.host.checkpoint(path, &purpose, replay)?;
    let answer =
        count(context, plan, goal, Some(Saving { earlier, checkpoint, patience: PATIENCE }), emit)?;
    checkpoint.sync().map(|()| answer)
}

pub(crate) fn count(
    context: Context,
    plan: &Plan,
    goal: &Counting,
    mut saving: Option<Saving>,
    emit: Emit,
) -> Result<Answer> {
    let stop = context.cancel.child();
    let context = &context.after(plan).with(&stop);
    let earlier = saving.as_mut().map(|it| std::mem::take(&mut it.earlier)).unwrap_or_default();
    let stored = Schedule::stored(plan, &earlier, &stop);
    let mut is_saved = stored.is_some();
    // Taking apart has a plan of its own, and a shard must give a result that can be merged.
    let is_planned = plan.options.apart_from().is_none() || plan.is_deep();
    if goal.shard.is_none() && is_planned && plan.is_refuted(&stop) {
        return Ok(plan.answer(&[], context));
    }
    let (schedule, id) = match stored {
        Some(stored) => stored,
        None => {
            let mut schedule = Schedule::new(plan, goal.shard, &stop)?;
            let is_kept = saving.is_some() || goal.shard.is_some();
            let id = if is_kept { fingerprint::of_work(schedule.work()) } else { String::new() };
            goal.shard.into_iter().for_each(|shard| schedule.narrow(shard));
            (schedule, id)
        }
    };
    let context = &context.for_work(schedule.work())?;
    let mut answer = plan.answer(schedule.work().parts(), context);
    let stages = saving.as_ref().and_then(|saving| saving.checkpoint.stages(&id));
    let moves = plan.options.moves;
    // Returns what is counted, and whether that reaches the limit.
    let mut pass = |tries_turns: bool, limit: Option<u64>| -> Result<_> {
        let name = if tries_turns { format!("{id} with turns") } else { id.clone() };
        let mut resume = schedule.resume(&name, &earlier);
        let progress = resume.ledger.progress;
        emit(if progress.share > 0.0 {
            Event::Resumed(progress)
        } else {
            Event::Progress(progress)
        });

        let mut counter = Counter::new(context, plan, schedule.work());
        (counter.stages, counter.patience) =
            (stages.as_deref(), saving.as_ref().map(|it| it.patience));
        if let Schedule::Listed(distinct) = &schedule {
            let examiners =
                counter.examiners.insert(Examiners::new(context, plan, distinct, tries_turns));
            examiners.found =
                resume.ledger.all().apart.map_or(0, |it| it.counting(moves).apart()).into();
            examiners.enough = limit.map(|limit| (limit, stop.clone()));
        }
        let has_enough = |ledger: &Ledger| match (limit, &counter.examiners) {
            (None, _) => Ok(false),
            (Some(limit), Some(examiners)) => Ok(examiners.found.load(Ordering::Relaxed) >= limit),
            (Some(limit), None) => ledger.count(plan).map(|count| count.solutions >= limit.into()),
        };
        counter.resume(&mut resume, &mut |ledger, record| {
            if has_enough(ledger)? {
                stop.cancel();
            }
            if let Some(Saving { checkpoint, .. }) =
                saving.as_mut().filter(|_| !record.is_fleeting())
            {
                let plan = (!std::mem::replace(&mut is_saved, true)).then(|| schedule.entry(&id));
                for entry in plan
                    .into_iter()
                    .chain([Entry::Work { plan: name.clone(), record: record.into() }])
                {
                    checkpoint.append(&crate::json::line(&entry))?;
                }
            }
            emit(Event::Progress(ledger.progress));
            Ok(())
        })?;
        Ok((limit.filter(|_| matches!(has_enough(&resume.ledger), Ok(true))), resume.ledger))
    };
    let limit = goal.limit.filter(|_| goal.shard.is_none());
    let (reached, mut ledger) = pass(moves == Moves::Turns, limit)?;
    answer.count = ledger.count(plan)?;
    let mut is_whole = ledger.is_complete();
    // A shard cannot know whether a solution of another slides apart.
    let may_turn =
        moves == Moves::Auto && plan.options.allows_turns(&plan.puzzle) && goal.shard.is_none();
    if let Some(levels) =
        answer.count.apart.as_mut().filter(|_| may_turn && is_whole && reached.is_none())
    {
        if levels.is_empty() && answer.count.solutions > BigUint::ZERO {
            ledger = pass(true, None)?.1;
            levels.with_turns = ledger.all().apart.and_then(|it| it.with_turns);
            is_whole = ledger.is_complete();
        } else if let Some(only) = ledger.all().only {
            note_shortcut(context, plan, &only, levels);
            is_whole = !stop.is_cancelled();
        }
    }
    answer.effort.nodes = ledger.all().nodes;
    answer.by_copies = plan.by_copies(ledger.all().sums);
    if !is_whole {
        answer.end = End::Cancelled;
    } else if plan.obstacle.is_none() {
        answer.end = answer.count.end();
    }
    if is_whole {
        stages.iter().for_each(|stages| stages.remove());
        answer.shard = goal.shard.map(|shard| ShardResult::new(plan, &ledger, &id, shard).into());
    }
    reached.into_iter().for_each(|limit| answer.reach(limit));
    answer.stats = goal.stats.then(|| ledger.into_stats(plan).into());
    if goal.by_symmetry && answer.end.is_complete() {
        // An interruption costs the split, but not the count.
        answer.by_symmetry = match by_symmetry(context, plan, &answer.count) {
            Err(Error::Cancelled) => None,
            classes => Some(classes?),
        };
    }
    Ok(answer)
}

/// Adds the level with turns of the `only` solution among `levels`.
fn note_shortcut(context: &Context, plan: &Plan, only: &Packing, levels: &mut Levels) {
    let (mut turner, slides) = (Turner::new(&plan.puzzle), levels.iter().next().map(|it| it.0));
    turner.limit(context.memory / 2, context.cancel);
    levels.note_turns(Allowance::default().spend(&mut turner, |it| it.level(|| only, slides)), 1);
}

/// The answer, if a short search for the first few solutions reaches the `limit` or shows that
/// there are none. Otherwise only the count knows the total.
pub(super) fn first_solutions(
    context: Context,
    plan: &Plan,
    limit: Option<u64>,
) -> Result<Option<Answer>> {
    let Some(limit) = limit.filter(|_| plan.options.apart_from().is_none()) else {
        return Ok(None);
    };
    let mut first = (limit <= first::MOST_SOLUTIONS)
        .then(|| FirstSolutions::new(plan, Sequel::Count, None, context.memory));
    let mut found =
        (0..limit).map_while(|_| first.as_mut()?.next(plan, context.cancel)).count() as u64;
    let mut is_all = first.is_some_and(|first| first.has_all);
    if found < limit && !is_all {
        let stop = context.within(listing_time(plan.choice(context.cancel)?));
        found = 0;
        let listed = list::list(context.with(&stop), plan, &Listing::default(), &mut |_| {
            found += 1;
            found < limit
        })?;
        is_all = listed.end.is_complete();
    }
    let mut answer = plan.answer(&[], &context);
    if found == limit {
        answer.reach(limit);
    }
    Ok((found == limit || is_all && found == 0).then_some(answer))
}

/// Listing meets the first solutions soonest, but counting is much faster at showing that there
/// are no more. So listing gets a fraction of the count's time, and no more than the count needs
/// for its own first results.
fn listing_time(choice: &Choice) -> Duration {
    let unit = choice.nanos() / split::wanted(&choice.parts).max(1) as u128;
    let nanos = (choice.nanos() / 8).clamp(5_000_000, unit.clamp(1_000_000_000, 600_000_000_000));
    Duration::from_nanos(nanos as u64)
}

/// Only the symmetric packings are searched. The others are what is left of `count`.
fn by_symmetry(context: &Context, plan: &Plan, count: &Count) -> Result<Vec<SymmetryClass>> {
    let total = |work: &Work| {
        let ledger = Counter::new(context, plan, work).count()?;
        if ledger.is_complete() { Ok(ledger.all().sums.total) } else { Err(Error::Cancelled) }
    };
    let classes = Symmetric::new(plan).classes(context.cancel, total)?;
    let solutions = &count.solutions - classes.iter().map(|it| &it.solutions).sum::<BigUint>();
    let total = &count.total - classes.iter().map(|it| &it.total).sum::<BigUint>();
    Ok([vec![SymmetryClass { order: 1, generators: Vec::new(), solutions, total }], classes]
        .concat())
}
