//! An hourglass plan as one self-contained page.

use std::io::Write;

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Report};
use serde::Serialize;

use super::text;

/// What `assets/hourglass/plan.js` reads. It holds numbers and our own words, so never markup.
#[derive(Serialize)]
struct Data<'a> {
    answer: &'a Report,
    names: &'a [String],
    /// For each moment, its row of the table and its sand before turning, both exact.
    cells: Vec<Vec<String>>,
    sand: Vec<Vec<String>>,
    /// For each moment, the exact time measured, once the measurement has started.
    measured: Vec<Option<String>>,
}

pub fn write(out: &mut dyn Write, report: &Report) -> anyhow::Result<()> {
    let Answer::Plan(plan) = &report.answer else {
        let reason = report.summary()[1..].join(" ");
        return Ok(quader_draw::hourglass::write_without_plan(&report.task(), &reason, out)?);
    };
    let measured = |moment: &Moment| Some(moment.time.since(plan.prep_time)?.to_string());
    let exact = |sand: &[Minutes]| sand.iter().map(Minutes::to_string).collect();
    let data = Data {
        answer: report,
        names: &report.names,
        cells: plan.timeline.iter().map(text::cells).collect(),
        sand: plan.timeline.iter().map(|moment| exact(&moment.sand)).collect(),
        measured: plan.timeline.iter().map(measured).collect(),
    };
    Ok(quader_draw::hourglass::write(&report.task(), &data, out)?)
}
