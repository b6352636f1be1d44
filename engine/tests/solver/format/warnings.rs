//! Input that could mean two things: it is refused, or as version 1 read one way with a warning.

use quader_engine::{Freedom, format};

use super::{XML, assert_error, parts};

fn warnings(file: &str) -> Vec<String> {
    let problems = format::read(file.as_bytes(), "test").unwrap();
    problems.iter().flat_map(|problem| &problem.warnings).map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warning(file: &str, place: &str, cause: &str) {
    let all = warnings(file);
    assert!(matches!(&all[..], [one] if one.starts_with(place) && one.contains(cause)), "{all:?}");
}

#[track_caller]
fn assert_doubt(file: &str, line: usize, cause: &str) {
    assert_error(file, &format!("test, line {line}: "), cause);
    assert_warning(&format!("quader 1\n{file}"), &format!("test, line {}: ", line + 1), cause);
}

#[test]
fn a_row_with_a_letter_is_no_comment() {
    for row in ["# o #", "# oo #", "# O .", "# a b #", "#o#", "#RGB#", "## top", "# o | # #"] {
        assert_error(format!("piece\n###\n{row}\n###"), "test, line 3: ", "");
    }
    assert_doubt("piece\n###\n# o o\n###", 3, "may be a comment or a faulty row");
    assert_doubt("piece\n###\n# ab #\n###", 3, "may be a comment or a faulty row");
}

#[test]
fn comments_are_read_as_people_type_them() {
    let clean = parts("piece\n##\n#.\npiece\n#");
    for typed in [
        "#comment\npiece\n##\n#.\npiece\n#",
        "## Title ##\n# 2024-01-01\n# ------\npiece\n##\n#.\npiece\n#",
        "piece\n# top row #\n##\n# y = 1\n#.\n#next one\npiece\n#",
        "piece\n##\n#.\n\n# B\npiece\n# 小\n#",
    ] {
        assert_eq!((parts(typed), warnings(typed)), (clean.clone(), vec![]), "{typed}");
    }
    assert_error("box 2x2 # the box", "test, line 1: ", "starts with //");
}

#[test]
fn an_option_with_a_capital_is_a_name() {
    for (line, name, freedom) in [
        ("piece Mirror", "Mirror", Freedom::Rotate),
        ("Piece Fixed copies 2", "Fixed", Freedom::Rotate),
        ("piece Fixed fixed", "Fixed", Freedom::Fixed),
        ("piece fixed", "A", Freedom::Fixed),
    ] {
        let file = format!("{line}\n#");
        let piece = &parts(&file)[0].pieces[0];
        assert_eq!((&*piece.name, piece.freedom, warnings(&file)), (name, freedom, vec![]));
    }
    for line in ["piece Big Mirror", "piece Fixed at 1,1", "PIECE MIRROR"] {
        assert_doubt(&format!("{line}\n#"), 1, "may be an option or belong to the piece's name");
    }
    for plain in ["piece Big mirror", "piece \"Big\" Mirror", "piece A Mirror", "PIECE BIG MIRROR"]
    {
        assert_eq!(warnings(&format!("{plain}\n#")), [""; 0], "{plain}");
    }
    for plain in ["piece A mirror", "piece \"Mirror\"", "piece fixed at 1,1", "piece copies 2"] {
        assert_eq!(warnings(&format!("{plain}\n#")), [""; 0], "{plain}");
    }
}

#[test]
fn a_keyword_without_its_value_is_a_name() {
    for name in ["Box", "box", "At", "Copies", "Target", "Optional", "Weight", "group", "Colour"] {
        for (options, copies) in [("", 1), (" copies 2", 2)] {
            let piece = &parts(format!("piece {name}{options}\n#"))[0].pieces[0];
            assert_eq!((piece.name.as_str(), piece.max), (name, copies));
        }
    }
    assert_eq!(parts("piece Box box 2x2")[0].pieces[0].name, "Box");
    assert_error("piece box 2x", "test, line 1: ", "not a size");
}

#[test]
fn a_repeated_option_is_refused() {
    assert_eq!(parts("quader 1\npiece D copies 3 copies 2\n##")[0].pieces[0].max, 2);
    for file in [
        "piece D copies 3 copies 2\n##",
        "piece D box 1x2 box 1x3",
        "piece D at 0,0 AT 1,1\n##",
        "box 2x2 at 0,0 at 1,1",
        "pieces soma copies 1 copies 2",
    ] {
        assert_doubt(file, 1, "given twice");
    }
}

#[test]
fn separate_pieces_of_one_shape_get_a_note() {
    let file = "piece A\n##\npiece B\n###\npiece C copies 2\n#|#";
    assert_warning(file, "test: pieces A, C have the same shape", "`copies 3`");
    let twins = |option| format!("piece A {option}\n##\n#.\n#.\npiece B {option}\n##\n.#\n.#");
    assert_warning(&twins(""), "test: ", "told apart");
    for distinct in [&twins("one-sided"), &twins("fixed"), "piece\n1#\npiece\n2#", "pieces ct"] {
        assert_eq!(warnings(distinct), [""; 0], "{distinct}");
    }
}

#[test]
fn what_burrtools_may_count_otherwise_is_named() {
    assert_warning(XML, "test, line 7: shape 2", "BurrTools may count otherwise");
    let no_copies = XML.replace(r#"min="0" max="3""#, r#"count="0""#);
    assert_warning(&no_copies, "test, line 11: shape 2", "no copies");
}
