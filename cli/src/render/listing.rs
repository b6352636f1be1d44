//! Solutions on standard output, and how a listing ended.

use std::io::Write;

use anyhow::Result;
use quader_draw::labels::{self, counted, grouped};
use quader_draw::layers::Terminal;
use quader_draw::moves;
use quader_engine::format::SolutionLines;
use quader_engine::{Answer, End, Only, Packing, Puzzle, Solution, Sort};

use super::levels;

/// Writes solutions to standard output.
pub struct Printer<'a> {
    puzzle: &'a Puzzle,
    pub labels: Vec<String>,
    /// Empty once it is printed.
    key: Vec<String>,
    pub terminal: Terminal,
    json: Option<SolutionLines<'a>>,
}

impl<'a> Printer<'a> {
    pub fn new(puzzle: &'a Puzzle, json: bool) -> Result<Self> {
        let labels = labels::of_pieces(&puzzle.pieces);
        let (key, json) =
            (labels::key(&puzzle.pieces, &labels), json.then(|| SolutionLines::new(puzzle)));
        Ok(Self { puzzle, labels, key, terminal: super::paced_terminal()?, json })
    }

    /// The drawing alone, after the key if that is still to come.
    pub fn position(&mut self, heading: Option<String>, packing: &Packing) -> Result<()> {
        if !self.key.is_empty() {
            writeln!(self.terminal.out, "{}\n", std::mem::take(&mut self.key).join("\n"))?;
        }
        heading.map_or(Ok(()), |heading| writeln!(self.terminal.out, "{heading}"))?;
        Ok(self.terminal.packing(self.puzzle, &self.labels, packing)?)
    }

    pub fn solution(&mut self, solution: Solution) -> Result<()> {
        if let Some(json) = &mut self.json {
            self.terminal.out.write_all(json.line(solution).as_bytes())?;
        } else {
            let verdict =
                verdict(self.puzzle, &solution).map(|it| format!(": {it}")).unwrap_or_default();
            self.position(
                Some(format!("solution {}{verdict}", solution.number)),
                &solution.packing,
            )?;
            if let Some(separation) = solution.moves() {
                let labels = labels::of_copies(&self.labels, &solution.packing);
                moves::write(separation, &labels, &mut self.terminal.out)?;
            }
        }
        Ok(self.terminal.out.write_all(b"\n")?)
    }
}

/// Its level, or which pieces lock or cross a seam, by their labels in the drawing.
pub fn verdict(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    let labels = || labels::of_copies(&labels::of_pieces(&puzzle.pieces), &solution.packing);
    let seam =
        puzzle.wrap.is_some().then(|| labels::across_seam(puzzle, &solution.packing, &labels()));
    moves::verdict(solution, labels).or(seam.flatten())
}

/// "240 solutions", "the first 10 solutions" or "no solution: ...".
pub fn in_words(answer: &Answer, only: Only) -> String {
    let (listed, is_all) = (answer.listed, matches!(answer.end, End::Complete | End::Undecided));
    let words = match (listed, is_all, &answer.end) {
        (_, _, End::Impossible(reason)) => return format!("no solution: {reason}"),
        (0, true, _) => "no solution".into(),
        (0, false, _) => return "no solution so far".into(),
        (1, false, _) => "the first solution".into(),
        (_, false, _) => format!("the first {}", counted(listed, "solution")),
        (_, true, _) => counted(listed, "solution"),
    };
    let words = if only == Only::Symmetric {
        words.replace("solution", "symmetric solution")
    } else {
        words
    };
    let how = if answer.all_with_turns().is_some() { " with turns" } else { "" };
    let kind = match only {
        _ if answer.count.apart.is_none() => return words,
        Only::Stuck => "with no way found".into(),
        _ if listed == 0 && answer.min_level == 1 => "found to come apart".into(),
        _ => format!("that {}{how}", levels::come_apart(listed, answer.min_level)),
    };
    let of_all =
        if is_all { format!(", of {}", grouped(&answer.count.solutions)) } else { String::new() };
    format!("{words} {kind}{of_all}")
}

/// "the best 10 by level, of 500 solutions that come apart".
pub fn sorted_in_words(answer: &Answer, sort: Sort) -> String {
    let apart = answer.all_with_turns().or(answer.count.apart.as_ref()).map_or(0, |it| it.apart());
    let all = format!(
        "{} that {}",
        counted(apart, "solution"),
        levels::come_apart(apart, answer.min_level)
    );
    let so_far = if matches!(answer.end, End::Cancelled | End::Deadline) { " so far" } else { "" };
    match answer.listed {
        listed if listed < apart => {
            format!("the best {} by {sort}, of {all}{so_far}", grouped(listed))
        }
        _ => format!("{all}{so_far}, sorted by {sort}"),
    }
}
