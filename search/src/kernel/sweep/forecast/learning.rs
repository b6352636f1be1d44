//! Learns weights by which the search's usual remainders are light, and few other tilings are.
//!
//! If tilings are drawn with a chance that falls with their weight, the best weights make each item
//! as common in them as it is in the remainders. Each round moves half way there.

use super::tilings::Urn;
use crate::bits::mask::bits;
use crate::kernel::sweep::weights::{PER_DOUBLING, Weights};

/// `remainders` have `left` pieces, whose bits begin at `first_piece`. Each of `rounds` draws so many tilings.
pub fn learn(
    remainders: &[u64],
    left: usize,
    rows: &[u64],
    first_piece: usize,
    rounds: &[usize],
) -> Weights {
    let shares = shares(remainders.iter().copied());
    let mut weights = shares.map(|share| -log_odds(share, 1) / 2);
    let mut weighed = Vec::with_capacity(rows.len());
    for &tilings in rounds {
        weighed.clear();
        weighed.extend(rows.iter().map(|&row| (row, bits(row).map(|item| weights[item]).sum())));
        let mut urn = Urn::new(&weighed);
        (0..left).for_each(|_| urn.grow(tilings));
        if urn.tilings.is_empty() {
            break;
        }
        let drawn = self::shares(urn.tilings.iter().map(|tiling| tiling.0));
        for item in 0..64 {
            // A share of a few percent is mostly noise, and must not move a weight far.
            weights[item] += (log_odds(drawn[item], 20) - log_odds(shares[item], 20)) / 2;
        }
    }
    Weights::new(raised(weights, rows, first_piece))
}

const WHOLE: u64 = 1 << 10;

/// For each item, the share of `sets` that have it.
fn shares(sets: impl ExactSizeIterator<Item = u64>) -> [u64; 64] {
    let (mut counts, all) = ([0; 64], sets.len().max(1) as u64);
    sets.flat_map(bits).for_each(|item| counts[item] += 1);
    counts.map(|count| count * WHOLE / all)
}

/// In the unit of the weights, with `margin` added to both sides.
fn log_odds(share: u64, margin: u64) -> i32 {
    let log = |share: u64| (share + margin).pow(PER_DOUBLING as u32).ilog2() as i32;
    log(share) - log(WHOLE - share)
}

/// Makes the lightest cell and piece weigh nothing. All rows change alike, so their order stays.
fn raised(mut weights: [i32; 64], rows: &[u64], first_piece: usize) -> [i32; 64] {
    let (cells, pieces) = weights.split_at_mut(first_piece);
    let lightest = cells.iter().copied().min().unwrap_or(0);
    cells.iter_mut().for_each(|weight| *weight -= lightest);
    let piece_of = |row: u64| (row >> first_piece).trailing_zeros() as usize;
    for rows in rows.chunk_by(|&a, &b| piece_of(a) == piece_of(b)) {
        pieces[piece_of(rows[0])] += lightest * (rows[0].count_ones() as i32 - 1);
    }
    let lightest = rows.iter().map(|&row| pieces[piece_of(row)]).min().unwrap_or(0);
    pieces.iter_mut().for_each(|weight| *weight -= lightest);
    weights
}
