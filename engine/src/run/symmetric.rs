//! Counts and lists the solutions that are themselves symmetric.

use quader_search::Work;

use super::executor::Executor;
use super::ledger::Count;
use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::{Plan, Symmetric, SymmetryClass};

impl Plan {
    /// Splits `count`, which this plan or an equal one has made, by the solutions' own symmetry. Those with none
    /// come first, then each other class that has a solution, by rising order.
    ///
    /// Only the symmetric packings are searched. With [`Symmetry::Rotation`](crate::Symmetry)
    /// only rotations count as symmetries.
    ///
    /// # Errors
    /// If `count` is incomplete or another plan's, the plan takes solutions apart, or `cancel` is thrown.
    pub fn by_symmetry(
        &self,
        count: &Count,
        workers: &Workers,
        cancel: &Cancel,
    ) -> Result<Vec<SymmetryClass>, Error> {
        self.puzzle.require_shapes()?;
        let unsuited = || Error::Unsupported("only a whole, plain count splits by symmetry".into());
        if !count.complete || self.options.take_apart {
            return Err(unsuited());
        }
        let total = |work: &Work| {
            let count =
                Executor::new(self, work, workers).count(cancel, |_| {})?.into_count(self)?;
            if count.complete { Ok(count.big_total) } else { Err(Error::Cancelled) }
        };
        let classes = Symmetric::new(self).classes(cancel, total)?;
        let (mut solutions, mut total) = (count.big_solutions.clone(), count.big_total.clone());
        for class in &classes {
            if class.solutions > solutions || class.total > total {
                return Err(unsuited());
            }
            (solutions, total) = (solutions - &class.solutions, total - &class.total);
        }
        let plain = SymmetryClass { order: 1, generators: Vec::new(), solutions, total };
        Ok([vec![plain], classes].concat())
    }

    /// Like [`solutions`](Self::solutions), but lists only those that a symmetry of the target maps
    /// onto themselves, the most symmetric first. It does not search the others.
    ///
    /// # Errors
    /// If the system refuses the threads, or the plan takes solutions apart.
    #[cfg(feature = "threads")]
    pub fn symmetric_solutions(
        self,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<super::Solutions, Error> {
        self.puzzle.require_shapes()?;
        if self.options.take_apart {
            return Err(Error::Unsupported("symmetric solutions are not taken apart".into()));
        }
        super::Solutions::start(self, threads, cancel, |plan, workers, stop, open| {
            let symmetric = Symmetric::new(plan);
            let lists = symmetric.lists(stop);
            plan.list_work(&lists.work, workers, stop, open, |sender, part, search| {
                search(&mut |rows| {
                    let picked = symmetric.pick(&lists, part, rows);
                    picked.inspect(|rows| super::solutions::send(&sender, rows, stop));
                });
            })
        })
    }
}
