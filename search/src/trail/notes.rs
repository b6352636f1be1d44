//! What a kernel notes of its search, and the walk back through it.

use rustc_hash::FxHashMap;

use super::graph::{Graph, State};
use crate::bits::mask::bits;
use crate::bits::simd::{self, Block, Isa, Line, Simd, WithSimd, vectorised};
use crate::bits::transpose;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Halt, Means, Visit};

/// More notes than this no longer fit any cache, and spare few half-empty cohorts.
const USUAL_BYTES: u64 = 32 << 20;
/// Units differ widely, and notes that run full are lost. So there is room for this many times more.
const RESERVE: usize = 8;
/// The graph and the rows of a packing take the room of up to so many notes.
const PACKING_NOTES: usize = 32;
/// A trail that has not yet shown a packing is full with so many, since its reader is waiting.
const FIRST_PACKINGS: usize = 4096;

/// The walk back fetches the notes so many states before it needs them.
const AHEAD: usize = 1024;

/// A stretch of [`Trail::states`] that ends where the next begins.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    bucket: u32,
    /// For children, what tells their rows from others with the same items. `None` for parents.
    kind: Option<u32>,
}

/// Where the search of a unit began: after the unit's own rows and `more`.
struct Root<const W: usize> {
    unit: usize,
    more: std::ops::Range<usize>,
    state: State<W>,
}

/// A state is a bucket's number and `W` words of filled items.
pub struct Trail<const W: usize> {
    isa: Isa,
    /// By kind and items. Orientations that differ only in colour have the same items.
    rows: FxHashMap<(u32, [u64; W]), Vec<RowId>>,
    capacity: usize,
    states: Vec<[u64; W]>,
    stretches: Vec<Stretch>,
    roots: Vec<Root<W>>,
    root_rows: Vec<RowId>,
    packings: usize,
    packing_notes: usize,
    graph: Graph<W>,
}

impl<const W: usize> Trail<W> {
    /// `rows` are all that can lead from one state to another, with their kind and items.
    pub fn new(rows: impl Iterator<Item = (RowId, u32, [u64; W])>, means: Means) -> Self {
        let mut by_items = FxHashMap::<_, Vec<_>>::default();
        rows.for_each(|(id, kind, items)| by_items.entry((kind, items)).or_default().push(id));
        let bytes = (means.memory / 3).min(USUAL_BYTES * RESERVE as u64);
        let capacity = (bytes as usize / (8 * W)).max(PACKING_NOTES * RESERVE);
        let (states, stretches, roots, root_rows, packings) = Default::default();
        let (isa, graph) = (means.isa, Graph::new());
        let (rows, packing_notes) = (by_items, PACKING_NOTES.max(capacity / FIRST_PACKINGS));
        Self {
            isa,
            rows,
            capacity,
            states,
            stretches,
            roots,
            root_rows,
            packings,
            packing_notes,
            graph,
        }
    }

    pub fn root(&mut self, unit: usize, more: &[RowId], bucket: usize, items: [u64; W]) {
        let start = self.root_rows.len();
        self.root_rows.extend(more);
        let (more, state) = (start..self.root_rows.len(), (bucket as u32, items));
        self.roots.push(Root { unit, more, state });
    }

    /// Up to 512 states that are searched now. Those with no child may be left out.
    pub fn parents(&mut self, bucket: usize, states: impl Iterator<Item = [u64; W]>) {
        self.stretches.push(Stretch {
            start: self.states.len(),
            bucket: bucket as u32,
            kind: None,
        });
        self.states.extend(states);
    }

    /// Children of the last parents, by rows of one kind.
    pub fn children(&mut self, kind: usize, bucket: usize, states: &[[u64; W]]) {
        if !states.is_empty() {
            let (bucket, kind) = (bucket as u32, Some(kind as u32));
            self.stretches.push(Stretch { start: self.states.len(), bucket, kind });
            self.states.extend_from_slice(states);
        }
    }

    /// A state that is a packing.
    pub fn packing(&mut self, bucket: usize, items: [u64; W]) {
        self.graph.add((bucket as u32, items));
        self.packings += 1;
    }

    /// The room that is taken, in states.
    pub(super) fn len(&self) -> usize {
        let packings = self.packing_notes.saturating_mul(self.packings).min(2 * self.capacity);
        self.states.len() + 2 * self.stretches.len() + 5 * self.roots.len() + packings
    }

    pub fn is_full(&self) -> bool {
        self.len() > self.capacity
    }

    /// The length to aim at.
    pub(super) fn usual_len(&self) -> usize {
        (self.capacity / 3).min(USUAL_BYTES as usize / (8 * W))
    }

    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.stretches.clear();
        self.roots.clear();
        self.root_rows.clear();
        self.packings = 0;
        self.graph.clear();
    }

    /// Visits the packings of one unit after another, and counts them.
    pub(super) fn read(
        &mut self,
        cover: &Cover,
        units: &[&[RowId]],
        cancel: &Cancel,
        visit: Visit,
    ) -> Result<u128, Halt> {
        if self.packings > 0 {
            self.packing_notes = PACKING_NOTES;
        }
        simd::dispatch(self.isa, &mut *self);
        self.graph.settle(cover);
        let (mut listed, mut rows, mut packings) = (0, Vec::new(), Vec::new());
        for roots in self.roots.chunk_by(|a, b| a.unit == b.unit) {
            rows.clear();
            packings.clear();
            for Root { unit, more, state } in roots {
                self.graph.paths(state, &mut |path| {
                    let start = rows.len();
                    rows.extend(
                        [units[*unit], &self.root_rows[more.clone()], path].into_iter().flatten(),
                    );
                    rows[start..].sort_unstable_by_key(|&id| cover.row(id).cells[0]);
                    packings.push(start..rows.len());
                });
            }
            packings.sort_unstable_by_key(|packing| &rows[packing.clone()]);
            for packing in &packings {
                if cancel.is_cancelled() {
                    return Err(Halt::Cancelled);
                }
                visit(&rows[packing.clone()]);
            }
            listed += packings.len() as u128;
        }
        Ok(listed)
    }
}

/// The walk back. A child is searched after its parent, so it is judged before.
impl<const W: usize> WithSimd for &mut Trail<W> {
    type Output = ();

    fn with<S: Simd>(self, simd: S) {
        let (mut end, mut good) = (self.states.len(), Vec::new());
        let (mut lines, mut planes) = ([Line::default(); 64], [[Line::default(); 64]; W]);
        for &Stretch { start, bucket, kind } in self.stretches.iter().rev() {
            let states = &self.states[start..std::mem::replace(&mut end, start)];
            // No CPU foresees a walk that goes back by stretches and forward in each.
            let ahead = start.saturating_sub(AHEAD);
            (ahead..ahead + states.len())
                .step_by(8 / W)
                .for_each(|at| simd.prefetch(&self.states, at));
            if let Some(kind) = kind {
                let known = |&items| Some((self.graph.find(&(bucket, items))?, kind, items));
                good.extend(states.iter().filter_map(known));
                continue;
            }
            if good.is_empty() {
                continue;
            }
            good.sort_unstable_by_key(|&(child, kind, _)| (child, kind));
            good.dedup_by_key(|&mut (child, kind, _)| (child, kind));
            for (word, planes) in planes.iter_mut().enumerate() {
                let words: &mut [u64] = bytemuck::cast_slice_mut(&mut lines);
                words.iter_mut().zip(states).for_each(|(to, state)| *to = state[word]);
                transpose::open_planes(simd, &lines, planes);
            }
            let present = transpose::first_states(states.len());
            for (child, kind, items) in good.drain(..) {
                // What is open in a child is open in its parent.
                let within = vectorised!(simd, {
                    let mut within = simd.load(&present);
                    for (planes, filled) in planes.iter().zip(items) {
                        for item in bits(!filled) {
                            within = within & simd.load(&planes[item % 64]);
                        }
                    }
                    within.store()
                });
                for parent in transpose::lanes(within).map(|lane| states[lane]) {
                    let row = (kind, std::array::from_fn(|word| items[word] ^ parent[word]));
                    for &id in self.rows.get(&row).into_iter().flatten() {
                        self.graph.link((bucket, parent), id, child);
                    }
                }
            }
        }
    }
}
