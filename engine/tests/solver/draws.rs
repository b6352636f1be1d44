//! Packings that are drawn at random.

use std::collections::{BTreeMap, BTreeSet};

use quader_engine::native::Machine;
use quader_engine::{Goal, Kernel, Listing, Piece, Puzzle, Symmetry, Target};

use crate::oracle::{Oracle, layout};
use crate::properties::seeds;
use crate::{ask, list, options, random, solutions};

/// Pearson's statistic has a mean of one less than the classes, and twice that as its variance.
fn check_evenness(puzzle: &Puzzle, oracle: &Oracle, kernel: Kernel, each: u64) {
    let mut seen =
        BTreeMap::from_iter(oracle.packings.iter().map(|packing| (packing.clone(), 0.0)));
    let (classes, options) = (seen.len() as f64, options(Symmetry::Full, kernel, None));
    for seed in 0..each * seen.len() as u64 {
        let goal = Goal::List(Listing { limit: Some(1), seed: Some(seed), ..Listing::default() });
        let drawn =
            solutions(ask(puzzle, goal, &options, &Machine::inline()).unwrap().1).next().unwrap();
        assert_eq!(drawn.is_uniform, Some(true));
        *seen.get_mut(&layout(puzzle, &drawn.packing)).unwrap() += 1.0;
    }
    let statistic: f64 =
        seen.values().map(|times| (times - each as f64).powi(2) / each as f64).sum();
    assert!(statistic < classes + 5.0 * (2.0 * classes).sqrt(), "{kernel}: {seen:?} {puzzle:?}");
}

#[test]
fn the_36_domino_tilings_come_up_equally_often() {
    let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).any_copies();
    let puzzle = Puzzle::new("dominoes", Target::cuboid(4, 4, 1).unwrap(), vec![dominoes]);
    for kernel in [Kernel::Auto, Kernel::Sparse, Kernel::Merging, Kernel::Determinant] {
        check_evenness(&puzzle, &Oracle::new(&puzzle).unwrap(), kernel, 20);
    }
}

#[test]
fn the_packings_of_random_puzzles_come_up_equally_often() {
    let mut checked = 0;
    for seed in seeds(120) {
        let puzzle = if seed % 4 == 0 { random::wrapped(seed) } else { random::mixed(seed) };
        if let Some(oracle) =
            Oracle::new(&puzzle).filter(|it| (3..=24).contains(&it.packings.len()))
        {
            check_evenness(
                &puzzle,
                &oracle,
                [Kernel::Auto, Kernel::Merging, Kernel::Deferring][seed as usize % 3],
                12,
            );
            checked += 1;
        }
    }
    assert!(checked > 8, "{checked}");
}

#[test]
fn drawing_to_the_end_gives_each_solution_once_on_any_number_of_threads() {
    for puzzle in seeds(60).map(random::mixed) {
        let Some(oracle) = Oracle::new(&puzzle) else { continue };
        let (expected, listing) =
            (oracle.solutions(Symmetry::Full), Listing { seed: Some(5), ..Listing::default() });
        let [alone, together] =
            [0, 2].map(|threads| list(&puzzle, listing.clone(), &Default::default(), threads));
        let class = |packing| {
            expected.iter().position(|it| it.contains(&layout(&puzzle, packing))).unwrap()
        };
        assert_eq!(
            (alone.len(), BTreeSet::from_iter(alone.iter().map(class)).len()),
            (expected.len(), expected.len())
        );
        assert_eq!(alone, together);
    }
}
