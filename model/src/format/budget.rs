//! Bounds the memory that one file can claim: a short line can stand for a large box, and every
//! problem of an `.xmpuzzle` can use every shape.

const CELLS: usize = 16_000_000;
const ENTRIES: usize = 1_000_000;

/// What a file has claimed so far.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    entries: usize,
}

impl Budget {
    /// Counts one problem, or one shape of so many cells.
    pub fn charge(&mut self, cells: usize) -> Result<(), String> {
        self.entries += 1;
        if self.entries > ENTRIES {
            return Err(format!(
                "the file has too many problems and shapes; the limit is {ENTRIES}"
            ));
        }
        self.charge_cells(cells)
    }

    pub fn charge_cells(&mut self, cells: usize) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > CELLS {
            return Err(format!(
                "the file's shapes have too many cells in all; the limit is {CELLS}"
            ));
        }
        Ok(())
    }
}
