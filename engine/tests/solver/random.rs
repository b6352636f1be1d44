//! Seeded random puzzles. Their pieces are cut from the target, so most have solutions.

use std::collections::{BTreeMap, BTreeSet};

use quader_engine::{Cell, Freedom, Grid, Piece, PieceCell, Puzzle, Target};
use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::geometry::{Turn, matrices, times, turns};
use crate::oracle::point;

/// Cuts `target` into pieces of about `size` cells; a few are not joined.
fn cut(random: &mut Pcg64, grid: Grid, target: &Target, size: usize) -> Vec<Piece> {
    let mut left: Vec<Cell> = target.cells.iter().map(|cell| cell.at).collect();
    let mut pieces = Vec::new();
    while !left.is_empty() {
        let mut cells = vec![left.remove(0)];
        let loose = random.random_bool(0.05);
        for _ in 1..random.random_range(size.max(2) - 1..=size + 1) {
            let touches = |a: Cell, b: Cell| grid.neighbours(a).contains(&b);
            let near = (0..left.len())
                .filter(|&i| loose || cells.iter().any(|&cell| touches(cell, left[i])));
            let Some(next) = near.choose(random) else { break };
            cells.push(left.remove(next));
        }
        pieces.push(Piece::new(format!("P{}", pieces.len()), cells));
    }
    pieces
}

/// Single pieces of about `size` cells that fill a box.
pub fn boxed(seed: u64, sides: [u32; 3], size: usize) -> Puzzle {
    boxed_on(Grid::Cubes, seed, sides, size)
}

/// The same for the box that `grid` makes of these sides.
pub fn boxed_on(grid: Grid, seed: u64, [x, y, z]: [u32; 3], size: usize) -> Puzzle {
    let target = Target::cuboid(x, y, z).unwrap().on(grid);
    let mut pieces = cut(&mut Pcg64::seed_from_u64(seed), grid, &target, size);
    // Crumbs would fit anywhere, and make the search endless.
    pieces.dedup_by(|crumb, piece| {
        let is_crumb = crumb.cells.len() + 1 < size;
        piece.cells.extend(crumb.cells.iter().filter(|_| is_crumb));
        is_crumb
    });
    Puzzle::new(format!("seed {seed}"), target, pieces).on(grid)
}

/// A small box in which the orbits of one of its symmetries are cut out, coloured or made optional.
fn symmetric_target(random: &mut Pcg64) -> Target {
    let boxes = [
        [2, 2, 2],
        [2, 2, 3],
        [3, 2, 2],
        [3, 3, 1],
        [2, 4, 1],
        [4, 3, 1],
        [4, 4, 1],
        [1, 6, 1],
        [3, 1, 3],
        [3, 3, 2],
    ];
    let size: [i32; 3] = *boxes.choose(random).unwrap();
    let mut target = Target::cuboid(size[0] as u32, size[1] as u32, size[2] as u32).unwrap();
    let keeping =
        matrices().into_iter().filter(|&matrix| times(matrix, size).map(i32::abs) == size);
    let matrix = keeping.choose(random).unwrap();
    let image = |cell: &Cell| {
        let centred = times(matrix, [0, 1, 2].map(|i| 2 * point(*cell)[i] + 1 - size[i]));
        Some(Cell::from([0, 1, 2].map(|i| (centred[i] + size[i] - 1) / 2)))
    };
    for _ in 0..random.random_range(0..3) {
        let start = target.cells.choose(random).unwrap().at;
        let orbit: BTreeSet<Cell> = std::iter::successors(Some(start), image).take(6).collect();
        let everywhere = random.random_bool(0.1);
        let chosen = target.cells.iter_mut().filter(|cell| everywhere || orbit.contains(&cell.at));
        match random.random_range(0..4) {
            0 => chosen.for_each(|cell| cell.colour = 1),
            1 | 2 => chosen.for_each(|cell| cell.optional = true),
            _ if orbit.len() + 2 < target.cells.len() => {
                target.cells.retain(|cell| !orbit.contains(&cell.at))
            }
            _ => {}
        }
    }
    target
}

/// The images of a few joined cells under one or two turns, some of them coloured or optional.
fn symmetric_blob(random: &mut Pcg64, grid: Grid) -> Target {
    // Layers of balls have symmetries that their stacks lack.
    let normal = *[[0, 0, 0], [0, 0, 1], [1, 1, 1]].choose(random).unwrap();
    let normal = if grid == Grid::Spheres { normal } else { [0; 3] };
    let in_layer = |cell: &Cell| times([normal; 3], point(*cell))[0] == 0;
    loop {
        let mut cells = vec![Target::cuboid(1, 1, 1).unwrap().on(grid).cells[0].at];
        for _ in 0..random.random_range(2..10) {
            let next = grid.neighbours(*cells.choose(random).unwrap()).into_iter().filter(in_layer);
            cells.extend(next.choose(random));
        }
        let chosen: Vec<Turn> = turns(grid).choose_multiple(random, 2).copied().collect();
        let chosen = &chosen[..random.random_range(1..=2)];
        let mut marks = BTreeMap::new();
        for start in cells {
            let mark = (random.random_bool(0.15), u8::from(random.random_bool(0.05)));
            let mut open = vec![start];
            while let Some(cell) = open.pop().filter(|_| marks.len() < 20) {
                if marks.insert(cell, mark).is_none() {
                    let images = chosen.iter().filter_map(|turn| turn.of(point(cell)));
                    open.extend(images.map(Cell::from).filter(in_layer));
                }
            }
        }
        if (5..=16).contains(&marks.len()) {
            let mut target = Target::new(marks.keys().copied());
            target.cells.iter_mut().for_each(|cell| (cell.optional, cell.colour) = marks[&cell.at]);
            return target;
        }
    }
}

/// A small puzzle of cubes that mixes all features of the model.
pub fn mixed(seed: u64) -> Puzzle {
    mixed_on(Grid::Cubes, seed)
}

/// A small puzzle that mixes all features of the model.
pub fn mixed_on(grid: Grid, seed: u64) -> Puzzle {
    let random = &mut Pcg64::seed_from_u64(seed);
    let target =
        if grid == Grid::Cubes { symmetric_target(random) } else { symmetric_blob(random, grid) };
    mixed_in(target, grid, seed, random)
}

/// The same in a ring or a torus.
pub fn wrapped(seed: u64) -> Puzzle {
    let random = &mut Pcg64::seed_from_u64(seed);
    let shapes = [
        ([3, 3, 1], "xy"),
        ([4, 3, 1], "xy"),
        ([5, 2, 1], "x"),
        ([3, 4, 1], "x"),
        ([7, 1, 1], "x"),
        ([3, 2, 2], "x"),
    ];
    let ([x, y, z], wrap) = *shapes.choose(random).unwrap();
    let grid =
        if z == 1 && y > 1 && random.random_bool(0.3) { Grid::Hexagons } else { Grid::Cubes };
    let mut target = Target::cuboid(x, y, z).unwrap();
    match random.random_range(0..5) {
        0 => target.cells[1].colour = 1,
        1 => target.cells.iter_mut().for_each(|cell| cell.optional = cell.at.y == 0),
        _ => {}
    }
    Puzzle { wrap: wrap.parse().unwrap(), ..mixed_in(target, grid, seed, random) }
}

fn mixed_in(target: Target, grid: Grid, seed: u64, random: &mut Pcg64) -> Puzzle {
    let one_sided = target.cells.iter().all(|cell| cell.at.z == 0) && random.random_bool(0.4);
    let size = random.random_range(2..=4);
    let mut pieces = cut(random, grid, &target, size);
    pieces.truncate(if random.random_bool(0.3) { random.random_range(1..=3) } else { 6 });
    let loose = pieces.iter().map(|piece| piece.cells.len()).sum::<usize>() < target.cells.len();
    for index in 0..pieces.len() {
        let piece = &mut pieces[index];
        if random.random_bool(0.15) {
            piece.cells.choose_mut(random).unwrap().colour = random.random_range(1..=2);
        }
        match random.random_range(0..16) {
            0 => piece.freedom = Freedom::Fixed,
            1 => piece.freedom = Freedom::Mirror,
            2..=12 if one_sided => piece.freedom = Freedom::OneSided,
            13 => piece.freedom = Freedom::NoTurn,
            _ => {}
        }
        if piece.freedom == Freedom::Fixed {
            continue;
        }
        let ranges = [(0, 1), (0, 2), (1, 2), (2, 2), (0, 9), (1, 9), (0, 0)];
        if loose || random.random_bool(0.3) {
            (piece.min, piece.max) = *ranges.choose(random).unwrap();
        }
        if random.random_bool(0.3) {
            let mut twin = piece.clone();
            let mirrored = |at: Cell| Turn::mirror(grid).of(point(at)).unwrap().into();
            twin.cells.iter_mut().for_each(|PieceCell { at, .. }| *at = mirrored(*at));
            (piece.min, twin.min) = (0, 0);
            if random.random_bool(0.3) {
                (twin.min, twin.max) = *ranges.choose(random).unwrap();
            }
            pieces.push(twin);
        }
    }
    let mut puzzle = Puzzle::new(format!("seed {seed}"), target, pieces).on(grid);
    puzzle.max_holes = random.random_bool(0.3).then(|| random.random_range(0..3));
    puzzle.colour_fits.insert((random.random_range(1..=2), 1));
    puzzle
}
