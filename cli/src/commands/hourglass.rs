//! `quader hourglass`: measures a time with hourglasses.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use quader_solvers_small::hourglass::{
    Answer, Minimize, Minutes, Options, ParseMinutesError, Puzzle, solve,
};

use crate::exit::{self, Usage};
use crate::output;
use crate::render::hourglass::{Report, json, page, text};

const MEGABYTE: usize = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(1);

/// Find the shortest way to measure a time with hourglasses
///
/// Glasses may be turned only at the start and when one runs out. Times are minutes, written
/// like 4, 2.5, 2,5, 7/2, 1:30 or 90s.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader hourglass 4 7 --target 9
  quader hourglass 4 7 --target 1 --prep
  quader hourglass 2.5 7/2 --target 4,5 --html plan.html")]
pub struct Args {
    /// The minutes that each glass runs, for 1 to 12 glasses
    #[arg(value_name = "GLASS", required = true, allow_negative_numbers = true)]
    glasses: Vec<Glass>,
    /// The minutes to measure
    #[arg(long, value_name = "MINUTES", allow_hyphen_values = true)]
    target: Minutes,
    /// Allow preparation: the measurement may start later than the first turn
    #[arg(long)]
    prep: bool,
    /// Which plan is best
    #[arg(long, value_enum, default_value_t = Goal::Steps, ignore_case = true)]
    minimize: Goal,
    /// The most memory that the search may use
    #[arg(long, value_name = "MB", default_value_t = Options::DEFAULT_MEMORY_LIMIT / MEGABYTE)]
    memory_limit: usize,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page that animates the plan
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// A capacity with its spelling.
#[derive(Clone)]
struct Glass {
    minutes: Minutes,
    typed: String,
}

impl FromStr for Glass {
    type Err = ParseMinutesError;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        Ok(Self { minutes: typed.parse()?, typed: typed.trim().to_owned() })
    }
}

impl Glass {
    /// A note if it could be two glasses, as `4,7` could.
    fn doubt(&self) -> Option<String> {
        let Self { minutes, typed } = self;
        let (first, second) = typed.split_once([',', '/', ':'])?;
        let is_whole = |part: &str| !part.starts_with('0') && part.parse::<u64>().is_ok();
        (is_whole(first) && is_whole(second)).then(|| {
            format!(
                "note: {typed} is one glass of {minutes} minutes; for two, write {first} {second}"
            )
        })
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    /// The fewest waits, then the shortest preparation
    Steps,
    /// The shortest preparation, then the fewest waits
    Prep,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let glasses: Vec<_> = args.glasses.iter().map(|glass| glass.minutes).collect();
    let puzzle = Puzzle::new(&glasses, args.target).map_err(|error| Usage(error.to_string()))?;
    let mut options = Options::default();
    options.prep = args.prep;
    options.memory_limit = args.memory_limit.saturating_mul(MEGABYTE);
    options.minimize = match args.minimize {
        Goal::Steps => Minimize::Steps,
        Goal::Prep => Minimize::Prep,
    };
    if options.minimize == Minimize::Prep && !options.prep {
        exit::note("note: --minimize prep changes nothing without --prep");
    }

    let searching = format!("searching for a shortest plan within {} MB", args.memory_limit);
    // The gcd rules a puzzle out at once, so with preparation a long search means a plan exists.
    let news = if args.prep {
        format!("a plan exists; {searching} (--memory-limit 0 gives a longer one at once)")
    } else {
        searching
    };
    let answer = note_if_slow(&news, || solve(&puzzle, &options))?;
    let report = Report::new(&puzzle, &answer, args.memory_limit);
    // The page comes first, so that a closed pipe cannot lose it.
    if let Some(path) = &args.html {
        output::write_file(path, |out| page::write(out, &report))?;
    }
    let is_planned = matches!(answer, Answer::Plan(_));
    for glass in args.glasses.iter().filter(|_| args.glasses.len() == 1 || !is_planned) {
        glass.doubt().into_iter().for_each(exit::note);
    }

    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        json::write(&mut out, &report)?;
    } else {
        text::write(&mut out, &report)?;
    }
    out.flush()?;
    Ok(if answer == Answer::Undecided { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn note_if_slow<T>(news: &str, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Dropping the sender ends the thread's wait.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                exit::note(news);
            }
        });
        work()
    })
}
