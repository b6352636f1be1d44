//! Rotates a shape by the smallest angle that its grid allows.

use super::{Bounds, Cell, Grid};

impl Grid {
    /// `cells` in their order after the smallest rotation about axis 0, 1 or 2 of space, shifted to
    /// lie about where they were. `None` if the grid has no such rotation.
    pub fn rotated(self, cells: &[Cell], axis: usize) -> Option<Vec<Cell>> {
        // Three arms that span space show what a turn does. Their length is a period of every grid.
        let probes = [[0, 0, 0], [30, 0, 0], [0, 30, 0], [0, 0, 30]]
            .map(|it| self.unit(Cell::default())[0] + it.into());
        let arms = |cells: &[Cell]| {
            [1, 2, 3]
                .map(|it| [0, 1, 2].map(|i| self.centre(cells[it])[i] - self.centre(cells[0])[i]))
        };
        let (before, [u, v]) = (arms(&probes), [(axis + 1) % 3, (axis + 2) % 3]);
        let angle = |&turn: &_| {
            let pairs = Vec::from_iter(before.into_iter().zip(arms(&self.turned(turn, probes)?)));
            pairs.iter().all(|(a, b)| (a[axis] - b[axis]).abs() < 1e-6).then_some(())?;
            let sum = |of: &dyn Fn(&[f64; 3], &[f64; 3]) -> f64| {
                pairs.iter().map(|(a, b)| of(a, b)).sum::<f64>()
            };
            let angle = sum(&|a, b| a[u] * b[v] - a[v] * b[u])
                .atan2(sum(&|a, b| a[u] * b[u] + a[v] * b[v]));
            Some(((angle.to_degrees().round() as i32).rem_euclid(360), turn)).filter(|it| it.0 > 0)
        };
        let rotations = self.turns().iter().filter(|turn| turn.is_rotation());
        let turned = self
            .turned(rotations.filter_map(angle).min_by_key(|it| it.0)?.1, cells.iter().copied())?;
        let [from, to] = [&turned[..], cells].map(|cells| Bounds::of(cells.iter().copied()).low);
        let shift = to - from;
        let shift = shift - self.home(shift);
        Some(turned.into_iter().map(|cell| cell + shift).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_back_after_a_full_circle_and_no_sooner() {
        for (grid, axis, steps) in [
            (Grid::Cubes, 0, 4),
            (Grid::Cubes, 2, 4),
            (Grid::Hexagons, 2, 6),
            (Grid::Triangles, 2, 6),
            (Grid::Prisms, 1, 2),
        ] {
            let start = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0]].map(Cell::from).to_vec();
            let shapes =
                std::iter::successors(Some(start.clone()), |cells| grid.rotated(cells, axis));
            let is_start = |cells: Vec<Cell>| {
                cells.iter().zip(&start).all(|(&a, &b)| a - b == cells[0] - start[0])
            };
            assert_eq!(shapes.skip(1).take(7).position(is_start), Some(steps - 1), "{grid}");
        }
    }
}
