//! Records as one SVG picture: bars of times, curves of scaling, and scores over time.

use std::io::{self, Write};

use quader_draw::svg::escaped;

use super::text::{kernel, score, time};
use super::{Entry, entries};
use crate::bench::record::{Record, Sustained};
use crate::bench::workload::{CT, QUICK};
use crate::render::labels::counted;
use quader_engine::benchmark::contest;

const WIDTH: f64 = 820.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const INK: &str = "#333";
const FAINT: &str = "#aaa";
const GRID: &str = "#eee";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

pub fn write(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    let mut chart = Chart { elements: Vec::new(), y: 0.0 };
    // Quick runs get panels of their own, so that they are never read against full ones.
    for (workload, title) in [(CT.name, "The c't-Puzzle"), (QUICK.name, "Quick share only")] {
        let entries = || entries(records).filter(|entry| entry.series.workload == workload);
        let mut bars: Vec<_> = entries().filter(Entry::is_headline).map(Bar::measured).collect();
        if workload == CT.name && !bars.is_empty() {
            bars.splice(..0, contest::TABLE.map(Bar::published));
        }
        chart.times(title, &bars);
        let alone = entries().filter(|entry| entry.series.threads == 1 && entry.scales());
        chart.scaling(title, &alone.map(Curve::new).collect::<Vec<_>>());
        let loads = entries().filter_map(|entry| Some((entry, entry.series.sustained.as_ref()?)));
        chart.scores(title, &loads.collect::<Vec<_>>());
    }
    let height = chart.y + MARGIN;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12">
<title>Times and scaling of the c't-Puzzle</title>
<rect width="100%" height="100%" fill="white"/>
{}
</svg>"#,
        chart.elements.join("\n")
    )
}

fn machine(entry: Entry) -> String {
    const LONGEST: usize = 36;
    let name = entry.processor();
    // The end is kept, since the label stands there.
    let cut = name.chars().count().saturating_sub(LONGEST);
    let rest: String = name.chars().skip(cut).collect();
    format!("{}{rest} (record {})", if cut > 0 { "…" } else { "" }, entry.number)
}

#[derive(Clone, Copy)]
enum Style {
    Plain,
    Measured,
    Predicted,
}

struct Bar {
    group: String,
    label: String,
    seconds: f64,
    colour: &'static str,
}

impl Bar {
    fn published(row: contest::Published) -> Self {
        let label = format!("{}, {} MHz", row.processor, row.clock_mhz);
        Self { group: "Published in 2003".into(), label, seconds: row.seconds, colour: FAINT }
    }

    fn measured(entry: Entry) -> Self {
        Self {
            group: machine(entry),
            label: format!("{}, {}", kernel(entry.series), counted(entry.series.threads, "thread")),
            seconds: entry.series.seconds(),
            colour: COLOURS[usize::from(entry.series.kernel != "classic")],
        }
    }
}

/// Points are threads and speed-up.
struct Curve {
    group: String,
    label: String,
    measured: Vec<(f64, f64)>,
    predicted: Vec<(f64, f64)>,
}

impl Curve {
    fn new(alone: Entry) -> Self {
        let Entry { record, series, .. } = alone;
        let measured =
            record.like(series).map(|it| (it.threads.into(), series.seconds() / it.seconds()));
        let predicted = (series.predictions.iter())
            .map(|it| (it.workers.into(), it.efficiency * f64::from(it.workers)));
        Self {
            group: machine(alone),
            label: kernel(series),
            measured: measured.collect(),
            predicted: predicted.collect(),
        }
    }
}

/// Panels, drawn from the top down.
struct Chart {
    elements: Vec<String>,
    y: f64,
}

impl Chart {
    fn times(&mut self, title: &str, bars: &[Bar]) {
        const LEFT: f64 = 290.0;
        let Some(longest) = bars.iter().map(|bar| bar.seconds).reduce(f64::max) else { return };
        self.heading(&format!("{title}: time (shorter is better)"));
        for group in bars.chunk_by(|a, b| a.group == b.group) {
            self.group(MARGIN, &group[0].group);
            for Bar { label, seconds, colour, .. } in group {
                let (y, width) = (self.y, (seconds / longest * (WIDTH - LEFT - 80.0)).max(1.0));
                self.text((MARGIN + 12.0, y + 12.0), "start", label);
                self.elements.push(format!(
                    r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="16" fill="{colour}"/>"#
                ));
                self.text((LEFT + width + 6.0, y + 12.0), "start", &time(*seconds));
                self.y += LINE;
            }
        }
    }

    /// Both axes are logarithmic.
    fn scaling(&mut self, title: &str, curves: &[Curve]) {
        const LEFT: f64 = 60.0;
        const SIDE: f64 = 320.0;
        const KEY: f64 = LEFT + SIDE + 50.0;
        let points = curves.iter().flat_map(|curve| curve.measured.iter().chain(&curve.predicted));
        let Some(most) = points.map(|point| point.0).reduce(f64::max) else { return };
        self.heading(&format!("{title}: speed-up over one thread"));
        let (top, doublings) = (self.y + 8.0, most.log2().ceil().max(1.0));
        let along = |value: f64| SIDE * (value.log2() / doublings).clamp(-0.03, 1.03);
        let at = |(threads, speed_up)| (LEFT + along(threads), top + SIDE - along(speed_up));
        let end = doublings.exp2();
        for tick in (0..=doublings as i32).map(|power| 2_f64.powi(power)) {
            self.line(&[(tick, 1.0), (tick, end)].map(at), GRID, Style::Plain);
            self.line(&[(1.0, tick), (end, tick)].map(at), GRID, Style::Plain);
            let (x, y) = at((tick, tick));
            self.text((x, top + SIDE + 22.0), "middle", &tick.to_string());
            self.text((LEFT - 8.0, y + 4.0), "end", &format!("{tick}x"));
        }
        self.text((LEFT + SIDE / 2.0, top + SIDE + 40.0), "middle", "threads");
        self.line(&[(1.0, 1.0), (end, end)].map(at), FAINT, Style::Plain);
        self.key(KEY, FAINT, Style::Plain, "ideal");
        self.key(KEY, INK, Style::Measured, "measured");
        if curves.iter().any(|curve| !curve.predicted.is_empty()) {
            self.key(KEY, INK, Style::Predicted, "predicted from one thread");
        }
        let mut colours = COLOURS.into_iter().cycle();
        for group in curves.chunk_by(|a, b| a.group == b.group) {
            self.group(KEY, &group[0].group);
            for (curve, colour) in group.iter().zip(&mut colours) {
                let place = |points: &[_]| points.iter().copied().map(at).collect::<Vec<_>>();
                self.line(&place(&curve.measured), colour, Style::Measured);
                self.line(&place(&curve.predicted), colour, Style::Predicted);
                self.key(KEY, colour, Style::Plain, &curve.label);
            }
        }
        self.y = self.y.max(top + SIDE + 40.0);
    }

    /// Each stretch is a step as wide as its time.
    fn scores(&mut self, title: &str, loads: &[(Entry, &Sustained)]) {
        const LEFT: f64 = 60.0;
        const SIZE: (f64, f64) = (WIDTH - LEFT - 40.0, 200.0);
        const TICKS: u32 = 4;
        let points = loads.iter().flat_map(|(_, load)| load.curve());
        let Some((end, peak)) = points.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))) else { return };
        self.heading(&format!("{title}: counts a minute under sustained load"));
        let bottom = self.y + 12.0 + SIZE.1;
        let at = |(seconds, score): (f64, f64)| {
            (LEFT + SIZE.0 * seconds / end, bottom - SIZE.1 * score / peak)
        };
        for share in (0..=TICKS).map(|tick| f64::from(tick) / f64::from(TICKS)) {
            self.line(&[(0.0, share * peak), (end, share * peak)].map(at), GRID, Style::Plain);
            let (x, y) = at((share * end, share * peak));
            if share > 0.0 {
                self.text((x, bottom + 18.0), "middle", &time(share * end));
                self.text((LEFT - 8.0, y + 4.0), "end", &score(share * peak));
            }
        }
        self.text((LEFT - 8.0, bottom + 4.0), "end", "0");
        self.y = bottom + 30.0;
        for (&(entry, load), colour) in loads.iter().zip(COLOURS.into_iter().cycle()) {
            let mut start = 0.0;
            let step = |(end, score)| [(std::mem::replace(&mut start, end), score), (end, score)];
            self.line(
                &load.curve().flat_map(step).map(at).collect::<Vec<_>>(),
                colour,
                Style::Plain,
            );
            let threads = counted(entry.series.threads, "thread");
            let words = format!("{}, {threads}: {}", machine(entry), score(load.score()));
            self.key(LEFT, colour, Style::Plain, &words);
        }
    }

    fn key(&mut self, x: f64, colour: &str, style: Style, text: &str) {
        self.line(&[(x + 4.0, self.y + 8.0), (x + 34.0, self.y + 8.0)], colour, style);
        self.text((x + 46.0, self.y + 12.0), "start", text);
        self.y += LINE;
    }

    fn group(&mut self, x: f64, text: &str) {
        let (y, text) = (self.y + 18.0, escaped(text));
        self.elements.push(format!(r#"<text x="{x}" y="{y}" font-weight="bold">{text}</text>"#));
        self.y = y + 8.0;
    }

    fn heading(&mut self, text: &str) {
        let y = self.y + 40.0;
        self.elements.push(format!(
            r#"<text x="{MARGIN}" y="{y}" font-size="15" font-weight="bold">{text}</text>"#
        ));
        self.y = y + 10.0;
    }

    fn text(&mut self, (x, y): (f64, f64), anchor: &str, text: &str) {
        let text = escaped(text);
        self.elements
            .push(format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#));
    }

    fn line(&mut self, points: &[(f64, f64)], colour: &str, style: Style) {
        if points.is_empty() {
            return;
        }
        let (dashes, dots) = match style {
            Style::Plain => ("none", None),
            Style::Measured => ("none", Some(colour)),
            Style::Predicted => ("6 4", Some("white")),
        };
        let path: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.elements.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}"/>"#,
            path.join(" ")
        ));
        if let Some(fill) = dots {
            self.elements.extend(points.iter().map(|(x, y)| {
                format!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{fill}" stroke="{colour}"/>"#
                )
            }));
        }
    }
}
