//! Which faces of some bodies can be seen, where their outlines run and where letters go.

use std::collections::{HashMap, HashSet};

use crate::solid::{Block, Side};
use crate::subject::Body;
use crate::vector::{Vector, edges};

pub struct Face<'a> {
    pub side: &'a Side,
    /// For each edge, whether the body's surface ends or bends there.
    pub rim: Vec<bool>,
    /// Whether it is the most central face of its flat patch.
    pub is_middle: bool,
}

/// What shows of one block.
pub struct Surface<'a> {
    pub body: &'a Body,
    pub block: &'a Block,
    pub faces: Vec<Face<'a>>,
    /// To the balls of the same body that it touches.
    pub links: Vec<Vector>,
}

/// The blocks of `bodies` from back to front, for a viewer in the direction `near`.
pub fn of(bodies: &[Body], near: Vector) -> Vec<Surface<'_>> {
    let filled = keys(bodies.iter().flat_map(|body| &body.blocks));
    let mut all = Vec::new();
    for body in bodies {
        let own = keys(&body.blocks);
        let first = all.len();
        all.extend(body.blocks.iter().map(|block| {
            let shows = |side: &&Side| {
                side.normal.dot(near) > 1e-3 && !filled.contains(&(block.at + side.across).key())
            };
            let face = |side| Face { side, rim: Vec::new(), is_middle: false };
            let links = block.solid.links.iter().copied();
            let links = links.filter(|&link| own.contains(&(block.at + link).key())).collect();
            let faces = block.solid.sides.iter().filter(shows).map(face).collect();
            Surface { body, block, faces, links }
        }));
        join_patches(&mut all[first..]);
    }
    // On every grid, a cell lies in front of its neighbour just if its centre does.
    all.sort_by_cached_key(|it| ((Vector::UP * it.block.at.dot(near)).key(), it.block.at.key()));
    all
}

fn keys<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> HashSet<[i64; 3]> {
    blocks.into_iter().map(|block| block.at.key()).collect()
}

/// Finds the rims and the middles of the flat patches that one body's faces make.
fn join_patches(body: &mut [Surface]) {
    let mut faces = Vec::new();
    for Surface { block, faces: own, .. } in body {
        faces.extend(own.iter_mut().map(|face| (block.at, face)));
    }
    let mut beside = vec![Vec::new(); faces.len()];
    let mut open = HashMap::new();
    for index in 0..faces.len() {
        let (at, side) = (faces[index].0, faces[index].1.side);
        for (edge, ends) in edges(&side.corners).enumerate() {
            let key = ((at + Vector::mean(&ends)).key(), side.normal.key());
            let other = open.insert(key, (index, edge));
            faces[index].1.rim.push(other.is_none());
            if let Some((other, its_edge)) = other {
                faces[other].1.rim[its_edge] = false;
                beside[other].push(index);
                beside[index].push(other);
            }
        }
    }

    let mut seen = vec![false; faces.len()];
    for first in 0..faces.len() {
        let (mut patch, mut waiting) = (Vec::new(), vec![first]);
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut seen[next], true) {
                patch.push(next);
                waiting.extend(&beside[next]);
            }
        }
        let centre = |&index: &usize| faces[index].0 + faces[index].1.side.centre;
        let middle = Vector::mean(&Vec::from_iter(patch.iter().map(centre)));
        let distance = |index: &usize| ((centre(index) - middle).length() * 1e4).round() as i64;
        if let Some(best) = patch.into_iter().min_by_key(distance) {
            faces[best].1.is_middle = true;
        }
    }
}
