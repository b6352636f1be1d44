//! `quader solve`: lists the solutions as they are found.

mod given;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use quader_draw::layers::Terminal;
use quader_draw::{labels, svg};
use quader_engine::format::SolutionWriter;
use quader_engine::{PartialPacking, Puzzle, Symmetry};

use crate::files::input;
use crate::files::output::{ForceFlag, Kind, Output};
use crate::flags::listing::ListFlags;
use crate::flags::source::Source;
use crate::listing::{Listing, Outcome, Solution};
use crate::process::exit::{self, Usage};
use crate::render::solution::JsonLines;
use crate::render::{self, exact_cover, moves};

const DEAD_END: &str = "this position cannot be finished";
const MOST_ON_A_SHEET: u64 = 1000;

/// List the distinct solutions as lettered layers, as JSON, for BurrTools or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader solve soma --limit 1
  quader solve --pieces pentominoes --box 3x20 --json
  quader solve soma --given part.txt --hint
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
    /// List the ways to finish this drawing: a solution as printed, with dots for some pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "stuck", "symmetric", "symmetry", "take_apart", "min_level"])]
    given: Option<PathBuf>,
    /// Print the --given drawing, or else the empty target, with one more piece
    #[arg(long, conflicts_with_all = ["json", "limit", "output", "stuck"])]
    #[arg(conflicts_with_all = ["symmetric", "symmetry", "take_apart", "min_level"])]
    hint: bool,
    #[command(flatten)]
    search: ListFlags,

    #[command(flatten)]
    force: ForceFlag,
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
    let holds = if matches!(kind, FileKind::Svg) { Kind::Sheet } else { Kind::Document };
    let output = Output::new(path, holds, args.force)?;
    let loaded = args.source.load_chosen()?;
    let puzzle = args.source.complete(loaded.puzzle?)?;
    puzzle.require_shapes()?;
    let mut lost = loaded.skipped;
    lost.retain(|it| ["unused shapes", "the target's name", "the settings for turns"].contains(it));
    if matches!(kind, FileKind::Xmpuzzle) && !lost.is_empty() {
        exit::note(format_args!("warning: not carried over: {}", lost.join(", ")));
    }
    Listing::new(&puzzle, &args.search, limit)?.into_file(&output, |listing, out| match kind {
        FileKind::Xmpuzzle => write_xmpuzzle(&puzzle, args.search.symmetry.symmetry, listing, out),
        FileKind::Svg => write_sheet(&args.source, &puzzle, listing, out),
    })
}

fn print(args: &Args) -> Result<ExitCode> {
    let inputs = [&args.given, &args.source.puzzle, &args.source.pieces].into_iter().flatten();
    if args.given.is_some() && inputs.filter(|path| input::is_stdin(path)).count() > 1 {
        bail!(Usage("standard input can be only one of PUZZLE, --pieces and --given".into()));
    }
    let puzzle = args.source.load_one()?;
    let mut printer = Printer::new(&puzzle, args.json)?;
    if args.given.is_some() || args.hint {
        puzzle.require_shapes()?;
        let given = args.given.as_ref().map(|path| given::read(path, &puzzle)).transpose()?;
        let finish = if args.hint { print_hint } else { print_finishes };
        return finish(args, &given.unwrap_or_else(|| PartialPacking::new(&puzzle)), printer);
    }
    let listing = if args.stuck { Listing::stuck } else { Listing::new };
    let outcome = listing(&puzzle, &args.search, args.limit)?.each(|it| printer.solution(it))?;
    printer.flush()?;
    Ok(outcome.report(""))
}

fn print_finishes(args: &Args, given: &PartialPacking, mut printer: Printer) -> Result<ExitCode> {
    let mut print = |number, more| {
        printer.solution(Solution {
            number,
            packing: given.with(more),
            separation: None,
            lock: None,
        })
    };
    let (found, complete, interrupted) = match given.rest() {
        Some(rest) => {
            let listing = Listing::packings(&rest, &args.search, args.limit)?;
            let outcome = listing.each(|it| print(it.number, it.packing.placed))?;
            (outcome.found, outcome.complete, outcome.interrupted)
        }
        None if given.is_finished() => print(1, Vec::new()).map(|()| (1, true, None))?,
        None => (0, true, None),
    };
    printer.flush()?;
    let ways = labels::counted(found, "way");
    match (found, complete) {
        (0, true) => exit::note(DEAD_END),
        (0, false) => exit::note("no finish so far"),
        (_, true) => exit::note(format_args!("this position can be finished in {ways}")),
        (_, false) => exit::note(format_args!("this position can be finished in at least {ways}")),
    }
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}

fn print_hint(args: &Args, given: &PartialPacking, mut printer: Printer) -> Result<ExitCode> {
    let mut hint = None;
    if !given.is_finished() {
        let Some(rest) = given.rest() else { bail!(DEAD_END) };
        let outcome = Listing::packings(&rest, &args.search, Some(1))?.each(|first| {
            hint = given.with_hint(first.packing);
            Ok(())
        })?;
        if let Some(code) = outcome.interrupted {
            return Ok(code);
        }
        ensure!(hint.is_some(), DEAD_END);
    }
    let note = hint.as_ref().map_or("this position is already finished".into(), |(piece, _)| {
        format!("this position can be finished; added {}", printer.labels[*piece])
    });
    printer.key()?;
    let position = hint.map_or_else(|| given.with([]), |(_, position)| position);
    printer.terminal.packing(printer.puzzle, &printer.labels, &position)?;
    printer.flush()?;
    exit::note(note);
    Ok(ExitCode::SUCCESS)
}

/// Writes solutions to standard output.
struct Printer<'a> {
    puzzle: &'a Puzzle,
    labels: Vec<String>,
    /// Empty once it is printed.
    key: Vec<String>,
    terminal: Terminal,
    json: Option<JsonLines<'a>>,
}

impl<'a> Printer<'a> {
    fn new(puzzle: &'a Puzzle, json: bool) -> Result<Self> {
        let labels = labels::of_pieces(&puzzle.pieces);
        let (key, json) =
            (labels::key(&puzzle.pieces, &labels), json.then(|| JsonLines::new(puzzle)));
        Ok(Self { puzzle, labels, key, terminal: render::paced_terminal()?, json })
    }

    fn key(&mut self) -> Result<()> {
        if !self.key.is_empty() {
            writeln!(self.terminal.out, "{}\n", std::mem::take(&mut self.key).join("\n"))?;
        }
        Ok(())
    }

    fn solution(&mut self, solution: Solution) -> Result<()> {
        if let Some(cover) = &self.puzzle.exact_cover {
            let (solution, out) = ((solution.number, &solution.packing), &mut self.terminal.out);
            return Ok(exact_cover::write_solution(cover, solution, self.json.is_some(), out)?);
        }
        if let Some(json) = &mut self.json {
            let Solution { number, packing, separation, lock } = solution;
            let line = json.line(number, packing, separation.as_ref(), lock.as_ref())?;
            return Ok(self.terminal.out.write_all(line)?);
        }
        self.key()?;
        let Self { puzzle, labels, terminal, .. } = self;
        let Solution { number, packing, separation, .. } = &solution;
        let verdict = separation.as_ref().map(moves::level).or(solution.lock_in_words(puzzle));
        let verdict = verdict.map(|words| format!(": {words}")).unwrap_or_default();
        writeln!(terminal.out, "solution {number}{verdict}")?;
        terminal.packing(puzzle, labels, packing)?;
        if let Some(separation) = separation {
            moves::write(separation, &labels::of_copies(labels, packing), &mut terminal.out)?;
        }
        Ok(writeln!(terminal.out)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.terminal.out.flush()?)
    }
}

fn write_xmpuzzle(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    listing: Listing,
    out: &mut dyn Write,
) -> Result<Outcome> {
    let mut writer = SolutionWriter::new(out, puzzle)?;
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
