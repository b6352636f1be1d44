//! Chooses the order in which the front crosses the target. The number of states is exponential in
//! the front's width, so nothing else matters as much.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::cover::{CellId, Cover, RowId};

/// The place of each cell in the fill order. Cells that are always covered together share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order(pub Vec<CellId>);

/// Trying one more order may look at this many cells of rows for each state in the best profile so far.
const ENTRIES_PER_STATE: f64 = 2.0;
/// All tries together look at no more cells of rows: some tens of milliseconds.
const MOST_ENTRIES: usize = 8_000_000;

/// The cells of a cover, with those that lie in the same rows taken as one. Where the rows are
/// orbits of a symmetry, this folds the target.
pub struct Folded<'a> {
    cover: &'a Cover,
    /// For each cell. Classes are numbered by their first cells.
    class: Vec<usize>,
    classes: usize,
    /// For each class, the rows that cover it.
    degrees: Vec<u32>,
}

impl<'a> Folded<'a> {
    pub fn new(cover: &'a Cover) -> Self {
        let mut covering = vec![Vec::new(); cover.cell_count()];
        for id in cover.ids() {
            cover.row(id).cells.iter().for_each(|&cell| covering[usize::from(cell)].push(id));
        }
        let (mut known, mut degrees) = (FxHashMap::default(), Vec::new());
        let class = (covering.iter())
            .map(|rows| {
                *known.entry(rows).or_insert_with(|| {
                    degrees.push(rows.len() as u32);
                    degrees.len() - 1
                })
            })
            .collect();
        Self { cover, class, classes: degrees.len(), degrees }
    }

    /// Placed rows lie at the start of the cover's own order, and all over any other.
    pub fn for_units(&self, units: &[&[RowId]]) -> Order {
        if units.iter().all(|unit| unit.is_empty()) { self.best() } else { self.plain() }
    }

    /// The cover's own order.
    pub fn plain(&self) -> Order {
        self.sorted_by(|cell| cell)
    }

    /// Each class goes where the least `key` of its cells puts it.
    pub fn sorted_by<K: Ord>(&self, key: impl Fn(usize) -> K) -> Order {
        let mut cells: Vec<usize> = (0..self.class.len()).collect();
        cells.sort_by_cached_key(|&cell| key(cell));
        let (mut places, mut next) = (vec![None; self.classes], 0..);
        for cell in cells {
            places[self.class[cell]].get_or_insert_with(|| next.next());
        }
        Order(self.class.iter().filter_map(|&class| places[class].flatten()).collect())
    }

    /// The most promising of: along each axis, along each diagonal, and following the target's arms.
    pub fn best(&self) -> Order {
        let at = |cell: usize| self.cover.positions[cell].axes();
        let varies = |axis: usize| (0..self.class.len()).any(|cell| at(cell)[axis] != at(0)[axis]);
        let axes: Vec<usize> = (0..3).filter(|&axis| varies(axis)).collect();
        let along = |direction: [i32; 3], minor: usize| {
            self.sorted_by(|cell| {
                let height: i32 = (0..3).map(|axis| direction[axis] * at(cell)[axis]).sum();
                (height, at(cell)[minor])
            })
        };
        let slants = (14..27).map(|code| [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1]);
        let mut directions: Vec<[i32; 3]> = slants
            .filter(|direction| (0..3).all(|axis| direction[axis] == 0 || axes.contains(&axis)))
            .collect();
        directions.sort_by_key(|direction| direction.iter().filter(|&&step| step != 0).count());
        // A flat front is a line, which is filled from one end to the other.
        let minors = if axes.len() == 3 { &axes[..] } else { &axes[..axes.len().min(1)] };
        let straight = (directions.iter())
            .flat_map(|&direction| minors.iter().map(move |&minor| along(direction, minor)));
        let side = |axis: usize| {
            let all = || (0..self.class.len()).map(|cell| at(cell)[axis]);
            all().max().unwrap_or(0).abs_diff(all().min().unwrap_or(0)) + 1
        };
        let is_box = (0..3).map(side).map(u128::from).product::<u128>() == self.class.len() as u128;
        let bent = [1, 3].into_iter().filter(|_| !is_box).map(|reach| self.spreading(reach));

        let mut best = self.plain();
        let (mut fewest, mut entries) = (self.states(&best), 0);
        let mut others = straight.chain(bent);
        while entries < MOST_ENTRIES && (entries as f64) < fewest * ENTRIES_PER_STATE {
            let Some(order) = others.next() else { break };
            entries += self.cover.entry_count() + 8 * self.class.len();
            let states = self.states(&order);
            // The measure is rough, and the plain order seldom bad.
            if states < 0.9 * fewest {
                (best, fewest) = (order, states);
            }
        }
        best
    }

    /// By distance from a far end of the target, in steps that change up to `reach` coordinates.
    fn spreading(&self, reach: usize) -> Order {
        let positions: Vec<_> = self.cover.positions.iter().map(|at| at.axes()).collect();
        let cells: FxHashMap<[i32; 3], usize> = positions.iter().copied().zip(0..).collect();
        let mut steps: Vec<[i32; 3]> =
            (0..27).map(|code| [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1]).collect();
        let length = |step: &[i32; 3]| step.iter().filter(|&&part| part != 0).count();
        steps.retain(|step| (1..=reach).contains(&length(step)));
        let ranks_from = |start: usize| {
            let (mut ranks, mut next) = (vec![None; positions.len()], 0..);
            for root in std::iter::once(start).chain(0..positions.len()) {
                let mut queue = VecDeque::from([root]);
                while let Some(cell) = queue.pop_front() {
                    if ranks[cell].is_none() {
                        ranks[cell] = next.next();
                        let beside = |step: &[i32; 3]| {
                            cells.get(&[0, 1, 2].map(|axis| positions[cell][axis] + step[axis]))
                        };
                        queue.extend(steps.iter().filter_map(beside));
                    }
                }
            }
            ranks
        };
        let ranks: Vec<Option<usize>> = ranks_from(0);
        let ranks = ranks_from((0..ranks.len()).max_by_key(|&cell| ranks[cell]).unwrap_or(0));
        self.sorted_by(|cell| ranks[cell])
    }

    fn states(&self, order: &Order) -> f64 {
        self.profile(order).into_iter().sum()
    }

    /// A rough number of states at each place. A cell ahead adds up to half a bit, the more the
    /// more evenly the front divides its rows. Of 26 tilings, this picked the better of rows and
    /// diagonals for 22, and lost at most a quarter on the others.
    pub fn profile(&self, order: &Order) -> Vec<f64> {
        let mut degrees = vec![0; self.classes];
        let mut is_first = vec![false; self.class.len()];
        let mut seen = 0;
        for (cell, &class) in self.class.iter().enumerate() {
            degrees[usize::from(order.0[cell])] = self.degrees[class];
            is_first[cell] = class == seen;
            seen += usize::from(is_first[cell]);
        }
        let places = |id| {
            let cells = self.cover.row(id).cells.iter().map(|&cell| usize::from(cell));
            cells.filter(|&cell| is_first[cell]).map(|cell| usize::from(order.0[cell]))
        };
        let mut starting = vec![Vec::new(); self.classes];
        self.cover.ids().for_each(|id| starting[places(id).min().unwrap_or(0)].push(id));

        let (mut early, mut doubts, mut bits) =
            (vec![0; self.classes], vec![0.0; self.classes], 0.0);
        let width = |rows: &Vec<_>| {
            for place in rows.iter().flat_map(|&id| places(id)) {
                early[place] += 1;
                let new = doubt(early[place], degrees[place]);
                bits += new - std::mem::replace(&mut doubts[place], new);
            }
            power_of_two(bits / 2.0)
        };
        starting.iter().map(width).collect()
    }
}

/// How open it is whether a cell is filled, from 0 to 1, once the front has passed its `early` rows.
pub fn doubt(early: u32, all: u32) -> f64 {
    let share = f64::from(early) / f64::from(all);
    (4.0 * share * (1.0 - share)).sqrt().sqrt()
}

/// Within 6%, and unlike `exp2` the same on every machine.
fn power_of_two(exponent: f64) -> f64 {
    let exponent = exponent.clamp(0.0, 900.0);
    f64::from_bits((1023 + exponent as u64) << 52) * (1.0 + exponent.fract())
}
