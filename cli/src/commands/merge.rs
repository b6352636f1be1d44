//! `quader merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use quader_engine::{Merge, Merged};
use serde::Serialize;

use crate::files::input;
use crate::process::exit;
use crate::render::count::headline;
use crate::render::labels::counted;
use crate::render::levels::LevelReport;
use crate::render::number::Number;

/// Room for the most shards that a count can have, in one file.
const FILE_MIB: usize = 64;

/// Add up the shards of a count
///
/// It prints a count only if every shard is there, and otherwise names the shards that are
/// missing, foreign, damaged or in conflict. A repeated shard counts once.
#[derive(clap::Args)]
#[command(after_help = "Example:
  quader count ct --shard 0/2 > 0.json
  quader count ct --shard 1/2 > 1.json
  quader merge 0.json 1.json")]
pub struct Args {
    /// Results of `quader count --shard`: files, folders of .json files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the count as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    solutions: Number,
    total: Number,
    #[serde(flatten)]
    apart: Option<LevelReport>,
    complete: bool,
    symmetry: quader_engine::Symmetry,
    shards: u32,
    nodes: u64,
    worker_seconds: f64,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut merge = Merge::new();
    for named in &args.files {
        for path in &input::json_files(named)? {
            merge.add(&input::label(path), &input::read(path, FILE_MIB)?);
        }
    }
    let merged = merge.finish_unbounded()?;
    if !merged.repeated.is_empty() {
        let numbers: Vec<_> = merged.repeated.iter().map(u32::to_string).collect();
        exit::note(format_args!("repeated shards, each counted once: {}", numbers.join(",")));
    }
    let Merged { ref puzzle, symmetry, shards, nodes, worker_seconds, .. } = merged;
    let (solutions, total) = (Number(merged.big_solutions), Number(merged.big_total));
    let apart = merged.apart.as_ref().map(|levels| LevelReport::new(levels, merged.min_level));
    let out = &mut io::stdout().lock();
    if args.json {
        let complete = true;
        let json = Json {
            puzzle,
            solutions,
            total,
            apart,
            complete,
            symmetry,
            shards,
            nodes,
            worker_seconds,
        };
        writeln!(out, "{}", serde_json::to_string(&json)?)?;
    } else {
        writeln!(out, "{}", headline(puzzle, &solutions, &total))?;
        apart.map_or(Ok(()), |apart| apart.write_text(&solutions, out))?;
        writeln!(out, "  {}, {worker_seconds:.3} s of work", counted(shards, "shard"))?;
    }
    Ok(ExitCode::SUCCESS)
}
