//! What the threads of a batch share: the puzzles that wait, and the rows that are not yet reported.
//!
//! Small puzzles take microseconds, so no thread is woken for each one.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::saved::{SavedRow, Task};
use super::{Outcome, Row};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Puzzle;

/// The most rows from the first unreported one to the last one read.
const WINDOW: usize = 8192;
/// The most cells in waiting puzzles, where each puzzle counts for at least `LEAST_LOAD`.
const MOST_LOAD: usize = 256 * LEAST_LOAD;
const LEAST_LOAD: usize = 1024;
/// How often rows are reported while others are at work.
const TICK: Duration = Duration::from_millis(50);

/// A task for all workers together.
pub(super) struct Big {
    pub task: Task,
    pub plan: Box<Plan>,
    /// What it has taken so far.
    pub time: Duration,
}

/// What the conductor does next.
pub(super) enum Order {
    StartRunner,
    Spread(Box<Big>),
}

#[derive(Default)]
struct State {
    /// From the row numbered `first`.
    rows: VecDeque<Option<Row>>,
    first: u64,
    /// The `None`s in `rows`.
    unfinished: usize,
    unsaved: Vec<SavedRow>,
    waiting: VecDeque<Task>,
    load: usize,
    big: VecDeque<Big>,
    runners: usize,
    idle_runners: usize,
    /// False while big puzzles need the workers.
    runners_wanted: bool,
    reader_waits: bool,
    /// No work starts before the input has been checked against the checkpoint as far as possible.
    started: bool,
    input_ended: bool,
    panicked: bool,
    failure: Option<Error>,
}

impl State {
    fn is_full(&self) -> bool {
        self.load >= MOST_LOAD || self.rows.len() >= WINDOW
    }

    /// Whether the reader could add many more.
    fn has_room(&self) -> bool {
        self.load < MOST_LOAD / 2 && self.rows.len() < WINDOW - WINDOW / 8
    }
}

pub(super) struct Desk {
    /// Thrown once the batch is over, for whatever reason.
    pub stop: Cancel,
    state: Mutex<State>,
    for_reader: Condvar,
    for_runners: Condvar,
    for_conductor: Condvar,
    for_caller: Condvar,
}

/// Ends the batch when dropped, or only when dropped by a panic.
pub(super) struct Closing<'b> {
    desk: &'b Desk,
    always: bool,
}

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.desk.lock().panicked |= std::thread::panicking();
        if self.always || std::thread::panicking() {
            self.desk.close();
        }
    }
}

fn load(puzzle: &Puzzle) -> usize {
    let pieces: usize = puzzle.pieces.iter().map(|piece| piece.cells.len()).sum();
    let entries = puzzle.exact_cover.as_ref().map_or(0, |problem| problem.entries().len());
    (puzzle.target.cells.len() + pieces + entries).max(LEAST_LOAD)
}

fn wait<'b>(condition: &Condvar, state: MutexGuard<'b, State>) -> MutexGuard<'b, State> {
    condition.wait(state).unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    pub fn new(stop: Cancel) -> Self {
        let (state, for_reader, for_runners, for_conductor, for_caller) = Default::default();
        Self { stop, state, for_reader, for_runners, for_conductor, for_caller }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn closing(&self) -> Closing<'_> {
        Closing { desk: self, always: true }
    }

    pub fn closing_on_panic(&self) -> Closing<'_> {
        Closing { desk: self, always: false }
    }

    pub fn has_panicked(&self) -> bool {
        self.lock().panicked
    }

    pub fn fail(&self, error: Error) {
        self.lock().failure.get_or_insert(error);
        self.close();
    }

    fn close(&self) {
        let _state = self.lock();
        self.stop.cancel();
        let all = [&self.for_reader, &self.for_runners, &self.for_conductor, &self.for_caller];
        all.into_iter().for_each(Condvar::notify_all);
    }

    fn start(&self, state: &mut State) {
        if !mem::replace(&mut state.started, true) {
            self.for_conductor.notify_one();
        }
    }

    /// Adds the next task or ready row, and waits for room for another. False once the batch is over.
    pub fn add(&self, entry: Result<Task, Row>, may_start: bool) -> bool {
        let mut state = self.lock();
        match entry {
            Ok(task) => {
                state.rows.push_back(None);
                state.unfinished += 1;
                state.load += load(&task.puzzle);
                state.waiting.push_back(task);
                if state.idle_runners > 0 {
                    self.for_runners.notify_one();
                }
            }
            Err(row) => state.rows.push_back(Some(row)),
        }
        let is_full = state.is_full();
        if may_start || is_full && state.unfinished > 0 {
            self.start(&mut state);
        }
        while is_full && !state.has_room() && !self.stop.is_cancelled() {
            state.reader_waits = true;
            state = wait(&self.for_reader, state);
        }
        !self.stop.is_cancelled()
    }

    fn offer_room(&self, state: &mut State) {
        if state.has_room() && mem::take(&mut state.reader_waits) {
            self.for_reader.notify_one();
        }
    }

    pub fn end_input(&self) {
        let mut state = self.lock();
        state.input_ended = true;
        self.start(&mut state);
        self.for_caller.notify_one();
    }

    /// `None` tells the runner to free its worker: for a big puzzle, or for good.
    pub fn next_small(&self) -> Option<Task> {
        let mut state = self.lock();
        while state.runners_wanted && !self.stop.is_cancelled() {
            if let Some(task) = state.waiting.pop_front() {
                state.load -= load(&task.puzzle);
                self.offer_room(&mut state);
                return Some(task);
            }
            state.idle_runners += 1;
            state = wait(&self.for_runners, state);
            state.idle_runners -= 1;
        }
        state.runners -= 1;
        self.for_conductor.notify_one();
        None
    }

    /// Whether there are too few puzzles to keep half of the workers busy.
    pub fn is_sparse(&self, threads: usize) -> bool {
        self.lock().unfinished * 2 <= threads
    }

    pub fn add_big(&self, big: Big) {
        let mut state = self.lock();
        let place = state.big.partition_point(|other| other.task.index < big.task.index);
        state.big.insert(place, big);
        state.runners_wanted = false;
        self.for_runners.notify_all();
        self.for_conductor.notify_one();
    }

    /// `None` once the batch is over.
    pub fn next_order(&self, threads: usize) -> Option<Order> {
        let mut state = self.lock();
        while !self.stop.is_cancelled() {
            if let Some(big) = state.big.pop_front() {
                return Some(Order::Spread(Box::new(big)));
            }
            state.runners_wanted = true;
            if state.started && state.runners < threads {
                state.runners += 1;
                return Some(Order::StartRunner);
            }
            state = wait(&self.for_conductor, state);
        }
        None
    }

    pub fn finish(&self, task: Task, outcome: Outcome, time: Duration) {
        let row = Row { name: task.puzzle.name, outcome, time };
        let saved = task.key.and_then(|key| SavedRow::of(task.index, key, &row));
        let mut state = self.lock();
        state.unsaved.extend(saved);
        let place = (task.index - state.first) as usize;
        state.rows[place] = Some(row);
        state.unfinished -= 1;
        if state.unfinished == 0 {
            self.for_caller.notify_one();
        }
    }

    /// Waits a moment, and moves the rows that are next in order to `rows`. Once the batch is over,
    /// it tells whether those were the last.
    pub fn collect(&self, rows: &mut Vec<Row>) -> Option<Result<bool, Error>> {
        let mut state = self.lock();
        let is_idle = state.unfinished == 0 && (state.input_ended || state.reader_waits);
        if !is_idle && !self.stop.is_cancelled() {
            let woken = self.for_caller.wait_timeout(state, TICK);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        let ready = state.rows.iter().take_while(|row| row.is_some()).count();
        rows.extend(state.rows.drain(..ready).flatten());
        state.first += ready as u64;
        self.offer_room(&mut state);
        let is_done = state.input_ended && state.rows.is_empty();
        let failure = state.failure.take().map(Err);
        failure.or((is_done || self.stop.is_cancelled()).then_some(Ok(is_done)))
    }

    /// The rows finished since the last call, if there is a checkpoint.
    pub fn unsaved(&self) -> Vec<SavedRow> {
        mem::take(&mut self.lock().unsaved)
    }
}
