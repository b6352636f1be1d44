//! Orders the cells of a cover that has no shape, so that few items are half decided at any time.

use crate::cover::{CellId, Cover, RowId};

/// The place of each cell that `is_placed`: by the cover's order, or else by the distance from a far end.
pub fn places(cover: &Cover, is_placed: &[bool]) -> Vec<Option<CellId>> {
    let cells = cover.cell_count();
    let items = |id: RowId| {
        let spots = cover.paints(id).iter().map(move |paint| cells + usize::from(paint.spot));
        cover.row(id).cells.iter().map(|&cell| usize::from(cell)).chain(spots)
    };
    let mut rows =
        vec![Vec::new(); cover.ids().flat_map(items).fold(cells, |end, it| end.max(it + 1))];
    cover.ids().for_each(|id| items(id).for_each(|item| rows[item].push(id)));
    let spreading = |start: usize| {
        let (mut seen, mut is_met) = (vec![false; rows.len()], vec![false; cover.row_count()]);
        let (mut order, mut next) = (Vec::new(), 0);
        for root in std::iter::once(start).chain(0..cells).filter(|&root| root < cells) {
            order.extend((!std::mem::replace(&mut seen[root], true)).then_some(root));
            while let Some(&item) = order.get(next) {
                let new = rows[item]
                    .iter()
                    .filter(|id| !std::mem::replace(&mut is_met[id.index()], true));
                let beside = new.flat_map(|&id| items(id));
                order.extend(beside.filter(|&item| !std::mem::replace(&mut seen[item], true)));
                next += 1;
            }
        }
        order.retain(|&item| item < cells);
        order
    };
    let placed = |order: Vec<usize>| {
        let mut places = vec![None; cells];
        let order = order.into_iter().filter(|&cell| is_placed[cell]);
        order.zip(0..).for_each(|(cell, place)| places[cell] = Some(place));
        places
    };
    // An item is half decided from the start of its first row to that of its last.
    let width = |places: &Vec<Option<CellId>>| {
        let start = |id| cover.row(id).cells.iter().filter_map(|&it| places[usize::from(it)]).min();
        let starts = Vec::from_iter(cover.ids().map(start));
        let life = |rows: &Vec<RowId>| {
            let all = || rows.iter().filter_map(|id| starts[id.index()]);
            u64::from(all().max().unwrap_or(0) - all().min().unwrap_or(0))
        };
        rows.iter().map(life).sum::<u64>()
    };
    let far = spreading(0).last().copied().unwrap_or(0);
    std::cmp::min_by_key(placed((0..cells).collect()), placed(spreading(far)), width)
}
