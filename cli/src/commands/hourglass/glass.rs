//! A glass as it was typed.

use std::str::FromStr;

use anyhow::{Result, bail};
use quader_solvers_small::hourglass::{Minutes, ParseMinutesError};

/// A capacity with its spelling.
#[derive(Clone)]
pub struct Glass {
    pub minutes: Minutes,
    typed: String,
}

impl FromStr for Glass {
    type Err = ParseMinutesError;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        Ok(Self { minutes: typed.parse()?, typed: typed.trim().to_owned() })
    }
}

impl Glass {
    /// A note if it could be two glasses, as `4,7` could.
    pub fn doubt(&self) -> Option<String> {
        let (Self { minutes, typed }, (first, second)) = (self, self.as_two()?);
        Some(format!("{typed} is one glass of {minutes} minutes; for two, write {first} {second}"))
    }

    fn as_two(&self) -> Option<(&str, &str)> {
        let is_whole = |part: &str| !part.starts_with('0') && part.parse::<u64>().is_ok();
        self.typed
            .split_once([',', '/', ':'])
            .filter(|parts| is_whole(parts.0) && is_whole(parts.1))
    }
}

/// The capacities. A lone glass that is as likely to be two is refused.
pub fn minutes(glasses: &[Glass], target: Option<Minutes>) -> Result<Vec<Minutes>> {
    if let [glass] = glasses
        && let Some((first, second)) = glass.as_two()
    {
        let Glass { minutes, typed } = glass;
        // Whole glasses measure whole minutes only, and one glass only its multiples.
        let suits_two = target.is_none_or(|target| target.denominator() == 1);
        let suits_one = target.is_some_and(|target| {
            target
                .numerator()
                .saturating_mul(minutes.denominator())
                .is_multiple_of(minutes.numerator())
        });
        if suits_two && (typed.contains(',') || typed.contains('/') && !suits_one) {
            bail!(
                "{typed} could be one glass or two; write {minutes}m for one, or {first} {second} for two"
            );
        }
    }
    Ok(glasses.iter().map(|glass| glass.minutes).collect())
}
