//! What turns do for a solution that is shown, and at which gap that changes.

use quader_model::moves::{Separation, WithTurns};

use super::turner::{MOST_EFFORT, Turner};
use crate::apart::search::Failure;
use crate::{Make, Solution};

/// The gaps, in thousandths of a cell, at which a packing that stays closed is tried again.
const WIDER: [u32; 4] = [50, 100, 150, 200];

/// The effort that is left for searches which nobody has asked for by name. It lets one hard
/// solution take a second or two, but keeps a list of thousands as fast as it is by slides.
pub(crate) struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(2_000_000)
    }
}

impl Allowance {
    /// What each solution adds.
    const SHARE: u64 = 40;

    /// Lets `job` search within what is left.
    pub fn spend<T>(&mut self, turner: &mut Turner, job: impl FnOnce(&mut Turner) -> T) -> T {
        self.0 += Self::SHARE;
        (turner.effort, turner.spent) = (self.0.min(MOST_EFFORT), 0);
        let result = job(turner);
        self.0 = self.0.saturating_sub(turner.spent);
        result
    }
}

impl Turner {
    /// Adds what turns do to a solution that has its slides, if any. Returns the level with turns.
    pub fn add_outcome(&mut self, solution: &mut Solution) -> Result<u32, Failure> {
        let slides = solution.separation.as_ref().map(Separation::level);
        let level = self.level(|| &solution.packing, slides);
        let outcome = level.and_then(|level| {
            (Some(level) != slides).then(|| self.opening(level, slides.is_some())).transpose()
        });
        let failure = outcome.as_ref().err().copied();
        let with_turns = outcome.unwrap_or_else(|failure| match failure {
            Failure::Stuck => Some(WithTurns::Closed { opening_gap: None }),
            Failure::Undecided => Some(WithTurns::Undecided),
        });
        solution.with_turns = with_turns.map(Box::new);
        failure.map_or(level, Err)
    }

    fn opening(&mut self, level: u32, is_shortcut: bool) -> Result<WithTurns, Failure> {
        let separation = self.separation(level)?;
        let plans = |it: &mut Self| it.sketches.iter().all(|turn| turn.works(it.make.into()));
        let own = self.least_gap(0..self.thousandths().ceil() as u32, plans);
        let least = if is_shortcut { own } else { self.least_gap(0..own, |it| it.opens().is_ok()) };
        let [gap, least_gap] = [own, least].map(|it| self.millimetres(it).min(self.make.gap));
        Ok(WithTurns::Opens { separation, gap, least_gap })
    }

    /// A gap, in millimetres, at which the last packing, which stayed closed, comes apart.
    pub fn opening_gap(&mut self) -> Option<f64> {
        let (own, works) = (self.thousandths() as u32, |it: &mut Self| it.opens().is_ok());
        let mut fails = own;
        for gap in WIDER.into_iter().filter(|&gap| gap > own) {
            if self.at_gap(gap, works) {
                let least = self.least_gap(fails..gap, works);
                return Some(self.millimetres(least));
            }
            fails = gap;
        }
        None
    }

    fn thousandths(&self) -> f64 {
        (self.make.in_cells()[0] * 1e9).round() / 1e6
    }

    fn millimetres(&self, thousandths: u32) -> f64 {
        (f64::from(thousandths) * self.make.cell * 1e3).round() / 1e6
    }

    /// The least gap above the start of `range` that `works`, as its end does.
    fn least_gap(
        &mut self,
        mut range: std::ops::Range<u32>,
        works: impl Fn(&mut Self) -> bool + Copy,
    ) -> u32 {
        while range.len() > 1 {
            // Many ways need no gap to speak of, which one try shows.
            let middle = if range.start == 0 { 1 } else { range.start.midpoint(range.end) };
            *(if self.at_gap(middle, works) { &mut range.end } else { &mut range.start }) = middle;
        }
        range.end
    }

    fn at_gap(&mut self, thousandths: u32, works: impl Fn(&mut Self) -> bool) -> bool {
        let own = self.make;
        self.set_make(Make { gap: self.millimetres(thousandths), ..own });
        let works = works(self);
        self.set_make(own);
        works
    }
}
