//! The text of a `<voxel>`: one character a cell with `x` running fastest, each with its colour.

use std::io::{self, Write};

use super::space::first_row;
use crate::format::error::excerpt;
use crate::{Cell, Grid, TargetCell, limits};

/// The cells of a shape of `size`, sorted and in our axes, or `None` if there are more than [`limits::CELLS`].
pub(super) fn decode(
    grid: Grid,
    text: &[u8],
    size: [u32; 3],
) -> Result<Option<Vec<TargetCell>>, String> {
    let [width, depth, height] = size;
    let expected: u128 = size.map(u128::from).iter().product();
    let found = text.iter().filter(|byte| b"_#+".contains(byte)).count();
    // A shape with no text at all is an empty one.
    if found as u128 != expected && found > 0 {
        return Err(format!("has {found} cells, but {width}x{depth}x{height} makes {expected}"));
    }
    let mut cells = Vec::new();
    let mut too_large = false;
    let mut rest = text.trim_ascii();
    let mut index = 0;
    while let Some((&state, after)) = rest.split_first() {
        if !b"_#+".contains(&state) {
            let character = excerpt(&char::from(state).to_string());
            return Err(format!("has the character {character}; a cell is `#`, `+` or `_`"));
        }
        let (digits, after) =
            after.split_at(after.iter().take_while(|b| b.is_ascii_digit()).count());
        let colour = digits.iter().fold(0_u8, |n, d| n.saturating_mul(10).saturating_add(d - b'0'));
        if colour > limits::COLOURS {
            return Err(format!("has a colour above {}", limits::COLOURS));
        }
        if state != b'_' {
            too_large |= cells.len() == limits::CELLS;
            if !too_large {
                let at = [index % width, index / width % depth, index / width / depth];
                let [x, y, z] = at.map(|value| value as i32);
                let at = Cell::new(x, first_row(grid, depth) - y, z);
                cells.push(TargetCell { at, optional: state == b'+', colour });
            }
        }
        index += 1;
        rest = after.trim_ascii_start();
    }
    cells.sort_unstable();
    Ok((!too_large).then_some(cells))
}

/// Writes `cells`, which are in the file's axes, sorted, and in a box of `size` at the origin.
pub(super) fn encode(out: &mut impl Write, cells: &[TargetCell], size: Cell) -> io::Result<()> {
    let mut cells = cells.iter().peekable();
    for index in 0..size.x * size.y * size.z {
        let at = Cell::new(index % size.x, index / size.x % size.y, index / size.x / size.y);
        let Some(cell) = cells.next_if(|cell| cell.at == at) else {
            out.write_all(b"_")?;
            continue;
        };
        out.write_all(if cell.optional { b"+" } else { b"#" })?;
        if cell.colour > 0 {
            write!(out, "{}", cell.colour)?;
        }
    }
    Ok(())
}
