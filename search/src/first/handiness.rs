//! Tells the pieces that fit many gaps from the awkward ones, without knowing their grid.

use crate::cover::{CellId, Cover, RowId};

/// The slots for the later partners of a cell. Two partners seldom share one, and it does no harm.
const DISTANCES: usize = 256;
/// The cells of a large piece that stand for it.
const SAMPLE: usize = 12;
/// A single cell has no pairs, and is handier than any other piece.
const SINGLE_CELL: f32 = 0.5;

/// For each piece, the chance that two cells which it covers together also lie under one piece in
/// a packing. It is high for small and for compact pieces. `rows` come with their chances.
pub(super) fn handiness(
    cover: &Cover,
    rows: impl Iterator<Item = (RowId, f32)> + Clone,
) -> Vec<f32> {
    let mut together = vec![0.0; cover.cell_count() * DISTANCES];
    for (id, chance) in rows.clone() {
        pairs(cover.row(id).cells).for_each(|pair| together[pair] += chance);
    }
    let mut means = vec![(0.0, 0.0); cover.quotas.len()];
    for (id, chance) in rows {
        let row = cover.row(id);
        let (sum, count) = &mut means[row.piece];
        pairs(row.cells).for_each(|pair| {
            *sum += chance * together[pair];
            *count += chance;
        });
    }
    means
        .into_iter()
        .map(|(sum, count)| if count > 0.0 { sum / count } else { SINGLE_CELL })
        .collect()
}

fn pairs(cells: &[CellId]) -> impl Iterator<Item = usize> {
    (1..cells.len().min(SAMPLE)).flat_map(move |high| {
        let slot =
            move |&low| usize::from(low) * DISTANCES + usize::from(cells[high] - low) % DISTANCES;
        cells[..high].iter().map(slot)
    })
}
