//! `quader hourglass --file`: solves a list of puzzles.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use quader_solvers_small::hourglass::{Answer, Puzzle, solve};

use super::Args;
use super::glass::Glass;
use crate::files::input::label;
use crate::process::exit::note;
use crate::render::hourglass::{Report, json, sheet, text};
use crate::riddles::list::{self, ListLine};

const ARROWS: [&str; 5] = ["->", "→", "--target", "=", ": "];

/// What a line asks.
struct Entry {
    puzzle: Puzzle,
    prep: bool,
    doubts: Vec<String>,
}

/// A line that fails gets its row too, and does not keep the others from being solved.
pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let text = list::read(path)?;
    let is_heading = |line: &ListLine| {
        let mut words = line.text.split(|c: char| !c.is_alphanumeric());
        !words.any(|word| word.starts_with(char::is_numeric))
    };
    let lines = || list::lines(&text).filter(|line| !is_heading(line));
    let total = lines().count();
    ensure!(total > 0, "{} holds no puzzle; write lines such as: 4 7 -> 9", label(path));
    args.selection.check_room(total)?;
    for heading in list::lines(&text).filter(is_heading) {
        let (file, line) = (label(path), heading.number);
        let starts_with_target = heading.text.to_lowercase().starts_with("target");
        ensure!(!starts_with_target, "{file}, line {line}: the target must be the last column");
        note(format_args!("note: {file}, line {line} has no number, and is taken for a heading"));
    }

    let (mut tasks, mut rows, mut failures) = (Vec::new(), Vec::new(), 0);
    for line in lines() {
        let number = line.number;
        let place = || format!("{}, line {number}", label(path));
        match read_entry(line, args) {
            Ok(Entry { puzzle, prep, doubts }) => {
                let mut options = args.options();
                options.prep |= prep;
                let answer = solve(&puzzle, &options)?;
                if !matches!(answer, Answer::Plan(_)) || puzzle.glasses().len() == 1 {
                    doubts
                        .iter()
                        .for_each(|doubt| note(format_args!("note: {}: {doubt}", place())));
                }
                failures += usize::from(answer == Answer::Undecided);
                let report = Report::new(&puzzle, &answer, args.memory_limit);
                tasks.extend(
                    args.selection.worksheet.as_ref().map(|_| sheet::task(&report, options.prep)),
                );
                match args.json {
                    true => json::write_line(&mut rows, &report, number)?,
                    false => text::summary_row(&mut rows, &report)?,
                }
            }
            Err(error) => {
                failures += 1;
                note(format_args!("{}: {error:#}", place()));
                list::failed_row(&mut rows, number, &format!("{error:#}"), 0, args.json)?;
            }
        }
        // A worksheet comes first, so that a closed pipe cannot lose it.
        if args.selection.worksheet.is_none() {
            out.write_all(&std::mem::take(&mut rows))?;
            out.flush()?;
        }
    }
    if failures == 0 {
        args.selection.write_sheet(|| Ok(sheet::of(tasks)))?;
    }
    out.write_all(&rows)?;
    ensure!(failures == 0, "{}: no answer for {failures} of {total} puzzles", label(path));
    Ok(())
}

/// `4 7 -> 9 prep`. Without an arrow the last time is the target, unless `--target` gives one.
fn read_entry(mut line: ListLine, args: &Args) -> Result<Entry> {
    line.drop_marker();
    if let Some((_, rest)) =
        line.text.split_once(':').filter(|_| line.text.starts_with(char::is_alphabetic))
    {
        line.keep(rest);
    }
    let arrow = ARROWS.iter().find_map(|arrow| line.text.split_once(arrow));
    let [mut glasses, mut target] = <[_; 2]>::from(arrow.unwrap_or((line.text, ""))).map(cells);
    let is_prep = |cell: &&str| cell.trim_start_matches('-').eq_ignore_ascii_case("prep");
    let prep = glasses.iter().chain(&target).any(is_prep);
    glasses.retain(|cell| !is_prep(cell));
    target.retain(|cell| !is_prep(cell));

    let parse = |cell: &str| cell.parse::<Glass>().with_context(|| format!("{cell:.40?}"));
    let mut glasses: Vec<_> = glasses.into_iter().map(parse).collect::<Result<_>>()?;
    let doubts = glasses.iter().filter_map(Glass::doubt).collect();
    let target = match (&target[..], arrow, args.target, &glasses[..]) {
        ([target], ..) => parse(target)?.minutes,
        ([], None, Some(target), _) => target,
        ([], None, None, [_, .., last]) => {
            let target = last.minutes;
            glasses.pop();
            target
        }
        _ => bail!("write the glasses and then one target, as in: 4 7 -> 9"),
    };
    let glasses: Vec<_> = glasses.iter().map(|glass| glass.minutes).collect();
    Ok(Entry { puzzle: Puzzle::new(&glasses, target)?, prep, doubts })
}

/// One comma between digits is a decimal comma; several, or one before a word, part cells.
fn cells(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c != ',' && list::is_padding(c)).map(|w| w.trim_matches(','));
    let parts = |word: &str| word.matches(',').count() > 1 || word.ends_with("prep");
    let cells = words.flat_map(|word| word.splitn(if parts(word) { usize::MAX } else { 1 }, ','));
    cells.filter(|cell| !cell.is_empty()).collect()
}
