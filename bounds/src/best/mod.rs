//! Finds the packing that is worth the most, and proves it.
//!
//! Weights give each row a cost, and a better packing has only so much to spend. Ever wider passes
//! keep the cheapest states. One that drops none within that allowance is a proof.

mod board;
mod costs;
mod pass;
mod step;
mod trail;

use board::Board;
use costs::Costs;
use pass::Pass;
use quader_search::{Cancel, Cover, Crew, Quota, RowId};

use crate::linear::{self, Classes, UNLIMITED};

const NARROWEST: usize = 64;
/// The links of a wider pass might not fit 32 bits.
const WIDEST: usize = 1 << 25;
/// A linear program that takes longer is put off until there is a packing to show.
const BRIEF: u128 = 200_000_000;

pub struct Problem<'a> {
    /// Each of its rows is one placement.
    pub cover: &'a Cover,
    /// What a copy of each piece is worth: at most one for each cell, and all of one sign.
    pub values: &'a [i64],
    /// The image of each cell under each symmetry that keeps the worth of every packing.
    pub symmetries: &'a [&'a [u16]],
    pub memory: u64,
}

/// What is known so far.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The best packing without its holes, and its worth.
    pub packing: Option<(i64, Vec<RowId>)>,
    /// No packing is worth more. `None` if there is no packing.
    pub bound: Option<i64>,
    pub nodes: u64,
}

impl Standing {
    pub fn is_proven(&self) -> bool {
        self.packing.as_ref().map(|packing| packing.0) == self.bound
    }
}

impl Problem<'_> {
    /// Tells `improved` of each better packing or bound. It ends unproven only if it is cancelled,
    /// or the memory has no room for a wider pass.
    pub fn solve(
        &self,
        crew: &dyn Crew,
        cancel: &Cancel,
        improved: &mut dyn FnMut(&Standing),
    ) -> Standing {
        let (cover, cells, quotas) = (self.cover, self.cover.cell_count(), &self.quotas());
        let worst = if self.values.iter().any(|&value| value < 0) { -(cells as i64) } else { 0 };
        let costs_of =
            |weights: &[f64]| Costs::new(cover, (quotas, self.values), weights, 2 * cells as i64);
        let densities =
            self.values.iter().zip(quotas).map(|(&value, it)| value as f64 / f64::from(it.size));
        let mut costs = costs_of(&vec![densities.fold(-1.0, f64::max); cells]);

        let orbits = (0..cells).map(|cell| {
            self.symmetries.iter().map(|it| it[cell].into()).fold(cell as u32, u32::min)
        });
        let classes = Classes::new(orbits);
        let price = classes.nanos(cover, self.symmetries.len());
        let limit =
            4.0 * self.values.iter().map(|value| value.abs()).max().unwrap_or(0).max(1) as f64;
        let mut is_weighed = price / 8 > self.memory.into();

        let board = &Board::new(cover, quotas);
        let opposite = &self.opposite(board);
        // The rest is for the moments at which a list grows.
        let memory = self.memory / 3 * 2;
        let (mut standing, mut width) =
            (Standing { packing: None, bound: Some(costs.worth(0)), nodes: 0 }, NARROWEST);
        let mut note = |standing: &mut Standing, packing: Option<(i64, Vec<RowId>)>, bound: i64| {
            let (before, is_better) = (standing.bound, packing.is_some());
            standing.packing = packing.or(standing.packing.take());
            let found = standing.packing.as_ref().map(|packing| packing.0);
            standing.bound = before.min(Some(bound).filter(|&bound| bound >= worst).max(found));
            if is_better || standing.bound != before {
                improved(standing);
            }
        };
        while !standing.is_proven() {
            // A pass takes some 100 ns for each state at each cell.
            if !is_weighed
                && price < BRIEF.max(100 * (width * cells) as u128 * u128::from(width > NARROWEST))
            {
                is_weighed = true;
                let weighed =
                    linear::weights(cover, (quotas, self.values), &classes, limit, cancel)
                        .map(|it| costs_of(&it));
                costs = weighed.filter(|it| it.worth(0) <= costs.worth(0)).unwrap_or(costs);
                note(&mut standing, None, costs.worth(0));
                continue;
            }
            let wanted = standing.packing.as_ref().map_or(worst, |packing| packing.0 + 1);
            let pass = Pass {
                board,
                costs: &costs,
                allowance: costs.allowance(wanted),
                width,
                memory,
                opposite,
            };
            let Some(outcome) = pass.run(crew, cancel) else { break };
            standing.nodes += outcome.nodes;
            let packing = outcome.packing.map(|(cost, rows)| (costs.worth(cost), rows));
            let is_better = packing.is_some();
            note(
                &mut standing,
                packing,
                outcome.dropped.map_or(wanted - 1, |cost| costs.worth(cost)),
            );
            // With a better packing the allowance is less, so the same width may go further.
            let room = (width as u64).saturating_mul(memory) / outcome.bytes.max(1);
            let wider = (room.min(4 * width as u64) as usize).min(WIDEST);
            if wider < width + width / 4 && !is_better {
                break;
            }
            width = wider.max(width);
        }
        standing
    }

    /// A quota that the volume alone keeps needs no counter.
    fn quotas(&self) -> Vec<Quota> {
        let cover = self.cover;
        let loosened = |(piece, quota): (usize, &Quota)| {
            let most = cover.ids_of(piece).len().min(cover.cell_count() / quota.size as usize);
            let is_free = quota.min == 0 && quota.max as usize >= most && quota.max > 0;
            Quota { max: if is_free { UNLIMITED } else { quota.max }, ..*quota }
        };
        cover.quotas.iter().enumerate().map(loosened).collect()
    }

    /// For [`Pass::opposite`], by the symmetry that turns the fill around best.
    fn opposite(&self, board: &Board) -> Vec<Option<usize>> {
        let of = |images: &&[u16]| -> Vec<Option<usize>> {
            let lowest = |least: &mut usize, &image: &u16| {
                *least = usize::from(image).min(*least);
                Some(*least)
            };
            let lowest = Vec::from_iter(images.iter().scan(usize::MAX, lowest));
            let apart = |&end: &usize| {
                board.reach.partition_point(|&other| other <= lowest[end - 1]).checked_sub(1)
            };
            board.reach.iter().map(apart).collect()
        };
        let reach = |opposite: &Vec<Option<usize>>| opposite.iter().flatten().sum::<usize>();
        self.symmetries.iter().map(of).max_by_key(reach).unwrap_or_default()
    }
}
