//! The pieces in each of their orientations, as the search for turns needs them.

use quader_model::moves::QuarterTurn;
use rustc_hash::FxHashMap;

use crate::apart::shapes::{Body, ShapeId, Shapes};
use crate::grid::Bounds;
use crate::{Cell, ThinSides};

/// Lengths of a [`Strip`] in one cell.
pub const UNIT: i32 = 1000;

/// The plane and the sense of a turn, which takes axis `from` into axis `to`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Plane {
    pub from: usize,
    pub to: usize,
}

impl Plane {
    pub fn all() -> impl Iterator<Item = Self> {
        [[0, 1], [1, 0], [1, 2], [2, 1], [2, 0], [0, 2]]
            .into_iter()
            .map(|[from, to]| Self { from, to })
    }

    pub fn normal(self) -> usize {
        3 - self.from - self.to
    }

    /// The turn about the point that is half of `twice`, as yet without a path.
    pub fn about(self, twice: Cell) -> QuarterTurn {
        let [from, to] = [self.from, self.to].map(|axis| Cell::along(axis, 1));
        QuarterTurn {
            from,
            to,
            pivot: twice.axes().map(|it| f64::from(it) / 2.0),
            path: Vec::new(),
        }
    }
}

/// A row of cells in one layer, as far as thin walls leave it. The layer counts cells, and the
/// rest [`UNIT`]s.
#[derive(Clone, Copy)]
pub struct Strip {
    pub layer: i32,
    pub low: [i32; 3],
    pub high: [i32; 3],
}

/// What tells one form from another. The lowest corner of its cells is the origin.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outline {
    cells: Vec<Cell>,
    thin: Vec<Cell>,
    /// In [`UNIT`]s, rounded down, so that no wall is taken as thinner than it is.
    loss: i32,
}

pub struct Form {
    outline: Outline,
    pub size: Cell,
    /// For each cell, the [`face`]s that are whole, and so stop whatever touches them.
    pub faces: FxHashMap<Cell, u8>,
    /// For each axis, the rows that cover the layers across it.
    pub strips: [Vec<Strip>; 3],
}

/// A number for the face of a cell on the high or the low side of `axis`.
pub fn face(axis: usize, is_high: bool) -> usize {
    2 * axis + usize::from(is_high)
}

pub fn step_through(face: usize) -> Cell {
    Cell::along(face / 2, if face % 2 == 1 { 1 } else { -1 })
}

impl Form {
    fn new(outline: Outline) -> Self {
        let last = Bounds::of(outline.cells.iter().copied()).high;
        let whole_faces = |&cell: &Cell| {
            let mut cuts =
                outline.thin.iter().filter(|&&out| cell.dot(out) == last.dot(out).max(0));
            let faces = match (cuts.next(), cuts.next()) {
                (None, _) => 0x3f,
                (Some(&out), None) => {
                    (0..6).map(|it| u8::from(step_through(it) == out * -1) << it).sum()
                }
                _ => 0,
            };
            (cell, faces)
        };
        let faces = outline.cells.iter().map(whole_faces).collect();
        let mut form =
            Self { outline, size: last + Cell::new(1, 1, 1), faces, strips: Default::default() };
        form.strips = [0, 1, 2].map(|normal| form.strips_across(normal));
        form
    }

    fn strips_across(&self, normal: usize) -> Vec<Strip> {
        let has = |cell: Cell| self.faces.contains_key(&cell);
        let steps = [1, 2].map(|by| Cell::along((normal + by) % 3, 1));
        let end = |cell: Cell, axis: usize, sign: i32| {
            let (out, last) = (Cell::along(axis, sign), self.size - Cell::new(1, 1, 1));
            let is_cut = self.outline.thin.contains(&out) && cell.dot(out) == last.dot(out).max(0);
            cell.axes()[axis] * UNIT
                + sign * (UNIT / 2 - if is_cut { self.outline.loss } else { 0 })
        };
        let strip = |first: Cell, last: Cell| Strip {
            layer: first.axes()[normal],
            low: [0, 1, 2].map(|axis| end(first, axis, -1)),
            high: [0, 1, 2].map(|axis| end(last, axis, 1)),
        };
        let mut strips = Vec::new();
        for &cell in &self.outline.cells {
            if steps.iter().all(|&step| !has(cell - step) && !has(cell + step)) {
                strips.push(strip(cell, cell));
            }
            for step in steps.into_iter().filter(|&step| !has(cell - step)) {
                let row = (1..).map(|far| cell + step * far).take_while(|&next| has(next));
                strips.extend(row.last().map(|last| strip(cell, last)));
            }
        }
        strips
    }

    pub fn cells(&self) -> &[Cell] {
        &self.outline.cells
    }
}

/// A form for each of the [`Shapes`], which get theirs from here alone.
#[derive(Default)]
pub struct Forms {
    all: Vec<Form>,
    known: FxHashMap<Outline, ShapeId>,
    /// What a turn about the origin makes of a form, and where that then lies.
    turned: FxHashMap<(ShapeId, Plane), (ShapeId, Cell)>,
}

impl Forms {
    pub fn of(&self, body: &Body) -> &Form {
        &self.all[body.shape.0 as usize]
    }

    /// The cells of all forms, which is a measure of their memory.
    pub fn cells(&self) -> usize {
        self.all.iter().map(|form| form.cells().len()).sum()
    }

    pub fn body(
        &mut self,
        shapes: &mut Shapes,
        piece: usize,
        cells: &[Cell],
        thin: ThinSides,
    ) -> Body {
        let loss = (thin.loss * f64::from(UNIT) + 1e-6) as i32;
        let (shape, at) =
            self.add(shapes, Outline { cells: cells.into(), thin: thin.outwards, loss });
        Body { shape, at: at.into(), piece: piece as u32 }
    }

    /// `body` after a turn about the point that is half of `twice`.
    pub fn turn(&mut self, shapes: &mut Shapes, body: Body, plane: Plane, twice: Cell) -> Body {
        let turn = plane.about(twice);
        let (shape, corner) = self.turned.get(&(body.shape, plane)).copied().unwrap_or_else(|| {
            let mut outline = self.of(&body).outline.clone();
            outline.cells.iter_mut().chain(&mut outline.thin).for_each(|it| *it = turn.turned(*it));
            let turned = self.add(shapes, outline);
            self.turned.insert((body.shape, plane), turned);
            turned
        });
        Body { shape, at: (turn.apply(body.at.into()) + corner).into(), ..body }
    }

    fn add(&mut self, shapes: &mut Shapes, mut outline: Outline) -> (ShapeId, Cell) {
        let corner = Bounds::of(outline.cells.iter().copied()).low;
        outline.cells.iter_mut().for_each(|cell| *cell = *cell - corner);
        outline.cells.sort_unstable();
        outline.thin.sort_unstable();
        let shape = *self.known.entry(outline).or_insert_with_key(|outline| {
            self.all.push(Form::new(outline.clone()));
            shapes.add(&outline.cells)
        });
        (shape, corner)
    }
}
