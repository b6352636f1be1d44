//! Proves a stretch of a path free, at every moment and not only at samples.

use super::bar::{Pair, Tilt, length};

/// An angle in degrees, and then a shift.
pub type Waypoint = [f64; 3];

/// Pieces that come closer than this, in cells, are taken to collide. It is far above any rounding.
pub const MARGIN: f64 = 1e-4;

pub fn between(from: Waypoint, to: Waypoint, share: f64) -> Waypoint {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

/// No point within `radius` of the pivot travels further between two waypoints.
pub fn travel(from: Waypoint, to: Waypoint, radius: f64) -> f64 {
    length([to[1] - from[1], to[2] - from[2]]) + (to[0] - from[0]).abs().to_radians() * radius
}

/// Two bars cannot meet before the moving one has travelled their clearance. So each pair is
/// followed in steps of just that length.
pub fn is_free(pairs: &[Pair], from: Waypoint, to: Waypoint) -> bool {
    let start = Tilt::new(from[0]);
    pairs.iter().all(|pair| {
        let travel = travel(from, to, pair.moving.radius());
        let (mut clearance, mut done) = (start.clearance(pair, [from[1], from[2]]).0, 0.0);
        while clearance >= MARGIN {
            done += clearance - MARGIN / 2.0;
            if done >= travel {
                return true;
            }
            let [degrees, x, y] = between(from, to, done / travel);
            clearance = Tilt::new(degrees).clearance(pair, [x, y]).0;
        }
        false
    })
}
