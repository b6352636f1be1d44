//! Who does the work: the calling thread, or a pool.

use quader_search::Crew;
#[cfg(feature = "threads")]
use {super::cpus, super::pool::Pool, crate::error::Error, rayon::prelude::*};

/// Threads that count work units. One pool can serve many puzzles.
pub struct Workers {
    #[cfg(feature = "threads")]
    pub(crate) pool: Option<Pool>,
}

impl Workers {
    /// The most threads that a pool can have.
    pub const LIMIT: usize = 4096;

    /// No pool: the thread that asks for the work does it.
    pub fn inline() -> Self {
        Self {
            #[cfg(feature = "threads")]
            pool: None,
        }
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.threads.current_num_threads();
        }
        1
    }

    /// `work` of each item, on the workers that are idle.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "threads")]
        if let Some(Pool { threads, .. }) = &self.pool {
            return threads.install(|| items.into_par_iter().with_max_len(1).map(&work).collect());
        }
        items.into_iter().map(work).collect()
    }
}

#[cfg(feature = "threads")]
impl Workers {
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

    /// The CPUs that workers are pinned to; fewer than the workers if some are not.
    pub fn cpus(&self) -> Vec<cpus::Cpu> {
        self.pool.as_ref().map_or(Vec::new(), |pool| cpus::describe(&pool.claims))
    }

    fn start(threads: usize, claims: Vec<cpus::Claim>) -> Result<Self, Error> {
        if !(1..=Self::LIMIT).contains(&threads) {
            return Err(Error::Threads(format!("their number must be from 1 to {}", Self::LIMIT)));
        }
        Ok(Self { pool: Some(Pool::start(threads, claims)?) })
    }
}

#[doc(hidden)]
impl Crew for Workers {
    fn size(&self) -> usize {
        self.threads()
    }

    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.each(count, task);
        }
        (0..count).for_each(task);
    }
}
