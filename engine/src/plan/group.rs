//! The target's symmetries, and what they do to pieces and placements.

use std::collections::BTreeMap;
use std::sync::Arc;

use quader_search::{CellId, Quota, RowId};

use rustc_hash::FxHashSet;

use super::placements::Placements;
use super::wrapped;
use crate::Cancel;
use crate::error::Error;
use crate::grid::{Bounds, Cell, Grid, Turn};
use crate::{Freedom, Piece, Puzzle, Symmetry};

/// A turn that maps the target onto itself. In a target that wraps, a shift may follow it.
pub(crate) struct Element {
    pub turn: Turn,
    /// The image of each cell.
    pub cells: Arc<[CellId]>,
    /// Whether it swaps each piece for its twin.
    pub mirrors: bool,
}

/// The symmetries of a puzzle, the identity first. No two move the cells alike.
pub(crate) struct TargetGroup {
    pub elements: Vec<Element>,
    /// For each piece the one that builds its mirror image: itself, another or none.
    pub twins: Vec<Option<usize>>,
}

impl TargetGroup {
    pub fn new(
        puzzle: &Puzzle,
        placements: &Placements,
        symmetry: Symmetry,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let mut group = Self { elements: Vec::new(), twins: twins(puzzle, placements, cancel)? };
        if !wrapped::has_few_shifts(puzzle) {
            let refusal = "a target this large can wrap only with --symmetry none";
            (symmetry == Symmetry::None).then_some(()).ok_or(Error::Unsupported(refusal.into()))?;
            return Ok(Self { twins: group.twins, ..Self::trivial(placements) });
        }
        group.gather(puzzle, placements, |_| true);
        // The turns that fit only some shapes of balls may fail where a shape is not joined.
        if group.elements.iter().any(|element| !element.turn.is_whole())
            && !(group.is_closed() && group.permutes_rows(placements))
        {
            group.gather(puzzle, placements, Turn::is_whole);
        }
        Ok(group)
    }

    /// The identity alone.
    pub fn trivial(placements: &Placements) -> Self {
        let cells = (0..placements.cover.cell_count()).map(|cell| cell as CellId).collect();
        Self {
            elements: vec![Element { turn: Turn::IDENTITY, cells, mirrors: false }],
            twins: (0..placements.cover.quotas.len()).map(Some).collect(),
        }
    }

    /// Makes the elements of the grid's `usable` turns.
    fn gather(&mut self, puzzle: &Puzzle, placements: &Placements, usable: fn(Turn) -> bool) {
        // One-sided pieces make turning the target over a mirror; that is the flip within its layer.
        let one_sided = puzzle.pieces.iter().any(|piece| piece.freedom == Freedom::OneSided);
        let turns = puzzle.grid.turns().iter().copied();
        let turns = turns.filter(|&turn| usable(turn) && (!one_sided || turn.keeps_up()));
        let rotations_first = turns
            .clone()
            .filter(|turn| turn.is_rotation())
            .chain(turns.filter(|turn| !turn.is_rotation()));
        let mut unturned = placements.samples.clone();
        unturned.retain(|&row| !may_turn(&puzzle.pieces[placements.cover.row(row).piece]));

        let size = Bounds::of(placements.target.iter().map(|cell| cell.at)).size();
        let changes_box = |turn: Turn| {
            puzzle.grid.is_square()
                && turn.is_whole()
                && Cell::from(turn.apply(size).axes().map(i32::abs)) != size
        };

        self.elements.clear();
        let mut known = FxHashSet::default();
        for turn in rotations_first.filter(|&turn| !changes_box(turn)) {
            let maps = match puzzle.wrap.is_some() {
                true => wrapped::cell_images(puzzle, placements, turn),
                false => Vec::from_iter(cell_images(puzzle.grid, placements, turn)),
            };
            for cells in maps {
                let element = Element { turn, cells: cells.into(), mirrors: !turn.is_rotation() };
                // A flat target's mirror in its own plane moves nothing, and is left out as a repeat.
                if !known.contains(&element.cells)
                    && unturned.iter().all(|&row| self.image(placements, &element, row).is_some())
                {
                    known.insert(element.cells.clone());
                    self.elements.push(element);
                }
            }
        }
    }

    fn is_closed(&self) -> bool {
        let is_product = |a: &Element, b: &Element, product: &Element| {
            product.mirrors == (a.mirrors != b.mirrors)
                && a.cells.iter().map(|&cell| &b.cells[usize::from(cell)]).eq(&*product.cells)
        };
        let all = || self.elements.iter();
        all().all(|a| all().all(|b| all().any(|product| is_product(a, b, product))))
    }

    fn permutes_rows(&self, placements: &Placements) -> bool {
        let has_image = |element, row| {
            self.piece_image(element, placements.cover.row(row).piece).is_none()
                || self.image(placements, element, row).is_some()
        };
        self.elements.iter().all(|it| placements.samples.iter().all(|&row| has_image(it, row)))
    }

    pub fn rotations(&self) -> &[Element] {
        &self.elements[..self.elements.partition_point(|element| !element.mirrors)]
    }

    /// The symmetries that map every packing within `quotas` onto another.
    pub fn keeping(&self, quotas: &[Quota]) -> &[Element] {
        let has_mirrors = self.mirrorable(quotas).as_deref() == Some(quotas);
        if has_mirrors { &self.elements } else { self.rotations() }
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
        let ends = |(low, high): (CellId, CellId), cell| (low.min(cell), high.max(cell));
        let (lowest, highest) = images().fold((CellId::MAX, 0), ends);
        let colour = |id, index: usize| {
            if Some(piece) == cover.hole { 0 } else { placements.colour(id, index) }
        };
        let is_image = |other: RowId| {
            let cells = cover.row(other).cells;
            let matches = |(index, cell)| {
                cells
                    .binary_search(&cell)
                    .is_ok_and(|found| colour(other, found) == colour(id, index))
            };
            cells.last() == Some(&highest) && images().enumerate().all(matches)
        };
        placements.rows_from(piece, lowest).find(|&other| is_image(other))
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

fn may_turn(piece: &Piece) -> bool {
    !matches!(piece.freedom, Freedom::Fixed | Freedom::NoTurn)
}

fn cell_images(grid: Grid, placements: &Placements, turn: Turn) -> Option<Vec<CellId>> {
    let cells = || placements.target.iter().map(|cell| cell.at);
    let turned = grid.turned(turn, cells())?;
    let (from, to) = (*turned.iter().min()?, cells().min()?);
    if grid.home(from) != grid.home(to) {
        return None;
    }
    let images = turned.into_iter().zip(&placements.target).map(|(at, cell)| {
        let id = placements.id_of(at - from + to)?;
        let image = placements.target[usize::from(id)];
        ((image.optional, image.colour) == (cell.optional, cell.colour)).then_some(id)
    });
    images.collect()
}

/// Pairs the entries of each chiral shape with those of its mirror image, those with like numbers of copies together.
fn twins(
    puzzle: &Puzzle,
    placements: &Placements,
    cancel: &Cancel,
) -> Result<Vec<Option<usize>>, Error> {
    let mut twins: Vec<_> = (0..placements.cover.quotas.len()).map(Some).collect();
    // By all the orientations of a shape: those of its mirror image, and its entries.
    let mut chiral = BTreeMap::new();
    for (index, piece) in puzzle.pieces.iter().enumerate().filter(|(_, piece)| may_turn(piece)) {
        Error::if_thrown(cancel)?;
        let own = &placements.orientations[index];
        let mut turned = placements.turned(index, puzzle.grid.mirror()).flatten();
        // Whole turns are a group, so that one orientation tells of all.
        let is_own = |image| own.binary_search_by(|way| way.cells.cmp(&image)).is_ok();
        if own.iter().all(|way| way.turn.is_whole()) && turned.next().is_some_and(is_own) {
            continue;
        }
        let own = own.iter().map(|way| &way.cells);
        let mut images: Vec<_> = placements.turned(index, puzzle.grid.mirror()).flatten().collect();
        images.sort_unstable();
        if own.clone().ne(&images) {
            twins[index] = None;
            if piece.max > 0 {
                let entry = chiral.entry(own.cloned().collect::<Vec<_>>());
                entry.or_insert((images, Vec::new())).1.push(index);
            }
        }
    }
    for (_, entries) in chiral.values_mut() {
        entries.sort_by_key(|&index| (puzzle.pieces[index].min, puzzle.pieces[index].max));
    }
    for (images, entries) in chiral.values() {
        let others = chiral.get(images).into_iter().flat_map(|(_, others)| others);
        for (&index, &other) in entries.iter().zip(others) {
            twins[index] = Some(other);
        }
    }
    Ok(twins)
}
