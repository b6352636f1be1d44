//! What a kernel has to offer, and what it is given.

use std::any::Any;
use std::io::{self, Read, Seek, Write};

use num_bigint::BigUint;

use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::needs::Need;
use crate::tree::{Branching, TreeSize};

/// A kernel: its limits, its branching, its cost and its searches.
///
/// Times are in nanoseconds on a nominal machine, a 2 GHz Skylake with AVX-512. They are integers,
/// so that a plan is the same on every machine.
pub trait Method: Sync {
    fn name(&self) -> &'static str;

    /// The needs that it can meet. A cover with any other is refused.
    fn abilities(&self) -> &'static [Need];

    /// What it asks of the size or form of such a cover and `cover` lacks, if anything.
    fn limit(&self, _cover: &Cover) -> Option<&'static str> {
        None
    }

    fn branching(&self) -> Branching;

    fn opening(&self) -> Opening {
        Opening::IfSymmetric
    }

    fn cost(&self, cover: &Cover) -> Cost;

    /// The time for each of `covers`. `size` samples the trees when it is first asked for one.
    fn nanos(&self, covers: &[&Cover], size: &dyn Fn(usize) -> TreeSize, _: &Cancel) -> Vec<u128> {
        let time = |(index, cover): (usize, &&Cover)| self.cost(cover).of(size(index));
        covers.iter().enumerate().map(time).collect()
    }

    /// What its first forecast of [`nanos`](Self::nanos) takes.
    fn forecast_nanos(&self, cover: &Cover) -> u128 {
        cover.most_rows() as u128 * (350_000 + 6 * cover.entry_count() as u128)
    }

    /// The least and the most that a search is likely to take, if the first forecast gave `nanos`.
    fn doubt(&self, nanos: u128) -> (u128, u128) {
        (nanos / 3 * 2, (nanos / 2).saturating_mul(3))
    }

    /// Whether the search of a unit gains from that of others, so that their times do not add up.
    /// A part is then not split: it is one job, for the whole crew and all the memory.
    fn shares_states(&self) -> bool {
        false
    }

    /// Whether it never meets a packing, so that its time tells nothing of a listing's.
    fn only_counts(&self) -> bool {
        false
    }

    /// Whether its count tells the packings apart by their [tallied](Cover::tallied) copies.
    fn tallies(&self) -> bool {
        false
    }

    /// Whether the instruction set matters to it.
    fn is_vectorised(&self) -> bool {
        false
    }

    /// The least units to split each part into.
    fn least_units(&self) -> usize {
        0
    }

    /// The rows of about `wanted` units, if the kernel has a way of its own to split.
    fn units(&self, _cover: &Cover, _wanted: usize) -> Option<Vec<Vec<RowId>>> {
        None
    }

    /// For a kernel that counts many units together: the time below which a job is wasteful.
    fn shortest_job_nanos(&self) -> Option<u128> {
        None
    }

    /// Tables for all workers and for all of the kernel's parts, which are `covers`.
    fn shared(&self, _covers: &[&Cover], _means: Means) -> Option<Box<dyn Shared>> {
        None
    }

    /// Builds the tables for a cover that the kernel has no objection to.
    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a>;

    /// The same for listing, if the kernel can.
    fn lister<'a>(&self, _cover: &'a Cover, _means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        None
    }

    /// The rows in the order in which its lister tries them on all of `cover`, if that is one of its own.
    /// It decides which image of a solution is listed. Take-apart checkpoints rely on that choice,
    /// so a kernel that serves them must have none.
    fn listing_order(&self, _cover: &Cover) -> Vec<RowId> {
        Vec::new()
    }
}

impl dyn Method + '_ {
    /// What the kernel must be given and `cover` is not, if anything.
    pub fn objection(&self, cover: &Cover) -> Option<&'static str> {
        let unmet = cover.needs().find(|need| !self.abilities().contains(need));
        unmet.map(Need::lacking).or_else(|| self.limit(cover))
    }
}

/// When the piece or cell that breaks a target's symmetry is placed before the search starts,
/// which makes a part of each of its orbits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Always, and no symmetry is carried down: the contest's way.
    Always,
    /// If it has few orbits. Its rows then drop out of the tables, which pays in a long search.
    IfFew,
    /// Only where a symmetry fixes it, to carry that down. The other orbits share their tables.
    IfSymmetric,
    /// Never: kept together, the orbits share their remainders.
    Never,
}

/// What a kernel spends on one cover.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub node: u128,
    /// At each node, for each row that fitted its parent. It alone is in picoseconds.
    pub row_picos: u128,
    pub tables: u128,
}

impl Cost {
    pub fn of(self, size: TreeSize) -> u128 {
        let (nodes, rows) =
            (size.nodes.saturating_mul(self.node), size.rows.saturating_mul(self.row_picos) / 1000);
        nodes.saturating_add(rows).saturating_add(self.tables)
    }
}

/// What a kernel may spend, and what it has to expect.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub isa: Isa,
    pub memory: u64,
    /// The estimated time of the search, which tells how large tables are worth building.
    pub nanos: u128,
    pub crew: &'a dyn Crew,
    pub shared: Option<&'a dyn Shared>,
    pub disk: Option<&'a dyn Disk>,
}

/// A place for the states that the memory has no room for.
pub trait Disk: Sync {
    /// An empty file, which is gone once it is dropped.
    fn file(&self) -> io::Result<Box<dyn Scratch>>;
    /// What to tell the user of an error in one of its files.
    fn complaint(&self, error: &io::Error) -> String;
}

/// A file of a [`Disk`].
pub trait Scratch: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Scratch for T {}

/// The workers that a job can ask for help. Only those that have no job of their own come.
pub trait Crew: Sync {
    fn size(&self) -> usize;
    /// Calls `task` with each number below `count`, and returns when all are done. A task must not
    /// wait for another.
    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync));
}

/// The calling thread as a crew.
pub struct Alone;

impl Crew for Alone {
    fn size(&self) -> usize {
        1
    }

    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(task);
    }
}

/// Tables that the workers fill together, each before its first search.
pub trait Shared: Any + Send + Sync {
    /// Fills them on this thread alone. After each task that one worker would take, `done` gets
    /// its stage. A stage needs the results of the one before.
    fn build(&self, isa: Isa, cancel: &Cancel, done: &mut dyn FnMut(usize));
}

/// What a search found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub packings: u128,
    /// The states that the kernel looked at.
    pub nodes: u64,
}

/// Why a search ended early. It must not be used again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    Overflow,
    /// With the [complaint](Disk::complaint).
    Disk(String),
}

/// What a search found, however much that is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// By the number of [tallied](Cover::tallied) copies, which is zero if there is no tally.
    pub by_copies: Vec<BigUint>,
    /// The states that the kernel looked at.
    pub nodes: u64,
}

impl Counts {
    pub fn add(&mut self, copies: u32, packings: impl Into<BigUint>) {
        let copies = copies as usize;
        self.by_copies.resize(self.by_copies.len().max(copies + 1), BigUint::ZERO);
        self.by_copies[copies] += packings.into();
    }

    pub fn packings(&self) -> BigUint {
        self.by_copies.iter().sum()
    }

    pub(crate) fn narrowed(self) -> Result<Tally, Halt> {
        let packings = self.packings().try_into().map_err(|_| Halt::Overflow)?;
        Ok(Tally { packings, nodes: self.nodes })
    }
}

/// The number with these limbs, the lowest first.
pub(crate) fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// A kernel with its tables for one cover.
pub trait Search {
    /// Counts the packings of all `units` together.
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt>;

    /// The same for any number. A kernel whose jobs cannot be kept short shows
    /// its stages to `watcher`.
    fn count_watched(
        &mut self,
        units: &[&[RowId]],
        cancel: &Cancel,
        _watcher: &mut dyn Watcher,
    ) -> Result<Counts, Halt> {
        let Tally { packings, nodes } = self.count(units, cancel)?;
        Ok(Counts { by_copies: vec![packings.into()], nodes })
    }

    /// Goes on with another part, if that has tables among the shared ones. Gives whether it has.
    fn turn_to(&mut self, _cover: &Cover) -> bool {
        false
    }
}

/// A job at a point from which it can go on.
pub trait Stage {
    /// The share of its work that is done. It may fall.
    fn share(&self) -> f64;
    /// About how much [`save`](Self::save) gives.
    fn bytes(&self) -> u64;
    /// Gives `out` all that the job has done, as words.
    fn save(&self, out: &mut dyn FnMut(&[u64]));
}

/// Follows one job. `()` takes no notice.
pub trait Watcher {
    /// The words of an earlier stage of the same job, to go on from.
    fn saved(&mut self) -> Option<Box<dyn Iterator<Item = u64>>> {
        None
    }

    /// Is called very often. The last stage of a job that was cancelled is `halted`.
    fn reached(&mut self, _stage: &dyn Stage, _halted: bool) {}

    /// The same for a job that cannot be saved, and has done this share of its work.
    fn moved(&mut self, _share: f64) {}
}

impl Watcher for () {}

/// Gets the rows of each packing. Holes may be left out.
pub type Visit<'v> = &'v mut dyn FnMut(&[RowId]);

/// A kernel that shows what it finds.
pub trait Lister {
    /// Visits the packings of one unit after another. Their order depends on nothing but the cover and the unit.
    fn list(&mut self, units: &[&[RowId]], cancel: &Cancel, visit: Visit) -> Result<Tally, Halt>;
}

/// A kernel that does both.
pub trait Full: Search + Lister {}

impl<T: Search + Lister> Full for T {}
