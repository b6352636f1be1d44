//! The pool of worker threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use quader_search::Crew;

use super::cpus::{self, Claim};
use super::limit::MemoryLimit;
use crate::{Error, Pool};

/// A search recurses once for each piece placed. Only the pages in use take up memory.
const STACK_BYTES: usize = if usize::BITS == 32 { 16 << 20 } else { 256 << 20 };

const LEAST_STACK_BYTES: usize = 1 << 20;

/// A kernel may call on its crew thousands of times a second. Waking a worker takes up to 0.1 ms
/// in a virtual machine, so one that has helped stays awake this long.
const AWAKE: Duration = Duration::from_micros(500);

pub(super) struct Threads {
    threads: rayon::ThreadPool,
    pub(super) claims: Vec<Claim>,
    /// The calls of [`each`](Self::each) so far.
    rounds: Arc<AtomicUsize>,
}

impl Threads {
    pub(super) fn start(threads: usize, claims: Vec<Claim>) -> Result<Self, Error> {
        let cpus: Vec<_> = claims.iter().map(|claim| claim.cpu).collect();
        let build = |stack| {
            let cpus = cpus.clone();
            let pin = move |worker: usize| cpus::settle(worker, cpus.get(worker).copied());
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
            build(stack).or_else(|_| build(stack.min(4 << 20))).map_err(super::refusal)?;
        Ok(Self { threads, claims, rounds: Arc::default() })
    }
}

impl Pool for Threads {
    fn beside(&self, workers: usize, work: &(dyn Fn() + Sync), meanwhile: &mut dyn FnMut()) {
        self.threads.in_place_scope(|scope| {
            (0..workers).for_each(|_| scope.spawn(|_| work()));
            meanwhile();
        });
    }

    fn pause(&self) {
        std::thread::sleep(4 * AWAKE);
    }
}

impl Crew for Threads {
    fn size(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// One worker does the tasks, with those that are idle.
    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
            let own = numbers.take_while(|&number| number < count).map(task).count();
            done.fetch_add(own, Relaxed);
            own > 0
        };
        let help = |_: &rayon::Scope| {
            let (rounds, round) = (Arc::clone(&self.rounds), self.rounds.load(Relaxed));
            if work() {
                rayon::spawn(move || stay_awake(|| rounds.load(Relaxed) == round));
            }
        };
        self.threads.scope(|scope| {
            self.rounds.fetch_add(1, Relaxed);
            (1..count.min(self.threads.current_num_threads())).for_each(|_| scope.spawn(help));
            work();
            stay_awake(|| done.load(Relaxed) < count);
        });
    }
}

fn stay_awake(is_waiting: impl Fn() -> bool) {
    let start = Instant::now();
    while is_waiting() && start.elapsed() < AWAKE {
        std::thread::yield_now();
    }
}
