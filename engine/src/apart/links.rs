//! Who pushes whom: the blocking graphs of all axes, side by side so that one vector holds a row
//! of each.

use std::ops::{BitAnd, BitOr, Not};

use quader_model::moves::MOST_AXES;

/// A set of bodies, one bit for each.
pub(crate) type BodySet = u64;

/// The set of the first `count` bodies.
pub(super) fn first(count: usize) -> BodySet {
    BodySet::MAX.checked_shr(BodySet::BITS - count as u32).unwrap_or(0)
}

/// The members of `set`, rising.
pub(super) fn members(mut set: BodySet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let next = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        next
    })
}

/// Turns a set of positions within `part` into the set of those members of `part`.
pub(super) fn within(part: BodySet, positions: BodySet) -> BodySet {
    members(part)
        .enumerate()
        .fold(0, |set, (position, body)| set | (positions >> position & 1) << body)
}

/// A [`BodySet`] stored in no more bits than the assembly needs.
pub(super) trait Word:
    Copy + Eq + Into<BodySet> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const NONE: Self;
    fn narrow(set: BodySet) -> Self;
}

macro_rules! word {
    ($($type:ty),*) => {$(
        impl Word for $type {
            const NONE: Self = 0;
            #[inline]
            fn narrow(set: BodySet) -> Self {
                set as Self
            }
        }
    )*};
}
word!(u16, u32, u64);

/// The bodies that one body hits: for each axis within one step forward, then for each at any distance.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Links<W>([W; 2 * MOST_AXES]);

impl<W: Word> Links<W> {
    /// The same set in every graph.
    #[inline]
    pub fn all(set: BodySet) -> Self {
        Self([W::narrow(set); 2 * MOST_AXES])
    }

    /// Everything, in the graphs whose bit is set in `graphs`.
    pub fn in_graphs(graphs: u8) -> Self {
        Self(std::array::from_fn(|graph| if graphs >> graph & 1 == 0 { W::NONE } else { !W::NONE }))
    }

    #[inline]
    pub fn near(&self, axis: usize) -> BodySet {
        self.0[axis].into()
    }

    #[inline]
    pub fn far(&self, axis: usize) -> BodySet {
        self.0[MOST_AXES + axis].into()
    }

    #[inline]
    pub fn same_far(&self, other: &Self) -> bool {
        self.0[MOST_AXES..] == other.0[MOST_AXES..]
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(W, W) -> W) -> Self {
        Self(std::array::from_fn(|graph| join(self.0[graph], other.0[graph])))
    }
}

impl<W: Word> BitAnd for Links<W> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, W::bitand)
    }
}

impl<W: Word> BitOr for Links<W> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, W::bitor)
    }
}

/// Adds pushing through other bodies, by Warshall's method. Returns the bodies that all push.
#[inline]
pub(super) fn close<W: Word>(rows: &mut [Links<W>]) -> Links<W> {
    for via in 0..rows.len() {
        let (onward, bit) = (rows[via], Links::all(1 << via));
        for row in rows.iter_mut() {
            let reaches =
                row.zip(bit, |set, bit| if set & bit == bit { !W::NONE } else { W::NONE });
            *row = *row | onward & reaches;
        }
    }
    rows.iter().fold(Links::all(BodySet::MAX), |common, &row| common & row)
}
