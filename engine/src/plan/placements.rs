//! Every way to lay each piece into the target, as the rows of a cover.

use rustc_hash::FxHashMap;

use crate::geometry::{Bounds, Cell, Orientation, Turn};
use crate::puzzle::{Freedom, InvalidPuzzle, Piece, Placed, Puzzle, TargetCell, limits};
use quader_search::{CellId, Cover, Quota, RowId};

/// A puzzle's placements. All geometry here is in the fill frame, where `z` is the long axis.
pub(crate) struct Placements {
    /// The rows of one piece are sorted by their first cell.
    pub cover: Cover,
    /// From the puzzle's coordinates to the fill frame.
    pub frame: Turn,
    /// The target, in fill order.
    pub target: Vec<TargetCell>,
    pub orientations: Vec<Vec<Orientation>>,
    ids: FxHashMap<Cell, CellId>,
    row_orientations: Vec<u8>,
}

impl Placements {
    pub fn new(puzzle: &Puzzle) -> Result<Self, InvalidPuzzle> {
        let frame = fill_frame(&puzzle.target.cells);
        let mut target = puzzle.target.cells.clone();
        target.iter_mut().for_each(|cell| cell.at = frame.apply(cell.at));
        target.sort_unstable();
        let positions: Vec<Cell> = target.iter().map(|cell| cell.at).collect();
        let mut placements = Self {
            ids: positions.iter().copied().zip(0..).collect(),
            cover: Cover::new(
                positions.iter().map(|at| at.axes().into()).collect(),
                Vec::new(),
                None,
            ),
            orientations: Vec::new(),
            row_orientations: Vec::new(),
            frame,
            target,
        };
        for piece in &puzzle.pieces {
            placements.add_piece(puzzle, piece)?;
        }
        placements.add_holes(puzzle.max_holes);
        Ok(placements)
    }

    pub fn id_at(&self, at: Cell) -> Option<CellId> {
        self.ids.get(&at).copied()
    }

    /// The orientation of a row that is no hole. Its cells match the row's, in order.
    pub fn orientation(&self, id: RowId) -> &Orientation {
        &self.orientations[self.cover.row(id).piece][usize::from(self.row_orientations[id.index()])]
    }

    /// A row that is no hole, in the puzzle's own terms.
    pub fn placed(&self, puzzle: &Puzzle, id: RowId) -> Placed {
        let row = self.cover.row(id);
        let turn = self.orientation(id).turn;
        let turned = || puzzle.pieces[row.piece].cells.iter().map(|cell| turn.apply(cell.at));
        let shift = self.target[usize::from(row.cells[0])].at - turned().min().unwrap_or_default();
        let back = self.frame.inverse();
        Placed::new(row.piece, turned().map(|at| back.apply(at + shift)).collect())
    }

    fn add_piece(&mut self, puzzle: &Puzzle, piece: &Piece) -> Result<(), InvalidPuzzle> {
        let turns = Turn::all().filter(|&turn| match piece.freedom {
            Freedom::Rotate => turn.is_rotation(),
            Freedom::Mirror => true,
            Freedom::OneSided => turn.is_rotation() && turn.keeps_up(),
            Freedom::Fixed => turn == Turn::IDENTITY,
        });
        let orientations = Orientation::all(&piece.cells, turns.map(|turn| turn.then(self.frame)));
        let fixed_at = piece.cells.iter().map(|cell| self.frame.apply(cell.at)).min();
        let room = Bounds::of(self.target.iter().map(|cell| cell.at));
        let reaches: Vec<Bounds> = orientations
            .iter()
            .map(|shape| Bounds::of(shape.cells.iter().map(|cell| cell.0)))
            .collect();

        let index = self.orientations.len();
        let rows_before = self.cover.row_count();
        let mut cells = Vec::new();
        for anchor in self.target.iter().map(|cell| cell.at) {
            if piece.max == 0 || (piece.freedom == Freedom::Fixed && Some(anchor) != fixed_at) {
                continue;
            }
            for (number, (shape, reach)) in orientations.iter().zip(&reaches).enumerate() {
                if !(room.holds(anchor + reach.low) && room.holds(anchor + reach.high)) {
                    continue;
                }
                cells.clear();
                cells.extend(shape.cells.iter().map_while(|&(at, colour)| {
                    let id = self.id_at(anchor + at)?;
                    puzzle.colours_fit(colour, self.target[usize::from(id)].colour).then_some(id)
                }));
                if cells.len() == shape.cells.len() {
                    self.cover.push(index, 1, cells.iter().copied());
                    self.row_orientations.push(number as u8);
                }
            }
            within_limits(&self.cover)?;
        }

        let size = piece.cells.len() as u32;
        let fitting =
            if self.cover.row_count() > rows_before { self.target.len() as u32 / size } else { 0 };
        self.cover.quotas.push(Quota { min: piece.min, max: piece.max.min(fitting), size });
        self.orientations.push(orientations);
        Ok(())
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

/// Fills along the axis with the smallest cross-sections, which keeps the open front short.
fn fill_frame(target: &[TargetCell]) -> Turn {
    let widest_section = |&axis: &u8| {
        let mut layers: Vec<i32> =
            target.iter().map(|cell| cell.at.axes()[usize::from(axis)]).collect();
        layers.sort_unstable();
        std::cmp::Reverse(layers.chunk_by(i32::eq).map(<[i32]>::len).max())
    };
    let mut axes = [0, 1, 2];
    axes.sort_by_cached_key(widest_section);
    Turn::swapping(axes)
}

fn within_limits(cover: &Cover) -> Result<(), InvalidPuzzle> {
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
