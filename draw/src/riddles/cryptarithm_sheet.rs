//! Cryptarithms as the tasks of a worksheet.

use quader_solvers_small::cryptarithm::Report;
use unicode_width::UnicodeWidthStr;

use super::worksheet::{Figure, Mark, Sheet, Task};

/// No class follows more, and it would fill several pages.
const MAX_STEPS: usize = 150;
const MAX_SOLUTIONS_SHOWN: usize = 10;

pub fn of(puzzles: &[Report]) -> Sheet {
    let leading_zeros = puzzles.iter().any(|report| report.puzzle.leading_zeros);
    let mut rules = Vec::new();
    if puzzles.iter().any(|report| !report.puzzle.letters.is_empty()) {
        rules.push(
            "Each letter or picture stands for a digit, and different ones for different digits."
                .into(),
        );
    }
    if puzzles.iter().any(|report| report.puzzle.blanks() > 0) {
        rules.push("An empty box can hold any digit.".into());
    }
    rules.push(format!(
        "{} number starts with 0.",
        if leading_zeros { "It may be that a" } else { "No" }
    ));
    let base = puzzles.first().map(|report| report.puzzle.base).filter(|&base| base != 10);
    rules.extend(base.map(|base| format!("The base is {base}.")));
    Sheet {
        title: "Find the digits",
        rules: rules.join(" "),
        tasks: puzzles.iter().map(task).collect(),
    }
}

fn task(report: &Report) -> Task {
    let Report { puzzle, answer, .. } = report;
    let explanation = puzzle.explain().ok();
    let mut question =
        puzzle.givens().map(|(name, digit)| format!("{name} is {digit}. ")).collect::<String>();
    question += match answer.count {
        0 => "Can it be done?",
        1 => "",
        _ => "There are several solutions.",
    };
    let solutions = answer.solutions().into_iter().take(MAX_SOLUTIONS_SHOWN);
    let mut result: Vec<_> = solutions.map(|digits| puzzle.fill(digits)).collect();
    if answer.count != 1 {
        result.insert(0, report.verdict());
    }
    // With words moved across, the rows are no longer the puzzle as it was set.
    let spelling = puzzle.to_string();
    let is_in_columns = |board: &&String| !spelling.contains('-') && !board.contains('=');
    let rows = explanation.as_ref().map(|explanation| &explanation.board).filter(is_in_columns);
    let rows = rows.cloned().or_else(|| puzzle.division_rows());
    let figure = Figure::Digits {
        rows: rows.map_or(Vec::new(), |rows| rows.lines().map(marks).collect()),
        line: spelling,
        letters: puzzle.letters.iter().map(|&letter| puzzle.name(letter).into_owned()).collect(),
    };
    let reasoning = match explanation.map(|explanation| explanation.steps) {
        Some(steps) if steps.len() <= MAX_STEPS => {
            steps.into_iter().map(|step| (step.depth, step.text)).collect()
        }
        _ => vec![(0, "There is no short reasoning: this was found by trying all digits.".into())],
    };
    Task { question, figure, answer: result.join("; "), reasoning }
}

fn marks(row: &str) -> Vec<Mark> {
    let mut start = 0;
    let place = |text: &str| {
        let columns = start..start + text.width().max(usize::from(!text.is_empty()));
        start += text.width() + 1;
        (!text.is_empty()).then(|| Mark { text: text.to_owned(), columns })
    };
    row.split(' ').filter_map(place).collect()
}
