//! Cryptarithms as the tasks of a worksheet.

use quader_solvers_small::cryptarithm::{Report, Step, StepKind};

use super::worksheet::{Figure, Reason, Sheet, Task};

/// No class follows more, and it would fill many pages.
const MAX_STEPS: usize = 150;
const MAX_SOLUTIONS_SHOWN: usize = 10;

pub fn of(reports: &[Report]) -> Sheet {
    let puzzles = || reports.iter().filter(|it| !it.is_in_numbers()).map(|it| &it.puzzle);
    let mut rules = Vec::new();
    if puzzles().any(|puzzle| !puzzle.letters.is_empty()) {
        rules.push(
            "Each letter or picture stands for a digit, and different ones for different digits."
                .into(),
        );
    }
    if puzzles().any(|puzzle| puzzle.blanks() > 0) {
        rules.push("An empty box can hold any digit.".into());
    }
    if let Some(first) = puzzles().next() {
        let zeros = puzzles().any(|puzzle| puzzle.leading_zeros);
        rules.push(
            if zeros { "A number may start with 0." } else { "No number starts with 0." }.into(),
        );
        rules.extend((first.base != 10).then(|| format!("The base is {}.", first.base)));
    }
    // A remark on the one riddle would give it away.
    if reports.iter().any(|report| report.answer.count == 0) {
        rules.push("If a riddle has no solution, say why.".into());
    }
    let title = if puzzles().next().is_some() { "Find the digits" } else { "Find the numbers" };
    Sheet { title, rules: rules.join(" "), preface: "", tasks: reports.iter().map(task).collect() }
}

fn task(report: &Report) -> Task {
    let Report { puzzle, answer, .. } = report;
    let mut question =
        puzzle.givens().map(|(name, digit)| format!("{name} is {digit}. ")).collect::<String>();
    question += match answer.count {
        _ if report.is_in_numbers() => "Here each picture stands for a whole number.",
        0 | 1 => "",
        _ => "There are several solutions.",
    };
    let solutions = report.solutions().take(MAX_SOLUTIONS_SHOWN);
    let mut result = Vec::from_iter(solutions.map(|solution| solution.outline()));
    if answer.count != 1 {
        result.insert(0, report.verdict());
    }
    let figure = Figure::Digits {
        rows: puzzle.rows(),
        line: puzzle.to_string(),
        letters: puzzle.letters.iter().map(|&letter| puzzle.name(letter).into_owned()).collect(),
    };
    let reason = |Step { depth, text, board, .. }| Reason { depth, text, board };
    let reasoning = match report.explain().map(|explanation| explanation.steps) {
        Ok(steps) if steps.len() <= MAX_STEPS => {
            let ends_in_case = steps.last().is_some_and(|it| it.kind == StepKind::Contradiction);
            let closing = (ends_in_case && answer.count > 0)
                .then(|| Reason::plain("No case is left, so there is no other solution.".into()));
            steps.into_iter().map(reason).chain(closing).collect()
        }
        _ => vec![Reason::plain("There is no short reasoning: all digits were tried.".into())],
    };
    Task { question, figure, answer: result.join("; "), reasoning }
}
