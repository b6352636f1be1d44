//! Finds the puzzles of a list among its titles, labels and other columns.

mod words;

use anyhow::anyhow;

use super::{Error, Report, Request};
use crate::IsStopped;
use crate::list::table::{self, has_word};
use crate::list::{self, Line, ListLine};

const PUZZLE: &str = "puzzle puzzles riddle riddles equation equations sum cryptarithm alphametic \
    problem task exercise ratsel raetsel aufgabe gleichung rechnung kryptogramm";
/// A puzzle solved without such a column would be another puzzle.
const RULES: &str = "base radix basis given givens gegeben vorgabe zeros nullen";
const OPERATORS: &str = "+-−*×·/÷^";

impl Request {
    /// The puzzles of a list, each with the number of its first line. This request gives their rules.
    pub fn read_list(&self, text: &str) -> impl Iterator<Item = (usize, Line<Self>)> {
        let table = list::all_lines(text)
            .take_while(|line| !is_whole(line.text))
            .find_map(|line| Table::of(&line));
        let is_counted = counts_with_dashes(text);
        let is_numbered = |line: &ListLine| line.is_numbered_row() && line.whole.contains('=');
        let lines =
            list::all_lines(text).filter(move |line| !line.text.is_empty() || is_numbered(line));
        let mut has_begun = false;
        runs(lines).filter_map(move |mut run| {
            let (number, table) = (run[0].number, table.as_ref());
            let puzzle = match &mut run[..] {
                [_] if table.is_some_and(|table| table.line == number) => return None,
                [line] => table.and_then(|table| table.read(line)).or_else(|| {
                    let is_above = table.is_some_and(|table| number < table.line);
                    let is_title = is_above || !has_begun && is_title(line.text);
                    drop_labels(line, is_counted);
                    (!is_title).then(|| Ok(line.in_place()))
                }),
                rows => Some(Ok(Vec::from_iter(rows.iter().map(ListLine::in_place)).join("\n"))),
            };
            has_begun |= puzzle.is_some();
            let request = puzzle.map(|it| it.map(|puzzle| Self { puzzle, ..self.clone() }));
            Some((number, request.map_or(Line::Title, Line::Puzzle)))
        })
    }

    /// Its [`answer`](Self::answer) as a puzzle of a list, where a start such as `EASY -` or `-` that
    /// was read as a subtraction may be a label or a bullet.
    pub fn answer_in_list(&self, is_stopped: IsStopped) -> Result<Report, Error> {
        let (mut report, text) = (self.answer(is_stopped)?, self.puzzle.trim());
        if report.answer.count == 0
            && let Some((label, rest)) = text.split_once(['-', '–', '—', '−'])
            && (label.is_empty() || label.ends_with(char::is_whitespace))
            && label.chars().all(|c| c.is_alphanumeric() || c == ' ')
            && report.puzzle.to_string().starts_with(&format!("{}-", label.to_uppercase()))
            && is_whole(rest)
        {
            let start = &text[..text.len() - rest.len()];
            report
                .notes
                .push(format!("'{start}' was read as arithmetic; leave out a label or bullet"));
        }
        Ok(report)
    }
}

/// Which cell of each row is the puzzle.
struct Table {
    line: usize,
    separator: char,
    column: usize,
    rule: Option<String>,
}

impl Table {
    fn of(line: &ListLine) -> Option<Self> {
        let separator = table::separator(line.whole).filter(|_| !line.whole.contains('='))?;
        let headings = table::cells(line.whole, separator);
        let is_named =
            |heading: &String| has_word(heading, PUZZLE) && table::words(heading).len() == 1;
        let column = headings.iter().rposition(is_named)?;
        let rule = headings.into_iter().find(|heading| has_word(heading, RULES));
        Some(Self { line: line.number, separator, column, rule })
    }

    /// `None` if the row is no row of this table.
    fn read(&self, line: &ListLine) -> Option<anyhow::Result<String>> {
        let cells = table::cells(line.whole, self.separator);
        // Equations parted by `;` were not typed into a spreadsheet, which would have quoted them.
        let more = cells.iter().skip(self.column + 1).take_while(|cell| {
            self.separator == ';' && is_whole(cell) && cell.contains(char::is_alphabetic)
        });
        let is_row =
            cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && line.number > self.line;
        let is_elsewhere = line.text.contains('=');
        let puzzle = cells.get(self.column).filter(|cell| {
            cell.contains(['=', '\n'])
                || is_row && !is_elsewhere && line.text.contains(char::is_alphanumeric)
        })?;
        Some(match &self.rule {
            Some(rule) => Err(anyhow!(
                "the column {rule:.40?} of line {} cannot be obeyed; leave it out, and use --base, --given or --leading-zeros",
                self.line
            )),
            None => Ok(more.fold(puzzle.clone(), |all, next| format!("{all}; {next}"))),
        })
    }
}

/// Lines without `=` that follow each other are one puzzle, if a rule stands between two of them.
/// A long division may have a `=` in its first.
fn runs<'a>(lines: impl Iterator<Item = ListLine<'a>>) -> impl Iterator<Item = Vec<ListLine<'a>>> {
    let mut lines = lines.peekable();
    let is_rule = |line: &ListLine| {
        !line.text.is_empty() && line.text.chars().all(|c| "-–—−─=_ ".contains(c))
    };
    let is_row =
        move |line: &ListLine| is_rule(line) || !line.text.is_empty() && !line.text.contains('=');
    let divides = |line: &ListLine| {
        line.text.contains(['/', ':', '÷']) && !line.text.contains(['+', '*', '-'])
    };
    let runs = std::iter::from_fn(move || {
        let mut run = vec![lines.next()?];
        while let Some(last) = run.last().filter(|last| is_row(last) || divides(last))
            && let Some(next) = lines.next_if(|next| next.number == last.number + 1 && is_row(next))
        {
            run.push(next);
        }
        Some(run)
    });
    runs.flat_map(move |mut run| {
        let subtracts = |rows: &[ListLine]| matches!(rows, [_, product, next, ..] if is_rule(next) || product.text.starts_with(['-', '−']));
        let mut entries = Vec::new();
        if !is_row(&run[0]) && !subtracts(&run) {
            entries.push(vec![run.remove(0)]);
        }
        match &run[..] {
            [first, inner @ .., _] if inner.iter().any(is_rule) || !is_row(first) => entries.push(run),
            _ => entries.extend(run.into_iter().map(|line| vec![line])),
        }
        entries
    })
}

/// Words with small letters, or a line, and no arithmetic.
fn is_title(text: &str) -> bool {
    let is_prose = text.contains(char::is_lowercase) && !text.contains(['=', '+', '*', '×']);
    is_prose || !text.contains(char::is_alphanumeric) && text.is_ascii()
}

/// Whether it could be a puzzle by itself.
fn is_whole(text: &str) -> bool {
    text.contains('=') && text.contains(|c| OPERATORS.contains(c))
}

/// Whether its puzzles start with `1 -`, `2 -` and so on, which is then no subtraction.
fn counts_with_dashes(text: &str) -> bool {
    let puzzles = || list::lines(text).filter(|line| line.text.contains('='));
    let counts = |(number, line): (usize, ListLine)| {
        let start = line.text.split_once(['-', '–', '—']);
        start.is_some_and(|(label, rest)| label.trim_end() == number.to_string() && is_whole(rest))
    };
    puzzles().nth(1).is_some() && (1..).zip(puzzles()).all(counts)
}

/// Drops a marker such as `1.`, and the cells around the puzzle. The reader drops `Easy:` and `-`.
fn drop_labels(line: &mut ListLine, is_counted: bool) {
    if line.text.is_empty() {
        line.uncomment();
    }
    if !line.text.starts_with(['-', '–', '—']) {
        line.drop_marker();
    }
    if let Some((_, rest)) = line.text.split_once(['-', '–', '—']).filter(|_| is_counted) {
        line.keep(rest);
    }
    let has_small = |text: &str| text.contains(char::is_lowercase);
    // A cell of its own, unless the spaces of `S E N D` were typed as tabs or it is half of `1,000`.
    let is_label = |cell: &str, puzzle: &str, touches_digit: bool| {
        let cell = cell.trim_matches(list::is_padding);
        let is_prose = has_small(cell) && (cell.contains(char::is_uppercase) || !has_small(puzzle));
        cell.chars().all(|c| c.is_alphanumeric() || c == ' ')
            && (is_prose || cell.bytes().all(|c| c.is_ascii_digit()) && !touches_digit)
    };
    while let Some((cell, rest)) = line.text.split_once(['\t', ',', ';'])
        && is_whole(rest)
        && !rest.trim_start().starts_with(|c| OPERATORS.contains(c) || c == '=')
        && is_label(cell, rest, rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        line.keep(rest);
    }
    while let Some((rest, cell)) = line.text.rsplit_once(['\t', ',', ';'])
        && let Some(puzzle) = rest.split('\t').find(|part| is_whole(part))
        && !rest.trim_end().ends_with(|c| OPERATORS.contains(c) || c == '=')
        && let is_tab = line.text[rest.len()..].starts_with('\t')
        && (is_label(cell, puzzle, !is_tab && rest.ends_with(|c: char| c.is_ascii_digit()))
            || is_tab && !cell.contains(|c| OPERATORS.contains(c) || c == '='))
    {
        line.text = rest.trim_end_matches(list::is_padding);
    }
}
