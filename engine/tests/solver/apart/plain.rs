//! Take-apart straight from its definition, cell by cell: a search of all subsets, and a replay.

use std::collections::{BTreeSet, VecDeque};

use quader_engine::Cell;
use quader_engine::apart::Separation;
use rustc_hash::{FxHashMap, FxHashSet};

/// The cells of each piece.
pub type Assembly = Vec<Vec<Cell>>;

/// How pieces slide on a grid.
pub struct Slides {
    pub steps: &'static [[i32; 3]],
    /// The cell that a cell passes through on a step, or its goal if there is none.
    pub through: fn(Cell, Cell) -> Cell,
}

pub const CUBES: Slides = Slides {
    steps: &[[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
    through: |cell, step| cell + step,
};

/// A triangle whose coordinates have an even sum has its flat side towards lower `y`.
#[rustfmt::skip]
pub const PRISMS: Slides = Slides {
    steps: &[[2, 0, 0], [-2, 0, 0], [1, 1, 0], [-1, -1, 0], [-1, 1, 0], [1, -1, 0], [0, 0, 1], [0, 0, -1]],
    through: |cell, Cell { x, y, z }| match y {
        0 => cell + Cell::new(x / 2, 0, z),
        _ if ((cell.x + cell.y) % 2 == 0) == (y < 0) => cell + Cell::new(0, y, 0),
        _ => cell + Cell::new(x, 0, 0),
    },
};

fn shifted(assembly: &Assembly, movers: &[usize], step: Cell, steps: i32) -> Assembly {
    let mut assembly = assembly.clone();
    let shift = Cell::new(step.x * steps, step.y * steps, step.z * steps);
    for &piece in movers {
        assembly[piece].iter_mut().for_each(|cell| *cell = *cell + shift);
    }
    assembly
}

pub fn subset(assembly: &Assembly, pieces: &[usize]) -> Assembly {
    pieces.iter().map(|&piece| assembly[piece].clone()).collect()
}

/// Every set of fewer than `count` pieces, but the empty one.
pub fn subsets(count: usize) -> impl Iterator<Item = Vec<usize>> {
    (1..(1 << count) - 1).map(move |set| (0..count).filter(|piece| set >> piece & 1 == 1).collect())
}

/// The pieces of one part, by their cells.
struct Scene {
    owners: FxHashMap<Cell, usize>,
    /// After this many steps a piece is past everything.
    width: i32,
}

impl Scene {
    fn new(assembly: &Assembly, part: impl IntoIterator<Item = usize>) -> Self {
        let cells = |piece: usize| assembly[piece].iter().map(move |&cell| (cell, piece));
        let owners: FxHashMap<_, _> = part.into_iter().flat_map(cells).collect();
        let numbers = || owners.keys().flat_map(|cell| [cell.x, cell.y, cell.z]);
        Self { width: numbers().max().unwrap() - numbers().min().unwrap() + 1, owners }
    }
}

impl Slides {
    /// How many steps `movers` can go in `scene`; `None` if for ever.
    fn room(
        &self,
        assembly: &Assembly,
        scene: &Scene,
        movers: &[usize],
        step: Cell,
    ) -> Option<i32> {
        let taken = |cell| scene.owners.get(&cell).is_some_and(|owner| !movers.contains(owner));
        (0..scene.width).find(|&done| {
            let shift = Cell::new(step.x * done, step.y * done, step.z * done);
            let mut cells = movers.iter().flat_map(|&piece| &assembly[piece]).map(|&at| at + shift);
            cells.any(|cell| taken(cell + step) || taken((self.through)(cell, step)))
        })
    }

    /// The level, if the assembly comes apart completely.
    pub fn level(&self, start: &Assembly) -> Option<u32> {
        let count = start.len();
        let key =
            |state: &Assembly| state.iter().map(|cells| cells[0] - state[0][0]).collect::<Vec<_>>();
        let mut seen = FxHashSet::from_iter([key(start)]);
        let mut queue = VecDeque::from([(start.clone(), 1)]);
        while let Some((state, level)) = queue.pop_front() {
            let scene = Scene::new(&state, 0..count);
            for (movers, &step) in subsets(count)
                .flat_map(|set| self.steps.iter().map(move |step| (set.clone(), step)))
            {
                let Some(room) = self.room(&state, &scene, &movers, step.into()) else {
                    let rest: Vec<_> = (0..count).filter(|piece| !movers.contains(piece)).collect();
                    let ends = |part: &[usize]| {
                        part.len() == 1 || self.level(&subset(&state, part)).is_some()
                    };
                    return (ends(&movers) && ends(&rest)).then_some(level);
                };
                let next = (1..=room).map(|steps| shifted(&state, &movers, step.into(), steps));
                queue.extend(
                    next.filter(|next| seen.insert(key(next))).map(|next| (next, level + 1)),
                );
            }
        }
        None
    }

    /// Follows the moves and returns the parts that remain. Panics if one cannot be made.
    pub fn replay(&self, start: &Assembly, separation: &Separation) -> BTreeSet<Vec<usize>> {
        let mut state = start.clone();
        let mut parts = BTreeSet::from([(0..start.len()).collect::<Vec<_>>()]);
        for (within, slide) in separation.all_moves() {
            let (movers, rest): (Vec<_>, Vec<_>) =
                within.pieces.iter().partition(|piece| slide.pieces.contains(piece));
            assert!(parts.contains(&within.pieces), "{:?} is not a part", within.pieces);
            assert!(movers == slide.pieces && !movers.is_empty() && !rest.is_empty(), "{slide:?}");
            assert!(self.steps.iter().any(|&step| slide.step == step.into()), "{slide:?}");
            let room =
                self.room(&state, &Scene::new(&state, within.pieces.clone()), &movers, slide.step);
            if let Some(distance) = slide.distance {
                assert!(
                    distance > 0 && room.is_none_or(|room| distance <= room as u32),
                    "{slide:?}"
                );
                state = shifted(&state, &movers, slide.step, distance as i32);
            } else {
                assert_eq!(room, None, "{slide:?}");
                parts.remove(&within.pieces);
                parts.extend([movers, rest]);
            }
        }
        parts
    }

    /// Whether `piece` can slide for ever by `step` past the pieces `present`.
    pub fn is_free(
        &self,
        assembly: &Assembly,
        present: &[usize],
        piece: usize,
        step: Cell,
    ) -> bool {
        let scene = Scene::new(assembly, present.iter().copied().chain([piece]));
        self.room(assembly, &scene, &[piece], step).is_none()
    }
}
