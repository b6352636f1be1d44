//! The rows that wait to be counted, and when a round ends.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::row::{BIG, Task};
use super::saved::Recall;
use super::shared::{self, KnownRows};
use crate::error::Result;
use crate::family::{Member, Recurrence, Shared};
use crate::run::Context;
use crate::{Batch, Error, Options, Puzzle, Query, Unusable};

/// The most rows from the first unreported one to the last one that was handed out.
const WINDOW: u64 = 8192;
/// So many rows are read ahead to check them against a checkpoint, before any work is added to it.
const CHECKED: usize = 256;

/// What the workers and the calling thread know of each other.
#[derive(Default)]
pub(super) struct Round {
    /// The number of rows that were reported.
    pub reported: AtomicU64,
    /// The puzzles that wait for all workers.
    pub big: AtomicUsize,
    /// The workers that have a puzzle.
    pub busy: AtomicUsize,
    /// Whether the queue had none when it was last asked.
    pub is_dry: AtomicBool,
}

/// As an iterator it gives the tasks of one round.
pub(super) struct Queue<'a> {
    context: Context<'a>,
    options: &'a Options,
    batch: &'a Batch,
    round: &'a Round,
    /// `None` once it has ended.
    input: Option<&'a Receiver<Result<Puzzle, Unusable>>>,
    members: Box<dyn Iterator<Item = Member> + Send>,
    recall: Option<Recall>,
    ready: VecDeque<Task>,
    /// A search that needs all workers, and so ends the round.
    shared: Option<Shared>,
    known: Option<KnownRows>,
    failure: Option<Error>,
    /// When the round's first big puzzle was noticed.
    big_since: Option<Duration>,
    has_ended: bool,
    skipped: u64,
    /// The rows so far, without those that were skipped.
    pub rows: u64,
    /// The first puzzle and the latest, if a recurrence is wanted.
    ends: Option<[Puzzle; 2]>,
}

impl<'a> Queue<'a> {
    pub fn new(
        context: Context<'a>,
        Query { puzzle, options, .. }: &'a Query,
        batch: &'a Batch,
        recall: Option<Recall>,
        round: &'a Round,
    ) -> Self {
        let input = batch.input.as_ref();
        let members = match input {
            Some(_) => Box::new(std::iter::empty()),
            None => batch.family.members(puzzle.clone()),
        };
        let (ready, shared, known, failure, big_since, has_ended, skipped, rows, ends) =
            Default::default();
        Self {
            context,
            options,
            batch,
            round,
            input,
            members,
            recall,
            ready,
            shared,
            known,
            failure,
            big_since,
            has_ended,
            skipped,
            rows,
            ends,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.has_ended && self.ready.is_empty()
    }

    /// Does on all workers what the next round needs.
    pub fn end_round(&mut self) -> Result<()> {
        self.round.big.store(0, Relaxed);
        self.big_since = None;
        if let Some(rows) = self.shared.take() {
            self.known = shared::search(self.context, rows, self.options);
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn shows_all_pieces(&self) -> bool {
        self.ends.as_ref().is_none_or(|[first, last]| Recurrence::can_show(first, last))
    }

    /// Whether the big puzzles are to have the workers now. They wait a while, for the end of a
    /// round leaves workers idle.
    fn is_due(&mut self) -> bool {
        let big = self.round.big.load(Relaxed);
        big > 0 && {
            let now = self.context.now();
            big >= self.context.threads || now - *self.big_since.get_or_insert(now) > BIG
        }
    }

    /// Reads one more row, or whatever comes before it. `None` if the round cannot have any.
    fn read(&mut self) -> Option<()> {
        if self.has_ended || self.shared.is_some() || self.context.cancel.is_cancelled() {
            return None;
        }
        match (self.members.next(), self.input) {
            // A limit or a checkpoint needs each row by itself: to stop it early, or to save it.
            (Some(Member::Shared(rows)), _) => {
                self.shared = (self.batch.limit.is_none()
                    && self.batch.best.is_none()
                    && self.recall.is_none())
                .then_some(rows);
            }
            (Some(Member::Row(row)), _) => self.add(row),
            (None, Some(input)) => match input.recv_timeout(super::TICK) {
                Ok(Ok(puzzle)) => self.members = self.batch.family.members(puzzle),
                Ok(unusable) => self.add(unusable),
                Err(error) if error.is_disconnected() => self.input = None,
                Err(_) if self.round.big.load(Relaxed) > 0 => return None,
                Err(_) => self.round.is_dry.store(true, Relaxed),
            },
            (None, None) => {
                self.failure = self.recall.as_ref().and_then(|recall| recall.end().err());
                self.has_ended = true;
            }
        }
        Some(())
    }

    fn add(&mut self, row: Result<Puzzle, Unusable>) {
        if let Some(puzzle) = row.as_ref().ok().filter(|_| self.batch.recurrence) {
            self.ends.get_or_insert_with(|| [puzzle.clone(), puzzle.clone()])[1].clone_from(puzzle);
        }
        let known = self.known.as_mut().and_then(Iterator::next).flatten();
        if self.skipped < self.batch.skip && self.recall.is_none() {
            self.skipped += 1;
            return;
        }
        let mut task = Task::new(self.rows, row, known, self.options);
        if let Some(Err(refusal)) = self.recall.as_mut().map(|recall| recall.apply(&mut task)) {
            (self.failure, self.has_ended) = (Some(refusal), true);
        }
        self.rows += 1;
        self.ready.push_back(task);
    }
}

impl Iterator for Queue<'_> {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        let mut next = || {
            let index = self.rows - self.ready.len() as u64;
            if self.is_due() || index >= self.round.reported.load(Relaxed) + WINDOW {
                return None;
            }
            loop {
                let is_unchecked = self.recall.as_ref().is_some_and(|recall| !recall.is_spent());
                let waits =
                    |task: &Task| is_unchecked && task.is_open() && self.ready.len() < CHECKED;
                if !self.ready.front().is_none_or(waits) || self.read().is_none() {
                    return self.ready.pop_front().filter(|_| self.failure.is_none());
                }
            }
        };
        let task = next();
        self.round.is_dry.store(task.is_none(), Relaxed);
        task
    }
}
