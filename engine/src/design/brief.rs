//! What every design has to meet, and the reasons why none can.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::apart::TakeApart;
use crate::{Cell, Error, Freedom, Grid, Packing, Piece, Puzzle, limits};

/// The owner of a cell that stays empty.
pub const HOLE: u8 = u8::MAX;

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
    pub blank: Puzzle,
    /// For each cell of the target, those beside it.
    pub neighbours: Vec<Vec<u16>>,
    pub parts: usize,
    pub holes: usize,
    pub sizes: RangeInclusive<usize>,
    /// The owner of each cell in the puzzle to improve.
    pub start: Option<Vec<u8>>,
    /// By part, the piece that it has to stay, and the cells that its own lie on.
    pub kept: Vec<Option<(Piece, Vec<Cell>)>>,
}

fn refuse<T>(reason: String) -> Result<T, Error> {
    Err(Error::Unsupported(format!("no such design: {reason}")))
}

impl Brief {
    pub fn new(
        base: &Puzzle,
        aim: Aim,
        parts: usize,
        holes: usize,
        sizes: Option<RangeInclusive<usize>>,
    ) -> Result<Self, Error> {
        if !(2..=limits::APART_PIECES).contains(&parts) {
            return refuse(format!(
                "it can have 2 to {} pieces, not {parts}",
                limits::APART_PIECES
            ));
        }
        let mut blank = Puzzle { pieces: Vec::new(), max_holes: None, ..base.clone() };
        let one_cell = blank.target.cells.first().map(|cell| Piece::new("A", [cell.at]));
        Puzzle { pieces: one_cell.into_iter().collect(), ..blank.clone() }.validate()?;
        TakeApart::new(&blank)?;
        let (numbers, grid) = (numbers(&blank), blank.grid);
        let cells = &mut blank.target.cells;
        let beside =
            |at| grid.neighbours(at).iter().filter_map(|it| numbers.get(it).copied()).collect();
        let neighbours: Vec<Vec<u16>> = cells.iter().map(|cell| beside(cell.at)).collect();
        if holes > 0 && cells.iter().all(|cell| !cell.optional) {
            let most = neighbours.iter().map(Vec::len).max().unwrap_or(0);
            cells
                .iter_mut()
                .zip(&neighbours)
                .for_each(|(cell, it)| cell.optional = it.len() == most);
        }
        let filled = cells.len().saturating_sub(holes);
        let sizes = sizes.unwrap_or(filled.div_ceil(2 * parts)..=filled);
        let sizes = (*sizes.start()).max(1)..=(*sizes.end()).min(filled);
        Ok(Self {
            aim,
            blank,
            neighbours,
            parts,
            holes,
            sizes,
            start: None,
            kept: vec![None; parts],
        })
    }

    pub fn improving(
        base: &Puzzle,
        aim: Aim,
        start: &Packing,
        names: &[String],
        sizes: Option<RangeInclusive<usize>>,
    ) -> Result<Self, Error> {
        if let Some(name) = names.iter().find(|&name| base.pieces.iter().all(|it| it.name != *name))
        {
            let known: Vec<_> = base.pieces.iter().map(|piece| piece.name.as_str()).collect();
            return refuse(format!("there is no piece {name} to keep, only {}", known.join(", ")));
        }
        let (numbers, mut owners) = (numbers(base), vec![HOLE; base.target.cells.len()]);
        let filled: usize = start.placed.iter().map(|placed| placed.cells.len()).sum();
        let holes = owners.len() - filled;
        let mut brief = Self::new(base, aim, start.placed.len(), holes, sizes.clone())?;
        for (part, placed) in start.placed.iter().enumerate() {
            placed.cells.iter().for_each(|cell| owners[usize::from(numbers[cell])] = part as u8);
            let piece = &base.pieces[placed.piece];
            let stays = piece.freedom == Freedom::Fixed || names.contains(&piece.name);
            let size = placed.cells.len();
            if !stays && sizes.as_ref().is_some_and(|sizes| !sizes.contains(&size)) {
                let name = &piece.name;
                return refuse(format!(
                    "piece {name} has {size} cells; allow that size, or keep it"
                ));
            }
            brief.kept[part] = stays.then(|| (piece.clone().copies(1, 1), placed.cells.clone()));
        }
        if brief.kept.iter().filter(|piece| piece.is_none()).count() < 2 {
            return refuse("at least two pieces must be free to change".into());
        }
        Ok(Self { start: Some(owners), ..brief })
    }

    pub fn cell(&self, number: usize) -> Cell {
        self.blank.target.cells[number].at
    }

    pub fn can_be_hole(&self, number: usize) -> bool {
        self.blank.target.cells[number].optional
    }

    pub fn filled(&self) -> usize {
        self.neighbours.len().saturating_sub(self.holes)
    }

    pub fn check(&self, has_set: bool) -> Result<(), Error> {
        let (parts, holes, filled) = (self.parts, self.holes, self.filled());
        let (least, most) = (*self.sizes.start(), *self.sizes.end());
        let room = (0..self.neighbours.len()).filter(|&cell| self.can_be_hole(cell)).count();
        let is_level = |axis: usize| {
            let along = |cell: usize| self.cell(cell).axes()[axis];
            (0..self.neighbours.len()).all(|cell| along(cell) == along(0))
        };
        let is_flat = is_level(2) || self.blank.grid == Grid::Cubes && (is_level(0) || is_level(1));
        if holes > room {
            let room = if room == 1 { "1 hole".into() } else { format!("{room} holes") };
            refuse(format!(
                "the target has room for {room}, in optional or inner cells, not {holes}"
            ))
        } else if filled < parts {
            refuse(format!("{parts} pieces need more than the {filled} cells to be filled"))
        } else if self.start.is_none()
            && !has_set
            && !(parts.saturating_mul(least)..=parts * most).contains(&filled)
        {
            let size = if least == most { least.to_string() } else { format!("{least} to {most}") };
            refuse(format!("{parts} pieces of {size} cells cannot fill {filled}"))
        } else if self.aim != Aim::Unique && is_flat {
            refuse("the pieces of a flat target lift straight out, so its level is 1".into())
        } else {
            Ok(())
        }
    }
}

fn numbers(puzzle: &Puzzle) -> FxHashMap<Cell, u16> {
    puzzle.target.cells.iter().map(|cell| cell.at).zip(0..).collect()
}
