//! Reading `.xmpuzzle` files.

use quader_engine::{Puzzle, format};

use super::{XML, assert_error, encodings, error, gzip, parts, piece_cells, target_cells};

fn changed(from: &str, to: &str) -> String {
    assert!(XML.contains(from), "{from}");
    XML.replacen(from, to, 1)
}

fn first(from: &str, to: &str) -> Puzzle {
    parts(changed(from, to)).remove(0)
}

const RANGE: &str = r#"id="2" min="0" max="3""#;

#[test]
fn escaped_characters_in_a_shape_are_not_dropped() {
    let escaped = first(">#2_+#__+1#<", ">#&#50;_&#x2b;#__+1#<");
    assert_eq!(target_cells(&escaped), target_cells(&parts(XML)[0]));
    assert_error(changed(">#2_+", ">#&two;_+"), "test, line 5: ", "the character \"&\"");
}

#[test]
fn every_element_reaches_the_model() {
    let [solved, paused] = format::read(XML.as_bytes(), "f.xmpuzzle").unwrap().try_into().unwrap();
    assert_eq!((solved.stored_count, paused.stored_count), (Some(7), None));
    assert_eq!([solved.name, paused.name], ["one", "f-1"]);
    assert!(
        paused
            .puzzle
            .unwrap_err()
            .to_string()
            .ends_with("line 14: the problem has pieces but no target")
    );
    for part in ["stored solutions", "piece groups", "the comment", "unused shapes"] {
        assert!(solved.skipped.contains(&part), "{part}");
    }
    let puzzle = solved.puzzle.unwrap();
    let target = [
        ([0, 0, 0], true, 0),
        ([1, 0, 0], false, 0),
        ([0, 1, 0], false, 2),
        ([0, 0, 1], true, 1),
        ([1, 0, 1], false, 0),
    ];
    assert_eq!(target_cells(&puzzle), target);
    let heads: Vec<_> = puzzle.pieces.iter().map(|p| (p.name.as_str(), p.min, p.max)).collect();
    assert_eq!(heads, [("Schlüssel & Co", 1, 1), ("A", 0, 3)]);
    assert_eq!(piece_cells(&puzzle.pieces[0]), [([1, 0, 0], 1), ([2, 0, 0], 0)]);
    assert_eq!(piece_cells(&puzzle.pieces[1]), [([0, 0, 0], 0)], "a `+` takes no space");
    assert_eq!((puzzle.max_holes, puzzle.colour_fits), (Some(1), [(1, 2)].into()));
}

#[test]
fn encodings_and_containers_make_no_difference() {
    for file in encodings(XML) {
        assert_eq!(parts(file), parts(XML));
    }
}

#[test]
fn harmless_oddities_make_no_difference() {
    let deep = format!("{}{}<shapes>", "<a>".repeat(100_000), "</a>".repeat(100_000));
    let huge = format!(r#"x="200" y="200" z="1">{}<"#, "#".repeat(40_000));
    let unused = r#"x="1" y="1" z="1" type="0">_<"#;
    for (from, to) in [
        (r#"version="2""#, r#"version="1""#),
        (r#"version="2""#, r#"version="3" rotationPlay="0.01" rotationBevel="0.02""#),
        (r#"<gridType type="0"/>"#, "<!-- cubes --><new><voxel/><problems/></new>"),
        ("<shapes>", &deep),
        ("#2_+#__", "\n #2_5 +#0\n<![CDATA[__]]>"),
        (unused, r#"x="0" y="0" z="0"><"#),
        (unused, &huge),
        ("&quot;comment", "\x0c & &nbsp; &#1;"),
        ("&amp;", "&"),
        (r#"<shape id="1" "#, r#"<shape id="2" count="0"/><shape id="1" "#),
        (r#"<shape id="1" "#, r#"<shape id="3" min="0" max="2"/><shape id="1" "#),
        (r#"<shape id="1" "#, r#"<shape id="1" max="5" "#),
        (r#"<shape id="1" "#, r#"<shape id="1" count="1" min="0" max="5" "#),
        ("<bitmap>", r#"<bitmap><pair piece="65535" result="0"/>"#),
        ("4294967295", "-1"),
    ] {
        assert_eq!(parts(changed(from, to)), parts(XML), "{from}");
    }
}

#[test]
fn the_limit_on_holes_needs_a_volume_that_varies() {
    assert_eq!(first(RANGE, r#"id="2" min="3" max="3""#).max_holes, None);
    assert_eq!(first(RANGE, r#"id="3" min="0" max="3""#).max_holes, None);
    assert_eq!(first(r#"maxHoles="1""#, r#"maxHoles="4294967295""#).max_holes, None);
    assert_eq!(first(r#"maxHoles="1""#, r#"maxHoles="0""#).max_holes, Some(0));
}

#[test]
fn everything_fits_if_no_colours_are_declared() {
    assert_eq!(parts(XML.replace("<color ", "<other "))[0].colour_fits, [(1, 1), (1, 2)].into());
}

#[test]
fn a_file_without_problems_is_a_piece_set() {
    let [set] = parts(XML.replace("problems>", "other>")).try_into().unwrap();
    assert_eq!((set.pieces.len(), set.target.cells.len()), (3, 0));
}

#[test]
fn an_unknown_grid_is_refused() {
    assert_error(
        changed(r#"Type type="0""#, r#"Type type="5""#),
        "test, line 2: ",
        "unknown type 5",
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, line, cause) in [
        ("<puzzle ", "<svg ", 2, "not <puzzle>"),
        (r#"version="2""#, r#"version="4""#, 2, "version 4"),
        ("#2_+#", "#2_+", 5, "shape 0 has 7 cells, but 2x2x2 makes 8"),
        ("#2_+#", "#2_+?#", 5, "\"?\""),
        ("#2_+#", "#640_+#", 5, "colour above 63"),
        (r#"x="3""#, r#"x="three""#, 6, "x=\"three\""),
        (r#"x="3""#, "", 6, "lacks its attribute x"),
        (r#"x="3" y="1""#, r#"x="4294967295" y="4294967295""#, 6, "has 3 cells"),
        ("</shapes><problems>", "</shape><problems>", 9, "broken"),
        (RANGE, r#"id="9""#, 11, "shape 9, which is missing"),
        (RANGE, r#"id="3""#, 11, "shape 3 is a piece but has no cells"),
        (RANGE, r#"id="2" min="2" max="1""#, 10, "at least 2"),
        (r#"<result id="0"/>"#, r#"<result id="3"/>"#, 10, "no target"),
        ("</puzzle>", "</puzzle><puzzle/>", 16, "joined"),
    ] {
        assert_error(changed(from, to), &format!("test, line {line}: "), cause);
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for end in XML.find("<gridType").unwrap()..XML.len() {
        let line = 1 + XML.as_bytes()[..end].iter().filter(|&&byte| byte == b'\n').count();
        assert_error(&XML.as_bytes()[..end], &format!("test, line {line}: "), "cut off");
    }
    let mut packed = gzip(XML.as_bytes());
    for end in 2..packed.len() {
        assert_error(&packed[..end], "test: the gzip data is ", "cut off");
    }
    packed[100] ^= 1;
    assert!(error(packed).contains("damaged"));
}
