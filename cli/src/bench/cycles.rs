//! Two ways to cycles: the processor's counters, or a measured clock.

use std::hint::black_box;
use std::thread;
use std::time::Instant;

use super::record::median;
pub use hardware::Counter;

/// The time that all threads of this process have spent on a CPU.
pub fn cpu_seconds() -> Option<f64> {
    #[cfg(unix)]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
        Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }
    #[cfg(not(unix))]
    None
}

/// The clock in MHz while `threads` are at work, from a chain of steps that take one cycle each.
pub fn measure_clock(threads: usize) -> f64 {
    const ROUNDS: u32 = 1 << 14;
    const PAIRS: u32 = 16;
    const SAMPLES: usize = 101;
    let sample = |_| {
        // Neither compiler nor processor can shorten a chain of unknown operands that alternates.
        let (mut chain, flip, step) = black_box((1_u32, 3_u32, 5_u32));
        let start = Instant::now();
        for _ in 0..black_box(ROUNDS) {
            for _ in 0..PAIRS {
                chain = (chain ^ flip).wrapping_add(step);
            }
        }
        black_box(chain);
        f64::from(2 * PAIRS * ROUNDS) / start.elapsed().as_secs_f64().max(1e-9) / 1e6
    };
    // Most samples are too short to be interrupted, so their median is clean.
    let clock = || median((0..SAMPLES).map(sample).collect());
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, clock).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = clock();
        median(others.into_iter().filter_map(|other| other.join().ok()).chain([own]).collect())
    })
}

// The bindings of perf-event do not compile for 32-bit x86.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod hardware {
    use perf_event::events::{Event, Hardware};

    /// Counts the cycles of this thread, and of all that it starts later.
    pub struct Counter(perf_event::Counter);

    impl Counter {
        pub fn open() -> Option<Self> {
            Self::of(Hardware::CPU_CYCLES)
        }

        fn of(event: impl Into<Event>) -> Option<Self> {
            let mut builder = perf_event::Builder::new().kind(event);
            builder.inherit(true).enabled(true);
            builder.build().ok().map(Self)
        }

        /// `None` if the counter missed time, as when it is shared or some cores lack it.
        pub fn read(&mut self) -> Option<u64> {
            let read = self.0.read_count_and_time().ok()?;
            (read.time_running >= read.time_enabled / 100 * 99).then_some(read.count)
        }
    }

    #[test]
    fn a_counter_includes_the_threads_started_after_it() {
        // Page faults stand in for cycles, which few virtual machines count. A sandbox may allow neither.
        let Some(mut counter) = Counter::of(perf_event::events::Software::PAGE_FAULTS) else {
            return;
        };
        let workers = std::sync::Barrier::new(2);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for _ in 0..4 {
                    std::hint::black_box(vec![1_u8; 40 << 20]);
                }
                workers.wait();
                workers.wait();
            });
            workers.wait();
            let faults = counter.read();
            workers.wait();
            assert!(faults >= Some(80), "{faults:?}");
        });
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod hardware {
    pub enum Counter {}

    impl Counter {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn read(&mut self) -> Option<u64> {
            match *self {}
        }
    }
}
