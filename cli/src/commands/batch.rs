//! `quader batch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use quader_engine::family::{Boxes, Family, Totals};
use quader_engine::{Batch, Error, Outcome, Row};

use crate::batch::{self, Entry};
use crate::files::input::is_stdin;
use crate::flags::freedom::FreedomFlags;
use crate::flags::search::{ApartFlags, SearchFlags, WorkerFlags};
use crate::flags::{duration, source};
use crate::process::exit::{self, Usage};
use crate::process::interrupt;
use crate::render::batch::summary::{self, Sequences};
use crate::render::batch::{Gap, Printer, Style};
use crate::render::labels::counted;
use crate::render::table::grouped;

/// The exit code if no puzzle failed, but some ran out of time or are undecided.
const INCOMPLETE: u8 = 3;

/// Count many puzzles, or a family of them, with one row for each
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  quader batch designs/ --limit 2 --timeout 10s --csv
  quader batch --pieces pentominoes --box all
  quader batch --pieces pentominoes --choose 5 --box 5x5
  quader batch --pieces dominoes --copies any --box 4x1..30 --b-file --recurrence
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
    /// Use each of these boxes as the target, such as 3x4x5,6x10 or 3x1..40 or nx2n+1:1..8; `all` is every box that the pieces may fill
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
    workers: WorkerFlags,
    /// Print one JSON object for each row
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
    /// Print the solutions as an OEIS b-file; with --symmetry none, all packings
    #[arg(long, conflicts_with_all = ["json", "csv", "limit", "only", "take_apart"])]
    b_file: bool,
    /// Also print the shortest linear recurrence of the counts, if there are enough to confirm one
    #[arg(long, conflicts_with_all = ["limit", "take_apart"])]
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
    fn keeps(self, row: &Row) -> bool {
        let test = if self == Self::Unique { Outcome::is_unique } else { Outcome::is_solvable };
        test(&row.outcome) != Some(false)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.only == Some(Only::Unique) && args.limit == Some(1) {
        bail!(Usage("--only unique needs a --limit of 2 or more".into()));
    }
    let (puzzles, family) = (args.puzzles()?, args.family());
    let mut batch = Batch::default();
    batch.options = args.apart.apply(args.search.options());
    (batch.limit, batch.timeout) = (args.limit, args.timeout);
    batch.checkpoint = args.checkpoint;
    let style = match (args.json, args.csv, args.b_file) {
        (true, ..) => Style::Json,
        (_, true, _) => Style::Csv,
        (.., true) => Style::BFile { next: family.offset().into() },
        _ => Style::Table,
    };
    let mut printer = Printer::new(style, batch.options.take_apart);
    let (mut totals, mut sequences) = (Totals::default(), args.recurrence.then(Sequences::default));
    let (mut failed, mut incomplete, mut undecided) = (0_u128, 0_u128, 0_u128);
    let (workers, out) = (args.workers.start()?, &mut io::stdout().lock());
    let ran = batch.run_family(&family, puzzles, &workers, &interrupt::watch(), |rows| {
        for row in rows {
            totals.add(row);
            sequences.iter_mut().for_each(|sequences| sequences.add(row));
            failed += u128::from(matches!(row.outcome, Outcome::Failed(_)));
            incomplete += u128::from(row.outcome == Outcome::TimedOut);
            undecided += u128::from(
                matches!(&row.outcome, Outcome::TakenApart { apart, .. } if apart.undecided() > 0),
            );
        }
        printer.write(out, rows.iter().filter(|row| args.only.is_none_or(|only| only.keeps(row))))
    });
    match ran {
        Ok(true) => {}
        Ok(false) => return Ok(interrupt::finish("the batch")),
        Err(error) => match (error.downcast_ref(), error.downcast_ref::<Gap>()) {
            (Some(Error::Unsupported(cause)), _) => bail!(Usage(cause.clone())),
            (_, Some(gap)) if gap.cause.is_none() => exit::note(gap),
            _ => return Err(error),
        },
    }
    let varies = family.choose.is_some() || !family.boxes.is_empty() || family.leave;
    if (varies || args.only.is_some()) && !args.b_file {
        summary::write_line(style, &summary::totals(&totals), out)?;
    }
    if let Some(sequences) = sequences {
        sequences.write_recurrences(style, family.offset(), out)?;
    }
    let all = counted(totals.rows, "puzzle");
    if incomplete > 0 {
        exit::note(format_args!("{} of {all} ran out of time", grouped(incomplete)));
    }
    if undecided > 0 {
        exit::note(format_args!(
            "{} of {all} ran out of memory in taking apart; try a higher --memory",
            grouped(undecided)
        ));
    }
    if failed > 0 {
        bail!("{} of {all} failed", grouped(failed));
    }
    Ok(if incomplete + undecided > 0 { INCOMPLETE.into() } else { ExitCode::SUCCESS })
}

impl Args {
    fn family(&self) -> Family {
        let mut family = Family::default();
        (family.choose, family.boxes) = (self.choose, self.boxes.clone());
        (family.leave, family.optional) = (self.leave, self.freedom.optional);
        family
    }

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
        let checkpoint = self.checkpoint.clone();
        let entries = inputs.into_iter().flat_map(move |it| batch::entries(it, checkpoint.clone()));
        Ok(entries.map(move |entry| {
            let mut puzzle = entry?;
            let replace = |set| source::replace_pieces(&mut puzzle, set, has_boxes);
            if let Some(Err(error)) = pieces.as_ref().map(replace) {
                return Err(Row::failed(puzzle.name, error.to_string()));
            }
            freedom.apply(&mut puzzle);
            let cause = if puzzle.exact_cover.is_some() {
                if !freedom.change_something() {
                    return Ok(puzzle);
                }
                "an exact cover has no pieces or cells for the flags to change"
            } else if puzzle.pieces.is_empty() {
                "it has no pieces; give some with --pieces"
            } else if puzzle.target.cells.is_empty() && !has_boxes {
                "it has no target; give one with --box, as in --box 3x4x5 or --box all"
            } else {
                return Ok(puzzle);
            };
            Err(Row::failed(puzzle.name, cause))
        }))
    }
}
