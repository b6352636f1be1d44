//! Plain tables for a terminal.

use std::io::{self, Write};

pub use quader_draw::labels::grouped;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Text for a CSV cell: a spreadsheet would run one that starts like a formula.
pub fn inert(text: &str) -> String {
    let quote = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{text}")
}

/// Writes a heading and the rows, each column as wide as its widest entry.
pub fn write_table(
    out: &mut dyn Write,
    columns: &[(&str, Align)],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let heading: Vec<String> = columns.iter().map(|column| column.0.into()).collect();
    let lines = || std::iter::once(&heading).chain(rows);
    let width = |column: usize| lines().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns.len()).map(width).collect();
    for row in lines() {
        let padded =
            row.iter().zip(columns).zip(&widths).map(|((text, column), &width)| match column.1 {
                Align::Left => format!("{text:<width$}"),
                Align::Right => format!("{text:>width$}"),
            });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
