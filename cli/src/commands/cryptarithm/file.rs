//! `quader cryptarithm --file`: solves a list of puzzles.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use quader_solvers_small::cryptarithm::Puzzle;

use super::{Args, describe};
use crate::exit::note;
use crate::input::label;
use crate::render::cryptarithm::{self as render, sheet};
use crate::riddles::list::{self, ListLine};

/// A line that fails gets its row too, and does not keep the others from being solved.
pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let text = list::read(path)?;
    // Read twice, since the puzzles of a long list would take many times its memory.
    let puzzles = || {
        list::lines(&text).map(|mut line| {
            let dropped = drop_label(&mut line);
            (line.number, dropped, args.parse_puzzle(&line.in_place()))
        })
    };
    let total = list::lines(&text).count();
    ensure!(total > 0, "{} holds no puzzle", label(path));
    args.selection.check_room(total)?;
    // The worksheet comes first, so that a closed pipe cannot lose it.
    args.selection.write_sheet(|| {
        let solved = puzzles().map(|(line, _, puzzle)| {
            let solved = puzzle.and_then(|puzzle| args.solve(puzzle));
            solved.map_err(|error| anyhow!("{}, line {line}: {}", label(path), describe(&error)))
        });
        Ok(sheet::of(&solved.collect::<Result<Vec<_>>>()?, args.leading_zeros))
    })?;
    let width = render::row_width(puzzles().filter_map(|(.., puzzle)| puzzle.ok()));
    let mut failures = 0;
    for (line, dropped, puzzle) in puzzles() {
        let dropped = dropped.map(|dropped| format!("'{dropped}' was dropped as a label"));
        for doubt in dropped.iter().chain(puzzle.iter().flat_map(Puzzle::doubts)) {
            note(format_args!("note: {}, line {line}: {doubt}", label(path)));
        }
        match puzzle.and_then(|puzzle| args.solve(puzzle)) {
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
