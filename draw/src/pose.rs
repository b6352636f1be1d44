//! How a shape is turned for a picture, in which `x` runs right, `y` to the front and `z` up.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use quader_model::grid::{self, Bounds};
use quader_model::{Cell, Colour, Grid};

use crate::solid::{Block, Side, Solid, extent};
use crate::vector::{TINY, Vector, range};

/// A face that looks down more steeply than this needs support in a print: the sine of 46°.
const OVERHANG: f64 = 0.72;

/// Turns cells into blocks.
pub struct Pose {
    grid: Grid,
    /// The picture's axes in the grid's space.
    axes: [Vector; 3],
    /// Whether a shape that rests so has faces or balls in mid-air.
    pub overhangs: bool,
    /// By the home of their cells.
    solids: RefCell<HashMap<Cell, Rc<Solid>>>,
}

impl Pose {
    fn new(grid: Grid, axes: [Vector; 3]) -> Self {
        Self { grid, axes, overhangs: false, solids: RefCell::default() }
    }

    /// With the grid's own axes.
    pub fn upright(grid: Grid) -> Self {
        Self::new(grid, [Vector::RIGHT, Vector::FRONT, Vector::UP])
    }

    /// As the cells were given; but a flat shape on its edge is laid down, and balls rest.
    pub fn as_given(grid: Grid, cells: &[Cell]) -> Self {
        let [x, y, z] = [Vector::RIGHT, Vector::FRONT, Vector::UP];
        match (grid, Bounds::of(cells.iter().copied()).size()) {
            (Grid::Spheres, _) => Self::resting(grid, cells),
            (Grid::Cubes, Cell { y: 1, z: 2.., .. }) => Self::new(grid, [x, z, y]),
            (Grid::Cubes, Cell { x: 1, z: 2.., .. }) => Self::new(grid, [y, z, x]),
            _ => Self::new(grid, [x, y, z]),
        }
    }

    /// Rotated to lie on a table: with the fewest overhanging faces or raised balls, then lowest.
    pub fn resting(grid: Grid, cells: &[Cell]) -> Self {
        let given = Self::upright(grid);
        let blocks: Vec<_> = cells.iter().map(|&cell| given.block(cell, 0)).collect();
        if grid.is_flat() || cells.is_empty() {
            return given;
        }
        let own: HashSet<_> = cells.iter().collect();
        let badness = |&up: &Vector| {
            let [floor, top] = extent(&blocks, up);
            let (mut standing, mut hanging) = (0, 0);
            for Block { cell, at, solid, .. } in &blocks {
                let open = |side: &&Side| !own.contains(&(*cell + side.step));
                let below = solid.sides.iter().filter(|side| side.normal.dot(up) < -OVERHANG);
                let soles = below.filter(open).map(|side| side.centre.dot(up));
                for sole in soles.chain(solid.is_ball().then_some(-solid.radius)) {
                    let stands = at.dot(up) + sole - floor < TINY;
                    *(if stands { &mut standing } else { &mut hanging }) += 1;
                }
            }
            (standing == 0, hanging, rounded(top - floor))
        };
        let (ups, rights) = directions(&blocks);
        let up = ups.into_iter().min_by_key(badness).unwrap_or(Vector::UP);

        let area = |&right: &Vector| {
            let side = |axis| range(blocks.iter().map(|block| block.at.dot(axis)));
            let [[left, right], [back, front]] = [right, up.cross(right)].map(side);
            rounded((right - left + 1.0) * (front - back + 1.0))
        };
        let level = rights.into_iter().filter(|right| right.dot(up).abs() < TINY);
        let right = level.min_by_key(area).unwrap_or(Vector::RIGHT);
        Self { overhangs: badness(&up).1 > 0, ..Self::new(grid, [right, up.cross(right), up]) }
    }

    /// The mirror image, with front and back exchanged.
    pub fn mirrored(self) -> Self {
        let [right, front, up] = self.axes;
        Self::new(self.grid, [right, -front, up])
    }

    /// Half a turn further about the vertical.
    pub fn turned_round(&self) -> Self {
        let [right, front, up] = self.axes;
        Self::new(self.grid, [-right, -front, up])
    }

    pub fn block(&self, cell: Cell, colour: Colour) -> Block {
        let home = self.grid.home(cell);
        let mut solids = self.solids.borrow_mut();
        let solid = solids.entry(home).or_insert_with(|| Rc::new(self.solid(home))).clone();
        Block { cell, at: self.centre(cell), solid, colour }
    }

    /// How far a shift of the grid moves a shape.
    pub fn shift(&self, shift: Cell) -> Vector {
        self.centre(shift) - self.centre(Cell::default())
    }

    fn centre(&self, cell: Cell) -> Vector {
        self.turned(self.grid.centre(cell))
    }

    fn turned(&self, point: [f64; 3]) -> Vector {
        Vector(self.axes.map(|axis| axis.dot(Vector(point)) + 0.0))
    }

    fn solid(&self, cell: Cell) -> Solid {
        let centre = self.centre(cell);
        let towards = |neighbour| self.centre(neighbour) - centre;
        match self.grid.solid(cell) {
            grid::Solid::Ball { radius, .. } => {
                let links = self.grid.neighbours(cell).into_iter().map(towards).collect();
                Solid { sides: Vec::new(), links, radius }
            }
            grid::Solid::Polyhedron(faces) => {
                let side = |grid::Face { corners, neighbour }| {
                    let corners = corners.into_iter().map(|corner| self.turned(corner) - centre);
                    Side::new(corners.collect(), towards(neighbour), neighbour - cell)
                };
                let sides: Vec<Side> = faces.into_iter().map(side).collect();
                let corners = sides.iter().flat_map(|side| &side.corners);
                let radius = range(corners.map(|corner| corner.length()))[1];
                Solid { sides, links: Vec::new(), radius }
            }
        }
    }
}

/// The directions that may point up, and those that may point right, the plainest first.
fn directions(blocks: &[Block]) -> (Vec<Vector>, Vec<Vector>) {
    let mut solids: Vec<_> = blocks.iter().map(|block| &block.solid).collect();
    let mut seen = HashSet::new();
    solids.retain(|solid| seen.insert(Rc::as_ptr(solid)));
    let (mut ups, mut rights) = (vec![Vector::UP], Vec::new());
    for solid in solids {
        for side in &solid.sides {
            ups.push(-side.normal);
            rights.extend([Vector::RIGHT, (side.corners[1] - side.corners[0]).unit()]);
        }
        // Any two rows of balls span a layer.
        for &link in &solid.links {
            let normals = solid.links.iter().map(|&other| link.cross(other));
            ups.extend(normals.filter(|normal| normal.length() > TINY).map(Vector::unit));
            rights.push(link);
        }
    }
    let mut seen = HashSet::new();
    ups.retain(|up| seen.insert(up.key()));
    // Of equally good ways, these are the ones that the terminal shows.
    ups.sort_by_key(|up| up.0[0] < -TINY);
    rights.sort_by_key(|right| [-right.0[0], right.0[2].abs(), right.0[1]].map(rounded));
    rights.dedup_by_key(|right| right.key());
    (ups, rights)
}

fn rounded(value: f64) -> i64 {
    (value * 1e4).round() as i64
}
