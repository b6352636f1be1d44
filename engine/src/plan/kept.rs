//! A part of a plan that is made on first use.

use std::sync::{Arc, OnceLock};

use crate::cancel::Cancel;

pub(crate) struct Kept<T> {
    careful: OnceLock<Arc<T>>,
    /// Made under a thrown switch. It serves only callers that are in haste too.
    hasty: OnceLock<Arc<T>>,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { careful: OnceLock::new(), hasty: OnceLock::new() }
    }
}

impl<T> Kept<T> {
    pub fn get(&self) -> Option<&Arc<T>> {
        self.careful.get()
    }

    pub fn set(&self, value: Arc<T>) {
        _ = self.careful.set(value);
    }

    pub fn get_or_make(&self, cancel: &Cancel, make: impl FnOnce() -> T) -> Arc<T> {
        let kept = self.get().or(self.hasty.get().filter(|_| cancel.is_cancelled()));
        Arc::clone(kept.unwrap_or_else(|| {
            let made = Arc::new(make());
            if cancel.is_cancelled() { &self.hasty } else { &self.careful }.get_or_init(|| made)
        }))
    }
}
