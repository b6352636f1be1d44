//! `--take-apart` on each command.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{finish, quader};

/// A cube lies under the opening of a box, one or two places from it, or in a sealed chamber.
const BOX: &str = "target
####### | ####### | #######
####### | #+++#+# | #.#####
####### | ####### | #######
piece B
####### | ####### | #######
####### | #...#.# | #.#####
####### | ####### | #######
piece A\n#\n";

const SEALED: &str = "box 3x3x3\npiece B\n###|###|###\n###|#.#|###\n###|###|###\npiece A\n#\n";

/// Four cubes that can roam a sealed hall, in more ways than 1 MB holds.
const HALL: &str = "target
######|######|######|######
######|####.#|#....#|######
######|##...#|#....#|######
######|#....#|#....#|######
######|######|######|######
piece B
######|######|######|######
######|#....#|#....#|######
######|#....#|#....#|######
######|#....#|#....#|######
######|######|######|######
piece A copies 4\n#\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in [("box", BOX), ("sealed", SEALED), ("hall", HALL)] {
            fs::write(folder.path().join(name).with_extension("quader"), text).unwrap();
        }
        Self(folder)
    }

    #[track_caller]
    fn run(&self, args: &str, code: i32) -> [String; 2] {
        finish(quader(args).current_dir(&self.0), code)
    }

    /// The values of `keys` in each line of JSON.
    #[track_caller]
    fn json(&self, args: &str, code: i32, keys: &[&str]) -> Value {
        let [out, _] = self.run(&format!("{args} --json"), code);
        let lines = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.map(|line| keys.iter().map(|key| line[key].clone()).collect::<Value>()).collect()
    }
}

const COUNTS: &[&str] = &["solutions", "apart", "levels", "undecided"];

#[test]
fn counts_shards_and_batches_gain_the_levels() {
    let (folder, all) = (Folder::new(), json!([[4, 3, {"1": 1, "2": 2}, 0]]));
    assert_eq!(folder.json("count box.quader", 0, COUNTS), json!([[4, null, null, null]]));
    assert_eq!(folder.json("count box.quader --take-apart", 0, COUNTS), all);
    assert_eq!(
        folder.json("count box.quader --min-level 2", 0, COUNTS),
        json!([[4, 2, {"2": 2}, 0]])
    );
    assert_eq!(folder.json("batch box.quader --take-apart", 0, COUNTS), all);
    for shard in 0..2 {
        let [out, _] = folder.run(&format!("count box.quader --take-apart --shard {shard}/2"), 0);
        fs::write(folder.0.path().join(format!("{shard}.json")), out).unwrap();
    }
    assert_eq!(folder.json("merge 0.json 1.json", 0, COUNTS), all);

    let unique = "batch box.quader sealed.quader --take-apart --limit 2";
    assert_eq!(
        folder.json(unique, 0, &["status", "apart"]),
        json!([["limit", 2], ["complete", 0]])
    );
    let [csv, _] = folder.run("batch box.quader --take-apart --csv", 0);
    assert!(
        csv.starts_with(
            "name,status,solutions,total,apart,level,seconds,error,with_turns,turn_level\nbox.quader,complete,4,4,3,2,"
        ),
        "{csv}"
    );
}

#[test]
fn solve_lists_the_moves_or_the_lock() {
    let folder = Folder::new();
    let moves = |distance: u32| {
        json!([
            {"pieces": [1], "step": [-1, 0, 0], "distance": distance, "part": [0, 1]},
            {"pieces": [1], "step": [0, 0, 1], "distance": null, "part": [0, 1]},
        ])
    };
    let listed =
        folder.json("solve box.quader --min-level 2", 0, &["level", "level_string", "moves"]);
    assert_eq!(listed, json!([[2, "2", moves(1)], [2, "2", moves(2)]]));
    assert_eq!(folder.json("solve box.quader --stuck", 0, &["lock"]), json!([[[0, 1]]]));

    let [out, err] = folder.run("solve sealed.quader --take-apart", 0);
    assert_eq!(out, "");
    for words in ["no solution found to come apart, of 1", "B and A lock", "quarter turns"] {
        assert!(err.contains(words), "{err}");
    }
}

#[test]
fn a_file_with_moves_points_to_the_flag() {
    let folder = Folder::new();
    for (flag, has_moves) in [("", false), (" --take-apart", true)] {
        folder.run(&format!("solve box.quader -o box.xmpuzzle --force{flag}"), 0);
        let [out, _] = folder.run("count box.xmpuzzle", 0);
        assert!(
            out.contains("matches the count") && out.contains("--take-apart") == has_moves,
            "{out}"
        );
    }
}

#[test]
fn too_little_memory_leaves_a_solution_undecided() {
    let folder = Folder::new();
    let cramped = "hall.quader --take-apart --memory 1M";
    assert_eq!(folder.json(&format!("count {cramped}"), 3, COUNTS), json!([[1, 0, {}, 1]]));
    assert_eq!(folder.json(&format!("batch {cramped}"), 3, &["status"]), json!([["undecided"]]));
    let [out, err] = folder.run(&format!("solve {cramped} --stuck"), 3);
    assert!(out.is_empty() && err.contains("1 undecided"), "{out}{err}");
    let [shard, _] = folder.run(&format!("count {cramped} --shard 0/1"), 3);
    fs::write(folder.0.path().join("0.json"), shard).unwrap();
    assert_eq!(folder.json("merge 0.json", 3, &["complete"]), json!([[false]]));
}

#[test]
fn undecided_work_is_done_again_with_more_memory() {
    let folder = Folder::new();
    for command in ["count", "batch"] {
        let saved =
            format!("{command} hall.quader --take-apart --threads 256 --checkpoint {command}");
        assert_eq!(folder.json(&format!("{saved} --memory 1M"), 3, &["undecided"]), json!([[1]]));
        assert_eq!(folder.json(&saved, 0, COUNTS), json!([[1, 0, {}, 0]]));
    }
}

#[test]
fn the_number_of_a_groups_copies_binds() {
    let folder = Folder::new();
    // Two pairs of linked rings.
    let pair = "..... | ###.. | .....\n.###. | ####. | .###.\n..... | ###.. | .....\n";
    for (most, apart) in [(2, 0), (4, 1)] {
        let rings = format!(
            "target\n{pair}..... | ..... | .....\n{pair}piece R copies 4 group 1:{most}\n###\n#.#\n###"
        );
        fs::write(folder.0.path().join("rings.quader"), rings).unwrap();
        let found = folder.json("count rings.quader --take-apart", 0, &["solutions", "apart"]);
        assert_eq!(found, json!([[1, apart]]));
    }
}

#[test]
fn hints_lead_to_a_solution_that_can_be_built() {
    let folder = Folder::new();
    // Whichever chamber the search meets first, the cube goes into the one under the opening.
    for (lid, middle) in [("#.#####", "BAB.BBB"), ("###.###", "B.BABBB")] {
        let walls = |chambers| {
            format!("#######|#######|#######\n#######|{chambers}|{lid}\n#######|#######|#######\n")
        };
        let puzzle = format!("target\n{}piece B\n{}piece A\n#", walls("#+#+###"), walls("#.#.###"));
        fs::write(folder.0.path().join("two.quader"), puzzle).unwrap();
        let [first, _] = folder.run("solve two.quader --hint", 0);
        fs::write(folder.0.path().join("part.txt"), first).unwrap();
        let [second, _] = folder.run("solve two.quader --hint --given part.txt", 0);
        assert!(second.replace(' ', "").contains(middle), "{second}");
    }
    assert!(
        folder.run("solve sealed.quader --hint", 0)[1].contains("no finish was found that can")
    );
    assert!(
        folder.run("view sealed.quader --challenge -o a.html", 0)[1].contains("no solution was")
    );
}

#[test]
fn mirror_twins_in_different_groups_are_not_judged_as_one() {
    let twins = "box 2x2x4 optional\npiece L\ncells 0,0,0 1,0,0 1,1,0 1,1,1\n\
                 piece R group 1\ncells 1,0,0 0,0,0 0,1,0 0,1,1\n";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("twins.quader"), twins).unwrap();
    let run = |args, code| super::finish(super::quader(args).current_dir(&folder), code);
    assert!(
        run("count twins.quader --take-apart", 2)[1].contains("L and R differ in their groups")
    );
    assert!(
        run("count twins.quader --take-apart --symmetry rotation", 0)[0].contains("come apart")
    );
}
