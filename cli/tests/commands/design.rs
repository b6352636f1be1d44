//! `quader design`. What it claims is checked by counting its files.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::{finish, quader};

fn run(folder: &Path, args: &str, code: i32) -> [String; 2] {
    finish(quader(args).current_dir(folder), code)
}

fn counts(folder: &Path, file: &str) -> Vec<Value> {
    let [out, _] = run(folder, &format!("count {file} --take-apart --json"), 0);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn level(count: &Value) -> u32 {
    assert_eq!(count["apart"], 1, "{count}");
    count["levels"].as_object().unwrap().keys().next().unwrap().parse().unwrap()
}

#[test]
fn unique_designs_have_one_solution_and_do_not_depend_on_the_threads() {
    let folder = tempfile::tempdir().unwrap();
    let design = "design --box 3x3x3 --parts 5 --sizes 4-7 --steps 300 --limit 20";
    let [text, _] = run(folder.path(), &format!("{design} --threads 1"), 0);
    assert_eq!(run(folder.path(), &format!("{design} --threads 3"), 0)[0], text);
    assert_ne!(run(folder.path(), &format!("{design} --seed 1"), 0)[0], text);
    std::fs::write(folder.path().join("all.quader"), &text).unwrap();
    let counts = counts(folder.path(), "all.quader");
    assert_eq!(counts.len(), 20);
    assert!(counts.iter().all(|count| count["solutions"] == 1 && count["apart"] == 1));
    let problems = quader_engine::format::read(text.as_bytes(), "all").unwrap();
    let sets = problems.into_iter().map(|problem| {
        let pieces = problem.puzzle.unwrap().pieces;
        assert!(pieces.iter().all(|piece| (4..=7).contains(&piece.cells.len())));
        pieces.iter().map(|piece| format!("{:?}", piece.cells)).collect::<BTreeSet<_>>()
    });
    assert_eq!(sets.collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn a_level_is_what_the_count_finds_and_can_be_improved() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let design = "design --box 4x4x4 --parts 3 --holes 1 --goal level --steps 30000 -o a.xmpuzzle";
    let [_, notes] = run(folder, design, 0);
    let first = level(&counts(folder, "a.xmpuzzle")[0]);
    assert!(first >= 3 && notes.contains(&format!("design 1: level {first},")), "{notes}");
    assert_eq!(counts(folder, "a.xmpuzzle")[0]["with_turns"]["levels"][first.to_string()], 1);

    run(folder, "design --from a.xmpuzzle --keep A --goal level --steps 3000 -o b.quader", 0);
    let improved = &counts(folder, "b.quader")[0];
    assert!(level(improved) >= first);
    assert_eq!(improved["puzzle"], "4x4x4 design 1");
    let kept = |file: &str| {
        let bytes = std::fs::read(folder.join(file)).unwrap();
        let puzzle = quader_engine::format::read(&bytes, file).unwrap().remove(0).puzzle.unwrap();
        let mut cells = puzzle.pieces.into_iter().find(|piece| piece.name == "A").unwrap().cells;
        cells.sort_by_key(|cell| cell.at);
        cells.iter().map(|cell| cell.at - cells[0].at).collect::<Vec<_>>()
    };
    assert_eq!(kept("a.xmpuzzle"), kept("b.quader"));
}

#[test]
fn pieces_are_drawn_from_a_set() {
    let folder = tempfile::tempdir().unwrap();
    let design =
        "design --box 3x5 --parts 3 --pieces pentominoes --steps 9000 --limit 99 -o a.quader";
    run(folder.path(), design, 0);
    // Seven sets of three pentominoes fill 3x5, each in one way.
    assert_eq!(counts(folder.path(), "a.quader").len(), 7);
}

#[test]
fn an_impossible_request_is_refused_with_the_reason() {
    for (args, reason) in [
        ("--box 3x3x3 --parts 5 --sizes 6-7", "5 pieces of 6 to 7 cells cannot fill 27"),
        ("--box 3x3x3 --parts 9 --sizes 4", "9 pieces of 4 cells cannot fill 27"),
        ("--box 3x3x3 --parts 4 --holes 2", "room for 1 hole,"),
        ("--box 2x2 --parts 5", "more than the 4 cells"),
        ("--box 3x3x3 --parts 1", "2 to 64 pieces"),
        ("--box 5x5 --parts 3 --goal level", "lift straight out"),
        ("--box 4x4 --parts 3 --pieces pentominoes", "no 3 pieces of the set have 16 cells"),
        ("--box 1x5x5 --parts 3 --goal level", "lift straight out"),
        ("--from soma --keep nothing", "no piece nothing to keep, only V, L"),
        ("--from soma --sizes 4", "piece V has 3 cells"),
        ("soma --parts 4 --keep V", "cannot be used with"),
    ] {
        let [out, err] = finish(&mut quader(&format!("design {args}")), 2);
        assert!(out.is_empty() && err.contains(reason), "{args}: {err}");
    }
}

#[test]
fn an_improved_puzzle_is_no_worse_than_its_start() {
    for (moves, level) in [("slides", 27), ("auto", 6)] {
        let design = format!("design --from lock-27 --goal level --steps 0 --moves {moves}");
        let [_, notes] = run(Path::new("."), &design, 0);
        assert!(notes.contains(&format!("design 1: level {level},")), "{notes}");
    }
}

#[test]
fn a_piece_that_burrtools_cannot_hold_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "box 3x2\npiece A fixed\n##\npiece B copies 2\n##")
        .unwrap();
    let [_, notes] = run(folder.path(), "design --from a.txt --steps 9 -o b.xmpuzzle", 1);
    assert!(notes.starts_with("error") && notes.contains("is fixed in place"), "{notes}");
}

#[test]
fn the_built_in_designs_have_the_levels_that_burrtools_finds() {
    for known in [43, 39, 34, 30, 27] {
        assert_eq!(level(&counts(Path::new("."), &format!("lock-{known}"))[0]), known);
    }
}
