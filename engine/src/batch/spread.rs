//! Counts one big puzzle of a batch on all workers, going on from its saved steps.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Outcome;
use super::desk::Big;
use super::rules::Rules;
use super::saved::Book;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::options::Symmetry;
use crate::plan::Plan;
use crate::run::count::PATIENCE;
use crate::run::resume::Resume;
use crate::store::entries::Course;
use crate::store::stage::StageFile;

/// The outcome and the puzzle's whole time, or `None` if the batch was cancelled. Only the
/// checkpoint can fail the batch.
pub(super) fn count(
    rules: &Rules,
    big: &mut Big,
    book: Option<&Book>,
) -> Result<Option<(Outcome, Duration)>, Error> {
    let (start, left) = (Instant::now(), rules.time_left(big.time));
    let outcome = match rules.alarms.within(left, rules.stop, |stop| run(rules, big, book, stop)) {
        Ok(Some(outcome)) => outcome,
        Ok(None) if rules.stop.is_cancelled() => return Ok(None),
        Ok(None) => Outcome::TimedOut,
        Err(error @ Error::Checkpoint(_)) => return Err(error),
        Err(error) => Outcome::Failed(error.to_string()),
    };
    Ok(Some((outcome, big.time + start.elapsed())))
}

fn run(
    rules: &Rules,
    Big { task, plan, .. }: &mut Big,
    book: Option<&Book>,
    stop: &Cancel,
) -> Result<Option<Outcome>, Error> {
    let per_solution = packings_per_solution(plan);
    let limit_reached = |resume: &Resume| {
        let least = || (resume.ledger.all().sums.total + (per_solution - 1)) / per_solution;
        rules.batch.limit.filter(|&limit| !plan.options.take_apart && least() >= limit.into())
    };
    let (earlier, stored) = (std::mem::take(&mut task.earlier), book.zip(task.key));
    let course = Course::new(plan, None, &earlier, stop);
    let work = Arc::clone(&course.work);
    let mut resume = course.resume(&work, earlier);
    let checkpoint = rules.batch.checkpoint.as_deref();
    let stages = checkpoint.map(|path| StageFile::beside(path, &course.id));
    let mut executor = course.executor(plan, &work, rules.workers);
    let mut saving = stored.map(|(book, key)| book.pen(task.index, key, course));
    let patience = stored.map(|_| (rules.alarms, PATIENCE));
    executor.shelf = stages.as_ref().map(|stages| stages as _);
    let found = resume.ledger.all().apart.map_or(0, |levels| levels.apart());
    let stop = rules.stop_at_limit(&mut executor, found, stop);
    executor.resume(&mut resume, patience, &stop, |resume, record| {
        if limit_reached(resume).is_some() {
            stop.cancel();
        }
        saving.as_mut().map_or(Ok(()), |pen| pen.write(record))
    })?;

    Ok(if resume.ledger.is_complete() {
        stages.iter().for_each(StageFile::remove);
        Some(rules.outcome(resume.ledger.all(), work.divisor()))
    } else {
        limit_reached(&resume).map(Outcome::AtLeast).or(rules.stopped_at_limit(&executor))
    })
}

/// The most packings that are one solution.
fn packings_per_solution(plan: &Plan) -> u128 {
    let symmetry = plan.target_symmetry();
    match plan.options.symmetry {
        Symmetry::Full => (symmetry.rotations + symmetry.mirrors) as u128,
        Symmetry::Rotation => symmetry.rotations as u128,
        Symmetry::None => 1,
    }
}
