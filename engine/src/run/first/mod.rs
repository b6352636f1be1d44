//! Lists a plan's solutions so that the first ones come soon.

mod scout;
#[cfg(feature = "threads")]
mod stream;

use std::ops::ControlFlow;

use crate::cancel::Cancel;
use crate::plan::Plan;
use crate::puzzle::Packing;
use scout::{MOST_SOLUTIONS, Rival, Scout};

impl Plan {
    /// The number of solutions, up to `limit`, if a hunt that is short beside the count can tell.
    pub(crate) fn count_first(&self, limit: u64, cancel: &Cancel) -> Option<u64> {
        let mut scout = (limit <= MOST_SOLUTIONS).then(|| Scout::new(self, Rival::Count, None))?;
        let found = (0..limit).map_while(|_| scout.next(self, cancel)).count() as u64;
        (found == limit || scout.has_all).then_some(found)
    }

    /// Like [`visit_solutions`](Self::visit_solutions), but in the order of `first_solutions`
    /// without a seed, which is the one to choose if a few solutions will do.
    pub fn visit_first_solutions(
        &self,
        cancel: &Cancel,
        mut visit: impl FnMut(Packing) -> ControlFlow<()> + Send,
    ) -> bool {
        let mut scout = Scout::new(self, Rival::Listing, None);
        while let Some(packing) = scout.next(self, cancel) {
            if visit(packing).is_break() {
                return false;
            }
        }
        if scout.has_all || cancel.is_cancelled() {
            return scout.has_all;
        }
        let was_given = scout.given.into_test(self);
        self.visit_solutions(cancel, move |packing| {
            if was_given(&packing) { ControlFlow::Continue(()) } else { visit(packing) }
        })
    }
}
