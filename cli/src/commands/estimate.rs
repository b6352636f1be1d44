//! `quader estimate`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use quader_engine::{Goal, Query, Sampling, json};

use crate::ask::ask;
use crate::flags::duration;
use crate::flags::search::{SearchFlags, WorkerFlags};
use crate::flags::source::Source;
use crate::process::{exit, interrupt};
use crate::render::estimate;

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
    let (machine, mut code) = (args.workers.start(options.memory)?, ExitCode::SUCCESS);
    for problem in problems {
        let goal = Goal::Estimate(Sampling { seed: args.seed, budget: args.budget.as_secs_f64() });
        let query = problem.puzzle.map(|puzzle| Query { puzzle, goal, options: options.clone() });
        match query.and_then(|query| ask(&query, &machine, &mut |_| Ok(()))) {
            _ if machine.cancel.is_cancelled() => return Ok(interrupt::finish("the estimate")),
            Ok(answer) if args.json => writeln!(io::stdout(), "{}", json::line(&answer))?,
            Ok(answer) => estimate::write(&answer, &mut io::stdout().lock())?,
            Err(error) => code = exit::report(&error),
        }
    }
    Ok(code)
}
