//! A tray or an open box that the target stands in.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use anyhow::{Result, ensure};
use quader_model::{Grid, Puzzle};

use super::mesh::Mesh;
use crate::pose::Pose;
use crate::solid::{Block, extent};
use crate::vector::{Key, TINY, Vector, edges};

/// The thickness of the walls and the floor, in cells.
const WALL: f64 = 0.2;
/// The height of a tray's rim, in cells: low enough to grip a flat piece.
const RIM: f64 = 0.6;
/// With more play, in cells, the walls on both sides of a narrow notch would run into each other.
const WIDEST_GAP: f64 = 0.15;
/// The corners of the polygon round a ball.
const ROUND: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// A low rim round the bottom layer.
    Tray,
    /// Walls as high as the target.
    Box,
}

/// A polygon on the floor, anticlockwise from above.
type Tile = Vec<Vector>;

impl Holder {
    pub(super) fn name(self) -> &'static str {
        if self == Self::Tray { "tray" } else { "box" }
    }

    /// `gap` is in cells. The walls stand half of it away from the target.
    pub(super) fn around(self, puzzle: &Puzzle, gap: f64) -> Result<Mesh> {
        let name = self.name();
        ensure!(!puzzle.target.cells.is_empty(), "a {name} needs a target; give one with --box");
        ensure!(gap <= WIDEST_GAP, "a {name} needs a gap of at most {WIDEST_GAP} cells");
        let cells: Vec<_> = puzzle.target.cells.iter().map(|cell| cell.at).collect();
        let pose = Pose::as_given(puzzle.grid, &cells).mirrored();
        let mut blocks: Vec<_> = cells.iter().map(|&cell| pose.block(cell, 0)).collect();
        let [floor, top] = extent(&blocks, Vector::UP);
        let height = if self == Self::Tray { RIM.min(top - floor) } else { top - floor };
        blocks.retain(|block| extent([block], Vector::UP)[0] < floor + height - TINY);
        let tiles = match puzzle.grid {
            Grid::Spheres | Grid::Rhombic | Grid::TetraOcta => vec![hull(&blocks)],
            _ => footprint(&pose, blocks),
        };
        Ok(walled(&tiles, gap / 2.0, height))
    }
}

/// The floor under `tiles` and a wall round them, `play` away.
fn walled(tiles: &[Tile], play: f64, height: f64) -> Mesh {
    let border = border(tiles);
    let normal = |[from, to]: [Vector; 2]| (to - from).cross(Vector::UP).unit();
    // How a corner moves as the edges on both sides of it move out by one.
    let mitres: BTreeMap<Key, Vector> = (border.values().flatten())
        .map(|&edge| {
            let (before, after) = (normal(edge), normal(border[&edge[1].key()][0]));
            (edge[1].key(), (before + after) * (1.0 + before.dot(after)).recip())
        })
        .collect();
    let moved = |point: Vector, [out, up]: [f64; 2]| {
        point + mitres.get(&point.key()).copied().unwrap_or_default() * out + Vector::UP * up
    };
    // A cut through the wall, from the top of the floor round to its underside.
    let (outer, top) = (play + WALL, WALL + height);
    let profile = [[play, WALL], [play, top], [outer, top], [outer, 0.0], [play, 0.0]];

    let mut mesh = Mesh::default();
    for tile in tiles {
        for (at, outwards) in [(profile[0], Vector::UP), (profile[4], -Vector::UP)] {
            mesh.add(&Vec::from_iter(tile.iter().map(|&point| moved(point, at))), outwards);
        }
    }
    for &[from, to] in border.values().flatten() {
        let out = normal([from, to]);
        for (cut, outwards) in profile.windows(2).zip([-out, Vector::UP, out, -Vector::UP]) {
            let corners = [(from, cut[0]), (to, cut[0]), (to, cut[1]), (from, cut[1])];
            mesh.add(&corners.map(|(point, at)| moved(point, at)), outwards);
        }
    }
    mesh
}

/// The edges that only one tile has, by where they start.
fn border(tiles: &[Tile]) -> BTreeMap<Key, Vec<[Vector; 2]>> {
    let mut single = BTreeMap::new();
    for [from, to] in tiles.iter().flat_map(|tile| edges(tile)) {
        if single.remove(&[to.key(), from.key()]).is_none() {
            single.insert([from.key(), to.key()], [from, to]);
        }
    }
    let mut border: BTreeMap<_, Vec<_>> = BTreeMap::new();
    single.into_iter().for_each(|([from, _], edge)| border.entry(from).or_default().push(edge));
    border
}

/// The columns that upright cells stand in. Where two touch only at a corner, the walls would
/// cross, so the columns beside that corner are added.
fn footprint(pose: &Pose, mut blocks: Vec<Block>) -> Vec<Tile> {
    let mut columns = BTreeMap::new();
    loop {
        columns.extend(blocks.drain(..).map(|block| (block.at.off(Vector::UP).key(), block)));
        let tiles: Vec<_> =
            columns.values().map(|block| hull(std::slice::from_ref(block))).collect();
        let border = border(&tiles);
        for block in columns.values() {
            let is_pinch = |corner: &Vector| {
                border
                    .get(&(block.at + *corner).off(Vector::UP).key())
                    .is_some_and(|it| it.len() > 1)
            };
            let beside = block.solid.sides.iter().filter(|side| side.corners.iter().any(is_pinch));
            let beside = beside.map(|side| pose.block(block.cell + side.step, 0));
            blocks.extend(beside.filter(|it| !columns.contains_key(&it.at.off(Vector::UP).key())));
        }
        if blocks.is_empty() {
            return tiles;
        }
    }
}

/// The smallest convex polygon round the shadow of `blocks`.
fn hull(blocks: &[Block]) -> Tile {
    let mut points = Vec::new();
    for Block { at, solid, .. } in blocks {
        let round = (0..if solid.is_ball() { ROUND } else { 0 }).map(|step| {
            let (sine, cosine) = (TAU * (f64::from(step) + 0.5) / f64::from(ROUND)).sin_cos();
            Vector([cosine, sine, 0.0]) * (solid.radius / (PI / f64::from(ROUND)).cos())
        });
        points.extend(solid.corners().chain(round).map(|corner| (*at + corner).off(Vector::UP)));
    }
    points.sort_by_key(|point| point.key());
    points.dedup_by_key(|point| point.key());
    // Andrew's monotone chain: one side on the way there, the other on the way back.
    let mut hull: Tile = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if (b - a).cross(point - a).dot(Vector::UP) < TINY)
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
