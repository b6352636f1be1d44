//! Measures this machine, and keeps the results as records.

mod cycles;
mod load;
mod machine;
pub mod record;
pub mod session;
pub mod store;
mod sustain;
mod warnings;
pub mod workload;
