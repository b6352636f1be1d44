//! Counts that others have published.

use std::collections::BTreeSet;

use quader_engine::native::Machine;
use quader_engine::{
    Cell, Counting, End, Freedom, Goal, Grid, Kernel, Listing, Options, Piece, Puzzle, Symmetry,
    Target, builtin,
};

use crate::{ask, count, counted, figures, list, options};

fn in_box(set: &str, [x, y, z]: [u32; 3]) -> Puzzle {
    Puzzle::new(set, Target::cuboid(x, y, z).unwrap(), builtin::pieces(set).unwrap())
}

fn dominoes(side: u32) -> Puzzle {
    let domino = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(side * side / 2, side * side / 2);
    Puzzle::new("dominoes", Target::cuboid(side, side, 1).unwrap(), vec![domino])
}

#[test]
fn piece_sets_fill_their_boxes_as_published() {
    for (set, size, total, rotation, full) in [
        ("soma", [3, 3, 3], 11_520, 480, 240),
        ("bedlam", [4, 4, 4], 460_464, 19_186, 19_186),
        ("tetris-cube", [4, 4, 4], 236_136, 9839, 9839),
        ("pentominoes", [3, 20, 1], 8, 2, 2),
        ("pentominoes", [4, 15, 1], 1472, 368, 368),
        ("pentominoes", [5, 12, 1], 4040, 1010, 1010),
        ("pentominoes", [6, 10, 1], 9356, 2339, 2339),
        ("pentominoes", [10, 1, 6], 9356, 2339, 2339),
        ("pentominoes", [2, 3, 10], 96, 24, 12),
        ("pentominoes", [2, 5, 6], 2112, 528, 264),
        ("pentominoes", [3, 4, 5], 31_520, 7880, 3940),
        ("tetracubes", [2, 4, 4], 11_120, 1390, 695),
        ("tetracubes", [2, 2, 8], 1792, 224, 112),
    ] {
        let puzzle = in_box(set, size);
        assert_eq!(count(&puzzle, Symmetry::Full), (full, total), "{set} {size:?}");
        if rotation != full {
            assert_eq!(count(&puzzle, Symmetry::Rotation), (rotation, total), "{set} {size:?}");
        }
    }
}

#[test]
fn sets_on_other_grids_fill_their_figures_as_published() {
    for (grid, set, [x, y], expected) in [
        (Grid::Triangles, "hexiamonds", [6, 6], (156, 624)),
        (Grid::Prisms, "hexiamonds", [9, 4], (74, 148)),
        (Grid::Triangles, "hexiamonds", [3, 12], (0, 0)),
        (Grid::Hexagons, "tetrahexes", [4, 7], (9, 18)),
        (Grid::Spheres, "ball-pyramid", [5, 11], (92_755, 371_020)),
    ] {
        let mut puzzle = in_box(set, [x, y, 1]).on(grid);
        puzzle.target = puzzle.target.on(grid);
        assert_eq!(count(&puzzle, Symmetry::Full), expected, "{set} {x}x{y}");
    }
    assert_eq!(count(&builtin::puzzle("ball-pyramid").unwrap(), Symmetry::Full), (306, 2448));
}

#[test]
fn pieces_that_may_not_turn_keep_their_direction() {
    let domino = |end: [i32; 3], copies| {
        let mut piece = Piece::new("D", [[0, 0, 0], end]).copies(copies, copies);
        piece.freedom = Freedom::NoTurn;
        piece
    };
    let pieces = vec![domino([1, 0, 0], 2), domino([0, 1, 0], 4)];
    let puzzle = Puzzle::new("lying and standing", Target::cuboid(4, 3, 1).unwrap(), pieces);
    // Each half of the box has its lying domino at the top or at the bottom.
    assert_eq!(count(&puzzle, Symmetry::Full), (2, 4));
}

/// Each class of X, as the contest numbers them, with its solutions.
const X_CLASSES: [(&str, u128); 12] = [
    ("100 010 110 210 120", 43_123),
    ("101 011 111 211 121", 29_705),
    ("100 001 101 201 102", 76_216),
    ("010 001 011 021 012", 51_045),
    ("110 011 111 211 112", 30_336),
    ("110 101 111 121 112", 30_303),
    ("210 201 211 221 212", 52_187),
    ("102 012 112 212 122", 12_178),
    ("101 002 102 202 103", 15_272),
    ("011 002 012 022 013", 40_729),
    ("111 012 112 212 113", 13_300),
    ("111 102 112 122 113", 15_569),
];

/// Gives the nodes.
fn check_ct(options: &Options, threads: usize) -> u64 {
    let (ct, goal) =
        (builtin::puzzle("ct").unwrap(), Counting { stats: true, ..Counting::default() });
    let (answer, _) =
        ask(&ct, Goal::Count(goal), options, &Machine::pinned(threads).unwrap()).unwrap();
    let count = answer.stats.as_ref().unwrap();
    assert_eq!((figures(&answer), count.classes.len()), ((409_963, 1_639_852), 12));
    for (cells, solutions) in X_CLASSES {
        let rotated = |flips: [bool; 3]| -> BTreeSet<Cell> {
            let value = |cell: &str, i: usize| i32::from(cell.as_bytes()[i] - b'0');
            let flipped = |cell, i: usize| {
                if flips[i] { [2, 3, 4][i] - value(cell, i) } else { value(cell, i) }
            };
            cells.split(' ').map(|cell| [0, 1, 2].map(|i| flipped(cell, i)).into()).collect()
        };
        let images = [[false; 3], [true, true, false], [true, false, true], [false, true, true]]
            .map(rotated);
        let class = count.classes.iter().find(|class| {
            images.contains(&class.first.as_ref().unwrap().1.cells.iter().copied().collect())
        });
        assert_eq!(class.unwrap().solutions, Some(solutions.into()), "X at {cells}");
    }
    answer.effort.nodes
}

#[test]
fn the_ct_puzzle_has_its_twelve_classes() {
    check_ct(&Options::default(), 7);
}

#[test]
#[ignore = "takes minutes"]
fn the_ct_puzzle_has_its_twelve_classes_on_every_path() {
    for (kernel, isa) in crate::kernels()
        .into_iter()
        .filter(|(kernel, _)| [Kernel::Classic, Kernel::Sweep, Kernel::Sliced].contains(kernel))
    {
        let nodes =
            [1, 2, 7].map(|threads| check_ct(&options(Symmetry::Full, kernel, isa), threads));
        assert_eq!(nodes, [nodes[0]; 3]);
    }
}

#[test]
fn domino_tilings_are_counted_far_beyond_any_search() {
    // Kasteleyn's numbers, and for 8x8 the tilings that differ under rotation and reflection.
    assert_eq!(count(&dominoes(8), Symmetry::Full), (1_629_189, 12_988_816));
    assert_eq!(count(&dominoes(14), Symmetry::None).1, 112_202_208_776_036_178_000_000);
}

#[test]
fn a_count_may_pass_128_bits() {
    // The 200th Fibonacci number is about 2^138.
    let mut puzzle = dominoes(20);
    puzzle.target = Target::cuboid(2, 200, 1).unwrap();
    let total = counted(&puzzle, Counting::default(), &Options::default()).unwrap().count.total;
    assert_eq!(total.to_string(), "453973694165307953197296969697410619233826");
}

#[test]
fn scotts_chessboard_has_65_solutions_with_the_holes_in_the_middle() {
    let mut puzzle = in_box("pentominoes", [8, 8, 1]);
    let middle = |value| (3..5).contains(&value);
    puzzle
        .target
        .cells
        .iter_mut()
        .for_each(|cell| cell.optional = middle(cell.at.x) && middle(cell.at.y));
    assert_eq!(count(&puzzle, Symmetry::Full), (65, 520));
}

#[test]
fn a_one_sided_piece_is_never_turned_over() {
    // Two Ls fill 2x4 in one way for each hand.
    let l = Piece::new("L", [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]]).copies(2, 2);
    let mut puzzle = Puzzle::new("Ls", Target::cuboid(4, 2, 1).unwrap(), vec![l]);
    assert_eq!(count(&puzzle, Symmetry::Full), (1, 2));
    puzzle.pieces[0].freedom = Freedom::OneSided;
    assert_eq!(count(&puzzle, Symmetry::Full), (1, 1));
}

#[test]
fn impossible_puzzles_are_refused_with_the_reason() {
    for (set, size, reason) in [
        ("tetrominoes", [4, 5, 1], "parity"),
        ("hexominoes", [14, 15, 1], "parity"),
        ("soma", [3, 3, 2], "the target has only 18"),
        ("soma", [3, 3, 4], "36 of the target's must be filled"),
        ("pentominoes", [2, 30, 1], "fits nowhere"),
    ] {
        let puzzle = in_box(set, size);
        let end = counted(&puzzle, Counting::default(), &Options::default()).unwrap().end;
        assert!(matches!(end, End::Impossible(it) if it.contains(reason)), "{set} {size:?}");
        assert_eq!(count(&puzzle, Symmetry::Full), (0, 0));
    }
}

#[test]
fn listings_have_one_order_on_any_number_of_threads() {
    let puzzle = in_box("pentominoes", [5, 12, 1]);
    let list = |threads| list(&puzzle, Listing::default(), &Options::default(), threads);
    let first = list(1);
    assert_eq!(first.len(), 1010);
    assert_eq!([list(0), list(5)], [first.clone(), first]);
}

#[test]
fn equal_pieces_entered_one_by_one_count_in_every_order() {
    let dominoes = |[x, y]: [u32; 2]| {
        let domino = |number| Piece::new(format!("D{number}"), [[0, 0, 0], [1, 0, 0]]);
        Puzzle::new("", Target::cuboid(x, y, 1).unwrap(), (0..x * y / 2).map(domino).collect())
    };
    // Dominoes tile 4x6 in 281 ways and 6x8 in 167,089. No symmetry keeps every piece in its place.
    for (size, tilings) in [([4, 6], 281), ([6, 8], 167_089)] {
        let total = tilings * (1..=u128::from(size[0] * size[1] / 2)).product::<u128>();
        assert_eq!(count(&dominoes(size), Symmetry::Full), (total / 4, total));
    }
}

/// A335586, A231087 and A068397 in the OEIS.
#[test]
fn dominoes_in_tori_and_rings_have_their_published_counts() {
    for ([x, y], wrap, total) in [
        ([4, 4], "xy", 272),
        ([6, 6], "xy", 90_176),
        ([8, 8], "xy", 311_853_312),
        ([10, 10], "xy", 11_203_604_497_408),
        ([3, 18], "xy", 2_661_344),
        ([3, 2], "x", 4),
        ([12, 2], "x", 324),
    ] {
        let pieces = vec![Piece::new("D", [[0, 0, 0], [1, 0, 0]]).any_copies()];
        let plain = Puzzle::new("dominoes", Target::cuboid(x, y, 1).unwrap(), pieces);
        assert_eq!(
            count(&Puzzle { wrap: wrap.parse().unwrap(), ..plain }, Symmetry::None).1,
            total
        );
    }
}
