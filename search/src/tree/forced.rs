//! Finds the rows that every packing holds, in linear time. A search pays a whole node for each.

use rustc_hash::FxHashMap;

use crate::cover::{Cover, Paint, RowId};

/// Fewer forced rows cost a search next to nothing.
const MANY: usize = 128;

/// Rows that fit together and are each the last for some cell or piece, if there are many. Holes
/// are not among them, and one is left out, so that a search has something to do.
pub fn forced_rows(cover: &Cover) -> Vec<RowId> {
    let cells = cover.cell_count();
    if cells < MANY || !cover.demands.is_empty() {
        return Vec::new();
    }
    let items = |id| {
        let row = cover.row(id);
        row.cells.iter().map(|&cell| usize::from(cell)).chain([cells + row.piece])
    };
    let mut left = vec![0_u32; cells + cover.quotas.len()];
    cover.ids().flat_map(items).for_each(|item| left[item] += 1);
    let mut lone = Vec::from_iter((0..left.len()).filter(|&item| left[item] == 1));
    if lone.is_empty() {
        return Vec::new();
    }
    let mut rows = Vec::from_iter(left.iter().map(|&count| Vec::with_capacity(count as usize)));
    cover.ids().for_each(|id| items(id).for_each(|item| rows[item].push(id)));
    let (mut fits, mut used) = (vec![true; cover.row_count()], vec![0; cover.quotas.len()]);
    let (mut forced, mut colours) = (Vec::new(), FxHashMap::default());
    while let Some(item) = lone.pop() {
        let Some(&id) = rows[item].iter().find(|id| fits[id.index()]) else { continue };
        let (row, paints) = (cover.row(id), cover.paints(id));
        let (quota, used) = (cover.quotas[row.piece], &mut used[row.piece]);
        let is_due = Some(row.piece) != cover.hole && (item < cells || *used < quota.min);
        let agrees = |it: &Paint| {
            colours.get(&it.spot).is_none_or(|&given| given == it.colour && given != Paint::SOLE)
        };
        if !is_due || *used + row.copies > quota.max || !paints.iter().all(agrees) {
            continue;
        }
        forced.push(id);
        colours.extend(paints.iter().map(|it| (it.spot, it.colour)));
        *used += row.copies;
        for spent in items(id).filter(|&item| item < cells || *used == quota.max) {
            let struck = rows[spent].iter().filter(|id| std::mem::take(&mut fits[id.index()]));
            for item in struck.flat_map(|&id| items(id)) {
                left[item] -= 1;
                lone.extend((left[item] == 1).then_some(item));
            }
        }
    }
    forced.truncate(if forced.len() < MANY { 0 } else { forced.len() - 1 });
    forced
}
