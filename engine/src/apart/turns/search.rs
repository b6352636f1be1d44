//! The search by breadth, over slides and turns, for a position in which a part separates.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::forms::{Forms, Plane};
use super::jam::Jams;
use super::planner::Planner;
use crate::apart::links::{self, BodySet, members};
use crate::apart::search::Failure;
use crate::apart::shapes::{Body, Shapes, Shift};
use crate::apart::states::{MovableSets, States};
use crate::{Cancel, Cell};

/// In a part of up to this many pieces, any group may turn. In a larger one, a single piece may,
/// or a piece with all that it pushes along an axis.
pub const MOST_IN_ALL_GROUPS: usize = 8;

/// The effort of planning one path, whether it is known or not. A unit is about a microsecond.
const PATH_EFFORT: u64 = 100;

/// What a group does in one move.
#[derive(Clone, Copy)]
pub enum Motion {
    Slide { step: Cell, distance: u32 },
    Turn { plane: Plane, twice_pivot: Cell },
}

/// The moves before a separation. The first body never moves.
pub type Way = Vec<(BodySet, Motion)>;

struct Position {
    bodies: Rc<[Body]>,
    /// The position before it on a shortest way, and the move from there.
    arrival: Option<(usize, BodySet, Motion)>,
}

/// What searches learn of the pieces, and keep for the next.
#[derive(Default)]
pub struct Geometry {
    pub forms: Forms,
    pub planner: Planner,
    jams: Jams,
    /// Who pushes whom in the position that is looked at, and in one that is reached from it.
    graphs: [States<u64>; 2],
}

impl Geometry {
    /// Forgets all that names a shape.
    pub fn clear(&mut self) {
        (self.forms, self.jams) = Default::default();
    }

    pub fn apply(&mut self, shapes: &mut Shapes, body: Body, motion: Motion) -> Body {
        match motion {
            Motion::Slide { step, distance } => {
                Body { at: Shift(body.at.0 + Shift::from(step).0 * i64::from(distance)), ..body }
            }
            Motion::Turn { plane, twice_pivot } => {
                self.forms.turn(shapes, body, plane, twice_pivot)
            }
        }
    }
}

/// Where a search gives up.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The highest level that is of use.
    pub level: u32,
    pub effort: u64,
    pub bytes: usize,
}

pub struct Search<'a> {
    geometry: &'a mut Geometry,
    shapes: &'a mut Shapes,
    limits: Limits,
    cancel: &'a Cancel,
    /// It counts work, and not time, so that every machine gives up at the same point.
    pub effort: u64,
    all: BodySet,
    positions: Vec<Position>,
    seen: FxHashSet<Rc<[Body]>>,
    next: Vec<Body>,
}

impl<'a> Search<'a> {
    pub fn new(
        geometry: &'a mut Geometry,
        shapes: &'a mut Shapes,
        limits: Limits,
        cancel: &'a Cancel,
    ) -> Self {
        let (positions, seen, next) = Default::default();
        Self { geometry, shapes, limits, cancel, effort: 0, all: 0, positions, seen, next }
    }

    /// A way with the fewest moves.
    pub fn shortest_way(&mut self, bodies: &[Body]) -> Result<Way, Failure> {
        (self.all, self.next) = (links::first(bodies.len()), bodies.into());
        let (mut is_found, mut layer) = (self.enter(None)?, 0..0);
        for _ in 1..self.limits.level {
            layer = layer.end..self.positions.len();
            // All slides go first: they are cheaper to find, and easier to make.
            for expand in [Self::slides, Self::turns] {
                for from in layer.clone() {
                    is_found = is_found || expand(self, from)?;
                }
            }
            if is_found || layer.is_empty() {
                break;
            }
        }
        let last = self.positions.last().filter(|_| is_found).ok_or(Failure::Stuck)?;
        let arrivals =
            std::iter::successors(last.arrival, |arrival| self.positions[arrival.0].arrival);
        let mut way = Vec::from_iter(arrivals.map(|(_, group, motion)| (group, motion)));
        way.reverse();
        Ok(way)
    }

    fn spend(&mut self, effort: u64) -> Result<(), Failure> {
        self.effort += effort;
        let bytes =
            self.positions.len() * (size_of_val(&self.next[..]) + 4 * size_of::<Position>());
        let is_over = self.effort > self.limits.effort || bytes > self.limits.bytes;
        if is_over || self.cancel.glance() { Err(Failure::Undecided) } else { Ok(()) }
    }

    /// Makes `next` the position after a move, and tells whether it is new.
    fn reach(&mut self, bodies: &[Body], group: BodySet, motion: Motion) -> bool {
        bodies.clone_into(&mut self.next);
        for body in members(group) {
            self.next[body] = self.geometry.apply(self.shapes, bodies[body], motion);
        }
        !self.seen.contains(&self.next[..])
    }

    /// Keeps `next`, and tells whether it separates.
    fn enter(&mut self, arrival: Option<(usize, BodySet, Motion)>) -> Result<bool, Failure> {
        self.spend(1 + self.next.len().pow(2) as u64 / 32)?;
        let bodies = Rc::<[Body]>::from(&self.next[..]);
        self.seen.insert(bodies.clone());
        self.positions.push(Position { bodies, arrival });
        self.geometry.graphs[1].start(self.shapes, &self.next, self.all, 0);
        Ok(self.geometry.graphs[1].separates(0))
    }

    fn slides(&mut self, from: usize) -> Result<bool, Failure> {
        let (bodies, mut movable) = (self.positions[from].bodies.clone(), MovableSets::default());
        self.geometry.graphs[0].start(self.shapes, &bodies, self.all, 0);
        for (axis, line) in self.shapes.axes.iter().enumerate() {
            movable.start(&self.geometry.graphs[0], 0, axis);
            while let Some(set) = movable.next(&self.geometry.graphs[0], 0, axis) {
                let (group, sign) = if set & 1 == 0 { (set, 1) } else { (self.all ^ set, -1) };
                for distance in 1.. {
                    self.spend(1)?;
                    let motion = Motion::Slide { step: line.step() * sign, distance };
                    if self.reach(&bodies, group, motion)
                        && self.enter(Some((from, group, motion)))?
                    {
                        return Ok(true);
                    } else if !self.can_step(set, axis) {
                        break;
                    }
                }
            }
        }
        Ok(false)
    }

    /// Whether `set` can step forward in `next`.
    fn can_step(&mut self, set: BodySet, axis: usize) -> bool {
        members(set).map(|it| self.next[it]).all(|ours| {
            members(self.all ^ set).map(|it| self.next[it]).all(|theirs| {
                let offset = Shift(theirs.at.0 - ours.at.0);
                self.shapes.contact(ours.shape, theirs.shape, offset)[0] >> axis & 1 == 0
            })
        })
    }

    fn turns(&mut self, from: usize) -> Result<bool, Failure> {
        let bodies = self.positions[from].bodies.clone();
        let Geometry { forms, jams, planner, .. } = &mut *self.geometry;
        jams.start(forms, &bodies, planner.play);
        let groups = self.groups(&bodies);
        self.spend(2 + (groups.len() * bodies.len()) as u64 / 32)?;
        for group in groups {
            let rest = self.all ^ group;
            for plane in self.geometry.jams.open_planes(&self.geometry.forms, group, rest) {
                let Geometry { forms, planner, .. } = &mut *self.geometry;
                let (size, pivots) = planner.start(forms, &bodies, [group, rest], plane);
                self.spend(4 + size / 4 + size * size / 512)?;
                for (index, twice_pivot) in pivots.into_iter().enumerate() {
                    let motion = Motion::Turn { plane, twice_pivot };
                    if self.reach(&bodies, group, motion) {
                        self.spend(PATH_EFFORT + size)?;
                        if self.geometry.planner.can_turn(index)
                            && self.enter(Some((from, group, motion)))?
                        {
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(false)
    }

    /// The groups that may turn, the smallest first.
    fn groups(&mut self, bodies: &[Body]) -> Vec<BodySet> {
        let mut groups = Vec::new();
        if bodies.len() <= MOST_IN_ALL_GROUPS {
            groups.extend((2..self.all).step_by(2));
        } else {
            let graph = &mut self.geometry.graphs[0];
            graph.start(self.shapes, bodies, self.all, 0);
            let pushed = graph.pushes(0).iter().flat_map(|row| (0..3).map(|axis| row.near(axis)));
            let sets = pushed.chain((0..bodies.len()).map(|body| 1 << body));
            let groups_of = sets.map(|set| if set & 1 == 0 { set } else { self.all ^ set });
            groups.extend(groups_of.filter(|&group| group != 0));
        }
        groups.sort_unstable_by_key(|&group| (group.count_ones(), group));
        groups.dedup();
        groups
    }
}
