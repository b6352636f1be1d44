//! The page's clock, under the names that libraries expect of `web-time`. The real crate would
//! make the module depend on generated JavaScript.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

pub use std::time::Duration;

#[link(wasm_import_module = "quader")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// The time since the page's clock started.
pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// A moment.
#[derive(Clone, Copy, Debug)]
pub struct Instant(Duration);

impl Instant {
    /// This moment.
    pub fn now() -> Self {
        Self(now())
    }

    /// The time since then.
    pub fn elapsed(&self) -> Duration {
        now().saturating_sub(self.0)
    }
}
