//! The stored result of one shard.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Shard;
use crate::Make;
use crate::apart::Levels;
use crate::options::{Kernel, Moves, Symmetry};
use crate::plan::Plan;
use crate::run::ledger::Ledger;
use crate::store::fingerprint;
use quader_search::Sums;

const FORMAT: &str = "quader shard";
const VERSION: u64 = 1;

/// What a finished shard adds to a count, as the JSON that a [`Merge`](super::Merge) reads. It has
/// no `solutions` and no `total` at the top, so no script takes it for a count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardResult {
    format: String,
    version: u64,
    pub(super) puzzle: String,
    pub(super) shard: u32,
    pub(super) shards: u32,
    pub(super) symmetry: Symmetry,
    pub(super) kernel: Kernel,
    puzzle_id: String,
    plan_id: String,
    pub(super) divisor: u64,
    pub(super) part: Sums,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) take_apart: Option<TakenApart>,
    pub(super) nodes: u64,
    pub(super) worker_seconds: f64,
    check: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TakenApart {
    pub(super) min_level: u32,
    #[serde(flatten)]
    pub(super) levels: Levels,
    /// If turns were tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) make: Option<Make>,
}

impl ShardResult {
    pub(crate) fn new(plan: &Plan, ledger: &Ledger, plan_id: &str, shard: Shard) -> Self {
        let all = ledger.all();
        let mut stored = Self {
            format: FORMAT.into(),
            version: VERSION,
            puzzle: plan.puzzle.name.clone(),
            shard: shard.index,
            shards: shard.count,
            symmetry: plan.options.symmetry,
            kernel: plan.options.kernel,
            puzzle_id: fingerprint::of_puzzle_with(&plan.puzzle, &plan.options),
            plan_id: plan_id.into(),
            divisor: ledger.work.divisor(),
            part: all.sums,
            take_apart: plan.options.apart_from().map(|min_level| {
                let mut levels = all.apart.unwrap_or(Levels::none(plan.options.moves));
                // Only a whole count has use for it, and the shards of version 1 lack it.
                levels.below = 0;
                let make = levels.with_turns().map(|_| plan.puzzle.make);
                TakenApart { min_level, levels, make }
            }),
            nodes: all.nodes,
            worker_seconds: all.time.as_secs_f64(),
            check: String::new(),
        };
        stored.check = stored.checksum();
        stored
    }

    pub(super) fn read(value: Value) -> Result<Self, String> {
        if value["format"] != FORMAT {
            return Err("not a shard result, as `quader count --shard` prints it".into());
        }
        if value["version"] != VERSION {
            let version = &value["version"];
            return Err(format!(
                "its format has version {version}, and this quader reads {VERSION}"
            ));
        }
        let stored = Self::deserialize(value).map_err(|error| format!("damaged: {error}"))?;
        if stored.divisor == 0 || Shard::new(stored.shard, stored.shards).is_err() {
            return Err("damaged: its shard number or divisor is out of range".into());
        }
        Ok(stored)
    }

    /// What all shards of one count have in common, the likeliest cause of a difference first.
    pub(super) fn job(&self) -> [(&'static str, String); 6] {
        [
            (
                "command",
                fingerprint::of_command(
                    "count",
                    self.take_apart.as_ref().map(|it| it.min_level),
                    self.moves(),
                ),
            ),
            ("puzzle", self.puzzle_id.clone()),
            ("symmetry", self.symmetry.to_string()),
            ("kernel", self.kernel.to_string()),
            ("shard count", self.shards.to_string()),
            ("plan", self.plan_id.clone()),
        ]
    }

    pub(super) fn moves(&self) -> Moves {
        let has_turns = self.take_apart.as_ref().is_some_and(|it| it.levels.with_turns().is_some());
        if has_turns { Moves::Turns } else { Moves::Auto }
    }

    pub(super) fn undecided(&self) -> u64 {
        self.take_apart.as_ref().map_or(0, |it| it.levels.undecided())
    }

    pub(super) fn is_intact(&self) -> bool {
        self.check == self.checksum()
    }

    fn checksum(&self) -> String {
        let Self { shard, divisor, part: Sums { total, scaled, .. }, .. } = self;
        let [command, job @ ..] = self.job().map(|(_, value)| value);
        let job = job.join(" ");
        let mut text = format!("{job} {shard} {divisor} {total} {scaled}");
        let slides = self.take_apart.as_ref().map(|it| &it.levels);
        for levels in std::iter::successors(slides, |levels| levels.with_turns()) {
            text += &format!(" {command} {}", levels.undecided());
            text.extend(levels.iter().map(|(level, solutions)| format!(" {level}:{solutions}")));
        }
        format!("{:08x}", crc32fast::hash(text.as_bytes()))
    }
}
