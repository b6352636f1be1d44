//! `quader solve`: lists the solutions as they are found.

mod given;

use std::io::Write;
use std::mem::replace;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use quader_draw::{labels, svg};
use quader_engine::format::{Problem, SolutionWriter};
use quader_engine::{Answer, Goal, Listing, Moves, Only, Solution, Symmetry};

use crate::ask::Lister;
use crate::files::input;
use crate::files::output::{ForceFlag, Kind, Output};
use crate::flags::listing::ListFlags;
use crate::flags::search::ApartFlags;
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};
use crate::render;
use crate::render::listing::Printer;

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
    /// List the solutions that were not found to come apart, each with a smallest set of pieces that locks
    #[arg(long, conflicts_with_all = ["output", "symmetric", "min_level", "random", "seed"])]
    stuck: bool,
    /// List the ways to finish this drawing: a solution as printed, with dots for some pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "stuck", "symmetric", "symmetry"], conflicts_with_all = ApartFlags::ALL)]
    given: Option<PathBuf>,
    /// Print the --given drawing, or else the empty target, with one more piece
    #[arg(long, conflicts_with_all = ["json", "limit", "output", "stuck", "sort"])]
    #[arg(conflicts_with_all = ["symmetric", "symmetry"], conflicts_with_all = ApartFlags::ALL)]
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
    let others = ["unused shapes", "the target's name", "the settings for turns"];
    lost.retain(|it| {
        others.contains(it) || [Problem::WALLS, Problem::MAKE, Problem::SPARE].contains(it)
    });
    if matches!(kind, FileKind::Xmpuzzle) && !lost.is_empty() {
        exit::note(format_args!("warning: not carried over: {}", lost.join(", ")));
    }
    let mut lister =
        args.search.lister(puzzle, Listing { limit, ..Listing::default() }, Goal::List)?;
    if matches!(kind, FileKind::Xmpuzzle)
        && replace(&mut lister.query.options.moves, Moves::Slides) == Moves::Turns
    {
        bail!(Usage("an .xmpuzzle file holds only slides; `quader view` shows turns".into()));
    }
    lister.write(&output, |out| match kind {
        FileKind::Xmpuzzle => write_xmpuzzle(&lister, out),
        FileKind::Svg => write_sheet(&args.source, &lister, out),
    })
}

fn print(args: &Args) -> Result<ExitCode> {
    let inputs = [&args.given, &args.source.puzzle, &args.source.pieces].into_iter().flatten();
    if args.given.is_some() && inputs.filter(|path| input::is_stdin(path)).count() > 1 {
        bail!(Usage("standard input can be only one of PUZZLE, --pieces and --given".into()));
    }
    let puzzle = args.source.load_one()?;
    let given = args.given.as_ref().map(|path| given::read(path, &puzzle)).transpose()?;
    let (limit, only) = (args.limit, if args.stuck { Only::Stuck } else { Only::All });
    let goal = if args.hint { Goal::Hint } else { Goal::List };
    let lister =
        args.search.lister(puzzle, Listing { limit, only, given, ..Listing::default() }, goal)?;
    let mut printer = Printer::new(&lister.query.puzzle, args.json)?;
    let answer = lister.each(&mut |solution| match args.hint {
        true => printer.position(None, &solution.packing),
        false => printer.solution(solution),
    })?;
    printer.terminal.out.flush()?;
    let ways = labels::counted(answer.listed, "way");
    exit::note(match (args.hint, answer.listed, answer.end.is_complete()) {
        (false, ..) if args.given.is_none() => return lister.report(&answer, ""),
        (true, 0, true) => bail!(DEAD_END),
        (false, 0, true) => DEAD_END.into(),
        (_, 0, false) => "no finish so far".into(),
        (false, _, true) => format!("this position can be finished in {ways}"),
        (false, _, false) => format!("this position can be finished in at least {ways}"),
        (true, ..) => answer.hint.map_or("this position is already finished".into(), |piece| {
            let doubt = ", but no finish was found that can be put together by straight slides";
            let doubt = if answer.can_be_built == Some(false) { doubt } else { "" };
            format!("this position can be finished{doubt}; added {}", printer.labels[piece])
        }),
    });
    Ok(ExitCode::SUCCESS)
}

fn write_xmpuzzle(lister: &Lister, out: &mut dyn Write) -> Result<Answer> {
    let mut writer = SolutionWriter::new(out, &lister.query.puzzle, tempfile::tempfile()?)?;
    let answer = lister.gather(&mut |Solution { number, packing, separation, .. }| {
        writer.skip_to(number - 1);
        Ok(match separation {
            Some(separation) => writer.push_with_moves(&packing, &separation),
            None => writer.push(&packing),
        }?)
    })?;
    writer.skip_to((&answer.count.solutions).try_into()?);
    // Only a count by BurrTools' own rule may be stored as its result.
    let is_all = answer.end.is_complete() && lister.only() == Only::All && answer.min_level == 1;
    writer.finish(is_all && answer.symmetry == Symmetry::Full)?;
    Ok(answer)
}

fn write_sheet(source: &Source, lister: &Lister, out: &mut dyn Write) -> Result<Answer> {
    let (puzzle, mut solutions) = (&lister.query.puzzle, Vec::new());
    let answer = lister.gather(&mut |solution| {
        solutions.push(solution);
        Ok(())
    })?;
    let contents = lister.in_words(&answer);
    ensure!(!solutions.is_empty(), "nothing to draw: {contents}");
    svg::write(puzzle, &solutions, &render::heading(source, puzzle, &contents), out)?;
    Ok(answer)
}
