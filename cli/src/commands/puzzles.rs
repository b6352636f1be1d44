//! `quader puzzles`: lists what is built in.

use std::io::{self, Write};
use std::process::ExitCode;

use quader_engine::{Target, builtin, format};
use serde::Serialize;

/// List the built-in puzzles and piece sets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader puzzles
  quader convert soma                      show the pieces of one
  quader count --pieces pentominoes --box 3x4x5")]
pub struct Args {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    pieces: usize,
    cells: usize,
    /// `None` for a piece set, or a target of another shape.
    #[serde(rename = "box")]
    size: Option<String>,
    description: &'static str,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    if !args.json {
        writeln!(out, "name         pieces  cells  box    description")?;
    }
    let entries = builtin::list().iter().map(|entry| (entry.name, entry.description));
    for (name, description) in entries.chain(builtin::MADE) {
        let pieces = builtin::pieces(name).unwrap_or_default();
        let row = Row {
            name,
            pieces: pieces.len(),
            cells: pieces.iter().map(|piece| piece.cells.len()).sum(),
            size: builtin::puzzle(name).and_then(|puzzle| box_size(&puzzle.target)),
            description,
        };
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&row)?)?;
        } else {
            let Row { name, pieces, cells, size, description } = row;
            let size = size.as_deref().unwrap_or("-");
            writeln!(out, "{name:<12} {pieces:>6}  {cells:>5}  {size:<5}  {description}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn box_size(target: &Target) -> Option<String> {
    let far = target.cells.iter().map(|cell| cell.at).max()?;
    let size = format!("{}x{}x{}", far.x + 1, far.y + 1, far.z + 1);
    (format::parse_box(&size).ok()? == *target).then_some(size)
}
