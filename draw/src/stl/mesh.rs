//! A surface of triangles, built from polygons.

use std::collections::HashMap;

use crate::vector::{Key, Vector, edges, range};

#[derive(Default)]
pub struct Mesh {
    /// Their corners run anticlockwise, seen from outside.
    pub triangles: Vec<[Vector; 3]>,
    /// A point that is reached in two ways must get the very same numbers, or the surface leaks.
    points: HashMap<Key, Vector>,
}

impl Mesh {
    /// Adds a convex polygon whose corners are in order, either way round.
    pub fn add(&mut self, corners: &[Vector], outwards: Vector) {
        let weld = |&corner: &Vector| *self.points.entry(corner.key()).or_insert(corner);
        let mut corners: Vec<_> = corners.iter().map(weld).collect();
        let middle = Vector::mean(&corners);
        let turn = |[from, to]: [Vector; 2]| (from - middle).cross(to - middle).dot(outwards);
        if edges(&corners).map(turn).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        match corners[..] {
            [a, b, c] => self.triangles.push([a, b, c]),
            [a, b, c, d] => self.triangles.extend([[a, b, c], [a, c, d]]),
            _ => self.triangles.extend(edges(&corners).map(|[from, to]| [middle, from, to])),
        }
    }

    /// Whether the surface meets itself along an edge or in a point.
    pub fn is_pinched(&self) -> bool {
        let mut fans: HashMap<Key, HashMap<Key, Key>> = HashMap::new();
        for [a, b, c] in self.triangles.iter().map(|triangle| triangle.map(Vector::key)) {
            for [hub, from, to] in [[a, b, c], [b, c, a], [c, a, b]] {
                if fans.entry(hub).or_default().insert(from, to).is_some() {
                    return true;
                }
            }
        }
        // Round each point, the triangles must make one ring.
        fans.into_values().any(|mut fan| {
            let mut next = fan.keys().next().copied();
            while let Some(from) = next {
                next = fan.remove(&from);
            }
            !fan.is_empty()
        })
    }

    /// The low (0) or high (1) corner of the box around it.
    pub fn corner(&self, end: usize) -> Vector {
        let along = |i: usize| self.triangles.as_flattened().iter().map(move |point| point.0[i]);
        Vector([0, 1, 2].map(|i| range(along(i))[end]))
    }

    pub fn at_zero(self) -> Self {
        let low = self.corner(0);
        self.mapped(|triangle| triangle.map(|point| point - low))
    }

    /// With all that lies beyond `limit` in the direction `outwards` moved back by `depth`.
    pub fn pressed(&self, outwards: Vector, limit: f64, depth: f64) -> Self {
        let point = |it: Vector| if it.dot(outwards) > limit { it - outwards * depth } else { it };
        self.mapped(|triangle| triangle.map(point))
    }

    pub fn mirrored(&self) -> Self {
        self.mapped(|[a, b, c]| [c, b, a].map(|Vector([x, y, z])| Vector([-x, y, z])))
    }

    fn mapped(&self, change: impl Fn([Vector; 3]) -> [Vector; 3]) -> Self {
        Self { triangles: self.triangles.iter().copied().map(change).collect(), ..Self::default() }
    }
}
