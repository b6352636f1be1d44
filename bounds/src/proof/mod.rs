//! Looks for a colouring that rules a cover out: the cheap and plain ones first.

mod check;
mod modular;

use std::collections::BTreeSet;

pub use check::{Colouring, Rule, Share};
use quader_search::{Cancel, Cover, Quota};
use rustc_hash::FxHashSet;

use crate::linear::{self, Classes};

/// The directions across which stripes are tried.
const STRIPES: [[i32; 3]; 9] = [
    [1, 1, 1],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, -1, 1],
    [1, 1, -1],
    [-1, 1, 1],
    [0, 1, 2],
    [0, 2, 1],
];
const LONGEST_PERIOD: i32 = 8;
/// The linear program takes up to so many bytes for each cell of a row.
const ENTRY_BYTES: u64 = 200;

enum Attempt {
    /// Marks one stripe in so many, or one point of a lattice.
    Marks(i32),
    Modular(u32),
    Linear(Classes),
}

/// The attempts that are still to be made on one cover.
pub struct Prover {
    quotas: Vec<Quota>,
    /// Each with its nanoseconds on the nominal machine, the cheapest last.
    attempts: Vec<(u128, Attempt)>,
    spent: u128,
}

impl Prover {
    /// `orbits` has for each cell the least of its images under the cover's `symmetries`.
    pub fn new(cover: &Cover, orbits: &[u16], symmetries: usize, memory: u64) -> Self {
        let (entries, band) = (cover.entry_count() as u128, linear::span(cover) as u128);
        let mut attempts = Vec::new();
        // Stripes as far apart as a rod is long are the classic proof.
        let sizes = BTreeSet::from_iter(cover.quotas.iter().map(|quota| quota.size as i32));
        let rods =
            sizes.into_iter().filter(|size| (LONGEST_PERIOD + 1..=32).contains(size)).take(4);
        for period in (2..=LONGEST_PERIOD).chain(rods) {
            attempts.push((14 * period as u128 * entries, Attempt::Marks(period)));
            let class =
                |at: [i32; 3]| at.iter().fold(0, |all, it| all * period + it % period) as u32;
            let (size, places) = cover.boxed();
            let count: usize = size.axes().iter().map(|&side| side.min(period) as usize).product();
            if 4 * count <= cover.cell_count() {
                let classes = Classes::new(places.map(|at| class(at.axes())));
                attempts.push((
                    classes.nanos(cover, cover.cell_count() / count),
                    Attempt::Linear(classes),
                ));
            }
        }
        if (cover.cell_count() as u64).saturating_mul((band as usize + cover.quotas.len()) as u64)
            < memory / 2
        {
            let nanos = cover.row_count() as u128
                * (200 + band * (10 + (band + cover.quotas.len() as u128) / 16));
            attempts.extend(modular::MODULI.map(|modulus| (nanos, Attempt::Modular(modulus))));
        }
        let classes = Classes::new(orbits.iter().map(|&cell| cell.into()));
        attempts.push((classes.nanos(cover, symmetries), Attempt::Linear(classes)));
        attempts.retain(|it| {
            !matches!(it.1, Attempt::Linear(_))
                || it.0 / 1_500 * u128::from(ENTRY_BYTES) < memory.into()
        });
        attempts.sort_by_key(|attempt| attempt.0);
        attempts.reverse();
        Self { quotas: check::narrowed(cover), attempts, spent: 0 }
    }

    /// Makes attempts as long as all of them together take no more than `nanos`.
    pub fn advance(&mut self, cover: &Cover, nanos: u128, cancel: &Cancel) -> Option<Colouring> {
        while let Some((cost, attempt)) =
            self.attempts.last().filter(|it| self.spent + it.0 <= nanos)
        {
            let found = match attempt {
                Attempt::Marks(period) => self.marks(cover, *period),
                Attempt::Modular(modulus) => {
                    modular::weights(cover, &self.quotas, *modulus, cancel).and_then(|weights| {
                        check::by_remainder(cover, &self.quotas, &weights, *modulus)
                    })
                }
                Attempt::Linear(classes) => self.linear(cover, classes, cancel),
            };
            if found.is_some() || cancel.is_cancelled() {
                return found;
            }
            self.spent += cost;
            self.attempts.pop();
        }
        None
    }

    fn marks(&self, cover: &Cover, period: i32) -> Option<Colouring> {
        let places = Vec::from_iter(cover.boxed().1.map(|at| at.axes()));
        let across = |[a, b, c]: [i32; 3]| -> Vec<i32> {
            places.iter().map(|[x, y, z]| (a * x + b * y + c * z).rem_euclid(period)).collect()
        };
        let lattice =
            places.iter().map(|at| at.iter().fold(0, |all, it| all * period + it % period));
        let patterns =
            STRIPES.map(across).into_iter().chain((period <= 3).then(|| lattice.collect()));
        let mut seen = FxHashSet::default();
        for pattern in patterns {
            for marked in BTreeSet::from_iter(&pattern) {
                let weights = Vec::from_iter(pattern.iter().map(|it| i64::from(it == marked)));
                if seen.insert(weights.clone())
                    && let Some(found) = check::by_size(cover, &self.quotas, &weights)
                        .or_else(|| check::by_remainder(cover, &self.quotas, &weights, 2))
                {
                    return Some(found);
                }
            }
        }
        None
    }

    fn linear(&self, cover: &Cover, classes: &Classes, cancel: &Cancel) -> Option<Colouring> {
        let values = vec![0; self.quotas.len()];
        let exact = linear::weights(cover, (&self.quotas, &values), classes, 1.0, cancel)?;
        let check = |weights: Vec<i64>| check::by_size(cover, &self.quotas, &weights);
        let rounded = |scale: i32| {
            check(exact.iter().map(|it| (it * f64::from(scale)).round() as i64).collect())
        };
        let finest = rounded(1 << 22)?;
        let found =
            (1..=24).chain((5..22).map(|bits| 1 << bits)).find_map(rounded).unwrap_or(finest);

        // A reader is best served by marks, and else by small numbers with no sign.
        let (weights, levels) =
            (&found.weights, BTreeSet::from_iter(found.weights.iter().copied()));
        let marked = |&level: &i64| {
            let marks =
                |above: bool| weights.iter().map(|&it| i64::from((it >= level) == above)).collect();
            check(marks(false)).or_else(|| check(marks(true)))
        };
        let lowest = levels.first().copied().unwrap_or(0);
        let raised = || check(weights.iter().map(|weight| weight - lowest).collect());
        levels.iter().skip(1).take(16).find_map(marked).or_else(raised).or(Some(found))
    }
}
