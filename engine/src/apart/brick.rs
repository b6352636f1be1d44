//! A part of a shape as bit planes across one axis, to test 64 lanes at once for what is in the way.

use quader_model::moves::LONGEST_STRIDE;

/// Cells along each edge of a brick.
pub(super) const SIDE: i32 = 8;
/// Planes kept beyond each end. The outermost stands for all that lie further out.
const MARGIN: usize = LONGEST_STRIDE + 1;
const PLANES: usize = SIDE as usize + 2 * MARGIN;

/// The cells of a shape in 8 by 8 lanes and 8 places along them. Lane (u, v) is bit u + 8v.
#[derive(Clone)]
pub(super) struct Brick {
    /// Its lowest lane numbers and place.
    pub corner: [i32; 3],
    /// The number of places up to the last that holds a cell.
    depth: usize,
    cells: [u64; SIDE as usize],
    /// For each place, the lanes in which a foreign cell would be hit: by one step forward, by
    /// sliding forward for ever, and the same two backward.
    hits: [[u64; 4]; PLANES],
}

impl Brick {
    pub fn new(corner: [i32; 3]) -> Self {
        Self { corner, depth: 0, cells: [0; SIDE as usize], hits: [[0; 4]; PLANES] }
    }

    /// Adds a cell, given from the corner.
    pub fn insert(&mut self, [u, v, place]: [i32; 3]) {
        self.cells[place as usize] |= 1 << (u + SIDE * v);
    }

    /// Works out what the cells hit, once all are inserted.
    pub fn finish(&mut self, stride: usize) {
        self.depth = self.cells.iter().rposition(|&plane| plane != 0).map_or(0, |last| last + 1);
        for (place, &plane) in self.cells.iter().enumerate() {
            for ahead in 1..=stride {
                self.hits[MARGIN + place + ahead][0] |= plane;
                self.hits[MARGIN + place - ahead][2] |= plane;
            }
        }
        let (mut forward, mut backward) = (0, 0);
        for place in 0..PLANES {
            forward |= self.hits[place][0];
            self.hits[place][1] = forward;
            backward |= self.hits[PLANES - 1 - place][2];
            self.hits[PLANES - 1 - place][3] = backward;
        }
    }

    /// Whether this brick hits `other`, shifted by `shift`, in each of the four ways of `hits`.
    #[inline]
    pub fn hits(&self, other: &Self, shift: [i32; 3]) -> [bool; 4] {
        let [u, v, place] = [0, 1, 2].map(|i| other.corner[i] + shift[i] - self.corner[i]);
        if u.abs() >= SIDE || v.abs() >= SIDE {
            return [false; 4];
        }
        // The lanes of `other` that fall within this brick; the rest would wrap around.
        let columns = (0xff_u8 >> u.max(0) << (-u).max(0)) as u64 * 0x0101_0101_0101_0101;
        let shared = columns & u64::MAX >> (SIDE * v.max(0)) << (SIDE * (-v).max(0));
        let mut found = [0; 4];
        for (plane, at) in other.cells.iter().take(other.depth).zip(place + MARGIN as i32..) {
            let lanes = (plane & shared).rotate_left((u + SIDE * v) as u32);
            let hits = &self.hits[at.clamp(0, PLANES as i32 - 1) as usize];
            found = std::array::from_fn(|way| found[way] | hits[way] & lanes);
        }
        found.map(|lanes| lanes != 0)
    }
}
