//! The determinant against the merging kernel and published counts.

use num_bigint::BigUint;
use rand::prelude::*;
use rand_pcg::Pcg64;

use super::DETERMINANT;
use crate::kernel::MERGING;
use crate::testing::{box_of, dominoes, means};
use crate::{Cancel, Cover, Isa, Method, Quota};

fn count(method: &dyn Method, cover: &Cover) -> BigUint {
    let mut search = method.search(cover, means(Isa::Portable));
    search.count_watched(&[&[]], &Cancel::new(), &mut ()).unwrap().packings()
}

/// Regions with holes, islands and missing edges. A diagonal makes them hexagons, which have no two colours.
#[test]
fn random_plane_graphs_agree_with_the_merging_kernel() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(41), [0; 2]);
    for round in 0..400 {
        let mut positions = box_of([random.random_range(2..9), random.random_range(2..9), 1]);
        positions.retain(|_| random.random_ratio(14, 15));
        let any = Quota { min: 0, max: positions.len() as u32, size: 2 };
        let mut cover = Cover::new(positions.clone(), vec![any; 2], None);
        for (piece, share) in [(0, 0.95), (1, 0.1)] {
            for (cell, at) in (0..).zip(&positions) {
                for [x, y] in [[1, 0], [0, 1], [-1, 1]].into_iter().take(2 + round % 2) {
                    let other = positions.binary_search(&[at.x + x, at.y + y, 0].into());
                    if let Some(other) = other.ok().filter(|_| random.random_bool(share)) {
                        cover.push(piece, 1, [cell, other as u16]);
                    }
                }
            }
        }
        assert_eq!(DETERMINANT.objection(&cover), None);
        let expected = count(MERGING, &cover);
        solvable[round % 2] += usize::from(expected > BigUint::ZERO);
        assert_eq!(count(DETERMINANT, &cover), expected, "round {round}");
    }
    assert!(solvable.iter().all(|&some| some > 30), "{solvable:?}");
}

/// The count is that of A004003 in the OEIS.
#[test]
fn a_count_may_need_several_primes() {
    let expected = "7435775679122922965141930394167684120105535297322308613569173527105536";
    assert_eq!(count(DETERMINANT, &dominoes([24, 24, 1])).to_string(), expected);
}

#[test]
fn solids_and_crossing_rows_are_refused() {
    assert!(DETERMINANT.objection(&dominoes([2, 2, 2])).is_some());
    let mut crossed = dominoes([4, 4, 1]);
    [[5, 10], [6, 9]].into_iter().for_each(|cells| crossed.push(0, 1, cells));
    assert!(DETERMINANT.objection(&crossed).is_some());
}
