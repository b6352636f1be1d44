//! Gathers states into cohorts whose states all have the same rows to try.

use super::step::{COHORT, Cohort};
use crate::bits::simd::{Line, Simd, vectorised};

/// A bucket holds states with the same first open cell.
pub const CELLS: usize = 64;

/// The free part of a bucket, in words. A bucket that was never used has none.
#[derive(Clone, Copy, Default)]
struct Room {
    next: u32,
    end: u32,
}

pub struct Buckets {
    rooms: [Room; CELLS],
    cohorts: Vec<Cohort>,
}

impl Buckets {
    pub fn new() -> Self {
        Self { rooms: [Room::default(); CELLS], cohorts: Vec::new() }
    }

    /// Takes states from the front of `states` until one finds its bucket full, and gives its cell.
    #[inline(never)]
    pub fn fill<S: Simd>(&mut self, simd: S, states: &mut &[u64]) -> Option<usize> {
        vectorised!(simd, {
            loop {
                let (rooms, words) = (&mut self.rooms, bytemuck::cast_slice_mut(&mut self.cohorts));
                let mut rest = states.iter();
                let blocked = loop {
                    let &state = rest.next()?;
                    let cell = state.trailing_ones() as usize % CELLS;
                    let Room { next, end } = &mut rooms[cell];
                    if next == end {
                        break cell;
                    }
                    let place = std::mem::replace(next, *next + 1);
                    words[place as usize] = state;
                };
                *states = &states[states.len() - rest.len() - 1..];
                let room = &mut rooms[blocked];
                if room.end > 0 {
                    return Some(blocked);
                }
                *room = Room { next: words.len() as u32, end: (words.len() + COHORT) as u32 };
                self.cohorts.push([Line::default(); _]);
            }
        })
    }

    /// Empties a bucket that holds states, and counts them. The cohort is padded with states that have no item open.
    pub fn take(&mut self, cell: usize) -> Option<(&Cohort, usize)> {
        let room = &mut self.rooms[cell];
        let start = room.end.checked_sub(COHORT as u32).filter(|&start| start < room.next)?;
        let len = (std::mem::replace(&mut room.next, start) - start) as usize;
        let cohort = &mut self.cohorts[start as usize / COHORT];
        bytemuck::cast_slice_mut::<_, u64>(cohort)[len..].fill(!0);
        Some((cohort, len))
    }
}
