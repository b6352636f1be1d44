//! Makes the children of a cohort: the rows on each state's tightest item that fit.
//!
//! Every parent tries the first slot of its list. Those with longer lists go into another round,
//! since a loop over a list's slots would end unpredictably.

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

use super::COHORT;
use super::buckets::Cohort;
use super::lists::{Cursor, EMPTY, Lists};
use super::sieve::Sieve;
use crate::bits::mask::Cells;
use crate::bits::simd::{Block, Line, Selection, Simd, unrolled, vectorised};
use crate::bits::transpose::Numbers;

/// One slot to try in one state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Task {
    cursor: Cursor,
    state: u32,
}

const IDLE: Task = Task { cursor: EMPTY, state: 0 };

/// The states of a cohort that have children, the children, and the room to make them in.
pub struct Brood<const W: usize> {
    /// Each with its place in the cohort, and the place of its key's lists.
    parents: Vec<(u32, u32)>,
    tasks: Box<[Task; COHORT + 8]>,
    children: Vec<[u64; W]>,
}

impl<const W: usize> Brood<W> {
    pub fn new() -> Self {
        Self { parents: Vec::new(), tasks: Box::new([IDLE; _]), children: Vec::new() }
    }

    /// Takes the lanes set in `alive` as the parents.
    #[inline(never)]
    pub fn adopt<S: Simd>(&mut self, simd: S, alive: &Line, keys: &Numbers, lists: &Lists) {
        self.parents.resize(Cells(alive.0).len() as usize, (0, 0));
        let (mut parents, pieces) = (&mut self.parents[..], lists.slots.len() as u32);
        vectorised!(simd, {
            for (word, mut lanes) in alive.0.into_iter().enumerate() {
                for parent in
                    parents.split_off_mut(..lanes.count_ones() as usize).unwrap_or_default()
                {
                    let bit = lanes.trailing_zeros() as usize % 64;
                    lanes &= lanes - 1;
                    *parent = ((8 * bit + word) as u32, u32::from(keys.get(word, bit)) * pieces);
                }
            }
        })
    }

    /// The children that one piece gives the parents, and how many there are. The sieve's slack follows them.
    #[inline(never)]
    pub fn breed<S: Simd>(
        &mut self,
        simd: S,
        lists: &Lists,
        piece: usize,
        cohort: &Cohort<W>,
    ) -> (&mut [[u64; W]], usize) {
        // A cover with no cells has no lists, and no parents.
        let starts = lists.starts.get(piece..).unwrap_or_default();
        for (task, &(state, key)) in self.tasks.iter_mut().zip(&self.parents) {
            *task = Task { cursor: starts[key as usize], state };
        }
        let (mut born, mut tasks) = (0, self.parents.len());
        loop {
            let room = born + (tasks + 16) * S::SLOT + Sieve::SLACK;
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
    let slot = |task: &Task| {
        let start = usize::from(task.cursor.slot) * S::SLOT * W;
        &slots[start..start + S::SLOT * W]
    };
    for first in (0..count).step_by(8) {
        let eight: &[Task; 8] = tasks[first..].first_chunk().expect("the tasks are padded");
        let words = simd.load_words(bytemuck::cast_ref(eight));
        let going_on = words.where_zero(words & last);
        if W == 1 {
            let children = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| {
                simd.join_disjoint(states[0][eight[i].state as usize % COHORT], slot(&eight[i]))
            });
            let (room, mut written) = (&mut out.as_flattened_mut()[born..][..8 * S::SLOT + 8], 0);
            for selection in children {
                written = selection.append(room, written);
            }
            born += written;
        } else {
            for task in eight {
                let filled =
                    Cells(std::array::from_fn(|word| states[word][task.state as usize % COHORT]));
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
