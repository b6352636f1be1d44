//! The placements and the symmetries of a target that wraps.

use quader_search::CellId;
use rustc_hash::FxHashMap;

use super::group::Element;
use super::placements::Placements;
use crate::grid::{Bounds, Cell, Colour, Orientation, Turn};
use crate::{Freedom, Piece, Puzzle};

/// The most cells in the tables of all shifts together. Each turn has as many again.
const MOST_SHIFTED_CELLS: u64 = 1 << 20;

/// One way for a piece to lie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lie {
    /// In rising order, each with the colour that the piece has there.
    pub cells: Vec<(CellId, Colour)>,
    pub orientation: usize,
    /// In the order of the piece's own cells.
    pub own: Vec<CellId>,
}

fn bounds(puzzle: &Puzzle) -> Bounds {
    Bounds::of(puzzle.target.cells.iter().map(|cell| cell.at))
}

/// How far a shift can go along each axis before it repeats.
fn periods(puzzle: &Puzzle) -> [i32; 3] {
    let size = bounds(puzzle).size().axes();
    [0, 1, 2].map(|axis| if puzzle.wrap.0[axis] { size[axis] } else { 1 })
}

pub(super) fn has_few_shifts(puzzle: &Puzzle) -> bool {
    let shifts: u128 = periods(puzzle).map(|period| period as u128).iter().product();
    shifts * puzzle.target.cells.len() as u128 <= MOST_SHIFTED_CELLS.into()
}

/// The ways for `piece` to lie, sorted. Those that cover the same cells in the same colours are one,
/// and a piece never meets itself. `None` if `may_have` refuses their number.
pub(super) fn lies(
    (puzzle, placements): (&Puzzle, &Placements),
    piece: &Piece,
    orientations: &[Orientation],
    may_have: &mut dyn FnMut(usize) -> bool,
) -> Option<Vec<Lie>> {
    let (bounds, mut lies) = (bounds(puzzle), Vec::new());
    let places = || piece.cells.iter().map(|cell| cell.at);
    for (orientation, way) in orientations.iter().enumerate().filter(|_| piece.max > 0) {
        let turned = puzzle.grid.turned(way.turn, places()).unwrap_or_default();
        let anchors = placements.target.iter().map(|cell| cell.at);
        for anchor in
            anchors.filter(|&at| piece.freedom != Freedom::Fixed || at == piece.cells[0].at)
        {
            let id = |(&at, cell): (&Cell, &crate::PieceCell)| {
                let id = placements.id_of(puzzle.wrap.cell(bounds, anchor + at - turned[0]))?;
                let colour = placements.target[usize::from(id)].colour;
                puzzle.colours_fit(cell.colour, colour).then_some((id, cell.colour))
            };
            let Some(mut cells) =
                turned.iter().zip(&piece.cells).map(id).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let own = cells.iter().map(|cell| cell.0).collect();
            cells.sort_unstable();
            if cells.is_sorted_by(|a, b| a.0 < b.0) {
                lies.push(Lie { cells, orientation, own });
                may_have(lies.len()).then_some(())?;
            }
        }
    }
    lies.sort_unstable();
    lies.dedup_by(|a, b| a.cells == b.cells);
    Some(lies)
}

/// The images of the cells under `turn` and then each shift, where that keeps the target.
pub(super) fn cell_images(
    puzzle: &Puzzle,
    placements: &Placements,
    turn: Turn,
) -> Vec<Vec<CellId>> {
    let (bounds, periods) = (bounds(puzzle), periods(puzzle));
    let turned = |cells: Vec<Cell>| puzzle.grid.turned(turn, cells).unwrap_or_default();
    let wrapped = |cell| puzzle.wrap.cell(bounds, cell);
    // A way around the target must stay one.
    let keeps_seam = |axis: usize| {
        let around =
            Cell::from([0, 1, 2].map(|other| if other == axis { periods[axis] } else { 0 }));
        let ends = turned(vec![Cell::default(), around]);
        wrapped(ends[0]) == wrapped(ends[1])
    };
    if !(0..3).filter(|&axis| puzzle.wrap.0[axis]).all(keeps_seam) {
        return Vec::new();
    }
    let cells = turned(placements.target.iter().map(|cell| cell.at).collect());
    let back = bounds.low - Bounds::of(cells.iter().copied()).low;
    let images = |shift: Cell| {
        let image = |(&at, cell): (&Cell, &crate::TargetCell)| {
            let id = placements.id_of(wrapped(at + back + shift))?;
            let image = placements.target[usize::from(id)];
            ((image.optional, image.colour) == (cell.optional, cell.colour)).then_some(id)
        };
        cells.iter().zip(&placements.target).map(image).collect()
    };
    let [x, y, z] = periods;
    (0..x * y * z).filter_map(|it| images(Cell::new(it % x, it / x % y, it / (x * y)))).collect()
}

/// One element of each class, with the class's size. A turn does not tell its element here, so they
/// go by what they do to the cells.
pub(super) fn conjugacy_classes(elements: &[Element]) -> Vec<(&Element, i64)> {
    let places =
        FxHashMap::from_iter(elements.iter().map(|element| &*element.cells).zip(0_usize..));
    let (mut seen, mut classes) = (vec![false; elements.len()], Vec::new());
    for (index, element) in elements.iter().enumerate() {
        if seen[index] {
            continue;
        }
        let (mut size, mut conjugate) = (0, element.cells.to_vec());
        for by in elements {
            for (&from, &to) in by.cells.iter().zip(&*element.cells) {
                conjugate[usize::from(from)] = by.cells[usize::from(to)];
            }
            let other =
                places.get(&conjugate[..]).filter(|&&it| elements[it].mirrors == element.mirrors);
            size += i64::from(other.is_some_and(|&it| !std::mem::replace(&mut seen[it], true)));
        }
        classes.push((element, size));
    }
    classes
}
