//! The two small solvers. Each answers with the text of its command's `--json`.

use pyo3::prelude::*;
use quader::render::cryptarithm::{self as render, Solved};
use quader::render::hourglass::{Report, json};
use quader_solvers_small::{cryptarithm as letters, hourglass as glasses};

use crate::feed::Feed;
use crate::puzzle::written;
use crate::refusal;

#[pyfunction]
pub fn hourglass(times: Vec<String>, target: &str, prep: bool, minimize: &str) -> PyResult<Feed> {
    let minutes = |text: &str| text.parse().map_err(|cause| refusal(format!("{text}: {cause}")));
    let capacities = times.iter().map(|it| minutes(it)).collect::<PyResult<Vec<_>>>()?;
    let puzzle = glasses::Puzzle::new(&capacities, minutes(target)?).map_err(refusal)?;
    let mut options = glasses::Options::default();
    options.prep = prep;
    options.minimize = match minimize {
        "steps" => glasses::Minimize::Steps,
        "prep" => glasses::Minimize::Prep,
        other => return Err(refusal(format!("minimize is {other:?}; expected steps or prep"))),
    };
    Feed::start(move |cancel, _| {
        let answer =
            glasses::solve_until(&puzzle, &options, &|| cancel.is_cancelled()).map_err(refusal)?;
        let report = Report::new(&puzzle, &answer, options.memory_limit / 1_000_000);
        written(|out| json::write(out, &report))
    })
}

#[pyfunction]
pub fn cryptarithm(
    text: &str,
    rules: (u8, bool, Vec<(String, u8)>),
    explain: bool,
    limit: usize,
) -> PyResult<Feed> {
    let (mut options, mut limits) = (letters::Options::default(), letters::Limits::default());
    (options.base, options.leading_zeros, limits.keep) = (rules.0, rules.1, Some(limit));
    let mut puzzle = letters::Puzzle::parse(text, &options).map_err(fault)?;
    rules.2.iter().try_for_each(|(letter, digit)| puzzle.give(letter, *digit)).map_err(fault)?;
    Feed::start(move |cancel, send| {
        puzzle.doubts().iter().for_each(|it| send(("warning", quader_engine::json::line(it))));
        let answer = puzzle.solve_until(limits, &|| cancel.is_cancelled()).map_err(fault)?;
        let explanation = explain.then(|| puzzle.explain()).transpose().map_err(fault)?;
        let solved = Solved { puzzle, base: options.base, answer, explanation };
        written(|out| render::json(out, &solved, None))
    })
}

fn fault(error: letters::Error) -> PyErr {
    refusal(error.position().map_or(error.to_string(), |at| format!("{at}: {error}")))
}
