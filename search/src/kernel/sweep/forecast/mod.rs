//! Decides from samples how large the filters should be, and what the sweep will then cost.
//!
//! The planner reads the cost, and plans must come out the same on every machine. So this uses
//! integers and fixed random sequences.

mod nodes;
mod tilings;

use super::board::{Board, Moves};
use super::endgame::BYTES_PER_KEY;
use super::weights::Weights;

/// Filters are for remainders of two pieces up to so many. Those of five cost more to list than they save.
pub const DEEPEST: usize = 4;
const SAMPLE_WIDTH: usize = 1000;
/// The shares of a level that its filters may cover are multiples of one in so many.
const SHARES: u128 = 256;

// Nanoseconds on the planner's nominal machine.
const NODE: u128 = 13;
const LOOKUP: u128 = 10;
const TILING: u128 = 36;
/// For each set of pieces with a filter.
const FILTER: u128 = 100_000;
/// For the tables and the last, half-empty cohorts of each part.
const PART: u128 = 4_000_000;

pub struct Forecast {
    pub weights: Weights,
    /// By the number of pieces left, the weight up to which the filters know all remainders.
    pub bounds: Vec<Option<i32>>,
    /// All rows that a state can take, sorted, and so by piece.
    pub rows: Vec<u64>,
    /// Of the filters.
    pub bytes: u64,
    pub nanos: u128,
}

/// One way to filter a level.
#[derive(Clone, Copy, Default)]
struct Choice {
    bound: Option<i32>,
    /// Of [`SHARES`].
    covered: u128,
    tilings: u128,
    filters: u128,
}

impl Forecast {
    /// The filters will take about `memory` bytes at most. If `planned` is far less than the time of the
    /// whole parts, only a share of them is to be searched, as in a shard.
    pub fn new(board: &Board, parts: &[Moves], memory: u64, planned: u128) -> Self {
        let levels = nodes::sample(board, parts, SAMPLE_WIDTH);
        // The deepest filters are the largest, so the weights are made to suit them.
        let weights = Weights::learn(&levels[DEEPEST.min(board.pieces())].remainders);
        let late = parts.iter().flat_map(|part| (board.skipped..64).flat_map(|cell| part.at(cell)));
        let rows: rustc_hash::FxHashSet<u64> = late.map(|&row| board.state(row)).collect();
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable();
        let tilings = tilings::estimate(&rows, &weights);
        let choices = |left: usize| {
            choices(&levels[left].remainders, &weights, &tilings[left], sets(board.pieces(), left))
        };
        let deepest = DEEPEST.min(board.pieces() - 1);
        let choices: Vec<_> = (2..=deepest).map(|left| (left, choices(left))).collect();

        let mut nodes: Vec<u128> = levels.iter().map(|level| level.nodes.min(1 << 80)).collect();
        let mut best = cheapest(&choices, &nodes, memory);
        let nanos = nanos(&nodes, &best) + PART * parts.len() as u128;
        if let shares @ 2.. = nanos / planned.max(1) {
            nodes.iter_mut().for_each(|nodes| *nodes /= shares);
            best = cheapest(&choices, &nodes, memory);
        }
        Self {
            weights,
            bounds: best.iter().map(|choice| choice.bound).collect(),
            rows,
            bytes: bytes(&best),
            nanos,
        }
    }
}

/// Each level's best choice depends on those of the others, so they take turns.
fn cheapest(choices: &[(usize, Vec<Choice>)], nodes: &[u128], memory: u64) -> Vec<Choice> {
    let mut best = vec![Choice::default(); nodes.len()];
    for (left, choices) in choices.iter().cycle().take(3 * choices.len()) {
        let cost = |&choice: &Choice| {
            let mut all = best.clone();
            all[*left] = choice;
            (bytes(&all) > memory, nanos(nodes, &all))
        };
        best[*left] = choices.iter().copied().min_by_key(cost).unwrap_or_default();
    }
    best
}

fn bytes(choices: &[Choice]) -> u64 {
    let bytes = |choice: &Choice| choice.tilings * BYTES_PER_KEY as u128 + 4 * choice.filters;
    choices.iter().map(bytes).sum::<u128>().min(1 << 40) as u64
}

fn sets(pieces: usize, size: usize) -> u128 {
    (0..size).fold(1, |sets, taken| sets * (pieces - taken) as u128 / (taken + 1) as u128)
}

fn choices(remainders: &[u64], weights: &Weights, tilings: &[u128], filters: u128) -> Vec<Choice> {
    let mut sorted: Vec<i32> = remainders.iter().map(|&items| weights.of(items)).collect();
    sorted.sort_unstable();
    let covering = |covered: u128| {
        let bound = *sorted.get((covered * sorted.len() as u128 / SHARES) as usize)?;
        let tilings = *tilings[..tilings::HEAVIEST].get(bound as usize)?;
        Some(Choice { bound: Some(bound), covered, tilings: tilings.min(1 << 80), filters })
    };
    [Choice::default()].into_iter().chain((1..SHARES).filter_map(covering)).collect()
}

fn nanos(nodes: &[u128], choices: &[Choice]) -> u128 {
    const WHOLE: u128 = 1 << 20;
    let (mut nanos, mut reached) = (0, WHOLE);
    for (&nodes, choice) in nodes.iter().zip(choices).rev() {
        // Heavy nodes come from heavy parents, so no earlier filter has stopped them.
        let heavy = reached.min(WHOLE - WHOLE * choice.covered / SHARES);
        let looked_up = reached - heavy;
        // About one in twelve passes a filter.
        reached = heavy + looked_up / 12;
        nanos += nodes * (looked_up * LOOKUP + reached * NODE) / WHOLE;
        nanos += choice.tilings * TILING + choice.filters * FILTER;
    }
    nanos
}
