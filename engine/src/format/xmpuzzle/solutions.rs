//! Writes an `.xmpuzzle` with its solutions, one at a time.

use std::io::{self, BufWriter, Seek, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rustc_hash::FxHashMap;

use super::orientation::{ROTATIONS, is_chiral, mirrored, normalise, rotated};
use super::write::{Document, lost_rules};
use super::{FINISHED, y_up};
use crate::format::WriteError;
use crate::geometry::Bounds;
use crate::{Cell, Freedom, Packing, Piece, PieceCell, Puzzle};

#[cfg(feature = "files")]
use {std::fs::File as Spool, tempfile::tempfile as spool};

/// Without files, the solutions wait in memory.
#[cfg(not(feature = "files"))]
type Spool = io::Cursor<Vec<u8>>;

#[cfg(not(feature = "files"))]
fn spool() -> io::Result<Spool> {
    Ok(Spool::default())
}

/// The `state` of a problem that has solutions but no count to trust.
const UNKNOWN: u32 = 3;

/// Writes a puzzle and its packings as an `.xmpuzzle` that BurrTools shows as solved.
///
/// The file states the count before the solutions, so they wait in a temporary file, not in
/// memory, and nothing reaches `out` before [`finish`](Self::finish).
pub struct SolutionWriter<W: Write> {
    out: W,
    document: Document,
    lost_rules: Vec<String>,
    /// For each piece of the puzzle, its cells and how to store each of its orientations.
    pieces: Vec<(Vec<PieceCell>, Orientations)>,
    /// For each entry in the file, its most copies.
    slots: Vec<usize>,
    target_corner: Cell,
    waiting: BufWriter<DeflateEncoder<Spool>>,
    written: u64,
}

/// From normalised cells to the file's entry, the rotation, and the rotated shape's corner.
/// All are in the file's axes.
type Orientations = FxHashMap<Vec<PieceCell>, (usize, u8, Cell)>;

impl<W: Write> SolutionWriter<W> {
    /// Prepares to write packings of `puzzle`.
    ///
    /// # Errors
    /// If the puzzle is malformed or too large for the format, or no temporary file can be made.
    pub fn new(out: W, puzzle: &Puzzle) -> Result<Self, WriteError> {
        puzzle.validate()?;
        let mut stored = Puzzle { pieces: Vec::new(), ..puzzle.clone() };
        let mut pieces = Vec::new();
        for piece in &puzzle.pieces {
            let mut orientations = Orientations::default();
            for entry in entries(piece) {
                let (shape, _) =
                    normalise(entry.cells.iter().map(|&c| PieceCell { at: y_up(c.at), ..c }));
                for rotation in 0..ROTATIONS {
                    let (cells, corner) = rotated(&shape, rotation);
                    orientations.entry(cells).or_insert((stored.pieces.len(), rotation, corner));
                }
                stored.pieces.push(entry);
            }
            pieces.push((piece.cells.clone(), orientations));
        }
        Ok(Self {
            out,
            lost_rules: lost_rules(puzzle),
            pieces,
            slots: stored
                .pieces
                .iter()
                .map(|entry| entry.most_in(&puzzle.target) as usize)
                .collect(),
            target_corner: Bounds::of(puzzle.target.cells.iter().map(|cell| y_up(cell.at))).low,
            document: Document::new(&[stored])?,
            waiting: BufWriter::new(DeflateEncoder::new(spool()?, Compression::fast())),
            written: 0,
        })
    }

    /// The puzzle's rules that the file cannot hold, such as `the rule that piece F is one-sided`.
    /// The solutions are right all the same, but solving the file anew may give another count.
    pub fn lost_rules(&self) -> &[String] {
        &self.lost_rules
    }

    /// Adds one solution.
    ///
    /// # Errors
    /// If `packing` is not made of the puzzle's pieces, or the temporary file fails.
    pub fn push(&mut self, packing: &Packing) -> Result<(), WriteError> {
        let copies = self.locate(packing).ok_or(WriteError::ForeignPacking)?;
        let mut copies = copies.into_iter().peekable();
        write!(self.waiting, "<solution asmNum=\"{}\"><assembly>", self.written)?;
        let mut separator = "";
        for (entry, &slots) in self.slots.iter().enumerate() {
            for _ in 0..slots {
                match copies.next_if(|copy| copy.0 == entry) {
                    Some((_, Cell { x, y, z }, rotation)) => {
                        write!(self.waiting, "{separator}{x} {y} {z} {rotation}")?;
                    }
                    None => write!(self.waiting, "{separator}x")?,
                }
                separator = " ";
            }
        }
        writeln!(self.waiting, "</assembly></solution>")?;
        self.written += 1;
        Ok(())
    }

    /// The entry, position and rotation of each copy, in the file's order.
    fn locate(&self, packing: &Packing) -> Option<Vec<(usize, Cell, u8)>> {
        let mut copies = Vec::with_capacity(packing.placed.len());
        for placed in &packing.placed {
            let (cells, orientations) = self.pieces.get(placed.piece)?;
            let lying = placed
                .cells
                .iter()
                .zip(cells)
                .map(|(&at, cell)| PieceCell { at: y_up(at), ..*cell });
            let (lying, corner) = normalise(lying);
            let &(entry, rotation, rotated_corner) = orientations.get(&lying)?;
            copies.push((entry, corner - self.target_corner - rotated_corner, rotation));
        }
        copies.sort_by_key(|copy| copy.0);
        let mut by_entry = copies.chunk_by(|a, b| a.0 == b.0);
        by_entry.all(|same| same.len() <= self.slots[same[0].0]).then_some(copies)
    }

    /// Writes the file. Pass `complete` if the solutions were all of them by BurrTools' rule, that
    /// is, up to rotations and mirror images: their number is then stored as `assemblies`.
    ///
    /// # Errors
    /// If the output or the temporary file fails.
    pub fn finish(self, complete: bool) -> Result<(), WriteError> {
        let mut waiting = self.waiting.into_inner().map_err(io::Error::from)?.finish()?;
        waiting.rewind()?;
        let state = if complete && self.lost_rules.is_empty() { FINISHED } else { UNKNOWN };
        let state =
            format!(r#"state="{state}" assemblies="{}" solutions="0" time="0""#, self.written);
        Ok(self.document.write(self.out, &state, |out| {
            writeln!(out, "   <solutions>")?;
            io::copy(&mut DeflateDecoder::new(&waiting), out)?;
            writeln!(out, "   </solutions>")
        })?)
    }
}

/// The entries that stand for `piece`. BurrTools never mirrors, so a mirror image needs its own.
fn entries(piece: &Piece) -> Vec<Piece> {
    let plain = piece.clone();
    if piece.freedom != Freedom::Mirror || !is_chiral(piece, false) {
        return vec![plain];
    }
    let name = format!("{} mirrored", piece.name);
    let twin = Piece { name, cells: mirrored(&piece.cells), min: 0, ..plain.clone() };
    vec![Piece { min: 0, ..plain }, twin]
}
