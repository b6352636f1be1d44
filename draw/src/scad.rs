//! Pieces as an OpenSCAD file for the Puzzlecad library, which cuts them into parts that print
//! without support, and adds joints.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;
use std::io::Write;

use anyhow::{Result, ensure};
use quader_model::grid::Bounds;
use quader_model::{Cell, Grid, Piece, Puzzle};

use crate::{labels, stl};

/// Each piece is written with the space between its cells.
const MOST_CELLS: i64 = 100_000;
/// The width of Puzzlecad's plate in millimetres.
const PLATE: f64 = 180.0;

/// Says of each box whose walls Puzzlecad cannot thin that it does not.
pub fn notes(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    puzzle.pieces.iter().filter(|it| it.wall.is_some() && !is_hollow_box(puzzle, it)).map(|Piece { name, .. }| {
        format!("Puzzlecad thins only a hollow box, so the walls of {name} are a whole cell thick; an .stl file has them thin")
    })
}

/// Whether Puzzlecad can make `piece` as a box, which is hollow but for its outermost layers.
fn is_hollow_box(puzzle: &Puzzle, piece: &Piece) -> bool {
    let bounds = box_bounds(puzzle, piece);
    let inside =
        Bounds { low: bounds.low + Cell::new(1, 1, 1), high: bounds.high - Cell::new(1, 1, 1) };
    puzzle.is_box(piece) && piece.cells.iter().all(|cell| !inside.holds(cell.at))
}

/// Those of its cells, and an empty layer where the box has no side at all.
fn box_bounds(puzzle: &Puzzle, piece: &Piece) -> Bounds {
    let own = Bounds::of(piece.cells.iter().map(|cell| cell.at));
    let walls = HashSet::<_>::from_iter(piece.cells.iter().map(|cell| cell.at));
    let cavity = puzzle
        .target
        .cells
        .iter()
        .map(|it| it.at)
        .filter(|it| own.holds(*it) && !walls.contains(it));
    let around = cavity.flat_map(|at| [-1, 1].map(|by| at + Cell::new(by, by, by)));
    Bounds::of(around.chain([own.low, own.high]))
}

/// Writes each piece as often as a packing can use it, as [`stl::parts`] does.
pub fn write(puzzle: &Puzzle, out: &mut dyn Write) -> Result<()> {
    ensure!(puzzle.grid == Grid::Cubes, "Puzzlecad takes only pieces of cubes; write an .stl file");
    let bounds = |piece: &Piece| Bounds::of(piece.cells.iter().map(|cell| cell.at));
    let volume = |piece| bounds(piece).size().axes().map(i64::from).iter().product::<i64>();
    let volume: i64 = puzzle
        .pieces
        .iter()
        .map(|it| volume(it).min(MOST_CELLS + 1) * stl::copies(puzzle, it) as i64)
        .sum();
    ensure!(
        volume <= MOST_CELLS,
        "the pieces take up more than {MOST_CELLS} cells, the limit for Puzzlecad"
    );

    let (cell, inset) = (puzzle.make.cell, puzzle.make.gap / 2.0);
    // Puzzlecad measures a bevel across its own face. More than was asked for can do no harm.
    let bevel = (puzzle.make.bevel * SQRT_2 * 1e4).ceil() / 1e4;
    writeln!(
        out,
        "// Open this file in OpenSCAD, with the Puzzlecad library installed, and render it."
    )?;
    writeln!(out, "include <puzzlecad.scad>\n")?;
    writeln!(out, "$burr_scale = {cell};\n$burr_inset = {inset};\n$burr_bevel = {bevel};")?;
    writeln!(out, "$plate_width = {PLATE};\n$auto_layout = true;\n\nburr_plate([")?;
    let labelled = puzzle.pieces.iter().zip(labels::of_pieces(&puzzle.pieces));
    let (boxes, loose): (Vec<_>, Vec<_>) = labelled.partition(|it| is_hollow_box(puzzle, it.0));
    for (piece, label) in loose {
        let hands = 1 + usize::from(stl::has_two_hands(puzzle.grid, piece));
        for is_mirrored in [false, true].into_iter().take(hands) {
            let layers = layers(piece, bounds(piece), is_mirrored);
            (0..stl::copies(puzzle, piece))
                .try_for_each(|_| writeln!(out, "    {layers}, // {label}"))?;
        }
    }
    writeln!(out, "]);")?;
    for ((piece, label), plate) in boxes.into_iter().zip(1..) {
        let wall = (piece.wall.map_or(1.0, |wall| wall.cells()) * cell * 1e4).round() / 1e4;
        writeln!(
            out,
            "\n// {label}\ntranslate([{}, 0, 0]) packing_box(",
            1.2 * PLATE * f64::from(plate)
        )?;
        writeln!(out, "    {},", layers(piece, box_bounds(puzzle, piece), false))?;
        writeln!(out, "    $box_wall_thickness = {wall}, $box_inset = {inset}\n);")?;
    }
    Ok(())
}

/// Rows run down the page, but up the printer's bed. So they are reversed, or the piece would be mirrored.
fn layers(piece: &Piece, Bounds { low, high }: Bounds, is_mirrored: bool) -> String {
    let own = HashSet::<_>::from_iter(piece.cells.iter().map(|cell| cell.at));
    let layer = |z| {
        let symbol = |x, y| if own.contains(&Cell::new(x, y, z)) { 'x' } else { '.' };
        let mut rows = Vec::from_iter(
            (low.y..=high.y).map(|y| String::from_iter((low.x..=high.x).map(|x| symbol(x, y)))),
        );
        if !is_mirrored {
            rows.reverse();
        }
        format!("\"{}\"", rows.join("|"))
    };
    format!("[{}]", Vec::from_iter((low.z..=high.z).map(layer)).join(", "))
}
