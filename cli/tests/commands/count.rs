//! `quader count`. The expected counts are published, or plain to see.

use serde_json::{Value, json};

use super::{finish, quader, stdout};

fn report(args: &str) -> Value {
    serde_json::from_str(&stdout(&format!("count {args} --json"))).unwrap()
}

#[test]
fn text_gives_the_solutions_and_all_packings() {
    assert!(stdout("count soma").starts_with("soma: 240 solutions (11,520 packings in all)\n"));
}

#[test]
fn json_is_one_object_with_fixed_keys() {
    let mut found = report("soma --kernel reference --isa portable --threads 3 --no-pin");
    assert!(found["seconds"].take().as_f64().unwrap() > 0.0);
    assert!(found["nodes"].take().as_u64().unwrap() > 240);
    let expected = json!({
        "puzzle": "soma", "solutions": 240, "total": 11_520, "complete": true, "symmetry": "full",
        "kernel": "reference", "isa": "portable", "threads": 3, "seconds": null, "nodes": null,
        "solutions_exact": "240", "total_exact": "11520", "end": "complete",
    });
    assert_eq!(found, expected);
}

#[test]
fn symmetry_changes_the_solutions_but_not_the_total() {
    for (symmetry, solutions) in [("full", 240), ("Rotation", 480), ("none", 11_520)] {
        let found = report(&format!("soma --symmetry {symmetry}"));
        assert_eq!([&found["solutions"], &found["total"]], [solutions, 11_520], "{symmetry}");
    }
}

/// The last cell's bit then lies next to those of the smallest pieces.
#[test]
fn the_sweep_counts_tiny_pieces_in_a_state_that_fills_its_word() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rods = [1, 2, 29, 30].map(|length| format!("piece box {length}x1\n")).concat();
    std::fs::write(&file, format!("box 62x1\n{rods}")).unwrap();
    let [out, _] = finish(quader("count --kernel sweep --json").arg(file.path()), 0);
    // Four different rods lie in a row in 4! orders.
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["total"], 24);
}

#[test]
fn an_impossible_puzzle_is_a_result_with_a_reason() {
    let found = report("--pieces pentominoes --box 7x9");
    assert_eq!((&found["solutions"], &found["complete"]), (&json!(0), &json!(true)));
    let reason = found["impossible"].as_str().unwrap();
    assert!(reason.contains("60") && reason.contains("63"), "{reason}");
}

#[test]
fn stats_share_out_the_count_among_classes() {
    let args = "--pieces pentominoes --box 6x10 --stats";
    let found = report(args);
    let classes = found["classes"].as_array().unwrap();
    let sum = |key| classes.iter().map(|class| class[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(sum("total"), 9_356);
    assert_eq!(sum("nodes"), found["nodes"]);
    let times =
        ["p50", "p90", "p99", "max"].map(|key| found["unit_seconds"][key].as_f64().unwrap());
    assert!(times.is_sorted() && times[3] > 0.0, "{times:?}");

    let text = stdout(&format!("count {args}"));
    let table = text.split("\n\n").nth(1).unwrap();
    assert!(table.starts_with("class") && text.contains("ms each: median"), "{text}");
    assert_eq!(table.lines().count(), 1 + classes.len(), "{text}");
}

#[test]
fn a_bad_flag_value_exits_with_2_and_names_the_cause() {
    for (flags, cause) in [
        ("--threads 0", "'0' for '--threads"),
        ("--threads many", "'many' for '--threads"),
        ("--threads -2", "'-2': it cannot be negative"),
        ("--kernel fast", "classic"),
        ("--isa sse", "portable, avx2, avx512"),
        ("--symmetry half", "full, rotation, none"),
        ("--memory 64", "the least is 1M"),
        ("--box 3x0x3", "--box"),
    ] {
        let [out, err] = finish(&mut quader(&format!("count soma {flags}")), 2);
        assert!(out.is_empty() && err.contains(cause), "{flags}: {err}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_program_and_marks_the_count_incomplete() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let file = "puzzle quick\nbox 3x3x3\npieces soma\n\
                puzzle endless\nbox 4x4x5\npieces pentominoes\npieces tetrominoes\n\
                puzzle unreached\nbox 3x3x3\npieces soma\n";
    let mut command = quader("count - --json --threads 1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut reports = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    // The first result shows that the signal handler is in place.
    assert_eq!(reports.next().unwrap()["solutions"], 240);
    // A progress bar would be drawn in this time.
    std::thread::sleep(Duration::from_millis(700));
    finish(Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]), 0);

    // On a busy machine the signal may come during planning, which leaves no report.
    for report in reports {
        assert_eq!([&report["puzzle"], &report["complete"]], [&json!("endless"), &json!(false)]);
    }
    let output = child.wait_with_output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(15), "{err}");
    let messages =
        ["count", "result"].map(|what| format!("interrupted: the {what} is incomplete\n"));
    assert!(messages.contains(&err), "off a terminal, stderr holds nothing else: {err:?}");
}

#[test]
fn states_wait_in_the_named_folder_and_leave_nothing_there() {
    let folder = tempfile::tempdir().unwrap();
    let count = "count --pieces tetrominoes --copies any --box 10x10 --symmetry none --json";
    let mut command = quader(&format!("{count} --memory 20M --scratch"));
    let [out, _] = finish(command.arg(folder.path()), 0);
    assert!(out.contains(r#""total":72713560548906621,"#), "{out}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let mut command = quader(&format!("{count} --scratch"));
    let [_, err] = finish(command.arg(folder.path().join("missing")), 1);
    assert!(err.contains("cannot keep states in") && err.contains("missing"), "{err}");
}

#[test]
fn a_split_by_copies_outlasts_its_checkpoint_and_names_the_pieces() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = "--pieces dominoes --copies any --box 2x3 --optional --json --by-copies";
    for command in ["count", "batch", "count", "batch"] {
        let mut run = quader(&format!("{command} {puzzle} --checkpoint"));
        let [out, _] = finish(run.arg(folder.path().join(command)), 0);
        assert!(out.contains(r#""by_copies":{"0":1,"1":7,"2":11,"3":3}"#), "{out}");
    }
    let [_, err] = finish(&mut quader("count soma --by-copies Q"), 2);
    assert!(err.contains(r#"no piece is called "Q"; there are V, "#), "{err}");
}

#[test]
fn a_ring_is_kept_in_files_and_names_the_pieces_across_its_seam() {
    let ring = "--pieces dominoes --copies any --box 4x1 --wrap x";
    let folder = tempfile::tempdir().unwrap();
    for (name, code) in [("ring.quader", 0), ("ring.json", 0), ("ring.xmpuzzle", 1)] {
        let file = folder.path().join(name);
        finish(quader(&format!("convert {ring} --output")).arg(&file), code);
        if code == 0 {
            assert!(finish(quader("count").arg(&file), 0)[0].contains("1 solution (2 packings"));
        }
    }
    let [out, _] = finish(&mut quader(&format!("solve {ring} --symmetry none")), 0);
    assert_eq!(out.matches("across the seam: ").count(), 1, "{out}");
    assert!(
        finish(&mut quader(&format!("count {ring} --take-apart")), 1)[1].contains("does not wrap")
    );
}
