//! A rough map of the shifts that are free at each angle, and a way through it.
//!
//! A point counts as free if there may be a free shift within its pixel. So the map misses no
//! crack, however thin, but a way through it still has to be proved.

use std::array::from_fn;

use super::bar::{Pair, SIDES, Tilt};

/// The pixels along each side. The one in the middle is no shift.
const SIDE: usize = 64;
const MIDDLE: i32 = 32;

/// A bit for each pixel.
type Rows = [u64; SIDE];
/// From the middle.
pub type Pixel = [i32; 2];

/// How fine a raster is.
#[derive(Clone, Copy)]
pub struct Grain {
    /// The pixels in a cell.
    pub scale: f64,
    /// The steps of the quarter turn.
    pub steps: usize,
    /// The pixels that a way may jump in one step.
    pub jump: i32,
}

/// The shifts at which one pair overlaps: a convex polygon, in pixels.
struct Obstacle {
    centre: [f32; 2],
    height: f32,
    /// For each direction of its sides, half its width between them, along a row.
    widths: [f32; SIDES],
}

/// The map at one angle. Its rows are worked out when they are first needed.
struct Slice {
    obstacles: Vec<Obstacle>,
    /// For each direction, how far its sides run along a row from one row to the next.
    slopes: [f32; SIDES],
    known: u64,
    free: Rows,
    reached: Rows,
}

impl Slice {
    fn new(pairs: &[Pair], degrees: f64, scale: f64) -> Self {
        let (tilt, tolerance) = (Tilt::new(degrees), 0.71 / scale);
        let runs = tilt.normals.map(|[x, _]| if x.abs() < 1e-4 { 1e4 } else { x.recip() });
        let obstacle = |pair: &Pair| {
            let centre = tilt.offset(pair).map(|it| -it * scale);
            let span = |side| (tilt.span(pair, side) - tolerance) * scale;
            let is_near = |side: usize| centre[side / 2].abs() - span(side) < f64::from(MIDDLE);
            (is_near(0) && is_near(2)).then(|| Obstacle {
                centre: centre.map(|it| it as f32 + MIDDLE as f32),
                height: span(2) as f32,
                widths: from_fn(|side| (span(side) * runs[side].abs()) as f32),
            })
        };
        Self {
            obstacles: pairs.iter().filter_map(obstacle).collect(),
            slopes: from_fn(|side| (-tilt.normals[side][1] * runs[side]) as f32),
            known: 0,
            free: [0; SIDE],
            reached: [0; SIDE],
        }
    }

    fn free(&mut self, row: usize) -> u64 {
        if self.known >> row & 1 == 0 {
            let mut blocked = 0;
            for Obstacle { centre, height, widths } in &self.obstacles {
                let above = row as f32 - centre[1];
                if above.abs() < *height {
                    let (mut low, mut high) = (f32::MIN, f32::MAX);
                    for (slope, width) in self.slopes.iter().zip(widths) {
                        let (from, to) = (slope * above - width, slope * above + width);
                        low = if from > low { from } else { low };
                        high = if to < high { to } else { high };
                    }
                    blocked |= before((centre[0] + high + 1.0) as i32)
                        & !before((centre[0] + low + 1.0) as i32);
                }
            }
            (self.free[row], self.known) = (!blocked, self.known | 1 << row);
        }
        self.free[row]
    }

    /// Reaches all that is joined to the `seeds` within the square about `centre`.
    fn flood(&mut self, seeds: &Rows, (centre, radius): (Pixel, i32)) -> bool {
        let [columns, rows] =
            centre.map(|it| before(MIDDLE + it + radius + 1) & !before(MIDDLE + it - radius));
        self.reached = [0; SIDE];
        let mut waiting =
            (0..SIDE).fold(0, |all, row| all | u64::from(seeds[row] != 0) << row) & rows;
        let mut any = false;
        while waiting != 0 {
            let row = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let beside =
                [row.wrapping_sub(1), row + 1].map(|it| self.reached.get(it).unwrap_or(&0));
            let near = (seeds[row] | widened(beside[0] | beside[1])) & columns & !self.reached[row];
            let free = if near == 0 { 0 } else { self.free(row) & columns };
            if near & free != 0 {
                self.reached[row] |= runs_of(near & free, free);
                waiting |= (1 << row << 1 | 1 << row >> 1) & rows;
                any = true;
            }
        }
        any
    }
}

/// The bits below `end`.
fn before(end: i32) -> u64 {
    u64::MAX.checked_shr(SIDE as u32 - end.clamp(0, SIDE as i32) as u32).unwrap_or(0)
}

fn widened(row: u64) -> u64 {
    row | row << 1 | row >> 1
}

/// The runs of `free` that hold one of the `seeds`.
fn runs_of(seeds: u64, free: u64) -> u64 {
    let upwards = |seeds: u64, free: u64| (free.wrapping_add(seeds) ^ free) & free | seeds;
    upwards(seeds, free) | upwards(seeds.reverse_bits(), free.reverse_bits()).reverse_bits()
}

fn grown(rows: &Rows, by: i32) -> Rows {
    let beside = |rows: &Rows, row: usize| *rows.get(row).unwrap_or(&0);
    (0..by).fold(*rows, |it, _| {
        from_fn(|row| widened(it[row] | beside(&it, row.wrapping_sub(1)) | beside(&it, row + 1)))
    })
}

fn only([x, y]: Pixel) -> Rows {
    from_fn(|row| u64::from(row as i32 == MIDDLE + y) << (MIDDLE + x))
}

fn holds(rows: &Rows, [x, y]: Pixel) -> bool {
    let row = rows.get((MIDDLE + y) as usize).unwrap_or(&0);
    row.checked_shr((MIDDLE + x) as u32).is_some_and(|it| it & 1 != 0)
}

/// The pixel of `rows` that is nearest to `to`, within `radius`.
fn nearest(rows: &Rows, to: Pixel, radius: i32) -> Option<Pixel> {
    let offsets = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| [x, y]));
    let held = offsets.filter(|&[x, y]| holds(rows, [to[0] + x, to[1] + y]));
    held.min_by_key(|[x, y]| x * x + y * y).map(|[x, y]| [to[0] + x, to[1] + y])
}

pub struct Raster<'a> {
    pairs: &'a [Pair],
    grain: Grain,
    slices: Vec<Slice>,
}

impl<'a> Raster<'a> {
    pub fn new(pairs: &'a [Pair], grain: Grain) -> Self {
        Self { pairs, grain, slices: Vec::new() }
    }

    pub fn degrees(&self, step: usize) -> f64 {
        90.0 * step as f64 / self.grain.steps as f64
    }

    /// Follows all ways from the start that keep within a square at each step. `window` gives its
    /// centre and radius. Returns whether any gets to the end.
    pub fn flood(&mut self, window: impl Fn(usize) -> (Pixel, i32)) -> bool {
        let mut seeds = only([0, 0]);
        (0..=self.grain.steps).all(|step| {
            if step == self.slices.len() {
                self.slices.push(Slice::new(self.pairs, self.degrees(step), self.grain.scale));
            }
            let goes_on = self.slices[step].flood(&seeds, window(step));
            seeds = grown(&self.slices[step].reached, self.grain.jump);
            goes_on
        })
    }

    /// Whether the last flood, which got to the end, did so here.
    pub fn ends_at(&self, pixel: Pixel) -> bool {
        holds(&self.slices[self.grain.steps].reached, pixel)
    }

    /// Takes the pixels around one that proved not to be free off the map.
    pub fn block(&mut self, step: usize, [x, y]: Pixel, radius: i32) {
        let slice = &mut self.slices[step];
        for row in (MIDDLE + y - radius).max(0)..(MIDDLE + y + radius + 1).min(SIDE as i32) {
            let columns = before(MIDDLE + x + radius + 1) & !before(MIDDLE + x - radius);
            slice.free[row as usize] = slice.free(row as usize) & !columns;
        }
    }

    /// The steps and shifts of a way of the last flood from no shift to no shift.
    pub fn way(&self) -> Option<Vec<(usize, Pixel)>> {
        let (mut way, mut at) = (Vec::new(), [0, 0]);
        for step in (0..=self.grain.steps).rev() {
            way.push((step, at));
            let (before, jumps) = match step.checked_sub(1) {
                Some(last) => (self.slices[last].reached, [2, self.grain.jump]),
                None => (only([0, 0]), [0, 0]),
            };
            // A short jump is less likely to cut a corner.
            let within = &self.slices[step].reached;
            let walk =
                jumps.into_iter().find_map(|jump| walk(within, at, &grown(&before, jump)))?;
            way.extend(walk.iter().rev().step_by(4).rev().map(|&pixel| (step, pixel)));
            at = nearest(&before, *walk.last().unwrap_or(&at), self.grain.jump)?;
        }
        way.reverse();
        Some(way)
    }
}

/// The pixels after `start` of a shortest walk through `within` to one of `goal`.
fn walk(within: &Rows, start: Pixel, goal: &Rows) -> Option<Vec<Pixel>> {
    let mut rings = vec![only(start)];
    while let Some(last) =
        rings.last().filter(|last| last.iter().zip(goal).all(|(a, b)| a & b == 0))
    {
        let wider = grown(last, 1);
        rings.push(Some(from_fn(|row| wider[row] & within[row])).filter(|next| next != last)?);
    }
    let last = rings.pop()?;
    let mut at = nearest(&from_fn(|row| last[row] & goal[row]), start, rings.len() as i32)?;
    let mut walk = Vec::new();
    while let Some(ring) = rings.pop() {
        walk.push(at);
        at = nearest(&ring, at, 1)?;
    }
    walk.reverse();
    Some(walk)
}
