//! Pieces as binary STL files, lying side by side on a printer's bed.

mod balls;
mod holder;
mod mesh;
mod polyhedra;

use std::io::{self, Write};

use anyhow::{Result, ensure};
pub use holder::Holder;
use mesh::Mesh;
use quader_model::{Freedom, Grid, Make, Piece, Puzzle};

use crate::labels;
use crate::pose::Pose;
use crate::solid::extent;
use crate::vector::Vector;

const MOST_CELLS: u64 = 100_000;
/// That many make 500 MB.
const MOST_TRIANGLES: usize = 10_000_000;

/// Something to print: one closed surface, some number of times.
pub struct Part {
    /// Fit for a file's name: a piece's label, perhaps with `-mirrored`, or `tray` or `box`.
    pub name: String,
    pub copies: usize,
    /// In cells, lying on the bed with its corner at zero.
    mesh: Mesh,
}

/// Each piece as often as a packing can use it, in both hands if it may be mirrored and they
/// differ; then the holder.
pub fn parts(puzzle: &Puzzle, holder: Option<Holder>) -> Result<Vec<Part>> {
    let copies = |piece| copies(puzzle, piece);
    let cells: u64 = puzzle.pieces.iter().map(|p| copies(p) as u64 * p.cells.len() as u64).sum();
    let most = if puzzle.grid == Grid::Spheres {
        (MOST_TRIANGLES / balls::TRIANGLES) as u64
    } else {
        MOST_CELLS
    };
    ensure!(cells <= most, "the pieces have {cells} cells; the limit for STL is {most}");

    let [gap, bevel] = puzzle.make.in_cells();
    let mut parts = Vec::new();
    let labelled = puzzle.pieces.iter().zip(labels::of_pieces(&puzzle.pieces));
    for (piece, name) in labelled.filter(|(piece, _)| piece.max > 0) {
        let cells: Vec<_> = piece.cells.iter().map(|cell| cell.at).collect();
        // Rows run down the page and y runs up the bed. Kept as it is, y would mirror the piece.
        let pose = Pose::resting(puzzle.grid, &cells).mirrored();
        let blocks: Vec<_> = cells.iter().map(|&cell| pose.block(cell, 0)).collect();
        let mesh = match puzzle.grid {
            Grid::Spheres => balls::surface(&blocks, gap),
            _ => polyhedra::surface(&blocks, gap, bevel)?,
        };
        let thin = piece.thin_sides(&puzzle.target);
        ensure!(
            thin.outwards.is_empty() || 1.0 - thin.loss > gap + 2.0 * bevel + Make::FINEST,
            "the gap and the bevel leave nothing of the walls of piece {}",
            piece.name
        );
        let mesh =
            thin.outwards.iter().map(|&step| pose.shift(step)).fold(mesh, |mesh, outwards| {
                mesh.pressed(outwards, extent(&blocks, outwards)[1] - 0.5, thin.loss)
            });
        let twin = has_two_hands(puzzle.grid, piece)
            .then(|| (format!("{name}-mirrored"), mesh.mirrored()));
        for (name, mesh) in [(name, mesh)].into_iter().chain(twin) {
            parts.push(Part { name, copies: copies(piece), mesh: mesh.at_zero() });
        }
    }
    if let Some(holder) = holder {
        let mesh = holder.around(puzzle, gap)?.at_zero();
        parts.push(Part { name: holder.name().into(), copies: 1, mesh });
    }
    let count = triangles(&parts);
    ensure!(
        count <= MOST_TRIANGLES,
        "the pieces have {count} triangles; the limit for STL is {MOST_TRIANGLES}"
    );
    Ok(parts)
}

/// Writes all copies of `parts` in rows that make up about a square, a cell apart. `cell` is in millimetres.
pub fn write(parts: &[Part], cell: f64, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{:80}", "quader pieces, in millimetres")?;
    out.write_all(&(triangles(parts) as u32).to_le_bytes())?;
    let room = |part: &Part| part.mesh.corner(1).0.map(|side| (side - 1e-6).ceil() + 1.0);
    let rooms: Vec<_> = parts.iter().map(room).collect();
    let area: f64 =
        parts.iter().zip(&rooms).map(|(part, [x, y, _])| x * y * part.copies as f64).sum();
    let ([mut x, mut y], mut row_end) = ([0.0; 2], 0.0_f64);
    for (part, [width, depth, _]) in parts.iter().zip(rooms) {
        for _ in 0..part.copies {
            if x >= area.sqrt() {
                [x, y] = [0.0, row_end];
            }
            for &[a, b, c] in &part.mesh.triangles {
                let corners = [a, b, c].map(|corner| (corner + Vector([x, y, 0.0])) * cell);
                let vectors = [(b - a).cross(c - a).unit()].into_iter().chain(corners);
                for number in vectors.flat_map(|vector| vector.0) {
                    out.write_all(&(number as f32 + 0.0).to_le_bytes())?;
                }
                out.write_all(&[0, 0])?;
            }
            x += width;
            row_end = row_end.max(y + depth);
        }
    }
    Ok(())
}

fn triangles(parts: &[Part]) -> usize {
    parts
        .iter()
        .map(|part| part.mesh.triangles.len().saturating_mul(part.copies))
        .fold(0, usize::saturating_add)
}

/// Names the pieces that overhang whichever way they lie, if any do.
pub fn support_note(puzzle: &Puzzle) -> Option<String> {
    let overhangs = |piece: &&Piece| {
        piece.max > 0
            && Pose::resting(puzzle.grid, &Vec::from_iter(piece.cells.iter().map(|cell| cell.at)))
                .overhangs
    };
    let names = Vec::from_iter(puzzle.pieces.iter().filter(overhangs).map(|piece| &*piece.name));
    let advice = "; convert to a .scad file, and Puzzlecad cuts them into parts with joints";
    let advice = if puzzle.grid == Grid::Cubes { advice } else { "" };
    (!names.is_empty())
        .then(|| format!("these pieces cannot print without support: {}{advice}", names.join(", ")))
}

/// The copies of `piece` that a packing can use.
pub(crate) fn copies(puzzle: &Puzzle, piece: &Piece) -> usize {
    let fitting = match puzzle.target.cells.len() {
        0 if piece.has_any_copies() => 1,
        0 => usize::MAX,
        room => (room / piece.cells.len()).max(piece.min as usize).max(1),
    };
    fitting.min(piece.max as usize)
}

/// Whether `piece` may be mirrored, and no rotation does that for it.
pub fn has_two_hands(grid: Grid, piece: &Piece) -> bool {
    let shape: Vec<_> = piece.cells.iter().map(|cell| (cell.at, 0)).collect();
    let hand = |rotation: bool| {
        let turns = grid.turns().iter().copied().filter(|&turn| turn.is_rotation() == rotation);
        grid.orientations(&shape, turns).swap_remove(0).cells
    };
    piece.freedom == Freedom::Mirror && hand(true) != hand(false)
}
