//! Says in words what a symmetry does.

use std::array::from_fn;

use crate::Puzzle;
use crate::grid::{Bounds, Cell, Grid, Turn};

type Matrix = [[i32; 3]; 3];

/// Such as `1/2 turn about z` or `reflection along 1,1,0`. A flat target is seen in its plane.
pub(super) fn describe(puzzle: &Puzzle, turn: Turn) -> String {
    let unit = if turn.is_whole() { 1 } else { 3 };
    let column = |j| turn.apply(Cell::from(from_fn(|i| i32::from(i == j)))).axes();
    let mut matrix: Matrix = from_fn(|i| from_fn(|j| column(j)[i]));
    let mut is_rotation = turn.is_rotation();
    let size = Bounds::of(puzzle.target.cells.iter().map(|cell| cell.at)).size().axes();
    let may_be_flat = if puzzle.grid == Grid::Cubes { 0..3 } else { 2..3 };
    let normal = may_be_flat.rev().find(|&axis| size[axis] == 1);
    // Turning a flat shape over looks like a reflection.
    if let Some(axis) = normal.filter(|&axis| matrix[axis][axis] == -unit) {
        (matrix[axis][axis], is_rotation) = (unit, !is_rotation);
    }
    // Any other symmetry is a rotation followed by the inversion.
    let rotation = if is_rotation { matrix } else { matrix.map(|row| row.map(|entry| -entry)) };
    let trace: i32 = (0..3).map(|i| rotation[i][i]).sum();
    let axis = || axis(&rotation, unit);
    match (is_rotation, trace / unit) {
        (false, 3) => "inversion".into(),
        (false, -1) => format!("reflection along {}", axis()),
        (false, trace) => {
            format!("1/{} turn and reflection about {}", [6, 4, 3][trace as usize % 3], axis())
        }
        (true, trace) => {
            let share = format!("1/{} turn", [2, 3, 4, 6, 1][(trace + 1) as usize]);
            if normal.is_some() { share } else { format!("{share} about {}", axis()) }
        }
    }
}

/// The direction that a rotation keeps: at right angles to each row of its difference from the identity.
fn axis(rotation: &Matrix, unit: i32) -> String {
    let rows: Matrix = from_fn(|i| from_fn(|j| rotation[i][j] - unit * i32::from(i == j)));
    let cross = |[a, b]: [[i32; 3]; 2]| -> [i32; 3] {
        from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
    };
    let mut crossed = (0..3).map(|i| cross([rows[i], rows[(i + 1) % 3]]));
    let axis = crossed.find(|axis| *axis != [0; 3]).unwrap_or([0, 0, 1]);
    let first = axis.into_iter().find(|&value| value != 0).unwrap_or(1);
    let common = (1..=first.abs()).rfind(|divisor| axis.iter().all(|it| it % divisor == 0));
    match axis.map(|value| value / common.unwrap_or(1) * first.signum()) {
        [1, 0, 0] => "x".into(),
        [0, 1, 0] => "y".into(),
        [0, 0, 1] => "z".into(),
        other => Cell::from(other).to_string(),
    }
}
