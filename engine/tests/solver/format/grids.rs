//! The grids other than cubes, in both formats.

use std::collections::BTreeSet;

use quader_engine::format::SolutionWriter;
use quader_engine::{Event, Freedom, Goal, Grid, Inline, Listing, Packing, Puzzle, Query};

use super::writers::{as_text, as_xmpuzzle};
use super::{assert_error, coordinates, gunzip, parts, rotate, target_cells};

/// A small puzzle on each grid, which uses every way to give a shape there.
pub const PUZZLES: [&str; 6] = [
    "grid hexagons\ntarget at -3,1\n # # +\n# # 2 #\n # # (12)\npiece copies 0-3\n# #\n . #\npiece copies 0-4 box 2x1",
    "grid triangles\ntarget\n.^v^v^\n.v^v^+\npiece copies 0-2\nv#\n#.\npiece copies 0-3 at 1,0\n11",
    "grid prisms\nbox 2x1x2 at 1,1,0\npiece copies 1-2\n^v | ^v\npiece copies 0-4 box 1x1",
    "grid spheres\ntarget\n### | ## | #\n### | ##\n###\npiece copies 0-4\n## | #\npiece copies 0-2\n##\n##\npiece copies 1-4\n##",
    "grid rhombic\nbox 1x1x1 at -5,0,0\npiece copies 6\ncells 0,1,2 0,2,1 0,3,2 0,2,3",
    "grid tetra-octa\nbox 2x1x1\npiece copies 2\ncells 1,1,1 2,0,0 0,2,0\npiece copies 4\ncells 0,0,2",
];

fn cells(file: &str) -> Vec<[i32; 3]> {
    target_cells(&parts(file)[0]).into_iter().map(|cell| cell.0).collect()
}

fn solutions(puzzle: &Puzzle) -> Vec<Packing> {
    let (query, mut all) = (Query::new(puzzle.clone(), Goal::List(Listing::default())), Vec::new());
    let mut keep = |event| {
        all.extend(if let Event::Solution(solution) = event {
            Some(solution.packing)
        } else {
            None
        });
        std::ops::ControlFlow::Continue(())
    };
    quader_engine::run(&query, &Inline(Default::default), &mut keep).unwrap();
    all
}

#[test]
fn drawings_give_the_documented_coordinates() {
    for (drawn, listed) in [
        ("grid hexagons\ntarget\n   # #\n  # . #\n   # #", "0,0 1,0 -1,1 1,1 -1,2 0,2"),
        ("GRID Hexagons\nbox 2x2", "0,0 1,0 0,1 1,1"),
        ("grid triangles\ntarget\nv^\n^", "0,0 1,0 0,1"),
        ("grid triangles\ntarget\n#v#\n▼..", "1,0 2,0 3,0 1,1"),
        ("grid triangles\ntarget at 3,0\n##", "3,0 4,0"),
        ("grid triangles\nbox 1x2", "0,0 1,0 1,1 2,1"),
        ("grid spheres\ntarget\n## | #\n##", "0,0,0 1,-1,0 1,1,0 2,0,0 1,0,1"),
        ("grid tetra-octa\nbox 1x1x1", "1,1,1 2,0,0 0,2,0 0,0,2 2,2,2"),
    ] {
        assert_eq!(cells(drawn), cells(&format!("target\ncells {listed}")), "{drawn}");
    }
}

#[test]
fn a_shape_that_is_not_on_its_grid_is_refused_with_the_cause() {
    for (file, line, cause) in [
        ("grid octagons", 1, "tetra-octa"),
        ("box 2x2\ngrid hexagons", 2, "must come before"),
        ("grid spheres\ngrid hexagons", 2, "on the grid of spheres"),
        ("grid hexagons\ntarget\n###", 3, "a space apart"),
        ("grid hexagons\ntarget\n# #\n# #", 4, "in the gaps"),
        ("grid hexagons\ntarget\n# #\n\t# #", 4, "tab"),
        ("grid triangles\ntarget\n###", 2, "which way its triangles point"),
        ("grid triangles\ntarget\n^v\n^v", 4, "points the wrong way"),
        ("grid triangles\ntarget at 0,0\n^", 3, "points the wrong way"),
        ("puzzle p\ngrid triangles\ntarget\nv | v", 1, "`grid prisms` has layers"),
        ("puzzle p\ngrid spheres\npiece\ncells 0,0,0 1,0,0", 1, "x + y + z is even"),
        ("puzzle p\ngrid rhombic\ntarget\ncells 0,0,0", 1, "5x5x5"),
        ("puzzle p\ngrid tetra-octa\ntarget\ncells 0,0,0", 1, "3x3x3"),
    ] {
        assert_error(file, &format!("test, line {line}: "), cause);
    }
}

#[test]
fn a_grid_ends_with_its_puzzle() {
    let puzzles = parts("puzzle a\ngrid hexagons\nbox 2x2\npuzzle b\npiece no-turn\n##");
    assert_eq!([puzzles[0].grid, puzzles[1].grid], [Grid::Hexagons, Grid::Cubes]);
    assert_eq!(puzzles[1].pieces[0].freedom, Freedom::NoTurn);
}

#[test]
fn both_formats_keep_a_puzzle_on_every_grid() {
    for file in PUZZLES {
        let puzzles = parts(file);
        let count = solutions(&puzzles[0]).len();
        assert!(count > 0, "{file}");
        let typed = parts(as_text(&puzzles)).remove(0);
        assert_eq!((typed.grid, &typed.target), (puzzles[0].grid, &puzzles[0].target));
        assert_eq!(solutions(&typed).len(), count, "{file}");
        assert_eq!(solutions(&parts(as_xmpuzzle(&puzzles).unwrap())[0]).len(), count, "{file}");
    }
}

#[test]
fn xmpuzzle_refuses_two_grids_and_pieces_that_may_not_turn() {
    let refusal = |puzzles: &[Puzzle]| as_xmpuzzle(puzzles).unwrap_err().to_string();
    assert!(
        refusal(&[parts(PUZZLES[0]), parts(PUZZLES[1])].concat()).contains("both hexagons and")
    );
    assert!(refusal(&parts("box 2x2\npiece A no-turn box 1x2")).contains("A may not turn"));
    assert!(as_xmpuzzle(&parts("box 2x2\npiece A no-turn box 1x1")).is_ok());
}

/// BurrTools' orientation `t` of a prism or a tetrahedron.
fn turn(grid: Grid, [x, y, z]: [i32; 3], t: usize) -> [i32; 3] {
    if !Grid::Prisms.includes(grid) {
        return rotate([x, y, z].map(|it| 2 * it + 1), t).map(|it| (it - 1) / 2);
    }
    let sign = if t < 6 { 1 } else { -1 };
    let centre = (sign * (x + 1), 3 * y + 1 + (x + y).rem_euclid(2));
    let (a, b) = (0..t % 6).fold(centre, |(a, b), _| ((a - b) / 2, (3 * a + b) / 2));
    [a - 1, b.div_euclid(3), sign * z]
}

#[test]
fn stored_assemblies_of_prisms_and_tetrahedra_fill_the_stored_target() {
    for file in [PUZZLES[2], PUZZLES[4], PUZZLES[5]] {
        let (puzzle, mut stored) = (parts(file).remove(0), Vec::new());
        let mut writer =
            SolutionWriter::new(&mut stored, &puzzle, std::io::Cursor::new(Vec::new())).unwrap();
        solutions(&puzzle).iter().for_each(|packing| writer.push(packing).unwrap());
        writer.finish(true).unwrap();
        let xml = gunzip(&stored);
        // Read as cubes, a shape is only upside down.
        let number = xml.split("<gridType").nth(1).unwrap().split('>').next().unwrap();
        let raw = parts(xml.replacen(number, "/", 1)).remove(0);
        let upright = |cells: Vec<[i32; 3]>, shape: usize| {
            let rows = xml.split(" y=\"").nth(shape + 1).unwrap().split('"').next().unwrap();
            let last = rows.parse::<i32>().unwrap() - 1;
            cells.into_iter().map(move |[x, y, z]| [x, last - y, z])
        };
        let target = target_cells(&raw).into_iter().map(|cell| cell.0).collect();
        let target: BTreeSet<_> = upright(target, raw.pieces.len()).collect();
        assert!(xml.contains("<assembly>"));
        for assembly in xml.split("assembly>").skip(1).step_by(2) {
            let mut words = assembly.trim_end_matches("</").split(' ').peekable();
            let mut filled = BTreeSet::new();
            for (index, piece) in raw.pieces.iter().enumerate() {
                for _ in 0..piece.max {
                    if words.next_if_eq(&"x").is_some() {
                        continue;
                    }
                    let slot = [0; 4].map(|_| words.next().unwrap().parse::<i32>().unwrap());
                    let turned = |cell| turn(puzzle.grid, cell, slot[3] as usize);
                    let cells = piece.cells.iter().map(|cell| coordinates(cell.at)).collect();
                    filled.extend(upright(cells, index).map(|cell| {
                        [0, 1, 2].map(|i| turned(cell)[i] - turned([0; 3])[i] + slot[i])
                    }));
                }
            }
            assert_eq!(filled, target, "{file}");
        }
    }
}
