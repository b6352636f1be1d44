//! Makes riddles whose shortest plan has a chosen number of waits.

use super::{Answer, Options, Plan, Puzzle, ReplayError, bezout, solve};

/// A puzzle with its shortest plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Riddle {
    /// The glasses and the target.
    pub puzzle: Puzzle,
    /// Its best plan.
    pub plan: Plan,
    /// Whether it takes a trick: runs of two glasses, one after another, are no plan or a longer one.
    pub tricky: bool,
}

/// Tries each target that the glasses of `puzzle` can reach in `waits` waits, ascending. An item is
/// `None` for a target whose best plan has another length, or is not found within the memory limit.
pub fn riddles<'a>(
    puzzle: &'a Puzzle,
    waits: u64,
    options: &'a Options,
) -> impl Iterator<Item = Result<Option<Riddle>, ReplayError>> + 'a {
    let unit = puzzle.gcd();
    let longest = puzzle.capacities.iter().max().map_or(0, |run| run.saturating_mul(waits));
    let puzzles = (1..=longest / unit).map_while(move |units| puzzle.with_target(units * unit));
    puzzles.map(move |puzzle| {
        let Answer::Plan(plan) = solve(&puzzle, options)? else { return Ok(None) };
        let tricky = bezout::sums(&puzzle).all(|plain| plain.waits > plan.waits);
        Ok((plan.shortest && plan.waits == waits.into()).then_some(Riddle { puzzle, plan, tricky }))
    })
}
