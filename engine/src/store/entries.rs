//! What is saved of a count: first its plan, then its work on that plan.

use std::sync::Arc;

use quader_search::{Part, Work};
use serde::{Deserialize, Serialize};

use super::fingerprint;
use super::outline::Outline;
use super::shard::Shard;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::run::resume::{Record, Resume};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entry {
    Plan(Box<Outline>),
    /// It names its plan, since the entry with the plan may be lost.
    Work {
        plan: String,
        #[serde(flatten)]
        record: Record,
    },
}

/// The work that a stored count follows.
pub(crate) struct Course {
    pub work: Arc<Work>,
    /// The fingerprint of the work of all shards.
    pub id: String,
    pub is_saved: bool,
}

impl Course {
    /// That of the `earlier` entries, or else `plan`'s own, narrowed to `shard`.
    pub fn new(plan: &Plan, shard: Option<Shard>, earlier: &[Entry], cancel: &Cancel) -> Self {
        // A stored part does not say which pieces its rows are, and taking apart has to know.
        let is_usable = |work: &Work| {
            let own = || fingerprint::of_parts(plan.work(cancel).parts());
            !plan.options.take_apart || fingerprint::of_parts(work.parts()) == own()
        };
        let saved = earlier.iter().find_map(|entry| match entry {
            Entry::Plan(outline) => Some((outline.work().filter(is_usable)?, outline.id.clone())),
            Entry::Work { .. } => None,
        });
        let is_saved = saved.is_some();
        let (work, id) = match (saved, shard) {
            (Some((work, id)), _) if plan.options.take_apart => (work.into(), id),
            (Some((work, id)), _) => (with_openings(work, &plan.choice(cancel).parts).into(), id),
            (None, Some(shard)) => {
                let all = shard.work_of_all(plan, cancel);
                (shard.share_of(&all).into(), fingerprint::of_work(&all))
            }
            (None, None) => {
                let work = plan.work(cancel);
                (Arc::clone(&work), fingerprint::of_work(&work))
            }
        };
        Self { work, id, is_saved }
    }

    /// A count of this course's `work` that has what the `earlier` entries did.
    pub fn resume<'w>(&self, work: &'w Work, earlier: Vec<Entry>) -> Resume<'w> {
        let mut resume = Resume::new(work);
        for entry in earlier {
            match entry {
                Entry::Work { plan, record } if plan == self.id => resume.add(&record),
                _ => {}
            }
        }
        resume
    }

    /// Gives `save` the entry of `record`, after that of the plan if it is still missing.
    pub fn write(
        &mut self,
        record: Record,
        mut save: impl FnMut(Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if record.is_fleeting() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.is_saved, true) {
            save(Entry::Plan(Box::new(Outline::of(&self.work, self.id.clone()))))?;
        }
        save(Entry::Work { plan: self.id.clone(), record })
    }
}

/// If the planner still makes the stored parts, its `own` tell their first piece, for the statistics.
fn with_openings(work: Work, own: &[Part]) -> Work {
    if fingerprint::of_parts(work.parts()) != fingerprint::of_parts(own) {
        return work;
    }
    let part = |(stored, own): (&Part, &Part)| Part { nanos: stored.nanos, ..own.clone() };
    let parts = work.parts().iter().zip(own).map(part).collect();
    Work::new(parts, work.divisor(), work.units().to_vec())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::run::alarm::Alarms;
    use crate::run::executor::Executor;
    use crate::{Cancel, Kernel, Options, Piece, Puzzle, Target, Workers};

    /// Counts from the `stored` steps, and returns them with the new ones.
    fn finish(kernel: Kernel, patience: Duration, stored: &[String]) -> Vec<String> {
        // Dominoes tile 3x4 in 11 ways, which fall into 5 classes.
        let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(6, 6);
        let puzzle = Puzzle::new("dominoes", Target::cuboid(3, 4, 1).unwrap(), vec![dominoes]);
        let plan = Plan::new(&puzzle, &Options { kernel, ..Options::default() }).unwrap();
        let earlier: Vec<_> =
            stored.iter().map(|step| serde_json::from_str(step).unwrap()).collect();
        let mut course = Course::new(&plan, None, &earlier, &Cancel::new());
        let work = Arc::clone(&course.work);
        let mut resume = course.resume(&work, earlier);
        let (workers, alarms) = (Workers::unpinned(3).unwrap(), Alarms::start().unwrap());
        let mut stored = stored.to_vec();
        Executor::new(&plan, &work, &workers)
            .resume(&mut resume, Some((&alarms, patience)), &Cancel::new(), |_, record| {
                course.write(record, |step| {
                    stored.push(serde_json::to_string(&step).unwrap());
                    Ok(())
                })
            })
            .unwrap();
        let count = resume.ledger.into_count(&plan).unwrap();
        assert_eq!((count.solutions, count.total, count.complete), (5, 11, true));
        stored
    }

    const KERNELS: [Kernel; 4] =
        [Kernel::Reference, Kernel::Sparse, Kernel::Merging, Kernel::Sliced];

    /// With no patience at all, every unit is split down to single packings.
    #[test]
    fn split_units_resume_exactly_whichever_steps_are_lost_or_repeated() {
        for kernel in KERNELS {
            let finish = |stored: &[String]| finish(kernel, Duration::ZERO, stored);
            let steps = finish(&[]);
            assert!(kernel != Kernel::Reference || steps.iter().any(|it| it.contains("split")));
            for at in (0..steps.len()).step_by(3) {
                let (before, after) = steps.split_at(at);
                finish(before);
                finish(&[before, &after[1..]].concat());
                finish(&[before, &steps].concat());
            }
        }
    }

    /// The stored files have none of these, since a unit is split only after 20 minutes.
    #[test]
    fn the_steps_of_split_units_keep_their_form() {
        for stored in [
            r#"{"work":{"plan":"0f","kind":"split","unit":3,"rows":[7],"into":[8,9]}}"#,
            concat!(
                r#"{"work":{"plan":"0f","kind":"branch","unit":3,"rows":[7,8],"#,
                r#""total":"4","scaled":"-2","nodes":50,"micros":6}}"#
            ),
        ] {
            let step: Entry = serde_json::from_str(stored).unwrap();
            assert_eq!(serde_json::to_string(&step).unwrap(), stored);
        }
    }

    /// Another kernel's plan stands in for that of another release.
    #[test]
    fn saved_work_outlasts_a_change_of_the_planner() {
        let saved = KERNELS.map(|kernel| finish(kernel, Duration::MAX, &[]));
        assert_ne!(saved[1][0], saved[2][0]);
        for (steps, later) in saved.iter().flat_map(|steps| KERNELS.map(|later| (steps, later))) {
            assert_eq!(&finish(later, Duration::MAX, steps), steps);
            let resumed = finish(later, Duration::ZERO, &steps[..steps.len() - 1]);
            assert_eq!(resumed.iter().filter(|step| step.contains("divisor")).count(), 1);
            // Without their plan, the steps must not be taken for those of another.
            finish(later, Duration::MAX, &steps[1..]);
        }
    }
}
