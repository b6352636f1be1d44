//! Families of sets of places, each stored once: a zero-suppressed decision diagram.

use rustc_hash::FxHashMap;

use crate::cover::CellId;

/// The index of a family.
pub type Family = u32;

/// The family with no set.
pub const NONE: Family = 0;
/// The family whose only set is empty.
pub const DONE: Family = 1;

/// A family, divided at the first place that any of its sets has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fork {
    pub place: CellId,
    /// The rest of the sets that have that place.
    pub with: Family,
    pub without: Family,
}

#[derive(Default)]
pub struct Remainders {
    forks: Vec<Fork>,
    known: FxHashMap<Fork, Family>,
}

impl Remainders {
    pub fn len(&self) -> usize {
        self.forks.len()
    }

    /// Of any family but [`NONE`] and [`DONE`].
    pub fn fork(&self, family: Family) -> Fork {
        self.forks[family as usize - 2]
    }

    /// The family of some different `sets`, each in rising order.
    pub fn family(&mut self, mut sets: Vec<&[CellId]>) -> Family {
        // A family is built from its last fork to its first, and a set that ends comes after all places.
        let ended =
            |set: &'_ [CellId]| set.iter().copied().chain([CellId::MAX]).collect::<Vec<_>>();
        sets.sort_by_cached_key(|set| std::cmp::Reverse(ended(set)));
        // For each length of a start of the latest set, what is known to follow that start.
        let (mut path, mut latest) = (vec![NONE], &[][..]);
        for set in sets {
            let common = latest.iter().zip(set).take_while(|(a, b)| a == b).count();
            self.close(&mut path, latest, common);
            path.resize(set.len(), NONE);
            path.push(DONE);
            latest = set;
        }
        self.close(&mut path, latest, 0);
        path[0]
    }

    fn close(&mut self, path: &mut Vec<Family>, set: &[CellId], length: usize) {
        for index in (length..set.len()).rev() {
            let fork = Fork { place: set[index], with: path[index + 1], without: path[index] };
            path[index] = *self.known.entry(fork).or_insert_with(|| {
                self.forks.push(fork);
                self.forks.len() as Family + 1
            });
        }
        path.truncate(length + 1);
    }
}
