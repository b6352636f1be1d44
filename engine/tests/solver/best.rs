//! The best packing, against brute force and published sequences.

use std::collections::{BTreeSet, HashMap};

use quader_engine::native::Machine;
use quader_engine::{
    Best, End, Event, Freedom, Goal, Grid, Objective, Options, Piece, Puzzle, Target,
};

use crate::geometry::Point;
use crate::oracle::{layout, placements, point};
use crate::proofs::boxed;
use crate::properties::seeds;
use crate::{WORKERS, ask, random};

fn worth(piece: &Piece, goal: Objective) -> i64 {
    match goal {
        _ if piece.freedom == Freedom::Fixed => 0,
        Objective::Most => 1,
        Objective::Fewest => -1,
        Objective::Fill => piece.cells.len() as i64,
    }
}

/// Tries every way to decide the first open cell.
struct Plain<'a> {
    puzzle: &'a Puzzle,
    goal: Objective,
    rows: Vec<(usize, u128)>,
    known: HashMap<(u128, Vec<u32>, u32), Option<i64>>,
}

impl<'a> Plain<'a> {
    fn best(puzzle: &'a Puzzle, goal: Objective) -> Option<u64> {
        let bit =
            |at: Point| 1 << puzzle.target.cells.iter().position(|it| point(it.at) == at).unwrap();
        let rows = puzzle.pieces.iter().enumerate().flat_map(|(index, piece)| {
            placements(puzzle, piece)
                .into_iter()
                .map(move |it| (index, it.iter().map(|cell| bit(cell.0)).sum()))
        });
        let mut plain = Self { puzzle, goal, rows: rows.collect(), known: HashMap::new() };
        let holes = puzzle.max_holes.unwrap_or(u32::MAX);
        plain.rest(0, vec![0; puzzle.pieces.len()], holes).map(i64::unsigned_abs)
    }

    fn rest(&mut self, filled: u128, used: Vec<u32>, holes: u32) -> Option<i64> {
        let (Puzzle { target, pieces, .. }, first) = (self.puzzle, filled.trailing_ones());
        let Some(cell) = target.cells.get(first as usize) else {
            return pieces.iter().zip(&used).all(|(piece, &used)| used >= piece.min).then_some(0);
        };
        let key = (filled, used, holes);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let may_stay_empty = cell.optional && holes > 0;
        let mut best = may_stay_empty
            .then(|| self.rest(filled | 1 << first, key.1.clone(), holes - 1))
            .flatten();
        for (piece, cells) in self.rows.clone() {
            if cells >> first & 1 == 1 && cells & filled == 0 && key.1[piece] < pieces[piece].max {
                let mut used = key.1.clone();
                used[piece] += 1;
                best = best.max(
                    self.rest(filled | cells, used, holes)
                        .map(|it| it + worth(&pieces[piece], self.goal)),
                );
            }
        }
        *self.known.entry(key).or_insert(best)
    }
}

/// Also checks that the packing is one, and that each event is true and better than the last.
fn proven(puzzle: &Puzzle, goal: Objective, machine: &Machine) -> Best {
    let (answer, events) = ask(puzzle, Goal::Best(goal), &Options::default(), machine).unwrap();
    let (best, puzzle) = (*answer.best.unwrap(), goal.puzzle(puzzle));
    assert!(best.is_proven && answer.end.is_complete(), "{best:?} {puzzle:?}");
    for event in events {
        let (Event::Best(told), Some(value)) = (event, best.value) else { continue };
        let [found, bound] = [told.value.unwrap_or(value), told.bound.unwrap()];
        assert!(if goal == Objective::Fewest {
            bound <= value && value <= found
        } else {
            found <= value && value <= bound
        });
    }
    assert_eq!(best.packing.is_some(), best.value.is_some());
    if let Some(packing) = &best.packing {
        let (placed, mut cells) = (layout(&puzzle, packing), BTreeSet::new());
        for (index, piece) in puzzle.pieces.iter().enumerate() {
            let (own, allowed) =
                (placed.iter().filter(|it| it.0 == index), placements(&puzzle, piece));
            assert!((piece.min..=piece.max).contains(&(own.clone().count() as u32)));
            assert!(
                own.into_iter()
                    .all(|it| allowed.contains(&it.1)
                        && it.1.iter().all(|cell| cells.insert(cell.0)))
            );
        }
        assert!(
            puzzle.target.cells.iter().all(|cell| cell.optional || cells.contains(&point(cell.at)))
        );
        let value: i64 = placed.iter().map(|it| worth(&puzzle.pieces[it.0], goal)).sum();
        assert_eq!(Some(value.unsigned_abs()), best.value);
    }
    best
}

#[test]
fn the_best_packing_is_that_of_brute_force_with_all_features_mixed() {
    let mut found = 0;
    for seed in seeds(150) {
        let grid = if seed % 3 == 0 {
            Grid::ALL[seed as usize / 3 % Grid::ALL.len()]
        } else {
            Grid::Cubes
        };
        let puzzle = random::mixed_on(grid, seed);
        for &goal in Objective::ALL {
            let expected = Plain::best(&goal.puzzle(&puzzle), goal);
            assert_eq!(proven(&puzzle, goal, &WORKERS).value, expected, "{goal} {puzzle:?}");
            found += u32::from(expected.is_some());
        }
    }
    assert!(found > 250, "{found}");
}

/// These are too wide for the first pass, and long enough for the two halves to bound each other.
#[test]
fn the_best_packing_of_a_strip_is_that_of_brute_force() {
    for seed in seeds(24) {
        let mut puzzle = random::boxed(seed, [5, 4, 1], 5);
        puzzle.pieces.truncate(1);
        puzzle.target = Target::cuboid(4 + seed as u32 % 2, 11 + seed as u32 % 5, 1).unwrap();
        puzzle.pieces[0].cells.iter_mut().for_each(|cell| cell.colour = 0);
        let expected = Plain::best(&Objective::Most.puzzle(&puzzle), Objective::Most);
        assert_eq!(proven(&puzzle, Objective::Most, &WORKERS).value, expected, "{puzzle:?}");
    }
}

#[test]
fn the_most_copies_in_a_square_are_those_of_the_oeis() {
    let sequences: [(&str, &[u64]); 5] = [
        ("tetromino:T", &[0, 0, 1, 4, 5, 8, 11, 16, 19, 24, 29]),
        ("tetromino:S", &[0, 0, 1, 3, 4, 8, 9, 14, 16, 23, 25, 33]),
        ("pentomino:V", &[0, 0, 1, 2, 4, 6, 8, 12, 14, 18, 22]),
        ("pentomino:X", &[0, 0, 1, 1, 2, 4, 6, 8, 10, 13, 17, 20, 25]),
        ("tetromino:I", &[0, 0, 0, 4, 6, 8, 12, 16, 20, 24, 30]),
    ];
    for (piece, terms) in sequences {
        for (side, &term) in (1..).zip(terms) {
            let puzzle = boxed(piece, [side, side, 1], [1, 1]);
            assert_eq!(
                proven(&puzzle, Objective::Most, &WORKERS).value,
                Some(term),
                "{piece} {side}"
            );
        }
    }
}

#[test]
fn the_fewest_squares_that_fill_a_rectangle_are_those_of_the_oeis() {
    let square =
        |side: u32| Target::cuboid(side, side, 1).unwrap().cells.into_iter().map(|it| it.at);
    let squares = Vec::from_iter(
        (1..=13).map(|side| Piece::new(format!("S{side}"), square(side)).copies(0, 200)),
    );
    for (side, term) in [(1, 13), (2, 8), (5, 6), (9, 7), (11, 6), (13, 1)] {
        let puzzle = Puzzle::new("squares", Target::cuboid(side, 13, 1).unwrap(), squares.clone());
        assert_eq!(proven(&puzzle, Objective::Fewest, &Machine::inline()).value, Some(term));
    }
}

#[test]
fn a_search_out_of_memory_keeps_a_true_packing_and_bound() {
    let (puzzle, options) = (
        boxed("tetromino:S", [18, 18, 1], [1, 1]),
        Options { memory: Some(1 << 20), ..Options::default() },
    );
    let answer = ask(&puzzle, Goal::Best(Objective::Most), &options, &WORKERS).unwrap().0;
    let best = answer.best.unwrap();
    assert_eq!((answer.end, best.is_proven), (End::Undecided, false));
    assert!(
        (Some(70)..=Some(77)).contains(&best.value) && (Some(77)..=Some(81)).contains(&best.bound)
    );
}
