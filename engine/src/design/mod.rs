//! Invents puzzles: dissections with one solution, and interlocking ones of a high level.

mod brief;
mod dissection;
mod growth;
mod interlock;
mod pieces;
mod rattle;
mod roles;
mod shortlist;
mod sieve;
mod unique;
mod verify;

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;

use crate::error::Result;
use crate::goal::Emit;
use crate::run::Context;
use crate::run::executor::{Delivery, Tasks};
use crate::{Answer, End, Event, Moves, Puzzle, Query};
pub use brief::Aim;
use brief::{Brief, refuse};
use dissection::Dissection;
use roles::Role;
use shortlist::{Chain, Shortlist};
pub use verify::Invention;
use verify::Referee;

/// A budget in steps is dealt to this many searches, whatever the number of workers.
const CHAINS: u64 = 16;

/// What to invent. The query's puzzle gives the name, the grid and the target. Its
/// [frame](crate::Puzzle::is_frame) stays as it is, and pieces with [spare](crate::Piece::spare)
/// cells are blanks to be cut.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// What makes a design good. By default a level for a box or a burr, and else [`Aim::Unique`].
    pub aim: Option<Aim>,
    /// The number of pieces besides the frame; 0 for one from each blank.
    pub parts: usize,
    /// The cells that stay empty. They lie in the target's optional cells, or else out of sight.
    /// By default any number in a box or a burr, and else none.
    pub holes: Option<usize>,
    /// The cells of a piece. By default, at least half the mean.
    pub sizes: Option<RangeInclusive<usize>>,
    /// Fill every cell that can be seen from outside.
    pub covers_openings: bool,
    /// Make only such cuts in the blanks as go right across them.
    pub notchable: bool,
    /// Draw the pieces from those of the puzzle, and do not cut them.
    pub draws: bool,
    /// Start from a solution of the puzzle, which then gives the parts, and keep the pieces of these names.
    pub improve: Option<Vec<String>>,
    /// The most designs to return.
    pub limit: usize,
    /// Another seed gives other designs.
    pub seed: u64,
    /// Stop after so many steps. Unless stopped sooner, they give the same designs on any machine.
    pub steps: Option<u64>,
}

impl Default for Design {
    fn default() -> Self {
        let (aim, parts, holes, sizes, covers_openings, notchable, draws, improve, seed, steps) =
            Default::default();
        Self {
            aim,
            parts,
            holes,
            sizes,
            covers_openings,
            notchable,
            draws,
            improve,
            limit: 1,
            seed,
            steps,
        }
    }
}

impl Design {
    /// How long to look if the query has no timeout.
    pub(crate) fn default_seconds(&self) -> Option<f64> {
        self.steps.is_none().then_some(10.0)
    }
}

fn brief(context: Context, base: &Puzzle, design: &Design) -> Result<Brief> {
    base.require_shapes()?;
    base.require_edges("a design")?;
    let base =
        &if design.covers_openings { brief::with_covered_openings(base) } else { base.clone() };
    let (roles, start) = match &design.improve {
        None if !design.draws && roles::has_bars(base, design.parts) => {
            let start = verify::best_packing(base, context)?;
            (roles::improving(base, &start, &[])?, None)
        }
        None => (roles::as_drawn(base, design.parts, design.draws)?, None),
        Some(_) if base.pieces.iter().any(|piece| !piece.spare.is_empty()) => {
            return refuse(
                "blanks are not cut yet, so there is nothing to improve; give them as the target"
                    .into(),
            );
        }
        Some(kept) => {
            let start = verify::best_packing(base, context)?;
            (roles::improving(base, &start, kept)?, Some(start))
        }
    };
    for (placed, role) in start.iter().flat_map(|it| &it.placed).zip(&roles) {
        let (name, size) = (&base.pieces[placed.piece].name, placed.cells.len());
        if !matches!(role, Role::Kept(..))
            && design.sizes.as_ref().is_some_and(|it| !it.contains(&size))
        {
            return refuse(format!("piece {name} has {size} cells; allow that size, or keep it"));
        }
    }
    let brief = Brief::new(base, design, roles, start.as_ref())?;
    brief.check(design).map(|()| brief)
}

pub(crate) fn run(context: Context, query: &Query, design: &Design, emit: Emit) -> Result<Answer> {
    let base = &query.puzzle;
    let brief = brief(context, base, design)?;
    let aim = brief.aim;
    let may_turn = query.options.allows_turns(base);
    if !may_turn && (aim == Aim::Turns || query.options.moves == Moves::Turns) {
        return refuse("turns need the grid of cubes, and moves that allow them".into());
    }
    let shortlist = Shortlist::new(aim, design.limit);
    // The walk for a level passes over a start with very many positions, and would return worse.
    if brief.start.is_some() {
        let start = Dissection::new(&brief, &mut Pcg64::new(0, 0))?.pieces();
        let start = Referee::new(&brief, may_turn, context.alone())
            .judge(pieces::puzzle_of(&brief, start))?;
        let better = start.invention.and_then(|found| shortlist.offer(found));
        better.into_iter().for_each(|found| emit(Event::Design(found.into())));
    }
    let set = Vec::from_iter(base.pieces.iter().filter(|it| !base.is_frame(it)).cloned());
    let chains = design.steps.map_or(context.threads as u64, |_| CHAINS);
    let tasks = Tasks {
        all: &mut (0..chains),
        start: &|| (),
        perform: &|(), number, stop, send| {
            let share = |steps| steps / chains + u64::from(number < steps % chains);
            let (steps, context) =
                (design.steps.map_or(u64::MAX, share), context.alone().with(stop));
            let random = Pcg64::new(design.seed.into(), number.into());
            let referee = Referee::new(&brief, may_turn, context);
            let chain =
                &mut Chain { brief: &brief, shortlist: &shortlist, random, steps, referee, send };
            match aim {
                _ if design.draws => unique::draw(chain, &set),
                Aim::Unique => unique::cut(chain),
                Aim::Level | Aim::Turns => interlock::anneal(chain),
            }
        },
        delivery: Delivery::AT_ONCE,
    };
    context.execute(tasks, &mut |better| {
        better.for_each(|found| emit(Event::Design(found.into())));
        Ok(())
    })?;
    let end = if context.cancel.is_cancelled() { End::Cancelled } else { End::Complete };
    let designs = Some(shortlist.finish(&base.name));
    Ok(Answer { designs, ..Answer::new(&base.name, &query.options, end) })
}
