//! Cuts a few cells out of a cover, as a small cover of their own.

use rand::seq::IndexedRandom;

use super::Effort;
use crate::cover::{CellId, Cover, Quota, RowId};

/// The rows that cover each cell.
pub(super) struct RowsByCell(Vec<Vec<RowId>>);

impl RowsByCell {
    pub fn new(cover: &Cover) -> Self {
        let mut counts = vec![0; cover.cell_count()];
        cover.ids().flat_map(|id| cover.row(id).cells).for_each(|&at| counts[usize::from(at)] += 1);
        let mut rows: Vec<Vec<RowId>> = counts.into_iter().map(Vec::with_capacity).collect();
        for id in cover.ids() {
            cover.row(id).cells.iter().for_each(|&cell| rows[usize::from(cell)].push(id));
        }
        Self(rows)
    }

    /// In rising order.
    pub fn on(&self, cell: usize) -> &[RowId] {
        &self.0[cell]
    }
}

pub(super) struct Patch {
    pub cover: Cover,
    /// The id of each row in the whole cover.
    origins: Vec<RowId>,
    /// The rows of the whole cover that lie around the patch.
    around: Vec<RowId>,
}

impl Patch {
    /// The `cells` (sorted) with the rows that lie within them.
    pub fn new(
        whole: &Cover,
        rows_by_cell: &RowsByCell,
        cells: &[CellId],
        quotas: Vec<Quota>,
        effort: &mut Effort,
    ) -> Self {
        let mut renumbered = vec![None; whole.cell_count()];
        cells.iter().zip(0..).for_each(|(&cell, new)| renumbered[usize::from(cell)] = Some(new));
        let renumbered = |id| whole.row(id).cells.iter().map(|&cell| renumbered[usize::from(cell)]);
        let spans: Vec<_> = (0..quotas.len())
            .filter(|&piece| quotas[piece].max > 0)
            .map(|piece| whole.span_of(piece))
            .collect();
        let mut origins = Vec::new();
        for &cell in cells {
            let rows = rows_by_cell.on(cell.into());
            for span in &spans {
                let before = |end| rows.partition_point(|id| id.0 < end);
                let rows = &rows[before(span.start)..before(span.end)];
                effort.steps += 4 + rows.len() as u64 / 2;
                origins.extend(rows.iter().filter(|&&id| {
                    whole.row(id).cells[0] == cell && renumbered(id).all(|new| new.is_some())
                }));
            }
        }
        origins.sort_unstable();
        effort.steps += 200 + 4 * origins.len() as u64 + whole.cell_count() as u64 / 16;

        let positions = cells.iter().map(|&cell| whole.positions[usize::from(cell)]).collect();
        let mut cover = Cover::new(positions, quotas, whole.hole);
        for &id in &origins {
            cover.push(whole.row(id).piece, 1, renumbered(id).flatten());
        }
        Self { cover, origins, around: Vec::new() }
    }

    /// What is left to do once `count` rows of a packing are lifted: those nearest to a random cell.
    pub fn lifting(
        whole: &Cover,
        rows_by_cell: &RowsByCell,
        placed: &[RowId],
        count: usize,
        effort: &mut Effort,
    ) -> Self {
        let any_row = placed.choose(effort.random).map_or(&[][..], |&id| whole.row(id).cells);
        let centre = any_row.choose(effort.random);
        let centre = position(whole, centre.copied().unwrap_or(0));
        let distance = |&cell: &CellId| -> i64 {
            let offsets = position(whole, cell).into_iter().zip(centre).map(|(a, b)| a - b);
            offsets.map(|offset| i64::from(offset).pow(2)).sum()
        };
        let mut around = placed.to_vec();
        around.sort_by_cached_key(|&id| whole.row(id).cells.iter().map(distance).min());
        around.drain(..count.min(placed.len()));
        effort.steps += whole.cell_count() as u64;

        let quotas = quotas_after(whole, whole.quotas.clone(), &around);
        let patch = Self::new(whole, rows_by_cell, &open_cells(whole, &around), quotas, effort);
        Self { around, ..patch }
    }

    /// The patch's `rows` and those around it, as rows of the whole cover.
    pub fn joined(&self, rows: &[RowId]) -> Vec<RowId> {
        self.around.iter().copied().chain(rows.iter().map(|id| self.origins[id.index()])).collect()
    }
}

fn position(cover: &Cover, cell: CellId) -> [i32; 3] {
    cover.positions[usize::from(cell)].axes()
}

pub(super) fn quotas_after(cover: &Cover, mut quotas: Vec<Quota>, placed: &[RowId]) -> Vec<Quota> {
    for &id in placed {
        let quota = &mut quotas[cover.row(id).piece];
        (quota.min, quota.max) = (quota.min.saturating_sub(1), quota.max - 1);
    }
    quotas
}

fn open_cells(cover: &Cover, placed: &[RowId]) -> Vec<CellId> {
    let mut is_open = vec![true; cover.cell_count()];
    let filled = placed.iter().flat_map(|&id| cover.row(id).cells);
    filled.for_each(|&cell| is_open[usize::from(cell)] = false);
    (0..).zip(is_open).filter_map(|(cell, is_open)| is_open.then_some(cell)).collect()
}
