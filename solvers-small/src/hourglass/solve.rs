//! The way from a puzzle to its answer: quick proofs, the search, and arithmetic in reserve.

use super::plan::Draft;
use super::store::{Budget, GlassSet, OutOfMemory, members};
use super::{Minimize, Minutes, Options, Plan, Puzzle, ReplayError, bezout, replay, search};
use crate::IsStopped;

/// Up to this many glasses are searched together at once.
const FEW_GLASSES: usize = 4;

/// What [`solve`] found out. The three cases are all there can be: yes, no and unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The target can be measured like this.
    Plan(Plan),
    /// It is proven that the target cannot be measured.
    Impossible(Obstacle),
    /// The search passed its memory limit, and a plan may or may not exist. This happens only
    /// without preparation, and only where preparation would give a plan.
    Undecided,
}

/// Why no plan exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Every moment of action is a multiple of this time, and the target is not.
    NotAMultipleOf(Minutes),
    /// The target has passed before the first glass runs out, which is at this time.
    EndsBefore(Minutes),
    /// Every way to turn the glasses was tried, and none makes a glass run out at the target.
    Exhausted,
}

impl Obstacle {
    /// Whether there is a plan once preparation is allowed.
    pub fn prep_would_help(self) -> bool {
        !matches!(self, Self::NotAMultipleOf(_))
    }
}

/// Finds a best plan, or proves that there is none.
///
/// Past the memory limit, or once it `is_stopped`, it gives a plan that is not marked
/// [`shortest`](Plan::shortest), or else [`Answer::Undecided`].
///
/// # Errors
///
/// Only if the plan found fails its replay by an independent simulator, which would be a bug.
pub fn solve(
    puzzle: &Puzzle,
    options: &Options,
    is_stopped: IsStopped,
) -> Result<Answer, ReplayError> {
    let replayed = |draft| replay::replay(puzzle, options.prep, &draft).map(Answer::Plan);
    if puzzle.target == 0 {
        return replayed(Draft { shortest: true, ..Draft::default() });
    }
    if let Some(obstacle) = plain_obstacle(puzzle, options.prep) {
        return Ok(Answer::Impossible(obstacle));
    }
    let rank = |draft: &Draft| draft.rank(options.minimize);
    // No plan is easier to follow than one glass after another, so it wins ties.
    let mut best = bezout::sums(puzzle).min_by_key(rank);
    if !search_few_glasses(puzzle, options, &mut best, is_stopped) {
        let budget = &mut Budget(options.memory_limit);
        match search::search(puzzle, options, best.as_ref().map(rank), budget, is_stopped) {
            Ok(better) => best = better.or(best),
            Err(OutOfMemory) => {
                let prepared = bezout::differences(puzzle).filter(|_| options.prep);
                let best = best.into_iter().chain(prepared).min_by_key(rank);
                let unproven = best.map(|draft| Draft { shortest: false, ..draft });
                return unproven.map_or(Ok(Answer::Undecided), replayed);
            }
        }
    }
    let proven = best.map(|draft| Draft { shortest: true, ..draft });
    proven.map_or(Ok(Answer::Impossible(Obstacle::Exhausted)), replayed)
}

/// Improves `best` with a few glasses at a time, and says whether that proves it the best of all.
///
/// Each wait needs only the glass that ends it. So a plan of few waits has few glasses, and to
/// try each such choice is far less work than to turn all glasses in every way.
fn search_few_glasses(
    puzzle: &Puzzle,
    options: &Options,
    best: &mut Option<Draft>,
    is_stopped: IsStopped,
) -> bool {
    let glasses = puzzle.capacities.len();
    if glasses <= FEW_GLASSES {
        return false;
    }
    // One budget for all of these searches bounds their time as well.
    let budget = &mut Budget(options.memory_limit);
    for size in 1..glasses {
        for chosen in (0..1 << glasses).filter(|set: &GlassSet| set.count_ones() as usize == size) {
            let chosen: Vec<_> = members(chosen).collect();
            let part = puzzle.with_only(&chosen);
            if plain_obstacle(&part, options.prep).is_some() {
                continue;
            }
            let to_beat = best.as_ref().map(|best| best.rank(options.minimize));
            match search::search(&part, options, to_beat, budget, is_stopped) {
                Ok(Some(better)) => *best = Some(better.renumbered(&chosen)),
                Ok(None) => {}
                Err(OutOfMemory) => return false,
            }
        }
        if best
            .as_ref()
            .is_some_and(|best| most_waits_to_beat(best, puzzle, options) <= size as u128)
        {
            return true;
        }
    }
    false
}

/// No plan that is better than `draft` has more waits than this.
fn most_waits_to_beat(draft: &Draft, puzzle: &Puzzle, options: &Options) -> u128 {
    match options.minimize {
        _ if draft.prep_ticks == 0 => draft.waits - 1,
        Minimize::Steps => draft.waits,
        Minimize::Prep => {
            let first_wait = puzzle.capacities.iter().min().map_or(0, |&run| u128::from(run));
            let end = draft.prep_ticks + u128::from(puzzle.target);
            1 + (end - first_wait) / u128::from(puzzle.gcd())
        }
    }
}

fn plain_obstacle(puzzle: &Puzzle, prep: bool) -> Option<Obstacle> {
    let gcd = puzzle.gcd();
    if !puzzle.target.is_multiple_of(gcd) {
        return Some(Obstacle::NotAMultipleOf(puzzle.minutes(gcd)));
    }
    let smallest = *puzzle.capacities.iter().min()?;
    (!prep && puzzle.target < smallest).then(|| Obstacle::EndsBefore(puzzle.minutes(smallest)))
}
