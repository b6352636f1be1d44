//! `quader report`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::bench::record::Record;
use crate::bench::store;
use crate::files::input;
use crate::files::output::{ForceFlag, Kind, Output};
use crate::process::exit;
use crate::render::bench::{chart, compare, csv, tables};

/// Turn the records of `quader bench --save` into tables and a chart, or compare them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader report bench-results
  quader report bench-results --out bench-results --force
  quader report --compare before.json after.json")]
pub struct Args {
    /// Folders of records, or single records
    #[arg(value_name = "DIR", required_unless_present = "compare")]
    paths: Vec<PathBuf>,
    /// What to print
    #[arg(long, default_value = "markdown", ignore_case = true)]
    format: Format,
    /// Write results.md, results.csv and results.svg to this folder, and print nothing
    #[arg(long, value_name = "DIR", conflicts_with = "format")]
    out: Option<PathBuf>,
    /// Compare records, or folders of them, with the first, and say which differences exceed their noise
    #[arg(long, num_args = 1.., value_name = "RECORD", action = clap::ArgAction::Set, conflicts_with_all = ["paths", "format", "out"])]
    compare: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Csv,
    Svg,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let stdout = &mut io::stdout().lock();
    if !args.compare.is_empty() {
        compare::write(stdout, &load_compared(&args.compare)?)?;
    } else if let Some(folder) = &args.out {
        write_files(folder, &load_all(&args.paths)?, args.force)?;
    } else {
        write(stdout, args.format, &load_all(&args.paths)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn load(path: &Path) -> Result<Record> {
    store::load(path).with_context(|| path.display().to_string())
}

/// Each record is needed here: without the first, all would be held against another.
fn load_compared(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        let first = records.len();
        for file in input::json_files(path)? {
            records.push(load(&file)?);
        }
        // Their names begin with the label, which does not tell what came first.
        records[first..].sort_by(|a: &Record, b| a.date.cmp(&b.date));
    }
    ensure!(records.len() > 1, exit::Usage("--compare needs two records or more".into()));
    Ok(records)
}

/// One bad record does not cost the others.
fn load_all(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        for file in input::json_files(path)? {
            match load(&file) {
                Ok(record) => records.push(record),
                Err(error) => exit::note(input::printable(&format!("warning: skipped {error:#}"))),
            }
        }
    }
    ensure!(!records.is_empty(), "no usable record; `quader bench --save DIR` makes one");
    Ok(records)
}

fn write(out: &mut dyn Write, format: Format, records: &[Record]) -> Result<()> {
    match format {
        Format::Markdown => tables::write_markdown(out, records)?,
        Format::Csv => csv::write(out, records)?,
        Format::Svg => chart::write(out, records)?,
    }
    Ok(())
}

fn write_files(folder: &Path, records: &[Record], force: ForceFlag) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let files = [
        ("results.md", Kind::Document, Format::Markdown),
        ("results.csv", Kind::Document, Format::Csv),
        ("results.svg", Kind::Sheet, Format::Svg),
    ];
    let outputs = files.iter().map(|&(name, kind, _)| Output::new(&folder.join(name), kind, force));
    for (output, (name, _, format)) in outputs.collect::<Result<Vec<_>>>()?.iter().zip(files) {
        output.write(|out| write(out, format, records))?;
        exit::note(format_args!("wrote {}", folder.join(name).display()));
    }
    Ok(())
}
