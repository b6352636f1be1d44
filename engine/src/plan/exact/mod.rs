//! Exact covers that come without shapes: as placements, from placements, and their kernel.

mod export;
mod import;

use quader_search::kernel::BITSET;
use quader_search::{Cover, Method, Part};

use super::burnside::Term;
use super::choice::Choice;
use super::chooser::Chooser;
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
        Kernel::Auto | Kernel::Bitset => return Ok(()),
        _ if within_limits(cover).is_err() => format!("the {kernel} kernel needs fewer options"),
        _ => return Ok(()),
    };
    Err(Error::Unsupported(refusal))
}

/// The bitset kernel, unless the problem is like a packing and one of the kernels for those is faster.
pub(super) fn choice(
    placements: &Placements,
    group: &TargetGroup,
    options: &Options,
    cancel: &Cancel,
) -> Choice {
    let cover = &placements.cover;
    let whole = Term { cover: cover.clone(), coefficient: 1, symmetries: &[], fixed_by: None };
    let parts = |term: &Term, asked: Option<&'static dyn Method>| {
        Chooser { placements, group, term, merges: true, cancel }.best(asked).parts
    };
    let asked = options.kernel.method();
    let mut best = parts(&whole, asked.or(Some(BITSET)));
    let secondary = cover.hole.map_or(0, |hole| cover.ids_of(hole).len());
    if asked.is_none()
        && Part::nanos_of(&best) > BRIEF
        && cover.paint_count() == 0
        && 2 * secondary < cover.cell_count()
        && within_limits(cover).is_ok()
    {
        let (term, swaps) = equal::merged(&whole, group).unwrap_or((whole, Vec::new()));
        let mut tuned = parts(&term, None);
        tuned.iter_mut().for_each(|part| part.swaps.clone_from(&swaps));
        if Part::nanos_of(&tuned) < Part::nanos_of(&best) {
            best = tuned;
        }
    }
    Choice { parts: best, divisor: 1 }
}
