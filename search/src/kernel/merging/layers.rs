//! Counts a target and every shorter start of it, in one pass.

use num_bigint::BigUint;

use super::front::{Front, Stop};
use super::key::KeyFormat;
use super::layout::{Layout, Placed};
use super::order::Folded;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::{Counts, Halt, Means};

/// For each layer, the packings of the cells in it and before it, within the same quotas.
/// `layers` gives each cell's. The list ends early if the states outgrow the memory.
///
/// # Errors
/// If cancelled.
pub fn count_layers(
    cover: &Cover,
    layers: &[usize],
    means: Means,
    cancel: &Cancel,
) -> Result<Vec<BigUint>, Halt> {
    let order = Folded::new(cover).sorted_by(|cell| layers[cell]);
    let layout = Layout::new(cover, &order, |_, _, _| true);
    let format = KeyFormat::new(layout.span(), &cover.quotas, cover.cell_count());
    let mut front = Front::new(layout, format, means.isa);
    // A dead end of the whole target may be a packing of its start.
    front.prunes = false;
    front.start(&Placed::new(cover, &order, &[]));
    front.limit_bytes(super::state_bytes(means.memory), None);

    let mut places = vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)];
    layers.iter().zip(&order.0).for_each(|(&layer, &place)| places[layer].push(usize::from(place)));
    let mut sharing = vec![0; front.layout.length()];
    places.iter().flatten().for_each(|&place| sharing[place] += 1);
    let (mut counts, mut wanted, mut passed) = (Vec::new(), 0, 0);
    for own in &places {
        wanted += own.len();
        let end = own.iter().map(|place| place + 1).fold(front.cell, usize::max);
        while front.cell < end {
            passed += sharing[front.cell];
            match front.advance(means.crew, cancel) {
                Ok(()) => {}
                Err(Stop::Full) => return Ok(counts),
                Err(Stop::Cancelled) => return Err(Halt::Cancelled),
            }
        }
        // A later cell that shares a place with one of these can only be covered with it.
        let mut found = Counts::default();
        if passed == wanted {
            front.add_flush_packings(&mut found);
        }
        counts.push(found.packings());
    }
    Ok(counts)
}
