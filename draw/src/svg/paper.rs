//! Lays out lines of text and rows of pictures on paper as wide as A4.

use std::io::{self, Write};

use super::camera::{Camera, Point, View};
use crate::palette::Rgb;
use crate::solid::Block;
use crate::subject::Body;
use crate::vector::Vector;

const UNITS_PER_MM: f64 = 4.0;
const WIDTH: f64 = 210.0 * UNITS_PER_MM;
pub const MARGIN: f64 = 36.0;
pub const GAP: f64 = 16.0;

/// A class of the style sheet, the size of its letters and its distance between lines.
#[derive(Clone, Copy)]
pub struct Type(&'static str, f64, f64);

pub const TITLE: Type = Type("title", 26.0, 28.0);
pub const HEADING: Type = Type("heading", 13.0, 22.0);
pub const NOTE: Type = Type("note", 13.0, 18.0);
const CAPTION: Type = Type("caption", 12.0, 14.0);

/// One of a set of drawings that have the same size.
#[derive(Default)]
pub struct Tile {
    pub bodies: Vec<Body>,
    pub caption: String,
    /// The direction of a move.
    pub arrow: Option<Vector>,
}

impl Tile {
    pub fn blocks(&self) -> Vec<Block> {
        self.bodies.iter().flat_map(|body| body.blocks.clone()).collect()
    }
}

/// How tiles stand in rows.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub view: View,
    pub columns: usize,
    pub size: Point,
    pub scale: f64,
    /// What each tile makes room for and outlines, if not just its own bodies.
    pub frame: Option<&'a [Block]>,
}

/// The sheet so far, and where the next thing goes.
pub struct Paper<'a> {
    svg: Vec<u8>,
    palette: &'a [[u8; 3]],
    pub left: f64,
    pub top: f64,
}

impl<'a> Paper<'a> {
    pub fn new(palette: &'a [[u8; 3]]) -> Self {
        Self { svg: Vec::new(), palette, left: MARGIN, top: MARGIN }
    }

    pub fn width(&self) -> f64 {
        WIDTH - MARGIN - self.left
    }

    pub fn column_width(&self, columns: usize) -> f64 {
        (self.width() + GAP) / columns as f64 - GAP
    }

    pub fn picture(
        &mut self,
        view: View,
        frame: &[Block],
        bodies: &[Body],
        scale: f64,
        centre: Point,
    ) -> io::Result<()> {
        Camera::centred(view, frame, scale, centre, self.palette).draw(bodies, &mut self.svg)
    }

    pub fn tiles(&mut self, tiles: impl Iterator<Item = Tile>, rows: Rows) -> io::Result<()> {
        let Rows { view, columns, size: [width, height], scale, frame } = rows;
        let mut bottom = self.top;
        for (index, tile) in tiles.enumerate() {
            if index % columns == 0 {
                self.top = bottom;
            }
            let (left, top) = (self.left + (index % columns) as f64 * (width + GAP), self.top);
            let [x, y] = [left + width / 2.0, top + height / 2.0];
            if frame.is_some() {
                // Shows where a small layer lies within the whole.
                let area = format!(
                    r#"x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}""#
                );
                writeln!(self.svg, r##"<rect {area} fill="none" stroke="#e4e1da"/>"##)?;
            }
            self.picture(view, frame.unwrap_or(&tile.blocks()), &tile.bodies, scale, [x, y])?;
            if let Some(way) = tile.arrow {
                self.arrow(view.project(way), [left + 12.0, top + height - 14.0])?;
            }
            let end =
                self.text(CAPTION, &tile.caption, [x, top + height + 3.0], width + GAP / 2.0)?;
            bottom = bottom.max(end + 9.0);
        }
        self.top = bottom + GAP / 2.0;
        Ok(())
    }

    fn arrow(&mut self, [right, down]: Point, [x, y]: Point) -> io::Result<()> {
        let place =
            format!("translate({x:.1} {y:.1}) rotate({:.0})", down.atan2(right).to_degrees());
        writeln!(
            self.svg,
            r##"<path transform="{place}" d="M-13 -2H2V-7L13 0L2 7V2H-13Z" fill="#23211e"/>"##
        )
    }

    pub fn line(&mut self, kind: Type, text: &str) -> io::Result<()> {
        self.top = self.text(kind, text, [self.left, self.top], self.width())?;
        Ok(())
    }

    /// A note behind a disc.
    pub fn disc_line(&mut self, colour: Rgb, text: &str) -> io::Result<()> {
        let place = format!(r#"cx="{:.1}" cy="{:.1}""#, self.left + 6.0, self.top + 7.5);
        writeln!(self.svg, r##"<circle {place} r="6" fill="{colour}" stroke="#67635b"/>"##)?;
        self.top = self.text(NOTE, text, [self.left + 18.0, self.top], self.width() - 18.0)?;
        Ok(())
    }

    /// Writes as many lines as `width` makes necessary, and returns where they end.
    fn text(
        &mut self,
        Type(class, size, height): Type,
        text: &str,
        [x, mut y]: Point,
        width: f64,
    ) -> io::Result<f64> {
        for line in textwrap::wrap(text, ((width / size / 0.56) as usize).max(6)) {
            let (line, base) = (escaped(&line), y + 12.0);
            writeln!(self.svg, r#"<text class="{class}" x="{x:.1}" y="{base:.1}">{line}</text>"#)?;
            y += height;
        }
        Ok(y)
    }

    pub fn finish(self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let height = (self.top + MARGIN - GAP).ceil();
        let [width_mm, height_mm] = [WIDTH, height].map(|length| length / UNITS_PER_MM);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width_mm}mm" height="{height_mm}mm" viewBox="0 0 {WIDTH} {height}">
<title>{}</title>
<style>
path {{ stroke-linecap: round }}
.neck {{ stroke-linecap: butt }}
text {{ font-family: Helvetica, Arial, sans-serif; font-weight: bold; text-anchor: middle }}
.title {{ font-size: 26px; text-anchor: start; fill: #23211e }}
.heading {{ font-size: 13px; text-anchor: start; fill: #23211e }}
.note {{ font-size: 13px; font-weight: normal; text-anchor: start; fill: #67635b }}
.caption {{ font-size: 12px; font-weight: normal; fill: #4a4741 }}
</style>
<radialGradient id="ball" cx=".42" cy=".38" r=".62"><stop offset=".45" stop-opacity="0"/><stop offset="1" stop-opacity=".3"/></radialGradient>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##,
            escaped(title)
        )?;
        out.write_all(&self.svg)?;
        writeln!(out, "</svg>")
    }
}

pub fn escaped(text: &str) -> String {
    let is_barred_from_xml = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::partial_escape(text.replace(is_barred_from_xml, " ")).into_owned()
}
