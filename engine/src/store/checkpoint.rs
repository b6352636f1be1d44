//! Counts a plan or a shard of it, saving finished work in a file and going on from what is there.

use std::path::Path;
use std::sync::Arc;

use super::entries::Course;
use super::fingerprint;
use super::journal::Journal;
use super::shard::{Shard, ShardResult};
use super::stage::StageFile;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::run::alarm::Alarms;
use crate::run::count::PATIENCE;
use crate::run::executor::Executor;
use crate::run::ledger::Ledger;
use crate::run::{Count, Progress, Workers};

impl Plan {
    /// Like [`count_with_progress`](Self::count_with_progress), but saves finished work in the
    /// file `checkpoint`, and goes on from what is there. The first call of `progress` tells how
    /// much that is. The plan is used up, since it gives way to the one in the file.
    ///
    /// # Errors
    /// If the count overflows, or the file is of other work, is in use or cannot be written.
    pub fn count_with_checkpoint(
        self,
        checkpoint: &Path,
        workers: &Workers,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
    ) -> Result<Count, Error> {
        let end = |ledger: Ledger, _: &str| ledger.into_count(&self);
        self.count_stored(None, Some(checkpoint), workers, cancel, progress, end)
    }

    /// Counts one shard, for a [`Merge`](crate::Merge) with the others; `None` if cancelled. With a
    /// `checkpoint` it saves and resumes as [`count_with_checkpoint`](Self::count_with_checkpoint) does.
    ///
    /// # Errors
    /// If the count overflows, or the checkpoint cannot be used.
    pub fn count_shard(
        self,
        shard: Shard,
        checkpoint: Option<&Path>,
        workers: &Workers,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
    ) -> Result<Option<ShardResult>, Error> {
        self.count_stored(Some(shard), checkpoint, workers, cancel, progress, |ledger, id| {
            // A split that was cut short belongs to no other shard's plan, even if it has no unit to count.
            let is_whole = ledger.is_complete() && !cancel.is_cancelled();
            is_whole.then(|| ShardResult::new(&self, &ledger, id, shard)).transpose()
        })
    }

    /// Gives `end` what was counted, and the fingerprint of the plan that was followed.
    fn count_stored<T>(
        &self,
        shard: Option<Shard>,
        checkpoint: Option<&Path>,
        workers: &Workers,
        cancel: &Cancel,
        mut progress: impl FnMut(Progress),
        end: impl FnOnce(Ledger, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let job = [
            ("command", fingerprint::of_command("count", self.options.apart_from())),
            ("puzzle", fingerprint::of_puzzle_with(&self.puzzle, &self.options)),
            ("symmetry", self.options.symmetry.to_string()),
            ("kernel", self.options.kernel.to_string()),
            ("shard", shard.map_or("none".into(), |shard| shard.to_string())),
        ];
        let mut earlier = Vec::new();
        let journal = checkpoint.map(|path| Journal::open(path, &job, |entry| earlier.push(entry)));
        let journal = journal.transpose()?;
        let mut course = Course::new(self, shard, &earlier, cancel);
        let work = Arc::clone(&course.work);
        let Some((mut journal, path)) = journal.zip(checkpoint) else {
            return end(Executor::new(self, &work, workers).count(cancel, progress)?, &course.id);
        };
        let (mut resume, alarms) = (course.resume(&work, earlier), Alarms::start()?);
        let stages = StageFile::beside(path, &course.id);
        let executor = Executor { shelf: Some(&stages), ..course.executor(self, &work, workers) };
        progress(resume.ledger.progress);
        executor.resume(&mut resume, Some((&alarms, PATIENCE)), cancel, |resume, record| {
            course.write(record, |entry| journal.append(&entry))?;
            progress(resume.ledger.progress);
            Ok(())
        })?;
        journal.sync()?;
        if resume.ledger.is_complete() {
            stages.remove();
        }
        end(resume.ledger, &course.id)
    }
}
