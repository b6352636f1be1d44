//! Records as files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::record::{FORMAT, Record, Series, Stretch, VERSION};
use super::workload::Workload;
use crate::files::input;
use crate::files::output::{ForceFlag, Kind, Output};

const MOST_BYTES: usize = 16 << 20;

/// Makes sure that `folder` can take a record, before minutes are spent on one.
pub fn prepare(folder: &Path) -> Result<()> {
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.map(drop).with_context(|| format!("cannot save records in {}", folder.display()))
}

/// Writes `record` to a new file, named for the processor, the label and the day.
pub fn save(record: &Record, folder: &Path) -> Result<PathBuf> {
    let cpu = record.name().to_ascii_lowercase();
    let words = cpu.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let day = record.date.split('T').take(1);
    let stem: Vec<&str> = words.chain(record.quick.then_some("quick")).chain(day).collect();
    let stem = stem.join("-");
    let path = (1..=u32::MAX)
        .map(|n| {
            folder.join(if n == 1 { format!("{stem}.json") } else { format!("{stem}_{n}.json") })
        })
        .find(|path| path.symlink_metadata().is_err())
        .context("no file name is free")?;
    Output::new(&path, Kind::Document, ForceFlag::default())?.write(|out| {
        serde_json::to_writer_pretty(&mut *out, record)?;
        Ok(writeln!(out)?)
    })?;
    Ok(path)
}

/// Reads a record, and refuses one that could not have been measured.
pub fn load(path: &Path) -> Result<Record> {
    let bytes = input::read_past(File::open(path)?, MOST_BYTES)?;
    ensure!(bytes.len() <= MOST_BYTES, "a record is at most {} MiB", MOST_BYTES >> 20);
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let value: Value = serde_json::from_str(&text).context("damaged")?;
    ensure!(value["format"] == FORMAT, "not a record of `quader bench`");
    match value["version"].as_u64() {
        Some(VERSION) => {}
        Some(version) if version > VERSION => {
            bail!("its version is {version}, and this quader reads only {VERSION}; update quader")
        }
        _ => bail!("damaged: it has no valid version"),
    }
    // Unlike `value`, the text can tell the line of a fault.
    let record: Record = serde_json::from_str(&text).context("damaged")?;
    ensure!(!record.series.is_empty(), "damaged: it has no series");
    for (number, series) in (1..).zip(&record.series) {
        check(series).with_context(|| format!("damaged: series {number}"))?;
    }
    Ok(record)
}

fn check(series: &Series) -> Result<()> {
    ensure!(series.threads > 0 && !series.runs.is_empty(), "it has no threads or no runs");
    let predicted = &series.predictions;
    let mut times = (series.runs.iter().map(|run| run.seconds))
        .chain(predicted.iter().map(|prediction| prediction.seconds));
    ensure!(times.all(|time| (1e-9..1e9).contains(&time)), "a time is out of range");
    ensure!(
        series.clock_mhz > 0.0 && series.runs.iter().all(|run| run.cycles > 0.0),
        "its clock or its cycles are out of range"
    );
    ensure!(
        predicted.iter().all(|it| it.workers > 0 && (1e-9..1e3).contains(&it.efficiency)),
        "a prediction is out of range"
    );
    if let Some(load) = &series.sustained {
        let is_sound =
            |it: &Stretch| (1e-12..1e12).contains(&it.work()) && (1e-9..1e9).contains(&it.seconds);
        ensure!(
            !load.stretches.is_empty() && load.stretches.iter().all(is_sound),
            "its sustained load is empty or out of range"
        );
    }
    let counts = (series.solutions, series.packings);
    let known = Workload::named(&series.workload);
    ensure!(known.is_none_or(|it| (it.solutions, it.packings) == counts), "its count is wrong");
    Ok(())
}
