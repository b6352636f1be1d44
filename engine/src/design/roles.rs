//! What each part of a design may become.

use std::collections::BTreeSet;

use super::brief::refuse;
use crate::grid::Bounds;
use crate::{Cell, Error, Grid, Packing, Piece, Placed, Puzzle};

#[derive(Clone)]
pub enum Role {
    /// Any connected cells.
    Free,
    /// The piece as it is, with the cells that its own lie on.
    Kept(Piece, Vec<Cell>),
    /// All of the first cells, and any of the spare ones.
    Blank { own: Vec<Cell>, spare: Vec<Cell> },
}

/// The frame and the blanks of `base` where they are drawn, and as many free parts as make up
/// `parts` with the blanks.
pub fn as_drawn(base: &Puzzle, parts: usize, draws: bool) -> Result<Vec<Role>, Error> {
    let role = |piece: &Piece| {
        let own = Vec::from_iter(piece.cells.iter().map(|cell| cell.at));
        if base.is_frame(piece) {
            return Some(Role::Kept(piece.clone(), own));
        }
        (!piece.spare.is_empty() && !draws).then(|| Role::Blank { own, spare: piece.spare.clone() })
    };
    let mut roles = Vec::from_iter(base.pieces.iter().filter_map(role));
    let blanks = roles.iter().filter(|role| matches!(role, Role::Blank { .. })).count();
    match parts {
        0 if blanks == 0 => return refuse("say how many parts it is to have".into()),
        1.. if parts < blanks => {
            return refuse(format!("the {blanks} blanks make more than {parts} parts"));
        }
        _ => {
            roles.extend(vec![Role::Free; parts.saturating_sub(blanks).min(crate::limits::PIECES)])
        }
    }
    Ok(roles)
}

/// The roles of the pieces of `start`. Those of these `names` are kept, as is the frame.
pub fn improving(base: &Puzzle, start: &Packing, names: &[String]) -> Result<Vec<Role>, Error> {
    if let Some(name) = names.iter().find(|&name| base.pieces.iter().all(|it| it.name != *name)) {
        let known: Vec<_> = base.pieces.iter().map(|piece| piece.name.as_str()).collect();
        return refuse(format!("there is no piece {name} to keep, only {}", known.join(", ")));
    }
    let is_loose = |placed: &&Placed| !base.is_frame(&base.pieces[placed.piece]);
    let bars = bars(base, start.placed.iter().filter(is_loose)).unwrap_or_default();
    let role = |placed: &Placed| {
        let piece = &base.pieces[placed.piece];
        if !is_loose(&placed) || names.contains(&piece.name) {
            return Role::Kept(piece.clone().copies(1, 1), placed.cells.clone());
        } else if bars.is_empty() {
            return Role::Free;
        }
        let bar = Bounds::of(placed.cells.iter().copied());
        let within = base.target.cells.iter().map(|it| it.at).filter(|&at| bar.holds(at));
        let is_own = |at: &Cell| {
            placed.cells.contains(at) && bars.iter().filter(|it| it.holds(*at)).count() == 1
        };
        let (own, spare) = within.partition(is_own);
        Role::Blank { own, spare }
    };
    Ok(start.placed.iter().map(role).collect())
}

/// Whether `base` is a finished burr of so many `parts`, or any if that is 0: its pieces are bars of
/// one size that are too large to lie side by side in its target, which is no cuboid.
pub fn has_bars(base: &Puzzle, parts: usize) -> bool {
    let bars = base.pieces.iter().map(|it| Bounds::of(it.cells.iter().map(|cell| cell.at)));
    let (sizes, copies) =
        (BTreeSet::from_iter(bars.map(sides)), base.pieces.iter().map(|it| it.max as usize).sum());
    let is_cut =
        base.pieces.iter().all(|it| it.spare.is_empty() && it.min == it.max && !base.is_frame(it));
    let (cells, whole) =
        (base.target.cells.len() as i64, Bounds::of(base.target.cells.iter().map(|it| it.at)));
    let overlap =
        |size: &[i32; 3]| volume(*size) * copies as i64 > cells && volume(sides(whole)) > cells;
    base.grid == Grid::Cubes
        && is_cut
        && [0, copies].contains(&parts)
        && sizes.len() == 1
        && sizes.iter().all(overlap)
}

fn sides(bar: Bounds) -> [i32; 3] {
    let mut sides = bar.size().axes();
    sides.sort_unstable();
    sides
}

fn volume(sides: [i32; 3]) -> i64 {
    sides.map(i64::from).iter().product()
}

/// The bounds of the pieces, if those are a burr's sticks or boards: they are all alike and lie
/// within the target, which they make up and which is no cuboid.
fn bars<'a>(base: &Puzzle, placed: impl Iterator<Item = &'a Placed>) -> Option<Vec<Bounds>> {
    let bars = Vec::from_iter(placed.map(|it| Bounds::of(it.cells.iter().copied())));
    let cells = || base.target.cells.iter().map(|cell| cell.at);
    let is_full =
        |bar: Bounds| cells().filter(|&at| bar.holds(at)).count() as i64 == volume(sides(bar));
    let are_alike = BTreeSet::from_iter(bars.iter().copied().map(sides)).len() == 1;
    let is_burr = base.grid == Grid::Cubes && are_alike && !is_full(Bounds::of(cells()));
    (is_burr && bars.iter().copied().all(is_full)).then_some(bars)
}
