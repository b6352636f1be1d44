//! The puzzles that are timed, each with the count that it must give.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use quader_engine::{Count, Puzzle, Target, builtin};

#[derive(Clone, Copy)]
pub struct Workload {
    /// Only times of equal names can be compared.
    pub name: &'static str,
    pieces: &'static str,
    sides: [u32; 3],
    /// Only one in so many of the classic kernel's work units is counted.
    pub share: Option<NonZeroUsize>,
    /// `None` for a share, whose packings need not make whole solutions.
    pub solutions: Option<u64>,
    pub packings: u64,
}

pub const CT: Workload =
    whole("ct", "ct", [3, 4, 5], quader_engine::benchmark::contest::SOLUTIONS, 1_639_852);

/// Another share would need another name, or old records would be compared with it.
pub const QUICK: Workload = Workload {
    name: "ct-quick",
    share: NonZeroUsize::new(128),
    solutions: None,
    packings: 20_316,
    ..CT
};

/// The `sweep` and the `sliced` kernel agree on these counts.
pub const LARGE: Workload =
    whole("large", "pentacubes:L,P,Y,U,V,a,b,c,k,h,i,l", [3, 4, 5], 109_420_745, 437_682_980);

pub const SUITE: [Workload; 5] = [
    whole("soma", "soma", [3, 3, 3], 240, 11_520),
    whole("bedlam", "bedlam", [4, 4, 4], 19_186, 460_464),
    whole("tetris-cube", "tetris-cube", [4, 4, 4], 9_839, 236_136),
    whole("pentominoes-6x10", "pentominoes", [6, 10, 1], 2_339, 9_356),
    whole("pentominoes-3x4x5", "pentominoes", [3, 4, 5], 3_940, 31_520),
];

const fn whole(
    name: &'static str,
    pieces: &'static str,
    sides: [u32; 3],
    solutions: u64,
    packings: u64,
) -> Workload {
    Workload { name, pieces, sides, share: None, solutions: Some(solutions), packings }
}

impl Workload {
    pub fn named(name: &str) -> Option<Self> {
        [CT, QUICK, LARGE].into_iter().chain(SUITE).find(|workload| workload.name == name)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let pieces = builtin::set(self.pieces)?.pieces;
        let [x, y, z] = self.sides;
        Ok(Puzzle::new(self.name, Target::cuboid(x, y, z)?, pieces))
    }

    pub fn check(&self, count: &Count) -> Result<()> {
        let solutions = self.solutions.map(|solutions| ("solutions", &count.solutions, solutions));
        for (what, found, right) in
            solutions.into_iter().chain([("packings", &count.total, self.packings)])
        {
            ensure!(
                *found == right.into(),
                "wrong count: {found} {what} in place of {right}; this build or this machine is faulty"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_workload_is_the_built_in_puzzle_of_its_name() {
        for name in ["ct", "soma", "bedlam", "tetris-cube"] {
            assert_eq!(Workload::named(name).unwrap().puzzle().ok(), builtin::puzzle(name));
        }
    }

    #[test]
    fn a_wrong_count_is_an_error() {
        let soma = SUITE[0];
        let count = Count { solutions: 240_u32.into(), total: 11_520_u32.into(), apart: None };
        assert!(soma.check(&count).is_ok());
        assert!(Workload { solutions: Some(241), ..soma }.check(&count).is_err());
        assert!(Workload { packings: 11_521, ..soma }.check(&count).is_err());
    }
}
