//! Each tactic alone, and all together, against the reference kernel and a plain check.

use std::collections::BTreeSet;

use rand::Rng;
use rand_pcg::Pcg64;

use super::*;
use crate::kernel::REFERENCE;
use crate::testing::{count, cover, random_cover, shapes};

fn assert_is_packing(cover: &Cover, rows: &[RowId]) {
    let mut cells: Vec<_> = rows.iter().flat_map(|&id| cover.row(id).cells).copied().collect();
    cells.sort_unstable();
    assert!(cells.into_iter().map(usize::from).eq(0..cover.cell_count()));
    for (piece, quota) in cover.quotas.iter().enumerate() {
        let used = rows.iter().filter(|&&id| cover.row(id).piece == piece).count() as u32;
        assert!((quota.min..=quota.max).contains(&used));
    }
}

/// Up to `limit` packings, all checked, within `steps`. Also whether the search said that they are all.
fn search(cover: &Cover, seed: Option<u64>, limit: usize, steps: u64) -> (Vec<Vec<RowId>>, bool) {
    let (mut search, mut found) = (FirstSearch::new(cover, seed, u64::MAX), Vec::new());
    while found.len() < limit && search.steps() < steps {
        match search.advance(cover, &Cancel::new()) {
            Report::Found(rows) => found.push(rows),
            Report::Paused => {}
            Report::Exhausted => break,
        }
    }
    found.iter().for_each(|rows| assert_is_packing(cover, rows));
    assert_eq!(found.iter().collect::<BTreeSet<_>>().len(), found.len());
    (found, search.advance(cover, &Cancel::new()) == Report::Exhausted)
}

/// Pieces that may come more often or not at all, and for odd seeds some holes.
fn loose_cover(seed: u64) -> Cover {
    let random = &mut Pcg64::seed_from_u64(seed);
    let mut cover = random_cover(random);
    for quota in &mut cover.quotas {
        (quota.min, quota.max) =
            [(1, 1), (0, 2), (0, 3), (1, 2), (0, 0)][random.random_range(0..5)];
    }
    if seed % 2 == 1 {
        let hole = cover.quotas.len();
        cover.hole = Some(hole);
        cover.quotas.push(crate::Quota { min: 0, max: 2, size: 1 });
        (0..cover.cell_count() as u16).step_by(3).for_each(|cell| cover.push(hole, 1, [cell]));
    }
    cover
}

/// Copies of one shape that fill a box.
fn tiling(shape: &[[i32; 3]], [x, y, z]: [i32; 3]) -> Cover {
    let copies = (x * y * z) as u32 / shape.len() as u32;
    let all = cover(&vec![shape.to_vec(); copies as usize], [x, y]);
    let quota = crate::Quota { min: copies, max: copies, ..all.quotas[0] };
    let mut cover = Cover::new(all.positions.clone(), vec![quota], None);
    all.ids_of(0).for_each(|id| cover.push(0, 1, all.row(id).cells.iter().copied()));
    cover
}

#[test]
fn a_search_to_the_end_finds_as_many_packings_as_the_reference() {
    let mut solvable = 0;
    for cover in (0..60).map(loose_cover) {
        let expected = count(REFERENCE, &cover) as usize;
        let (found, is_all) = search(&cover, None, 300, u64::MAX);
        assert_eq!(found.len(), expected.min(300));
        assert!(is_all || expected >= 300);
        assert_eq!(search(&cover, Some(1), 1, u64::MAX).0.len(), expected.min(1));
        solvable += u32::from(expected > 0);
    }
    assert!((10..55).contains(&solvable), "{solvable}");
}

#[test]
fn the_widest_beam_finds_a_packing_just_where_the_reference_does() {
    for cover in (0..40).map(loose_cover) {
        let (random, cancel) = (&mut Pcg32::seed_from_u64(0), &Cancel::new());
        let mut beam = Beam::new(&cover, false, u64::MAX);
        (0..30).for_each(|_| beam.widen());
        let end = beam.pass(&cover, &mut Effort { steps: 0, random, cancel });
        end.packings.iter().for_each(|rows| assert_is_packing(&cover, rows));
        assert_eq!(end.packings.is_empty(), count(REFERENCE, &cover) == 0);
    }
}

#[test]
fn hexominoes_and_pentominoes_are_packed_in_many_ways_and_alike_on_every_machine() {
    let cover = cover(&[shapes(6, 2), shapes(5, 2)].concat(), [10, 1]);
    let (found, _) = search(&cover, None, 20, 100_000_000);
    assert_eq!(found.len(), 20);
    // Pins the arithmetic: a change of the search may change this, a change of the CPU must not.
    assert_eq!(fingerprint(&found[0]) as u32, 2_773_437_858);
}

#[test]
fn a_square_that_needs_blocks_is_tiled() {
    let y = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0], [1, 1, 0]];
    assert_eq!(search(&tiling(&y, [20, 1, 20]), None, 1, 20_000_000).0.len(), 1);
}

#[test]
fn pieces_with_one_row_cost_steps_in_proportion() {
    let positions = tiling(&[[0, 0, 0]], [40, 1, 50]).positions;
    let quotas = vec![crate::Quota { min: 1, max: 1, size: 1 }; 2000];
    let mut cover = Cover::new(positions, quotas, None);
    (0..2000).for_each(|cell| cover.push(cell.into(), 1, [cell]));
    assert_eq!(search(&cover, None, 1, 10_000).0.len(), 1);
}
