//! The listing that starts with a hunt: the same solutions as any other, and the first ones soon.

use std::collections::BTreeSet;

use quader_engine::{
    Grid, Kernel, Listing, Options, Packing, Piece, Puzzle, Symmetry, Target, builtin,
};

use crate::oracle::{Oracle, layout};
use crate::{list, options, random};

fn hunt(seed: Option<u64>, limit: usize) -> Listing {
    Listing { seed, limit: Some(limit as u64), ..Listing::default() }
}

fn first(puzzle: &Puzzle, seed: Option<u64>, threads: usize, limit: usize) -> Vec<Packing> {
    list(puzzle, hunt(seed, limit), &Options::default(), threads)
}

fn pentominoes(x: u32, y: u32) -> Puzzle {
    let pieces = builtin::pieces("pentominoes").unwrap();
    Puzzle::new("pentominoes", Target::cuboid(x, y, 1).unwrap(), pieces)
}

#[test]
fn every_solution_comes_once_with_all_features_mixed() {
    let on_grids =
        Grid::ALL.iter().flat_map(|&grid| (0..10).map(move |it| random::mixed_on(grid, it)));
    for (number, puzzle) in (1000..1080).map(random::mixed).chain(on_grids).enumerate() {
        let Some(oracle) = Oracle::new(&puzzle) else { continue };
        let symmetry = [Symmetry::None, Symmetry::Rotation, Symmetry::Full][number % 3];
        let expected = oracle.solutions(symmetry);
        for seed in [None, Some(number as u64)] {
            let listed =
                list(&puzzle, hunt(seed, usize::MAX), &options(symmetry, Kernel::Auto, None), 1);
            let listed = Vec::from_iter(listed.iter().map(|packing| layout(&puzzle, packing)));
            let class_of = |one| expected.iter().find(|class| class.contains(one));
            let met: BTreeSet<_> = listed.iter().filter_map(class_of).collect();
            let counts = (listed.len(), met.len());
            assert_eq!(counts, (expected.len(), expected.len()), "{symmetry} {seed:?} {puzzle:?}");
        }
    }
}

#[test]
fn the_listing_adds_just_what_the_hunt_has_missed() {
    assert_eq!(first(&pentominoes(3, 20), None, 1, usize::MAX).len(), 2);
    let all = first(&pentominoes(4, 15), None, 3, usize::MAX);
    assert_eq!(all.len(), 368);

    assert_eq!(first(&pentominoes(4, 15), None, 0, usize::MAX), all);
}

#[test]
fn a_seed_decides_the_solutions() {
    for puzzle in [builtin::puzzle("soma").unwrap(), pentominoes(6, 10)] {
        let of_seed = |seed| first(&puzzle, Some(seed), 1, 1).remove(0);
        assert!((0..10).map(of_seed).collect::<BTreeSet<_>>().len() >= 8, "{}", puzzle.name);
        assert_eq!(first(&puzzle, Some(3), 1, 5), first(&puzzle, Some(3), 2, 5));
    }
}

#[test]
fn ten_thousand_cells_are_tiled_without_a_plan() {
    let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(5000, 5000);
    let puzzle = Puzzle::new("floor", Target::cuboid(100, 100, 1).unwrap(), vec![dominoes]);
    for packing in first(&puzzle, None, 1, 3) {
        let cells: BTreeSet<_> = packing.placed.iter().flat_map(|placed| &placed.cells).collect();
        assert!(cells.into_iter().eq(puzzle.target.cells.iter().map(|cell| &cell.at)));
        assert_eq!(packing.placed.len(), 5000);
    }
}

fn tiling(cells: &[[i32; 2]], side: u32) -> Puzzle {
    let copies = side * side / cells.len() as u32;
    let piece = Piece::new("P", cells.iter().map(|&[x, y]| [x, y, 0])).copies(copies, copies);
    Puzzle::new("tiling", Target::cuboid(side, side, 1).unwrap(), vec![piece])
}

#[test]
fn rare_tilings_are_all_found() {
    let puzzle = tiling(&[[0, 0], [1, 0], [2, 0], [3, 0], [1, 1]], 15);
    assert_eq!(first(&puzzle, None, 2, usize::MAX).len(), 212);
}

/// Seven packings in eight are images of others, and in another order more of those could come in a row than
/// any search gets through.
#[test]
fn the_listing_of_a_symmetric_tiling_starts_with_solutions() {
    let puzzle = tiling(&[[0, 0], [1, 0], [2, 0], [1, 1]], 24);
    assert_eq!(crate::start_of_list(&puzzle, 100).len(), 100);
}

#[test]
fn a_listing_that_is_broken_off_is_never_called_complete() {
    use quader_engine::{End, Event, Goal, Listing, Query, builtin, run};
    use std::ops::ControlFlow;

    let query = Query::new(builtin::puzzle("soma").unwrap(), Goal::List(Listing::default()));
    let mut seen = 0;
    let answer = run(&query, &*crate::WORKERS, &mut |event| {
        seen += u32::from(matches!(event, Event::Solution(_)));
        if seen < 239 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((seen, answer.unwrap().end), (239, End::Cancelled));
}

/// One square of side 1, two of side 2, and so on up to eight, fill 36x36.
#[test]
fn the_partridge_puzzle_gets_a_packing() {
    let square = |side: i32| {
        let cells = (0..side * side).map(|at| [at % side, at / side, 0]);
        quader_engine::Piece::new(side.to_string(), cells).copies(side as u32, side as u32)
    };
    let puzzle =
        Puzzle::new("partridge", Target::cuboid(36, 36, 1).unwrap(), (1..=8).map(square).collect());
    let found =
        list(&puzzle, Listing { limit: Some(1), ..Listing::default() }, &Default::default(), 0);
    let cells = BTreeSet::from_iter(found[0].placed.iter().flat_map(|placed| &placed.cells));
    assert_eq!((found[0].placed.len(), cells.len()), (36, 36 * 36));
}
