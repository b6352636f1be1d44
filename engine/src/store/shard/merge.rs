//! Adds shard results up, if they are exactly the shards of one count.

use std::collections::BTreeMap;

use quader_search::Sums;
use serde_json::Value;

use super::result::ShardResult;
use crate::apart::Levels;
use crate::store::contrast;
use crate::{Answer, Count, End, Options};

/// Collects the results of the [shards](crate::Counting::shard) of a count.
#[derive(Debug, Default)]
pub struct Merge {
    /// Each with where it was read.
    results: Vec<(String, ShardResult)>,
    faults: Vec<String>,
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
                match ShardResult::read(item) {
                    Ok(result) => self.results.push((place.clone(), result)),
                    Err(cause) => return self.faults.push(format!("{place}: {cause}")),
                }
            }
        }
        if self.results.len() == before {
            self.faults.push(format!("{name}: empty; its shard did not finish"));
        }
    }

    /// Adds the results up. Also gives the shards that came more than once; each counts once.
    ///
    /// # Errors
    /// If any shard is missing, damaged, of another count, or given with two different results.
    pub fn finish(self) -> Result<(Answer, Vec<u32>), MergeError> {
        let Self { results, mut faults } = self;
        let refuse = |faults: Vec<String>| MergeError(faults.iter().map(|it| plain(it)).collect());
        let Some(model) = commonest(&results) else {
            faults.push("there is no shard result".into());
            return Err(refuse(faults));
        };
        let (job, mut repeated) = (model.job(), Vec::new());
        let mut shards: BTreeMap<u32, &(String, ShardResult)> = BTreeMap::new();
        for entry @ (place, result) in &results {
            if !result.is_intact() {
                faults.push(format!("{place}: damaged: it does not match its checksum"));
            }
            let differing = result.job().into_iter().zip(&job).find(|(its, ours)| its != *ours);
            if let Some(((name, its), (_, ours))) = differing {
                faults.push(format!("{place}: foreign: made {}", contrast(name, &its, ours)));
            } else if let Some((first_place, first)) = shards.get(&result.shard) {
                repeated.push(result.shard);
                // A shard may have been counted again with more memory.
                let [old, new] = [first, result].map(ShardResult::undecided);
                if first.part == result.part && new < old {
                    shards.insert(result.shard, entry);
                } else if first.part != result.part
                    || new == old && first.take_apart != result.take_apart
                {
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
        if !sums.is_whole(model.divisor) {
            return Err(refuse(vec!["their sum is impossible, so one was miscounted".into()]));
        }
        let mut levels = Levels::default();
        let mut taken_apart = all().filter_map(|result| result.take_apart.as_ref());
        let added = taken_apart.try_for_each(|part| levels.add(&part.levels));
        added.ok_or_else(|| refuse(vec![crate::Error::Overflow.to_string()]))?;
        repeated.sort_unstable();
        repeated.dedup();
        let min_level = model.take_apart.as_ref().map_or(1, |part| part.min_level);
        let (symmetry, kernel) = (model.symmetry, model.kernel);
        let options =
            Options { symmetry, kernel, min_level, moves: model.moves(), ..Options::default() };
        let mut answer = Answer::new(&plain(&model.puzzle), &options, End::Complete);
        let apart = model.take_apart.as_ref().map(|_| levels);
        answer.count = Count { solutions: sums.solutions(model.divisor), total: sums.total, apart };
        answer.make = model.take_apart.as_ref().and_then(|it| it.make);
        answer.end = answer.count.end();
        answer.effort.shards = Some(model.shards);
        answer.effort.nodes = all().fold(0, |sum, result| sum.saturating_add(result.nodes));
        answer.effort.time = crate::query::duration(all().map(|it| it.worker_seconds).sum());
        Ok((answer, repeated))
    }
}

/// The first result of the count that most results belong to.
fn commonest(results: &[(String, ShardResult)]) -> Option<&ShardResult> {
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
