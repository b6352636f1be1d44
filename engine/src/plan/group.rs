//! The target's symmetries, and what they do to pieces and placements.

use std::collections::BTreeMap;

use super::placements::Placements;
use crate::geometry::{Bounds, Turn};
use crate::puzzle::{Freedom, Puzzle};
use quader_search::{CellId, Quota, RowId};

/// A turn that maps the target onto itself.
pub(crate) struct Element {
    pub turn: Turn,
    /// The image of each cell.
    pub cells: Vec<CellId>,
    /// Whether it swaps each piece for its twin.
    pub mirrors: bool,
}

/// The symmetries of a puzzle, the identity first. No two move the cells alike.
pub(crate) struct Group {
    pub elements: Vec<Element>,
    /// For each piece the one that builds its mirror image: itself, another or none.
    pub twins: Vec<Option<usize>>,
}

impl Group {
    pub fn new(puzzle: &Puzzle, placements: &Placements) -> Self {
        // One-sided pieces make turning the target over a mirror; that is the flip within its layer.
        let one_sided = puzzle.pieces.iter().any(|piece| piece.freedom == Freedom::OneSided);
        let in_frame = |turn: Turn| placements.frame.inverse().then(turn).then(placements.frame);
        let turns = Turn::all().filter(|turn| !one_sided || turn.keeps_up()).map(in_frame);
        let rotations_first = turns
            .clone()
            .filter(|turn| turn.is_rotation())
            .chain(turns.filter(|turn| !turn.is_rotation()));

        let mut group = Self { elements: Vec::new(), twins: twins(puzzle, placements) };
        let fixed: Vec<RowId> = (puzzle.pieces.iter().enumerate())
            .filter(|(_, piece)| piece.freedom == Freedom::Fixed)
            .flat_map(|(index, _)| placements.cover.ids_of(index))
            .collect();
        let bounds = Bounds::of(placements.target.iter().map(|cell| cell.at));
        for turn in rotations_first {
            let Some(cells) = cell_images(placements, bounds, turn) else { continue };
            let element = Element { turn, cells, mirrors: !turn.is_rotation() };
            // A flat target's mirror in its own plane moves nothing, and is left out as a repeat.
            if group.elements.iter().all(|known| known.cells != element.cells)
                && fixed.iter().all(|&row| group.image(placements, &element, row) == Some(row))
            {
                group.elements.push(element);
            }
        }
        group
    }

    pub fn rotations(&self) -> &[Element] {
        &self.elements[..self.elements.partition_point(|element| !element.mirrors)]
    }

    pub fn piece_image(&self, element: &Element, piece: usize) -> Option<usize> {
        if element.mirrors { self.twins[piece] } else { Some(piece) }
    }

    /// The placement that `element` turns `row` into, if the set has one.
    pub fn image(&self, placements: &Placements, element: &Element, id: RowId) -> Option<RowId> {
        let cover = &placements.cover;
        let row = cover.row(id);
        let piece = self.piece_image(element, row.piece)?;
        let images = || row.cells.iter().map(|&cell| element.cells[usize::from(cell)]);
        let lowest = images().min()?;
        let colour = |id, index: usize| {
            if Some(piece) == cover.hole { 0 } else { placements.orientation(id).cells[index].1 }
        };
        let is_image = |other: RowId| {
            let cells = cover.row(other).cells;
            let matches = |(index, cell)| {
                cells
                    .binary_search(&cell)
                    .is_ok_and(|found| colour(other, found) == colour(id, index))
            };
            images().enumerate().all(matches)
        };

        let first_cell = |index| cover.row(RowId(index)).cells[0];
        let span = cover.span_of(piece);
        let (mut low, mut high) = (span.start, span.end);
        while low < high {
            let middle = low.midpoint(high);
            if first_cell(middle) < lowest { low = middle + 1 } else { high = middle }
        }
        (low..span.end)
            .take_while(|&index| first_cell(index) == lowest)
            .map(RowId)
            .find(|&other| is_image(other))
    }

    /// The quotas of those packings whose mirror image the set can build, if there can be any.
    pub fn mirrorable(&self, quotas: &[Quota]) -> Option<Vec<Quota>> {
        let narrowed = quotas.iter().zip(&self.twins).map(|(&quota, twin)| {
            let other = twin.map_or(Quota { min: 0, max: 0, ..quota }, |twin| quotas[twin]);
            let (min, max) = (quota.min.max(other.min), quota.max.min(other.max));
            (min <= max).then_some(Quota { min, max, ..quota })
        });
        narrowed.collect::<Option<_>>().filter(|_| self.rotations().len() < self.elements.len())
    }
}

fn cell_images(placements: &Placements, bounds: Bounds, turn: Turn) -> Option<Vec<CellId>> {
    let shift =
        bounds.low - Bounds::of([bounds.low, bounds.high].map(|corner| turn.apply(corner))).low;
    let images = placements.target.iter().map(|cell| {
        let id = placements.id_at(turn.apply(cell.at) + shift)?;
        let image = placements.target[usize::from(id)];
        ((image.optional, image.colour) == (cell.optional, cell.colour)).then_some(id)
    });
    images.collect()
}

/// Pairs the entries of each chiral shape with those of its mirror image, those with like numbers of copies together.
fn twins(puzzle: &Puzzle, placements: &Placements) -> Vec<Option<usize>> {
    let mirror = placements.frame.inverse().then(Turn::MIRROR_X).then(placements.frame);
    let mut twins: Vec<_> = (0..placements.cover.quotas.len()).map(Some).collect();
    let mut chiral: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, (piece, orientations)) in
        puzzle.pieces.iter().zip(&placements.orientations).enumerate()
    {
        let image = orientations[0].turned(mirror);
        if piece.freedom != Freedom::Fixed && orientations.iter().all(|shape| shape.cells != image)
        {
            twins[index] = None;
            if piece.max > 0 {
                chiral.entry(&orientations[0].cells).or_default().push(index);
            }
        }
    }
    for entries in chiral.values_mut() {
        entries.sort_by_key(|&index| (puzzle.pieces[index].min, puzzle.pieces[index].max));
    }
    for entries in chiral.values() {
        let image =
            placements.orientations[entries[0]].iter().map(|shape| shape.turned(mirror)).min();
        let others = image.and_then(|image| chiral.get(&image));
        for (&index, &other) in entries.iter().zip(others.into_iter().flatten()) {
            twins[index] = Some(other);
        }
    }
    twins
}
