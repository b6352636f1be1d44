//! Moves the front across the target, one cell or one stride at a time, on all workers of a crew.

use std::ops::Range;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::batch::{BATCH, Batch};
use super::fold::{Fold, Symmetry};
use super::key::KeyFormat;
use super::layout::{Layout, Placed};
use super::merge::Merged;
use super::shelf::Shelf;
use super::step::{Builder, Step};
use super::store::{Chunk, Store};
use super::stride::{self, Piling};
use crate::bits::simd::Isa;
use crate::cancel::Cancel;
use crate::method::{Counts, Crew, Disk, from_limbs};

/// A pile should fit the second-level cache. Smaller ones are so many that writing to them misses
/// the TLB: with a quarter of this, 25 million records took half as long again.
const PILE_WORDS: usize = 96 << 10;
/// More piles than this thrash the cache when they are written.
const MOST_PILE_BITS: u32 = 10;
/// A smaller bucket is done before a second worker has woken.
const SHARED_WORDS: usize = 16 << 10;
/// What a pile costs each worker, about: a half-empty chunk in each of the next eight buckets.
const PILE_SLACK_BYTES: usize = 8 * 600;

/// The states are not spread evenly over the untouched cells, so these must tell so many bits more.
const MARGIN: f64 = 1.0;
/// Strides are shortened once a pile is so many times too large, and so many times the mean.
const SKEW: usize = 8;

/// A pile from the disk may take one part in so many of the memory, or so many bytes if that is more.
const LARGEST_PILE: (usize, usize) = (8, 1 << 20);

/// Building guards may look at this many cells of rows for each record that they judge.
pub const GUARD_WORK: usize = 2;

/// Leaves room above for [`Front::work`] to mark a loss.
const MOST_BYTES: isize = isize::MAX / 2;

/// Why the front has not moved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The pass can go on later.
    Cancelled,
    /// States are lost, and the pass must be dropped.
    Full,
}

/// What one worker owns.
struct Workspace {
    store: Store,
    merged: Merged,
    batch: Batch,
    nodes: u64,
}

/// The program for one cell, before any state has tried its guards.
pub struct Draft {
    step: Step,
    /// The cells of rows that were looked at for the guards.
    pub guard_work: usize,
    /// From so many records on, it would have had guards.
    guarded_from: usize,
}

impl Draft {
    /// With guards if so many `records` repay them.
    pub fn new(front: &Front, cell: usize, records: usize) -> Self {
        let mut builder = Builder::new(&front.layout, &front.format, cell);
        let (mut guard_work, mut guarded_from) = (0, usize::MAX);
        if front.prunes {
            builder.demand_due_pieces();
            let work = builder.guard_work().max(1);
            if work.div_ceil(GUARD_WORK) <= records {
                builder.add_guards();
                guard_work = work;
            } else {
                guarded_from = work.div_ceil(GUARD_WORK);
            }
        }
        Self { step: builder.finish(), guard_work, guarded_from }
    }

    fn suits(&self, cell: usize, records: usize) -> bool {
        self.step.cell == cell && records < self.guarded_from
    }
}

pub struct Front<'a> {
    pub layout: Layout,
    pub format: KeyFormat,
    /// Every waiting state has this first open cell, or a later one.
    pub cell: usize,
    /// Whether to drop the states that cannot reach the end of the target.
    pub prunes: bool,
    /// Those by which a state may stand for its images. Until they are known, the front takes no strides.
    pub symmetries: Option<Vec<Symmetry>>,
    /// If it is there, it gets the records that were stepped from, in place of the allocator.
    pub kept: Option<Mutex<Vec<Chunk>>>,
    fold: Option<Fold>,
    shelf: Option<Shelf<'a>>,
    spaces: Vec<Mutex<Workspace>>,
    /// Made by one worker while the others step.
    next: Mutex<Option<Draft>>,
    isa: Isa,
    limbs: usize,
    pub pile_bits: u32,
    /// For each bucket.
    pilings: Arc<[Piling]>,
    /// The untouched cells of a stride must tell so many bits more than its piles need.
    margin: f64,
    bytes: AtomicIsize,
    most_bytes: isize,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Front<'a> {
    /// A pass with no state yet, and no limit on them.
    pub fn new(layout: Layout, format: KeyFormat, isa: Isa) -> Self {
        let most_bytes = MOST_BYTES;
        let (spaces, next, bytes) = Default::default();
        let mut front = Self {
            pilings: vec![Piling::default(); layout.length() + 1].into(),
            margin: MARGIN,
            layout,
            format,
            cell: 0,
            prunes: true,
            symmetries: None,
            kept: None,
            fold: None,
            shelf: None,
            spaces,
            next,
            isa,
            limbs: 1,
            pile_bits: 0,
            bytes,
            most_bytes,
        };
        front.add_workers(1);
        front
    }

    /// The memory that the waiting states take.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed).max(0) as u64
    }

    /// What the others take on disk.
    pub fn shelved_bytes(&self) -> u64 {
        self.shelf.as_ref().map_or(0, Shelf::bytes)
    }

    /// States beyond the `most` bytes wait on `disk`. Without one, the pass is full then.
    pub fn limit_bytes(&mut self, most: u64, disk: Option<&'a dyn Disk>) {
        self.most_bytes = most.min(MOST_BYTES as u64) as isize;
        let buckets = self.layout.length() + 1;
        self.shelf = disk.map(|disk| Shelf::new(disk, buckets, self.format.words()));
    }

    /// The complaint of the disk, if states were lost there.
    pub fn failure(&self) -> Option<&String> {
        self.shelf.as_ref()?.failure.get()
    }

    fn shelved(&self, bucket: usize, pile: usize) -> Vec<Chunk> {
        self.shelf.as_ref().map_or_else(Vec::new, |shelf| {
            shelf.read(bucket, pile, (self.pilings[bucket], self.pile_bits))
        })
    }

    /// Moves half of a store to the disk, if there is one, but no bucket before the `first`.
    fn shed(&self, store: &mut Store, first: usize) {
        if let Some(shelf) = &self.shelf {
            store.shed(first, |bucket, piles| shelf.write(bucket, piles, self.limbs));
            self.account(store);
        }
    }

    /// Leaves a quarter of the memory free, if there is a disk.
    fn make_room(&self) {
        if self.bytes.load(Relaxed) > self.most_bytes / 4 * 3 {
            self.spaces.iter().for_each(|space| self.shed(&mut lock(space).store, self.cell));
        }
    }

    fn add_workers(&mut self, workers: usize) {
        while self.spaces.len() < workers {
            let store =
                Store::new(self.pilings.clone(), self.format.words(), self.limbs, self.pile_bits);
            let (merged, batch) = (Merged::default(), Batch::new(self.isa));
            self.spaces.push(Mutex::new(Workspace { store, merged, batch, nodes: 0 }));
        }
    }

    pub fn is_over(&self) -> bool {
        self.cell == self.layout.length()
    }

    /// The records that were looked at since the last call.
    pub fn take_nodes(&mut self) -> u64 {
        self.spaces.iter().map(|space| std::mem::take(&mut lock(space).nodes)).sum()
    }

    /// Adds a state whose first open cell is `bucket`.
    pub fn add(&mut self, bucket: usize, record: &[u64]) {
        self.widen(record.len() - self.format.words());
        let store = &mut lock(&self.spaces[0]).store;
        store.push_short(bucket, record);
        self.account(store);
    }

    /// Adds the state after the `placed` rows, unless they break a quota.
    pub fn start(&mut self, placed: &Placed) {
        if let Some(mut record) = placed.key(&self.format) {
            record.push(1);
            self.add(placed.first_open, &record);
        }
    }

    /// Gives `out` the front's cell and then all waiting states, in runs.
    pub fn save(&self, out: &mut dyn FnMut(&[u64])) {
        out(&[self.cell as u64, self.pile_bits.into()]);
        for bucket in self.cell..=self.layout.length() {
            let mut run = |limbs: usize, words: &[u64]| {
                if let records @ 1.. = words.len() / (self.format.words() + limbs) {
                    out(&[records, bucket, limbs].map(|number| number as u64));
                    out(words);
                }
            };
            for space in &self.spaces {
                lock(space).store.chunks(bucket).for_each(|(limbs, words)| run(limbs, words));
            }
            let has_more = self.shelf.as_ref().is_some_and(|shelf| shelf.records(bucket) > 0);
            let piles = (0..1 << self.pile_bits).take_while(|_| has_more);
            piles
                .flat_map(|pile| self.shelved(bucket, pile))
                .for_each(|it| run(it.limbs, &it.words));
        }
        // Without its end, a stage that lacks states is never loaded.
        out(&[if self.failure().is_some() { u64::MAX } else { 0 }]);
    }

    /// Reads what [`save`](Self::save) gave into a pass with no state. `None` if it makes no sense.
    pub fn load(&mut self, words: &mut dyn Iterator<Item = u64>) -> Option<()> {
        let length = self.layout.length();
        let number = |words: &mut dyn Iterator<Item = u64>, most: usize| {
            usize::try_from(words.next()?).ok().filter(|&number| number <= most)
        };
        self.cell = number(words, length)?;
        self.pile_bits = number(words, MOST_PILE_BITS as usize)? as u32;
        self.thin(|| true);
        let mut record = Vec::new();
        while let records @ 1.. = number(words, usize::MAX)? {
            let bucket = number(words, length)?;
            let size = self.format.words() + number(words, length + 1)?;
            for _ in 0..records {
                record.clear();
                record.extend(words.take(size));
                self.make_room();
                (record.len() == size && !self.is_lost()).then(|| self.add(bucket, &record))?;
            }
        }
        Some(())
    }

    /// Calls `visit` with each record of a bucket that has none on disk.
    pub fn visit(&self, bucket: usize, mut visit: impl FnMut(&[u64])) {
        for space in &self.spaces {
            for (limbs, words) in lock(space).store.chunks(bucket) {
                words.chunks_exact(self.format.words() + limbs).for_each(&mut visit);
            }
        }
    }

    /// The number of records in a bucket.
    pub fn records(&self, bucket: usize) -> usize {
        let records = |(limbs, words): (usize, &[u64])| words.len() / (self.format.words() + limbs);
        let own = |space| lock::<Workspace>(space).store.chunks(bucket).map(records).sum::<usize>();
        let shelved = self.shelf.as_ref().map_or(0, |shelf| shelf.records(bucket));
        shelved + self.spaces.iter().map(own).sum::<usize>()
    }

    /// Adds the ways to fill just the cells before the front, within the quotas.
    pub fn add_flush_packings(&self, counts: &mut Counts) {
        let format = &self.format;
        self.visit(self.cell, |record| {
            let (key, ways) = record.split_at(format.words());
            let is_flush = key.iter().zip(&format.cell_bits).all(|(word, cells)| word & cells == 0);
            if is_flush && format.meets_quotas(key) {
                counts.add(format.tally.map_or(0, |tally| tally.read(key)), from_limbs(ways));
            }
        });
    }

    /// Up to [`BATCH`] keys from all over a bucket.
    pub fn sample(&self, bucket: usize) -> Vec<u64> {
        let (key_words, spaces) =
            (self.format.words(), Vec::from_iter(self.spaces.iter().map(lock)));
        let mut chunks = Vec::from_iter(spaces.iter().flat_map(|space| space.store.chunks(bucket)));
        let records = |chunks: &[(usize, &[u64])]| {
            chunks.iter().map(|it| it.1.len() / (key_words + it.0)).sum::<usize>()
        };
        let piles =
            (0..1 << self.pile_bits).rev().take(if records(&chunks) < BATCH { 2 } else { 0 });
        let shelved = Vec::from_iter(piles.flat_map(|pile| self.shelved(bucket, pile)));
        chunks.extend(shelved.iter().map(|chunk| (chunk.limbs, &chunk.words[..])));
        let (mut keys, every) = (Vec::new(), records(&chunks).div_ceil(BATCH).max(1));
        let mut skipped = 0;
        for (limbs, words) in chunks {
            let records = words.chunks_exact(key_words + limbs);
            let next = (skipped + every - records.len() % every) % every;
            records
                .skip(skipped)
                .step_by(every)
                .for_each(|it| keys.extend_from_slice(&it[..key_words]));
            skipped = next;
        }
        keys
    }

    /// Keeps the records of all buckets that `keep` accepts.
    pub fn thin(&mut self, mut keep: impl FnMut() -> bool) {
        for space in &self.spaces {
            let store = &mut lock(space).store;
            store.deal((&self.pilings, self.pile_bits), &mut keep);
            self.account(store);
        }
    }

    /// The cells that the front takes next.
    fn stride(&self) -> Range<usize> {
        self.cell..self.cell + 1 + self.pilings[self.cell].further
    }

    fn waiting(&self) -> usize {
        self.stride().map(|cell| self.records(cell)).sum()
    }

    /// Replaces the states of the next stride by their descendants beyond it.
    pub fn advance(&mut self, crew: &dyn Crew, cancel: &Cancel) -> Result<(), Stop> {
        let workers = self.prepare(crew)?;
        let (cell, records) = (self.cell, self.waiting());
        let drafted = lock(&self.next).take().filter(|draft| draft.suits(cell, records));
        let steps = match (records, self.stride().len()) {
            (0, cells) => Vec::from_iter((0..cells).map(|_| Step::default())),
            (_, 1) => vec![self.tuned(drafted.unwrap_or_else(|| Draft::new(self, cell, records)))],
            _ => self.stride_steps(records, crew),
        };
        self.expand(&steps, workers, crew, cancel)
    }

    /// The same with the program for this cell of an equal pass, in a pass that takes no strides.
    pub fn advance_by(
        &mut self,
        step: &Step,
        crew: &dyn Crew,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        let workers = self.prepare(crew)?;
        self.expand(std::slice::from_ref(step), workers, crew, cancel)
    }

    /// Fits the piles to the states that wait, and gives the workers that can share them.
    fn prepare(&mut self, crew: &dyn Crew) -> Result<usize, Stop> {
        let records = self.waiting();
        let words = records * (self.format.words() + self.limbs);
        let most = if words < SHARED_WORDS { 1 } else { crew.size() };
        let workers = (2..=most).rfind(|&it| self.has_room_for(it, words)).unwrap_or(1);
        self.add_workers(workers);
        self.make_room();
        self.add_piles(records, workers, crew);
        let largest = (self.most_bytes as usize / LARGEST_PILE.0).max(LARGEST_PILE.1);
        if self.shelf.is_some() && words >> self.pile_bits > largest / 8 {
            return Err(Stop::Full);
        }
        if self.fold.as_ref().is_none_or(|fold| fold.cut <= self.cell) {
            let symmetries = self.symmetries.as_deref().unwrap_or_default();
            self.fold = Fold::new(symmetries, &self.format, self.cell, records);
        }
        Ok(workers)
    }

    /// The program for the front's cell, with the guards that pay on a sample of its states.
    pub fn tuned(&self, Draft { mut step, guard_work, .. }: Draft) -> Step {
        if guard_work > 0 {
            let sample = self.sample(self.cell);
            lock(&self.spaces[0]).batch.tune(&self.format, &mut step, &sample);
        }
        step
    }

    /// The programs for all cells of the stride. A sample goes ahead through it, to try their guards.
    fn stride_steps(&self, records: usize, crew: &dyn Crew) -> Vec<Step> {
        let drafts = Vec::from_iter(self.stride().map(|_| Mutex::new(None)));
        crew.each(drafts.len(), &|it| {
            *lock(&drafts[it]) = Some(Draft::new(self, self.cell + it, records))
        });
        let words = self.format.words();
        let mut ahead = Store::new(self.pilings.clone(), words, 0, 0);
        let tuned = |Draft { mut step, guard_work, .. }: Draft| {
            let mut keys = Vec::from_iter(ahead.chunks(step.cell).flat_map(|it| it.1).copied());
            keys.extend(self.sample(step.cell));
            let every = (keys.len() / words).div_ceil(BATCH).max(1);
            let keys = Vec::from_iter(keys.chunks(words).step_by(every).flatten().copied());
            let batch = &mut lock(&self.spaces[0]).batch;
            if guard_work > 0 {
                batch.tune(&self.format, &mut step, &keys);
            }
            batch.expand(&self.format, (&step, None), &keys, 0, &mut ahead);
            step
        };
        drafts.iter().filter_map(|draft| lock(draft).take()).map(tuned).collect()
    }

    /// Small enough for the cache, and for so many `words` to be shared out evenly.
    fn pile_words(&self, workers: usize, words: usize) -> usize {
        let scratch = self.most_bytes as usize / (512 * workers);
        let shares = if workers > 1 { words / (8 * workers) } else { usize::MAX };
        PILE_WORDS.min(scratch).min(shares).max(1 << 11)
    }

    fn pile_bits_for(&self, workers: usize, words: usize) -> u32 {
        let pile_words = self.pile_words(workers, words);
        if words >> self.pile_bits <= pile_words {
            return self.pile_bits;
        }
        // With a disk, piles that took most of the memory would leave only scraps to write.
        let affordable = self.most_bytes as usize / 8 / PILE_SLACK_BYTES / workers;
        let most = if self.shelf.is_some() { affordable.max(16).ilog2() } else { u32::MAX };
        let ample = (words / pile_words).ilog2() + 2;
        // Beyond a few hundred piles, writing to them costs more than piles too large for the cache.
        let bits =
            if pile_words < PILE_WORDS { ample } else { ample.min(8).max(ample.saturating_sub(4)) };
        bits.min(MOST_PILE_BITS).min(most).max(self.pile_bits)
    }

    /// A worker too many would take the room of states, and each halving costs more than it gains.
    fn has_room_for(&self, workers: usize, words: usize) -> bool {
        let piles = workers << self.pile_bits_for(workers, words);
        piles.saturating_mul(PILE_SLACK_BYTES) <= self.most_bytes as usize / 8
    }

    /// Deals the states anew if there are too few piles, or the strides leave them too uneven.
    fn add_piles(&mut self, records: usize, workers: usize, crew: &dyn Crew) {
        let words = records * (self.format.words() + self.limbs);
        let (pile_bits, pile_words) =
            (self.pile_bits_for(workers, words), self.pile_words(workers, words));
        let is_uneven = self.stride().len() > 1 && {
            let mut sizes = vec![0; 1 << self.pile_bits];
            for (space, cell) in
                self.spaces.iter().flat_map(|it| self.stride().map(move |cell| (it, cell)))
            {
                lock(space).store.measure(cell, &mut sizes);
            }
            sizes.iter().any(|&size| size / SKEW > pile_words.max(words >> self.pile_bits))
        };
        // The states on disk keep the piles that they have.
        let can_plan = (pile_bits > self.pile_bits || is_uneven) && self.shelved_bytes() == 0;
        if let Some(symmetries) = self.symmetries.as_ref().filter(|_| can_plan) {
            self.margin += f64::from(u8::from(is_uneven));
            let share =
                ((words as f64 / pile_words as f64).log2() + self.margin) / (records as f64).log2();
            let is_cut = |cell| symmetries.iter().any(|it| it.cuts.binary_search(&cell).is_ok());
            self.pilings =
                stride::plan(&self.layout, self.format.span, self.cell, share, is_cut).into();
        } else if pile_bits == self.pile_bits {
            return;
        }
        self.pile_bits = pile_bits;
        crew.each(self.spaces.len(), &|space| {
            let store = &mut lock(&self.spaces[space]).store;
            store.deal((&self.pilings, self.pile_bits), || true);
            self.account(store);
        });
    }

    /// The chunks of the stride's buckets, for each pile and there for each cell.
    fn take_piles(&self) -> Vec<Vec<Vec<Chunk>>> {
        let mut piles = Vec::from_iter((0..1 << self.pile_bits).map(|_| Vec::new()));
        for cell in self.stride() {
            let mut own = Vec::from_iter(piles.iter().map(|_| Vec::new()));
            self.spaces.iter().for_each(|space| lock(space).store.take(cell, &mut own));
            piles.iter_mut().zip(own).for_each(|(pile, chunks)| pile.push(chunks));
        }
        piles
    }

    fn expand(
        &mut self,
        steps: &[Step],
        workers: usize,
        crew: &dyn Crew,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        let (stride, records) = (self.stride(), self.waiting());
        if records == 0 {
            self.cell = stride.end;
            return Ok(());
        }
        let piles = Mutex::new(self.take_piles().into_iter().enumerate());
        let work = |worker: usize| {
            if workers > 1
                && worker == 0
                && stride.end < self.layout.length()
                && self.pilings[stride.end].further == 0
            {
                *lock(&self.next) = Some(Draft::new(self, stride.end, records));
            }
            let next = || if cancel.is_cancelled() { None } else { lock(&piles).next() };
            // Small piles are taken together, so that they fill batches.
            let group = ((2 * BATCH * stride.len()) << self.pile_bits).div_ceil(records);
            let (space, mut piles) = (&mut *lock(&self.spaces[worker]), std::iter::from_fn(next));
            while let some @ [_, ..] = &mut Vec::from_iter(piles.by_ref().take(group))[..] {
                if self.work(space, steps, some).is_none() {
                    // The piles that other workers free must not hide the loss.
                    return self.bytes.store(isize::MAX / 4 * 3, Relaxed);
                }
            }
        };
        if workers > 1 {
            crew.each(workers, &work)
        } else {
            work(0)
        }
        if stride.len() > 1 {
            // Only the empty piles of the children within the stride are left.
            self.take_piles();
        }
        self.spaces.iter().for_each(|space| self.account(&mut lock(space).store));
        if self.is_lost() {
            return Err(Stop::Full);
        }
        let left: Vec<_> = lock(&piles).by_ref().collect();
        let (taken, is_done) = ((1 << self.pile_bits) - left.len(), left.is_empty());
        for shelf in self.shelf.iter() {
            stride.clone().for_each(|cell| shelf.forget(cell, taken, self.pile_bits));
        }
        for (pile, cells) in left {
            let store = &mut lock(&self.spaces[0]).store;
            stride.clone().zip(cells).for_each(|(cell, chunks)| store.put_back(cell, pile, chunks));
        }
        let needs_limb = |space| std::mem::take(&mut lock::<Workspace>(space).merged.needs_limb);
        if self.spaces.iter().map(needs_limb).fold(false, |any, one| any | one) {
            self.widen(self.limbs + 1);
        }
        is_done.then(|| self.cell = stride.end).ok_or(Stop::Cancelled)
    }

    /// Takes some piles through the stride. `None` if states are lost.
    fn work(
        &self,
        space: &mut Workspace,
        steps: &[Step],
        piles: &mut [(usize, Vec<Vec<Chunk>>)],
    ) -> Option<()> {
        let Workspace { store, merged, batch, nodes } = space;
        let (sizes, stride) = ((self.format.words(), self.limbs), self.stride());
        for (cell, step) in stride.clone().zip(steps) {
            merged.clear();
            for (index, cells) in piles.iter_mut() {
                let mut pile = std::mem::take(&mut cells[cell - stride.start]);
                store.take_pile(cell, *index, &mut pile);
                let own = pile.len();
                pile.extend(self.shelved(cell, *index));
                *nodes += merged.add(&pile, sizes, self.pile_bits) as u64;
                pile.truncate(own);
                if let Some(kept) = &self.kept {
                    store.growth -= pile.iter().map(Chunk::bytes).sum::<isize>();
                    lock(kept).append(&mut pile);
                }
                store.recycle(pile);
            }
            let size = sizes.0 + sizes.1;
            for records in merged.words(size).chunks(BATCH * size) {
                batch.expand(&self.format, (step, self.fold.as_ref()), records, self.limbs, store);
                self.account(store);
                // A quarter of the memory was free at first, so some worker holds its share of that.
                if self.is_full() && store.held > self.most_bytes / 8 / self.spaces.len() as isize {
                    self.shed(store, stride.end);
                }
                (!self.is_lost()).then_some(())?;
            }
        }
        Some(())
    }

    fn widen(&mut self, limbs: usize) {
        if limbs > self.limbs {
            self.limbs = limbs;
            self.spaces.iter().for_each(|space| lock(space).store.set_limbs(limbs));
        }
    }

    fn account(&self, store: &mut Store) {
        if store.growth != 0 {
            self.bytes.fetch_add(std::mem::take(&mut store.growth), Relaxed);
        }
    }

    fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) > self.most_bytes
    }

    /// With a disk, the states overstep their limit only until the workers have shed them.
    fn is_lost(&self) -> bool {
        let slack = if self.shelf.is_some() { self.most_bytes / 8 } else { 0 };
        self.bytes.load(Relaxed) - slack > self.most_bytes || self.failure().is_some()
    }
}
