//! The puzzle as users describe it.

mod boxes;
mod change;
pub mod equal;
mod exact_cover;
pub mod limits;
mod make;
pub(crate) mod notes;
mod packing;
pub mod proof;
mod validate;
mod wrap;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use crate::grid::Colour;
use crate::grid::{Cell, Grid, Turn};
pub use boxes::{ThinSides, Wall};
pub use exact_cover::{ExactCover, Paint};
pub use make::Make;
pub use notes::{Notes, Origin};
pub use packing::{Packing, Placed, Solution};
pub use validate::{InvalidPuzzle, Unusable};
pub use wrap::Wrap;

/// Pieces to be packed into a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// What the puzzle is called in results.
    pub name: String,
    /// The grid that the cells of the target and of the pieces lie on.
    pub grid: Grid,
    /// The shape to fill.
    pub target: Target,
    /// The sides of the target's box that are joined.
    pub wrap: Wrap,
    /// The pieces. Two entries are told apart even if they have the same shape.
    pub pieces: Vec<Piece>,
    /// The most optional cells that may stay empty; `None` for no limit.
    pub max_holes: Option<u32>,
    /// The pairs (piece colour, target colour) that may lie on each other. Two colours that are
    /// not neutral fit only if they are listed, or by `equal_colours_fit`.
    pub colour_fits: BTreeSet<(Colour, Colour)>,
    /// Whether each colour also fits itself, as in a file that states no colour rules.
    pub equal_colours_fit: bool,
    /// The size and the play of the pieces as they are made.
    pub make: Make,
    /// The designer's comment and the look of the colours.
    pub notes: Notes,
    /// What a `.dlx` file has in place of a target and pieces. It has no symmetry.
    pub exact_cover: Option<Arc<ExactCover>>,
}

impl Puzzle {
    /// A puzzle of cubes with no limit on holes and no colour rules.
    pub fn new(name: impl Into<String>, target: Target, pieces: Vec<Piece>) -> Self {
        let (grid, max_holes, colour_fits, notes, exact_cover) = Default::default();
        let (name, equal_colours_fit) = (name.into(), false);
        Self {
            name,
            grid,
            target,
            wrap: Wrap::default(),
            pieces,
            max_holes,
            colour_fits,
            equal_colours_fit,
            make: Make::default(),
            notes,
            exact_cover,
        }
    }

    /// The same puzzle, with its cells taken as those of `grid`.
    #[must_use]
    pub fn on(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// `colour_fits`, with the pairs that `equal_colours_fit` adds for the colours in use.
    pub fn colour_rules(&self) -> BTreeSet<(Colour, Colour)> {
        let mut rules = self.colour_fits.clone();
        if self.equal_colours_fit {
            let of_target = BTreeSet::from_iter(self.target.cells.iter().map(|cell| cell.colour));
            let of_pieces = self.pieces.iter().flat_map(|it| &it.cells).map(|cell| cell.colour);
            let shared = of_pieces.filter(|colour| *colour > 0 && of_target.contains(colour));
            rules.extend(shared.map(|colour| (colour, colour)));
        }
        rules
    }

    /// The cells of its target and pieces, or the entries of its options.
    pub fn size(&self) -> usize {
        let pieces: usize = self.pieces.iter().map(|piece| piece.cells.len()).sum();
        self.target.cells.len()
            + pieces
            + self.exact_cover.as_ref().map_or(0, |it| it.entries().len())
    }

    /// Whether a cell of a piece may lie on a cell of the target, by their colours.
    pub fn colours_fit(&self, piece: Colour, target: Colour) -> bool {
        piece == 0
            || target == 0
            || self.equal_colours_fit && piece == target
            || self.colour_fits.contains(&(piece, target))
    }
}

/// The shape to fill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Its cells, in any order.
    pub cells: Vec<TargetCell>,
}

impl Target {
    /// A target whose cells must all be filled.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { cells: cells.into_iter().map(|cell| TargetCell::new(cell.into())).collect() }
    }

    /// A full box with one corner at the origin.
    ///
    /// # Errors
    /// If a side is zero or the box has more than [`limits::CELLS`] cells.
    pub fn cuboid(x: u32, y: u32, z: u32) -> Result<Self, InvalidPuzzle> {
        validate::target_size(u128::from(x) * u128::from(y) * u128::from(z))?;
        let [x, y, z] = [x, y, z].map(|side| side as i32);
        Ok(Self::new((0..x * y * z).map(|i| [i % x, i / x % y, i / (x * y)])))
    }

    /// This shape of cubes, built from the cells of `grid`. Each cube becomes a hexagon, a ball, a
    /// rhombus of two triangles, or its 24 or 5 tetrahedra. So a box becomes a parallelogram.
    #[must_use]
    pub fn on(self, grid: Grid) -> Self {
        let unit = |cube: TargetCell| {
            grid.unit(cube.at).into_iter().map(move |at| TargetCell { at, ..cube })
        };
        Self { cells: self.cells.into_iter().flat_map(unit).collect() }
    }
}

/// One cell of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetCell {
    /// Where it lies.
    pub at: Cell,
    /// Whether it may stay empty.
    pub optional: bool,
    /// Its colour.
    pub colour: Colour,
}

impl TargetCell {
    /// A neutral cell that must be filled.
    pub fn new(at: Cell) -> Self {
        Self { at, optional: false, colour: 0 }
    }
}

/// A shape with the number of its interchangeable copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What the piece is called in results.
    pub name: String,
    /// Its cells, in any order. They need not touch each other.
    pub cells: Vec<PieceCell>,
    /// The fewest copies that a packing uses.
    pub min: u32,
    /// The most copies that a packing uses.
    pub max: u32,
    /// How the piece may be moved.
    pub freedom: Freedom,
    /// The groups that its copies may belong to when a packing is taken apart.
    pub groups: Vec<Group>,
    /// In a move, the side with the heaviest piece is shown as staying. It is 1 unless set.
    pub weight: i32,
    /// If it is a box whose walls are thinner than a cell.
    pub wall: Option<Wall>,
    /// For a design: further cells of the target that it may take. It then lies where it is drawn,
    /// and keeps its own cells. A count ignores them.
    pub spare: Vec<Cell>,
    /// How it was written, so that it is written so again.
    pub origin: notes::Origin,
}

impl Piece {
    /// A neutral piece that is used exactly once and may be rotated.
    pub fn new(name: impl Into<String>, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let cells =
            cells.into_iter().map(|cell| PieceCell { at: cell.into(), colour: 0 }).collect();
        let (freedom, groups, wall, spare, origin) = Default::default();
        Self {
            name: name.into(),
            cells,
            min: 1,
            max: 1,
            freedom,
            groups,
            weight: 1,
            wall,
            spare,
            origin,
        }
    }

    /// The same with the places and colours of `cells`, none of which is optional.
    pub(crate) fn drawn(name: impl Into<String>, cells: &[TargetCell]) -> Self {
        let cells = cells.iter().map(|cell| PieceCell { at: cell.at, colour: cell.colour });
        Self { cells: cells.collect(), ..Self::new(name, [[0; 3]; 0]) }
    }

    /// Its cells in the form that files share between pieces and targets.
    pub(crate) fn drawing(&self) -> Vec<TargetCell> {
        self.cells
            .iter()
            .map(|it| TargetCell { at: it.at, optional: false, colour: it.colour })
            .collect()
    }

    /// The same piece, used from `min` to `max` times.
    #[must_use]
    pub fn copies(self, min: u32, max: u32) -> Self {
        Self { min, max, ..self }
    }

    /// Its cells with their colours, as a grid turns them.
    pub fn shape(&self) -> Vec<(Cell, Colour)> {
        self.cells.iter().map(|cell| (cell.at, cell.colour)).collect()
    }

    /// Whether all its cells are joined by faces.
    pub fn is_joined(&self, grid: Grid) -> bool {
        let mut apart: BTreeSet<_> = self.cells.iter().map(|cell| cell.at).collect();
        let mut joined = Vec::from_iter(apart.pop_first());
        while let Some(cell) = joined.pop() {
            joined.extend(grid.neighbours(cell).into_iter().filter(|next| apart.remove(next)));
        }
        apart.is_empty()
    }

    /// The same piece, used any number of times: up to as many as the largest target holds.
    #[must_use]
    pub fn any_copies(self) -> Self {
        let most = self.copies_within(limits::CELLS);
        self.copies(0, most)
    }

    /// Whether its copies are those of [`any_copies`](Self::any_copies).
    pub fn has_any_copies(&self) -> bool {
        (self.min, self.max) == (0, self.copies_within(limits::CELLS)) && self.max > 1
    }

    /// `max`, with "any number" taken as the number that `target` has room for.
    pub fn most_in(&self, target: &Target) -> u32 {
        if self.has_any_copies() { self.copies_within(target.cells.len()) } else { self.max }
    }

    fn copies_within(&self, cells: usize) -> u32 {
        (cells / self.cells.len().max(1)) as u32
    }
}

/// A piece's place in a group. Pieces of one group need not come apart from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// The group's number, from 1.
    pub id: u32,
    /// How many of the piece's copies may belong to it; `None` for all.
    pub copies: Option<u32>,
}

impl Group {
    /// Up to `copies` copies, or all, in group `id`.
    pub fn new(id: u32, copies: Option<u32>) -> Self {
        Self { id, copies }
    }
}

/// One cell of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceCell {
    /// Where it lies.
    pub at: Cell,
    /// Its colour.
    pub colour: Colour,
}

/// How a piece may be moved into the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Freedom {
    /// Any rotation of the grid, which lets a flat piece be turned over.
    #[default]
    Rotate,
    /// Any rotation of the piece or of its mirror image.
    Mirror,
    /// Turned in its layer, never over. Piece and target must each lie in one `z` layer.
    OneSided,
    /// Not at all: its cells are cells of the target. It has exactly one copy.
    Fixed,
    /// Shifted, but never turned.
    NoTurn,
}

impl Freedom {
    pub(crate) const ALL: [Self; 5] =
        [Self::Rotate, Self::Mirror, Self::OneSided, Self::NoTurn, Self::Fixed];

    /// Its name in puzzle files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rotate => "rotate",
            Self::Mirror => "mirror",
            Self::OneSided => "one-sided",
            Self::NoTurn => "no-turn",
            Self::Fixed => "fixed",
        }
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|freedom| freedom.name().eq_ignore_ascii_case(word))
    }

    /// The turns of `grid` that a piece may take.
    pub fn turns(self, grid: Grid) -> impl Iterator<Item = Turn> {
        grid.turns().iter().copied().filter(move |&turn| match self {
            Self::Rotate => turn.is_rotation(),
            Self::Mirror => true,
            Self::OneSided => turn.is_rotation() && turn.keeps_up(),
            Self::Fixed | Self::NoTurn => turn == Turn::IDENTITY,
        })
    }
}
