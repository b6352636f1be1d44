//! A puzzle made ready for the viewer and the sheet: its cells as blocks, with labels and colours.

use std::collections::{BTreeSet, HashMap};

use quader_model::moves::build_order;
use quader_model::{Cell, Colour, Freedom, Grid, Packing, Puzzle};

use crate::labels::{self, counted};
use crate::palette::Rgb;
use crate::pose::Pose;
use crate::solid::{Block, extent};
use crate::vector::{TINY, Vector};

/// The words at the top of a page or a sheet.
pub struct Heading {
    pub title: String,
    pub summary: String,
}

/// What tells one piece, or one copy of it, from the others.
#[derive(Clone)]
pub struct Look {
    pub label: String,
    /// The copy's number from 1, where a packing has several.
    pub copy: Option<usize>,
    pub colour: Rgb,
}

/// Blocks that are drawn as one solid thing.
#[derive(Clone)]
pub struct Body {
    pub blocks: Vec<Block>,
    pub look: Look,
}

/// A colour of cells, with what it means in words.
pub struct CellColour {
    pub number: Colour,
    pub colour: Rgb,
    pub rule: String,
}

pub struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    pub pose: Pose,
    /// In the order of the target's cells.
    pub target: Vec<Block>,
    /// For each of those, its layer from the bottom.
    pub layers: Vec<usize>,
    pub labels: Vec<String>,
    joint: &'static str,
    places: HashMap<Cell, usize>,
}

impl<'a> Subject<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let cells: Vec<_> = puzzle.target.cells.iter().map(|cell| cell.at).collect();
        let pose = Pose::as_given(puzzle.grid, &cells);
        let target: Vec<_> =
            puzzle.target.cells.iter().map(|cell| pose.block(cell.at, cell.colour)).collect();
        let height = |block: &Block| block.at.key()[0];
        let heights = Vec::from_iter(BTreeSet::from_iter(target.iter().map(height)));
        let layer = |block| heights.partition_point(|&lower| lower < height(block));
        let layers = target.iter().map(layer).collect();
        let labels = labels::of_pieces(&puzzle.pieces);
        let (joint, places) = (labels::joint(&labels), cells.into_iter().zip(0..).collect());
        Self { puzzle, pose, target, layers, labels, joint, places }
    }

    pub fn is_flat(&self) -> bool {
        // Without a target, the pieces decide.
        let mut cells = self.puzzle.pieces.iter().flat_map(|piece| &piece.cells);
        let has_depth = self.target.is_empty() && cells.any(|cell| cell.at.z != 0);
        self.has_plans() && self.layers.iter().all(|&layer| layer == 0) && !has_depth
    }

    /// Whether layers can be read from above, which slanted cells cannot.
    pub fn has_plans(&self) -> bool {
        !matches!(self.puzzle.grid, Grid::Rhombic | Grid::TetraOcta)
    }

    /// The index of `cell` in the target.
    pub fn place(&self, cell: Cell) -> usize {
        self.places[&cell]
    }

    pub fn look(&self, piece: usize, copy: Option<usize>) -> Look {
        let colour = Rgb::of_copy(piece, copy.map_or(0, |copy| copy - 1), self.labels.len());
        Look { label: self.labels[piece].clone(), copy, colour }
    }

    /// The label with the copy's number, as the terminal prints it.
    pub fn name(&self, Look { label, copy, .. }: &Look) -> String {
        copy.map_or_else(|| label.clone(), |copy| format!("{label}{}{copy}", self.joint))
    }

    /// The pieces as they lie, in the packing's order.
    pub fn bodies(&self, packing: &Packing) -> Vec<Body> {
        let mut bodies = Vec::with_capacity(packing.placed.len());
        for copies in packing.placed.chunk_by(|a, b| a.piece == b.piece) {
            for (copy, placed) in (1..).zip(copies) {
                let own = &self.puzzle.pieces[placed.piece].cells;
                let blocks = placed.cells.iter().zip(own).map(|(&cell, own)| Block {
                    colour: own.colour,
                    ..self.target[self.place(cell)].clone()
                });
                let look = self.look(placed.piece, (copies.len() > 1).then_some(copy));
                bodies.push(Body { blocks: blocks.collect(), look });
            }
        }
        bodies
    }

    /// Names the pieces that a picture shows in parts, if there are any.
    pub fn across_seam(&self, packing: &Packing) -> Option<String> {
        let copies =
            self.puzzle.wrap.is_some().then(|| labels::of_copies(&self.labels, packing))?;
        labels::across_seam(self.puzzle, packing, &copies)
    }

    /// The indices of the pieces in an order in which each slides straight into place, each with
    /// the direction that it comes from.
    pub fn order(&self, packing: &Packing) -> Option<Vec<(usize, Vector)>> {
        if self.puzzle.wrap.is_some() {
            return None;
        } else if self.puzzle.grid == Grid::Spheres {
            let order = stacking(&self.bodies(packing))?;
            return Some(order.into_iter().map(|piece| (piece, Vector::UP)).collect());
        }
        let order = build_order(self.puzzle, packing, Cell::new(0, 0, 1))?;
        Some(order.iter().map(|step| (step.piece, self.pose.shift(step.from).unit())).collect())
    }

    /// A piece alone, from the front and from behind. A `shuffled` one is turned in a way that
    /// depends on its shape only, since a designer's pieces often lie as in the solution.
    pub fn piece(&self, index: usize, shuffled: bool) -> [Vec<Block>; 2] {
        let (grid, piece) = (self.puzzle.grid, &self.puzzle.pieces[index]);
        let mut shape: Vec<_> = piece.cells.iter().map(|cell| (cell.at, cell.colour)).collect();
        let turns_over = matches!(piece.freedom, Freedom::Rotate | Freedom::Mirror);
        if shuffled && (turns_over || piece.freedom == Freedom::OneSided) {
            let turns = grid.turns().iter().filter(|turn| turn.is_rotation());
            let turns = turns.filter(|turn| turns_over || turn.keeps_up());
            shape = grid.orientations(&shape, turns.copied()).swap_remove(0).cells;
        }
        let cells: Vec<_> = shape.iter().map(|cell| cell.0).collect();
        let rests = shuffled && turns_over && !self.is_flat();
        let pose = if rests { Pose::resting(grid, &cells) } else { Pose::as_given(grid, &cells) };
        let behind = pose.turned_round();
        [pose, behind]
            .map(|pose| shape.iter().map(|&(at, colour)| pose.block(at, colour)).collect())
    }

    /// "4 cells, 2 copies".
    pub fn piece_facts(&self, index: usize) -> String {
        let piece = &self.puzzle.pieces[index];
        let mut facts = vec![counted(piece.cells.len(), "cell")];
        facts.extend(labels::copies(piece));
        facts.extend(labels::freedom(piece).map(str::to_owned));
        facts.join(", ")
    }

    /// "27 cells, 3 of them optional".
    pub fn target_facts(&self) -> String {
        let cells = &self.puzzle.target.cells;
        let (optional, mut facts) =
            (cells.iter().filter(|cell| cell.optional).count(), vec![counted(cells.len(), "cell")]);
        facts.extend((optional > 0).then(|| format!("{optional} of them optional")));
        facts.extend(labels::wrap(self.puzzle));
        facts.join(", ")
    }

    /// The colours that cells have.
    pub fn cell_colours(&self) -> Vec<CellColour> {
        let Puzzle { pieces, target, notes, .. } = self.puzzle;
        let colour_fits = self.puzzle.colour_rules();
        let of_pieces: BTreeSet<_> =
            pieces.iter().flat_map(|piece| &piece.cells).map(|cell| cell.colour).collect();
        let of_target: BTreeSet<_> = target.cells.iter().map(|cell| cell.colour).collect();
        let describe = |&number: &Colour| {
            let fits = colour_fits.iter().filter(|fit| fit.0 == number);
            let fits: String = fits.map(|fit| format!("colour {}, ", fit.1)).collect();
            let rule = match fits.strip_suffix(", ") {
                _ if !of_pieces.contains(&number) => "only in the target".into(),
                Some(fits) => format!("on a piece, it may lie on {fits} or a plain cell"),
                None => "on a piece, it may lie only on a plain cell".into(),
            };
            CellColour { number, colour: Rgb::of_cell(number, &notes.palette), rule }
        };
        of_pieces.union(&of_target).filter(|&&number| number > 0).map(describe).collect()
    }
}

/// An order in which pieces made of balls can be lowered into place, the lowest first.
fn stacking(pieces: &[Body]) -> Option<Vec<usize>> {
    /// Beyond this, comparing all pairs would be felt.
    const MOST_BALLS: usize = 2000;
    if pieces.iter().map(|piece| piece.blocks.len()).sum::<usize>() > MOST_BALLS {
        return None;
    }
    let is_over = |upper: &Block, lower: &Block| {
        let apart = upper.at - lower.at;
        apart.dot(Vector::UP) > 0.0
            && apart.off(Vector::UP).length() < 2.0 * upper.solid.radius - TINY
    };
    let covers = |upper: usize, lower: usize| {
        let [above, below] = [upper, lower].map(|piece| &pieces[piece].blocks);
        upper != lower && above.iter().any(|a| below.iter().any(|b| is_over(a, b)))
    };
    let mut waiting: Vec<_> = (0..pieces.len()).collect();
    waiting.sort_by_key(|&piece| (Vector::UP * extent(&pieces[piece].blocks, Vector::UP)[0]).key());
    let next = |_| {
        let free =
            waiting.iter().position(|&piece| waiting.iter().all(|&it| !covers(piece, it)))?;
        Some(waiting.remove(free))
    };
    pieces.iter().map(next).collect()
}
