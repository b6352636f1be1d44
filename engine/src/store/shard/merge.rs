//! Adds shard results up, if they are exactly the shards of one count.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde_json::Value;

use super::result::Stored;
use crate::apart::Levels;
use crate::options::Symmetry;
use crate::run::ledger::saturated;
use crate::store::journal::contrast;
use quader_search::Sums;

/// Collects the results of [`Plan::count_shard`](crate::Plan::count_shard).
///
/// ```
/// use quader_engine::{Cancel, Merge, Options, Plan, Shard, Workers, builtin};
///
/// let soma = builtin::puzzle("soma").ok_or("no such puzzle")?;
/// let (workers, mut merge) = (Workers::unpinned(1)?, Merge::new());
/// for index in 0..3 {
///     let plan = Plan::new(&soma, &Options::default())?;
///     let result = plan.count_shard(Shard::new(index, 3)?, None, &workers, &Cancel::new(), |_| {})?;
///     merge.add(&format!("shard {index}"), result.ok_or("cancelled")?.to_string().as_bytes());
/// }
/// assert_eq!(merge.finish()?.solutions, 240);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Merge {
    /// Each with where it was read.
    results: Vec<(String, Stored)>,
    faults: Vec<String>,
}

/// The complete count that all its shards add up to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The puzzle's name.
    pub puzzle: String,
    /// The packings that differ under `symmetry`.
    pub solutions: u128,
    /// All packings.
    pub total: u128,
    /// The solutions, of any size after [`Merge::finish_unbounded`].
    pub big_solutions: BigUint,
    /// The total, likewise.
    pub big_total: BigUint,
    /// The solutions that come apart, if the shards took them apart.
    pub apart: Option<Levels>,
    /// The lowest level that counts towards `apart`.
    pub min_level: u32,
    /// Which packings counted as one solution.
    pub symmetry: Symmetry,
    /// The number of shards.
    pub shards: u32,
    /// The shards that were given more than once. Each counts once.
    pub repeated: Vec<u32>,
    /// The states that the kernels looked at.
    pub nodes: u64,
    /// The time of all shards' workers, added up.
    pub worker_seconds: f64,
}

/// Why shard results are not one complete count: a line for each fault.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the shards do not make one complete count:\n  {}", .0.join("\n  "))]
pub struct MergeError(Vec<String>);

impl Merge {
    /// A merge of no results yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the results in the file called `name`. Its faults are told by [`finish`](Self::finish).
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let before = self.results.len();
        let (mut offset, mut line) = (0, 1);
        while let Some(value) = values.next() {
            let read = &text[offset..values.byte_offset()];
            let blank = read.len() - read.trim_start().len();
            let place = match line + read[..blank].matches('\n').count() {
                1 => name.to_owned(),
                line => format!("{name}, line {line}"),
            };
            (offset, line) = (values.byte_offset(), line + read.matches('\n').count());
            let items = match value {
                Ok(Value::Array(items)) => items,
                Ok(item) => vec![item],
                Err(error) => return self.faults.push(format!("{name}: not valid JSON: {error}")),
            };
            for item in items {
                match Stored::read(item) {
                    Ok(result) => self.results.push((place.clone(), result)),
                    Err(cause) => return self.faults.push(format!("{place}: {cause}")),
                }
            }
        }
        if self.results.len() == before {
            self.faults.push(format!("{name}: empty; its shard did not finish"));
        }
    }

    /// Adds the results up.
    ///
    /// # Errors
    /// If any shard is missing, damaged, of another count, or given with two different results;
    /// or if the count does not fit 128 bits.
    pub fn finish(self) -> Result<Merged, MergeError> {
        self.add_up(false)
    }

    /// Like [`finish`](Self::finish), for counts of any size. The 128-bit fields stop at `u128::MAX`.
    ///
    /// # Errors
    /// If any shard is missing, damaged, of another count, or given with two different results.
    pub fn finish_unbounded(self) -> Result<Merged, MergeError> {
        self.add_up(true)
    }

    fn add_up(self, unbounded: bool) -> Result<Merged, MergeError> {
        let Self { results, mut faults } = self;
        let refuse = |faults: Vec<String>| MergeError(faults.iter().map(|it| plain(it)).collect());
        let Some(model) = commonest(&results) else {
            faults.push("there is no shard result".into());
            return Err(refuse(faults));
        };
        let (job, mut repeated) = (model.job(), Vec::new());
        let mut shards: BTreeMap<u32, &(String, Stored)> = BTreeMap::new();
        for entry @ (place, result) in &results {
            if !result.is_intact() {
                faults.push(format!("{place}: damaged: it does not match its checksum"));
            }
            let differing = result.job().into_iter().zip(&job).find(|(its, ours)| its != *ours);
            if let Some(((name, its), (_, ours))) = differing {
                faults.push(format!("{place}: foreign: made {}", contrast(name, &its, ours)));
            } else if let Some((first_place, first)) = shards.get(&result.shard) {
                repeated.push(result.shard);
                if first.part != result.part || first.take_apart != result.take_apart {
                    let shard = result.shard;
                    faults.push(format!("{place}: conflicts with {first_place} on shard {shard}"));
                }
            } else {
                shards.insert(result.shard, entry);
            }
        }
        let missing: Vec<_> = (0..model.shards).filter(|it| !shards.contains_key(it)).collect();
        if !missing.is_empty() {
            let (count, all) = (missing.len(), model.shards);
            faults.push(format!("missing {count} of {all} shards: {}", ranges(&missing)));
        }
        if !faults.is_empty() {
            return Err(refuse(faults));
        }

        let all = || shards.values().map(|(_, result)| result);
        let mut sums = Sums::default();
        all().for_each(|result| sums.add(&result.part));
        if !unbounded && !sums.is_small() {
            return Err(refuse(vec![crate::Error::Overflow.to_string()]));
        }
        if !sums.is_whole(model.divisor) {
            return Err(refuse(vec!["their sum is impossible, so one was miscounted".into()]));
        }
        let mut levels = Levels::default();
        let mut taken_apart = all().filter_map(|result| result.take_apart.as_ref());
        let added = taken_apart.try_for_each(|part| levels.add(&part.levels));
        added.ok_or_else(|| refuse(vec![crate::Error::Overflow.to_string()]))?;
        repeated.sort_unstable();
        repeated.dedup();
        Ok(Merged {
            puzzle: plain(&model.puzzle),
            solutions: saturated(&sums.solutions(model.divisor)),
            total: saturated(&sums.total),
            big_solutions: sums.solutions(model.divisor),
            big_total: sums.total,
            apart: model.take_apart.as_ref().map(|_| levels),
            min_level: model.take_apart.as_ref().map_or(1, |part| part.min_level),
            symmetry: model.symmetry,
            shards: model.shards,
            repeated,
            nodes: all().fold(0, |sum, result| sum.saturating_add(result.nodes)),
            worker_seconds: all().map(|result| result.worker_seconds).sum(),
        })
    }
}

/// The first result of the count that most results belong to.
fn commonest(results: &[(String, Stored)]) -> Option<&Stored> {
    let mut votes = BTreeMap::new();
    results.iter().for_each(|(_, result)| *votes.entry(result.job()).or_insert(0_usize) += 1);
    results.iter().rev().map(|(_, result)| result).max_by_key(|result| votes[&result.job()])
}

/// Rising numbers as in `1,4-6`, which is how Slurm's `--array` takes them.
fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

/// Text from a file must not steer the terminal.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
