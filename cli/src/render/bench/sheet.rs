//! A titled table that can be written for a terminal or as Markdown.

use std::io::{self, Write};

use crate::files::input::printable;
use crate::render::table::{Align, write_table};

pub struct Sheet {
    pub title: &'static str,
    pub note: String,
    pub columns: Vec<(&'static str, Align)>,
    pub rows: Vec<Vec<String>>,
}

/// Columns of words, then of figures, then of words again.
pub fn columns(
    before: &[&'static str],
    figures: &[&'static str],
    after: &[&'static str],
) -> Vec<(&'static str, Align)> {
    let groups = [(before, Align::Left), (figures, Align::Right), (after, Align::Left)];
    groups.iter().flat_map(|&(names, align)| names.iter().map(move |&name| (name, align))).collect()
}

impl Sheet {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n{}\n", self.title, printable(&self.note))?;
        let clean = |row: &Vec<String>| row.iter().map(|text| printable(text)).collect();
        write_table(out, &self.columns, &self.rows.iter().map(clean).collect::<Vec<_>>())
    }

    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "## {}\n\n{}\n", self.title, self.note)?;
        let heading = self.columns.iter().map(|column| column.0.into()).collect();
        let rule = |column: &(_, Align)| match column.1 {
            Align::Left => "---".into(),
            Align::Right => "--:".into(),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(|text| plain(text)).collect());
        for row in [heading, self.columns.iter().map(rule).collect::<Vec<String>>()]
            .into_iter()
            .chain(rows)
        {
            writeln!(out, "| {} |", row.join(" | "))?;
        }
        Ok(())
    }
}

/// Text that Markdown shows as it is.
fn plain(text: &str) -> String {
    let escape = |c| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escape).collect()
}
