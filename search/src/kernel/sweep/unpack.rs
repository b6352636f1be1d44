//! Turns the set bits of planes into the children that they stand for, with no branch on a bit.
//!
//! Hits wait in a queue. Each gives one child, and goes to the back if it has more.

use super::arena::{COHORT, FIRST_ROW};
use super::states::States;
use crate::bits::simd::{Block, Line, Simd, append_four, unrolled, vectorised};

/// The low half of a hit's word.
const LANES: u64 = u32::MAX as u64;

/// Fills `queue` with a hit for each child of the cohort at `start`. For each row, `fits` has the states that take it.
pub fn one_hit_each<S: Simd>(simd: S, start: usize, fits: &[Line], queue: &mut States) {
    enqueue(simd, start, fits, queue);
    drain(simd, queue);
}

/// Starts the queue.
#[inline(never)]
fn enqueue<S: Simd>(simd: S, start: usize, fits: &[Line], queue: &mut States) {
    const WORDS: [u64; 8] = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |word| (word as u64) << 32);
    queue.set_len(0);
    let hits = queue.room(16 * (fits.len() + 2));
    let count = vectorised!(simd, {
        let (lanes, mut count) = (simd.splat(LANES), 0);
        let mut places = simd.load_words(&WORDS.map(|word| word + ((start as u64) << 32)));
        let halves = [simd.splat(0), simd.splat((COHORT as u64 / 2) << 32)];
        places = places | simd.splat((FIRST_ROW as u64) << 48);
        for planes in fits.chunks(2) {
            let planes = [&planes[0], planes.get(1).unwrap_or(&Line([0; 8]))];
            let rows = [places, places.plus(simd.splat(1 << 48))];
            let halves = unrolled!([0, 1, 2, 3], |half| {
                let fits = simd.load(planes[half / 2]).shift_down(32 * (half as u32 % 2)) & lanes;
                (rows[half / 2].plus(halves[half % 2]) | fits).where_set(fits)
            });
            count += append_four(halves, &mut hits[count..]);
            places = places.plus(simd.splat(2 << 48));
        }
        count
    });
    queue.set_len(count);
}

/// Runs the queue to its end.
#[inline(never)]
fn drain<S: Simd>(simd: S, queue: &mut States) {
    vectorised!(simd, {
        let (lanes, mut head) = (simd.splat(LANES), 0);
        while head + 32 <= queue.len() {
            // A hit adds one at most, so this is room for a whole round.
            let (end, mut tail) = (queue.len(), queue.len());
            let hits = queue.with_room(end - head + 8);
            while head + 32 <= end {
                let front = hits[head..head + 32].as_chunks().0;
                let rests = unrolled!([0, 1, 2, 3], |block| {
                    let rest = simd.load_words(&front[block]).without_lowest();
                    rest.where_set(rest & lanes)
                });
                (head, tail) = (head + 32, tail + append_four(rests, &mut hits[tail..]));
            }
            queue.set_len(tail);
        }
        // The last ones stay in registers: reading back what was just written would stall.
        let mut tail = queue.len();
        let hits = queue.with_room(32 * 32);
        hits[tail..tail + 32].fill(0);
        let front = hits[head..head + 32].as_chunks().0;
        let last = unrolled!([0, 1, 2, 3], |block| simd.load_words(&front[block]));
        let mut rests = unrolled!([0, 1, 2, 3], |block| last[block] & lanes);
        while head < tail {
            rests = unrolled!([0, 1, 2, 3], |block| rests[block].without_lowest());
            let going_on = unrolled!([0, 1, 2, 3], |block| {
                ((last[block] & !lanes) | rests[block]).where_set(rests[block])
            });
            (head, tail) = (tail, tail + append_four(going_on, &mut hits[tail..]));
        }
        queue.set_len(tail);
    })
}
