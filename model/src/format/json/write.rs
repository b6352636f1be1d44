//! Writes the JSON form.

use std::io::{self, Write};

use super::VERSION;
use super::form::{
    CopiesForm, Entry, FreedomForm, GroupForm, PieceForm, Pieces, PuzzleForm, Size, Word,
};
use super::shape::Shape;
use crate::format::WriteError;
use crate::format::problem::{stated_colour_rules, validate_parts};
use crate::grid::Bounds;
use crate::{Freedom, Grid, Group, Piece, Puzzle, Target, Wall};

/// Writes each of `puzzles` as one line of JSON, which holds the whole model. A puzzle may lack
/// its target or its pieces.
///
/// # Errors
/// If a puzzle is malformed, in which case nothing is written, or if `out` fails.
pub fn write_json(mut out: impl Write, puzzles: &[Puzzle]) -> Result<(), WriteError> {
    puzzles.iter().try_for_each(validate_parts)?;
    for puzzle in puzzles {
        serde_json::to_writer(&mut out, &form(puzzle)).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(())
}

fn form(puzzle: &Puzzle) -> PuzzleForm {
    let Puzzle { name, grid, target, pieces, max_holes, notes, .. } = puzzle;
    let sides = box_sides(target).filter(|_| *grid == Grid::Cubes);
    let is_listed = sides.is_none() && !target.cells.is_empty();
    let [cell, gap, bevel] = puzzle.make.stated();
    PuzzleForm {
        version: Some(VERSION),
        name: Some(Word::Text(name.clone())),
        grid: (*grid != Grid::Cubes).then(|| grid.to_string()),
        target: is_listed.then(|| Shape::of(target.cells.clone())),
        cuboid: sides.map(|sides| Size::Sides(sides.into())),
        holes: *max_holes,
        wrap: puzzle.wrap.is_some().then(|| puzzle.wrap.to_string()),
        cell,
        gap,
        bevel,
        colour_fits: stated_colour_rules(puzzle),
        pieces: some(pieces.iter().flat_map(Piece::entries).map(entry)).map(Pieces::List),
        comment: (!notes.comment.is_empty()).then(|| notes.comment.to_string()),
        popup: notes.popup.then_some(true),
        palette: some(notes.palette.iter().copied()),
        ..PuzzleForm::default()
    }
}

/// An empty list is left out.
fn some<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|all| !all.is_empty())
}

fn box_sides(target: &Target) -> Option<[u32; 3]> {
    let size = Bounds::of(target.cells.iter().map(|cell| cell.at)).size();
    let [x, y, z] = size.axes().map(i32::unsigned_abs);
    (Target::cuboid(x, y, z).ok()? == *target).then_some([x, y, z])
}

fn entry(piece: &Piece) -> Entry {
    let group = |it: &Group| {
        it.copies.map_or(GroupForm::All(it.id), |copies| GroupForm::Some(it.id, copies))
    };
    let comment = &piece.origin.comment;
    Entry(PieceForm {
        name: Some(Word::Text(piece.name.clone())),
        named: piece.origin.is_unnamed.then_some(false),
        comment: (!comment.is_empty()).then(|| comment.to_string()),
        cells: Some(Shape::of(piece.drawing())),
        copies: match (piece.min, piece.max) {
            (1, 1) => None,
            _ if piece.has_any_copies() => Some(CopiesForm::Text("any".into())),
            (min, max) if min == max => Some(CopiesForm::Exactly(min)),
            (min, max) => Some(CopiesForm::Range(min, max)),
        },
        freedom: (piece.freedom != Freedom::Rotate).then_some(FreedomForm(piece.freedom)),
        groups: piece.groups.iter().map(group).collect(),
        weight: (piece.weight != 1).then_some(piece.weight),
        wall: piece.wall.map(Wall::cells),
        spare: piece.spare.clone(),
        ..PieceForm::default()
    })
}
