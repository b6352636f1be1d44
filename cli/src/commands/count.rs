//! `quader count`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use quader_engine::format::Problem;
use quader_engine::native::Machine;
use quader_engine::{Answer, Counting, End, Event, Goal, Query, Shard, json};

use crate::ask::{self, ask};
use crate::flags::search::{ApartFlags, CopiesFlag, SearchFlags, WorkerFlags};
use crate::flags::source::{Loaded, Source};
use crate::process::exit::{self, Usage};
use crate::process::interrupt;
use crate::render::count::{self, Saved};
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
    #[arg(long, conflicts_with_all = ["shard"], conflicts_with_all = ApartFlags::ALL)]
    by_symmetry: bool,
    #[command(flatten)]
    copies: CopiesFlag,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    /// Save finished work in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count only share I of N, with I from 0, and print it as JSON for `quader merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["stats", "by_copies"])]
    shard: Option<Shard>,
}

/// The engine's answer, and the count that the file holds.
#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    answer: &'a Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    stored: Option<u64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let problems = args.source.load_all()?;
    if (args.checkpoint.is_some() || args.shard.is_some()) && problems.len() > 1 {
        let what = if args.shard.is_some() { "shard" } else { "checkpoint" };
        bail!(Usage(format!(
            "a {what} holds one count: choose a problem with --problem, or use `quader batch`"
        )));
    }
    let (machine, mut code) = (args.workers.start(args.search.memory.memory)?, ExitCode::SUCCESS);
    for problem in problems.into_iter().take_while(|_| !machine.cancel.is_cancelled()) {
        // One unusable problem does not cost the file's others.
        let own = count(&args, problem, &machine).unwrap_or_else(|error| exit::report(&error));
        code = if own == ExitCode::SUCCESS { code } else { own };
    }
    Ok(code)
}

fn count(args: &Args, problem: Loaded, machine: &Machine) -> Result<ExitCode> {
    let &Args { by_symmetry, stats, shard, .. } = args;
    let goal = Goal::Count(Counting {
        limit: None,
        by_symmetry,
        stats,
        shard,
        checkpoint: args.checkpoint.clone(),
    });
    let query = Query {
        puzzle: args.apart.make.require(problem.puzzle?)?,
        goal,
        options: args.copies.apply(args.apart.apply(args.search.options())),
    };
    let mut bar = None;
    let answer = ask(&query, machine, &mut |event| {
        match event {
            Event::Resumed(it) if it.done == 0 => {
                exit::note(format_args!("resuming: {:.0}% is done", 100.0 * it.share))
            }
            Event::Resumed(it) => exit::note(format_args!(
                "resuming: {} of {} units are done",
                grouped(it.done),
                grouped(it.units)
            )),
            Event::Progress(progress) => bar.get_or_insert_with(Bar::new).show(progress),
            _ => {}
        }
        Ok(())
    });
    drop(bar);
    let (answer, out) = (answer?, &mut io::stdout().lock());
    let code =
        ask::code(&answer, &shard.map_or("the count".into(), |shard| format!("shard {shard}")));
    if by_symmetry && answer.end != End::Cancelled && answer.by_symmetry.is_none() {
        interrupt::finish("the split by symmetry");
    }
    if shard.is_some() {
        // An unfinished shard prints nothing that could be merged.
        answer.shard.iter().try_for_each(|result| writeln!(out, "{}", json::line(result)))?;
    } else if args.json {
        writeln!(out, "{}", json::line(&Json { answer: &answer, stored: problem.stored_count }))?;
    } else {
        let has_moves = problem.skipped.contains(&Problem::TAKE_APART_RESULTS);
        count::write(&answer, &Saved { count: problem.stored_count, has_moves }, out)?;
    }
    Ok(code)
}
