//! Replays the moves of a line of JSON: slides on the grid, and turns on the printed solids.

use std::array::from_fn;

use serde::Deserialize;
use serde_json::Value;

use super::solids::{Obstacles, Point, Triangle, dot, minus};

/// A turn is looked at after each so many degrees, and at each of its waypoints.
const DEGREES: f64 = 3.0;

#[derive(Deserialize)]
struct Move {
    pieces: Vec<usize>,
    part: Vec<usize>,
    step: Point,
    distance: Option<u32>,
    turn: Option<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    from: Point,
    to: Point,
    pivot: Point,
    path: Vec<Point>,
}

impl Turn {
    fn at(&self, [degrees, ahead, aside]: Point) -> impl Fn(Point) -> Point {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        move |point| {
            let [a, b] = [self.from, self.to].map(|axis| dot(minus(point, self.pivot), axis));
            let (ahead, aside) =
                (a * cosine - b * sine - a + ahead, a * sine + b * cosine - b + aside);
            from_fn(|i| point[i] + self.from[i] * ahead + self.to[i] * aside)
        }
    }

    fn poses(&self) -> impl Iterator<Item = Point> {
        self.path.windows(2).flat_map(|ends| {
            let count = ((ends[1][0] - ends[0][0]).abs() / DEGREES).ceil().max(2.0);
            let pose = move |n: u32| {
                from_fn(|i| ends[0][i] + (ends[1][i] - ends[0][i]) * f64::from(n) / count)
            };
            (1..=count as u32).map(pose)
        })
    }
}

#[derive(Clone)]
pub struct Solid {
    pub cells: Vec<Point>,
    pub mesh: Vec<Triangle>,
}

impl Solid {
    fn moved(&self, motion: impl Fn(Point) -> Point) -> Self {
        let cells = self.cells.iter().map(|&cell| motion(cell).map(|it| (it * 1e6).round() / 1e6));
        Self { cells: cells.collect(), mesh: self.mesh.iter().map(|it| it.map(&motion)).collect() }
    }
}

/// The number of turns, or that of the first move in which pieces collide.
pub fn replay(mut solids: Vec<Solid>, moves: &Value) -> Result<usize, usize> {
    let moves = Vec::<Move>::deserialize(moves).unwrap();
    let mut parts = vec![Vec::from_iter(0..solids.len())];
    for (number, Move { pieces, part, step, distance, turn }) in (1..).zip(&moves) {
        let place = parts.iter().position(|it| it == part).expect("the part is still whole");
        let rest = Vec::from_iter(part.iter().copied().filter(|it| !pieces.contains(it)));
        assert!(!rest.is_empty() && rest.len() + pieces.len() == part.len());
        let slid =
            |steps: u32| move |point: Point| from_fn(|i| point[i] + step[i] * f64::from(steps));
        let cells =
            |set: &[usize]| Vec::from_iter(set.iter().flat_map(|&it| solids[it].cells.clone()));
        let (moving, still) = (cells(pieces), cells(&rest));
        assert!(moving.as_flattened().iter().all(|it| it.fract() == 0.0), "it is on the grid");
        let mut way =
            (0..=distance.unwrap_or(40)).flat_map(|steps| moving.iter().copied().map(slid(steps)));
        if way.any(|cell| still.contains(&cell)) {
            return Err(number);
        }
        if let Some(turn) = turn {
            assert_eq!(
                [turn.path[0], turn.path[turn.path.len() - 1]],
                [[0.0; 3], [90.0, 0.0, 0.0]]
            );
            let obstacles = Obstacles::new(rest.iter().flat_map(|&it| solids[it].mesh.clone()));
            let meshes = || pieces.iter().flat_map(|&it| &solids[it].mesh);
            if turn
                .poses()
                .any(|pose| meshes().any(|it| obstacles.are_hit_by(&it.map(turn.at(pose)))))
            {
                return Err(number);
            }
        }
        for &piece in pieces {
            solids[piece] = match turn {
                Some(turn) => solids[piece].moved(turn.at([90.0, 0.0, 0.0])),
                None => solids[piece].moved(slid(distance.unwrap_or(0))),
            };
        }
        if distance.is_none() {
            parts.splice(place..=place, [rest, pieces.clone()]);
        }
    }
    assert_eq!(parts.len(), solids.len(), "all pieces come apart");
    Ok(moves.iter().filter(|it| it.turn.is_some()).count())
}
