//! A cryptarithm's answer as text, as a row or as JSON.

pub mod sheet;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use quader_solvers_small::cryptarithm::{
    Answer, Error, Explanation, Fact, Puzzle, Step, StepKind, Unknown,
};
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use crate::files::input::printable;

pub struct Solved {
    pub puzzle: Puzzle,
    pub base: u8,
    pub answer: Answer,
    pub explanation: Option<Explanation>,
}

impl Solved {
    /// In ascending order, which unlike the order of the search does not change between versions.
    fn solutions(&self) -> Vec<&[u8]> {
        let mut solutions: Vec<_> = self.answer.solutions().collect();
        solutions.sort_unstable();
        solutions
    }

    fn verdict(&self) -> String {
        match (self.answer.count, &self.answer.obstacle) {
            (0, Some(obstacle)) => format!("no solution: {obstacle}"),
            (0, None) => "no solution".to_owned(),
            (1, _) => "1 solution".to_owned(),
            (count, _) => format!("{count} solutions"),
        }
    }
}

pub fn text(out: &mut impl Write, solved: &Solved) -> Result<()> {
    let Solved { puzzle, answer, base, .. } = solved;
    if let Some(explanation) = &solved.explanation {
        steps(out, explanation)?;
    }
    let base = if *base == 10 { String::new() } else { format!(" in base {base}") };
    let hint =
        if answer.count > 1 && answer.solutions().len() == 1 { "; --all lists them" } else { "" };
    writeln!(out, "{puzzle}{base} has {}{hint}.", solved.verdict())?;
    for digits in solved.solutions() {
        write!(out, "{}", puzzle.fill(digits))?;
        for (index, (&letter, digit)) in puzzle.letters().iter().zip(digits).enumerate() {
            let letter = puzzle.name(letter);
            write!(out, "{}{letter}={digit}", if index == 0 { "    " } else { " " })?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn steps(out: &mut impl Write, explanation: &Explanation) -> Result<()> {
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
    Ok(writeln!(out)?)
}

fn board(out: &mut impl Write, rows: &str, margin: usize) -> Result<()> {
    for row in rows.lines() {
        writeln!(out, "{:margin$}{row}", "")?;
    }
    Ok(writeln!(out)?)
}

/// The width of the first column of rows. One long puzzle does not stretch all the others.
pub fn row_width(puzzles: impl Iterator<Item = Puzzle>) -> usize {
    let widths = puzzles.map(|puzzle| puzzle.to_string().width());
    widths.filter(|&width| width <= 60).max().unwrap_or(0)
}

pub fn row(out: &mut impl Write, solved: &Solved, width: usize) -> Result<()> {
    let Solved { puzzle, answer, .. } = solved;
    let verdict_width = if answer.count == 0 { 0 } else { "1000 solutions".len() };
    let padding = width.saturating_sub(puzzle.to_string().width());
    write!(out, "{puzzle}{:padding$}  {:verdict_width$}", "", solved.verdict())?;
    for (index, digits) in solved.solutions().into_iter().enumerate() {
        write!(out, "{}{}", if index == 0 { "  " } else { " | " }, puzzle.fill(digits))?;
    }
    Ok(writeln!(out)?)
}

/// A generated riddle, as a line that `--file` reads or as JSON.
pub fn riddle(out: &mut impl Write, sum: &str, grade: &str, json: bool) -> Result<()> {
    if json {
        writeln!(out, "{}", serde_json::json!({ "puzzle": sum, "grade": grade }))?;
    } else {
        writeln!(out, "{sum}  # {grade}")?;
    }
    Ok(())
}

/// One step alone, with what it takes to read it.
pub fn hint(
    out: &mut impl Write,
    puzzle: &Puzzle,
    whole: &Explanation,
    step: &Step,
    json: bool,
) -> Result<()> {
    if json {
        let (hint, notation) = (step_record(puzzle, step), &whole.notation);
        let record =
            serde_json::json!({ "puzzle": puzzle.to_string(), "notation": notation, "hint": hint });
        return Ok(writeln!(out, "{record}")?);
    }
    board(out, &whole.board, 0)?;
    for sentence in
        [&whole.notation, &step.text].into_iter().flat_map(|text| text.split_inclusive(". "))
    {
        writeln!(out, "{}", sentence.trim_end())?;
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

#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    puzzle: String,
    base: u8,
    count: u64,
    #[serde(serialize_with = "serialize_solutions")]
    solutions: &'a Solved,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<StepRecord<'a>>>,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    kind: &'static str,
    depth: usize,
    text: &'a str,
    columns: &'a [usize],
    uses: BTreeMap<String, &'a [i64]>,
    derives: BTreeMap<String, &'a [i64]>,
    board: Option<&'a str>,
}

/// One solution at a time, as there may be millions.
fn serialize_solutions<S: Serializer>(solved: &&Solved, serializer: S) -> Result<S::Ok, S::Error> {
    let puzzle = &solved.puzzle;
    let letters = puzzle.letters().iter().map(|&letter| puzzle.name(letter).into_owned());
    let names: Vec<_> = letters.chain((1..=puzzle.blanks()).map(|n| format!("?{n}"))).collect();
    let by_letter = |digits| names.iter().zip(digits).collect::<BTreeMap<_, &u8>>();
    serializer.collect_seq(solved.solutions().into_iter().map(by_letter))
}

fn step_record<'a>(puzzle: &Puzzle, step: &'a Step) -> StepRecord<'a> {
    let name = |unknown| match unknown {
        Unknown::Letter(letter) => puzzle.name(letter).into_owned(),
        other => other.to_string(),
    };
    let by_name = |facts: &'a [Fact]| {
        facts.iter().map(|fact| (name(fact.unknown), &fact.values[..])).collect()
    };
    StepRecord {
        kind: match step.kind {
            StepKind::Premise => "premise",
            StepKind::Carries => "carries",
            StepKind::Contradiction => "contradiction",
            StepKind::Split => "split",
            StepKind::Case => "case",
            StepKind::Solution => "solution",
            StepKind::Stopped => "stopped",
            _ => "deduction",
        },
        depth: step.depth,
        text: &step.text,
        columns: &step.columns,
        uses: by_name(&step.uses),
        derives: by_name(&step.derives),
        board: step.board.as_deref(),
    }
}

pub fn json(out: &mut impl Write, solved: &Solved, line: Option<usize>) -> Result<()> {
    let record = Record {
        line,
        puzzle: solved.puzzle.to_string(),
        base: solved.base,
        count: solved.answer.count,
        solutions: solved,
        reason: solved.answer.obstacle.as_deref(),
        steps: solved
            .explanation
            .as_ref()
            .map(|all| all.steps.iter().map(|step| step_record(&solved.puzzle, step)).collect()),
    };
    serde_json::to_writer(&mut *out, &record)?;
    Ok(writeln!(out)?)
}
