//! An hourglass answer for the terminal.

use std::io::{self, Write};

use quader_solvers_small::hourglass::{Answer, Moment, Puzzle};

use super::Report;

const LEGEND: &str = "Under each glass: the minutes of sand on top (before -> after turning).";

pub fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for sentence in report.summary() {
        writeln!(out, "{sentence}")?;
    }
    let Answer::Plan(plan) = report.answer else { return Ok(()) };

    let header = [&["time".to_owned()], &report.names[..]].concat();
    let mut widths: Vec<_> = header.iter().map(String::len).collect();
    for moment in &plan.timeline {
        for (width, cell) in widths.iter_mut().zip(cells(moment)) {
            *width = cell.len().max(*width);
        }
    }
    writeln!(out)?;
    write_row(out, &header, &widths, "what to do")?;
    for moment in &plan.timeline {
        write_row(out, &cells(moment), &widths, &report.instruction(plan, moment))?;
    }
    writeln!(out, "\n{LEGEND}")
}

pub fn summary_row(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}", report.summary().join(" "))
}

/// The puzzle as a line that `--file` reads.
pub fn as_listed(puzzle: &Puzzle, prep: bool) -> String {
    let glasses: String = puzzle.glasses().iter().map(|glass| format!("{glass} ")).collect();
    format!("{glasses}-> {}{}", puzzle.target(), if prep { " prep" } else { "" })
}

/// The time, then the sand in each glass.
pub(super) fn cells(moment: &Moment) -> Vec<String> {
    let sand = moment.sand.iter().zip(&moment.sand_after).enumerate().map(|(glass, (old, new))| {
        if moment.turn.contains(&glass) { format!("{old} -> {new}") } else { old.to_string() }
    });
    [moment.time.to_string()].into_iter().chain(sand).collect()
}

fn write_row(
    out: &mut impl Write,
    cells: &[String],
    widths: &[usize],
    last: &str,
) -> io::Result<()> {
    for (cell, width) in cells.iter().zip(widths) {
        write!(out, "{cell:>width$}  ")?;
    }
    writeln!(out, "{last}")
}
