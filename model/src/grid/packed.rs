//! The orientations of a small polycube, with each cell packed into one number that sorts as the
//! cell does. Turning a cell is then one dot product, which matters to a batch of small puzzles.

use super::{Cell, Colour, Orientation, Turn};

const MOST_CELLS: usize = 8;
/// Within this distance of the origin, the difference of two coordinates fits one digit.
const REACH: u32 = 1 << 13;
const COLOUR_BITS: u32 = Colour::BITS;

/// Whether [`orientations`] takes `shape`.
pub(super) fn suits(shape: &[(Cell, Colour)]) -> bool {
    let is_near = |(at, _): &(Cell, Colour)| at.axes().iter().all(|it| it.unsigned_abs() < REACH);
    shape.len() <= MOST_CELLS && shape.iter().all(is_near)
}

/// As [`Frame::orientations`](super::Frame::orientations), where `position` swaps axes.
pub(super) fn orientations(
    shape: &[(Cell, Colour)],
    turns: impl IntoIterator<Item = Turn>,
    position: impl Fn(Cell) -> Cell,
) -> Vec<Orientation> {
    let turned = |turn: Turn| {
        let axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let [x, y, z] = axes.map(|axis| packed(position(turn.apply(axis.into()))));
        let mut keys = [0; MOST_CELLS];
        for (key, &(at, colour)) in keys.iter_mut().zip(shape) {
            let place = x * i64::from(at.x) + y * i64::from(at.y) + z * i64::from(at.z);
            *key = place << COLOUR_BITS | i64::from(colour);
        }
        (sorted_from_origin(&keys[..shape.len()]), turn)
    };
    let mut all = Vec::from_iter(turns.into_iter().map(turned));
    all.sort_by_key(|way| way.0);
    all.dedup_by(|a, b| a.0 == b.0);
    let unpack = |(keys, turn): &([i64; MOST_CELLS], Turn)| Orientation {
        cells: keys[..shape.len()].iter().map(|&key| unpacked(key)).collect(),
        turn: *turn,
    };
    all.iter().map(unpack).collect()
}

/// Counts the keys before each, as no branch could foresee their order.
fn sorted_from_origin(keys: &[i64]) -> [i64; MOST_CELLS] {
    let origin = keys.iter().min().map_or(0, |least| least >> COLOUR_BITS << COLOUR_BITS);
    let mut sorted = [0; MOST_CELLS];
    for (index, &key) in keys.iter().enumerate() {
        let before = (0..).zip(keys).filter(|&(at, &other)| other < key + i64::from(at < index));
        sorted[before.count()] = key - origin;
    }
    sorted
}

/// Three signed digits of 16 bits.
fn packed(Cell { x, y, z }: Cell) -> i64 {
    (i64::from(z) << 32) + (i64::from(y) << 16) + i64::from(x)
}

fn unpacked(key: i64) -> (Cell, Colour) {
    let mut rest = key >> COLOUR_BITS;
    let digits = [(); 3].map(|()| {
        let digit = rest as i16;
        rest = (rest - i64::from(digit)) >> 16;
        i32::from(digit)
    });
    (digits.into(), key as Colour)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::*;
    use crate::grid::{Frame, Grid};

    #[test]
    fn packed_cells_turn_as_plain_ones_do() {
        let mut random = Pcg64::seed_from_u64(3);
        for round in 0..400 {
            let reach = [1, 2, REACH as i32 - 1][round % 3];
            let mut cell = |_| Cell::from([(); 3].map(|()| random.random_range(-reach..=reach)));
            let frame = Frame::filling(Grid::Cubes, &Vec::from_iter((0..9).map(&mut cell)));
            let cells = Vec::from_iter((0..round % (MOST_CELLS + 1)).map(cell));
            let colours = std::iter::repeat_with(|| [0, 0, 0, 255][random.random_range(0..4)]);
            let shape = Vec::from_iter(cells.into_iter().zip(colours));
            let turns = Grid::Cubes.turns().iter().copied();
            let turned = |turn| (frame.turned(&shape, turn).unwrap(), turn);
            let mut expected = Vec::from_iter(turns.clone().map(turned));
            expected.sort_by(|a, b| a.0.cmp(&b.0));
            expected.dedup_by(|a, b| a.0 == b.0);
            assert!(suits(&shape));
            let found = frame.orientations(&shape, turns).into_iter().map(|it| (it.cells, it.turn));
            assert_eq!(Vec::from_iter(found), expected);
        }
    }
}
