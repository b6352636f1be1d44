//! Rates how unusual a remainder is: its *weight* is the sum of a number for each open item.

use crate::bits::mask::bits;
use crate::bits::planes::{PlaneId, View};
use crate::bits::simd::{Block, Line, Simd};

/// A remainder weighs so much more if it is half as likely to be met.
pub const PER_DOUBLING: i32 = 4;
const ITEM_BITS: usize = 5;
/// Enough for the sum over 64 items.
const SUM_BITS: usize = ITEM_BITS + 6;

/// For each binary digit, the items whose weight has it.
#[derive(Clone, Copy, Default)]
pub struct Weights([u64; ITEM_BITS]);

impl Weights {
    /// A weight beyond the digits is cut to fit.
    pub fn new(weights: [i32; 64]) -> Self {
        let weights = weights.map(|weight| weight.clamp(0, (1 << ITEM_BITS) - 1) as u64);
        Self(std::array::from_fn(|digit| {
            (0..64).map(|item| (weights[item] >> digit & 1) << item).sum()
        }))
    }

    #[inline(always)]
    pub fn of(&self, items: u64) -> i32 {
        (0..ITEM_BITS).map(|digit| ((self.0[digit] & items).count_ones() as i32) << digit).sum()
    }
}

/// Weighs every state of a cohort at once.
pub struct Adder {
    /// The planes still to be added in one digit: up to 64 items, 64 carries and a pad.
    column: Box<[Line; 130]>,
    sums: [Line; SUM_BITS],
}

/// A number for every state of a cohort, as bit planes, the lowest digit first.
#[derive(Clone, Copy)]
pub struct Numbers<'a>(&'a [Line]);

impl Adder {
    pub fn new() -> Self {
        Self { column: Box::new([Line::default(); _]), sums: Default::default() }
    }

    /// The weight of those of `items` that are open.
    #[inline(always)]
    pub fn sums<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        items: u64,
        planes: &View,
    ) -> Numbers<'_> {
        let mut count = 0;
        for digit in 0..SUM_BITS {
            for item in bits(weights.0.get(digit).unwrap_or(&0) & items) {
                self.column[count] = Line(*planes.get(PlaneId::item(item as u8)));
                count += 1;
            }
            self.column[count] = Line::default();
            // An odd plane starts the sum, and each pair after it leaves one carry.
            let mut sum = simd.load(&self.column[count & !1]);
            count /= 2;
            for pair in 0..count {
                let (a, b) =
                    (simd.load(&self.column[2 * pair]), simd.load(&self.column[2 * pair + 1]));
                self.column[pair] = ((a & b) | (sum & (a ^ b))).store();
                sum = sum ^ a ^ b;
            }
            self.sums[digit] = sum.store();
        }
        Numbers(&self.sums)
    }
}

impl Numbers<'_> {
    /// The last three digits, and the others.
    #[inline(always)]
    pub fn split(self) -> (Self, Self) {
        (Self(&self.0[..3]), Self(&self.0[3..]))
    }

    /// The states whose number is no more than `most`.
    #[inline(always)]
    pub fn at_most<S: Simd>(self, simd: S, most: i32) -> S::Block {
        if most < 0 {
            return simd.splat(0);
        }
        let (most, mut within) = (most.min((1 << self.0.len()) - 1), simd.splat(!0));
        for (digit, plane) in self.0.iter().enumerate() {
            let (clear, allowed) =
                (!simd.load(plane), simd.splat((-i64::from(most >> digit & 1)) as u64));
            within = (clear & allowed) | (within & (clear | allowed));
        }
        within
    }
}
