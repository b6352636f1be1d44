//! `quader cryptarithm --generate`: makes riddles from a list of words.

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use quader_draw::labels::counted;
use quader_solvers_small::cryptarithm::{Error, Grade, Riddle, WordList};

use super::{Args, words};
use crate::process::exit::{Usage, note};
use crate::render::cryptarithm::{self as render, sheet};
use crate::riddles::selection::Sample;

/// A few seconds' work. Without `--terms`, longer sums are tried while there are no more than this.
const AFFORDABLE_SUMS: f64 = 2e6;
/// A list with more is first searched for a few riddles among so many sums: those of 62 words.
const FIRST_SUMS: f64 = 125e3;
/// Each further round of that search tries so many times more.
const GROWTH: f64 = 4.0;
/// After so many rounds, a worksheet makes do with harder or longer riddles.
const CHOOSY_ROUNDS: i32 = 5;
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
    let sample = args.selection.sample()?;
    let words = words::read(path, &args.puzzle)?;
    let possible = WordList::max_addends(args.base);
    let affordable =
        (3..=USUAL_MOST_TERMS).rev().find(|&it| sums(words.count(), it) <= AFFORDABLE_SUMS);
    let most_terms = args.terms.map_or(affordable.unwrap_or(2).min(possible), usize::from);
    ensure!(
        most_terms <= possible,
        Usage(format!("the limit for --terms in this base is {possible}"))
    );
    // A full list can be read as it grows, so only a limit that was asked for cuts it short.
    let limit = args.time_limit().filter(|_| sample.is_some() || args.time_limit.is_some());
    let mut search = Search {
        args,
        words: &words,
        terms: 2..=most_terms,
        time: limit.map(|limit| (Instant::now(), limit)),
        found: vec![[0; 3]; most_terms + 1],
    };
    let Some(mut sample) = sample else {
        let end = search.list(out)?;
        out.flush()?;
        ensure!(end == End::Complete, search.summary(end));
        note(search.summary(end));
        return Ok(());
    };
    let end = search.pick(&mut sample)?;
    let (summary, is_short) =
        (search.summary(end), end == End::TimeLimit && sample.tier_if_full().is_none());
    let mut picked = sample.into_riddles();
    picked.sort_by_key(|(level, _)| *level as u8);
    if !is_short {
        args.selection.write_sheet(|| {
            ensure!(!picked.is_empty(), "there is no riddle to put on a worksheet: {summary}");
            let solve = |(_, sum): &(_, String)| args.solve(args.parse_puzzle(sum)?);
            Ok(sheet::of(
                &picked.iter().map(solve).collect::<Result<Vec<_>, _>>()?,
                args.leading_zeros,
            ))
        })?;
    }
    picked.iter().try_for_each(|(level, sum)| render::riddle(out, sum, level.name(), args.json))?;
    out.flush()?;
    if is_short {
        bail!(summary);
    }
    note(summary);
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Complete,
    Enough,
    TimeLimit,
}

struct Search<'a> {
    args: &'a Args,
    words: &'a WordList,
    terms: RangeInclusive<usize>,
    /// Its start and its limit.
    time: Option<(Instant, Duration)>,
    /// For each number of terms, the riddles of each level that the longest walk has found.
    found: Vec<[u64; 3]>,
}

impl Search<'_> {
    fn list(&mut self, out: &mut impl Write) -> Result<End> {
        let json = self.args.json;
        for terms in self.terms.clone() {
            let print = |level: Level, sum: String| render::riddle(out, &sum, level.name(), json);
            if self.walk(self.words, terms, print)? == End::TimeLimit {
                return Ok(End::TimeLimit);
            }
        }
        Ok(End::Complete)
    }

    /// Tries the sums of ever more words, which the seed draws, until the sample is full.
    fn pick(&mut self, sample: &mut Sample<(Level, String)>) -> Result<End> {
        let (all, Args { selection, grade, .. }) = (self.words.count(), self.args);
        let mut sizes = vec![0; self.found.len()];
        let is_short = sums(all, *self.terms.end()) <= AFFORDABLE_SUMS;
        let first_sums = if is_short { AFFORDABLE_SUMS } else { FIRST_SUMS };
        for round in 0.. {
            for terms in self.terms.clone() {
                let budget = first_sums * GROWTH.powi(round);
                let size = (1..=all).take_while(|&size| sums(size, terms) <= budget).count();
                if std::mem::replace(&mut sizes[terms], size) == size {
                    continue;
                }
                let words = self.words.lowest(size, |word| sample.lot(word));
                let offer = |level: Level, sum: String| {
                    // The reasoning for harder ones would fill pages.
                    let hardness = if grade.is_empty() { level as u8 } else { 0 };
                    let tier = 2 * hardness + u8::from(terms > SHEET_TERMS);
                    let tier = if selection.worksheet.is_some() { tier } else { 0 };
                    sample.offer(tier, &sum, (level, sum.clone()));
                    Ok(())
                };
                if self.walk(&words, terms, offer)? == End::TimeLimit {
                    return Ok(End::TimeLimit);
                }
            }
            if self.terms.clone().all(|terms| sizes[terms] == all) {
                return Ok(End::Complete);
            }
            if sample.tier_if_full().is_some_and(|tier| tier == 0 || round + 1 >= CHOOSY_ROUNDS) {
                break;
            }
        }
        Ok(End::Enough)
    }

    /// Hands each riddle of the wanted grades to `take`.
    fn walk(
        &mut self,
        words: &WordList,
        terms: usize,
        mut take: impl FnMut(Level, String) -> Result<()>,
    ) -> Result<End> {
        let (grades, mut found) = (&self.args.grade, [0; 3]);
        let visit = |riddle: Riddle| {
            let level = Level::of(riddle.grade());
            found[level as usize] += 1;
            if !grades.is_empty() && !grades.contains(&level) {
                return ControlFlow::Continue(());
            }
            take(level, riddle.to_string()).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        let left = self.time.map(|(start, limit)| limit.saturating_sub(start.elapsed()));
        let walked = words.riddles(terms, self.args.base, left, visit);
        self.found[terms] = std::array::from_fn(|level| found[level].max(self.found[terms][level]));
        match walked {
            Ok(ControlFlow::Continue(())) => Ok(End::Complete),
            Ok(ControlFlow::Break(error)) => Err(error),
            Err(Error::TimeLimit(_)) => Ok(End::TimeLimit),
            Err(error) => Err(error.into()),
        }
    }

    fn summary(&self, end: End) -> String {
        let [easy, medium, hard] =
            [0, 1, 2].map(|level| self.found.iter().map(|it| it[level]).sum::<u64>());
        let words = counted(self.words.count() as u64, "word");
        let (riddles, terms) = (counted(easy + medium + hard, "riddle"), self.terms.end());
        let found = format!(
            "{riddles} with up to {terms} terms: {easy} easy, {medium} medium, {hard} hard"
        );
        match end {
            End::Complete if easy + medium + hard == 0 => {
                format!("{words} make {found}; more words that share letters may make some")
            }
            End::Complete => format!("{words} make {found}"),
            End::Enough => format!("{words} make at least {found}"),
            End::TimeLimit => {
                format!(
                    "the time limit ended the search after {found}; raise --time-limit to go on"
                )
            }
        }
    }
}

/// The choices of addends, with repeats, times those of the total.
fn sums(words: usize, terms: usize) -> f64 {
    (1..=terms).fold(words as f64, |sums, k| sums * (words + k - 1) as f64 / k as f64)
}
