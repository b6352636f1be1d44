//! The states that lead to a packing, and the rows between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::cover::{Cover, RowId};

/// A bucket's number and the filled items.
pub type State<const W: usize> = (u32, [u64; W]);

/// The marks fit the first-level cache.
const MARK_WORDS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: u32,
    row: RowId,
    to: u32,
}

pub struct Graph<const W: usize> {
    numbers: FxHashMap<State<W>, u32>,
    /// Two bits for each state, which answer for nearly all others that they are missing.
    marks: Box<[u64; MARK_WORDS]>,
    edges: Vec<Edge>,
    /// By state, once settled: its edges, and its paths to a packing.
    ways: Vec<(Range<usize>, u64)>,
}

impl<const W: usize> Graph<W> {
    pub fn new() -> Self {
        let (numbers, edges, ways) = Default::default();
        Self { numbers, marks: Box::new([0; _]), edges, ways }
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.marks.fill(0);
        self.edges.clear();
    }

    #[inline(always)]
    fn mark((bucket, items): &State<W>) -> (usize, u64) {
        let mix = |hash: u64, word: &u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = items.iter().fold(u64::from(*bucket) << 20, mix);
        let word = hash >> (64 - MARK_WORDS.ilog2());
        (word as usize, 1 << (hash >> 46 & 63) | 1 << (hash >> 40 & 63))
    }

    pub fn add(&mut self, state: State<W>) -> u32 {
        let ((word, bits), next) = (Self::mark(&state), self.numbers.len() as u32);
        self.marks[word] |= bits;
        *self.numbers.entry(state).or_insert(next)
    }

    #[inline(always)]
    pub fn find(&self, state: &State<W>) -> Option<u32> {
        let (word, bits) = Self::mark(state);
        (!self.marks[word] & bits == 0).then(|| self.numbers.get(state).copied())?
    }

    pub fn link(&mut self, parent: State<W>, row: RowId, to: u32) {
        let from = self.add(parent);
        self.edges.push(Edge { from, row, to });
    }

    /// Leaves each packing one path from each state.
    pub fn settle(&mut self, cover: &Cover) {
        self.edges.sort_unstable();
        self.edges.dedup();
        self.ways.clear();
        self.ways.resize(self.numbers.len(), (0..0, 1));
        let mut start = 0;
        for edges in self.edges.chunk_by(|a, b| a.from == b.from) {
            self.ways[edges[0].from as usize] = (start..start + edges.len(), 0);
            start += edges.len();
        }
        (0..self.ways.len()).for_each(|state| _ = self.count_ways(cover, state));
    }

    /// A child may differ by one row from a state that is not its parent, which makes an edge that
    /// the search did not take. The edges on any one item give distinct packings, and those on the
    /// item that the search branched on give all. So the item with the most is kept.
    fn count_ways(&mut self, cover: &Cover, state: usize) -> u64 {
        let (span, ways) = self.ways[state].clone();
        if ways > 0 {
            return ways;
        }
        span.clone().for_each(|edge| _ = self.count_ways(cover, self.edges[edge].to as usize));
        let (edges, below) = (&mut self.edges[span.clone()], &self.ways);
        let covers = |edge: &Edge, item| items(cover, edge.row).any(|own| own == item);
        let ways_on = |edges: &[Edge], item| -> u64 {
            let on_item = edges.iter().filter(|edge| covers(edge, item));
            on_item.map(|edge| below[edge.to as usize].1).sum()
        };
        let is_common = |&item: &_| edges[1..].iter().all(|edge| covers(edge, item));
        let all = || edges.iter().flat_map(|edge| items(cover, edge.row));
        let common = items(cover, edges[0].row).find(is_common);
        let best = common.or_else(|| all().max_by_key(|&item| ways_on(edges, item)));
        let best = best.expect("a row has cells");
        edges.sort_unstable_by_key(|edge| !covers(edge, best));
        let (kept, ways) = (edges.partition_point(|edge| covers(edge, best)), ways_on(edges, best));
        self.ways[state] = (span.start..span.start + kept, ways);
        ways
    }

    /// Visits the rows of each way from `state` to a packing.
    pub fn paths(&self, state: &State<W>, visit: &mut impl FnMut(&[RowId])) {
        if let Some(number) = self.find(state) {
            self.follow(number, &mut Vec::new(), visit);
        }
    }

    fn follow(&self, state: u32, path: &mut Vec<RowId>, visit: &mut impl FnMut(&[RowId])) {
        let edges = &self.edges[self.ways[state as usize].0.clone()];
        if edges.is_empty() {
            visit(path);
        }
        for edge in edges {
            path.push(edge.row);
            self.follow(edge.to, path, visit);
            path.pop();
        }
    }
}

/// What no other row of a packing can share with this one: its cells, and a piece that has no copies.
fn items(cover: &Cover, id: RowId) -> impl Iterator<Item = usize> {
    let row = cover.row(id);
    let piece = (cover.quotas[row.piece].max == 1).then_some(cover.cell_count() + row.piece);
    row.cells.iter().map(|&cell| usize::from(cell)).chain(piece)
}
