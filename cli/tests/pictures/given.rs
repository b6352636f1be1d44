//! `solve --given`: finishing a drawing, and hints.

use std::collections::BTreeSet;
use std::fs;

use super::Scratch;

const DOMINOES: &str = "box 4x2\npiece D copies 4\n##";
const SOLVE: &str = "solve p.txt --given g.txt";

fn with(puzzle: &str, drawing: &str) -> Scratch {
    let scratch = Scratch::with(puzzle);
    fs::write(scratch.0.path().join("g.txt"), drawing).unwrap();
    scratch
}

fn drawings(listing: &str) -> BTreeSet<&str> {
    listing.split("solution ").skip(1).map(|entry| entry.split_once('\n').unwrap().1).collect()
}

#[test]
fn the_finishes_are_the_packings_that_agree_with_the_drawing() {
    let all = Scratch::with("").stdout("solve --pieces pentominoes --box 20x3 --symmetry none");
    let all = drawings(&all);
    let keep = |drawing: &str| drawing.replace(|c: char| c.is_alphabetic() && c != 'X', ".");
    let given = keep(all.first().unwrap());
    let expected: BTreeSet<_> = all.iter().copied().filter(|it| keep(it) == given).collect();
    // Two solutions, each upside down as well, have X in the same place.
    assert_eq!(expected.len(), 4);
    let listed = with("", &given).stdout("solve --pieces pentominoes --box 20x3 --given g.txt");
    assert_eq!(drawings(&listed), expected);
}

#[test]
fn hints_that_are_fed_back_finish_a_puzzle_on_every_grid() {
    for (puzzle, pieces) in [
        (DOMINOES, 4),
        ("box 9x1x6\npiece bar copies 6 box 9x1", 6),
        ("target\n##+\npiece A fixed at 0,0\n#\npiece B\n#", 2),
        ("grid triangles\ntarget\n^v^\nv\npiece A no-turn\nv^\npiece B no-turn\n^\nv", 2),
        ("grid hexagons\ntarget\n # +\n# . #\npiece A\n #\n#\npiece B\n#", 2),
        ("grid spheres\ntarget\n## | #\n##\npiece A box 2x2\npiece B\n#", 2),
        ("grid prisms\nbox 1x1x2\npiece A copies 2 box 1x1", 2),
        ("grid rhombic\nbox 2x1x1\npiece A copies 2 box 1x1x1", 2),
        ("grid tetra-octa\nbox 2x1x1\npiece A box 2x1x1", 1),
    ] {
        let solution = Scratch::with(puzzle).stdout("solve p.txt --limit 1");
        with(puzzle, &solution).says(SOLVE, 0, "can be finished in 1 way");
        let drawn = drawings(&solution).pop_first().unwrap();
        let mut drawing = drawn.replace(char::is_alphanumeric, ".");
        for _ in 0..pieces {
            drawing = with(puzzle, &drawing).stdout(&format!("{SOLVE} --hint"));
        }
        with(puzzle, &drawing).says(&format!("{SOLVE} --hint"), 0, "already finished");
    }
}

#[test]
fn a_first_hint_needs_no_drawing_and_never_shows_all() {
    let scratch = with(DOMINOES, "");
    assert_eq!(scratch.stdout("solve p.txt --hint").matches('D').count(), 2);
    scratch.says("solve p.txt --hint --take-apart", 2, "cannot be used with");
}

#[test]
fn copies_may_share_a_letter_however_it_is_typed() {
    for drawing in [
        "D D . .\nD D . .",
        "\u{feff}dd__\r\n\r\ndd??\r\n",
        "D1,D1,..,..\nD2,D2,.3,.3",
        "\"D\",\"D\",,\nD\tD\t\t",
    ] {
        with(DOMINOES, drawing).says(SOLVE, 0, "can be finished in 2 ways");
    }
}

#[test]
fn a_dead_end_is_said_plainly() {
    let scratch = with(DOMINOES, ". D D .\nD D . .");
    scratch.says(SOLVE, 0, "cannot be finished");
    scratch.says(&format!("{SOLVE} --hint"), 1, "cannot be finished");
    let crowded = "box 2x1\npiece D\n##\npiece M\n#";
    with(crowded, "D D").says(SOLVE, 0, "cannot be finished");
}

#[test]
fn a_faulty_drawing_gets_its_line_and_cause() {
    for (drawing, words) in [
        ("....\nD1 . D1 .", "line 2: D1: the piece cannot lie"),
        ("D1 D1 D1 .\n. D1 . .", "line 1: D1: the marked cells cannot be divided into 2"),
        ("D1 D1 D1 .\n....", "line 1: D1: the piece has 2 cells, but 3"),
        ("DDD\n....", "line 1: \"DDD\" has 3 marks, but that row of the target has 4 cells"),
        ("...\n....", "line 1: \"...\" has 3 marks"),
        ("....\n..Q.", "line 2: no piece has the label \"Q\""),
        (". . .\n....", "line 1: \". . .\" has 3 marks"),
        ("....", "line 1: the drawing ends"),
        ("....\n....\n....", "line 3: the target has no more rows"),
        ("", "there is no drawing"),
    ] {
        with(DOMINOES, drawing).says(SOLVE, 1, &format!("g.txt: {words}"));
    }
    with(&DOMINOES.replace("copies 4", "copies 1"), "DDDD\n....").says(SOLVE, 1, "makes 2 copies");
}

#[test]
fn a_drawing_may_have_dots_beside_the_target() {
    let board = "target\n##.#\n####\n####\n.###\n\
                 piece A box 2x2\npiece B\n###\n#\npiece C\n##\n#\npiece D box 3x1";
    for drawing in ["AA..\nAA..\n....\n....", "AA.\nAA..\n....\n..."] {
        with(board, drawing).says(SOLVE, 0, "can be finished in 2 ways");
    }
    with(board, ".AA.\n.AA.\n....\n....").says(
        SOLVE,
        1,
        "line 1: A stands where the target has no",
    );
    let split = "target\n##\n..\n##\npiece A\n##\npiece B\n##";
    with(split, "```\n..\n..\nAA\n```").says(SOLVE, 0, "can be finished in 1 way");
}

#[test]
fn a_clue_may_give_only_some_cells_of_a_piece() {
    let four = "box 4x3\npiece A box 3x1\npiece B box 2x2\npiece C box 2x1\npiece D\n##\n#";
    let coloured =
        "colour 1 on 1\ntarget\n1#2\n##+\npiece A\n1#\npiece B\n##\npiece C copies 0-2\n#";
    let copies = "box 4x2\npiece D copies 3\n##\npiece E\n##";
    for (puzzle, clue) in [
        (four, "A...\n....\n...D"),
        (coloured, "A..\n..."),
        (coloured, "...\n..B"),
        (copies, "D..D\n...."),
        (copies, "D.E.\nD..D"),
    ] {
        let all = Scratch::with(puzzle).stdout("solve p.txt --symmetry none");
        let agrees = |drawing: &&str| {
            let marks = drawing.split_whitespace().zip(clue.replace('\n', "").into_bytes());
            marks.into_iter().all(|(mark, given)| given == b'.' || mark.as_bytes()[0] == given)
        };
        let all = all.split("solution ").skip(1).map(|entry| entry.split_once('\n').unwrap().1);
        let expected = all.filter(agrees).count();
        let listed = with(puzzle, clue).stdout(SOLVE);
        assert!(expected > 0 && drawings(&listed).iter().all(agrees), "{clue}");
        assert_eq!(listed.matches("solution").count(), expected, "{clue}");
    }
    with(four, "A...\n....\n...D").says(SOLVE, 0, "can be finished in 1 way");
    // Of the five tilings, three have no domino on the first two cells of the top row.
    with(DOMINOES, "D1 D2 . .\n. . . .").says(SOLVE, 0, "can be finished in 3 ways");
    with("box 3x2\npiece L copies 2\n##\n#", "L1 L1 .\n. . .").says(SOLVE, 0, "in 1 way");
}

#[test]
fn hints_keep_the_clues() {
    let bars = "box 3x3\npiece A box 3x1\npiece B box 3x1\npiece C box 3x1";
    let mut drawing = String::from("...\n...\nC.C");
    for _ in 0..3 {
        drawing = with(bars, &drawing).stdout(&format!("{SOLVE} --hint"));
        assert!(drawing.ends_with("C . C\n") || drawing.ends_with("C C C\n"), "{drawing}");
    }
    assert!(!drawing.contains('.'), "{drawing}");
}
