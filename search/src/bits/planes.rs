//! Bit planes that are addressed with no arithmetic and no bounds check, in safe code.

use super::simd::Line;

pub const MOST_ITEMS: usize = 256;

/// A bit of a state: a cell or a piece.
pub type Item = u8;

/// Any `u16` is within an array this long. Only the first few pages are ever touched.
const WORDS: usize = (1 << 16) + 8;

/// Where a plane starts, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaneId(u16);

impl PlaneId {
    /// No state has its bit set.
    pub const ZERO: Self = Self(8 * MOST_ITEMS as u16);

    /// The states in which `item` is open.
    pub fn item(item: Item) -> Self {
        Self(8 * u16::from(item))
    }

    pub const fn scratch(index: usize) -> Self {
        Self(Self::ZERO.0 + 8 + 8 * index as u16)
    }
}

pub struct Planes {
    words: Vec<u64>,
    aligned: usize,
}

pub struct View<'a>(&'a mut [u64; WORDS]);

impl Planes {
    pub fn new() -> Self {
        let words = vec![0; WORDS + 8];
        Self { aligned: words.as_ptr().addr().wrapping_neg() % 64 / 8, words }
    }

    #[inline(always)]
    pub fn view(&mut self) -> View<'_> {
        View(self.words[self.aligned..].first_chunk_mut().expect("there is room to align"))
    }

    /// The planes of the items.
    #[inline(always)]
    pub fn items(&mut self) -> &mut [Line; MOST_ITEMS] {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut self.view().0[..8 * MOST_ITEMS]))
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn get(&self, plane: PlaneId) -> &[u64; 8] {
        self.0[usize::from(plane.0)..].first_chunk().expect("any offset is in range")
    }

    /// The `number`th group of `N` scratch planes.
    #[inline(always)]
    pub fn scratch<const N: usize>(&mut self, number: usize) -> &mut [[u64; 8]; N] {
        &mut self.0[usize::from(PlaneId::scratch(0).0)..].as_chunks_mut().0.as_chunks_mut().0
            [number]
    }
}
