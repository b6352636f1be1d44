//! A share of a puzzle that is the same work in every version of quader.
//!
//! Its units come from the search tree of the classic kernel, which never changes, and from no estimate.

use std::num::NonZeroUsize;

use quader_search::tree::{Fork, Tree};
use quader_search::{Cover, RowId, Unit, Work};

use crate::error::Error;
use crate::options::{Kernel, Options};
use crate::plan::Plan;
use crate::run::Context;

/// Keeps one in `every` of the ways to place the second and third piece, for the kernel of `whole`.
pub(super) fn work(whole: &Plan, every: NonZeroUsize, context: &Context) -> Result<Work, Error> {
    let options = Options { kernel: Kernel::Classic, ..whole.options.clone() };
    let classic = Plan::new(&whole.puzzle, &options, context)?;
    let (classic, own) = (classic.choice(context.cancel)?, whole.choice(context.cancel)?);
    let (mut parts, method) = (classic.parts.clone(), own.parts.first().map(|part| part.method));
    let nanos = own.nanos() / every.get() as u128 / parts.len().max(1) as u128;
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

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;
    use crate::benchmark::Benchmark;
    use crate::builtin;
    use crate::native::Machine;

    fn counted(name: &str, kernel: Kernel, every: usize) -> (u128, u64) {
        let (options, machine) =
            (Options { kernel, ..Options::default() }, Machine::unpinned(2).unwrap());
        let share = Benchmark::new(
            &builtin::puzzle(name).unwrap(),
            &options,
            NonZeroUsize::new(every),
            &machine,
        );
        let answer = share.unwrap().measure(&mut |_| {}).unwrap().answer;
        assert_eq!(answer.effort.kernel, kernel);
        (answer.count.total.try_into().unwrap(), answer.stats.unwrap().unit_times.len())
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
