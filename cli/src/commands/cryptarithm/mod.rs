//! `quader cryptarithm`: solves one puzzle or a file of them, or makes some.

mod entries;
mod file;
mod generate;
mod words;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use quader_solvers_small::cryptarithm::{Error, Limits, Options, Puzzle, Step, StepKind};

use crate::flags::duration;
use crate::process::exit::{Usage, note};
use crate::render::cryptarithm::{self as render, Solved, sheet};
use crate::riddles::list;
use crate::riddles::selection::SelectionArgs;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);
/// More than ten letters can have.
const MAX_LISTED: usize = 4_000_000;
/// It keeps a list under 300 MB, however many blanks there are.
const MAX_LISTED_DIGITS: usize = 36 * MAX_LISTED;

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
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, requires = "generate")]
    grade: Vec<generate::Level>,
    #[command(flatten)]
    selection: SelectionArgs,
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
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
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
    let mut out = BufWriter::new(io::stdout().lock());
    args.selection.spare(args.file.as_ref().or(args.generate.as_ref()))?;
    args.selection.check_name()?;
    match (&args.file, &args.generate) {
        (Some(path), _) => file::run(&args, path, &mut out)?,
        (_, Some(path)) => generate::run(&args, path, &mut out)?,
        _ => args.solve_one(&mut out)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn parse_puzzle(&self, text: &str) -> Result<Puzzle, Error> {
        let mut options = Options::default();
        options.base = self.base;
        options.leading_zeros = self.leading_zeros;
        let mut puzzle = Puzzle::parse(text, &options)?;
        self.given.iter().try_for_each(|(name, digit)| puzzle.give(name, *digit))?;
        Ok(puzzle)
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.time_limit.unwrap_or(USUAL_TIME_LIMIT)).filter(|time| !time.is_zero())
    }

    fn solve(&self, puzzle: Puzzle) -> Result<Solved, Error> {
        let mut limits = Limits::default();
        let listed =
            MAX_LISTED.min(MAX_LISTED_DIGITS / (puzzle.letters().len() + puzzle.blanks()).max(1));
        limits.keep = Some(if self.all { listed } else { 1 });
        limits.time = self.time_limit();
        let answer = puzzle.solve(limits)?;
        if self.all && answer.count > listed as u64 {
            note(format_args!("only {listed} of the {} solutions are listed", answer.count));
        }
        Ok(Solved { puzzle, base: self.base, answer, explanation: None })
    }

    fn solve_one(&self, out: &mut impl Write) -> Result<()> {
        let from_stdin = self.puzzle.is_empty() || self.puzzle == ["-"];
        if self.puzzle.is_empty() && io::stdin().is_terminal() {
            bail!(Usage("name a puzzle, as in: quader cryptarithm SEND+MORE=MONEY".into()));
        }
        self.selection.spare(from_stdin.then(|| PathBuf::from("-")).as_ref())?;
        let text = if from_stdin { list::read(Path::new("-"))? } else { self.puzzle.join(" ") };
        let fail = |error: Error| {
            let message = describe(&error) + &render::pointer(&text, &error);
            match error {
                Error::Options(_) => Usage(message).into(),
                _ if from_stdin => anyhow!("stdin: {message}"),
                Error::Syntax(..) => Usage(message + &self.advice()).into(),
                _ => anyhow!(message),
            }
        };
        let puzzle = self.parse_puzzle(&text).map_err(fail)?;
        puzzle.doubts().iter().for_each(|doubt| note(format_args!("note: {doubt}")));
        let mut solved = self.solve(puzzle).map_err(fail)?;
        if solved.answer.count == 0 && wants_numbers(&solved) {
            note("note: each picture stands for one digit, so none can be 10 or more");
        }
        self.selection
            .write_sheet(|| Ok(sheet::of(std::slice::from_ref(&solved), self.leading_zeros)))?;
        if let Some(number) = self.hint {
            return self.hint(&solved, number.into(), out);
        }
        if self.explain {
            solved.explanation = solved.puzzle.explain().map_err(note).ok();
        }
        if self.json { render::json(out, &solved, None) } else { render::text(out, &solved) }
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

    fn hint(&self, solved: &Solved, number: usize, out: &mut impl Write) -> Result<()> {
        if solved.answer.count == 0 && !self.given.is_empty() {
            note("note: the given digits are part of no solution");
        }
        let explanation = solved.puzzle.explain()?;
        let is_work = |step: &&Step| !matches!(step.kind, StepKind::Premise | StepKind::Carries);
        let steps: Vec<_> = explanation.steps.iter().filter(is_work).collect();
        let last = steps.len();
        let step =
            steps.get(number - 1).ok_or_else(|| Usage(format!("the last hint is {last}")))?;
        render::hint(out, &solved.puzzle, &explanation, step, self.json)?;
        if number < last && !self.json {
            writeln!(out, "\n--hint={} gives the step after this.", number + 1)?;
        }
        Ok(())
    }
}

/// Whether it looks like the riddles in which each picture is a number, such as `🍎 + 🍎 = 20`.
fn wants_numbers(solved: &Solved) -> bool {
    let puzzle = &solved.puzzle;
    let names: Vec<_> = puzzle.letters().iter().map(|&letter| puzzle.name(letter)).collect();
    let stands_alone =
        |word: &str| names.iter().all(|name| word == name || !word.contains(&**name));
    solved.base == 10
        && names.iter().any(|name| !name.starts_with(char::is_alphabetic))
        && puzzle.to_string().split([' ', ';']).all(stands_alone)
}

fn describe(error: &Error) -> String {
    match error.position() {
        Some(at) => format!("{at}: {error}"),
        None if matches!(error, Error::TimeLimit(_)) => {
            format!("{error}; raise --time-limit, or fix letters with --given")
        }
        None => error.to_string(),
    }
}
