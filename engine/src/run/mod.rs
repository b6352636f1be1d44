//! Runs a plan's work, on the calling thread or on the host's pool.

pub(crate) mod counter;
pub(crate) mod examine;
pub(crate) mod executor;
pub(crate) mod ledger;
pub(crate) mod resume;
pub(crate) mod runs;
mod stages;

use std::io;
use std::path::Path;
use std::time::Duration;

use quader_search::kernel::SPARSE;
use quader_search::{Crew, Disk, Part, Scratch, Tables, Work};

use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::{Cancel, Host, Options, Pool};

/// What the program takes of the memory by itself: its code, its stacks, the puzzle and one worker.
const PROGRAM_BYTES: u64 = 14 << 20;
/// Where the memory has no room for the program, the searches still get this much of it.
pub(crate) const LEAST_BYTES: u64 = 4 << 20;
/// What a worker takes besides its share of the tables.
const WORKER_BYTES: u64 = 4 << 20;

/// The share of a host that some work may use.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub host: &'a dyn Host,
    /// `None` for the calling thread alone.
    pool: Option<&'a dyn Pool>,
    pub threads: usize,
    /// For the plan and the searches.
    pub memory: u64,
    pub cancel: &'a Cancel,
    /// The folder that the user has named.
    scratch: Option<&'a Path>,
}

impl<'a> Context<'a> {
    pub fn new(host: &'a dyn Host, options: &'a Options, cancel: &'a Cancel) -> Self {
        let (pool, all) = (host.pool(), host.memory(options.memory));
        let memory = all.saturating_sub(PROGRAM_BYTES).max(all.min(LEAST_BYTES));
        let (threads, scratch) = (pool.map_or(1, Crew::size), options.scratch.as_deref());
        Self { host, pool, threads, memory, cancel, scratch }.fitted(WORKER_BYTES)
    }

    pub fn now(&self) -> Duration {
        self.host.clock()()
    }

    /// A switch that follows this one's, and is also thrown after `time`.
    pub fn within(&self, time: Duration) -> Cancel {
        self.cancel.within(time, self.host.clock())
    }

    pub fn with(self, cancel: &'a Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// For one of the workers, each of which has a puzzle to itself.
    pub fn alone(self) -> Self {
        Self { pool: None, threads: 1, memory: self.memory / self.threads as u64, ..self }
    }

    /// With as many workers as half of the memory beside `plan` has room for, and what they leave.
    pub fn after(self, plan: &Plan) -> Self {
        let (memory, each) =
            (self.memory.saturating_sub(plan.bytes), WORKER_BYTES + plan.worker_bytes());
        let fitted = Self { memory, ..self }.fitted(2 * each);
        // The first worker counts as part of the program.
        Self { memory: memory - (fitted.threads as u64 - 1) * each, ..fitted }
    }

    /// With as many workers as the sparse kernel has room for in `work`. It needs a set of cells for
    /// each row and a list of rows for each level, whatever the memory.
    pub fn for_work(self, work: &Work) -> Result<Self> {
        let bytes = |Part { cover, .. }: &Part| {
            let (rows, cells) = (cover.row_count() as u64, cover.cell_count() as u64);
            rows * (cells / 8 + 2 * (cells * rows / cover.entry_count().max(1) as u64))
        };
        let sparse = work.parts().iter().filter(|part| part.method.name() == SPARSE.name());
        match sparse.map(bytes).max().unwrap_or(0) {
            most if most > self.memory + WORKER_BYTES => Err(Error::Memory(most)),
            most => Ok(self.fitted(most.max(1))),
        }
    }

    fn fitted(self, worker_bytes: u64) -> Self {
        let room = (self.memory / worker_bytes).clamp(1, self.threads as u64);
        Self { threads: room as usize, ..self }
    }

    pub fn tables<'t>(&'t self, plan: &Plan, work: &'t Work) -> Tables<'t> {
        // The other half is for taking apart.
        let memory = self.memory >> u8::from(plan.options.apart_from().is_some());
        let merges = work.parts().iter().any(|part| part.method.shares_states());
        let disk = merges.then(|| self.folder()).flatten().map(|_| self as _);
        Tables::new(work, plan.isa, memory, self.threads, self).with_disk(disk)
    }

    fn folder(&self) -> Option<&Path> {
        self.scratch.or_else(|| self.host.scratch_folder())
    }

    /// Refuses a folder that the user has named now, and not hours later when it is needed.
    pub fn check_scratch(&self) -> Result<()> {
        let failure = self.scratch.and_then(|_| self.file().err());
        failure.map_or(Ok(()), |error| Err(Error::Disk(self.complaint(&error))))
    }
}

impl Disk for Context<'_> {
    fn file(&self) -> io::Result<Box<dyn Scratch>> {
        self.host.scratch_file(self.folder().ok_or(io::ErrorKind::Unsupported)?)
    }

    fn complaint(&self, error: &io::Error) -> String {
        let folder = self.folder().unwrap_or(Path::new("")).display();
        let cause = if error.kind() == io::ErrorKind::StorageFull {
            "the disk is full".into()
        } else {
            error.to_string()
        };
        format!(
            "cannot keep states in {folder}: {cause}; raise --memory, or name another folder with --scratch"
        )
    }
}

impl Crew for Context<'_> {
    fn size(&self) -> usize {
        self.threads
    }

    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        match self.pool {
            Some(pool) => pool.each(count, task),
            None => (0..count).for_each(task),
        }
    }
}
