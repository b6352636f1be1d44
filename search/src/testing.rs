//! Covers for the kernels' own tests, made without the engine.

use std::collections::BTreeSet;

use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::method::Means;
use crate::{Alone, Cancel, CellId, Cover, Isa, Method, Position, Quota};

type Shape = Vec<[i32; 3]>;

pub fn available() -> impl Iterator<Item = Isa> {
    [Isa::Portable, Isa::Avx2, Isa::Avx512, Isa::Neon].into_iter().filter(|isa| isa.is_available())
}

pub fn means(isa: Isa) -> Means<'static> {
    Means { isa, memory: 1 << 26, nanos: 0, crew: &Alone, shared: None, disk: None }
}

pub fn count(method: &dyn Method, cover: &Cover) -> u128 {
    method.search(cover, means(Isa::Portable)).count(&[&[]], &Cancel::new()).unwrap().packings
}

/// The distinct turns and mirror images of `shape`, each from its first cell.
fn orientations(shape: &[[i32; 3]]) -> BTreeSet<Shape> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let turned = |turn: usize| {
        let sign = |axis: usize| 1 - 2 * (turn >> axis & 1) as i32;
        let image = |cell: &[i32; 3]| [0, 1, 2].map(|i| sign(i) * cell[orders[turn / 8][i]]);
        let mut cells: Shape = shape.iter().map(image).collect();
        cells.sort_by_key(|&cell| Position::from(cell));
        cells.iter().map(|cell| [0, 1, 2].map(|i| cell[i] - cells[0][i])).collect()
    };
    (0..48).map(turned).collect()
}

/// All shapes of `size` cells that grow along the first `axes`, mirror images merged.
pub fn shapes(size: usize, axes: usize) -> Vec<Shape> {
    let mut shapes = vec![vec![[0; 3]]];
    for _ in 1..size {
        let (mut seen, smaller) = (BTreeSet::new(), std::mem::take(&mut shapes));
        for (shape, side) in smaller.iter().flat_map(|it| (0..2 * axes).map(move |side| (it, side)))
        {
            for mut cell in shape.iter().copied() {
                cell[side / 2] += if side % 2 == 0 { 1 } else { -1 };
                let grown = [&shape[..], &[cell]].concat();
                if !shape.contains(&cell) && seen.insert(orientations(&grown).pop_first()) {
                    shapes.push(grown);
                }
            }
        }
    }
    shapes
}

/// Each shape once, in as many of the first cells of a tower with this base as they fill.
pub fn cover(shapes: &[Shape], [x, y]: [i32; 2]) -> Cover {
    let volume = shapes.iter().map(Vec::len).sum::<usize>() as i32;
    let positions: Vec<Position> =
        (0..volume).map(|cell| [cell % x, cell / x % y, cell / (x * y)].into()).collect();
    let quotas = shapes.iter().map(|shape| Quota { min: 1, max: 1, size: shape.len() as u32 });
    cover_of(shapes, positions, quotas.collect())
}

/// All places of `shapes` among the sorted `positions`.
pub fn cover_of(shapes: &[Shape], positions: Vec<Position>, quotas: Vec<Quota>) -> Cover {
    let mut cover = Cover::new(positions.clone(), quotas, None);
    for (piece, turns) in shapes.iter().map(|shape| orientations(shape)).enumerate() {
        for (anchor, turn) in positions.iter().flat_map(|at| turns.iter().map(move |it| (at, it))) {
            let id = |cell: &[i32; 3]| {
                let at = [0, 1, 2].map(|i| anchor.axes()[i] + cell[i]).into();
                positions.binary_search(&at).ok().map(|id| id as u16)
            };
            if let Some(cells) = turn.iter().map(id).collect::<Option<Vec<_>>>() {
                cover.push(piece, 1, cells);
            }
        }
    }
    cover
}

pub fn pentominoes_in(size: [i32; 2]) -> Cover {
    cover(&shapes(5, 2), size)
}

/// Some pentacubes and tetracubes, in a shape that they fill.
pub fn random_cover(random: &mut Pcg64) -> Cover {
    let (all, count) = ([shapes(5, 3), shapes(4, 3)].concat(), random.random_range(3..=6));
    let chosen: Vec<Shape> = all.choose_multiple(random, count).cloned().collect();
    cover(&chosen, [3, random.random_range(2..=3)])
}

pub fn box_of([x, y, z]: [i32; 3]) -> Vec<Position> {
    (0..x * y * z).map(|cell| [cell % x, cell / x % y, cell / (x * y)].into()).collect()
}

/// Any number of copies of each shape, in every orientation.
pub fn tiling(shapes: &[Vec<[i32; 3]>], positions: Vec<Position>) -> Cover {
    let quota = |shape: &Vec<_>| Quota {
        min: 0,
        max: (positions.len() / shape.len()) as u32,
        size: shape.len() as u32,
    };
    let quotas = shapes.iter().map(quota).collect();
    cover_of(shapes, positions, quotas)
}

pub fn dominoes(size: [i32; 3]) -> Cover {
    tiling(&shapes(2, 2), box_of(size))
}

/// A few small shapes with all sorts of quotas, in a box that lacks some cells.
pub fn random_tiling(random: &mut Pcg64) -> Cover {
    random_tiling_of(&[[3, 6, 1], [4, 4, 1], [4, 5, 1], [2, 3, 3], [2, 9, 1]], random)
}

pub fn random_tiling_of(sizes: &[[i32; 3]], random: &mut Pcg64) -> Cover {
    let mut positions = box_of(*sizes.choose(random).unwrap());
    positions.retain(|_| random.random_ratio(11, 12));
    let all: Vec<_> = (1..=4).flat_map(|cells| shapes(cells, 2)).collect();
    let count = random.random_range(1..=4);
    let shapes: Vec<_> = all.choose_multiple(random, count).cloned().collect();
    let mut cover = tiling(&shapes, positions);
    for quota in &mut cover.quotas {
        let few = random.random_range(1..=3);
        (quota.min, quota.max) = match random.random_range(0..5) {
            0 => (few, few),
            1 => (few - 1, few + 1),
            2 if quota.size > 1 => (few.min(quota.max), quota.max),
            _ if quota.size > 1 => (0, quota.max),
            _ => (0, few),
        };
    }
    cover
}

/// The packings that a half turn maps onto themselves: each row is joined with its image.
pub fn folded(cover: &Cover) -> Cover {
    let mut folded = Cover::new(cover.positions.clone(), cover.quotas.clone(), None);
    for row in cover.ids().map(|id| cover.row(id)) {
        let last = cover.cell_count() as CellId - 1;
        let image: Vec<_> = row.cells.iter().rev().map(|cell| last - cell).collect();
        let mut both = [row.cells, &image].concat();
        both.sort_unstable();
        if image == row.cells {
            folded.push(row.piece, 1, image);
        } else if row.cells < &image[..] && both.is_sorted_by(|a, b| a < b) {
            folded.push(row.piece, 2, both);
        }
    }
    folded
}
