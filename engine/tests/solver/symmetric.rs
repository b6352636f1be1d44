//! The split by symmetry and the symmetric listing, against the plain solver's orbits.

use std::collections::BTreeMap;

use quader_engine::{Counting, Grid, Kernel, Listing, Only, Packing, Puzzle, Symmetry, format};

use crate::oracle::{Oracle, layout};
use crate::{counted, list, options, random};

fn symmetric_solutions(puzzle: &Puzzle, symmetry: Symmetry, threads: usize) -> Vec<Packing> {
    let listing = Listing { only: Only::Symmetric, ..Listing::default() };
    list(puzzle, listing, &options(symmetry, Kernel::Auto, None), threads)
}

/// Each class as its generators, its order, its solutions and its total.
fn classes(puzzle: &Puzzle, symmetry: Symmetry) -> Vec<(String, u32, usize, usize)> {
    let goal = Counting { by_symmetry: true, ..Counting::default() };
    let answer = counted(puzzle, goal, &options(symmetry, Kernel::Auto, None)).unwrap();
    let classes = answer.by_symmetry.unwrap().into_iter();
    let small = |number: quader_engine::BigUint| number.try_into().unwrap();
    classes
        .map(|it| (it.generators.join(", "), it.order, small(it.solutions), small(it.total)))
        .collect()
}

#[test]
fn symmetric_solutions_are_those_with_fewer_images() {
    let mut symmetric = 0;
    let grids = [Grid::Cubes, Grid::Cubes, Grid::Cubes, Grid::Hexagons, Grid::Prisms];
    for (seed, grid) in (0..150).zip(grids.into_iter().cycle()) {
        let puzzle = random::mixed_on(grid, seed);
        let Some(oracle) = Oracle::new(&puzzle) else { continue };
        for symmetry in [Symmetry::Rotation, Symmetry::Full] {
            let (orbits, classes) = (oracle.solutions(symmetry), classes(&puzzle, symmetry));
            // All solutions of a class have equally many images, unless only some have a mirror image.
            let (mut expected, mut found) = (BTreeMap::new(), BTreeMap::new());
            orbits.iter().for_each(|orbit| *expected.entry(orbit.len()).or_default() += 1);
            for (.., solutions, total) in classes.iter().filter(|class| class.2 > 0) {
                *found.entry(total / solutions).or_insert(0) += solutions;
            }
            assert!(symmetry == Symmetry::Full || found == expected, "{seed}: {classes:?}");

            let listed = symmetric_solutions(&puzzle, symmetry, 2).into_iter();
            let orbit_of = |layout| orbits.iter().find(|orbit| orbit.contains(&layout)).unwrap();
            let mut listed = Vec::from_iter(listed.map(|it| orbit_of(layout(&puzzle, &it))));
            let sums = classes[1..].iter().fold((0, 0), |sums, it| (sums.0 + it.2, sums.1 + it.3));
            let images = listed.iter().map(|orbit| orbit.len()).sum();
            assert_eq!((listed.len(), images), sums, "{seed} {symmetry}");
            listed.sort();
            assert!(listed.is_sorted_by(|a, b| a < b), "{seed}: a solution is listed twice");
            symmetric += listed.len();
            if symmetry == Symmetry::Full {
                let all = symmetric_solutions(&puzzle, Symmetry::None, 1);
                assert_eq!(all.len(), images, "{seed}");
            }
        }
    }
    assert!(symmetric > 100, "{symmetric}");
}

#[test]
fn classes_are_named_by_what_they_keep() {
    let named = |file: &str| {
        let puzzle = format::read(file.as_bytes(), "test").unwrap().remove(0).puzzle.unwrap();
        let mut all = Vec::from_iter(classes(&puzzle, Symmetry::Full).into_iter().map(
            |(name, order, solutions, total)| format!("{name} | {order} {solutions} {total}"),
        ));
        all.sort();
        all
    };
    // A cube and two dominoes in a row of five: the cube is at an end or in the middle.
    assert_eq!(named("box 5x1\npiece\n#\npiece copies 2\n##")[0], " | 1 1 2");
    // Four rods round a hole make a pinwheel, in two hands.
    assert_eq!(
        named("target\n###\n#.#\n###\npiece copies 4\n##"),
        [" | 1 0 0", "1/4 turn | 4 1 2"]
    );
    // The cube lies on one diagonal.
    let corner = named("box 2x2\npiece\n#\npiece\n##\n#.");
    assert!(corner[1].starts_with("reflection along 1,") && corner[1].ends_with("1,0 | 2 1 4"));
    // Four dominoes fill 2x2x2 all parallel in three ways, and crossed in six.
    let cube = named("box 2x2x2\npiece copies 4\n##");
    assert!(["| 16 1 3", "| 8 1 6"].iter().all(|end| cube.iter().any(|it| it.ends_with(end))));
}
