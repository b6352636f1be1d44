//! `quader cryptarithm`: solves one puzzle, or a file of them.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use quader_solvers_small::cryptarithm::{Error, Limits, Options, Puzzle};

use crate::exit::{Usage, note};
use crate::input::label;
use crate::render::cryptarithm::{self as render, Solved};
use crate::riddle_list::{self, ListLine};

/// More than ten letters can have.
const MAX_LISTED: usize = 4_000_000;
/// It keeps a list under 300 MB, however many blanks there are.
const MAX_LISTED_DIGITS: usize = 36 * MAX_LISTED;

/// Solve a puzzle such as SEND+MORE=MONEY, in which each letter stands for a different digit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader cryptarithm SEND+MORE=MONEY --explain
  quader cryptarithm 'AB*CDE=FGHIJ' --all
  quader cryptarithm 'A+B=C; A*B=DE' --given A=3
  quader cryptarithm --file puzzles.txt --json")]
pub struct Args {
    /// Equations with + - * / ^ ( ), separated by ';'. Without it, or with -, standard input is
    /// read, which may hold a column sum
    puzzle: Vec<String>,
    /// Solve each line of this file (- for standard input) and print one row for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "explain"])]
    file: Option<PathBuf>,
    /// List every solution, not only one
    #[arg(long)]
    all: bool,
    /// Derive the solutions of a sum step by step
    #[arg(long)]
    explain: bool,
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
    /// Give up on a puzzle after this many seconds; 0 never does
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    #[arg(value_parser = parse_seconds)]
    time_limit: Duration,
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

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, 0 or more")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    match &args.file {
        Some(path) => args.solve_file(path, &mut out)?,
        None => args.solve_one(&mut out)?,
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

    fn solve(&self, puzzle: Puzzle) -> Result<Solved, Error> {
        let mut limits = Limits::default();
        let listed =
            MAX_LISTED.min(MAX_LISTED_DIGITS / (puzzle.letters().len() + puzzle.blanks()).max(1));
        limits.keep = Some(if self.all { listed } else { 1 });
        limits.time = Some(self.time_limit).filter(|time| !time.is_zero());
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
        let text =
            if from_stdin { riddle_list::read(Path::new("-"))? } else { self.puzzle.join(" ") };
        let fail = |error: Error| {
            let message = describe(&error) + &render::pointer(&text, &error);
            match error {
                Error::Options(_) => Usage(message).into(),
                _ if from_stdin => anyhow!("stdin: {message}"),
                Error::Syntax(..) => Usage(message).into(),
                _ => anyhow!(message),
            }
        };
        let puzzle = self.parse_puzzle(&text).map_err(fail)?;
        puzzle.doubts().iter().for_each(|doubt| note(format_args!("note: {doubt}")));
        let mut solved = self.solve(puzzle).map_err(fail)?;
        if self.explain {
            solved.explanation = solved.puzzle.explain().map_err(note).ok();
        }
        if self.json { render::json(out, &solved, None) } else { render::text(out, &solved) }
    }

    /// A line that fails gets its row too, and does not keep the others from being solved.
    fn solve_file(&self, path: &Path, out: &mut impl Write) -> Result<()> {
        let text = riddle_list::read(path)?;
        // Read twice, since the puzzles of a long list would take many times its memory.
        let puzzles = || {
            riddle_list::lines(&text).map(|mut line| {
                let dropped = drop_label(&mut line);
                (line.number, dropped, self.parse_puzzle(&line.in_place()))
            })
        };
        let total = riddle_list::lines(&text).count();
        ensure!(total > 0, "{} holds no puzzle", label(path));
        let width = render::row_width(puzzles().filter_map(|(.., puzzle)| puzzle.ok()));
        let mut failures = 0;
        for (line, dropped, puzzle) in puzzles() {
            let dropped = dropped.map(|dropped| format!("'{dropped}' was dropped as a label"));
            for doubt in dropped.iter().chain(puzzle.iter().flat_map(Puzzle::doubts)) {
                note(format_args!("note: {}, line {line}: {doubt}", label(path)));
            }
            match puzzle.and_then(|puzzle| self.solve(puzzle)) {
                Ok(solved) if self.json => render::json(out, &solved, Some(line))?,
                Ok(solved) => render::row(out, &solved, width)?,
                Err(error) => {
                    failures += 1;
                    let message = describe(&error);
                    render::failed_row(out, line, &message, width, self.json)?;
                    note(format_args!("{}, line {line}: {message}", label(path)));
                }
            }
            out.flush()?;
        }
        ensure!(failures == 0, "{}: no answer for {failures} of {total} puzzles", label(path));
        Ok(())
    }
}

/// Drops a label such as `1.` or `Easy:`. Returns it if it could also have been arithmetic.
fn drop_label<'a>(line: &mut ListLine<'a>) -> Option<&'a str> {
    let minus = line.drop_marker().filter(|marker| matches!(*marker, "-" | "–" | "—"));
    let text = line.text;
    let Some((label, rest)) = text.split_once([':', '\t', ',', ';']) else { return minus };
    let is_words = label.chars().all(|c| c.is_alphanumeric() || c == ' ') && !label.ends_with(' ');
    let is_whole = |rest: &str| rest.contains('=') && rest.contains(|c| "+-−*×·/÷^".contains(c));
    if !is_words || !is_whole(rest) || rest.trim_start().starts_with(|c| "+-−*×·/÷^=".contains(c))
    {
        return minus;
    }
    let is_colon = text[label.len()..].starts_with(':');
    let has_small = |text: &str| text.contains(char::is_lowercase);
    let is_prose = has_small(label) && (label.contains(char::is_uppercase) || !has_small(rest));
    let is_label = match is_colon {
        true => is_prose || rest.starts_with(char::is_whitespace) && !rest.contains(':'),
        // A cell of its own, unless the spaces of `S E N D` were typed as tabs.
        false => {
            is_prose
                || label.bytes().all(|c| c.is_ascii_digit())
                    && !rest.starts_with(|c: char| c.is_ascii_digit())
        }
    };
    if is_label {
        line.keep(rest);
    }
    (is_label && is_colon && !is_prose).then(|| &text[..=label.len()]).or(minus)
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
