//! Cuts JSON input into its records: the text of one puzzle each.

use std::io::{self, BufRead, ErrorKind};

use serde_json::value::RawValue;

use crate::format::decode::{self, decode};
use crate::format::error::Fault;
use crate::limits::FILE_BYTES;

/// A record with the line on which it starts.
pub type Record = (usize, String);

/// Whether a line is more than blank, a comment, or a fence pasted from Markdown.
pub fn has_content(line: &str) -> bool {
    let line = trimmed(line);
    !(line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark)))
}

/// Where files were joined, a line may start with a byte order mark.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').trim_end()
}

/// Whether input with this first line of content has one record a line.
pub fn starts_lines(line: &str) -> bool {
    let line = trimmed(line);
    line.starts_with('{') && !line.ends_with(['{', '[', ','])
}

/// The records of a whole text, or `None` if it is not JSON, as no other format starts with a bracket.
pub fn of_text(text: &str) -> Option<Result<Vec<Record>, Fault>> {
    let mut lines = decode::lines(text).filter(|(_, line)| has_content(line)).peekable();
    let &(number, first) = lines.peek().filter(|line| trimmed(line.1).starts_with(['{', '[']))?;
    Some(if starts_lines(first) {
        Ok(lines.map(|(number, line)| (number, trimmed(line).into())).collect())
    } else {
        of_document(text[offset(trimmed(first), text)..].trim_end().trim_end_matches('`'), number)
    })
}

/// The comments between the records of `text`, each with its line.
pub fn comments(text: &str) -> Vec<(usize, String)> {
    let comment = |(number, line)| {
        let line = trimmed(line);
        Some((number, line.strip_prefix("//").or(line.strip_prefix('#'))?.trim().into()))
    };
    decode::lines(text).filter_map(comment).collect()
}

/// `text` with spaces in place of the `.0` that some programs write after whole numbers.
pub(super) fn with_whole_numbers(text: &str) -> String {
    let (mut bytes, mut quoted, mut at) = (Vec::from(text), false, 0);
    while let Some(&byte) = bytes.get(at) {
        quoted ^= byte == b'"';
        if byte == b'.' && !quoted {
            let end = at + 1 + bytes[at + 1..].iter().take_while(|&&it| it == b'0').count();
            if !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
                bytes[at..end].fill(b' ');
            }
        }
        at += 1 + usize::from(byte == b'\\');
    }
    String::from_utf8_lossy(&bytes).into()
}

/// Objects, or lists of them, in any layout.
fn of_document(text: &str, first_line: usize) -> Result<Vec<Record>, Fault> {
    let (mut records, mut counted, mut line) = (Vec::new(), 0, first_line);
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| fault(&error, text, first_line))?;
        for record in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]) {
            let start = offset(record.get(), text);
            line += text[counted..start].matches('\n').count();
            counted = start;
            records.push((line, record.get().into()));
        }
    }
    if records.is_empty() { Err(Fault::whole("the list has no puzzle")) } else { Ok(records) }
}

fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The parser's error in `text`, which starts on `first_line` of its file.
pub(super) fn fault(error: &serde_json::Error, text: &str, first_line: usize) -> Fault {
    let (line, message) = (error.line().max(1), error.to_string());
    let cause = message.replace(&format!(" at line {line} column "), " at column ");
    let is_curly = error.is_syntax() && text.contains(['“', '”', '„', '\'']);
    let hint = if is_curly { "; JSON needs straight double quotes" } else { "" };
    Fault::at(first_line + line - 1, cause + hint)
}

/// Lines that end in LF, CRLF or CR, each given out as soon as it has come.
pub struct Lines<R> {
    pub input: R,
    number: usize,
    after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, number: 0, after_cr: false }
    }

    /// Adds the next line's bytes, with its end, to `bytes`, and returns it if there is one.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<Record>> {
        let mut start = bytes.len();
        loop {
            let ready = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                ready => ready?,
            };
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.map_or(ready.len(), |end| end + 1);
            bytes.extend_from_slice(&ready[..taken]);
            self.input.consume(taken);
            if bytes.len() > FILE_BYTES {
                let most = FILE_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "a line is too long; the limit is {most} MiB"
                )));
            }
            let line = &bytes[start..];
            if std::mem::replace(&mut self.after_cr, line.ends_with(b"\r")) && line == b"\n" {
                start += 1;
            } else if end.is_some() || taken == 0 {
                self.number += 1;
                let record = || (self.number, trimmed(&decode(line)).into());
                return Ok((!line.is_empty()).then(record));
            }
        }
    }
}
