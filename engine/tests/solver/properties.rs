//! Every kernel on seeded random puzzles. `QUADER_TEST_SCALE=50` tries fifty times as many.

use std::collections::BTreeSet;

use quader_engine::{Grid, Kernel, Listing, Piece, Puzzle, Symmetry, Target, builtin};

use crate::oracle::{Oracle, layout};
use crate::{kernels, list, options, random, try_count};

pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("QUADER_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn counts_and_listings_match_the_definitions_with_all_features_mixed() {
    check_against_oracle(seeds(400).map(random::mixed), [100, 10, 10]);
}

#[test]
fn counts_and_listings_match_the_definitions_on_every_other_grid() {
    for &grid in &Grid::ALL[1..] {
        check_against_oracle(seeds(60).map(|seed| random::mixed_on(grid, seed)), [20, 1, 1]);
    }
}

#[test]
fn counts_and_listings_match_the_definitions_in_rings_and_tori() {
    check_against_oracle(seeds(100).map(random::wrapped), [20, 3, 1]);
}

/// Each kernel guesses at neighbours in its own way, and a seam parts pieces.
#[test]
fn kernels_match_the_reference_across_seams() {
    for seed in seeds(4) {
        let (size, wrap) = [([3, 3, 3], "z"), ([7, 4, 1], "x")][seed as usize % 2];
        check_against_reference(
            &Puzzle { wrap: wrap.parse().unwrap(), ..random::boxed(seed, size, 6) },
            1 << 28,
        );
    }
}

/// At `least` so many puzzles must have a packing, a symmetric one, and mirror images among them.
fn check_against_oracle(puzzles: impl Iterator<Item = Puzzle>, least: [u32; 3]) {
    let (mut solvable, mut self_symmetric, mut merged_by_mirrors) = (0, 0, 0);
    for puzzle in puzzles {
        let Some(oracle) = Oracle::new(&puzzle) else { continue };
        let total = oracle.packings.len() as u128;
        let [_, rotation, full] =
            [Symmetry::None, Symmetry::Rotation, Symmetry::Full].map(|symmetry| {
                let expected = oracle.solutions(symmetry);
                for (kernel, isa) in kernels().into_iter().chain([(Kernel::Reference, None)]) {
                    let Some(count) = try_count(&puzzle, &options(symmetry, kernel, isa)) else {
                        continue;
                    };
                    assert_eq!(
                        count,
                        (expected.len() as u128, total),
                        "{symmetry} {kernel} {isa:?} {puzzle:?}"
                    );
                }
                for kernel in [Kernel::Auto, Kernel::Merging] {
                    let listed =
                        list(&puzzle, Listing::default(), &options(symmetry, kernel, None), 2);
                    let listed =
                        Vec::from_iter(listed.iter().map(|packing| layout(&puzzle, packing)));
                    let met: BTreeSet<_> = listed
                        .iter()
                        .filter_map(|one| expected.iter().find(|class| class.contains(one)))
                        .collect();
                    assert_eq!(
                        (listed.len(), met.len()),
                        (expected.len(), expected.len()),
                        "{symmetry} {kernel} {puzzle:?}"
                    );
                }
                expected
            });
        solvable += u32::from(total > 0);
        self_symmetric +=
            u32::from(rotation.iter().map(BTreeSet::len).collect::<BTreeSet<_>>().len() > 1);
        merged_by_mirrors += u32::from(full.len() < rotation.len());
    }
    let met = [solvable, self_symmetric, merged_by_mirrors];
    assert!(met.iter().zip(least).all(|(&met, least)| met >= least), "too few hard cases: {met:?}");
}

/// Gives the kernels that took the puzzle.
fn check_against_reference(puzzle: &Puzzle, memory: u64) -> BTreeSet<Kernel> {
    let expected = try_count(puzzle, &options(Symmetry::Full, Kernel::Reference, None)).unwrap();
    assert!(expected.1 > 0);
    let taking = kernels().into_iter().filter_map(|(kernel, isa)| {
        let mut options = options(Symmetry::Full, kernel, isa);
        options.memory = Some(memory);
        let count = try_count(puzzle, &options)?;
        assert_eq!(count, expected, "{kernel} {isa:?} {puzzle:?}");
        Some(kernel)
    });
    taking.collect()
}

#[test]
fn kernels_match_the_reference_in_the_contests_box_and_parts_of_it() {
    for seed in seeds(12) {
        let (size, piece) =
            [([3, 4, 5], 9), ([3, 3, 3], 4), ([2, 3, 5], 4), ([3, 4, 3], 6)][seed as usize % 4];
        // Every other round has so little memory that the pieces become items and the memo forgets.
        let memory = if seed % 8 < 4 { 1 << 28 } else { 1 << 16 };
        let puzzle = random::boxed(seed, size, piece);
        let taking = check_against_reference(&puzzle, memory);
        assert!(taking.is_superset(&[Kernel::Classic, Kernel::Sweep].into()));
    }
}

#[test]
fn kernels_match_the_reference_on_targets_of_several_words() {
    let cases = [
        ([4, 4, 4], 12),
        ([8, 8, 1], 10),
        ([5, 5, 4], 20),
        ([9, 14, 1], 20),
        ([6, 6, 6], 50),
        ([8, 8, 7], 120),
        ([30, 30, 1], 300),
    ];
    for seed in seeds(7) {
        let (size, piece) = cases[seed as usize % cases.len()];
        let taking = check_against_reference(&random::boxed(seed, size, piece), 1 << 28);
        assert_eq!(taking.contains(&Kernel::Sliced), size.iter().product::<u32>() <= 256);
    }
}

#[test]
fn kernels_match_the_reference_on_every_other_grid() {
    let cases = [
        (Grid::Hexagons, [6, 7, 1], 5),
        (Grid::Triangles, [5, 6, 1], 6),
        (Grid::Prisms, [3, 3, 3], 7),
        (Grid::Spheres, [3, 3, 4], 6),
        (Grid::Rhombic, [2, 1, 1], 7),
        (Grid::TetraOcta, [2, 2, 3], 8),
    ];
    for seed in seeds(6) {
        let (grid, sides, piece) = cases[seed as usize % cases.len()];
        let taking = check_against_reference(&random::boxed_on(grid, seed, sides, piece), 1 << 28);
        assert!(taking.is_superset(&[Kernel::Sweep, Kernel::Sliced].into()), "{grid}");
    }
}

#[test]
fn kernels_match_the_reference_with_many_copies() {
    let pentominoes = builtin::pieces("pentominoes").unwrap();
    let some = |name: &str, min, max| {
        pentominoes.iter().find(|piece| piece.name == name).unwrap().clone().copies(min, max)
    };
    let strip = Puzzle::new(
        "strip",
        Target::cuboid(5, 14, 1).unwrap(),
        vec![some("L", 0, 14), some("Y", 3, 8), some("T", 1, 1)],
    );
    let slabs = Piece::new("slab", (0..600).map(|i| [i % 20, i / 20, 0])).copies(5, 5);
    let floor = Puzzle::new("floor", Target::cuboid(50, 60, 1).unwrap(), vec![slabs]);
    assert!(
        check_against_reference(&strip, 1 << 20)
            .is_superset(&[Kernel::Sliced, Kernel::Merging].into())
    );
    assert!(check_against_reference(&floor, 1 << 26).contains(&Kernel::Sparse));
}
