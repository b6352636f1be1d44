//! `.dlx` files as other solvers write and read them.

use quader_engine::{Puzzle, format};

use super::{assert_error, count, parts};

const PAIRS: &str = "w x y z\nw x\nw y\nw z\nx y\nx z\ny z\n";

fn written(puzzle: &Puzzle) -> String {
    let mut file = Vec::new();
    format::write_dlx(&mut file, puzzle).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn other_solvers_comments_and_continued_lines_are_read_under_any_name() {
    for file in [
        PAIRS.into(),
        format!("// Pairs from four people\n{PAIRS}//end"),
        format!("```text\n{PAIRS}```"),
        PAIRS.replace('\n', " // a b\r\n"),
        PAIRS.replace("x ", "x \\\n  "),
        PAIRS.replacen("y ", "y\\\n", 1),
        PAIRS.replace('z', "z\\"),
    ] {
        for name in ["stdin", "pairs.dlx"] {
            let puzzle = format::read(file.as_bytes(), name).unwrap().remove(0).puzzle.unwrap();
            assert_eq!(count(&puzzle).1, 3, "{file}");
        }
    }
    assert_error(format!("{PAIRS}w q"), "test, line 8: ", "not one of the items");
    assert_error("a b\na b", "test, line 1: ", "an exact cover or a lettered dissection");
    assert_error("| DLX3\n2:1|room key\nroom", "test, line 2: ", "multiplicity");
}

#[test]
fn written_names_and_colours_are_short_and_are_read_back_whole() {
    let few = "| mine\nbreakfast i0 | Teekännchen\nbreakfast Teekännchen:red\n\
               i0 Teekännchen:red\ni0 Teekännchen:a\n";
    let many = String::from_iter((0..150).map(|n| format!("a s{}:colour{n}\n", n % 2)));
    for file in [few.into(), format!("| mine\na | s0 s1\n{many}")] {
        let text = written(&parts(&file)[0]);
        let bare = Vec::from_iter(text.lines().filter(|line| !line.starts_with('|'))).join("\n");
        for word in bare.split_whitespace() {
            let (name, colour) = word.split_once(':').unwrap_or((word, ""));
            assert!(name.len() <= 8 && colour.len() <= 1, "{word}");
        }
        assert_eq!(count(&parts(format!("|\n{bare}"))[0]), count(&parts(&file)[0]));
        assert_eq!(parts(&text), parts(&file));
        assert_eq!(written(&parts(&text)[0]), text);
    }
    let one_item = parts(format!("a | s0\n{}", many.replace("s1", "s0")));
    let refusal = format::write_dlx(Vec::new(), &one_item[0]).unwrap_err().to_string();
    assert!(refusal.contains("item s0 has too many colours"), "{refusal}");
    let text = written(&parts("box 2x1\npiece \"the long bar\"\n##")[0]);
    assert!(text.ends_with("i0 stands for the_long_bar\ni0 0,0 1,0\ni0 0,0 1,0\n"), "{text}");
}
