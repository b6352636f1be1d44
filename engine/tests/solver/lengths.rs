//! All lengths of a box from one sweep, against a count of each.

use quader_engine::{Cancel, Freedom, Kernel, Piece, Puzzle, Symmetry, Target, count_lengths};
use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::{WORKERS, options, try_count};

#[test]
fn each_length_counts_as_it_does_alone() {
    let shapes: [&[[i32; 3]]; 5] = [
        &[[0, 0, 0], [1, 0, 0]],
        &[[0, 0, 0], [1, 0, 0], [0, 1, 0]],
        &[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]],
        &[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]],
        &[[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 1]],
    ];
    let (mut random, mut compared) = (Pcg64::seed_from_u64(18), 0);
    for round in 0..60 {
        let sizes =
            [([3, 6, 1], 1), ([7, 2, 1], 0), ([2, 2, 5], 2), ([1, 8, 1], 1), ([5, 2, 2], 0)];
        let (size, axis): ([u32; 3], usize) = *sizes.choose(&mut random).unwrap();
        let freedoms = [Freedom::Rotate, Freedom::Rotate, Freedom::OneSided, Freedom::NoTurn];
        let freedom = if size[2] == 1 { freedoms[round % 4] } else { Freedom::Rotate };
        let usable = &shapes[..if size[2] == 1 { 3 } else { 5 }];
        let chosen: Vec<_> = usable.choose_multiple(&mut random, 1 + round % 3).collect();
        let piece = |(shape, name): (&&[[i32; 3]], char)| {
            let (min, max) = *[(0, 50), (0, 50), (1, 50), (0, 2)].choose(&mut random).unwrap();
            let mut piece = Piece::new(name, shape.iter().copied()).copies(min, max);
            piece.freedom = freedom;
            piece
        };
        let pieces: Vec<_> = chosen.into_iter().zip('A'..).map(piece).collect();
        let holes = (round % 5 == 0).then_some(2);
        let of_length = |length| {
            let mut size = size;
            size[axis] = length;
            let target = Target::cuboid(size[0], size[1], size[2]).unwrap();
            let mut puzzle = Puzzle::new("box", target, pieces.clone());
            puzzle.target.cells.iter_mut().for_each(|cell| cell.optional = holes.is_some());
            puzzle.max_holes = holes;
            puzzle
        };
        let symmetry = *[Symmetry::Full, Symmetry::Full, Symmetry::Rotation, Symmetry::None]
            .choose(&mut random)
            .unwrap();
        let (longest, auto) = (of_length(size[axis]), options(symmetry, Kernel::Auto, None));
        let counts = count_lengths(&longest, axis, &auto, &*WORKERS, &Cancel::new()).unwrap();
        assert!(counts.last().unwrap().is_some());
        for (length, found) in (1..).zip(counts).filter_map(|(length, it)| Some((length, it?))) {
            let alone =
                try_count(&of_length(length), &options(symmetry, Kernel::Sparse, None)).unwrap();
            compared += usize::from(alone.total > 0);
            assert_eq!(
                found,
                (alone.big_solutions, alone.big_total),
                "{length} {symmetry} {longest:?}"
            );
        }
    }
    assert!(compared > 80, "{compared}");
}
