//! `quader batch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use quader_engine::family::{Boxes, Family};
use quader_engine::{Batch, Error, Outcome, Row};

use crate::batch::{self, Entry};
use crate::exit::{self, Usage};
use crate::freedom::FreedomFlags;
use crate::input::is_stdin;
use crate::render::batch::{Printer, Style};
use crate::render::labels::counted;
use crate::render::table::grouped;
use crate::search::{ApartFlags, SearchFlags, WorkerFlags};
use crate::{duration, interrupt, source};

/// The exit code if no puzzle failed, but some ran out of time or are undecided.
const INCOMPLETE: u8 = 3;

/// Count many puzzles, or a family of them, with one row for each
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  quader batch designs/ --limit 2 --timeout 10s --csv
  quader batch --pieces pentominoes --box all
  quader batch --pieces pentominoes --choose 5 --box 5x5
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
    /// Use each of these boxes as the target, such as 3x4x5,6x10 or 3x1..40 or nxn:1..8; `all` is every box that the pieces may fill
    #[arg(long = "box", value_name = "SIZE|all", value_delimiter = ',')]
    boxes: Vec<Boxes>,
    /// Use every choice of K of the pieces
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    choose: Option<u32>,
    /// Use each way to leave open one cell of each region, which the target marks with a digit
    #[arg(long, conflicts_with = "boxes")]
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
}

pub fn run(args: Args) -> Result<ExitCode> {
    let puzzles = args.puzzles()?;
    let mut batch = Batch::default();
    batch.options = args.apart.apply(args.search.options());
    (batch.limit, batch.timeout) = (args.limit, args.timeout);
    batch.checkpoint = args.checkpoint;
    let style = args.json.then_some(Style::Json).or(args.csv.then_some(Style::Csv));
    let mut printer = Printer::new(style.unwrap_or(Style::Table), batch.options.take_apart);
    let (mut all, mut failed, mut incomplete, mut undecided) = (0_u128, 0_u128, 0_u128, 0_u128);
    let ran = batch.run(puzzles, &args.workers.start()?, &interrupt::watch(), |rows| {
        for row in rows {
            all += 1;
            failed += u128::from(matches!(row.outcome, Outcome::Failed(_)));
            incomplete += u128::from(row.outcome == Outcome::TimedOut);
            undecided += u128::from(
                matches!(&row.outcome, Outcome::TakenApart { apart, .. } if apart.undecided() > 0),
            );
        }
        printer.write(&mut io::stdout().lock(), rows)
    });
    let complete = ran.map_err(|error| match error.downcast_ref() {
        Some(Error::Unsupported(cause)) => Usage(cause.clone()).into(),
        _ => error,
    })?;
    if !complete {
        return Ok(interrupt::finish("the batch"));
    }
    let all = counted(all, "puzzle");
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
        let (freedom, family) = (self.freedom, self.family());
        if let Some(set) = self.pieces.as_deref().filter(|_| freedom.one_sided) {
            source::point_to_one_sided_set(set);
        }
        let checkpoint = self.checkpoint.clone();
        let entries = inputs.into_iter().flat_map(move |it| batch::entries(it, checkpoint.clone()));
        Ok(entries.flat_map(move |entry| {
            let Ok(mut puzzle) = entry else { return batch::one(entry) };
            let has_boxes = !family.boxes.is_empty();
            let replace = |set| source::replace_pieces(&mut puzzle, set, has_boxes);
            if let Some(Err(error)) = pieces.as_ref().map(replace) {
                return batch::one(Err(Row::failed(puzzle.name, error.to_string())));
            }
            freedom.apply(&mut puzzle);
            let cause = if puzzle.pieces.is_empty() {
                "it has no pieces; give some with --pieces"
            } else if puzzle.target.cells.is_empty() && !has_boxes {
                "it has no target; give one with --box, as in --box 3x4x5 or --box all"
            } else {
                return family.members(puzzle);
            };
            batch::one(Err(Row::failed(puzzle.name, cause)))
        }))
    }
}
