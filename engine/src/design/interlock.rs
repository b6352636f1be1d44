//! Anneals a dissection towards a high level.
//!
//! The walk keeps to dissections that come apart. Nearly all others are locked solid, and a walk
//! that may enter them does not find its way back.
//!
//! A search for turns takes as long as a hundred steps. So the walk goes by slides, is checked at
//! each gain, and goes back to where it was last checked if a turn cuts its way short.

use super::brief::{Aim, Brief};
use super::dissection::Dissection;
use super::pieces::puzzle_of;
use super::rattle::Rattle;
use super::shortlist::Chain;
use super::sieve::Sieve;
use crate::apart::{Rater, Rating, Turner};
use crate::{Cell, Error, Puzzle};

/// A score counts this much for each level.
const LEVEL: i32 = 32;
/// At level 1, this much less for each loose pair, which leads to where one cell can lock the last.
const LOOSE_PAIR: i32 = 6;
/// Where turns are the aim, needing one counts for more than any level.
const NEEDS_TURN: i32 = 1 << 20;
/// Half the changes that lose this much are kept. At twice as much, cubes reached half the level.
const TOLERANCE: i32 = 4;
/// Less than any dissection that does not rattle.
const RATTLES: i32 = -(1 << 16);
const STUCK: i32 = i32::MIN / 2;
/// The steps without a higher level after which the first walk starts afresh. Later ones wait longer.
const PATIENCE: u64 = 300_000;
/// The patience and the tolerance in a box or a burr, where good designs lie further apart.
const TIGHT: (u64, i32) = (20_000, 12);
/// The patience while a walk has not yet come apart.
const STUCK_PATIENCE: u64 = 100;
/// A design that proved not to be unique is followed by this many steps without a count.
const BETWEEN_COUNTS: u32 = 300;
/// The most changes that are kept between two checks for a shortcut.
const BETWEEN_CHECKS: u32 = 200;
/// The effort of such a check, and that of a search for turns where each step may have one.
const CHECK_EFFORT: u64 = 300_000;
const STEP_EFFORT: u64 = 20_000;

#[derive(Clone, Copy)]
struct Standing {
    score: i32,
    level: u32,
}

struct Walk<'a> {
    brief: &'a Brief,
    dissection: Dissection<'a>,
    rater: Rater,
    rattle: Rattle,
    cells: Vec<Cell>,
    now: Standing,
    /// Where it was when no shortcut was found, and the changes since.
    checked: (Dissection<'a>, Standing),
    unchecked: u32,
}

impl Walk<'_> {
    fn reshape(&mut self, parts: impl IntoIterator<Item = usize>) {
        for part in parts {
            self.cells.clear();
            self.cells.extend(self.dissection.cells(part));
            self.rater.set(part, &self.cells);
        }
    }

    /// The standing, if its score is `least` or more.
    fn rate(&mut self, least: i32, turner: Option<&mut Turner>) -> Option<Standing> {
        let rated = self.rater.rate().map(|rating| match rating {
            // In a box, a walk that sought to lock more pairs would pass few designs of level 1.
            Rating::Loose(_) if self.rattle.is_watched() => Standing { score: LEVEL, level: 1 },
            Rating::Loose(pairs) => Standing { score: LEVEL - LOOSE_PAIR * pairs as i32, level: 1 },
            Rating::Level(level) => Standing { score: LEVEL * level as i32, level },
        });
        let rattles = self.rattle.directions(self.brief, &self.dissection.owners) as i32;
        if rattles > 0 {
            let score = RATTLES - LEVEL * rattles;
            let is_kept = score >= least && rated.is_some() && self.rater.comes_apart();
            return Some(Standing { score: if is_kept { score } else { STUCK }, level: 0 })
                .filter(|it| it.score >= least);
        }
        let rated = match turner.filter(|_| self.brief.aim == Aim::Turns) {
            Some(turner) if rated.is_none() || !self.rater.comes_apart() => {
                let level = self.level_with_turns(turner, STEP_EFFORT, None);
                level.map(|level| Standing { score: NEEDS_TURN + LEVEL * level as i32, level })
            }
            Some(_) => rated.map(|it| Standing { score: it.score.min(2 * LEVEL), level: 0 }),
            None => rated.filter(|it| it.score >= least && self.rater.comes_apart()),
        };
        let stuck = Standing { score: STUCK, level: 0 };
        rated.or(Some(stuck)).filter(|it| it.score >= least)
    }

    fn level_with_turns(
        &self,
        turner: &mut Turner,
        effort: u64,
        slides: Option<u32>,
    ) -> Option<u32> {
        turner.take_up(&Puzzle { pieces: self.dissection.pieces(), ..self.brief.bare.clone() });
        turner.effort = effort;
        turner.level(|| self.dissection.packing(), slides).ok()
    }

    /// Looks for a shortcut if that is due, and goes back if there may be one.
    fn check(&mut self, turner: &mut Turner) {
        let level = self.now.level;
        self.unchecked += 1;
        if level <= self.checked.1.level && self.unchecked < BETWEEN_CHECKS {
            return;
        }
        self.unchecked = 0;
        if level <= 2 || self.level_with_turns(turner, CHECK_EFFORT, Some(level)) == Some(level) {
            self.checked = (self.dissection.clone(), self.now);
        } else {
            (self.dissection, self.now) = self.checked.clone();
            self.reshape(0..self.brief.roles.len());
        }
    }
}

pub fn anneal(chain: &mut Chain) -> Result<(), Error> {
    let (brief, mut sieve) = (chain.brief, Sieve::new(chain.shortlist.limit));
    let mut patience = if brief.aim == Aim::Turns { PATIENCE / 30 } else { PATIENCE };
    while chain.step() {
        if brief.is_tight {
            climb(chain, TIGHT, Some(&mut sieve))?;
        } else if climb(chain, (patience, TOLERANCE), None)? > 0 {
            patience += patience / 2;
        }
    }
    Ok(())
}

/// Goes on until the best level has stood for `patience` steps, and returns it. Without a `sieve`,
/// only designs above that level are judged.
fn climb(
    chain: &mut Chain,
    (patience, tolerance): (u64, i32),
    mut sieve: Option<&mut Sieve>,
) -> Result<u32, Error> {
    let (brief, now) = (chain.brief, Standing { score: STUCK, level: 0 });
    let dissection = Dissection::new(brief, &mut chain.random)?;
    let (rater, checked) =
        (Rater::new(brief.bare.grid, brief.roles.len())?, (dissection.clone(), now));
    let mut walk = Walk {
        brief,
        dissection,
        rater,
        rattle: Rattle::new(brief),
        cells: Vec::new(),
        now,
        checked,
        unchecked: 0,
    };
    walk.reshape(0..brief.roles.len());
    let (mut best, mut idle, mut rest) = (0, 0, 0_u32);
    let mut before = Vec::new();
    loop {
        let least = walk.now.score - chain.slack(tolerance);
        if let Some(standing) = walk.rate(least, chain.referee.turner.as_mut()) {
            walk.now = standing;
            if let Some(turner) = chain.referee.turner.as_mut().filter(|_| brief.aim == Aim::Level)
            {
                walk.check(turner);
            }
            let level = walk.now.level;
            let is_due = match &mut sieve {
                Some(sieve) => sieve.admits(level, &walk.dissection, brief.bare.grid),
                None => level > best && rest == 0,
            };
            if is_due {
                let found =
                    chain.referee.judge(puzzle_of(brief, walk.dissection.pieces()))?.invention;
                match found.as_ref().filter(|it| it.level > best) {
                    Some(found) => (best, idle) = (found.level, 0),
                    None => rest = BETWEEN_COUNTS,
                }
                if let Some(found) = found {
                    sieve.iter_mut().for_each(|sieve| sieve.note(&found));
                    chain.offer(found);
                }
            }
        } else {
            walk.dissection.undo();
            walk.rater.bodies.clone_from(&before);
        }
        if walk.rater.make_room() {
            walk.reshape(0..brief.roles.len());
        }
        before.clone_from(&walk.rater.bodies);
        (idle, rest) = (idle + 1, rest.saturating_sub(1));
        let goes_on =
            idle < if walk.now.score == STUCK { STUCK_PATIENCE } else { patience } && chain.step();
        match goes_on.then(|| walk.dissection.change(&mut chain.random)).flatten() {
            Some(parts) => {
                walk.reshape((0..brief.roles.len()).filter(|part| parts >> part & 1 != 0))
            }
            None => return Ok(best),
        }
    }
}
