//! Tells from samples what a sweep will cost, and how large its filters should be.
//!
//! The planner reads the cost, and plans must come out the same on every machine. So this uses
//! integers and fixed random sequences.

mod learning;
mod nodes;
mod tilings;

use super::board::{Board, Moves};
use super::weights::Weights;
use crate::bits::contacts::Contacts;
use nodes::Level;

/// Filters are for remainders of two pieces up to so many. Those of five cost more to list than they save.
pub const DEEPEST: usize = 4;
pub const BITS_PER_KEY: usize = 8;
/// The shares of a level that its filters may cover are multiples of one in so many.
const SHARES: u128 = 256;

// Half nanoseconds on the planner's nominal machine.
const NODE: u128 = 13;
const LOOKUP: u128 = 7;
/// A look-up takes one more for each so many bytes of filters, up to [`CACHE_MISS`] more.
const BYTES_A_NANO: u128 = 3 << 20;
const CACHE_MISS: u128 = 9;
const TILING: u128 = 25;
/// For each set of pieces with a filter.
const FILTER: u128 = 60_000;
/// For the steps and the last, half-empty cohorts of each part.
const PART: u128 = 1_000_000;
/// What a node of the unfiltered tree costs with good filters, by the pieces left up to [`DEEPEST`].
const FILTERED: [u128; DEEPEST + 1] = [2, 2, 2, 3, 12];
/// For the least filters that are so good.
const GOOD_FILTERS: u128 = 120_000_000;

/// With more cells than this in a layer, the time is taken so many times. On Bedlam and the Tetris
/// cube the forecast is three to four times too low, next to that of the sliced kernel.
const NARROW: usize = 12;
const WIDE: u128 = 4;

/// The sizes of a forecast's samples.
#[derive(Clone, Copy)]
struct Effort {
    width: usize,
    /// The tilings that each round of learning draws.
    rounds: &'static [usize],
}

impl Effort {
    /// Enough to compare plans, and for the filters of a short search.
    const ROUGH: Self = Self { width: 600, rounds: &[128, 256] };
    /// More does not shrink the c't-Puzzle's filters.
    const CLOSE: Self = Self { width: 1200, rounds: &[128, 256, 768, 1024] };
}

/// The time that each of `parts` will take.
pub fn nanos(board: &Board, parts: &[Moves]) -> Vec<u128> {
    let nanos = nanos_by_part(board, &nodes::sample(board, parts, Effort::ROUGH.width));
    // The sample misjudges single parts up to fourfold. Half way to the mean, twofold is rare.
    let (all, count) = (nanos.iter().sum::<u128>(), nanos.len().max(1) as u128);
    // The tables, and the half-empty cohorts of a short search, take about as long again.
    let start = 5_000_000 + all.min(20_000_000);
    nanos.iter().map(|&nanos| nanos.midpoint(all / count) + start / count).collect()
}

fn nanos_by_part(board: &Board, levels: &[Level]) -> Vec<u128> {
    let parts = 0..levels[0].nodes.len();
    let times = |costs: &[u128]| -> Vec<u128> {
        let costs = || costs.iter().chain(std::iter::repeat(&NODE)).zip(levels);
        parts.clone().map(|part| costs().map(|it| it.0 * it.1.nodes[part]).sum()).collect()
    };
    let (plain, filtered) = (times(&[]), times(&FILTERED));
    let filters = GOOD_FILTERS / parts.len().max(1) as u128;
    let filtered: Vec<u128> = filtered.iter().map(|time| time + filters).collect();
    let best = std::cmp::min_by_key(plain, filtered, |times| times.iter().sum::<u128>());
    let factor = if board.widest_layer() > NARROW { WIDE } else { 1 };
    best.iter().map(|time| factor * (time + PART) / 2).collect()
}

pub struct Forecast {
    pub weights: Weights,
    /// By the number of pieces left, the weight up to which the filters know all remainders.
    pub bounds: Vec<Option<i32>>,
    /// All rows that a state can take, sorted, and so by piece.
    pub rows: Vec<u64>,
    /// No filter holds a tiling that leaves one of these.
    pub gaps: Contacts,
    /// No filter's tiling has two pieces that weigh more.
    pub heaviest_pair: i32,
    /// Of the filters.
    pub bytes: u64,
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
        let effort = if planned < 500_000_000 { Effort::ROUGH } else { Effort::CLOSE };
        let levels = nodes::sample(board, parts, effort.width);
        let late = parts.iter().flat_map(|part| (board.skipped..64).flat_map(|cell| part.at(cell)));
        let rows: rustc_hash::FxHashSet<u64> = late.map(|&row| board.state(row)).collect();
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable();
        let left = DEEPEST.min(board.pieces());
        // The deepest filters are the largest, so the weights are made to suit them.
        let weights = learning::learn(
            &levels[left].remainders,
            left,
            &rows,
            board.first_piece(),
            effort.rounds,
        );
        let gaps = board.gaps(parts);
        let tilings = tilings::estimate(&rows, &weights, &gaps, DEEPEST, effort.width);
        let lightest = rows.iter().map(|&row| weights.of(row)).min().unwrap_or(0);
        let heaviest_pair = |left: usize, bound: i32| bound - (left as i32 - 2) * lightest;
        let choices = |left: usize| {
            let mut choices = choices(
                &levels[left].remainders,
                &weights,
                &tilings[left],
                sets(board.pieces(), left),
            );
            // The lists of pairs that the filters are made from must fit the memory too.
            let pairs = |bound| tilings[2][heaviest_pair(left, bound).max(0) as usize];
            choices
                .retain(|it| it.bound.is_none_or(|bound| pairs(bound) <= u128::from(memory / 8)));
            choices
        };
        let deepest = DEEPEST.min(board.pieces() - 1);
        let choices: Vec<_> = (2..=deepest).map(|left| (left, choices(left))).collect();

        let whole: u128 = nanos_by_part(board, &levels).iter().sum();
        let shares = (whole / planned.max(1)).max(1);
        let nodes = levels.iter().map(|level| level.nodes.iter().sum::<u128>().min(1 << 80));
        let nodes: Vec<u128> = nodes.map(|nodes| nodes / shares).collect();
        let best = cheapest(&choices, &nodes, memory);
        let pair = |(left, choice): (usize, &Choice)| Some(heaviest_pair(left, choice.bound?));
        Self {
            heaviest_pair: best.iter().enumerate().filter_map(pair).max().unwrap_or(0),
            weights,
            bounds: best.iter().map(|choice| choice.bound).collect(),
            rows,
            gaps,
            bytes: bytes(&best),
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
            (bytes(&all) > memory, time(nodes, &all))
        };
        best[*left] = choices.iter().copied().min_by_key(cost).unwrap_or_default();
    }
    best
}

fn bytes(choices: &[Choice]) -> u64 {
    let bytes = |choice: &Choice| choice.tilings * BITS_PER_KEY as u128 / 8 + 4 * choice.filters;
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
    [Choice::default()]
        .into_iter()
        .chain(
            (4..SHARES).filter(|share| share % 4 == 0 || share + 16 > SHARES).filter_map(covering),
        )
        .collect()
}

fn time(nodes: &[u128], choices: &[Choice]) -> u128 {
    const WHOLE: u128 = 1 << 20;
    let (mut time, mut reached) = (0, WHOLE);
    let misses = (u128::from(bytes(choices)) * WHOLE / BYTES_A_NANO).min(CACHE_MISS * WHOLE);
    for (&nodes, choice) in nodes.iter().zip(choices).rev() {
        // Heavy nodes come from heavy parents, so no earlier filter has stopped them.
        let heavy = reached.min(WHOLE - WHOLE * choice.covered / SHARES);
        let looked_up = reached - heavy;
        // About one in twelve passes a filter.
        reached = heavy + looked_up / 12;
        time += nodes * (looked_up * LOOKUP + looked_up * misses / WHOLE + reached * NODE) / WHOLE;
        time += choice.tilings * TILING + choice.filters * FILTER;
    }
    time
}
