//! Records side by side, each against the first.

use std::io::Write;

use anyhow::{Result, ensure};

use super::sheet::{Sheet, columns};
use super::sustained;
use super::text::{cpus, factor, or_dash, percent, time};
use crate::bench::record::{Record, Series};
use crate::files::input::printable;

/// `records` must not be empty.
pub fn write(out: &mut dyn Write, records: &[Record]) -> Result<()> {
    let (old, several) = (&records[0], records.len() > 2);
    let role = |number: usize| match number {
        1 => "Old".into(),
        _ if several => format!("Record {number}"),
        _ => String::from("New"),
    };
    let (mut rows, mut paired) = (Vec::new(), vec![false; records.len()]);
    for before in &old.series {
        for (index, new) in records.iter().enumerate().skip(1) {
            for after in counterparts(old, before, new) {
                let which = several.then(|| format!("{}: {}", index + 1, new.name()));
                rows.push(
                    row(before, after, obstacle([old, new], [before, after]))
                        .into_iter()
                        .chain(which)
                        .collect(),
                );
                paired[index] = true;
            }
        }
    }
    ensure!(
        !rows.is_empty(),
        "the records have no workload and kernel in common; quick and full runs cannot be compared"
    );
    let names = (1..).zip(records).map(|(number, it)| format!("{}: {}.", role(number), name(it)));
    let figures = ["threads", "old", "spread", "new", "spread", "speed", "noise"];
    let after: &[_] = if several { &["new is", "record"] } else { &["new is"] };
    let columns = columns(&["workload", "kernel"], &figures, after);
    let note = names.collect::<Vec<_>>().join(" ");
    Sheet { title: "Comparison", note, columns, rows }.write_text(out)?;

    let scores = sustained::sheet(records, &role);
    if !scores.rows.is_empty() {
        writeln!(out)?;
        scores.write_text(out)?;
    }
    let mut gap = "\n";
    for ((number, record), paired) in (1..).zip(records).zip(paired) {
        let apart = (number > 1 && !paired).then_some("it has no row in common with the old one");
        for warning in record.warnings.iter().map(String::as_str).chain(apart) {
            let gap = std::mem::take(&mut gap);
            writeln!(out, "{gap}{}: warning: {}", role(number), printable(warning))?;
        }
    }
    Ok(())
}

fn name(record: &Record) -> String {
    let build = record.build.commit.as_ref().unwrap_or(&record.build.quader);
    let pinned = cpus(record).map(|cpus| format!(", on {cpus}")).unwrap_or_default();
    format!("{}, {build}, {}{pinned}", record.name(), record.date)
}

/// Machines of different sizes are also compared each on all its threads.
fn counterparts<'a>(
    old: &'a Record,
    before: &'a Series,
    new: &'a Record,
) -> impl Iterator<Item = &'a Series> {
    let most = |record: &Record| record.like(before).map(|it| it.threads).max();
    // A row on one thread is "all" only under a sustained load, which has no other row.
    let is_all = move |record, series: &Series| {
        most(record) == Some(series.threads) && (series.threads > 1 || series.sustained.is_some())
    };
    new.like(before).filter(move |after| {
        after.threads == before.threads || (is_all(old, before) && is_all(new, after))
    })
}

/// Why the difference between two series may not lie in their machines.
fn obstacle(records: [&Record; 2], [old, new]: [&Series; 2]) -> Option<&'static str> {
    let [first, second] = records.map(|record| (&record.build.quader, &record.build.commit));
    let is_same_kernel = match (old.kernel_version, new.kernel_version) {
        // Only the commit tells a version from before they were recorded.
        (None, None) => old.kernel == "classic" || first == second,
        (old, new) => old == new,
    };
    if !is_same_kernel {
        return Some("not comparable: another version of the kernel");
    }
    (old.is_side_by_side() != new.is_side_by_side())
        .then_some("not comparable: another kind of load")
}

fn row(old: &Series, new: &Series, obstacle: Option<&str>) -> Vec<String> {
    let speed = match (&old.sustained, &new.sustained) {
        (Some(old), Some(new)) => new.score() / old.score(),
        _ => old.seconds() / new.seconds(),
    };
    let noise = old.spread().zip(new.spread()).map(|(old, new)| old + new);
    let verdict = match noise {
        None => "unsure: one run shows no noise",
        Some(noise) if speed.max(speed.recip()) <= 1.0 + noise => "within the noise",
        Some(_) if speed > 1.0 => "faster",
        Some(_) => "slower",
    };
    let other_threads = (old.threads != new.threads).then(|| format!(" to {}", new.threads));
    vec![
        old.workload.clone(),
        old.kernel.clone(),
        format!("{}{}", old.threads, other_threads.unwrap_or_default()),
        time(old.seconds()),
        or_dash(old.spread(), percent),
        time(new.seconds()),
        or_dash(new.spread(), percent),
        or_dash(obstacle.is_none().then_some(speed), factor),
        or_dash(noise, percent),
        obstacle.unwrap_or(verdict).into(),
    ]
}
