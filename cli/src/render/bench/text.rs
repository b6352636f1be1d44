//! The figures and names of records, in words.

use std::collections::BTreeSet;

use quader_draw::labels::counted;

use crate::bench::record::{CycleSource, Record, Series};

/// Minutes as in the contest's table, and three digits for less.
pub fn time(seconds: f64) -> String {
    if seconds >= 59.95 {
        let whole = seconds.round() as u64;
        format!("{}:{:02}", whole / 60, whole % 60)
    } else if seconds >= 0.9995 {
        format!("{} s", three_digits(seconds))
    } else {
        format!("{} ms", three_digits(seconds * 1e3))
    }
}

pub fn factor(factor: f64) -> String {
    format!("{}x", three_digits(factor))
}

pub fn score(counts_a_minute: f64) -> String {
    three_digits(counts_a_minute)
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub fn or_dash(figure: Option<f64>, words: fn(f64) -> String) -> String {
    figure.map_or("-".into(), words)
}

/// The kernel that was asked for, with its version.
pub fn versioned(series: &Series) -> String {
    let version = series.kernel_version.map(|version| format!(" v{version}"));
    format!("{}{}", series.kernel, version.unwrap_or_default())
}

pub fn kernel(series: &Series) -> String {
    let (Series { kernel, kernel_used, isa, .. }, name) = (series, versioned(series));
    if kernel == kernel_used { name } else { format!("{name} ({kernel_used}, {isa})") }
}

pub fn cycle_source(source: CycleSource) -> &'static str {
    match source {
        CycleSource::Counters => "counters",
        CycleSource::MeasuredClock => "measured clock",
        CycleSource::GivenClock => "given clock",
    }
}

/// The cores that the record's widest series was pinned to, if it was.
pub fn cpus(record: &Record) -> Option<String> {
    let series =
        record.series.iter().max_by_key(|it| it.threads).filter(|it| !it.cpus.is_empty())?;
    let cores: BTreeSet<_> = series.cpus.iter().map(|cpu| (cpu.core, cpu.small)).collect();
    let small = cores.iter().filter(|core| core.1).count();
    let parts = [
        (cores.len() - small, if small > 0 { "large core" } else { "core" }),
        (small, "small core"),
        (series.cpus.len() - cores.len(), "SMT sibling"),
        ((series.threads as usize).saturating_sub(series.cpus.len()), "unpinned thread"),
    ];
    let parts = parts.into_iter().filter(|part| part.0 > 0).map(|(n, what)| counted(n, what));
    Some(parts.collect::<Vec<_>>().join(" + "))
}

fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_round_into_the_next_unit() {
        let times = [141.0, 119.6, 59.96, 12.34, 0.9996, 0.25, 0.001_234].map(super::time);
        assert_eq!(times, ["2:21", "2:00", "1:00", "12.3 s", "1.00 s", "250 ms", "1.23 ms"]);
    }
}
