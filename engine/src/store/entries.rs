//! What is saved of a count: first its plan, then its work on that plan.

use std::sync::Arc;

use quader_search::{Part, Work};
use serde::{Deserialize, Serialize};

use super::fingerprint;
use super::outline::Outline;
use super::shard::Shard;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::{Distinct, Plan};
use crate::run::Workers;
use crate::run::executor::Executor;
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
    /// What the rows of saved work are in the puzzle, if its solutions are taken apart.
    distinct: Option<Arc<Distinct>>,
}

impl Course {
    /// That of the `earlier` entries, or else `plan`'s own, narrowed to `shard`.
    pub fn new(plan: &Plan, shard: Option<Shard>, earlier: &[Entry], cancel: &Cancel) -> Self {
        let restored = |outline: &Outline| {
            let (work, id) = (outline.work()?, outline.id.clone());
            if !plan.options.take_apart {
                let work = with_openings(work, &plan.choice(cancel).parts).into();
                return Some(Self { work, id, is_saved: true, distinct: None });
            }
            let (stored, work) = (fingerprint::of_parts(work.parts()), Arc::new(work));
            let are_stored = |parts: &[Part]| fingerprint::of_parts(parts) == stored;
            let distinct = Some(Distinct::for_stored(plan, &work, are_stored, cancel)?.into());
            Some(Self { work, id, is_saved: true, distinct })
        };
        let saved = earlier.iter().find_map(|entry| match entry {
            Entry::Plan(outline) => restored(outline),
            Entry::Work { .. } => None,
        });
        let (work, id) = match (saved, shard) {
            (Some(saved), _) => return saved,
            (None, Some(shard)) => {
                let all = shard.work_of_all(plan, cancel);
                (shard.share_of(&all).into(), fingerprint::of_work(&all))
            }
            (None, None) => {
                let work = plan.work(cancel);
                (Arc::clone(&work), fingerprint::of_work(&work))
            }
        };
        Self { work, id, is_saved: false, distinct: None }
    }

    /// An executor of this course's `work`.
    pub fn executor<'a>(
        &self,
        plan: &'a Plan,
        work: &'a Work,
        workers: &'a Workers,
    ) -> Executor<'a> {
        let mut executor = Executor::new(plan, work, workers);
        if let Some((examiners, saved)) = executor.examiners.as_mut().zip(self.distinct.clone()) {
            examiners.distinct = Some(saved);
        }
        executor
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
    use crate::{Count, Kernel, Options, Piece, Puzzle, Target, builtin};

    /// Counts from the `stored` steps, and returns them with the new ones.
    fn finish(kernel: Kernel, patience: Duration, stored: &[String]) -> Vec<String> {
        // Dominoes tile 3x4 in 11 ways, which fall into 5 classes.
        let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(6, 6);
        let puzzle = Puzzle::new("dominoes", Target::cuboid(3, 4, 1).unwrap(), vec![dominoes]);
        let plan = Plan::new(&puzzle, &Options { kernel, ..Options::default() }).unwrap();
        let (count, stored) = go_on(plan, patience, stored);
        assert_eq!((count.solutions, count.total, count.complete), (5, 11, true));
        stored
    }

    fn go_on(plan: Plan, patience: Duration, stored: &[String]) -> (Count, Vec<String>) {
        let earlier: Vec<_> =
            stored.iter().map(|step| serde_json::from_str(step).unwrap()).collect();
        let mut course = Course::new(&plan, None, &earlier, &Cancel::new());
        let work = Arc::clone(&course.work);
        let mut resume = course.resume(&work, earlier);
        let (workers, alarms) = (Workers::unpinned(3).unwrap(), Alarms::start().unwrap());
        let mut stored = stored.to_vec();
        course
            .executor(&plan, &work, &workers)
            .resume(&mut resume, Some((&alarms, patience)), &Cancel::new(), |_, record| {
                course.write(record, |step| {
                    stored.push(serde_json::to_string(&step).unwrap());
                    Ok(())
                })
            })
            .unwrap();
        (resume.ledger.into_count(&plan).unwrap(), stored)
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

    #[test]
    fn saved_work_of_taking_apart_outlasts_another_cut_of_the_symmetry() {
        let pieces = builtin::pieces("pentominoes").unwrap();
        let puzzle = Puzzle::new("4x15", Target::cuboid(4, 15, 1).unwrap(), pieces);
        let finish = |kernel, stored: &[String]| {
            let options = Options { kernel, take_apart: true, ..Options::default() };
            let (count, steps) =
                go_on(Plan::new(&puzzle, &options).unwrap(), Duration::MAX, stored);
            assert_eq!((count.solutions, count.total), (368, 1472));
            assert_eq!(Vec::from_iter(count.apart.unwrap().iter()), [(1, 368)]);
            steps
        };
        let [earlier, own] = [Kernel::Sweep, Kernel::Sliced].map(|kernel| finish(kernel, &[]));
        let parts = |steps: &[String]| steps[0].matches("quotas").count();
        assert_ne!(parts(&earlier), parts(&own));
        let resumed = finish(Kernel::Sliced, &earlier[..earlier.len() / 2]);
        assert_eq!(resumed.iter().filter(|step| step.contains("divisor")).count(), 1);
    }
}
