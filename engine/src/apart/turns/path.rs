//! Plans the shift that lets a group turn.

use super::Play;
use super::bar::{Pair, Point, SIDES, Tilt, length};
use super::proof::{MARGIN, Waypoint, between, is_free, travel};
use super::raster::{Grain, Raster};
use super::scene::Meetings;

/// The most that a turn may shift along each axis, in cells. A whole cell would be a slide.
pub const MOST_SHIFT: f64 = 0.9;
const COARSE: Grain = Grain { scale: 8.0, steps: 12, jump: 3 };
const FINE: Grain = Grain { scale: 32.0, steps: 24, jump: 6 };
/// The most cells, along each axis, that a turn carries the middle of a scene.
const CARRY: i32 = 3;
/// How often a way that fails is taken off the map before the turn is given up.
const TRIES: usize = 8;
/// How often a stretch is halved.
const HALVINGS: u32 = 7;

const START: Waypoint = [0.0; 3];
const END: Waypoint = [90.0, 0.0, 0.0];

/// Twice the pivots about which a turn may succeed.
pub fn pivots(meetings: &Meetings, play: Play) -> Vec<[i32; 2]> {
    let middle = meetings.middle().map(|it| 2 * it);
    let pairs = meetings.pairs(middle, play);
    let mut raster = Raster::new(&pairs, COARSE);
    let pixels = |cells: f64| (cells * COARSE.scale).round() as i32;
    let widening = |step: usize| (pixels(MOST_SHIFT) + 3 * step as i32).min(pixels(3.9));
    if !raster.flood(|step| ([0, 0], widening(step))) {
        return Vec::new();
    }
    let ends = (-CARRY..=CARRY).flat_map(|y| (-CARRY..=CARRY).map(move |x| [x, y]));
    let in_pixels = |end: [i32; 2]| end.map(|it| pixels(it.into()));
    let mut ends = Vec::from_iter(ends.filter(|&end| raster.ends_at(in_pixels(end))));
    ends.sort_by_key(|[x, y]| x * x + y * y);
    let tilts = Vec::from_iter((0..=COARSE.steps).map(|step| Tilt::new(raster.degrees(step))));
    let pivot = |end @ [x, y]: [i32; 2]| {
        let (twice, arm) =
            ([middle[0] + x - y, middle[1] + x + y], [x - y, x + y].map(|it| f64::from(it) / 2.0));
        let window = |step: usize| {
            let turned = tilts[step].turned(arm);
            (
                [0, 1].map(|i| pixels(arm[i] - turned[i])),
                pixels(MOST_SHIFT) + i32::from(!step.is_multiple_of(COARSE.steps)),
            )
        };
        (meetings.end_clear(twice) && raster.flood(window) && raster.ends_at(in_pixels(end)))
            .then_some(twice)
    };
    ends.into_iter().filter_map(pivot).collect()
}

/// A path of the turn about the origin that is proved free, and shifts by about `shift` at most.
pub fn plan(pairs: &[Pair], shift: f64) -> Option<Vec<Waypoint>> {
    if is_free(pairs, START, END) {
        return Some(vec![START, END]);
    }
    let mut raster = Raster::new(pairs, FINE);
    for tries in 0..TRIES {
        let window = ([0, 0], (shift * FINE.scale) as i32);
        (raster.flood(|_| window) && raster.ends_at([0, 0])).then_some(())?;
        let way = raster.way()?;
        let rough = way.iter().map(|&(step, pixel)| {
            let [x, y] = pixel.map(|it| f64::from(it) / FINE.scale);
            [raster.degrees(step), x, y]
        });
        match refined(pairs, &Vec::from_iter(rough)) {
            Ok(path) => return Some(path),
            Err(faults) => faults
                .into_iter()
                .for_each(|at| raster.block(way[at].0, way[at].1, 1 + tries as i32 / 2)),
        }
    }
    None
}

/// `path` without the waypoints that it can do without, so that it is calm to watch.
pub fn smoothed(pairs: &[Pair], path: &[Waypoint]) -> Vec<Waypoint> {
    let (mut kept, mut at) = (vec![path[0]], 0);
    while at + 1 < path.len() {
        let furthest = (at + 2..path.len()).rfind(|&next| is_free(pairs, path[at], path[next]));
        at = furthest.unwrap_or(at + 1);
        kept.push(path[at]);
    }
    kept
}

/// A proved path near the `rough` one, or else the places in it at which there is none.
fn refined(pairs: &[Pair], rough: &[Waypoint]) -> Result<Vec<Waypoint>, Vec<usize>> {
    let last = rough.len() - 1;
    let free = |at: usize| {
        if at.is_multiple_of(last) { Some(rough[at]) } else { pushed(pairs, rough[at], 0.1) }
    };
    let points = Vec::from_iter((0..=last).map(free));
    let faults = Vec::from_iter((0..last).filter(|&at| points[at].is_none()));
    if !faults.is_empty() {
        return Err(faults);
    }
    let (points, mut path) = (Vec::from_iter(points.into_iter().flatten()), vec![START]);
    let radius = pairs.iter().map(|pair| pair.moving.radius()).fold(0.0, f64::max);
    for (at, ends) in points.windows(2).enumerate() {
        let mut waiting = vec![(ends[1], 0)];
        while let Some((to, halvings)) = waiting.pop() {
            let from = path[path.len() - 1];
            if is_free(pairs, from, to) {
                path.push(to);
                continue;
            }
            let reach = travel(from, to, radius).min(0.25);
            let middle =
                pushed(pairs, between(from, to, 0.5), reach).filter(|_| halvings < HALVINGS);
            let middle = middle.ok_or_else(|| vec![at.max(1)])?;
            waiting.extend([(to, halvings + 1), (middle, halvings + 1)]);
        }
    }
    Ok(path)
}

/// A free waypoint at the same angle, about `reach` away at most, with as much room as it can get.
fn pushed(pairs: &[Pair], waypoint: Waypoint, reach: f64) -> Option<Waypoint> {
    const ROOMS: [f64; 11] =
        [0.024, 0.012, 6e-3, 3e-3, 15e-4, 8e-4, 4e-4, 2.0 * MARGIN, -2e-3, -8e-3, -0.03];
    // What is proved is what is written, so it is rounded first.
    let rounded = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let [degrees, mut shift @ ..] = waypoint.map(rounded);
    let tilt = Tilt::new(degrees);
    let normal =
        |side: usize| tilt.normals[side % SIDES].map(|it| if side < SIDES { it } else { -it });
    // Each pair keeps to the side that parts it best. After a move, that may be another.
    for _ in 0..3 {
        let mut clearances = [1.0_f64; 2 * SIDES];
        for (clearance, side) in pairs.iter().map(|pair| tilt.clearance(pair, shift)) {
            clearances[side] = clearances[side].min(clearance);
        }
        let near = (0..2 * SIDES).filter(|&side| clearances[side] < reach + ROOMS[0]);
        let walls = Vec::from_iter(near.map(|side| (normal(side), clearances[side])));
        let (room, step) =
            ROOMS.into_iter().find_map(|room| Some((room, shortest_step(&walls, room, reach)?)))?;
        shift = [0, 1].map(|i| rounded(shift[i] + step[i]));
        if room > 0.0 {
            return Some([degrees, shift[0], shift[1]]);
        }
    }
    None
}

/// The shortest step after which each of the `walls`, given by its normal and its clearance, is
/// `room` away. If the last step offends a wall, the next ends on that wall's line.
fn shortest_step(walls: &[(Point, f64)], room: f64, reach: f64) -> Option<Point> {
    let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1];
    let mut step = [0.0; 2];
    for (index, &(normal, clearance)) in walls.iter().enumerate() {
        if dot(normal, step) + clearance >= room {
            continue;
        }
        let (foot, along) = (normal.map(|it| it * (room - clearance)), [-normal[1], normal[0]]);
        let (mut low, mut high) = (-reach, reach);
        for &(other, clearance) in &walls[..index] {
            let (lack, gain) = (room - clearance - dot(other, foot), dot(other, along));
            match gain {
                1e-9.. => low = low.max(lack / gain),
                ..-1e-9 => high = high.min(lack / gain),
                _ if lack > 1e-9 => return None,
                _ => {}
            }
        }
        let far = (low <= high).then(|| 0.0_f64.clamp(low, high))?;
        step = [0, 1].map(|i| foot[i] + along[i] * far);
    }
    (length(step) <= reach).then_some(step)
}
