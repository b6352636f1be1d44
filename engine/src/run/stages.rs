//! Follows a job that cannot be kept short: reports its progress, and has its stages kept.

use quader_search::{Stage, Watcher};

use super::executor::Outbox;
use super::resume::Record;
use crate::{Cancel, Error, StageStore};

/// Progress is reported in steps of this share of a job.
const STEP: f64 = 0.002;

pub(super) struct Follower<'a> {
    part: usize,
    units: &'a [u32],
    store: Option<&'a dyn StageStore>,
    send: Outbox<'a, Record>,
    /// Is thrown on a failure.
    stop: &'a Cancel,
    reported: f64,
    pub failure: Option<Error>,
}

impl<'a> Follower<'a> {
    pub fn new(
        part: usize,
        units: &'a [u32],
        store: Option<&'a dyn StageStore>,
        send: Outbox<'a, Record>,
        stop: &'a Cancel,
    ) -> Self {
        Self { part, units, store, send, stop, reported: 0.0, failure: None }
    }

    fn report(&mut self, share: f64, is_kept: bool) {
        if is_kept || share >= self.reported + STEP {
            self.reported = share;
            let units = share * self.units.len() as f64;
            (self.send)(Record::Stage { part: self.part, units, is_kept });
        }
    }
}

impl Watcher for Follower<'_> {
    fn saved(&mut self) -> Option<Box<dyn Iterator<Item = u64>>> {
        self.store?.load(self.units)
    }

    fn reached(&mut self, stage: &dyn Stage, halted: bool) {
        let offered = self.store.map_or(Ok(false), |store| store.offer(self.units, stage, halted));
        let is_kept = offered.unwrap_or_else(|error| {
            (self.store, self.failure) = (None, Some(error));
            self.stop.cancel();
            false
        });
        self.report(stage.share(), is_kept);
    }

    fn moved(&mut self, share: f64) {
        self.report(share, false);
    }
}
