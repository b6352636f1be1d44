//! A state of a search, and the choice that a kernel makes there.

use super::demands::{self, Ledger};
use crate::cover::{Cover, RowId};

/// The item that a kernel covers next.
#[derive(Clone, Copy)]
pub enum Branching {
    /// The first open cell.
    FirstCell,
    /// The cell that a rule picks by the filled cells alone.
    Rule(fn(&Cover, &[bool]) -> usize),
    /// The cell or piece with the fewest rows.
    Tightest,
    /// The same, but cells that may stay empty come last.
    TightestRequired,
}

/// A state of the search.
#[derive(Clone)]
pub struct Node {
    pub placed: Vec<RowId>,
    /// The rows that still fit.
    pub live: Vec<RowId>,
    pub filled: Vec<bool>,
    pub used: Vec<u32>,
}

/// What lies below a node.
#[derive(Debug, PartialEq, Eq)]
pub enum Fork {
    /// Nothing to choose: the node is a packing.
    Packing,
    /// Every packing below holds exactly one of these rows.
    Choose(Vec<RowId>),
}

/// A kernel's search tree, for forks at many nodes that are known by their rows alone.
pub struct Tree<'a> {
    cover: &'a Cover,
    branching: Branching,
    root: Node,
    /// A rule picks its cell without looking at rows, so only that cell's need sifting.
    rows_by_cell: Option<Vec<Vec<RowId>>>,
}

impl<'a> Tree<'a> {
    pub fn new(cover: &'a Cover, branching: Branching) -> Self {
        let mut root = Node::root(cover);
        let rows_by_cell = matches!(branching, Branching::Rule(_)).then(|| {
            let mut rows = vec![Vec::new(); cover.cell_count()];
            for id in root.live.drain(..) {
                cover.row(id).cells.iter().for_each(|&cell| rows[usize::from(cell)].push(id));
            }
            rows
        });
        Self { cover, branching, root, rows_by_cell }
    }

    pub fn fork_below(&self, placed: &[RowId]) -> Fork {
        let mut node = self.root.after(self.cover, placed);
        match (&self.rows_by_cell, self.branching) {
            (Some(rows), Branching::Rule(rule)) if node.filled.contains(&false) => {
                node.live.clone_from(&rows[rule(self.cover, &node.filled)]);
                Fork::Choose(node.after(self.cover, &[]).live)
            }
            _ => node.fork(self.cover, self.branching),
        }
    }
}

impl Node {
    pub fn root(cover: &Cover) -> Self {
        Self {
            placed: Vec::new(),
            live: cover.ids().collect(),
            filled: vec![false; cover.cell_count()],
            used: vec![0; cover.quotas.len()],
        }
    }

    pub fn after(&self, cover: &Cover, rows: &[RowId]) -> Self {
        let (mut filled, mut used) = (self.filled.clone(), self.used.clone());
        for row in rows.iter().map(|&id| cover.row(id)) {
            row.cells.iter().for_each(|&cell| filled[usize::from(cell)] = true);
            used[row.piece] += row.copies;
        }
        let mut live = self.live.clone();
        let mut kept = 0;
        for &id in &self.live {
            let row = cover.row(id);
            let blocked = used[row.piece] + row.copies > cover.quotas[row.piece].max;
            live[kept] = id;
            kept += usize::from(
                !row.cells.iter().fold(blocked, |any, &cell| any | filled[usize::from(cell)]),
            );
        }
        live.truncate(kept);
        cover.retain_agreeing(&mut live, rows);
        let placed = [&self.placed, rows].concat();
        if !cover.demands.is_empty() {
            let ledger = Ledger::of(cover, &placed);
            live.retain(|&id| ledger.allows(cover, id));
        }
        Self { placed, live, filled, used }
    }

    pub fn fork(&self, cover: &Cover, branching: Branching) -> Fork {
        if let Some(fork) =
            (!cover.demands.is_empty()).then(|| demands::fork(cover, self)).flatten()
        {
            return fork;
        }
        let lacking = |piece: usize| cover.quotas[piece].min.saturating_sub(self.used[piece]);
        let Some(first_open) = self.filled.iter().position(|filled| !filled) else {
            let met = (0..self.used.len()).all(|piece| lacking(piece) == 0);
            return if met { Fork::Packing } else { Fork::Choose(Vec::new()) };
        };
        match branching {
            Branching::FirstCell => self.covering(cover, first_open),
            Branching::Rule(rule) => self.covering(cover, rule(cover, &self.filled)),
            Branching::Tightest => self.tightest(cover, false),
            Branching::TightestRequired => self.tightest(cover, true),
        }
    }

    fn covering(&self, cover: &Cover, cell: usize) -> Fork {
        Fork::Choose(
            self.live
                .iter()
                .copied()
                .filter(|&id| cover.row(id).cells.contains(&(cell as _)))
                .collect(),
        )
    }

    /// The cell or piece with the fewest rows. Cells that may stay empty come last if `holes_last`.
    fn tightest(&self, cover: &Cover, holes_last: bool) -> Fork {
        let mut of_cell = vec![0_u32; self.filled.len()];
        let mut of_piece = vec![0_u32; self.used.len()];
        let last = if holes_last { 1 << 24 } else { 1 };
        for row in self.live.iter().map(|&id| cover.row(id)) {
            let weight = if Some(row.piece) == cover.hole { last } else { 1 };
            row.cells.iter().for_each(|&cell| of_cell[usize::from(cell)] += weight);
            of_piece[row.piece] += 1;
        }
        // A cell that can only stay empty tells nothing: leave it until there is no other.
        let rank = |cell: usize| {
            if holes_last && of_cell[cell] == last { u32::MAX } else { of_cell[cell] }
        };
        let cell = (0..of_cell.len())
            .filter(|&cell| !self.filled[cell])
            .min_by_key(|&cell| rank(cell))
            .unwrap_or(0);

        let must_come = |piece: usize| self.used[piece] < cover.quotas[piece].min;
        let comes_once = |piece: usize| self.used[piece] + 1 == cover.quotas[piece].max;
        let piece = (0..of_piece.len())
            .filter(|&piece| must_come(piece) && (comes_once(piece) || of_piece[piece] == 0))
            .min_by_key(|&piece| of_piece[piece]);
        match piece.filter(|&piece| of_piece[piece] < rank(cell)) {
            Some(piece) => Fork::Choose(
                self.live.iter().copied().filter(|&id| cover.row(id).piece == piece).collect(),
            ),
            None if rank(cell) == u32::MAX => {
                let empty = self.filled.iter().filter(|filled| !**filled).count() as u32;
                let fits = cover
                    .hole
                    .is_some_and(|hole| self.used[hole] + empty <= cover.quotas[hole].max);
                let met =
                    (0..of_piece.len()).all(|piece| Some(piece) == cover.hole || !must_come(piece));
                if fits && met { Fork::Packing } else { Fork::Choose(Vec::new()) }
            }
            None => self.covering(cover, cell),
        }
    }
}
