//! Makes the children of a cohort: the rows on each state's tightest item that fit.
//!
//! Every parent tries the first slot of its list. Those with longer lists go into another round,
//! since a loop over a list's slots would end unpredictably.

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

use super::COHORT;
use super::buckets::Cohort;
use super::census::MOVERS;
use super::lists::{Cursor, EMPTY, Lists};
use crate::bits::contacts::Contacts;
use crate::bits::mask::Cells;
use crate::bits::simd::{Block, Line, Selection, Simd, append_four, unrolled, vectorised};
use crate::bits::transpose::Numbers;

/// A state that has children. Vectors see it as one word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Parent {
    /// Where the starts of its lists are.
    lists: u32,
    lane: u16,
    movers: u16,
}

/// One slot to try in one state: a parent whose lists have become a cursor.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Task {
    cursor: Cursor,
    lane: u16,
    movers: u16,
}

const IDLE: Task = Task { cursor: EMPTY, lane: 0, movers: 0 };

/// The states of a cohort that have children, the children, and the room to make them in.
pub struct Children<const W: usize> {
    parents: Vec<Parent>,
    tasks: Box<[Task; COHORT + 8]>,
    children: Vec<[u64; W]>,
}

impl<const W: usize> Children<W> {
    pub fn new() -> Self {
        Self { parents: Vec::new(), tasks: Box::new([IDLE; _]), children: Vec::new() }
    }

    /// Takes the lanes set in `alive` as the parents.
    #[inline(never)]
    pub fn adopt<S: Simd>(
        &mut self,
        simd: S,
        alive: &Line,
        keys: &Numbers,
        movers: Option<&Numbers>,
        lists: &Lists,
    ) {
        // Those beyond the last have no mover.
        let count = Cells(alive.0).len() as usize;
        self.parents.resize(count.next_multiple_of(32), Parent::zeroed());
        self.parents[count..].fill(Parent::zeroed());
        let starts = &lists.starts[..];
        let (mut parents, pieces) = (&mut self.parents[..], lists.slots.len() as u64);
        vectorised!(simd, {
            for (word, mut lanes) in alive.0.into_iter().enumerate() {
                for parent in
                    parents.split_off_mut(..lanes.count_ones() as usize).unwrap_or_default()
                {
                    let bit = lanes.trailing_zeros() as usize % 64;
                    lanes &= lanes - 1;
                    let movers = movers.map_or(!0, |movers| movers.get(word, bit));
                    let lists = u64::from(keys.get(word, bit)) * pieces;
                    simd.prefetch(starts, lists as usize);
                    simd.prefetch(starts, (lists + pieces).wrapping_sub(1) as usize);
                    *parent = Parent { lists: lists as u32, lane: (8 * bit + word) as u16, movers };
                }
            }
        })
    }

    /// Makes a task for each parent that has this `mover`, and counts them.
    #[inline(never)]
    fn assign<S: Simd>(&mut self, simd: S, lists: &Lists, piece: usize, mover: usize) -> usize {
        // A cover with no cells has no lists, and no parents.
        let (starts, slots) =
            (lists.starts.get(piece..).unwrap_or_default(), &lists.slots[piece][..]);
        vectorised!(simd, {
            let (words, mut count): (&mut [u64], _) = (cast_slice_mut(&mut self.tasks[..]), 0);
            let bit =
                simd.splat(cast(Parent { movers: 1 << mover.min(MOVERS - 1), ..Parent::zeroed() }));
            for parents in cast_slice(&self.parents).as_chunks::<8>().0.as_chunks::<4>().0 {
                let moving = unrolled!([0, 1, 2, 3], |block| {
                    let parents = simd.load_words(&parents[block]);
                    parents.where_set(parents & bit)
                });
                count += append_four(moving, &mut words[count..]);
            }
            for [lists, _] in cast_slice_mut::<_, [u32; 2]>(&mut words[..count]) {
                *lists = cast(starts[*lists as usize]);
                simd.prefetch(slots, usize::from(cast::<_, Cursor>(*lists).slot) * S::SLOT * W / 8);
            }
            count
        })
    }

    /// The children that one piece, which is this `mover`, gives the parents, and how many there are. The sieve's slack follows them.
    #[inline(never)]
    pub fn breed<S: Simd>(
        &mut self,
        simd: S,
        lists: &Lists,
        piece: usize,
        mover: usize,
        cohort: &Cohort<W>,
    ) -> (&mut [[u64; W]], usize) {
        let (mut born, mut tasks) = (0, self.assign(simd, lists, piece, mover));
        loop {
            let room = born + (tasks + 16) * S::SLOT + Contacts::SLACK;
            if self.children.len() < room {
                self.children.resize(room, [0; W]);
            }
            if tasks == 0 {
                return (&mut self.children, born);
            }
            self.tasks[tasks..tasks + 8].fill(IDLE);
            let (slots, states, out) =
                (cast_slice(&lists.slots[piece]), cohort.words(), &mut self.children[born..]);
            let (children, unfinished) =
                vectorised!(simd, { round(simd, slots, states, &mut self.tasks, tasks, out) });
            (born, tasks) = (born + children, unfinished);
            for Task { cursor, .. } in &mut self.tasks[..tasks] {
                *cursor = Cursor { slot: cursor.slot + 1, position: cursor.position + 1 };
            }
        }
    }
}

/// Does the first `count` tasks. Counts the children written to `out`, and the unfinished tasks, which it moves to the front.
#[inline(always)]
fn round<S: Simd, const W: usize>(
    simd: S,
    slots: &[u64],
    states: &[[u64; COHORT]; W],
    tasks: &mut [Task; COHORT + 8],
    count: usize,
    out: &mut [[u64; W]],
) -> (usize, usize) {
    let last = simd.splat(cast(IDLE));
    let (mut born, mut unfinished) = (0, 0);
    let slot = |task: &Task| match (usize::from(task.cursor.slot), S::SLOT * W) {
        // The usual sizes take a simpler check.
        (slot, 4) => &slots.as_chunks::<4>().0[slot][..],
        (slot, 8) => &slots.as_chunks::<8>().0[slot][..],
        (slot, size) => &slots[slot * size..][..size],
    };
    for first in (0..count).step_by(8) {
        let eight: &[Task; 8] = tasks[first..].first_chunk().expect("the tasks are padded");
        let words = simd.load_words(bytemuck::cast_ref(eight));
        let going_on = words.where_zero(words & last);
        if W == 1 {
            let children = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| {
                simd.join_disjoint(states[0][eight[i].lane as usize % COHORT], slot(&eight[i]))
            });
            let (room, mut written) = (&mut out.as_flattened_mut()[born..][..8 * S::SLOT + 8], 0);
            for selection in children {
                written = selection.append(room, written);
            }
            born += written;
        } else {
            for task in eight {
                let filled =
                    Cells(std::array::from_fn(|word| states[word][task.lane as usize % COHORT]));
                born += join_wide(filled, slot(task).as_chunks().0, &mut out[born..]);
            }
        }
        unfinished = going_on.append(cast_slice_mut(tasks), unfinished);
    }
    (born, unfinished)
}

#[inline(always)]
fn join_wide<const W: usize>(filled: Cells<W>, masks: &[[u64; W]], out: &mut [[u64; W]]) -> usize {
    let mut fitting = masks
        .iter()
        .rev()
        .fold(0_u32, |bits, &mask| 2 * bits + u32::from(!filled.meets(&Cells(mask))));
    let count = fitting.count_ones() as usize;
    for child in &mut out[..count] {
        *child = (filled | Cells(masks[fitting.trailing_zeros() as usize])).0;
        fitting &= fitting - 1;
    }
    count
}
