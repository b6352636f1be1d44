//! `quader cryptarithm --file`: solves a list of puzzles.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use quader_solvers_small::cryptarithm::{Error, Puzzle};

use super::entries::{self, Content, Entry, is_whole};
use super::{Args, describe};
use crate::files::input::label;
use crate::process::exit::note;
use crate::render::cryptarithm::{self as render, sheet};
use crate::riddles::list;

/// A line that fails gets its row too, and does not keep the others from being solved.
pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let text = list::read(path)?;
    // Read twice, since the puzzles of a long list would take many times its memory.
    let puzzles = || {
        entries::read(&text).filter_map(|Entry { number, content }| match content {
            Content::Title => None,
            Content::Puzzle(typed) => Some((number, args.parse_puzzle(&typed), typed)),
            Content::Refused(cause) => Some((number, Err(Error::Options(cause)), String::new())),
        })
    };
    let mut total = 0;
    for Entry { number, content } in entries::read(&text) {
        match content {
            Content::Title => {
                note(format_args!("note: {}, line {number} is taken for a heading", label(path)))
            }
            _ => total += 1,
        }
    }
    ensure!(total > 0, "{} holds no puzzle", label(path));
    args.selection.check_room(total)?;
    // The worksheet comes first, so that a closed pipe cannot lose it.
    args.selection.write_sheet(|| {
        let solved = puzzles().map(|(line, puzzle, _)| {
            let solved = puzzle.and_then(|puzzle| args.solve(puzzle));
            solved.map_err(|error| anyhow!("{}, line {line}: {}", label(path), describe(&error)))
        });
        Ok(sheet::of(&solved.collect::<Result<Vec<_>>>()?, args.leading_zeros))
    })?;
    let width = render::row_width(puzzles().filter_map(|(_, puzzle, _)| puzzle.ok()));
    let mut failures = 0;
    for (line, puzzle, typed) in puzzles() {
        for doubt in puzzle.iter().flat_map(Puzzle::doubts) {
            note(format_args!("note: {}, line {line}: {doubt}", label(path)));
        }
        let solved = puzzle.and_then(|puzzle| args.solve(puzzle));
        let unsolvable = solved.as_ref().ok().filter(|solved| solved.answer.count == 0);
        if let Some(start) = unsolvable.and_then(|it| doubtful_start(typed.trim(), &it.puzzle)) {
            let doubt = "was read as arithmetic; leave out a label or bullet";
            note(format_args!("note: {}, line {line}: '{start}' {doubt}", label(path)));
        }
        match solved {
            Ok(solved) if args.json => render::json(out, &solved, Some(line))?,
            Ok(solved) => render::row(out, &solved, width)?,
            Err(error) => {
                failures += 1;
                let message = describe(&error);
                list::failed_row(out, line, &message, width, args.json)?;
                note(format_args!("{}, line {line}: {message}", label(path)));
            }
        }
        out.flush()?;
    }
    ensure!(failures == 0, "{}: no answer for {failures} of {total} puzzles", label(path));
    Ok(())
}

/// A start such as `EASY -` or `-` that was read as a subtraction, but may be a label or a bullet.
fn doubtful_start<'a>(text: &'a str, read: &Puzzle) -> Option<&'a str> {
    let (label, rest) = text.split_once(['-', '–', '—', '−'])?;
    let is_apart = label.is_empty() || label.ends_with(char::is_whitespace);
    let is_words = label.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let was_kept = read.to_string().starts_with(&format!("{}-", label.to_uppercase()));
    (is_apart && is_words && was_kept && is_whole(rest)).then(|| &text[..text.len() - rest.len()])
}
