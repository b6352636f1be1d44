//! Taking apart with turns, on each command, with every path replayed on the printed pieces.

mod replay;
mod solids;

use std::fs;

use replay::{Solid, replay};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::Folder;

/// The piece leaves its box through the slot only if it turns, and turns only if the lid is thin.
const SLOT: &str = "bevel 0.5
target
#####|#####|#####|#####
#####|#+++#|#+++#|#..##
#####|#+++#|#+++#|#####
#####|#####|#####|#####
piece Box wall 0.3
#####|#####|#####|#####
#####|#...#|#...#|#..##
#####|#...#|#...#|#####
#####|#####|#####|#####
piece A\n##.\n.##\n";

fn with_slots() -> Folder {
    Folder::with(&[("slot.txt", SLOT), ("thick.txt", &SLOT.replace(" wall 0.3", ""))])
}

impl Folder {
    /// The pieces of a solution of `puzzle`, as `convert` prints them.
    fn solids(&self, puzzle: &str, solution: &Value, [gap, wall]: [f64; 2]) -> Vec<Solid> {
        self.run(&format!("convert {puzzle} --gap {gap} -o print.stl --split"), 0);
        let pieces = solution["pieces"].as_array().unwrap();
        let solid = |piece: &Value| {
            let (name, cells) =
                (piece["name"].as_str().unwrap(), Vec::deserialize(&piece["cells"]).unwrap());
            let mut mesh =
                solids::read(&fs::read(self.0.path().join(format!("print-{name}.stl"))).unwrap());
            mesh.truncate(mesh.len() / pieces.iter().filter(|it| it["name"] == name).count());
            let wall = if name == "Box" { wall } else { 1.0 };
            Solid { mesh: solids::placed(&mesh, &cells, gap / 10.0, wall), cells }
        };
        pieces.iter().map(solid).collect()
    }

    /// Replays the solutions that have turns, and returns them.
    #[track_caller]
    fn replayed(&self, puzzle: &str, sizes: [f64; 2]) -> Vec<Value> {
        let mut all = self.json(&format!("solve {puzzle} --gap {}", sizes[0]));
        all.retain(|it| it["with_turns"]["moves"].is_array());
        for it in &all {
            let turns = replay(self.solids(puzzle, it, sizes), &it["with_turns"]["moves"]);
            assert!(matches!(turns, Ok(1..)), "{puzzle}: {turns:?} in {it}");
        }
        all
    }
}

#[test]
fn turns_shorten_four_of_the_locks() {
    let folder = with_slots();
    for (slides, level, gap) in [(39, 5, 0.01), (30, 10, 0.01), (43, 22, 0.02), (27, 6, 0.2)] {
        let [solution] = &folder.replayed(&format!("lock-{slides}"), [gap, 1.0])[..] else {
            panic!()
        };
        assert_eq!([&solution["level"], &solution["with_turns"]["level"]], [slides, level]);
        assert!(
            solution["with_turns"]["level_string"]
                .as_str()
                .unwrap()
                .starts_with(&format!("{level}t"))
        );
    }
}

#[test]
fn no_turn_shortens_the_other_locks() {
    for level in [44, 40, 34] {
        let count = &with_slots().json(&format!("count lock-{level} --moves turns"))[0];
        assert_eq!(
            [&count["levels"], &count["with_turns"]["levels"]],
            [&json!({level.to_string(): 1}); 2]
        );
    }
}

#[test]
fn the_replay_finds_a_path_that_collides() {
    let folder = with_slots();
    let solution = &folder.replayed("slot.txt", [0.2, 0.3])[0];
    let mut moves = solution["with_turns"]["moves"].clone();
    assert!(replay(folder.solids("thick.txt", solution, [0.2, 1.0]), &moves).is_err());
    for it in moves.as_array_mut().unwrap().iter_mut().filter(|it| it["turn"].is_object()) {
        it["turn"]["path"] = json!([[0, 0, 0], [90, 0, 0]]);
    }
    assert!(replay(folder.solids("slot.txt", solution, [0.2, 0.3]), &moves).is_err());
}

#[test]
fn designs_that_need_turns_have_one_way_and_it_is_free() {
    let folder = with_slots();
    for (seed, gap, bevel) in [(0, 0.2, 0.0), (1, 0.1, 0.8), (2, 0.9, 0.0)] {
        let design = "design --box 4x4x4 --parts 4 --holes 2 --goal turns --steps 10000 --limit 2";
        folder.run(
            &format!("{design} --seed {seed} --gap {gap} --bevel {bevel} -o d.txt --force"),
            0,
        );
        for (problem, count) in folder.json("count d.txt --moves turns").iter().enumerate() {
            assert_eq!(
                [&count["apart"], &count["with_turns"]["apart"], &count["with_turns"]["undecided"]],
                [0, 1, 0]
            );
            assert_eq!(folder.replayed(&format!("d.txt --problem {problem}"), [gap, 1.0]).len(), 1);
        }
    }
}

#[test]
fn turns_are_tried_where_nothing_slides_apart() {
    let folder = with_slots();
    let figures = |args: &str| {
        let count = &folder.json(args)[0];
        json!([count["solutions"], count["apart"], count["with_turns"]["apart"]])
    };
    for command in ["count", "batch"] {
        assert_eq!(figures(&format!("{command} slot.txt --take-apart")), json!([8, 0, 2]));
        assert_eq!(figures(&format!("{command} thick.txt --take-apart")), json!([8, 0, 0]));
        // A checkpoint of the slides serves, and so does one that has the turns too.
        let saved = format!("{command} slot.txt --checkpoint {command}");
        for (moves, opened) in
            [("slides", None), ("auto", Some(2)), ("auto", Some(2)), ("slides", None)]
        {
            assert_eq!(figures(&format!("{saved} --moves {moves}")), json!([8, 0, opened]));
        }
        assert!(folder.run(&format!("{saved} --gap 0.3"), 1)[1].contains("another puzzle"));
    }
    for shard in 0..2 {
        let [out, _] = folder.run(&format!("count slot.txt --moves turns --shard {shard}/2"), 0);
        folder.save(&format!("{shard}.json"), &out);
    }
    assert_eq!(figures("merge 0.json 1.json"), json!([8, 0, 2]));
    folder.save("1.json", &folder.run("count slot.txt --take-apart --shard 1/2", 0)[0]);
    folder.run("merge 0.json 1.json", 1);

    assert_eq!(figures("batch slot.txt --moves turns --limit 2"), json!([2, null, 2]));
    assert_eq!(folder.json("batch slot.txt thick.txt --take-apart --only solvable").len(), 1);
    assert_eq!(folder.json("solve slot.txt --stuck").len(), 6);
    let [out, _] = folder.run("count thick.txt --take-apart", 0);
    assert!(out.contains("no way found") && out.contains("tried: "), "{out}");
    folder.run("solve slot.txt --moves turns -o a.xmpuzzle", 2);
}

#[test]
fn the_gaps_that_are_told_are_the_ones_that_matter() {
    let folder = with_slots();
    let level =
        |gap: f64| folder.json(&format!("solve lock-27 --gap {gap}"))[0]["with_turns"].clone();
    let least = level(0.2)["gap"].as_f64().unwrap();
    assert!(level(least)["level"] == 6 && level(least - 0.01)["level"] != 6);

    let closed = folder.json("solve thick.txt --stuck");
    let (solution, gap) = closed
        .iter()
        .find_map(|it| Some((&it["solution"], it["with_turns"]["opening_gap"].as_f64()?)))
        .unwrap();
    assert!(folder.replayed("thick.txt", [gap, 1.0]).iter().any(|it| it["solution"] == *solution));
}

#[test]
fn the_only_solution_keeps_its_shortcut_in_a_checkpoint() {
    let folder = with_slots();
    let expected = json!({"apart": 1, "levels": {"5": 1}, "undecided": 0, "tried": "shortcuts"});
    for _ in 0..2 {
        assert_eq!(
            folder.json("count lock-39 --take-apart --checkpoint saved")[0]["with_turns"],
            expected
        );
    }
}

#[test]
fn files_keep_the_sizes_and_the_walls() {
    let folder = with_slots();
    folder.run("convert slot.txt a.json --cell 12.5 --gap 0.25", 0);
    let [text, _] = folder.run("convert a.json", 0);
    assert!(
        text.contains("cell 12.5\ngap 0.25\nbevel 0.5\n") && text.contains(" wall 0.3\n"),
        "{text}"
    );
    assert!(folder.run("convert slot.txt a.xmpuzzle", 0)[1].contains("the thickness of walls"));

    folder.save("b.txt", "Gap: 0,3 mm\nbox 2x1\npiece wall\n#\npiece gap\n#\n");
    let [text, _] = folder.run("convert b.txt", 0);
    assert!(text.contains("gap 0.3\n") && text.contains("piece wall\n"), "{text}");
    for (line, cause) in [
        ("gap 7", "the gap must be 0, or from 0.01 to 5"),
        ("gap 0.1\ngap 0.2", "line 3: the puzzle already has a `gap`"),
        ("bevel 1x", "is not a number"),
        ("piece B wall 2\n#", "line 2: a wall is from 0.05 to 1"),
    ] {
        folder.save("b.txt", &format!("box 1x1\n{line}\npiece A\n#\n"));
        let [_, err] = folder.run("count b.txt", 1);
        assert!(err.contains(cause), "{err}");
    }
}
