//! The tables of `quader bench` and `quader report`.

use std::io::{self, Write};

use quader_draw::labels::counted;

use super::sheet::{Sheet, columns};
use super::text::{cpus, cycle_source, factor, kernel, or_dash, percent, time};
use super::{Entry, Source, entries, sustained};
use crate::bench::record::{Machine, Record, UnitTimes};
use crate::bench::workload::{CT, QUICK};
use crate::render::table::{Align, grouped};
use quader_engine::benchmark::contest::{self, ATHLON, Published};

/// The tables of a record that was just measured.
pub fn write_text(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    for (index, sheet) in sheets(std::slice::from_ref(record), &|_| "this run".into()).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        sheet.write_text(out)?;
    }
    Ok(())
}

pub fn write_markdown(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    writeln!(out, "# Benchmark results")?;
    for sheet in sheets(records, &|number| format!("record {number}")).chain([machines(records)]) {
        writeln!(out)?;
        sheet.write_markdown(out)?;
    }
    Ok(())
}

fn sheets(records: &[Record], source: Source) -> impl Iterator<Item = Sheet> + use<> {
    let all = [contest, quick, suite, scaling, prediction, sustained::sheet]
        .map(|sheet| sheet(records, source));
    all.into_iter().filter(|sheet| !sheet.rows.is_empty())
}

fn timing_columns() -> Vec<(&'static str, Align)> {
    let mut all = columns(&["processor"], &["clock"], &["kernel"]);
    all.extend(columns(&[], &["threads", "time", "spread", "cycles"], &["cycles from", "source"]));
    all
}

/// Where the contest's table has its column of speeds.
const SPEED_COLUMN: usize = 7;

fn timing_row(entry: Entry, source: Source) -> Vec<String> {
    let series = entry.series;
    vec![
        entry.processor(),
        format!("{:.0} MHz", series.clock_mhz),
        kernel(series),
        series.threads.to_string(),
        time(series.seconds()),
        or_dash(series.spread(), percent),
        format!("{:.2e}", series.cycles()),
        cycle_source(series.cycles_from).into(),
        source(entry.number),
    ]
}

fn headlines(records: &[Record], wanted: fn(&str) -> bool) -> impl Iterator<Item = Entry<'_>> {
    entries(records).filter(move |entry| wanted(&entry.series.workload) && entry.is_headline())
}

fn contest(records: &[Record], source: Source) -> Sheet {
    let published = |row: &Published| {
        vec![
            row.processor.into(),
            format!("{:.0} MHz", row.clock_mhz),
            "contest entry".into(),
            "1".into(),
            time(row.seconds),
            "-".into(),
            format!("{:.2e}", row.cycles),
            factor(ATHLON.seconds / row.seconds),
            "published".into(),
            "published 2003".into(),
        ]
    };
    let measured = |entry: Entry| {
        let mut row = timing_row(entry, source);
        row.insert(SPEED_COLUMN, factor(ATHLON.seconds / entry.series.seconds()));
        row
    };
    let mut rows: Vec<_> = headlines(records, |name| name == CT.name).map(measured).collect();
    if !rows.is_empty() {
        rows.splice(..0, contest::TABLE.iter().map(published));
    }
    let mut columns = timing_columns();
    columns.insert(SPEED_COLUMN, ("vs Athlon", Align::Right));
    let solutions = grouped(CT.solutions.unwrap_or_default());
    let note = format!("Every run found the {solutions} solutions. Times are medians.");
    Sheet { title: "The c't-Puzzle", note, columns, rows }
}

fn quick(records: &[Record], source: Source) -> Sheet {
    Sheet {
        title: "Quick share of the c't-Puzzle (ct-quick)",
        note: format!(
            "Every run found its {} packings. These times cannot be compared with full runs.",
            grouped(QUICK.packings)
        ),
        columns: timing_columns(),
        rows: headlines(records, |name| name == QUICK.name)
            .map(|it| timing_row(it, source))
            .collect(),
    }
}

fn suite(records: &[Record], source: Source) -> Sheet {
    let row = |entry: Entry| {
        let solutions = entry.series.solutions.map_or("-".into(), grouped);
        [vec![entry.series.workload.clone(), solutions], timing_row(entry, source)].concat()
    };
    Sheet {
        title: "Other puzzles",
        note: "Each is counted in full.".into(),
        columns: [columns(&["workload"], &["solutions"], &[]), timing_columns()].concat(),
        rows: headlines(records, |name| name != CT.name && name != QUICK.name).map(row).collect(),
    }
}

fn scaling(records: &[Record], source: Source) -> Sheet {
    let row = |Entry { number, record, series }| {
        let speed_up = record.speed_up(series);
        let UnitTimes { count, p50, p90, p99, max, .. } = series.units;
        let mut row = vec![
            series.workload.clone(),
            series.kernel.clone(),
            series.threads.to_string(),
            time(series.seconds()),
            or_dash(speed_up, factor),
            or_dash(speed_up.map(|speed_up| speed_up / f64::from(series.threads)), percent),
            percent(series.idle()),
            grouped(count),
        ];
        row.extend([p50, p90, p99, max].map(time));
        row.push(source(number));
        row
    };
    let figures =
        ["threads", "time", "speed-up", "efficiency", "idle", "units", "p50", "p90", "p99", "max"];
    Sheet {
        title: "Scaling",
        note: "The last four figures are times of single work units.".into(),
        columns: columns(&["workload", "kernel"], &figures, &["source"]),
        rows: entries(records).filter(Entry::scales).map(row).collect(),
    }
}

fn prediction(records: &[Record], source: Source) -> Sheet {
    let mut rows = Vec::new();
    for Entry { number, series, .. } in entries(records) {
        let planning = series.runs.iter().map(|run| run.planning_seconds).reduce(f64::min);
        // Counts that run side by side are also planned side by side.
        let planning = planning.filter(|_| !series.is_side_by_side());
        rows.extend(series.predictions.iter().map(|predicted| {
            vec![
                series.workload.clone(),
                series.kernel.clone(),
                predicted.workers.to_string(),
                time(predicted.seconds),
                factor(predicted.efficiency * f64::from(predicted.workers)),
                percent(predicted.efficiency),
                or_dash(planning, time),
                format!("predicted from {}", source(number)),
            ]
        }));
    }
    let figures = ["workers", "time", "speed-up", "efficiency", "serial"];
    Sheet {
        title: "Prediction for many cores",
        note: "Not measured, but worked out from the times of this machine's jobs.".into(),
        columns: columns(&["workload", "kernel"], &figures, &["source"]),
        rows,
    }
}

fn system(machine: &Machine) -> String {
    let facts = [
        machine
            .cpu_family
            .zip(machine.cpu_model)
            .map(|it| format!("family {} model {}", it.0, it.1)),
        machine.small_cores.filter(|&it| it > 0).map(|cores| counted(cores, "small core")),
        machine.numa_nodes.map(|nodes| counted(nodes, "NUMA node")),
        machine.memory_bytes.map(|bytes| format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30))),
        machine.governor.as_ref().map(|governor| format!("governor {governor}")),
        machine.os_version.clone().or(Some(machine.os.clone())),
    ];
    Vec::from_iter(facts.into_iter().flatten()).join(", ")
}

fn machines(records: &[Record]) -> Sheet {
    let row = |(number, record): (usize, &Record)| {
        let Record { machine, build, .. } = record;
        let caches: Vec<_> =
            machine.caches.iter().map(|cache| format!("{} {}K", cache.name, cache.kib)).collect();
        vec![
            number.to_string(),
            record.date.chars().take_while(|&c| c != 'T').collect(),
            record.name(),
            machine.cores.map_or("-".into(), |cores| cores.to_string()),
            machine.threads.to_string(),
            cpus(record).unwrap_or("-".into()),
            caches.join(", "),
            system(machine),
            machine.isa.clone(),
            format!("{} {}", build.quader, build.commit.as_deref().unwrap_or_default()),
            format!("{}, {} {}", build.compiler, build.target, build.flags),
            record.warnings.join(". "),
        ]
    };
    let after = ["pinned to", "caches", "system", "instructions", "quader", "build", "warnings"];
    Sheet {
        title: "Records",
        note: "The machines and builds behind the figures.".into(),
        columns: columns(&["record", "date", "processor"], &["cores", "threads"], &after),
        rows: (1..).zip(records).map(row).collect(),
    }
}
