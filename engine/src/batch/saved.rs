//! A batch's checkpoint: its finished rows, and the finished work of its big puzzles.
//!
//! The input may be a stream, so it is not known in advance. Each record names its row and that
//! row's puzzle, and the input is checked against them as it is read.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Batch, Outcome, Row};
use crate::apart::Levels;
use crate::error::Error;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::run::resume;
use crate::store::entries::{Course, Entry};
use crate::store::fingerprint;
use crate::store::journal::{self, Journal};

/// A stored plan takes some 100 KB, too much for each of many puzzles that take a second.
const BETWEEN_PLANS: Duration = Duration::from_secs(5);

/// A puzzle to count.
pub(super) struct Task {
    /// The number of its row.
    pub index: u64,
    pub puzzle: Puzzle,
    /// What it is known by in the checkpoint, if there is one.
    pub key: Option<Key>,
    /// The work of earlier runs.
    pub earlier: Vec<Entry>,
}

/// The start of a puzzle's fingerprint, which is plenty to tell it from the one other puzzle that
/// could be in its row.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Key(u64);

impl Key {
    fn of(puzzle: &Puzzle, options: &Options) -> Self {
        let mut digits = fingerprint::of_puzzle_with(puzzle, options);
        digits.truncate(16);
        digits.try_into().expect("a fingerprint is hexadecimal")
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        format!("{:016x}", key.0)
    }
}

impl TryFrom<String> for Key {
    type Error = std::num::ParseIntError;
    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    Rows(Vec<SavedRow>),
    Step { row: u64, puzzle: Key, step: Entry },
}

/// A row's number, its puzzle, its microseconds and how it ended.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedRow(u64, Key, u64, End);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum End {
    /// The solutions and the total.
    Complete(u128, u128),
    Apart(u128, u128, Box<Levels>),
    /// The same past 128 bits, as digits.
    Big(String, String),
    Limit(u64),
    Incomplete,
}

impl SavedRow {
    /// Errors are not saved: they are quickly found again, and their cause may be mended.
    pub fn of(index: u64, key: Key, row: &Row) -> Option<Self> {
        let end = match row.outcome {
            Outcome::Counted { solutions, total } => End::Complete(solutions, total),
            Outcome::TakenApart { solutions, total, ref apart } => {
                End::Apart(solutions, total, apart.clone().into())
            }
            Outcome::Big { ref solutions, ref total } => {
                End::Big(solutions.to_string(), total.to_string())
            }
            Outcome::AtLeast(limit) => End::Limit(limit),
            Outcome::TimedOut => End::Incomplete,
            Outcome::Failed(_) => return None,
        };
        Some(Self(index, key, row.time.as_nanos().div_ceil(1000) as u64, end))
    }
}

/// Writes the checkpoint, from any thread.
pub(super) struct Book(Mutex<Pages>);

struct Pages {
    journal: Journal<Record>,
    last_plan: Option<Instant>,
}

impl Book {
    fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn save_rows(&self, rows: Vec<SavedRow>) -> Result<(), Error> {
        if rows.is_empty() { Ok(()) } else { self.lock().journal.append(&Record::Rows(rows)) }
    }

    pub fn pen<'a>(&'a self, row: u64, puzzle: Key, course: Course) -> Pen<'a> {
        Pen { book: self, row, puzzle, course, held: Vec::new() }
    }

    pub fn close(self, rows: Vec<SavedRow>) -> Result<(), Error> {
        self.save_rows(rows)?;
        self.lock().journal.sync()
    }
}

/// Saves the work on one big puzzle.
pub(super) struct Pen<'a> {
    book: &'a Book,
    row: u64,
    puzzle: Key,
    course: Course,
    /// What waits for its plan to be stored.
    held: Vec<resume::Record>,
}

impl Pen<'_> {
    pub fn write(&mut self, record: resume::Record) -> Result<(), Error> {
        if record.is_fleeting() {
            return Ok(());
        }
        let (mut pages, row, puzzle) = (self.book.lock(), self.row, self.puzzle);
        self.held.push(record);
        if !self.course.is_saved {
            if pages.last_plan.is_some_and(|last| last.elapsed() < BETWEEN_PLANS) {
                return Ok(());
            }
            pages.last_plan = Some(Instant::now());
        }
        let mut save = |step| pages.journal.append(&Record::Step { row, puzzle, step });
        self.held.drain(..).try_for_each(|record| self.course.write(record, &mut save))
    }
}

/// What earlier runs did, for the rows that are not yet read.
pub(super) struct Recall {
    path: PathBuf,
    timeout: Option<Duration>,
    options: Options,
    /// By number; of several for one row, the latest last.
    rows: VecDeque<SavedRow>,
    steps: BTreeMap<u64, (Key, Vec<Entry>)>,
}

pub(super) fn open(path: &Path, batch: &Batch) -> Result<(Book, Recall), Error> {
    let job = [
        ("command", fingerprint::of_command("batch", batch.options.apart_from())),
        ("symmetry", batch.options.symmetry.to_string()),
        ("kernel", batch.options.kernel.to_string()),
        ("limit", batch.limit.map_or("none".into(), |limit| limit.to_string())),
    ];
    let (mut rows, mut steps) = (Vec::new(), BTreeMap::new());
    let journal = Journal::open(path, &job, |record| match record {
        Record::Rows(more) => {
            let settled = more.iter().filter(|row| !matches!(row.3, End::Incomplete));
            settled.for_each(|row| _ = steps.remove(&row.0));
            rows.extend(more);
        }
        Record::Step { row, puzzle, step } => {
            let (key, earlier) = steps.entry(row).or_insert((puzzle, Vec::new()));
            earlier.extend((*key == puzzle).then_some(step));
        }
    })?;
    rows.sort_by_key(|row| row.0);
    let recall = Recall {
        path: path.to_owned(),
        timeout: batch.timeout,
        options: batch.options.clone(),
        rows: rows.into(),
        steps,
    };
    Ok((Book(Mutex::new(Pages { journal, last_plan: None })), recall))
}

impl Recall {
    /// Gives the row `index` if it was finished, and else adds the work done on it to its task.
    pub fn apply(
        &mut self,
        index: u64,
        entry: Result<Task, Row>,
    ) -> Result<Result<Task, Row>, Error> {
        let count = self.rows.iter().take_while(|row| row.0 == index).count();
        let (saved, steps) = (self.rows.drain(..count).next_back(), self.steps.remove(&index));
        let Ok(mut task) = entry else { return Ok(entry) };
        let key = Key::of(&task.puzzle, &self.options);
        let mut keys = saved.iter().map(|row| row.1).chain(steps.iter().map(|steps| steps.0));
        if keys.any(|other| other != key) {
            let (number, name) = (index + 1, task.puzzle.name);
            return Err(
                self.refusal(format!("made for another puzzle in row {number} than {name}"))
            );
        }
        if let Some(SavedRow(_, _, micros, end)) = saved {
            let time = Duration::from_micros(micros);
            let outcome = match end {
                End::Complete(solutions, total) => Some(Outcome::Counted { solutions, total }),
                End::Apart(solutions, total, apart) => {
                    Some(Outcome::TakenApart { solutions, total, apart: *apart })
                }
                End::Big(solutions, total) => (solutions.parse().ok().zip(total.parse().ok()))
                    .filter(|_| self.options.unbounded)
                    .map(|(solutions, total)| Outcome::Big { solutions, total }),
                End::Limit(limit) => Some(Outcome::AtLeast(limit)),
                End::Incomplete => {
                    self.timeout.filter(|&timeout| timeout <= time).map(|_| Outcome::TimedOut)
                }
            };
            if let Some(outcome) = outcome {
                return Ok(Err(Row { name: task.puzzle.name, outcome, time }));
            }
        }
        (task.key, task.earlier) = (Some(key), steps.map(|steps| steps.1).unwrap_or_default());
        Ok(Ok(task))
    }

    /// Whether every record has been checked against the input.
    pub fn is_spent(&self) -> bool {
        self.rows.is_empty() && self.steps.is_empty()
    }

    /// To be called at the end of the input.
    pub fn end(self) -> Result<(), Error> {
        if self.is_spent() { Ok(()) } else { Err(self.refusal("made for more puzzles".into())) }
    }

    fn refusal(&self, cause: String) -> Error {
        journal::failure(&self.path, format!("{cause}; it is left as it was"))
    }
}
