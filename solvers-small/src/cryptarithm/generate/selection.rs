//! Chooses which sums of a word list to try, and which of their riddles to give.

use anyhow::Result;

use super::{Grade, Riddle, Visit, WordList, grader};
use crate::cryptarithm::Error;
use crate::cryptarithm::puzzle::check_base;
use crate::phrases::counted;
use crate::{IsStopped, Sample};

/// A few seconds' work. Without `--terms`, longer sums are tried while there are no more than this.
const AFFORDABLE_SUMS: f64 = 2e6;
/// A list with more is first searched for a few riddles among so many sums: those of 62 words.
const FIRST_SUMS: f64 = 125e3;
/// Each further round of that search tries so many times more.
const GROWTH: f64 = 4.0;
/// After so many rounds, a worksheet makes do with harder riddles.
const CHOOSY_ROUNDS: i32 = 5;
/// Longer sums make poor riddles.
const USUAL_MOST_TERMS: usize = 6;

/// Which riddles are wanted.
pub struct Selection {
    /// From 2 to 36.
    pub base: u8,
    /// The most words that a sum adds. By default, more for a shorter list.
    pub terms: Option<usize>,
    /// Without any, all are wanted.
    pub grades: Vec<Grade>,
    /// With one, only its riddles are given, the easier and shorter first, and the search ends once it is full.
    pub sample: Option<Sample<Riddle>>,
    /// Whether a sample takes easy riddles first, as a worksheet needs them.
    pub is_for_sheet: bool,
}

impl WordList {
    /// Gives riddles to `take`. Returns a summary, and whether all that were wanted were found
    /// before the search was stopped.
    ///
    /// # Errors
    /// If the base does not allow so many terms, or `take` fails.
    pub fn generate(
        &self,
        mut wanted: Selection,
        is_stopped: IsStopped,
        take: Visit,
    ) -> Result<(String, bool)> {
        check_base(wanted.base)?;
        let possible = grader::MAX_TOTAL / usize::from(wanted.base);
        let affordable =
            (3..=USUAL_MOST_TERMS).rev().find(|&it| sums(self.count(), it) <= AFFORDABLE_SUMS);
        let most = wanted.terms.unwrap_or(affordable.unwrap_or(2).min(possible));
        if most > possible {
            Err(Error::Options(format!("the limit for --terms in this base is {possible}")))?;
        }
        let mut sample = wanted.sample.take();
        let mut search = Search { wanted, most, is_stopped, found: vec![[0; 3]; most + 1] };
        let tried_all = match &mut sample {
            Some(sample) => search.pick(self, sample),
            None => (2..=most).try_for_each(|terms| search.walk(self, terms, take)).map(|()| true),
        };
        let tried_all = match tried_all {
            Err(error) if error.is::<Error>() => None,
            other => Some(other?),
        };
        let is_full = sample.as_ref().and_then(Sample::tier_if_full).is_some();
        let mut picked = sample.map_or(Vec::new(), Sample::into_riddles);
        picked.sort_by_key(|riddle| (riddle.grade, riddle.puzzle.matches('+').count()));
        picked.into_iter().try_for_each(take)?;
        Ok((search.summary(self, tried_all), tried_all.is_some() || is_full))
    }
}

struct Search<'a> {
    wanted: Selection,
    /// The most terms.
    most: usize,
    is_stopped: IsStopped<'a>,
    /// For each number of terms, the riddles of each grade that the longest walk has found.
    found: Vec<[u64; 3]>,
}

impl Search<'_> {
    /// Tries the sums of ever more words, which the seed draws, until the sample is full. Returns
    /// whether it has tried all.
    fn pick(&mut self, words: &WordList, sample: &mut Sample<Riddle>) -> Result<bool> {
        let (all, mut sizes) = (words.count(), vec![0; self.most + 1]);
        let (is_for_sheet, has_grades) = (self.wanted.is_for_sheet, !self.wanted.grades.is_empty());
        let is_short = sums(all, self.most) <= AFFORDABLE_SUMS;
        let first_sums = if is_short { AFFORDABLE_SUMS } else { FIRST_SUMS };
        for round in 0.. {
            for (terms, tried) in sizes.iter_mut().enumerate().skip(2) {
                let budget = first_sums * GROWTH.powi(round);
                let size = (1..=all).take_while(|&size| sums(size, terms) <= budget).count();
                if std::mem::replace(tried, size) == size {
                    continue;
                }
                self.walk(&words.lowest(size, |word| sample.key(word)), terms, &mut |riddle| {
                    // The reasoning for harder ones would fill pages.
                    let tier = if is_for_sheet && !has_grades { riddle.grade as u8 } else { 0 };
                    let name =
                        if is_for_sheet { pattern(&riddle.puzzle) } else { riddle.puzzle.clone() };
                    sample.offer(tier, &name, riddle);
                    Ok(())
                })?;
            }
            if sizes.iter().skip(2).all(|&size| size == all) {
                return Ok(true);
            }
            if sample.tier_if_full().is_some_and(|tier| tier == 0 || round + 1 >= CHOOSY_ROUNDS) {
                break;
            }
        }
        Ok(false)
    }

    /// Hands each riddle of the wanted grades to `take`.
    fn walk(&mut self, words: &WordList, terms: usize, take: Visit) -> Result<()> {
        let (Selection { base, grades, .. }, mut found) = (&self.wanted, [0; 3]);
        words.riddles(terms, *base, self.is_stopped, &mut |riddle| {
            let (grade, most) = (riddle.grade as usize, &mut self.found[terms]);
            found[grade] += 1;
            most[grade] = most[grade].max(found[grade]);
            if grades.is_empty() || grades.contains(&riddle.grade) { take(riddle) } else { Ok(()) }
        })
    }

    /// `tried_all` is `None` if the search was stopped.
    fn summary(&self, words: &WordList, tried_all: Option<bool>) -> String {
        let [easy, medium, hard] =
            [0, 1, 2].map(|grade| self.found.iter().map(|it| it[grade]).sum::<u64>());
        let words = counted(words.count(), "word");
        let (riddles, terms) = (counted(easy + medium + hard, "riddle"), self.most);
        let found = format!(
            "{riddles} with up to {terms} terms: {easy} easy, {medium} medium, {hard} hard"
        );
        match tried_all {
            Some(true) if easy + medium + hard == 0 => {
                format!("{words} make {found}; more words that share letters may make some")
            }
            Some(true) => format!("{words} make {found}"),
            Some(false) => format!("{words} make at least {found}"),
            None => format!("the time limit ended the search after {found}"),
        }
    }
}

/// The same for `BEE + BEE = CRAB` and `EGG + EGG = RICE`, of which one is enough for a sheet.
fn pattern(puzzle: &str) -> String {
    let signs = Vec::from_iter(puzzle.chars());
    format!("{:?}", Vec::from_iter(signs.iter().map(|sign| signs.iter().position(|it| it == sign))))
}

/// The choices of addends, with repeats, times those of the total.
fn sums(words: usize, terms: usize) -> f64 {
    (1..=terms).fold(words as f64, |sums, k| sums * (words + k - 1) as f64 / k as f64)
}
