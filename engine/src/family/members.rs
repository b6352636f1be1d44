//! The puzzles that one puzzle gives with other boxes or a choice of its pieces.

use std::str::FromStr;
use std::sync::Arc;

use super::sets;
use crate::{Freedom, InvalidPuzzle, Piece, Puzzle, Row, Target, format};

type Entry = Result<Puzzle, Row>;
type Entries = Box<dyn Iterator<Item = Entry> + Send>;

fn one(entry: Entry) -> Entries {
    Box::new(std::iter::once(entry))
}

/// Boxes as they are typed: a size, or `all` for those of [`boxes`](super::boxes).
#[derive(Clone, Debug)]
pub struct Boxes(Option<(String, Target)>);

impl FromStr for Boxes {
    type Err = InvalidPuzzle;

    fn from_str(size: &str) -> Result<Self, InvalidPuzzle> {
        let target = (!size.trim().eq_ignore_ascii_case("all")).then(|| format::parse_box(size));
        Ok(Self(target.transpose()?.map(|it| (size.replace(char::is_whitespace, ""), it))))
    }
}

/// For each choice of `choose` pieces, each box: the input of a [`Batch`](crate::Batch).
pub fn members(puzzle: Puzzle, choose: Option<u32>, boxes: Arc<[Boxes]>) -> Entries {
    let name = puzzle.name.clone();
    let members = choices(puzzle, choose).flat_map(move |entry| match entry {
        Ok(puzzle) if !boxes.is_empty() => in_boxes(puzzle, &boxes),
        _ => one(entry),
    });
    or_else(members, || Row::failed(name, "no box has both the pieces' volume and room for each"))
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
        let mut member = suffixed(&puzzle, &chosen.map(name).collect::<Vec<_>>().join("+"));
        member.pieces = pieces;
        Ok(member)
    });
    or_else(choices, || too_few)
}

fn in_boxes(puzzle: Puzzle, boxes: &[Boxes]) -> Entries {
    let puzzle = Arc::new(puzzle);
    let in_box = |puzzle: &Puzzle, size: &str, target| {
        let mut member = suffixed(puzzle, size);
        member.target = target;
        member
    };
    let of_value = move |boxes: Boxes| match boxes.0 {
        Some((size, target)) => one(Ok(in_box(&puzzle, &size, target))),
        None => {
            let puzzle = Arc::clone(&puzzle);
            let sides = match sets::boxes(&puzzle.pieces) {
                Ok(sides) => sides,
                Err(error) => return one(Err(Row::failed(&puzzle.name, error.to_string()))),
            };
            Box::new(sides.into_iter().map(move |[x, y, z]| {
                let size = if z == 1 { format!("{x}x{y}") } else { format!("{x}x{y}x{z}") };
                let target = Target::cuboid(x, y, z);
                let target =
                    target.map_err(|error| Row::failed(&puzzle.name, error.to_string()))?;
                Ok(in_box(&puzzle, &size, target))
            }))
        }
    };
    Box::new(Vec::from(boxes).into_iter().flat_map(of_value))
}

fn suffixed(puzzle: &Puzzle, suffix: &str) -> Puzzle {
    let mut member = puzzle.clone();
    member.name = format!("{} {suffix}", puzzle.name);
    member
}
