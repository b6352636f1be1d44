//! Stopping a search from another thread.

use std::ops::Deref;

/// A switch that stops the searches it was given to. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(quader_search::Cancel);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the searches to stop. They do so within milliseconds.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    /// A switch that follows this one, and can also be thrown alone.
    pub(crate) fn child(&self) -> Self {
        Self(self.0.child())
    }
}

#[doc(hidden)]
impl Deref for Cancel {
    type Target = quader_search::Cancel;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
