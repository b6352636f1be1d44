//! The surface of a piece made of balls, with a neck wherever two of them touch.
//!
//! The twelve neighbours of a ball divide it into twelve rhombic patches. Each is drawn in rings
//! round its middle, where it closes or opens into half a neck.

use std::collections::HashSet;

use super::mesh::Mesh;
use crate::solid::Block;
use crate::vector::{TINY, Vector, edges};

/// The angle in radians between a neck's axis and where it leaves the ball. A patch reaches 0.52.
const NECK: f64 = 0.42;
const STEPS_ALONG_AN_EDGE: usize = 6;
const RINGS: usize = 2;
/// The most triangles of one ball.
pub const TRIANGLES: usize = 12 * 4 * STEPS_ALONG_AN_EDGE * (2 * RINGS + 3);

/// `gap` is in cells.
pub fn surface(blocks: &[Block], gap: f64) -> Mesh {
    let own: HashSet<_> = blocks.iter().map(|block| block.at.key()).collect();
    let mut mesh = Mesh::default();
    for Block { at, solid, .. } in blocks {
        let radius = solid.radius - gap / 2.0;
        for &link in &solid.links {
            let axis = link.unit();
            let rim = rim(axis, &solid.links);
            let ring = |angle: &dyn Fn(f64) -> f64| {
                Vec::from_iter(rim.iter().map(|point| {
                    let (sine, cosine) = angle(point.dot(axis).acos()).sin_cos();
                    (axis * cosine + point.off(axis).unit() * sine) * radius
                }))
            };
            let share = |step: usize| step as f64 / RINGS as f64;
            let rings = (0..=RINGS).map(|step| ring(&|rim| rim + (NECK - rim) * share(step)));
            let mut rings: Vec<_> = rings.collect();
            if own.contains(&(*at + link).key()) {
                rings.push(rings[RINGS].iter().map(|point| point.off(axis) + link * 0.5).collect());
            } else {
                rings.push(ring(&|_| NECK / 2.0));
                for [from, to] in edges(&rings[RINGS + 1]) {
                    mesh.add(&[axis * radius, from, to].map(|point| *at + point), axis);
                }
            }
            for pair in rings.windows(2) {
                for ([a, b], [d, c]) in edges(&pair[0]).zip(edges(&pair[1])) {
                    mesh.add(&[a, b, c, d].map(|point| *at + point), a);
                }
            }
        }
    }
    mesh
}

/// Directions along the border of the patch round `axis`, in order.
fn rim(axis: Vector, links: &[Vector]) -> Vec<Vector> {
    let mut near: Vec<_> =
        links.iter().copied().filter(|it| (it.dot(axis) - 0.5).abs() < TINY).collect();
    let first = near[0].off(axis);
    let angle = |link: &Vector| link.dot(axis.cross(first)).atan2(link.dot(first));
    near.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    // A corner is equally far from the axis and from two neighbours.
    let corner = |[a, b]: [Vector; 2]| (a - axis).cross(b - axis).unit();
    let corners = Vec::from_iter(edges(&near).map(corner).map(|it| it * it.dot(axis).signum()));
    let along = |[from, to]: [Vector; 2]| {
        let share = |step: usize| step as f64 / STEPS_ALONG_AN_EDGE as f64;
        (0..STEPS_ALONG_AN_EDGE).map(move |step| (from + (to - from) * share(step)).unit())
    };
    edges(&corners).flat_map(along).collect()
}
