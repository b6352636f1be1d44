//! Estimates how likely each row that still fits is to be in a packing.
//!
//! Each open cell has a factor. A row's likelihood is the product of its cells' factors, scaled so
//! that the rows of a piece add up to its copies. Each estimate moves the factors towards those at
//! which the rows on every cell add up to one (Sinkhorn's scaling). Corners, narrow passages and a
//! lack of black or white cells all show in them, and so does the number of packings that are left.
//!
//! Only `+`, `-`, `*` and `/` touch a float here, since these round alike on every machine.

use std::ops::Range;

use crate::cover::{Cover, RowId};

/// A factor is kept as its binary logarithm, with this many bits after the point.
const FRACTION_BITS: u32 = 16;
const DOUBLE: i64 = 1 << FRACTION_BITS;
/// The factor of a filled cell: no product with it comes near a product without it.
const FILLED: i64 = -(1 << 46);
/// Bounds factors and their products, so that sums of likelihoods stay well within an `f32`.
const EXTREME: i64 = 40 * DOUBLE;
/// How far an estimate corrects a cell's load, for rows of one cell. From 2 on it would oscillate.
const CORRECTION: f32 = 1.5;
/// What a cell that lacks rows takes off the score. From 0.25 to 1 did about as well.
const LACK: f32 = 0.75;
/// How much a row gains by covering such cells.
const RELIEF: f32 = 0.5;

/// A state of the search, with the rows that fit it.
#[derive(Clone)]
pub(super) struct State {
    factors: Vec<i64>,
    used: Vec<u32>,
    /// Sorted, and so by piece.
    rows: Vec<RowId>,
    /// Where the rows of each piece end.
    ends: Vec<u32>,
}

impl State {
    pub fn root(cover: &Cover) -> Self {
        let pieces = 0..cover.quotas.len();
        Self {
            factors: vec![0; cover.cell_count()],
            used: vec![0; pieces.len()],
            rows: cover.ids().collect(),
            ends: pieces.map(|piece| cover.span_of(piece).end).collect(),
        }
    }

    fn span_of(&self, piece: usize) -> Range<usize> {
        piece.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[piece] as usize
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.factors.len()).filter(|&cell| self.factors[cell] != FILLED)
    }

    /// Whether every piece has its fewest copies once `row` lies.
    pub fn is_completed_by(&self, cover: &Cover, row: RowId) -> bool {
        let last = cover.row(row).piece;
        (cover.quotas.iter().zip(&self.used).enumerate())
            .all(|(piece, (quota, used))| used + u32::from(piece == last) >= quota.min)
    }
}

/// Sums over the rows on a cell, laid out so that a row is added with one instruction.
#[derive(Clone, Copy, Default)]
struct Load([f32; 4]);

impl Load {
    fn of_row(likelihood: f32, cells: usize) -> Self {
        Self([likelihood, 1.0, likelihood * cells as f32, 0.0])
    }

    fn add(&mut self, other: Self) {
        self.0 = std::array::from_fn(|lane| self.0[lane] + other.0[lane]);
    }

    fn likelihood(self) -> f32 {
        self.0[0]
    }

    fn rows(self) -> usize {
        self.0[1] as usize
    }

    fn mean_size(self) -> f32 {
        self.0[2] / self.0[0]
    }
}

/// Estimates states, and knows the likelihoods of the last one's rows.
pub(super) struct Estimator {
    rows: Vec<RowId>,
    products: Vec<i64>,
    likelihoods: Vec<f32>,
    loads: Vec<Load>,
}

impl Estimator {
    pub fn new(cover: &Cover) -> Self {
        let rows = cover.row_count() + 1;
        Self {
            rows: vec![RowId(0); rows],
            products: vec![0; rows],
            likelihoods: vec![0.0; rows],
            loads: vec![Load::default(); cover.cell_count()],
        }
    }

    /// The state once `row` lies, and its score: roughly the logarithm of its number of packings.
    /// `None` if it plainly has none.
    pub fn estimate(
        &mut self,
        cover: &Cover,
        parent: &State,
        row: Option<RowId>,
        steps: &mut u64,
    ) -> Option<(State, f64)> {
        let (mut factors, mut used) = (parent.factors.clone(), parent.used.clone());
        if let Some(row) = row.map(|id| cover.row(id)) {
            row.cells.iter().for_each(|&cell| factors[usize::from(cell)] = FILLED);
            used[row.piece] += 1;
        }
        self.loads.fill(Load::default());
        *steps += 50 + (factors.len() / 2 + used.len()) as u64;

        let mut ends = Vec::with_capacity(used.len());
        let (mut kept, mut score, mut volume_due) = (0, 0.0, 0);
        for (piece, (quota, &used)) in cover.quotas.iter().zip(&used).enumerate() {
            let (min, max) = (quota.min.saturating_sub(used), quota.max - used);
            if max > 0 {
                let rows = &parent.rows[parent.span_of(piece)];
                *steps += rows.len() as u64 * u64::from(quota.size.div_ceil(8));
                let start = kept;
                kept = match quota.size {
                    4 => self.sift(cover, rows, &factors, start, 4),
                    5 => self.sift(cover, rows, &factors, start, 5),
                    6 => self.sift(cover, rows, &factors, start, 6),
                    size => self.sift(cover, rows, &factors, start, size as usize),
                };
                if kept - start < min as usize {
                    return None;
                }
                if kept > start {
                    score += self.spread(cover, start..kept, min, max);
                }
                volume_due += (min * quota.size) as usize;
            }
            ends.push(kept as u32);
        }

        let mut open_cells = 0;
        for (factor, load) in factors.iter_mut().zip(&self.loads) {
            if *factor == FILLED {
                continue;
            } else if load.rows() == 0 {
                return None;
            }
            open_cells += 1;
            let excess = log2(load.likelihood());
            score += f64::from(LACK * excess) - *factor as f64 / DOUBLE as f64;
            let rate = (CORRECTION / load.mean_size()).min(0.5);
            let change = (rate * excess * DOUBLE as f32) as i64;
            *factor = (*factor - change).clamp(-EXTREME, EXTREME);
        }
        (volume_due <= open_cells)
            .then(|| (State { factors, used, rows: self.rows[..kept].to_vec(), ends }, score))
    }

    /// Copies the `rows` that fit, from position `kept` on, and gives their end.
    #[inline(always)]
    fn sift(
        &mut self,
        cover: &Cover,
        rows: &[RowId],
        factors: &[i64],
        mut kept: usize,
        size: usize,
    ) -> usize {
        let (ids, products) = (&mut self.rows[..], &mut self.products[..]);
        for &id in rows {
            let cells = &cover.row(id).cells[..size];
            let product = cells.iter().map(|&cell| factors[usize::from(cell)]).sum();
            (ids[kept], products[kept]) = (id, product);
            kept += usize::from(product > FILLED / 2);
        }
        kept
    }

    /// Spreads the copies of a piece over its rows. Gives the piece's share of the score.
    fn spread(&mut self, cover: &Cover, span: Range<usize>, min: u32, max: u32) -> f64 {
        let mut sum = 0.0;
        let likelihoods = &mut self.likelihoods[span.clone()];
        for (likelihood, &product) in likelihoods.iter_mut().zip(&self.products[span.clone()]) {
            *likelihood = exp2(product);
            sum += *likelihood;
        }
        let copies = sum.clamp(min as f32, max as f32);
        let (scale, loads) = (copies / sum, &mut self.loads[..]);
        for (likelihood, &id) in likelihoods.iter_mut().zip(&self.rows[span]) {
            *likelihood *= scale;
            let cells = cover.row(id).cells;
            let load = Load::of_row(*likelihood, cells.len());
            cells.iter().for_each(|&cell| loads[usize::from(cell)].add(load));
        }
        let orders = (copies - min.min(1) as f32) * std::f32::consts::LOG2_E;
        f64::from(orders) - f64::from(copies) * f64::from(log2(scale))
    }

    /// The rows of the tightest cell or piece of the `state` estimated last, each with the logarithm
    /// of its chance to be the one in a packing.
    pub fn branches(&self, cover: &Cover, state: &State) -> Vec<(RowId, f32)> {
        let tightest_cell = state.open_cells().map(|cell| (self.loads[cell].rows(), cell));
        let (fewest, cell) = tightest_cell.min().unwrap_or_default();
        let tighter_piece = (0..state.used.len())
            .filter(|&piece| state.used[piece] < cover.quotas[piece].min)
            .map(|piece| state.span_of(piece))
            .filter(|span| span.len() < fewest)
            .min_by_key(|span| span.len());

        let (mut branches, mut sum) = (Vec::new(), 0.0);
        for index in tighter_piece.clone().unwrap_or(0..state.rows.len()) {
            let cells = cover.row(state.rows[index]).cells;
            // Without an early exit the test is free of branches.
            let covers = cells.iter().fold(false, |any, &at| any | (usize::from(at) == cell));
            if covers || tighter_piece.is_some() {
                let load: f32 =
                    cells.iter().map(|&at| log2(self.loads[usize::from(at)].likelihood())).sum();
                let chance = log2(self.likelihoods[index]) - RELIEF * load;
                sum += exp2((chance * DOUBLE as f32) as i64);
                branches.push((state.rows[index], chance));
            }
        }
        branches.iter_mut().for_each(|(_, chance)| *chance -= log2(sum));
        branches
    }

    /// The rows of the `state` estimated last, with their likelihoods.
    pub fn likely_rows(&self, state: &State) -> impl Iterator<Item = (RowId, f32)> + Clone {
        state.rows.iter().copied().zip(self.likelihoods.iter().copied())
    }
}

/// Exact at powers of two and a straight line between them, which is at most 6% off.
fn exp2(log: i64) -> f32 {
    let bits = (log.clamp(-EXTREME, EXTREME) + 127 * DOUBLE) << (23 - FRACTION_BITS);
    f32::from_bits(bits as u32)
}

/// Good to 0.002, by a cubic in the mantissa.
fn log2(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as i32 - 127;
    let rest = f32::from_bits(value.to_bits() & 0x7f_ffff | 0x3f80_0000) - 1.0;
    exponent as f32 + rest * (1.420_864_5 + rest * (-0.577_250_7 + rest * 0.156_386_1))
}
