//! Cuts units into jobs: stretches that one call of a kernel searches together.

use crate::work::{Part, Work};

/// A job of many units is planned to take no longer, so that progress is still seen.
const LONGEST_NANOS: u128 = 3_000_000_000;

/// A listing's jobs grow to this many times the shortest. The notes of longer ones fit no cache.
const LISTED: u128 = 8;

pub struct Jobs<'a> {
    work: &'a Work,
    rest: &'a [u32],
    threads: usize,
    /// By part, the planned time of one unit.
    unit_nanos: Vec<u128>,
    /// That of the rest.
    nanos: u128,
    /// In a listing, how many times the shortest job the next may be.
    growth: Option<u128>,
    longest: u128,
}

impl<'a> Jobs<'a> {
    /// `todo` are numbers of units, in rising order.
    pub fn new(work: &'a Work, todo: &'a [u32], threads: usize) -> Self {
        let mut units = vec![0; work.parts().len()];
        work.units().iter().for_each(|unit| units[unit.part] += 1);
        let each = |(part, units): (&Part, u128)| (part.nanos / units.max(1)).clamp(1, 1 << 80);
        let unit_nanos: Vec<u128> = work.parts().iter().zip(units).map(each).collect();
        let nanos = todo.iter().map(|&unit| unit_nanos[work.units()[unit as usize].part]).sum();
        Self { work, rest: todo, threads, unit_nanos, nanos, growth: None, longest: LONGEST_NANOS }
    }

    /// Jobs for a thread that shows progress only between them.
    pub fn brief(work: &'a Work, todo: &'a [u32]) -> Self {
        Self { longest: LONGEST_NANOS / 8, ..Self::new(work, todo, 1) }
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
            // Jobs shrink as the end nears, so that all workers finish together, even if one job
            // takes over twice as long as planned.
            let share = match self.threads {
                1 => self.nanos,
                threads => self.nanos * 2 / (5 * threads as u128),
            };
            let longest = self.growth.map_or(self.longest.max(shortest), |times| times * shortest);
            self.growth = self.growth.map(|times| (4 * times).min(LISTED));
            let wanted = share.clamp(shortest, longest) / self.unit_nanos[part];
            length = in_part.div_ceil((in_part / (wanted as usize).max(1)).max(1));
        }
        self.nanos -= length as u128 * self.unit_nanos[part];
        self.rest.split_off(..length)
    }
}
