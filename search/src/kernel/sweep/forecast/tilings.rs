//! Estimates how many sets of disjoint rows there are of each size and weight, from random walks.

use rand::RngCore;
use rand_pcg::Pcg32;

use super::DEEPEST;
use crate::kernel::sweep::weights::Weights;

const WALKS: u128 = 192;
/// Tilings of this weight and more are counted as one class, which no filter holds.
pub const HEAVIEST: usize = 512;

/// By the number of rows, and then by a weight: the tilings that weigh no more.
pub fn estimate(rows: &[u64], weights: &Weights) -> Vec<Vec<u128>> {
    let lightest = rows.iter().map(|&row| weights.of(row)).min().unwrap_or(0);
    // Filters hold light tilings, so light rows are drawn more often, and count for less when they are.
    let chance = |weight: usize| 1 + ((1_u64 << 20) >> ((weight - lightest as usize) / 4).min(63));
    let rows: Vec<(u64, usize)> = rows.iter().map(|&row| (row, weights.of(row) as usize)).collect();
    let mut counts = vec![vec![0_u128; HEAVIEST + 1]; DEEPEST + 1];
    let mut random = Pcg32::new(0x5eed, 0);
    for _ in 0..WALKS {
        let (mut live, mut weight, mut stands_for) = (rows.clone(), 0, 1_u128);
        for counts in &mut counts[1..] {
            let mut chances = 0;
            for &(_, added) in &live {
                let count = &mut counts[(weight + added).min(HEAVIEST)];
                (*count, chances) = (count.saturating_add(stands_for), chances + chance(added));
            }
            let mut lot = random.next_u64() % chances.max(1);
            let wins = |row: &&(u64, usize)| {
                lot.checked_sub(chance(row.1)).map(|rest| lot = rest).is_none()
            };
            let Some(&(row, added)) = live.iter().find(wins) else { break };
            stands_for = stands_for.saturating_mul(chances.into()) / u128::from(chance(added));
            weight += added;
            live.retain(|other| other.0 & row == 0);
        }
    }
    for (size, counts) in counts.iter_mut().enumerate() {
        let (orders, mut sum) = ((1..=size as u128).product::<u128>(), 0_u128);
        for count in counts {
            sum = sum.saturating_add(*count);
            *count = sum / (WALKS * orders);
        }
    }
    counts
}
