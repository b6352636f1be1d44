//! The files that `solve` and `view` write.

use quader_engine::format;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::Scratch;

/// The contents of the `text` elements. Panics if the file is not well formed.
fn texts(svg: &[u8]) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(svg).unwrap());
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == b"text" => {
                let raw = reader.read_text(tag.name()).unwrap();
                assert!(!raw.contains('<'), "markup in {raw}");
                texts.push(unescape(&raw).unwrap().into_owned());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

#[test]
fn the_layers_on_a_sheet_are_those_that_solve_prints() {
    let folder = Scratch::with("");
    folder.says("solve soma -o soma.SVG", 0, "with the first solution");
    let texts = texts(&folder.file("soma.SVG"));
    let drawn = texts.iter().skip_while(|text| !text.starts_with("Layers")).skip(1);

    let printed = folder.stdout("solve soma --limit 1");
    let rows: Vec<Vec<_>> = printed.lines().skip(1).map(|row| row.split(" | ").collect()).collect();
    let layers = (0..3).map(|z| format!("{} {} {} {}", rows[0][z], rows[1][z], rows[2][z], z + 1));
    let expected = layers.collect::<Vec<_>>().join(" ");
    assert_eq!(drawn.take(30).cloned().collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn names_stay_text_on_a_sheet() {
    let folder = Scratch::with("puzzle \"<a> & b\"\nbox 2x3\npiece \"</text><b>\" copies 3\n##");
    folder.says("solve p.txt -o p.svg --limit 9", 0, "with 2 solutions");
    let texts = texts(&folder.file("p.svg"));
    assert_eq!(texts[0], "<a> & b");
    assert_eq!(texts.last().unwrap(), "A: </text><b>");
    assert_eq!(texts.iter().filter(|text| *text == "A").count(), 2 * 6);
}

#[test]
fn a_sheet_numbers_copies_and_explains_colours_and_long_names() {
    let name = "long ".repeat(30) + "end";
    let puzzle = format!("colour 1 on 2\ntarget\n2#2#\npiece \"{name}\" copies 2\n1#");
    let folder = Scratch::with(&puzzle);
    folder.stdout("solve p.txt -o p.svg");
    let texts = texts(&folder.file("p.svg")).join(" ");
    assert!(texts.contains("L 1 L 1 L 2 L 2"), "{texts}");
    assert!(texts.contains("Colour 1: on a piece, it may lie on colour 2 or a plain cell"));
    assert!(texts.ends_with(&name), "{texts}");
}

#[test]
fn a_challenge_sheet_does_not_depend_on_how_the_pieces_lie() {
    let sheet = |pieces: &str| {
        let folder = Scratch::with(&format!("box 2x2x2\n{pieces}"));
        folder.says("view p.txt --challenge -o p.svg", 0, "with a challenge");
        folder.file("p.svg")
    };
    let first = sheet("piece V\n##\n#.\npiece W\n..|##\n.#|##");
    assert_eq!(first, sheet("piece V\n#|.\n#|#\npiece W\n##|#.\n##|.."));
    assert!(
        texts(&first).iter().all(|text| text != "V")
            && texts(&first).contains(&"V: 3 cells".into())
    );
    Scratch::with("box 2x2\npiece I\n####").says(
        "view p.txt --challenge -o p.html",
        1,
        "no solution",
    );
}

#[test]
fn an_xmpuzzle_claims_a_count_only_if_it_is_burrtools_own() {
    let folder = Scratch::with("");
    for (flags, count) in [("", Some(240)), (" --limit 5", None), (" --symmetry rotation", None)] {
        assert_eq!(folder.stdout(&format!("solve soma -o s.xmpuzzle --force{flags}")), "");
        let problem = format::read(&folder.file("s.xmpuzzle"), "s").unwrap().remove(0);
        assert_eq!(problem.stored_count, count);
        assert!(problem.skipped.contains(&"stored solutions"));
    }
}

#[test]
fn a_refused_run_leaves_files_as_they_were() {
    let folder = Scratch::with("box 2x2\npiece I\n###");
    folder.stdout("solve soma -o s.svg");
    let before = ["s.svg", "p.txt"].map(|name| folder.file(name));
    folder.says("solve p.txt -o s.svg", 1, "nothing to draw: no solution");
    folder.says("solve soma -o s.svg --limit 1001", 2, "up to 1000");
    let one_sided = "solve one-sided-tetrominoes --one-sided --box 4x4 --copies any -o os.xmpuzzle";
    folder.says(one_sided, 1, "cannot hold the rule that piece L is one-sided");
    assert!(!folder.0.path().join("os.xmpuzzle").exists());
    folder.says("solve soma -o s.html", 2, "quader view");
    folder.says("view p.txt -o p.txt", 2, "also the input");
    folder.says("view soma -o s.svg", 2, ".html");
    folder.says("view soma -o nowhere/s.html", 1, "cannot write nowhere/s.html");
    assert_eq!(["s.svg", "p.txt"].map(|name| folder.file(name)), before);
}

#[test]
fn a_sheet_letters_every_cell_of_a_flat_solution_on_any_grid() {
    for (grid, piece, cells) in [
        ("hexagons", "0,0,0 1,0,0", 4),
        ("triangles", "0,0,0 1,0,0", 8),
        ("spheres", "0,0,0 1,1,0", 4),
    ] {
        let copies = cells / 2;
        let folder =
            Scratch::with(&format!("grid {grid}\nbox 2x2\npiece D copies {copies}\ncells {piece}"));
        folder.stdout("solve p.txt -o p.svg");
        let texts = texts(&folder.file("p.svg"));
        assert!(texts[1].starts_with(grid));
        assert_eq!(texts.iter().filter(|text| *text == "D").count(), cells, "{grid}");
    }
}

#[test]
fn balls_are_stacked_from_the_bottom() {
    let base = "cells 0,0,0 1,1,0 1,-1,0 2,0,0";
    let puzzle =
        format!("grid spheres\ntarget\n{base} 1,0,1\npiece T\ncells 0,0,0\npiece B\n{base}");
    let folder = Scratch::with(&puzzle);
    folder.stdout("solve p.txt -o p.svg");
    assert!(texts(&folder.file("p.svg")).join(" ").ends_with("in the order of building B T"));
}

#[test]
fn a_sheet_prints_the_moves_as_instructions() {
    let drawing = |middle| format!("####|####|####\n####|{middle}|##.#\n####|####|####");
    let (target, cage) = (drawing("##.#"), drawing("#..#"));
    let folder = Scratch::with(&format!("target\n{target}\npiece C\n{cage}\npiece M\n#"));
    folder.stdout("solve p.txt --take-apart -o p.svg");
    let texts = texts(&folder.file("p.svg")).join(" ");
    for words in ["level 2", "1. Slide M to the right by 1 cell.", "2. Slide M up and out."] {
        assert!(texts.contains(words), "{texts}");
    }
}
