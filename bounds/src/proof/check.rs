//! Tells in exact integers whether some weights rule a cover out.

use quader_search::{Cover, Quota};

/// Why the weight that the pieces cover cannot be that of all cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// They cover at least some weight, which is more.
    AtLeast,
    /// They cover at most some weight, which is less.
    AtMost,
    /// What they cover leaves another remainder.
    Modulo(u32),
}

/// What each copy of one piece covers by the rule, and the number of copies that is least unfavourable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub piece: usize,
    pub covers: i64,
    pub copies: u32,
}

/// Weights that have passed the check.
#[derive(Clone, Debug)]
pub struct Colouring {
    pub weights: Vec<i64>,
    pub rule: Rule,
    pub shares: Vec<Share>,
}

/// The copies of each piece that the volumes of the others allow.
pub(super) fn narrowed(cover: &Cover) -> Vec<Quota> {
    let volume = |copies: u32, quota: &Quota| u64::from(copies) * u64::from(quota.size);
    let least: u64 = cover.quotas.iter().map(|it| volume(it.min, it)).sum();
    let most: u64 = cover.quotas.iter().map(|it| volume(it.max, it)).sum();
    let narrow = |quota: &Quota| {
        let left = |others: u64| (cover.cell_count() as u64).saturating_sub(others) as u32;
        let min = left(most - volume(quota.max, quota)).div_ceil(quota.size).max(quota.min);
        let max = (left(least - volume(quota.min, quota)) / quota.size).min(quota.max);
        if min <= max { Quota { min, max, ..*quota } } else { *quota }
    };
    cover.quotas.iter().map(narrow).collect()
}

fn row_weights(cover: &Cover, weights: &[i64], piece: usize) -> impl Iterator<Item = i64> {
    let weight = move |id| cover.row(id).cells.iter().map(|&cell| weights[usize::from(cell)]).sum();
    cover.ids_of(piece).map(weight)
}

/// The weights must lie within 2^24, so that no sum can overflow.
pub(super) fn by_size(cover: &Cover, quotas: &[Quota], weights: &[i64]) -> Option<Colouring> {
    let (mut light, mut heavy) = (Vec::new(), Vec::new());
    for (piece, quota) in quotas.iter().enumerate().filter(|(_, quota)| quota.max > 0) {
        let ends = |(low, high): (i64, i64), weight| (low.min(weight), high.max(weight));
        let (low, high) = row_weights(cover, weights, piece).fold((i64::MAX, i64::MIN), ends);
        if low <= high {
            light.push(Share {
                piece,
                covers: low,
                copies: if low < 0 { quota.max } else { quota.min },
            });
            heavy.push(Share {
                piece,
                covers: high,
                copies: if high < 0 { quota.min } else { quota.max },
            });
        }
    }
    let (rule, shares) = match weights.iter().sum::<i64>() {
        total if covered(&light) > total => (Rule::AtLeast, light),
        total if covered(&heavy) < total => (Rule::AtMost, heavy),
        _ => return None,
    };
    Some(Colouring { weights: weights.to_vec(), rule, shares })
}

/// All rows of a piece must leave one remainder, and that must be 0 unless its copies are known.
pub(super) fn by_remainder(
    cover: &Cover,
    quotas: &[Quota],
    weights: &[i64],
    modulus: u32,
) -> Option<Colouring> {
    let (rest, mut shares) = (|weight: i64| weight.rem_euclid(modulus.into()), Vec::new());
    for (piece, quota) in quotas.iter().enumerate().filter(|(_, quota)| quota.max > 0) {
        let mut rests = row_weights(cover, weights, piece).map(rest);
        let covers = rests.next().unwrap_or(0);
        (rests.all(|it| it == covers) && (covers == 0 || quota.min == quota.max)).then_some(())?;
        shares.push(Share { piece, covers, copies: quota.min });
    }
    let differs = rest(covered(&shares)) != rest(weights.iter().sum());
    differs.then(|| Colouring { weights: weights.to_vec(), rule: Rule::Modulo(modulus), shares })
}

fn covered(shares: &[Share]) -> i64 {
    shares.iter().map(|share| share.covers * i64::from(share.copies)).sum()
}
