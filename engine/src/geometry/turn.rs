//! The 48 rotations and reflections of the cube grid.

use super::Cell;

/// A rotation or reflection about the origin: output axis `i` is input axis `axis[i]` times `sign[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Turn {
    axis: [u8; 3],
    sign: [i8; 3],
}

impl Turn {
    pub const IDENTITY: Self = Self { axis: [0, 1, 2], sign: [1, 1, 1] };
    pub const MIRROR_X: Self = Self { axis: [0, 1, 2], sign: [-1, 1, 1] };

    /// Renames the axes: the new axis `i` is the old `axis[i]`.
    pub fn swapping(axis: [u8; 3]) -> Self {
        Self { axis, ..Self::IDENTITY }
    }

    /// This turn followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let from = next.axis.map(usize::from);
        Self {
            axis: from.map(|i| self.axis[i]),
            sign: [0, 1, 2].map(|i| next.sign[i] * self.sign[from[i]]),
        }
    }

    pub fn inverse(self) -> Self {
        let mut inverse = self;
        for (i, from) in self.axis.map(usize::from).into_iter().enumerate() {
            inverse.axis[from] = i as u8;
            inverse.sign[from] = self.sign[i];
        }
        inverse
    }

    /// All 48, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        const ORDERS: [[u8; 3]; 6] =
            [[0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 0, 2], [0, 2, 1], [2, 1, 0]];
        ORDERS.into_iter().flat_map(|axis| {
            (0..8).map(move |flips: i8| Self {
                axis,
                sign: [0, 1, 2].map(|i| 1 - 2 * (flips >> i & 1)),
            })
        })
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let from = cell.axes();
        [0, 1, 2].map(|i| from[usize::from(self.axis[i])] * i32::from(self.sign[i])).into()
    }

    /// Whether a solid piece can be turned this way, without a mirror.
    pub fn is_rotation(self) -> bool {
        let even_order = (self.axis[0] + 1) % 3 == self.axis[1];
        even_order == (self.sign.iter().product::<i8>() > 0)
    }

    /// Whether the upper face of a flat piece stays up.
    pub fn keeps_up(self) -> bool {
        self.axis[2] == 2 && self.sign[2] > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_are_the_24_turns_that_keep_a_right_handed_frame() {
        for turn in Turn::all() {
            let [a, b, c] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|unit| turn.apply(unit.into()));
            let cross =
                Cell::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
            assert_eq!(turn.is_rotation(), cross == c);
        }
        assert_eq!(Turn::all().filter(|turn| turn.is_rotation()).count(), 24);
    }
}
