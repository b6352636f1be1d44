//! `quader cryptarithm --file`: solves a list of puzzles.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use quader_solvers_small::cryptarithm::Puzzle;

use super::{Args, describe};
use crate::files::input::label;
use crate::process::exit::note;
use crate::render::cryptarithm::{self as render, sheet};
use crate::riddles::list::{self, ListLine};

/// A line that fails gets its row too, and does not keep the others from being solved.
pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let text = list::read(path)?;
    // Read twice, since the puzzles of a long list would take many times its memory.
    let puzzles = || {
        entries(&text).map(|entry| match entry {
            Entry::Line(mut line) => {
                let dropped = drop_label(&mut line);
                (line.number, dropped, line.text, args.parse_puzzle(&line.in_place()))
            }
            Entry::Rows(number, rows) => (number, None, "", args.parse_puzzle(&rows)),
        })
    };
    for (line, _) in (1..).zip(text.split(['\n', '\r'])).filter(|line| may_be_numbered(line.1)) {
        let doubt = "'#' was read as the start of a comment; write a label as '1.'";
        note(format_args!("note: {}, line {line}: {doubt}", label(path)));
    }
    let total = entries(&text).count();
    ensure!(total > 0, "{} holds no puzzle", label(path));
    args.selection.check_room(total)?;
    // The worksheet comes first, so that a closed pipe cannot lose it.
    args.selection.write_sheet(|| {
        let solved = puzzles().map(|(line, .., puzzle)| {
            let solved = puzzle.and_then(|puzzle| args.solve(puzzle));
            solved.map_err(|error| anyhow!("{}, line {line}: {}", label(path), describe(&error)))
        });
        Ok(sheet::of(&solved.collect::<Result<Vec<_>>>()?, args.leading_zeros))
    })?;
    let width = render::row_width(puzzles().filter_map(|(.., puzzle)| puzzle.ok()));
    let mut failures = 0;
    for (line, dropped, typed, puzzle) in puzzles() {
        let dropped = dropped.map(|dropped| format!("'{dropped}' was dropped as a label"));
        for doubt in dropped.iter().chain(puzzle.iter().flat_map(Puzzle::doubts)) {
            note(format_args!("note: {}, line {line}: {doubt}", label(path)));
        }
        let solved = puzzle.and_then(|puzzle| args.solve(puzzle));
        let has_solution = solved.as_ref().is_ok_and(|solved| solved.answer.count > 0);
        if let Some(start) = doubtful_start(typed, has_solution) {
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

enum Entry<'a> {
    Line(ListLine<'a>),
    /// A column sum or a long multiplication, with the number of its first line.
    Rows(usize, String),
}

/// Lines without `=` that follow each other are one puzzle, if a rule stands between two of them.
fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut lines = list::lines(text).peekable();
    let is_rule = |line: &ListLine| line.text.chars().all(|c| "-–—−─=".contains(c));
    let is_row = move |line: &ListLine| is_rule(line) || !line.text.contains('=');
    let runs = std::iter::from_fn(move || {
        let mut run = vec![lines.next()?];
        while let Some(last) = run.last().filter(|last| is_row(last))
            && let Some(next) = lines.next_if(|next| next.number == last.number + 1 && is_row(next))
        {
            run.push(next);
        }
        Some(run)
    });
    runs.flat_map(move |run| match &run[..] {
        [first, inner @ .., _] if inner.iter().any(is_rule) => {
            let rows: Vec<_> = run.iter().map(ListLine::in_place).collect();
            vec![Entry::Rows(first.number, rows.join("\n"))]
        }
        _ => run.into_iter().map(Entry::Line).collect(),
    })
}

/// As in `#1 TO+GO=OUT`, which is a comment.
fn may_be_numbered(line: &str) -> bool {
    let comment = line.trim_start_matches(list::is_padding).strip_prefix('#');
    comment.is_some_and(|it| it.trim_start().starts_with(char::is_numeric) && it.contains('='))
}

/// A start such as `Easy -` or `-`, if it may be a label or a bullet and not a subtraction.
fn doubtful_start(text: &str, has_solution: bool) -> Option<&str> {
    let (label, rest) = text.split_once(['-', '–', '—', '−'])?;
    let is_apart = label.is_empty() || label.ends_with(char::is_whitespace);
    let is_prose = label.contains(char::is_lowercase) && !rest.contains(char::is_lowercase);
    let is_doubtful = is_prose || is_apart && !has_solution;
    (is_doubtful && is_words(label) && is_whole(rest)).then(|| &text[..text.len() - rest.len()])
}

fn is_words(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c == ' ')
}

/// Whether it could be a puzzle by itself.
fn is_whole(text: &str) -> bool {
    text.contains('=') && text.contains(|c| "+-−*×·/÷^".contains(c))
}

/// Drops a label such as `1.` or `Easy:`. Returns it if it could also have been arithmetic.
fn drop_label<'a>(line: &mut ListLine<'a>) -> Option<&'a str> {
    let minus = line.drop_marker().filter(|marker| matches!(*marker, "-" | "–" | "—"));
    let text = line.text;
    let Some((label, rest)) = text.split_once([':', '\t', ',', ';']) else { return minus };
    let is_name = is_words(label) && !label.ends_with(' ');
    if !is_name || !is_whole(rest) || rest.trim_start().starts_with(|c| "+-−*×·/÷^=".contains(c))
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
