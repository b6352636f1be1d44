//! The readers, the writers and the built-in data.

mod builtin;
mod comments;
mod defaults;
mod dlx;
mod fuzz;
mod grids;
mod json;
mod limits;
mod pasted;
mod sets;
mod text;
mod warnings;
mod writers;
mod xmpuzzle;

use std::io::{Read, Write};

use flate2::Compression;
use quader_engine::{Cell, Piece, Puzzle, Symmetry, format};

/// Uses every statement of the text format.
const TEXT: &str = "\
quader 2
puzzle Würfel // a comment
holes 2
colour 1 on 1 12
target at 0,-1,0
#+1 | (12)..
.#  | .(+3)
piece \"two words\" copies 0-3 mirror
#1
---
.#
piece fixed at 1,0,0
#
piece Far group 1:1 group 2:1 weight 3
cells 0,0 900,900,900:(12)
puzzle second
box 3 x 4 optional
piece D box 1x2 copies 2 one-sided
pieces tetrominoes copies 0..1
";

/// Has every element of an `.xmpuzzle`.
const XML: &str = r#"<?xml version="1.0"?>
<puzzle version="2"><gridType type="0"/>
<colors><color red="1" green="2" blue="3"/><color red="4" green="5" blue="6"/></colors>
<shapes>
<voxel x="2" y="2" z="2" type="0">#2_+#__+1#</voxel>
<voxel x="3" y="1" z="1" hx="1" name="Schlüssel &amp; Co" type="0">_#1#</voxel>
<voxel x="2" y="1" z="1" type="0">#+</voxel>
<voxel x="1" y="1" z="1" type="0">_</voxel>
</shapes><problems>
<problem name="one" state="2" assemblies="7" maxHoles="1">
<shapes><shape id="1" group="1"/><shape id="2" min="0" max="3"><group group="1" count="1"/></shape></shapes>
<result id="0"/><bitmap><pair piece="0" result="1"/></bitmap>
<solutions><solution><assembly>0 0 0 0 x x x</assembly></solution></solutions></problem>
<problem state="1" assemblies="3"><shapes><shape id="1" count="2"/></shapes>
<result id="4294967295"/><assembler version="1">0 1</assembler></problem>
</problems><comment popup="">A &quot;comment&quot;</comment></puzzle>"#;

/// The problems of a file, which may lack a target or pieces.
fn parts(file: impl AsRef<[u8]>) -> Vec<Puzzle> {
    let problems = format::read(file.as_ref(), "test").unwrap();
    problems.into_iter().map(|problem| problem.into_parts().unwrap()).collect()
}

/// The error of a file, or else that of its first problem.
fn error(file: impl AsRef<[u8]>) -> String {
    let first = format::read(file.as_ref(), "test").and_then(|mut all| all.remove(0).puzzle);
    first.unwrap_err().to_string()
}

#[track_caller]
fn assert_error(file: impl AsRef<[u8]>, place: &str, cause: &str) {
    let message = error(file);
    assert!(message.starts_with(place) && message.contains(cause), "{message}");
}

/// The solutions and the packings.
fn count(puzzle: &Puzzle) -> (u128, u128) {
    crate::count(puzzle, Symmetry::Full)
}

fn coordinates(Cell { x, y, z }: Cell) -> [i32; 3] {
    [x, y, z]
}

fn piece_cells(piece: &Piece) -> Vec<([i32; 3], u8)> {
    piece.cells.iter().map(|cell| (coordinates(cell.at), cell.colour)).collect()
}

fn target_cells(puzzle: &Puzzle) -> Vec<([i32; 3], bool, u8)> {
    puzzle.target.cells.iter().map(|c| (coordinates(c.at), c.optional, c.colour)).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn gunzip(bytes: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    text
}

/// The same text as different systems save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let (head, tail) = text.as_bytes().split_at(20);
    vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}", text.replace('\n', " \t\n")).into(),
        gzip(text.as_bytes()),
        [gzip(head), gzip(tail), vec![0; 5]].concat(),
    ]
}

/// `cells` sorted, with their corner at the origin.
fn normalised<T: Ord + Copy>(cells: &[([i32; 3], T)]) -> Vec<([i32; 3], T)> {
    let low = [0, 1, 2].map(|i| cells.iter().map(|cell| cell.0[i]).min().unwrap_or(0));
    let mut cells: Vec<_> =
        cells.iter().map(|&(at, rest)| ([0, 1, 2].map(|i| at[i] - low[i]), rest)).collect();
    cells.sort_unstable();
    cells
}

/// BurrTools' rotation number `t`, built from quarter turns about the three axes.
fn rotate(cell: [i32; 3], t: usize) -> [i32; 3] {
    let turns = "X".repeat(t % 4) + ["", "Y", "YY", "YYY", "Z", "ZZZ"][t / 4];
    turns.chars().fold(cell, |[x, y, z], axis| match axis {
        'X' => [x, -z, y],
        'Y' => [-z, y, x],
        _ => [-y, x, z],
    })
}
