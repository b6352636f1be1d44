//! The puzzles that one puzzle gives with other boxes, open cells or a choice of its pieces.

use super::leave::Regions;
use super::sets;
use super::sizes::{self, Boxes, Run};
use crate::{Freedom, Grid, Piece, Puzzle, Unusable};

type Members = Box<dyn Iterator<Item = Member> + Send>;

/// The next thing that a family has to count.
pub enum Member {
    /// A puzzle, or the reason why this row has none.
    Row(Result<Puzzle, Unusable>),
    /// One search may serve the rows that follow.
    Shared(Shared),
}

/// Rows that differ little.
pub enum Shared {
    /// Boxes of one cross-section.
    Lengths {
        /// The last of them.
        longest: Puzzle,
        /// The axis along which they differ.
        axis: usize,
        /// The length of each.
        lengths: Vec<u32>,
    },
    /// Each way to leave cells open.
    OpenCells(Regions),
}

/// How to vary a puzzle. The default varies nothing.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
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
}

impl Family {
    /// For each choice of pieces, each target. Where there is none, a row says why.
    pub fn members(&self, puzzle: Puzzle) -> Box<dyn Iterator<Item = Member> + Send> {
        let Self { choose, boxes, leave, optional } = self.clone();
        let name = puzzle.name.clone();
        if let Some(cause) = self.lack(&puzzle) {
            return unusable(name, cause);
        }
        let members = choices(puzzle, choose).flat_map(move |member| match member {
            Member::Row(Ok(puzzle)) if !boxes.is_empty() => {
                let boxer = Boxer { puzzle, optional, leave };
                Box::new(boxes.clone().into_iter().flat_map(move |it| boxer.clone().members(&it)))
            }
            Member::Row(Ok(mut puzzle)) => {
                puzzle.target.cells.iter_mut().for_each(|cell| cell.optional |= optional);
                if leave { with_open_marks(puzzle) } else { one(Member::Row(Ok(puzzle))) }
            }
            other => one(other),
        });
        or_else(members, name, "no box has both the pieces' volume and room for each".into())
    }

    fn lack(&self, puzzle: &Puzzle) -> Option<&'static str> {
        if puzzle.exact_cover.is_some() {
            (self.varies() || self.optional)
                .then_some("an exact cover has no pieces or cells to vary")
        } else if puzzle.pieces.is_empty() {
            Some("it has no pieces")
        } else {
            let is_bare = puzzle.target.cells.is_empty() && self.boxes.is_empty();
            is_bare.then_some("the target has no cells")
        }
    }

    /// Whether a puzzle gives other rows than itself.
    pub fn varies(&self) -> bool {
        self.choose.is_some() || !self.boxes.is_empty() || self.leave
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

fn one(member: Member) -> Members {
    Box::new(std::iter::once(member))
}

fn unusable(name: impl Into<String>, cause: impl Into<String>) -> Members {
    one(Member::Row(Err(Unusable::new(name, cause))))
}

/// `members`, or a row that says why there are none.
fn or_else(
    mut members: impl Iterator<Item = Member> + Send + 'static,
    name: String,
    cause: String,
) -> Members {
    Box::new(members.next().map_or_else(|| unusable(name, cause), one).chain(members))
}

fn choices(mut puzzle: Puzzle, wanted: Option<u32>) -> Members {
    let Some(wanted) = wanted else { return one(Member::Row(Ok(puzzle))) };
    let whole = puzzle.name.clone();
    let choices = sets::choices(std::mem::take(&mut puzzle.pieces), wanted).map(move |pieces| {
        let name = |piece: &Piece| match piece.max {
            1 => piece.name.clone(),
            copies => format!("{}*{copies}", piece.name),
        };
        let chosen = pieces.iter().filter(|piece| piece.freedom != Freedom::Fixed);
        let name = format!("{} {}", puzzle.name, joined(chosen.map(name), "+"));
        Member::Row(Ok(Puzzle { name, pieces, ..puzzle.clone() }))
    });
    or_else(choices, whole, format!("it has fewer than {wanted} pieces to choose"))
}

/// Puts the pieces of a puzzle into boxes.
#[derive(Clone)]
struct Boxer {
    puzzle: Puzzle,
    optional: bool,
    leave: bool,
}

impl Boxer {
    fn members(self, boxes: &Boxes) -> Members {
        if let Some(runs) = boxes.runs() {
            return Box::new(runs.flat_map(move |run| self.clone().along(run)));
        }
        let (Puzzle { name, grid, pieces, .. }, word) = (&self.puzzle, &boxes.text);
        if self.leave {
            return unusable(name, format!("`{word}` leaves no room for an open cell; give sizes"));
        } else if *grid != Grid::Cubes {
            return unusable(name, format!("`{word}` knows boxes of cubes only; give sizes"));
        } else if self.puzzle.wrap.is_some() {
            // The order of the sides would matter, and a piece may wind around a box too small for it.
            return unusable(name, format!("`{word}` knows no boxes that wrap; give sizes"));
        }
        match sets::boxes(pieces) {
            Ok(all) => {
                let wanted = all.iter().filter(|size| word == "all" || size[2] == 1);
                let sizes = wanted.map(|it| it[..2 + usize::from(it[2] > 1)].into()).collect();
                self.along(Run { sizes, axis: None })
            }
            Err(error) => unusable(name, error.to_string()),
        }
    }

    fn along(self, Run { sizes, axis }: Run) -> Members {
        let shared = axis.filter(|_| sizes.len() > 2 && !self.leave).and_then(|axis| {
            let (longest, lengths) =
                (self.member(sizes.last()?).ok()?, sizes.iter().map(|it| it[axis]));
            Some(Member::Shared(Shared::Lengths { longest, axis, lengths: lengths.collect() }))
        });
        let rows = sizes.into_iter().flat_map(move |size| match self.member(&size) {
            Ok(member) if self.leave => {
                refusal_to_leave(&member).unwrap_or_else(|| with_open_cells(Regions::whole(member)))
            }
            row => one(Member::Row(row)),
        });
        Box::new(shared.into_iter().chain(rows))
    }

    fn member(&self, size: &[u32]) -> Result<Puzzle, Unusable> {
        let name = format!("{} {}", self.puzzle.name, joined(size, "x"));
        let cuboid =
            sizes::cuboid(size).map_err(|error| Unusable::new(&name, error.to_string()))?;
        let mut target = cuboid.on(self.puzzle.grid);
        target.cells.iter_mut().for_each(|cell| cell.optional = self.optional);
        Ok(Puzzle { name, target, ..self.puzzle.clone() })
    }
}

fn with_open_marks(puzzle: Puzzle) -> Members {
    let cause = "the target has no region to leave a cell of; mark each with a digit, such as 1";
    let name = puzzle.name.clone();
    refusal_to_leave(&puzzle).unwrap_or_else(|| {
        Regions::of(puzzle).map_or_else(|| unusable(name, cause), with_open_cells)
    })
}

/// Without a cell, the target's box might shrink, and with it the way around.
fn refusal_to_leave(puzzle: &Puzzle) -> Option<Members> {
    let refusal = puzzle.require_edges("leaving cells open").err()?;
    Some(unusable(puzzle.name.clone(), refusal.to_string()))
}

fn with_open_cells(regions: Regions) -> Members {
    let shared = one(Member::Shared(Shared::OpenCells(regions.clone())));
    Box::new(shared.chain(regions.ways().map(move |way| Member::Row(Ok(regions.member(&way))))))
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, sign: &str) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(sign)
}
