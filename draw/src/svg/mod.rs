//! A printable sheet of solutions, as wide as A4 paper.

mod cubes;

use std::collections::BTreeMap;
use std::io::{self, Write};

use cubes::{Body, Camera, Point, View};
use quader_engine::{Cell, Packing, Puzzle};

use crate::frame::Frame;
use crate::palette::Rgb;
use crate::{build_order, labels};

const UNITS_PER_MM: f64 = 4.0;
const WIDTH: f64 = 210.0 * UNITS_PER_MM;
const MARGIN: f64 = 36.0;
const INNER_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
const GAP: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 22.0;
/// The room for the assembled packing, left of its layers.
const ASSEMBLED: Point = [270.0, 340.0];
const LARGEST_CELL: f64 = 52.0;
/// The smallest cell whose letter can be read in print.
const SMALLEST_CELL: f64 = 14.0;
const EMPTY_CELL: Rgb = Rgb([244, 242, 237]);

/// Writes the sheet, with `summary` under its title.
pub fn write(
    puzzle: &Puzzle,
    solutions: &[Packing],
    summary: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let frame = Frame::of_target(&puzzle.target);
    let target: Vec<_> = puzzle.target.cells.iter().map(|cell| frame.place(cell.at)).collect();
    let labels = labels::of_pieces(&puzzle.pieces);
    let bodies = solutions.iter().map(|packing| {
        let in_order = build_order::bottom_up(packing, frame).into_iter().map(|placed| Body {
            cells: placed.cells.iter().map(|&cell| frame.place(cell)).collect(),
            colour: Rgb::of_piece(placed.piece),
            label: &labels[placed.piece],
        });
        in_order.collect::<Vec<_>>()
    });

    let mut sheet = Sheet { svg: Vec::new(), left: MARGIN, top: MARGIN, target: &target };
    sheet.line("title", &shortened(&puzzle.name, 48), 26.0)?;
    sheet.line("note", summary, 20.0)?;
    sheet.top += GAP;
    if frame.is_flat() {
        sheet.gallery(bodies)?;
    } else {
        for (number, bodies) in (1..).zip(bodies) {
            if solutions.len() > 1 {
                sheet.line("heading", &format!("Solution {number}"), CAPTION_HEIGHT + 6.0)?;
            }
            sheet.solid(&bodies)?;
        }
    }
    for line in labels::key(&puzzle.pieces, &labels) {
        sheet.line("note", &shortened(&line, 100), 17.0)?;
    }
    sheet.finish(&puzzle.name, out)
}

/// The sheet so far, and where the next thing goes.
struct Sheet<'a> {
    svg: Vec<u8>,
    left: f64,
    top: f64,
    target: &'a [Cell],
}

/// One of a set of drawings that have the same size.
struct Tile<'a> {
    bodies: Vec<Body<'a>>,
    caption: String,
}

impl Sheet<'_> {
    fn width(&self) -> f64 {
        WIDTH - MARGIN - self.left
    }

    fn gallery<'a>(
        &mut self,
        solutions: impl ExactSizeIterator<Item = Vec<Body<'a>>>,
    ) -> io::Result<()> {
        let target = self.target;
        let tiles = solutions.enumerate().map(|(index, mut bodies)| {
            bodies.insert(0, empty(target.to_vec()));
            Tile { bodies, caption: (index + 1).to_string() }
        });
        self.plans(tiles, LARGEST_CELL, 22.0)
    }

    fn solid(&mut self, bodies: &[Body]) -> io::Result<()> {
        let top = self.top;
        let (_, size) = View::Isometric.extent(self.target);
        // A wide target gets the whole width, and its layers go below.
        let beside = ASSEMBLED[0] / size[0] >= SMALLEST_CELL * 1.5;
        let width = if beside { ASSEMBLED[0] } else { INNER_WIDTH };
        let scale = (width / size[0]).min(ASSEMBLED[1] / size[1]).min(LARGEST_CELL);
        let centre = [self.left + width / 2.0, top + size[1] * scale / 2.0];
        Camera::centred(View::Isometric, self.target, scale, centre).draw(bodies, &mut self.svg)?;
        let bottom = top + size[1] * scale + GAP;

        if beside {
            self.left += width + 2.0 * GAP;
        } else {
            self.top = bottom;
        }
        self.layers(bodies)?;
        self.pieces(bodies)?;
        (self.left, self.top) = (MARGIN, self.top.max(bottom));
        Ok(())
    }

    fn layers(&mut self, bodies: &[Body]) -> io::Result<()> {
        let mut layers: BTreeMap<i32, Vec<Body>> = BTreeMap::new();
        for body in [&empty(self.target.to_vec())].into_iter().chain(bodies) {
            let mut cells = body.cells.clone();
            cells.sort_unstable();
            for slice in cells.chunk_by(|a, b| a.z == b.z) {
                layers.entry(slice[0].z).or_default().push(Body { cells: slice.to_vec(), ..*body });
            }
        }
        self.line("heading", "Layers, from the bottom up", CAPTION_HEIGHT)?;
        let tiles = layers.into_values().enumerate();
        let tiles = tiles.map(|(index, bodies)| Tile { bodies, caption: (index + 1).to_string() });
        self.plans(tiles, 30.0, SMALLEST_CELL)
    }

    /// Draws tiles from above, in as few rows as cells of at least `smallest` allow.
    fn plans<'a>(
        &mut self,
        tiles: impl ExactSizeIterator<Item = Tile<'a>>,
        largest: f64,
        smallest: f64,
    ) -> io::Result<()> {
        let (_, size) = View::Above.extent(self.target);
        let fitting = ((self.width() + GAP) / (size[0] * smallest + GAP)).max(1.0) as usize;
        let columns = balanced(tiles.len(), fitting);
        let scale = (((self.width() + GAP) / columns as f64 - GAP) / size[0]).min(largest);
        let target = self.target;
        self.grid(tiles, columns, size.map(|side| side * scale), |_, centre| {
            Camera::centred(View::Above, target, scale, centre)
        })
    }

    fn pieces(&mut self, bodies: &[Body]) -> io::Result<()> {
        let columns = balanced(bodies.len(), 7).max(5);
        let sizes = bodies.iter().map(|body| View::Askew.extent(&body.cells).1);
        let size = sizes.fold([1.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        let width = (self.width() + GAP) / columns as f64 - GAP;
        let scale = (width / size[0]).min(1.5 * width / size[1]).min(20.0);
        self.line("heading", "Pieces as they lie, in the order of building", CAPTION_HEIGHT)?;
        let tiles = bodies.iter().map(|body| Tile {
            bodies: vec![Body { cells: body.cells.clone(), label: "", ..*body }],
            caption: body.label.to_owned(),
        });
        self.grid(tiles, columns, [width, size[1] * scale], |tile, centre| {
            Camera::centred(View::Askew, &tile.bodies[0].cells, scale, centre)
        })
    }

    /// Draws tiles of one size in rows. `camera` aims at a tile, given its centre on the sheet.
    fn grid<'a>(
        &mut self,
        tiles: impl ExactSizeIterator<Item = Tile<'a>>,
        columns: usize,
        [width, height]: Point,
        camera: impl Fn(&Tile, Point) -> Camera,
    ) -> io::Result<()> {
        let (rows, row_height) = (tiles.len().div_ceil(columns), height + CAPTION_HEIGHT + 4.0);
        for (index, tile) in tiles.enumerate() {
            let x = self.left + (index % columns) as f64 * (width + GAP) + width / 2.0;
            let y = self.top + (index / columns) as f64 * row_height + height / 2.0;
            let camera = camera(&tile, [x, y]);
            if matches!(camera.view, View::Above) {
                // Shows where a small layer lies within the whole.
                let (x, y) = (x - width / 2.0, y - height / 2.0);
                let area =
                    format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
                writeln!(self.svg, r##"<rect {area} fill="none" stroke="#e4e1da"/>"##)?;
            }
            camera.draw(&tile.bodies, &mut self.svg)?;
            self.text("caption", &tile.caption, [x, y + height / 2.0 + 15.0])?;
        }
        self.top += rows as f64 * row_height + GAP / 2.0;
        Ok(())
    }

    fn line(&mut self, class: &str, text: &str, height: f64) -> io::Result<()> {
        self.text(class, text, [self.left, self.top + 12.0])?;
        self.top += height;
        Ok(())
    }

    fn text(&mut self, class: &str, text: &str, [x, y]: Point) -> io::Result<()> {
        let text = escaped(text);
        writeln!(self.svg, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#)
    }

    fn finish(self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let height = (self.top + MARGIN - GAP).ceil();
        let [width_mm, height_mm] = [WIDTH, height].map(|length| length / UNITS_PER_MM);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width_mm}mm" height="{height_mm}mm" viewBox="0 0 {WIDTH} {height}">
<title>{}</title>
<style>
path {{ stroke-linecap: round }}
text {{ font-family: Helvetica, Arial, sans-serif; font-weight: bold; text-anchor: middle }}
.title {{ font-size: 26px; text-anchor: start; fill: #23211e }}
.heading {{ font-size: 13px; text-anchor: start; fill: #23211e }}
.note {{ font-size: 13px; font-weight: normal; text-anchor: start; fill: #67635b }}
.caption {{ font-size: 12px; font-weight: normal; fill: #67635b }}
</style>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##,
            escaped(title)
        )?;
        out.write_all(&self.svg)?;
        writeln!(out, "</svg>")
    }
}

/// The fewest columns that need no more rows for `count` things than `most` columns do.
fn balanced(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

/// The cells of the target, which show wherever no piece covers them.
fn empty(cells: Vec<Cell>) -> Body<'static> {
    Body { cells, colour: EMPTY_CELL, label: "" }
}

fn shortened(text: &str, most: usize) -> String {
    let cut = text.char_indices().nth(most);
    cut.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn escaped(text: &str) -> String {
    let is_barred_from_xml = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::partial_escape(text.replace(is_barred_from_xml, " ")).into_owned()
}
