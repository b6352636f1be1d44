//! The puzzles that one puzzle gives with other boxes, open cells or a choice of its pieces.

use super::leave::Regions;
use super::sets;
use super::shared::Sharer;
use super::sizes::{self, Boxes, Run};
use crate::{Batch, Cancel, Error, Freedom, Grid, Piece, Puzzle, Row, Workers};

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
    /// colour rule names. A box is one region.
    pub leave: bool,
    /// Lets every cell of each target stay empty.
    pub optional: bool,
    /// Leaves out so many rows at the start of a batch, to go on where an earlier one stopped.
    pub skip: usize,
}

impl Family {
    /// For each choice of pieces, each target: the input of a [`Batch`](crate::Batch). Where there
    /// is none, a row says why.
    pub fn members(&self, puzzle: Puzzle) -> Box<dyn Iterator<Item = Result<Puzzle, Row>> + Send> {
        self.entries(puzzle, None)
    }

    /// With a `sharer`, the rows that it can count stand in place of their puzzles.
    fn entries(&self, puzzle: Puzzle, sharer: Option<Sharer>) -> Entries {
        let Self { choose, boxes, leave, optional, .. } = self.clone();
        let name = puzzle.name.clone();
        let members = choices(puzzle, choose).flat_map(move |entry| match entry {
            Ok(puzzle) if !boxes.is_empty() => {
                let boxer = Boxer { puzzle, optional, leave, sharer: sharer.clone() };
                Box::new(boxes.clone().into_iter().flat_map(move |it| boxer.clone().entries(&it)))
            }
            Ok(mut puzzle) => {
                puzzle.target.cells.iter_mut().for_each(|cell| cell.optional |= optional);
                if leave { with_open_marks(puzzle, sharer.as_ref()) } else { one(Ok(puzzle)) }
            }
            Err(row) => one(Err(row)),
        });
        or_else(members, || {
            Row::failed(name, "no box has both the pieces' volume and room for each")
        })
    }

    /// The number of the first member as a term of a sequence: where the one range of boxes starts, or 1.
    pub fn offset(&self) -> u32 {
        let only = self
            .boxes
            .first()
            .filter(|_| self.boxes.len() == 1 && self.choose.is_none() && !self.leave);
        only.and_then(Boxes::range).map_or(1, |range| *range.start())
    }
}

impl Batch {
    /// Like [`run`](Self::run), for the [members](Family::members) of each of `puzzles`. Without a
    /// limit or a checkpoint, a range of lengths and the ways to leave cells open share their work
    /// where they can.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_family<E: From<Error>>(
        &self,
        family: &Family,
        puzzles: impl Iterator<Item = Result<Puzzle, Row>> + Send + 'static,
        workers: &Workers,
        cancel: &Cancel,
        report: impl FnMut(&[Row]) -> Result<(), E>,
    ) -> Result<bool, E> {
        let (skip, family, stop) = (family.skip, family.clone(), cancel.child());
        let sharer = Sharer::new(self, workers, &stop);
        let members = puzzles.flat_map(move |entry| match entry {
            Ok(puzzle) => family.entries(puzzle, sharer.clone()),
            Err(row) => one(Err(row)),
        });
        let ran = self.run(members.skip(skip), workers, cancel, report);
        stop.cancel();
        ran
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

/// Puts the pieces of a puzzle into boxes.
#[derive(Clone)]
struct Boxer {
    puzzle: Puzzle,
    optional: bool,
    leave: bool,
    sharer: Option<Sharer>,
}

impl Boxer {
    fn entries(self, boxes: &Boxes) -> Entries {
        if let Some(runs) = boxes.runs() {
            return Box::new(runs.flat_map(move |run| self.clone().along(run)));
        }
        let Puzzle { name, grid, pieces, .. } = &self.puzzle;
        if self.leave {
            return one(Err(Row::failed(
                name,
                "`all` leaves no room for an open cell; give sizes",
            )));
        } else if *grid != Grid::Cubes {
            return one(Err(Row::failed(name, "`all` knows boxes of cubes only; give sizes")));
        }
        match sets::boxes(pieces) {
            Ok(all) => {
                let sizes = all.iter().map(|it| it[..2 + usize::from(it[2] > 1)].into()).collect();
                self.along(Run { sizes, axis: None })
            }
            Err(error) => one(Err(Row::failed(name, error.to_string()))),
        }
    }

    fn along(self, Run { sizes, axis }: Run) -> Entries {
        if self.leave {
            return Box::new(sizes.into_iter().flat_map(move |size| match self.member(&size) {
                Ok(member) => with_open_cells(Regions::whole(member), self.sharer.as_ref()),
                Err(row) => one(Err(row)),
            }));
        }
        let sweep = || {
            let (sharer, axis) = self.sharer.as_ref().zip(axis).filter(|_| sizes.len() > 2)?;
            Some(sharer.lengths(&self.member(sizes.last()?).ok()?, axis, sizes.len() as u32))
        };
        let mut swept = sweep().unwrap_or_default();
        Box::new(sizes.into_iter().map(move |size| {
            match axis.and_then(|axis| swept.get_mut(size[axis] as usize - 1)?.take()) {
                Some((outcome, time)) => Err(Row { name: self.name(&size), outcome, time }),
                None => self.member(&size),
            }
        }))
    }

    fn member(&self, size: &[u32]) -> Entry {
        let name = self.name(size);
        let cuboid = sizes::cuboid(size).map_err(|error| Row::failed(&name, error.to_string()))?;
        let mut target = cuboid.on(self.puzzle.grid);
        target.cells.iter_mut().for_each(|cell| cell.optional = self.optional);
        Ok(Puzzle { name, target, ..self.puzzle.clone() })
    }

    fn name(&self, size: &[u32]) -> String {
        format!("{} {}", self.puzzle.name, joined(size, "x"))
    }
}

fn with_open_marks(puzzle: Puzzle, sharer: Option<&Sharer>) -> Entries {
    let cause = "the target has no region to leave a cell of; mark each with a digit, such as 1";
    let unmarked = Row::failed(&puzzle.name, cause);
    Regions::of(puzzle).map_or_else(|| one(Err(unmarked)), |it| with_open_cells(it, sharer))
}

fn with_open_cells(regions: Regions, sharer: Option<&Sharer>) -> Entries {
    let counts = sharer.and_then(|sharer| sharer.open_cells(&regions));
    Box::new(regions.ways().map(move |way| {
        let member = regions.member(&way);
        let name = format!("{} {}", member.name, joined(&way, "/"));
        match counts.as_ref().and_then(|counts| counts.outcome(&way, &member)) {
            Some((outcome, time)) => Err(Row { name, outcome, time }),
            None => Ok(Puzzle { name, ..member }),
        }
    }))
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, sign: &str) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(sign)
}
