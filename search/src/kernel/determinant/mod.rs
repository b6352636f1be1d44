//! Counts the tilings of a flat region by pieces of two cells as a determinant, as Kasteleyn did.
//!
//! The cells and rows are a graph in the plane. Its edges get directions such that all tilings have
//! the same sign in the Pfaffian of its matrix, which is the square root of the determinant.

mod matrix;
mod plane;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::kernel::merging::key::KeyFormat;
use crate::method::{Cost, Counts, Halt, Means, Method, Opening, Search, Tally, Watcher};
use crate::needs::Need;
use crate::tree::{Branching, TreeSize};
use matrix::Matrix;
use plane::Edge;

pub static DETERMINANT: &dyn Method = &DeterminantMethod;

struct DeterminantMethod;

impl Method for DeterminantMethod {
    fn name(&self) -> &'static str {
        "determinant"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Ranges]
    }

    fn limit(&self, cover: &Cover) -> Option<&'static str> {
        let suits = cover.tallied.is_none()
            && cover.ids().all(|id| cover.row(id).cells.len() == 2)
            && KeyFormat::for_whole(0, cover).counters.iter().all(Option::is_none)
            && plane::directed_edges(cover).is_some();
        (!suits).then_some("a flat target, and any number of pieces of two neighbouring cells")
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::Never
    }

    fn cost(&self, _: &Cover) -> Cost {
        Cost::default()
    }

    fn nanos(&self, covers: &[&Cover], _: &dyn Fn(usize) -> TreeSize, _: &Cancel) -> Vec<u128> {
        let nanos = |cover: &&Cover| {
            let graph = 400 * cover.entry_count() as u128;
            graph + matrix_of(cover).map_or(0, |(matrix, _)| matrix.nanos())
        };
        covers.iter().map(nanos).collect()
    }

    fn shares_states(&self) -> bool {
        true
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        Box::new(Determinant { cover, means })
    }
}

/// The matrix, and whether its determinant is the square of the count. `None` if there is plainly no tiling.
///
/// Where the cells fall into two colours that only touch each other, a quarter of the matrix will do.
fn matrix_of(cover: &Cover) -> Option<(Matrix, bool)> {
    let edges = plane::directed_edges(cover).expect("a part of a plane graph is one too");
    let (cells, colours) = (cover.cell_count(), plane::two_colours(cover.cell_count(), &edges));
    let mut sizes = [0, 0];
    let number = |cell: usize| {
        let size = &mut sizes[colours.as_ref().map_or(0, |colours| usize::from(colours[cell]))];
        std::mem::replace(size, *size + 1)
    };
    let numbers = Vec::from_iter((0..cells).map(number));
    let mut rows = vec![Vec::new(); sizes[0]];
    for &Edge { from, to, ways } in &edges {
        for (row, column, value) in [(from, to, ways), (to, from, -ways)] {
            if colours.as_ref().is_none_or(|colours| !colours[row]) {
                rows[numbers[row]].push((numbers[column], value));
            }
        }
    }
    let is_square = colours.is_none() || sizes[0] == sizes[1];
    (is_square && rows.iter().all(|row| !row.is_empty()))
        .then(|| (Matrix::new(rows), colours.is_none()))
}

struct Determinant<'a> {
    cover: &'a Cover,
    means: Means<'a>,
}

impl Search for Determinant<'_> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.count_watched(units, cancel, &mut ())?.narrowed()
    }

    fn count_watched(
        &mut self,
        units: &[&[RowId]],
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Counts, Halt> {
        let mut counts = Counts { by_copies: vec![BigUint::ZERO], nodes: 0 };
        for (done, unit) in units.iter().enumerate() {
            let rest = self.cover.rest(unit, &[]).0;
            if let Some((matrix, is_squared)) = matrix_of(&rest) {
                let moved = &mut |share| watcher.moved((done as f64 + share) / units.len() as f64);
                let size =
                    matrix.determinant(self.means.crew, cancel, moved).ok_or(Halt::Cancelled)?;
                counts.add(0, if is_squared { size.sqrt() } else { size });
            }
            counts.nodes += rest.cell_count() as u64;
        }
        Ok(counts)
    }
}
