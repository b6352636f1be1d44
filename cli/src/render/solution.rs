//! Solutions as lines of JSON.

use std::io::{self, Write};

use quader_engine::apart::{Lock, Separation};
use quader_engine::{Packing, Placed, Puzzle};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::moves::{JsonLock, JsonMoves};

const VERSION: u32 = 1;
/// Bounds the memory for puzzles with very many placements.
const MOST_KEPT_BYTES: usize = 4 << 20;

/// Makes the lines. Most placements recur in thousands of solutions, so their text is kept.
pub struct JsonLines<'a> {
    puzzle: &'a Puzzle,
    line: Vec<u8>,
    kept: FxHashMap<Placed, Vec<u8>>,
    kept_bytes: usize,
}

#[derive(Serialize)]
struct JsonPiece<'a> {
    piece: usize,
    name: &'a str,
    cells: Vec<[i32; 3]>,
}

impl<'a> JsonLines<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, line: Vec::new(), kept: FxHashMap::default(), kept_bytes: 0 }
    }

    /// The line of one solution, with its end.
    pub fn line(
        &mut self,
        number: u64,
        packing: Packing,
        separation: Option<&Separation>,
        lock: Option<&Lock>,
    ) -> io::Result<&[u8]> {
        self.line.clear();
        write!(self.line, r#"{{"version":{VERSION},"solution":{number},"pieces":["#)?;
        for (index, placed) in packing.placed.into_iter().enumerate() {
            if index > 0 {
                self.line.push(b',');
            }
            self.add_piece(placed)?;
        }
        self.line.push(b']');
        self.add_fields(separation.map(JsonMoves::new))?;
        self.add_fields(lock.map(JsonLock::new))?;
        self.line.extend(b"}\n");
        Ok(&self.line)
    }

    fn add_piece(&mut self, placed: Placed) -> io::Result<()> {
        if let Some(text) = self.kept.get(&placed) {
            self.line.extend(text);
            return Ok(());
        }
        let text = serde_json::to_vec(&JsonPiece {
            piece: placed.piece,
            name: &self.puzzle.pieces[placed.piece].name,
            cells: placed.cells.iter().map(|cell| cell.axes()).collect(),
        })?;
        self.line.extend(&text);
        if self.kept_bytes > MOST_KEPT_BYTES {
            self.kept.clear();
            self.kept_bytes = 0;
        }
        self.kept_bytes += text.capacity();
        self.kept.insert(placed, text);
        Ok(())
    }

    /// Adds the fields of an object without its braces.
    fn add_fields(&mut self, object: Option<impl Serialize>) -> io::Result<()> {
        if let Some(object) = object {
            let text = serde_json::to_vec(&object)?;
            self.line.push(b',');
            self.line.extend(&text[1..text.len() - 1]);
        }
        Ok(())
    }
}
