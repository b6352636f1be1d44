//! The rows of a batch, as a table, JSON lines, CSV or a b-file, written as they come.

pub mod summary;

use std::io::Write;

use anyhow::Result;
use quader_engine::{Outcome, Row};
use serde::Serialize;

use super::levels::LevelReport;
use super::number::Number;
use super::table::{grouped, inert};
use crate::files::input::printable;

/// The columns of the table and of CSV, with the widths that the table starts from.
const COLUMNS: [Column; 8] = [
    Column::new("name", 24, |row| Value::Text(row.name)),
    Column::new("status", 10, |row| Value::Text(row.status)),
    Column::new("solutions", 9, |row| Value::Found(row.solutions.clone())),
    Column::new("total", 11, |row| Value::Exact(row.total.clone())),
    Column::new("apart", 7, |row| Value::Found(row.apart().map(Number::from))).if_apart(),
    Column::new("level", 5, |row| Value::Exact(row.top_level().map(Number::from))).if_apart(),
    Column::new("seconds", 7, |row| Value::Seconds(row.seconds)),
    Column::new("error", 0, |row| Value::Text(row.error.unwrap_or(""))),
];

struct Column {
    name: &'static str,
    width: usize,
    value: for<'a> fn(&Fields<'a>) -> Value<'a>,
    needs_apart: bool,
}

impl Column {
    const fn new(
        name: &'static str,
        width: usize,
        value: for<'a> fn(&Fields<'a>) -> Value<'a>,
    ) -> Self {
        Self { name, width, value, needs_apart: false }
    }

    const fn if_apart(self) -> Self {
        Self { needs_apart: true, ..self }
    }
}

enum Value<'a> {
    Text(&'a str),
    /// A lower bound, if the search stopped at its limit.
    Found(Option<Number>),
    Exact(Option<Number>),
    Seconds(f64),
}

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

#[derive(Default, Serialize)]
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

    fn apart(&self) -> Option<u64> {
        match self.apart.as_ref()? {
            Apart::Counted(report) => Some(report.apart),
            Apart::Unfinished { apart, .. } => *apart,
        }
    }

    fn top_level(&self) -> Option<u32> {
        let Some(Apart::Counted(report)) = &self.apart else { return None };
        report.levels.keys().last().copied()
    }

    fn table_cell(&self, column: &Column) -> String {
        match (column.value)(self) {
            Value::Text(text) => printable(text),
            Value::Found(Some(it)) if self.status == "limit" => format!(">= {}", grouped(it)),
            Value::Found(it) | Value::Exact(it) => it.map_or("-".into(), grouped),
            Value::Seconds(seconds) => format!("{seconds:.3}"),
        }
    }

    fn csv_cell(&self, column: &Column) -> String {
        match (column.value)(self) {
            Value::Text(text) => inert(text).to_string(),
            Value::Found(it) | Value::Exact(it) => it.map_or(String::new(), |it| it.to_string()),
            Value::Seconds(seconds) => format!("{seconds:.6}"),
        }
    }
}

pub struct Printer {
    style: Style,
    takes_apart: bool,
    has_heading: bool,
    /// Later rows are unknown, so the table's columns start roomy and only ever widen.
    columns: Vec<Column>,
}

impl Printer {
    pub fn new(style: Style, takes_apart: bool) -> Self {
        let columns = COLUMNS.into_iter().filter(|it| takes_apart || !it.needs_apart).collect();
        Self { style, takes_apart, has_heading: false, columns }
    }

    /// Writes whole rows with a single call, so that a reader never sees half of one.
    pub fn write<'a>(
        &mut self,
        out: &mut dyn Write,
        rows: impl Iterator<Item = &'a Row>,
    ) -> Result<()> {
        let names = self.columns.iter().map(|column| String::from(column.name));
        let heading = (!std::mem::replace(&mut self.has_heading, true)).then(|| names.collect());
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
                let cells =
                    |row: Fields| Vec::from_iter(self.columns.iter().map(|it| row.csv_cell(it)));
                for line in heading.into_iter().chain(rows.map(cells)) {
                    csv.write_record(line)?;
                }
                csv.flush()?;
            }
            Style::Table => {
                let cells =
                    |row: Fields| self.columns.iter().map(|it| row.table_cell(it)).collect();
                let lines = Vec::from_iter(heading.into_iter().chain(rows.map(cells)));
                self.write_table(&mut text, &lines)?;
            }
        }
        out.write_all(&text)?;
        Ok(out.flush()?)
    }

    fn write_table(&mut self, out: &mut dyn Write, lines: &[Vec<String>]) -> Result<()> {
        /// One very long name shifts its own row, not all that follow.
        const WIDEST: usize = 72;
        for line in lines {
            for (column, cell) in self.columns.iter_mut().zip(line) {
                column.width = cell.chars().count().min(WIDEST).max(column.width);
            }
        }
        let padded = |(&Column { width, value, .. }, cell): (&Column, &String)| match value(
            &Fields::default(),
        ) {
            Value::Text(_) => format!("{cell:width$}"),
            _ => format!("{cell:>width$}"),
        };
        for line in lines {
            let cells = Vec::from_iter(self.columns.iter().zip(line).map(padded));
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}
