//! Tries a list of rows in 512 states at once, on their bit planes.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::arena::Cohort;
use super::weights::{Adder, Weights};
use crate::bits::mask::bits;
use crate::bits::planes::{PlaneId, Planes};
use crate::bits::simd::{Block, Line, Simd, unrolled, vectorised};
use crate::bits::transpose;

/// Planes are read in groups of this size, so that no loop over them is short.
const GROUP: usize = 4;
const MOST_GUARDS: usize = 512;

/// Every state has its bit set. The guards follow.
const ALL: PlaneId = PlaneId::scratch(0);
/// From here on, a scratch plane for each weight: the states that a row of that weight leaves light.
const LIGHT_AFTER: usize = 1 + MOST_GUARDS + 8;

type Group = [PlaneId; GROUP];

/// What holds for every state that a step is given.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// No row has these items.
    pub filled: u64,
    /// Every row has these cells. No piece may be among them: its plane keeps a cohort's padding out.
    pub open: u64,
    /// The pieces that a child must not have left, since they have no later row.
    pub due: u64,
}

struct Test {
    groups: u16,
    light: PlaneId,
}

pub struct Step {
    pub rows: Vec<u64>,
    tests: Vec<Test>,
    /// For each test, the planes of its items and guards.
    groups: Vec<Group>,
    /// A *guard* is a cell and its neighbours outside a row: if the cell is open, one of them must be.
    /// A piece that is due counts as a cell with no neighbours.
    guards: Vec<Group>,
    /// The items that some state may have open.
    items: u64,
    weights: Weights,
    row_weights: RangeInclusive<i32>,
}

impl Step {
    /// Guards drop most children that have an open cell with none of its `neighbours` open.
    pub fn new(
        rows: impl Iterator<Item = u64>,
        known: Known,
        neighbours: &[u64],
        weights: Weights,
    ) -> Self {
        let (mut guards, mut planes) = (Guards::default(), Vec::new());
        let span = |row| {
            let start = planes.len();
            guards.add_planes(row, known, neighbours, &mut planes);
            (row, weights.of(row), start..planes.len())
        };
        let mut tests: Vec<(u64, i32, Range<usize>)> = rows.map(span).collect();
        // Tests of equal length in a run keep the loop over their groups predictable.
        tests.sort_by_key(|(_, _, span)| span.len());
        let row_weights = tests.iter().map(|&(_, weight, _)| weight);
        let test = |(_, weight, span): &(u64, i32, Range<usize>)| Test {
            groups: (span.len() / GROUP) as u16,
            light: PlaneId::scratch(LIGHT_AFTER + *weight as usize),
        };
        let groups = tests.iter().flat_map(|(_, _, span)| planes[span.clone()].as_chunks().0);
        Self {
            row_weights: row_weights.clone().min().unwrap_or(0)..=row_weights.max().unwrap_or(0),
            rows: tests.iter().map(|&(row, ..)| row).collect(),
            groups: groups.copied().collect(),
            tests: tests.iter().map(test).collect(),
            guards: guards.list,
            items: !known.filled,
            weights,
        }
    }
}

#[derive(Default)]
struct Guards {
    list: Vec<Group>,
    planes: FxHashMap<(usize, u64), PlaneId>,
}

impl Guards {
    /// Adds the planes in which a state must be set to take `row`, in whole groups.
    fn add_planes(
        &mut self,
        row: u64,
        known: Known,
        neighbours: &[u64],
        planes: &mut Vec<PlaneId>,
    ) {
        let (plane, start) = (|item: usize| PlaneId::item(item as u8), planes.len());
        planes.extend(bits(row & !known.open).map(plane));
        let rest = !(known.filled | row);
        let beside =
            bits(row).filter_map(|cell| neighbours.get(cell)).fold(0, |all, some| all | some);
        let cells = bits(beside & rest).map(|cell| (cell, neighbours[cell] & rest));
        for (cell, others) in bits(known.due & rest).map(|piece| (piece, 0)).chain(cells) {
            if (others.count_ones() as usize) < GROUP && self.list.len() < MOST_GUARDS {
                planes.push(*self.planes.entry((cell, others)).or_insert_with(|| {
                    let mut items = [cell].into_iter().chain(bits(others)).map(plane);
                    self.list.push(std::array::from_fn(|_| items.next().unwrap_or(PlaneId::ZERO)));
                    PlaneId::scratch(self.list.len())
                }));
            }
        }
        planes.resize(planes.len().max(start + 1).next_multiple_of(GROUP), ALL);
    }
}

/// The room that steps are taken in.
pub struct Stepper {
    planes: Planes,
    adder: Adder,
    /// For each row, the states that it gives a child whose open items weigh no more than the bound.
    pub light: Vec<Line>,
    /// And those that it gives another child.
    pub heavy: Vec<Line>,
}

impl Stepper {
    pub fn new() -> Self {
        let mut planes = Planes::new();
        planes.view().scratch::<1>(0)[0] = [!0; 8];
        Self { planes, adder: Adder::new(), light: Vec::new(), heavy: Vec::new() }
    }

    /// Finds the children of a cohort, which is padded with states that have no item open.
    #[inline(never)]
    pub fn take<S: Simd>(&mut self, simd: S, step: &Step, cohort: &Cohort, bound: Option<i32>) {
        let items = self.planes.items().first_chunk_mut().expect("a word has fewer items");
        transpose::open_planes(simd, cohort, items);
        for fits in [&mut self.light, &mut self.heavy] {
            fits.resize(fits.len().max(step.rows.len()), Line::default());
        }
        if let Some(bound) = bound {
            self.weigh(simd, step, bound);
        }
        vectorised!(simd, {
            let mut planes = self.planes.view();
            for (number, guard) in step.guards.iter().enumerate() {
                let [cell, a, b, c] =
                    unrolled!([0, 1, 2, 3], |i| simd.load_words(planes.get(guard[i])));
                planes.scratch::<1>(number + 1)[0] = (!cell | a | b | c).store().0;
            }
            let (mut groups, has_bound) = (&step.groups[..], bound.is_some());
            for (test, (light, heavy)) in
                step.tests.iter().zip(self.light.iter_mut().zip(&mut self.heavy))
            {
                let mut fits = simd.splat(!0);
                for group in groups.split_off(..usize::from(test.groups)).unwrap_or_default() {
                    let [a, b, c, d] =
                        unrolled!([0, 1, 2, 3], |i| simd.load_words(planes.get(group[i])));
                    fits = fits & a & b & c & d;
                }
                let is_light =
                    simd.load_words(planes.get(if has_bound { test.light } else { PlaneId::ZERO }));
                (*light, *heavy) = ((fits & is_light).store(), (fits & !is_light).store());
            }
        })
    }

    /// Fills the planes from [`LIGHT_AFTER`] on.
    #[inline(never)]
    fn weigh<S: Simd>(&mut self, simd: S, step: &Step, bound: i32) {
        vectorised!(simd, {
            let mut planes = self.planes.view();
            let sums = self.adder.sums(simd, &step.weights, step.items, &planes);
            // Eight limits in a row differ only in their last three digits.
            let (low, high) = sums.split();
            let low = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| low.at_most(simd, i as i32));
            let [first, last] = [step.row_weights.start(), step.row_weights.end()]
                .map(|weight| (bound + weight) >> 3);
            let mut below = high.at_most(simd, first - 1);
            for eights in first..=last {
                let level = high.at_most(simd, eights);
                let start = (LIGHT_AFTER as i32 + 8 * eights - bound) as usize;
                for (offset, &low) in low.iter().enumerate() {
                    planes.scratch::<1>(start + offset)[0] = (below | (level & low)).store().0;
                }
                below = level;
            }
        })
    }
}
