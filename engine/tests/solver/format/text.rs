//! Reading the text format.

use quader_engine::{Freedom, Target, format};

use super::{TEXT, assert_error, encodings, parts, piece_cells, target_cells};

#[test]
fn every_statement_reaches_the_model() {
    let [first, second] = parts(TEXT).try_into().unwrap();
    assert_eq!((first.name.as_str(), first.max_holes), ("Würfel", Some(2)));
    assert_eq!(first.colour_fits, [(1, 1), (1, 12)].into());
    let target = [
        ([0, -1, 0], false, 0),
        ([1, -1, 0], true, 0),
        ([2, -1, 0], false, 1),
        ([1, 0, 0], false, 0),
        ([0, -1, 1], false, 12),
        ([1, 0, 1], true, 3),
    ];
    assert_eq!(target_cells(&first), target);
    let heads = first.pieces.iter().chain(&second.pieces[..2]);
    let heads: Vec<_> = heads.map(|p| (p.name.as_str(), p.min, p.max, p.freedom)).collect();
    let expected = [
        ("two words", 0, 3, Freedom::Mirror),
        ("A", 1, 1, Freedom::Fixed),
        ("Far", 1, 1, Freedom::Rotate),
        ("D", 2, 2, Freedom::OneSided),
        ("I", 0, 1, Freedom::Rotate),
    ];
    assert_eq!(heads, expected);
    assert_eq!(piece_cells(&first.pieces[0]), [([0, 0, 0], 0), ([1, 0, 0], 1), ([1, 0, 1], 0)]);
    assert_eq!(piece_cells(&first.pieces[1]), [([1, 0, 0], 0)]);
    assert_eq!(piece_cells(&first.pieces[2]), [([0, 0, 0], 0), ([900, 900, 900], 12)]);
    assert_eq!(second.target.cells.iter().filter(|cell| cell.optional).count(), 12);
    assert_eq!((second.pieces.len(), second.max_holes), (6, None));
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for file in encodings(TEXT) {
        assert_eq!(parts(file), parts(TEXT));
    }
}

#[test]
fn ways_of_typing_make_no_difference() {
    let clean = parts("box 2x2x2\npiece A\n## | #.\n#. | ..\n");
    for typed in [
        "BOX: 2 X 2 X 2\nPiece A:\n\n\tXX|x_\n\tX |",
        "# My puzzle\npiece\n  ## // top\n  #\n\n-----\n\n  #\n\n\nbox\t2×2×2",
        "target\n##|##\n##|##\npiece A\ncells 0,0,1 0,0\ncells 1,0 0,1",
    ] {
        assert_eq!(parts(typed), clean, "{typed}");
    }
}

#[test]
fn unnamed_pieces_take_names_that_are_free() {
    let pieces = parts(format!("quader 1\npiece\n#\npiece A\n#\n{}", "piece\n#\n".repeat(51)))
        .remove(0)
        .pieces;
    assert_eq!([0, 1, 2, 51, 52].map(|i| pieces[i].name.as_str()), ["B", "A", "C", "z", "P53"]);
}

#[test]
fn an_unusable_problem_does_not_cost_the_others() {
    let file =
        b"puzzle\npiece\n#\npuzzle\nbox 1x1\npiece fixed copies 2\n#\npuzzle\nbox 1x1\npiece\n#";
    let [set, invalid, good] = format::read(file, "dir/f.txt").unwrap().try_into().unwrap();
    let message = set.puzzle.clone().unwrap_err().to_string();
    assert_eq!(message, "dir/f.txt, line 1: the problem has pieces but no target");
    assert_eq!(set.into_parts().unwrap().pieces.len(), 1);
    assert!(invalid.into_parts().unwrap_err().to_string().contains("line 4: piece A is fixed"));
    assert_eq!(good.name, "f-2");
    assert_eq!(good.puzzle.unwrap().target, Target::new([[0, 0, 0]]));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (file, line, cause) in [
        ("quader 3", 1, "version 3"),
        ("box 2x2\npeice A", 2, "\"peice\" is unknown"),
        ("box 2x2\n##", 2, "belongs to no shape"),
        ("box 2x", 1, "not a size"),
        ("box 2x0", 1, "no cells"),
        ("box 2x2\nbox 2x2", 2, "already has a target"),
        ("box 2x2\npuzzle late", 2, "must come before"),
        ("piece A\n##\n\n##", 4, "blank line"),
        ("piece A\n #.\n###", 2, "indented"),
        ("piece A\n# #", 2, "space"),
        ("piece A\n#?", 2, "\"?\" is no cell"),
        ("piece A\n##\npeice B\n##", 3, "\"peice\" is unknown"),
        ("piece A\n#(64)", 2, "not a colour"),
        ("piece A\n#(6", 2, "`)` is missing"),
        ("\npiece A\n#+", 2, "only a target"),
        ("piece A\n..\npiece B\n#", 1, "no cells"),
        ("piece A\n#\ncells 0,0", 1, "twice"),
        ("piece A copies 3-1\n#", 1, "copies"),
        ("piece A copies", 1, "the line ends"),
        ("piece A\ncopies 2", 2, "on the `piece` line"),
        ("piece A mirror fixed\n#", 1, "only one of"),
        ("piece long name\n#", 1, "double quotes"),
        ("piece \"open\n#", 1, "closing quote"),
        ("piece at 2147483647,0\n.#", 1, "not a position"),
        ("pieces heptominoes", 1, "pentominoes"),
        ("holes -1", 1, "whole number"),
        ("holes 1 2", 1, "too many"),
        ("colour 1 2", 1, "colour 1 on"),
    ] {
        assert_error(file, &format!("test, line {line}: "), cause);
    }
}

#[test]
fn a_file_without_a_puzzle_says_what_it_is() {
    assert_error("", "test: ", "empty");
    assert_error("\u{feff} \n", "test: ", "empty");
    assert_error("quader 1\n// nothing", "test: ", "no target and no pieces");
    assert_error(b"PK\x03\x04\0\0", "test, line 1: ", "binary");
    assert_error("box 1x1\npiece A\0\n#", "test, line 2: ", "NUL");
}

#[test]
fn names_lose_their_control_characters() {
    let puzzle = parts("puzzle a\x1b[2Jb\npiece c\x07d\n#").remove(0);
    assert_eq!([&puzzle.name, &puzzle.pieces[0].name], ["a [2Jb", "c d"]);
}

#[test]
fn joined_files_may_each_have_a_byte_order_mark() {
    let (first, second) = ("puzzle A\nbox 1x1\npiece\n#", "puzzle B\npiece\n##");
    for between in ["\n", "\r\n", ""] {
        let joined = format!("\u{feff}{first}{between}\u{feff}{second}");
        assert_eq!(parts(joined), parts(format!("{first}\n{second}")));
    }
}

#[test]
fn names_may_stand_in_any_quotes() {
    for quoted in ["“a b”", "„a b“", "‘a b’", "«a b»", "\"a b”"] {
        let puzzle = parts(format!("puzzle {quoted}\npiece {quoted} copies 2\n#")).remove(0);
        assert_eq!([&puzzle.name, &puzzle.pieces[0].name], ["a b"; 2]);
    }
    assert_eq!(parts("puzzle “Big” one\npiece\n#")[0].name, "“Big” one");
}

#[test]
fn windows_1252_names_keep_their_letters() {
    for (bytes, name) in [
        (&b"C\x9cur"[..], "Cœur"),
        (b"5\x80", "5€"),
        (b"\x9cuf\x80", "œuf€"),
        (b"\xc5ngstr\xf6m", "Ångström"),
        (b"\xf1", "ñ"),
        (b"citt\xe0", "città"),
        (b"\x93a b\x94", "a b"),
    ] {
        assert_eq!(parts([b"piece ", bytes, b"\n#"].concat())[0].pieces[0].name, name);
    }
}
