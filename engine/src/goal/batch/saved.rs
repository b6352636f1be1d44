//! A batch's checkpoint: its finished rows, and the finished work of its big puzzles.
//!
//! The input may be a stream, so it is not known in advance. Each record names its row and that
//! row's puzzle, and the input is checked against them as it is read.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::row::{Row, Task};
use crate::apart::Levels;
use crate::error::{Error, Result};
use crate::query::duration;
use crate::store::entries::Entry;
use crate::store::fingerprint;
use crate::{
    Answer, Batch, Best, Checkpoint, Clock, Count, End, Host, Objective, Options, Puzzle,
    StageStore, json,
};

/// A stored plan takes some 100 KB, too much for each of many puzzles that take a second.
const BETWEEN_PLANS: Duration = Duration::from_secs(5);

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
enum Record<Step> {
    Rows(Vec<SavedRow>),
    Step { row: u64, puzzle: Key, step: Step },
}

/// A row's number, its puzzle, its microseconds and how it ended.
#[derive(Serialize, Deserialize)]
struct SavedRow(u64, Key, u64, SavedEnd);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedEnd {
    /// The solutions and the total.
    Complete(u128, u128),
    Apart(u128, u128, Box<Levels>),
    /// The same past 128 bits, as digits.
    Big(String, String),
    /// The solutions, and the packings for each number of copies.
    ByCopies(String, Vec<(u32, String)>),
    Limit(u64),
    /// The proven value, if there is a packing.
    Best(Objective, Option<u64>),
    Incomplete,
}

impl SavedRow {
    /// Errors and undecided rows are not saved, since their cause may be mended.
    fn of(Row { index, key, answer }: &Row) -> Option<Self> {
        let Count { solutions, total, apart } = &answer.count;
        let end = match (&answer.end, solutions.try_into().ok().zip(total.try_into().ok()), apart) {
            (end, ..) if answer.best.is_some() => answer
                .best
                .as_ref()
                .filter(|_| end.is_complete())
                .map(|it| SavedEnd::Best(it.goal, it.value))?,
            (End::Limit, ..) => SavedEnd::Limit(solutions.try_into().ok()?),
            (End::Deadline, ..) => SavedEnd::Incomplete,
            (end, ..) if !end.is_complete() => return None,
            _ if answer.by_copies.is_some() => {
                let all = answer.by_copies.iter().flatten();
                let texts = all.map(|(&copies, packings)| (copies, packings.to_string()));
                SavedEnd::ByCopies(solutions.to_string(), texts.collect())
            }
            (_, Some((solutions, total)), None) => SavedEnd::Complete(solutions, total),
            (_, Some((solutions, total)), Some(apart)) => {
                SavedEnd::Apart(solutions, total, apart.clone().into())
            }
            (_, None, _) => SavedEnd::Big(solutions.to_string(), total.to_string()),
        };
        Some(Self(*index, (*key)?, answer.effort.time.as_nanos().div_ceil(1000) as u64, end))
    }

    /// `None` if the row is to be counted again.
    fn answer(&self, name: &str, options: &Options) -> Option<Answer> {
        let mut answer = Answer::new(name, options, End::Complete);
        let (count, time) = (&mut answer.count, Duration::from_micros(self.2));
        match &self.3 {
            &SavedEnd::Complete(solutions, total) => {
                (count.solutions, count.total) = (solutions.into(), total.into())
            }
            &SavedEnd::Apart(solutions, total, ref apart) => {
                *count = Count {
                    solutions: solutions.into(),
                    total: total.into(),
                    apart: Some(*apart.clone()),
                };
            }
            SavedEnd::Big(solutions, total) => {
                (count.solutions, count.total) = (solutions.parse().ok()?, total.parse().ok()?)
            }
            SavedEnd::ByCopies(solutions, texts) => {
                let numbers =
                    texts.iter().map(|(copies, text)| Some((*copies, text.parse().ok()?)));
                let by_copies = answer.by_copies.insert(numbers.collect::<Option<_>>()?);
                (count.solutions, count.total) =
                    (solutions.parse().ok()?, by_copies.values().sum());
            }
            &SavedEnd::Best(goal, value) => {
                answer.best = Some(
                    Best { value, bound: value, is_proven: true, ..Best::unknown(goal) }.into(),
                );
            }
            &SavedEnd::Limit(limit) => answer.reach(limit),
            SavedEnd::Incomplete => {
                answer.end =
                    options.timeout.filter(|&it| duration(it) <= time).map(|_| End::Deadline)?
            }
        }
        answer.effort.time = time;
        (answer.count.end() == End::Complete).then_some(answer)
    }
}

/// A saved row may have been counted with other moves. `None` if it lacks turns that are due.
fn with_due_turns(mut answer: Answer, allows_turns: bool) -> Option<Answer> {
    if let Some(levels) = answer.count.apart.as_mut().filter(|_| answer.end == End::Complete) {
        if !allows_turns {
            levels.with_turns = None;
        } else if levels.is_empty() && answer.count.solutions.bits() > 0 || levels.apart() == 1 {
            levels.with_turns()?;
        }
    }
    Some(answer)
}

/// Writes the checkpoint.
pub(super) struct Saver {
    checkpoint: Box<dyn Checkpoint>,
    clock: Clock,
    last_plan: Option<Duration>,
}

impl Saver {
    pub fn save_rows(&mut self, rows: &[Row]) -> Result<()> {
        let rows = Vec::from_iter(rows.iter().filter_map(SavedRow::of));
        if rows.is_empty() {
            Ok(())
        } else {
            self.checkpoint.append(&json::line(&Record::<()>::Rows(rows)))
        }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.checkpoint.sync()
    }

    pub fn steps(&mut self, row: u64, puzzle: Key, has_plan: bool) -> Steps<'_> {
        Steps { saver: self, row, puzzle, held: (!has_plan).then(Vec::new) }
    }
}

/// The checkpoint of one big puzzle, within that of the batch.
pub(super) struct Steps<'a> {
    saver: &'a mut Saver,
    row: u64,
    puzzle: Key,
    /// The plan and its work, until it is time to store another plan.
    held: Option<Vec<String>>,
}

impl Checkpoint for Steps<'_> {
    fn append(&mut self, step: &str) -> Result<()> {
        let Self { saver, row, puzzle, held } = self;
        let step: &serde_json::value::RawValue =
            serde_json::from_str(step).expect("a step is JSON");
        let record = json::line(&Record::Step { row: *row, puzzle: *puzzle, step });
        let Some(records) = held else { return saver.checkpoint.append(&record) };
        records.push(record);
        let now = (saver.clock)();
        if saver.last_plan.is_some_and(|last| now - last < BETWEEN_PLANS) {
            return Ok(());
        }
        saver.last_plan = Some(now);
        held.take().iter().flatten().try_for_each(|record| saver.checkpoint.append(record))
    }

    fn sync(&mut self) -> Result<()> {
        self.saver.sync()
    }

    fn stages(&self, work: &str) -> Option<Box<dyn StageStore>> {
        self.saver.checkpoint.stages(work)
    }
}

/// What earlier runs did, for the rows that are not yet read.
pub(super) struct Recall {
    path: PathBuf,
    options: Options,
    /// By number; of several for one row, the latest last.
    rows: VecDeque<SavedRow>,
    steps: BTreeMap<u64, (Key, Vec<Entry>)>,
}

pub(super) fn open(
    host: &dyn Host,
    path: &Path,
    options: &Options,
    Batch { limit, best, .. }: &Batch,
) -> Result<(Saver, Recall)> {
    let command = best.map_or("batch".into(), |goal| format!("batch --best {goal}"));
    let purpose = [
        ("command", fingerprint::of_command_with(&command, options)),
        ("symmetry", options.symmetry.to_string()),
        ("kernel", options.kernel.to_string()),
        ("limit", limit.map_or("none".into(), |limit| limit.to_string())),
    ];
    let (mut rows, mut steps) = (Vec::new(), BTreeMap::new());
    let is_settled = |row: &&SavedRow| row.answer("", &Options::default()).is_some();
    let checkpoint =
        host.checkpoint(path, &purpose, &mut |json| match serde_json::from_str(json) {
            Ok(Record::Rows(more)) => {
                more.iter().filter(is_settled).for_each(|row| _ = steps.remove(&row.0));
                rows.extend(more);
            }
            Ok(Record::Step { row, puzzle, step }) => {
                let (key, earlier) = steps.entry(row).or_insert((puzzle, Vec::new()));
                earlier.extend((*key == puzzle).then_some(step));
            }
            Err(_) => {}
        })?;
    rows.sort_by_key(|row| row.0);
    let recall =
        Recall { path: path.to_owned(), options: options.clone(), rows: rows.into(), steps };
    Ok((Saver { checkpoint, clock: host.clock(), last_plan: None }, recall))
}

impl Recall {
    /// Gives `task` its answer if it was finished, and else the work that was done on it.
    pub fn apply(&mut self, task: &mut Task) -> Result<()> {
        let count = self.rows.iter().take_while(|row| row.0 == task.index).count();
        let (saved, steps) = (self.rows.drain(..count).next_back(), self.steps.remove(&task.index));
        let Ok(puzzle) = &task.puzzle else { return Ok(()) };
        let key = Key::of(puzzle, &self.options);
        let mut keys = saved.iter().map(|row| row.1).chain(steps.iter().map(|steps| steps.0));
        if keys.any(|other| other != key) {
            let (number, name) = (task.index + 1, &puzzle.name);
            return Err(
                self.refusal(format!("made for another puzzle in row {number} than {name}"))
            );
        }
        let answer = saved.and_then(|row| row.answer(&puzzle.name, &self.options));
        match answer.and_then(|it| with_due_turns(it, self.options.allows_turns(puzzle))) {
            Some(answer) => task.puzzle = Err(answer.into()),
            None => {
                (task.key, task.earlier) = (Some(key), steps.map(|it| it.1).unwrap_or_default())
            }
        }
        Ok(())
    }

    /// Whether every record has been checked against the input.
    pub fn is_spent(&self) -> bool {
        self.rows.is_empty() && self.steps.is_empty()
    }

    /// To be called at the end of the input.
    pub fn end(&self) -> Result<()> {
        if self.is_spent() { Ok(()) } else { Err(self.refusal("made for more puzzles".into())) }
    }

    fn refusal(&self, cause: String) -> Error {
        Error::of_checkpoint(&self.path, format!("{cause}; it is left as it was"))
    }
}
