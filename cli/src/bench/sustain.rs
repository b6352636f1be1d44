//! Keeps the score of a sustained load, stretch by stretch.

use std::time::Duration;

use super::record::{Run, Stretch, Sustained};

/// A load is cut into about so many stretches, each within these limits.
const STRETCHES: u32 = 60;
const SHORTEST_STRETCH: Duration = Duration::from_secs(1);
const LONGEST_STRETCH: Duration = Duration::from_secs(60);

/// A large machine makes thousands of counts a minute, so only each stretch's median run is kept.
pub struct Scorer {
    duration: Duration,
    sustained: Sustained,
    medians: Vec<Run>,
    open: Vec<Run>,
    closed_at: Duration,
    now: Duration,
}

impl Scorer {
    pub fn new(duration: Duration) -> Self {
        Self {
            duration,
            sustained: Sustained { asked_seconds: duration.as_secs_f64(), stretches: Vec::new() },
            medians: Vec::new(),
            open: Vec::new(),
            closed_at: Duration::ZERO,
            now: Duration::ZERO,
        }
    }

    pub fn is_over(&self) -> bool {
        self.now >= self.duration
    }

    /// Adds a run that ended `now`, from the start of the load. Gives all so far if it ends a stretch.
    pub fn add(&mut self, run: Run, now: Duration) -> Option<&Sustained> {
        self.open.push(run);
        self.now = now;
        let stretch = (self.duration / STRETCHES).clamp(SHORTEST_STRETCH, LONGEST_STRETCH);
        if now - self.closed_at < stretch && !self.is_over() {
            return None;
        }
        self.close();
        Some(&self.sustained)
    }

    /// The stretches, and the median run of each.
    pub fn finish(mut self) -> (Sustained, Vec<Run>) {
        self.close();
        (self.sustained, self.medians)
    }

    fn close(&mut self) {
        let mut runs = std::mem::take(&mut self.open);
        if runs.is_empty() {
            return;
        }
        let seconds = (self.now - self.closed_at).as_secs_f64();
        self.sustained.stretches.push(Stretch { seconds, counts: runs.len() as u32 });
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        self.medians.push(runs.swap_remove((runs.len() - 1) / 2));
        self.closed_at = self.now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_that_slows_down_shows_it_in_its_stretches() {
        let (mut scorer, mut now) = (Scorer::new(Duration::from_secs(600)), 0);
        while !scorer.is_over() {
            let seconds = if now < 300 { 2 } else { 5 };
            now += seconds;
            let run = Run { seconds: seconds as f64, ..Run::default() };
            scorer.add(run, Duration::from_secs(now));
        }
        let (sustained, runs) = scorer.finish();
        assert_eq!((sustained.counts(), sustained.score()), (210, 21.0));
        assert_eq!(sustained.first_and_last(), (30.0, 12.0));
        assert_eq!((runs.len(), runs[0].seconds, runs[59].seconds), (60, 2.0, 5.0));
    }
}
