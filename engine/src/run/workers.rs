//! The pool of worker threads.

use super::cpus::{self, Claim, Cpu};
use crate::error::Error;

/// A search recurses once for each piece placed. Only the pages in use take up memory.
pub(super) const STACK_BYTES: usize = if usize::BITS == 32 { 16 << 20 } else { 1 << 30 };

/// Threads that count work units. One pool can serve many puzzles.
pub struct Workers {
    pub(crate) pool: rayon::ThreadPool,
    claims: Vec<Claim>,
}

impl Workers {
    /// The most threads that a pool can have.
    pub const LIMIT: usize = 4096;

    /// How many threads this process can run at once, given its affinity mask and CPU quota.
    pub fn available() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// Starts `threads` workers, each pinned to a CPU of its own where one is free and pinning is allowed.
    ///
    /// # Errors
    /// If `threads` is zero or over the limit, or the system refuses them.
    pub fn pinned(threads: usize) -> Result<Self, Error> {
        Self::start(threads, cpus::claim(threads))
    }

    /// Starts `threads` workers that the system may move between CPUs.
    ///
    /// # Errors
    /// As for [`pinned`](Self::pinned).
    pub fn unpinned(threads: usize) -> Result<Self, Error> {
        Self::start(threads, Vec::new())
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// The CPUs that workers are pinned to; fewer than the workers if some are not.
    pub fn cpus(&self) -> Vec<Cpu> {
        cpus::describe(&self.claims)
    }

    fn start(threads: usize, claims: Vec<Claim>) -> Result<Self, Error> {
        if !(1..=Self::LIMIT).contains(&threads) {
            return Err(Error::Threads(format!("their number must be from 1 to {}", Self::LIMIT)));
        }
        let cpus: Vec<_> = claims.iter().map(|claim| claim.cpu).collect();
        let build = |stack| {
            let cpus = cpus.clone();
            // A refusal to pin is no error: the worker runs wherever the system puts it.
            let pin = move |worker: usize| {
                _ = cpus.get(worker).map(|&cpu| core_affinity::set_for_current(cpu))
            };
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(stack)
                .start_handler(pin)
                .build()
        };
        // Where address space is rationed, a smaller stack still serves all but the deepest searches.
        let pool = build(STACK_BYTES)
            .or_else(|_| build(4 << 20))
            .map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self { pool, claims })
    }
}
