//! All lengths of a box from one sweep, against a count of each.

use quader_engine::family::Family;
use quader_engine::{Batch, Event, Freedom, Goal, Kernel, Piece, Puzzle, Symmetry, Target};
use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::{WORKERS, ask, figures, options, try_count};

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
        let mut sides = size.map(|side| side.to_string());
        sides[axis].insert_str(0, "1..");
        let family = Family {
            boxes: vec![sides.join("x").parse().unwrap()],
            optional: holes.is_some(),
            ..Family::default()
        };
        let events =
            ask(&longest, Goal::Batch(Batch { family, ..Batch::default() }), &auto, &WORKERS)
                .unwrap()
                .1;
        let rows = Vec::from_iter(
            events
                .into_iter()
                .flat_map(|it| if let Event::Rows(rows) = it { rows } else { vec![] }),
        );
        // A row that the common search has answered names no kernel of its own.
        let is_shared = |row: &quader_engine::Answer| row.effort.kernel == Kernel::Auto;
        assert!(is_shared(rows.last().unwrap()));
        for (length, row) in (1..).zip(&rows) {
            let alone =
                try_count(&of_length(length), &options(symmetry, Kernel::Sparse, None)).unwrap();
            compared += usize::from(alone.1 > 0 && is_shared(row));
            assert_eq!(figures(row), alone, "{length} {symmetry} {longest:?}");
        }
    }
    assert!(compared > 80, "{compared}");
}
