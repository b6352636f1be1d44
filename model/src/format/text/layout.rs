//! Finds the column, row and layer of each mark in the rows of a drawing.

use std::collections::BTreeMap;

use super::marks::{self, LONG_DASHES};
use super::pasted::Row;
use super::{comment, lists};
use crate::format::error::{Fault, excerpt};
use crate::{Cell, Grid, limits};

/// Zeros and hollow squares are kept too, so a shape within the limit can have many marks.
const MOST_MARKS: usize = 64 * limits::CELLS;

const NUMBERED: &str = "these numbers may count the columns or rows, or be colours or cells; \
                        leave them out, or write the rows with nothing between their cells";

/// A mark that is not plainly empty.
pub(super) struct Spot<'a> {
    pub at: Cell,
    pub mark: &'a str,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub spots: Vec<Spot<'a>>,
    /// Whether a dot or the like stands for an empty cell.
    pub has_dots: bool,
    /// Whether spaces, tabs or commas part the marks.
    pub is_parted: bool,
    /// If it is spaces that part them, how many columns each mark takes.
    pub spacing: Option<usize>,
    /// Whether all rows have as many marks.
    pub is_even: bool,
    /// The first line in which a space was taken for an empty cell.
    pub blank: Option<usize>,
}

/// One row of one layer.
struct Part<'a> {
    text: &'a str,
    start: Cell,
    line: usize,
    /// How many layers stand to its left.
    place: usize,
}

impl<'a> Layout<'a> {
    pub fn of(rows: &'a [Row], grid: Grid, is_version_1: bool) -> Result<Self, Fault> {
        let parts = parts(rows, is_version_1)?;
        let mut layout = Self::default();
        if grid == Grid::Hexagons {
            layout.add_hexagons(&parts)?;
            return Ok(layout);
        }
        let inner = |sign: &char| parts.iter().any(|part| part.text.trim().contains(*sign));
        let is_flat = parts.iter().all(|part| part.start.z == 0);
        let has_tabbed_start = || {
            is_flat
                && parts.iter().any(|part| part.text.starts_with('\t'))
                && parts.iter().any(|part| indent(part) != indent(&parts[0]))
        };
        match [',', ';', '\t'].into_iter().find(inner).or(has_tabbed_start().then_some('\t')) {
            Some(separator) => layout.add_fields(&parts, separator)?,
            None => layout.add_columns(&parts, is_flat, is_version_1)?,
        }
        if !is_version_1 || layout.is_parted {
            layout.refuse_numbering(rows)?;
        }
        Ok(layout)
    }

    fn add(&mut self, part: &Part, at: Cell, mark: &'a str) -> Result<(), Fault> {
        if mark.chars().all(marks::is_empty) && mark.chars().nth(1).is_none() {
            self.has_dots |= !mark.is_empty();
        } else if self.spots.len() == MOST_MARKS {
            return Err(too_many_cells(part.line));
        } else {
            self.spots.push(Spot { at, mark, line: part.line });
        }
        Ok(())
    }

    /// Takes rows from a spreadsheet, in which an empty field is an empty cell.
    fn add_fields(&mut self, parts: &[Part<'a>], separator: char) -> Result<(), Fault> {
        self.is_parted = true;
        for part in parts {
            let after_bar = part.text.trim_start_matches(' ').strip_prefix(separator);
            let text = after_bar.filter(|_| part.place > 0).unwrap_or(part.text);
            for (x, field) in (0..).zip(text.split(separator)) {
                self.add(part, part.start + Cell::new(x, 0, 0), field.trim())?;
            }
        }
        Ok(())
    }

    /// Takes rows in which each mark stands in its column, next to the last or evenly spaced.
    fn add_columns(
        &mut self,
        parts: &[Part<'a>],
        is_flat: bool,
        is_version_1: bool,
    ) -> Result<(), Fault> {
        // Version 1 lets each band of layers have its own margin.
        let key = |it: &Part| if it.place > 0 || is_version_1 { it.start.z } else { 0 };
        let mut margins = BTreeMap::<_, usize>::new();
        for part in parts {
            let margin = margins.entry(key(part)).or_insert(usize::MAX);
            *margin = indent(part).min(*margin);
        }
        let columns = |part: &Part<'a>| {
            let margin = margins[&key(part)];
            marks::in_columns(part.text).map(move |(column, mark)| (column - margin, mark))
        };
        let step = parts.iter().flat_map(columns).fold(0, |step, it| divisor(step, it.0)).max(1);
        (self.is_parted, self.spacing) = (step > 1, (step > 1).then_some(step));
        let mut lengths = Vec::new();
        for part in parts {
            let mut length = 0;
            for (column, mark) in columns(part) {
                self.blank = self.blank.or((column / step > length).then_some(part.line));
                length = column / step + 1;
                self.add(part, part.start + Cell::new((column / step) as i32, 0, 0), mark)?;
            }
            lengths.push(length);
        }
        self.is_even = lengths.windows(2).all(|pair| pair[0] == pair[1]);
        // Other signs are wider than a space in most fonts.
        let is_narrow = |spot: &Spot| spot.mark != "0" && spot.mark.is_ascii() || spot.mark == "█";
        let may_be_blank = is_flat && !self.has_dots && self.spots.iter().all(is_narrow);
        let dashed = parts.iter().find(|part| part.text.contains(LONG_DASHES));
        match (self.blank.filter(|_| !may_be_blank), dashed.filter(|_| !self.is_even)) {
            (Some(line), _) => Err(unclear_space(line)),
            (_, Some(part)) => {
                let cause =
                    "a long dash may stand for one empty cell or for two; write `.` for each";
                Err(Fault::at(part.line, cause))
            }
            _ => Ok(()),
        }
    }

    /// Takes rows of hexagons, in which spaces count.
    fn add_hexagons(&mut self, parts: &[Part<'a>]) -> Result<(), Fault> {
        let mut first = (-1, 0);
        for part in parts {
            let here = |cause| Fault::at(part.line, cause);
            if part.text.contains('\t') || part.text.len() > 8 * limits::CELLS || part.place > 0 {
                return Err(here(
                    "a row of hexagons has a tab or a bar in it, or is too long; space it with spaces",
                ));
            }
            if first.0 != part.start.z {
                first = (part.start.z, indent(part) as i32);
            }
            for (column, mark) in marks::in_columns(part.text) {
                let at = part.start + Cell::new(column as i32 - first.1, 0, 0);
                if Grid::Hexagons.off_page(at).is_none() {
                    return Err(here(
                        "hexagons are drawn a space apart, as in `# # #`, \
                         and each row stands in the gaps of the one above",
                    ));
                }
                self.add(part, at, mark)?;
            }
        }
        Ok(())
    }

    /// Refuses numbers that may count layers, rows or columns, or be coordinates.
    fn refuse_numbering(&self, rows: &[Row]) -> Result<(), Fault> {
        let digit = |text: &str| text.parse::<i32>().ok().filter(|_| text.len() == 1);
        if self.spots.iter().all(|spot| digit(spot.mark).is_none()) {
            return Ok(());
        }
        let rises = |numbers: &[i32]| {
            numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
        };
        let is_lone = |row: &&Row| row.1.split('|').all(|part| digit(part.trim()).is_some());
        let (lone, others): (Vec<_>, Vec<_>) = rows.iter().partition(is_lone);
        let is_wide = |part: &str| marks::in_columns(part).nth(1).is_some();
        if let Some(first) =
            lone.first().filter(|first| Some(first.0) != rows.last().map(|it| it.0))
            && others.iter().any(|row| !is_rule(&row.1) && row.1.split('|').any(is_wide))
        {
            let numbers = lone.iter().flat_map(|row| row.1.split('|'));
            let numbers = Vec::from_iter(numbers.filter_map(|part| digit(part.trim())));
            if rises(&numbers) || !others.iter().any(|it| it.1.contains(|c: char| c.is_numeric())) {
                let cause = "a number on its own may be that of a layer, or a coloured cell; \
                             put `---` between layers, or a `.` after the cell";
                return Err(Fault::at(first.0, cause));
            }
        }
        if !self.is_parted {
            return Ok(());
        }
        let by_row = self.spots.chunk_by(|a, b| (a.line, a.at.y) == (b.line, b.at.y));
        let has_corner = || by_row.clone().any(|row| row[0].at.x < self.spots[0].at.x);
        let numbers = |row: &[Spot]| row.iter().map(|it| it.mark.parse().ok()).collect();
        let cause = match by_row.clone().map(numbers).collect::<Option<Vec<Vec<i32>>>>() {
            Some(all) if !self.has_dots && lists::are_plainly_cells(&all) => {
                "these numbers may be a matrix or the coordinates of cells; \
                 draw with `#` and `.`, or write `cells 0,0 1,0`"
            }
            // A matrix with a 0 has no gaps, but a table's headings leave its corner empty.
            Some(all) if all.concat().contains(&0) && has_corner() => NUMBERED,
            Some(_) => return Ok(()),
            None => {
                let top = by_row.clone().take(1).flatten().map(|spot| digit(spot.mark));
                let left = by_row.filter_map(|row| digit(row[0].mark));
                let top: Option<Vec<_>> = top.collect();
                if !rises(&top.unwrap_or_default()) && !rises(&Vec::from_iter(left)) {
                    return Ok(());
                }
                NUMBERED
            }
        };
        Err(Fault::at(self.spots[0].line, cause))
    }
}

/// Cuts the rows into their layers, which follow one another or stand side by side.
fn parts<'a>(rows: &'a [Row], is_version_1: bool) -> Result<Vec<Part<'a>>, Fault> {
    let dashed = rows.iter().find(|row| row.1.contains('-') && !is_rule(&row.1));
    let dashed_width = dashed.map(|row| row.1.trim().chars().count());
    let (mut parts, mut start, mut across) = (Vec::new(), Cell::default(), 0);
    let (mut has_gap, mut last_label) = (false, None);
    for (index, (line, row)) in rows.iter().enumerate() {
        let (here, text) = (|cause: &str| Fault::at(*line, cause), row.trim());
        let label = comment::layer_number(text);
        if label.is_some_and(|new| last_label.replace(new).is_some_and(|old| old + 1 != new)) {
            return Err(here("the layers must be numbered in order, from the bottom up"));
        }
        let is_dashed_row = text.starts_with('-') && dashed_width == Some(text.len());
        if text.is_empty() {
            has_gap = start.y > 0;
            continue;
        } else if label.is_some() || is_rule(text) && !is_dashed_row {
            (start, across, has_gap) = (Cell::new(0, 0, start.z + across), 0, false);
            continue;
        } else if has_gap {
            return Err(here(
                "a blank line or a layer's heading splits this drawing; put `---` between layers, \
                 `piece` before a new piece, or `.` in an empty row",
            ));
        }
        let is_all = |pair: &str| {
            text.contains(pair) && text.chars().all(|c| pair.contains(c) || "| ".contains(c))
        };
        if start.y > 0 && index + 1 < rows.len() && (is_all("--") || is_all("__") && !is_version_1)
        {
            return Err(here(&format!(
                "{} may be an empty row or a line between layers; \
                 write dots for the row, or `===` between layers",
                excerpt(text)
            )));
        }
        for (place, text) in row.split('|').enumerate() {
            if place > limits::CELLS || parts.len() == 4 * MOST_MARKS {
                return Err(too_many_cells(*line));
            }
            across = across.max(place as i32 + 1);
            let start = start + Cell::new(0, 0, place as i32);
            parts.extend((!text.trim().is_empty()).then_some(Part {
                text,
                start,
                line: *line,
                place,
            }));
        }
        start.y += 1;
    }
    Ok(parts)
}

/// Whether `row` is a line between two layers.
fn is_rule(row: &str) -> bool {
    let row = row.trim();
    row.len() >= 3 && ['-', '=', '─'].into_iter().any(|sign| row.chars().all(|c| c == sign))
}

fn indent(part: &Part) -> usize {
    part.text.chars().take_while(|c| c.is_whitespace()).count()
}

/// The greatest common divisor.
fn divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { divisor(b, a % b) }
}

pub(super) fn unclear_space(line: usize) -> Fault {
    let cause = "a space in this row, or its being indented, may stand for an empty cell, part two \
                 layers or mean nothing; write `.` for an empty cell and `|` between layers";
    Fault::at(line, cause)
}

pub(super) fn too_many_cells(line: usize) -> Fault {
    Fault::at(line, format!("the shape has too many cells; the limit is {}", limits::CELLS))
}
