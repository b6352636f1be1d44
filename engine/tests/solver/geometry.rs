//! The oracle's own turns and shifts, found by search from each grid's definition.

use std::collections::HashMap;
use std::sync::LazyLock;

use quader_engine::Grid;

pub type Point = [i32; 3];
pub type Matrix = [[i32; 3]; 3];

/// A rotation or reflection of a grid. Its matrix is in sixths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    grid: Grid,
    sixths: Matrix,
}

/// The 48 turns of a cube.
pub fn matrices() -> Vec<Matrix> {
    let units = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
    with_rows(&units).filter(|&matrix| determinant(matrix) != 0).collect()
}

fn with_rows(rows: &[Point]) -> impl Iterator<Item = Matrix> {
    let n = rows.len();
    (0..n.pow(3)).map(move |i| [rows[i % n], rows[i / n % n], rows[i / n / n]])
}

fn determinant([a, b, c]: Matrix) -> i32 {
    (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
}

pub fn times(matrix: Matrix, point: Point) -> Point {
    matrix.map(|row| (0..3).map(|i| row[i] * point[i]).sum())
}

pub fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|i| a[i] - b[i])
}

/// The matrices with entries in steps of `step` sixths that keep every `length`.
fn keeping(step: i32, length: fn(Point) -> i32) -> Vec<Matrix> {
    let values = (-9..=9).filter(|value| value % step == 0).collect::<Vec<_>>();
    let n = values.len();
    let vectors = (0..n.pow(3)).map(|i| [values[i % n], values[i / n % n], values[i / n / n]]);
    let units = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    let columns: Vec<_> =
        vectors.filter(|&it| units.iter().any(|&unit| length(it) == 36 * length(unit))).collect();
    let probes = [units, [[1, 1, 0], [1, 0, 1], [0, 1, 1]]].concat();
    let all = with_rows(&columns).map(|matrix| [0, 1, 2].map(|i| matrix.map(|column| column[i])));
    all.filter(|&matrix| probes.iter().all(|&it| length(times(matrix, it)) == 36 * length(it)))
        .collect()
}

/// All turns of `grid`, with or without a mirror.
pub fn turns(grid: Grid) -> &'static [Turn] {
    static ALL: LazyLock<HashMap<Grid, Vec<Turn>>> =
        LazyLock::new(|| Grid::ALL.iter().map(|&grid| (grid, search(grid))).collect());
    &ALL[&grid]
}

fn search(grid: Grid) -> Vec<Turn> {
    let squares = |[x, y, z]: Point| x * x + y * y + z * z;
    let matrices = match grid {
        // A height unlike any length in the plane keeps the layers apart.
        Grid::Hexagons => keeping(6, |[x, y, z]| x * x + x * y + y * y + 101 * z * z),
        Grid::Triangles | Grid::Prisms => keeping(3, |[a, b, z]| 3 * a * a + b * b + 101 * z * z),
        Grid::Spheres => keeping(2, squares),
        _ => keeping(6, squares),
    };
    matrices.into_iter().map(|sixths| Turn { grid, sixths }).collect()
}

pub fn is_shift(grid: Grid, [x, y, z]: Point) -> bool {
    match grid {
        Grid::Triangles | Grid::Prisms => (x + y) % 2 == 0,
        Grid::Spheres => (x + y + z) % 2 == 0,
        Grid::Rhombic => [x % 5, y % 5, z % 5] == [0; 3],
        Grid::TetraOcta => [x % 3, y % 3, z % 3, (x + y + z) % 2] == [0; 4],
        _ => true,
    }
}

impl Turn {
    pub fn identity(grid: Grid) -> Self {
        Self { grid, sixths: [[6, 0, 0], [0, 6, 0], [0, 0, 6]] }
    }

    /// A reflection that keeps the upper side up.
    pub fn mirror(grid: Grid) -> Self {
        let sixths = match grid {
            Grid::Hexagons => [[0, 6, 0], [6, 0, 0], [0, 0, 6]],
            _ => [[-6, 0, 0], [0, 6, 0], [0, 0, 6]],
        };
        Self { grid, sixths }
    }

    pub fn is_rotation(self) -> bool {
        determinant(self.sixths) > 0
    }

    pub fn keeps_up(self) -> bool {
        self.sixths[2][2] == 6
    }

    /// The image of a cell, if that is one.
    pub fn of(self, [x, y, z]: Point) -> Option<Point> {
        let turned = |centre| {
            let image = times(self.sixths, centre);
            image.iter().all(|value| value % 6 == 0).then(|| image.map(|value| value / 6))
        };
        match self.grid {
            Grid::Triangles | Grid::Prisms => {
                let [a, b, z] = turned([x + 1, 3 * y + 1 + (x + y).rem_euclid(2), z])?;
                Some([a - 1, b.div_euclid(3), z])
            }
            Grid::Rhombic | Grid::TetraOcta => {
                Some(turned([x, y, z].map(|it| 2 * it + 1))?.map(|it| (it - 1) / 2))
            }
            _ => turned([x, y, z]),
        }
    }
}
