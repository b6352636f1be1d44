//! Packings by their number of copies.

use std::collections::BTreeMap;

use quader_engine::{
    ByCopies, Counting, Error, Freedom, Kernel, Options, Puzzle, Symmetry, Target, builtin,
};

use crate::oracle::Oracle;
use crate::properties::seeds;
use crate::{counted, kernels, random};

fn split(puzzle: &Puzzle, by_copies: ByCopies, options: Options) -> Option<BTreeMap<u32, u64>> {
    match counted(puzzle, Counting::default(), &Options { by_copies: Some(by_copies), ..options }) {
        Err(Error::Unsupported(_)) => None,
        answer => Some(
            answer
                .unwrap()
                .by_copies?
                .into_iter()
                .map(|(n, all)| (n, all.try_into().unwrap()))
                .collect(),
        ),
    }
}

#[test]
fn every_kernel_splits_the_packings_as_the_oracle_does() {
    let mut varied = 0;
    for seed in seeds(150) {
        let puzzle = if seed % 5 == 0 { random::wrapped(seed) } else { random::mixed(seed) };
        let Some(oracle) = Oracle::new(&puzzle) else { continue };
        let mut puzzle = puzzle.clone();
        puzzle
            .pieces
            .iter_mut()
            .zip(0..)
            .for_each(|(piece, number)| piece.name = format!("p{number}"));
        let one = seed as usize % puzzle.pieces.len();
        for by_copies in [ByCopies::All, ByCopies::Piece(format!("p{one}"))] {
            let counts = |piece: usize| match by_copies {
                ByCopies::All => puzzle.pieces[piece].freedom != Freedom::Fixed,
                ByCopies::Piece(_) => piece == one,
            };
            let mut expected = BTreeMap::new();
            for packing in &oracle.packings {
                *expected
                    .entry(packing.iter().filter(|it| counts(it.0)).count() as u32)
                    .or_default() += 1;
            }
            varied += u32::from(expected.len() > 1);
            for (kernel, isa) in kernels() {
                let found =
                    split(&puzzle, by_copies.clone(), crate::options(Symmetry::Full, kernel, isa));
                assert!(found.is_some() || kernel != Kernel::Auto);
                assert!(
                    found.is_none_or(|found| found == expected),
                    "{kernel} {by_copies:?} {puzzle:?}"
                );
            }
        }
    }
    assert!(varied > 20, "{varied}");
}

/// A242861 and A247702 in the OEIS.
#[test]
fn dominoes_and_pentominoes_have_their_published_splits() {
    let any = |set, [x, y]: [u32; 2]| {
        let pieces = builtin::set(set).unwrap().pieces.into_iter().map(|piece| piece.any_copies());
        Puzzle::new(set, Target::cuboid(x, y, 1).unwrap(), pieces.collect())
    };
    let mut dominoes = any("dominoes", [5, 5]);
    dominoes.target.cells.iter_mut().for_each(|cell| cell.optional = true);
    let terms =
        [1, 40, 686, 6632, 39979, 157000, 407620, 695848, 762180, 510752, 192672, 35104, 2180];
    assert_eq!(
        split(&dominoes, ByCopies::All, Options::default()),
        Some((0..).zip(terms).collect())
    );
    let terms = [60853524, 30683256, 8544440, 1425320, 176156, 14404, 1078, 32, 2];
    let found =
        split(&any("pentominoes", [5, 10]), ByCopies::Piece("F".into()), Options::default());
    assert_eq!(found, Some((0..).zip(terms).collect()));
}
