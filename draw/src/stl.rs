//! The pieces as a binary STL file, lying side by side on a printer's bed.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::ensure;
use quader_engine::internal::{Bounds, Turn};
use quader_engine::{Cell, Piece, Puzzle};

/// A file of that many cells is at most about 300 MB.
const MOST_CELLS: u64 = 100_000;

/// Lengths in millimetres.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// From the centre of a cell to the centre of the next.
    pub cell: f64,
    /// The play between two pieces in a packing: each loses half of it on every side.
    pub gap: f64,
}

/// Writes one closed surface for each copy of each piece that a packing can use.
pub fn write(puzzle: &Puzzle, sizes: Sizes, out: &mut dyn Write) -> anyhow::Result<()> {
    let copies = |piece: &Piece| {
        let fitting = match puzzle.target.cells.len() {
            0 => usize::MAX,
            room => (room / piece.cells.len()).max(piece.min as usize).max(1),
        };
        fitting.min(piece.max as usize)
    };
    let cells: u64 = puzzle.pieces.iter().map(|p| copies(p) as u64 * p.cells.len() as u64).sum();
    ensure!(
        cells <= MOST_CELLS,
        "the pieces have {cells} cells; the limit for STL is {MOST_CELLS}"
    );

    let shapes: Vec<_> = puzzle.pieces.iter().map(|piece| (lying(piece), copies(piece))).collect();
    let shapes: Vec<_> = shapes.iter().flat_map(|(cells, n)| (0..*n).map(move |_| cells)).collect();
    let mut triangles = Vec::new();
    for (shape, corner) in shapes.iter().zip(places_on_bed(&shapes)) {
        surface(shape, corner, sizes, &mut triangles);
    }

    write!(out, "{:80}", "quader pieces, in millimetres")?;
    out.write_all(&(triangles.len() as u32).to_le_bytes())?;
    for triangle in triangles {
        for number in triangle.as_flattened() {
            out.write_all(&number.to_le_bytes())?;
        }
        out.write_all(&[0, 0])?;
    }
    Ok(())
}

/// Whether some cells of `piece` are joined to the rest by no face, so that a print falls apart.
pub fn falls_apart(piece: &Piece) -> bool {
    let mut apart: BTreeSet<_> = piece.cells.iter().map(|cell| cell.at).collect();
    let mut joined = Vec::from_iter(apart.pop_first());
    while let Some(cell) = joined.pop() {
        let neighbours = directions().map(|(axis, sign)| cell + along(axis, sign));
        joined.extend(neighbours.filter(|neighbour| apart.remove(neighbour)));
    }
    !apart.is_empty()
}

/// The piece rotated to have the fewest overhanging cells, then to be lowest, and moved to zero.
fn lying(piece: &Piece) -> BTreeSet<Cell> {
    let poses = directions().map(|(up, sign)| {
        let turn = Turn::swapping([1, 2, 0].map(|next| ((up + next) % 3) as u8));
        // Rows run down the page and y runs up the bed. Kept as it is, y would mirror the piece.
        let turned = piece.cells.iter().map(|cell| turn.apply(Cell { y: -cell.at.y, ..cell.at }));
        let turned = turned.map(|at| Cell::new(at.x, sign * at.y, sign * at.z));
        let low = Bounds::of(turned.clone()).low;
        turned.map(|cell| cell - low).collect::<BTreeSet<_>>()
    });
    let badness = |pose: &BTreeSet<Cell>| {
        let hangs = |&&cell: &&Cell| cell.z > 0 && !pose.contains(&(cell - along(2, 1)));
        (pose.iter().filter(hangs).count(), pose.last().map(|top| top.z))
    };
    poses.min_by_key(badness).unwrap_or_default()
}

/// The corner of each shape, in rows that make up about a square, with a free cell between shapes.
fn places_on_bed(shapes: &[&BTreeSet<Cell>]) -> Vec<Cell> {
    let room =
        |shape: &&BTreeSet<Cell>| Bounds::of(shape.iter().copied()).high + Cell::new(2, 2, 0);
    let area: f64 = shapes.iter().map(room).map(|room| f64::from(room.x) * f64::from(room.y)).sum();
    let (mut next, mut row_end) = (Cell::default(), 0);
    let place = |room: Cell| {
        if f64::from(next.x) >= area.sqrt() {
            next = Cell::new(0, row_end, 0);
        }
        let corner = next;
        next.x += room.x;
        row_end = row_end.max(next.y + room.y);
        corner
    };
    shapes.iter().map(room).map(place).collect()
}

/// A triangle's normal, then its corners.
type Triangle = [[f32; 3]; 4];

/// Adds the surface of `shape`, shrunk by half the gap, at `corner`.
fn surface(shape: &BTreeSet<Cell>, corner: Cell, sizes: Sizes, triangles: &mut Vec<Triangle>) {
    let has_gap = sizes.gap > 0.0;
    let blocks = if has_gap { &cores_and_joints(shape) } else { shape };
    let stride = if has_gap { 2 } else { 1 };
    let point = |block: Cell| {
        [0, 1, 2].map(|i| {
            let (cell, is_joint) = (block.axes()[i] / stride, block.axes()[i] % stride);
            let start = (f64::from(corner.axes()[i]) + f64::from(cell)) * sizes.cell;
            (start + f64::from(is_joint) * (sizes.cell - sizes.gap)) as f32
        })
    };
    for &block in blocks {
        for (axis, sign) in directions() {
            if blocks.contains(&(block + along(axis, sign))) {
                continue;
            }
            // The order of the edges makes the corners run anticlockwise, seen from outside.
            let edges = if sign > 0 { [1, 2] } else { [2, 1] };
            let [u, v] = edges.map(|next| along((axis + next) % 3, 1));
            let start = block + along(axis, sign.max(0));
            let [a, b, c, d] = [start, start + u, start + u + v, start + v].map(point);
            let normal = along(axis, sign).axes().map(|part| part as f32);
            triangles.extend([[normal, a, b, c], [normal, a, c, d]]);
        }
    }
}

/// The shape on a grid twice as fine: even coordinates are the cores of cells, odd ones the joints
/// between them, as wide as the gap. A joint is solid if all the cells around it are.
fn cores_and_joints(shape: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let step = |bits: i32| Cell::new(bits & 1, bits >> 1 & 1, bits >> 2);
    let blocks = shape.iter().flat_map(|&cell| {
        let solid = move |&bits: &i32| (0..8).all(|all| shape.contains(&(cell + step(all & bits))));
        (0..8).filter(solid).map(move |bits| cell + cell + step(bits))
    });
    blocks.collect()
}

/// The six directions as (axis, sign), upwards first.
fn directions() -> impl Iterator<Item = (usize, i32)> {
    (0..3).rev().flat_map(|axis| [(axis, 1), (axis, -1)])
}

fn along(axis: usize, length: i32) -> Cell {
    [0, 1, 2].map(|i| if i == axis { length } else { 0 }).into()
}
