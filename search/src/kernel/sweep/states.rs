//! A list of states that vectors are appended to.

use std::ops::Deref;

/// Unlike a `Vec`, it gives out room past its end without clearing that first.
#[derive(Default)]
pub struct States {
    words: Vec<u64>,
    len: usize,
}

impl States {
    /// The `count` words after the end. They hold anything.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> &mut [u64] {
        let len = self.len;
        &mut self.with_room(count)[len..]
    }

    /// The states, and `count` words after them.
    #[inline(always)]
    pub fn with_room(&mut self, count: usize) -> &mut [u64] {
        if self.words.len() < self.len + count {
            self.words.resize(self.len + count, 0);
        }
        &mut self.words[..self.len + count]
    }

    /// `len` may reach into the room that was last given out.
    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }
}

impl Deref for States {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[..self.len]
    }
}
