//! Oriented shapes, and how any two of them block each other at a given offset.

use std::ops::Range;

use super::brick::{Brick, SIDE};
use crate::Cell;
use quader_model::moves::{Axis, MOST_AXES};

/// A shape in [`Shapes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShapeId(pub(super) u32);

/// A shift in one word, 21 bits to an axis, so that shifts add as numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shift(pub i64);

impl From<Cell> for Shift {
    fn from(Cell { x, y, z }: Cell) -> Self {
        Self(i64::from(x) + (i64::from(y) << 21) + (i64::from(z) << 42))
    }
}

impl From<Shift> for Cell {
    fn from(Shift(word): Shift) -> Self {
        const HALF: i64 = 1 << 20;
        let raised = word + HALF + (HALF << 21) + (HALF << 42);
        [0, 21, 42].map(|low| ((raised >> low & (2 * HALF - 1)) - HALF) as i32).into()
    }
}

/// One piece of an assembly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Body {
    pub shape: ShapeId,
    /// What is added to the cells of the shape.
    pub at: Shift,
    /// Its index in the puzzle, which gives its groups and weight.
    pub piece: u32,
}

/// How two bodies block each other: a byte for the first hitting the second, then one for the
/// reverse. Bit `axis` is a hit within one step forward, bit `MOST_AXES + axis` a hit at any distance.
pub(super) type Contact = [u8; 2];

/// A contact that was worked out before.
#[derive(Clone, Copy)]
struct Memo {
    offset: Shift,
    /// The two shapes, 24 bits each, above the contact.
    shapes_and_contact: u64,
}

const NO_MEMO: Memo = Memo { offset: Shift(i64::MIN), shapes_and_contact: 0 };
const FEWEST_MEMOS: usize = 1 << 9;
const MOST_MEMOS: usize = 1 << 15;

/// The shapes met so far, with a cache of their contacts.
pub(crate) struct Shapes {
    pub axes: &'static [Axis],
    bricks: Vec<Brick>,
    /// For each shape and axis, its part of `bricks`.
    shapes: Vec<[Range<u32>; MOST_AXES]>,
    /// Direct-mapped: a new contact takes the place of an old one.
    memos: Vec<Memo>,
    misses: usize,
}

impl Shapes {
    pub fn new(axes: &'static [Axis]) -> Self {
        let memos = vec![NO_MEMO; FEWEST_MEMOS];
        Self { axes, bricks: Vec::new(), shapes: Vec::new(), memos, misses: 0 }
    }

    /// Whether so many shapes are held that the caller should [`clear`](Self::clear) them.
    pub fn is_full(&self) -> bool {
        self.bricks.len() > 1 << 16
    }

    /// Forgets every shape, and keeps the memory.
    pub fn clear(&mut self) {
        self.bricks.clear();
        self.shapes.clear();
        self.memos.fill(NO_MEMO);
        self.misses = 0;
    }

    /// Adds a shape, without looking whether it is known.
    pub fn add(&mut self, cells: &[Cell]) -> ShapeId {
        let mut ranges: [Range<u32>; MOST_AXES] = Default::default();
        for (&axis, range) in self.axes.iter().zip(&mut ranges) {
            let first = self.bricks.len();
            let lanes = cells.iter().map(|&cell| axis.lane(cell));
            let low = lanes.clone().fold([i32::MAX; 3], |a, b| [0, 1, 2].map(|i| a[i].min(b[i])));
            for lane in lanes {
                let within = [0, 1, 2].map(|i| (lane[i] - low[i]) & (SIDE - 1));
                let corner = [0, 1, 2].map(|i| lane[i] - within[i]);
                let known = self.bricks[first..].iter().rposition(|brick| brick.corner == corner);
                let index = known.unwrap_or_else(|| {
                    self.bricks.push(Brick::new(corner));
                    self.bricks.len() - 1 - first
                });
                self.bricks[first + index].insert(within);
            }
            self.bricks[first..].iter_mut().for_each(|brick| brick.finish(axis.stride()));
            *range = first as u32..self.bricks.len() as u32;
        }
        self.shapes.push(ranges);
        ShapeId(self.shapes.len() as u32 - 1)
    }

    /// How `a` and `b` block each other when `b` is shifted by `offset`.
    #[inline]
    pub(super) fn contact(&mut self, a: ShapeId, b: ShapeId, offset: Shift) -> Contact {
        let shapes = u64::from(a.0) << 24 | u64::from(b.0);
        let memo = self.memos[self.slot(shapes, offset)];
        if memo.offset == offset && memo.shapes_and_contact >> 16 == shapes {
            return (memo.shapes_and_contact as u16).to_le_bytes();
        }
        let contact = self.work_out(a, b, offset.into());
        self.remember(shapes, offset, contact);
        contact
    }

    #[inline]
    fn slot(&self, shapes: u64, offset: Shift) -> usize {
        let mixed = shapes.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(offset.0 as u64);
        (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 48) as usize & (self.memos.len() - 1)
    }

    #[inline(never)]
    fn remember(&mut self, shapes: u64, offset: Shift, contact: Contact) {
        self.misses += 1;
        // The cache starts small, for the many puzzles that need no more.
        if self.misses > self.memos.len() && self.memos.len() < MOST_MEMOS {
            self.memos.resize(4 * self.memos.len(), NO_MEMO);
        }
        let slot = self.slot(shapes, offset);
        let shapes_and_contact = shapes << 16 | u64::from(u16::from_le_bytes(contact));
        self.memos[slot] = Memo { offset, shapes_and_contact };
    }

    #[inline(never)]
    fn work_out(&self, a: ShapeId, b: ShapeId, offset: Cell) -> Contact {
        // Along an axis that the grid lacks, everything is blocked.
        let mut contact = [(0xf_u8 << self.axes.len() & 0xf) * 0x11; 2];
        for (index, axis) in self.axes.iter().enumerate() {
            let bricks = |shape: ShapeId| {
                let range = &self.shapes[shape.0 as usize][index];
                &self.bricks[range.start as usize..range.end as usize]
            };
            let shift = axis.lane(offset);
            for ours in bricks(a) {
                for theirs in bricks(b) {
                    let hits = ours.hits(theirs, shift).map(u8::from);
                    contact[0] |= (hits[0] | hits[1] << MOST_AXES) << index;
                    contact[1] |= (hits[2] | hits[3] << MOST_AXES) << index;
                }
            }
        }
        contact
    }
}
