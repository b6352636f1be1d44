//! `quader count`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use quader_engine::format::Problem;
use quader_engine::{Cancel, Error, Options, Plan, Progress, Shard, Workers};

use crate::flags::search::{self, ApartFlags, SearchFlags, WorkerFlags};
use crate::flags::source::{Loaded, Source};
use crate::process::exit::{self, Usage};
use crate::process::interrupt;
use crate::render::count::{Report, Stats};
use crate::render::levels::LevelReport;
use crate::render::progress::Bar;
use crate::render::table::grouped;

/// Count the solutions of a puzzle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader count ct
  quader count --pieces pentominoes --box 3x4x5
  quader count burr.xmpuzzle --problem 0 --take-apart --json
  quader count ct --checkpoint ct.checkpoint
  quader count ct --shard 3/8 > 3.json")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    apart: ApartFlags,
    #[command(flatten)]
    workers: WorkerFlags,
    /// Also show each place of the first piece, and how long the work units took
    #[arg(long)]
    stats: bool,
    /// Also split the solutions by their own symmetry
    #[arg(long, conflicts_with_all = ["shard", "take_apart", "min_level"])]
    by_symmetry: bool,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    /// Save finished work in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count only share I of N, with I from 0, and print it as JSON for `quader merge`
    #[arg(long, value_name = "I/N", conflicts_with = "stats")]
    shard: Option<Shard>,
}

impl Args {
    fn options(&self) -> Options {
        self.apart.apply(self.search.options())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(shard) = args.shard {
        return count_shard(&args, shard);
    }
    let problems = args.source.load_all()?;
    if args.checkpoint.is_some() && problems.len() > 1 {
        bail!(Usage(
            "a checkpoint holds one count: choose a problem with --problem, or use `quader batch`"
                .into()
        ));
    }
    let (workers, cancel) = (args.workers.start()?, interrupt::watch());
    let mut code = ExitCode::SUCCESS;
    for problem in problems {
        match count(&args, problem, &workers, &cancel) {
            Ok(report) => {
                let is_whole = report.complete && report.by_symmetry.is_some() == args.by_symmetry;
                let lacking = if report.complete { "the split by symmetry" } else { "the count" };
                let interrupted = (!is_whole).then(|| interrupt::finish(lacking));
                let out = &mut io::stdout().lock();
                if args.json {
                    report.write_json(out)?
                } else {
                    report.write_text(out)?
                }
                if let Some(code) = interrupted {
                    return Ok(code);
                }
            }
            // One unusable problem does not cost the file's others.
            Err(error) => code = exit::report(&error),
        }
    }
    Ok(code)
}

fn count(args: &Args, problem: Loaded, workers: &Workers, cancel: &Cancel) -> Result<Report> {
    let (start, puzzle, options) = (Instant::now(), problem.puzzle?, args.options());
    let plan = search::plan(&puzzle, &options)?;
    let (kernel, isa) = (plan.kernel(), plan.isa());
    let impossible = plan.impossible().map(String::from);
    let count = match &args.checkpoint {
        Some(path) => plan.count_with_checkpoint(path, workers, cancel, show_progress(args)),
        None => plan.count_with_progress(workers, cancel, show_progress(args)),
    };
    let count = count.context(problem.name.clone())?;
    let split = (args.by_symmetry && count.complete).then(|| {
        Plan::cancellable(&puzzle, &options, cancel)?.by_symmetry(&count, workers, cancel)
    });
    // An interruption costs the split, but not the count.
    let split = split.filter(|split| !matches!(split, Err(Error::Cancelled)));
    let by_symmetry = split.transpose().context(problem.name.clone())?;
    Ok(Report {
        by_symmetry: by_symmetry.map(|all| all.into_iter().map(Into::into).collect()),
        puzzle: problem.name,
        solutions: count.big_solutions.clone().into(),
        total: count.big_total.clone().into(),
        apart: count.apart.as_ref().map(|levels| LevelReport::new(levels, options.min_level)),
        complete: count.complete,
        symmetry: options.symmetry,
        kernel,
        isa,
        threads: workers.threads(),
        seconds: start.elapsed().as_secs_f64(),
        nodes: count.nodes,
        impossible,
        stored: problem.stored_count,
        stores_moves: problem.skipped.contains(&Problem::TAKE_APART_RESULTS),
        stats: args.stats.then(|| Stats::new(&puzzle, &count)),
    })
}

fn count_shard(args: &Args, shard: Shard) -> Result<ExitCode> {
    let puzzle = args.source.load_one()?;
    let (workers, cancel) = (args.workers.start()?, interrupt::watch());
    let result = search::plan(&puzzle, &args.options())?
        .count_shard(shard, args.checkpoint.as_deref(), &workers, &cancel, show_progress(args))
        .context(puzzle.name)?;
    // An unfinished shard prints nothing that could be merged.
    let Some(result) = result else { return Ok(interrupt::finish(&format!("shard {shard}"))) };
    writeln!(io::stdout(), "{result}")?;
    Ok(ExitCode::SUCCESS)
}

/// Draws the progress bar, after saying how much a checkpoint held.
fn show_progress(args: &Args) -> impl FnMut(Progress) {
    let mut resuming = args.checkpoint.is_some();
    let mut bar = (!resuming).then(Bar::new);
    move |progress| {
        if std::mem::take(&mut resuming) && progress.share > 0.0 {
            let [done, units] = [progress.done, progress.units].map(grouped);
            match progress.done {
                0 => exit::note(format_args!("resuming: {:.0}% is done", 100.0 * progress.share)),
                _ => exit::note(format_args!("resuming: {done} of {units} units are done")),
            }
        }
        bar.get_or_insert_with(Bar::new).show(progress);
    }
}
