//! An hourglass answer for programs, the script of the page among them.

use std::io::Write;

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Obstacle, Plan};
use serde::{Serialize, Serializer};

use super::report::{Report, ends, starts};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Document {
    version: u32,
    /// In a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    glasses: Vec<Number>,
    target: Number,
    /// `None` if undecided.
    solvable: Option<bool>,
    steps: Option<u128>,
    prep_time: Option<Number>,
    prep_time_exact: Option<String>,
    shortest: Option<bool>,
    reason: Option<&'static str>,
    prep_would_help: Option<bool>,
    message: String,
    plan: Option<Vec<Entry>>,
}

#[derive(Serialize)]
struct Entry {
    time: Number,
    time_exact: String,
    sand: Vec<Number>,
    turn: Vec<usize>,
    sand_after: Vec<Number>,
    repeat: Option<Repeat>,
    start: bool,
    end: bool,
    instruction: String,
}

#[derive(Serialize)]
struct Repeat {
    glass: usize,
    times: u64,
    keep_running: Option<usize>,
}

/// Minutes as a JSON number: exact if whole, and else rounded.
struct Number(Minutes);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.numerator(), self.0.denominator()) {
            (whole, 1) => serializer.serialize_u128(whole),
            (above, below) => serializer.serialize_f64(above as f64 / below as f64),
        }
    }
}

pub fn write(out: &mut impl Write, report: &Report) -> anyhow::Result<()> {
    serde_json::to_writer(&mut *out, &document(report))?;
    Ok(writeln!(out)?)
}

pub fn write_line(out: &mut impl Write, report: &Report, line: usize) -> anyhow::Result<()> {
    serde_json::to_writer(&mut *out, &Document { line: Some(line), ..document(report) })?;
    Ok(writeln!(out)?)
}

pub(super) fn document(report: &Report) -> Document {
    let (solvable, plan, reason, prep_would_help) = match report.answer {
        Answer::Plan(plan) => (Some(true), Some(plan), None, None),
        Answer::Impossible(obstacle) => {
            (Some(false), None, Some(reason(*obstacle)), Some(obstacle.prep_would_help()))
        }
        Answer::Undecided => (None, None, Some("memory_limit"), Some(true)),
    };
    let entries = |plan: &Plan| plan.timeline.iter().map(|at| entry(report, plan, at)).collect();
    Document {
        version: FORMAT_VERSION,
        line: None,
        glasses: numbers(&report.glasses),
        target: Number(report.target),
        solvable,
        steps: plan.map(|plan| plan.waits),
        prep_time: plan.map(|plan| Number(plan.prep_time)),
        prep_time_exact: plan.map(|plan| plan.prep_time.to_string()),
        shortest: plan.map(|plan| plan.shortest),
        reason,
        prep_would_help,
        message: report.summary().join(" "),
        plan: plan.map(entries),
    }
}

fn reason(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::NotAMultipleOf(_) => "gcd",
        Obstacle::EndsBefore(_) => "too_short",
        _ => "exhausted",
    }
}

fn entry(report: &Report, plan: &Plan, moment: &Moment) -> Entry {
    Entry {
        time: Number(moment.time),
        time_exact: moment.time.to_string(),
        sand: numbers(&moment.sand),
        turn: moment.turn.clone(),
        sand_after: numbers(&moment.sand_after),
        repeat: moment.repeat.map(|repeat| Repeat {
            glass: repeat.glass,
            times: repeat.times,
            keep_running: repeat.keep_running,
        }),
        start: starts(plan, moment),
        end: ends(plan, moment),
        instruction: report.instruction(plan, moment),
    }
}

fn numbers(times: &[Minutes]) -> Vec<Number> {
    times.iter().copied().map(Number).collect()
}
