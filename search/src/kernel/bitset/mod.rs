//! Most-constrained-first search with one bit for each row, for covers of any form, with paints or demands too.
//!
//! Once few rows are left and enough search lies below, they get a smaller table of their own.
//! Rows and items keep their order there, so the packings do too.
//!
//! It does not replace `sparse`: it cannot count copies and is slower on burrs, though faster on large
//! flat packings.

mod items;
mod narrow;
mod trace;
mod wide;

use crate::bits::mask::bits;
use crate::bits::simd::{self, Isa, Simd, WithSimd, vectorised};
use crate::cancel::Cancel;
use crate::cover::{Cover, Demand, RowId};
use crate::method::{Cost, Full, Halt, Lister, Means, Method, Search, Tally, Visit};
use crate::needs::Need;
use crate::tree::{Branching, Node};
use items::Items;
use narrow::{MOST_ITEMS, MOST_WORDS, Narrow};
use trace::Trace;
use wide::{LACKING, UNSEEN, Wide};

/// A wide table is followed by another only if that has at most one in so many of its rows.
const SHRINKAGE: u64 = 4;
/// What a new table has to save for each entry of its rows.
const ENTRY_NANOS: u64 = 20;

pub static BITSET: &dyn Method = &BitsetMethod;

struct BitsetMethod;

impl Method for BitsetMethod {
    fn name(&self) -> &'static str {
        "bitset"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Colours, Need::Demands, Need::Holes, Need::Ranges]
    }

    fn limit(&self, cover: &Cover) -> Option<&'static str> {
        if !cover.counted_pieces().is_empty() {
            Some("pieces that come at most once or any number of times, and no limit on holes")
        } else {
            let floats = cover.demands.is_empty() && cover.floating_pieces().next().is_some();
            floats.then_some("a cell that must be filled under each optional piece")
        }
    }

    fn branching(&self) -> Branching {
        Branching::TightestRequired
    }

    fn cost(&self, cover: &Cover) -> Cost {
        let holes = cover.hole.map_or(0, |hole| cover.ids_of(hole).len());
        let entries = cover.entry_count() + cover.paint_count();
        Cost {
            node: (20 + (cover.cell_count() - holes) + cover.demands.len() + entries / 150) as u128,
            row_picos: 0,
            tables: 30 * entries as u128,
        }
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        prepare(cover, means.isa)
    }

    fn lister<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        Some(prepare(cover, means.isa))
    }
}

fn prepare(cover: &Cover, isa: Isa) -> Box<dyn Full + '_> {
    struct Prepare<'a>(&'a Cover);
    impl<'a> WithSimd for Prepare<'a> {
        type Output = Box<dyn Full + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            Box::new(Bitset::new(self.0, simd))
        }
    }
    simd::dispatch(isa, Prepare(cover))
}

struct Bitset<'a, S> {
    cover: &'a Cover,
    root: Wide,
    start: Vec<u64>,
    /// For each row of the cover, its number in `root`.
    numbers: Vec<u32>,
    walker: Walker<S>,
}

/// What the searches of all tables share.
struct Walker<S> {
    simd: S,
    items: Items,
    /// For each length of the path, the rows that were tried there and the nodes that they led to.
    seen: Vec<(u64, u64)>,
    places: Vec<u32>,
    scratch: Box<narrow::Scratch>,
}

/// A node on the path that has rows left to try.
struct Fork {
    depth: usize,
    /// Where its rows start among those that wait.
    waiting: usize,
    rows: u64,
    nodes_before: u64,
}

impl<'a, S: Simd> Bitset<'a, S> {
    fn new(cover: &'a Cover, simd: S) -> Self {
        let items = Items::new(cover);
        let is_idle = |&id: &RowId| {
            let piece = cover.row(id).piece;
            Some(piece) == cover.hole || cover.quotas[piece].max == 0
        };
        // The rows of an item then lie in few words. Holes come last: only a unit places them.
        let mut ids: Vec<RowId> = cover.ids().collect();
        ids.sort_by_cached_key(|id| (is_idle(id), items.of(*id).iter().map(|it| it.item).min()));
        let (usable, mut numbers) = (ids.partition_point(|id| !is_idle(id)), vec![0; ids.len()]);
        (0..).zip(&ids).for_each(|(number, id)| numbers[id.index()] = number);
        let mut places = vec![UNSEEN; items.keys];
        let root = Wide::new(&items, ids, (0..items.required as u32).collect(), &mut places);
        let most_counted =
            cover.demands.iter().fold(0, |all: usize, it| all.saturating_add(it.max as usize));
        let word = |demand: &Demand| u64::from(demand.min) * LACKING + u64::from(demand.max);
        let start = root.start(usable, &Vec::from_iter(cover.demands.iter().map(word)));
        let scratch = vec![Default::default(); items.keys].into();
        let seen = vec![(0, 0); cover.cell_count() + 2 + most_counted.min(root.ids.len())];
        let walker = Walker { simd, items, seen, places, scratch };
        Self { cover, start, root, numbers, walker }
    }

    fn run(
        &mut self,
        units: &[&[RowId]],
        cancel: &Cancel,
        visit: Option<Visit>,
    ) -> Result<Tally, Halt> {
        let mut trace = Trace { path: Vec::new(), tally: Tally::default(), cancel, visit };
        for &unit in units {
            let mut state = self.start.clone();
            for id in unit {
                self.root.place(self.numbers[id.index()] as usize, &mut state, &mut Vec::new());
            }
            if !self.cover.demands.is_empty() {
                // The unit's rows also rule out some that come before them.
                let mut live = vec![0; self.root.words];
                for id in Node::root(self.cover).after(self.cover, unit).live {
                    let row = self.numbers[id.index()] as usize;
                    live[row / 64] |= 1 << (row % 64);
                }
                state.iter_mut().zip(live).for_each(|(word, live)| *word &= live);
            }
            unit.clone_into(&mut trace.path);
            trace.tally.nodes += 1;
            self.walker.search(&self.root, state, &mut trace);
        }
        if cancel.is_cancelled() { Err(Halt::Cancelled) } else { Ok(trace.tally) }
    }
}

impl<S: Simd> Walker<S> {
    /// Searches from `state`. It keeps a stack of its own, as a path may have thousands of rows.
    #[inline(never)]
    fn search(&mut self, table: &Wide, mut state: Vec<u64>, trace: &mut Trace) {
        vectorised!(self.simd, {
            let (mut forks, mut states) = (Vec::<Fork>::new(), Vec::new());
            let (mut waiting, mut spared) = (Vec::new(), Vec::new());
            while !trace.cancel.glance() {
                let (depth, nodes_before) = (trace.path.len(), trace.tally.nodes);
                let mut row = None;
                match table.tightest(&state) {
                    None => {
                        trace.found();
                        // Rows that only count towards demands may still be added.
                        let live = &state[..if self.items.demands > 0 { table.words } else { 0 }];
                        if let rows @ 1.. = ones(live) {
                            forks.push(Fork { depth, waiting: waiting.len(), rows, nodes_before });
                            states.extend_from_slice(&state);
                            let numbers = (0..).step_by(64).zip(live).flat_map(|(first, &word)| {
                                bits(word).map(move |bit| first + bit as u32)
                            });
                            waiting.extend(numbers);
                            let start = waiting.len() - rows as usize;
                            waiting[start..].reverse();
                        }
                    }
                    Some((0, _)) => {}
                    Some(choice @ (1, _)) => {
                        table.choices(choice, &state, &mut waiting);
                        row = waiting.pop();
                    }
                    Some(choice @ (rows, _)) => {
                        let rows = u64::from(rows);
                        forks.push(Fork { depth, waiting: waiting.len(), rows, nodes_before });
                        states.extend_from_slice(&state);
                        if !self.search_smaller(table, &state, rows, trace) {
                            table.choices(choice, &state, &mut waiting);
                        }
                    }
                }
                while row.is_none() {
                    let Some(fork) = forks.last() else { return };
                    let saved = states.len() - state.len();
                    if let Some(&next) = waiting[fork.waiting..].last() {
                        state.copy_from_slice(&states[saved..]);
                        // A row that was tried as the first of a demand is in none of the later packings.
                        states[saved + next as usize / 64] &= !(1 << (next % 64));
                        trace.path.truncate(fork.depth);
                        row = waiting.pop();
                    } else {
                        let (tried, nodes) = &mut self.seen[fork.depth];
                        *tried += fork.rows;
                        *nodes += trace.tally.nodes - fork.nodes_before;
                        states.truncate(saved);
                        forks.pop();
                    }
                }
                if let Some(row) = row {
                    table.place(row as usize, &mut state, &mut spared);
                    trace.path.push(table.ids[row as usize]);
                    trace.tally.nodes += 1;
                }
            }
        })
    }

    /// Searches a fork of so many `rows` with a table of its own, if forks like it would have repaid that.
    #[inline(always)]
    fn search_smaller(
        &mut self,
        table: &Wide,
        state: &[u64],
        rows: u64,
        trace: &mut Trace,
    ) -> bool {
        let [live, open, _] = table.parts(state);
        let (fitting, items) = (ones(live), ones(open));
        let is_narrow = self.items.demands == 0
            && fitting <= 64 * MOST_WORDS as u64
            && items <= MOST_ITEMS as u64;
        let (tried, nodes) = self.seen[trace.path.len()];
        let ahead = (nodes / tried.max(1) * rows).saturating_mul(table.node_nanos(items));
        if !(is_narrow || fitting * SHRINKAGE <= table.ids.len() as u64)
            || ahead < fitting * table.row_length() * ENTRY_NANOS
        {
            return false;
        }
        let (ids, (open, demands)) = match table.demands {
            0 => (picked(live, &table.ids), (picked(open, &table.required), Vec::new())),
            _ => (picked(live, &table.ids), table.binding(state)),
        };
        if is_narrow {
            let run = match ids.len() {
                ..=64 => Narrow::<S, 1>::run,
                65..=128 => Narrow::<S, 2>::run,
                _ => Narrow::<S, MOST_WORDS>::run,
            };
            run(self.simd, &self.items, (&ids, &open), &mut self.scratch, trace);
        } else {
            let smaller = Wide::new(&self.items, ids, open, &mut self.places);
            self.search(&smaller, smaller.start(smaller.ids.len(), &demands), trace);
        }
        true
    }
}

#[inline(always)]
fn ones(words: &[u64]) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}

/// Those of `all` whose bit is set.
fn picked<T: Copy>(words: &[u64], all: &[T]) -> Vec<T> {
    let mut picked = Vec::with_capacity(ones(words) as usize);
    for (&word, some) in words.iter().zip(all.chunks(64)) {
        picked.extend(bits(word).map(|bit| some[bit]));
    }
    picked
}

impl<S: Simd> Search for Bitset<'_, S> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.run(units, cancel, None)
    }
}

impl<S: Simd> Lister for Bitset<'_, S> {
    fn list(&mut self, units: &[&[RowId]], cancel: &Cancel, visit: Visit) -> Result<Tally, Halt> {
        self.run(units, cancel, Some(visit))
    }
}
