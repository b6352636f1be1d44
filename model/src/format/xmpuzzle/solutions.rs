//! Writes an `.xmpuzzle` with its solutions, one at a time.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::iter;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rustc_hash::FxHashMap;

use super::FINISHED;
use super::orientation::rotations;
use super::separation::{self, Slot};
use super::space::{margin, stored_grid, to_file};
use super::write::{Document, hotspot};
use crate::format::WriteError;
use crate::grid::{Frame, Grid, Turn};
use crate::moves::Separation;
use crate::{Cell, Colour, Packing, Piece, PieceCell, Puzzle};

/// The `state` of a problem that has solutions but no count to trust.
const UNKNOWN: u32 = 3;

/// Writes a puzzle and its packings as an `.xmpuzzle` that BurrTools shows as solved.
///
/// The file states the count before the solutions, so they wait in a spool, such as a
/// temporary file, and nothing reaches `out` before [`finish`](Self::finish).
pub struct SolutionWriter<W: Write, S: Write> {
    out: W,
    document: Document,
    grid: Grid,
    /// For each piece of the puzzle, its cells and how to store each of its orientations.
    pieces: Vec<(Vec<PieceCell>, Orientations)>,
    /// For each piece, its most copies.
    slots: Vec<usize>,
    target_margin: Cell,
    waiting: BufWriter<DeflateEncoder<S>>,
    /// The solutions that were written or skipped.
    assemblies: u64,
    /// Those that were written with their moves.
    apart: u64,
}

/// From an orientation's cells to the rotation, and the way from the first cell to the hotspot.
/// All are in the file's grid and axes.
type Orientations = FxHashMap<Vec<(Cell, Colour)>, (u8, Cell)>;

impl<W: Write, S: Read + Write + Seek> SolutionWriter<W, S> {
    /// Prepares to write packings of `puzzle`.
    ///
    /// # Errors
    /// As [`write_xmpuzzle`](super::write_xmpuzzle).
    pub fn new(out: W, puzzle: &Puzzle, spool: S) -> Result<Self, WriteError> {
        puzzle.require_shapes()?;
        puzzle.validate()?;
        let (document, grid) = (Document::new(std::slice::from_ref(puzzle))?, puzzle.grid);
        let pieces = puzzle.pieces.iter();
        Ok(Self {
            out,
            grid,
            slots: pieces.clone().map(|piece| piece.most_in(&puzzle.target) as usize).collect(),
            pieces: pieces.map(|piece| (piece.cells.clone(), orientations(grid, piece))).collect(),
            target_margin: margin(
                stored_grid(grid),
                puzzle.target.cells.iter().map(|cell| to_file(grid, cell.at)),
            ),
            document,
            waiting: BufWriter::new(DeflateEncoder::new(spool, Compression::fast())),
            assemblies: 0,
            apart: 0,
        })
    }

    /// Adds one solution.
    ///
    /// # Errors
    /// If `packing` is not made of the puzzle's pieces, or the temporary file fails.
    pub fn push(&mut self, packing: &Packing) -> Result<(), WriteError> {
        self.write(packing, None)
    }

    /// Adds one solution with its moves, which BurrTools can then play.
    ///
    /// # Errors
    /// As for [`push`](Self::push), and if `separation` is of another number of pieces.
    pub fn push_with_moves(
        &mut self,
        packing: &Packing,
        separation: &Separation,
    ) -> Result<(), WriteError> {
        let is_known = |pieces: &[usize]| pieces.iter().all(|&piece| piece < packing.placed.len());
        let is_sound = separation
            .all_moves()
            .all(|(part, slide)| is_known(&part.pieces) && is_known(&slide.pieces));
        if !is_sound || separation.pieces.len() != packing.placed.len() {
            return Err(WriteError::ForeignPacking);
        }
        self.write(packing, Some(separation).filter(|it| it.turns() == 0))
    }

    /// Takes so many `solutions` to have come before the next, whether they are stored or not.
    pub fn skip_to(&mut self, solutions: u64) {
        self.assemblies = solutions;
    }

    fn write(
        &mut self,
        packing: &Packing,
        separation: Option<&Separation>,
    ) -> Result<(), WriteError> {
        let copies = self.locate(packing).ok_or(WriteError::ForeignPacking)?;
        let mut slots = vec![Slot::default(); copies.len()];
        let mut copies = copies.into_iter().peekable();
        let out = &mut self.waiting;
        write!(out, "<solution asmNum=\"{}\"", self.assemblies)?;
        if separation.is_some() {
            write!(out, " solNum=\"{}\"", self.apart)?;
        }
        write!(out, "><assembly>")?;
        let entries =
            self.slots.iter().enumerate().flat_map(|(entry, &slots)| iter::repeat_n(entry, slots));
        for (number, entry) in entries.enumerate() {
            let separator = if number == 0 { "" } else { " " };
            match copies.next_if(|copy| copy.0 == entry) {
                Some((_, at @ Cell { x, y, z }, rotation, index)) => {
                    slots[index] = Slot { number, at };
                    write!(out, "{separator}{x} {y} {z} {rotation}")?;
                }
                None => write!(out, "{separator}x")?,
            }
        }
        write!(out, "</assembly>")?;
        if let Some(separation) = separation {
            separation::write(out, self.grid, separation, &mut slots, "")?;
            self.apart += 1;
        }
        writeln!(out, "</solution>")?;
        self.assemblies += 1;
        Ok(())
    }

    /// The entry, position, rotation and index in `packing` of each copy, in the file's order.
    fn locate(&self, packing: &Packing) -> Option<Vec<(usize, Cell, u8, usize)>> {
        let mut copies = Vec::with_capacity(packing.placed.len());
        for placed in &packing.placed {
            let (cells, orientations) = self.pieces.get(placed.piece)?;
            let lying = placed.cells.iter().zip(cells);
            let lying: Vec<_> =
                lying.map(|(&at, cell)| (to_file(self.grid, at), cell.colour)).collect();
            let shape = Frame::plain(stored_grid(self.grid)).turned(&lying, Turn::IDENTITY)?;
            let &(rotation, to_hotspot) = orientations.get(&shape)?;
            let first = lying.iter().min()?.0;
            let at = first - self.target_margin + to_hotspot;
            copies.push((placed.piece, at, rotation, copies.len()));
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
        let state = if complete { FINISHED } else { UNKNOWN };
        let state = format!(
            r#"state="{state}" assemblies="{}" solutions="{}" time="0""#,
            self.assemblies, self.apart
        );
        Ok(self.document.write(self.out, &state, |out| {
            writeln!(out, "   <solutions>")?;
            io::copy(&mut DeflateDecoder::new(&mut waiting), out)?;
            writeln!(out, "   </solutions>")
        })?)
    }
}

/// The orientations of `piece`, each with its lowest rotation.
fn orientations(own: Grid, piece: &Piece) -> Orientations {
    let (grid, mut orientations) = (stored_grid(own), Orientations::default());
    let mut shape: Vec<_> = piece.cells.iter().map(|it| (to_file(own, it.at), it.colour)).collect();
    let margin = margin(grid, shape.iter().map(|cell| cell.0));
    shape.iter_mut().for_each(|(at, _)| *at = *at - margin);
    shape.sort_unstable();
    for (turn, number) in rotations(grid).into_iter().zip(0..) {
        let with_hotspot = shape.iter().map(|cell| cell.0).chain([hotspot(grid, shape[0].0)]);
        if let Some([images @ .., hotspot]) = grid.turned(turn, with_hotspot).as_deref()
            && let Some(&first) = images.iter().min()
            && let Some(cells) = Frame::plain(grid).turned(&shape, turn)
        {
            orientations.entry(cells).or_insert((number, *hotspot - first));
        }
    }
    orientations
}
