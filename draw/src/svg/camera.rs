//! Bodies as SVG shapes, seen from above or from a corner.

use std::io::{self, Write};

use super::surface::{self, Face, Surface};
use crate::palette::Rgb;
use crate::solid::{Block, extent};
use crate::subject::Body;
use crate::vector::{Vector, edges};

pub type Point = [f64; 2];

const OUTLINE: &str = "#23211e";
/// How bright a face is that looks right, to the front or up.
const LIGHT: Vector = Vector([0.82, 0.92, 1.0]);

/// The directions that run right and down on the sheet.
#[derive(Clone, Copy, PartialEq)]
pub struct View([Vector; 2]);

impl View {
    pub const ABOVE: Self = Self([Vector::RIGHT, Vector::FRONT]);
    pub const ISOMETRIC: Self = Self([Vector([0.866, -0.866, 0.0]), Vector([0.5, 0.5, -1.0])]);
    /// A little off isometric, where the cells of a loose piece would line up and look flat.
    pub const ASKEW: Self = Self([Vector([0.91, -0.42, 0.0]), Vector([0.2, 0.44, -0.87])]);

    pub fn project(self, point: Vector) -> Point {
        self.0.map(|axis| axis.dot(point))
    }

    /// The shift that puts `second` level with `first`, on its right.
    pub fn beside(self, first: &[Block], second: &[Block]) -> Vector {
        let [right, down] = self.0;
        let middle = |blocks| extent(blocks, down).iter().sum::<f64>() / 2.0;
        let apart = [
            extent(first, right)[1] + 0.7 - extent(second, right)[0],
            middle(first) - middle(second),
        ];
        right * (apart[0] / right.dot(right)) + down * (apart[1] / down.dot(down))
    }

    /// The size of the picture of `blocks`, in cells.
    pub fn size(self, blocks: &[Block]) -> Point {
        self.0.map(|axis| extent(blocks, axis)).map(|[low, high]| high - low)
    }
}

/// A view at a size and a place on the sheet.
pub struct Camera<'a> {
    view: View,
    scale: f64,
    origin: Point,
    /// The designer's colours of cells.
    palette: &'a [[u8; 3]],
}

impl<'a> Camera<'a> {
    /// Puts the middle of `frame` at `centre`, each cell `scale` wide.
    pub fn centred(
        view: View,
        frame: &[Block],
        scale: f64,
        centre: Point,
        palette: &'a [[u8; 3]],
    ) -> Self {
        let middle = view.0.map(|axis| extent(frame, axis)).map(|[low, high]| (low + high) / 2.0);
        Self { view, scale, origin: [0, 1].map(|i| centre[i] - middle[i] * scale), palette }
    }

    fn point(&self, point: Vector) -> Point {
        let flat = self.view.project(point);
        [0, 1].map(|i| self.origin[i] + flat[i] * self.scale)
    }

    fn path(&self, points: &[Vector]) -> String {
        let points = points.iter().map(|&point| self.point(point));
        format!("M{}", Vec::from_iter(points.map(|[x, y]| format!("{x:.1} {y:.1}"))).join("L"))
    }

    pub fn draw(&self, bodies: &[Body], out: &mut impl Write) -> io::Result<()> {
        let near = self.view.0[0].cross(self.view.0[1]).unit();
        writeln!(out, r#"<g stroke-width="{:.2}">"#, (self.scale / 18.0).clamp(0.5, 1.8))?;
        for surface in surface::of(bodies, near) {
            if surface.block.solid.is_ball() {
                self.ball(&surface, out)?;
            }
            for face in &surface.faces {
                self.face(&surface, face, out)?;
            }
        }
        writeln!(out, "</g>")
    }

    fn face(&self, surface: &Surface, face: &Face, out: &mut impl Write) -> io::Result<()> {
        let Face { side, rim, is_middle } = face;
        let corners = Vec::from_iter(side.corners.iter().map(|&corner| surface.block.at + corner));
        let lines = |on_rim: bool| -> String {
            let chosen = edges(&corners).zip(rim).filter(|edge| *edge.1 == on_rim);
            chosen.map(|(ends, _)| self.path(&ends)).collect()
        };
        let brightness = LIGHT.dot(Vector(side.normal.0.map(|part| part * part)));
        let [fill, seam] = [1.0, 0.84].map(|it| surface.body.look.colour.shaded(brightness * it));
        write!(out, r#"<path d="{}Z" fill="{fill}"/>"#, self.path(&corners))?;
        if rim.contains(&false) {
            write!(out, r#"<path d="{}" stroke="{seam}" stroke-width=".6"/>"#, lines(false))?;
        }
        if rim.contains(&true) {
            write!(out, r#"<path d="{}" stroke="{OUTLINE}"/>"#, lines(true))?;
        }
        // From a corner, a letter on every face is clutter.
        let lettered = *is_middle || self.view == View::ABOVE;
        let axes = [side.right, side.down].map(|axis| self.view.project(axis));
        self.inscribe(surface, side.centre, axes, side.room, lettered, out)
    }

    fn ball(&self, surface: &Surface, out: &mut impl Write) -> io::Result<()> {
        let Surface { block, body, links, .. } = surface;
        let ([x, y], colour) = (self.point(block.at), body.look.colour);
        let radius = block.solid.radius * self.scale * 0.96;
        let necks = links.iter().map(|&link| self.path(&[block.at, block.at + link * 0.51]));
        let (necks, dark): (String, _) = (necks.collect(), colour.shaded(0.72));
        write!(
            out,
            r#"<path class="neck" d="{necks}" stroke="{dark}" stroke-width="{radius:.1}"/>"#
        )?;
        let circle = format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#);
        write!(
            out,
            r#"{circle} fill="{colour}" stroke="{}" stroke-width=".7"/>"#,
            colour.shaded(0.45)
        )?;
        write!(out, r#"{circle} fill="url(#ball)"/>"#)?;
        self.inscribe(surface, Vector::default(), [[1.0, 0.0], [0.0, 1.0]], 0.45, true, out)
    }

    /// Puts a disc in the cell's colour on a face, and on it the label or else the colour's number.
    fn inscribe(
        &self,
        Surface { block, body, .. }: &Surface,
        centre: Vector,
        [[a, b], [c, d]]: [Point; 2],
        room: f64,
        lettered: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let disc = (block.colour > 0).then(|| Rgb::of_cell(block.colour, self.palette));
        let (text, copy) = match &body.look.label {
            label if lettered && !label.is_empty() => (label.clone(), body.look.copy),
            _ if disc.is_some() => (block.colour.to_string(), None),
            _ => return writeln!(out),
        };
        let ([x, y], ink) = (self.point(block.at + centre), disc.unwrap_or(body.look.colour).ink());
        let room = room * self.scale * if room < 0.4 && disc.is_none() { 1.3 } else { 1.0 };
        write!(
            out,
            r#"<g transform="matrix({a:.3} {b:.3} {c:.3} {d:.3} {x:.1} {y:.1})" fill="{ink}">"#
        )?;
        if let Some(disc) = disc {
            write!(
                out,
                r#"<circle r="{:.1}" fill="{disc}" stroke="{ink}" stroke-width=".4"/>"#,
                room * 0.7
            )?;
        }
        // A copy's number stands small behind the label. Widths are in units of the font's size.
        let copy = copy.map(|copy| copy.to_string()).unwrap_or_default();
        let widths = [0.7 * text.len() as f64, 0.42 * copy.len() as f64];
        let width = if disc.is_some() { 1.2 } else { 1.6 };
        let size = room * (width / (widths[0] + widths[1])).min(0.96);
        let mut write = |text: &str, x: f64, y: f64, share: f64| {
            let [x, y, size] = [x, y, share].map(|length| length * size);
            write!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}">{text}</text>"#)
        };
        write(&text, 0.0 - widths[1] / 2.0, 0.36, 1.0)?;
        if !copy.is_empty() {
            write(&copy, widths[0] / 2.0, 0.46, 0.75)?;
        }
        writeln!(out, "</g>")
    }
}
