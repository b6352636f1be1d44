//! An hourglass plan as one self-contained page.

use std::io::Write;

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Report};
use serde::Serialize;

use crate::script::{self, assets};

/// What `assets/hourglass/plan.js` reads. It holds numbers and our own words, so never markup.
#[derive(Serialize)]
struct Data<'a> {
    answer: &'a Report,
    names: &'a [String],
    is_in_seconds: bool,
    /// For each moment, its row of the table and its sand before turning, both exact.
    cells: Vec<Vec<String>>,
    sand: Vec<Vec<String>>,
    /// For each moment, the exact time measured, once the measurement has started.
    measured: Vec<Option<String>>,
}

pub fn write(out: &mut dyn Write, report: &Report) -> anyhow::Result<()> {
    let filled = |page: &str| {
        page.replace("/*STYLE*/", assets!("hourglass": "page.css"))
            .replace("/*TASK*/", &report.task())
    };
    let Answer::Plan(plan) = &report.answer else {
        let reason = report.summary()[1..].join(" ");
        let page = filled(assets!("hourglass": "no-plan.html")).replace("/*REASON*/", &reason);
        return Ok(out.write_all(page.as_bytes())?);
    };
    let measured = |moment: &Moment| Some(report.time(moment.time.since(plan.prep_time)?));
    let exact = |sand: &[Minutes]| sand.iter().map(|&it| report.time(it)).collect();
    let data = Data {
        answer: report,
        names: &report.names,
        is_in_seconds: report.is_in_seconds,
        cells: plan.timeline.iter().map(|moment| cells(report, moment)).collect(),
        sand: plan.timeline.iter().map(|moment| exact(&moment.sand)).collect(),
        measured: plan.timeline.iter().map(measured).collect(),
    };
    let modules = assets!("hourglass": "dom.js", "plan.js", "glass.js", "player.js");
    let page =
        filled(assets!("hourglass": "page.html")).replace("/*SCRIPT*/", &script::join(modules));
    Ok(out.write_all(page.replace("/*DATA*/", &serde_json::to_string(&data)?).as_bytes())?)
}

/// The time, then the sand in each glass.
pub fn cells(report: &Report, moment: &Moment) -> Vec<String> {
    let sand = moment.sand.iter().zip(&moment.sand_after).enumerate().map(|(glass, (old, new))| {
        let (old, new) = (report.time(*old), report.time(*new));
        if moment.turn.contains(&glass) { format!("{old} -> {new}") } else { old }
    });
    [report.time(moment.time)].into_iter().chain(sand).collect()
}
