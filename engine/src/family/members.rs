//! The puzzles that one puzzle gives with other boxes, open cells or a choice of its pieces.

use super::sizes::{self, Boxes};
use super::{leave, sets};
use crate::{Freedom, Grid, Piece, Puzzle, Row};

type Entry = Result<Puzzle, Row>;
type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// How to vary a puzzle. The default varies nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Family {
    /// Takes every choice of so many pieces, as [`choices`](super::choices) makes them.
    pub choose: Option<u32>,
    /// Takes each of these as the target, if there are any.
    pub boxes: Vec<Boxes>,
    /// Takes each way to leave out one cell of each region: of each colour in the target that no
    /// colour rule names.
    pub leave: bool,
    /// Lets every cell of each target stay empty.
    pub optional: bool,
}

impl Family {
    /// For each choice of pieces, each target: the input of a [`Batch`](crate::Batch). Where there
    /// is none, a row says why.
    pub fn members(&self, puzzle: Puzzle) -> Box<dyn Iterator<Item = Result<Puzzle, Row>> + Send> {
        let Self { choose, boxes, leave, optional } = self.clone();
        let name = puzzle.name.clone();
        let members = choices(puzzle, choose).flat_map(move |entry| match entry {
            Ok(puzzle) if !boxes.is_empty() => {
                Box::new(boxes.clone().into_iter().flat_map(move |it| in_boxes(&puzzle, &it)))
            }
            Ok(puzzle) if leave => with_open_cells(puzzle),
            _ => one(entry),
        });
        let members = members.map(move |mut entry| {
            let cells = entry.iter_mut().flat_map(|puzzle| &mut puzzle.target.cells);
            cells.for_each(|cell| cell.optional |= optional);
            entry
        });
        or_else(members, || {
            Row::failed(name, "no box has both the pieces' volume and room for each")
        })
    }

    /// The number of the first member as a term of a sequence: where the one range of boxes starts, or 1.
    pub fn offset(&self) -> u32 {
        let only = self.boxes.first().filter(|_| self.boxes.len() == 1 && self.choose.is_none());
        only.and_then(Boxes::range).map_or(1, |range| *range.start())
    }
}

fn one(entry: Entry) -> Entries {
    Box::new(std::iter::once(entry))
}

/// `entries`, or a row that says why there are none.
fn or_else(
    mut entries: impl Iterator<Item = Entry> + Send + 'static,
    row: impl FnOnce() -> Row,
) -> Entries {
    Box::new(one(entries.next().unwrap_or_else(|| Err(row()))).chain(entries))
}

fn choices(mut puzzle: Puzzle, wanted: Option<u32>) -> Entries {
    let Some(wanted) = wanted else { return one(Ok(puzzle)) };
    let too_few = Row::failed(&puzzle.name, format!("it has fewer than {wanted} pieces to choose"));
    let choices = sets::choices(std::mem::take(&mut puzzle.pieces), wanted).map(move |pieces| {
        let name = |piece: &Piece| match piece.max {
            1 => piece.name.clone(),
            copies => format!("{}*{copies}", piece.name),
        };
        let chosen = pieces.iter().filter(|piece| piece.freedom != Freedom::Fixed);
        let name = format!("{} {}", puzzle.name, joined(chosen.map(name), "+"));
        Ok(Puzzle { name, pieces, ..puzzle.clone() })
    });
    or_else(choices, || too_few)
}

fn in_boxes(puzzle: &Puzzle, boxes: &Boxes) -> Entries {
    let puzzle = puzzle.clone();
    let sizes: Box<dyn Iterator<Item = Vec<u32>> + Send> = match boxes.sizes() {
        Some(sizes) => Box::new(sizes),
        None if puzzle.grid != Grid::Cubes => {
            return one(Err(Row::failed(
                puzzle.name,
                "`all` knows boxes of cubes only; give sizes",
            )));
        }
        None => match sets::boxes(&puzzle.pieces) {
            Ok(all) => Box::new(all.into_iter().map(|it| it[..2 + usize::from(it[2] > 1)].into())),
            Err(error) => return one(Err(Row::failed(puzzle.name, error.to_string()))),
        },
    };
    Box::new(sizes.map(move |size| {
        let name = format!("{} {}", puzzle.name, joined(&size, "x"));
        let target = sizes::cuboid(&size).map_err(|error| Row::failed(&name, error.to_string()))?;
        Ok(Puzzle { name, target: target.on(puzzle.grid), ..puzzle.clone() })
    }))
}

fn with_open_cells(puzzle: Puzzle) -> Entries {
    let cause = "the target has no region to leave a cell of; mark each with a digit, such as 1";
    let unmarked = Row::failed(&puzzle.name, cause);
    let members = leave::ways(puzzle).into_iter().flatten().map(|(numbers, member)| {
        Ok(Puzzle { name: format!("{} {}", member.name, joined(numbers, "/")), ..member })
    });
    or_else(members, || unmarked)
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, sign: &str) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(sign)
}
