//! The table of sustained loads.

use super::sheet::{Sheet, columns};
use super::text::{score, time, versioned};
use super::{Source, entries};
use crate::bench::record::{Record, Sustained};
use crate::render::table::grouped;

pub fn sheet(records: &[Record], source: Source) -> Sheet {
    let mut rows = Vec::new();
    for entry in entries(records) {
        let Some(load) = &entry.series.sustained else { continue };
        let (first, last) = load.first_and_last();
        rows.push(vec![
            entry.processor(),
            entry.series.workload.clone(),
            format!(
                "{}{}",
                versioned(entry.series),
                if load.side_by_side { "" } else { ", one count at a time" }
            ),
            entry.series.threads.to_string(),
            time(load.seconds()),
            grouped(load.counts()),
            score(load.score()),
            score(first),
            score(last),
            small_chart(load),
            source(entry.number),
        ]);
    }
    let figures = ["threads", "time", "counts", "score", "first fifth", "last fifth"];
    Sheet {
        title: "Sustained load",
        note: "The score is checked counts a minute, and compares machines only within one kernel and version. \
            The bars run from half its peak to its peak."
            .into(),
        columns: columns(&["processor", "workload", "kernel"], &figures, &["over time", "source"]),
        rows,
    }
}

fn small_chart(load: &Sustained) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const MOST_BARS: usize = 20;
    let parts = load.stretches.chunks(load.stretches.len().div_ceil(MOST_BARS));
    let scores: Vec<f64> = parts.map(Sustained::score_of).collect();
    let peak = scores.iter().copied().fold(0.0, f64::max);
    scores.iter().map(|score| BARS[((2.0 * score / peak - 1.0) * 7.0).round() as usize]).collect()
}
