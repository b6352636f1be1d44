//! Under a tight limit on memory, runs the command in a second process and explains its death.
//!
//! A process that runs out of memory cannot speak for itself: it aborts, or the system kills it.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use quader_engine::internal::MemoryLimit;
use rustix::process::{Pid, Signal, kill_process, set_parent_process_death_signal};
use signal_hook::consts::{SIGABRT, SIGBUS, SIGCHLD, SIGHUP, SIGINT, SIGKILL, SIGSEGV, SIGTERM};
use signal_hook::iterator::Signals;

/// With its default `--memory`, no puzzle within the stated limits takes this much.
const ROOMY: u64 = 4 << 30;
const SUPERVISED: &str = "QUADER_SUPERVISED";

/// How the command ended, or `None` if this process is to run it.
pub fn run() -> Option<Result<ExitCode>> {
    let limit = MemoryLimit::get().filter(|limit| limit.bytes < ROOMY)?;
    if std::env::var_os(SUPERVISED).is_some() {
        _ = set_parent_process_death_signal(Some(Signal::KILL));
        return None;
    }
    let mut words = std::env::args_os();
    let mut command = Command::new(std::env::current_exe().ok()?);
    // By default glibc reserves 64 MiB of address space for each thread.
    command.arg0(words.next()?).args(words).env(SUPERVISED, "1").env("MALLOC_ARENA_MAX", "1");
    let mut child = command.spawn().ok()?;
    let mut watch = || {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGCHLD])?;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            let passed = signals.wait().filter(|&signal| signal != SIGCHLD);
            for signal in passed.filter_map(Signal::from_named_raw) {
                _ = kill_process(Pid::from_child(&child), signal);
            }
        };
        match status.signal() {
            Some(SIGABRT | SIGBUS | SIGKILL | SIGSEGV) => {
                bail!("the command died under {limit}; raise it, or lower --memory or --threads")
            }
            signal => {
                let code = signal.map(|signal| 128 + signal).or(status.code());
                Ok(ExitCode::from(code.context("the command ended without a code")? as u8))
            }
        }
    };
    Some(watch())
}
