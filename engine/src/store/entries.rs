//! What is saved of a count: first its plan, then its work on that plan.

use quader_search::{Part, Work};
use serde::{Deserialize, Serialize};

use super::fingerprint;
use super::outline::Outline;
use super::shard::Shard;
use crate::Cancel;
use crate::error::{Error, Result};
use crate::plan::{Distinct, Plan};
use crate::run::resume::{Record, Resume};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entry {
    Plan(Box<Outline>),
    /// It names its plan, since the entry with the plan may be lost.
    Work {
        plan: String,
        #[serde(flatten)]
        record: Box<Record>,
    },
}

/// The work that a count follows: its plan's own, or that of a checkpoint.
pub(crate) enum Schedule<'a> {
    Counted(Work),
    /// The solutions are listed, to be taken apart.
    Listed(Distinct<'a>),
}

impl<'a> Schedule<'a> {
    /// That of the `earlier` entries, with the fingerprint of the work of all its shards.
    pub fn stored(plan: &'a Plan, earlier: &[Entry], cancel: &Cancel) -> Option<(Self, String)> {
        let restored = |outline: &Outline| {
            let work = outline.work()?;
            if plan.options.apart_from().is_none() {
                return Some(Self::Counted(with_openings(work, &plan.choice(cancel).ok()?.parts)));
            }
            let stored = fingerprint::of_parts(work.parts());
            let are_stored = |parts: &[Part]| fingerprint::of_parts(parts) == stored;
            Distinct::for_stored(plan, work, &outline.regions, are_stored, cancel).map(Self::Listed)
        };
        earlier.iter().find_map(|entry| match entry {
            Entry::Plan(outline) => Some((restored(outline)?, outline.id.clone())),
            Entry::Work { .. } => None,
        })
    }

    /// The plan's own, split finely enough for all shards.
    pub fn new(plan: &'a Plan, shard: Option<Shard>, cancel: &Cancel) -> Result<Self> {
        let mut all = match (plan.options.apart_from(), shard) {
            (Some(_), _) => Self::Listed(Distinct::new(plan, cancel)),
            (None, Some(shard)) => Self::Counted(shard.split_counted(plan.choice(cancel)?, cancel)),
            (None, None) => Self::Counted(plan.choice(cancel)?.work(cancel)),
        };
        if let (Self::Listed(distinct), Some(shard)) = (&mut all, shard) {
            distinct.work = shard.split_listed(&distinct.work, cancel);
        }
        // A split that was cut short belongs to no other run's plan.
        Error::if_thrown(cancel).map(|()| all)
    }

    pub fn work(&self) -> &Work {
        let (Self::Counted(work) | Self::Listed(Distinct { work, .. })) = self;
        work
    }

    /// Drops the units of the other shards.
    pub fn narrow(&mut self, shard: Shard) {
        let (Self::Counted(work) | Self::Listed(Distinct { work, .. })) = self;
        *work = shard.share_of(work);
    }

    /// A count of it that has what the `earlier` entries did under this `id`.
    pub fn resume(&self, id: &str, earlier: &[Entry]) -> Resume<'_> {
        let mut resume = Resume::new(self.work());
        for entry in earlier {
            match entry {
                Entry::Work { plan, record } if plan == id && !record.is_undecided() => {
                    resume.add(record);
                }
                _ => {}
            }
        }
        resume
    }

    pub fn entry(&self, id: &str) -> Entry {
        let regions = match self {
            Self::Counted(_) => &[],
            Self::Listed(distinct) => &distinct.regions[..],
        };
        Entry::Plan(Box::new(Outline::of(self.work(), id.into(), regions)))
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

#[cfg(all(test, feature = "native"))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::goal::count::{Saving, count};
    use crate::native::Machine;
    use crate::run::Context;
    use crate::{Count, Counting, Kernel, Options, Piece, Puzzle, Target, builtin};

    impl crate::Checkpoint for Vec<String> {
        fn append(&mut self, record: &str) -> Result<()> {
            self.push(record.into());
            Ok(())
        }

        fn sync(&mut self) -> Result<()> {
            Ok(())
        }
    }

    /// Counts from the `stored` steps, and returns them with the new ones.
    fn finish(kernel: Kernel, patience: Duration, stored: &[String]) -> Vec<String> {
        // Dominoes tile 3x4 in 11 ways, which fall into 5 classes.
        let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(6, 6);
        let puzzle = Puzzle::new("dominoes", Target::cuboid(3, 4, 1).unwrap(), vec![dominoes]);
        let (count, stored) =
            go_on(&puzzle, &Options { kernel, ..Options::default() }, patience, stored);
        assert_eq!((count.solutions, count.total), (5_u8.into(), 11_u8.into()));
        stored
    }

    fn go_on(
        puzzle: &Puzzle,
        options: &Options,
        patience: Duration,
        stored: &[String],
    ) -> (Count, Vec<String>) {
        let earlier = stored.iter().map(|step| serde_json::from_str(step).unwrap()).collect();
        let (machine, cancel, mut stored) =
            (Machine::unpinned(3).unwrap(), Cancel::new(), stored.to_vec());
        let context = Context::new(&machine, options, &cancel);
        let saving = Saving { earlier, checkpoint: &mut stored, patience };
        let plan = Plan::new(puzzle, options, &context).unwrap();
        let answer =
            count(context, &plan, &Counting::default(), Some(saving), &mut |_| {}).unwrap();
        assert!(answer.end.is_complete());
        (answer.count, stored)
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
            let (count, steps) = go_on(&puzzle, &options, Duration::MAX, stored);
            assert_eq!((count.solutions, count.total), (368_u32.into(), 1472_u32.into()));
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
