//! The [`Host`] of a real machine: its threads, clock, memory and files.

mod cpus;
mod journal;
mod limit;
mod pool;
pub mod source;
mod stage;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::{Cancel, Checkpoint, Clock, Host, Pool, Purpose, Puzzle, Scratch, Unusable};
pub use cpus::{Cpu, Layout};
pub use limit::MemoryLimit;

/// Worker threads on this machine. They can serve many queries.
pub struct Machine {
    pool: Option<pool::Threads>,
    /// Stops all its runs.
    pub cancel: Cancel,
}

impl Machine {
    /// The most threads that a machine can have.
    pub const LIMIT: usize = 4096;

    /// How many threads this process can run at once, given its affinity mask and CPU quota.
    pub fn available() -> usize {
        cpus::available().min(Self::LIMIT)
    }

    /// So many of these `threads` as this `memory` has room for.
    pub fn affordable(threads: usize, memory: Option<u64>) -> usize {
        threads.min(usize::try_from(limit::grant(memory) >> 23).unwrap_or(usize::MAX).max(1))
    }

    /// No workers: the thread that asks does the work.
    pub fn inline() -> Self {
        Self { pool: None, cancel: Cancel::new() }
    }

    /// Starts `threads` workers, each pinned to a CPU of its own where one is free and pinning is allowed.
    ///
    /// # Errors
    /// If `threads` is zero or over the limit, or the system refuses them.
    pub fn pinned(threads: usize) -> Result<Self> {
        Self::start(threads, cpus::claim(threads))
    }

    /// Starts `threads` workers that the system may move between CPUs.
    ///
    /// # Errors
    /// As for [`pinned`](Self::pinned).
    pub fn unpinned(threads: usize) -> Result<Self> {
        Self::start(threads, Vec::new())
    }

    /// The CPUs that workers are pinned to; fewer than the workers if some are not.
    pub fn cpus(&self) -> Vec<Cpu> {
        self.pool.as_ref().map_or(Vec::new(), |pool| cpus::describe(&pool.claims))
    }

    fn start(threads: usize, claims: Vec<cpus::Claim>) -> Result<Self> {
        if !(1..=Self::LIMIT).contains(&threads) {
            return Err(Error::Threads(format!("their number must be from 1 to {}", Self::LIMIT)));
        }
        Ok(Self { pool: Some(pool::Threads::start(threads, claims)?), ..Self::inline() })
    }
}

impl Host for Machine {
    fn clock(&self) -> Clock {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        || START.elapsed()
    }

    fn memory(&self, asked: Option<u64>) -> u64 {
        limit::grant(asked)
    }

    fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    fn pool(&self) -> Option<&dyn Pool> {
        self.pool.as_ref().map(|pool| pool as _)
    }

    fn scratch_folder(&self) -> Option<&Path> {
        static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
            // Many systems keep /tmp in the very memory that has run out.
            let is_unset = cfg!(unix) && std::env::var_os("TMPDIR").is_none();
            let mut folders =
                is_unset.then(|| "/var/tmp".into()).into_iter().chain([std::env::temp_dir()]);
            folders.find(|folder| tempfile::tempfile_in(folder).is_ok())
        });
        FOLDER.as_deref()
    }

    fn scratch_file(&self, folder: &Path) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(tempfile::tempfile_in(folder)?))
    }

    fn checkpoint(
        &self,
        path: &Path,
        purpose: &Purpose,
        replay: &mut dyn FnMut(&str),
    ) -> Result<Box<dyn Checkpoint>> {
        Ok(Box::new(journal::Journal::open(path, purpose, replay)?))
    }
}

/// The [input](crate::Batch::input) of a batch. A thread of its own takes it from `puzzles`, which
/// may therefore wait for a pipe. Memory does not grow with their number.
///
/// # Errors
/// If the system refuses the thread.
pub fn feed(
    puzzles: impl Iterator<Item = Result<Puzzle, Unusable>> + Send + 'static,
) -> Result<crossbeam_channel::Receiver<Result<Puzzle, Unusable>>> {
    /// The most cells in the puzzles that wait.
    const AHEAD: usize = 1 << 18;
    let (sender, input) = crossbeam_channel::bounded(AHEAD >> 10);
    let feed = move || {
        for mut entry in puzzles {
            let cells = entry.as_ref().map_or(0, Puzzle::size);
            // Waking this thread for each small puzzle would cost as much as counting it.
            loop {
                if sender.len() * cells <= AHEAD {
                    match sender.try_send(entry) {
                        Err(error) if error.is_full() => entry = error.into_inner(),
                        Err(_) => return,
                        Ok(()) => break,
                    }
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    };
    std::thread::Builder::new().spawn(feed).map_err(refusal)?;
    Ok(input)
}

fn refusal(cause: impl ToString) -> Error {
    let limit = MemoryLimit::get().map_or(String::new(), |limit| format!(", under {limit}"));
    Error::Threads(cause.to_string() + &limit)
}
