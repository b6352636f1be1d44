//! Reads input as it comes, so that JSON lines need neither an end nor memory for all of them.

use std::io::{self, BufReader, Read};
use std::iter;
use std::path::Path;

use super::error::{Fault, ReadError};
use super::file::{self, Content};
use super::json::records::{self, Lines, Record};
use super::json::{Open, Reader};
use super::problem::{Draft, Problem};
use crate::limits::FILE_BYTES;

/// Each problem with a name that tells it from those of other inputs.
pub type Named = Box<dyn Iterator<Item = (String, Problem)> + Send>;

/// The problems of the input called `name`, each with the name of its row. JSON lines are read one
/// at a time, as they are asked for.
///
/// # Errors
/// If the input fails, or as [`read`](super::read).
pub fn problems(
    input: impl Read + Send + 'static,
    name: &str,
    open: Open,
) -> Result<Named, ReadError> {
    let (mut lines, mut bytes) = (Lines::new(BufReader::new(input)), Vec::with_capacity(4096));
    let unreadable = |error| ReadError::unreadable(name, &error);
    let first = loop {
        match lines.read(&mut bytes) {
            Ok(Some(record)) if !records::has_content(&record.1) => {}
            // The file's size is judged below.
            Err(_) if bytes.len() > FILE_BYTES => break None,
            first => break first.map_err(unreadable)?,
        }
    };
    // Lines of UTF-16, which has zeros, cannot be split before they are decoded.
    if let Some(first) =
        first.filter(|first| records::starts_lines(&first.1) && !bytes.contains(&0))
    {
        let mut last = first.0;
        let rest = iter::from_fn(move || {
            let read = lines.read(&mut Vec::new()).transpose()?;
            last += 1;
            let broken =
                |error: io::Error| Fault::at(last, format!("{error}; the rest is not read"));
            Some(read.map_err(broken))
        });
        let rest = rest.filter(|read| read.as_ref().map_or(true, |it| records::has_content(&it.1)));
        return Ok(of_records(iter::once(Ok(first)).chain(rest), name.into(), open));
    }
    let room = (FILE_BYTES + 1).saturating_sub(bytes.len());
    lines.input.take(room as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(match file::content(&bytes, name).map_err(|fault| fault.in_file(name))? {
        Content::Records(records, _) => of_records(records.into_iter().map(Ok), name.into(), open),
        Content::Drafts(drafts) => of_file(file::finish(drafts, name), name.into()),
    })
}

/// A record without a name is named by its line. A fault ends the input.
fn of_records(
    records: impl Iterator<Item = Result<Record, Fault>> + Send + 'static,
    file: String,
    open: Open,
) -> Named {
    let (mut reader, mut records) = (Reader::new(open), Some(records));
    Box::new(iter::from_fn(move || {
        let mut draft = match records.as_mut()?.next()? {
            Ok((line, text)) => reader.draft(&text, line),
            Err(fault) => {
                records = None;
                let mut draft = Draft::new("", fault.line);
                draft.fault = Some(fault);
                draft
            }
        };
        if draft.puzzle.name.is_empty() {
            draft.puzzle.name = format!("{file}, line {}", draft.line.unwrap_or(1));
        }
        Some((draft.puzzle.name.clone(), draft.finish(&file, None)))
    }))
}

/// Names each problem by its file, and by its own name where that says more.
fn of_file(problems: Vec<Problem>, file: String) -> Named {
    let stem = Path::new(&file).file_stem();
    let is_plain = matches!(&problems[..], [one] if stem == Some(one.name.as_ref()));
    let name =
        move |it: &Problem| if is_plain { file.clone() } else { format!("{file}: {}", it.name) };
    Box::new(problems.into_iter().map(move |problem| (name(&problem), problem)))
}
