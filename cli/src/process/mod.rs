//! The ways in which the program ends.

pub mod exit;
pub mod interrupt;
#[cfg(unix)]
pub mod system;

/// Prepares the process, before it has a second thread.
pub fn prepare() {
    #[cfg(unix)]
    system::prepare();
}
