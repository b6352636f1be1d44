//! The states at one place, each with the number of ways to reach it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::program::{Program, Token};

#[derive(Default)]
pub struct Layer {
    tokens: Vec<Token>,
    /// Where the tokens of each state end.
    ends: Vec<u32>,
    /// For each state, the lowest limb first.
    ways: Vec<u64>,
    limbs: usize,
    states: HashTable<u32>,
    /// Room for a state that is being made.
    child: Vec<Token>,
}

impl Layer {
    /// The empty state, with one way.
    pub fn first() -> Self {
        Self { ends: vec![0], ways: vec![1], limbs: 1, ..Self::default() }
    }

    /// An empty layer for the next place. Its limbs leave 48 bits to spare, and no layer is filled
    /// by 2^48 additions.
    pub fn successor(&self) -> Self {
        let is_tight = self.ways.chunks(self.limbs).any(|ways| ways[self.limbs - 1] >> 16 != 0);
        Self { limbs: self.limbs + usize::from(is_tight), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        let words = self.tokens.capacity() + self.ways.capacity();
        (8 * words + 4 * self.ends.capacity() + 6 * self.states.capacity()) as u64
    }

    /// Its tokens and its ways.
    pub fn state(&self, state: usize) -> (&[Token], &[u64]) {
        (tokens_of(&self.tokens, &self.ends, state), &self.ways[state * self.limbs..][..self.limbs])
    }

    /// Adds the children of a state to `next`. Gives their number, or one for a dead end.
    pub fn expand(&self, state: usize, program: &Program, place: usize, next: &mut Self) -> u64 {
        let ((tokens, ways), mut children) = (self.state(state), 0);
        let mut room = std::mem::take(&mut next.child);
        program.step(place, tokens, &mut room, |child| {
            next.add(child, ways);
            children += 1;
        });
        next.child = room;
        children.max(1)
    }

    fn add(&mut self, child: &[Token], more: &[u64]) {
        let Self { tokens, ends, ways, limbs, states, .. } = self;
        let of = |state: &u32| tokens_of(tokens, ends, *state as usize);
        let hash = |tokens: &[Token]| FxBuildHasher.hash_one(tokens);
        let state = match states.entry(hash(child), |it| of(it) == child, |it| hash(of(it))) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(new) => {
                new.insert(ends.len() as u32);
                tokens.extend_from_slice(child);
                ends.push(tokens.len() as u32);
                ways.resize(ways.len() + *limbs, 0);
                ends.len() - 1
            }
        };
        let mut carry = 0;
        for (index, limb) in ways[state * *limbs..][..*limbs].iter_mut().enumerate() {
            let sum = u128::from(*limb) + u128::from(more.get(index).copied().unwrap_or(0)) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
    }
}

fn tokens_of<'a>(tokens: &'a [Token], ends: &[u32], state: usize) -> &'a [Token] {
    &tokens[state.checked_sub(1).map_or(0, |before| ends[before]) as usize..ends[state] as usize]
}
