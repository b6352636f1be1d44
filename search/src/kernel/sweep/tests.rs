//! Small puzzles would get no filters from the forecast, so these tests force filters on them.

use rand::prelude::*;
use rand_pcg::Pcg64;

use super::endgame::Store;
use super::forecast::Forecast;
use super::*;
use crate::bits::simd::Isa;
use crate::kernel::REFERENCE;
use crate::testing::{self, available};

/// The packings and nodes of each part, with filters for about a `share` of the weights.
fn sweep(parts: &[&Cover], isa: Isa, shares: [f64; 3], bytes: u64) -> Vec<Tally> {
    let (board, moves) = Board::new(parts).unwrap();
    let mut forecast = Forecast::new(&board, &moves, 0, 0);
    forecast.heaviest_pair = i32::from(u16::MAX);
    let row = forecast.rows.iter().map(|&row| forecast.weights.of(row)).max().unwrap_or(0);
    for (left, share) in (2..board.pieces()).zip(shares) {
        forecast.bounds[left] =
            (share > 0.0).then_some((share * left as f64 * f64::from(row)) as i32);
    }
    let tables = Tables::new(Endgame::with(board, forecast, Store::new(bytes)), parts, moves);
    let mut search = SWEEP.search(parts[0], Means { shared: Some(&tables), ..testing::means(isa) });
    let count = |part| {
        assert!(search.turn_to(part));
        search.count(&[&[]], &Cancel::new()).unwrap()
    };
    parts.iter().copied().map(count).collect()
}

#[test]
fn filters_of_any_size_lose_no_packing() {
    let (mut solvable, mut pruned) = (0, 0);
    for seed in 0..60 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let cover = testing::random_cover(random);
        let parts = [&cover];
        let expected = [testing::count(REFERENCE, &cover)];
        let shares = [(); 3].map(|()| random.random_range(-0.1..0.7));
        let bytes = *[100, 10_000, 1 << 24].choose(random).unwrap();
        let nodes = |tallies: &[Tally]| tallies.iter().map(|tally| tally.nodes).sum::<u64>();
        let unfiltered = nodes(&sweep(&parts, Isa::Portable, [0.0; 3], 0));
        for isa in available() {
            let found = sweep(&parts, isa, shares, bytes);
            let packings: Vec<u128> = found.iter().map(|tally| tally.packings).collect();
            assert_eq!(packings, expected, "seed {seed}, {isa:?}");
            pruned += u32::from(isa == Isa::Portable && nodes(&found) < unfiltered / 10 * 9);
        }
        solvable += u32::from(expected.iter().any(|&packings| packings > 0));
    }
    assert!(solvable > 15 && pruned > 10, "too few hard cases: {solvable}, {pruned}");
}

#[test]
fn filters_hold_where_the_first_cells_have_no_bit() {
    let cover = testing::pentominoes_in([4, 15]);
    assert!(Board::new(&[&cover]).unwrap().0.skipped > 0);
    for isa in available() {
        assert_eq!(sweep(&[&cover], isa, [0.8, 0.5, 0.4], 1 << 24)[0].packings, 1472);
    }
}

/// The filters leave out the tilings that cut a filled cell off, unless a part starts with it filled.
#[test]
fn a_cell_that_is_filled_from_the_start_may_be_cut_off() {
    let mut shapes = testing::shapes(4, 3);
    // The straight one would not fit.
    shapes.retain(|shape| {
        shape.iter().flatten().filter(|&&at| at != 0).count() != 3
            || shape.iter().flatten().all(|at| at.abs() < 2)
    });
    shapes.truncate(5);
    shapes.push(vec![[0; 3]]);
    let cover = testing::cover(&shapes, [3, 3]);
    let rests: Vec<Cover> = cover.ids_of(5).map(|single| cover.rest(&[single], &[]).0).collect();
    let parts: Vec<&Cover> = rests.iter().collect();
    let expected = testing::count(REFERENCE, &cover);
    let found = sweep(&parts, Isa::Portable, [1.0; 3], 1 << 24);
    assert_eq!(found.iter().map(|tally| tally.packings).sum::<u128>(), expected);
    assert!(expected > 0);
}

#[test]
fn its_own_units_hold_each_packing_once() {
    let cover = testing::pentominoes_in([3, 20]);
    let whole = SWEEP.shared(&[&cover], testing::means(Isa::Portable)).unwrap();
    let mut search =
        SWEEP.search(&cover, Means { shared: Some(&*whole), ..testing::means(Isa::Portable) });
    for wanted in [1, 2, 100, 3000] {
        let units = SWEEP.units(&cover, wanted).unwrap();
        assert!((wanted / 2..wanted + 64).contains(&units.len()), "{} of {wanted}", units.len());
        let units: Vec<&[RowId]> = units.iter().map(|unit| &unit[..]).collect();
        assert_eq!(search.count(&units, &Cancel::new()).unwrap().packings, 8);
    }
}
