//! Printed pieces as heaps of triangles. It shares no geometry with the engine.

use std::array::from_fn;
use std::collections::{HashMap, HashSet};

pub type Point = [f64; 3];
pub type Triangle = [Point; 3];

/// Triangles are sorted into boxes of this size.
const BUCKET: f64 = 0.5;

pub fn minus(a: Point, b: Point) -> Point {
    from_fn(|i| a[i] - b[i])
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn volume(origin: Point, [a, b, c]: Triangle) -> f64 {
    let (a, b, c) = (minus(a, origin), minus(b, origin), minus(c, origin));
    dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]])
}

fn bounds<'a>(points: impl IntoIterator<Item = &'a Point>) -> [Point; 2] {
    points.into_iter().fold([[f64::MAX; 3], [f64::MIN; 3]], |[low, high], point| {
        [from_fn(|i| low[i].min(point[i])), from_fn(|i| high[i].max(point[i]))]
    })
}

/// The triangles of a file, in cells of 10 mm.
pub fn read(stl: &[u8]) -> Vec<Triangle> {
    let number =
        |bytes: &[u8]| f64::from(f32::from_le_bytes(bytes[..4].try_into().unwrap())) / 10.0;
    stl[84..]
        .chunks(50)
        .map(|it| from_fn(|c| from_fn(|i| number(&it[12 + 12 * c + 4 * i..]))))
        .collect()
}

/// `mesh`, turned and shifted so that it lies within `cells`. A box with walls of this thickness
/// must be open at the top, if anywhere.
pub fn placed(mesh: &[Triangle], cells: &[Point], gap: f64, wall: f64) -> Vec<Triangle> {
    let own: HashSet<_> = cells.iter().map(|cell| cell.map(|it| it as i32)).collect();
    let is_within = |[a, b, c]: &Triangle| {
        let inner = |i: usize| (0.43 * a[i] + 0.33 * b[i] + 0.24 * c[i]).round() as i32;
        own.contains(&from_fn(inner))
    };
    let [corner, far] = bounds(cells);
    let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];
    // Rows run down the page, but up the printer's bed, so the two are mirror images.
    let ways = (0..48_usize).filter(|way| ((way % 8).count_ones() as usize + way / 24) % 2 == 1);
    let fits = ways.map(|way| {
        let turn =
            |point: Point| from_fn(|i| point[orders[way / 8][i]] * [1.0, -1.0][way >> i & 1]);
        let mesh = Vec::from_iter(mesh.iter().map(|triangle| triangle.map(turn)));
        let [low, high] = bounds(mesh.as_flattened());
        let lack: Point = from_fn(|i| far[i] - corner[i] + 1.0 - gap - (high[i] - low[i]));
        let shift = from_fn(|i| low[i] - (corner[i] - 0.5 + gap / 2.0 + lack[i].min(1.0 - wall)));
        let is_sized = lack
            .iter()
            .all(|lack| (0..3).any(|n| (lack - f64::from(n) * (1.0 - wall)).abs() < 1e-4));
        (is_sized, Vec::from_iter(mesh.iter().map(|it| it.map(|point| minus(point, shift)))))
    });
    let mut fits = fits.filter(|(is_sized, mesh)| *is_sized && mesh.iter().all(is_within));
    fits.next().expect("the mesh is that of the piece").1
}

/// The pieces that stay where they are.
pub struct Obstacles(HashMap<[i32; 3], Vec<(Triangle, [Point; 2])>>);

fn buckets([low, high]: [Point; 2]) -> impl Iterator<Item = [i32; 3]> {
    let range =
        move |i: usize| (low[i] / BUCKET).floor() as i32..=(high[i] / BUCKET).floor() as i32;
    range(0).flat_map(move |x| range(1).flat_map(move |y| range(2).map(move |z| [x, y, z])))
}

impl Obstacles {
    pub fn new(triangles: impl Iterator<Item = Triangle>) -> Self {
        let mut all = HashMap::<_, Vec<_>>::new();
        for triangle in triangles {
            let extent = bounds(&triangle);
            buckets(extent).for_each(|at| all.entry(at).or_default().push((triangle, extent)));
        }
        Self(all)
    }

    pub fn are_hit_by(&self, triangle: &Triangle) -> bool {
        let extent @ [low, high] = bounds(triangle);
        buckets(extent).filter_map(|at| self.0.get(&at)).flatten().any(|(other, [from, to])| {
            (0..3).all(|i| low[i] <= to[i] && from[i] <= high[i])
                && (pierces(triangle, other) || pierces(other, triangle))
        })
    }
}

/// Whether an edge of `edges` passes through `face`.
fn pierces(edges: &Triangle, face: &Triangle) -> bool {
    (0..3).any(|edge| {
        let (p, q) = (edges[edge], edges[(edge + 1) % 3]);
        let sides = || [0, 1, 2].map(|i| volume(p, [q, face[i], face[(i + 1) % 3]]));
        volume(p, *face) * volume(q, *face) < -1e-18
            && (sides().iter().all(|&it| it >= 0.0) || sides().iter().all(|&it| it <= 0.0))
    })
}
