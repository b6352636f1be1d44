//! A puzzle as it was typed.

use anyhow::{Context, Result, anyhow, bail};

use super::{Answer, Minimize, Minutes, Options, Puzzle, Report, solve};
use crate::IsStopped;

/// A question about hourglasses. Times are text, as [`Minutes`] reads it.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The time that each glass runs.
    pub glasses: Vec<String>,
    /// The time to measure.
    pub target: Option<String>,
    /// To minimize the preparation allows it.
    pub options: Options,
}

impl Request {
    /// A best plan, or why there is none.
    ///
    /// # Errors
    /// If the times make no puzzle, or as [`solve`].
    pub fn answer(&self, is_stopped: IsStopped) -> Result<Report> {
        let (puzzle, options) = (self.puzzle()?, self.implied_options());
        let answer = solve(&puzzle, &options, is_stopped)?;
        let doubts = self.glasses.iter().zip(puzzle.glasses()).filter_map(|(typed, minutes)| {
            let (typed, (first, second)) = (typed.trim(), as_two(typed)?);
            Some(format!(
                "{typed} is one glass of {minutes} minutes; for two, write {first} {second}"
            ))
        });
        let notes = if matches!(answer, Answer::Plan(_)) { Vec::new() } else { doubts.collect() };
        Ok(Report { notes, ..Report::new(puzzle, options, answer, self.has_seconds()) })
    }

    /// Whether a time was typed like `1:30` or `90s`.
    pub(super) fn has_seconds(&self) -> bool {
        let has_unit = |typed: &String| {
            typed
                .to_lowercase()
                .replace("minutes", "")
                .replace("mins", "")
                .contains([':', 's', '"', '″'])
        };
        self.glasses.iter().chain(&self.target).any(has_unit)
    }

    pub(super) fn implied_options(&self) -> Options {
        let prep = self.options.prep || self.options.minimize == Minimize::Prep;
        Options { prep, ..self.options }
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle> {
        let target = minutes(self.target.as_ref().context("the target is missing")?)?;
        Ok(Puzzle::new(&self.capacities(Some(target))?, target)?)
    }

    /// A lone glass that is as likely to be two is refused.
    pub(super) fn capacities(&self, target: Option<Minutes>) -> Result<Vec<Minutes>> {
        let glasses = self.glasses.iter().map(|it| minutes(it)).collect::<Result<Vec<_>>>()?;
        if let ([typed], [glass]) = (&self.glasses[..], &glasses[..])
            && let Some((first, second)) = as_two(typed)
        {
            // Whole glasses measure whole minutes only, and one glass only its multiples.
            let suits_two = target.is_none_or(|target| target.denominator() == 1);
            let runs = target.map(|target| target.numerator().saturating_mul(glass.denominator()));
            let suits_one = runs.is_some_and(|runs| runs.is_multiple_of(glass.numerator()));
            if suits_two && (typed.contains(',') || typed.contains('/') && !suits_one) {
                bail!(
                    "{typed} could be one glass or two; write {glass}m for one, or {first} {second} for two"
                );
            }
        }
        Ok(glasses)
    }
}

fn minutes(typed: &str) -> Result<Minutes> {
    typed.parse().map_err(|cause| anyhow!("{:.40}: {cause}", typed.escape_debug().to_string()))
}

/// The two glasses that one such as `4,7` could be.
fn as_two(typed: &str) -> Option<(&str, &str)> {
    let is_whole = |part: &str| !part.starts_with('0') && part.parse::<u64>().is_ok();
    typed.trim().split_once([',', '/', ':']).filter(|parts| is_whole(parts.0) && is_whole(parts.1))
}
