//! Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop the search.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quader_engine::Cancel;

use super::exit;

/// Searches stop within milliseconds; only a stalled read takes longer.
const GRACE: Duration = Duration::from_millis(800);
const SIGINT: i32 = 2;

/// The latest signal, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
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
    ExitCode::FAILURE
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
    SIGNAL.store(signal, Ordering::Relaxed);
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
    die(SIGNAL.load(Ordering::Relaxed))
}

/// Ends the program by the signal that it caught, if any. Only then does a shell leave its loop.
pub fn die_if_signalled() {
    let signal = SIGNAL.load(Ordering::Relaxed);
    if signal != 0 {
        _ = io::stdout().flush();
        die(signal);
    }
}

fn die(signal: i32) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[cfg(unix)]
fn listen(cancel: Cancel) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let mut wanted =
        [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&it| !super::system::is_ignored(it));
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
    wanted.try_for_each(|signal| handle.add_signal(signal))
}

#[cfg(not(unix))]
fn listen(cancel: Cancel) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || stop(&cancel, SIGINT))
}
