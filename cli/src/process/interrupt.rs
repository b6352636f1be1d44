//! Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop the search.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quader_engine::Cancel;

use super::exit;

/// Searches stop within milliseconds; only a stalled read takes longer.
const GRACE: Duration = Duration::from_millis(800);
const SIGINT: i32 = 2;

/// 128 and the signal's number, as shells report it.
static CODE: AtomicU8 = AtomicU8::new(128 + SIGINT as u8);
static FINISHING: AtomicBool = AtomicBool::new(false);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The switch that a signal throws. Unless the command calls [`finish`] soon after, the program ends.
pub fn watch() -> Cancel {
    static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
        let cancel = Cancel::new();
        // Without a handler a signal still ends the program, only without a word.
        _ = listen(cancel.clone());
        cancel
    });
    CANCEL.clone()
}

/// Says what was left incomplete and gives the exit code. From here on the command may take its time to save its work.
pub fn finish(what: &str) -> ExitCode {
    FINISHING.store(true, Ordering::Relaxed);
    exit::note(format_args!("interrupted: {what} is incomplete"));
    ExitCode::from(CODE.load(Ordering::Relaxed))
}

/// Makes a temporary file with `create`, and has it removed if a signal ends the program.
pub fn temporary<T>(path: &Path, create: impl FnOnce(&Path) -> T) -> T {
    watch();
    let mut unfinished = unfinished();
    unfinished.push(path.to_owned());
    create(path)
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A second signal ends even a command that is saving its work.
fn stop(cancel: &Cancel, signal: i32) {
    let is_first = !cancel.is_cancelled();
    CODE.store(128 + signal as u8, Ordering::Relaxed);
    cancel.cancel();
    std::thread::sleep(GRACE);
    if !(is_first && FINISHING.load(Ordering::Relaxed)) {
        abandon();
    }
}

/// Ends an interrupted command that has nothing to show or save.
pub fn abandon() -> ! {
    let unfinished = unfinished();
    unfinished.iter().for_each(|path| _ = std::fs::remove_file(path));
    exit::note("interrupted: the result is incomplete");
    std::process::exit(CODE.load(Ordering::Relaxed).into());
}

#[cfg(unix)]
fn listen(cancel: Cancel) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let wanted = [SIGINT, SIGTERM].into_iter().chain(ends_on_hangup().then_some(SIGHUP));
    // The thread comes first: a signal that nothing waits for would be ignored.
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        while let Some(signal) = signals.forever().next() {
            stop(&cancel, signal);
            // `timeout` and Slurm send their signal twice.
            signals.pending().for_each(drop);
        }
    })?;
    wanted.into_iter().try_for_each(|signal| handle.add_signal(signal))
}

/// False under `nohup`, whose count must go on. Where the system does not tell, a terminal does.
#[cfg(unix)]
fn ends_on_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & 1 == 0,
        None => std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}

#[cfg(not(unix))]
fn listen(cancel: Cancel) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || stop(&cancel, SIGINT))
}
