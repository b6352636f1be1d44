//! Turns weights into costs: what each row of a packing falls short of the bound.

use quader_search::{Cover, Quota};

use crate::linear::UNLIMITED;

/// Each packing is worth exactly `ceiling` less its costs, in units of which `scale` make one.
pub(super) struct Costs {
    scale: i64,
    ceiling: i64,
    /// They saturate.
    pub rows: Vec<u32>,
    premiums: Vec<i64>,
}

impl Costs {
    /// Any `weights` give true costs. All values must lie within `range` of each other.
    pub fn new(
        cover: &Cover,
        (quotas, values): (&[Quota], &[i64]),
        weights: &[f64],
        range: i64,
    ) -> Self {
        let scale = ((1 << 30) / range.max(1)).clamp(1, 1 << 20);
        let mut weights =
            Vec::from_iter(weights.iter().map(|it| (it * scale as f64).ceil() as i64));
        let surplus = |weights: &[i64], id| {
            let row = cover.row(id);
            scale * values[row.piece]
                - row.cells.iter().map(|&cell| weights[usize::from(cell)]).sum::<i64>()
        };
        let premium = |weights: &[i64], piece| {
            cover.ids_of(piece).map(|id| surplus(weights, id)).max().unwrap_or(0)
        };
        // Nothing counts the copies of an unlimited piece, so it must earn no premium.
        let unlimited = (0..quotas.len()).filter(|&piece| quotas[piece].max == UNLIMITED);
        let lacks = unlimited.map(|piece| {
            (premium(&weights, piece).max(0) as u64).div_ceil(quotas[piece].size.into())
        });
        let lack = lacks.max().unwrap_or(0) as i64;
        weights.iter_mut().for_each(|weight| *weight += lack);

        let own = |piece: usize| {
            if quotas[piece].max == UNLIMITED { 0 } else { premium(&weights, piece) }
        };
        let premiums = Vec::from_iter((0..quotas.len()).map(own));
        let cost = |id| {
            u32::try_from(premiums[cover.row(id).piece] - surplus(&weights, id)).unwrap_or(u32::MAX)
        };
        let earned =
            premiums.iter().zip(quotas).map(|(&premium, quota)| most_earned(premium, quota));
        let ceiling = weights.iter().sum::<i64>() + earned.sum::<i64>();
        Self { scale, ceiling, rows: cover.ids().map(cost).collect(), premiums }
    }

    /// What it costs to use just so many `copies` of a piece.
    pub fn of_copies(&self, piece: usize, quota: &Quota, copies: u32) -> u64 {
        (most_earned(self.premiums[piece], quota) - self.premiums[piece] * i64::from(copies)) as u64
    }

    /// The most that a packing of this `cost` or more is worth.
    pub fn worth(&self, cost: u64) -> i64 {
        self.ceiling.saturating_sub_unsigned(cost).div_euclid(self.scale)
    }

    /// The most that a packing costs that is worth `value`.
    pub fn allowance(&self, value: i64) -> u64 {
        (self.ceiling - value * self.scale).max(0) as u64
    }
}

fn most_earned(premium: i64, quota: &Quota) -> i64 {
    premium * i64::from(if premium > 0 { quota.max } else { quota.min })
}
