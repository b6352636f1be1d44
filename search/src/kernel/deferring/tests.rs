//! The deferring kernel against the reference and published counts.

use rand::prelude::*;
use rand_pcg::Pcg64;

use super::DEFERRING;
use crate::kernel::REFERENCE;
use crate::testing::{self, box_of, folded, means, random_tiling, tiling};
use crate::{Cancel, Counts, Cover, Isa, Means, RowId};

fn counts(cover: &Cover, memory: u64, units: &[&[RowId]]) -> Counts {
    let means = Means { memory, ..means(Isa::Portable) };
    DEFERRING.search(cover, means).count_watched(units, &Cancel::new(), &mut ()).unwrap()
}

fn rectangles(side: i32) -> Cover {
    let sizes = (1..=side).flat_map(|x| (1..=x).map(move |y| [x, y, 1]));
    let shapes = sizes.map(|size| box_of(size).iter().map(|at| at.axes()).collect());
    tiling(&Vec::from_iter(shapes), box_of([side, side, 1]))
}

#[test]
fn random_covers_agree_with_the_reference() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(31), 0);
    for round in 0..300 {
        let cover = match round % 8 {
            0 => testing::random_cover(&mut random),
            1 | 2 => folded(&random_tiling(&mut random)),
            _ => random_tiling(&mut random),
        };
        let expected = testing::count(REFERENCE, &cover);
        solvable += usize::from(expected > 0);
        assert_eq!(counts(&cover, 1 << 26, &[&[]]).packings(), expected.into(), "round {round}");
    }
    assert!(solvable > 60, "{solvable}");
}

/// The counts are those of A182275 in the OEIS.
#[test]
fn rectangles_of_any_size_leave_few_states() {
    let found = counts(&rectangles(8), 1 << 26, &[&[]]);
    assert_eq!(found.packings().to_string(), "3250879178100782348462");
    assert!(found.nodes < 64 * 5000, "{}", found.nodes);
}

#[test]
fn short_memory_changes_no_count() {
    let cover = tiling(&testing::shapes(4, 2), box_of([6, 6, 1]));
    let [ample, short] = [1 << 26, 0].map(|memory| counts(&cover, memory, &[&[]]));
    assert_eq!([ample.packings(), short.packings()], [178_939_u32; 2].map(Into::into));
    assert!(short.nodes > ample.nodes);
}
