//! Boxes with openings and burrs: typing them, designing them, sorting and printing.

use std::collections::BTreeSet;
use std::fs;

use quader_engine::grid::Bounds;
use quader_engine::{Freedom, Grid, Piece, Puzzle, builtin, equal, format};
use serde_json::{Value, json};

use crate::folder::Folder;

const TYPED: &str = "cavity 3x2x2 wall 0.4\nopening top 2x1 at 1,0\nopening Left 1x1 at 1,1\n";
const DRAWN: &str = "target
##### | ##### | ##### | #####
##### | #+++# | #+++# | ##..#
##### | #+++# | .+++# | #####
##### | ##### | ##### | #####
piece Box fixed wall 0.4
##### | ##### | ##### | #####
##### | #...# | #...# | ##..#
##### | #...# | ....# | #####
##### | ##### | ##### | #####
";
const PIECES: &str = "piece L\n###\n#..\npiece V\n##\n#.\npiece D\n##\n";

fn with_boxes() -> Folder {
    let [typed, drawn] = [TYPED, DRAWN].map(|text| format!("{text}{PIECES}"));
    Folder::with(&[("empty.txt", TYPED), ("typed.txt", &typed), ("drawn.txt", &drawn)])
}

impl Folder {
    fn puzzles(&self, name: &str) -> Vec<Puzzle> {
        let problems = format::read(&fs::read(self.0.path().join(name)).unwrap(), "").unwrap();
        problems
            .into_iter()
            .map(|it| Puzzle { name: String::new(), ..it.into_parts().unwrap() })
            .collect()
    }

    /// The designs of a command, each of which must have one solution with turns counted.
    #[track_caller]
    fn designs(&self, args: &str) -> Vec<Puzzle> {
        self.save("new.txt", &self.run(&format!("design {args}"), 0)[0]);
        for count in self.json("count new.txt --moves turns") {
            assert_eq!(
                [&count["with_turns"]["apart"], &count["with_turns"]["undecided"]],
                [1, 0],
                "{args}"
            );
        }
        self.puzzles("new.txt")
    }
}

fn form(piece: &Piece) -> Vec<(quader_engine::Cell, u8)> {
    equal::form(Grid::Cubes, &Piece { freedom: Freedom::Rotate, ..piece.clone() })
}

#[test]
fn a_box_that_is_typed_once_is_a_target_with_a_fixed_piece() {
    let folder = with_boxes();
    assert_eq!(folder.puzzles("typed.txt"), folder.puzzles("drawn.txt"));
    folder.save("a.txt", "cavity\n#+ | ##\n## | .#\nopening top\n");
    let [Puzzle { target, pieces, .. }] = &folder.puzzles("a.txt")[..] else { panic!() };
    assert_eq!([target.cells.len(), pieces[0].cells.len()], [60, 53]);
    assert_eq!(target.cells.iter().filter(|cell| cell.optional).count(), 1);
    for (text, cause) in [
        ("opening top", "line 1: an `opening` follows the `cavity`"),
        ("cavity 2x2x2\nopening above", "line 2: \"above\" is not one of top"),
        ("cavity 2x2x2\nopening top 3x1 at 1,0", "whose inside is 2x2"),
        ("cavity 2x2x2\nopening top 1x1 at 1", "as `at 1,0`"),
        ("box 2x2\ncavity 2x2x2", "already has a target"),
    ] {
        folder.save("a.quader", text);
        let [_, err] = folder.run("show a.quader", 1);
        assert!(err.contains(cause), "{err}");
    }
}

#[test]
fn a_fixed_box_goes_to_burrtools_unless_it_could_lie_otherwise() {
    let folder = with_boxes();
    let figures = |file: &str| {
        let count = &folder.json(&format!("count {file} --moves slides"))[0];
        json!([count["solutions"], count["levels"]])
    };
    folder.run("convert typed.txt a.xmpuzzle", 0);
    assert_eq!(figures("a.xmpuzzle"), figures("typed.txt"));
    // The block in the cavity could also take the place of the cell that must be filled.
    folder.save("b.txt", "cavity\n.+#\n+++\npiece A\n#\n");
    folder.save("c.txt", "target\n###\n##+\npiece F fixed\n###\n#..\npiece A\n#\n");
    for file in ["b.txt", "c.txt"] {
        assert!(
            folder.run(&format!("convert {file} b.xmpuzzle"), 1)[1].contains("is fixed in place")
        );
    }
}

#[test]
fn a_design_fills_a_box_and_leaves_it_alone() {
    let folder = with_boxes();
    folder.save("box.txt", "cavity 3x2x3 wall 0.4\nopening top 2x1 at 1,0\nopening top 1x2 at 2,0");
    let the_box = form(&folder.puzzles("box.txt")[0].pieces[0]);
    for args in [
        "box.txt --parts 3 --cover-openings --steps 8000",
        "--from loose.txt --steps 3000",
        "loose.txt --parts 3 --holes 3 --steps 8000",
        "box.txt --parts 3 --pieces pentacubes --steps 400",
    ] {
        let designs = folder.designs(&format!("{args} --limit 2"));
        // A box is known as one even if it is not fixed and has no wall.
        if args.contains("cover") {
            folder.save(
                "loose.txt",
                &folder.run("convert new.txt --problem 0", 0)[0].replace(" fixed wall 0.4", ""),
            );
        }
        assert_eq!(designs.len(), 2, "{args}");
        for Puzzle { target, pieces, .. } in designs {
            assert_eq!((&*pieces[0].name, form(&pieces[0])), ("Box", the_box.clone()));
            assert!(pieces.iter().all(|piece| piece.is_joined(Grid::Cubes)));
            let optional = target.cells.iter().filter(|cell| cell.optional).count();
            assert_eq!(optional, if args.contains("pentacubes") { 18 } else { 15 });
            let filled: usize = pieces.iter().map(|it| it.cells.len() * it.max as usize).sum();
            assert!(!args.contains("holes") || filled + 3 == target.cells.len());
        }
    }
}

#[test]
fn the_notchable_sticks_have_their_usual_numbers() {
    let sticks = builtin::pieces("notchable").unwrap();
    let numbers =
        BTreeSet::from_iter(sticks.iter().map(|stick| stick.name.parse::<u32>().unwrap()));
    let solid = [
        1, 18, 35, 52, 86, 103, 120, 154, 188, 256, 359, 615, 792, 824, 856, 871, 888, 911, 928,
        943, 960, 975, 992, 1007, 1024,
    ];
    assert!(numbers.len() == 59 && solid.iter().all(|number| numbers.contains(number)));
    let count = &with_boxes()
        .json("count burr-8 --pieces notchable-8:52,615,792,960,975,992 --take-apart")[0];
    assert_eq!([&count["solutions"], &count["apart"]], [1, 1]);
}

#[test]
fn sticks_stay_sticks() {
    let folder = with_boxes();
    let notchable = Vec::from_iter(builtin::pieces("notchable-8").unwrap().iter().map(form));
    folder.save("closed.txt", "cavity 2x2x2");
    folder.run("convert burr-8 blanks.json", 0);
    folder.run("convert burr-8 --pieces notchable-8:52,615,792,960,975,992 sawn.txt", 0);
    folder.run("convert blanks.json blanks.txt", 0);
    for args in [
        "--burr 6 --length 8",
        "blanks.txt",
        "--from new.txt",
        "new.txt",
        "--from sawn.txt --notchable",
    ] {
        let [Puzzle { pieces, .. }] = &folder.designs(&format!("{args} --steps 6000"))[..] else {
            panic!()
        };
        assert_eq!(pieces.iter().map(|piece| piece.max).sum::<u32>(), 6);
        for piece in pieces {
            let mut sides = Bounds::of(piece.cells.iter().map(|cell| cell.at)).size().axes();
            sides.sort_unstable();
            assert!(sides == [2, 2, 8] && piece.cells.len() >= 20 && piece.is_joined(Grid::Cubes));
            assert!(!args.contains("notchable") || notchable.contains(&form(piece)));
        }
    }
    for (args, cause) in [
        ("--burr 6 --length 7", "not 7"),
        ("--box 3x3x3 --parts 3 --notchable", "only the sticks or boards"),
        ("blanks.txt --parts 5", "6 blanks"),
        ("empty.txt", "how many parts"),
        ("closed.txt --parts 2", "no opening"),
    ] {
        assert!(folder.run(&format!("design {args}"), 2)[1].contains(cause), "{args}");
    }
}

#[test]
fn a_sorted_list_with_a_limit_has_the_best_of_all() {
    let folder = with_boxes();
    folder.save(
        "two.txt",
        "cavity 3x2x2 wall 0.3\nbevel 0.5\nopening top 2x1\npiece S copies 0-1\n##.\n.##\npiece D\n##\n",
    );
    let all = folder.json("solve two.txt --moves turns");
    for sort in ["level", "moves", "turns"] {
        let merit = |solution: &Value| {
            let way = Some(&solution["with_turns"])
                .filter(|it| it["moves"].is_array())
                .unwrap_or(solution);
            let moves = way["moves"].as_array().unwrap();
            match sort {
                "level" => way["level"].as_u64().unwrap() as usize,
                "moves" => moves.len(),
                _ => moves.iter().filter(|it| it["turn"].is_object()).count(),
            }
        };
        let mut merits = Vec::from_iter(all.iter().map(merit));
        merits.sort_unstable_by(|a, b| b.cmp(a));
        assert!(merits[0] > merits[merits.len() - 1], "{sort}");
        let best = folder.json(&format!("solve two.txt --moves turns --sort {sort} --limit 3"));
        assert_eq!(Vec::from_iter(best.iter().map(merit)), merits[..3]);
        assert!(best.iter().all(|it| all.contains(it)));
    }
    assert!(
        folder.run("view two.txt --sort level --limit 2 -o a.html", 0)[1]
            .contains("the best 2 by level")
    );
    folder.run("solve two.txt --sort level --stuck", 2);
}

#[test]
fn puzzlecad_gets_the_pieces_the_box_and_the_sizes() {
    let folder = with_boxes();
    let [scad, _] = folder.run("convert typed.txt --to scad --cell 16 --gap 0.3 --bevel 0.5", 0);
    for words in [
        "$burr_scale = 16;\n$burr_inset = 0.15;\n$burr_bevel = 0.7072;",
        "[\"x..|xxx\"], // L",
        "\"xxxxx|....x|x...x|xxxxx\", \"xxxxx|xxxxx|xx..x|xxxxx\"],",
        "$box_wall_thickness = 6.4,",
    ] {
        assert!(scad.contains(words), "{scad}");
    }
    let [_, notes] = folder.run("convert soma a.stl", 0);
    assert!(!notes.contains("support"), "{notes}");
    let [_, notes] = folder.run("convert typed.txt a.stl", 0);
    assert!(notes.contains("without support: Box; convert to a .scad"), "{notes}");
    folder.run("convert tetrahexes a.scad", 1);
}
