//! `quader cryptarithm --generate`: makes riddles from a list of words.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use quader_draw::labels::counted;
use quader_solvers_small::cryptarithm::{Grade, Riddle, WordList};

use super::Args;
use crate::files::input::{is_stdin, label};
use crate::process::exit::{Usage, note};
use crate::render::cryptarithm::{self as render, sheet};
use crate::riddles::list;

/// Without `--terms`, longer sums are tried while there are no more than this: a few seconds' work.
const AFFORDABLE_SUMS: f64 = 2e6;
/// Longer sums make poor riddles.
const USUAL_MOST_TERMS: usize = 6;
/// A worksheet takes longer sums last. Most of them repeat one word.
const SHEET_TERMS: usize = 3;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    fn of(grade: Grade) -> Self {
        match grade {
            Grade::Easy => Self::Easy,
            Grade::Medium => Self::Medium,
            _ => Self::Hard,
        }
    }

    fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

pub fn run(args: &Args, path: &Path, out: &mut impl Write) -> Result<()> {
    let mut sample = args.selection.sample()?;
    let words = read_words(path, &args.puzzle)?;
    let possible = WordList::max_addends(args.base);
    let most_terms =
        args.terms.map_or_else(|| affordable_terms(words.count()).min(possible), usize::from);
    ensure!(
        most_terms <= possible,
        Usage(format!("the limit for --terms in this base is {possible}"))
    );

    let mut found = [0u64; 3];
    let mut take = |riddle: Riddle, terms: usize| {
        let level = Level::of(riddle.grade());
        found[level as usize] += 1;
        if !args.grade.is_empty() && !args.grade.contains(&level) {
            return Ok(());
        }
        let sum = riddle.to_string();
        let Some(sample) = &mut sample else {
            return render::riddle(out, &sum, level.name(), args.json);
        };
        let mut tier = 0;
        if args.selection.worksheet.is_some() {
            // The reasoning for harder ones would fill pages.
            let hardness = if args.grade.is_empty() { level as u8 } else { 0 };
            tier = 2 * hardness + u8::from(terms > SHEET_TERMS);
        }
        sample.offer(tier, &sum, (level, sum.clone()));
        Ok(())
    };
    for terms in 2..=most_terms {
        let visit = |riddle: Riddle| {
            take(riddle, terms).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        if let ControlFlow::Break(error) = words.riddles(terms, args.base, visit)? {
            return Err(error);
        }
    }

    let [easy, medium, hard] = found;
    let advice = if found == [0; 3] { "; more words that share letters may make some" } else { "" };
    let summary = format!(
        "{} make {} with up to {most_terms} terms: {easy} easy, {medium} medium, {hard} hard{advice}",
        counted(words.count() as u64, "word"),
        counted(easy + medium + hard, "riddle"),
    );
    let mut picked = sample.map_or(Vec::new(), |sample| sample.into_riddles());
    picked.sort_by_key(|(level, _)| *level as u8);
    args.selection.write_sheet(|| {
        ensure!(!picked.is_empty(), "there is no riddle to put on a worksheet: {summary}");
        let solve = |(_, sum): &(_, String)| args.solve(args.parse_puzzle(sum)?);
        Ok(sheet::of(&picked.iter().map(solve).collect::<Result<Vec<_>, _>>()?, args.leading_zeros))
    })?;
    picked.iter().try_for_each(|(level, sum)| render::riddle(out, sum, level.name(), args.json))?;
    out.flush()?;
    note(summary);
    Ok(())
}

/// The words of a file, or else `path` is the first word and `more` are the others.
fn read_words(path: &Path, more: &[String]) -> Result<WordList> {
    let (text, source) = if more.is_empty() {
        (list::read(path)?, label(path))
    } else {
        let is_file = is_stdin(path) || path.extension().is_some() && path.is_file();
        ensure!(!is_file, Usage("--generate takes one file, or the words themselves".into()));
        (format!("{} {}", path.display(), more.join(" ")), "the command".into())
    };
    let (mut lines, mut entries) = (Vec::new(), Vec::new());
    for mut line in list::lines(&text) {
        line.drop_marker();
        entries.extend(line.text.split(list::is_padding).filter(|entry| !entry.is_empty()));
        lines.resize(entries.len(), line.number);
    }
    let words = WordList::new(&entries);
    if let [first, others @ ..] = words.skipped() {
        let entry: String = entries[*first].chars().take(40).collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(", and so are {} more", others.len())
        };
        note(format_args!(
            "note: {source}, line {}: {entry:?} is no word of up to 64 letters and is left out{others}",
            lines[*first],
        ));
    }
    ensure!(words.count() > 0, "{source} holds no word");
    Ok(words)
}

fn affordable_terms(words: usize) -> usize {
    // The choices of addends, with repeats, times those of the total.
    let sums =
        |terms: usize| (1..=terms).fold(words as f64, |n, k| n * (words + k - 1) as f64 / k as f64);
    (3..=USUAL_MOST_TERMS).rev().find(|&terms| sums(terms) <= AFFORDABLE_SUMS).unwrap_or(2)
}
