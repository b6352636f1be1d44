//! The names of complete sets, such as `7-ominoes` and `hexiamonds`.

use super::grow;
use crate::format::{library, names};
use crate::{Grid, Piece};

/// Shapes made of one kind of cell.
pub(super) struct Kind {
    ending: &'static str,
    pub grid: Grid,
    flat: bool,
    /// The most cells for which there are under 10,000 shapes, which take under a second to make.
    most: usize,
}

const KINDS: [Kind; 4] = [
    Kind { ending: "ominoes", grid: Grid::Cubes, flat: true, most: 10 },
    Kind { ending: "cubes", grid: Grid::Cubes, flat: false, most: 8 },
    Kind { ending: "hexes", grid: Grid::Hexagons, flat: true, most: 9 },
    Kind { ending: "iamonds", grid: Grid::Triangles, flat: true, most: 13 },
];

/// The Greek numbers from one on, without the vowel that joins them to an ending.
const GREEK: [&str; 10] = ["mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec"];
/// Sets of more cells go by number alone, unless they are built in.
const MOST_IN_GREEK: usize = 6;

/// The kind and the number of cells that `name`, in lower case, asks for; `None` if it is no such name.
pub(super) fn parse(name: &str) -> Option<Result<(&'static Kind, usize), String>> {
    let start = name.strip_suffix("ominos").or(name.strip_suffix("omino"));
    let name = start.map_or(name.into(), |start| format!("{start}ominoes"));
    let (kind, start) = KINDS.iter().find_map(|it| Some((it, name.strip_suffix(it.ending)?)))?;
    let Kind { ending, most, .. } = *kind;
    let digits = start.strip_suffix('-').unwrap_or(start);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let size = digits.parse().ok().filter(|size| (1..=most).contains(size));
        let fault = if digits.bytes().all(|byte| byte == b'0') { "empty" } else { "too large" };
        let cause = || {
            format!("the set is {fault}; there are 1-{ending} up to the limit of {most}-{ending}")
        };
        return Some(size.map(|size| (kind, size)).ok_or_else(cause));
    }
    let stem = start.strip_suffix(['a', 'i', 'o']).unwrap_or(start);
    let size = 1 + GREEK.iter().position(|&greek| greek == stem)?;
    let cause = || format!("write {size}-{ending}; only small sets such as pentominoes have names");
    Some((size <= MOST_IN_GREEK).then_some((kind, size)).ok_or_else(cause))
}

impl Kind {
    /// All shapes of `size` cells. Where a built-in set has them, they keep their usual letters.
    pub fn pieces(&self, size: usize) -> Vec<Piece> {
        let joint = if self.ending.starts_with(['o', 'i']) { "" } else { "a" };
        let name = GREEK.get(size - 1).map(|stem| format!("{stem}{joint}{}", self.ending));
        name.as_deref().and_then(library::pieces).unwrap_or_else(|| {
            let mut pieces = grow::pieces(self.grid, self.flat, size);
            names::fill_in(&mut pieces);
            pieces
        })
    }
}
