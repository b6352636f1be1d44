//! What the rows of a batch add up to.

use num_bigint::BigUint;

use crate::family::Recurrence;
use crate::{Answer, Batch, End, Query};

/// How many rows of a batch are of each kind.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Summary {
    /// All rows.
    pub rows: u64,
    /// Those that are known to have a solution.
    pub solvable: u64,
    /// Those that are known to have just one.
    pub unique: u64,
    /// Those without an exact count. If there are any, the sums are lower bounds.
    pub inexact: u64,
    /// Those with an error.
    pub failed: u64,
    /// Those that ran out of time.
    pub timed_out: u64,
    /// Those that ran out of memory in taking apart.
    pub undecided: u64,
    /// If they were asked for.
    #[serde(flatten)]
    pub recurrences: Option<Recurrences>,
}

/// The shortest linear recurrences that the rows confirm, up to the first without an exact count.
#[derive(Clone, Debug)]
pub struct Recurrences {
    /// That of the solutions; where they are taken apart, of those that come apart.
    pub solutions_recurrence: Option<Recurrence>,
    /// That of all packings.
    pub total_recurrence: Option<Recurrence>,
    /// The number of rows that were used.
    pub terms: usize,
    /// Whether the packings are a sequence of their own.
    pub has_total: bool,
    /// Whether the last target is too short to show what its pieces can do, so that no law holds.
    pub is_too_short: bool,
}

pub(super) struct Totals {
    answer: Answer,
    summary: Summary,
    /// The solutions and the packings of each row, and the number of the first.
    terms: Option<([Vec<BigUint>; 2], u32)>,
    has_gap: bool,
}

impl Totals {
    pub fn new(query: &Query, batch: &Batch) -> Self {
        let answer = Answer::new(&query.puzzle.name, &query.options, End::Complete);
        let terms = batch.recurrence.then(|| (Default::default(), batch.family.offset()));
        Self { answer, summary: Summary::default(), terms, has_gap: false }
    }

    pub fn add(&mut self, row: &Answer) {
        let (summary, count) = (&mut self.summary, &mut self.answer.count);
        summary.rows += 1;
        summary.solvable += u64::from(row.is_solvable() == Some(true));
        summary.unique += u64::from(row.is_unique() == Some(true));
        summary.inexact += u64::from(!row.end.is_complete() && row.end != End::Undecided);
        summary.failed += u64::from(matches!(row.end, End::Failed(_)));
        summary.timed_out += u64::from(row.end == End::Deadline);
        summary.undecided += u64::from(row.end == End::Undecided);
        count.solutions += &row.count.solutions;
        count.total += &row.count.total;
        if let Some((all, own)) = count.apart.as_mut().zip(row.count.apart.as_ref()) {
            all.add(own);
            // A sum over just the rows that happened to need turns would mislead.
            all.with_turns.take_if(|_| row.moves != crate::Moves::Turns);
        }
        if !row.end.is_complete() && !std::mem::replace(&mut self.has_gap, true) {
            self.answer.end = row.end.clone();
        }
        if let Some(([solutions, totals], _)) = self.terms.as_mut().filter(|_| !self.has_gap) {
            solutions.push(row.found());
            totals.push(row.count.total.clone());
        }
    }

    pub fn finish(mut self, shows_all_pieces: bool) -> Answer {
        let is_filtered = self.answer.count.apart.is_some();
        self.summary.recurrences = self.terms.map(|([solutions, totals], offset)| {
            let find = |terms| Recurrence::find(terms, offset).filter(|_| shows_all_pieces);
            Recurrences {
                solutions_recurrence: find(&solutions),
                total_recurrence: find(&totals).filter(|_| !is_filtered),
                terms: solutions.len(),
                has_total: !is_filtered && solutions != totals,
                is_too_short: !shows_all_pieces,
            }
        });
        Answer { summary: Some(self.summary.into()), ..self.answer }
    }
}
