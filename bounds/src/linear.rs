//! The linear program whose solution is a weight for each cell.
//!
//! If no row of a piece is worth more than its weight plus the piece's *premium*, then no packing is
//! worth more than all weights and premiums together. The program makes that sum least.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultInfo, DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT};
use quader_search::{Cancel, Cover, Quota};
use rustc_hash::{FxHashMap, FxHashSet};

/// As a piece's most copies: any number. Such a piece earns no premium.
pub const UNLIMITED: u32 = u32::MAX;

/// Cells that are to have one weight.
pub struct Classes {
    of_cell: Vec<u32>,
    count: usize,
}

impl Classes {
    /// Cells with equal `keys` are of one class.
    pub fn new(keys: impl Iterator<Item = u32>) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |key| {
            let next = numbers.len() as u32;
            *numbers.entry(key).or_insert(next)
        };
        Self { of_cell: keys.map(number).collect(), count: numbers.len() }
    }

    /// About how many nanoseconds the program takes, if it has one row for so many of the cover's.
    pub fn nanos(&self, cover: &Cover, rows_for_one: usize) -> u128 {
        let (entries, classes) = (cover.entry_count() as u128, self.count as u128);
        let band = (span(cover) as u128).min(classes);
        300_000
            + 25 * entries
            + 1_500 * entries / rows_for_one.max(1) as u128
            + 10 * classes * band * band
    }
}

/// The most cells from a row's first to its last.
pub fn span(cover: &Cover) -> usize {
    let length = |cells: &[u16]| Some(usize::from(cells.last()? - cells.first()?) + 1);
    cover.ids().filter_map(|id| length(cover.row(id).cells)).max().unwrap_or(1)
}

/// A weight within `limit` for each cell, if a copy of each piece has its one of `values`.
///
/// An interior-point method ends in the middle of all best solutions. A row is then tight only if it
/// is in all of them, which lets a search drop the most.
pub fn weights(
    cover: &Cover,
    (quotas, values): (&[Quota], &[i64]),
    classes: &Classes,
    limit: f64,
    cancel: &Cancel,
) -> Option<Vec<f64>> {
    let mut objective = vec![0.0; classes.count];
    classes.of_cell.iter().for_each(|&class| objective[class as usize] += 1.0);
    let mut program = Program::default();
    for class in 0..classes.count {
        program.at_most([(class, 1.0)], limit);
        program.at_most([(class, -1.0)], limit);
    }
    for (piece, quota) in quotas.iter().enumerate().filter(|(_, quota)| quota.max > 0) {
        let premium = (quota.max != UNLIMITED).then_some(objective.len());
        if let Some(premium) = premium {
            // The next variable is the premium of all copies.
            objective.extend([0.0, 1.0]);
            for copies in [quota.min, quota.max] {
                program.at_most([(premium, f64::from(copies)), (premium + 1, -1.0)], 0.0);
            }
        }
        let (mut seen, mut row) = (FxHashSet::default(), Vec::new());
        for id in cover.ids_of(piece) {
            row.clear();
            row.extend(cover.row(id).cells.iter().map(|&cell| classes.of_cell[usize::from(cell)]));
            row.sort_unstable();
            if !seen.contains(&row) {
                seen.insert(row.clone());
                let cells =
                    row.chunk_by(|a, b| a == b).map(|it| (it[0] as usize, -(it.len() as f64)));
                program.at_most(cells.chain(premium.map(|it| (it, -1.0))), -(values[piece] as f64));
            }
            (!cancel.glance()).then_some(())?;
        }
    }
    let solution = program.minimise(&objective, cancel)?;
    Some(
        classes
            .of_cell
            .iter()
            .map(|&class| solution[class as usize].clamp(-limit, limit))
            .collect(),
    )
}

#[derive(Default)]
struct Program {
    rows: Vec<usize>,
    columns: Vec<usize>,
    factors: Vec<f64>,
    limits: Vec<f64>,
}

impl Program {
    fn at_most(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, limit: f64) {
        for (variable, factor) in terms {
            self.rows.push(self.limits.len());
            self.columns.push(variable);
            self.factors.push(factor);
        }
        self.limits.push(limit);
    }

    /// Where the solver falls short, its last point is still worth a check.
    fn minimise(self, objective: &[f64], cancel: &Cancel) -> Option<Vec<f64>> {
        let Self { rows, columns, factors, limits } = self;
        let (height, width) = (limits.len(), objective.len());
        let matrix = CscMatrix::new_from_triplets(height, width, rows, columns, factors);
        let settings = DefaultSettings {
            verbose: false,
            max_iter: 60,
            iterative_refinement_enable: false,
            ..DefaultSettings::default()
        };
        let (squares, cones) = (CscMatrix::zeros((width, width)), [NonnegativeConeT(height)]);
        let mut solver =
            DefaultSolver::new(&squares, objective, &matrix, &limits, &cones, settings).ok()?;
        let stop = cancel.clone();
        solver.set_termination_callback(move |_: &DefaultInfo<f64>| stop.is_cancelled());
        solver.solve();
        let point = solver.solution.x;
        (!cancel.is_cancelled() && point.iter().all(|it| it.is_finite())).then_some(point)
    }
}
