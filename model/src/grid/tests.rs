//! Holds each grid's whole numbers against the geometry of its solids.

use std::collections::HashSet;

use super::*;

fn cells(grid: Grid) -> impl Iterator<Item = Cell> {
    let positions = (0..1000).map(|i| Cell::new(i % 10 - 5, i / 10 % 10 - 5, i / 100 - 5));
    positions.filter(move |&at| grid.holds(at))
}

fn distance(grid: Grid, a: Cell, b: Cell) -> f64 {
    let (a, b) = (grid.centre(a), grid.centre(b));
    (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn each_grid_has_its_number_of_rotations_and_as_many_mirrors() {
    for (&grid, rotations) in Grid::ALL.iter().zip([24, 12, 12, 12, 120, 24, 24]) {
        let turns: HashSet<Turn> = grid.turns().iter().copied().collect();
        assert_eq!(turns.iter().filter(|turn| turn.is_rotation()).count(), rotations);
        assert_eq!((turns.len(), grid.turns()[0]), (2 * rotations, Turn::IDENTITY));
        assert!(turns.iter().all(|&turn| turn.then(turn.inverse()) == Turn::IDENTITY));
        assert!(turns.contains(&grid.mirror()) && !grid.mirror().is_rotation());
    }
}

#[test]
fn turns_and_shifts_keep_cells_and_their_distances() {
    for &grid in Grid::ALL {
        for (a, b) in cells(grid).zip(cells(grid).skip(7)).step_by(5) {
            let turned = grid.turns().iter().filter_map(|&turn| grid.turned(turn, [a, b]));
            for pair in turned.chain([vec![grid.home(a), b - a + grid.home(a)]]) {
                assert!(pair.iter().all(|&cell| grid.holds(cell)), "{grid} {pair:?}");
                let change = distance(grid, pair[0], pair[1]) - distance(grid, a, b);
                assert!(change.abs() < 1e-9, "{grid} {a} {b} {pair:?}");
            }
        }
    }
}

#[test]
fn neighbours_share_a_face_and_see_it_from_opposite_sides() {
    for (&grid, count) in Grid::ALL.iter().zip([6, 6, 3, 5, 12, 4, 4]) {
        for cell in cells(grid) {
            assert_eq!(grid.neighbours(cell).iter().filter(|&&it| grid.holds(it)).count(), count);
            let Solid::Polyhedron(faces) = grid.solid(cell) else {
                let touches = |&other: &Cell| (distance(grid, cell, other) - 1.0).abs() < 1e-9;
                assert!(grid.neighbours(cell).iter().all(touches));
                continue;
            };
            for Face { mut corners, neighbour } in faces {
                let Solid::Polyhedron(others) = grid.solid(neighbour) else { panic!("a ball") };
                let back = others.into_iter().find(|face| face.neighbour == cell).unwrap();
                corners.reverse();
                let start = corners.iter().position(|&corner| corner == back.corners[0]).unwrap();
                corners.rotate_left(start);
                assert_eq!(corners, back.corners, "{grid} {cell}");
            }
        }
    }
}

#[test]
fn a_triangle_with_an_even_sum_points_towards_higher_y() {
    let [x, y, _] = Grid::Triangles.centre(Cell::new(0, 0, 0));
    assert!((x - 0.5).abs() < 1e-9 && (y - 3_f64.sqrt() / 6.0).abs() < 1e-9);
}
