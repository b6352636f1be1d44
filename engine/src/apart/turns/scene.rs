//! What a turning group meets. Its cells stay in their layers, so this is a problem in the plane.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::Play;
use super::bar::{Bar, Pair};
use super::forms::{Forms, Plane, Strip, UNIT};
use crate::Cell;
use crate::apart::links::{BodySet, members};
use crate::apart::shapes::Body;

/// The low and the high corner of a strip in the plane.
type Rectangle = [[i32; 2]; 2];

/// The strips in the layers that both the group and the rest have cells in.
#[derive(Default)]
pub struct Scene {
    /// The cell from which all is measured.
    pub origin: Cell,
    /// With their layers.
    still: Vec<(i32, Rectangle)>,
    moving: Vec<(i32, Rectangle)>,
}

impl Scene {
    pub fn set(
        &mut self,
        forms: &Forms,
        bodies: &[Body],
        [group, rest]: [BodySet; 2],
        plane: Plane,
    ) {
        let (origin, normal) =
            (Cell::from(bodies[group.trailing_zeros() as usize].at), plane.normal());
        let fill = |strips: &mut Vec<_>, set| {
            strips.clear();
            for body in members(set).map(|body| &bodies[body]) {
                let at = (Cell::from(body.at) - origin).axes();
                let flat = |end: [i32; 3]| [plane.from, plane.to].map(|it| end[it] + at[it] * UNIT);
                let placed = |it: &Strip| (it.layer + at[normal], [flat(it.low), flat(it.high)]);
                strips.extend(forms.of(body).strips[normal].iter().map(placed));
            }
        };
        fill(&mut self.moving, group);
        fill(&mut self.still, rest);
        // Layers that are taken for each other only cost time.
        let layers =
            |strips: &[(i32, _)]| strips.iter().fold(0_u64, |all, it| all | 1 << (it.0 & 63));
        let shared = layers(&self.still) & layers(&self.moving);
        self.still.retain(|it| shared >> (it.0 & 63) & 1 != 0);
        self.moving.retain(|it| shared >> (it.0 & 63) & 1 != 0);
        self.origin = origin;
    }

    /// A measure of the work that it makes.
    pub fn size(&self) -> usize {
        self.still.len() + self.moving.len()
    }

    /// The same for scenes with the same strips, in any order.
    pub fn digest(&self) -> u128 {
        let of = |side: u64, &(layer, [[a, b], [c, d]]): &(i32, Rectangle)| {
            xxh3_128_with_seed([layer, a, b, c, d].map(i32::to_le_bytes).as_flattened(), side)
        };
        let still = self.still.iter().map(|strip| of(0, strip));
        still.chain(self.moving.iter().map(|strip| of(1, strip))).fold(0, u128::wrapping_add)
    }

    /// The still and the moving strips that share a layer.
    pub fn meetings(&self) -> Meetings {
        let with = |&(layer, still): &(i32, Rectangle)| {
            self.moving.iter().filter(move |it| it.0 == layer).map(move |it| [still, it.1])
        };
        let mut meetings = Vec::from_iter(self.still.iter().flat_map(with));
        meetings.sort_unstable();
        meetings.dedup();
        Meetings(meetings)
    }
}

pub struct Meetings(Vec<[Rectangle; 2]>);

impl Meetings {
    /// The cell in the middle of where the two sides come close. No useful pivot is far from it.
    pub fn middle(&self) -> [i32; 2] {
        let (mut sum, mut weights) = ([0_i64; 2], 0);
        for [[low, high], [from, to]] in &self.0 {
            let ends = [0, 1].map(|i| [low[i].max(from[i]), high[i].min(to[i])]);
            let distance = ends.iter().map(|[start, end]| (start - end).max(0)).sum::<i32>();
            let weight = i64::from((256 >> (3 * distance / UNIT).min(8)).max(1));
            (0..2).for_each(|i| sum[i] += weight * i64::from(ends[i][0] + ends[i][1]));
            weights += 2 * weight * i64::from(UNIT);
        }
        sum.map(|sum| (sum + weights / 2).div_euclid(weights.max(1)) as i32)
    }

    /// Whether no cells overlap after the turn about the point that is half of `twice`.
    pub fn end_clear(&self, twice: [i32; 2]) -> bool {
        let [x, y] = twice.map(|it| it * UNIT / 2);
        self.0.iter().all(|[[low, high], [from, to]]| {
            let (from, to) = ([x + y - to[1], y - x + from[0]], [x + y - from[1], y - x + to[0]]);
            (0..2).any(|i| to[i] <= low[i] || high[i] <= from[i])
        })
    }

    /// The strips as they are made, measured from the point that is half of `twice`.
    pub fn pairs(&self, twice: [i32; 2], Play { gap, bevel }: Play) -> Vec<Pair> {
        let halved = |length: i32| f64::from(length) / f64::from(2 * UNIT);
        let bar = |[low, high]: Rectangle| {
            let half = [0, 1].map(|i| (halved(high[i] - low[i]) - gap / 2.0).max(0.0));
            let centre = [0, 1].map(|i| halved(low[i] + high[i] - twice[i] * UNIT));
            Bar { centre, half, bevel: bevel.min(half[0]).min(half[1]) }
        };
        self.0
            .iter()
            .map(|&[still, moving]| Pair { still: bar(still), moving: bar(moving) })
            .collect()
    }
}
