//! Tells which cells of a state touch, so that those with a pocket that no row fits never take up a lane.

use super::layout::Layout;
use crate::bits::contacts::Contacts;
use crate::bits::simd::Simd;
use crate::cover::Cover;

/// `None` unless the cells lie in one word as in their box, and every cell of every row touches another.
pub fn contacts<S: Simd>(simd: S, cover: &Cover, layout: &Layout) -> Option<Contacts> {
    let size = layout.grid?;
    let cells: u64 = layout.cell_items.iter().map(|item| 1 << item).sum();
    let axes = [(1, size.x), (size.x, size.y), (size.x * size.y, size.z)];
    let later = |cell: i32| -> u64 {
        let inner = axes.iter().filter(|(step, length)| cell / step % length + 1 < *length);
        let next = inner.map(|(step, _)| 1 << (cell + step)).sum::<u64>();
        if cells >> cell & 1 == 1 { next & cells } else { 0 }
    };
    let neighbours: Vec<u64> = (0..size.x * size.y * size.z).map(later).collect();
    let contacts = Contacts::new(&neighbours, cells);
    // A sieve is sound if it passes each state that has just one row's cells open.
    let passes_all_rows = |sieve: &Contacts| {
        let items = |id| !layout.items_of(cover, id).map(|item| 1 << item).sum::<u64>();
        let mut states: Vec<u64> = cover.ids().map(items).chain([0; Contacts::SLACK]).collect();
        sieve.sift(simd, &mut states, cover.row_count()) == cover.row_count()
    };
    [contacts.clone().with_pockets(), contacts].into_iter().find(passes_all_rows)
}
