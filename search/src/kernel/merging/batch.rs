//! Runs the program of a cell on 512 states at once, as bit planes.

use super::fold::Fold;
use super::key::{self, Counter, KeyFormat};
use super::step::{Guard, Plane, Step, Test};
use super::store::{Store, with_sizes};
use crate::bits::simd::Isa;
use crate::bits::simd::{Block, Line, Simd, WithSimd, dispatch, vectorised};
use crate::bits::transpose::open_planes;

pub const BATCH: usize = 512;

/// A dead end that a guard spares is worth reading this many planes.
const READS_PER_DEAD_END: usize = 40;

/// One worker's planes.
pub struct Batch {
    isa: Isa,
    planes: Vec<Line>,
    lines: Box<[Line; 64]>,
    child: Vec<u64>,
    /// For a child that is folded.
    room: Vec<u64>,
}

enum Task<'a> {
    Expand(&'a Step, Option<&'a Fold>, &'a mut Store),
    Tune(&'a mut Step),
}

struct Run<'a> {
    batch: &'a mut Batch,
    format: &'a KeyFormat,
    records: &'a [u64],
    limbs: usize,
    task: Task<'a>,
}

impl Batch {
    pub fn new(isa: Isa) -> Self {
        Self {
            isa,
            planes: Vec::new(),
            lines: Box::new([Line::default(); 64]),
            child: Vec::new(),
            room: Vec::new(),
        }
    }

    /// Puts the children of up to [`BATCH`] records into `store`.
    pub fn expand(
        &mut self,
        format: &KeyFormat,
        (step, fold): (&Step, Option<&Fold>),
        records: &[u64],
        limbs: usize,
        store: &mut Store,
    ) {
        dispatch(
            self.isa,
            Run { batch: self, format, records, limbs, task: Task::Expand(step, fold, store) },
        );
    }

    /// Keeps the guards that repay their cost on a sample of up to [`BATCH`] keys.
    pub fn tune(&mut self, format: &KeyFormat, step: &mut Step, keys: &[u64]) {
        dispatch(
            self.isa,
            Run { batch: self, format, records: keys, limbs: 0, task: Task::Tune(step) },
        );
        step.drop_unread_tests();
    }

    /// Computes all planes, and gives the states that may enter.
    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        step: &Step,
        records: &[u64],
        sizes: (usize, usize),
    ) -> S::Block {
        let (key_words, size) = (sizes.0, sizes.0 + sizes.1);
        self.planes.resize(64 * key_words + step.tests.len(), Line::default());
        let mut present = [0; 8];
        for (word, planes) in self.planes[..64 * key_words].as_chunks_mut().0.iter_mut().enumerate()
        {
            for (lane, records) in records.chunks(64 * size).enumerate() {
                for (line, record) in self.lines.iter_mut().zip(records.chunks_exact(size)) {
                    line.0[lane] = record[word];
                }
                present[lane] = u64::MAX >> (64 - records.len() / size);
            }
            open_planes(simd, &self.lines, planes);
        }
        for (index, test) in (64 * key_words..).zip(&step.tests) {
            let planes = Planes(simd, &self.planes);
            let plane = match test {
                Test::All(reads) if reads.is_empty() => simd.splat(u64::MAX),
                Test::All(reads) => planes.all(simd.splat(u64::MAX), step.reads(reads)),
                Test::Used(counter, range) => match range.start().checked_sub(1) {
                    None => planes.at_most(counter, *range.end()),
                    Some(less) => {
                        planes.at_most(counter, *range.end()) & !planes.at_most(counter, less)
                    }
                },
            };
            self.planes[index] = plane.store();
        }
        Planes(simd, &self.planes).all(simd.load_words(&present), &step.entry)
    }
}

#[derive(Clone, Copy)]
struct Planes<'a, S>(S, &'a [Line]);

impl<S: Simd> Planes<'_, S> {
    #[inline(always)]
    fn get(self, plane: Plane) -> S::Block {
        self.0.load(&self.1[plane as usize])
    }

    #[inline(always)]
    fn all(self, mut states: S::Block, planes: &[Plane]) -> S::Block {
        for &plane in planes {
            states = states & self.get(plane);
        }
        states
    }

    #[inline(always)]
    fn at_most(self, counter: &Counter, most: u32) -> S::Block {
        let mut states = self.0.splat(u64::MAX);
        for bit in 0..counter.bits {
            let clear = self.get((counter.first_bit + bit) as Plane);
            states = if most >> bit & 1 == 1 { states | clear } else { states & clear };
        }
        states
    }

    #[inline(always)]
    fn passing(self, step: &Step, guard: &Guard) -> S::Block {
        let mut states = !self.get(guard.cell);
        for &plane in step.reads(&guard.rows) {
            states = states | self.get(plane);
        }
        states
    }

    #[inline(always)]
    fn guarded(self, mut states: S::Block, step: &Step, guards: &[Guard]) -> S::Block {
        for guard in guards {
            states = states & self.passing(step, guard);
        }
        states
    }

    /// Like `guarded`, and gives the guards that were worth it, at `worth` reads for a dead end.
    #[inline(always)]
    fn useful(
        self,
        mut states: S::Block,
        step: &Step,
        guards: &[Guard],
        worth: usize,
    ) -> (S::Block, Vec<Guard>) {
        let mut useful = Vec::new();
        for guard in guards {
            let passing = self.passing(step, guard);
            let dead: u32 =
                (states & !passing).store().0.iter().map(|word| word.count_ones()).sum();
            if dead as usize * worth > guard.rows.len() + 8 {
                states = states & passing;
                useful.push(guard.clone());
            }
        }
        (states, useful)
    }
}

impl WithSimd for Run<'_> {
    type Output = ();

    fn with<S: Simd>(self, simd: S) {
        let Self { batch, format, records, limbs, task } = self;
        let sizes = (format.words(), limbs);
        match task {
            Task::Tune(step) => vectorised!(simd, {
                let states = batch.load(simd, step, records, sizes);
                let planes = Planes(simd, &batch.planes);
                let worth = READS_PER_DEAD_END * BATCH / (records.len() / sizes.0).max(1);
                let (states, guards) = planes.useful(states, step, &step.entry_guards, worth / 2);
                step.entry_guards = guards;
                for index in 0..step.moves.len() {
                    let tried = &step.moves[index];
                    let states = planes.all(states, step.reads(&tried.needs));
                    step.moves[index].guards = planes.useful(states, step, &tried.guards, worth).1;
                }
            }),
            Task::Expand(step, fold, store) => vectorised!(simd, {
                let states = batch.load(simd, step, records, sizes);
                let planes = Planes(simd, &batch.planes);
                let states = planes.guarded(states, step, &step.entry_guards);
                batch.child.resize(sizes.0, 0);
                batch.room.resize(4 * sizes.0, 0);
                for (tried, effect) in step.moves.iter().zip(step.effects.chunks_exact(2 * sizes.0))
                {
                    let fitting = planes.all(states, step.reads(&tried.needs));
                    if fitting.store() != Line::default() {
                        let chosen = planes.guarded(fitting, step, &tried.guards).store();
                        let children =
                            Children { format, cell: step.cell, fold, effect, records, chosen };
                        let room = &mut batch.room;
                        with_sizes!(sizes, |words, limbs| {
                            // A small array stays in registers.
                            match [0; 2].get_mut(..words) {
                                Some(child) => children.push(simd, child, limbs, room, store),
                                None => children.push(simd, &mut batch.child, limbs, room, store),
                            }
                        });
                    }
                }
            }),
        }
    }
}

/// One move, and the records that make it.
struct Children<'a> {
    format: &'a KeyFormat,
    cell: usize,
    fold: Option<&'a Fold>,
    effect: &'a [u64],
    records: &'a [u64],
    chosen: Line,
}

impl Children<'_> {
    #[inline(always)]
    fn push(
        &self,
        simd: impl Simd,
        child: &mut [u64],
        limbs: usize,
        room: &mut [u64],
        store: &mut Store,
    ) {
        let (words, cut) = (child.len(), self.fold.map_or(usize::MAX, |fold| fold.cut));
        let (size, cell_bits) = (words + limbs, &self.format.cell_bits[..words]);
        let (cells, usage) = (&self.effect[..words], &self.effect[words..][..words]);
        for (lane, mut chosen) in self.chosen.0.into_iter().enumerate() {
            while chosen != 0 {
                let index = 64 * lane + chosen.trailing_zeros() as usize;
                chosen &= chosen - 1;
                let parent = &self.records[index * size..][..size];
                let steps = key::fill(parent, cell_bits, cells, child);
                child.iter_mut().zip(usage).for_each(|(word, usage)| *word += usage);
                let mut bucket = self.cell + steps;
                if let Some(fold) = self.fold.filter(|_| bucket >= cut) {
                    room[..words].copy_from_slice(child);
                    bucket = folded(fold, bucket, words, room);
                    child.copy_from_slice(&room[..words]);
                }
                store.push(simd, bucket, child, &parent[words..]);
            }
        }
    }
}

/// Folds the key at the start of `room`. It stands apart, so that the loop around it stays small.
#[inline(never)]
fn folded(fold: &Fold, bucket: usize, words: usize, room: &mut [u64]) -> usize {
    let (key, room) = room.split_at_mut(words);
    match words {
        1 => fold.choose(bucket, &mut key[..1], &mut [0; 3]),
        2 => fold.choose(bucket, &mut key[..2], &mut [0; 6]),
        _ => fold.choose(bucket, key, room),
    }
}
