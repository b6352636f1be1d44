//! The ways in which the program ends.

pub mod exit;
pub mod interrupt;
#[cfg(target_os = "linux")]
pub mod supervisor;
