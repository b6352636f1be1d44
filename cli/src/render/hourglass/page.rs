//! An hourglass plan as one self-contained page.

use std::io::Write;

use quader_solvers_small::hourglass::{Minutes, Plan};
use serde::Serialize;

use super::{Report, json, text};

/// What `assets/hourglass/plan.js` reads. It holds numbers and our own words, so never markup.
#[derive(Serialize)]
struct Data<'a> {
    answer: json::Document,
    names: &'a [String],
    /// For each moment, its row of the table and its sand before turning, both exact.
    cells: Vec<Vec<String>>,
    sand: Vec<Vec<String>>,
}

pub fn write(out: &mut dyn Write, report: &Report, plan: &Plan) -> anyhow::Result<()> {
    let exact = |sand: &[Minutes]| sand.iter().map(Minutes::to_string).collect();
    let data = Data {
        answer: json::document(report),
        names: &report.names,
        cells: plan.timeline.iter().map(text::cells).collect(),
        sand: plan.timeline.iter().map(|moment| exact(&moment.sand)).collect(),
    };
    Ok(quader_draw::hourglass::write(&report.task(), &data, out)?)
}
