//! Benchmark records as tables, CSV and a chart.

pub mod chart;
pub mod compare;
pub mod csv;
mod sheet;
mod sustained;
pub mod tables;
pub mod text;

use crate::bench::record::{Record, Series};

/// Words for the record of this number.
type Source<'a> = &'a dyn Fn(usize) -> String;

/// A series, with its record and that record's number in the report.
#[derive(Clone, Copy)]
struct Entry<'a> {
    number: usize,
    record: &'a Record,
    series: &'a Series,
}

fn entries(records: &[Record]) -> impl Iterator<Item = Entry<'_>> + Clone {
    (1..).zip(records).flat_map(|(number, record)| {
        record.series.iter().map(move |series| Entry { number, record, series })
    })
}

impl Entry<'_> {
    /// Whether it times single counts on one thread or the most: those between belong to scaling alone.
    fn is_headline(&self) -> bool {
        let threads = self.series.threads;
        let is_end = threads == 1 || self.record.like(self.series).all(|it| it.threads <= threads);
        is_end && !self.series.is_side_by_side()
    }

    /// Whether its count was measured or predicted on more than one number of threads.
    fn scales(&self) -> bool {
        let Self { record, series, .. } = self;
        (record.like(series).count() > 1 || !series.predictions.is_empty())
            && !series.is_side_by_side()
    }

    /// The processor and the label, marked if a 32-bit build ran on it.
    fn processor(&self) -> String {
        let mark = match self.record.build.target.split('-').next() {
            Some(arch @ ("i586" | "i686")) => format!(" ({arch})"),
            _ => String::new(),
        };
        format!("{}{mark}", self.record.name())
    }
}
