//! Most-constrained-first search over lists of the rows that still fit.
//!
//! Each node filters its parent's lists, one a piece and the shortest first, so the lists shrink
//! fast and most dead ends show after a few rows. Holes are never placed: they are what is left.

mod small;

use std::ops::Range;

use crate::bits::mask::{Cells, Counts};
use crate::bits::simd::Isa;
use crate::bits::simd::{self, Simd, WithSimd, vectorised};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Full, Halt, Lister, Means, Method, Search, Tally, Visit};
use crate::needs::Need;
use crate::tree::Branching;

pub static SPARSE: &dyn Method = &SparseMethod;

struct SparseMethod;

impl Method for SparseMethod {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Holes, Need::Ranges, Need::TiedRows]
    }

    fn branching(&self) -> Branching {
        Branching::TightestRequired
    }

    fn cost(&self, cover: &Cover) -> Cost {
        let row_picos = 1000 * (2 + cover.cell_count().div_ceil(64) as u128 / 4);
        Cost { node: 120, row_picos, tables: 0 }
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        if small::suits(cover) {
            small::prepare(cover, means.isa)
        } else {
            prepare(cover, means.isa)
        }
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
            match self.0.cell_count() {
                0..=64 => Box::new(Sparse::<S, 1, false>::new(self.0, simd)),
                65..=128 => Box::new(Sparse::<S, 2, false>::new(self.0, simd)),
                129..=256 => Box::new(Sparse::<S, 4, false>::new(self.0, simd)),
                257..=512 => Box::new(Sparse::<S, 8, false>::new(self.0, simd)),
                _ => Box::new(Sparse::<S, 8, true>::new(self.0, simd)),
            }
        }
    }
    simd::dispatch(isa, Prepare(cover))
}

/// The rows of one piece that fit: a stretch of `Sparse::rows`.
#[derive(Clone, Copy)]
struct List {
    piece: u32,
    start: u32,
    end: u32,
}

impl List {
    fn len(self) -> u32 {
        self.end - self.start
    }
}

/// How a node divides its packings.
#[derive(Clone, Copy)]
enum Branch {
    /// By the row that covers this cell.
    Cell(usize),
    /// By the first row used of the shortest list whose piece must come.
    Piece(usize),
    /// By the first row used of any list, or none: nothing more has to come.
    Extras,
}

/// A set of cells is one block of `W` words or, if `WIDE`, as many blocks as it takes.
struct Sparse<'a, S, const W: usize, const WIDE: bool> {
    simd: S,
    cover: &'a Cover,
    blocks: usize,
    /// The set of each row, one after the other.
    masks: Vec<Cells<W>>,
    optional: Vec<Cells<W>>,
    open: Vec<Cells<W>>,
    single_rows: bool,
    /// The lists of all nodes on the path, one node after the other, and their rows likewise.
    lists: Vec<List>,
    rows: Vec<u32>,
    used: Vec<u32>,
    path: Vec<RowId>,
    /// How many more cells may stay empty.
    holes: u32,
    tally: Tally,
}

struct Context<'c, 'v> {
    cancel: &'c Cancel,
    visit: Option<Visit<'v>>,
}

impl<'a, S: Simd, const W: usize, const WIDE: bool> Sparse<'a, S, W, WIDE> {
    fn new(cover: &'a Cover, simd: S) -> Self {
        let blocks = cover.cell_count().div_ceil(64 * W).max(1);
        let mut masks = vec![Cells::NONE; blocks * cover.row_count()];
        let mut optional = vec![Cells::NONE; blocks];
        for (id, mask) in cover.ids().zip(masks.chunks_mut(blocks)) {
            let row = cover.row(id);
            for &cell in row.cells {
                insert(mask, cell.into());
                if Some(row.piece) == cover.hole {
                    insert(&mut optional, cell.into());
                }
            }
        }
        let (open, lists, rows, used, path, holes, tally) = Default::default();
        let single_rows = cover.has_single_rows();
        Self {
            simd,
            cover,
            blocks,
            masks,
            optional,
            open,
            single_rows,
            lists,
            rows,
            used,
            path,
            holes,
            tally,
        }
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        if WIDE { self.blocks } else { 1 }
    }

    #[inline(always)]
    fn open_cells(&self) -> u32 {
        self.open[..self.blocks()].iter().map(Cells::len).sum()
    }

    /// Fills the cells of a row, or opens them again.
    #[inline(always)]
    fn toggle(&mut self, id: u32) {
        for block in 0..self.blocks() {
            self.open[block] = self.open[block] ^ self.masks[id as usize * self.blocks() + block];
        }
    }

    /// Searches the node that has just been filled in. Its parent's lists are `parent`, and their rows end at `top`.
    #[inline(never)]
    fn search(
        &mut self,
        parent: Range<usize>,
        top: usize,
        context: &mut Context,
    ) -> Result<(), Halt> {
        vectorised!(self.simd, {
            let first = parent.end;
            self.tally.nodes += 1;
            if let Some(below) = self.narrow(parent, top) {
                // Short lists need only low counts.
                let branch = if below - top < 128 {
                    self.choose::<3>(first, top..below)
                } else {
                    self.choose::<8>(first, top..below)
                };
                if let Some(branch) = branch {
                    self.branch_out(first, below, branch, context)?;
                }
            }
            self.lists.truncate(first);
            Ok(())
        })
    }

    /// Makes a node's lists from its parent's. Gives the end of their rows, unless a piece that must come cannot.
    #[inline(always)]
    fn narrow(&mut self, parent: Range<usize>, mut top: usize) -> Option<usize> {
        if self.rows.len() < 2 * top {
            self.rows.resize(2 * top, 0);
        }
        let (blocks, mut volume_due) = (self.blocks(), 0);
        let (masks, filled) = (&self.masks[..], !self.open[0]);
        for index in parent {
            let List { piece, start, end } = self.lists[index];
            let (quota, used) = (self.cover.quotas[piece as usize], self.used[piece as usize]);
            if used == quota.max {
                continue;
            }
            let (above, below) = self.rows.split_at_mut(top);
            let mut kept = 0;
            for &id in &above[start as usize..end as usize] {
                below[kept] = id;
                kept += usize::from(!masks[id as usize * blocks].meets(&filled));
            }
            for block in 1..blocks {
                let filled = !self.open[block];
                kept = keep(&mut below[..kept], |id| {
                    !masks[id as usize * blocks + block].meets(&filled)
                });
            }
            if !self.single_rows {
                kept = keep(&mut below[..kept], |id| {
                    self.cover.row(RowId(id)).copies <= quota.max - used
                });
            }
            if kept > 0 {
                self.lists.push(List { piece, start: top as u32, end: (top + kept) as u32 });
                top += kept;
                volume_due += quota.min.saturating_sub(used) * quota.size;
            } else if used < quota.min {
                return None;
            }
        }
        (volume_due <= self.open_cells()).then_some(top)
    }

    /// Picks the tightest cell or piece, unless too many cells cannot be covered.
    #[inline(always)]
    fn choose<const BITS: usize>(&mut self, first: usize, rows: Range<usize>) -> Option<Branch> {
        let (mut holes, mut required, mut optional) = (0, (u32::MAX, 0), (u32::MAX, 0));
        for block in 0..self.blocks() {
            let mut counts = Counts::<W, BITS>::new();
            for &id in &self.rows[rows.clone()] {
                counts.add(self.masks[id as usize * self.blocks() + block]);
            }
            let (open, may_stay) = (self.open[block], self.optional[block]);
            let unreachable = open & !counts.nonzero();
            holes += unreachable.len();
            if holes > self.holes || unreachable.meets(&!may_stay) {
                return None;
            }
            required = required.min(counts.least(open & !may_stay, block));
            if !may_stay.is_empty() {
                optional = optional.min(counts.least(open & may_stay & !unreachable, block));
            }
        }
        // Once the holes are spent, every other cell must be filled.
        let (fewest, cell) = if holes == self.holes { required.min(optional) } else { required };

        sort_by_length(&mut self.lists[first..]);
        let must_come = |piece: usize| self.used[piece] < self.cover.quotas[piece].min;
        Some(
            match (first..self.lists.len()).find(|&list| must_come(self.lists[list].piece as usize))
            {
                Some(list) if self.lists[list].len() <= fewest => Branch::Piece(list),
                _ if fewest < u32::MAX => Branch::Cell(cell),
                _ => Branch::Extras,
            },
        )
    }

    #[inline(always)]
    fn branch_out(
        &mut self,
        first: usize,
        top: usize,
        branch: Branch,
        context: &mut Context,
    ) -> Result<(), Halt> {
        if context.cancel.glance() {
            return Err(Halt::Cancelled);
        }
        if matches!(branch, Branch::Extras) && self.open_cells() <= self.holes {
            self.tally.packings += 1;
            context.visit.iter_mut().for_each(|visit| visit(&self.path));
        }
        let lists = first..self.lists.len();
        for list in if let Branch::Piece(list) = branch { list..list + 1 } else { lists.clone() } {
            let List { piece, start, end } = self.lists[list];
            for position in start..end {
                let id = self.rows[position as usize];
                if let Branch::Cell(cell) = branch {
                    let block = if WIDE { cell / (64 * W) } else { 0 };
                    if !self.masks[id as usize * self.blocks() + block].has(cell) {
                        continue;
                    }
                } else {
                    // Copies are interchangeable: the later ones lie on later rows.
                    self.lists[list].start = position + 1;
                }
                let copies = if self.single_rows { 1 } else { self.cover.row(RowId(id)).copies };
                self.used[piece as usize] += copies;
                self.toggle(id);
                self.path.push(RowId(id));
                self.search(lists.clone(), top, context)?;
                self.path.pop();
                self.toggle(id);
                self.used[piece as usize] -= copies;
            }
        }
        Ok(())
    }
}

/// The lists arrive nearly sorted, in their parent's order.
#[inline(always)]
fn sort_by_length(lists: &mut [List]) {
    for next in 1..lists.len() {
        let (list, mut place) = (lists[next], next);
        while place > 0 && lists[place - 1].len() > list.len() {
            lists[place] = lists[place - 1];
            place -= 1;
        }
        lists[place] = list;
    }
}

fn insert<const W: usize>(blocks: &mut [Cells<W>], cell: usize) {
    blocks[cell / (64 * W)].insert(cell % (64 * W));
}

/// Moves the ids that pass to the front, and counts them.
#[inline(always)]
fn keep(ids: &mut [u32], passes: impl Fn(u32) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..ids.len() {
        ids[kept] = ids[index];
        kept += usize::from(passes(ids[index]));
    }
    kept
}

impl<S: Simd, const W: usize, const WIDE: bool> Sparse<'_, S, W, WIDE> {
    fn run(&mut self, units: &[&[RowId]], mut context: Context) -> Result<Tally, Halt> {
        units.iter().try_for_each(|unit| self.start(unit, &mut context))?;
        Ok(std::mem::take(&mut self.tally))
    }

    fn start(&mut self, unit: &[RowId], context: &mut Context) -> Result<(), Halt> {
        let cover = self.cover;
        self.open = vec![Cells::NONE; self.blocks];
        (0..cover.cell_count()).for_each(|cell| insert(&mut self.open, cell));
        self.used = vec![0; cover.quotas.len()];
        for &id in unit {
            self.toggle(id.0);
            self.used[cover.row(id).piece] += cover.row(id).copies;
        }
        self.path = unit.to_vec();
        self.holes = cover.hole.map_or(0, |hole| cover.quotas[hole].max - self.used[hole]);

        if self.lists.is_empty() {
            self.rows.extend(0..cover.row_count() as u32);
            for piece in (0..cover.quotas.len()).filter(|&piece| Some(piece) != cover.hole) {
                let Range { start, end } = cover.span_of(piece);
                self.lists.push(List { piece: piece as u32, start, end });
            }
        }
        self.search(0..self.lists.len(), cover.row_count(), context)
    }
}

impl<S: Simd, const W: usize, const WIDE: bool> Search for Sparse<'_, S, W, WIDE> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.run(units, Context { cancel, visit: None })
    }
}

impl<S: Simd, const W: usize, const WIDE: bool> Lister for Sparse<'_, S, W, WIDE> {
    fn list(&mut self, units: &[&[RowId]], cancel: &Cancel, visit: Visit) -> Result<Tally, Halt> {
        self.run(units, Context { cancel, visit: Some(visit) })
    }
}
