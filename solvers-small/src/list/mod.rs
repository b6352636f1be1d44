//! Lists with one riddle a line, as people number them and spreadsheets save them. Lines end in LF.

pub mod table;

/// A quote that is not closed within so many bytes opens no cell.
const LONGEST_CELL: usize = 2000;

/// What a line of a list holds, unless it is a comment or a row of headings.
pub enum Line<Request> {
    /// A puzzle, or why the line is none.
    Puzzle(anyhow::Result<Request>),
    /// Text that is passed over, which the user should be told.
    Title,
}

/// The JSON for one puzzle of a list: its report, or else its error.
#[derive(serde::Serialize)]
pub struct Row<Report> {
    /// From 1.
    pub line: usize,
    /// Its keys follow.
    #[serde(flatten)]
    pub report: Option<Report>,
    /// Why there is no report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A line of a list. A quoted cell may have line breaks.
pub struct ListLine<'a> {
    /// From 1.
    pub number: usize,
    pub whole: &'a str,
    /// The line without its comment and its padding, and without its label once that is dropped.
    pub text: &'a str,
    /// How many bytes stand before the text.
    start: usize,
}

/// The lines with more on them than a comment.
pub fn lines(text: &str) -> impl Iterator<Item = ListLine<'_>> {
    all_lines(text).filter(|line| !line.text.is_empty())
}

/// All but a code fence, and the line in which a spreadsheet names its separator.
pub fn all_lines(text: &str) -> impl Iterator<Item = ListLine<'_>> {
    let (mut rest, mut next_number) = (text, 1);
    let lines = std::iter::from_fn(move || {
        let whole = Some(&rest[..line_length(rest)]).filter(|_| !rest.is_empty())?;
        let text = without_comment(whole).trim_end_matches(is_padding);
        let mut line = ListLine { number: next_number, whole, text, start: 0 };
        line.keep(text);
        next_number += whole.split('\n').count();
        rest = rest.get(whole.len() + 1..).unwrap_or_default();
        Some(line)
    });
    lines.filter(|line| !line.text.starts_with("```") && !matches!(line.text, "sep=" | "sep=|"))
}

/// Up to the first line break outside a quoted cell that has another cell beside it.
fn line_length(text: &str) -> usize {
    let end_from = |start: usize| text[start..].find('\n').map_or(text.len(), |end| start + end);
    let (mut start, mut end) = (0, end_from(0));
    while let Some(open) = text[start..end].find('"').map(|open| start + open) {
        let mut quotes =
            text[open + 1..].bytes().take(LONGEST_CELL).enumerate().filter(|it| it.1 == b'"');
        let after = |(index, _): (usize, u8)| open + index + 2;
        // Inside a cell, a quote is written twice.
        let mut close = quotes.next().map(after);
        while close.is_some_and(|close| text[close..].starts_with('"')) {
            close = quotes.nth(1).map(after);
        }
        let Some(close) = close else { break };
        let is_cell = text[..open].ends_with(is_separator)
            || open == 0 && text[close..].starts_with(is_separator);
        if close > end && !is_cell {
            break;
        }
        (start, end) = (close, if close > end { end_from(close) } else { end });
    }
    end
}

/// A spreadsheet's `#N/A` or `#DIV/0!` is a cell that went wrong, and must not pass for a comment.
fn without_comment(line: &str) -> &str {
    let Some((text, comment)) = line.split_once('#') else { return line };
    let is_error = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!"]
        .iter()
        .any(|error| comment.starts_with(error));
    if is_error { line } else { text }
}

/// What spreadsheets and word processors put around a cell.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '“' | '”' | '„' | ',' | ';' | '\u{feff}')
}

pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|')
}

impl<'a> ListLine<'a> {
    /// Whether it starts with a number such as `#1`, and so may be no comment.
    pub fn is_numbered_row(&self) -> bool {
        self.after_number().is_some()
    }

    /// Goes on with what follows a number such as `#1`.
    pub fn uncomment(&mut self) {
        let Some(rest) = self.after_number() else { return };
        self.start = self.whole.len() - rest.len();
        self.text = without_comment(rest).trim_end_matches(is_padding);
        self.keep(self.text);
    }

    fn after_number(&self) -> Option<&'a str> {
        let number = self.whole.trim_start_matches(is_padding).strip_prefix('#')?;
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let after = rest.strip_prefix(|c| is_padding(c) || ".:)".contains(c))?;
        // `#1 + A = B` is a puzzle that was turned into a comment.
        let calculates = after.trim_start().starts_with(['+', '-', '*', '/', '=']);
        (rest.len() < number.len() && !calculates).then_some(after)
    }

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
