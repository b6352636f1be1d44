//! Work in the form in which it is kept: the records of checkpoints, and shards.
//!
//! Two XXH3 digests identify a count: 128 bits of the puzzle without its names, and 64 bits of the
//! plan's placements, weights and units. Sums are decimal strings. `total` counts packings, and
//! `scaled` is the solutions times the plan's divisor. The tests resume and merge the files in
//! `cli/tests/checkpoint/stored`, which each release has written once with its `make.sh`.
//!
//! # Checkpoint, version 1
//!
//! After `quader checkpoint 1`, each line is eight hex digits of CRC-32, a space and a JSON object. The
//! first names the count by `command`, `puzzle` (the digest), `symmetry`, `kernel` and `shard`. The CRC
//! of each later one covers that object and then its own. *Runs* are `[[first, last], ...]`.
//!
//! `{"plan": {...}}` is written with the first finished unit. It has its digest `id`, its `divisor`,
//! the `cells` as `[x, y, z]`, the `rows` as `[piece, copies, cell, ...]`, and `parts` with these keys:
//!
//! | key | meaning |
//! |---|---|
//! | `cells`, `rows` | The part's own, as runs of indices into those lists |
//! | `quotas`, `hole` | `[least, most, size]` for each piece, and the piece that is an empty cell |
//! | `total_weight`, `solution_weight` | What each cover adds to `total` and `scaled` |
//! | `paints`, `demands`, `tallied` | Any colours, multiplicities, and pieces whose copies are counted |
//! | `kernel`, `nanos` | The chosen kernel and its expected time |
//! | `units` | For each, how many rows it keeps of the unit before, and then its others |
//!
//! A plan for taking apart also has `regions`: for each part, the rows that its packings hold
//! (`placed`) and lack (`banned`), and their `weight`. Units are numbered from 0 through all parts, and
//! a shard's checkpoint has only its own. The other lines are `{"work": {"plan": ID, "kind": KIND,
//! ...}}`:
//!
//! | `kind` | keys | meaning |
//! |---|---|---|
//! | `units` | `units` | The units in these runs are done. |
//! | `split` | `unit`, `rows`, `into` | The branch with `rows` becomes one for each row of `into`. |
//! | `branch` | `unit`, `rows` | This branch is done. |
//! | `stage` | `part`, `units` | `FILE.stage` holds the work of so many units. It adds nothing. |
//!
//! Finished work has `total`, `scaled`, `nodes` and `micros`, and `by_copies` if those are counted.
//! Work that was taken apart has `apart`, with `levels`, `undecided`, those `below` the lowest level,
//! and the same `with_turns`. If just one of its solutions slides apart, `only` holds it. Work with
//! turns names its plan as `ID with turns`. The first intact plan holds, or else a fresh one. Work is
//! read in order, and counts only if it names that plan and is all still open.
//!
//! # A batch's checkpoint
//!
//! Its first object names the options. Then come `{"step": {"row": ROW, "puzzle": PUZZLE, "step":
//! STEP}}` and `{"rows": [[ROW, PUZZLE, MICROSECONDS, END], ...]}`. `ROW` counts from 0, and `PUZZLE`
//! is 16 digits of its digest. `END` is `{"complete": [SOLUTIONS, TOTAL]}`, `{"limit": N}`,
//! `{"bycopies": [SOLUTIONS, [[COPIES, PACKINGS], ...]]}`, `{"best": [GOAL, VALUE]}` or `"incomplete"`.
//!
//! # A shard's `check`
//!
//! It is the CRC-32, in hex, of the values of `puzzle_id symmetry kernel shards plan_id shard divisor
//! total scaled`, joined by spaces. With taking apart, it also covers the command and the levels.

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
