//! Where states wait for the front: by first open cell in buckets, and there by hash in piles that
//! fit the cache. A record is a key and then the number of ways to reach it, low limb first.

use std::borrow::Cow;
use std::sync::Arc;

use super::stride::Piling;
use crate::bits::simd::{Portable, Simd};

/// Words in the first chunk of a pile. Each of the next ones doubles it, up to so many sizes.
const FIRST_CHUNK: usize = 64;
const CHUNK_SIZES: usize = 5;
/// What a chunk costs besides its words: its header, and the allocator's.
const CHUNK_OVERHEAD: usize = 64;

/// Runs `$work` with constants for the usual sizes of a record, so that its loops unroll.
macro_rules! with_sizes {
    ($sizes:expr, |$words:ident, $limbs:ident| $work:expr) => {
        with_sizes!($sizes, $words, $limbs, $work, (1, 1), (1, 2), (1, 3), (2, 1), (2, 2))
    };
    ($sizes:expr, $words:ident, $limbs:ident, $work:expr, $(($w:literal, $l:literal)),+) => {
        match $sizes {
            $(($w, $l) => {
                let ($words, $limbs): (usize, usize) = ($w, $l);
                $work
            })+
            (1, $limbs) => {
                let $words = 1_usize;
                $work
            }
            ($words, $limbs) => $work,
        }
    };
}
pub(super) use with_sizes;

/// Records, which may repeat a key.
pub struct Chunk {
    pub limbs: usize,
    pub words: Vec<u64>,
}

impl Chunk {
    pub fn bytes(&self) -> isize {
        (8 * self.words.capacity() + CHUNK_OVERHEAD) as isize
    }

    pub fn records(&self, key_words: usize) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(key_words + self.limbs)
    }

    /// Its words, with so many `limbs` in each record.
    pub fn widened(&self, key_words: usize, limbs: usize) -> Cow<'_, [u64]> {
        if limbs == self.limbs {
            return Cow::Borrowed(&self.words);
        }
        let padding = || std::iter::repeat_n(&0, limbs - self.limbs);
        self.records(key_words).flat_map(|record| record.iter().chain(padding()).copied()).collect()
    }
}

#[derive(Default)]
struct Pile {
    open: Vec<u64>,
    closed: Vec<Chunk>,
}

impl Pile {
    fn close(&mut self, limbs: usize) {
        if self.open.capacity() > 0 {
            self.closed.push(Chunk { limbs, words: std::mem::take(&mut self.open) });
        }
    }
}

/// The states that one worker has made. Equal keys have the same pile in every store.
pub struct Store {
    /// A bucket has no piles until it is used.
    buckets: Vec<Vec<Pile>>,
    key_words: usize,
    /// Those of new records.
    limbs: usize,
    pile_bits: u32,
    /// For each bucket.
    pilings: Arc<[Piling]>,
    /// Empty chunks of each size. Those just read are still in this worker's cache.
    spare: [Vec<Vec<u64>>; CHUNK_SIZES],
    /// The bytes allocated since the owner last cleared this, less those freed.
    pub growth: isize,
    /// The bytes of the chunks that wait here.
    pub held: isize,
}

impl Store {
    pub fn new(pilings: Arc<[Piling]>, key_words: usize, limbs: usize, pile_bits: u32) -> Self {
        let buckets = std::iter::repeat_with(Vec::new).take(pilings.len()).collect();
        let (spare, growth, held) = Default::default();
        Self { buckets, key_words, limbs, pile_bits, pilings, spare, growth, held }
    }

    #[inline(always)]
    pub fn push(&mut self, simd: impl Simd, bucket: usize, key: &[u64], ways: &[u64]) {
        let (pile, size) =
            (self.pilings[bucket].pile_of(key, self.pile_bits), key.len() + ways.len());
        let open = match self.buckets[bucket].get_mut(pile) {
            Some(Pile { open, .. }) if open.capacity() - open.len() >= size => open,
            _ => self.open_chunk(bucket, pile),
        };
        simd.prefetch(open, open.len() + 16);
        open.extend_from_slice(key);
        open.extend_from_slice(ways);
    }

    #[cold]
    fn open_chunk(&mut self, bucket: usize, pile: usize) -> &mut Vec<u64> {
        let (limbs, least) = (self.limbs, 4 * (self.key_words + self.limbs));
        self.pile(bucket, pile).close(limbs);
        let Pile { open, closed } = &mut self.buckets[bucket][pile];
        let size = closed.len().min(CHUNK_SIZES - 1);
        let spare = self.spare[size].pop().filter(|words| words.capacity() >= least);
        *open = spare.unwrap_or_else(|| Vec::with_capacity((FIRST_CHUNK << size).max(least)));
        let bytes = (8 * open.capacity() + CHUNK_OVERHEAD) as isize;
        (self.growth, self.held) = (self.growth + bytes, self.held + bytes);
        open
    }

    /// Frees the chunks of a pile, but keeps for new records up to a few times their number.
    pub fn recycle(&mut self, pile: Vec<Chunk>) {
        let most = 4 * pile.len();
        for mut chunk in pile {
            self.growth -= chunk.bytes();
            let size = (0..CHUNK_SIZES).find(|size| FIRST_CHUNK << size == chunk.words.capacity());
            if let Some(spare) = size.map(|size| &mut self.spare[size]).filter(|it| it.len() < most)
            {
                chunk.words.clear();
                spare.push(chunk.words);
            }
        }
    }

    fn pile(&mut self, bucket: usize, pile: usize) -> &mut Pile {
        if self.buckets[bucket].is_empty() {
            self.buckets[bucket].resize_with(1 << self.pile_bits, Pile::default);
            self.growth += (size_of::<Pile>() << self.pile_bits) as isize;
        }
        &mut self.buckets[bucket][pile]
    }

    /// Adds a record whose count may be shorter than those of new records.
    pub fn push_short(&mut self, bucket: usize, record: &[u64]) {
        let (key, ways) = record.split_at(self.key_words);
        let padding = vec![0; self.limbs - ways.len()];
        let ways = if padding.is_empty() { ways } else { &[ways, &padding].concat() };
        self.push(Portable, bucket, key, ways);
    }

    /// Moves the chunks of a bucket to the lists of their piles. They still count as allocated.
    pub fn take(&mut self, bucket: usize, piles: &mut [Vec<Chunk>]) {
        for (mut pile, chunks) in std::mem::take(&mut self.buckets[bucket]).into_iter().zip(piles) {
            pile.close(self.limbs);
            self.held -= pile.closed.iter().map(Chunk::bytes).sum::<isize>();
            chunks.append(&mut pile.closed);
            self.growth -= size_of::<Pile>() as isize;
        }
    }

    /// The same for one pile.
    pub fn take_pile(&mut self, bucket: usize, pile: usize, chunks: &mut Vec<Chunk>) {
        if let Some(pile) = self.buckets[bucket].get_mut(pile) {
            pile.close(self.limbs);
            self.held -= pile.closed.iter().map(Chunk::bytes).sum::<isize>();
            chunks.append(&mut pile.closed);
        }
    }

    /// Adds the words in each pile of a bucket to `sizes`.
    pub fn measure(&self, bucket: usize, sizes: &mut [usize]) {
        for (pile, size) in self.buckets[bucket].iter().zip(sizes) {
            *size += pile.open.len() + pile.closed.iter().map(|it| it.words.len()).sum::<usize>();
        }
    }

    /// Undoes [`take`](Self::take) for one pile.
    pub fn put_back(&mut self, bucket: usize, pile: usize, mut chunks: Vec<Chunk>) {
        self.held += chunks.iter().map(Chunk::bytes).sum::<isize>();
        self.pile(bucket, pile).closed.append(&mut chunks);
    }

    /// Gives `out` the piles of its fullest buckets from the `first` on, until it holds half as much.
    /// The last bucket stays.
    pub fn shed(&mut self, first: usize, mut out: impl FnMut(usize, &[Vec<Chunk>])) {
        let words = |bucket| self.chunks(bucket).map(|chunk| chunk.1.len()).sum::<usize>();
        let mut buckets = Vec::from_iter((first..self.buckets.len() - 1).map(|it| (words(it), it)));
        buckets.sort_unstable();
        let enough = self.held / 2;
        while let Some((1.., bucket)) = buckets.pop().filter(|_| self.held > enough) {
            let mut piles = Vec::from_iter((0..1 << self.pile_bits).map(|_| Vec::new()));
            self.take(bucket, &mut piles);
            out(bucket, &piles);
            self.growth -= piles.iter().flatten().map(Chunk::bytes).sum::<isize>();
        }
    }

    /// The limbs and the words of each chunk of a bucket, pile by pile.
    pub fn chunks(&self, bucket: usize) -> impl Iterator<Item = (usize, &[u64])> {
        self.buckets[bucket].iter().flat_map(|pile| {
            let closed = pile.closed.iter().map(|chunk| (chunk.limbs, &chunk.words[..]));
            closed.chain([(self.limbs, &pile.open[..])])
        })
    }

    /// Gives new records this many limbs. The waiting ones stay as they are.
    pub fn set_limbs(&mut self, limbs: usize) {
        self.buckets.iter_mut().flatten().for_each(|pile| pile.close(self.limbs));
        self.limbs = limbs;
    }

    /// Deals the records that `keep` accepts to `1 << pile_bits` piles a bucket.
    pub fn deal(
        &mut self,
        (pilings, pile_bits): (&Arc<[Piling]>, u32),
        mut keep: impl FnMut() -> bool,
    ) {
        let (key_words, limbs, piles) = (self.key_words, self.limbs, 1 << self.pile_bits);
        (self.pilings, self.pile_bits) = (pilings.clone(), pile_bits);
        for bucket in 0..self.buckets.len() {
            if self.buckets[bucket].is_empty() {
                continue;
            }
            let mut taken: Vec<_> = std::iter::repeat_with(Vec::new).take(piles).collect();
            self.take(bucket, &mut taken);
            for chunk in taken.into_iter().flatten() {
                let records = chunk.records(key_words).filter(|_| keep());
                if chunk.limbs == limbs {
                    with_sizes!((key_words, limbs), |words, limbs| {
                        records.for_each(|record| {
                            self.push(Portable, bucket, &record[..words], &record[words..][..limbs])
                        })
                    });
                } else {
                    records.for_each(|record| self.push_short(bucket, record));
                }
                self.growth -= chunk.bytes();
            }
        }
    }
}
