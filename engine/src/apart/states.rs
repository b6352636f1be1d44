//! The positions of one part that a search has reached, each with its blocking graphs.

use super::links::{self, BodySet, Links, Word, members};
use super::shapes::{Body, ShapeId, Shapes, Shift};
use quader_model::moves::MOST_AXES;

/// The index of a state, in the order of discovery. The start is 0.
pub(super) type StateId = usize;

/// The memory allowed for states is used up.
pub(super) struct Full;

const FIRST_SLOTS: usize = 128;
const EMPTY: u32 = u32::MAX;

/// What is known of a state besides its rows.
#[derive(Clone, Copy)]
struct Summary<W> {
    hash: u64,
    /// The bodies that every body pushes.
    common: Links<W>,
}

/// A set of states. The first body never moves, so states that differ by a shift of the whole are one.
pub(super) struct States<W> {
    shapes: Vec<ShapeId>,
    everyone: BodySet,
    most: usize,
    summaries: Vec<Summary<W>>,
    /// These three hold one entry for each body of each state.
    positions: Vec<Shift>,
    hits: Vec<Links<W>>,
    pushes: Vec<Links<W>>,
    /// An open-addressed index of the states; empty until the first step.
    slots: Vec<u32>,
    /// [`Links::in_graphs`] of every byte.
    graphs: Vec<Links<W>>,
}

impl<W> Default for States<W> {
    fn default() -> Self {
        Self {
            shapes: Vec::new(),
            everyone: 0,
            most: 0,
            summaries: Vec::new(),
            positions: Vec::new(),
            hits: Vec::new(),
            pushes: Vec::new(),
            slots: Vec::new(),
            graphs: Vec::new(),
        }
    }
}

impl<W: Word> States<W> {
    /// Starts anew with the `part` of `bodies` as it stands, and room for `bytes` of states.
    pub fn start(&mut self, shapes: &mut Shapes, bodies: &[Body], part: BodySet, bytes: usize) {
        if self.graphs.is_empty() {
            self.graphs.extend((0..=u8::MAX).map(Links::in_graphs));
        }
        self.shapes.clear();
        self.summaries.clear();
        self.positions.clear();
        self.hits.clear();
        self.pushes.clear();
        self.slots.clear();
        for (index, body) in members(part).enumerate() {
            self.shapes.push(bodies[body].shape);
            self.positions.push(bodies[body].at);
            self.hits.push(Links::all(1 << index));
        }
        let count = self.shapes.len();
        self.everyone = links::first(count);
        // Vectors hold up to twice what they use; a search and the index add about 64 bytes.
        let each =
            count * (size_of::<Shift>() + 2 * size_of::<Links<W>>()) + size_of::<Summary<W>>();
        self.most = (bytes / (2 * (each + 64))).min(EMPTY as usize);
        for body in 1..count {
            self.link(shapes, 0, body, links::first(body));
        }
        self.summarise(0);
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    /// All bodies of the part, which are numbered from 0 here.
    pub fn everyone(&self) -> BodySet {
        self.everyone
    }

    pub fn positions(&self, state: StateId) -> &[Shift] {
        &self.positions[state * self.shapes.len()..][..self.shapes.len()]
    }

    /// For each body, itself and all that it pushes, directly or through others.
    pub fn pushes(&self, state: StateId) -> &[Links<W>] {
        &self.pushes[state * self.shapes.len()..][..self.shapes.len()]
    }

    /// The bodies that every body pushes.
    pub fn common(&self, state: StateId) -> &Links<W> {
        &self.summaries[state].common
    }

    /// Whether some bodies can slide away from the others for ever.
    pub fn separates(&self, state: StateId) -> bool {
        !self.common(state).same_far(&Links::all(self.everyone))
    }

    /// Whether `set` can take a step forward along an axis.
    pub fn can_step(&self, state: StateId, set: BodySet, axis: usize) -> bool {
        debug_assert!(axis < MOST_AXES);
        let pushes = self.pushes(state);
        members(set).all(|body| pushes[body].near(axis) & !set == 0)
    }

    /// The state after `set` has moved by `step`. It is new if it is the last one of more than before.
    pub fn step(
        &mut self,
        shapes: &mut Shapes,
        from: StateId,
        set: BodySet,
        step: Shift,
    ) -> Result<StateId, Full> {
        let (set, step) = if set & 1 == 0 { (set, step.0) } else { (self.everyone ^ set, -step.0) };
        let (count, state) = (self.shapes.len(), self.len());
        if 2 * state > self.slots.len() {
            self.grow_index();
        }
        let factors = members(set).fold(0_u64, |sum, body| sum.wrapping_add(FACTORS[body]));
        let hash = self.summaries[from].hash.wrapping_add(factors.wrapping_mul(step as u64));
        let moved =
            |body: usize, at: Shift| Shift(at.0 + if set >> body & 1 == 0 { 0 } else { step });

        let mut slot = self.home(hash);
        while self.slots[slot] != EMPTY {
            let known = self.slots[slot] as usize;
            let pairs = self.positions(from).iter().zip(self.positions(known));
            if self.summaries[known].hash == hash
                && pairs.enumerate().all(|(body, (&before, &at))| moved(body, before) == at)
            {
                return Ok(known);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        if state >= self.most {
            return Err(Full);
        }
        self.slots[slot] = state as u32;

        // Only pairs with one body on each side have changed.
        let rest = self.everyone ^ set;
        self.positions.extend_from_within(from * count..(from + 1) * count);
        self.hits.extend_from_within(from * count..(from + 1) * count);
        let rows = self.positions[state * count..].iter_mut().zip(&mut self.hits[state * count..]);
        for (body, (at, hits)) in rows.enumerate() {
            *at = moved(body, *at);
            *hits = *hits & Links::all(if set >> body & 1 == 0 { rest } else { set });
        }
        let (few, many) =
            if 2 * set.count_ones() as usize <= count { (set, rest) } else { (rest, set) };
        for body in members(few) {
            self.link(shapes, state, body, many);
        }
        self.summarise(hash);
        Ok(state)
    }

    /// Enters the contacts between `body` and `others`.
    #[inline]
    fn link(&mut self, shapes: &mut Shapes, state: StateId, body: usize, others: BodySet) {
        let count = self.shapes.len();
        let positions = &self.positions[state * count..][..count];
        let hits = &mut self.hits[state * count..][..count];
        let graphs = &self.graphs[..256];
        let (mut ours, us) = (hits[body], Links::all(1 << body));
        for other in members(others) {
            let offset = Shift(positions[other].0 - positions[body].0);
            let [forth, back] = shapes.contact(self.shapes[body], self.shapes[other], offset);
            ours = ours | graphs[usize::from(forth)] & Links::all(1 << other);
            hits[other] = hits[other] | graphs[usize::from(back)] & us;
        }
        hits[body] = ours;
    }

    /// Completes the last state.
    #[inline]
    fn summarise(&mut self, hash: u64) {
        let first = self.pushes.len();
        self.pushes.extend_from_slice(&self.hits[first..]);
        let common = links::close(&mut self.pushes[first..]);
        self.summaries.push(Summary { hash, common });
    }

    fn home(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    fn grow_index(&mut self) {
        let size = (4 * self.slots.len()).max(FIRST_SLOTS);
        self.slots.clear();
        self.slots.resize(size, EMPTY);
        for (state, summary) in self.summaries.iter().enumerate() {
            let mut slot = self.home(summary.hash);
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = state as u32;
        }
    }
}

/// Lists all the sets that can step forward along one axis in one state.
#[derive(Default)]
pub(super) struct MovableSets {
    /// The open branches: bodies taken and bodies left out.
    branches: Vec<(BodySet, BodySet)>,
}

impl MovableSets {
    #[inline]
    pub fn start<W: Word>(&mut self, states: &States<W>, state: StateId, axis: usize) {
        self.branches.clear();
        let common = states.common(state).near(axis);
        self.branches.extend((common != states.everyone()).then_some((common, 0)));
    }

    #[inline]
    pub fn next<W: Word>(
        &mut self,
        states: &States<W>,
        state: StateId,
        axis: usize,
    ) -> Option<BodySet> {
        let (pushes, everyone) = (states.pushes(state), states.everyone());
        loop {
            let (taken, mut left_out) = self.branches.pop()?;
            for body in members(everyone & !taken & !left_out) {
                let with = taken | pushes[body].near(axis);
                if with & left_out == 0 && with != everyone {
                    self.branches.push((with, left_out));
                }
                left_out |= 1 << body;
            }
            if taken != 0 {
                return Some(taken);
            }
        }
    }
}

/// A state's hash is the sum of each body's shift from the start times its factor here.
const FACTORS: [u64; BodySet::BITS as usize] = {
    let (mut factors, mut body, mut factor) = ([0; BodySet::BITS as usize], 0, 1_u64);
    while body < factors.len() {
        factor = (factor ^ factor >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
        factors[body] = factor;
        body += 1;
    }
    factors
};
