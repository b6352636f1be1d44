//! The rows of a batch, as a table, JSON lines, CSV or a b-file, written as they come.

pub mod summary;

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use quader_engine::{Outcome, Row};
use serde::Serialize;

use super::levels::LevelReport;
use super::number::Number;
use super::table::{grouped, inert};
use crate::input::printable;

const COLUMNS: [&str; 8] =
    ["name", "status", "solutions", "total", "apart", "level", "seconds", "error"];
/// The columns that only a batch that takes apart has.
const APART_COLUMNS: Range<usize> = 4..6;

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
#[error("the b-file ends before term {number}, {name}: {}", cause.as_deref().unwrap_or("it ran out of time"))]
pub struct Gap {
    number: u64,
    name: String,
    pub cause: Option<String>,
}

#[derive(Serialize)]
struct Fields<'a> {
    name: &'a str,
    status: &'static str,
    solutions: Option<Number>,
    total: Option<Number>,
    #[serde(flatten)]
    apart: Option<Apart>,
    seconds: f64,
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Apart {
    Counted(LevelReport),
    /// The limit, if the search stopped there.
    Unfinished {
        apart: Option<u64>,
        levels: (),
    },
}

impl<'a> Fields<'a> {
    fn of(row: &'a Row, takes_apart: bool) -> Self {
        let (status, solutions, total, error) = match &row.outcome {
            &Outcome::Counted { solutions, total } => {
                ("complete", Some(solutions.into()), Some(total.into()), None)
            }
            Outcome::Big { solutions, total } => {
                ("complete", Some(solutions.clone().into()), Some(total.clone().into()), None)
            }
            Outcome::TakenApart { solutions, total, apart, .. } => {
                let status = if apart.undecided() > 0 { "undecided" } else { "complete" };
                (status, Some((*solutions).into()), Some((*total).into()), None)
            }
            &Outcome::AtLeast(limit) => ("limit", Some(limit.into()), None, None),
            Outcome::Failed(cause) => ("error", None, None, Some(cause.as_str())),
            _ => ("incomplete", None, None, None),
        };
        let seconds = row.time.as_nanos().div_ceil(1000) as f64 / 1e6;
        let apart = takes_apart.then(|| match &row.outcome {
            Outcome::TakenApart { apart, .. } => Apart::Counted(LevelReport::new(apart, 1)),
            &Outcome::AtLeast(limit) => Apart::Unfinished { apart: Some(limit), levels: () },
            _ => Apart::Unfinished { apart: None, levels: () },
        });
        Self { name: &row.name, status, solutions, total, apart, seconds, error }
    }

    /// The solutions, the total, the solutions that come apart, and their highest level.
    fn numbers(&self) -> [Option<String>; 4] {
        let (apart, level) = match &self.apart {
            Some(Apart::Counted(report)) => {
                (Some(report.apart), report.levels.keys().last().copied())
            }
            Some(Apart::Unfinished { apart, .. }) => (*apart, None),
            None => (None, None),
        };
        [
            self.solutions.clone(),
            self.total.clone(),
            apart.map(Number::from),
            level.map(Number::from),
        ]
        .map(|number| Some(number?.to_string()))
    }

    fn table_cells(&self) -> [String; 8] {
        let [solutions, total, apart, level] =
            self.numbers().map(|number| number.map_or("-".into(), grouped));
        let at_least = if self.status == "limit" { ">= " } else { "" };
        let [solutions, apart] = [solutions, apart].map(|number| format!("{at_least}{number}"));
        let [name, error] = [self.name, self.error.unwrap_or("")].map(printable);
        [
            name,
            self.status.into(),
            solutions,
            total,
            apart,
            level,
            format!("{:.3}", self.seconds),
            error,
        ]
    }

    fn csv_cells(&self) -> [String; 8] {
        let [solutions, total, apart, level] = self.numbers().map(Option::unwrap_or_default);
        let [name, error] =
            [self.name, self.error.unwrap_or("")].map(|text| inert(text).to_string());
        [
            name,
            self.status.into(),
            solutions,
            total,
            apart,
            level,
            format!("{:.6}", self.seconds),
            error,
        ]
    }
}

pub struct Printer {
    style: Style,
    takes_apart: bool,
    has_heading: bool,
    /// Later rows are unknown, so the table's columns start roomy and only ever widen.
    widths: [usize; 7],
}

impl Printer {
    pub fn new(style: Style, takes_apart: bool) -> Self {
        Self { style, takes_apart, has_heading: false, widths: [24, 10, 9, 11, 7, 5, 7] }
    }

    /// Writes whole rows with a single call, so that a reader never sees half of one.
    pub fn write<'a>(
        &mut self,
        out: &mut dyn Write,
        rows: impl Iterator<Item = &'a Row>,
    ) -> Result<()> {
        let heading =
            (!std::mem::replace(&mut self.has_heading, true)).then(|| COLUMNS.map(String::from));
        let takes_apart = self.takes_apart;
        let (rows, mut text) = (rows.map(|row| Fields::of(row, takes_apart)), Vec::new());
        match &mut self.style {
            Style::BFile { next } => {
                for Fields { name, solutions, error, .. } in rows {
                    let Some(term) = solutions else {
                        out.write_all(&text)?;
                        let (name, cause) = (name.into(), error.map(String::from));
                        return Err(Gap { number: *next, name, cause }.into());
                    };
                    writeln!(text, "{next} {term}")?;
                    *next += 1;
                }
            }
            Style::Json => {
                for row in rows {
                    serde_json::to_writer(&mut text, &row)?;
                    text.push(b'\n');
                }
            }
            Style::Csv => {
                let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(&mut text);
                for line in heading.into_iter().chain(rows.map(|row| row.csv_cells())) {
                    csv.write_record(self.columns().map(|column| &line[column]))?;
                }
                csv.flush()?;
            }
            Style::Table => {
                let lines: Vec<_> =
                    heading.into_iter().chain(rows.map(|row| row.table_cells())).collect();
                self.write_table(&mut text, &lines)?;
            }
        }
        out.write_all(&text)?;
        Ok(out.flush()?)
    }

    fn write_table(&mut self, out: &mut dyn Write, lines: &[[String; 8]]) -> Result<()> {
        /// One very long name shifts its own row, not all that follow.
        const WIDEST: usize = 72;
        for line in lines {
            for (width, cell) in self.widths.iter_mut().zip(line) {
                *width = cell.chars().count().min(WIDEST).max(*width);
            }
        }
        for line in lines {
            let cell = |column: usize| match (&line[column], self.widths.get(column)) {
                (cell, Some(&width)) if column < 2 => format!("{cell:width$}"),
                (cell, Some(&width)) => format!("{cell:>width$}"),
                (cell, None) => cell.clone(),
            };
            writeln!(
                out,
                "{}",
                self.columns().map(cell).collect::<Vec<_>>().join("  ").trim_end()
            )?;
        }
        Ok(())
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        (0..COLUMNS.len()).filter(|column| self.takes_apart || !APART_COLUMNS.contains(column))
    }
}
