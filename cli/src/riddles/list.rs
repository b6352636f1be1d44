//! Lists with one riddle a line, as people number them and spreadsheets save them.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use quader_engine::format::decode_text;

use crate::files::input;

const MAX_MIB: usize = 16;

pub fn read(path: &Path) -> Result<String> {
    Ok(decode_text(&input::read(path, MAX_MIB)?).replace("\r\n", "\n"))
}

/// A line with something on it.
pub struct ListLine<'a> {
    /// From 1.
    pub number: usize,
    whole: &'a str,
    /// The line without its comment and its padding, and without its label once that is dropped.
    pub text: &'a str,
    /// How many bytes stand before the text.
    start: usize,
}

pub fn lines(text: &str) -> impl Iterator<Item = ListLine<'_>> {
    (1..).zip(text.split(['\n', '\r'])).filter_map(|(number, whole)| {
        let text = without_comment(whole).trim_end_matches(is_padding);
        let mut line = ListLine { number, whole, text, start: 0 };
        line.keep(text);
        Some(line).filter(|line| !line.text.is_empty())
    })
}

/// A spreadsheet's `#N/A` or `#DIV/0!` is a cell that went wrong, and must not pass for a comment.
fn without_comment(line: &str) -> &str {
    let Some((text, comment)) = line.split_once('#') else { return line };
    let is_error = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!"]
        .iter()
        .any(|error| comment.starts_with(error));
    if is_error { line } else { text }
}

/// The row of a line without an answer.
pub fn failed_row(
    out: &mut impl Write,
    line: usize,
    message: &str,
    width: usize,
    json: bool,
) -> Result<()> {
    if json {
        writeln!(out, "{}", serde_json::json!({ "line": line, "error": message }))?;
    } else {
        writeln!(out, "{:width$}  error: {message}", format!("line {line}"))?;
    }
    Ok(())
}

/// What spreadsheets and word processors put around a cell.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '“' | '”' | '„' | ',' | ';' | '\u{feff}')
}

impl<'a> ListLine<'a> {
    /// Goes on with `rest`, which must be the end of the text.
    pub fn keep(&mut self, rest: &'a str) {
        let rest = rest.trim_start_matches(is_padding);
        self.start += self.text.len() - rest.len();
        self.text = rest;
    }

    /// Drops a leading `- `, `•`, `1.`, `2)` or `(b)`, and returns it.
    pub fn drop_marker(&mut self) -> Option<&'a str> {
        let text = self.text;
        let rest = after_bullet(text).or_else(|| after_numbering(text))?;
        // `(1) + A = B` starts with a number in brackets.
        if rest.trim_start().starts_with(['+', '-', '*', '/', ':', '^', '=', '×', '·', '÷', '−'])
        {
            return None;
        }
        self.keep(rest);
        Some(text[..text.len() - rest.len()].trim_end())
    }

    /// The text in its place on the line, so that a message counts columns as an editor does.
    pub fn in_place(&self) -> String {
        " ".repeat(self.whole[..self.start].chars().count()) + self.text
    }
}

fn after_bullet(text: &str) -> Option<&str> {
    let spaced = text.strip_prefix(['-', '–', '—', '*', '·']);
    spaced
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .or(text.strip_prefix(['•', '‣', '⁃']))
}

fn after_numbering(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(').unwrap_or(text);
    let (label, rest) = text.split_once(['.', ')'])?;
    let is_number = !label.is_empty() && label.bytes().all(|c| c.is_ascii_digit());
    let is_letter = label.len() == 1 && label.bytes().all(|c| c.is_ascii_alphabetic());
    let is_decimal =
        rest.starts_with(|c: char| c.is_ascii_digit()) && text[label.len()..].starts_with('.');
    ((is_number || is_letter) && !is_decimal).then(|| rest.strip_prefix(')').unwrap_or(rest))
}
