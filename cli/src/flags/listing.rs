//! The flags of the commands that list solutions.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use quader_engine::{Goal, Listing, Only, Options, Puzzle, Query, Sort};

use super::search::{ApartFlags, MemoryFlag, SymmetryFlag, ThreadFlag, one_of};
use crate::ask::Lister;
use crate::process::exit;

#[derive(clap::Args)]
pub struct ListFlags {
    #[command(flatten)]
    pub symmetry: SymmetryFlag,
    #[command(flatten)]
    pub apart: ApartFlags,
    #[command(flatten)]
    pub memory: MemoryFlag,
    #[command(flatten)]
    pub threads: ThreadFlag,
    /// Draw solutions at random; every packing has the same chance if the count takes seconds
    #[arg(long, conflicts_with_all = ApartFlags::ALL)]
    random: bool,
    /// The same seed gives the same solutions; implies --random [default: a new one each time]
    #[arg(long, value_name = "S", conflicts_with_all = ApartFlags::ALL)]
    seed: Option<u64>,
    /// Give only the solutions that are themselves symmetric
    #[arg(long, conflicts_with_all = ["random", "seed"])]
    symmetric: bool,
    /// Take all solutions apart, and give those with the most of this first; --limit keeps the best
    #[arg(long, value_name = "BY", ignore_case = true, value_parser = one_of::<Sort>(Sort::NAMES))]
    #[arg(conflicts_with_all = ["random", "seed"])]
    sort: Option<Sort>,
}

impl ListFlags {
    /// Adds these flags to `listing`, which `goal` then makes a goal of.
    pub fn lister(
        &self,
        puzzle: Puzzle,
        listing: Listing,
        goal: fn(Listing) -> Goal,
    ) -> Result<Lister> {
        let (symmetry, memory) = (self.symmetry.symmetry, self.memory.memory);
        let options = self.apart.apply(Options { symmetry, memory, ..Options::default() });
        let puzzle = self.apart.make.require(puzzle)?;
        let only = if self.symmetric && listing.only == Only::All {
            Only::Symmetric
        } else {
            listing.only
        };
        let goal = goal(Listing { seed: self.seed(), only, sort: self.sort, ..listing });
        // This thread prints, so the workers are left free to make room for it.
        Ok(Lister {
            query: Query { puzzle, goal, options },
            machine: self.threads.start(false, memory)?,
        })
    }

    fn seed(&self) -> Option<u64> {
        let fresh = || {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            exit::note(format_args!("--seed {seed} gives these solutions again"));
            seed
        };
        self.seed.or_else(|| self.random.then(fresh))
    }
}
