//! A share of a puzzle that is the same work in every version of quader.
//!
//! Its units come from the search tree of the classic kernel, which never changes, and from no estimate.

use std::num::NonZeroUsize;

use quader_search::tree::{Fork, Tree};
use quader_search::{Cover, RowId, Unit, Work};

use crate::cancel::Cancel;
use crate::error::Error;
use crate::options::{Kernel, Options};
use crate::plan::Plan;

/// Keeps one in `every` of the ways to place the second and third piece, for the kernel of `whole`.
pub(super) fn work(whole: &Plan, every: NonZeroUsize, cancel: &Cancel) -> Result<Work, Error> {
    let options = Options { kernel: Kernel::Classic, ..whole.options.clone() };
    let classic = Plan::new(&whole.puzzle, &options)?.choice(cancel);
    let (mut parts, method) = (classic.parts.clone(), whole.kernel().method());
    let nanos = whole.choice(cancel).nanos() / every.get() as u128 / parts.len().max(1) as u128;
    let mut units = Vec::new();
    for (index, part) in parts.iter_mut().enumerate().filter(|(_, it)| it.total_weight > 0) {
        let tree = Tree::new(&part.cover, part.method.branching());
        let extend = |placed| extensions(&part.cover, &tree, placed);
        let kept = extend(Vec::new()).into_iter().flat_map(extend).step_by(every.get());
        // One more piece makes the units small enough for many workers.
        units.extend(kept.flat_map(extend).map(|placed| Unit { part: index, placed }));
        if let Some(method) = method.filter(|method| method.objection(&part.cover).is_none()) {
            (part.method, part.nanos) = (method, nanos);
        }
    }
    Ok(Work::new(parts, classic.divisor, units))
}

/// The ways to add a row to `placed`, in the order of their cells, since row numbers may change.
fn extensions(cover: &Cover, tree: &Tree, placed: Vec<RowId>) -> Vec<Vec<RowId>> {
    let Fork::Choose(mut rows) = tree.fork_below(&placed) else {
        return vec![placed];
    };
    rows.sort_by_key(|&id| cover.row(id).cells);
    rows.into_iter().map(|row| [&placed[..], &[row]].concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::executor::Executor;
    use crate::{Workers, builtin};

    fn counted(name: &str, kernel: Kernel, every: usize) -> (u128, u64) {
        let (options, every) =
            (Options { kernel, ..Options::default() }, every.try_into().unwrap());
        let whole = Plan::new(&builtin::puzzle(name).unwrap(), &options).unwrap();
        let (workers, cancel) = (Workers::unpinned(2).unwrap(), Cancel::new());
        let work = work(&whole, every, &cancel).unwrap();
        assert_eq!(Kernel::of(work.parts()[0].method), kernel);
        let ledger = Executor::new(&whole, &work, &workers).count(&cancel, |_| {}).unwrap();
        let count = ledger.into_count(&whole).unwrap();
        (count.total, count.units())
    }

    #[test]
    fn all_units_together_hold_every_packing() {
        assert_eq!(counted("soma", Kernel::Classic, 1).0, 11_520);
    }

    #[test]
    fn a_share_holds_the_same_packings_for_every_kernel() {
        let expected = counted("ct", Kernel::Reference, 2500);
        assert!(expected.0 > 0);
        assert_eq!(counted("ct", Kernel::Classic, 2500), expected);
        assert_eq!(counted("ct", Kernel::Sliced, 2500), expected);
        assert_eq!(counted("ct", Kernel::Sweep, 2500), expected);
    }
}
