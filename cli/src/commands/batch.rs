//! `quader batch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use quader_engine::family::{Boxes, Family};
use quader_engine::json::Row;
use quader_engine::{
    Answer, Batch, End, Event, Goal, Objective, Puzzle, Query, Target, Unusable, native,
};

use crate::ask::{self, INCOMPLETE, ask};
use crate::batch::{self, Entry};
use crate::files::input::is_stdin;
use crate::flags::freedom::FreedomFlags;
use crate::flags::search::{ApartFlags, CopiesFlag, SearchFlags, WorkerFlags, one_of};
use crate::flags::{duration, source};
use crate::process::exit::{self, Usage};
use crate::render::batch::summary;
use crate::render::batch::{Gap, Printer, Style};
use crate::render::labels::counted;
use crate::render::table::grouped;

/// Count many puzzles, or a family of them, with one row for each
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  quader batch designs/ --limit 2 --timeout 10s --csv
  quader batch --pieces pentominoes --box all
  quader batch --pieces pentominoes --choose 5 --box 5x5
  quader batch --pieces dominoes --copies any --box 4x1..30 --b-file --recurrence
  quader batch --pieces tetromino:T --box nxn:1..12 --best most --b-file
  quader batch calendar.quader --leave --only unique
  quader batch --pieces soma figures/ --checkpoint figures.checkpoint
  echo '{"name": "cube", "pieces": "soma", "box": "3x3x3"}' | quader batch --json

The exit code is 1 if a row has an error, and else 3 if one is incomplete or undecided."#)]
pub struct Args {
    /// Built-in names, puzzle files, folders of them, JSON, lists of names, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Use these pieces for every input: a set such as 7-ominoes or pentominoes:Y,L, or a file
    #[arg(long, value_name = "SET|FILE")]
    pieces: Option<PathBuf>,
    /// Use each of these boxes as the target, such as 3x4x5,6x10 or 3x1..40 or nx2n+1:1..8; `all` is every box that the pieces may fill, and `flat` every flat one
    #[arg(long = "box", value_name = "SIZE|all", value_delimiter = ',')]
    boxes: Vec<Boxes>,
    /// Use every choice of K of the pieces
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    choose: Option<u32>,
    /// Use each way to leave open one cell of each region, which the target marks with a digit; a --box is one region
    #[arg(long)]
    leave: bool,
    #[command(flatten)]
    freedom: FreedomFlags,

    /// Give each puzzle's best packing in place of its count, as `quader best` does. In a b-file, 0 also stands for no packing
    #[arg(long, value_name = "GOAL", ignore_case = true, value_parser = one_of::<Objective>(Objective::NAMES))]
    #[arg(conflicts_with_all = ["limit", "only", "kernel", "symmetry"], conflicts_with_all = ApartFlags::ALL)]
    best: Option<Objective>,
    /// Stop each puzzle at N solutions, or N that come apart; 2 tells whether it has just one
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Stop each puzzle after this time, such as 30s or 10m, and mark its row incomplete
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    timeout: Option<Duration>,
    /// Save finished work in FILE, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    apart: ApartFlags,
    #[command(flatten)]
    copies: CopiesFlag,
    #[command(flatten)]
    workers: WorkerFlags,
    /// Print one JSON object for each row
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
    /// Print the solutions as an OEIS b-file; with --symmetry none, all packings; with --take-apart, those that slide apart
    #[arg(long, conflicts_with_all = ["json", "csv", "limit", "only", "by_copies"])]
    b_file: bool,
    /// Also print the shortest linear recurrence of the counts, if there are enough to confirm one
    #[arg(long, conflicts_with = "limit")]
    recurrence: bool,
    /// Leave out the rows that are known not to be of this kind
    #[arg(long, value_name = "KIND", ignore_case = true)]
    only: Option<Only>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Only {
    /// With a solution
    Solvable,
    /// With exactly one
    Unique,
}

impl Only {
    /// A row that failed or ran out of time stays, as it could be one.
    fn keeps(self, row: &Answer) -> bool {
        (if self == Self::Unique { row.is_unique() } else { row.is_solvable() }) != Some(false)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.only == Some(Only::Unique) && args.limit == Some(1) {
        bail!(Usage("--only unique needs a --limit of 2 or more".into()));
    }
    let Args { choose, leave, limit, recurrence, best, .. } = args;
    let family =
        Family { choose, boxes: args.boxes.clone(), leave, optional: args.freedom.optional };
    let style = match (args.json, args.csv, args.b_file) {
        (true, ..) => Style::Json,
        (_, true, _) => Style::Csv,
        (.., true) => Style::BFile { next: family.offset().into() },
        _ => Style::Table,
    };
    let has_totals = (family.varies() || args.only.is_some()) && !args.b_file && best.is_none();
    let mut options = args.copies.apply(args.apart.apply(args.search.options()));
    options.timeout = args.timeout.map(|time| time.as_secs_f64());
    let (input, checkpoint) = (Some(native::feed(args.puzzles()?)?), args.checkpoint.clone());
    let goal = Goal::Batch(Batch { family, limit, checkpoint, best, recurrence, skip: 0, input });
    let query =
        Query { puzzle: Puzzle::new("", Target { cells: Vec::new() }, Vec::new()), goal, options };

    let (mut machine, out) = (args.workers.start(query.options.memory)?, &mut io::stdout().lock());
    let stop = machine.cancel.child();
    machine.cancel = stop.clone();
    let (mut printer, mut gap) = (Printer::new(style, &query.options, best.is_some()), None);
    let answer = ask(&query, &machine, &mut |event| {
        let Event::Rows(rows) = event else { return Ok(()) };
        let kept = rows.iter().filter(|row| args.only.is_none_or(|only| only.keeps(row)));
        printer.write(out, &Vec::from_iter(kept.map(Row))).or_else(|error| {
            // The rows before a gap still have their recurrence.
            gap = gap.take().or(Some(error.downcast::<Gap>()?));
            stop.cancel();
            Ok(())
        })
    })?;
    let is_whole = answer.end != End::Cancelled || gap.is_some();
    let Some(summary) = answer.summary.as_ref().filter(|_| is_whole) else {
        return Ok(ask::code(&answer, "the batch"));
    };
    match gap {
        Some(gap) if gap.is_error => bail!(gap),
        gap => gap.into_iter().for_each(exit::note),
    }
    if has_totals {
        summary::write_line(style, &summary::totals(summary, &answer.count), out)?;
    }
    summary
        .recurrences
        .iter()
        .try_for_each(|found| summary::write_recurrences(found, style, out))?;
    let all = counted(summary.rows, "puzzle");
    if summary.timed_out > 0 {
        exit::note(format_args!("{} of {all} ran out of time", grouped(summary.timed_out)));
    }
    if summary.undecided > 0 {
        let undecided = grouped(summary.undecided);
        exit::note(format_args!("{undecided} of {all} ran out of memory; try a higher --memory"));
    }
    if summary.failed > 0 {
        bail!("{} of {all} failed", grouped(summary.failed));
    }
    Ok(if summary.timed_out + summary.undecided > 0 {
        INCOMPLETE.into()
    } else {
        ExitCode::SUCCESS
    })
}

impl Args {
    fn puzzles(&self) -> Result<impl Iterator<Item = Entry> + Send + use<>> {
        let (mut inputs, mut set) = (self.inputs.clone(), self.pieces.as_deref());
        if inputs.is_empty() {
            // With its boxes, a set is a family by itself.
            match set.take_if(|_| !self.boxes.is_empty()) {
                Some(set) => inputs.push(set.into()),
                None if !io::stdin().is_terminal() => inputs.push("-".into()),
                None => bail!(Usage("name files or folders, or give --pieces and --box".into())),
            }
        }
        let all = inputs.iter().map(PathBuf::as_path).chain(set);
        if all.filter(|path| is_stdin(path)).count() > 1 {
            bail!(Usage("standard input can be read only once".into()));
        }
        let pieces = set.map(source::read_pieces).transpose()?;
        let (freedom, has_boxes) = (self.freedom, !self.boxes.is_empty());
        if let Some(set) = self.pieces.as_deref().filter(|_| freedom.one_sided) {
            source::point_to_one_sided_set(set);
        }
        let (checkpoint, make) = (self.checkpoint.clone(), self.apart.make);
        let entries = inputs.into_iter().flat_map(move |it| batch::entries(it, checkpoint.clone()));
        Ok(entries.map(move |entry| {
            let mut puzzle = entry?;
            let replace = |set| puzzle.replace_pieces(set, !has_boxes);
            if let Some(Err(error)) = pieces.as_ref().map(replace) {
                return Err(Unusable::new(puzzle.name, error.to_string()));
            }
            let lack = if puzzle.exact_cover.is_some() {
                let cause = "an exact cover has no pieces or cells for the flags to change";
                freedom.change_something().then_some(cause)
            } else if puzzle.pieces.is_empty() {
                Some("it has no pieces; give some with --pieces")
            } else {
                let cause = "it has no target; give one with --box, as in --box 3x4x5 or --box all";
                (puzzle.target.cells.is_empty() && !has_boxes).then_some(cause)
            };
            if let Some(cause) = lack {
                return Err(Unusable::new(puzzle.name, cause));
            }
            freedom.apply(&mut puzzle);
            let name = puzzle.name.clone();
            make.apply(puzzle).map_err(|fault| Unusable::new(name, fault.0))
        }))
    }
}
