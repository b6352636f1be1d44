//! What `solve` and `show` print.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use super::Scratch;

#[test]
fn layers_stand_side_by_side_with_dots_for_holes() {
    let folder = Scratch::with(
        "target\n##. | #..\n..+ | ...\n\
         piece \"long bar\" fixed\n##\npiece T fixed at 0,0,1\n#",
    );
    let expected = "L: long bar\n\nsolution 1\nL L   | T\n    . |\n\n";
    assert_eq!(folder.stdout("solve p.txt"), expected);
}

#[test]
fn copies_are_numbered_and_a_standing_flat_target_is_laid_down() {
    let folder = Scratch::with("box 3x1x2\npiece I copies 2\n###");
    let rows: BTreeSet<_> = folder.stdout("solve p.txt").lines().map(String::from).collect();
    assert_eq!(rows, ["solution 1", "I1 I1 I1", "I2 I2 I2", ""].map(String::from).into());
}

#[test]
fn cells_far_apart_are_not_drawn_as_gigabytes_of_spaces() {
    let folder = Scratch::with("target\ncells 0,0,0 30000,30000,30000\npiece M copies 2\n#");
    assert!(folder.stdout("solve p.txt").contains("too wide to draw"));
}

#[test]
fn json_lists_each_soma_solution_once_and_each_fills_the_cube() {
    let listed = Scratch::with("").stdout("solve soma --json");
    let mut distinct = BTreeSet::new();
    for (line, number) in listed.lines().zip(1..) {
        let line: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&line["version"], &line["solution"]), (&1.into(), &number.into()));
        let pieces = line["pieces"].as_array().unwrap().iter();
        let pieces: Vec<BTreeSet<[u8; 3]>> =
            pieces.map(|piece| serde_json::from_value(piece["cells"].clone()).unwrap()).collect();
        let cells: BTreeSet<_> = pieces.iter().flatten().collect();
        assert_eq!((pieces.len(), cells.len()), (7, 27));
        assert!(cells.into_iter().flatten().all(|&coordinate| coordinate < 3));
        assert!(distinct.insert(pieces));
    }
    assert_eq!(distinct.len(), 240);
}

#[test]
fn limit_symmetry_and_threads_choose_from_one_fixed_order() {
    let folder = Scratch::with("");
    let all = folder.stdout("solve soma --json --symmetry rotation --threads 1");
    assert_eq!(all.lines().count(), 480);
    assert_eq!(folder.stdout("solve soma --json --symmetry rotation --threads 3"), all);
    let first = folder.stdout("solve soma --json --symmetry rotation --limit 3");
    assert!(first.lines().eq(all.lines().take(3)));
    folder.says("solve soma --limit 0", 2, "--limit");
}

#[test]
fn solutions_stream_until_the_reader_leaves() {
    // There are about 10^28 solutions, so only a search that streams can pass.
    let folder = Scratch::with("box 16x16\npiece D copies 128\n##");
    let mut child = folder.command("solve p.txt").stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "solution 1");
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_list_with_whole_lines() {
    let folder = Scratch::with("box 8x8\npiece D copies 32\n##");
    let mut command = folder.command("solve p.txt --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .status()
        .unwrap();
    assert!(lines.last().or(first).unwrap().ends_with("]]}]}"));
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(15));
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let folder = Scratch::with("");
    let printed = |variables: &[&str]| {
        let mut command = folder.command("solve soma --limit 1");
        command.envs(variables.iter().map(|pair| pair.split_once('=').unwrap()));
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(!printed(&[]).contains('\x1b'));
    assert!(printed(&["CLICOLOR_FORCE=1"]).contains("\x1b[48;5;"));
    assert!(printed(&["CLICOLOR_FORCE=1", "COLORTERM=truecolor"]).contains("\x1b[48;2;"));
    assert_eq!(printed(&["CLICOLOR_FORCE=1", "NO_COLOR=1"]), printed(&[]));
}

#[test]
fn show_gives_the_published_placements_of_the_ct_puzzle() {
    let shown = Scratch::with("").stdout("show ct");
    for line in [
        "ct: 12 pieces with 60 cells",
        "target: 3x4x5, 60 cells, symmetric under 4 rotations and 4 mirrors",
        "piece X: 5 cells, 3 orientations, 40 placements, its own mirror image\n. # .\n# # #\n",
        "piece S: 4 cells, 12 orientations, 288 placements, no mirror twin",
    ] {
        assert!(shown.contains(line), "{line} is not in {shown}");
    }
}

#[test]
fn show_draws_an_impossible_puzzle_and_a_set_without_a_target() {
    let folder = Scratch::with("box 2x2\npiece I\n###\npiece M\n#");
    let shown = folder.stdout("show p.txt");
    assert!(shown.contains(" 0 placements") && shown.contains("\nno solution: "), "{shown}");
    folder.says("solve p.txt", 0, "no solution: ");
    assert_eq!(folder.stdout("show pentominoes").matches(": 5 cells\n").count(), 12);
}

#[test]
fn a_random_solution_comes_again_with_the_seed_that_was_named() {
    let solve = |more: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quader"));
        command.args(["solve", "soma", "--limit", "5"]).args(more).output().unwrap()
    };
    let first = solve(&["--random"]);
    let note = String::from_utf8(first.stderr).unwrap();
    let seed = note.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(solve(&["--random", "--seed", seed]).stdout, first.stdout);
    assert_ne!(solve(&["--seed", "1"]).stdout, solve(&["--seed", "2"]).stdout);
}
