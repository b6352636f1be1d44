//! From independent samples to a figure with its uncertainty.

use serde::Serialize;

/// How many independent samples an estimate takes.
pub(super) const SAMPLES: usize = 8;
/// Student's t for 95% and that many samples.
const T: f64 = 2.365;
/// What is known of a figure that a float cannot hold.
const VAST: f64 = 1e300;

/// An estimated figure, with a range that holds the true one about 19 times in 20.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The best guess, if there is one.
    pub expected: Option<f64>,
    /// The lower end.
    pub low: f64,
    /// The upper end, if the sample gives one.
    pub high: Option<f64>,
}

impl Interval {
    pub(super) const UNKNOWN: Self = Self { expected: None, low: 0.0, high: None };

    pub(super) fn exactly(value: f64) -> Self {
        Self { expected: Some(value), low: value, high: Some(value) }
    }

    /// The mean of `samples`. Subtrees differ by factors, so the range is a factor too, and
    /// `slack` is one more for errors that all samples share.
    pub(super) fn of(samples: &[f64], slack: f64) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        if !mean.is_finite() || mean > VAST {
            return Self { low: VAST, ..Self::UNKNOWN };
        }
        if mean <= 0.0 {
            // Finding nothing in a sample does not bound what lies outside it.
            return Self { expected: Some(0.0), ..Self::UNKNOWN };
        }
        let squares: f64 = samples.iter().map(|sample| (sample / mean - 1.0).powi(2)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        // The start of the series for e^x, which unlike `exp` is the same on every machine.
        let spread = T * error;
        let factor = slack * (1.0 + spread * (1.0 + spread * (0.5 + spread / 6.0)));
        Self { expected: Some(mean), low: mean / factor, high: Some(mean * factor) }
    }

    /// The same figure, once it is known to be `least` or more.
    pub(super) fn at_least(self, least: f64) -> Self {
        let raise = |value: f64| value.max(least);
        let high = self.high.filter(|&high| high >= least);
        Self { expected: self.expected.map(raise), low: raise(self.low), high }
    }
}
