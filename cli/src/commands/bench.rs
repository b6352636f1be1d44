//! `quader bench`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use quader_engine::{Isa, Kernel, Options};

use crate::bench::session::{Length, Session, Task};
use crate::bench::store;
use crate::bench::workload::{CT, LARGE, QUICK, SUITE};
use crate::flags::duration;
use crate::flags::search::{WorkerFlags, one_of};
use crate::process::exit::{self, Usage};
use crate::process::interrupt;
use crate::render::bench::tables;

/// Time the c't-Puzzle, and add this machine to the contest's table of 2003
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader bench --quick
  quader bench --duration 10m --label \"eco mode\" --save records
  quader bench --large
  quader bench --scaling --suite --runs 5 --save bench-results")]
pub struct Args {
    /// Count only a fixed share of the puzzle, in seconds rather than minutes
    #[arg(long)]
    quick: bool,
    /// Make one count of several minutes on one core, to show how a single search scales
    #[arg(long, conflicts_with_all = ["quick", "suite", "duration", "kernel"])]
    large: bool,
    /// Use 1, 2, 4, ... threads, and predict 16, 64 and 256
    #[arg(long)]
    scaling: bool,
    /// Also time the other built-in puzzles, with the default kernel
    #[arg(long)]
    suite: bool,
    /// Have each thread make counts of its own for this long, such as 10m, and score the counts a minute
    #[arg(long, value_name = "TIME", value_parser = parse_duration, conflicts_with_all = ["scaling", "suite", "runs"])]
    duration: Option<Duration>,
    /// Words that tell this record from others of the same processor
    #[arg(long, value_name = "TEXT", value_parser = parse_label)]
    label: Option<String>,
    /// The timed runs of each row, after a warm-up [default: 3, or 1 with --large]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    runs: Option<u32>,
    /// Time the c't-Puzzle with only this kernel; auto is the default kernel [default: both]
    #[arg(long, ignore_case = true, value_parser = one_of::<Kernel>(&["classic", "auto"]))]
    kernel: Option<Kernel>,
    /// The instruction set [default: the best that the CPU has]
    #[arg(long, ignore_case = true, value_parser = one_of::<Isa>(Isa::NAMES))]
    isa: Option<Isa>,
    #[command(flatten)]
    workers: WorkerFlags,
    /// Reckon cycles from this clock, rather than count them or measure the clock
    #[arg(long, value_name = "MHZ", value_parser = clap::value_parser!(u32).range(10..=100_000))]
    clock: Option<u32>,
    /// Also write the record to a new file in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print the record as one JSON object, in place of the tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(isa) = args.isa.filter(|isa| !isa.is_available()) {
        return Err(Usage(format!("this CPU or this build has no {isa} instructions")).into());
    }
    args.save.as_deref().map_or(Ok(()), store::prepare)?;
    let options = Options { isa: args.isa, ..Options::default() };
    let session = Session {
        options,
        length: args.duration.map_or(
            Length::Runs(args.runs.unwrap_or(if args.large { 1 } else { 3 })),
            Length::Sustained,
        ),
        label: args.label.clone(),
        pinned: !args.workers.no_pin,
        clock_mhz: args.clock.map(f64::from),
        cancel: interrupt::watch(),
    };
    let record = session.measure(&tasks(&args))?;
    let interrupted = session.cancel.is_cancelled().then(|| interrupt::finish("the benchmark"));
    let code = interrupted.unwrap_or(ExitCode::SUCCESS);
    if record.series.is_empty() {
        return Ok(code);
    }
    // Neither a closed pipe nor a full disk may cost the other copy of the results.
    let saved = args.save.map(|folder| store::save(&record, &folder));
    let out = &mut io::stdout().lock();
    let printed = if args.json {
        writeln!(out, "{}", serde_json::to_string(&record)?)
    } else {
        tables::write_text(out, &record)
    };
    record.warnings.iter().for_each(|warning| exit::note(format_args!("warning: {warning}")));
    if let Some(path) = saved.transpose()? {
        exit::note(format_args!("saved {}", path.display()));
    }
    printed?;
    Ok(code)
}

fn tasks(args: &Args) -> Vec<Task> {
    let ct = if args.quick { QUICK } else { CT };
    if args.duration.is_some() {
        let (kernel, threads) = (args.kernel.unwrap_or(Kernel::Auto), args.workers.threads.get());
        return vec![Task { workload: ct, kernel, threads, predict: false }];
    }
    if args.large {
        let most = args.workers.threads.get();
        let threads = if args.scaling { thread_counts(most, true) } else { vec![most] };
        let task = |threads| Task {
            workload: LARGE,
            kernel: Kernel::Auto,
            threads,
            predict: args.scaling,
        };
        return threads.into_iter().map(task).collect();
    }
    let kernels = args.kernel.map_or(vec![Kernel::Classic, Kernel::Auto], |kernel| vec![kernel]);
    let suite = SUITE.into_iter().filter(|_| args.suite).map(|workload| (workload, Kernel::Auto));
    let threads = thread_counts(args.workers.threads.get(), args.scaling);
    (kernels.into_iter().map(|kernel| (ct, kernel)).chain(suite))
        .flat_map(|(workload, kernel)| {
            let predict = args.scaling && workload.name == ct.name;
            threads.iter().map(move |&threads| Task { workload, kernel, threads, predict })
        })
        .collect()
}

/// A longer load would make a record too large to be read.
fn parse_duration(text: &str) -> Result<Duration, String> {
    let time = duration::parse(text)?;
    if time > Duration::from_secs(7 * 86_400) { Err("the longest is 7d".into()) } else { Ok(time) }
}

fn parse_label(text: &str) -> Result<String, &'static str> {
    let label = text.trim();
    let is_fit = (1..=80).contains(&label.chars().count()) && !label.contains(char::is_control);
    is_fit.then(|| label.into()).ok_or("expected 1 to 80 characters on one line")
}

fn thread_counts(most: usize, scaling: bool) -> Vec<usize> {
    let doubling = std::iter::successors(Some(1), |threads| scaling.then(|| 2 * threads));
    doubling.take_while(|&threads| threads < most).chain([most]).collect()
}

#[cfg(test)]
mod tests {
    use super::thread_counts;

    #[test]
    fn threads_double_up_to_all_of_them() {
        assert_eq!(thread_counts(12, true), [1, 2, 4, 8, 12]);
        assert_eq!(thread_counts(8, true), [1, 2, 4, 8]);
        assert_eq!(thread_counts(12, false), [1, 12]);
        assert_eq!(thread_counts(1, false), [1]);
    }
}
