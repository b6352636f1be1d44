//! The scout's solutions and then the listing's, as one iterator.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::scout::{Rival, Scout};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Packing;

/// The listing's solutions are shuffled in groups with this many cells in all.
const SHUFFLED_CELLS: usize = 1 << 20;

type Rest = Box<dyn Iterator<Item = Result<Packing, Error>> + Send>;

impl Plan {
    /// Lists one packing of each solution, like [`solutions`](Self::solutions), but starts with a
    /// search that is made to find a few soon. With a `seed` they are varied, and come in an order
    /// of that seed's own. The order does not depend on `threads` or the machine.
    ///
    /// An error, which ends the list, means that the system refused the threads.
    ///
    /// ```
    /// # use quader_engine::{Cancel, Options, Piece, Plan, Puzzle, Target};
    /// let t = Piece::new("T", [[0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0]]).copies(144, 144);
    /// let puzzle = Puzzle::new("floor", Target::cuboid(24, 24, 1)?, vec![t]);
    /// let plan = Plan::new(&puzzle, &Options::default())?;
    /// let mut solutions = plan.first_solutions(Some(7), 1, &Cancel::new());
    /// assert_eq!(solutions.next().ok_or("no solution")??.placed.len(), 144);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_solutions(
        self,
        seed: Option<u64>,
        threads: usize,
        cancel: &Cancel,
    ) -> impl Iterator<Item = Result<Packing, Error>> + Send + use<> {
        let (mut scouting, cancel) =
            (Some((Scout::new(&self, Rival::Listing, seed), self)), cancel.clone());
        let mut rest: Option<Rest> = None;
        std::iter::from_fn(move || {
            if let Some(packing) =
                scouting.as_mut().and_then(|(scout, plan)| scout.next(plan, &cancel))
            {
                return Some(Ok(packing));
            } else if cancel.is_cancelled() {
                return None;
            } else if let Some((scout, plan)) = scouting.take().filter(|(scout, _)| !scout.has_all)
            {
                rest = Some(plan.solutions_after(scout, seed, threads, &cancel));
            }
            rest.as_mut()?.next()
        })
    }

    fn solutions_after(
        self,
        scout: Scout,
        seed: Option<u64>,
        threads: usize,
        cancel: &Cancel,
    ) -> Rest {
        let was_given = scout.given.into_test(&self);
        let group = SHUFFLED_CELLS / self.cover().cell_count();
        let mut rest = match self.solutions(threads, cancel) {
            Ok(all) => all.filter(move |packing| !was_given(packing)),
            Err(error) => return Box::new(std::iter::once(Err(error))),
        };
        let Some(mut random) = seed.map(Pcg32::seed_from_u64) else {
            return Box::new(rest.map(Ok));
        };
        let shuffled = move || {
            let mut some: Vec<Packing> = rest.by_ref().take(group).collect();
            some.shuffle(&mut random);
            (!some.is_empty()).then_some(some)
        };
        Box::new(std::iter::from_fn(shuffled).flatten().map(Ok))
    }
}
