//! Counts many puzzles: small ones side by side, and big ones on all workers.
//!
//! It goes in rounds. In each, every worker takes puzzles from the queue and counts them alone, or
//! hands them back as too big. Those are then counted one after another, and the next round starts.

mod queue;
mod row;
mod saved;
mod shared;
mod summary;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Emit;
use crate::error::Result;
use crate::run::Context;
use crate::run::executor::{Delivery, Tasks};
use crate::{Answer, Batch, End, Event, Query};
use queue::{Queue, Round};
use row::{Attempt, Row, Rules};
use saved::Saver;
use summary::Totals;
pub use summary::{Recurrences, Summary};

/// Small puzzles take microseconds, so their rows are reported together, this often.
const TICK: Duration = Duration::from_millis(10);

pub(super) fn run(context: Context, query: &Query, batch: &Batch, emit: Emit) -> Result<Answer> {
    let options = &query.options;
    options.usable_isa()?;
    let opened =
        batch.checkpoint.as_deref().map(|it| saved::open(context.host, it, options, batch));
    let (saver, recall) = opened.transpose()?.unzip();
    let (stop, round) = (context.cancel.child(), Round::default());
    let context = context.with(&stop);
    let mut queue = Queue::new(context, query, batch, recall, &round);
    let rules = Rules { context, options, limit: batch.limit, best: batch.best, round: &round };
    let totals = Totals::new(query, batch);
    let hidden = if saver.is_some() { batch.skip } else { 0 };
    let mut rows = Rows { waiting: BTreeMap::new(), hidden, round: &round, totals, saver, emit };

    while !queue.is_spent() && !stop.is_cancelled() {
        let mut big = Vec::new();
        let tasks = Tasks {
            all: &mut queue,
            start: &|| (),
            perform: &|(), task, _, send| {
                rules.try_alone(task).into_iter().for_each(send);
                Ok(())
            },
            delivery: Delivery { in_order: None, rest: TICK },
        };
        context.execute(tasks, &mut |ready| {
            let ended = ready.filter_map(|attempt| match attempt {
                Attempt::Ended(row) => Some(row),
                Attempt::Big(task) => {
                    big.push(task);
                    None
                }
            });
            rows.add(ended.collect()).inspect_err(|_| stop.cancel())
        })?;
        big.sort_by_key(|task| task.index);
        for task in big {
            let row = rules.count_together(task, rows.saver.as_mut())?;
            rows.add(row.into_iter().collect())?;
        }
        queue.end_round()?;
    }
    rows.saver.as_mut().map_or(Ok(()), Saver::sync)?;
    let is_whole = queue.is_spent() && round.reported.load(Relaxed) == queue.rows;
    let answer = rows.totals.finish(queue.shows_all_pieces());
    Ok(if is_whole { answer } else { Answer { end: End::Cancelled, ..answer } })
}

/// Saves rows as they end, and reports them in their order.
struct Rows<'a> {
    waiting: BTreeMap<u64, Answer>,
    /// A checkpoint must meet all its rows, so with one the skipped rows are left out only here.
    hidden: u64,
    round: &'a Round,
    totals: Totals,
    saver: Option<Saver>,
    emit: Emit<'a>,
}

impl Rows<'_> {
    fn add(&mut self, rows: Vec<Row>) -> Result<()> {
        self.saver.as_mut().map_or(Ok(()), |saver| saver.save_rows(&rows))?;
        self.waiting.extend(rows.into_iter().map(|row| (row.index, *row.answer)));
        let first = self.round.reported.load(Relaxed);
        let mut ready = Vec::from_iter((first..).map_while(|index| self.waiting.remove(&index)));
        self.round.reported.fetch_add(ready.len() as u64, Relaxed);
        ready.drain(..self.hidden.saturating_sub(first).min(ready.len() as u64) as usize);
        ready.iter().for_each(|answer| self.totals.add(answer));
        if !ready.is_empty() {
            (self.emit)(Event::Rows(ready));
        }
        Ok(())
    }
}
