//! A glass as it was typed.

use std::str::FromStr;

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
        let Self { minutes, typed } = self;
        let (first, second) = typed.split_once([',', '/', ':'])?;
        let is_whole = |part: &str| !part.starts_with('0') && part.parse::<u64>().is_ok();
        (is_whole(first) && is_whole(second)).then(|| {
            format!("{typed} is one glass of {minutes} minutes; for two, write {first} {second}")
        })
    }
}
