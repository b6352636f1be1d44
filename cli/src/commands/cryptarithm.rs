//! `quader cryptarithm`: solves one puzzle or a file of them, or makes some.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use quader_draw::riddles::cryptarithm_sheet as sheet;
use quader_solvers_small::Line;
use quader_solvers_small::cryptarithm::{
    Error, Grade, Options, Puzzle, Report, Request, Selection, WordList,
};

use crate::files::input::{is_stdin, label};
use crate::flags::duration;
use crate::process::exit::{Usage, note};
use crate::render::cryptarithm as render;
use crate::riddles::flags::{RiddleFlags, one_of};
use crate::riddles::list::{self, List};

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);

/// Solve or make puzzles such as SEND+MORE=MONEY, in which each letter stands for a different digit
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("generating")
    .args(["generate", "terms", "grade", "count", "seed"])
    .multiple(true)
    .conflicts_with_all(["file", "explain", "hint", "given", "leading_zeros"]))]
#[command(after_help = "Examples:
  quader cryptarithm SEND+MORE=MONEY --explain
  quader cryptarithm 'AB*CDE=FGHIJ' --all
  quader cryptarithm 'AB / C = D R E'
  quader cryptarithm 'A+B=C; A*B=DE' --given A=3
  quader cryptarithm '?? * ? = 1?1' --hint
  quader cryptarithm --generate apple pear grape lemon melon
  quader cryptarithm --generate words.txt --worksheet sheet.html
  quader cryptarithm --file puzzles.txt --json")]
pub struct Args {
    /// Equations with + - * / ^ ( ), separated by ';'; ? is any digit. Without it, or with -,
    /// standard input is read, which may hold a column sum, a long multiplication or a long division
    puzzle: Vec<String>,
    /// Solve each line or column sum of this file (- for standard input) and print one row for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "explain"])]
    file: Option<PathBuf>,
    /// List every solution, not only one
    #[arg(long)]
    all: bool,
    /// Derive the solutions of a sum or product step by step
    #[arg(long)]
    explain: bool,
    /// With the digits in --given, --hint gives only the next step, and --hint=2 the one after
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    #[arg(conflicts_with_all = ["file", "explain", "all"])]
    hint: Option<u16>,
    /// List all sums with one solution of the words that follow, or of those in this file (- for standard input)
    #[arg(long, value_name = "WORDS")]
    generate: Option<PathBuf>,
    /// The most words that a generated sum adds [default: 2, or up to 6 for a short list]
    #[arg(long, value_name = "N", requires = "generate")]
    #[arg(value_parser = clap::value_parser!(u8).range(2..))]
    terms: Option<u8>,
    /// Generate only riddles of these grades
    #[arg(long, value_delimiter = ',', ignore_case = true, requires = "generate")]
    #[arg(value_parser = one_of::<Grade>(&["easy", "medium", "hard"]))]
    grade: Vec<Grade>,
    #[command(flatten)]
    flags: RiddleFlags,
    /// The number base, from 2 to 36
    #[arg(long, value_name = "B", default_value_t = 10, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=36))]
    base: u8,
    /// Let words start with 0
    #[arg(long)]
    leading_zeros: bool,
    /// Fix a letter, as in M=1; repeat the flag or separate with commas
    #[arg(long, value_name = "LETTER=DIGIT", value_delimiter = ',', value_parser = parse_given)]
    given: Vec<(String, u8)>,
    /// Give up on a puzzle or on --generate after this time, such as 30 (seconds) or 1m30s; 0 never
    /// does [default: 30, but none for listing all generated riddles]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    #[arg(value_parser = parse_time_limit)]
    time_limit: Option<Duration>,
}

fn parse_given(text: &str) -> Result<(String, u8), &'static str> {
    let parse = |(letter, digit): (&str, &str)| {
        let digit = digit.trim_start_matches('=').trim();
        // Past 9, a digit may be written as a number or as its letter: 12 or c.
        let as_letter = || u8::try_from(digit.parse::<char>().ok()?.to_digit(36)?).ok();
        Some((letter.trim().to_owned(), digit.parse().ok().or_else(as_letter)?))
    };
    text.split_once('=').and_then(parse).ok_or("write one letter and its digit, as in M=1")
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    duration::read(text).ok_or("write a number of seconds, 0 or more, or a time such as 1m30s")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_typed = !args.puzzle.is_empty() && args.puzzle != ["-"];
    let stdin = (!is_typed).then_some(Path::new("-"));
    args.flags.check_name(args.file.as_deref().or(args.generate.as_deref()).or(stdin))?;
    let mut out = BufWriter::new(io::stdout().lock());
    let done = match (&args.file, &args.generate) {
        (Some(path), _) => args.solve_list(path, &mut out),
        (_, Some(path)) => args.generate(path, &mut out),
        _ => args.solve_one(stdin, &mut out),
    };
    out.flush()?;
    done.map(|()| ExitCode::SUCCESS)
}

impl Args {
    fn request(&self, puzzle: String) -> Request {
        let Self { base, leading_zeros, explain, .. } = *self;
        let options = Options { base, leading_zeros, given: self.given.clone() };
        Request { puzzle, options, limit: if self.all { usize::MAX } else { 1 }, explain }
    }

    /// Says whether the time limit, or else the `usual` one, has passed since this call.
    fn deadline(&self, usual: Duration) -> impl Fn() -> bool {
        let (start, limit) = (Instant::now(), self.time_limit.unwrap_or(usual));
        move || !limit.is_zero() && start.elapsed() >= limit
    }

    fn solve_one(&self, stdin: Option<&Path>, out: &mut dyn Write) -> Result<()> {
        ensure!(
            !self.puzzle.is_empty() || !io::stdin().is_terminal(),
            Usage("name a puzzle, as in: quader cryptarithm SEND+MORE=MONEY".into())
        );
        let request = self.request(stdin.map_or_else(|| Ok(self.puzzle.join(" ")), list::read)?);
        let fail = |error: Error| {
            let message = describe(&error) + &render::pointer(&request.puzzle, &error);
            match error {
                Error::Options(_) => Usage(message).into(),
                _ if stdin.is_some() => anyhow!("stdin: {message}"),
                Error::Syntax(..) => Usage(message + &self.advice()).into(),
                _ => anyhow!(message),
            }
        };
        let report = request.answer(&self.deadline(USUAL_TIME_LIMIT)).map_err(fail)?;
        report.notes.iter().for_each(|it| note(format_args!("note: {it}")));
        self.flags.write_sheet(|| Ok(sheet::of(std::slice::from_ref(&report))))?;
        let Some(number) = self.hint else { return self.flags.print(out, &report, render::text) };
        if report.answer.count == 0 && !self.given.is_empty() {
            note("note: the given digits are part of no solution");
        }
        let hint = report.hint(number.into()).map_err(fail)?;
        self.flags.print(out, &hint, |out, hint| render::hint(out, hint, number))
    }

    /// What may have been meant by arguments that are no puzzle.
    fn advice(&self) -> String {
        let is_equation = |text: &&String| text.contains('=') && text.trim() != "=";
        match &self.puzzle[..] {
            [path] if Path::new(path).is_file() => {
                format!("\nto read the file, write --file {path}")
            }
            [_, .., last] if self.hint.is_some() && last.parse::<u16>().is_ok() => {
                format!("\nfor a later hint, write --hint={last}")
            }
            parts if parts.iter().filter(is_equation).count() > 1 => {
                "\nseveral puzzles go in a --file, one a line".into()
            }
            _ => String::new(),
        }
    }

    fn solve_list(&self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let (text, rules) = (list::read(path)?, self.request(String::new()));
        let lines = || rules.read_list(&text);
        let width = render::row_width(lines().filter_map(|(_, line)| match line {
            Line::Puzzle(Ok(request)) => Puzzle::parse(&request.puzzle, &request.options).ok(),
            _ => None,
        }));
        let solve = &|request: Request| {
            let report = request.answer_in_list(&self.deadline(USUAL_TIME_LIMIT));
            report.map(|it| (it.notes.clone(), true, it)).map_err(|error| anyhow!(describe(&error)))
        };
        let row = &|out: &mut dyn Write, report: &Report| render::row(out, report, width);
        let (flags, example, sheet) = (&self.flags, "SEND+MORE=MONEY", &sheet::of);
        List { path, flags, example, width, solve, row, sheet }.run([lines(), lines()], out)
    }

    /// The words of a file, or else `path` is the first word and the others follow it.
    fn words(&self, path: &Path) -> Result<WordList> {
        let (text, source) = if self.puzzle.is_empty() {
            (list::read(path)?, label(path))
        } else {
            let is_file = is_stdin(path) || path.extension().is_some() && path.is_file();
            ensure!(!is_file, Usage("--generate takes one file, or the words themselves".into()));
            (format!("{} {}", path.display(), self.puzzle.join(" ")), "the command".into())
        };
        let (words, notes) = WordList::read(&text);
        notes.iter().for_each(|it| note(format_args!("note: {source}, {it}")));
        ensure!(words.count() > 0, "{source} holds no word");
        Ok(words)
    }

    fn generate(&self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let (sample, words) = (self.flags.sample()?, self.words(path)?);
        // A full list can be read as it grows, so only a limit that was asked for cuts it short.
        let is_late = self.deadline(sample.as_ref().map_or(Duration::ZERO, |_| USUAL_TIME_LIMIT));
        let (terms, is_for_sheet) = (self.terms.map(Into::into), self.flags.worksheet.is_some());
        let wanted =
            Selection { base: self.base, terms, grades: self.grade.clone(), sample, is_for_sheet };
        // A worksheet comes first, so that a closed pipe cannot lose it.
        let mut held = Vec::new();
        let generated = words.generate(wanted, &is_late, &mut |riddle| {
            if !is_for_sheet {
                return self.flags.print(out, &riddle, render::riddle);
            }
            held.push(riddle);
            Ok(())
        });
        let (summary, is_enough) = generated.map_err(|error| match error.is::<Error>() {
            true => Usage(error.to_string()).into(),
            false => error,
        })?;
        if is_enough {
            self.flags.write_sheet(|| {
                ensure!(!held.is_empty(), "there is no riddle to put on a worksheet: {summary}");
                let reports = held.iter().map(|it| {
                    self.request(it.puzzle.clone()).answer(&self.deadline(USUAL_TIME_LIMIT))
                });
                Ok(sheet::of(&reports.collect::<Result<Vec<_>, _>>()?))
            })?;
        }
        held.iter().try_for_each(|riddle| self.flags.print(out, riddle, render::riddle))?;
        out.flush()?;
        ensure!(is_enough, "{summary}; raise --time-limit to go on");
        note(summary);
        Ok(())
    }
}

fn describe(error: &Error) -> String {
    match error {
        Error::TimeLimit(_) => format!("{error}; raise --time-limit, or fix letters with --given"),
        _ => error.to_string(),
    }
}
