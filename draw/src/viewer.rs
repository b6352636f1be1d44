//! The viewer: one HTML page that holds its script, its style and the solutions.

use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;

use quader_model::{Grid, Puzzle, Solution};
use serde::Serialize;
use serde_json::{Value, json};

use crate::instructions::{self, Instruction};
use crate::moves;
use crate::script::{self, assets};
use crate::solid::{Block, Solid};
use crate::subject::{Heading, Subject};
use crate::vector::Vector;

/// The viewer's modules, each after those that it imports.
const MODULES: &str = assets!("viewer":
    "dom.js", "theme.js", "model.js", "camera.js", "mesh.js", "depth.js", "paint.js", "picture.js",
    "gestures.js", "slider.js", "legend.js", "plans.js", "explosion.js", "solids.js", "moves.js", "stage.js",
    "gallery.js", "shelf.js", "address.js", "views.js", "main.js"
);

/// Writes a page as its solutions come, so that it holds none of them. They share their placements,
/// which keeps the page small.
pub struct Page<'a> {
    subject: Subject<'a>,
    challenge: bool,
    out: &'a mut dyn Write,
    /// What follows the data.
    end: String,
    is_empty: bool,
    placement_numbers: HashMap<Vec<usize>, usize>,
    /// For each piece, the most copies in one solution.
    copies: Vec<usize>,
    ways: Vec<Vector>,
}

#[derive(Serialize)]
struct Moves {
    level: String,
    moves: Vec<Instruction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    /// For each piece, the way out through each of its thin sides, as long as what that loses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls: Vec<Vec<Vector>>,
}

impl<'a> Page<'a> {
    /// A `challenge` shows the pieces and the target, and the solution only piece by piece.
    pub fn start(puzzle: &'a Puzzle, challenge: bool, out: &'a mut dyn Write) -> io::Result<Self> {
        let template = assets!("viewer": "page.html")
            .replace("{{version}}", env!("CARGO_PKG_VERSION"))
            .replace("{{style}}", assets!("viewer": "style.css"))
            .replace("{{script}}", &script::join(MODULES));
        let (start, end) = template.split_once("{{puzzle}}").expect("the template has the mark");
        write!(out, r#"{start}{{"entries":["#)?;
        Ok(Self {
            subject: Subject::new(puzzle),
            challenge,
            out,
            end: end.into(),
            is_empty: true,
            placement_numbers: HashMap::new(),
            copies: vec![0; puzzle.pieces.len()],
            ways: vec![Vector::UP],
        })
    }

    /// Adds a solution. `model.js` describes its entry, and all other fields.
    pub fn add(&mut self, solution: &Solution) -> io::Result<()> {
        let Self { subject, ways, .. } = self;
        let packing = &solution.packing;
        let placements = Vec::from_iter(packing.placed.iter().map(|placed| {
            let mut placement = vec![placed.piece];
            placement.extend(placed.cells.iter().map(|&cell| subject.place(cell)));
            let unused = self.placement_numbers.len();
            *self.placement_numbers.entry(placement).or_insert(unused)
        }));
        for copies in packing.placed.chunk_by(|a, b| a.piece == b.piece) {
            let most = &mut self.copies[copies[0].piece];
            *most = copies.len().max(*most);
        }
        let order =
            (!subject.is_flat()).then(|| subject.order(packing)).flatten().into_iter().flatten();
        let order = Vec::from_iter(
            order.map(|(piece, way)| piece + packing.placed.len() * index(ways, way)),
        );
        let walls = packing.placed.iter().filter(|_| solution.with_turns.is_some()).map(|placed| {
            let piece = &subject.puzzle.pieces[placed.piece];
            let thin =
                piece.thin_sides_at(&piece.thin_sides(&subject.puzzle.target), &placed.cells);
            thin.outwards.iter().map(|&step| subject.pose.shift(step) * thin.loss).collect()
        });
        let moves = solution.moves().map(|separation| Moves {
            level: separation.level_string(),
            moves: instructions::of(subject, packing, separation, false),
            remark: moves::remark(solution),
            walls: walls.collect(),
        });
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        write!(self.out, "{comma}{}", inert(&(placements, order, moves))?)
    }

    /// Ends the page. Without solutions, it shows `failure` large.
    pub fn finish(self, heading: &Heading, failure: &str) -> io::Result<()> {
        let fields = inert(&self.puzzle(heading, failure))?;
        write!(self.out, "],{}{}", &fields[1..], self.end)
    }

    fn puzzle(&self, heading: &Heading, failure: &str) -> Value {
        let subject = &self.subject;
        let Puzzle { target, pieces, .. } = subject.puzzle;
        let mut solids: Vec<Rc<Solid>> = Vec::new();
        let mut cell = |block: &Block, layer: usize| {
            let Vector([x, y, z]) = block.at;
            json!([x, y, z, index(&mut solids, block.solid.clone()), block.colour, layer])
        };
        let look = |piece, copy| {
            let look = subject.look(piece, copy);
            json!({ "label": subject.name(&look), "colour": look.colour, "ink": look.colour.ink() })
        };
        let pieces = Vec::from_iter(pieces.iter().enumerate().map(|(index, piece)| {
            let [blocks, _] = subject.piece(index, self.challenge);
            let copies = (1..=self.copies[index]).map(|copy| look(index, Some(copy)));
            json!({
                "name": piece.name,
                "look": look(index, None),
                "copies": Vec::from_iter(copies),
                "facts": subject.piece_facts(index),
                "cells": Vec::from_iter(blocks.iter().map(|block| cell(block, 0))),
                "colours": Vec::from_iter(piece.cells.iter().map(|cell| cell.colour)),
            })
        }));
        let layered = subject.target.iter().zip(&subject.layers);
        let cells = Vec::from_iter(layered.map(|(block, &layer)| cell(block, layer)));
        let colours = subject.cell_colours().into_iter().map(|it| {
            json!({ "number": it.number, "colour": it.colour, "ink": it.colour.ink(), "rule": it.rule })
        });
        let ways = self.ways.iter().map(|&to| json!({ "to": to, "words": instructions::from(to) }));
        let mut placements: Vec<_> = self.placement_numbers.iter().collect();
        placements.sort_unstable_by_key(|&(_, number)| number);
        json!({
            "name": heading.title,
            "summary": heading.summary,
            "failure": failure,
            "flat": subject.is_flat(),
            "challenge": self.challenge,
            "sliced": subject.has_plans(),
            "slides": matches!(subject.puzzle.grid, Grid::Cubes | Grid::Prisms),
            "solids": Vec::from_iter(solids.iter().map(Rc::as_ref)),
            "target": cells,
            "facts": subject.target_facts(),
            "optional": Vec::from_iter((0..cells.len()).filter(|&i| target.cells[i].optional)),
            "colours": Vec::from_iter(colours),
            "pieces": pieces,
            "placements": Vec::from_iter(placements.into_iter().map(|entry| entry.0)),
            "ways": Vec::from_iter(ways),
        })
    }
}

/// Without `<`, no name can end the script element or open a comment in it.
fn inert(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// Where `item` is in `list`, which gains it if it is new.
pub(crate) fn index<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
