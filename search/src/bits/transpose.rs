//! Turns states into bit planes, and planes back into numbers.

use crate::bits::mask::bits;
use crate::bits::simd::{Block, Line, Simd, unrolled, vectorised};

/// Swaps the bits between `a` and `b` that lie `BITS` apart.
#[inline(always)]
fn swap<S: Simd, const BITS: u32>(simd: S, blocks: &mut [S::Block; 8], a: usize, b: usize) {
    let low = simd.splat(u64::MAX / ((1 << BITS) + 1));
    let (x, y) = (blocks[a], blocks[b]);
    blocks[a] = (x & low) | (y.shift_up(BITS) & !low);
    blocks[b] = (x.shift_down(BITS) & low) | (y & !low);
}

/// Three rounds of swaps on eight lines, `step` apart, which all stay in registers.
#[inline(always)]
fn swap_eight<S: Simd, const A: u32, const B: u32, const C: u32>(
    simd: S,
    mut blocks: [S::Block; 8],
) -> [S::Block; 8] {
    for i in [0, 1, 2, 3] {
        swap::<S, A>(simd, &mut blocks, i, i + 4);
    }
    for i in [0, 1, 4, 5] {
        swap::<S, B>(simd, &mut blocks, i, i + 2);
    }
    for i in [0, 2, 4, 6] {
        swap::<S, C>(simd, &mut blocks, i, i + 1);
    }
    blocks
}

#[inline(always)]
fn load_eight<S: Simd>(simd: S, lines: &[Line], first: usize, step: usize) -> [S::Block; 8] {
    let mut blocks = [simd.splat(0); 8];
    for (i, block) in blocks.iter_mut().enumerate() {
        *block = simd.load(&lines[first + i * step]);
    }
    blocks
}

/// Transposes eight 64x64 bit matrices and inverts them: bit `j` of word `w` of plane `b` is set
/// if bit `b` of word `w` of line `j` is clear.
#[inline(never)]
pub fn open_planes<S: Simd>(simd: S, lines: &[Line; 64], planes: &mut [Line; 64]) {
    vectorised!(simd, {
        for first in 0..8 {
            for (i, block) in swap_eight::<S, 32, 16, 8>(simd, load_eight(simd, lines, first, 8))
                .into_iter()
                .enumerate()
            {
                planes[first + 8 * i] = (!block).store();
            }
        }
        for first in (0..64).step_by(8) {
            for (i, block) in swap_eight::<S, 4, 2, 1>(simd, load_eight(simd, planes, first, 1))
                .into_iter()
                .enumerate()
            {
                planes[first + i] = block.store();
            }
        }
    })
}

/// The plane in which the first `count` states are set.
#[inline(always)]
pub fn first_states(count: usize) -> Line {
    let lanes_in =
        |word: usize| u64::MAX.checked_shr(64 - (count + 7 - word) as u32 / 8).unwrap_or(0);
    Line(unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |word| lanes_in(word)))
}

/// The states that are set in `plane`.
#[inline(always)]
pub fn lanes(plane: Line) -> impl Iterator<Item = usize> {
    (0..8).flat_map(move |word| bits(plane.0[word]).map(move |bit| 8 * bit + word))
}

/// Sixteen planes that spell a number in each lane.
pub struct Numbers([Line; 16]);

impl Numbers {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, planes: &[Line; 16]) -> Self {
        let mut lines = *planes;
        for first in 0..2 {
            for (i, block) in swap_eight::<S, 8, 4, 2>(simd, load_eight(simd, planes, first, 2))
                .into_iter()
                .enumerate()
            {
                lines[first + 2 * i] = block.store();
            }
        }
        for first in [0, 8] {
            let mut blocks = load_eight(simd, &lines, first, 1);
            for i in [0, 2, 4, 6] {
                swap::<S, 1>(simd, &mut blocks, i, i + 1);
                (lines[first + i], lines[first + i + 1]) =
                    (blocks[i].store(), blocks[i + 1].store());
            }
        }
        Self(lines)
    }

    /// The number in bit `bit` of word `word`.
    #[inline(always)]
    pub fn get(&self, word: usize, bit: usize) -> u16 {
        (self.0[bit % 16].0[word] >> (bit & 48)) as u16
    }
}

/// Transposes 512 words with the instructions that every CPU has: bit `j` of word `w` of plane `b`
/// is set if bit `b` of word `8 * j + w` is clear.
pub fn open_planes_of(words: &[u64; 512], planes: &mut [[u64; 8]]) {
    let (lines, mut all) = (bytemuck::cast(*words), [Line::default(); 64]);
    open_planes(crate::bits::simd::Portable, &lines, &mut all);
    planes.iter_mut().zip(all).for_each(|(plane, line)| *plane = line.0);
}
