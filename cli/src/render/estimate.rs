//! An estimate, as text.

use std::io::{self, Write};

use quader_engine::{Answer, End, Interval};

use super::labels::counted;
use super::table::grouped;

pub fn write(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let (Answer { puzzle, count, effort, .. }, Some(it)) = (answer, &answer.estimate) else {
        return Ok(());
    };
    let means = format!("{} kernel, {}", effort.kernel, counted(effort.threads, "thread"));
    match &answer.end {
        End::Impossible(reason) => return writeln!(out, "{puzzle}: 0 solutions: {reason}"),
        _ if it.is_exact => writeln!(out, "{puzzle}: counted exactly; {means}")?,
        _ => writeln!(out, "{puzzle}: estimated with seed {}; {means}", it.seed)?,
    }
    writeln!(out, "  time       {}", range(it.seconds, time))?;
    it.memory
        .iter()
        .try_for_each(|&memory| writeln!(out, "  memory     {}", range(memory, bytes)))?;
    for (label, exact, sampled) in
        [("solutions", &count.solutions, it.solutions), ("packings", &count.total, it.total)]
    {
        writeln!(
            out,
            "  {label:9}  {}",
            if it.is_exact { grouped(exact) } else { range(sampled, number) }
        )?;
    }
    if it.cut_short {
        writeln!(out, "  The sample took too long, so this is rough. Try a larger --budget.")?;
    } else if it.seconds.expected.is_none() {
        writeln!(
            out,
            "  The start of this count does not tell how large it will grow, so quader cannot tell"
        )?;
        writeln!(out, "  its time. A larger --budget sees more of it.")?;
    }
    Ok(())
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

fn bytes(bytes: f64) -> String {
    let units =
        [(40, "TiB"), (30, "GiB"), (20, "MiB")].map(|(bits, name)| (2_f64.powi(bits), name));
    let (size, name) = units.into_iter().find(|unit| bytes >= unit.0).unwrap_or(units[2]);
    format!("{} {name}", number(bytes / size))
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
