//! Rules most turns out at once, by the faces along which the pieces touch.
//!
//! A group that starts to turn moves forward on one side of its pivot and backward on the other.
//! So it is jammed if what stops it going forward and what stops it going back overlap in the wrong
//! order, by more than the play allows.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::Play;
use super::forms::{Form, Forms, Plane, face, step_through};
use crate::Cell;
use crate::apart::links::{BodySet, members};
use crate::apart::shapes::{Body, ShapeId, Shift};

const NONE: i16 = i16::MAX / 2;
/// So many touches take about 2 MB.
const MOST_KNOWN: usize = 28_000;

/// Where some cells touch others: for each of their faces and each axis along it, the least
/// coordinate and minus the greatest.
#[derive(Clone, Copy)]
struct Touch([i16; 24]);

impl Touch {
    const NOWHERE: Self = Self([NONE; 24]);

    fn place(face: usize, axis: usize) -> usize {
        4 * face + 2 * ((axis + 2 - face / 2) % 3)
    }

    fn between(ours: &Form, theirs: &Form, offset: Cell) -> Self {
        let mut touch = Self::NOWHERE;
        for (&cell, &faces) in &ours.faces {
            for face in (0..6).filter(|face| faces >> face & 1 != 0) {
                let facing = theirs.faces.get(&(cell + step_through(face) - offset));
                if facing.is_some_and(|faces| faces >> (face ^ 1) & 1 != 0) {
                    let point = Self::point(cell).0;
                    (4 * face..4 * face + 4).for_each(|i| touch.0[i] = touch.0[i].min(point[i]));
                }
            }
        }
        touch
    }

    /// What a shift by `cell` adds.
    fn point(cell: Cell) -> Self {
        Self(from_fn(|i| cell.axes()[(i / 8 + 1 + i / 2 % 2) % 3] as i16 * [1, -1][i % 2]))
    }

    fn join(self, other: &Self) -> Self {
        Self(from_fn(|i| self.0[i].min(other.0[i])))
    }

    fn touches(&self, face: usize) -> bool {
        self.0[4 * face] < NONE / 2
    }

    /// The rows by which the touches that stop the turn overlap: across its first axis, and across
    /// its second.
    fn overlaps(&self, Plane { from, to }: Plane) -> [i32; 2] {
        let overlap = |lower: usize, upper: usize, axis: usize| {
            let at = |face, end| i32::from(self.0[Self::place(face, axis) + end]);
            1 - at(lower, 1) - at(upper, 0)
        };
        [
            overlap(face(from, false), face(from, true), to),
            overlap(face(to, true), face(to, false), from),
        ]
    }
}

/// Tells for the groups of one position which turns are worth a closer look.
#[derive(Default)]
pub struct Jams {
    known: FxHashMap<(ShapeId, ShapeId, Shift), Touch>,
    bodies: Vec<Body>,
    /// For each body, where it touches each.
    touches: Vec<Touch>,
    /// The overlap that jams.
    least: i32,
}

impl Jams {
    pub fn start(&mut self, forms: &Forms, bodies: &[Body], Play { gap, bevel }: Play) {
        // A bar of this length whose ends are so wide turns between two walls if its diagonal
        // fits, which takes a gap of the width squared over four lengths. The rest is a margin.
        let sides = bodies.iter().flat_map(|body| forms.of(body).size.axes());
        let length = f64::from(sides.max().unwrap_or(1));
        self.least = (gap + 2.0 * bevel + (5.0 * gap * length).sqrt()).ceil() as i32;
        if self.known.len() + bodies.len().pow(2) > MOST_KNOWN {
            self.known.clear();
        }
        bodies.clone_into(&mut self.bodies);
        self.touches.clear();
        for ours in 0..bodies.len() {
            for theirs in 0..bodies.len() {
                let touch =
                    (ours != theirs).then(|| self.touch(forms, ours, theirs, Cell::default()));
                self.touches.push(touch.unwrap_or(Touch::NOWHERE));
            }
        }
    }

    fn touch(&mut self, forms: &Forms, ours: usize, theirs: usize, shift: Cell) -> Touch {
        let (ours, theirs) = (&self.bodies[ours], &self.bodies[theirs]);
        let offset = Shift(theirs.at.0 - ours.at.0 - Shift::from(shift).0);
        let new = || Touch::between(forms.of(ours), forms.of(theirs), offset.into());
        let touch = self.known.entry((ours.shape, theirs.shape, offset)).or_insert_with(new);
        let at = Touch::point(Shift(ours.at.0 - self.bodies[0].at.0).into());
        Touch(from_fn(|i| touch.0[i] + at.0[i]))
    }

    /// The planes in which `group` is not jammed, where it is or after a shift by almost a cell.
    pub fn open_planes(&mut self, forms: &Forms, group: BodySet, rest: BodySet) -> Vec<Plane> {
        let (count, least) = (self.bodies.len(), self.least);
        let pairs = || members(group).flat_map(|ours| members(rest).map(move |it| (ours, it)));
        let here =
            pairs().fold(Touch::NOWHERE, |all, (a, b)| all.join(&self.touches[a * count + b]));
        let mut shifted = [None; 6];
        let is_open = |&plane: &Plane| {
            let overlaps = here.overlaps(plane);
            let way_out = match overlaps.map(|overlap| overlap >= least) {
                [false, false] => return true,
                [true, true] => return false,
                [true, false] => plane.to,
                [false, true] => plane.from,
            };
            let mut free = [false, true]
                .into_iter()
                .map(|it| face(way_out, it))
                .filter(|&it| !here.touches(it));
            free.any(|face| {
                let there = shifted[face].get_or_insert_with(|| {
                    let touch =
                        |(ours, theirs)| self.touch(forms, ours, theirs, step_through(face));
                    pairs().map(touch).fold(Touch::NOWHERE, |all, it| all.join(&it))
                });
                // Half way between two narrow grips, it may slip out of both.
                let [here, there] = [overlaps, there.overlaps(plane)].map(|[a, b]| a.max(b));
                there < least || here.max(there) == least
            })
        };
        Plane::all().filter(is_open).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::super::planner::Planner;
    use super::*;
    use crate::apart::shapes::Shapes;
    use crate::{Grid, Target, ThinSides};

    #[test]
    fn no_turn_is_proved_for_a_group_that_is_jammed() {
        let (random, mut counts) = (&mut Pcg64::seed_from_u64(1), [0; 2]);
        for round in 0..1500 {
            let (mut shapes, mut forms) =
                (Shapes::new(crate::apart::axes(Grid::Cubes).unwrap()), Forms::default());
            let mut cells =
                Vec::from_iter(Target::cuboid(5, 4, 2).unwrap().cells.iter().map(|it| it.at));
            let bodies = [0, 1].map(|piece| {
                let count = random.random_range(2..8);
                let own = cells.partial_shuffle(random, count).0.to_vec();
                cells.retain(|cell| !own.contains(cell));
                forms.body(&mut shapes, piece, &own, ThinSides::default())
            });
            let (mut jams, mut planner) = (Jams::default(), Planner::default());
            planner.play = Play { gap: [0.02, 0.01, 0.1][round % 3], bevel: [0.0, 0.1][round % 2] };
            jams.start(&forms, &bodies, planner.play);
            let open = jams.open_planes(&forms, 2, 1);
            for plane in Plane::all() {
                let pivots = planner.start(&forms, &bodies, [2, 1], plane).1;
                let turns = (0..pivots.len()).any(|pivot| planner.can_turn(pivot));
                assert!(open.contains(&plane) || !turns, "round {round}");
                counts[0] += u32::from(turns);
                counts[1] += u32::from(!open.contains(&plane));
            }
        }
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }
}
