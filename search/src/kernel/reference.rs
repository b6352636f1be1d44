//! The plainest search: cover the first open cell in every possible way.

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Halt, Means, Method, Opening, Search, Tally};
use crate::needs::Need;
use crate::tree::Branching;

pub static REFERENCE: &dyn Method = &ReferenceMethod;

struct ReferenceMethod;

impl Method for ReferenceMethod {
    fn name(&self) -> &'static str {
        "reference"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Holes, Need::Ranges, Need::TiedRows]
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::IfFew
    }

    fn cost(&self, cover: &Cover) -> Cost {
        Cost { node: cover.entry_count() as u128 / 30 + 1, ..Cost::default() }
    }

    fn search<'a>(&self, cover: &'a Cover, _: Means<'a>) -> Box<dyn Search + 'a> {
        Box::new(Reference::new(cover))
    }
}

struct Reference<'a> {
    cover: &'a Cover,
    starting_at: Vec<Vec<RowId>>,
    filled: Vec<bool>,
    used: Vec<u32>,
    tally: Tally,
}

impl<'a> Reference<'a> {
    fn new(cover: &'a Cover) -> Self {
        let mut starting_at = vec![Vec::new(); cover.cell_count()];
        cover.ids().for_each(|id| starting_at[usize::from(cover.row(id).cells[0])].push(id));
        let (filled, used) = (vec![false; cover.cell_count()], vec![0; cover.quotas.len()]);
        Self { cover, starting_at, filled, used, tally: Tally::default() }
    }

    fn fits(&self, id: RowId) -> bool {
        let row = self.cover.row(id);
        self.used[row.piece] + row.copies <= self.cover.quotas[row.piece].max
            && row.cells.iter().all(|&cell| !self.filled[usize::from(cell)])
    }

    fn set(&mut self, id: RowId, placed: bool) {
        let row = self.cover.row(id);
        row.cells.iter().for_each(|&cell| self.filled[usize::from(cell)] = placed);
        let used = &mut self.used[row.piece];
        *used = if placed { *used + row.copies } else { *used - row.copies };
    }

    fn search(&mut self, cancel: &Cancel) -> Result<(), Halt> {
        if cancel.glance() {
            return Err(Halt::Cancelled);
        }
        self.tally.nodes += 1;
        let Some(cell) = self.filled.iter().position(|filled| !filled) else {
            let met =
                self.used.iter().zip(&self.cover.quotas).all(|(&used, quota)| used >= quota.min);
            self.tally.packings += u128::from(met);
            return Ok(());
        };
        for index in 0..self.starting_at[cell].len() {
            let id = self.starting_at[cell][index];
            if self.fits(id) {
                self.set(id, true);
                self.search(cancel)?;
                self.set(id, false);
            }
        }
        Ok(())
    }
}

impl Search for Reference<'_> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        for unit in units {
            unit.iter().for_each(|&id| self.set(id, true));
            self.search(cancel)?;
            unit.iter().for_each(|&id| self.set(id, false));
        }
        Ok(std::mem::take(&mut self.tally))
    }
}
