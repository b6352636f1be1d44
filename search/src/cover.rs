//! The exact cover problem that a plan hands to a kernel: numbered cells and rows that cover them.

use std::ops::Range;
use std::sync::Arc;

use crate::needs::Need;

/// Where a cell lies. The fill order is that of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub z: i32,
    pub y: i32,
    pub x: i32,
}

impl Position {
    pub fn axes(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[i32; 3]> for Position {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { z, y, x }
    }
}

/// A cell's position in the fill order.
pub type CellId = u16;

/// The index of a row in its [`Cover`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct RowId(pub u32);

impl RowId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How many copies of a piece a packing uses, and the cells in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub min: u32,
    pub max: u32,
    pub size: u32,
}

/// One placement, or several that a symmetry ties together.
#[derive(Clone, Copy, Debug)]
pub struct CoverRow<'a> {
    pub piece: usize,
    /// How much of the piece's quota the row uses.
    pub copies: u32,
    /// In rising order.
    pub cells: &'a [CellId],
}

/// The colour that a row gives to a spot, which is no cell. Rows may share a spot if they agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub spot: u16,
    pub colour: u32,
}

impl Paint {
    /// The colour that agrees with none, not even with itself.
    pub const SOLE: u32 = 0;
    /// The mark of a row that counts towards a [`Demand`]. The spot is that demand's index.
    pub const COUNTED: u32 = u32::MAX;
}

/// How many of a packing's rows must have a [mark](Paint::COUNTED).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Demand {
    pub min: u32,
    pub max: u32,
}

/// The pieces by whose copies the packings are to be told apart.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tallied {
    /// For each piece, whether its copies count.
    pub pieces: Vec<bool>,
    /// The copies that were placed to leave this cover.
    pub placed: u32,
}

#[derive(Clone, Copy, Debug)]
struct StoredRow {
    piece: u16,
    copies: u16,
    start: u32,
    end: u32,
}

/// Asks for sets of rows that cover each cell exactly once and meet each quota.
///
/// A cell that may stay empty has a row of the `hole` piece, so no kernel has to know of optional cells.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    /// Where each cell lies, with the axes swapped so that the fill order runs along `z` last.
    pub positions: Vec<Position>,
    pub quotas: Vec<Quota>,
    pub hole: Option<usize>,
    /// A cover that has any may have rows with no cell. Its last row is a hole that no other row touches.
    pub demands: Vec<Demand>,
    pub tallied: Option<Tallied>,
    /// The images of the cells under some maps that may keep the rows. A kernel must check them.
    pub symmetries: Vec<Arc<[CellId]>>,
    /// Sorted by piece.
    rows: Vec<StoredRow>,
    row_cells: Vec<CellId>,
    /// Where the paints of each row end, up to the last row that has any.
    paint_ends: Vec<u32>,
    paints: Vec<Paint>,
}

impl Cover {
    pub fn new(positions: Vec<Position>, quotas: Vec<Quota>, hole: Option<usize>) -> Self {
        Self { positions, quotas, hole, ..Self::default() }
    }

    /// What a kernel must be able to do for it.
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        // Every field is named, so that a new one does not compile until its need is stated.
        let Self {
            positions: _,
            quotas: _,
            hole,
            demands,
            // A kernel that cannot tally has its packings listed.
            tallied: _,
            symmetries: _,
            rows: _,
            row_cells: _,
            paint_ends: _,
            paints,
        } = self;
        [
            (!demands.is_empty(), Need::Demands),
            (!paints.is_empty(), Need::Colours),
            (hole.is_some(), Need::Holes),
            (!self.has_single_pieces(), Need::Ranges),
            (!self.has_single_rows(), Need::TiedRows),
        ]
        .into_iter()
        .filter_map(|(has, need)| has.then_some(need))
    }

    pub fn push(&mut self, piece: usize, copies: u32, cells: impl IntoIterator<Item = CellId>) {
        let start = self.row_cells.len() as u32;
        self.row_cells.extend(cells);
        let end = self.row_cells.len() as u32;
        self.rows.push(StoredRow { piece: piece as u16, copies: copies as u16, start, end });
    }

    /// Gives the latest row its paints.
    pub fn paint(&mut self, paints: impl IntoIterator<Item = Paint>) {
        let start = self.paints.len();
        self.paints.extend(paints);
        if self.paints.len() > start {
            self.paint_ends.resize(self.rows.len() - 1, start as u32);
            self.paint_ends.push(self.paints.len() as u32);
        }
    }

    pub fn paints(&self, id: RowId) -> &[Paint] {
        let Some(&end) = self.paint_ends.get(id.index()) else { return &[] };
        let start = id.index().checked_sub(1).map_or(0, |before| self.paint_ends[before]);
        &self.paints[start as usize..end as usize]
    }

    /// The indices of the demands that a row counts towards.
    pub fn demands_of(&self, id: RowId) -> impl Iterator<Item = usize> {
        let marks = self.paints(id).iter().filter(|paint| paint.colour == Paint::COUNTED);
        marks.map(|mark| mark.spot.into())
    }

    /// What `row` adds to the [tallied](Self::tallied) copies.
    pub fn tally_of(&self, row: &CoverRow) -> u32 {
        let counts = self.tallied.as_ref().is_some_and(|tallied| tallied.pieces[row.piece]);
        if counts { row.copies } else { 0 }
    }

    /// The paints of all rows together.
    pub fn paint_count(&self) -> usize {
        self.paints.len()
    }

    /// Keeps the rows whose paints agree with those of the `placed` ones.
    pub fn retain_agreeing(&self, rows: &mut Vec<RowId>, placed: &[RowId]) {
        let painted = || placed.iter().flat_map(|&id| self.paints(id));
        let Some(last) = painted().map(|paint| usize::from(paint.spot)).max() else { return };
        let mut colours = vec![None; last + 1];
        painted().for_each(|paint| colours[usize::from(paint.spot)] = Some(paint.colour));
        let agrees = |paint: &Paint| {
            let given = colours.get(usize::from(paint.spot)).copied().flatten();
            given.is_none_or(|colour| colour == paint.colour && colour != Paint::SOLE)
        };
        rows.retain(|&id| self.paints(id).iter().all(agrees));
    }

    pub fn cell_count(&self) -> usize {
        self.positions.len()
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        let rows = size_of_val(&self.rows[..]) + size_of_val(&self.row_cells[..]);
        (rows + size_of_val(&self.paints[..]) + size_of_val(&self.positions[..])) as u64
    }

    /// The cells of all rows together.
    pub fn entry_count(&self) -> usize {
        self.row_cells.len()
    }

    #[inline]
    pub fn row(&self, id: RowId) -> CoverRow<'_> {
        let StoredRow { piece, copies, start, end } = self.rows[id.index()];
        let cells = &self.row_cells[start as usize..end as usize];
        CoverRow { piece: piece.into(), copies: copies.into(), cells }
    }

    pub fn ids(&self) -> impl Iterator<Item = RowId> + use<> {
        (0..self.rows.len() as u32).map(RowId)
    }

    pub fn span_of(&self, piece: usize) -> Range<u32> {
        let first = |piece| self.rows.partition_point(|row| usize::from(row.piece) < piece) as u32;
        first(piece)..first(piece + 1)
    }

    pub fn ids_of(&self, piece: usize) -> impl ExactSizeIterator<Item = RowId> + use<> {
        self.span_of(piece).map(RowId)
    }

    /// No packing has more rows than this, holes aside.
    pub fn most_rows(&self) -> usize {
        let pieces =
            self.quotas.iter().enumerate().filter(|it| it.1.max > 0 && Some(it.0) != self.hole);
        let pieces = pieces.map(|(_, quota)| quota);
        let most = pieces.clone().map(|quota| quota.max as usize).fold(0, usize::saturating_add);
        most.min(self.cell_count() / pieces.map(|it| it.size as usize).min().unwrap_or(1).max(1))
    }

    /// Whether every row is one placement.
    pub fn has_single_rows(&self) -> bool {
        self.rows.iter().all(|row| row.copies == 1)
    }

    /// Whether every piece that has a copy left must be used, and exactly once.
    pub fn has_single_pieces(&self) -> bool {
        self.quotas.iter().all(|quota| quota.min == quota.max && quota.max <= 1)
    }

    /// Whether the pieces, with all their copies, have just as many cells as are to be covered.
    pub fn has_exact_volume(&self) -> bool {
        let volume = |quota: &Quota| u64::from(quota.max) * u64::from(quota.size);
        self.quotas.iter().map(volume).sum::<u64>() == self.cell_count() as u64
    }

    /// Whether the number of copies used of `piece` can matter. If not, it is no part of a state.
    pub fn binds(&self, piece: usize) -> bool {
        let quota = self.quotas[piece];
        quota.min > 0 || (quota.max as usize) < self.cell_count() / quota.size as usize
    }

    /// Whether `piece` is no hole and comes at most once, so that it can be treated like a cell.
    pub fn is_item(&self, piece: usize) -> bool {
        self.quotas[piece].max <= 1 && Some(piece) != self.hole
    }

    /// For each cell, whether it may stay empty.
    pub fn optional_cells(&self) -> Vec<bool> {
        let mut optional = vec![false; self.cell_count()];
        let holes = self.hole.into_iter().flat_map(|hole| self.ids_of(hole));
        holes
            .flat_map(|id| self.row(id).cells)
            .for_each(|&cell| optional[usize::from(cell)] = true);
        optional
    }

    /// The pieces that are no [items](Self::is_item), and whose quotas the volumes do not imply.
    pub fn counted_pieces(&self) -> Vec<usize> {
        let (cells, pieces) = (self.cell_count() as u64, 0..self.quotas.len());
        let size = |piece: usize| u64::from(self.quotas[piece].size);
        let most = |piece: usize| match piece {
            _ if self.is_item(piece) => u64::from(self.quotas[piece].max) * size(piece),
            _ if Some(piece) == self.hole => self.ids_of(piece).len() as u64,
            _ => cells / size(piece) * size(piece),
        };
        let least = |piece: usize| u64::from(self.quotas[piece].min) * size(piece);
        let taken: u64 = pieces.clone().filter(|&piece| self.is_item(piece)).map(least).sum();
        let all: u64 = pieces.clone().map(most).sum();
        let is_counted = |&piece: &usize| {
            let Quota { min, max, .. } = self.quotas[piece];
            u64::from(min) > cells.saturating_sub(all - most(piece)).div_ceil(size(piece))
                || u64::from(max) < cells.saturating_sub(taken).min(most(piece)) / size(piece)
        };
        pieces.filter(|&piece| !self.is_item(piece)).filter(is_counted).collect()
    }

    /// The pieces that may be left out, once for each of their rows on optional cells alone.
    pub fn floating_pieces(&self) -> impl Iterator<Item = usize> {
        let optional = self.optional_cells();
        let floats = move |row: &CoverRow| {
            Some(row.piece) != self.hole
                && !(self.is_item(row.piece) && self.quotas[row.piece].min > 0)
                && row.cells.iter().all(|&cell| optional[usize::from(cell)])
        };
        self.ids().map(|id| self.row(id)).filter(floats).map(|row| row.piece)
    }

    /// The size of the smallest box around the cells, and each cell's place in it.
    pub fn boxed(&self) -> (Position, impl Iterator<Item = Position>) {
        let along = |axis: usize| self.positions.iter().map(move |at| at.axes()[axis]);
        let low = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0) - low[axis] + 1);
        let place = move |at: &Position| [0, 1, 2].map(|axis| at.axes()[axis] - low[axis]).into();
        (size.into(), self.positions.iter().map(place))
    }

    /// What is left to do once `placed` lie, without the `banned` rows (sorted), renumbered.
    /// Also gives each remaining row's id here. Where there are demands, nothing may be placed.
    pub fn rest(&self, placed: &[RowId], banned: &[RowId]) -> (Self, Vec<RowId>) {
        const FILLED: CellId = CellId::MAX;
        let mut rest = Self::new(Vec::new(), self.quotas.clone(), self.hole);
        assert!(placed.is_empty() || self.demands.is_empty());
        (rest.demands, rest.tallied) = (self.demands.clone(), self.tallied.clone());
        let mut renumbered = vec![0; self.cell_count()];
        for row in placed.iter().map(|&id| self.row(id)) {
            rest.tallied.iter_mut().for_each(|tallied| tallied.placed += self.tally_of(&row));
            row.cells.iter().for_each(|&cell| renumbered[usize::from(cell)] = FILLED);
            let quota = &mut rest.quotas[row.piece];
            quota.min = quota.min.saturating_sub(row.copies);
            quota.max -= row.copies;
        }
        for (new, &position) in renumbered.iter_mut().zip(&self.positions) {
            if *new != FILLED {
                *new = rest.positions.len() as CellId;
                rest.positions.push(position);
            }
        }
        let open = |images: &Arc<[CellId]>| {
            let images = images.iter().zip(&renumbered).filter(|(_, new)| **new != FILLED);
            let images = images.map(|(&image, _)| renumbered[usize::from(image)]);
            images.map(|image| (image != FILLED).then_some(image)).collect()
        };
        rest.symmetries = self.symmetries.iter().filter_map(open).collect();
        let mut ids = Vec::from_iter(self.ids());
        self.retain_agreeing(&mut ids, placed);
        // Few rows stay, and no branch could foresee which.
        let mut kept = 0;
        for index in 0..ids.len() {
            let row = self.row(ids[index]);
            let last =
                row.cells.iter().fold(0, |last, &cell| renumbered[usize::from(cell)].max(last));
            ids[kept] = ids[index];
            kept += usize::from((row.copies <= rest.quotas[row.piece].max) & (last != FILLED));
        }
        ids.truncate(kept);
        ids.retain(|id| banned.binary_search(id).is_err());
        if placed.is_empty() && ids.len() == self.row_count() {
            return (self.clone(), ids);
        }
        rest.rows.reserve(ids.len());
        rest.row_cells.reserve(ids.iter().map(|&id| self.row(id).cells.len()).sum());
        for &id in &ids {
            let row = self.row(id);
            let cells = row.cells.iter().map(|&cell| renumbered[usize::from(cell)]);
            rest.push(row.piece, row.copies, cells);
            if !self.paints.is_empty() {
                rest.paint(self.paints(id).iter().copied());
            }
        }
        (rest, ids)
    }
}
