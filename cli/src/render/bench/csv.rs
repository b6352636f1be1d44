//! Records as CSV: a row for each published, measured or predicted time.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::text::cycle_source;
use super::{Entry, entries};
use crate::bench::record::{Record, Sustained};
use crate::bench::workload::CT;
use crate::files::input::printable;
use crate::render::table;
use quader_engine::benchmark::contest;

#[derive(Clone, Default, Serialize)]
struct Row {
    source: &'static str,
    record: Option<usize>,
    date: String,
    processor: String,
    target: String,
    commit: String,
    workload: String,
    kernel: String,
    isa: String,
    threads: u32,
    seconds: f64,
    runs: Option<usize>,
    spread: Option<f64>,
    efficiency: Option<f64>,
    idle: Option<f64>,
    clock_mhz: Option<f64>,
    cycles: Option<f64>,
    cycles_from: &'static str,
    label: String,
    score: Option<f64>,
    kernel_version: Option<u32>,
    side_by_side: Option<bool>,
}

pub fn write(out: &mut dyn Write, records: &[Record]) -> Result<()> {
    let mut rows = ::csv::Writer::from_writer(out);
    for published in contest::TABLE {
        rows.serialize(Row {
            source: "published",
            date: "2003".into(),
            processor: published.processor.into(),
            workload: CT.name.into(),
            kernel: "contest entry".into(),
            threads: 1,
            seconds: published.seconds,
            clock_mhz: Some(published.clock_mhz),
            cycles: Some(published.cycles),
            cycles_from: "published",
            ..Row::default()
        })?;
    }
    for Entry { number, record, series } in entries(records) {
        let common = Row {
            record: Some(number),
            date: inert(&record.date),
            processor: inert(&record.machine.cpu),
            target: inert(&record.build.target),
            commit: inert(record.build.commit.as_deref().unwrap_or_default()),
            workload: inert(&series.workload),
            kernel: inert(&series.kernel),
            isa: inert(&series.isa),
            kernel_version: series.kernel_version,
            side_by_side: series.sustained.as_ref().map(|load| load.side_by_side),
            label: inert(record.label.as_deref().unwrap_or_default()),
            ..Row::default()
        };
        rows.serialize(Row {
            source: "measured",
            threads: series.threads,
            seconds: series.seconds(),
            runs: Some(series.runs.len()),
            spread: series.spread(),
            efficiency: record.speed_up(series).map(|it| it / f64::from(series.threads)),
            idle: Some(series.idle()),
            clock_mhz: Some(series.clock_mhz),
            cycles: Some(series.cycles()),
            cycles_from: cycle_source(series.cycles_from),
            score: series.sustained.as_ref().map(Sustained::score),
            ..common.clone()
        })?;
        for predicted in &series.predictions {
            rows.serialize(Row {
                source: "predicted",
                threads: predicted.workers,
                seconds: predicted.seconds,
                efficiency: Some(predicted.efficiency),
                ..common.clone()
            })?;
        }
    }
    Ok(rows.flush()?)
}

/// Records come from other people, so their text must neither break a line nor run as a formula.
fn inert(text: &str) -> String {
    table::inert(&printable(text))
}
