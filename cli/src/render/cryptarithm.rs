//! A cryptarithm's answer as text or as a row.

use std::io::{Result, Write};

use quader_solvers_small::cryptarithm::{Error, Explanation, Hint, Puzzle, Report, Riddle};
use unicode_width::UnicodeWidthStr;

use crate::files::input::printable;

pub fn text(out: &mut dyn Write, report: &Report) -> Result<()> {
    let (Report { puzzle, answer, .. }, solutions) = (report, report.solutions());
    if let Some(explanation) = &report.explanation {
        steps(out, explanation)?;
    }
    let base = if puzzle.base == 10 { String::new() } else { format!(" in base {}", puzzle.base) };
    let hint =
        if answer.count > 1 && solutions.size_hint().0 == 1 { "; --all lists them" } else { "" };
    writeln!(out, "{puzzle}{base} has {}{hint}.", report.verdict())?;
    for solution in solutions {
        write!(out, "{}", solution.filled())?;
        for (index, (&letter, digit)) in puzzle.letters.iter().zip(solution.values()).enumerate() {
            let letter = puzzle.name(letter);
            write!(out, "{}{letter}={digit}", if index == 0 { "    " } else { " " })?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn steps(out: &mut dyn Write, explanation: &Explanation) -> Result<()> {
    const LINE_WIDTH: usize = 96;
    let number_width = explanation.steps.len().to_string().len();
    board(out, &explanation.board, 0)?;
    for (number, step) in (1..).zip(&explanation.steps) {
        let margin = number_width + 2 + 2 * step.depth;
        write!(out, "{:<margin$}", format!("{number:>number_width$}."))?;
        // Lines break between sentences only, so that no equation is cut in two.
        let mut used = margin;
        for sentence in step.text.split_inclusive(". ") {
            let length = sentence.chars().count();
            if used > margin && used + length > LINE_WIDTH {
                write!(out, "\n{:margin$}", "")?;
                used = margin;
            }
            write!(out, "{}{}", if used > margin { " " } else { "" }, sentence.trim_end())?;
            used += length;
        }
        writeln!(out)?;
        if let Some(rows) = &step.board {
            writeln!(out)?;
            board(out, rows, margin + 2)?;
        }
    }
    writeln!(out)
}

fn board(out: &mut dyn Write, rows: &str, margin: usize) -> Result<()> {
    for row in rows.lines() {
        writeln!(out, "{:margin$}{row}", "")?;
    }
    writeln!(out)
}

/// The width of the first column of rows. One long puzzle does not stretch all the others.
pub fn row_width(puzzles: impl Iterator<Item = Puzzle>) -> usize {
    let widths = puzzles.map(|puzzle| puzzle.to_string().width());
    widths.filter(|&width| width <= 60).max().unwrap_or(0)
}

pub fn row(out: &mut dyn Write, report: &Report, width: usize) -> Result<()> {
    let Report { puzzle, answer, .. } = report;
    let verdict_width = if answer.count == 0 { 0 } else { "1000 solutions".len() };
    let padding = width.saturating_sub(puzzle.to_string().width());
    write!(out, "{puzzle}{:padding$}  {:verdict_width$}", "", report.verdict())?;
    for (index, solution) in report.solutions().enumerate() {
        write!(out, "{}{}", if index == 0 { "  " } else { " | " }, solution.filled())?;
    }
    writeln!(out)
}

/// A generated riddle, as a line that `--file` reads.
pub fn riddle(out: &mut dyn Write, Riddle { puzzle, grade }: &Riddle) -> Result<()> {
    writeln!(out, "{puzzle}  # {}", format!("{grade:?}").to_lowercase())
}

/// The hint of this `number`.
pub fn hint(out: &mut dyn Write, hint: &Hint, number: u16) -> Result<()> {
    board(out, &hint.board, 0)?;
    for text in [&hint.notation, &hint.hint.text] {
        text.split_inclusive(". ").try_for_each(|it| writeln!(out, "{}", it.trim_end()))?;
    }
    if !hint.is_last {
        writeln!(out, "\n--hint={} gives the step after this.", u32::from(number) + 1)?;
    }
    Ok(())
}

/// Two more lines for a message: the text around the error, and a mark under it.
pub fn pointer(text: &str, error: &Error) -> String {
    const CONTEXT: usize = 50;
    let Some(at) = error.position() else { return String::new() };
    let line = text.lines().flat_map(|line| line.split('\r')).nth(at.line - 1).unwrap_or("");
    if line.trim().is_empty() {
        return String::new();
    }
    let hidden = at.column.saturating_sub(CONTEXT);
    let shown: String = line.chars().skip(hidden).take(2 * CONTEXT).collect();
    let shown = printable(&shown);
    let before: String = shown.chars().take(at.column - hidden - 1).collect();
    format!("\n  {shown}\n  {:1$}^", "", before.width())
}
