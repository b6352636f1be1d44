//! `quader merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use quader_engine::{Merge, json};

use crate::ask;
use crate::files::input;
use crate::process::exit;
use crate::render::count::{self, Saved};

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

pub fn run(args: Args) -> Result<ExitCode> {
    let mut merge = Merge::new();
    for named in &args.files {
        for path in &input::json_files(named)? {
            merge.add(&input::label(path), &input::read(path, FILE_MIB)?);
        }
    }
    let (answer, repeated) = merge.finish()?;
    if !repeated.is_empty() {
        let numbers: Vec<_> = repeated.iter().map(u32::to_string).collect();
        exit::note(format_args!("repeated shards, each counted once: {}", numbers.join(",")));
    }
    let out = &mut io::stdout().lock();
    match args.json {
        true => writeln!(out, "{}", json::line(&answer))?,
        false => count::write(&answer, &Saved::default(), out)?,
    }
    Ok(ask::code(&answer, "the count"))
}
