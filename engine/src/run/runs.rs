//! Short lists of numbers that mostly follow each other.

use serde::{Deserialize, Serialize};

/// The first and the last number of each run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs(Vec<[u32; 2]>);

impl Runs {
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|&[first, last]| first..=last)
    }
}

impl FromIterator<u32> for Runs {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut runs: Vec<[u32; 2]> = Vec::new();
        for number in numbers {
            match runs.last_mut() {
                Some([_, last]) if *last + 1 == number => *last = number,
                _ => runs.push([number; 2]),
            }
        }
        Self(runs)
    }
}
