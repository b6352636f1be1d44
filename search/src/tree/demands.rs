//! The tree of a cover that has demands.
//!
//! A packing may have several rows of a demand, so a fork chooses the *first* of them, and rules
//! out those before it. Units are stored as their rows alone. The order of the forks must therefore
//! never change: the cells that must be filled, then each demand that is short, then any further rows.

use super::node::{Fork, Node};
use crate::cover::{Cover, RowId};

/// What is chosen next.
enum Choice {
    Cell,
    FirstOf(usize),
    /// The cover's last row stands for no further one.
    FirstOfAll,
}

/// What the rows of a node imply.
pub(super) struct Ledger {
    open_cells: usize,
    /// For each demand, the rows that count towards it, and the least id of a further one.
    demands: Vec<(u32, u32)>,
    least_id: u32,
}

impl Ledger {
    pub fn of(cover: &Cover, placed: &[RowId]) -> Self {
        let optional = cover.optional_cells();
        let open_cells = optional.iter().filter(|&&optional| !optional).count();
        let mut ledger =
            Self { open_cells, demands: vec![(0, 0); cover.demands.len()], least_id: 0 };
        for &id in placed {
            match ledger.choice(cover) {
                Choice::Cell => {}
                Choice::FirstOf(demand) => ledger.demands[demand].1 = id.0 + 1,
                Choice::FirstOfAll => ledger.least_id = id.0 + 1,
            }
            let cells = cover.row(id).cells.iter();
            ledger.open_cells -= cells.filter(|&&cell| !optional[usize::from(cell)]).count();
            cover.demands_of(id).for_each(|demand| ledger.demands[demand].0 += 1);
        }
        ledger
    }

    fn shortfall(&self, cover: &Cover, demand: usize) -> usize {
        cover.demands[demand].min.saturating_sub(self.demands[demand].0) as usize
    }

    fn choice(&self, cover: &Cover) -> Choice {
        if self.open_cells > 0 {
            return Choice::Cell;
        }
        let short = (0..cover.demands.len()).find(|&demand| self.shortfall(cover, demand) > 0);
        short.map_or(Choice::FirstOfAll, Choice::FirstOf)
    }

    pub fn allows(&self, cover: &Cover, id: RowId) -> bool {
        id.0 >= self.least_id
            && cover.demands_of(id).all(|demand| {
                let (rows, least_id) = self.demands[demand];
                rows < cover.demands[demand].max && id.0 >= least_id
            })
    }
}

/// The fork at `node`; `None` if it is on a cell.
pub(super) fn fork(cover: &Cover, node: &Node) -> Option<Fork> {
    let (ledger, mut supply) = (Ledger::of(cover, &node.placed), vec![0; cover.demands.len()]);
    let live = || node.live.iter().copied();
    live().flat_map(|id| cover.demands_of(id)).for_each(|demand| supply[demand] += 1);
    if (0..supply.len()).any(|demand| supply[demand] < ledger.shortfall(cover, demand)) {
        return Some(Fork::Choose(Vec::new()));
    }
    Some(match ledger.choice(cover) {
        Choice::Cell => return None,
        Choice::FirstOf(demand) => {
            let rows = live().filter(|&id| cover.demands_of(id).any(|own| own == demand));
            Fork::Choose(rows.take(supply[demand] + 1 - ledger.shortfall(cover, demand)).collect())
        }
        Choice::FirstOfAll => {
            let mut rows = live().filter(|&id| Some(cover.row(id).piece) != cover.hole).peekable();
            match rows.peek() {
                Some(_) => Fork::Choose(rows.chain(cover.ids().last()).collect()),
                None => Fork::Packing,
            }
        }
    })
}
