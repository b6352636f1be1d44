//! What every design has to meet, and the reasons why none can.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Design;
use super::roles::Role;
use crate::apart::TakeApart;
use crate::grid::Bounds;
use crate::{Cell, Error, Grid, Packing, Piece, Puzzle, limits};

/// The owner of a cell that stays empty.
pub const HOLE: u8 = u8::MAX;
/// The owner of a cell that is not given away yet.
pub const FREE: u8 = HOLE - 1;

/// What makes a design good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Exactly one solution, which comes apart. The larger the search tree, the better.
    Unique,
    /// Exactly one solution that comes apart. The higher its level, the better.
    Level,
    /// The same, but that solution needs a turn.
    Turns,
}

pub struct Brief {
    pub aim: Aim,
    /// The target, where the cells that can be holes are optional, and no pieces.
    pub bare: Puzzle,
    /// For each cell of the target, those beside it.
    pub neighbours: Vec<Vec<u16>>,
    pub roles: Vec<Role>,
    pub holes: RangeInclusive<usize>,
    pub sizes: RangeInclusive<usize>,
    /// The owner of each cell in the puzzle to improve.
    pub start: Option<Vec<u8>>,
    /// The owner of each cell that never changes hands, and [`FREE`] for the others.
    pub preset: Vec<u8>,
    /// Those others.
    pub loose: Vec<usize>,
    /// For each cell, a bit for each part that may take it.
    pub takers: Vec<u64>,
    /// Whether it has a box or blanks, which leave few dissections, most of them with holes.
    pub is_tight: bool,
    /// If the blanks are to be notchable: for each, the saw cuts through each of its spare cells.
    pub saw_cuts: Vec<Vec<SawCuts>>,
}

/// A cell, and the two lines through it that go right across its blank.
pub type SawCuts = (usize, [Vec<usize>; 2]);

pub fn refuse<T>(reason: String) -> Result<T, Error> {
    Err(Error::Unsupported(format!("no such design: {reason}")))
}

impl Brief {
    /// `start` has a piece for each of the `roles`.
    pub fn new(
        base: &Puzzle,
        design: &Design,
        roles: Vec<Role>,
        start: Option<&Packing>,
    ) -> Result<Self, Error> {
        if !(2..=limits::APART_PIECES).contains(&roles.len()) {
            let (most, parts) = (limits::APART_PIECES, roles.len().max(design.parts));
            return refuse(format!("it can have 2 to {most} pieces, not {parts}"));
        }
        let mut bare = Puzzle { pieces: Vec::new(), max_holes: None, ..base.clone() };
        let one_cell = bare.target.cells.first().map(|cell| Piece::new("A", [cell.at]));
        Puzzle { pieces: one_cell.into_iter().collect(), ..bare.clone() }.validate()?;
        TakeApart::new(&bare)?;
        let (numbers, neighbours) = (numbers(base), neighbours(base));
        let (mut preset, mut takers) = (vec![FREE; neighbours.len()], vec![0; neighbours.len()]);
        for (part, role) in roles.iter().enumerate() {
            let own = match role {
                Role::Free => {
                    takers.iter_mut().for_each(|takers| *takers |= 1 << part);
                    continue;
                }
                Role::Kept(_, own) => own,
                Role::Blank { own, spare } => {
                    spare
                        .iter()
                        .filter_map(|at| numbers.get(at))
                        .for_each(|&it| takers[it] |= 1 << part);
                    own
                }
            };
            for at in own {
                match numbers.get(at).map(|&number| &mut preset[number]) {
                    Some(owner @ &mut FREE) => *owner = part as u8,
                    Some(_) => return refuse(format!("two pieces must both keep the cell {at}")),
                    None => {
                        return refuse(format!(
                            "a piece must keep the cell {at}, which the target lacks"
                        ));
                    }
                }
            }
        }
        let loose = Vec::from_iter((0..preset.len()).filter(|&cell| preset[cell] == FREE));
        let has_blanks = roles.iter().any(|role| matches!(role, Role::Blank { .. }));
        let is_tight = has_blanks || base.pieces.iter().any(|piece| base.is_box(piece));

        let start = start.map(|start| {
            let mut owners = vec![HOLE; preset.len()];
            for (part, placed) in start.placed.iter().enumerate() {
                placed.cells.iter().for_each(|cell| owners[numbers[cell]] = part as u8);
            }
            owners
        });
        let holes_at_start =
            start.as_ref().map(|it| it.iter().filter(|&&owner| owner == HOLE).count());
        let (holes, cells) =
            (design.holes.or(holes_at_start.filter(|_| !is_tight)), &mut bare.target.cells);
        if holes > Some(0) && cells.iter().all(|cell| !cell.optional) {
            let is_hidden = hidden(&neighbours);
            loose.iter().for_each(|&cell| cells[cell].optional = is_hidden(cell));
        }
        let room = loose.iter().filter(|&&cell| cells[cell].optional).count();
        let holes = holes.map_or(0..=if is_tight { room } else { 0 }, |holes| holes..=holes);

        let filled = loose.len().saturating_sub(*holes.start());
        let free = roles.iter().filter(|role| !matches!(role, Role::Kept(..))).count();
        let least = if has_blanks || design.draws { 1 } else { filled.div_ceil(2 * free.max(1)) };
        let sizes = design.sizes.clone().unwrap_or(least..=usize::MAX);
        let sizes = (*sizes.start()).max(1)..=(*sizes.end()).min(if has_blanks {
            preset.len()
        } else {
            filled
        });
        let saw_cuts = Vec::from_iter(
            roles.iter().filter(|_| design.notchable).map(|it| saw_cuts(it, &numbers)),
        );
        let aim = design.aim.unwrap_or(if is_tight { Aim::Level } else { Aim::Unique });
        Ok(Self {
            aim,
            bare,
            neighbours,
            roles,
            holes,
            sizes,
            start,
            preset,
            loose,
            takers,
            is_tight,
            saw_cuts,
        })
    }

    pub fn cell(&self, number: usize) -> Cell {
        self.bare.target.cells[number].at
    }

    pub fn can_be_hole(&self, number: usize) -> bool {
        self.bare.target.cells[number].optional
    }

    pub fn kept(&self) -> impl Iterator<Item = &Piece> {
        self.roles
            .iter()
            .filter_map(|role| if let Role::Kept(piece, _) = role { Some(piece) } else { None })
    }

    pub fn has_blanks(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Blank { .. }))
    }

    pub fn fills_a_box(&self) -> bool {
        self.is_tight && !self.has_blanks()
    }

    /// The pieces that may change.
    pub fn parts(&self) -> usize {
        self.roles.len() - self.kept().count()
    }

    /// The loose cells that those fill.
    pub fn filled(&self) -> RangeInclusive<usize> {
        let [least, most] =
            [self.holes.end(), self.holes.start()].map(|&it| self.loose.len().saturating_sub(it));
        least..=most
    }

    pub fn check(&self, design: &Design) -> Result<(), Error> {
        let (parts, holes, filled) = (self.parts(), *self.holes.start(), self.filled());
        let (least, most) = (*self.sizes.start(), *self.sizes.end());
        let room = self.loose.iter().filter(|&&cell| self.can_be_hole(cell)).count();
        let size = Bounds::of(self.bare.target.cells.iter().map(|cell| cell.at)).size();
        let is_flat = size.z == 1 || self.bare.grid == Grid::Cubes && size.x.min(size.y) == 1;
        let has_blanks = self.has_blanks();
        let is_hidden = hidden(&self.neighbours);
        let can_fill =
            parts.saturating_mul(least) <= *filled.end() && *filled.start() <= parts * most;
        if holes > room {
            let room = if room == 1 { "1 hole".into() } else { format!("{room} holes") };
            refuse(format!(
                "the target has room for {room}, in optional or inner cells, not {holes}"
            ))
        } else if *filled.end() < parts && !has_blanks {
            refuse(format!("{parts} pieces need more than the {} cells to be filled", filled.end()))
        } else if self.start.is_some() && parts < 2 - usize::from(self.is_tight) {
            refuse("at least two pieces must be free to change".into())
        } else if self.start.is_none() && !design.draws && !has_blanks && !can_fill {
            let size = if least == most { least.to_string() } else { format!("{least} to {most}") };
            refuse(format!("{parts} pieces of {size} cells cannot fill {}", filled.end()))
        } else if self.aim != Aim::Unique && is_flat {
            refuse("the pieces of a flat target lift straight out, so its level is 1".into())
        } else if self.fills_a_box() && self.loose.iter().all(|&cell| is_hidden(cell)) {
            refuse("the box has no opening".into())
        } else if design.notchable && (!has_blanks || self.bare.grid != Grid::Cubes) {
            refuse("only the sticks or boards of a burr can be notchable".into())
        } else if design.notchable && design.holes.is_some() {
            refuse("the saw cuts decide the holes of a notchable burr".into())
        } else {
            Ok(())
        }
    }
}

/// `base` with every cell that can be seen from outside to be filled.
pub fn with_covered_openings(base: &Puzzle) -> Puzzle {
    let (mut covered, neighbours) = (base.clone(), neighbours(base));
    let is_hidden = hidden(&neighbours);
    for (number, cell) in covered.target.cells.iter_mut().enumerate() {
        cell.optional &= is_hidden(number);
    }
    covered
}

/// Tells whether a cell has a neighbour on every side.
fn hidden(neighbours: &[Vec<u16>]) -> impl Fn(usize) -> bool {
    let most = neighbours.iter().map(Vec::len).max().unwrap_or(0);
    move |cell| neighbours[cell].len() == most
}

fn saw_cuts(role: &Role, numbers: &FxHashMap<Cell, usize>) -> Vec<SawCuts> {
    let Role::Blank { own, spare } = role else { return Vec::new() };
    let whole = || own.iter().chain(spare).copied();
    let size = Bounds::of(whole()).size().axes();
    let length = (0..3).max_by_key(|&axis| size[axis]).unwrap_or(0);
    let line = |through: Cell, axis: usize| {
        let is_on = |&at: &Cell| at - through == Cell::along(axis, (at - through).axes()[axis]);
        whole().filter(is_on).filter_map(|at| numbers.get(&at).copied()).collect()
    };
    let cuts = |at: &Cell| Some((*numbers.get(at)?, [1, 2].map(|by| line(*at, (length + by) % 3))));
    spare.iter().filter_map(cuts).collect()
}

fn numbers(puzzle: &Puzzle) -> FxHashMap<Cell, usize> {
    puzzle.target.cells.iter().map(|cell| cell.at).zip(0..).collect()
}

fn neighbours(puzzle: &Puzzle) -> Vec<Vec<u16>> {
    let numbers = numbers(puzzle);
    let beside = |at| {
        puzzle.grid.neighbours(at).iter().filter_map(|it| Some(*numbers.get(it)? as u16)).collect()
    };
    puzzle.target.cells.iter().map(|cell| beside(cell.at)).collect()
}
