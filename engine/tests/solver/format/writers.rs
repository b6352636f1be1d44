//! Writing both formats.

use std::collections::BTreeSet;

use quader_engine::apart::TakeApart;
use quader_engine::format::{self, SolutionWriter, WriteError};
use quader_engine::{Packing, Placed, Puzzle, builtin};

use super::{TEXT, XML, gunzip, normalised, parts, piece_cells, rotate, target_cells};

pub fn as_text(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut file = Vec::new();
    format::write_text(&mut file, puzzles).unwrap();
    file
}

pub fn as_xmpuzzle(puzzles: &[Puzzle]) -> Result<Vec<u8>, WriteError> {
    let mut file = Vec::new();
    let written = format::write_xmpuzzle(&mut file, puzzles);
    assert_eq!(written.is_err(), file.is_empty());
    written.map(|()| file)
}

/// Asserts that two puzzles have the same names, shapes and copies, wherever the shapes lie.
#[track_caller]
pub fn assert_same_shapes(a: &Puzzle, b: &Puzzle) {
    let shapes = |puzzle: &Puzzle| {
        let target = target_cells(puzzle).into_iter().map(|(at, a, b)| (at, (a, b)));
        // BurrTools has no word for any number of copies, and gets as many as fit.
        let most = |piece: &quader_engine::Piece| match piece.has_any_copies() {
            true => (puzzle.target.cells.len() / piece.cells.len()) as u32,
            false => piece.max,
        };
        let pieces = puzzle.pieces.iter().filter(|piece| most(piece) > 0);
        let pieces = pieces.map(|p| (p.name.clone(), p.min, most(p), normalised(&piece_cells(p))));
        (puzzle.name.trim().to_owned(), normalised(&Vec::from_iter(target)), Vec::from_iter(pieces))
    };
    assert_eq!(shapes(a), shapes(b));
}

#[test]
fn text_holds_the_whole_model() {
    let mut puzzles = parts(TEXT);
    puzzles.extend(parts(
        "target\ncells 0,0,0 0,1,40:+\npiece \"mirror\"\n#\npiece \"a \"\"b\"\" //\"\n#",
    ));
    puzzles.extend(builtin::puzzle("ct"));
    assert_eq!(parts(as_text(&puzzles)), puzzles);
}

#[test]
fn xmpuzzle_holds_what_it_can_read() {
    let puzzles = parts(XML);
    let again = parts(as_xmpuzzle(&puzzles).unwrap());
    assert_eq!(again.len(), 2);
    for (a, b) in puzzles.iter().zip(&again) {
        assert_same_shapes(a, b);
        assert_eq!((a.max_holes, &a.colour_fits), (b.max_holes, &b.colour_fits));
    }
}

/// BurrTools draws a shape's first row at the bottom.
#[test]
fn a_shape_looks_in_burrtools_as_it_is_drawn() {
    let drawn = parts("piece\n#.|#.\n##|..").remove(0);
    let file = as_xmpuzzle(std::slice::from_ref(&drawn)).unwrap();
    assert!(gunzip(&file).contains(">###___#_<"));
    assert_eq!(parts(file)[0].pieces, drawn.pieces);
}

#[test]
fn xmpuzzle_refuses_only_rules_that_make_a_difference() {
    for (file, refusal) in [
        ("piece mirror\n##|#.\n.#|..", Some("may be mirrored")),
        ("piece mirror\n###\n#..", None),
        ("piece one-sided\n###\n#..", Some("is one-sided")),
        ("piece one-sided\n###\n.#.", None),
        ("piece one-sided\n1#2\n.#.", Some("is one-sided")),
        ("piece fixed\n#", Some("fixed in place")),
        ("holes 4\npiece box 2x2", Some("4 holes")),
        ("holes 5\npiece box 2x2", None),
        ("holes 0\npiece box 2x2 copies 1-2", None),
        ("piece box 1x1 copies 0-65536", Some("65535 copies")),
        ("piece\ncells 0,0,0 999,999,999", Some("far apart")),
    ] {
        let puzzles = parts(format!("box 3x3 optional\n{file}"));
        let solved = SolutionWriter::new(Vec::new(), &puzzles[0], std::io::Cursor::new(Vec::new()));
        assert_eq!(solved.is_err(), refusal.is_some(), "{file}");
        match (as_xmpuzzle(&puzzles), refusal) {
            (Ok(_), None) => {}
            (Err(error), Some(cause)) => assert!(error.to_string().contains(cause), "{error}"),
            (written, _) => panic!("{file}: {:?}", written.err()),
        }
    }
}

/// A copy of piece `index`, mirrored in x if `sign` is -1, then rotated and moved.
fn lay(puzzle: &Puzzle, index: usize, sign: i32, t: usize) -> Placed {
    let cells = piece_cells(&puzzle.pieces[index]).into_iter().map(|([x, y, z], _)| {
        let [x, y, z] = rotate([sign * x, y, z], t);
        [x + 5, y + 6, z - 7].into()
    });
    Placed::new(index, cells.collect())
}

#[test]
fn stored_assemblies_decode_to_the_packings() {
    let file = "box 9x9x9 optional at 1,2,-9\npiece copies 0-2\n..\n.1\n.#\n\
                piece at 3,0,1\n##|#.\n.#|..\npiece mirror copies 0-1\n###\n1..";
    let puzzle = parts(file).remove(0);
    let packing = |n: usize| {
        let (sign, t) = (if n < 24 { 1 } else { -1 }, n % 24);
        let mut placed: Vec<_> = (0..n % 3).map(|k| lay(&puzzle, 0, 1, (t + k) % 24)).collect();
        placed.extend([lay(&puzzle, 1, 1, t), lay(&puzzle, 2, sign, t)]);
        Packing::new(placed)
    };
    let mut file = Vec::new();
    let mut writer =
        SolutionWriter::new(&mut file, &puzzle, std::io::Cursor::new(Vec::new())).unwrap();
    (0..48).for_each(|n| writer.push(&packing(n)).unwrap());
    writer.finish(true).unwrap();

    let stored = format::read(&file, "out").unwrap().remove(0);
    let entries = stored.puzzle.unwrap().pieces;
    let xml = gunzip(&file);
    let assemblies: Vec<_> = xml.split("assembly>").skip(1).step_by(2).collect();
    assert_eq!(assemblies.len(), 48);
    for (n, assembly) in assemblies.into_iter().enumerate() {
        let mut words = assembly.trim_end_matches("</").split(' ').peekable();
        let mut placed = packing(n).placed.into_iter();
        for entry in entries.iter().flat_map(|entry| (0..entry.max).map(move |_| entry)) {
            if words.next_if_eq(&"x").is_some() {
                continue;
            }
            let [dx, dy, dz, t] = [0; 4].map(|_| words.next().unwrap().parse::<i32>().unwrap());
            // The file counts rows from the last, which for the target is row 10.
            let last_row = entry.cells.iter().map(|cell| cell.at.y).max().unwrap();
            let decoded = piece_cells(entry).into_iter().map(|([x, y, z], colour)| {
                let [x, y, z] = rotate([x, last_row - y, z], t as usize);
                ([x + dx + 1, 10 - (y + dy), z + dz - 9].into(), colour)
            });
            let Placed { piece, cells, .. } = placed.next().unwrap();
            let colours = puzzle.pieces[piece].cells.iter().map(|cell| cell.colour);
            let expected: BTreeSet<_> = cells.into_iter().zip(colours).collect();
            assert_eq!(expected, decoded.collect());
        }
        assert_eq!((words.next(), placed.next()), (None, None));
    }
}

#[test]
fn the_count_is_stored_only_when_the_list_is_complete() {
    let puzzle = parts("box 1x2\npiece box 2x1").remove(0);
    let domino = Placed::new(0, vec![[0, 0, 0].into(), [0, 1, 0].into()]);
    let apart = Placed::new(0, vec![[0, 0, 0].into(), [0, 2, 0].into()]);
    for (complete, count) in [(true, Some(1)), (false, None)] {
        let mut file = Vec::new();
        let mut writer =
            SolutionWriter::new(&mut file, &puzzle, std::io::Cursor::new(Vec::new())).unwrap();
        for foreign in [vec![apart.clone()], vec![domino.clone(); 2]] {
            assert!(matches!(writer.push(&Packing::new(foreign)), Err(WriteError::ForeignPacking)));
        }
        writer.push(&Packing::new(vec![domino.clone()])).unwrap();
        writer.finish(complete).unwrap();
        assert_eq!(format::read(&file, "out").unwrap()[0].stored_count, count);
    }
}

#[test]
fn xmpuzzle_keeps_groups_weights_colours_and_the_comment() {
    let puzzle = parts(XML.replace(r#"hx="1""#, r#"weight="7""#)).remove(0);
    let mut solved = Vec::new();
    SolutionWriter::new(&mut solved, &puzzle, std::io::Cursor::new(Vec::new()))
        .unwrap()
        .finish(false)
        .unwrap();
    for file in [solved, as_xmpuzzle(std::slice::from_ref(&puzzle)).unwrap()] {
        let xml = gunzip(&file);
        for part in [
            r#"count="1" group="1"/>"#,
            r#"max="3"><group group="1" count="1"/></shape>"#,
            r#"weight="7""#,
            r#"<color red="4" green="5" blue="6"/>"#,
            r#"<comment popup="">A &quot;comment&quot;</comment>"#,
        ] {
            assert!(xml.contains(part), "{part}: {xml}");
        }
    }
}

#[test]
fn xmpuzzle_has_no_entry_or_character_that_burrtools_misreads() {
    let mut puzzles = parts("box 2x3\npiece A copies 0\n#\npiece B copies any\n##");
    puzzles[0].pieces[1].name = "a\u{ffff}<b".into();
    puzzles[0].notes.comment = "c\u{fffe}\x07\n&".into();
    let xml = gunzip(&as_xmpuzzle(&puzzles).unwrap());
    assert_eq!(xml.matches("<shape ").count(), 1);
    for part in [r#"min="0" max="3""#, r#"name="a &lt;b""#, ">c  \n&amp;<"] {
        assert!(xml.contains(part), "{part}: {xml}");
    }
}

#[test]
fn groups_get_numbers_that_fit_burrtools_16_bits() {
    let file = "piece A group 65536\n#\npiece B group 1\n#\npiece C group 65536 group 70000\n#";
    let pieces = parts(as_xmpuzzle(&parts(file)).unwrap()).remove(0).pieces;
    let ids = pieces.iter().map(|piece| Vec::from_iter(piece.groups.iter().map(|it| it.id)));
    assert_eq!(Vec::from_iter(ids), [vec![2], vec![1], vec![2, 3]]);
}

#[test]
fn stored_moves_follow_the_slots_and_axes_of_the_file() {
    // Two cubes in a tube that opens upwards over its first row. The unused piece keeps slot 0.
    let tube = "###|###|###\n###|#.#|#.#\n###|#.#|###\n###|#.#|###\n###|###|###";
    let file =
        format!("box 3x5x3 optional\npiece copies 0-1\n##\npiece copies 2\n#\npiece\n{tube}");
    let puzzle = parts(file).remove(0);
    let walls = Placed::new(2, puzzle.pieces[2].cells.iter().map(|cell| cell.at).collect());
    let [near, far] = [2, 3].map(|y| Placed::new(1, vec![[1, y, 1].into()]));
    let packing = Packing::new(vec![walls, near, far]);
    let moves = TakeApart::new(&puzzle).unwrap().moves(&packing).unwrap().apart().unwrap();

    let mut file = Vec::new();
    let mut writer =
        SolutionWriter::new(&mut file, &puzzle, std::io::Cursor::new(Vec::new())).unwrap();
    writer.skip_to(4);
    writer.push_with_moves(&packing, &moves).unwrap();
    writer.skip_to(7);
    writer.finish(true).unwrap();
    let state = |x, y, z| format!("<state><dx>{x}</dx><dy>{y}</dy><dz>{z}</dz></state>");
    // Both cubes go one step and the first leaves; then the second follows.
    let expected = [
        r#"<solution asmNum="4" solNum="0"><assembly>x 1 2 1 0 1 1 1 0 0 0 0 0</assembly>"#,
        r#"<separation><pieces count="3">1 2 3</pieces>"#,
        &state("1 1 0", "2 1 0", "1 1 0"),
        &state("1 1 0", "3 2 0", "1 1 0"),
        &state("1 1 0", "3 2 0", "20001 1 0"),
        r#"<separation type="left"><pieces count="2">2 3</pieces>"#,
        &state("1 0", "2 0", "1 0"),
        &state("1 0", "3 0", "1 0"),
        &state("1 0", "3 0", "20001 0"),
        "</separation></separation></solution>",
    ];
    let xml = gunzip(&file);
    assert!(
        xml.contains(&expected.concat()) && xml.contains(r#"assemblies="7" solutions="1""#),
        "{xml}"
    );
}
