//! Rotations and reflections, as matrices.

use std::array::from_fn;
use std::sync::LazyLock;

use super::Cell;

/// A rotation or reflection about the origin: a matrix over a divisor, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    rows: [[i8; 3]; 3],
    /// A power of three.
    divisor: i8,
}

pub(super) static OF_CUBES: LazyLock<Vec<Turn>> = LazyLock::new(|| {
    let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 0, 2], [0, 2, 1], [2, 1, 0]];
    let flipping = |flips: i32| Turn::of(1, |i, j| i32::from(i == j) * (1 - 2 * (flips >> i & 1)));
    let flipped = |order| (0..8).map(move |flips| Turn::swapping(order).then(flipping(flips)));
    orders.into_iter().flat_map(flipped).collect()
});

pub(super) static OF_HEXAGONS: LazyLock<Vec<Turn>> = LazyLock::new(|| {
    let sixth = Turn::whole([[0, -1, 0], [1, 1, 0], [0, 0, 1]]);
    let over = Turn::whole([[1, 0, 0], [0, 1, 0], [0, 0, -1]]);
    let spun = |first| std::iter::successors(Some(first), move |&it: &Turn| Some(it.then(sixth)));
    let mirror = Turn::MIRROR_SLANTED_X;
    let firsts = [Turn::IDENTITY, mirror.then(over), mirror, over];
    firsts.into_iter().flat_map(|first| spun(first).take(6)).collect()
});

/// The cube's turns, alone and after a reflection in each of the four kinds of hexagonal layer.
pub(super) static OF_SPHERES: LazyLock<Vec<Turn>> = LazyLock::new(|| {
    let normals = [[1, 1, 1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]];
    let across = |n: [i32; 3]| Turn::of(3, |i, j| 3 * i32::from(i == j) - 2 * n[i] * n[j]);
    let firsts = [Turn::IDENTITY].into_iter().chain(normals.map(across));
    firsts.flat_map(|first| Turn::all().map(move |turn| first.then(turn))).collect()
});

impl Turn {
    /// Moves nothing.
    pub const IDENTITY: Self = Self::whole([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    /// Negates `x`.
    pub const MIRROR_X: Self = Self::whole([[-1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    /// The same reflection, where the `y` axis is at 60° to it.
    pub(super) const MIRROR_SLANTED_X: Self = Self::whole([[-1, -1, 0], [0, 1, 0], [0, 0, 1]]);

    const fn whole(rows: [[i8; 3]; 3]) -> Self {
        Self { rows, divisor: 1 }
    }

    /// The matrix with `entry(row, column)` over `divisor`, which is a power of three.
    pub(crate) fn of(mut divisor: i32, entry: impl Fn(usize, usize) -> i32) -> Self {
        let mut rows: [[i32; 3]; 3] = from_fn(|i| from_fn(|j| entry(i, j)));
        while divisor > 1 && rows.as_flattened().iter().all(|entry| entry % 3 == 0) {
            rows.as_flattened_mut().iter_mut().for_each(|entry| *entry /= 3);
            divisor /= 3;
        }
        Self { rows: rows.map(|row| row.map(|entry| entry as i8)), divisor: divisor as i8 }
    }

    /// Renames the axes: the new axis `i` is the old `axis[i]`.
    pub fn swapping(axis: [u8; 3]) -> Self {
        Self::whole(axis.map(|from| from_fn(|j| i8::from(j == usize::from(from)))))
    }

    /// The 48 turns of the cube, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        OF_CUBES.iter().copied()
    }

    /// This turn followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        if self.is_whole() && next.is_whole() {
            let ([x, y, z], mut rows) = (self.rows, next.rows);
            for row in &mut rows {
                let [a, b, c] = *row;
                (0..3).for_each(|j| row[j] = a * x[j] + b * y[j] + c * z[j]);
            }
            return Self::whole(rows);
        }
        let divisor = i32::from(self.divisor) * i32::from(next.divisor);
        Self::of(divisor, |i, j| (0..3).map(|k| next.entry(i, k) * self.entry(k, j)).sum())
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Self {
        let sign = self.determinant().signum();
        Self::of(i32::from(self.divisor).pow(2), |i, j| sign * self.cofactor(j, i))
    }

    /// The image of a point under a turn that [is whole](Self::is_whole).
    #[inline]
    pub fn apply(self, point: Cell) -> Cell {
        let Cell { x, y, z } = point;
        let row = |[a, b, c]: [i8; 3]| i32::from(a) * x + i32::from(b) * y + i32::from(c) * z;
        Cell::new(row(self.rows[0]), row(self.rows[1]), row(self.rows[2]))
    }

    /// The image of a point, if that is in whole numbers.
    pub(super) fn apply_exactly(self, point: Cell) -> Option<Cell> {
        let (image, divisor) = (self.apply(point).axes(), i32::from(self.divisor));
        image.iter().all(|value| value % divisor == 0).then(|| image.map(|v| v / divisor).into())
    }

    /// Whether it maps the whole grid onto itself, and so fits every shape.
    pub fn is_whole(self) -> bool {
        self.divisor == 1
    }

    /// Whether a solid piece can be turned this way, without a mirror.
    pub fn is_rotation(self) -> bool {
        self.determinant() > 0
    }

    /// Whether the upper face of a flat piece stays up.
    pub fn keeps_up(self) -> bool {
        self.rows[2] == [0, 0, self.divisor]
    }

    fn entry(self, row: usize, column: usize) -> i32 {
        self.rows[row % 3][column % 3].into()
    }

    fn cofactor(self, i: usize, j: usize) -> i32 {
        self.entry(i + 1, j + 1) * self.entry(i + 2, j + 2)
            - self.entry(i + 1, j + 2) * self.entry(i + 2, j + 1)
    }

    fn determinant(self) -> i32 {
        (0..3).map(|j| self.entry(0, j) * self.cofactor(0, j)).sum()
    }
}
