//! Counts or lists one job after another on the calling thread.

use std::sync::OnceLock;

use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::kernel::{BITSET, SPARSE};
use crate::method::{
    Counts, Crew, Disk, Halt, Lister, Means, Search, Shared, Tally, Visit, Watcher,
};
use crate::work::{Part, Work};

/// What the workers of one run share. No table outlives it.
pub struct Tables<'a> {
    pub work: &'a Work,
    /// For all workers together.
    means: Means<'a>,
    threads: usize,
    /// At the first part of each kernel.
    shared: Vec<OnceLock<Option<Box<dyn Shared>>>>,
}

impl<'a> Tables<'a> {
    /// For `threads` workers that share `memory` bytes.
    pub fn new(work: &'a Work, isa: Isa, memory: u64, threads: usize, crew: &'a dyn Crew) -> Self {
        let means = Means { isa, memory, nanos: work.nanos(), crew, shared: None, disk: None };
        Self {
            work,
            means,
            threads,
            shared: work.parts().iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Lets states wait on `disk` when the memory is full.
    #[must_use]
    pub fn with_disk(self, disk: Option<&'a dyn Disk>) -> Self {
        Self { means: Means { disk, ..self.means }, ..self }
    }

    pub fn memory(&self) -> u64 {
        self.means.memory
    }

    /// Makes the shared tables, still empty.
    pub fn lay_out(&self) {
        (0..self.shared.len()).for_each(|part| _ = self.shared(part));
    }

    /// Fills the shared tables on this thread, which the workers otherwise do together.
    pub fn build(&self, cancel: &Cancel, done: &mut dyn FnMut(usize)) {
        let shared = self.shared.iter().filter_map(|shared| shared.get()?.as_ref());
        shared.for_each(|shared| shared.build(self.means.isa, cancel, done));
    }

    fn shared(&self, part: usize) -> Option<&dyn Shared> {
        let (parts, method) = (self.work.parts(), self.work.parts()[part].method);
        let is_alike = |other: &Part| other.method.name() == method.name();
        let make = || {
            let alike = parts.iter().filter(|part| is_alike(part));
            method.shared(&alike.map(|part| &*part.cover).collect::<Vec<&Cover>>(), self.means)
        };
        self.shared[parts.iter().position(is_alike)?].get_or_init(make).as_deref()
    }

    /// What one job of `part` may spend.
    pub fn means(&self, part: usize) -> Means<'_> {
        // The jobs of a kernel that shares its states run one at a time, unless they need little memory.
        let at_once = if self.work.parts()[part].method.shares_states() { 1 } else { self.threads };
        Means {
            memory: self.means.memory / at_once as u64,
            nanos: self.means.nanos / self.shared.len() as u128,
            shared: self.shared(part),
            ..self.means
        }
    }
}

/// One thread's kernel, which keeps its tables while the jobs stay in one part.
pub struct Worker<'a> {
    tables: &'a Tables<'a>,
    search: Option<(usize, Box<dyn Search + 'a>)>,
    lister: Option<(usize, Box<dyn Lister + 'a>)>,
}

impl<'a> Worker<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        Self { tables, search: None, lister: None }
    }

    /// Makes the next count begin as if the last had been in another part.
    pub fn leave_part(&mut self) {
        self.search.iter_mut().for_each(|(kept, _)| *kept = usize::MAX);
    }

    /// Counts the packings of a part that hold one of the lists of rows in `units`.
    pub fn count(
        &mut self,
        part: usize,
        units: &[&[RowId]],
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Counts, Halt> {
        let (tables, Part { cover, method, .. }) = (self.tables, &self.tables.work.parts()[part]);
        if cover.tallied.is_some() && !method.tallies() {
            return self.tally(part, units, cancel);
        }
        if let Some((kept, search)) = &mut self.search
            && *kept != part
            && search.turn_to(cover)
        {
            *kept = part;
        }
        let prepare = || method.search(cover, tables.means(part));
        reuse(&mut self.search, part, prepare, |search| {
            search.count_watched(units, cancel, watcher)
        })
    }

    /// Counts by listing. No listing lasts long enough to fill a counter.
    fn tally(&mut self, part: usize, units: &[&[RowId]], cancel: &Cancel) -> Result<Counts, Halt> {
        let cover = &self.tables.work.parts()[part].cover;
        let mut by_copies = Vec::<u128>::new();
        let Tally { nodes, .. } = self.list(part, units, cancel, &mut |rows| {
            let copies: u32 = rows.iter().map(|&id| cover.tally_of(&cover.row(id))).sum();
            by_copies.resize(by_copies.len().max(copies as usize + 1), 0);
            by_copies[copies as usize] += 1;
        })?;
        Ok(Counts { by_copies: by_copies.into_iter().map(Into::into).collect(), nodes })
    }

    /// Shows those packings to `visit`, one unit after another.
    pub fn list(
        &mut self,
        part: usize,
        units: &[&[RowId]],
        cancel: &Cancel,
        visit: Visit,
    ) -> Result<Tally, Halt> {
        let (tables, Part { cover, method, .. }) = (self.tables, &self.tables.work.parts()[part]);
        let prepare = || {
            let plain = if cover.paint_count() > 0 { BITSET } else { SPARSE };
            let lister =
                [*method, plain].iter().find_map(|it| it.lister(cover, tables.means(part)));
            lister.expect("the plain kernels list every cover that they take")
        };
        reuse(&mut self.lister, part, prepare, |lister| lister.list(units, cancel, visit))
    }
}

/// Runs `job` with the `kept` tables if they are of this part. A halt leaves none.
fn reuse<T, R>(
    kept: &mut Option<(usize, T)>,
    part: usize,
    prepare: impl FnOnce() -> T,
    job: impl FnOnce(&mut T) -> Result<R, Halt>,
) -> Result<R, Halt> {
    kept.take_if(|(other, _)| *other != part);
    job(&mut kept.get_or_insert_with(|| (part, prepare())).1).inspect_err(|_| *kept = None)
}
