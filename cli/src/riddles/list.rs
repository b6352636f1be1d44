//! `--file`: solves a list of riddles.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use quader_draw::riddles::worksheet::Sheet;
use quader_engine::format::decode_text;
use quader_solvers_small::{Line, Row};

use super::flags::RiddleFlags;
use crate::files::input::{self, label};
use crate::process::exit::note;

const MAX_MIB: usize = 16;

pub fn read(path: &Path) -> Result<String> {
    Ok(decode_text(&input::read(path, MAX_MIB)?).replace("\r\n", "\n").replace('\r', "\n"))
}

/// The notes of a report, whether it answers the riddle, and the report.
type Solved<Report> = (Vec<String>, bool, Report);

/// A list, and how a command solves and shows its riddles.
pub struct List<'a, Request, Report> {
    pub path: &'a Path,
    pub flags: &'a RiddleFlags,
    /// A line that the command can read.
    pub example: &'static str,
    /// That of the first column.
    pub width: usize,
    pub solve: &'a dyn Fn(Request) -> Result<Solved<Report>>,
    pub row: &'a dyn Fn(&mut dyn Write, &Report) -> io::Result<()>,
    pub sheet: &'a dyn Fn(&[Report]) -> Sheet,
}

impl<Request, Report: serde::Serialize> List<'_, Request, Report> {
    /// A line that fails gets its row too, and does not keep the others from being solved. The lines
    /// are read twice, since the puzzles of a long list would take many times its memory.
    pub fn run(
        &self,
        [first, lines]: [impl Iterator<Item = (usize, Line<Request>)>; 2],
        out: &mut dyn Write,
    ) -> Result<()> {
        let (&Self { flags, example, width, .. }, file) = (self, label(self.path));
        let total = first.filter(|(_, line)| matches!(line, Line::Puzzle(_))).count();
        ensure!(total > 0, "{file} holds no puzzle; write lines such as: {example}");
        flags.check_room(total)?;
        let (mut reports, mut held, mut failures) = (Vec::new(), Vec::new(), 0);
        for (line, content) in lines {
            let Line::Puzzle(request) = content else {
                note(format_args!("note: {file}, line {line} is taken for a heading"));
                continue;
            };
            let row = match request.and_then(self.solve) {
                Ok((notes, is_answer, report)) => {
                    notes
                        .iter()
                        .for_each(|it| note(format_args!("note: {file}, line {line}: {it}")));
                    failures += usize::from(!is_answer);
                    Row { line, report: Some(report), error: None }
                }
                Err(error) => {
                    failures += 1;
                    note(format_args!("{file}, line {line}: {error}"));
                    Row { line, report: None, error: Some(error.to_string()) }
                }
            };
            // A worksheet comes first, so that a closed pipe cannot lose it.
            let out: &mut dyn Write = if flags.worksheet.is_some() { &mut held } else { out };
            flags.print(out, &row, |out, Row { report, error, .. }| {
                let place = format!("line {line}");
                error
                    .iter()
                    .try_for_each(|error| writeln!(out, "{place:width$}  error: {error}"))?;
                report.iter().try_for_each(|report| (self.row)(out, report))
            })?;
            out.flush()?;
            reports.extend(row.report.filter(|_| flags.worksheet.is_some()));
        }
        if failures == 0 {
            flags.write_sheet(|| Ok((self.sheet)(&reports)))?;
        }
        out.write_all(&held)?;
        ensure!(failures == 0, "{file}: no answer for {failures} of {total} puzzles");
        Ok(())
    }
}
