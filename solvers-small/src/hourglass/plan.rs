//! Plans: the bare draft that a solver proposes, and the timeline that replaying it gives.

use super::Minutes;
use super::options::{Minimize, Rank};

/// A way to measure the target. It has been replayed under the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The number of waits, those of the preparation and of repeats included.
    pub waits: u128,
    /// The time at which the measurement starts.
    pub prep_time: Minutes,
    /// Whether the plan is proven best. If not, the search passed its memory limit.
    pub shortest: bool,
    /// What to do and when. The measurement ends at the last moment.
    pub timeline: Vec<Moment>,
}

impl Plan {
    /// Whether the measurement starts at `moment`, and whether it ends there.
    pub fn starts_and_ends(&self, moment: &Moment) -> (bool, bool) {
        let is_last = self.timeline.last().is_some_and(|last| last.time == moment.time);
        (moment.time == self.prep_time, is_last)
    }
}

/// A moment of action.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Moment {
    /// The time since the very start, preparation included.
    pub time: Minutes,
    /// The sand left on top in each glass, before turning.
    pub sand: Vec<Minutes>,
    /// The indices of the glasses to turn now.
    pub turn: Vec<usize>,
    /// The sand on top in each glass, after turning.
    pub sand_after: Vec<Minutes>,
    /// What fills the time up to the next moment listed, if that is more than one wait.
    pub repeat: Option<Repeat>,
}

/// Many runs of one glass, in short form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Repeat {
    /// The glass to turn and let run out.
    pub glass: usize,
    /// How often it runs in all.
    pub times: u64,
    /// A glass to turn meanwhile whenever it is empty.
    pub keep_running: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Turn these glasses, then wait once.
    Turn(Vec<usize>),
    Repeat(Repeat),
}

impl Move {
    /// `times` runs of `glass`, with all other glasses at rest.
    pub fn solo(glass: usize, times: u64) -> Self {
        Self::Repeat(Repeat { glass, times, keep_running: None })
    }
}

/// A solver's steps, with its claims about them for the replay to check.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub preparation: Vec<Move>,
    pub measurement: Vec<Move>,
    pub waits: u128,
    pub prep_ticks: u128,
    pub shortest: bool,
}

impl Draft {
    pub fn rank(&self, minimize: Minimize) -> Rank {
        minimize.rank(self.waits, self.prep_ticks)
    }

    /// The same for a larger puzzle, in which its glasses have these indices.
    pub fn renumbered(mut self, indices: &[usize]) -> Self {
        for action in self.preparation.iter_mut().chain(&mut self.measurement) {
            let renumber = |glass: &mut usize| *glass = indices[*glass];
            match action {
                Move::Turn(glasses) => glasses.iter_mut().for_each(renumber),
                Move::Repeat(Repeat { glass, keep_running, .. }) => {
                    keep_running.iter_mut().chain([glass]).for_each(renumber);
                }
            }
        }
        self
    }
}
