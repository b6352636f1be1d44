//! Sets of cells, and counts for each cell, as a few machine words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Up to `64 * W` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cells<const W: usize>(pub [u64; W]);

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn of(cells: impl IntoIterator<Item = impl Into<usize>>) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell.into()));
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (0..W).fold(0, |any, i| any | self.0[i] & other.0[i]) != 0
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),+) => {$(
        impl<const W: usize> $operator for Cells<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..W {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )+};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const W: usize> Not for Cells<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; W])
    }
}

/// A small count for each cell, as `BITS` bit planes. The last plane sticks once it is set.
pub(crate) struct Counts<const W: usize, const BITS: usize>([Cells<W>; BITS]);

impl<const W: usize, const BITS: usize> Counts<W, BITS> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([Cells::NONE; BITS])
    }

    #[inline(always)]
    pub fn add(&mut self, mut carry: Cells<W>) {
        for bit in 0..BITS - 1 {
            (self.0[bit], carry) = (self.0[bit] ^ carry, self.0[bit] & carry);
        }
        self.0[BITS - 1] = self.0[BITS - 1] | carry;
    }

    #[inline(always)]
    pub fn nonzero(&self) -> Cells<W> {
        let mut any = Cells::NONE;
        for plane in self.0 {
            any = any | plane;
        }
        any
    }

    /// The least count among `cells` and a cell that has it, numbered as a cell of the given
    /// block; `u32::MAX` if there are no cells. A count that has stuck is taken to be twice as high.
    #[inline(always)]
    pub fn least(&self, mut cells: Cells<W>, block: usize) -> (u32, usize) {
        let mut least = 0;
        for bit in (0..BITS).rev() {
            let lower = cells & !self.0[bit];
            if lower.is_empty() { least |= 1 << bit } else { cells = lower }
        }
        cells
            .first()
            .map_or((u32::MAX, 0), |cell| (least << (least >> (BITS - 1)), block * 64 * W + cell))
    }
}

/// The positions of the set bits.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize % 64);
        word &= word.wrapping_sub(1);
        bit
    })
}
