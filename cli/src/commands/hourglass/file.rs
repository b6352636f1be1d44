//! `quader hourglass --file`: solves a list of puzzles.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use quader_solvers_small::hourglass::{Answer, solve};

use super::Args;
use super::entry::Entry;
use super::lines::{self, Line};
use crate::files::input::label;
use crate::process::exit::note;
use crate::render::hourglass::{Report, json, sheet, text};
use crate::riddles::list;

/// A line that fails gets its row too, and does not keep the others from being solved.
pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let text = list::read(path)?;
    let lines = || lines::read(&text, args.target);
    let total = lines().filter(|(_, line)| matches!(line, Line::Puzzle(_))).count();
    ensure!(total > 0, "{} holds no puzzle; write lines such as: 4 7 -> 9", label(path));
    ensure!(
        !lines::may_be_numbered(&text, args.target.is_some()),
        "{}: the first column could be a glass or number the rows; add headings such as \
         Nr, Glass A, Glass B, Target, or write lines such as: 4 7 -> 9",
        label(path)
    );
    args.selection.check_room(total)?;

    let (mut tasks, mut rows, mut failures) = (Vec::new(), Vec::new(), 0);
    for (number, line) in lines() {
        let place = || format!("{}, line {number}", label(path));
        let Line::Puzzle(entry) = line else {
            note(format_args!("note: {} is taken for a heading", place()));
            continue;
        };
        match entry {
            Ok(Entry { puzzle, prep, doubts }) => {
                let mut options = args.options();
                options.prep |= prep;
                let answer = solve(&puzzle, &options)?;
                if !matches!(answer, Answer::Plan(_)) {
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
