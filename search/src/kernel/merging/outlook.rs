//! Tells the time and the memory of a count from its start.
//!
//! A [forecast](trial::forecast) knows how the front grows and shrinks better than how large it is.
//! So it is scaled to the last cells that the real pass has reached.

use super::job::Job;
use super::trial;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::{Means, Stage};

const FORECAST_WIDTH: usize = 12_000;
/// States wait about so many cells ahead, so the records of that many tell the memory.
const WAITING_CELLS: usize = 8;
/// A front that is to grow by more than this may do anything.
const MOST_GROWTH: f64 = 300.0;

/// What a count will take.
pub struct Outlook {
    /// The share of its time that the start has taken.
    pub share: f64,
    /// The most that its states take.
    pub bytes: f64,
}

/// The pass as it reached a cell.
#[derive(Clone, Copy, Default)]
struct Mark {
    cell: usize,
    nodes: f64,
    bytes: f64,
}

/// Counts until `enough` is thrown, calls `then`, and looks ahead. `None` if it cannot tell.
pub fn merging_outlook(
    cover: &Cover,
    means: Means,
    [enough, cancel]: [&Cancel; 2],
    then: &mut dyn FnMut(),
) -> Option<Outlook> {
    let means = Means { memory: super::state_bytes(means.memory), ..means };
    let (mut job, mut marks, mut span) = (Job::new(cover, means, &[&[]]), Vec::<Mark>::new(), 1);
    while !job.is_done() {
        let (nodes, bytes) = (job.counts.nodes as f64, job.bytes() as f64);
        let outcome = job.advance_if(enough, |front| {
            span = front.format.span;
            marks.push(Mark { cell: front.cell, nodes, bytes });
            true
        });
        if outcome.is_err() {
            break;
        }
    }
    then();
    // A pass that has begun anew was halved for lack of room, and tells nothing of the whole.
    marks.is_sorted_by_key(|mark| mark.cell).then_some(())?;
    let most_bytes = |marks: &[Mark]| marks.iter().map(|mark| mark.bytes).fold(0.0, f64::max);
    if job.is_done() {
        return Some(Outlook { share: 1.0, bytes: most_bytes(&marks) });
    }

    let (last, done) = (*marks.last()?, job.counts.nodes as f64);
    let order = job.order.clone();
    drop(job);
    let records = trial::forecast(cover, &order, FORECAST_WIDTH, Some(f64::MAX), cancel).records;
    let since = |cells: usize| {
        &marks[marks
            .partition_point(|it| it.cell + cells < last.cell)
            .min(marks.len().saturating_sub(2))..]
    };
    let first = since(span.min(last.cell / 4))[0];
    let scale =
        (last.nodes - first.nodes) / records.get(first.cell..last.cell)?.iter().sum::<f64>();
    let waiting = |end: usize| records[end.saturating_sub(WAITING_CELLS)..end].iter().sum::<f64>();
    let growth = (last.cell..=records.len()).map(waiting).fold(0.0, f64::max) / waiting(last.cell);
    let all = last.nodes + scale * records[last.cell..].iter().sum::<f64>();
    let bytes = most_bytes(&marks).max(growth * most_bytes(since(WAITING_CELLS)));
    (growth <= MOST_GROWTH && all.is_finite() && done > 0.0 && !cancel.is_cancelled())
        .then(|| Outlook { share: (done / all).min(0.99), bytes })
}
