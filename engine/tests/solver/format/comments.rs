//! Comments survive every conversion.

use quader_engine::format;

use super::json::as_json;
use super::writers::{as_text, as_xmpuzzle};
use super::{XML, parts};

const FILE: &str = "\
# By me, 2024
quader 2
puzzle \"a // b\" // first
box 2x2 // the tray

// the angle,
// in oak
piece V
## // top row
#.
piece M box 1x1 // a cube
// the end
";

fn text_of(file: impl AsRef<[u8]>) -> String {
    String::from_utf8(as_text(&parts(file))).unwrap()
}

#[test]
fn a_comment_stays_with_its_piece() {
    let expected = "quader 2\n\n// By me, 2024\n// first\n// the tray\n// the end\n\
                    puzzle \"a // b\"\nbox 2x2\n\n\
                    // the angle,\n// in oak\n// top row\npiece V\n##\n#.\n\n// a cube\npiece M\n#\n";
    assert_eq!(text_of(FILE), expected);
    assert_eq!(text_of(expected), expected);
    assert_eq!(text_of(as_json(&parts(FILE))), expected);
}

#[test]
fn formats_with_one_comment_get_them_all() {
    let mut dlx = Vec::new();
    format::write_dlx(&mut dlx, &parts(FILE)[0]).unwrap();
    for text in [String::from_utf8(dlx).unwrap(), text_of(as_xmpuzzle(&parts(FILE)).unwrap())] {
        for comment in ["By me, 2024", "the tray", "V: the angle,", "top row", "M: a cube"] {
            assert!(text.contains(comment), "{comment}: {text}");
        }
    }
}

#[test]
fn comments_around_json_and_in_xml_are_kept() {
    let text = text_of("# one\n{\"puzzle\": \"soma\"}\n// two\n{\"puzzle\": \"ct\"}");
    assert!(text.contains("// one\npuzzle soma") && text.contains("// two\npuzzle ct"), "{text}");
    let text = text_of(XML.replacen("<shapes>", "<!-- oak --><shapes>", 1));
    assert!(text.contains("// A \"comment\"\n// oak\npuzzle one"), "{text}");
}
