//! Counters that count in 128 lanes at once, as bit planes.

/// A bit for each lane.
pub type Lanes = u128;

/// Additions go into so many bits first, which takes no branch on a carry.
const LOW_BITS: usize = 4;

pub fn lanes_of(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[derive(Clone, Copy, Default)]
struct Pending {
    planes: [Lanes; LOW_BITS],
    additions: u8,
}

pub struct Tallies {
    pending: Vec<Pending>,
    /// `bits` planes for each counter, the lowest first.
    planes: Vec<Lanes>,
    bits: usize,
}

impl Tallies {
    /// None of the `counters` will pass `most`.
    pub fn new(counters: usize, most: usize) -> Self {
        let bits = most.max(1).ilog2() as usize + 1;
        Self { pending: vec![Pending::default(); counters], planes: vec![0; counters * bits], bits }
    }

    /// Adds one in each of `lanes`. It can be read after [`settle`](Self::settle).
    #[inline(always)]
    pub fn add(&mut self, counter: usize, mut lanes: Lanes) {
        let pending = &mut self.pending[counter];
        for plane in &mut pending.planes {
            (*plane, lanes) = (*plane ^ lanes, *plane & lanes);
        }
        pending.additions += 1;
        if pending.additions == (1 << LOW_BITS) - 1 {
            self.carry_over(counter);
        }
    }

    pub fn settle(&mut self) {
        (0..self.pending.len()).for_each(|counter| self.carry_over(counter));
    }

    fn carry_over(&mut self, counter: usize) {
        let terms = std::mem::take(&mut self.pending[counter]).planes;
        let mut carry = 0;
        for (bit, plane) in self.planes[counter * self.bits..][..self.bits].iter_mut().enumerate() {
            let term = terms.get(bit).copied().unwrap_or(0);
            (*plane, carry) = (*plane ^ term ^ carry, *plane & term | carry & (*plane ^ term));
        }
    }

    pub fn bits(&self) -> usize {
        self.bits
    }

    pub fn plane(&self, counter: usize, bit: usize) -> Lanes {
        self.planes[counter * self.bits + bit]
    }

    /// The lanes in which `counter` is not zero.
    pub fn any(&self, counter: usize) -> Lanes {
        (0..self.bits).fold(0, |any, bit| any | self.plane(counter, bit))
    }

    pub fn read(&self, counter: usize, lane: usize) -> u32 {
        (0..self.bits).map(|bit| ((self.plane(counter, bit) >> lane) as u32 & 1) << bit).sum()
    }
}
