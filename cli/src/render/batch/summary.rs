//! What follows the rows of a family: their totals, and the recurrence of their counts.

use std::io::{self, Write};

use quader_engine::family::{Recurrence, Totals};
use quader_engine::{BigUint, Row};
use serde_json::value::RawValue;

use super::Style;
use crate::process::exit;
use crate::render::labels::counted;
use crate::render::table::grouped;

pub fn totals(totals: &Totals) -> String {
    let at_least = if totals.inexact > 0 { "at least " } else { "" };
    format!(
        "total: {}, {} solvable, {} unique; {at_least}{}, {at_least}{}",
        counted(totals.rows, "puzzle"),
        grouped(totals.solvable),
        grouped(totals.unique),
        counted(totals.solutions.clone(), "solution"),
        counted(totals.total.clone(), "packing"),
    )
}

/// Writes a line of prose where it cannot be taken for a row.
pub fn write_line(style: Style, line: &str, out: &mut dyn Write) -> io::Result<()> {
    match style {
        Style::Table => writeln!(out, "{line}")?,
        Style::BFile { .. } => writeln!(out, "# {line}")?,
        Style::Json | Style::Csv => exit::note(line),
    }
    Ok(())
}

/// The solutions and the totals of the rows, up to the first that has no exact count.
#[derive(Default)]
pub struct Sequences {
    terms: [Vec<BigUint>; 2],
    has_ended: bool,
}

#[derive(serde::Serialize)]
struct JsonRecurrence {
    coefficients: Vec<Box<RawValue>>,
    from: u64,
    confirmed_by: usize,
}

#[derive(serde::Serialize)]
struct JsonRecurrences {
    solutions_recurrence: Option<JsonRecurrence>,
    total_recurrence: Option<JsonRecurrence>,
}

impl Sequences {
    pub fn add(&mut self, row: &Row) {
        match row.outcome.counts().filter(|_| !self.has_ended) {
            Some((solutions, total)) => {
                self.terms[0].push(solutions);
                self.terms[1].push(total);
            }
            None => self.has_ended = true,
        }
    }

    /// `offset` is the number of the first row.
    pub fn write_recurrences(
        &self,
        style: Style,
        offset: u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let found = self.terms.each_ref().map(|terms| Recurrence::find(terms, offset));
        if let Style::Json = style {
            let json = |it: Recurrence| {
                let digits = it.coefficients.iter().map(|it| RawValue::from_string(it.to_string()));
                let coefficients = digits.flatten().collect();
                JsonRecurrence { coefficients, from: it.from, confirmed_by: it.confirmed_by }
            };
            let [solutions_recurrence, total_recurrence] = found.map(|it| it.map(json));
            serde_json::to_writer(
                &mut *out,
                &JsonRecurrences { solutions_recurrence, total_recurrence },
            )?;
            return writeln!(out);
        }
        let is_one = self.terms[0] == self.terms[1] || matches!(style, Style::BFile { .. });
        for (name, found) in
            ["solutions", "packings"].into_iter().zip(found).take(2 - usize::from(is_one))
        {
            let words = match found {
                Some(it) => {
                    format!("{it}, confirmed by {}", counted(it.confirmed_by, "further term"))
                }
                None => format!(
                    "no linear recurrence is confirmed by {}",
                    counted(self.terms[0].len(), "term")
                ),
            };
            write_line(style, &format!("{name}: {words}"), out)?;
        }
        Ok(())
    }
}
