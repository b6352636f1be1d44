//! The rows that led to the waiting states. Nearly all paths die out, and are cleared away.

use quader_search::RowId;

/// Each entry is an earlier entry and a row. The first stands for the empty target.
pub(super) struct Trail {
    pub entries: Vec<[u32; 2]>,
    /// Its length after the last clearing.
    kept: usize,
}

impl Trail {
    pub fn new() -> Self {
        Self { entries: vec![[0; 2]], kept: 0 }
    }

    pub fn rows(&self, link: u32) -> Vec<RowId> {
        let links = std::iter::successors(Some(link), |&link| Some(self.entries[link as usize][0]));
        links
            .take_while(|&link| link > 0)
            .map(|link| RowId(self.entries[link as usize][1]))
            .collect()
    }

    /// With the room that a clearing takes.
    pub fn bytes(&self) -> u64 {
        8 * self.entries.capacity() as u64 + 4 * self.entries.len() as u64
    }

    pub fn is_due(&self, spare: usize) -> bool {
        self.entries.len() > 2 * self.kept + spare
    }

    /// Keeps the entries that lead to the links in the low halves of `words`, and renumbers those.
    pub fn clear(&mut self, mut words: impl FnMut(&mut dyn FnMut(&mut u64))) {
        let mut numbers = vec![0_u32; self.entries.len()];
        words(&mut |word| numbers[*word as u32 as usize] = 1);
        for link in (1..numbers.len()).rev() {
            if numbers[link] == 1 {
                numbers[self.entries[link][0] as usize] = 1;
            }
        }
        (numbers[0], self.kept) = (0, 1);
        for link in 1..numbers.len() {
            if numbers[link] == 1 {
                let [earlier, row] = self.entries[link];
                (self.entries[self.kept], numbers[link]) =
                    ([numbers[earlier as usize], row], self.kept as u32);
                self.kept += 1;
            }
        }
        self.entries.truncate(self.kept);
        words(&mut |word| *word = *word >> 32 << 32 | u64::from(numbers[*word as u32 as usize]));
    }
}
