//! Pieces as SVG shapes, seen from above or isometrically.

use std::collections::HashMap;
use std::io::{self, Write};

use quader_engine::Cell;

use crate::palette::Rgb;

pub type Point = [f64; 2];

const OUTLINE: &str = "#23211e";

/// Cells, in the coordinates of the drawing, that make up one piece.
pub struct Body<'a> {
    pub cells: Vec<Cell>,
    pub colour: Rgb,
    pub label: &'a str,
}

/// A side of a cell, with the directions in which letters run on it.
struct Side {
    normal: Cell,
    right: Cell,
    down: Cell,
    brightness: f64,
}

const EAST: Cell = Cell::new(1, 0, 0);
const SOUTH: Cell = Cell::new(0, 1, 0);
const BELOW: Cell = Cell::new(0, 0, -1);
const TOP: Side = Side { normal: Cell::new(0, 0, 1), right: EAST, down: SOUTH, brightness: 1.0 };
const FRONT: Side = Side { normal: SOUTH, right: EAST, down: BELOW, brightness: 0.92 };
const RIGHT: Side =
    Side { normal: EAST, right: Cell::new(0, -1, 0), down: BELOW, brightness: 0.82 };

impl Side {
    /// The directions to its edges, clockwise.
    fn edges(&self) -> [Cell; 4] {
        [self.right, self.down, Cell::default() - self.right, Cell::default() - self.down]
    }
}

#[derive(Clone, Copy)]
pub enum View {
    Above,
    Isometric,
    /// A little off isometric, where the cells of a loose piece would line up and look flat.
    Askew,
}

impl View {
    fn sides(self) -> &'static [Side] {
        match self {
            Self::Above => &[TOP],
            Self::Isometric | Self::Askew => &[TOP, FRONT, RIGHT],
        }
    }

    fn project(self, cell: Cell) -> Point {
        let [x, y, z] = cell.axes().map(f64::from);
        match self {
            Self::Above => [x, y],
            Self::Isometric => [(x - y) * 0.75_f64.sqrt(), (x + y) / 2.0 - z],
            Self::Askew => [0.91 * x - 0.42 * y, 0.2 * x + 0.44 * y - 0.87 * z],
        }
    }

    /// The top left corner and the size of the picture of `cells`, in cell edges.
    pub fn extent(self, cells: &[Cell]) -> (Point, Point) {
        let edges = [EAST, SOUTH, BELOW].map(|edge| self.project(edge));
        let one = [0, 1].map(|i| edges.iter().map(|edge| edge[i].abs()).sum::<f64>());
        let along = |i: usize| cells.iter().map(move |&cell| self.project(cell)[i]);
        let low = [0, 1].map(|i| along(i).fold(f64::INFINITY, f64::min) - one[i] / 2.0);
        let high = [0, 1].map(|i| along(i).fold(f64::NEG_INFINITY, f64::max) + one[i] / 2.0);
        (low, [high[0] - low[0], high[1] - low[1]])
    }
}

/// A view at a size and a place on the sheet.
pub struct Camera {
    pub view: View,
    scale: f64,
    origin: Point,
}

impl Camera {
    /// Puts the middle of `cells` at `centre`, each edge `scale` long.
    pub fn centred(view: View, cells: &[Cell], scale: f64, centre: Point) -> Self {
        let (low, size) = view.extent(cells);
        Self { view, scale, origin: [0, 1].map(|i| centre[i] - (low[i] + size[i] / 2.0) * scale) }
    }

    /// The point that lies half of `step` from the centre of `cell`.
    fn point(&self, cell: Cell, step: Cell) -> Point {
        let doubled = self.view.project(cell + cell + step);
        [0, 1].map(|i| self.origin[i] + doubled[i] * self.scale / 2.0)
    }

    /// Paints from back to front. Where bodies share a cell, the later one has it.
    pub fn draw(&self, bodies: &[Body], out: &mut impl Write) -> io::Result<()> {
        let owners: HashMap<Cell, usize> = (bodies.iter().enumerate())
            .flat_map(|(index, body)| body.cells.iter().map(move |&cell| (cell, index)))
            .collect();
        let mut cells: Vec<_> = owners.iter().map(|(&cell, &owner)| (cell, owner)).collect();
        cells.sort_unstable();

        writeln!(out, r#"<g stroke-width="{:.2}">"#, (self.scale / 18.0).clamp(0.5, 1.8))?;
        for (cell, owner) in cells {
            for side in self.view.sides() {
                let shows = |cell: Cell| {
                    owners.get(&cell) == Some(&owner) && !owners.contains_key(&(cell + side.normal))
                };
                if !shows(cell) {
                    continue;
                }
                let rim = side.edges().map(|edge| !shows(cell + edge));
                self.face(cell, side, bodies[owner].colour, rim, out)?;
                // From a corner, a letter on every face is clutter: a patch gets one at its start.
                let [_, _, starts_row, starts_column] = rim;
                if matches!(self.view, View::Above) || (starts_row && starts_column) {
                    self.letter(cell, side, &bodies[owner], out)?;
                }
            }
        }
        writeln!(out, "</g>")
    }

    fn face(
        &self,
        cell: Cell,
        side: &Side,
        colour: Rgb,
        rim: [bool; 4],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let edges = side.edges();
        let corners = [0, 1, 2, 3].map(|i| {
            let [x, y] = self.point(cell, side.normal + edges[i] + edges[(i + 3) % 4]);
            format!("{x:.1} {y:.1}")
        });
        let lines = |on_rim: bool| -> String {
            let chosen = (0..4).filter(|&i| rim[i] == on_rim);
            chosen.flat_map(|i| ["M", &corners[i], "L", &corners[(i + 1) % 4]]).collect()
        };
        let (fill, seam) = (colour.shaded(side.brightness), colour.shaded(side.brightness * 0.84));
        write!(out, r#"<path d="M{}Z" fill="{fill}"/>"#, corners.join("L"))?;
        if rim.contains(&false) {
            write!(out, r#"<path d="{}" stroke="{seam}" stroke-width=".6"/>"#, lines(false))?;
        }
        if rim.contains(&true) {
            write!(out, r#"<path d="{}" stroke="{OUTLINE}"/>"#, lines(true))?;
        }
        writeln!(out)
    }

    fn letter(&self, cell: Cell, side: &Side, body: &Body, out: &mut impl Write) -> io::Result<()> {
        if body.label.is_empty() {
            return Ok(());
        }
        let [x, y] = self.point(cell, side.normal);
        let ([a, b], [c, d]) = (self.view.project(side.right), self.view.project(side.down));
        let size = self.scale * (1.0 / body.label.len() as f64).min(0.48);
        writeln!(
            out,
            r#"<text transform="matrix({a:.3} {b:.3} {c:.3} {d:.3} {x:.1} {y:.1})" y="{:.1}" font-size="{size:.1}" fill="{}">{}</text>"#,
            size * 0.36,
            body.colour.ink(),
            body.label,
        )
    }
}
