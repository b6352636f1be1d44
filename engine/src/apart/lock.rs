//! The fewest pieces that keep an assembly from coming apart.

use super::Lock;
use super::judge::Judge;
use super::links::{self, BodySet, members};
use super::search::Failure;
use super::shapes::Body;

/// Subsets tried before the best so far is given. It is enough for every subset of 18 pieces.
const MOST_TRIALS: u32 = 1 << 18;

/// A branch-and-bound search among the subsets of an assembly.
struct Shrinker<'a> {
    judge: &'a mut Judge,
    bodies: &'a [Body],
    best: BodySet,
    trials: u32,
    exact: bool,
}

impl Judge {
    /// A smallest locking set of an assembly that is known to be stuck.
    pub(super) fn lock(&mut self, bodies: &[Body]) -> Lock {
        let all = links::first(bodies.len());
        let mut shrinker = Shrinker { judge: self, bodies, best: all, trials: 0, exact: true };
        // If the groups excuse the whole, it fails only for never separating, and all are to blame.
        shrinker.shrink(all, 0);
        Lock { pieces: members(shrinker.best).collect(), smallest: shrinker.exact }
    }
}

impl Shrinker<'_> {
    /// Looks for a better lock within `set` that holds all of `kept`.
    fn shrink(&mut self, set: BodySet, mut kept: BodySet) {
        let Some(core) = self.locked_core(set).filter(|core| core & kept == kept) else { return };
        if core.count_ones() < self.best.count_ones() {
            self.best = core;
        }
        // A smaller lock lacks one of these. Branch on the first that it lacks.
        for body in members(core & !kept) {
            if kept.count_ones() >= self.best.count_ones() {
                return;
            }
            self.shrink(core ^ 1 << body, kept);
            kept |= 1 << body;
        }
    }

    /// What remains of `set` when all that can leave has left, if that is a fault.
    fn locked_core(&mut self, set: BodySet) -> Option<BodySet> {
        if set.count_ones() < 2 {
            return None;
        }
        self.trials += 1;
        let judge = &mut *self.judge;
        if self.trials > MOST_TRIALS || judge.cancel.is_cancelled() {
            self.exact = false;
            return None;
        }
        self.bodies.clone_into(&mut judge.moved);
        judge.stuck.clear();
        judge.parts.clear();
        judge.parts.push(set);
        while let Some(part) = judge.parts.pop() {
            match judge.split(part) {
                Ok(()) => {}
                Err(Failure::Stuck) => judge.stuck.push(part),
                Err(Failure::Undecided) => self.exact = false,
            }
        }
        let core = judge.stuck.iter().fold(0, |core, part| core | part);
        (!judge.groups.excuse(self.bodies, &judge.stuck)).then_some(core)
    }
}
