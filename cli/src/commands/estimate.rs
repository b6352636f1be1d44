//! `quader estimate`.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use crate::flags::duration;
use crate::flags::search::{self, SearchFlags, WorkerFlags};
use crate::flags::source::Source;
use crate::process::{exit, interrupt};
use crate::render::estimate::Report;

/// Tell in seconds how long a count will take, and about how many solutions it will find
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader estimate ct --kernel classic
  quader estimate --pieces hexominoes --box 5x6x7 --seed 7 --budget 20s --json")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    workers: WorkerFlags,
    /// Picks the sample; the same seed and budget give the same estimated counts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// About how long to sample; a puzzle that is planned to take no longer is counted exactly
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = duration::parse)]
    budget: Duration,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (problems, options) = (args.source.load_all()?, args.search.options());
    let (workers, cancel) = (args.workers.start()?, interrupt::watch());
    let mut code = ExitCode::SUCCESS;
    for problem in problems {
        let report = problem.puzzle.and_then(|puzzle| {
            let mut plan = search::plan(&puzzle, &options)?;
            let estimate = plan.estimate(args.seed, args.budget, &workers, &cancel)?;
            Ok(Report::new(problem.name, &plan, &estimate, workers.threads(), args.seed))
        });
        match report {
            _ if cancel.is_cancelled() => return Ok(interrupt::finish("the estimate")),
            Ok(report) if args.json => report.write_json(&mut io::stdout().lock())?,
            Ok(report) => report.write_text(&mut io::stdout().lock())?,
            Err(error) => code = exit::report(&error),
        }
    }
    Ok(code)
}
