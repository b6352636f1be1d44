//! A listing of the solutions that come apart, or of those that do not.

use crossbeam_channel::Sender;
use quader_search::RowId;

use super::examine::Examiners;
use super::solutions::Stream;
use crate::apart::{Lock, Separation, TakeApart, Verdict};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Packing;

/// How many messages a worker may be ahead of the reader.
const AHEAD: usize = 4096;

/// A solution, with how it comes apart or why it does not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judged {
    /// Its place among all solutions, from 1.
    pub number: u64,
    /// Its packing.
    pub packing: Packing,
    /// Its moves, if it comes apart.
    pub separation: Option<Separation>,
    /// The pieces that lock, if it is stuck.
    pub lock: Option<Lock>,
}

/// The solutions that a [`JudgedSolutions`] has gone through, whether it gave them or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seen {
    /// All of them.
    pub solutions: u64,
    /// Those that do not come apart.
    pub stuck: u64,
    /// Those whose search passed its memory limit.
    pub undecided: u64,
}

/// What a worker has seen since its last message. Most solutions are not wanted, and a message
/// for each would make the workers wait for the reader.
type Message = (Seen, Option<Judged>);

/// Solutions with their verdicts, in a fixed order. Dropping it stops the search.
pub struct JudgedSolutions {
    messages: Stream<Message>,
    seen: Seen,
}

impl Plan {
    /// Lists the solutions that come apart at [`Options::min_level`](crate::Options::min_level) or
    /// above, with their moves. They are taken apart on all `threads`.
    ///
    /// # Errors
    /// If the plan was made without [`Options::take_apart`](crate::Options::take_apart), or the
    /// system refuses the threads.
    pub fn solutions_that_come_apart(
        self,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<JudgedSolutions, Error> {
        self.judged(false, threads, cancel)
    }

    /// Lists the solutions that are stuck, each with a smallest set of pieces that locks.
    ///
    /// # Errors
    /// As for [`solutions_that_come_apart`](Self::solutions_that_come_apart).
    pub fn stuck_solutions(
        self,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<JudgedSolutions, Error> {
        self.judged(true, threads, cancel)
    }

    fn judged(
        self,
        wants_stuck: bool,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<JudgedSolutions, Error> {
        if !self.options.take_apart {
            return Err(Error::Unsupported("the plan was made without `take_apart`".into()));
        }
        let messages = Stream::start(threads, cancel, Some(AHEAD), move |workers, stop, open| {
            let examiners = Examiners::new(&self, workers.threads());
            self.list(workers, stop, open, |sender: Sender<Message>, search| {
                let mut seen = Seen::default();
                examiners.lend(stop, |examiner| {
                    search(&mut |rows| {
                        if let Some(judged) =
                            self.judge(&examiners, examiner, rows, wants_stuck, &mut seen)
                        {
                            _ = sender.send((std::mem::take(&mut seen), Some(judged)));
                        }
                    });
                });
                _ = sender.send((seen, None));
            })
        })?;
        Ok(JudgedSolutions { messages, seen: Seen::default() })
    }

    /// Notes one solution, and returns it if it is wanted. The reader gives it its number.
    fn judge(
        &self,
        examiners: &Examiners,
        examiner: &mut TakeApart,
        rows: &[RowId],
        wants_stuck: bool,
        seen: &mut Seen,
    ) -> Option<Judged> {
        let verdict = examiners.level(examiner, rows);
        seen.solutions += 1;
        seen.stuck += u64::from(verdict == Verdict::Stuck);
        seen.undecided += u64::from(verdict == Verdict::Undecided);
        let judged = |packing, separation, lock| Judged { number: 0, packing, separation, lock };
        match verdict {
            Verdict::Stuck if wants_stuck => {
                Some(judged(self.packing(rows), None, Some(examiner.last_lock())))
            }
            Verdict::Apart(level) if !wants_stuck && level >= self.options.min_level => {
                let packing = self.packing(rows);
                // The shortest moves of the later parts may need more memory than a yes did.
                let separation = examiner.last_moves(&packing).apart();
                seen.undecided += u64::from(separation.is_none());
                Some(judged(packing, Some(separation?), None))
            }
            _ => None,
        }
    }
}

impl JudgedSolutions {
    /// What has been gone through so far.
    pub fn seen(&self) -> Seen {
        self.seen
    }
}

impl Iterator for JudgedSolutions {
    type Item = Judged;

    fn next(&mut self) -> Option<Judged> {
        self.messages.find_map(|(more, judged)| {
            self.seen.solutions += more.solutions;
            self.seen.stuck += more.stuck;
            self.seen.undecided += more.undecided;
            Some(Judged { number: self.seen.solutions, ..judged? })
        })
    }
}
