//! Work in the form in which it is kept: the records of checkpoints, and shards.

pub(crate) mod entries;
pub(crate) mod fingerprint;
mod outline;
mod shard;

pub use shard::{InvalidShard, Merge, MergeError, Shard, ShardResult};

/// Says how stored work differs from the work at hand, to follow the word "made".
pub(crate) fn contrast(name: &str, theirs: &str, ours: &str) -> String {
    match name {
        "puzzle" => "for another puzzle".into(),
        "plan" => "by a version of quader that splits the work differently".into(),
        "command" => format!("by `quader {theirs}`, not `quader {ours}`"),
        _ => format!("with {name} {theirs}, not {ours}"),
    }
}
