//! The two small solvers. Each gives the text of its command's `--json`.

use pyo3::prelude::*;
use quader::render::cryptarithm::{self as render, Solved};
use quader::render::hourglass::{Report, json};
use quader_solvers_small::{cryptarithm as letters, hourglass as glasses};

use crate::background::wait_for;
use crate::error::{Timeout, duration, number, refusal};
use crate::puzzle::written;

#[pyfunction]
pub fn hourglass(
    py: Python,
    capacities: Vec<String>,
    target: &str,
    prep: bool,
    minimize: &str,
) -> PyResult<String> {
    let minutes = |text: &str| text.parse().map_err(|cause| refusal(format!("{text}: {cause}")));
    let capacities = capacities.iter().map(|it| minutes(it)).collect::<PyResult<Vec<_>>>()?;
    let puzzle = glasses::Puzzle::new(&capacities, minutes(target)?).map_err(refusal)?;
    let mut options = glasses::Options::default();
    options.prep = prep;
    options.minimize = match minimize {
        "steps" => glasses::Minimize::Steps,
        "prep" => glasses::Minimize::Prep,
        other => return Err(refusal(format!("minimize is {other:?}; expected steps or prep"))),
    };
    wait_for(py, move |cancel| {
        let answer =
            glasses::solve_until(&puzzle, &options, &|| cancel.is_cancelled()).map_err(refusal)?;
        let report = Report::new(&puzzle, &answer, options.memory_limit / 1_000_000);
        written(|out| json::write(out, &report))
    })
}

/// Which digits the letters may stand for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    base: i128,
    leading_zeros: bool,
    given: Vec<(String, i128)>,
}

/// Also gives the doubts about how `text` was read.
#[pyfunction]
pub fn cryptarithm(
    py: Python,
    text: &str,
    rules: Rules,
    explain: bool,
    limit: i128,
    timeout: Option<f64>,
) -> PyResult<(String, Vec<String>)> {
    let Rules { base, leading_zeros, given } = rules;
    let (mut options, mut limits) = (letters::Options::default(), letters::Limits::default());
    (options.base, options.leading_zeros) = (number("base", base, 2)?, leading_zeros);
    (limits.keep, limits.time) = (Some(number("limit", limit, 0)?), duration("timeout", timeout)?);
    let mut puzzle = letters::Puzzle::parse(text, &options).map_err(fault)?;
    for (letter, digit) in given {
        puzzle.give(&letter, number(&letter, digit, 0)?).map_err(fault)?;
    }
    wait_for(py, move |cancel| {
        let answer = puzzle.solve_until(limits, &|| cancel.is_cancelled()).map_err(fault)?;
        let explanation = explain.then(|| puzzle.explain()).transpose().map_err(fault)?;
        let doubts = puzzle.doubts().to_vec();
        let solved = Solved { puzzle, base: options.base, answer, explanation };
        Ok((written(|out| render::json(out, &solved, None))?, doubts))
    })
}

fn fault(error: letters::Error) -> PyErr {
    if matches!(error, letters::Error::TimeLimit(_)) {
        return Timeout::new_err(error.to_string());
    }
    refusal(error.position().map_or(error.to_string(), |at| format!("{at}: {error}")))
}
