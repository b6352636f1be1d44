//! Where a search is, and what it has found.

use crate::cancel::Cancel;
use crate::cover::RowId;
use crate::method::{Tally, Visit};

pub struct Trace<'c, 'v> {
    pub path: Vec<RowId>,
    pub tally: Tally,
    pub cancel: &'c Cancel,
    pub visit: Option<Visit<'v>>,
}

impl Trace<'_, '_> {
    /// The path is a packing.
    #[inline(always)]
    pub fn found(&mut self) {
        self.tally.packings += 1;
        if let Some(visit) = &mut self.visit {
            visit(&self.path);
        }
    }
}
