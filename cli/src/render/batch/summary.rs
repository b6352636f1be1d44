//! What follows the rows of a family: their totals, and the recurrence of their counts.

use std::io::{self, Write};

use quader_engine::{Count, Recurrences, Summary, json};

use super::Style;
use crate::process::exit;
use crate::render::labels::counted;
use crate::render::table::grouped;

pub fn totals(totals: &Summary, count: &Count) -> String {
    let at_least = if totals.inexact > 0 { "at least " } else { "" };
    format!(
        "total: {}, {} solvable, {} unique; {at_least}{}, {at_least}{}",
        counted(totals.rows, "puzzle"),
        grouped(totals.solvable),
        grouped(totals.unique),
        counted(count.solutions.clone(), "solution"),
        counted(count.total.clone(), "packing"),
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

pub fn write_recurrences(found: &Recurrences, style: Style, out: &mut dyn Write) -> io::Result<()> {
    if let Style::Json = style {
        return writeln!(out, "{}", json::line(found));
    }
    let both = [("solutions", &found.solutions_recurrence), ("packings", &found.total_recurrence)];
    let has_total = found.has_total && !matches!(style, Style::BFile { .. });
    for (name, recurrence) in both.into_iter().take(1 + usize::from(has_total)) {
        let why = if found.is_too_short { "; the range is too short for these pieces" } else { "" };
        let words = match recurrence {
            Some(it) => format!("{it}, confirmed by {}", counted(it.confirmed_by, "further term")),
            None => format!(
                "no linear recurrence is confirmed by {}{why}",
                counted(found.terms, "term")
            ),
        };
        write_line(style, &format!("{name}: {words}"), out)?;
    }
    Ok(())
}
