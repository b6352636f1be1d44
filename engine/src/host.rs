//! What the engine needs of the place where it runs. It has no thread, clock or file of its own.

use std::io;
use std::path::Path;

use quader_search::{Cancel, Clock, Crew, Scratch, Stage};

use crate::error::{Error, Result};

/// A place to run: a machine with its threads and files, or the one thread of a web page.
pub trait Host: Sync {
    /// For deadlines, and for the times in an answer.
    fn clock(&self) -> Clock;

    /// The bytes that a run may take, if it has `asked` for so many.
    fn memory(&self, asked: Option<u64>) -> u64;

    /// The switch that stops every run.
    fn cancel(&self) -> Cancel {
        Cancel::new()
    }

    /// Its workers. Without any, the thread that calls [`run`](crate::run) does the work.
    fn pool(&self) -> Option<&dyn Pool> {
        None
    }

    /// Its folder for [scratch files](Self::scratch_file), if it has one.
    fn scratch_folder(&self) -> Option<&Path> {
        None
    }

    /// An empty file in `folder`, which is gone once it is dropped or the program ends.
    fn scratch_file(&self, _folder: &Path) -> io::Result<Box<dyn Scratch>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Opens or creates the checkpoint of `purpose`, and gives each record in it to `replay`.
    fn checkpoint(
        &self,
        _path: &Path,
        _purpose: &Purpose,
        _replay: &mut dyn FnMut(&str),
    ) -> Result<Box<dyn Checkpoint>> {
        Err(Error::Unsupported("there are no files here to hold a checkpoint".into()))
    }
}

/// The host that has nothing but the calling thread and this clock.
pub struct Inline(pub Clock);

impl Host for Inline {
    fn clock(&self) -> Clock {
        self.0
    }

    fn memory(&self, asked: Option<u64>) -> u64 {
        asked.unwrap_or(512 << 20)
    }
}

/// Worker threads.
pub trait Pool: Crew {
    /// Runs `work` on so many `workers`, and `meanwhile` on this thread. Returns once all have ended.
    fn beside(&self, workers: usize, work: &(dyn Fn() + Sync), meanwhile: &mut dyn FnMut());

    /// Lets a worker that is too far ahead sleep for a moment.
    fn pause(&self);
}

/// What a checkpoint belongs to, as names and values. A refusal names the first that differs.
pub type Purpose = [(&'static str, String)];

/// An open checkpoint: a list of records that only grows.
pub trait Checkpoint {
    /// Adds a line of JSON. After an error the checkpoint still holds all earlier ones.
    fn append(&mut self, record: &str) -> Result<()>;

    /// Waits until all records would outlast a power cut.
    fn sync(&mut self) -> Result<()>;

    /// The place beside it for the stages of the work that has this fingerprint.
    fn stages(&self, _work: &str) -> Option<Box<dyn StageStore>> {
        None
    }
}

/// Keeps the latest stage of one long job, which is known by the numbers of its units.
pub trait StageStore: Sync {
    /// The words of the stage, if it is of this job.
    fn load(&self, job: &[u32]) -> Option<Box<dyn Iterator<Item = u64>>>;

    /// Gives whether it has kept this stage. The last one of a cancelled job is `halted`.
    fn offer(&self, job: &[u32], stage: &dyn Stage, halted: bool) -> Result<bool>;

    /// For when the work is done.
    fn remove(&self);
}
