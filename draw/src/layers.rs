//! Shapes as lettered layers of text, side by side from the bottom up.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{RgbColor, Style};
use quader_model::{Cell, Grid, Packing, Puzzle};

use crate::labels;
use crate::palette::Rgb;
use crate::spots::Spots;

const PAGE_WIDTH: usize = 80;
/// What parts layers, as in the text format.
const GUTTER: &str = "| ";

/// Cells far apart would make a drawing of gigabytes of spaces.
pub(crate) const MOST_POSITIONS: u64 = 1 << 22;

/// What one cell shows, in the colour of a piece or in none.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub text: &'a str,
    pub piece: Option<usize>,
}

/// The colours that a terminal shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    Exact,
}

pub struct Terminal<W = Box<dyn Write>> {
    pub out: W,
    pub colours: Colours,
}

impl<W: Write> Terminal<W> {
    /// Draws a packing. Cells that stay empty show as dots. An exact cover gets a line for each option.
    pub fn packing(
        &mut self,
        puzzle: &Puzzle,
        piece_labels: &[String],
        packing: &Packing,
    ) -> io::Result<()> {
        if let Some(cover) = &puzzle.exact_cover {
            let mut options = packing.placed.iter().map(|placed| cover.option(placed.piece));
            return options.try_for_each(|option| writeln!(self.out, "{option}"));
        }
        let copies = labels::of_copies(piece_labels, packing);
        let empty = puzzle.target.cells.iter().map(|c| (c.at, Mark { text: ".", piece: None }));
        let filled = packing.placed.iter().zip(&copies).flat_map(|(placed, text)| {
            placed.cells.iter().map(|&cell| (cell, Mark { text, piece: Some(placed.piece) }))
        });
        self.layers(puzzle.grid, empty.chain(filled), "")
    }

    /// Draws `marks`, and `blank` where there is none. A later mark covers an earlier one.
    pub fn layers<'a>(
        &mut self,
        grid: Grid,
        marks: impl Iterator<Item = (Cell, Mark<'a>)>,
        blank: &str,
    ) -> io::Result<()> {
        let marks: Vec<_> = marks.collect();
        let spots = Spots::new(grid, &marks.iter().map(|mark| mark.0).collect::<Vec<_>>());
        let (low, size) = (spots.bounds.low, spots.bounds.size());
        if size.axes().map(|side| u64::from(side.unsigned_abs())).iter().product::<u64>()
            > MOST_POSITIONS
        {
            let layers = if size.z > 1 { format!("x{}", size.z) } else { String::new() };
            return writeln!(self.out, "(too wide to draw: {}x{}{layers})", size.x, size.y);
        }
        let marks: BTreeMap<_, _> =
            marks.into_iter().map(|(at, mark)| (spots.of(at), mark)).collect();
        let width = marks.values().map(|mark| mark.text.len()).max().unwrap_or(1);
        let drawing = Drawing { spots, marks, blank, width, colours: self.colours };
        let layer_width = size.x as usize * (width + 1) + GUTTER.len();
        let per_band = ((PAGE_WIDTH + GUTTER.len()) / layer_width).max(1);

        for first in (0..size.z).step_by(per_band) {
            if first > 0 {
                writeln!(self.out, "---")?;
            }
            for y in 0..size.y {
                let band = (first..size.z).take(per_band);
                let rows: Vec<_> = band.map(|z| drawing.row(low + Cell::new(0, y, z))).collect();
                writeln!(self.out, "{}", rows.join(GUTTER).trim_end())?;
            }
        }
        Ok(())
    }
}

/// "3x4x5", or "10x6" for a flat target. Only cubes have such a size.
pub fn size_in_words(puzzle: &Puzzle) -> Option<String> {
    let cells: Vec<_> = puzzle.target.cells.iter().map(|cell| cell.at).collect();
    let Cell { x, y, z } = Spots::new(puzzle.grid, &cells).bounds.size();
    let layers = if z > 1 { format!("x{z}") } else { String::new() };
    (puzzle.grid == Grid::Cubes).then(|| format!("{x}x{y}{layers}"))
}

struct Drawing<'a> {
    spots: Spots,
    marks: BTreeMap<Cell, Mark<'a>>,
    blank: &'a str,
    /// Of the longest mark.
    width: usize,
    colours: Colours,
}

impl Drawing<'_> {
    /// The row of one layer that starts at the spot `first`.
    fn row(&self, first: Cell) -> String {
        let spots = (0..self.spots.bounds.size().x).map(|x| first + Cell::new(x, 0, 0));
        let (mut row, width) = (String::new(), self.width);
        match self.spots.looks {
            Grid::Hexagons => {
                let half = width / 2 + 1;
                if !self.spots.has_cell(first) {
                    row += &" ".repeat(half);
                }
                let hexagons = spots.filter(|&spot| self.spots.has_cell(spot));
                hexagons.for_each(|spot| row += &self.cell(spot, 2 * half));
            }
            Grid::Triangles | Grid::Prisms => {
                row.push(self.edge_before(first));
                for spot in spots {
                    row += &self.cell(spot, width);
                    match self.edge_before(spot + Cell::new(1, 0, 0)) {
                        ' ' => row += &self.painted(spot, " ", 1),
                        edge => row.push(edge),
                    }
                }
                row.push(' ');
            }
            _ => spots.for_each(|spot| row += &self.cell(spot, width + 1)),
        }
        row
    }

    fn cell(&self, spot: Cell, width: usize) -> String {
        let blank = if self.spots.has_cell(spot) { self.blank } else { "" };
        self.painted(spot, self.marks.get(&spot).map_or(blank, |mark| mark.text), width)
    }

    /// `text` in the colour of the piece at `spot`.
    fn painted(&self, spot: Cell, text: &str, width: usize) -> String {
        let piece = self.marks.get(&spot).and_then(|mark| mark.piece);
        let style = piece.map_or(Style::new(), |piece| style_of(piece, self.colours));
        format!("{style}{text:width$}{style:#}")
    }

    /// The left side of a triangle, where it parts unlike marks.
    fn edge_before(&self, spot: Cell) -> char {
        let text = |spot| self.marks.get(&spot).map(|mark| mark.text);
        match (text(spot - Cell::new(1, 0, 0)) == text(spot), (spot.x + spot.y) & 1) {
            (true, _) => ' ',
            (false, 0) => '\\',
            (false, _) => '/',
        }
    }
}

fn style_of(piece: usize, colours: Colours) -> Style {
    let fit = |Rgb([red, green, blue])| match colours {
        Colours::None => None,
        Colours::Indexed => Some(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()),
        Colours::Exact => Some(RgbColor(red, green, blue).into()),
    };
    let colour = Rgb::of_piece(piece);
    Style::new().bg_color(fit(colour)).fg_color(fit(colour.ink()))
}
