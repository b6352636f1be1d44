//! Cuts units into jobs: stretches that one call of a kernel searches together.

use crate::work::Work;

/// A job of many units is planned to take no longer, so that progress is still seen.
const LONGEST_NANOS: u128 = 3_000_000_000;

/// A listing's jobs grow to this many times the shortest. The notes of longer ones fit no cache.
const LISTED: u128 = 8;

pub struct Jobs<'a> {
    work: &'a Work,
    rest: &'a [u32],
    threads: usize,
    unit_nanos: u128,
    /// In a listing, how many times the shortest job the next may be.
    growth: Option<u128>,
}

impl<'a> Jobs<'a> {
    /// `todo` are numbers of units, in rising order.
    pub fn new(work: &'a Work, todo: &'a [u32], threads: usize) -> Self {
        let unit_nanos = (work.nanos() / work.units().len().max(1) as u128).max(1);
        Self { work, rest: todo, threads, unit_nanos, growth: None }
    }

    /// Jobs that start short, for a reader that takes their results in order.
    pub fn listed(work: &'a Work, todo: &'a [u32], threads: usize) -> Self {
        Self { growth: Some(2), ..Self::new(work, todo, threads) }
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = &'a [u32];

    fn next(&mut self) -> Option<&'a [u32]> {
        let (units, rest) = (self.work.units(), self.rest);
        let part = units[*rest.first()? as usize].part;
        let method = self.work.parts()[part].method;
        let in_part = rest.partition_point(|&unit| units[unit as usize].part == part);
        let mut length = if method.shares_states() { in_part } else { 1 };
        if let Some(shortest) = method.shortest_job_nanos() {
            // Jobs shrink as the end nears, so that all workers finish together.
            let share =
                if self.threads == 1 { rest.len() } else { rest.len() / (2 * self.threads) };
            let longest = self.growth.map_or(LONGEST_NANOS, |times| times * shortest);
            self.growth = self.growth.map(|times| (4 * times).min(LISTED));
            let wanted =
                (share as u128).clamp(shortest / self.unit_nanos, longest / self.unit_nanos);
            length = in_part.div_ceil((in_part / (wanted as usize).max(1)).max(1));
        }
        self.rest.split_off(..length)
    }
}
