//! The statements `cavity` and `opening`, which make a target and the fixed box around it.

use std::collections::HashSet;

use super::super::words::{Keyword, Words};
use super::{Reader, Shape};
use crate::format::error::excerpt;
use crate::grid::Bounds;
use crate::{Cell, Freedom, Grid, Piece, Target, TargetCell, Wall};

/// The name of the piece.
const BOX: &str = "Box";
/// Each side with the axis across it, and whether it is at the high end.
const SIDES: [(&str, usize, bool); 6] = [
    ("left", 0, false),
    ("right", 0, true),
    ("back", 1, false),
    ("front", 1, true),
    ("bottom", 2, false),
    ("top", 2, true),
];

impl Reader<'_> {
    pub(super) fn open_cavity(&mut self, words: &mut Words, line: usize) -> Result<(), String> {
        if !self.puzzle().target.cells.is_empty() {
            return Err("the puzzle already has a target, and a cavity makes its own".into());
        } else if self.drawing.grid != Grid::Cubes {
            return Err("a cavity needs the grid of cubes".into());
        }
        let is_wall = |mut words: Words| {
            words.next().and_then(|it| Keyword::before(it, words)) == Some(Keyword::Wall)
        };
        if words.peek().is_some() && !is_wall(*words) {
            let optional = |cell| TargetCell { optional: true, ..cell };
            self.drawing.cells = words.cuboid()?.cells.into_iter().map(optional).collect();
        }
        let wall = is_wall(*words).then(|| {
            words.next();
            Wall::new(words.length("cells")?).map_err(|it| it.0)
        });
        self.open(Shape::Cavity(wall.transpose()?), line)
    }

    /// The box fills all else of the cavity's bounds, and a layer of cells around them.
    pub(super) fn add_box(
        &mut self,
        mut cavity: Vec<TargetCell>,
        wall: Option<Wall>,
    ) -> Result<(), String> {
        let bounds = Bounds::of(cavity.iter().map(|cell| cell.at));
        cavity.iter_mut().for_each(|cell| cell.at = cell.at - bounds.low + Cell::new(1, 1, 1));
        let [x, y, z] = bounds.size().axes().map(|side| side.unsigned_abs() + 2);
        let hollow = HashSet::<_>::from_iter(cavity.iter().map(|cell| cell.at));
        let mut cells = Target::cuboid(x, y, z).map_err(|it| it.0)?.cells;
        cells.retain(|cell| !hollow.contains(&cell.at));
        let piece = Piece { freedom: Freedom::Fixed, wall, ..Piece::drawn(BOX, &cells) };
        cells.append(&mut cavity);
        cells.sort_unstable();
        self.set_target(cells)?;
        self.draft().cavity = Some(bounds.size());
        self.add_piece(piece)
    }

    pub(super) fn cut_opening(&mut self, words: &mut Words) -> Result<(), String> {
        let size =
            self.draft().cavity.ok_or("an `opening` follows the `cavity` that it leads to")?.axes();
        let side = words.expect("a side, such as top,")?;
        let &(_, across, is_high) =
            SIDES.iter().find(|it| it.0.eq_ignore_ascii_case(side)).ok_or_else(|| {
                format!("{} is not one of top, bottom, left, right, front and back", excerpt(side))
            })?;
        let along = [usize::from(across == 0), 2 - usize::from(across == 2)];
        let (mut low, mut extent) = ([0; 2], along.map(|axis| size[axis]));
        if words.peek().is_some() {
            let Cell { x, y, z } = Bounds::of(words.cuboid()?.cells.iter().map(|it| it.at)).size();
            extent =
                Some([x, y]).filter(|_| z == 1).ok_or("an opening has two sides, as in 2x1")?;
            let mut place = *words;
            if place.next().and_then(Keyword::of) == Some(Keyword::At) {
                let numbers = String::from_iter(&mut place);
                let numbers = numbers
                    .split_once(',')
                    .and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
                (low, *words) =
                    (numbers.ok_or("write the place of an opening as `at 1,0`")?, place);
            }
        }
        if (0..2).any(|i| low[i] < -1 || low[i] > size[along[i]] + 1 - extent[i]) {
            let [a, b] = along.map(|axis| size[axis]);
            return Err(format!(
                "the opening reaches past the box, whose inside is {a}x{b} on that side"
            ));
        }
        let is_open = |at: Cell| {
            let at = at.axes().map(|it| it - 1);
            at[across] == if is_high { size[across] } else { -1 }
                && (0..2).all(|i| (low[i]..low[i] + extent[i]).contains(&at[along[i]]))
        };
        let puzzle = self.puzzle();
        puzzle.target.cells.retain(|cell| !is_open(cell.at));
        let boxes =
            puzzle.pieces.iter_mut().filter(|it| it.name == BOX && it.freedom == Freedom::Fixed);
        boxes.for_each(|piece| piece.cells.retain(|cell| !is_open(cell.at)));
        Ok(())
    }
}
