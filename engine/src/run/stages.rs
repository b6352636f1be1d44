//! Follows a job that cannot be kept short: reports its progress, and has its stages kept.

use quader_search::{Stage, Watcher};

use super::resume::Record;
use crate::cancel::Cancel;
use crate::error::Error;

/// Progress is reported in steps of this share of a job.
const STEP: f64 = 0.002;

/// Keeps the latest stage of one job, which is known by the numbers of its units.
pub(crate) trait Shelf: Sync {
    fn load(&self, job: &[u32]) -> Option<Box<dyn Iterator<Item = u64>>>;
    /// Gives whether it has kept this stage.
    fn offer(&self, job: &[u32], stage: &dyn Stage, halted: bool) -> Result<bool, Error>;
}

pub(super) struct Follower<'a> {
    pub part: usize,
    pub units: &'a [u32],
    pub shelf: Option<&'a dyn Shelf>,
    pub send: &'a (dyn Fn(Record) + Sync),
    /// Is thrown on a failure.
    pub stop: &'a Cancel,
    pub reported: f64,
    pub failure: Option<Error>,
}

impl Watcher for Follower<'_> {
    fn saved(&mut self) -> Option<Box<dyn Iterator<Item = u64>>> {
        self.shelf?.load(self.units)
    }

    fn reached(&mut self, stage: &dyn Stage, halted: bool) {
        let offered = self.shelf.map_or(Ok(false), |shelf| shelf.offer(self.units, stage, halted));
        let is_kept = offered.unwrap_or_else(|error| {
            (self.shelf, self.failure) = (None, Some(error));
            self.stop.cancel();
            false
        });
        if is_kept || stage.share() >= self.reported + STEP {
            self.reported = stage.share();
            let units = self.reported * self.units.len() as f64;
            (self.send)(Record::Stage { part: self.part, units, is_kept });
        }
    }
}
