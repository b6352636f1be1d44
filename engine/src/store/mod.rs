//! Work that is kept in files: checkpoints and shards.

mod checkpoint;
pub(crate) mod entries;
pub(crate) mod fingerprint;
pub(crate) mod journal;
mod outline;
mod shard;
pub(crate) mod stage;

pub use shard::{InvalidShard, Merge, MergeError, Merged, Shard, ShardResult};
