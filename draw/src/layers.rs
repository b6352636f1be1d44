//! Shapes as lettered layers of text, side by side from the bottom up.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{RgbColor, Style};
use quader_engine::{Cell, Packing, Puzzle};

use crate::frame::Frame;
use crate::labels;
use crate::palette::Rgb;

const PAGE_WIDTH: usize = 80;
/// What parts layers, as in the text format.
const GUTTER: &str = "| ";

/// Cells far apart would make a drawing of gigabytes of spaces.
const MOST_POSITIONS: u64 = 1 << 22;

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

pub struct Terminal {
    pub out: Box<dyn Write>,
    pub colours: Colours,
}

impl Terminal {
    /// Draws a packing. Cells that stay empty show as dots.
    pub fn packing(
        &mut self,
        puzzle: &Puzzle,
        piece_labels: &[String],
        packing: &Packing,
    ) -> io::Result<()> {
        let copies = labels::of_copies(piece_labels, packing);
        let empty = puzzle.target.cells.iter().map(|c| (c.at, Mark { text: ".", piece: None }));
        let filled = packing.placed.iter().zip(&copies).flat_map(|(placed, text)| {
            placed.cells.iter().map(|&cell| (cell, Mark { text, piece: Some(placed.piece) }))
        });
        self.layers(Frame::of_target(&puzzle.target), empty.chain(filled), "")
    }

    /// Draws `marks`, and `blank` where there is none. A later mark covers an earlier one.
    pub fn layers<'a>(
        &mut self,
        frame: Frame,
        marks: impl Iterator<Item = (Cell, Mark<'a>)>,
        blank: &str,
    ) -> io::Result<()> {
        let size = frame.size();
        let positions = [size.x, size.y, size.z].map(|side| u64::from(side.unsigned_abs()));
        if positions.iter().product::<u64>() > MOST_POSITIONS {
            return writeln!(self.out, "(too wide to draw: {})", frame.size_in_words());
        }
        let marks: BTreeMap<_, _> = marks.map(|(cell, mark)| (frame.place(cell), mark)).collect();
        let width = marks.values().map(|mark| mark.text.len()).max().unwrap_or(1);
        let layer_width = size.x as usize * (width + 1) + GUTTER.len();
        let per_band = ((PAGE_WIDTH + GUTTER.len()) / layer_width).max(1);

        let mut line = String::new();
        for first in (0..size.z).step_by(per_band) {
            if first > 0 {
                writeln!(self.out, "---")?;
            }
            for y in 0..size.y {
                line.clear();
                for z in (first..size.z).take(per_band) {
                    line += if z > first { GUTTER } else { "" };
                    for x in 0..size.x {
                        let mark = marks.get(&Cell::new(x, y, z)).copied();
                        let Mark { text, piece } =
                            mark.unwrap_or(Mark { text: blank, piece: None });
                        let style =
                            piece.map_or(Style::new(), |piece| style_of(piece, self.colours));
                        line += &format!("{style}{text:width$} {style:#}");
                    }
                }
                writeln!(self.out, "{}", line.trim_end())?;
            }
        }
        Ok(())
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
