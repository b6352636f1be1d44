//! `quader solve`: lists the solutions as they are found.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::value_parser;
use quader_draw::{labels, svg};
use quader_engine::format::SolutionWriter;
use quader_engine::{Puzzle, Symmetry};

use crate::exit::{self, Usage};
use crate::listing::{ListFlags, Listing, Outcome, Solution};
use crate::render::solution::JsonLines;
use crate::render::{self, moves};
use crate::source::Source;

const MOST_ON_A_SHEET: u64 = 1000;

/// List the distinct solutions as lettered layers, as JSON, for BurrTools or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader solve soma --limit 1
  quader solve --pieces pentominoes --box 3x20 --json
  quader solve soma --output soma.xmpuzzle
  quader solve burr.xmpuzzle --take-apart --min-level 5
  quader solve ct --output ct.svg")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Stop after this many solutions [default: all, or 1 for an .svg]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print each solution as a line of JSON
    #[arg(long, conflicts_with = "output")]
    json: bool,
    /// Write an .xmpuzzle file for BurrTools, or a printable .svg sheet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List the solutions that do not come apart, each with a smallest set of pieces that locks
    #[arg(long, conflicts_with_all = ["output", "symmetric", "min_level", "random", "seed"])]
    stuck: bool,
    #[command(flatten)]
    search: ListFlags,
}

enum FileKind {
    Xmpuzzle,
    Svg,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, Usage> {
        let advice = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("xmpuzzle") => return Ok(Self::Xmpuzzle),
            Some("svg") => return Ok(Self::Svg),
            Some("html" | "htm") => "`quader view` writes web pages",
            Some("stl") => "`quader convert` writes the pieces as STL",
            _ => "for text or --json, redirect the output with >",
        };
        Err(Usage(format!("--output {} must end in .xmpuzzle or .svg; {advice}", path.display())))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Some(path) = &args.output else { return print(&args) };
    args.source.refuse_as_output(path)?;
    let kind = FileKind::of(path)?;
    let limit = match (&kind, args.limit) {
        (FileKind::Svg, None) => Some(1),
        (FileKind::Svg, Some(limit)) if limit > MOST_ON_A_SHEET => bail!(Usage(format!(
            "--limit: a sheet holds up to {MOST_ON_A_SHEET} solutions; `quader view` shows more"
        ))),
        (_, limit) => limit,
    };
    let puzzle = args.source.load_one()?;
    Listing::new(&puzzle, &args.search, limit)?.into_file(path, |listing, out| match kind {
        FileKind::Xmpuzzle => write_xmpuzzle(&puzzle, args.search.symmetry.symmetry, listing, out),
        FileKind::Svg => write_sheet(&args.source, &puzzle, listing, out),
    })
}

fn print(args: &Args) -> Result<ExitCode> {
    let puzzle = args.source.load_one()?;
    let labels = labels::of_pieces(&puzzle.pieces);
    let mut key = labels::key(&puzzle.pieces, &labels);
    let (mut terminal, mut json) = (render::paced_terminal()?, JsonLines::new(&puzzle));
    let listing = if args.stuck { Listing::stuck } else { Listing::new };
    let outcome = listing(&puzzle, &args.search, args.limit)?.each(|solution| {
        if args.json {
            let Solution { number, packing, separation, lock } = solution;
            terminal.out.write_all(json.line(
                number,
                packing,
                separation.as_ref(),
                lock.as_ref(),
            )?)?;
        } else {
            if !key.is_empty() {
                writeln!(terminal.out, "{}\n", std::mem::take(&mut key).join("\n"))?;
            }
            let Solution { number, packing, separation, .. } = &solution;
            let verdict = separation.as_ref().map(moves::level).or(solution.lock_in_words(&puzzle));
            let verdict = verdict.map(|words| format!(": {words}")).unwrap_or_default();
            writeln!(terminal.out, "solution {number}{verdict}")?;
            terminal.packing(&puzzle, &labels, packing)?;
            if let Some(separation) = separation {
                moves::write(separation, &labels::of_copies(&labels, packing), &mut terminal.out)?;
            }
            writeln!(terminal.out)?;
        }
        Ok(())
    })?;
    terminal.out.flush()?;
    Ok(outcome.report(""))
}

fn write_xmpuzzle(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    listing: Listing,
    out: &mut dyn Write,
) -> Result<Outcome> {
    let mut writer = SolutionWriter::new(out, puzzle)?;
    for rule in writer.lost_rules() {
        exit::note(format_args!(
            "warning: an .xmpuzzle cannot hold {rule}; solving it anew may give another count"
        ));
    }
    let outcome = listing.gather(|Solution { number, packing, separation, .. }| {
        writer.skip_to(number - 1);
        Ok(match separation {
            Some(separation) => writer.push_with_moves(&packing, &separation),
            None => writer.push(&packing),
        }?)
    })?;
    writer.skip_to(outcome.seen.solutions);
    // Only a count by BurrTools' own rule may be stored as its result.
    writer.finish(outcome.is_exhaustive() && symmetry == Symmetry::Full)?;
    Ok(outcome)
}

fn write_sheet(
    source: &Source,
    puzzle: &Puzzle,
    listing: Listing,
    out: &mut dyn Write,
) -> Result<Outcome> {
    let mut solutions = Vec::new();
    let outcome = listing.gather(|solution| {
        solutions.push((solution.packing, solution.separation));
        Ok(())
    })?;
    if solutions.is_empty() {
        bail!("nothing to draw: {}", outcome.in_words());
    }
    svg::write(puzzle, &solutions, &render::heading(source, puzzle, &outcome.in_words()), out)?;
    Ok(outcome)
}
