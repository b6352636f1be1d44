//! An estimate, as text or as JSON.

use std::io::{self, Write};

use quader_engine::{BigUint, Estimate, Interval, Kernel, Plan};
use serde::Serialize;

use super::labels::counted;
use super::number::Number;
use super::table::grouped;

#[derive(Serialize)]
pub struct Report {
    puzzle: String,
    exact: bool,
    solutions: Figure,
    total: Figure,
    seconds: Interval,
    kernel: Kernel,
    threads: usize,
    seed: u64,
    cut_short: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    impossible: Option<String>,
}

/// Both kinds have the same keys, but a float would round an exact count.
#[derive(Serialize)]
#[serde(untagged)]
enum Figure {
    Exact { expected: Number, low: Number, high: Number },
    Sampled(Interval),
}

impl Report {
    pub fn new(puzzle: String, plan: &Plan, found: &Estimate, threads: usize, seed: u64) -> Self {
        let exact = |count: &BigUint| {
            let [expected, low, high] = [count; 3].map(|it| Number(it.clone()));
            Figure::Exact { expected, low, high }
        };
        let [solutions, total] = match &found.exact {
            Some(count) => [&count.big_solutions, &count.big_total].map(exact),
            None => [found.solutions, found.total].map(Figure::Sampled),
        };
        Self {
            puzzle,
            exact: found.exact.is_some(),
            solutions,
            total,
            seconds: found.seconds,
            kernel: plan.kernel(),
            threads,
            seed,
            cut_short: found.cut_short,
            impossible: plan.impossible().map(String::from),
        }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string(self)?)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { puzzle, kernel, seed, .. } = self;
        let means = format!("{kernel} kernel, {}", counted(self.threads, "thread"));
        match &self.impossible {
            Some(reason) => return writeln!(out, "{puzzle}: 0 solutions: {reason}"),
            None if self.exact => writeln!(out, "{puzzle}: counted exactly; {means}")?,
            None => writeln!(out, "{puzzle}: estimated with seed {seed}; {means}")?,
        }
        writeln!(out, "  time       {}", range(self.seconds, time))?;
        for (label, figure) in [("solutions", &self.solutions), ("packings", &self.total)] {
            let text = match figure {
                Figure::Exact { expected, .. } => grouped(expected),
                Figure::Sampled(interval) => range(*interval, number),
            };
            writeln!(out, "  {label:9}  {text}")?;
        }
        if self.cut_short {
            writeln!(out, "  The sample took too long, so this is rough. Try a larger --budget.")?;
        } else if self.seconds.expected.is_none() && *kernel == Kernel::Merging {
            writeln!(out, "  This kernel merges equal states, which a sample cannot foresee.")?;
            writeln!(out, "  The time may lie far below its upper end.")?;
        }
        Ok(())
    }
}

fn range(interval: Interval, show: fn(f64) -> String) -> String {
    let (low, has_low) = (show(interval.low), interval.low > 0.0);
    match (interval.expected, interval.high.map(show)) {
        (Some(0.0), None) => "none in the sample, which does not rule them out".into(),
        (Some(expected), Some(_)) if expected == interval.low => low,
        (Some(expected), Some(high)) => format!("about {} ({low} to {high})", show(expected)),
        (None, Some(high)) if has_low => format!("between {low} and {high}"),
        (None, Some(high)) => format!("at most {high}"),
        (_, None) if has_low => format!("more than {low}"),
        (_, None) => "unknown".into(),
    }
}

/// To three digits, which is more than a sample knows.
fn number(value: f64) -> String {
    let rounded = format!("{value:.2e}");
    match rounded.parse::<f64>().unwrap_or(value) {
        ..100.0 => format!("{}", (value * 10.0).round() / 10.0),
        whole @ ..1e12 => grouped(whole as u64),
        _ => rounded,
    }
}

fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    // A unit starts at about two, since 90 s reads better than 1.5 min. Seconds start at one.
    let unit = UNITS.into_iter().find(|unit| seconds >= 2.0 * unit.0 - 1.0);
    let (length, name) = unit.unwrap_or((0.001, "ms"));
    format!("{} {name}", number(seconds / length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_rounded_and_times_take_a_fitting_unit() {
        assert_eq!([2.04, 409_963.0, 1.234e15].map(number), ["2", "410,000", "1.23e15"]);
        assert_eq!(
            [0.25, 1.5, 90.0, 9000.0, 1e9].map(time),
            ["250 ms", "1.5 s", "90 s", "2.5 h", "31.7 years"]
        );
    }
}
