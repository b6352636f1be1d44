//! Most-constrained-first search on 512 states at once.
//!
//! ```text
//! buckets --cohort--> transpose --> census --tightest item--> moves --> sieve --children--> buckets
//! ```
//!
//! Branching on the item with the fewest rows makes the smallest tree, but needs a count for every item
//! at every node. On bit planes that costs a few cycles a state. A *cohort* is 512 states that have
//! used the same pieces, so its census reads only the rows of the others. The counters saturate and are
//! rough, but zero is always exact, so no packing is lost.
//!
//! The keys and the number of buckets shrink for short searches and small memory, where tables would
//! not pay. A test of chessboard parity costs as much as the few nodes that it spares.

mod buckets;
mod census;
mod keys;
mod layout;
mod lists;
mod moves;
mod program;
mod sieve;

use std::ops::Range;

use crate::bits::contacts::Contacts;
use crate::bits::mask::Cells;
use crate::bits::simd::{self, Block, Line, Simd, WithSimd, vectorised};
use crate::bits::transpose;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Full, Halt, Lister, Means, Method, Search, Tally};
use crate::needs::Need;
use crate::trail::{Traced, Tracer, Trail};
use crate::tree::Branching;
use buckets::{Buckets, Cohort, Origin};
use census::{Census, MOST_BITS};
use keys::Keys;
use layout::{Layout, MOST_BUCKETS};
use lists::Lists;
use moves::Children;
use program::Program;

/// The states in a cohort: one for each bit of a plane.
const COHORT: usize = 512;
/// A bucket pays once the search has this much work for each, about one cohort.
const NANOS_A_BUCKET: u128 = 10_000;

pub static SLICED: &dyn Method = &SlicedMethod;

struct SlicedMethod;

impl Method for SlicedMethod {
    fn name(&self) -> &'static str {
        "sliced"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Holes, Need::Ranges]
    }

    fn limit(&self, cover: &Cover) -> Option<&'static str> {
        if Layout::new(cover, MOST_BUCKETS).is_none() {
            Some(
                "at most 256 cells and pieces together, and at most 4096 ways to use the pieces that have copies",
            )
        } else {
            let entries =
                |piece: usize| cover.ids_of(piece).len() * (cover.quotas[piece].size as usize + 1);
            (0..cover.quotas.len())
                .any(|piece| entries(piece) > lists::MOST_ENTRIES)
                .then_some("pieces with fewer placements")
        }
    }

    fn branching(&self) -> Branching {
        Branching::Tightest
    }

    fn cost(&self, cover: &Cover) -> Cost {
        let (words, entries) =
            (cover.cell_count().div_ceil(64) as u128, cover.entry_count() as u128);
        // Its counters saturate early, so with many large rows left it branches badly.
        let row_words = words * entries / cover.row_count().max(1) as u128;
        let row_picos = (8 * row_words.saturating_sub(6).pow(2)).min(1200);
        Cost { node: 20 * words + entries / 1200, row_picos, tables: 300 * entries }
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    /// It branches on cells alone, so a piece with few places has to be placed for it.
    fn least_units(&self) -> usize {
        16
    }

    /// Each job ends on half-empty cohorts.
    fn shortest_job_nanos(&self) -> Option<u128> {
        Some(20_000_000)
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        prepare(cover, means, false)
    }

    fn lister<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        Some(prepare(cover, means, true))
    }
}

fn prepare<'a>(cover: &'a Cover, means: Means<'a>, lists: bool) -> Box<dyn Full + 'a> {
    struct Prepare<'a>(&'a Cover, Means<'a>, bool);
    impl<'a> WithSimd for Prepare<'a> {
        type Output = Box<dyn Full + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let Self(cover, means, lists) = self;
            // Half of the memory goes to one waiting cohort a bucket, which is 16 KB at most.
            let affordable = (means.memory
                / 2
                / 4096
                / cover.cell_count().div_ceil(64).max(1).next_power_of_two() as u64)
                .min(MOST_BUCKETS as u64);
            // A short search cannot fill many buckets.
            let fillable = (means.nanos / NANOS_A_BUCKET).min(affordable.into());
            let layout =
                Layout::new(cover, fillable as usize).expect("the kernel had no objection");
            match layout.items {
                0..=64 => Sliced::<S, 1>::new(simd, cover, layout, means).boxed(lists, means),
                65..=128 => Sliced::<S, 2>::new(simd, cover, layout, means).boxed(lists, means),
                _ => Sliced::<S, 4>::new(simd, cover, layout, means).boxed(lists, means),
            }
        }
    }
    simd::dispatch(means.isa, Prepare(cover, means, lists))
}

/// A piece that some states of a cohort have left.
struct Left {
    piece: usize,
    /// Those states.
    have: Line,
    /// The states in which it must still come.
    need: Line,
}

struct Sliced<'a, S, const W: usize> {
    simd: S,
    cover: &'a Cover,
    layout: Layout,
    keys: Keys,
    /// By piece.
    programs: Vec<Program>,
    lists: Lists,
    sieve: Option<Contacts>,
    /// The bits of a state that are no item.
    outside: Cells<W>,
    buckets: Buckets<W>,
    census: Census,
    children: Children<W>,
    /// Those of the current cohort.
    origins: Vec<Origin>,
    left: Vec<Left>,
    tally: Tally,
    trail: Option<Trail<W>>,
}

impl<'a, S: Simd, const W: usize> Sliced<'a, S, W> {
    fn new(simd: S, cover: &'a Cover, mut layout: Layout, means: Means) -> Self {
        layout.prefer_inner_cells(cover);
        // Each bit of a key doubles the lists: they may take a twentieth of the time, and a quarter of the memory.
        let entries = cover.entry_count().max(1) as u128;
        let affordable = (means.nanos / 200 / entries)
            .min(u128::from(means.memory) / (16 * W as u128) / entries);
        let width = (affordable.max(1).ilog2() as usize).min(lists::widest_key(cover, &layout));
        let keys = Keys::new(cover, &layout, width);
        let programs: Vec<_> =
            (0..cover.quotas.len()).map(|piece| Program::new::<W>(cover, &layout, piece)).collect();
        Self {
            lists: Lists::new::<S, W>(cover, &layout, &keys),
            sieve: sieve::contacts(simd, cover, &layout),
            outside: !Cells::of(layout.all_items()),
            buckets: Buckets::new(layout.depths(cover).into_iter()),
            census: Census::new(layout.items, &programs),
            programs,
            children: Children::new(),
            origins: Vec::new(),
            left: Vec::new(),
            tally: Tally::default(),
            trail: None,
            simd,
            cover,
            layout,
            keys,
        }
    }

    fn boxed(mut self, lists: bool, means: Means) -> Box<dyn Full + 'a> {
        let cover = self.cover;
        let row =
            |id| (id, cover.row(id).piece as u32, Cells::of(self.layout.items_of(cover, id)).0);
        self.trail = lists.then(|| Trail::new(cover.ids().map(row), means));
        Box::new(Tracer::new(self, cover))
    }

    /// Starts the unit with this `number`, which has the rows `own` or else `more`.
    fn start(&mut self, number: usize, own: &[RowId], more: &[RowId]) {
        let (cover, rows) = (self.cover, own.iter().chain(more));
        let filled =
            self.outside | Cells::of(rows.clone().flat_map(|&id| self.layout.items_of(cover, id)));
        if filled.is_empty() {
            // The padding of the lists would fit a state with no bit set, so the first move is made here.
            return cover
                .ids()
                .filter(|&id| cover.row(id).cells[0] == 0)
                .for_each(|id| self.start(number, own, &[id]));
        }
        let bucket = rows.map(|&id| self.layout.step(cover.row(id).piece)).sum();
        self.trail.iter_mut().for_each(|trail| trail.root(number, more, bucket, filled.0));
        self.buckets.add(bucket, &[filled.0]);
    }

    #[inline(always)]
    fn search(&mut self, cohort: &Cohort<W>) {
        let simd = self.simd;
        self.tally.nodes += cohort.len as u64;
        if self.trail.as_ref().is_some_and(Trail::is_full) {
            return;
        }
        let copies_left = self.take_stock();
        for (lines, planes) in cohort.lines.iter().zip(self.census.planes.items().as_chunks_mut().0)
        {
            transpose::open_planes(simd, lines, planes);
        }
        // Low counts are cheaper. These widths cost 2% more nodes than six bits throughout.
        let (alive, packings) = match copies_left {
            0..=3 => self.judge::<3>(cohort),
            4 => self.judge::<4>(cohort),
            5 => self.judge::<5>(cohort),
            _ => self.judge::<MOST_BITS>(cohort),
        };
        self.tally.packings += u128::from(Cells(packings.0).len());
        let programs = self.left.iter().map(|left| &self.programs[left.piece]);
        let movers = self.tells_movers().then(|| self.census.movers(simd, programs));
        let keys = self.keys.of(simd, &mut self.census);
        for (bucket, lanes) in &self.origins {
            let (own, lane) = (plane_of(simd, lanes), lanes.start);
            let alive = (simd.load(&alive) & own).store();
            if let Some(trail) = &mut self.trail {
                let states = |plane| transpose::lanes(plane).map(|lane| cohort.state(lane));
                states((simd.load(&packings) & own).store())
                    .for_each(|it| trail.packing(*bucket, it));
                trail.parents(*bucket, states(alive));
            }
            if alive == Line::default() {
                continue;
            }
            self.children.adopt(simd, &alive, &keys, movers.as_ref(), &self.lists);
            for (mover, &Left { piece, have, .. }) in self.left.iter().enumerate() {
                if have.0[lane % 8] >> (lane / 8) & 1 == 0 {
                    continue;
                }
                let bucket = bucket + self.layout.step(piece);
                self.buckets.prefetch(simd, bucket);
                let (children, mut count) =
                    self.children.breed(simd, &self.lists, piece, mover, cohort);
                if let Some(sieve) = &self.sieve {
                    count = sieve.sift(simd, children.as_flattened_mut(), count);
                }
                let children = &children[..count];
                self.trail.iter_mut().for_each(|trail| trail.children(piece, bucket, children));
                self.buckets.add(bucket, children);
            }
        }
    }

    /// Finds the pieces that the cohort has left. Gives the copies left in each of its states, at most.
    #[inline(always)]
    fn take_stock(&mut self) -> u32 {
        let (simd, none) = (self.simd, self.simd.splat(0));
        self.left.clear();
        self.left.extend((0..self.cover.quotas.len()).map(|piece| Left {
            piece,
            have: none.store(),
            need: none.store(),
        }));
        let mut copies_left = 0;
        for (bucket, lanes) in &self.origins {
            let own = plane_of(simd, lanes);
            copies_left = 0;
            for (left, quota) in self.left.iter_mut().zip(&self.cover.quotas) {
                let used = self.layout.used(self.cover, *bucket, left.piece);
                if used.unwrap_or(0) < quota.max {
                    left.have = (simd.load(&left.have) | own).store();
                    copies_left += quota.max - used.unwrap_or(0);
                }
                if used.is_some_and(|used| used < quota.min) {
                    left.need = (simd.load(&left.need) | own).store();
                }
            }
        }
        self.left.retain(|left| left.have != Line::default());
        copies_left
    }

    /// Whether it pays to find out which pieces have a row on a state's tightest item. With few
    /// pieces left, nearly all have, or the state is dead.
    fn tells_movers(&self) -> bool {
        self.left.len() > 3
    }

    /// Gives the states of a cohort that are neither packings nor dead ends, and the packings.
    #[inline(always)]
    fn judge<const BITS: usize>(&mut self, cohort: &Cohort<W>) -> (Line, Line) {
        let simd = self.simd;
        let mut alive = simd.load(&transpose::first_states(cohort.len));
        for Left { piece, have, need } in &self.left {
            let fits = self.census.add::<S, BITS>(simd, &self.programs[*piece], have);
            alive = alive & (fits | !simd.load(need));
        }
        let verdict = self.census.conclude::<S, BITS>(simd, &self.layout.required);
        ((alive & !verdict.full & !verdict.stuck).store(), (alive & verdict.full).store())
    }
}

#[inline(always)]
fn plane_of<S: Simd>(simd: S, lanes: &Range<usize>) -> S::Block {
    simd.load(&transpose::first_states(lanes.end))
        & !simd.load(&transpose::first_states(lanes.start))
}

impl<S: Simd, const W: usize> Search for Sliced<'_, S, W> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        units.iter().enumerate().for_each(|(number, unit)| self.start(number, unit, &[]));
        while let Some(cohort) = self.buckets.next(&mut self.origins) {
            if cancel.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            vectorised!(self.simd, { self.search(&cohort) });
            self.buckets.recycle(cohort);
        }
        Ok(std::mem::take(&mut self.tally))
    }
}

impl<S: Simd, const W: usize> Traced<W> for Sliced<'_, S, W> {
    fn trail(&mut self) -> &mut Trail<W> {
        self.trail.as_mut().expect("a kernel that lists has a trail")
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::kernel::REFERENCE;
    use crate::testing;

    /// A search that seems long gets a bucket for each set of pieces, and a small one fills none.
    #[test]
    fn buckets_that_share_a_cohort_keep_their_own_pieces() {
        let mut solvable = 0;
        for seed in 0..30 {
            let cover = testing::random_cover(&mut rand_pcg::Pcg64::seed_from_u64(seed));
            let expected = testing::count(REFERENCE, &cover);
            for isa in testing::available() {
                let means = Means { nanos: 50_000_000, ..testing::means(isa) };
                let (mut listed, mut lister) = (0, SLICED.lister(&cover, means).unwrap());
                let tally = lister.list(&[&[]], &Cancel::new(), &mut |_| listed += 1).unwrap();
                assert_eq!((tally.packings, listed), (expected, expected), "seed {seed}, {isa:?}");
            }
            solvable += u32::from(expected > 0);
        }
        assert!(solvable > 5, "{solvable}");
    }
}
