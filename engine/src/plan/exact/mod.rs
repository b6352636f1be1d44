//! Exact covers that come without shapes: as placements, from placements, and their kernel.

mod export;
mod import;

use quader_search::kernel::BITSET;
use quader_search::{Cover, Tallied};

use super::burnside::Term;
use super::choice::Choice;
use super::chooser::{Chooser, Trial};
use super::equal;
use super::group::TargetGroup;
use super::placements::{Placements, within_limits};
use crate::Cancel;
use crate::error::Error;
use crate::options::{Kernel, Options};
pub use export::to_exact_cover;
pub(super) use import::{obstacle, placements};

/// Below this many nanoseconds, asking the other kernels takes longer than it can save.
const BRIEF: u128 = 5_000_000;

/// Refuses the options that make no sense for an exact cover.
pub(super) fn check(cover: &Cover, options: &Options) -> Result<(), Error> {
    let kernel = options.kernel;
    let refusal = match kernel {
        _ if options.apart_from().is_some() => "an exact cover has no shapes to take apart".into(),
        Kernel::Auto | Kernel::Bitset | Kernel::Deferring => return Ok(()),
        _ if within_limits(cover).is_err() => format!("the {kernel} kernel needs fewer options"),
        _ => return Ok(()),
    };
    Err(Error::Unsupported(refusal))
}

/// The parts of a count.
pub(super) fn choice(
    placements: &Placements,
    group: &TargetGroup,
    (options, tallied): (&Options, Option<Tallied>),
    cancel: &Cancel,
) -> Choice {
    let mut whole =
        Term { cover: placements.cover.clone(), coefficient: 1, symmetries: &[], fixed_by: None };
    whole.cover.tallied = tallied;
    let chooser = Chooser { placements, group, term: &whole, merges: true, counts: true, cancel };
    if let Some(asked) = options.kernel.method() {
        return Choice { parts: chooser.best(Some(asked)).parts, divisor: 1 };
    }
    let merged = is_like_packing(&whole.cover).then(|| equal::merged(&whole, group)).flatten();
    let (term, swaps) = merged.as_ref().map_or((&whole, &[][..]), |(term, swaps)| (term, swaps));
    Choice { parts: fastest(chooser, (term, swaps)).parts, divisor: 1 }
}

fn is_like_packing(cover: &Cover) -> bool {
    let secondary = cover.hole.map_or(0, |hole| cover.ids_of(hole).len());
    cover.paint_count() == 0 && 2 * secondary < cover.cell_count() && within_limits(cover).is_ok()
}

/// The bitset kernel, unless a front is faster, or one of the kernels for packings. These get a
/// `term` of their own, whose count is multiplied by its `swaps`.
pub(super) fn fastest(chooser: Chooser, (term, swaps): (&Term, &[u32])) -> Trial {
    if !is_like_packing(&chooser.term.cover) {
        let deferring = chooser.counts.then(|| chooser.deferring(&chooser.rough(BITSET), false));
        return deferring.flatten().unwrap_or_else(|| chooser.best(Some(BITSET)));
    }
    let plain = chooser.best(Some(BITSET));
    let tuned = (plain.nanos() > BRIEF).then(|| Chooser { term, ..chooser }.best(None));
    let Some(mut tuned) = tuned.filter(|tuned| tuned.nanos() < plain.nanos()) else { return plain };
    tuned.parts.iter_mut().for_each(|part| part.swaps = swaps.to_vec());
    tuned
}
