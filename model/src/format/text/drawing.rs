//! Makes the cells of one shape of its rows, however they were typed or pasted.

use super::layout::{self, Layout, Spot};
use super::lists::{self, Reading};
use super::marks::{self, Mark};
use super::pasted::{self, Row};
use super::words::{self, Words};
use crate::format::decode;
use crate::format::error::{Fault, excerpt};
use crate::{Cell, Grid, TargetCell, limits};

/// A shape that is being read.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    /// Those of a `box` or of `cells` lines.
    pub cells: Vec<TargetCell>,
    pub grid: Grid,
    pub is_version_1: bool,
    pub rows: Vec<Row<'a>>,
    /// Where the first character of the first row lies.
    origin: Option<Cell>,
    /// Whether a `cells` line has come, after which numbers are coordinates.
    is_listed: bool,
}

/// A shape that has been read, with what only the rest of its file can settle.
#[derive(Default)]
pub(super) struct Figure {
    pub cells: Vec<TargetCell>,
    /// Its first line, if it is a matrix of 0 and 1. Its cells then have no colour.
    pub mask: Option<usize>,
    /// Whether it shows that this file has a space between its cells.
    pub is_spaced: bool,
    /// Its first line, if it was read as spaced but its spaces may as well be empty cells.
    pub doubt: Option<usize>,
}

/// The cells of a drawing that stands alone, as in JSON.
pub(in crate::format) fn cells_of_rows(rows: &str, grid: Grid) -> Result<Vec<TargetCell>, String> {
    let mut drawing = Drawing { grid, ..Drawing::default() };
    drawing.rows.extend(decode::lines(rows).map(|(line, row)| (line, pasted::row(row))));
    let figure = drawing.figure().map_err(|fault| fault.cause)?;
    figure.doubt.map_or(Ok(figure.cells), |line| Err(layout::unclear_space(line).cause))
}

impl<'a> Drawing<'a> {
    /// Takes the position that follows `at`.
    pub fn start_at(&mut self, words: &mut Words) -> Result<(), String> {
        self.origin = Some(words::position(words.expect("x,y,z")?)?);
        Ok(())
    }

    /// Whether a row could come next.
    pub fn takes_rows(&self) -> bool {
        self.rows.last().is_none_or(|row| !row.1.is_empty())
    }

    pub fn add_gap(&mut self, line: usize) {
        if !self.rows.is_empty() && self.takes_rows() {
            self.rows.push((line, "".into()));
        }
    }

    pub fn add_row(&mut self, text: &'a str, line: usize) -> Result<(), String> {
        if self.is_listed && (text.contains([',', '[', ']']) || lists::starts(text)) {
            return self.add_list(text);
        }
        self.rows.push((line, pasted::row(text)));
        Ok(())
    }

    /// Takes cells given as `x,y,z`, `x,y,z:SYMBOL`, or in brackets of any kind.
    pub fn add_list(&mut self, list: &str) -> Result<(), String> {
        self.is_listed = true;
        let brackets = ['(', ')', '[', ']', '{', '}'];
        let is_bracketed = list.contains(brackets) && !list.contains(':');
        let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
        let is_end = |c: char| match is_bracketed {
            true => brackets.contains(&c),
            false => c != ',' && is_gap(c),
        };
        for word in list.split(is_end).map(|it| it.trim_matches(is_gap)).filter(|it| !it.is_empty())
        {
            let (position, symbol) = word.split_once(':').unwrap_or((word, "#"));
            if marks::tip(symbol, self.grid).is_some() {
                return Err("a listed triangle's position says which way it points".into());
            } else if self.cells.len() == limits::CELLS {
                return Err(layout::too_many_cells(0).cause);
            }
            self.cells.extend(cell(words::position(position)?, Mark::of(symbol, self.grid)?));
        }
        Ok(())
    }

    /// All that was given. Leaves the drawing empty for the next shape.
    pub fn take(&mut self) -> Self {
        let next = Self { grid: self.grid, is_version_1: self.is_version_1, ..Self::default() };
        std::mem::replace(self, next)
    }

    /// The cells in their places and in order.
    pub fn figure(mut self) -> Result<Figure, Fault> {
        if let Some(&(line, _)) = self.rows.first().filter(|row| lists::starts(&row.1)) {
            self.unpack_list(line).map_err(|cause| Fault::at(line, cause))?;
        }
        let rows = pasted::unwrapped(&self.rows, self.is_version_1);
        let layout = Layout::of(&rows, self.grid, self.is_version_1)?;
        let origin = self.origin(&layout)?;
        let mut figure = self.drawn(&layout)?;
        figure.cells.extend(&self.cells);
        figure.cells.iter_mut().for_each(|cell| cell.at = cell.at + origin);
        figure.cells.sort_unstable();
        let places = figure.cells.iter().map(|cell| cell.at);
        match layout.blank {
            Some(line) if !lists::is_joined(self.grid, places) => Err(layout::unclear_space(line)),
            _ => Ok(figure),
        }
    }

    /// Replaces a list in brackets by its cells or by its rows.
    fn unpack_list(&mut self, line: usize) -> Result<(), String> {
        let text = Vec::from_iter(self.rows.drain(..).map(|row| row.1)).join(" ");
        let list = lists::parse(&text)?;
        let rows = lists::rows(&list);
        let cells = serde_json::from_value::<Vec<_>>(list).ok().and_then(|it| lists::cells(&it));
        let is_mask = match (&cells, &rows) {
            (None, None) => {
                return Err(
                    "this list has neither cells, such as [0, 1], nor rows of a drawing".into()
                );
            }
            (Some(cells), Some(rows)) if self.grid == Grid::Cubes => match Reading::of(cells, rows)
            {
                Reading::Cells => false,
                Reading::Mask => true,
                Reading::LikelyMask if text.contains('[') && !text.contains("[(") => true,
                _ => {
                    return Err(
                        "this list may be a mask or a list of cells; draw a mask with `#` \
                                and `.`, or write `cells` before the list"
                            .into(),
                    );
                }
            },
            (cells, _) => cells.is_none(),
        };
        match rows.filter(|_| is_mask) {
            Some(rows) => self.rows.extend(rows.lines().map(|row| (line, row.to_owned().into()))),
            None => self.cells.extend(cells.into_iter().flatten().map(TargetCell::new)),
        }
        Ok(())
    }

    /// Where the drawing starts. The first triangle that shows its tip settles all the others.
    pub fn origin(&self, layout: &Layout) -> Result<Cell, Fault> {
        let mut origin = self.origin;
        for Spot { at, mark, line } in &layout.spots {
            let Some(parity) = marks::tip(mark, self.grid) else { continue };
            let first = (at.x + at.y + parity) & 1;
            let origin = origin.get_or_insert(Cell::new(first, 0, 0));
            if (origin.x + origin.y) & 1 != first {
                let cause = "a triangle points the wrong way; `^` and `v` take turns along rows \
                             and columns, and `v` lies where x + y is even";
                return Err(Fault::at(*line, cause));
            }
        }
        if Grid::Prisms.includes(self.grid) && origin.is_none() && !layout.spots.is_empty() {
            return Err(Fault::whole(
                "this drawing does not show which way its triangles point; \
                 draw one or all of them as `^` or `v`, or give `at X,Y`",
            ));
        }
        Ok(origin.unwrap_or_default())
    }

    /// Decides which of the marks are filled cells.
    fn drawn(&self, layout: &Layout) -> Result<Figure, Fault> {
        let mut all = Vec::with_capacity(layout.spots.len());
        for spot in &layout.spots {
            all.push((
                Mark::of(spot.mark, self.grid).map_err(|it| Fault::at(spot.line, it))?,
                spot,
            ));
        }
        // Among coloured squares, the black ones are the background.
        if all.iter().any(|it| it.1.mark.starts_with(marks::is_coloured_emoji)) {
            all.retain(|it| it.1.mark != "⬛");
        }
        if all.iter().any(|it| it.0 != Mark::Hollow) {
            all.retain(|it| it.0 != Mark::Hollow);
        }
        let marked = || all.iter().filter(|it| !matches!(it.0, Mark::Optional(_)));
        let is_bits = marked().all(|it| matches!(it.0, Mark::Zero | Mark::Coloured(1)));
        let has_zero = marked().any(|it| it.0 == Mark::Zero);
        let odd = marked().find(|it| it.0 == Mark::Other || it.0 == Mark::Zero);
        if let Some(&(kind, odd)) = odd.filter(|_| !is_bits || layout.has_dots) {
            let other = marked().find(|it| it.1.mark != odd.mark).map(|it| it.1);
            if other.is_some() || kind == Mark::Zero {
                let (line, other) = other.map_or((0, "."), |it| (it.line, it.mark));
                let [odd_mark, other] = [odd.mark, other].map(excerpt);
                let cause = format!(
                    "beside {other}, {odd_mark} may be a filled cell or an empty one; draw one \
                     shape with `#` and `.`. Letters for several pieces go in a file by themselves"
                );
                return Err(Fault::at(line.max(odd.line), cause));
            }
        }
        let is_mask = is_bits && (has_zero || layout.is_parted && !layout.has_dots);
        let mut figure = Figure::default();
        for &(mark, spot) in &all {
            let mark = if is_mask && mark == Mark::Coloured(1) { Mark::Filled } else { mark };
            figure.cells.extend(cell(self.grid.off_page(spot.at).unwrap_or(spot.at), mark));
            if figure.cells.len() + self.cells.len() > limits::CELLS {
                return Err(layout::too_many_cells(spot.line));
            }
        }
        let first = layout.spots.first().map(|spot| spot.line);
        figure.mask = first.filter(|_| is_mask && has_zero);
        if let Some(spacing) = layout.spacing {
            let is_solid = layout.is_even && layout.blank.is_none() && !layout.has_dots;
            let has_numbers = all.iter().any(|it| matches!(it.0, Mark::Zero | Mark::Coloured(_)));
            figure.is_spaced = !is_solid || has_numbers || all.len() < layout.spots.len();
            figure.doubt = first.filter(|_| !figure.is_spaced);
            if let Some(line) = figure.doubt.filter(|_| spacing > 2) {
                return Err(layout::unclear_space(line));
            }
        }
        Ok(figure)
    }
}

fn cell(at: Cell, mark: Mark) -> Option<TargetCell> {
    match mark {
        Mark::Empty | Mark::Zero => None,
        Mark::Filled | Mark::Other | Mark::Hollow => Some(TargetCell::new(at)),
        Mark::Coloured(colour) => Some(TargetCell { at, optional: false, colour }),
        Mark::Optional(colour) => Some(TargetCell { at, optional: true, colour }),
    }
}
