//! The rows of a batch, as a table, JSON lines, CSV or a b-file, written as they come.

pub mod summary;

use std::io::Write;

use anyhow::Result;
use quader_engine::apart::Levels;
use quader_engine::json::{self, Row};
use quader_engine::{BigUint, End, Moves, Options};

use super::table::{grouped, inert};
use crate::files::input::printable;

/// The columns of the table and of CSV, with the widths that the table starts from.
const COLUMNS: [(&str, usize); 13] = [
    ("name", 24),
    ("status", 10),
    ("solutions", 9),
    ("total", 11),
    ("apart", 7),
    ("level", 5),
    ("with_turns", 10),
    ("turn_level", 10),
    ("value", 5),
    ("bound", 5),
    ("seconds", 7),
    ("by_copies", 0),
    ("error", 0),
];

#[derive(Clone, Copy)]
pub enum Style {
    Table,
    Json,
    Csv,
    /// The OEIS's form of a sequence, with the number of its next term.
    BFile {
        next: u64,
    },
}

/// Ends a b-file, which has no way to leave a term out.
#[derive(Debug, thiserror::Error)]
#[error("the b-file ends before term {number}, {name}: {cause}")]
pub struct Gap {
    number: u64,
    name: String,
    cause: String,
    pub is_error: bool,
}

/// What a table or CSV shows of `row` in `column`.
fn cell(row: Row, column: &str, is_table: bool) -> String {
    let text = if is_table { printable } else { inert };
    let number = |number: Option<BigUint>, is_bound: bool| match number {
        None => if is_table { "-" } else { "" }.into(),
        Some(it) if !is_table => it.to_string(),
        Some(it) => format!("{}{}", if is_bound { ">= " } else { "" }, grouped(it)),
    };
    let slides = row.whole().and_then(|count| count.apart.as_ref());
    let turns = slides.and_then(Levels::with_turns);
    let top_level = |levels: Option<&Levels>| Some(levels?.iter().next_back()?.0.into());
    let apart = |levels: Option<&Levels>, has_limit: bool| match row.whole() {
        Some(_) => number(levels.map(|it| it.apart().into()), false),
        None => number(row.count().filter(|_| has_limit).map(|_| row.0.found()), true),
    };
    match column {
        "name" => text(&row.0.puzzle),
        "status" => row.status().into(),
        "solutions" => number(row.count().map(|it| it.solutions.clone()), row.whole().is_none()),
        "total" => number(row.whole().map(|it| it.total.clone()), false),
        "apart" => apart(slides, row.0.moves != Moves::Turns),
        "level" => number(top_level(slides), false),
        "with_turns" => apart(turns, row.0.moves == Moves::Turns),
        "turn_level" => number(top_level(turns), false),
        "value" => number(row.0.best.as_ref().and_then(|best| Some(best.value?.into())), false),
        "bound" => number(row.0.best.as_ref().and_then(|best| Some(best.bound?.into())), false),
        "by_copies" => {
            let all = row.0.by_copies.iter().flatten().filter(|_| row.whole().is_some());
            Vec::from_iter(all.map(|(copies, packings)| format!("{copies}={packings}"))).join(" ")
        }
        "seconds" => format!("{:.*}", if is_table { 3 } else { 6 }, row.seconds()),
        _ => text(row.error().unwrap_or("")),
    }
}

pub struct Printer {
    style: Style,
    has_heading: bool,
    /// Later rows are unknown, so the table's columns start roomy and only ever widen.
    columns: Vec<(&'static str, usize)>,
}

impl Printer {
    pub fn new(style: Style, options: &Options, is_best: bool) -> Self {
        let is_shown = |column: &(&str, _)| match column.0 {
            "apart" | "level" => options.take_apart,
            "with_turns" | "turn_level" => options.take_apart && options.moves != Moves::Slides,
            "by_copies" => options.by_copies.is_some(),
            "solutions" | "total" => !is_best,
            "value" | "bound" => is_best,
            _ => true,
        };
        let mut columns = Vec::from_iter(COLUMNS.into_iter().filter(is_shown));
        // Scripts may know the other columns by their places.
        columns.sort_by_key(|column| matches!(style, Style::Csv) && column.0.contains("turn"));
        Self { style, has_heading: false, columns }
    }

    /// Writes whole rows with a single call, so that a reader never sees half of one.
    pub fn write(&mut self, out: &mut dyn Write, rows: &[Row]) -> Result<()> {
        let mut text = Vec::new();
        let written = self.format(&mut text, rows);
        out.write_all(&text)?;
        out.flush()?;
        written
    }

    fn format(&mut self, text: &mut Vec<u8>, rows: &[Row]) -> Result<()> {
        /// One very long name shifts its own row, not all that follow.
        const WIDEST: usize = 72;
        match &mut self.style {
            Style::BFile { next } => {
                for Row(row) in rows {
                    let (cause, is_error) = match &row.end {
                        End::Failed(cause) => (cause.as_str(), true),
                        End::Undecided => ("it ran out of memory", false),
                        end if !end.is_complete() => ("it ran out of time", false),
                        _ => {
                            writeln!(
                                text,
                                "{} {}",
                                std::mem::replace(next, *next + 1),
                                row.found()
                            )?;
                            continue;
                        }
                    };
                    Err(Gap {
                        number: *next,
                        name: row.puzzle.clone(),
                        cause: cause.into(),
                        is_error,
                    })?;
                }
            }
            Style::Json => rows.iter().try_for_each(|row| writeln!(text, "{}", json::line(row)))?,
            Style::Csv => {
                let mut csv = csv::Writer::from_writer(text);
                self.lines(rows, false).iter().try_for_each(|line| csv.write_record(line))?;
                csv.flush()?;
            }
            Style::Table => {
                let lines = self.lines(rows, true);
                for (column, cell) in lines.iter().flat_map(|line| line.iter().enumerate()) {
                    let width = &mut self.columns[column].1;
                    *width = cell.chars().count().min(WIDEST).max(*width);
                }
                let padded = |(&(name, width), cell): (&(&str, usize), &String)| match name {
                    "name" | "status" | "by_copies" | "error" => format!("{cell:width$}"),
                    _ => format!("{cell:>width$}"),
                };
                for line in &lines {
                    let cells = Vec::from_iter(self.columns.iter().zip(line).map(padded));
                    writeln!(text, "{}", cells.join("  ").trim_end())?;
                }
            }
        }
        Ok(())
    }

    /// The cells of `rows`, after the heading if that is still to come.
    fn lines(&mut self, rows: &[Row], is_table: bool) -> Vec<Vec<String>> {
        let is_first = !std::mem::replace(&mut self.has_heading, true);
        let names = || self.columns.iter().map(|column| column.0);
        let cells = |&row: &Row| names().map(|name| cell(row, name, is_table)).collect();
        is_first
            .then(|| names().map(String::from).collect())
            .into_iter()
            .chain(rows.iter().map(cells))
            .collect()
    }
}
