//! Keeps the score of a sustained load, stretch by stretch.

use std::time::Duration;

use super::record::{Run, Stretch, Sustained};

/// A load is cut into about so many stretches, each within these limits in seconds.
const STRETCHES: f64 = 60.0;
const SHORTEST_STRETCH: f64 = 1.0;
const LONGEST_STRETCH: f64 = 60.0;

/// Hundreds of workers may finish their counts at one moment, and a count may outlast a stretch.
/// So each count is shared among the stretches that it ran in.
pub struct Scorer {
    /// The stretches that every worker has left behind.
    pub closed: Sustained,
    /// A large machine makes thousands of counts a minute, so only each stretch's median is kept.
    medians: Vec<Run>,
    /// The length of a stretch.
    seconds: f64,
    /// For each stretch, the work in it and the counts that ended there or, in the last, after it.
    open: Vec<(f64, Vec<Run>)>,
    /// When each worker last finished a count.
    ends: Vec<f64>,
}

impl Scorer {
    pub fn new(duration: Duration, workers: usize) -> Self {
        let asked_seconds = duration.as_secs_f64();
        let wanted = (asked_seconds / STRETCHES).clamp(SHORTEST_STRETCH, LONGEST_STRETCH);
        let count = (asked_seconds / wanted).round().max(1.0);
        Self {
            closed: Sustained { asked_seconds, side_by_side: true, stretches: Vec::new() },
            medians: Vec::new(),
            seconds: asked_seconds / count,
            open: (0..count as usize).map(|_| Default::default()).collect(),
            ends: vec![0.0; workers],
        }
    }

    pub fn is_over(&self) -> bool {
        self.closed.stretches.len() == self.open.len()
    }

    /// Adds a count that ended `now`, from the start of the load. Gives whether that closes a stretch.
    pub fn add(&mut self, worker: usize, run: Run, now: Duration) -> bool {
        let (end, last) = (now.as_secs_f64(), self.open.len() - 1);
        let start = std::mem::replace(&mut self.ends[worker], end);
        let [first, latest] = [start, end].map(|time| (time / self.seconds) as usize);
        for index in first..=latest.min(last) {
            let [from, to] =
                [index, index + 1].map(|it| (it as f64 * self.seconds).clamp(start, end));
            self.open[index].0 += (to - from) / (end - start).max(f64::MIN_POSITIVE);
        }
        if first <= last {
            self.open[latest.min(last)].1.push(run);
        }

        let behind = self.ends.iter().copied().fold(f64::INFINITY, f64::min);
        let closing = self.closed.stretches.len()..((behind / self.seconds) as usize).min(last + 1);
        for index in closing.clone() {
            let (work, mut runs) = std::mem::take(&mut self.open[index]);
            let (seconds, counts) = (self.seconds, runs.len() as u32);
            self.closed.stretches.push(Stretch { seconds, counts, work: Some(work) });
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            self.medians.extend(runs.into_iter().nth(counts as usize / 2));
        }
        !closing.is_empty()
    }

    /// The closed stretches with their median runs, if there are any.
    pub fn finish(mut self) -> Option<(Sustained, Vec<Run>)> {
        if self.medians.is_empty() {
            self.medians.extend(self.open.into_iter().flat_map(|it| it.1).take(1));
        }
        (!self.closed.stretches.is_empty()).then_some((self.closed, self.medians))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All `workers` finish together, after so many `seconds` from each moment.
    fn scored(duration: u64, workers: usize, seconds: fn(u64) -> u64) -> (Sustained, Vec<Run>) {
        let (mut scorer, mut now) = (Scorer::new(Duration::from_secs(duration), workers), 0);
        while !scorer.is_over() {
            let run = |now| Run { seconds: seconds(now) as f64, ..Run::default() };
            let end = Duration::from_secs(now + seconds(now));
            (0..workers).for_each(|worker| _ = scorer.add(worker, run(now), end));
            now = end.as_secs();
        }
        scorer.finish().unwrap()
    }

    #[test]
    fn a_machine_that_slows_down_shows_it_in_its_stretches() {
        let (sustained, runs) = scored(600, 1, |now| if now < 300 { 2 } else { 5 });
        assert_eq!((sustained.counts(), sustained.score()), (210, 21.0));
        assert_eq!(sustained.first_and_last(), (30.0, 12.0));
        assert_eq!((runs.len(), runs[0].seconds, runs[59].seconds), (60, 2.0, 5.0));
    }

    #[test]
    fn counts_that_outlast_the_stretches_or_the_load_give_an_even_score() {
        for duration in [10, 100] {
            let (sustained, runs) = scored(duration, 256, |_| 40);
            assert!(sustained.curve().all(|(_, score)| (score - 384.0).abs() < 1e-6));
            assert!((sustained.seconds() - duration as f64).abs() < 1e-6 && !runs.is_empty());
        }
    }
}
