//! Counts by the definitions, from the puzzle alone. It shares no code with the engine.

use std::collections::BTreeSet;

use quader_engine::{Cell, Freedom, Grid, Packing, Piece, Puzzle, Symmetry};

use crate::geometry::{Point, Turn, is_shift, minus, turns};

type Shape = BTreeSet<(Point, u8)>;
/// Each piece's number with its coloured cells.
pub type Layout = BTreeSet<(usize, Shape)>;

pub fn point(cell: Cell) -> Point {
    [cell.x, cell.y, cell.z]
}

/// `shape` turned and then shifted so that its first cell is the first that shifts can reach in a
/// box at the origin; `None` if the turn does not fit it.
fn at_origin(grid: Grid, shape: &Shape, turn: Turn) -> Option<Shape> {
    let settled = |shape: &Shape| {
        let first = shape.first().unwrap().0;
        let mut spots = (0..180).map(|i| [i % 6, i / 6 % 6, i / 36]);
        shifted(shape, spots.find(|&spot| is_shift(grid, minus(spot, first))).unwrap())
    };
    let turned = settled(shape).into_iter().map(|(at, colour)| Some((turn.of(at)?, colour)));
    Some(settled(&turned.collect::<Option<_>>()?))
}

/// `shape` with its first cell at `first`.
fn shifted(shape: &Shape, first: Point) -> Shape {
    let back = minus(shape.first().unwrap().0, first);
    shape.iter().map(|&(at, colour)| (minus(at, back), colour)).collect()
}

fn shape_of(piece: &Piece) -> Shape {
    piece.cells.iter().map(|cell| (point(cell.at), cell.colour)).collect()
}

fn orientations(grid: Grid, piece: &Piece) -> BTreeSet<Shape> {
    let allowed = turns(grid).iter().filter(|&&turn| match piece.freedom {
        Freedom::Mirror => true,
        Freedom::Rotate => turn.is_rotation(),
        Freedom::OneSided => turn.is_rotation() && turn.keeps_up(),
        _ => turn == Turn::identity(grid),
    });
    allowed.filter_map(|&turn| at_origin(grid, &shape_of(piece), turn)).collect()
}

/// `shape` in the target's box, where that wraps; `None` if it meets itself. The box starts at the origin.
fn wrapped(puzzle: &Puzzle, shape: &Shape) -> Option<Shape> {
    let side =
        |axis: usize| puzzle.target.cells.iter().map(|it| point(it.at)[axis] + 1).max().unwrap();
    let wrap = |at: Point| {
        [0, 1, 2].map(|i| if puzzle.wrap.0[i] { at[i].rem_euclid(side(i)) } else { at[i] })
    };
    let cells: std::collections::BTreeMap<_, _> =
        shape.iter().map(|&(at, mark)| (wrap(at), mark)).collect();
    (cells.len() == shape.len()).then(|| cells.into_iter().collect())
}

pub fn placements(puzzle: &Puzzle, piece: &Piece) -> BTreeSet<Shape> {
    let fits = |shape: &Shape| {
        shape.iter().all(|&(at, colour)| {
            let cell = puzzle.target.cells.iter().find(|cell| point(cell.at) == at);
            cell.is_some_and(|cell| {
                colour == 0
                    || cell.colour == 0
                    || puzzle.colour_fits.contains(&(colour, cell.colour))
            })
        })
    };
    let mut all = BTreeSet::new();
    for shape in orientations(puzzle.grid, piece) {
        let spots = puzzle.target.cells.iter().map(|cell| point(cell.at));
        let spots = spots.filter(|&at| is_shift(puzzle.grid, minus(at, shape.first().unwrap().0)));
        all.extend(spots.filter_map(|at| wrapped(puzzle, &shifted(&shape, at))).filter(fits));
    }
    all.retain(|shape| piece.freedom != Freedom::Fixed || *shape == shape_of(piece));
    all
}

pub struct Oracle<'a> {
    puzzle: &'a Puzzle,
    placements: Vec<BTreeSet<Shape>>,
    pub packings: BTreeSet<Layout>,
    steps_left: u32,
}

impl<'a> Oracle<'a> {
    /// `None` if the puzzle is too much work for a quick test.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let placements = puzzle.pieces.iter().map(|piece| placements(puzzle, piece)).collect();
        let mut oracle = Self { puzzle, placements, packings: BTreeSet::new(), steps_left: 4000 };
        oracle.fill(&mut Vec::new(), &mut BTreeSet::new(), 0)?;
        (oracle.packings.len() <= 300).then_some(oracle)
    }

    fn fill(
        &mut self,
        placed: &mut Vec<(usize, Shape)>,
        decided: &mut BTreeSet<Point>,
        holes: u32,
    ) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let puzzle = self.puzzle;
        let used = |placed: &[(usize, Shape)], piece| {
            placed.iter().filter(|one| one.0 == piece).count() as u32
        };
        let Some(cell) = puzzle.target.cells.iter().find(|cell| !decided.contains(&point(cell.at)))
        else {
            if puzzle
                .pieces
                .iter()
                .enumerate()
                .all(|(index, piece)| used(placed, index) >= piece.min)
            {
                self.packings.insert(placed.iter().cloned().collect());
            }
            return Some(());
        };
        let at = point(cell.at);
        if cell.optional && puzzle.max_holes.is_none_or(|most| holes < most) {
            decided.insert(at);
            self.fill(placed, decided, holes + 1)?;
            decided.remove(&at);
        }
        for piece in (0..puzzle.pieces.len())
            .filter(|&piece| used(placed, piece) < puzzle.pieces[piece].max)
            .collect::<Vec<_>>()
        {
            let fits = |shape: &&Shape| {
                shape.iter().any(|cell| cell.0 == at)
                    && shape.iter().all(|cell| !decided.contains(&cell.0))
            };
            for shape in self.placements[piece].iter().filter(fits).cloned().collect::<Vec<_>>() {
                decided.extend(shape.iter().map(|cell| cell.0));
                placed.push((piece, shape.clone()));
                self.fill(placed, decided, holes)?;
                placed.pop();
                shape.iter().for_each(|cell| _ = decided.remove(&cell.0));
            }
        }
        Some(())
    }

    /// The piece that stands in for `piece` in a mirror image. Entries of one shape pair up with
    /// those of its mirror image in the order of their copies.
    fn twin(&self, piece: usize) -> Option<usize> {
        let (grid, pieces) = (self.puzzle.grid, &self.puzzle.pieces);
        let turns = |piece: &Piece| !matches!(piece.freedom, Freedom::Fixed | Freedom::NoTurn);
        let own = orientations(grid, &pieces[piece]);
        let turned: BTreeSet<Shape> =
            own.iter().filter_map(|shape| at_origin(grid, shape, Turn::mirror(grid))).collect();
        if !turns(&pieces[piece]) || turned == own {
            return Some(piece);
        }
        let entries = |shapes: &BTreeSet<Shape>| {
            let is_entry = |other: &Piece| {
                other.max > 0 && turns(other) && orientations(grid, other) == *shapes
            };
            let mut entries: Vec<usize> =
                (0..pieces.len()).filter(|&other| is_entry(&pieces[other])).collect();
            entries.sort_by_key(|&other| (pieces[other].min, pieces[other].max));
            entries
        };
        entries(&turned).get(entries(&own).iter().position(|&other| other == piece)?).copied()
    }

    /// The packings, grouped into solutions.
    pub fn solutions(&self, symmetry: Symmetry) -> BTreeSet<BTreeSet<Layout>> {
        let puzzle = self.puzzle;
        let target: Shape = puzzle
            .target
            .cells
            .iter()
            .map(|cell| (point(cell.at), 2 * cell.colour + u8::from(cell.optional)))
            .collect();
        let one_sided = puzzle.pieces.iter().any(|piece| piece.freedom == Freedom::OneSided);
        let grid = puzzle.grid;
        let keeps_unturned_pieces = |turn| {
            puzzle.pieces.iter().zip(&self.placements).all(|(piece, placements)| {
                let lying = |turn| at_origin(grid, &shape_of(piece), turn);
                let binds = piece.freedom == Freedom::NoTurn && piece.max > 0;
                !binds || placements.is_empty() || lying(turn) == lying(Turn::identity(grid))
            })
        };
        let allowed = turns(grid).iter().copied().filter(|&turn| match symmetry {
            Symmetry::None => turn == Turn::identity(grid),
            Symmetry::Rotation => turn.is_rotation(),
            _ => true,
        });
        // Only differences between balls need turn onto the grid.
        let first = target.first().unwrap().0;
        let pivot = if grid == Grid::Spheres { first } else { [0; 3] };
        let moved = |shape: &Shape, turn: Turn, back| -> Option<Shape> {
            let cells = shape
                .iter()
                .map(|&(at, mark)| Some((minus(turn.of(minus(at, pivot))?, back), mark)));
            wrapped(puzzle, &cells.collect::<Option<_>>()?)
        };
        // A turn must keep each pair of cells that are one and the same.
        let keeps_seams = |turn: Turn| {
            let is_one = |a: Point, b: Point| wrapped(puzzle, &[(a, 0), (b, 1)].into()).is_none();
            let steps = (0..3).flat_map(|axis| {
                (1..7).map(move |far| [0, 1, 2].map(|i| far * i32::from(i == axis)))
            });
            steps
                .filter(|&step| is_one([0; 3], step))
                .all(|step| is_one([0; 3], turn.of(step).unwrap()))
        };
        let mut moves = Vec::new();
        for turn in allowed.filter(|turn| !one_sided || turn.keeps_up()) {
            if puzzle.wrap.is_some() && symmetry != Symmetry::None {
                let backs = target.iter().map(|cell| minus(turn.of(first).unwrap(), cell.0));
                let keeps = |&back: &Point| moved(&target, turn, back).as_ref() == Some(&target);
                let is_usable = keeps_seams(turn) && keeps_unturned_pieces(turn);
                moves.extend(backs.filter(keeps).filter(|_| is_usable).map(|back| (turn, back)));
                continue;
            }
            let Some(turned) = moved(&target, turn, [0; 3]) else { continue };
            let back = minus(turned.first().unwrap().0, first);
            if is_shift(grid, back)
                && shifted(&turned, first) == target
                && keeps_unturned_pieces(turn)
            {
                moves.push((turn, back));
            }
        }
        let twins: Vec<_> = (0..puzzle.pieces.len()).map(|piece| self.twin(piece)).collect();
        let images = |packing: &Layout| {
            let images = moves.iter().filter_map(|&(turn, back)| {
                let stand_in =
                    |piece: usize| if turn.is_rotation() { Some(piece) } else { twins[piece] };
                packing
                    .iter()
                    .map(|(piece, shape)| Some((stand_in(*piece)?, moved(shape, turn, back)?)))
                    .collect()
            });
            images.filter(|image| self.packings.contains(image)).collect()
        };
        let mut solutions: BTreeSet<BTreeSet<Layout>> = BTreeSet::new();
        for packing in &self.packings {
            if !solutions.iter().any(|solution| solution.contains(packing)) {
                solutions.insert(images(packing));
            }
        }
        solutions
    }
}

pub fn layout(puzzle: &Puzzle, packing: &Packing) -> Layout {
    let coloured = packing.placed.iter().map(|placed| {
        let colours = puzzle.pieces[placed.piece].cells.iter().map(|cell| cell.colour);
        (placed.piece, placed.cells.iter().map(|&cell| point(cell)).zip(colours).collect())
    });
    coloured.collect()
}
