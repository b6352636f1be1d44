//! Take-apart, against a plain search and a replay of every move.

mod counts;
mod plain;

use std::collections::BTreeSet;

use plain::{Assembly, CUBES, PRISMS, Slides, subset, subsets};
use quader_engine::apart::{TakeApart, Verdict, build_order};
use quader_engine::{Cell, Grid, Group, Packing, Piece, Placed, Puzzle, Target, builtin};
use rand::prelude::*;
use rand_pcg::Pcg64;

const UP: Cell = Cell::new(0, 0, 1);

fn puzzle_of(assembly: &Assembly) -> Puzzle {
    let pieces =
        assembly.iter().enumerate().map(|(i, cells)| Piece::new(format!("P{i}"), cells.clone()));
    Puzzle::new("assembly", Target::new(assembly.concat()), pieces.collect())
}

fn packing_of(assembly: &Assembly) -> Packing {
    Packing::new(
        assembly.iter().cloned().enumerate().map(|(i, cells)| Placed::new(i, cells)).collect(),
    )
}

fn cells_of(packing: &Packing) -> Assembly {
    packing.placed.iter().map(|placed| placed.cells.clone()).collect()
}

fn cuboid([x, y, z]: [u32; 3], corner: [i32; 3]) -> Vec<Cell> {
    Target::cuboid(x, y, z).unwrap().cells.iter().map(|cell| cell.at + corner.into()).collect()
}

/// A closed box with room for `inside`, whose first free cell is `corner`.
fn shell(inside: [u32; 3], corner: [i32; 3]) -> Vec<Cell> {
    let (hollow, mut cells) =
        (cuboid(inside, corner), cuboid(inside.map(|side| side + 2), corner.map(|at| at - 1)));
    cells.retain(|cell| !hollow.contains(cell));
    cells
}

/// Dissections of `cells` along a climb towards high levels, with every kind of verdict among them.
fn climb(seed: u64, cells: &[Cell], pieces: usize, judge: &mut TakeApart) -> Vec<Assembly> {
    let random = &mut Pcg64::seed_from_u64(seed);
    let assembly = |owners: &[usize]| -> Assembly {
        let of = |piece| {
            cells.iter().zip(owners).filter(move |pair| *pair.1 == piece).map(|pair| *pair.0)
        };
        (0..pieces).map(|piece| of(piece).collect()).collect()
    };
    // An owner past the last piece leaves the cell empty. Each piece keeps its first cell.
    let mut owners: Vec<_> = (0..cells.len()).map(|i| i * (pieces + 1) / cells.len()).collect();
    let (mut best, mut samples) = (0, Vec::new());
    for round in 0..1500 {
        let mut next = owners.clone();
        next[random.random_range(0..cells.len())] = random.random_range(0..=pieces);
        let candidate = assembly(&next);
        if candidate.iter().any(Vec::is_empty) {
            continue;
        }
        let level = judge.level(&packing_of(&candidate)).unwrap().apart().unwrap_or(0);
        if level > best || round % 300 == 299 {
            samples.push(candidate);
        }
        if level >= best {
            (best, owners) = (level, next);
        }
    }
    samples
}

/// Checks everything that is said of `assembly`, and returns its level or 0.
fn compare(slides: &Slides, puzzle: &Puzzle, judge: &mut TakeApart, assembly: &Assembly) -> u32 {
    let (packing, level) = (packing_of(assembly), slides.level(assembly));
    assert_eq!(
        judge.level(&packing).unwrap(),
        level.map_or(Verdict::Stuck, Verdict::Apart),
        "{assembly:?}"
    );
    let (moves, lock) = (judge.moves(&packing).unwrap().apart(), judge.lock(&packing).unwrap());
    assert_eq!(
        (moves.as_ref().map(|moves| moves.level()), lock.is_none()),
        (level, level.is_some())
    );
    if let Some(moves) = moves {
        assert_eq!(slides.replay(assembly, &moves).len(), assembly.len());
    }
    if let Some(lock) = lock {
        let locks = |set: &[usize]| set.len() > 1 && slides.level(&subset(assembly, set)).is_none();
        assert!(lock.smallest && locks(&lock.pieces));
        assert!(
            !subsets(assembly.len()).any(|set| set.len() + 1 == lock.pieces.len() && locks(&set))
        );
    }
    check_order(slides, puzzle, &packing);
    level.unwrap_or(0)
}

/// Whether there is an order. It must be sound, and missing only if no piece at a time can leave.
fn check_order(slides: &Slides, puzzle: &Puzzle, packing: &Packing) -> bool {
    let assembly = cells_of(packing);
    let Some(order) = build_order(puzzle, packing, UP) else {
        let mut rest: Vec<_> = (0..assembly.len()).collect();
        let leaves = |rest: &[usize], piece| {
            slides.steps.iter().any(|&step| slides.is_free(&assembly, rest, piece, step.into()))
        };
        while let Some(free) = rest.iter().position(|&piece| leaves(&rest, piece)) {
            rest.remove(free);
        }
        assert!(!rest.is_empty(), "an order was missed: {assembly:?}");
        return false;
    };
    let mut present = Vec::new();
    for insertion in order {
        assert!(!present.contains(&insertion.piece));
        assert!(
            slides.is_free(&assembly, &present, insertion.piece, insertion.from),
            "{assembly:?}"
        );
        present.push(insertion.piece);
    }
    assert_eq!(present.len(), assembly.len());
    true
}

fn agrees_with_the_plain_search(grid: Grid, slides: &Slides) {
    let mut levels = BTreeSet::new();
    // The long boxes pass the eight cells that one word of bits spans.
    let boxes = [
        ([4, 4, 3], 3),
        ([4, 3, 3], 4),
        ([3, 3, 3], 5),
        ([10, 3, 2], 3),
        ([2, 3, 9], 3),
        ([3, 9, 2], 2),
    ];
    for (seed, (size, pieces)) in (0..30).zip(boxes.into_iter().cycle()) {
        let cells = cuboid(size, [-2, 0, 5]);
        let puzzle = puzzle_of(&vec![cells.clone(); pieces]).on(grid);
        let judge = &mut TakeApart::new(&puzzle).unwrap();
        for assembly in climb(seed, &cells, pieces, judge) {
            levels.insert(compare(slides, &puzzle, judge, &assembly));
        }
    }
    assert!(levels.is_superset(&(0..=6).collect()), "the samples are too easy: {levels:?}");
}

#[test]
fn random_assemblies_of_cubes_agree_with_the_plain_search() {
    agrees_with_the_plain_search(Grid::Cubes, &CUBES);
}

#[test]
fn random_assemblies_of_prisms_agree_with_the_plain_search() {
    agrees_with_the_plain_search(Grid::Prisms, &PRISMS);
}

#[test]
fn grids_without_slides_are_refused() {
    for grid in [Grid::Hexagons, Grid::Spheres, Grid::Rhombic, Grid::TetraOcta] {
        let refusal = TakeApart::new(&puzzle_of(&tube(1)).on(grid)).err().unwrap().to_string();
        assert!(refusal.contains(grid.name()), "{refusal}");
    }
}

/// A box whose only opening is over the first of its `cubes + 1` places, which is empty.
fn tube(cubes: usize) -> Assembly {
    let mut walls = shell([cubes as u32 + 1, 1, 1], [0, 0, 0]);
    walls.retain(|&cell| cell != UP);
    [walls].into_iter().chain((1..=cubes as i32).map(|x| vec![Cell::new(x, 0, 0)])).collect()
}

#[test]
fn cubes_leave_a_tube_one_by_one_however_many_they_are() {
    for cubes in [1, 7, 8, 15, 16, 31, 32, 63] {
        let assembly = tube(cubes);
        let mut judge = TakeApart::new(&puzzle_of(&assembly)).unwrap();
        assert_eq!(judge.level(&packing_of(&assembly)).unwrap(), Verdict::Apart(2));
        let moves = judge.moves(&packing_of(&assembly)).unwrap().apart().unwrap();
        assert_eq!(CUBES.replay(&assembly, &moves).len(), cubes + 1);
        assert!(moves.level_string().starts_with('2'));
    }
    let error =
        TakeApart::new(&puzzle_of(&tube(64))).unwrap().level(&packing_of(&tube(64))).unwrap_err();
    assert_eq!(error.to_string(), "cannot take apart a packing of 65 pieces: the limit is 64");
}

#[test]
fn the_side_with_the_heaviest_piece_stays_or_else_the_larger() {
    let assembly = tube(1);
    let mut puzzle = puzzle_of(&assembly);
    let shown = |puzzle: &Puzzle| {
        let moves =
            TakeApart::new(puzzle).unwrap().moves(&packing_of(&assembly)).unwrap().apart().unwrap();
        moves
            .moves
            .into_iter()
            .map(|slide| (slide.pieces, slide.step.to_string()))
            .collect::<Vec<_>>()
    };
    assert_eq!(shown(&puzzle), [(vec![1], "-1,0,0".into()), (vec![1], "0,0,1".into())]);
    puzzle.pieces[1].weight = 2;
    assert_eq!(shown(&puzzle), [(vec![0], "1,0,0".into()), (vec![0], "0,0,-1".into())]);
}

#[test]
fn a_search_past_its_memory_is_undecided_and_not_stuck() {
    let loose = (0..3).map(|x| vec![Cell::new(x, 0, 0)]);
    let assembly: Assembly = [shell([3, 3, 2], [0, 0, 0])].into_iter().chain(loose).collect();
    let (puzzle, packing) = (puzzle_of(&assembly), packing_of(&assembly));
    let mut cramped = TakeApart::new(&puzzle).unwrap().memory(100_000);
    assert_eq!(cramped.level(&packing).unwrap(), Verdict::Undecided);
    assert_eq!(cramped.lock(&packing).unwrap(), None);
    let lock = TakeApart::new(&puzzle).unwrap().lock(&packing).unwrap().unwrap();
    assert_eq!((lock.pieces.len(), lock.pieces[0], lock.smallest), (2, 0, true));
}

#[test]
fn groups_excuse_stuck_parts_within_their_numbers_of_copies() {
    // Two copies of a sealed shell, each around a copy of a cube.
    let sealed =
        |x| [Placed::new(0, shell([1, 1, 1], [x, 0, 0])), Placed::new(1, vec![Cell::new(x, 0, 0)])];
    let (one, two) =
        (Packing::new(sealed(0).into()), Packing::new([sealed(0), sealed(3)].concat()));
    let judge = |shells: &[(u32, Option<u32>)], cubes: &[(u32, Option<u32>)]| {
        let mut puzzle = puzzle_of(&cells_of(&one));
        for (piece, groups) in puzzle.pieces.iter_mut().zip([shells, cubes]) {
            piece.max = 2;
            piece.groups = groups.iter().map(|&(id, copies)| Group::new(id, copies)).collect();
        }
        TakeApart::new(&puzzle).unwrap()
    };
    let (first, second, either) = ([(1, None)], [(2, None)], [(1, Some(1)), (2, Some(1))]);
    let cases: [(&[_], &[_], bool); 8] = [
        (&[(1, Some(1))], &first, false),
        (&[], &[], false),
        (&first, &[], false),
        (&first, &first, true),
        (&first, &second, false),
        (&either, &either, true),
        (&first, &either, false),
        (&[(2, None), (1, None)], &either, true),
    ];
    for (shells, cubes, apart) in cases {
        let moves = judge(shells, cubes).moves(&two).unwrap().apart();
        let parts = moves.map(|moves| CUBES.replay(&cells_of(&two), &moves));
        assert_eq!(parts, apart.then(|| [vec![0, 1], vec![2, 3]].into()), "{shells:?} {cubes:?}");
    }
    // Either pair alone is excused, so it takes all four to lock.
    assert_eq!(judge(&first, &either).lock(&two).unwrap().unwrap().pieces, [0, 1, 2, 3]);
    // The whole must separate at least once.
    assert_eq!(judge(&first, &first).level(&one).unwrap(), Verdict::Stuck);
}

#[test]
fn overlapping_and_foreign_packings_are_refused() {
    let mut judge = TakeApart::new(&puzzle_of(&tube(1))).unwrap();
    let mut refusal = |placed: &[(usize, [i32; 3])]| {
        let placed = placed.iter().map(|&(piece, cell)| Placed::new(piece, vec![cell.into()]));
        judge.level(&Packing::new(placed.collect())).unwrap_err().to_string()
    };
    assert!(refusal(&[(0, [1, 2, 3]), (1, [1, 2, 3])]).ends_with("overlap, as two do at 1,2,3"));
    assert!(refusal(&[(0, [0, 0, 0]), (2, [1, 0, 0])]).ends_with("another puzzle"));
    assert!(refusal(&[(0, [0, 0, 0]), (1, [i32::MIN, 0, 0])]).ends_with("another puzzle"));
    assert!(
        refusal(&[(0, [0, 0, 0]), (1, [2000, 0, 0])])
            .ends_with("2001 cells long: the limit is 1024")
    );
}

#[test]
fn the_first_ct_solutions_can_be_built_piece_by_piece() {
    let ct = builtin::puzzle("ct").unwrap();
    let solutions = crate::start_of_list(&ct, 100).into_iter();
    let sound = solutions.filter(|packing| check_order(&CUBES, &ct, packing));
    assert_eq!(sound.count(), 100);
}

#[test]
fn an_overhang_is_lowered_after_the_piece_under_it() {
    let (lid, hook, stone) =
        (vec![[0, 0, 2]], vec![[0, 0, 0], [0, 0, 1], [1, 0, 1]], vec![[1, 0, 0]]);
    let assembly: Assembly =
        [lid, hook, stone].map(|cells| cells.into_iter().map(Cell::from).collect()).into();
    let order = build_order(&puzzle_of(&assembly), &packing_of(&assembly), UP).unwrap();
    assert_eq!(
        order.iter().map(|step| (step.piece, step.from)).collect::<Vec<_>>(),
        [(2, UP), (1, UP), (0, UP)]
    );
}
