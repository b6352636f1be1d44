//! Where states wait when the memory is full: a file for each bucket, which goes with that bucket.

use std::io::{self, BufWriter, SeekFrom, Write};
use std::sync::{Mutex, OnceLock};

use super::front::lock;
use super::store::Chunk;
use super::stride::Piling;
use crate::method::{Disk, Scratch};

/// The states of one bucket that were written in one go, pile after pile.
struct Segment {
    pile_bits: u32,
    limbs: usize,
    /// The byte at which each pile starts, and the end.
    starts: Vec<u64>,
}

#[derive(Default)]
struct Bucket {
    file: Option<Box<dyn Scratch>>,
    segments: Vec<Segment>,
    records: usize,
    /// The share of its piles that the front has taken, in units of 2^-32.
    taken: u64,
}

impl Bucket {
    fn bytes(&self) -> u64 {
        self.segments.last().and_then(|last| last.starts.last().copied()).unwrap_or(0)
    }
}

pub struct Shelf<'a> {
    disk: &'a dyn Disk,
    key_words: usize,
    buckets: Vec<Mutex<Bucket>>,
    /// The first error. States are lost with it.
    pub failure: OnceLock<String>,
}

impl<'a> Shelf<'a> {
    pub fn new(disk: &'a dyn Disk, buckets: usize, key_words: usize) -> Self {
        let buckets = std::iter::repeat_with(Mutex::default).take(buckets).collect();
        Self { disk, key_words, buckets, failure: OnceLock::new() }
    }

    pub fn records(&self, bucket: usize) -> usize {
        lock(&self.buckets[bucket]).records
    }

    pub fn bytes(&self) -> u64 {
        self.buckets.iter().map(|bucket| lock(bucket).bytes()).sum()
    }

    /// Adds all `piles` of a bucket. None of their records has more than `limbs`.
    pub fn write(&self, bucket: usize, piles: &[Vec<Chunk>], limbs: usize) {
        self.check(self.append(&mut lock(&self.buckets[bucket]), piles, limbs));
    }

    fn append(&self, bucket: &mut Bucket, piles: &[Vec<Chunk>], limbs: usize) -> io::Result<()> {
        let mut starts = vec![bucket.bytes()];
        let file = match &mut bucket.file {
            Some(file) => file,
            none => none.insert(self.disk.file()?),
        };
        file.seek(SeekFrom::Start(starts[0]))?;
        let (mut out, size) = (BufWriter::with_capacity(1 << 16, file), self.key_words + limbs);
        for pile in piles {
            let mut records = 0;
            for chunk in pile {
                records += chunk.records(self.key_words).len();
                out.write_all(bytemuck::cast_slice(&chunk.widened(self.key_words, limbs)))?;
            }
            bucket.records += records;
            starts.push(starts[starts.len() - 1] + 8 * (records * size) as u64);
        }
        out.flush()?;
        bucket.segments.push(Segment { pile_bits: piles.len().ilog2(), limbs, starts });
        Ok(())
    }

    /// The records of one of a bucket's `1 << pile_bits` piles, which are no fewer than when any was written.
    pub fn read(
        &self,
        bucket: usize,
        pile: usize,
        (piling, pile_bits): (Piling, u32),
    ) -> Vec<Chunk> {
        let (Bucket { file, segments, taken, .. }, mut chunks) =
            (&mut *lock(&self.buckets[bucket]), Vec::new());
        let Some(file) = file.as_mut().filter(|_| (pile as u64) << (32 - pile_bits) >= *taken)
        else {
            return chunks;
        };
        for &Segment { pile_bits: own_bits, limbs, ref starts } in &*segments {
            let coarse = pile >> (pile_bits - own_bits);
            let mut words = vec![0_u64; (starts[coarse + 1] - starts[coarse]) as usize / 8];
            if words.is_empty() {
                continue;
            }
            let found = file.seek(SeekFrom::Start(starts[coarse]));
            self.check(found.and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut words))));
            if own_bits < pile_bits {
                let is_own =
                    |record: &&[u64]| piling.pile_of(&record[..self.key_words], pile_bits) == pile;
                words = words
                    .chunks(self.key_words + limbs)
                    .filter(is_own)
                    .flatten()
                    .copied()
                    .collect();
            }
            chunks.push(Chunk { limbs, words });
        }
        chunks
    }

    /// Forgets the first `piles` of a bucket's `1 << pile_bits`.
    pub fn forget(&self, bucket: usize, piles: usize, pile_bits: u32) {
        let bucket = &mut *lock(&self.buckets[bucket]);
        bucket.taken = bucket.taken.max((piles as u64) << (32 - pile_bits));
        if piles == 1 << pile_bits {
            *bucket = Bucket::default();
        }
    }

    fn check(&self, result: io::Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_init(|| self.disk.complaint(&error));
        }
    }
}
