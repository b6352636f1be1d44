//! Writes the text format.

use std::collections::HashMap;
use std::io::{self, Write};

use super::VERSION;
use super::words::Keyword;
use crate::format::problem::{stated_colour_rules, validate_parts};
use crate::format::{WriteError, names};
use crate::grid::{Bounds, Grid};
use crate::{Cell, Freedom, Make, Piece, Puzzle, TargetCell, limits};

/// Layers stand side by side up to this many characters.
const LINE_WIDTH: i64 = 100;

/// Writes `puzzles` in the text format, which holds the whole model but the palette. A puzzle may
/// lack its target, which makes it a piece set, or its pieces.
///
/// # Errors
/// If a puzzle is malformed, in which case nothing is written, or if `out` fails.
pub fn write_text(mut out: impl Write, puzzles: &[Puzzle]) -> Result<(), WriteError> {
    puzzles.iter().try_for_each(validate_parts)?;
    writeln!(out, "quader {VERSION}")?;
    Ok(puzzles.iter().try_for_each(|puzzle| write_puzzle(&mut out, puzzle))?)
}

fn write_puzzle(out: &mut impl Write, puzzle: &Puzzle) -> io::Result<()> {
    writeln!(out)?;
    names::write_comment(out, "//", &puzzle.notes.comment)?;
    writeln!(out, "puzzle {}", quote(&puzzle.name))?;
    let grid = puzzle.grid;
    if grid != Grid::Cubes {
        writeln!(out, "grid {grid}")?;
    }
    if puzzle.wrap.is_some() {
        writeln!(out, "wrap {}", puzzle.wrap)?;
    }
    if let Some(holes) = puzzle.max_holes {
        writeln!(out, "holes {holes}")?;
    }
    for (name, length) in Make::NAMES.into_iter().zip(puzzle.make.stated()) {
        length.map_or(Ok(()), |length| writeln!(out, "{name} {length}"))?;
    }
    let rules = stated_colour_rules(puzzle);
    if rules.as_ref().is_some_and(Vec::is_empty) {
        writeln!(out, "colour none")?;
    }
    for (piece, target) in rules.into_iter().flatten() {
        writeln!(out, "colour {piece} on {target}")?;
    }
    let cells = &puzzle.target.cells;
    let bounds = Bounds::of(cells.iter().map(|cell| cell.at));
    let Cell { x, y, z } = bounds.size();
    let plain = grid == Grid::Cubes && cells.iter().all(|cell| !cell.optional && cell.colour == 0);
    if plain && bounds.low == Cell::default() && volume(bounds) == cells.len() as i64 {
        writeln!(out, "box {x}x{y}{}", if z > 1 { format!("x{z}") } else { String::new() })?;
    } else if !cells.is_empty() {
        write!(out, "\ntarget")?;
        write_shape(out, grid, cells, true)?;
    }
    puzzle.pieces.iter().try_for_each(|piece| write_piece(out, grid, piece))
}

fn write_piece(out: &mut impl Write, grid: Grid, piece: &Piece) -> io::Result<()> {
    writeln!(out)?;
    names::write_comment(out, "//", &piece.origin.comment)?;
    write!(out, "piece {}", quote(&piece.name))?;
    match (piece.min, piece.max) {
        (1, 1) => {}
        _ if piece.has_any_copies() => write!(out, " copies any")?,
        (min, max) if min == max => write!(out, " copies {min}")?,
        (min, max) => write!(out, " copies {min}-{max}")?,
    }
    if piece.freedom != Freedom::Rotate {
        write!(out, " {}", piece.freedom.name())?;
    }
    for group in &piece.groups {
        write!(out, " group {}", group.id)?;
        group.copies.map_or(Ok(()), |copies| write!(out, ":{copies}"))?;
    }
    if piece.weight != 1 {
        write!(out, " weight {}", piece.weight)?;
    }
    piece.wall.map_or(Ok(()), |wall| write!(out, " wall {}", wall.cells()))?;
    let (mut cells, is_blank) = (piece.drawing(), !piece.spare.is_empty());
    if is_blank {
        write!(out, " blank")?;
        cells.extend(
            piece.spare.iter().map(|&at| TargetCell { optional: true, ..TargetCell::new(at) }),
        );
    }
    write_shape(out, grid, &cells, piece.freedom == Freedom::Fixed || is_blank)
}

/// Ends the shape's first line and writes its cells.
fn write_shape(
    out: &mut impl Write,
    grid: Grid,
    cells: &[TargetCell],
    keep_place: bool,
) -> io::Result<()> {
    let bounds = Bounds::of(cells.iter().map(|cell| grid.to_page(cell.at)));
    let size = bounds.size();
    // Where the first row of hexagons starts with a space, the next column has its first symbol.
    let corner = [0, 1].into_iter().find_map(|x| grid.off_page(bounds.low + Cell::new(x, 0, 0)));
    let origin = corner.unwrap_or_default();
    // A drawing of a few cells far apart would be nearly all dots, as would one of tetrahedra.
    let sparse = volume(bounds) > 4096 + 64 * cells.len() as i64
        || matches!(grid, Grid::Rhombic | Grid::TetraOcta);
    if sparse
        || [size, origin].iter().flat_map(|it| it.axes()).any(|it| it.abs() > limits::COORDINATE)
    {
        for line in cells.chunks(8) {
            write!(out, "\ncells")?;
            line.iter().try_for_each(|cell| write!(out, " {}:{}", cell.at, symbol(cell)))?;
        }
        return writeln!(out);
    }
    let has_tips = Grid::Prisms.includes(grid);
    let shows_no_tip = has_tips && cells.iter().all(|cell| symbol(cell) != "#");
    if shows_no_tip || keep_place && origin != Cell::default() {
        write!(out, " at {origin}")?;
    }
    writeln!(out)?;
    let drawn = |cell: &TargetCell| match symbol(cell) {
        plain if has_tips && plain == "#" => ["v", "^"][grid.home(cell.at).x as usize].into(),
        other => other,
    };
    let symbols: HashMap<_, _> = cells.iter().map(|cell| (cell.at, drawn(cell))).collect();
    let row = |y, z| -> String {
        let symbol = |at| symbols.get(&at).map_or(".", String::as_str);
        let spots = (0..size.x).map(|x| grid.off_page(bounds.low + Cell::new(x, y, z)));
        let row: String = spots.map(|at| at.map_or(" ", symbol)).collect();
        row.trim_end().into()
    };
    let side_by_side = i64::from(size.x + 3) * i64::from(size.z) <= LINE_WIDTH;
    let layers: Vec<_> = (0..size.z).collect();
    for group in layers.chunks(if side_by_side { layers.len() } else { 1 }) {
        if group[0] > 0 {
            writeln!(out, "---")?;
        }
        for y in 0..size.y {
            let rows: Vec<_> = group.iter().map(|&z| row(y, z)).collect();
            writeln!(out, "{}", rows.join(" | "))?;
        }
    }
    Ok(())
}

fn volume(bounds: Bounds) -> i64 {
    bounds.size().axes().map(i64::from).iter().product()
}

fn symbol(cell: &TargetCell) -> String {
    match (cell.optional, cell.colour) {
        (false, 0) => "#".into(),
        (true, 0) => "+".into(),
        (false, colour @ 1..=9) => colour.to_string(),
        (false, colour) => format!("({colour})"),
        (true, colour) => format!("(+{colour})"),
    }
}

fn quote(name: &str) -> String {
    let name = names::tidy(name);
    let is_word = name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c));
    if is_word && !name.is_empty() && Keyword::of(&name).is_none() {
        name
    } else {
        format!("\"{}\"", name.replace('"', "\"\""))
    }
}
