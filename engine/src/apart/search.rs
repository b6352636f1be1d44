//! The search for a position in which a part separates.

use super::links::{BodySet, Links, Word, members, within};
use super::shapes::{Body, Shapes, Shift};
use super::states::{Full, MovableSets, StateId, States};
use crate::Cancel;
use quader_model::moves::MOST_AXES;

/// Why a search found no separation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// There is none.
    Stuck,
    /// It ran out of memory, or was cancelled.
    Undecided,
}

impl From<Full> for Failure {
    fn from(_: Full) -> Self {
        Self::Undecided
    }
}

/// Some bodies going forward along an axis, or the rest of their part going back.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    pub set: BodySet,
    pub axis: usize,
    pub steps: u32,
}

/// The last move of a shortest way to a state.
#[derive(Clone, Copy, Default)]
struct Arrival {
    from: u32,
    moves: u32,
    slide: Slide,
}

/// The searches of one part, whatever the width of its sets. All sets are of the whole assembly.
pub(super) trait PartSearch {
    /// Takes up the `part` of `bodies` as it stands, with room for `bytes` of states.
    fn start(&mut self, shapes: &mut Shapes, bodies: &[Body], part: BodySet, bytes: usize);

    /// Whether the part separates as it stands.
    fn separates(&self) -> bool;

    /// The pairs of bodies and axes in which the first could go on for ever without the second.
    fn looseness(&self) -> u32;

    /// Finds any state that separates.
    fn any_way(&mut self, shapes: &mut Shapes, cancel: &Cancel) -> Result<(), Failure>;

    /// Finds a state that separates after the fewest moves, and returns the level.
    fn shortest_way(&mut self, shapes: &mut Shapes, cancel: &Cancel) -> Result<u32, Failure>;

    /// The moves of the shortest way that was found, without the separation.
    fn way(&self) -> Vec<Slide>;

    /// Puts the bodies as they stand in the state that was found.
    fn arrange(&self, bodies: &mut [Body]);

    /// Adds the parts, other than single bodies, that the found state falls into with no more moves
    /// than separations of the whole.
    fn split(&self, parts: &mut Vec<BodySet>);

    /// The separations of the found state in which a body leaves with just those that it pushes,
    /// forward or back.
    fn separations(&self, axes: usize) -> Vec<Slide>;
}

/// Reusable memory for searching parts of as many bodies as `W` has bits.
#[derive(Default)]
pub(super) struct Explorer<W> {
    part: BodySet,
    states: States<W>,
    found: StateId,
    arrivals: Vec<Arrival>,
    movable: MovableSets,
}

impl<W: Word> PartSearch for Explorer<W> {
    fn start(&mut self, shapes: &mut Shapes, bodies: &[Body], part: BodySet, bytes: usize) {
        (self.part, self.found) = (part, 0);
        self.states.start(shapes, bodies, part, bytes);
    }

    fn separates(&self) -> bool {
        self.states.separates(0)
    }

    fn looseness(&self) -> u32 {
        let left_behind =
            |row: &Links<W>, axis| (self.states.everyone() ^ row.far(axis)).count_ones();
        self.states
            .pushes(0)
            .iter()
            .flat_map(|row| (0..MOST_AXES).map(move |axis| left_behind(row, axis)))
            .sum()
    }

    /// Single steps forward of the smallest movable sets reach every state: a larger set can go
    /// one such set after the other, and a step back is a step forward of the rest.
    fn any_way(&mut self, shapes: &mut Shapes, cancel: &Cancel) -> Result<(), Failure> {
        if self.separates() {
            return Ok(());
        }
        let mut from = 0;
        while from < self.states.len() {
            if cancel.glance() {
                return Err(Failure::Undecided);
            }
            for (axis, line) in shapes.axes.iter().enumerate() {
                let mut untried = self.states.everyone();
                while let Some(set) = self.next_smallest(from, axis, &mut untried) {
                    self.found = self.states.step(shapes, from, set, line.step().into())?;
                    if self.states.separates(self.found) {
                        return Ok(());
                    }
                }
            }
            from += 1;
        }
        Err(Failure::Stuck)
    }

    fn shortest_way(&mut self, shapes: &mut Shapes, cancel: &Cancel) -> Result<u32, Failure> {
        debug_assert_eq!(self.states.len(), 1, "the states must come in the order of this search");
        self.arrivals.clear();
        self.arrivals.push(Arrival::default());
        if self.separates() {
            return Ok(1);
        }
        let mut from = 0;
        while from < self.states.len() {
            for axis in 0..shapes.axes.len() {
                self.movable.start(&self.states, from, axis);
                while let Some(set) = self.movable.next(&self.states, from, axis) {
                    if cancel.glance() {
                        return Err(Failure::Undecided);
                    }
                    if self.slide(shapes, from, set, axis)? {
                        return Ok(self.arrivals[self.found].moves + 1);
                    }
                }
            }
            from += 1;
        }
        Err(Failure::Stuck)
    }

    fn way(&self) -> Vec<Slide> {
        let (mut way, mut state) = (Vec::new(), self.found);
        while state != 0 {
            let Arrival { from, slide, .. } = self.arrivals[state];
            way.push(Slide { set: within(self.part, slide.set), ..slide });
            state = from as StateId;
        }
        way.reverse();
        way
    }

    fn arrange(&self, bodies: &mut [Body]) {
        for (body, &at) in members(self.part).zip(self.states.positions(self.found)) {
            bodies[body].at = at;
        }
    }

    fn split(&self, parts: &mut Vec<BodySet>) {
        // Two bodies stay together if each pushes the other along every axis, so both push the same.
        let pushes = self.states.pushes(self.found);
        let mut rest = self.part;
        for (body, ours) in members(self.part).zip(pushes) {
            if rest >> body & 1 != 0 {
                let alike = members(self.part).zip(pushes);
                let part = alike.fold(0, |set, (other, theirs)| {
                    set | BodySet::from(ours.same_far(theirs)) << other
                });
                rest ^= part;
                if !part.is_power_of_two() {
                    parts.push(part);
                }
            }
        }
    }

    fn separations(&self, axes: usize) -> Vec<Slide> {
        let (pushes, everyone) = (self.states.pushes(self.found), self.states.everyone());
        let mut separations = Vec::new();
        for axis in 0..axes {
            let ahead = pushes.iter().map(|row| row.far(axis));
            let not_behind = (0..pushes.len()).map(|body| {
                let clear =
                    members(everyone).filter(|&other| pushes[other].far(axis) >> body & 1 == 0);
                clear.fold(0, |set, other| set | 1 << other)
            });
            let sets = ahead.chain(not_behind).filter(|&set| set != 0 && set != everyone);
            separations.extend(sets.map(|set| Slide {
                set: within(self.part, set),
                axis,
                steps: 0,
            }));
        }
        separations
    }
}

impl<W: Word> Explorer<W> {
    /// The next set that can step forward and holds no smaller one that can.
    #[inline]
    fn next_smallest(&self, state: StateId, axis: usize, untried: &mut BodySet) -> Option<BodySet> {
        let common = self.states.common(state).near(axis);
        if common != 0 {
            // Every movable set holds these.
            return (std::mem::take(untried) != 0 && common != self.states.everyone())
                .then_some(common);
        }
        let pushes = self.states.pushes(state);
        while *untried != 0 {
            let set = pushes[untried.trailing_zeros() as usize].near(axis);
            if members(set).all(|body| pushes[body].near(axis) == set) {
                *untried &= !set;
                return Some(set);
            }
            *untried &= *untried - 1;
        }
        None
    }

    /// Slides `set` by every distance that it can go. Returns whether a state separates.
    fn slide(
        &mut self,
        shapes: &mut Shapes,
        from: StateId,
        set: BodySet,
        axis: usize,
    ) -> Result<bool, Full> {
        let step = Shift::from(shapes.axes[axis].step());
        let moves = self.arrivals[from].moves + 1;
        let (mut state, mut steps) = (from, 0);
        loop {
            state = self.states.step(shapes, state, set, step)?;
            steps += 1;
            if state == self.arrivals.len() {
                self.arrivals.push(Arrival {
                    from: from as u32,
                    moves,
                    slide: Slide { set, axis, steps },
                });
                if self.states.separates(state) {
                    self.found = state;
                    return Ok(true);
                }
            }
            // From a state that is reached sooner, the rest of this slide is tried in any case.
            if self.arrivals[state].moves < moves || !self.states.can_step(state, set, axis) {
                return Ok(false);
            }
        }
    }
}
