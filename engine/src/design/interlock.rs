//! Anneals a dissection towards a high level.
//!
//! The walk keeps to dissections that come apart. Nearly all others are locked solid, and a walk
//! that may enter them does not find its way back.

use super::dissection::Dissection;
use super::pieces::puzzle_of;
use super::shortlist::Chain;
use super::verify::judge;
use crate::apart::{Rater, Rating};
use crate::{Cell, Error};

/// A score counts this much for each level.
const LEVEL: i32 = 32;
/// At level 1, this much less for each loose pair, which leads to where one cell can lock the last.
const LOOSE_PAIR: i32 = 6;
/// Half the changes that lose this much are kept. At twice as much, cubes reached half the level.
const TOLERANCE: i32 = 4;
const STUCK: i32 = i32::MIN / 2;
/// The steps without a higher level after which the first walk starts afresh. Later ones wait longer.
const PATIENCE: u64 = 300_000;
/// The same while a walk has not yet come apart.
const STUCK_PATIENCE: u64 = 100;
/// A design that proved not to be unique is followed by this many steps without a count.
const BETWEEN_COUNTS: u32 = 300;

struct Walk<'a> {
    dissection: Dissection<'a>,
    rater: Rater,
    cells: Vec<Cell>,
}

impl Walk<'_> {
    fn reshape(&mut self, part: usize) {
        self.cells.clear();
        self.cells.extend(self.dissection.cells(part));
        self.rater.set(part, &self.cells);
    }

    /// The score and the level, if the score is `least` or more.
    fn rate(&mut self, least: i32) -> Option<(i32, u32)> {
        let rated = self.rater.rate().map(|rating| match rating {
            Rating::Loose(pairs) => (LEVEL - LOOSE_PAIR * pairs as i32, 1),
            Rating::Level(level) => (LEVEL * level as i32, level),
        });
        let rated = rated.filter(|&(score, _)| score >= least && self.rater.comes_apart());
        rated.or((least <= STUCK).then_some((STUCK, 0)))
    }
}

pub fn anneal(chain: &mut Chain) -> Result<(), Error> {
    let mut patience = PATIENCE;
    while chain.step() {
        if climb(chain, patience)? > 0 {
            patience += patience / 2;
        }
    }
    Ok(())
}

/// Goes on until the best level has stood for `patience` steps, and returns it.
fn climb(chain: &mut Chain, patience: u64) -> Result<u32, Error> {
    let brief = chain.brief;
    let dissection = Dissection::new(brief, &mut chain.random)?;
    let rater = Rater::new(brief.blank.grid, brief.parts)?;
    let mut walk = Walk { dissection, rater, cells: Vec::new() };
    (0..brief.parts).for_each(|part| walk.reshape(part));
    let (mut now, mut best, mut idle, mut rest) = (STUCK, 0, 0, 0_u32);
    let mut before = Vec::new();
    loop {
        if let Some((score, level)) = walk.rate(now - chain.slack(TOLERANCE)) {
            now = score;
            if level > best && rest == 0 {
                let puzzle = puzzle_of(brief, walk.dissection.pieces());
                match judge(puzzle, brief.aim, chain.context)?.invention {
                    Some(found) => {
                        (best, idle) = (level, 0);
                        chain.offer(found);
                    }
                    None => rest = BETWEEN_COUNTS,
                }
            }
        } else {
            walk.dissection.undo();
            walk.rater.bodies.clone_from(&before);
        }
        if walk.rater.make_room() {
            (0..brief.parts).for_each(|part| walk.reshape(part));
        }
        before.clone_from(&walk.rater.bodies);
        (idle, rest) = (idle + 1, rest.saturating_sub(1));
        let goes_on = idle < if now == STUCK { STUCK_PATIENCE } else { patience } && chain.step();
        match goes_on.then(|| walk.dissection.change(&mut chain.random)).flatten() {
            Some(parts) => parts.into_iter().for_each(|part| walk.reshape(part)),
            None => return Ok(best),
        }
    }
}
