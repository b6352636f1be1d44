//! The best designs of all searches. They do not depend on the order in which they are offered.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rand::RngCore;
use rand_pcg::Pcg64;

use super::brief::{Aim, Brief};
use super::pieces::{Likeness, likeness};
use super::verify::{Invention, Referee};
use crate::Packing;
use crate::run::executor::Outbox;

/// Less is better. The packing decides between a design and its mirror image.
type Rank = (Reverse<[u64; 2]>, Likeness, Packing);

pub struct Shortlist {
    aim: Aim,
    pub limit: usize,
    /// Each design by its rank, and the rank of each likeness among them.
    best: Mutex<(BTreeMap<Rank, Invention>, BTreeMap<Likeness, Rank>)>,
}

impl Shortlist {
    pub fn new(aim: Aim, limit: usize) -> Self {
        Self { aim, limit, best: Mutex::default() }
    }

    /// Gives a copy of `found` if it beats all before it.
    pub fn offer(&self, found: Invention) -> Option<Invention> {
        let merit = match self.aim {
            Aim::Unique => [found.hardness, found.level.into()],
            Aim::Level | Aim::Turns => [found.level.into(), found.hardness],
        };
        let rank = (Reverse(merit), likeness(&found.puzzle), found.packing.clone());
        let (designs, ranks) = &mut *self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if ranks.get(&rank.1).is_some_and(|known| *known <= rank) {
            return None;
        }
        let better = designs
            .keys()
            .next()
            .is_none_or(|first| first.0.0[0] < merit[0])
            .then(|| found.clone());
        ranks.insert(rank.1.clone(), rank.clone()).and_then(|worse| designs.remove(&worse));
        designs.insert(rank, found);
        if designs.len() > self.limit {
            designs.pop_last().and_then(|(rank, _)| ranks.remove(&rank.1));
        }
        better
    }

    pub fn finish(self, name: &str) -> Vec<Invention> {
        let (designs, _) = self.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        // An improved design is numbered afresh, so that its name does not grow with each round.
        let numbered = name.rsplit_once(" design ").filter(|(_, end)| end.parse::<u32>().is_ok());
        let name = numbered.map_or(name, |(stem, _)| stem);
        let named = |(number, mut found): (usize, Invention)| {
            found.puzzle.name = format!("{name} design {number}");
            found
        };
        (1..).zip(designs.into_values()).map(named).collect()
    }
}

/// One search, which hands its designs to the shortlist and learns nothing from it.
pub struct Chain<'a> {
    pub brief: &'a Brief,
    pub shortlist: &'a Shortlist,
    pub random: Pcg64,
    pub steps: u64,
    pub referee: Referee<'a>,
    /// Takes each design that beats all before it.
    pub send: Outbox<'a, Invention>,
}

impl Chain<'_> {
    pub fn offer(&mut self, found: Invention) {
        self.shortlist.offer(found).into_iter().for_each(&mut *self.send);
    }

    /// Whether there is another step to take.
    pub fn step(&mut self) -> bool {
        let left = self.steps > 0 && !self.referee.context.cancel.is_cancelled();
        self.steps -= u64::from(left);
        left
    }

    /// How much worse a change may be and still be kept: `half` more for each halving of the
    /// chance. In integers, which are the same on every machine.
    pub fn slack(&mut self, half: i32) -> i32 {
        let bits = self.random.next_u64();
        half * (16 * (bits | 1 << 32).leading_zeros() as i32 + (bits & 15) as i32) / 16
    }
}
