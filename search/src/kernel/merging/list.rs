//! Lists packings without entering a dead end.
//!
//! A pass notes the states at each cell. Read backwards, the notes tell which of them lead to a
//! packing, and a plain search then keeps to those.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::front::Front;
use super::job::Job;
use super::key::{self, Counter, KeyFormat};
use super::layout::{Laid, Layout, Placed};
use super::order::Folded;
use crate::bits::mask::bits;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Halt, Lister, Means, Tally, Visit};

/// A hash in a set, with the room that the set keeps free.
const HASH_BYTES: u64 = 9;

pub struct FrontLister<'a> {
    pub cover: &'a Cover,
    pub means: Means<'a>,
}

impl Lister for FrontLister<'_> {
    fn list(&mut self, units: &[&[RowId]], cancel: &Cancel, visit: Visit) -> Result<Tally, Halt> {
        // A third of the memory is for the passes, and a third for what is kept of them. Notes that
        // come and go leave the allocator about as much in gaps.
        let (mut tally, memory) = (Tally::default(), self.means.memory / 3);
        for unit in units {
            let mut maze = Maze::new(self.cover, unit);
            // The notes must hold every state, so none may wait on disk or stand for its images.
            let means = Means { memory, disk: None, ..self.means };
            let new_job = || Job::new(self.cover, means, &[unit]).unfolded();
            tally.nodes += maze.survey(new_job, memory, cancel)?;
            tally.packings += maze.walk(unit, cancel, visit)?;
        }
        Ok(tally)
    }
}

/// The states below one unit.
struct Maze {
    layout: Layout,
    format: KeyFormat,
    start: Placed,
    /// For each row, the words of its cells.
    cells: Vec<u64>,
    /// For each row, the bits of a key's first word that rule it out.
    blockers: Vec<u64>,
    /// For each cell, the hashes of the states there that lead to a packing. A collision only
    /// lets the walk into a dead end, as does a cell for which the memory had no room.
    living: Vec<Option<FxHashSet<u64>>>,
}

impl Maze {
    fn new(cover: &Cover, unit: &[RowId]) -> Self {
        let order = Folded::new(cover).for_units(&[unit]);
        let layout = Layout::new(cover, &order, |_, _, _| true);
        let start = Placed::new(cover, &order, unit);
        let format = KeyFormat::for_whole(layout.span().max(start.span()), cover);
        let cells = layout.masks(format.words());
        let blockers = |(row, cells): (&Laid, &[u64])| match format.counters[row.piece] {
            Some(Counter { first_bit: bit @ ..64, top: 1, saturates: false, .. }) => {
                cells[0] | 1 << bit
            }
            _ => cells[0],
        };
        let blockers = layout.rows.iter().zip(cells.chunks(format.words())).map(blockers).collect();
        Self { living: vec![None; layout.length()], layout, format, start, cells, blockers }
    }

    /// Finds the living states from the last cell back, with as many jobs from `new_job` as the notes
    /// need to fit the `room`, which the living states then take. Gives the nodes.
    fn survey<'a>(
        &mut self,
        new_job: impl Fn() -> Job<'a>,
        mut room: u64,
        cancel: &Cancel,
    ) -> Result<u64, Halt> {
        let (mut end, mut nodes) = (self.layout.length(), 0);
        let (words, mut child) = (self.format.words(), vec![0; self.format.words()]);
        while end > self.start.first_open {
            let mut job = new_job();
            job.least_span = self.format.span;
            let notes = self.notes(&mut job, end, room, cancel)?;
            nodes += job.counts.nodes;
            if end == self.layout.length() && job.counts.packings() == BigUint::ZERO {
                self.living.fill(Some(FxHashSet::default()));
                break;
            }
            for keys in notes.into_iter().rev() {
                end -= 1;
                let living =
                    keys.chunks_exact(words).filter(|key| self.lives(end, key, &mut child));
                let living: FxHashSet<u64> = living.map(key::hash).collect();
                if cancel.is_cancelled() {
                    return Err(Halt::Cancelled);
                }
                let Some(left) = room.checked_sub(HASH_BYTES * living.capacity() as u64) else {
                    return Ok(nodes);
                };
                (room, self.living[end]) = (left, Some(living));
            }
        }
        Ok(nodes)
    }

    /// The keys at each of the last cells before `end`, for as many cells as fit the `room`.
    fn notes(
        &self,
        job: &mut Job,
        end: usize,
        room: u64,
        cancel: &Cancel,
    ) -> Result<Vec<Vec<u64>>, Halt> {
        let (mut notes, mut first, mut held) = (vec![Vec::new(); end], 0, 0);
        let (words, mut child) = (self.format.words(), vec![0; self.format.words()]);
        let mut note = |front: &Front| {
            let cell = front.cell;
            if let Some(keys) = notes.get_mut(cell).filter(|_| cell >= first) {
                // The last cell is noted whatever the room, so its dead ends are left out at once.
                let (is_last, before) = (cell + 1 == end, keys.capacity());
                keys.reserve_exact(if is_last { 0 } else { front.records(cell) * words });
                front.visit(cell, |record| {
                    if !is_last || self.lives(cell, &record[..words], &mut child) {
                        keys.extend_from_slice(&record[..words]);
                    }
                });
                held += 8 * (keys.capacity() - before) as u64;
            }
            while held > room && first + 1 < end {
                held -= 8 * std::mem::take(&mut notes[first]).capacity() as u64;
                first += 1;
            }
            cell < end
        };
        while !job.is_done() {
            job.advance_if(cancel, &mut note)?;
        }
        Ok(notes.split_off(first))
    }

    /// `child` is room for one key.
    #[inline(always)]
    fn lives(&self, cell: usize, key: &[u64], child: &mut [u64]) -> bool {
        self.likely(cell, key).any(|row| self.step(cell, key, row, child).is_some())
    }

    /// The rows at `cell` that may fit. A branch on each would seldom be foreseen.
    #[inline(always)]
    fn likely(&self, cell: usize, key: &[u64]) -> impl Iterator<Item = u32> {
        let (rows, word) = (self.layout.starting_at(cell), key[0]);
        let blockers = self.blockers[rows.start as usize..rows.end as usize].chunks(64);
        rows.step_by(64).zip(blockers).flat_map(move |(first, blockers)| {
            let free = blockers.iter().rev().fold(0, |all, it| 2 * all + u64::from(it & word == 0));
            bits(free).map(move |index| first + index as u32)
        })
    }

    /// If `row` fits the state at `cell` and may lead to a packing: writes the `child`, and gives its cell.
    #[inline(always)]
    fn step(&self, cell: usize, key: &[u64], row: u32, child: &mut [u64]) -> Option<usize> {
        let cells = &self.cells[row as usize * key.len()..][..key.len()];
        if key.iter().zip(cells).any(|(filled, cells)| filled & cells != 0) {
            return None;
        }
        let next = cell + key::fill(key, &self.format.cell_bits, cells, child);
        let laid = &self.layout.rows[row as usize];
        if let Some(counter) = self.format.counters[laid.piece] {
            counter.add(child, laid.copies)?;
        }
        let lives = match self.living.get(next) {
            None => self.format.meets_quotas(child),
            Some(living) => living.as_ref().is_none_or(|it| it.contains(&key::hash(child))),
        };
        lives.then_some(next)
    }

    /// Visits the packings in the order of their rows, and counts them.
    fn walk(&self, unit: &[RowId], cancel: &Cancel, visit: Visit) -> Result<u128, Halt> {
        let (words, end, first) =
            (self.format.words(), self.layout.length(), self.start.first_open);
        let Some(mut keys) = self.start.key(&self.format) else { return Ok(0) };
        if first == end {
            let is_packing = self.format.meets_quotas(&keys);
            if is_packing {
                visit(unit);
            }
            return Ok(is_packing.into());
        }
        keys.resize((end - first + 1) * words, 0);
        let (mut placed, mut packings) = (unit.to_vec(), 0);
        let mut path = vec![(first, self.layout.starting_at(first))];
        while let Some(depth) = path.len().checked_sub(1) {
            if cancel.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            let (key, child) = keys[depth * words..][..2 * words].split_at_mut(words);
            let (cell, rows) = &mut path[depth];
            let step = rows.find_map(|row| Some((row, self.step(*cell, key, row, child)?)));
            let Some((row, next)) = step else {
                path.pop();
                continue;
            };
            placed.truncate(unit.len() + depth);
            placed.push(self.layout.rows[row as usize].id);
            if next < end {
                path.push((next, self.layout.starting_at(next)));
            } else {
                visit(&placed);
                packings += 1;
            }
        }
        Ok(packings)
    }
}
