//! The viewer: one HTML page that holds its script, its style and the solutions.

use std::collections::HashMap;
use std::io::{self, Write};

use quader_engine::{Cell, Packing, Puzzle};
use serde::Serialize;

use crate::frame::Frame;
use crate::palette::Rgb;
use crate::script::{self, assets};
use crate::{build_order, labels};

/// The viewer's modules, each after those that it imports.
const MODULES: &str = assets!("viewer":
    "dom.js", "model.js", "camera.js", "mesh.js", "paint.js", "picture.js", "gestures.js",
    "legend.js", "plans.js", "explosion.js", "stage.js", "gallery.js", "shelf.js", "main.js"
);

/// Gathers solutions for a page. They share their placements, which keeps the page small.
pub struct Page<'a> {
    puzzle: &'a Puzzle,
    frame: Frame,
    cell_numbers: HashMap<Cell, usize>,
    placement_numbers: HashMap<Vec<usize>, usize>,
    solutions: Vec<Vec<usize>>,
}

/// What the script reads; `model.js` describes the fields.
#[derive(Serialize)]
struct Data<'a> {
    name: &'a str,
    summary: &'a str,
    size: [i32; 3],
    target: Vec<[i32; 3]>,
    optional: Vec<usize>,
    pieces: Vec<PieceData<'a>>,
    placements: Vec<&'a [usize]>,
    solutions: &'a [Vec<usize>],
}

#[derive(Serialize)]
struct PieceData<'a> {
    name: &'a str,
    label: String,
    colour: String,
    ink: String,
    copies: String,
    cells: Vec<[i32; 3]>,
}

impl<'a> Page<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            frame: Frame::of_target(&puzzle.target),
            cell_numbers: puzzle.target.cells.iter().map(|cell| cell.at).zip(0..).collect(),
            placement_numbers: HashMap::new(),
            solutions: Vec::new(),
        }
    }

    pub fn add(&mut self, packing: &Packing) {
        let solution = build_order::bottom_up(packing, self.frame).into_iter().map(|placed| {
            let mut placement = vec![placed.piece];
            placement.extend(placed.cells.iter().map(|cell| self.cell_numbers[cell]));
            placement[1..].sort_unstable();
            let unused = self.placement_numbers.len();
            *self.placement_numbers.entry(placement).or_insert(unused)
        });
        self.solutions.push(solution.collect());
    }

    /// Writes the page, with `summary` under its title.
    pub fn write(&self, summary: &str, out: &mut dyn Write) -> io::Result<()> {
        let template = assets!("viewer": "page.html")
            .replace("{{version}}", env!("CARGO_PKG_VERSION"))
            .replace("{{style}}", assets!("viewer": "style.css"))
            .replace("{{script}}", &script::join(MODULES));
        // Without `<`, no name can end the script element or open a comment in it.
        let data = serde_json::to_string(&self.data(summary))?.replace('<', "\\u003c");
        out.write_all(template.replacen("{{puzzle}}", &data, 1).as_bytes())
    }

    fn data(&'a self, summary: &'a str) -> Data<'a> {
        let Puzzle { name, target, pieces, .. } = self.puzzle;
        let mut placements: Vec<&[usize]> = vec![&[]; self.placement_numbers.len()];
        for (placement, &number) in &self.placement_numbers {
            placements[number] = placement;
        }
        let labelled = pieces.iter().zip(labels::of_pieces(pieces)).enumerate();
        let pieces = labelled.map(|(index, (piece, label))| {
            let (colour, frame) = (Rgb::of_piece(index), Frame::of_piece(piece));
            PieceData {
                name: &piece.name,
                label,
                colour: colour.to_string(),
                ink: colour.ink().to_string(),
                copies: labels::copies(piece).unwrap_or_default(),
                cells: piece.cells.iter().map(|cell| frame.place(cell.at).axes()).collect(),
            }
        });
        Data {
            name,
            summary,
            size: self.frame.size().axes(),
            target: target.cells.iter().map(|cell| self.frame.place(cell.at).axes()).collect(),
            optional: (0..target.cells.len()).filter(|&i| target.cells[i].optional).collect(),
            pieces: pieces.collect(),
            placements,
            solutions: &self.solutions,
        }
    }
}
