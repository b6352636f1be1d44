//! Tells the puzzles of a list from its titles and headings.

mod columns;
mod entry;

use super::{Minutes, Request};
use crate::list::{self, Line, ListLine};
use columns::Columns;
use entry::{ARROWS, times};

impl Request {
    /// The lines of a list with their numbers. This request gives what they leave open.
    ///
    /// # Errors
    /// If it is unclear what the first column holds.
    pub fn read_list(
        &self,
        text: &str,
    ) -> anyhow::Result<impl Iterator<Item = (usize, Line<Self>)>> {
        anyhow::ensure!(
            !may_be_numbered(text, self.target.is_some()),
            "the first column could be a glass or number the rows; add headings such as \
             Nr, Glass A, Glass B, Target, or write lines such as: 4 7 -> 9"
        );
        Ok(read(text, self))
    }
}

fn read(text: &str, defaults: &Request) -> impl Iterator<Item = (usize, Line<Request>)> {
    let sure = list::all_lines(text).filter_map(|line| headings(&line)).find(Columns::are_sure);
    let table_starts = sure.map_or(0, |columns| columns.line);
    let (mut columns, mut has_begun) = (None::<Columns>, false);
    list::all_lines(text).filter_map(move |mut line| {
        let number = line.number;
        let is_in_table = columns.as_ref().is_some_and(Columns::are_sure);
        if let Some(new) = headings(&line).filter(|new| new.are_sure() || !is_in_table) {
            let is_sure = columns.insert(new).are_sure();
            return (!is_sure).then_some((number, Line::Title));
        }
        // `#4 7 -> 9` is a puzzle that was turned into a comment, but `#4: 7 11 -> 9` has a label.
        let mut start = line.whole.split_whitespace().take(1);
        if !is_in_table
            && start.any(|it| it.ends_with([':', '.', ')']))
            && line.whole.contains(['>', '→'])
        {
            line.uncomment();
        }
        let is_worded = columns.as_ref().is_some_and(|it| it.is_worded(line.text));
        let is_row = is_in_table && (line.is_numbered_row() || is_worded);
        if line.text.is_empty() && !is_row {
            return None;
        }
        let has_arrow = has_arrow(&line);
        let mut words = line.text.split(|c: char| !c.is_alphanumeric());
        if !is_row && !words.any(|word| word.starts_with(char::is_numeric)) {
            columns.iter_mut().for_each(|columns| columns.note_units(line.whole));
            return Some((number, Line::Title));
        }
        let numbers =
            times(line.text).into_iter().filter(|it| it.parse::<Minutes>().is_ok()).count();
        let is_text = line.text.starts_with(char::is_alphabetic) && !has_arrow;
        let entry = match columns.as_ref().filter(|it| it.apply_to(line.whole)) {
            Some(columns) if columns.is_total(line.whole) => return Some((number, Line::Title)),
            Some(columns) => columns.read(line.whole, defaults).or_else(|error| {
                line.drop_marker();
                let is_plain = ARROWS.iter().any(|arrow| line.text.contains(arrow))
                    || columns.allow_plain(line.text);
                match defaults.with_line(line) {
                    Ok(entry) if is_plain => Ok(entry),
                    Err(error) if has_arrow => Err(error),
                    _ => Err(error),
                }
            }),
            None => defaults.with_line(line),
        };
        let is_title = match number < table_starts {
            true => is_text || entry.is_err() && !has_arrow,
            false => is_text && entry.is_err() && numbers < 2 && !has_begun && !is_in_table,
        };
        has_begun |= !is_title;
        Some((number, if is_title { Line::Title } else { Line::Puzzle(entry) }))
    })
}

/// Some programs write their headings as a comment, and `#` may itself head the row numbers.
fn headings(line: &ListLine) -> Option<Columns> {
    let of = |text| Columns::of(text, line.number);
    match line.whole.trim_start().strip_prefix('#') {
        Some(comment) if !comment.starts_with(list::is_separator) => {
            of(comment).filter(Columns::are_sure)
        }
        _ => of(line.whole).filter(|it| {
            !has_arrow(line) || it.are_sure() && !line.text.contains(char::is_numeric)
        }),
    }
}

fn has_arrow(line: &ListLine) -> bool {
    ARROWS[..ARROWS.len() - 1].iter().any(|arrow| line.text.contains(arrow))
}

/// Whether rows without headings or arrows start with 1, 2, 3 and so on, before two or more glasses.
fn may_be_numbered(text: &str, has_target: bool) -> bool {
    let is_sure = |line: ListLine| headings(&line).is_some_and(|it| it.are_sure());
    let rows = || list::lines(text).filter(|line| line.text.starts_with(char::is_numeric));
    let counts = |(number, line): (usize, ListLine)| {
        let cells = times(line.text);
        cells[0] == number.to_string()
            && cells.len() + usize::from(has_target) > 3
            && !ARROWS.iter().any(|arrow| line.text.contains(arrow))
    };
    rows().nth(1).is_some() && (1..).zip(rows()).all(counts) && !list::all_lines(text).any(is_sure)
}
