//! `quader hourglass`: measures a time with hourglasses, or makes such riddles.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quader_draw::riddles::{hourglass_page as page, hourglass_sheet as sheet};
use quader_solvers_small::hourglass::{
    Answer, Minimize, Minutes, Options, ReplayError, Report, Request,
};

use crate::files::input::label;
use crate::files::output::{Kind, Output};
use crate::process::exit::{Usage, note};
use crate::render::hourglass as text;
use crate::riddles::flags::{RiddleFlags, one_of};
use crate::riddles::list::{self, List};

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
    #[arg(value_parser = |text: &str| text.parse::<Minutes>().map(|_| text.to_owned()))]
    glasses: Vec<String>,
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
    flags: RiddleFlags,
    /// Allow preparation: the measurement may start later than the first turn
    #[arg(long)]
    prep: bool,
    /// What counts first: the fewest waits, or the shortest preparation, which implies --prep
    #[arg(long, default_value = "steps", ignore_case = true)]
    #[arg(value_parser = one_of::<Minimize>(&["steps", "prep"]))]
    minimize: Minimize,
    /// The most memory that the search may use: megabytes, or a size such as 64M or 1.5G
    #[arg(long, value_name = "MB", default_value_t = Options::default().memory_limit / MEGABYTE)]
    #[arg(value_parser = parse_megabytes)]
    memory_limit: usize,
    /// Also write a page that animates the plan
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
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

pub fn run(args: Args) -> Result<ExitCode> {
    args.flags.check_name(args.file.as_deref())?;
    let memory_limit = args.memory_limit.saturating_mul(MEGABYTE);
    let options = Options { prep: args.prep, minimize: args.minimize, memory_limit };
    let target = args.target.map(|target| target.to_string());
    let request = Request { glasses: args.glasses.clone(), target, options };
    let mut out = BufWriter::new(io::stdout().lock());
    let code = match (&args.file, args.target) {
        (Some(path), _) => args.solve_list(&request, path, &mut out).map(|()| ExitCode::SUCCESS),
        (None, Some(_)) => args.solve_one(&request, &mut out),
        (None, None) => args.generate(&request, &mut out).map(|()| ExitCode::SUCCESS),
    };
    out.flush()?;
    code
}

/// Unless it is a bug, the error lies in the arguments.
fn as_usage(error: anyhow::Error) -> anyhow::Error {
    if error.is::<ReplayError>() { error } else { Usage(error.to_string()).into() }
}

impl Args {
    fn solve_one(&self, request: &Request, out: &mut dyn Write) -> Result<ExitCode> {
        let page = self.html.as_ref().map(|path| Output::new(path, Kind::Page, self.flags.force));
        let page = page.transpose()?;
        let mut news = format!("searching for a shortest plan within {} MB", self.memory_limit);
        // The gcd rules a puzzle out at once, so with preparation a long search means a plan exists.
        if self.prep || self.minimize == Minimize::Prep {
            news = format!("a plan exists; {news} (--memory-limit 0 gives a longer one at once)");
        }
        let (start, news) = (Instant::now(), Cell::new(Some(news)));
        let note_if_slow = || {
            (start.elapsed() > PATIENCE).then(|| news.take().map(note));
            false
        };
        let report = request.answer(&note_if_slow).map_err(as_usage)?;
        // The page comes first, so that a closed pipe cannot lose it.
        if let Some(page) = page {
            page.write(|out| page::write(out, &report))?;
        }
        self.flags.write_sheet(|| Ok(sheet::of(std::slice::from_ref(&report))))?;
        report.notes.iter().for_each(|it| note(format_args!("note: {it}")));
        self.flags.print(out, &report, text::write)?;
        Ok(if report.answer == Answer::Undecided { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn solve_list(&self, defaults: &Request, path: &Path, out: &mut dyn Write) -> Result<()> {
        let text = list::read(path)?;
        let lines = || defaults.read_list(&text).with_context(|| label(path));
        let solve = &|request: Request| {
            let report = request.answer(&|| false)?;
            Ok((report.notes.clone(), report.answer != Answer::Undecided, report))
        };
        let row = &|out: &mut dyn Write, it: &Report| writeln!(out, "{}", it.summary().join(" "));
        let (flags, example, sheet) = (&self.flags, "4 7 -> 9", &sheet::of);
        List { path, flags, example, width: 0, solve, row, sheet }.run([lines()?, lines()?], out)
    }

    fn generate(&self, request: &Request, out: &mut dyn Write) -> Result<()> {
        let (found, summary) =
            request.generate(self.steps, self.flags.sample()?).map_err(as_usage)?;
        self.flags.write_sheet(|| Ok(sheet::of(&found)))?;
        for report in &found {
            self.flags.print(out, report, |out, it| writeln!(out, "{}", it.as_listed()))?;
        }
        out.flush()?;
        note(summary);
        Ok(())
    }
}
