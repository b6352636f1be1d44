//! The pool of worker threads.

use super::cpus::Claim;
use crate::error::Error;
use crate::memory::MemoryLimit;

/// A search recurses once for each piece placed. Only the pages in use take up memory.
const STACK_BYTES: usize = if usize::BITS == 32 { 16 << 20 } else { 256 << 20 };

const LEAST_STACK_BYTES: usize = 1 << 20;

pub(crate) struct Pool {
    pub threads: rayon::ThreadPool,
    pub(super) claims: Vec<Claim>,
}

impl Pool {
    pub(super) fn start(threads: usize, claims: Vec<Claim>) -> Result<Self, Error> {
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
        let share = MemoryLimit::get().map_or(u64::MAX, |limit| limit.bytes / 8 / threads as u64);
        let stack = share.clamp(LEAST_STACK_BYTES as u64, STACK_BYTES as u64) as usize;
        let threads =
            build(stack).or_else(|_| build(stack.min(4 << 20))).map_err(Error::threads)?;
        Ok(Self { threads, claims })
    }
}
