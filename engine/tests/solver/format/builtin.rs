//! The built-in data against what is known of it.

use std::collections::BTreeSet;

use quader_engine::{Grid, Target, builtin};

use super::{normalised, piece_cells, rotate};

type Shape = Vec<([i32; 3], u8)>;

fn orientations(shape: &Shape) -> BTreeSet<Shape> {
    let turned = |t| shape.iter().map(|&(at, colour)| (rotate(at, t), colour)).collect::<Shape>();
    (0..24).map(|t| normalised(&turned(t))).collect()
}

fn canonical(shape: &Shape) -> Shape {
    orientations(shape).pop_first().unwrap()
}

/// All connected shapes of `cells` cells in 2 or 3 dimensions, up to rotation in space.
fn grow(cells: usize, dimensions: usize) -> Vec<Shape> {
    let mut shapes = BTreeSet::from([vec![([0; 3], 0)]]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            for (axis, step) in (0..dimensions).flat_map(|axis| [(axis, 1), (axis, -1)]) {
                for mut cell in shape.iter().copied() {
                    cell.0[axis] += step;
                    if !shape.contains(&cell) {
                        larger.insert(normalised(&[shape.as_slice(), &[cell]].concat()));
                    }
                }
            }
        }
        shapes = larger;
    }
    Vec::from_iter(shapes.iter().map(canonical).collect::<BTreeSet<_>>())
}

#[test]
fn each_set_holds_every_shape_of_its_kind_once() {
    for (name, cells, dimensions, known) in [
        ("tetrominoes", 4, 2, 5),
        ("pentominoes", 5, 2, 12),
        ("hexominoes", 6, 2, 35),
        ("tetracubes", 4, 3, 8),
        ("pentacubes", 5, 3, 29),
    ] {
        let pieces = builtin::pieces(name).unwrap();
        let mut shapes: Vec<_> =
            pieces.iter().map(|piece| canonical(&piece_cells(piece))).collect();
        shapes.sort();
        assert_eq!(shapes.len(), known, "{name}");
        assert_eq!(shapes, grow(cells, dimensions), "{name}");
        let mut all_cells = pieces.iter().flat_map(|piece| &piece.cells);
        assert_eq!(all_cells.all(|cell| cell.at.z == 0), dimensions == 2, "{name}");
        assert_eq!(builtin::puzzle(name), None);
    }
}

#[test]
fn each_flat_set_of_another_grid_has_the_known_number_of_different_joined_shapes() {
    for (name, grid, cells, known) in [
        ("tetrahexes", Grid::Hexagons, 4, 7),
        ("pentahexes", Grid::Hexagons, 5, 22),
        ("hexiamonds", Grid::Triangles, 6, 12),
        ("heptiamonds", Grid::Triangles, 7, 24),
    ] {
        let pieces = builtin::pieces(name).unwrap();
        let shapes = pieces.iter().map(|piece| {
            let shape: Vec<_> = piece.cells.iter().map(|cell| (cell.at, 0)).collect();
            let mut joined = BTreeSet::from([shape[0].0]);
            for _ in 0..cells {
                let beside: Vec<_> = joined.iter().flat_map(|&at| grid.neighbours(at)).collect();
                joined.extend(beside.into_iter().filter(|&at| shape.contains(&(at, 0))));
            }
            assert_eq!((shape.len(), joined.len()), (cells, cells), "{name} {}", piece.name);
            grid.orientations(&shape, grid.turns().iter().copied()).remove(0).cells
        });
        assert_eq!((shapes.collect::<BTreeSet<_>>().len(), pieces.len()), (known, known), "{name}");
    }
}

#[test]
fn each_puzzle_has_the_volume_of_its_box() {
    for (name, [x, y, z], pieces) in [
        ("ct", [3, 4, 5], 12),
        ("SOMA", [3, 3, 3], 7),
        ("bedlam", [4, 4, 4], 13),
        ("tetris-cube", [4, 4, 4], 12),
    ] {
        let puzzle = builtin::puzzle(name).unwrap();
        assert_eq!(puzzle.name, name.to_lowercase());
        assert_eq!(puzzle.target, Target::cuboid(x, y, z).unwrap());
        assert_eq!(puzzle.pieces.len(), pieces);
        let volume: usize = puzzle.pieces.iter().map(|piece| piece.cells.len()).sum();
        assert_eq!(volume, puzzle.target.cells.len());
        assert_eq!(builtin::pieces(name), Some(puzzle.pieces));
    }
}

#[test]
fn the_ct_pieces_have_their_known_placements() {
    let in_box = |shape: &Shape| -> i32 {
        let far = |i: usize| shape.iter().map(|cell| cell.0[i]).max().unwrap();
        (3 - far(0)).max(0) * (4 - far(1)).max(0) * (5 - far(2)).max(0)
    };
    let pieces = builtin::pieces("ct").unwrap();
    let found = pieces.iter().map(|piece| {
        let placements: i32 = orientations(&piece_cells(piece)).iter().map(in_box).sum();
        format!("{}{placements}", piece.name)
    });
    let known = "X40 U252 Z160 L224 Y224 T160 P504 W160 F320 Q576 S288 H224";
    assert_eq!(found.collect::<Vec<_>>().join(" "), known);
}

#[test]
fn every_piece_has_a_letter_of_its_own() {
    for entry in builtin::list() {
        let pieces = builtin::pieces(entry.name).unwrap();
        let names: BTreeSet<char> =
            pieces.iter().map(|piece| piece.name.parse().unwrap()).collect();
        assert_eq!(names.len(), pieces.len(), "{}", entry.name);
    }
}
