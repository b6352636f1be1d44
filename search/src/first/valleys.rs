//! Packs rectangles into a rectangle by filling the narrowest valley of their skyline, large ones first.
//!
//! A node costs as much as there are steps in the skyline, however large the pieces are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::Rng;

use super::Effort;
use crate::cover::{Cover, RowId};

/// With smaller pieces than this on average, the other tactics do as well.
const LEAST_MEAN_CELLS: u64 = 8;
/// A search for varied packings starts so many levels at a random shape.
const RANDOM_LEVELS: usize = 3;

/// A piece, turned one way.
struct Shape {
    piece: usize,
    width: u16,
    height: u16,
    /// By the cell of its first corner.
    rows: Vec<Option<RowId>>,
}

/// A level stretch of the skyline.
#[derive(Clone, Copy)]
struct Step {
    width: u16,
    height: u16,
}

/// A node on the path.
#[derive(Clone, Copy)]
struct Fork {
    /// Where its skyline starts in `Valleys::steps`.
    start: usize,
    /// The index of its narrowest valley there, and that one's first cell.
    valley: usize,
    cell: usize,
    first_shape: usize,
    tried: usize,
    placed: Option<(usize, RowId)>,
}

pub(super) struct Valleys {
    is_shuffled: bool,
    /// The largest first.
    shapes: Vec<Shape>,
    /// For each piece, its shorter side and its cells.
    sizes: Vec<(u16, u32)>,
    left: Vec<u32>,
    size: Step,
    /// The skylines of all forks.
    steps: Vec<Step>,
    forks: Vec<Fork>,
}

impl Valleys {
    /// `None` unless the target and all pieces are rectangles, and each piece has a fixed number of copies.
    pub fn new(cover: &Cover, is_shuffled: bool, effort: &mut Effort) -> Option<Self> {
        let ((size, _), cells) = (cover.boxed(), cover.cell_count());
        let copies: u64 = cover.quotas.iter().map(|quota| u64::from(quota.max)).sum();
        let width = if size.x == 1 { size.y } else { size.x } as usize;
        let is_flat_box = size.axes().contains(&1)
            && size.axes().iter().map(|&side| side as u128).product::<u128>() == cells as u128;
        let is_tight = cover.hole.is_none() && cover.has_exact_volume();
        (is_flat_box && is_tight && LEAST_MEAN_CELLS * copies <= cells as u64).then_some(())?;

        let (mut shapes, mut sizes) = (BTreeMap::new(), vec![(0, 0); cover.quotas.len()]);
        for id in cover.ids() {
            let row = cover.row(id);
            let [first, last] = [0, row.cells.len() - 1].map(|end| usize::from(row.cells[end]));
            let own = (last % width + 1).checked_sub(first % width).filter(|&own| own > 0)?;
            let full = (first..=last).step_by(width).flat_map(|start| start..start + own);
            full.eq(row.cells.iter().map(|&cell| usize::from(cell))).then_some(())?;
            let (area, height) = (row.cells.len(), (row.cells.len() / own) as u16);
            sizes[row.piece] = (height.min(own as u16), area as u32);
            let key = (Reverse(area), Reverse(own), row.piece);
            let new =
                || Shape { piece: row.piece, width: own as u16, height, rows: vec![None; cells] };
            shapes.entry(key).or_insert_with(new).rows[first] = Some(id);
        }
        let mut valleys = Self {
            is_shuffled,
            shapes: shapes.into_values().collect(),
            sizes,
            left: cover.quotas.iter().map(|quota| quota.max).collect(),
            size: Step { width: width as u16, height: (cells / width) as u16 },
            steps: vec![Step { width: width as u16, height: 0 }],
            forks: Vec::new(),
        };
        valleys.enter(0, effort);
        Some(valleys)
    }

    pub fn has_more(&self) -> bool {
        !self.forks.is_empty()
    }

    /// Goes on to the next packing, for about `steps` at most.
    pub fn advance(&mut self, steps: u64, effort: &mut Effort) -> Option<Vec<RowId>> {
        let end = effort.steps + steps;
        while let Some(fork) = self.forks.last_mut().filter(|_| effort.steps < end) {
            effort.steps += 2;
            if let Some((piece, _)) = fork.placed.take() {
                self.left[piece] += 1;
            }
            let (valley, count) = (self.steps[fork.valley], self.shapes.len());
            let next = (fork.tried..count).find_map(|tried| {
                let index = fork.first_shape + tried;
                let shape = &self.shapes[if index < count { index } else { index - count }];
                let fits = shape.width <= valley.width && self.left[shape.piece] > 0;
                Some((tried, shape, fits.then(|| shape.rows[fork.cell])??))
            });
            let Some((tried, &Shape { piece, width, height, .. }, row)) = next else {
                self.steps.truncate(fork.start);
                self.forks.pop();
                continue;
            };
            (fork.tried, fork.placed) = (tried + 1, Some((piece, row)));
            self.left[piece] -= 1;
            let (fork, start) = (*fork, self.steps.len());
            for index in fork.start..start {
                if index == fork.valley {
                    self.extend(start, Step { width, height: valley.height + height });
                    self.extend(start, Step { width: valley.width - width, ..valley });
                } else {
                    self.extend(start, self.steps[index]);
                }
            }
            if self.steps[start..].iter().all(|step| step.height == self.size.height) {
                self.steps.truncate(start);
                let rows = self.forks.iter().filter_map(|fork| Some(fork.placed?.1)).collect();
                if self.is_shuffled {
                    self.restart(effort);
                }
                return Some(rows);
            }
            self.enter(start, effort);
        }
        None
    }

    fn restart(&mut self, effort: &mut Effort) {
        self.forks.drain(..).filter_map(|fork| fork.placed).for_each(|it| self.left[it.0] += 1);
        self.steps.truncate(1);
        self.enter(0, effort);
    }

    /// Adds a step to the skyline from `start`.
    #[inline(always)]
    fn extend(&mut self, start: usize, step: Step) {
        match self.steps[start..].last_mut() {
            _ if step.width == 0 => {}
            Some(last) if last.height == step.height => last.width += step.width,
            _ => self.steps.push(step),
        }
    }

    /// Makes a fork of the skyline from `start`, or drops that if it is a dead end.
    fn enter(&mut self, start: usize, effort: &mut Effort) {
        let (steps, top) = (&self.steps[start..], self.size.height);
        let (mut narrowest, mut column) = ((u16::MAX, 0, 0, 0), 0);
        for (index, step) in steps.iter().enumerate() {
            let beside = |index: usize| steps.get(index).map_or(top, |step| step.height);
            let rim = beside(index.wrapping_sub(1)).min(beside(index + 1));
            if rim > step.height && step.width < narrowest.0 {
                narrowest = (step.width, index, column, rim - step.height);
            }
            column += usize::from(step.width);
        }
        // Only the pieces that fit into the valley can fill it up to its rim.
        let (width, index, column, depth) = narrowest;
        let supply = self.sizes.iter().zip(&self.left).filter(|(size, _)| size.0 <= width);
        let supply: u32 = supply.map(|(size, left)| size.1 * left).sum();
        if supply < u32::from(width) * u32::from(depth) {
            return self.steps.truncate(start);
        }
        let cell = usize::from(steps[index].height) * usize::from(self.size.width) + column;
        let first_shape = match self.is_shuffled && self.forks.len() < RANDOM_LEVELS {
            true => effort.random.random_range(0..self.shapes.len() as u32) as usize,
            false => 0,
        };
        self.forks.push(Fork {
            start,
            valley: start + index,
            cell,
            first_shape,
            tried: 0,
            placed: None,
        });
    }
}
