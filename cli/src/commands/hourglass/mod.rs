//! `quader hourglass`: measures a time with hourglasses, or makes such riddles.

mod columns;
mod entry;
mod file;
mod generate;
mod glass;
mod lines;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use quader_solvers_small::hourglass::{Answer, Minimize, Minutes, Options, Puzzle, solve};

use crate::files::output::{Kind, Output};
use crate::process::exit::{self, Usage};
use crate::render::hourglass::{Report, json, page, sheet, text};
use crate::riddles::selection::SelectionArgs;
use glass::Glass;

const MEGABYTE: usize = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(1);

/// Find the shortest way to measure a time with hourglasses
///
/// Glasses may be turned only at the start and when one runs out. Times are minutes, written
/// like 4, 2.5, 2,5, 7/2, 1:30 or 90s.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("generating")
    .args(["generate", "steps", "count", "seed"])
    .multiple(true)
    .conflicts_with_all(["target", "file", "html"]))]
#[command(after_help = "Examples:
  quader hourglass 4 7 --target 9
  quader hourglass 4 7 --target 1 --prep
  quader hourglass 2.5 7/2 --target 4,5 --html plan.html
  quader hourglass --generate --steps 4 --worksheet sheet.html")]
pub struct Args {
    /// The minutes that each glass runs, for 1 to 12 glasses
    #[arg(value_name = "GLASS", allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["file", "generate"])]
    glasses: Vec<Glass>,
    /// The minutes to measure
    #[arg(long, value_name = "MINUTES", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["file", "generate"])]
    target: Option<Minutes>,
    /// Solve each line of this file (- for standard input), such as 4 7 -> 9, or each row of a table with headings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["glasses", "html"])]
    file: Option<PathBuf>,
    /// List riddles for the glasses, or else for all pairs of up to 15 minutes
    #[arg(long)]
    generate: bool,
    /// The waits that the shortest plan of a generated riddle has
    #[arg(long, value_name = "N", default_value_t = 4, requires = "generate")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=30))]
    steps: u64,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Allow preparation: the measurement may start later than the first turn
    #[arg(long)]
    prep: bool,
    /// Which plan is best
    #[arg(long, value_enum, default_value_t = Goal::Steps, ignore_case = true)]
    minimize: Goal,
    /// The most memory that the search may use: megabytes, or a size such as 64M or 1.5G
    #[arg(long, value_name = "MB", default_value_t = Options::DEFAULT_MEMORY_LIMIT / MEGABYTE)]
    #[arg(value_parser = parse_megabytes)]
    memory_limit: usize,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page that animates the plan
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    /// The fewest waits, then the shortest preparation
    Steps,
    /// The shortest preparation, then the fewest waits; it implies --prep
    Prep,
}

fn parse_megabytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim();
    let with_unit = || {
        let bytes = parse_size::Config::new().with_binary().parse_size(text).ok()?;
        let megabytes = usize::try_from(bytes / MEGABYTE as u64).ok()?;
        (text.ends_with(char::is_alphabetic) && (megabytes > 0 || bytes == 0)).then_some(megabytes)
    };
    let megabytes = text.parse().ok().or_else(with_unit);
    megabytes.ok_or("expected whole megabytes, or a size of 1M or more such as 64M or 1.5G")
}

impl Args {
    fn capacities(&self) -> Result<Vec<Minutes>, Usage> {
        glass::minutes(&self.glasses, self.target).map_err(|error| Usage(error.to_string()))
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.prep = self.prep;
        options.memory_limit = self.memory_limit.saturating_mul(MEGABYTE);
        options.minimize = match self.minimize {
            Goal::Steps => Minimize::Steps,
            Goal::Prep => Minimize::Prep,
        };
        options
    }
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    args.prep |= matches!(args.minimize, Goal::Prep);
    args.selection.spare(args.file.as_ref())?;
    args.selection.check_name()?;
    let mut out = BufWriter::new(io::stdout().lock());
    let code = match (&args.file, args.target) {
        (Some(path), _) => file::run(&args, path, &mut out).map(|()| ExitCode::SUCCESS),
        (None, Some(target)) => solve_one(&args, target, &mut out),
        (None, None) => generate::run(&args, &mut out).map(|()| ExitCode::SUCCESS),
    };
    out.flush()?;
    code
}

fn solve_one(args: &Args, target: Minutes, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let glasses = args.capacities()?;
    let puzzle = Puzzle::new(&glasses, target).map_err(|error| Usage(error.to_string()))?;
    let page = args.html.as_ref().map(|path| Output::new(path, Kind::Page, args.selection.force));
    let (page, options) = (page.transpose()?, args.options());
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
    if let Some(page) = page {
        page.write(|out| page::write(out, &report))?;
    }
    args.selection.write_sheet(|| Ok(sheet::of(vec![sheet::task(&report, args.prep)])))?;
    let is_planned = matches!(answer, Answer::Plan(_));
    for glass in args.glasses.iter().filter(|_| !is_planned) {
        glass.doubt().into_iter().for_each(|doubt| exit::note(format_args!("note: {doubt}")));
    }

    if args.json {
        json::write(out, &report)?;
    } else {
        text::write(out, &report)?;
    }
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
