//! The flags of the commands that list solutions.

use std::hash::{BuildHasher, RandomState};

use super::search::{ApartFlags, MemoryFlag, SymmetryFlag, ThreadFlag};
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
    /// Give varied solutions, in a random order
    #[arg(long, conflicts_with_all = ["take_apart", "min_level"])]
    random: bool,
    /// The same seed gives the same solutions; implies --random [default: a new one each time]
    #[arg(long, value_name = "S", conflicts_with_all = ["take_apart", "min_level"])]
    seed: Option<u64>,
    /// Give only the solutions that are themselves symmetric
    #[arg(long, conflicts_with_all = ["take_apart", "min_level", "random", "seed"])]
    pub symmetric: bool,
}

impl ListFlags {
    pub fn seed(&self) -> Option<u64> {
        let fresh = || {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            exit::note(format_args!("--seed {seed} gives these solutions again"));
            seed
        };
        self.seed.or_else(|| self.random.then(fresh))
    }
}
