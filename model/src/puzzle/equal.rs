//! Finds separate pieces of one shape, which people often mean as copies of one piece.

use std::collections::BTreeMap;
use std::slice;

use super::{Colour, Freedom, Piece, Puzzle, notes};
use crate::grid::{Cell, Grid};

impl Puzzle {
    /// Applies `change` to each piece that is not fixed. Pieces that a file listed without names
    /// are changed one by one, and are then copies of one piece if they are still alike.
    pub fn change_pieces(&mut self, mut change: impl FnMut(Piece) -> Piece) {
        let entries = self.pieces.iter().flat_map(Piece::entries).cloned();
        let changed = entries.map(|it| if it.freedom == Freedom::Fixed { it } else { change(it) });
        self.pieces = changed.collect();
        self.merge_unnamed_pieces();
    }

    /// Makes equal pieces without names copies of the first. Their shapes must be valid.
    pub(crate) fn merge_unnamed_pieces(&mut self) {
        let unnamed = self.pieces.iter().enumerate().filter(|it| it.1.origin.is_unnamed);
        let sets = sets(self.grid, unnamed);
        let mut is_merged = vec![false; self.pieces.len()];
        for set in sets {
            let entries = Vec::from_iter(set.iter().map(|&index| self.pieces[index].clone()));
            self.pieces[set[0]] = sum(&entries);
            self.pieces[set[0]].origin.entries = entries.into();
            set[1..].iter().for_each(|&index| is_merged[index] = true);
        }
        let mut is_merged = is_merged.into_iter();
        self.pieces.retain(|_| is_merged.next() == Some(false));
    }
}

impl Piece {
    /// The pieces that it was merged from, or itself if there are none or it has changed since.
    pub(crate) fn entries(&self) -> &[Self] {
        let entries = &*self.origin.entries;
        if !entries.is_empty() && sum(entries) == *self { entries } else { slice::from_ref(self) }
    }
}

/// The first of some equal pieces, with the copies and comments of all.
fn sum(pieces: &[Piece]) -> Piece {
    let total = |of: &dyn Fn(&Piece) -> u32| pieces.iter().map(of).fold(0, u32::saturating_add);
    let mut all = pieces[0].clone().copies(total(&|it| it.min), total(&|it| it.max));
    if let Some(any) = pieces.iter().find(|piece| piece.has_any_copies()) {
        all.max = any.max.max(all.min);
    }
    for (index, group) in all.groups.iter_mut().enumerate() {
        if pieces.iter().any(|piece| piece.groups[index].copies.is_some()) {
            group.copies = Some(total(&|it| it.groups[index].copies.unwrap_or(it.max).min(it.max)));
        }
    }
    all.origin.comment = notes::joined(pieces.iter().map(|piece| &*piece.origin.comment));
    all
}

/// Says for each shape that several entries have what that does to the count.
pub(crate) fn warnings(grid: Grid, pieces: &[Piece]) -> impl Iterator<Item = String> {
    let sets = sets(grid, pieces.iter().enumerate()).into_iter();
    sets.map(|set| warning(&Vec::from_iter(set.into_iter().map(|index| &pieces[index]))))
}

/// The indices of each set of two or more pieces that only their names tell apart.
fn sets<'a>(grid: Grid, pieces: impl Iterator<Item = (usize, &'a Piece)>) -> Vec<Vec<usize>> {
    let movable = pieces.filter(|(_, piece)| piece.freedom != Freedom::Fixed && piece.max > 0);
    // The spread is cheap, and leaves few pieces to be turned every way.
    let alike =
        repeated(movable, |piece| (piece.cells.len(), spread(grid, piece), piece.freedom as u8));
    let equal = alike.flat_map(|pieces| {
        repeated(pieces, |piece| {
            let groups: Vec<_> = piece.groups.iter().map(|group| group.id).collect();
            (form(grid, piece), groups, piece.weight, piece.wall, &piece.spare)
        })
    });
    equal.map(|set| set.into_iter().map(|(index, _)| index).collect()).collect()
}

/// The same for two pieces of one freedom just if they can lie alike.
pub fn form(grid: Grid, piece: &Piece) -> Vec<(Cell, Colour)> {
    grid.orientations(&piece.shape(), piece.freedom.turns(grid)).swap_remove(0).cells
}

/// The sets of two or more pieces with the same key.
fn repeated<'a, K: Ord>(
    pieces: impl IntoIterator<Item = (usize, &'a Piece)>,
    key: impl Fn(&'a Piece) -> K,
) -> impl Iterator<Item = Vec<(usize, &'a Piece)>> {
    let mut sets = BTreeMap::<K, Vec<_>>::new();
    pieces.into_iter().for_each(|piece| sets.entry(key(piece.1)).or_default().push(piece));
    sets.into_values().filter(|set| set.len() > 1)
}

/// The sum of the squared distances between the cells, which no turn changes. Zero on a grid whose
/// axes are not at right angles.
fn spread(grid: Grid, piece: &Piece) -> i64 {
    if matches!(grid, Grid::Hexagons | Grid::Triangles | Grid::Prisms) {
        return 0;
    }
    let along = |axis: usize| {
        let values = piece.cells.iter().map(|cell| i64::from(cell.at.axes()[axis]));
        let squares: i64 = values.clone().map(|value| value * value).sum();
        piece.cells.len() as i64 * squares - values.sum::<i64>().pow(2)
    };
    (0..3).map(along).sum()
}

fn warning(pieces: &[&Piece]) -> String {
    const NAMED: usize = 8;
    let mut names: Vec<_> = pieces.iter().take(NAMED).map(|piece| piece.name.as_str()).collect();
    names.extend((pieces.len() > NAMED).then_some("..."));
    let sum = |of: fn(&Piece) -> u32| pieces.iter().map(|it| u64::from(of(it))).sum::<u64>();
    let copies = match (sum(|piece| piece.min), sum(|piece| piece.max)) {
        (min, max) if min == max => min.to_string(),
        (min, max) => format!("{min}-{max}"),
    };
    format!(
        "pieces {} have the same shape but are told apart, so swapping them counts as another \
         packing; if they are interchangeable, give one piece `copies {copies}`",
        names.join(", ")
    )
}
