//! `solve --given`: finishing a drawing, and hints.

use std::collections::BTreeSet;
use std::fs;

use crate::Scratch;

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
    for drawing in ["D D . .\nD D . .", "\u{feff}dd__\r\n\r\ndd??\r\n", "D1,D1,..,..\nD2,D2,.3,.3"]
    {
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
        ("....\nD.D.", "line 2: D: the piece cannot lie"),
        ("DDD.\n.D..", "line 1: D: the marked cells cannot be divided into 2"),
        ("DDD.\n....", "line 1: D: the piece has 2 cells, but 3"),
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
