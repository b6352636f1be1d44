//! The viewer: one HTML page that holds its script, its style and the solutions.

use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;

use quader_model::moves::Separation;
use quader_model::{Grid, Packing, Puzzle};
use serde::Serialize;
use serde_json::{Value, json};

use crate::instructions::{self, Instruction};
use crate::script::{self, assets};
use crate::solid::{Block, Solid};
use crate::subject::{Heading, Subject};
use crate::vector::Vector;

/// The viewer's modules, each after those that it imports.
const MODULES: &str = assets!("viewer":
    "dom.js", "model.js", "camera.js", "mesh.js", "depth.js", "paint.js", "picture.js",
    "gestures.js", "slider.js", "legend.js", "plans.js", "explosion.js", "moves.js", "stage.js",
    "gallery.js", "shelf.js", "address.js", "views.js", "main.js"
);

/// Gathers solutions for a page. They share their placements, which keeps the page small.
pub struct Page<'a> {
    subject: Subject<'a>,
    challenge: bool,
    placement_numbers: HashMap<Vec<usize>, usize>,
    /// For each piece, the most copies in one solution.
    copies: Vec<usize>,
    ways: Vec<Vector>,
    lists: Lists,
}

/// The fields that grow with the solutions. `model.js` describes them and all others.
#[derive(Default, Serialize)]
struct Lists {
    solutions: Vec<Vec<usize>>,
    orders: Vec<Vec<usize>>,
    separations: Vec<Option<Moves>>,
}

#[derive(Serialize)]
struct Moves {
    level: String,
    moves: Vec<Instruction>,
}

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    puzzle: Value,
    #[serde(flatten)]
    lists: &'a Lists,
}

impl<'a> Page<'a> {
    /// A `challenge` shows the pieces and the target, and the solution only piece by piece.
    pub fn new(puzzle: &'a Puzzle, challenge: bool) -> Self {
        Self {
            subject: Subject::new(puzzle),
            challenge,
            placement_numbers: HashMap::new(),
            copies: vec![0; puzzle.pieces.len()],
            ways: vec![Vector::UP],
            lists: Lists::default(),
        }
    }

    /// Adds a solution, and how it comes apart if that is known.
    pub fn add(&mut self, packing: &Packing, separation: Option<&Separation>) {
        let Self { subject, lists, ways, .. } = self;
        let solution = packing.placed.iter().map(|placed| {
            let mut placement = vec![placed.piece];
            placement.extend(placed.cells.iter().map(|&cell| subject.place(cell)));
            let unused = self.placement_numbers.len();
            *self.placement_numbers.entry(placement).or_insert(unused)
        });
        lists.solutions.push(solution.collect());
        for copies in packing.placed.chunk_by(|a, b| a.piece == b.piece) {
            let most = &mut self.copies[copies[0].piece];
            *most = copies.len().max(*most);
        }
        if !subject.is_flat() {
            let order = subject.order(packing).unwrap_or_default().into_iter();
            lists.orders.push(
                order.map(|(piece, way)| piece + packing.placed.len() * index(ways, way)).collect(),
            );
        }
        if let Some(separation) = separation {
            let moves = instructions::of(subject, &subject.bodies(packing), separation);
            lists.separations.resize_with(lists.solutions.len() - 1, || None);
            lists.separations.push(Some(Moves { level: separation.level_string(), moves }));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lists.solutions.is_empty()
    }

    /// Writes the page. Without solutions, it shows `failure` large.
    pub fn write(&self, heading: &Heading, failure: &str, out: &mut dyn Write) -> io::Result<()> {
        let template = assets!("viewer": "page.html")
            .replace("{{version}}", env!("CARGO_PKG_VERSION"))
            .replace("{{style}}", assets!("viewer": "style.css"))
            .replace("{{script}}", &script::join(MODULES));
        let data = Data { puzzle: self.puzzle(heading, failure), lists: &self.lists };
        // Without `<`, no name can end the script element or open a comment in it.
        let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
        out.write_all(template.replacen("{{puzzle}}", &data, 1).as_bytes())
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

/// Where `item` is in `list`, which gains it if it is new.
fn index<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
