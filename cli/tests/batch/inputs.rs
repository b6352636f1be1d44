//! What a batch reads, and how it writes its rows.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::{DOMINOES, Folder, summary};

#[test]
fn rows_keep_the_input_order_and_a_bad_file_costs_only_its_own() {
    let two = "puzzle Flat\nbox 2x2\npiece copies 2\n##\npuzzle Bare\nbox 2x2\n";
    let folder = Folder::with(&[
        ("set/b.quader", DOMINOES),
        ("set/a/two.TXT", two),
        ("set/c.quader", "box 2x3\nnonsense\n"),
        ("set/notes.md", "no puzzle"),
        ("set/.hidden.quader", "no puzzle"),
        ("empty/notes.md", ""),
    ]);
    let expected = [
        "soma | complete 240 11520",
        "set/a/two.TXT: Flat | complete 1 2",
        "set/a/two.TXT: Bare | error null null",
        "set/b.quader | complete 2 3",
        "set/c.quader | error null null",
        "gone | error null null",
        "empty | error null null",
    ];
    for threads in [1, 5] {
        assert_eq!(folder.rows(&format!("soma set gone empty --threads {threads}"), 1), expected);
    }
    let [table, summary] = folder.run("batch set", 1);
    assert!(table.starts_with("name") && table.contains("set/c.quader, line 2: "), "{table}");
    assert_eq!(summary, "error: 2 of 4 puzzles failed\n");
}

#[test]
fn json_files_in_a_folder_are_not_passed_over_in_silence() {
    let folder =
        Folder::with(&[("set/a.quader", DOMINOES), ("set/b.json", r#"{"puzzle": "soma"}"#)]);
    let [table, notes] = folder.run("batch set", 0);
    assert_eq!(table.lines().count(), 2, "{table}");
    assert!(notes.contains("JSON files such as set/b.json are counted only if named"), "{notes}");
}

#[test]
fn json_lines_name_or_describe_puzzles_in_any_encoding() {
    let lines = r#"{"puzzle": "soma"}
        {"name": 7, "puzzle": "d.txt", "box": [1, 6]}

        {"pieces": "tetracubes", "box": "2x2x8"}
        {"text": "box 2x2\npiece copies 2\n##"}
        {"name": "cells", "pieces": [[[0,0]], [[0,0,0], [0,0,1]]], "target": [[0,0], [1,0], [2,0]]}
        {"name": "typo", "puzle": "soma"}
        {"puzzle": "-"}
        {"puzzle": "#;
    let expected = [
        "soma | complete 240 11520",
        "7 | complete 1 1",
        "tetracubes 2x2x8 | complete 112 1792",
        "in, line 5 | complete 1 2",
        "cells | complete 1 2",
        "typo | error null null",
        "in, line 8 | error null null",
        "in, line 9 | error null null",
    ];
    let folder = Folder::with(&[("d.txt", DOMINOES)]);
    let windows = format!("\u{feff}{}", lines.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [lines.into(), windows.into_bytes(), utf16] {
        folder.write("in", bytes);
        assert_eq!(folder.rows("in", 1), expected);
    }
    let error = &folder.json("batch in", 1)[5]["error"];
    assert!(error.as_str().unwrap().starts_with("in, line 7: unknown field `puzle`"), "{error}");
}

#[test]
fn a_list_of_names_stands_for_their_puzzles() {
    let folder = Folder::with(&[("a b.txt", DOMINOES), ("target/c.txt", DOMINOES)]);
    let expected = [
        "a b.txt | complete 2 3",
        "gone.txt | error null null",
        "target/c.txt | complete 2 3",
        "soma | complete 240 11520",
    ];
    for end in ["\n", "\r\n", "\r", "\0"] {
        let list = ["# mine", "a b.txt", "gone.txt", "", "target", "soma", ""].join(end);
        let utf16 = format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [list.into_bytes(), utf16] {
            folder.write("list", bytes);
            assert_eq!(folder.rows("list", 1), expected);
        }
    }
    folder.write("drawn", "target\n##\npiece\n##");
    assert_eq!(folder.rows("drawn", 0), ["drawn | complete 1 1"]);
}

#[test]
fn every_command_reads_json_and_shows_its_warnings() {
    let json = r#"{"box": "1x2", "pieces": {"1": [[0,0]], "2": [[0,0]]}}"#;
    let folder = Folder::with(&[("in.json", json)]);
    for command in ["count", "solve", "show", "estimate", "batch", "convert"] {
        let [_, messages] = folder.run(&format!("{command} in.json"), 0);
        assert!(messages.starts_with("warning: in.json, line 1: pieces 1, 2 have"), "{messages}");
    }
    folder.run("convert soma soma.json", 0);
    assert_eq!(folder.rows("soma.json", 0), ["soma | complete 240 11520"]);
}

#[test]
fn a_stream_gets_each_row_before_it_sends_the_next_line() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("batch --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    for name in 0..3 {
        writeln!(child.stdin.as_ref().unwrap(), r#"{{"name": {name}, "puzzle": "soma"}}"#).unwrap();
        let row = serde_json::from_str(&rows.next().unwrap().unwrap()).unwrap();
        assert_eq!(summary(&row), format!("{name} | complete 240 11520"));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn more_rows_than_are_ever_held_come_out_in_order() {
    // A rod of n cells takes one domino and n - 2 cubes in n - 1 ways.
    let line = |number: u32| {
        let (length, cubes) = (3 + number % 5, 1 + number % 5);
        let text = format!(r"box 1x{length}\npiece\n##\npiece copies {cubes}\n#");
        format!("{{\"name\": {number}, \"text\": \"{text}\"}}\n")
    };
    let folder = Folder::with(&[("in", &(0..10_000).map(line).collect::<String>())]);
    let row = |number: u32| format!("{number} | complete {0} {0}", 2 + number % 5);
    let rows = folder.rows("in --symmetry none --threads 3", 0);
    assert_eq!(rows, (0..10_000).map(row).collect::<Vec<_>>());
}

#[test]
fn csv_has_one_heading_and_no_formulas() {
    let line = r#"{"name": "=1+1,\"x\"\u001b", "puzzle": "soma"}"#;
    let [csv, _] = Folder::with(&[("in", line)]).run("batch in gone --csv", 1);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!((lines.len(), lines[0]), (3, "name,status,solutions,total,seconds,error"));
    assert!(lines[1].starts_with(r#""'=1+1,""x"" ",complete,240,11520,"#), "{csv}");
    assert!(lines[2].starts_with("gone,error,,,0.000000,cannot read gone"), "{csv}");
}

#[test]
fn bad_flags_are_usage_errors() {
    let folder = Folder::with(&[]);
    for flags in ["--limit 0", "--timeout 0", "--choose 0", "--box 3x", "--json --csv", "- -"] {
        assert_eq!(folder.run(&format!("batch soma {flags}"), 2)[0], "");
    }
}
