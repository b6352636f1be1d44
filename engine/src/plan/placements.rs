//! Every way to lay each piece into the target, as the rows of a cover.

use std::ops::Range;
use std::sync::OnceLock;

use quader_search::{CellId, Cover, Quota, RowId};
use rustc_hash::FxHashMap;

use super::wrapped;
use crate::Cancel;
use crate::error::Error;
use crate::grid::{Bounds, Cell, Colour, Frame, Grid, Orientation, Turn};
use crate::{Freedom, InvalidPuzzle, Piece, Placed, Puzzle, TargetCell, limits};

/// A puzzle's placements.
pub(crate) struct Placements {
    /// The rows of one piece are sorted by their first cell.
    pub cover: Cover,
    /// The target, in fill order.
    pub target: Vec<TargetCell>,
    /// For each piece, with its cells as positions in the fill frame.
    pub orientations: Vec<Vec<Orientation>>,
    /// The first row of each orientation that has any.
    pub samples: Vec<RowId>,
    frame: Frame,
    shapes: Vec<Vec<(Cell, Colour)>>,
    /// By position in the fill frame.
    ids: FxHashMap<Cell, CellId>,
    row_orientations: Vec<u8>,
    /// The first cell of each row, and the rows of each piece. Symmetries look up many.
    first_cells: Vec<CellId>,
    spans: Vec<Range<u32>>,
    /// For each orientation of each piece, once it has been shown: where the piece's own cells lie,
    /// seen from the first cell of a row.
    offsets: Vec<Vec<OnceLock<Vec<Cell>>>>,
    /// Of an exact cover, which has no orientations: the option that each row is.
    options: Vec<u32>,
    /// Where the target wraps: the cells of each row, in the order of its piece's own.
    wrapped: Option<Vec<Vec<CellId>>>,
}

/// The target as pieces are tried in it.
struct Room {
    /// Each cell's position in the fill frame, and the home of that.
    anchors: Vec<(Cell, Cell)>,
    bounds: Bounds,
    memory: u64,
}

impl Placements {
    /// It stops as soon as a plan with them would pass `memory`.
    pub fn new(puzzle: &Puzzle, memory: u64, cancel: &Cancel) -> Result<Self, Error> {
        let mut placements = Self::without_rows(puzzle.grid, puzzle.target.cells.clone());
        placements.wrapped = puzzle.wrap.is_some().then(Vec::new);
        let frame = &placements.frame;
        let positions = || placements.target.iter().map(|cell| frame.position(cell.at));
        let anchors = positions().map(|at| (at, frame.home(at))).collect();
        let room = Room { anchors, bounds: Bounds::of(positions()), memory };
        for piece in &puzzle.pieces {
            placements.add_piece(puzzle, piece, &room, cancel)?;
        }
        placements.add_holes(puzzle.max_holes);
        Ok(placements.indexed())
    }

    /// Cells in a line, some of them `optional`. `fill` adds the quotas, and a row for each of `options`.
    pub fn of_options(
        optional: impl Iterator<Item = bool>,
        options: Vec<u32>,
        fill: impl FnOnce(&mut Cover),
    ) -> Self {
        let cell = |(z, optional)| TargetCell { at: [0, 0, z].into(), optional, colour: 0 };
        let line = (0..).zip(optional).map(cell).collect();
        let mut placements = Self { options, ..Self::without_rows(Grid::Cubes, line) };
        fill(&mut placements.cover);
        placements.add_holes(None);
        placements.indexed()
    }

    fn indexed(self) -> Self {
        let cover = &self.cover;
        let first_cells =
            cover.ids().map(|id| cover.row(id).cells.first().map_or(0, |&it| it)).collect();
        let spans = (0..cover.quotas.len()).map(|piece| cover.span_of(piece)).collect();
        Self { first_cells, spans, ..self }
    }

    fn without_rows(grid: Grid, mut target: Vec<TargetCell>) -> Self {
        let cells: Vec<Cell> = target.iter().map(|cell| cell.at).collect();
        let frame = Frame::filling(grid, &cells);
        target.sort_by_cached_key(|cell| frame.position(cell.at));
        let positions = || target.iter().map(|cell| frame.position(cell.at));
        Self {
            ids: positions().zip(0..).collect(),
            cover: Cover::new(positions().map(|at| at.axes().into()).collect(), Vec::new(), None),
            orientations: Vec::new(),
            samples: Vec::new(),
            shapes: Vec::new(),
            row_orientations: Vec::new(),
            first_cells: Vec::new(),
            spans: Vec::new(),
            offsets: Vec::new(),
            options: Vec::new(),
            wrapped: None,
            frame,
            target,
        }
    }

    /// The number of the target's `cell`.
    pub fn id_of(&self, cell: Cell) -> Option<CellId> {
        self.ids.get(&self.frame.position(cell)).copied()
    }

    /// The rows of `piece` whose first cell is `first`.
    pub fn rows_from(&self, piece: usize, first: CellId) -> impl Iterator<Item = RowId> {
        let Range { start, end } = self.spans[piece];
        let firsts = &self.first_cells[start as usize..end as usize];
        let before = firsts.partition_point(|&cell| cell < first);
        let rows = (start + before as u32..).zip(&firsts[before..]);
        rows.map_while(move |(id, &cell)| (cell == first).then_some(RowId(id)))
    }

    pub fn wraps(&self) -> bool {
        self.wrapped.is_some()
    }

    /// The colour that a row that is no hole has on its cell at `index`.
    #[inline]
    pub fn colour(&self, id: RowId, index: usize) -> Colour {
        let Some(wrapped) = &self.wrapped else { return self.orientation(id).cells[index].1 };
        let row = self.cover.row(id);
        let mut own = wrapped[id.index()].iter().zip(&self.shapes[row.piece]);
        own.find(|(cell, _)| **cell == row.cells[index]).map_or(0, |(_, own)| own.1)
    }

    /// The orientation of a row that is no hole. Unless the target wraps, its cells match the row's, in order.
    #[inline]
    fn orientation(&self, id: RowId) -> &Orientation {
        &self.orientations[self.cover.row(id).piece][usize::from(self.row_orientations[id.index()])]
    }

    /// The cells of each orientation of `piece` after one more turn; `None` where that leaves the grid.
    pub fn turned(
        &self,
        piece: usize,
        turn: Turn,
    ) -> impl Iterator<Item = Option<Vec<(Cell, Colour)>>> {
        let turned =
            move |way: &Orientation| self.frame.turned(&self.shapes[piece], way.turn.then(turn));
        self.orientations[piece].iter().map(turned)
    }

    /// Whether `piece` can lie so that `turn` only shifts it.
    pub fn can_stay(&self, piece: usize, turn: Turn) -> bool {
        let mut image = Vec::new();
        self.orientations[piece].iter().any(|way| {
            self.frame.turn_into(&self.shapes[piece], way.turn.then(turn), &mut image).is_some()
                && image == way.cells
        })
    }

    /// A row that is no hole, in the puzzle's own terms.
    pub fn placed(&self, puzzle: &Puzzle, id: RowId) -> Placed {
        if let Some(&option) = self.options.get(id.index()) {
            return Placed::new(option as usize, Vec::new());
        }
        let row = self.cover.row(id);
        if let Some(wrapped) = &self.wrapped {
            let cells = wrapped[id.index()].iter().map(|&cell| self.target[usize::from(cell)].at);
            return Placed::new(row.piece, cells.collect());
        }
        let way = usize::from(self.row_orientations[id.index()]);
        let offsets = self.offsets[row.piece][way].get_or_init(|| {
            let shape = self.shapes[row.piece].iter().map(|cell| cell.0);
            let turned = puzzle.grid.turned(self.orientation(id).turn, shape);
            let cells = turned.expect("an orientation's turn fits its piece");
            let first = cells.iter().copied().min_by_key(|&cell| self.frame.position(cell));
            cells.iter().map(|&cell| cell - first.unwrap_or_default()).collect()
        });
        let first = self.target[usize::from(row.cells[0])].at;
        Placed::new(row.piece, offsets.iter().map(|&offset| first + offset).collect())
    }

    fn add_piece(
        &mut self,
        puzzle: &Puzzle,
        piece: &Piece,
        room: &Room,
        cancel: &Cancel,
    ) -> Result<(), Error> {
        Error::if_thrown(cancel)?;
        let shape = piece.shape();
        let orientations = self.frame.orientations(&shape, piece.freedom.turns(puzzle.grid));
        let reach = |way: &Orientation| Bounds::of(way.cells.iter().map(|cell| cell.0));
        let mut reaches: Vec<(usize, Bounds)> =
            orientations.iter().map(reach).enumerate().collect();
        reaches.retain(|(_, reach)| room.bounds.holds(room.bounds.low + reach.high - reach.low));
        let anchors = match piece.freedom {
            _ if piece.max == 0 || reaches.is_empty() || self.wraps() => &[],
            Freedom::Fixed => {
                let first = shape.iter().map(|cell| self.frame.position(cell.0)).min();
                let id = first.and_then(|first| self.ids.get(&first));
                id.map_or(&[][..], |&id| &room.anchors[usize::from(id)..][..1])
            }
            _ => &room.anchors[..],
        };

        let index = self.orientations.len();
        let rows_before = self.cover.row_count();
        let mut sampled = vec![false; orientations.len()];
        let mut cells = Vec::new();
        for &(anchor, home) in anchors {
            let shift = anchor - home;
            for &(number, reach) in &reaches {
                let way = &orientations[number].cells;
                if way[0].0 != home
                    || !(room.bounds.holds(shift + reach.low)
                        && room.bounds.holds(shift + reach.high))
                {
                    continue;
                }
                cells.clear();
                let fits =
                    |colour, id| puzzle.colours_fit(colour, self.target[usize::from(id)].colour);
                for &(at, colour) in way {
                    match self.ids.get(&(shift + at)) {
                        Some(&id) if colour == 0 || fits(colour, id) => cells.push(id),
                        _ => break,
                    }
                }
                if cells.len() == way.len() {
                    self.add_row((index, number), cells.iter().copied(), &mut sampled);
                }
            }
            within_limits(&self.cover)?;
            check_memory(&self.cover, 0, room.memory)?;
            if cancel.glance() {
                return Err(Error::Cancelled);
            }
        }
        if self.wraps() {
            // A way to lie takes about eight times the memory of its row.
            let bytes = |lies: usize| (lies * (64 + 8 * piece.cells.len())) as u64;
            let mut needed = 0;
            let may_have = &mut |lies| {
                needed = bytes(lies);
                needed <= room.memory.max(crate::run::LEAST_BYTES) && !cancel.glance()
            };
            let lies = wrapped::lies((puzzle, self), piece, &orientations, may_have);
            Error::if_thrown(cancel)?;
            for lie in lies.ok_or(Error::Memory(needed))? {
                self.add_row(
                    (index, lie.orientation),
                    lie.cells.iter().map(|cell| cell.0),
                    &mut sampled,
                );
                self.wrapped.get_or_insert_default().push(lie.own);
            }
            within_limits(&self.cover)?;
            check_memory(&self.cover, 0, room.memory)?;
        }

        let size = piece.cells.len() as u32;
        let fitting =
            if self.cover.row_count() > rows_before { self.target.len() as u32 / size } else { 0 };
        self.cover.quotas.push(Quota { min: piece.min, max: piece.max.min(fitting), size });
        self.offsets.push(vec![OnceLock::new(); orientations.len()]);
        self.orientations.push(orientations);
        self.shapes.push(shape);
        Ok(())
    }

    /// `sampled` tells the piece's orientations that have a row.
    fn add_row(
        &mut self,
        (piece, orientation): (usize, usize),
        cells: impl Iterator<Item = CellId>,
        sampled: &mut [bool],
    ) {
        if !std::mem::replace(&mut sampled[orientation], true) {
            self.samples.push(RowId(self.cover.row_count() as u32));
        }
        self.cover.push(piece, 1, cells);
        self.row_orientations.push(orientation as u8);
    }

    fn add_holes(&mut self, max_holes: Option<u32>) {
        let optional =
            || (0..).zip(&self.target).filter(|(_, cell)| cell.optional).map(|(id, _)| id);
        let left_by = |copies: fn(&Quota) -> u32| {
            let volumes = self
                .cover
                .quotas
                .iter()
                .map(|quota| u64::from(copies(quota)) * u64::from(quota.size));
            (self.target.len() as u64).saturating_sub(volumes.sum()) as u32
        };
        let max = left_by(|quota| quota.min)
            .min(optional().count() as u32)
            .min(max_holes.unwrap_or(u32::MAX));
        if max > 0 {
            let min = left_by(|quota| quota.max).min(max);
            let piece = self.cover.quotas.len();
            self.cover.hole = Some(piece);
            self.cover.quotas.push(Quota { min, max, size: 1 });
            optional().for_each(|id| self.cover.push(piece, 1, [id]));
        }
    }
}

/// While a search is planned, the memory holds up to so many times the placements.
const PLANNED_COPIES: u64 = 8;

/// The bytes of a plan that holds so many `more` copies of `cover`, if `memory` has room for them.
pub(super) fn check_memory(cover: &Cover, more: u64, memory: u64) -> Result<u64, Error> {
    let bytes = (PLANNED_COPIES + more) * cover.bytes();
    // Less memory than this has no room for the program either, and only keeps the tables small.
    if bytes > memory.max(crate::run::LEAST_BYTES) { Err(Error::Memory(bytes)) } else { Ok(bytes) }
}

pub(super) fn within_limits(cover: &Cover) -> Result<(), InvalidPuzzle> {
    let most = limits::PLACEMENTS
        .min((limits::TABLE_BITS / cover.cell_count() as u64).min(1 << 30) as usize);
    let excess = if cover.row_count() > most {
        format!(
            "more than {most} placements, the limit for a target of {} cells",
            cover.cell_count()
        )
    } else if cover.entry_count() > limits::PLACEMENT_CELLS {
        format!("placements with more cells in all than the limit of {}", limits::PLACEMENT_CELLS)
    } else {
        return Ok(());
    };
    Err(InvalidPuzzle(format!("the pieces have {excess}")))
}
