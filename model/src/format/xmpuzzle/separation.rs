//! Writes the moves of a solution as BurrTools stores them: the position of every piece after each.

use std::io::{self, Write};

use super::space::to_file;
use crate::moves::Separation;
use crate::{Cell, Grid};

/// The steps that BurrTools adds to pieces that leave. It takes any past half as many as gone.
const AWAY: i32 = 20_000;

/// A placed piece as the file knows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// Its place in the assembly, where unused copies count too.
    pub number: usize,
    /// Where its hotspot is.
    pub at: Cell,
}

/// `slots` has an entry for each piece of the packing, and follows the moves. `attributes` say
/// which part of its parent this is.
pub(super) fn write(
    out: &mut impl Write,
    grid: Grid,
    separation: &Separation,
    slots: &mut [Slot],
    attributes: &str,
) -> io::Result<()> {
    let mut pieces = separation.pieces.clone();
    pieces.sort_unstable_by_key(|&piece| slots[piece].number);
    let numbers = spaced(pieces.iter().map(|&piece| slots[piece].number));
    write!(out, r#"<separation{attributes}><pieces count="{}">{numbers}</pieces>"#, pieces.len())?;
    write_state(out, &pieces, slots)?;
    for slide in &separation.moves {
        let step = to_file(grid, slide.step) - to_file(grid, Cell::default());
        let steps = slide.distance.map_or(AWAY, u32::cast_signed);
        let shift = Cell::from(step.axes().map(|part| part * steps));
        let mut after = slots.to_vec();
        slide.pieces.iter().for_each(|&piece| after[piece].at = after[piece].at + shift);
        write_state(out, &pieces, &after)?;
        if slide.distance.is_some() {
            slots.copy_from_slice(&after);
        }
    }
    // To BurrTools, "left" is the part that is left behind.
    let parts = [(&separation.left, r#" type="removed""#), (&separation.stayed, r#" type="left""#)];
    for (part, attributes) in parts {
        part.as_deref().map_or(Ok(()), |part| write(out, grid, part, slots, attributes))?;
    }
    write!(out, "</separation>")
}

fn write_state(out: &mut impl Write, pieces: &[usize], slots: &[Slot]) -> io::Result<()> {
    let [x, y, z] =
        [0, 1, 2].map(|axis| spaced(pieces.iter().map(|&piece| slots[piece].at.axes()[axis])));
    write!(out, "<state><dx>{x}</dx><dy>{y}</dy><dz>{z}</dz></state>")
}

fn spaced(numbers: impl Iterator<Item = impl ToString>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}
