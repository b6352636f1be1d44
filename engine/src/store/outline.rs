//! A plan as it is stored: its covers, weights and units in full.
//!
//! Nothing in it refers to the planner that made it, so saved work outlasts any change there.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use quader_search::kernel::SPARSE;
use quader_search::{CellId, Cover, Demand, Paint, Part, Quota, RowId, Tallied, Unit, Work};

use crate::options::Kernel;
use crate::plan::Region;
use crate::run::runs::Runs;

/// The parts have most of their cells and rows in common, so each is stored once.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outline {
    pub id: String,
    divisor: u64,
    cells: Vec<[i32; 3]>,
    /// Each is a piece, its copies, and then its cells.
    rows: Vec<Vec<u32>>,
    parts: Vec<StoredPart>,
    /// For each part, what it is of the whole puzzle, if its solutions are taken apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Region>,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    kernel: Kernel,
    nanos: u128,
    total_weight: Weight,
    solution_weight: i64,
    /// Each is the least and the most copies, and their size.
    quotas: Vec<[u32; 3]>,
    hole: Option<usize>,
    cells: Runs,
    rows: Runs,
    /// For each row, if any has paints: spots and their colours.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paints: Vec<Vec<(u16, u32)>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    demands: Vec<Demand>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tallied: Option<Tallied>,
    /// Each is how many rows it keeps of the unit before, and then its other rows.
    units: Vec<Vec<u32>>,
}

/// The swaps stand here so that a release that knows none fails to read the plan, and does not miscount.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Weight {
    Plain(u64),
    Swapped(u64, Vec<u32>),
}

/// Numbers things in the order in which they first come.
#[derive(Default)]
struct Numbering<T>(FxHashMap<T, u32>);

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn of(&mut self, thing: &T) -> u32 {
        let next = self.0.len() as u32;
        self.0.get(thing).copied().unwrap_or_else(|| *self.0.entry(thing.clone()).or_insert(next))
    }

    fn into_list(self) -> Vec<T> {
        let mut things: Vec<_> = self.0.into_iter().collect();
        things.sort_unstable_by_key(|thing| thing.1);
        things.into_iter().map(|thing| thing.0).collect()
    }
}

impl Outline {
    pub fn of(work: &Work, id: String, regions: &[Region]) -> Self {
        let (mut cells, mut rows) = (Numbering::default(), Numbering::default());
        let store = |(index, part): (usize, &Part)| {
            let cover = &part.cover;
            let own: Vec<u32> = cover.positions.iter().map(|at| cells.of(&at.axes())).collect();
            let mut stored_row = Vec::new();
            let number = |id| {
                let row = cover.row(id);
                stored_row.clear();
                stored_row.extend([row.piece as u32, row.copies]);
                stored_row.extend(row.cells.iter().map(|&cell| own[usize::from(cell)]));
                rows.of(&stored_row)
            };
            let paints = |id| cover.paints(id).iter().map(|it| (it.spot, it.colour)).collect();
            StoredPart {
                paints: cover.ids().filter(|_| cover.paint_count() > 0).map(paints).collect(),
                kernel: Kernel::of(part.method),
                nanos: part.nanos,
                total_weight: match &part.swaps[..] {
                    [] => Weight::Plain(part.total_weight),
                    swaps => Weight::Swapped(part.total_weight, swaps.to_vec()),
                },
                solution_weight: part.solution_weight,
                quotas: cover.quotas.iter().map(|it| [it.min, it.max, it.size]).collect(),
                hole: cover.hole,
                demands: cover.demands.clone(),
                tallied: cover.tallied.clone(),
                rows: cover.ids().map(number).collect(),
                cells: own.into_iter().collect(),
                units: abridge(work.units().iter().filter(|unit| unit.part == index)),
            }
        };
        let parts = work.parts().iter().enumerate().map(store).collect();
        Self {
            id,
            divisor: work.divisor(),
            cells: cells.into_list(),
            rows: rows.into_list(),
            parts,
            regions: regions.to_vec(),
        }
    }

    /// `None` if it makes no sense.
    pub fn work(&self) -> Option<Work> {
        let (mut parts, mut units) = (Vec::new(), Vec::new());
        for (index, stored) in self.parts.iter().enumerate() {
            let cover = self.cover(stored)?;
            units.extend(expand(&stored.units, index, &cover)?);
            let mut kernels = stored.kernel.method().into_iter().chain([SPARSE]);
            let method = kernels.find(|method| method.objection(&cover).is_none())?;
            let (total_weight, swaps) = match &stored.total_weight {
                Weight::Plain(weight) => (*weight, Vec::new()),
                Weight::Swapped(weight, swaps) => (*weight, swaps.clone()),
            };
            parts.push(Part {
                method,
                cover: cover.into(),
                nanos: stored.nanos,
                total_weight,
                swaps,
                solution_weight: stored.solution_weight,
                opening: None,
            });
        }
        (self.divisor > 0).then(|| Work::new(parts, self.divisor, units))
    }

    fn cover(&self, part: &StoredPart) -> Option<Cover> {
        let (mut positions, mut own) = (Vec::new(), vec![None; self.cells.len()]);
        for cell in part.cells.iter().map(|cell| cell as usize) {
            *own.get_mut(cell)? = Some(CellId::try_from(positions.len()).ok()?);
            positions.push(self.cells[cell].into());
        }
        let quotas = part.quotas.iter().map(|&[min, max, size]| Quota { min, max, size });
        let mut cover = Cover::new(positions, quotas.collect(), part.hole);
        (cover.demands, cover.tallied) = (part.demands.clone(), part.tallied.clone());
        for (index, row) in part.rows.iter().enumerate() {
            let (&[piece, copies], cells) = self.rows.get(row as usize)?.split_first_chunk()?;
            let cells = cells.iter().map(|&cell| *own.get(cell as usize)?);
            part.quotas.get(piece as usize)?;
            cover.push(piece as usize, copies, cells.collect::<Option<Vec<_>>>()?);
            let paints = part.paints.get(index).into_iter().flatten();
            cover.paint(paints.map(|&(spot, colour)| Paint { spot, colour }));
        }
        Some(cover)
    }
}

fn abridge<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<Vec<u32>> {
    let mut before: &[RowId] = &[];
    let abridged = |unit: &'a Unit| {
        let kept = before.iter().zip(&unit.placed).take_while(|(old, new)| old == new).count();
        before = &unit.placed;
        [kept as u32].into_iter().chain(before[kept..].iter().map(|row| row.0)).collect()
    };
    units.map(abridged).collect()
}

fn expand(abridged: &[Vec<u32>], part: usize, cover: &Cover) -> Option<Vec<Unit>> {
    let mut placed = Vec::new();
    let unit = |abridged: &Vec<u32>| {
        let (&kept, rows) = abridged.split_first()?;
        placed.truncate(kept as usize);
        placed.extend(rows.iter().map(|&row| RowId(row)));
        let is_sound = placed.iter().all(|row| row.index() < cover.row_count());
        is_sound.then(|| Unit { part, placed: placed.clone() })
    };
    abridged.iter().map(unit).collect()
}
