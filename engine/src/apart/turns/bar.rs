//! The cross-sections that pieces are made of, and how far apart two of them are.

use std::array::from_fn;
use std::f64::consts::FRAC_1_SQRT_2;

/// A point or a shift in the plane of a turn, which takes the first axis into the second.
pub type Point = [f64; 2];

/// The directions of the sides of two bars: four of the still one, then four of the turned one.
pub const SIDES: usize = 8;

/// A row of cells as it is made: a rectangle whose corners are cut at 45 degrees.
#[derive(Clone, Copy)]
pub struct Bar {
    pub centre: Point,
    pub half: Point,
    pub bevel: f64,
}

impl Bar {
    /// How far it reaches from its centre, in a direction with these weights.
    #[inline]
    fn reach(&self, [along, across, corner]: [f64; 3]) -> f64 {
        self.half[0] * along + self.half[1] * across - self.bevel * corner
    }

    /// No point of it is further from the origin.
    pub fn radius(&self) -> f64 {
        length([0, 1].map(|i| self.centre[i].abs() + self.half[i]))
    }
}

pub fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

/// A still bar and a moving one in the same layer. The moving one turns about the origin.
#[derive(Clone, Copy)]
pub struct Pair {
    pub still: Bar,
    pub moving: Bar,
}

/// What all pairs share at one angle.
pub struct Tilt {
    sine: f64,
    cosine: f64,
    pub normals: [Point; SIDES],
    /// For each normal, the weights of [`Bar::reach`]. The turned bar sees the normals in the
    /// other order, and mirrored.
    still: [[f64; 3]; SIDES],
    moving: [[f64; 3]; SIDES],
}

impl Tilt {
    pub fn new(degrees: f64) -> Self {
        // The system's sine differs between machines, and so would the paths.
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        let fan = |[x, y]: Point| {
            let [a, b] = [(x - y) * FRAC_1_SQRT_2, (x + y) * FRAC_1_SQRT_2];
            [[x, y], [a, b], [-y, x], [-b, a]]
        };
        let joined =
            |a: [Point; 4], b: [Point; 4]| from_fn(|i| if i < 4 { a[i] } else { b[i - 4] });
        let weights = |[x, y]: Point| [x.abs(), y.abs(), x.abs().min(y.abs())];
        let normals: [Point; SIDES] = joined(fan([1.0, 0.0]), fan([cosine, sine]));
        let moving = joined(fan([cosine, -sine]), fan([1.0, 0.0])).map(weights);
        Self { sine, cosine, normals, still: normals.map(weights), moving }
    }

    #[inline]
    pub fn turned(&self, [x, y]: Point) -> Point {
        [x * self.cosine - y * self.sine, x * self.sine + y * self.cosine]
    }

    /// From the centre of the still bar to that of the turned one.
    #[inline]
    pub fn offset(&self, pair: &Pair) -> Point {
        let centre = self.turned(pair.moving.centre);
        [0, 1].map(|i| centre[i] - pair.still.centre[i])
    }

    /// How far apart the centres are along a normal when the two touch.
    #[inline]
    pub fn span(&self, pair: &Pair, side: usize) -> f64 {
        pair.still.reach(self.still[side]) + pair.moving.reach(self.moving[side])
    }

    /// The clearance of a pair whose turned bar is shifted, negative if they overlap. It is never
    /// more than their distance. With it comes the side that parts them best, plus [`SIDES`] if the
    /// turned bar lies against its normal.
    #[inline]
    pub fn clearance(&self, pair: &Pair, shift: Point) -> (f64, usize) {
        let offset = self.offset(pair);
        let [x, y] = [offset[0] + shift[0], offset[1] + shift[1]];
        let mut best = (f64::MIN, 0);
        for (side, normal) in self.normals.iter().enumerate() {
            let along = x * normal[0] + y * normal[1];
            let clearance = along.abs() - self.span(pair, side);
            if clearance > best.0 {
                best = (clearance, side + if along < 0.0 { SIDES } else { 0 });
            }
        }
        best
    }
}
