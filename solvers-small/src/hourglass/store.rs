//! The states that the search has reached, kept within a memory limit.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The search needs more memory than it may use, or than the system grants.
#[derive(Debug)]
pub(super) struct OutOfMemory;

/// The bytes that the search may still allocate.
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, items: usize, bytes_each: usize) -> Result<(), OutOfMemory> {
        self.replace(0, items.checked_mul(bytes_each).ok_or(OutOfMemory)?)
    }

    /// Pays for doubling a full buffer of `T`, and returns how many items to add.
    pub fn double<T>(&mut self, capacity: usize) -> Result<usize, OutOfMemory> {
        let added = capacity.max(64);
        let bytes = |items: usize| items.checked_mul(size_of::<T>()).ok_or(OutOfMemory);
        self.replace(bytes(capacity)?, bytes(capacity + added)?)?;
        Ok(added)
    }

    /// Both buffers exist while one is copied to the other, so the new one must fit in whole.
    fn replace(&mut self, old_bytes: usize, new_bytes: usize) -> Result<(), OutOfMemory> {
        self.0 = self.0.checked_sub(new_bytes).ok_or(OutOfMemory)? + old_bytes;
        Ok(())
    }

    fn make_room<T>(&mut self, items: &mut Vec<T>, wanted: usize) -> Result<(), OutOfMemory> {
        if items.capacity() - items.len() < wanted {
            let added = self.double::<T>(items.capacity())? + items.capacity() - items.len();
            items.try_reserve_exact(added).map_err(|_| OutOfMemory)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Phase {
    /// All glasses have been at rest during the measurement, so runs of the largest glass can
    /// be inserted there.
    Stretchable,
    /// The measurement has started, with some glass running ever since.
    Rigid,
    Preparing,
}

/// A set of glasses, one bit for each.
pub(super) type GlassSet = u16;
pub(super) type NodeId = u32;

pub(super) fn members(glasses: GlassSet) -> impl Iterator<Item = usize> {
    (0..GlassSet::BITS as usize).filter(move |glass| glasses >> glass & 1 == 1)
}

pub(super) fn running(sand: &[u64]) -> GlassSet {
    sand.iter().rev().fold(0, |glasses, &top| glasses << 1 | GlassSet::from(top > 0))
}

/// The end of a wait, with the way there. Its sand is kept apart, as the length varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    pub phase: Phase,
    pub measured: u64,
    pub parent: NodeId,
    /// What was turned at the parent.
    pub turned: GlassSet,
}

pub(super) struct Store {
    all: Nodes,
    /// For each state, the node that reached it with the least time measured.
    earliest: HashTable<(ShortHash, NodeId)>,
}

/// Kept beside each entry, so that growing the table need not read nodes all over memory.
#[derive(Clone, Copy, PartialEq)]
struct ShortHash(u32);

impl ShortHash {
    fn of(state: State) -> Self {
        let hash = FxBuildHasher.hash_one(state);
        Self((hash ^ hash >> 32) as u32)
    }

    /// The table looks at both the lowest and the highest bits.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

struct Nodes {
    glasses: usize,
    largest: u64,
    nodes: Vec<Node>,
    sand: Vec<u64>,
}

type State<'a> = (&'a [u64], Phase, u64);

impl Nodes {
    fn sand(&self, id: NodeId) -> &[u64] {
        &self.sand[id as usize * self.glasses..][..self.glasses]
    }

    fn state<'a>(&self, sand: &'a [u64], node: &Node) -> State<'a> {
        match node.phase {
            Phase::Stretchable => (sand, node.phase, node.measured % self.largest),
            Phase::Rigid | Phase::Preparing => (sand, node.phase, node.measured),
        }
    }

    fn state_of(&self, id: NodeId) -> State<'_> {
        self.state(self.sand(id), &self.nodes[id as usize])
    }
}

impl Store {
    pub fn new(glasses: usize, largest: u64) -> Self {
        let all = Nodes { glasses, largest, nodes: Vec::new(), sand: Vec::new() };
        Self { all, earliest: HashTable::new() }
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.all.nodes[id as usize]
    }

    pub fn sand(&self, id: NodeId) -> &[u64] {
        self.all.sand(id)
    }

    /// Whether a stored node can be continued in every way that `node` can.
    pub fn covers(&self, sand: &[u64], node: &Node) -> bool {
        let covered_as = |phase| {
            let state = self.all.state(sand, &Node { phase, ..*node });
            let hash = ShortHash::of(state);
            self.earliest
                .find(hash.widened(), |&(short, id)| {
                    short == hash && self.all.state_of(id) == state
                })
                .is_some_and(|&(_, id)| self.node(id).measured <= node.measured)
        };
        covered_as(node.phase) || (node.phase == Phase::Rigid && covered_as(Phase::Stretchable))
    }

    /// Stores a node that is not yet covered.
    pub fn add(
        &mut self,
        sand: &[u64],
        node: Node,
        budget: &mut Budget,
    ) -> Result<NodeId, OutOfMemory> {
        let Self { all, earliest } = self;
        let id = NodeId::try_from(all.nodes.len()).map_err(|_| OutOfMemory)?;
        budget.make_room(&mut all.nodes, 1)?;
        budget.make_room(&mut all.sand, sand.len())?;
        all.nodes.push(node);
        all.sand.extend_from_slice(sand);

        let rehash = |entry: &(ShortHash, NodeId)| entry.0.widened();
        if earliest.len() == earliest.capacity() {
            let bytes = earliest.allocation_size();
            budget.replace(bytes, bytes.saturating_mul(2).max(64))?;
            earliest.try_reserve(1, rehash).map_err(|_| OutOfMemory)?;
        }
        let state = all.state(sand, &node);
        let hash = ShortHash::of(state);
        let same_state = |&(short, other): &_| short == hash && all.state_of(other) == state;
        earliest.entry(hash.widened(), same_state, rehash).insert((hash, id));
        Ok(id)
    }
}
