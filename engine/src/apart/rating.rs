//! How near a dissection is to a high level, for a search that changes a piece or two at a time.

use super::groups::Groups;
use super::judge::Judge;
use super::links;
use super::shapes::Body;
use crate::{Cell, Error, Grid, Piece};

/// A design with more states than fit here rattles, and would take the time of a thousand others.
const MEMORY: usize = 1 << 19;

/// The way to the first separation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rating {
    /// Level 1. So many pairs of a piece and another that it does not push along an axis.
    Loose(u32),
    Level(u32),
}

pub(crate) struct Rater {
    judge: Judge,
    /// A copy of them can be put back until the next [`make_room`](Self::make_room).
    pub bodies: Vec<Body>,
}

impl Rater {
    pub fn new(grid: Grid, parts: usize) -> Result<Self, Error> {
        let plain = vec![Piece::new("", [[0; 3]]); parts];
        let mut judge = Judge::new(super::axes(grid)?, Groups::of(&plain));
        judge.memory = MEMORY;
        Ok(Self { judge, bodies: vec![Body::default(); parts] })
    }

    /// Whether all shapes were forgotten, and have to be set again.
    pub fn make_room(&mut self) -> bool {
        self.judge.shapes.is_full().then(|| self.judge.shapes.clear()).is_some()
    }

    pub fn set(&mut self, part: usize, cells: &[Cell]) {
        let shape = self.judge.shapes.add(cells);
        self.bodies[part] = Body { shape, piece: part as u32, ..Body::default() };
    }

    /// `None` if there is no way, or it has too many positions.
    pub fn rate(&mut self) -> Option<Rating> {
        let (Judge { shapes, searches, cancel, .. }, bodies) = (&mut self.judge, &self.bodies);
        let search = searches.start(shapes, bodies, links::first(bodies.len()), MEMORY);
        Some(match search.shortest_way(shapes, cancel).ok()? {
            1 => Rating::Loose(search.looseness()),
            level => Rating::Level(level),
        })
    }

    pub fn comes_apart(&mut self) -> bool {
        self.judge.level(&self.bodies).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wall_around_a_cube_makes_it_less_loose() {
        let walls =
            [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]].map(Cell::from);
        let mut rater = Rater::new(Grid::Cubes, 2).unwrap();
        rater.set(0, &[Cell::default()]);
        for count in 1..=6 {
            rater.set(1, &walls[..count]);
            assert_eq!(rater.rate(), (count < 6).then_some(Rating::Loose(6 - count as u32)));
            assert_eq!(rater.comes_apart(), count < 6);
        }
    }
}
