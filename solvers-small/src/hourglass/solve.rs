//! The way from a puzzle to its answer: quick proofs, the search, and arithmetic in reserve.

use num_integer::Integer;

use super::plan::Draft;
use super::store::OutOfMemory;
use super::{Minutes, Options, Plan, Puzzle, ReplayError, bezout, replay, search};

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
#[non_exhaustive]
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
/// Past the memory limit it gives a plan that is not marked [`shortest`](Plan::shortest), or
/// else [`Answer::Undecided`].
///
/// # Errors
///
/// Only if the plan found fails its replay by an independent simulator, which would be a bug.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Answer, ReplayError> {
    let replayed = |draft| replay::replay(puzzle, options.prep, &draft).map(Answer::Plan);
    if puzzle.target == 0 {
        return replayed(Draft { shortest: true, ..Draft::default() });
    }
    if let Some(obstacle) = plain_obstacle(puzzle, options.prep) {
        return Ok(Answer::Impossible(obstacle));
    }
    let rank = |draft: &Draft| options.minimize.rank(draft.waits, draft.prep_ticks);
    // No plan is easier to follow than one glass after another, so it wins ties.
    let simple = bezout::sums(puzzle).min_by_key(rank);
    match (search::search(puzzle, options, simple.as_ref().map(rank)), simple) {
        (Ok(Some(draft)), _) => replayed(draft),
        (Ok(None), Some(simple)) => replayed(Draft { shortest: true, ..simple }),
        (Ok(None), None) => Ok(Answer::Impossible(Obstacle::Exhausted)),
        (Err(OutOfMemory), simple) => {
            let prepared = bezout::differences(puzzle).filter(|_| options.prep);
            let best = simple.into_iter().chain(prepared).min_by_key(rank);
            best.map_or(Ok(Answer::Undecided), replayed)
        }
    }
}

fn plain_obstacle(puzzle: &Puzzle, prep: bool) -> Option<Obstacle> {
    let gcd = puzzle.capacities.iter().fold(0, |gcd, capacity| capacity.gcd(&gcd));
    if !puzzle.target.is_multiple_of(gcd) {
        return Some(Obstacle::NotAMultipleOf(puzzle.minutes(gcd)));
    }
    let smallest = *puzzle.capacities.iter().min()?;
    (!prep && puzzle.target < smallest).then(|| Obstacle::EndsBefore(puzzle.minutes(smallest)))
}
