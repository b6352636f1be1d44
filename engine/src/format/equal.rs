//! Finds separate pieces of one shape, which people often mean as copies of one piece.

use std::collections::BTreeMap;

use crate::{Cell, Colour, Freedom, Grid, Piece};

/// Says for each shape that several entries have what that does to the count.
pub(super) fn notes(grid: Grid, pieces: &[Piece]) -> Vec<String> {
    let movable = pieces.iter().filter(|piece| piece.freedom != Freedom::Fixed && piece.max > 0);
    // The spread is cheap, and leaves few pieces to be turned every way.
    let alike =
        repeated(movable, |piece| (piece.cells.len(), spread(grid, piece), piece.freedom as u8));
    let equal = alike.flat_map(|pieces| {
        repeated(pieces, |piece| {
            let groups: Vec<_> = piece.groups.iter().map(|group| group.id).collect();
            (form(grid, piece), groups)
        })
    });
    equal.map(|pieces| note(&pieces)).collect()
}

/// The same for two pieces of one freedom just if they can lie alike.
pub(crate) fn form(grid: Grid, piece: &Piece) -> Vec<(Cell, Colour)> {
    grid.orientations(&piece.shape(), piece.freedom.turns(grid)).swap_remove(0).cells
}

/// The sets of two or more pieces with the same key.
fn repeated<'a, K: Ord>(
    pieces: impl IntoIterator<Item = &'a Piece>,
    key: impl Fn(&Piece) -> K,
) -> impl Iterator<Item = Vec<&'a Piece>> {
    let mut sets = BTreeMap::<K, Vec<_>>::new();
    pieces.into_iter().for_each(|piece| sets.entry(key(piece)).or_default().push(piece));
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

fn note(pieces: &[&Piece]) -> String {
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
