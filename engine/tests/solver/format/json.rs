//! The JSON form.

use std::io::Cursor;

use quader_engine::{Puzzle, builtin, format, native::source};

use super::{TEXT, XML, assert_error, count, encodings, error, parts};

pub fn as_json(puzzles: &[Puzzle]) -> String {
    let mut file = Vec::new();
    format::write_json(&mut file, puzzles).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn json_holds_the_whole_model() {
    let mut puzzles =
        [parts(TEXT), parts(XML), parts("pieces 4-hexes copies any\nbox 4x7")].concat();
    puzzles.extend(builtin::puzzle("ct"));
    let again = parts(as_json(&puzzles));
    assert_eq!(again, puzzles);
    assert_eq!(format!("{:?}", again[2].notes), format!("{:?}", puzzles[2].notes));
}

#[test]
fn each_key_means_what_its_statement_does() {
    let json = r#"{"name": "p", "holes": 1, "colour_fits": [[1, 2]],
        "target": [[0, 0], {"at": [1, 0], "optional": true}, {"at": [2, 0, 0], "colour": 2}],
        "pieces": [{"name": "A", "cells": [[0, 0], {"at": [1, 0], "color": 1}], "copies": [0, 2]},
                   {"name": "B", "box": "1x3", "freedom": " One-Sided", "groups": [1, [2, 3]], "weight": 4},
                   {"set": "pentominoes:X", "copies": "any"}, "soma:V"]}"#;
    let text = "puzzle p\nholes 1\ncolour 1 on 2\ntarget\n#+2\npiece A copies 0-2\n#1\n\
                piece B box 1x3 one-sided group 1 group 2:3 weight 4\n\
                pieces pentominoes:X copies any\npieces soma:V";
    assert_eq!(parts(json), parts(text));
    let json =
        r#"{"name": "p", "pieces": "3-hexes", "copies": 2, "box": [3, 6], "optional": true}"#;
    assert_eq!(parts(json), parts("puzzle p\npieces 3-hexes copies 2\nbox 3x6 optional"));
}

#[test]
fn encodings_layouts_and_comments_make_no_difference() {
    let lines = as_json(&parts(TEXT));
    let list = format!("```json\n[\n{}\n]\n```", lines.trim().replace('\n', ",\n"));
    let pretty = lines.replace(",\"", ",\n  \"");
    let commented = format!("# mine\n\n// more\n{}", lines.replace('\n', "\n#next\n"));
    let mut files = Vec::from_iter([&lines, &list, &pretty, &commented].map(|it| encodings(it)));
    files.push(vec![format!("\u{feff}{}", lines.replace('\n', "\n\u{feff}")).into()]);
    for file in files.concat() {
        assert_eq!(parts(&file), parts(TEXT), "{}", file.escape_ascii());
        let streamed = source::entries(Cursor::new(file), "test", |_| {});
        assert_eq!(streamed.collect::<Result<Vec<_>, _>>(), Ok(parts(TEXT)));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (json, line, cause) in [
        (r#"{"version": 3}"#, 1, "version 3"),
        (r#"{"box": "1x1", "box": "2x2"}"#, 1, "duplicate field `box`"),
        ("\n{\n\"pieces\": [\n{\"cells\": [], \"copys\": 2}]}", 4, "unknown field `copys`"),
        ("[\n{\"puzzle\": \"soma\"},\n]", 3, "expected value"),
        ("[\n[1, 2]]", 2, "not a list"),
        (r#"{“puzzle”: “soma”}"#, 1, "straight double quotes"),
        (r#"{"pieces": [{"name": "A"}]}"#, 1, "piece 1 needs just one of"),
        (r#"{"pieces": [[{"at": [0, 0], "optional": true}]]}"#, 1, "only a target"),
        (r#"{"pieces": [[{"at": [0, 0], "colur": 1}]]}"#, 1, "a cell is"),
        (r#"{"pieces": [[[0, 0], [0, 0]]]}"#, 1, "twice"),
        (r#"{"pieces": [[[0, 0], [1, 0], [1, 0]]]}"#, 1, "twice"),
        (r#"{"pieces": "soma", "copies": [3, 1]}"#, 1, "number of copies"),
        (r#"{"pieces": "soma", "grid": "hexagons"}"#, 1, "not of cubes"),
        (r#"{"pieces": "soma", "colour_fits": [[0, 1]]}"#, 1, "from 1 to 63"),
        (r#"{"puzzle": "other.quader"}"#, 1, "no file can be named"),
    ] {
        assert_error(json, &format!("test, line {line}: "), cause);
    }
}

#[test]
fn named_pieces_of_one_shape_get_a_note() {
    for json in
        [r#"{"pieces": {"A": [[0,0]], "B": [[5,5]]}}"#, r#"{"text": "piece A\n#\npiece B\n#"}"#]
    {
        let warnings = format::read(json.as_bytes(), "test").unwrap().remove(0).warnings;
        assert!(
            matches!(&warnings[..], [one] if one.cause().contains("`copies 2`")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_shape_may_be_rows_or_a_mask_or_have_floats() {
    let expected = parts("puzzle p\nbox 2x6\npiece L copies 3\n####\n#");
    for shape in [
        r#####"["####", "#..."]"#####,
        r#####""####\n#""#####,
        r#"["LLLL", "L"]"#,
        "[[1,1,1,1], [1,0,0,0]]",
        "[[[1,1,1,1], [1,0,0,0]]]",
        "[[1.0,1.0,1.0,1.0], [1.0,0.0,0.0,0.0]]",
        "[[true,true,true,true], [true,false,false,false]]",
        r##"[["#","#","#","#"], ["#",".",".","."]]"##,
        "[[0.0,0.0], [1.0,0], [2.00,0], [3,0,0.0], [0,1]]",
    ] {
        for pieces in
            [format!(r#"[{{"name": "L", "cells": {shape}}}]"#), format!(r#"{{"L": {shape}}}"#)]
        {
            let json =
                format!(r#"{{"name": "p", "box": [2.0, 6], "copies": 3.0, "pieces": {pieces}}}"#);
            assert_eq!(parts(&json), expected, "{json}");
        }
    }
    assert_error(r#"{"pieces": [[[0.5, 0]]]}"#, "test, line 1: ", "whole numbers");
    assert_error(
        r###"{"pieces": ["##", "#."]}"###,
        "test, line 1: ",
        "whole piece or one of its rows",
    );
}

#[test]
fn zeros_and_ones_that_may_be_a_mask_or_cells_are_refused() {
    let puzzle = |shape: &str| format!(r#"{{"box": "2x6", "copies": "any", "pieces": [{shape}]}}"#);
    let message = error(puzzle("[[1,1],[1,0]]"));
    let advice = message.split_once("write the mask as ").unwrap().1;
    let (mask, cells) = advice.split_once(", or the cells as ").unwrap();
    assert_eq!([mask, cells].map(|shape| count(&parts(puzzle(shape))[0]).1), [4, 13]);
    for both in ["[[1,1]]", "[[1,1,0],[0,1,1]]", "[[0,1,0],[1,1,1],[0,0,0]]", "[[0,0],[1,1]]"] {
        assert_error(puzzle(both), "test, line 1: ", "may be a mask or a list of cells");
        assert_error(format!(r#"{{"target": {both}}}"#), "test, line 1: the target", "a mask or");
    }
    for (one, cells) in [("[[1,1],[1,1]]", 4), ("[[0,0],[1,0]]", 2), ("[[0,1],[1,0],[1,1]]", 3)] {
        assert_eq!(parts(puzzle(one))[0].pieces[0].cells.len(), cells, "{one}");
    }
    let old = parts(puzzle("[[1,1],[1,0]]").replacen('{', r#"{"version": 1, "#, 1));
    assert_eq!(count(&old[0]).1, 13);
    assert_eq!(parts(as_json(&old)), old);
}
