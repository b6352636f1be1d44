//! Colouring proofs, against a checker that shares no code with the engine.

use std::collections::BTreeMap;

use quader_engine::proof::{Proof, Rule};
use quader_engine::{
    Answer, Counting, End, Goal, Grid, Listing, Options, Piece, Puzzle, Target, builtin,
};

use crate::oracle::{Oracle, placements, point};
use crate::properties::seeds;
use crate::{WORKERS, ask, random};

/// Panics unless each statement of `proof` is true, and no choice of copies escapes it.
pub fn verify(puzzle: &Puzzle, proof: &Proof) {
    let weights = BTreeMap::from_iter(
        proof.cells.iter().map(|&it| point(it)).zip(proof.weights.iter().copied()),
    );
    let (cells, modulus) = (&puzzle.target.cells, i64::from(proof.modulus.unwrap_or(1)));
    assert_eq!(weights.len(), cells.len());
    let total: i64 = cells.iter().map(|cell| weights[&point(cell.at)]).sum();

    // Each kind is a piece or the empty cells: its sums, its size and its range of copies.
    let empty =
        Vec::from_iter(cells.iter().filter(|it| it.optional).map(|it| weights[&point(it.at)]));
    let most_empty = puzzle.max_holes.unwrap_or(u32::MAX).min(empty.len() as u32);
    let mut kinds = vec![(None, empty, 1, 0..=most_empty)];
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        let sums = placements(puzzle, piece)
            .into_iter()
            .map(|it| it.iter().map(|cell| weights[&cell.0]).sum());
        kinds.push((
            Some(index),
            sums.collect(),
            piece.cells.len(),
            piece.min..=piece.max.min(cells.len() as u32),
        ));
    }
    // Each volume that some of the kinds can have, with the sums that the proof grants them.
    let mut reached = std::collections::BTreeSet::from([(0, 0)]);
    for (piece, sums, size, copies) in kinds {
        let share = proof.pieces.iter().find(|share| share.piece == piece);
        let holds = |covers: i64, sum: i64| match proof.rule {
            Rule::AtLeast => sum >= covers,
            Rule::AtMost => sum <= covers,
            Rule::Modulo => (sum - covers) % modulus == 0,
        };
        assert!(share.is_none_or(|it| sums.iter().all(|&sum| holds(it.covers, sum))), "{proof:?}");
        // A kind that the proof leaves out must turn out to have no copy.
        let covers = share.map(|share| share.covers);
        let grown = |(volume, sum): (usize, i64)| {
            let copies = copies.clone().filter(|&it| it == 0 || !sums.is_empty());
            copies.map(move |it| match covers {
                _ if sum == i64::MIN => (volume + it as usize * size, sum),
                None if it > 0 => (volume + it as usize * size, i64::MIN),
                _ => (volume + it as usize * size, sum + i64::from(it) * covers.unwrap_or(0)),
            })
        };
        reached = reached.into_iter().flat_map(grown).filter(|it| it.0 <= cells.len()).collect();
    }
    for (_, sum) in reached.into_iter().filter(|it| it.0 == cells.len()) {
        let is_ruled_out = match proof.rule {
            _ if sum == i64::MIN => false,
            Rule::AtLeast => sum > total,
            Rule::AtMost => sum < total,
            Rule::Modulo => (sum - total) % modulus != 0,
        };
        assert!(is_ruled_out, "{proof:?} {puzzle:?}");
    }
}

fn answer(puzzle: &Puzzle, goal: Goal) -> Answer {
    ask(puzzle, goal, &Options::default(), &WORKERS).unwrap().0
}

pub fn boxed(pieces: &str, [x, y, z]: [u32; 3], copies: [u32; 2]) -> Puzzle {
    let pieces =
        builtin::set(pieces).unwrap().pieces.into_iter().map(|it| it.copies(copies[0], copies[1]));
    Puzzle::new("box", Target::cuboid(x, y, z).unwrap(), pieces.collect())
}

#[test]
fn no_puzzle_with_a_packing_is_refuted_and_every_proof_holds() {
    let mut proofs = BTreeMap::<_, u32>::new();
    for seed in seeds(700) {
        let grid = if seed % 4 == 0 {
            Grid::ALL[seed as usize / 4 % Grid::ALL.len()]
        } else {
            Grid::Cubes
        };
        let mut puzzle = random::mixed_on(grid, seed);
        // The pieces of one puzzle seldom fill the target of another.
        if seed % 2 == 1 {
            puzzle.target = random::mixed(seed + 1).target;
            puzzle.pieces.retain(|piece| piece.freedom == quader_engine::Freedom::Rotate);
            puzzle.pieces.iter_mut().for_each(|piece| (piece.min, piece.max) = (0, 9));
            puzzle.pieces.truncate(1 + seed as usize / 2 % 2);
        }
        let Some(oracle) = Oracle::new(&puzzle).filter(|_| !puzzle.pieces.is_empty()) else {
            continue;
        };
        if let Some(proof) = answer(&puzzle, Goal::Describe).proof {
            assert!(oracle.packings.is_empty(), "{puzzle:?}");
            verify(&puzzle, &proof);
            *proofs.entry(proof.modulus.is_some()).or_default() += 1;
        }
    }
    assert!(proofs[&false] >= 10 && proofs[&true] >= 1, "{proofs:?}");
}

#[test]
fn counts_and_listings_of_classic_impossible_puzzles_end_with_a_proof() {
    let mut corner = boxed("tromino:I", [32, 32, 1], [0, 999]);
    corner.target.cells.remove(0);
    let mut skew = boxed("tetromino:S", [15, 15, 1], [50, 50]);
    skew.target.cells.iter_mut().for_each(|cell| cell.optional = true);
    // Two rooms of odd size are joined where both have too few cells of one colour.
    let mut rooms = boxed("dominoes", [24, 11, 1], [0, 999]);
    rooms.target.cells.retain(|cell| !(11..13).contains(&cell.at.x) || cell.at.y == 5);
    let bricks = Piece::new("B", [0, 1, 2, 3].map(|x| [x, 0, 0])).copies(0, 999);
    let bricks = Puzzle::new("bricks", Target::cuboid(10, 10, 10).unwrap(), vec![bricks]);
    for puzzle in [corner, skew, rooms, bricks, boxed("tetromino:L", [18, 18, 1], [0, 999])] {
        let first = Listing { limit: Some(1), ..Listing::default() };
        let goals =
            [Goal::Count(Counting::default()), Goal::List(first), Goal::List(Listing::default())];
        // A small one may be searched before a proof would pay.
        let goals = goals.into_iter().filter(|_| puzzle.target.cells.len() != 244);
        for goal in goals.chain([Goal::Describe]) {
            let answer = answer(&puzzle, goal);
            assert!(matches!(answer.end, End::Impossible(_)));
            let proof = answer.proof.unwrap();
            assert!(proof.weights.iter().all(|weight| weight.abs() <= 2), "{proof:?}");
            verify(&puzzle, &proof);
        }
    }
}

#[test]
fn a_long_rod_is_refuted_by_stripes_even_in_an_estimate() {
    let rod = Piece::new("R", (0..9).map(|x| [x, 0, 0])).copies(0, 999);
    let puzzle = Puzzle::new("rods", Target::cuboid(30, 30, 1).unwrap(), vec![rod]);
    verify(&puzzle, &answer(&puzzle, Goal::Estimate(Default::default())).proof.unwrap());
}

#[test]
#[should_panic = "weights"]
fn the_checker_refuses_a_false_proof() {
    let puzzle = boxed("tetromino:I", [10, 10, 1], [0, 99]);
    let mut proof = answer(&puzzle, Goal::Describe).proof.unwrap();
    proof.weights[44] ^= 1;
    verify(&puzzle, &proof);
}
