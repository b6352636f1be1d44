//! `quader design`: invents puzzles.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::value_parser;
use quader_draw::labels::{counted, grouped};
use quader_engine::design::{Aim, Design, Invention};
use quader_engine::{End, Event, Goal, Moves, Piece, Puzzle, Query, builtin, format};

use crate::ask::ask;
use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::flags::duration;
use crate::flags::make::MakeFlags;
use crate::flags::search::{WorkerFlags, one_of};
use crate::flags::source::{self, Source};
use crate::process::exit::{self, Usage};
use crate::process::interrupt;

/// Invent puzzles with one solution, or interlocking ones that take many moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader design --box 3x3x3 --parts 5 --limit 10 -o cubes.quader
  quader design --box 4x4x4 --parts 4 --holes 1 --goal level --time 1m -o lock.xmpuzzle
  quader design --box 5x6 --parts 6 --pieces pentominoes
  quader design box.quader --parts 3 --cover-openings -o packings.quader
  quader design --burr 6 --length 8 --time 2m -o burr.xmpuzzle
  quader design --from lock.xmpuzzle --keep A --goal level -o better.xmpuzzle")]
pub struct Args {
    /// A built-in name or a file whose target is to be cut. Its box and fixed pieces stay
    #[arg(value_name = "TARGET", required_unless_present_any = ["cuboid", "from", "burr"])]
    target: Option<PathBuf>,
    /// Use a box as the target, such as 4x4x4
    #[arg(long = "box", value_name = "SIZE", conflicts_with = "target")]
    cuboid: Option<String>,
    /// Design a burr of so many sticks; 6 is built in
    #[arg(long, value_name = "6", value_parser = ["6"], hide_possible_values = true)]
    #[arg(conflicts_with_all = ["target", "cuboid", "from", "problem", "keep", "parts", "pieces"])]
    burr: Option<String>,
    /// The length of its sticks, in cells [default: 6]
    #[arg(long, value_name = "N", requires = "burr", conflicts_with_all = ["target", "cuboid", "from"])]
    length: Option<u32>,
    /// Keep to sticks or boards that a saw can cut
    #[arg(long, conflicts_with_all = ["holes", "pieces"])]
    notchable: bool,
    /// Fill every cell that can be seen from outside, such as through a box's openings
    #[arg(long)]
    cover_openings: bool,
    /// Improve this puzzle, keeping its outer shape and its number of pieces
    #[arg(long, value_name = "PUZZLE", conflicts_with_all = ["target", "cuboid", "parts", "holes", "pieces"])]
    from: Option<PathBuf>,
    /// Use this problem of the file: its number, from 0, or its name
    #[arg(long, value_name = "N|NAME", conflicts_with = "cuboid")]
    problem: Option<String>,
    /// Leave these pieces of --from as they are
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', requires = "from")]
    #[arg(conflicts_with_all = ["target", "cuboid", "parts", "holes", "pieces"])]
    keep: Vec<String>,
    /// What makes a design good [default: level for a box or a burr, and else unique]
    #[arg(long, ignore_case = true)]
    goal: Option<GoalName>,
    /// The number of pieces, besides a box and fixed ones
    #[arg(long, value_name = "K", required_unless_present_any = ["from", "burr", "target"])]
    parts: Option<usize>,
    /// The cells that stay empty, among the target's optional or inner ones [default: any number in a box or a burr, and else 0]
    #[arg(long, value_name = "H")]
    holes: Option<usize>,
    /// The cells of each piece, such as 5 or 4-7 [default: at least half the mean]
    #[arg(long, alias = "size", value_name = "N|A-B", value_parser = parse_sizes)]
    sizes: Option<RangeInclusive<usize>>,
    /// Draw the pieces from this set or file
    #[arg(long, value_name = "SET|FILE")]
    pieces: Option<PathBuf>,
    /// With slides, no turns are counted [default: auto, which counts them on the grid of cubes]
    #[arg(long, ignore_case = true, value_parser = one_of::<Moves>(Moves::NAMES))]
    moves: Option<Moves>,
    #[command(flatten)]
    make: MakeFlags,
    /// How long to look, such as 30s or 2m [default: 10s, unless --steps is given]
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    time: Option<Duration>,
    /// How many designs to try; the same seed then gives the same result on any machine
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Another seed gives other designs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give the best N, no two alike
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Write a .quader or .xmpuzzle file with a problem for each [default: text on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    workers: WorkerFlags,

    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GoalName {
    /// Exactly one solution, which comes apart; the largest search tree wins
    Unique,
    /// Exactly one solution that comes apart; the highest level wins
    Level,
    /// The same, but that solution needs a turn
    Turns,
}

fn parse_sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let range = least.trim().parse().ok().zip(most.trim().parse().ok());
    let range = range.filter(|(least, most)| 0 < *least && least <= most);
    range
        .map(|(least, most)| least..=most)
        .ok_or("expected a size such as 5, or a range such as 4-7")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let puzzle = args.from.clone().or(args.target.clone());
    let source = Source { puzzle, problem: args.problem.clone(), ..Source::default() };
    let for_burrtools = args.output.as_deref().map(is_xmpuzzle).transpose()?;
    let inputs = Source { pieces: args.pieces.clone(), ..source.clone() };
    args.output.iter().try_for_each(|path| inputs.refuse_as_output(path))?;
    let output = args.output.as_ref().map(|path| Output::new(path, Kind::Document, args.force));
    let (output, query) = (output.transpose()?, args.query(&source)?);
    if for_burrtools == Some(true) {
        // No search is to be lost to a piece that the format cannot hold.
        format::write_xmpuzzle(io::sink(), &[args.with_given_pieces(&query.puzzle)])?;
        if query.puzzle.states_its_make() {
            exit::note(
                "warning: an .xmpuzzle keeps no wall, cell, gap or bevel, on which turns depend; a .quader file does",
            );
        }
    }
    let (machine, start) = (args.workers.start(None)?, Instant::now());
    let invent = || -> Result<_> {
        let answer = ask(&query, &machine, &mut |event| {
            if let Event::Design(found) = event {
                exit::note(format_args!(
                    "{:6.1} s: {}",
                    start.elapsed().as_secs_f64(),
                    merits(&found)
                ));
            }
            Ok(())
        })?;
        let (found, is_interrupted) =
            (answer.designs.unwrap_or_default(), answer.end == End::Cancelled);
        if found.is_empty() && is_interrupted {
            interrupt::abandon();
        } else if found.is_empty() {
            bail!("no design was found; {}", args.advice());
        }
        Ok((is_interrupted.then(|| interrupt::finish("the search")), found))
    };
    let (mut interrupted, mut found) = (None, Vec::new());
    let mut write = |out: &mut dyn Write| -> Result<_> {
        (interrupted, found) = invent()?;
        match for_burrtools {
            Some(true) => format::write_xmpuzzle(&mut *out, &puzzles(&found))?,
            _ => format::write_text(&mut *out, &puzzles(&found))?,
        }
        out.flush()?;
        Ok(((), interrupted.is_none()))
    };
    // The file is opened first, so that no search is lost to a bad path.
    let written = match &output {
        Some(output) => output.write_result(write).map(|((), path)| Some(path)),
        None => write(&mut BufWriter::new(io::stdout())).map(|_| None),
    };
    if written.is_err() && output.is_some() && !found.is_empty() {
        exit::note("the file cannot be written, so the designs go to standard output");
        format::write_text(io::stdout(), &puzzles(&found))?;
    }
    let path = written?;
    for found in &found {
        exit::note(format_args!("{}: {}", found.puzzle.name, merits(found)));
    }
    if let Some(first) = found.first().filter(|it| it.counts_turns) {
        exit::note(format_args!("turns are counted, with {}", first.puzzle.make));
    }
    if let Some(path) = path {
        exit::note(format_args!(
            "wrote {} with {}",
            path.display(),
            counted(found.len(), "design")
        ));
    }
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}

fn puzzles(found: &[Invention]) -> Vec<Puzzle> {
    found.iter().map(|found| found.puzzle.clone()).collect()
}

impl Args {
    /// The target with the pieces that a design takes over as they are.
    fn with_given_pieces(&self, base: &Puzzle) -> Puzzle {
        let stays = |piece: &Piece| base.is_frame(piece) || self.keep.contains(&piece.name);
        let mut puzzle = Puzzle { max_holes: None, ..base.clone() };
        puzzle.pieces.retain(|piece| self.pieces.is_some() || stays(piece));
        puzzle
    }

    /// What to change if nothing was found.
    fn advice(&self) -> String {
        let budget = if self.steps.is_some() { "--steps" } else { "--time" };
        let other = match (&self.from, &self.pieces, self.goal) {
            (Some(_), _, Some(GoalName::Unique) | None) => {
                "--goal level, which allows solutions that do not come apart"
            }
            (Some(_), ..) => "another --seed, or fewer pieces to --keep",
            (_, Some(_), _) => "other --pieces, --parts or --holes",
            _ => "other --parts, --holes or --sizes",
        };
        format!("try more {budget}, or {other}")
    }

    fn query(&self, source: &Source) -> Result<Query> {
        let set = self.pieces.as_deref().map(source::read_pieces).transpose()?;
        let mut base = match (&self.cuboid, &self.from) {
            (Some(size), _) => {
                let grid = set.as_ref().map(|set| set.grid).unwrap_or_default();
                let name = size.replace(char::is_whitespace, "");
                Puzzle::new(name, source::parse_box(size)?.on(grid), Vec::new()).on(grid)
            }
            _ if self.burr.is_some() => {
                builtin::burr(self.length.unwrap_or(6)).map_err(|it| Usage(it.0))?
            }
            (None, Some(_)) => source.load_one()?,
            (None, None) => source.load_chosen()?.puzzle?,
        };
        base.require_shapes()?;
        set.iter().try_for_each(|set| base.furnish(set)).map_err(|it| Usage(it.0))?;
        let design = Design {
            aim: self.goal.map(|goal| match goal {
                GoalName::Unique => Aim::Unique,
                GoalName::Level => Aim::Level,
                GoalName::Turns => Aim::Turns,
            }),
            parts: self.parts.or(self.burr.as_ref().map(|_| 6)).unwrap_or(0),
            holes: self.holes,
            covers_openings: self.cover_openings,
            notchable: self.notchable,
            sizes: self.sizes.clone(),
            draws: set.is_some(),
            improve: self.from.as_ref().map(|_| self.keep.clone()),
            limit: self.limit as usize,
            seed: self.seed,
            steps: self.steps,
        };
        let mut query = Query::new(self.make.require(base)?, Goal::Design(design));
        query.options.moves = self.moves.unwrap_or(Moves::Auto);
        query.options.timeout = self.time.map(|time| time.as_secs_f64());
        Ok(query)
    }
}

fn is_xmpuzzle(path: &Path) -> Result<bool, Usage> {
    match output::extension(path).as_str() {
        "xmpuzzle" => Ok(true),
        "quader" | "txt" => Ok(false),
        _ => Err(Usage(format!("--output {} must end in .quader or .xmpuzzle", path.display()))),
    }
}

fn merits(found: &Invention) -> String {
    format!("level {}, hardness {}", found.level, grouped(found.hardness))
}
