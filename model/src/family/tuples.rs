//! Counts through several ranges at once.

use std::ops::RangeInclusive;

/// Every list with one value of each range, the last running fastest. No range may be empty.
pub(super) fn tuples(ranges: Vec<RangeInclusive<u32>>) -> impl Iterator<Item = Vec<u32>> {
    let starts = Vec::from_iter(ranges.iter().map(|range| *range.start()));
    std::iter::successors(Some(starts.clone()), move |values| {
        let moving = (0..ranges.len()).rfind(|&index| values[index] < *ranges[index].end())?;
        Some([&values[..moving], &[values[moving] + 1], &starts[moving + 1..]].concat())
    })
}
