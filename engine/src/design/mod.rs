//! Invents puzzles: dissections with one solution, and interlocking ones of a high level.
//!
//! ```
//! use quader_engine::design::{Design, Goal};
//! use quader_engine::{Cancel, Puzzle, Target, Workers};
//!
//! let cube = Puzzle::new("cube", Target::cuboid(3, 3, 3)?, Vec::new());
//! let mut design = Design::new(cube, Goal::Unique, 5);
//! design.steps = Some(100);
//! let found = design.run(&Workers::inline(), &Cancel::new(), |_| {})?;
//! assert_eq!(found[0].packing.placed.len(), 5);
//! # Ok::<(), quader_engine::Error>(())
//! ```

mod brief;
mod dissection;
mod interlock;
mod pieces;
mod shortlist;
mod unique;
mod verify;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand_pcg::Pcg64;

use crate::run::alarm::Alarms;
use crate::{Cancel, Error, Packing, Piece, Puzzle, Workers};
use brief::Brief;
pub use brief::Goal;
use dissection::Dissection;
use shortlist::{Chain, Shortlist};
pub use verify::Invention;

/// A budget in steps is dealt to this many searches, whatever the number of workers.
const CHAINS: u64 = 16;

/// What to invent, and how long to look.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its name, grid and target are used, and its pieces if `improve` is set.
    pub base: Puzzle,
    /// What makes a design good.
    pub goal: Goal,
    /// The number of pieces.
    pub parts: usize,
    /// The cells that stay empty. They lie in the target's optional cells, or else out of sight.
    pub holes: usize,
    /// The cells of a piece. By default, at least half the mean.
    pub sizes: Option<RangeInclusive<usize>>,
    /// Draw the pieces from these, and do not cut them.
    pub set: Option<Vec<Piece>>,
    /// Start from a solution of `base`, which then gives `parts` and `holes`, and keep the pieces of these names.
    pub improve: Option<Vec<String>>,
    /// The most designs to return.
    pub limit: usize,
    /// Another seed gives other designs.
    pub seed: u64,
    /// Stop after this time.
    pub time: Option<Duration>,
    /// Stop after so many steps. Unless stopped sooner, they give the same designs on any machine.
    pub steps: Option<u64>,
}

impl Design {
    /// The one best design of `parts` pieces without holes. It looks until it is cancelled.
    pub fn new(base: Puzzle, goal: Goal, parts: usize) -> Self {
        let (sizes, set, improve, time, steps) = Default::default();
        Self { base, goal, parts, holes: 0, sizes, set, improve, limit: 1, seed: 0, time, steps }
    }

    /// The best designs, best first and no two alike under symmetry; those so far if cancelled.
    /// Workers call `better` with each design that beats all before it.
    ///
    /// # Errors
    /// [`Error::Unsupported`], with the reason, if no design can meet the request.
    pub fn run(
        &self,
        workers: &Workers,
        cancel: &Cancel,
        better: impl Fn(&Invention) + Sync,
    ) -> Result<Vec<Invention>, Error> {
        let search = |stop: &Cancel| self.search(workers, stop, &better);
        match self.time {
            Some(time) => Alarms::start()?.within(time, cancel, search),
            None => search(cancel),
        }
    }

    fn search(
        &self,
        workers: &Workers,
        stop: &Cancel,
        better: &(dyn Fn(&Invention) + Sync),
    ) -> Result<Vec<Invention>, Error> {
        let brief = self.brief(stop)?;
        let shortlist = Shortlist::new(self.goal, self.limit, better);
        // The walk for a level passes over a start with very many positions, and would return worse.
        if brief.start.is_some() {
            let start = Dissection::new(&brief, &mut Pcg64::new(0, 0))?.pieces();
            let start = verify::judge(pieces::puzzle_of(&brief, start), self.goal, stop)?;
            start.invention.into_iter().for_each(|found| shortlist.offer(found));
        }
        let chains = self.steps.map_or(workers.threads() as u64, |_| CHAINS);
        let search = |number: u64| {
            let steps = self
                .steps
                .map_or(u64::MAX, |steps| steps / chains + u64::from(number < steps % chains));
            let random = Pcg64::new(self.seed.into(), number.into());
            let chain = &mut Chain { brief: &brief, shortlist: &shortlist, random, steps, stop };
            match (&self.set, self.goal) {
                (Some(set), _) => unique::draw(chain, set),
                (None, Goal::Unique) => unique::cut(chain),
                (None, Goal::Level) => interlock::anneal(chain),
            }
        };
        workers.map((0..chains).collect(), search).into_iter().collect::<Result<(), _>>()?;
        Ok(shortlist.finish(&self.base.name))
    }

    fn brief(&self, stop: &Cancel) -> Result<Brief, Error> {
        let sizes = self.sizes.clone();
        let brief = match &self.improve {
            Some(kept) => {
                let start: Packing = verify::best_packing(&self.base, stop)?;
                Brief::improving(&self.base, self.goal, &start, kept, sizes)?
            }
            None => Brief::new(&self.base, self.goal, self.parts, self.holes, sizes)?,
        };
        brief.check(self.set.is_some()).map(|()| brief)
    }
}
