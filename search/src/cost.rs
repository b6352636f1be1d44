//! Estimates the time of a search from its kernel's costs and a sample of its tree.

use std::cell::LazyCell;

use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Method;
use crate::tree::probe;
use crate::work::Part;

/// Gives the parts the fastest of `rivals` and their times with it, and returns the sum. The
/// rivals share one sample, of the last one's tree, with this `effort` for each level.
pub fn estimate(
    parts: &mut [Part],
    rivals: &[&'static dyn Method],
    effort: u64,
    cancel: &Cancel,
) -> u128 {
    let covers: Vec<&Cover> = parts.iter().map(|part| &*part.cover).collect();
    let sizes =
        LazyCell::new(|| probe(&covers, rivals[rivals.len() - 1].branching(), effort, cancel));
    let timed =
        rivals.iter().map(|&method| (method, method.nanos(&covers, &|part| sizes[part], cancel)));
    let sum = |times: &[u128]| times.iter().fold(0_u128, |sum, &time| sum.saturating_add(time));
    let fastest = timed.min_by_key(|(_, times)| sum(times));
    drop(sizes);
    if let Some((method, times)) = fastest {
        parts
            .iter_mut()
            .zip(times)
            .for_each(|(part, time)| (part.method, part.nanos) = (method, time));
    }
    Part::nanos_of(parts)
}
