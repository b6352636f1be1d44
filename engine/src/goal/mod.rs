//! The one way in: [`run`] hands a query to the module of its goal.

pub(crate) mod batch;
pub(crate) mod best;
pub(crate) mod count;
mod draw;
pub(crate) mod estimate;
mod finish;
mod first;
mod judged;
pub(crate) mod list;
mod partial;
mod sorted;

use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::query::duration;
use crate::run::Context;
use crate::{Answer, End, Event, Goal, Host, Listing, Only, Options, Query, design};

/// Passes an event on to whoever has asked.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(Event);

/// Answers `query` on `host`. It calls `on_event` on this thread, and ends early if that breaks.
///
/// # Errors
/// If the puzzle is malformed or too large, the options cannot be met, or a checkpoint is unusable.
pub fn run(
    query: &Query,
    host: &dyn Host,
    on_event: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Result<Answer> {
    let Query { puzzle, goal, options } = query;
    let (stop, clock) = (host.cancel().child(), host.clock());
    let time = match goal {
        Goal::Batch(_) => None,
        Goal::Design(design) => options.timeout.or(design.default_seconds()),
        _ => options.timeout,
    };
    let (start, timed) = (clock(), stop.within(time.map_or(Duration::MAX, duration), clock));
    let context = Context::new(host, options, &timed);
    context.check_scratch()?;
    if options.by_copies.is_some() && !is_whole_count(goal, options) {
        return Err(Error::Unsupported("only a whole, plain count splits by copies".into()));
    }
    let (mut has_withheld_results, mut has_broken) = (false, false);
    // A sorted list that is interrupted still gives the best so far.
    let sorts = matches!(goal, Goal::List(listing) if listing.sort.is_some());
    let emit: Emit = &mut |event| {
        if has_broken || stop.is_cancelled() && !sorts {
            has_withheld_results |= matches!(event, Event::Solution(_) | Event::Rows(_));
        } else if on_event(event).is_break() {
            has_broken = true;
            stop.cancel();
        }
    };
    let plan = |options| Plan::new(puzzle, options, &context);
    let answer = match goal {
        Goal::Describe => plan(options).map(|plan| describe(&plan, &context)),
        Goal::Count(counting) => {
            plan(options).and_then(|it| count::stored(context, &it, counting, emit))
        }
        Goal::List(listing @ Listing { sort: Some(sort), .. }) => {
            sorted::list(context, query, listing, *sort, emit)
        }
        Goal::List(listing) if listing.given.is_some() || listing.only == Only::Buildable => {
            finish::list(context, query, listing, emit)
        }
        Goal::List(listing) => {
            let take_apart = options.take_apart || listing.only == Only::Stuck;
            plan(&Options { take_apart, ..options.clone() }).and_then(|plan| {
                list::list(context, &plan, listing, &mut |solution| {
                    emit(Event::Solution(solution));
                    true
                })
            })
        }
        Goal::Best(goal) => best::best(context, puzzle, options, *goal, emit),
        Goal::Hint(listing) => finish::hint(context, query, listing, emit),
        Goal::Estimate(sampling) => {
            plan(options).and_then(|it| estimate::estimate(context, &it.settled(&timed), sampling))
        }
        Goal::Batch(batch) => batch::run(context, query, batch, emit),
        Goal::Design(design) => design::run(context, query, design, emit),
    };
    let mut answer = match answer {
        Err(Error::Cancelled) => Answer::new(&puzzle.name, options, End::Cancelled),
        answer => answer?,
    };
    if has_withheld_results {
        answer.end = End::Cancelled;
    } else if answer.end == End::Cancelled && !stop.is_cancelled() {
        answer.end = End::Deadline;
    }
    answer.effort.time = clock() - start;
    Ok(answer)
}

fn is_whole_count(goal: &Goal, options: &Options) -> bool {
    options.apart_from().is_none()
        && match goal {
            Goal::Count(count) => count.limit.is_none() && count.shard.is_none(),
            Goal::Batch(batch) => batch.limit.is_none() && batch.best.is_none(),
            _ => false,
        }
}

fn describe(plan: &Plan, context: &Context) -> Answer {
    plan.seek_proof(context.cancel);
    Answer { facts: Some(plan.facts()), ..plan.answer(&[], context) }
}
