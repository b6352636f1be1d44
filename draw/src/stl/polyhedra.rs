//! The surface of a piece whose cells are polyhedra, with play and bevelled edges.
//!
//! Each cell shrinks to a core, whose edges are bevelled. That opens a joint at each face, edge
//! and corner of the grid, and a joint is filled if all the cells around it belong to the piece.
//! Every corner of every face of a core is then a corner of up to five polygons of the surface.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};

use super::mesh::Mesh;
use crate::solid::{Block, Side, Solid};
use crate::vector::{Key, TINY, Vector, edges};

/// The bevel, in cells, that parts cells which touch only along an edge or in a point.
const HAIRLINE: f64 = 0.001;

/// `gap` and `bevel` are in cells.
pub fn surface(blocks: &[Block], gap: f64, bevel: f64) -> Result<Mesh> {
    let own: HashSet<_> = blocks.iter().map(|block| block.cell).collect();
    let is_open = |block: &Block, side: &Side| !own.contains(&(block.cell + side.step));
    let sides =
        || blocks.iter().flat_map(|block| block.solid.sides.iter().map(move |side| (block, side)));
    // The corners, and the middles of the edges, that lie on an open face.
    let mut outside = HashSet::new();
    for (block, side) in sides().filter(|&(block, side)| is_open(block, side)) {
        let points = edges(&side.corners).flat_map(|ends| [ends[0], Vector::mean(&ends)]);
        outside.extend(points.map(|point| (block.at + point).key()));
    }

    // Each polygon lies between two things, such as a cell and its edge, and faces the second.
    let mut polygons: BTreeMap<[Key; 2], (Vector, Vec<Vector>)> = BTreeMap::new();
    for (block, side) in sides() {
        let is_outside = |point: Vector| outside.contains(&(block.at + point).key());
        if !side.corners.iter().copied().any(is_outside) {
            continue;
        }
        let (open, cell, face) = (is_open(block, side), Vector::default(), side.centre);
        let shrunk = shrunk(&block.solid, side, gap, bevel)?;
        for (ends, points) in edges(&side.corners).zip(edges(&shrunk)) {
            let edge = Vector::mean(&ends);
            for (corner, point) in ends.into_iter().zip(points) {
                let (edge_shows, corner_shows) = (is_outside(edge), is_outside(corner));
                let between = [
                    (open, cell, face),
                    (edge_shows && bevel > 0.0, cell, edge),
                    (corner_shows && bevel > 0.0, cell, corner),
                    (edge_shows && !open, face, edge),
                    (corner_shows && !edge_shows, edge, corner),
                ];
                for (_, inner, outer) in between.into_iter().filter(|it| it.0) {
                    let key = [inner, outer].map(|it| (block.at + it).key());
                    let (_, points) = polygons.entry(key).or_insert((outer - inner, Vec::new()));
                    let point = block.at + point;
                    if points.iter().all(|&known| (known - point).length() > TINY) {
                        points.push(point);
                    }
                }
            }
        }
    }

    let mut mesh = Mesh::default();
    for (outwards, mut points) in polygons.into_values().filter(|it| it.1.len() > 2) {
        let (middle, axis) = (Vector::mean(&points), outwards.unit());
        let first = (points[0] - middle).off(axis);
        let angle = |&point: &Vector| {
            (point - middle).dot(axis.cross(first)).atan2((point - middle).dot(first))
        };
        points.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        mesh.add(&points, outwards);
    }
    if gap + bevel == 0.0 && mesh.is_pinched() { surface(blocks, gap, HAIRLINE) } else { Ok(mesh) }
}

/// The corners of `side` on the bevelled core of `solid`.
fn shrunk(solid: &Solid, side: &Side, gap: f64, bevel: f64) -> Result<Vec<Vector>> {
    let count = side.corners.len();
    let shrunk = Vec::from_iter((0..count).map(|index| {
        let corner = side.corners[index];
        // Three faces meet at each corner, and each moves in by half the gap.
        let meeting =
            solid.sides.iter().filter(|it| (corner - it.centre).dot(it.normal).abs() < TINY);
        let normals = Vec::from_iter(meeting.map(|it| it.normal));
        let [a, b, c] = [normals[0], normals[1], normals[2]];
        let inwards = (a.cross(b) + b.cross(c) + c.cross(a)) * (-0.5 / a.dot(b.cross(c)));
        let [next, last] =
            [1, count - 1].map(|by| (side.corners[(index + by) % count] - corner).unit());
        corner + inwards * gap + (next + last) * (bevel / next.cross(last).length())
    }));
    let keeps_way =
        |([a, b], [c, d]): ([Vector; 2], [Vector; 2])| (b - a).unit().dot(d - c) > HAIRLINE;
    ensure!(
        edges(&side.corners).zip(edges(&shrunk)).all(keeps_way),
        "the gap and the bevel leave nothing of a cell's faces; make them smaller or the cell larger"
    );
    Ok(shrunk)
}
