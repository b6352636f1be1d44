//! `quader best`, and proofs.

use std::fs;

use serde_json::{Value, json};

use super::{finish, quader, stdout};

fn parsed(args: &str, code: i32) -> Value {
    serde_json::from_str(&finish(&mut quader(args), code)[0]).unwrap()
}

#[test]
fn json_has_the_value_the_bound_and_the_pieces() {
    let best = parsed("best --pieces pentomino:V --box 8x8 --json", 0);
    assert_eq!(json!([best["value"], best["bound"], best["proven"]]), json!([12, 12, true]));
    assert_eq!(best["pieces"].as_array().unwrap().len(), 12);
    for (flags, value) in [
        ("--copies 5", json!(5)),
        ("--copies 2-9", json!(9)),
        ("--copies 13-20", json!(null)),
        ("--goal fill", json!(60)),
    ] {
        assert_eq!(
            parsed(&format!("best --pieces pentomino:V --box 8x8 --json {flags}"), 0)["value"],
            value
        );
    }
}

#[test]
fn a_search_out_of_time_is_unproven() {
    let best = parsed("best --pieces tetromino:S --box 40x40 --time 0.5s --json", 3);
    assert!(best["end"] == "deadline" && best["proven"] == false);
    assert_eq!(
        parsed("best --pieces tetromino:S --box 90x90 --time 0.0001s --json", 3)["proven"],
        false
    );
}

#[test]
fn the_packing_is_written_in_each_form() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str, code| finish(quader(args).current_dir(folder.path()), code);
    for (file, mark) in [
        ("a.svg", "proven to be the most"),
        ("a.html", "proven to be the most"),
        ("a.xmpuzzle", ""),
    ] {
        assert!(
            run(&format!("best --pieces pentomino:X --box 6x6 -o {file}"), 0)[0]
                .contains("4 pieces")
        );
        assert!(
            String::from_utf8_lossy(&fs::read(folder.path().join(file)).unwrap()).contains(mark)
        );
    }
    run("show a.xmpuzzle", 0);
    assert!(run("best soma -o a.txt", 2)[1].contains(".svg, .html or .xmpuzzle"));
}

#[test]
fn a_batch_gives_a_term_for_each_member_and_keeps_it_in_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str, code| {
        let args = format!("batch --pieces tetromino:T --box nxn:1..5 --checkpoint c {flags}");
        finish(quader(&args).current_dir(folder.path()), code)
    };
    for _ in 0..2 {
        assert_eq!(run("--best most --b-file", 0)[0], "1 0\n2 0\n3 1\n4 4\n5 5\n");
    }
    assert!(run("--best most --csv", 0)[0].starts_with("name,status,value,bound,seconds,error\n"));
    assert!(run("--best fill", 1)[1].contains("--best most"));
}

#[test]
fn a_proof_is_printed_drawn_and_given_as_json() {
    let puzzle = "--pieces tetromino:I --copies any --box 30x30";
    assert!(
        stdout(&format!("show {puzzle}"))
            .contains("no solution: with these numbers, each piece covers")
    );
    assert_eq!(
        parsed(&format!("count {puzzle} --json"), 0)["proof"]["weights"].as_array().unwrap().len(),
        900
    );
    assert_eq!(parsed(&format!("batch {puzzle} --json"), 0)["solutions"], 0);

    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str, code| finish(quader(args).current_dir(folder.path()), code);
    run(&format!("show {puzzle} -o proof.svg"), 0);
    assert_eq!(
        fs::read_to_string(folder.path().join("proof.svg")).unwrap().matches(">1</text>").count()
            / 10,
        22
    );
    assert!(run("show soma -o none.svg", 1)[1].contains("no colouring"));
}
