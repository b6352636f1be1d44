//! BurrTools' numbering of each grid's rotations.

use crate::grid::{Cell, Grid, Turn};

/// The rotations of `grid`, by their numbers.
pub(super) fn rotations(grid: Grid) -> Vec<Turn> {
    match grid {
        Grid::Cubes | Grid::Rhombic | Grid::TetraOcta => (0..24).map(of_cubes).collect(),
        // Six turns in the layer, and the same six after turning over.
        Grid::Hexagons | Grid::Triangles | Grid::Prisms => grid.turns()[..12].to_vec(),
        Grid::Spheres => SPHERE_QUATERNIONS.map(of_quaternion).into(),
    }
}

fn of_cubes(number: usize) -> Turn {
    let rotate = |mut cell: Cell| {
        for _ in 0..number % 4 {
            cell = Cell::new(cell.x, -cell.z, cell.y);
        }
        let Cell { x, y, z } = cell;
        [[x, y, z], [-z, y, x], [-x, y, -z], [z, y, -x], [-y, x, z], [y, -x, z]][number / 4]
    };
    let columns = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|unit| rotate(unit.into()));
    Turn::of(1, |row, column| columns[column][row])
}

fn of_quaternion(quaternion: [i8; 4]) -> Turn {
    let [w, x, y, z] = quaternion.map(i32::from);
    let norm = w * w + x * x + y * y + z * z;
    let (axis, cross) = ([x, y, z], [[0, -z, y], [z, 0, -x], [-y, x, 0]]);
    Turn::of(3, |i, j| {
        let diagonal = if i == j { 2 * w * w - norm } else { 0 };
        3 * (diagonal + 2 * axis[i] * axis[j] + 2 * w * cross[i][j]) / norm
    })
}

/// As w, x, y, z. Their order follows no rule.
#[rustfmt::skip]
const SPHERE_QUATERNIONS: [[i8; 4]; 120] = [
    [1, 0, 0, 0], [0, 1, 0, 1], [1, 0, 0, 1], [1, -1, -1, -1], [0, 0, 0, 1],
    [1, 0, -1, 0], [1, 0, 0, -1], [1, 1, -1, 1], [1, 1, 1, 1], [1, -1, 0, 0],
    [0, 0, 1, 1], [1, -1, -1, 1], [1, 1, -1, -1], [0, 0, 1, -1], [1, 1, 0, 0],
    [1, -1, 1, -1], [1, 0, 1, 0], [0, 1, 0, 0], [1, -1, 1, 1], [0, 1, 1, 0],
    [0, 1, 0, -1], [0, 0, 1, 0], [1, 1, 1, -1], [0, 1, -1, 0], [1, -1, 0, -1],
    [2, 1, 0, 1], [1, 1, 0, 1], [2, -1, 0, -1], [1, 0, 1, 1], [2, 0, -1, -1],
    [1, 0, -1, -1], [2, 0, 1, 1], [1, -1, 0, 1], [2, 1, 0, -1], [1, 1, 0, -1],
    [2, -1, 0, 1], [1, 0, 1, -1], [2, 0, -1, 1], [1, 0, -1, 1], [2, 0, 1, -1],
    [2, 1, 1, 0], [1, -1, -1, 0], [2, -1, -1, 0], [1, 1, 1, 0], [2, -1, 1, 0],
    [1, 1, -1, 0], [2, 1, -1, 0], [1, -1, 1, 0], [1, 0, 1, 2], [1, 1, -1, -3],
    [0, 1, 1, -2], [3, 1, 1, 1], [1, -1, 0, -2], [1, -1, 3, 1], [3, -1, -1, -1],
    [0, 2, -1, -1], [1, 3, 1, -1], [1, 1, -1, 3], [1, 1, 2, 0], [0, 1, -2, 1],
    [0, 1, 1, 1], [1, -3, 1, -1], [1, 0, -2, -1], [1, -2, -1, 0], [1, -1, -3, 1],
    [1, 2, 0, 1], [1, -1, -1, -3], [0, 1, -1, -2], [3, 1, -1, 1], [1, 1, 0, 2],
    [3, -1, 1, -1], [0, 1, 2, 1], [1, 1, -3, -1], [1, -1, -1, 3], [1, 2, -1, 0],
    [1, 0, 1, -2], [1, 3, 1, 1], [1, 1, 3, -1], [1, -2, 0, -1], [1, -1, 2, 0],
    [1, -3, 1, 1], [1, 0, -2, 1], [0, 2, 1, -1], [0, 1, -1, 1], [1, 1, 1, 3],
    [1, 0, -1, -2], [0, 1, -1, 2], [3, 1, -1, -1], [3, -1, 1, 1], [0, 2, 1, 1],
    [1, -1, 0, 2], [1, -1, -3, -1], [1, 1, 1, -3], [1, 1, -2, 0], [1, 3, -1, 1],
    [1, -2, 1, 0], [1, -3, -1, 1], [1, 0, 2, 1], [0, 1, 2, -1], [0, 1, -1, -1],
    [1, -1, 3, -1], [1, 2, 0, -1], [0, 1, 1, 2], [3, -1, -1, 1], [1, 0, -1, 2],
    [1, -1, 1, -3], [1, -3, -1, -1], [1, -1, 1, 3], [1, -1, -2, 0], [1, 1, 0, -2],
    [1, 1, -3, 1], [3, 1, 1, -1], [0, 2, -1, 1], [1, 2, 1, 0], [1, 1, 3, 1],
    [1, -2, 0, 1], [0, 1, -2, -1], [0, 1, 1, -1], [1, 3, -1, -1], [1, 0, 2, -1],
];

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_rotation_of_each_grid_has_one_number() {
        for &grid in Grid::ALL {
            let own = grid.turns().iter().copied().filter(|turn| turn.is_rotation());
            assert_eq!(rotations(grid).len(), own.clone().count());
            assert_eq!(HashSet::from_iter(rotations(grid)), own.collect::<HashSet<_>>());
        }
    }
}
