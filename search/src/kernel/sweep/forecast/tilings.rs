//! Samples sets of disjoint rows, the light ones more often.

use rand::RngCore;
use rand_pcg::Pcg32;

use crate::bits::contacts::Contacts;
use crate::kernel::sweep::weights::{PER_DOUBLING, Weights};
use crate::tree::Sampler;

/// Tilings of this weight and more are counted as one class, which no filter holds.
pub const HEAVIEST: usize = 512;
/// The rows that are drawn beforehand, to be drawn from again.
const LOTS: usize = 1 << 11;
/// Odd, and near the golden section of them.
const MIXER: usize = 1265;
/// So many lots in a row are taken for each random number.
const RUN: usize = 32;
/// A size is given up after so many draws for each tiling wanted.
const PATIENCE: usize = 200;
/// Chances are fixed-point numbers with so many binary places.
const PLACES: u32 = 24;

/// 2 to the power of `-weight / PER_DOUBLING`, and at least the last place.
fn chance(weight: i32) -> u64 {
    const ROOTS: [u64; PER_DOUBLING as usize] = [16_777_216, 14_107_901, 11_863_283, 9_975_792];
    (ROOTS[(weight % PER_DOUBLING) as usize] >> (weight / PER_DOUBLING).min(63)).max(1)
}

/// A tiling, and the weights of its rows above the lightest, summed.
pub type Drawn = (u64, i32);

/// Draws tilings of one row after another, each with a chance that halves as its weight rises.
pub struct Urn {
    /// In a mixed order, and twice over, so that a run of them can start anywhere.
    lots: Vec<Drawn>,
    lightest: i32,
    /// Of all rows.
    chances: u64,
    random: Pcg32,
    /// Of the size that has been reached.
    pub tilings: Vec<Drawn>,
    size: u32,
    /// The chances of all tilings of that size, with twice the places.
    mass: u128,
}

impl Urn {
    /// `rows` come with their weights. The urn starts with the tiling of no row.
    pub fn new(rows: &[(u64, i32)]) -> Self {
        let lightest = rows.iter().map(|row| row.1).min().unwrap_or(0);
        let chances: u64 = rows.iter().map(|row| chance(row.1 - lightest)).sum();
        // Evenly spaced points on the line of the chances.
        let (mut lots, mut filled, mut sum) = (vec![(!0, 0); LOTS], 0, 0);
        for &(row, weight) in rows {
            sum += chance(weight - lightest);
            while (2 * filled as u64 + 1) * chances <= 2 * LOTS as u64 * sum {
                lots[filled * MIXER % LOTS] = (row, weight - lightest);
                filled += 1;
            }
        }
        lots.extend_from_within(..);
        let tilings = if rows.is_empty() { Vec::new() } else { vec![(0, 0)] };
        let random = Pcg32::new(Sampler::FIXED, 0);
        Self { lots, lightest, chances, random, tilings, size: 0, mass: 1 << (2 * PLACES) }
    }

    /// Goes on to about `wanted` tilings of one more row.
    pub fn grow(&mut self, wanted: usize) {
        let (mut grown, mut draws) = (Vec::with_capacity(wanted + self.tilings.len()), 0);
        while grown.len() < wanted && (draws < PATIENCE * wanted) && !self.tilings.is_empty() {
            for tilings in self.tilings.chunks(RUN) {
                let lots = &self.lots[self.random.next_u32() as usize % LOTS..];
                for (&(tiling, weight), &(row, more)) in tilings.iter().zip(lots) {
                    if tiling & row == 0 {
                        grown.push((tiling | row, weight + more));
                    }
                }
            }
            draws += self.tilings.len();
        }
        let found = grown.len();
        (self.tilings, self.size) = (grown, self.size + 1);
        // A tiling is reached in as many ways as it has rows.
        self.mass = (self.mass.saturating_mul(self.chances.into()) >> PLACES) * found as u128
            / (draws.max(1) as u128 * u128::from(self.size));
    }

    /// By a weight, about how many tilings of this size weigh no more and leave no lonely `gap`.
    fn census(&self, gaps: &Contacts) -> Vec<u128> {
        let mut counts = vec![0_u128; HEAVIEST + 1];
        for &(_, weight) in self.tilings.iter().filter(|it| !gaps.has_lonely(!it.0)) {
            counts[((weight + self.size as i32 * self.lightest) as usize).min(HEAVIEST)] += 1;
        }
        let mut sum = 0;
        for (weight, count) in (-(self.size as i32) * self.lightest..).zip(&mut counts) {
            // The last class may hold tilings of any weight, and is never asked for.
            if *count > 0 && weight >= 0 {
                let share = *count * self.mass / self.tilings.len() as u128;
                let (doublings, rest) = (weight / PER_DOUBLING, weight % PER_DOUBLING);
                let tilings =
                    (share / u128::from(chance(rest))).saturating_mul(1 << doublings.min(99));
                sum += tilings >> PLACES;
            }
            *count = sum;
        }
        counts
    }
}

/// By the number of rows up to `most`, and then by a weight: the tilings that weigh no more.
pub fn estimate(
    rows: &[u64],
    weights: &Weights,
    gaps: &Contacts,
    most: usize,
    width: usize,
) -> Vec<Vec<u128>> {
    let rows: Vec<_> = rows.iter().map(|&row| (row, weights.of(row))).collect();
    let mut urn = Urn::new(&rows);
    let grown = (0..most).map(|_| {
        urn.grow(width);
        urn.census(gaps)
    });
    [Vec::new()].into_iter().chain(grown).collect()
}
