//! `quader hourglass` as a user runs it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
    command.arg("hourglass").args(args.split_whitespace());
    command
}

/// The stdout and stderr of a command that must exit with `code`.
fn finish(command: &mut Command, code: i32) -> (String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}: {stderr}");
    (stdout, stderr)
}

fn text(args: &str) -> String {
    finish(&mut command(args), 0).0
}

fn answer(args: &str, code: i32) -> Value {
    serde_json::from_str(&finish(command(args).arg("--json"), code).0).unwrap()
}

fn fields<const N: usize>(object: &Value, keys: [&str; N]) -> Value {
    keys.iter().map(|&key| object.get(key).expect(key).clone()).collect()
}

#[test]
fn the_classic_plan_reads_as_a_timeline() {
    let expected = "\
9 minutes with glasses of 4 and 7 minutes: 4 waits, no preparation.

time  4-glass  7-glass  what to do
   0   0 -> 4   0 -> 7  START measuring; turn the 4-glass and the 7-glass
   4   0 -> 4        3  turn the 4-glass
   7        1   0 -> 7  turn the 7-glass
   8        0   6 -> 1  turn the 7-glass
   9        0        0  END: 9 minutes measured
";
    assert_eq!(text("4 7 --target 9").split("\nUnder each glass").next(), Some(expected));
}

#[test]
fn json_marks_where_a_prepared_measurement_starts_and_ends() {
    let found = answer("4 7 --target 1 --prep", 0);
    assert_eq!(
        fields(&found, ["solvable", "steps", "prep_time", "shortest"]),
        json!([true, 3, 7, true])
    );
    let plan = found["plan"].as_array().unwrap().iter();
    let plan: Value = plan.map(|at| fields(at, ["time", "sand", "turn", "start", "end"])).collect();
    let expected = json!([
        [0, [0, 0], [0, 1], false, false],
        [4, [0, 3], [0], false, false],
        [7, [1, 0], [], true, false],
        [8, [0, 0], [], false, true],
    ]);
    assert_eq!(plan, expected);
}

#[test]
fn minimize_picks_between_fewer_waits_and_less_preparation() {
    for (goal, best) in [("steps", json!([7, 28])), ("prep", json!([9, 21]))] {
        let found = answer(&format!("7 11 --target 5 --prep --minimize {goal}"), 0);
        assert_eq!(fields(&found, ["steps", "prep_time"]), best);
    }
}

#[test]
fn decimals_and_fractions_are_exact() {
    assert_eq!(answer("0.1 0,2 --target 0.3", 0)["steps"], 2);
    let found = answer("4/3 7/3 --target 1/3 --prep", 0);
    assert_eq!(fields(&found, ["prep_time", "prep_time_exact"]), json!([7.0 / 3.0, "7/3"]));
}

#[test]
fn equal_glasses_are_told_apart() {
    assert!(text("5 3 5 --target 10").contains("5-glass #1  3-glass  5-glass #2"));
}

#[test]
fn no_plan_comes_with_its_cause_and_whether_preparation_helps() {
    for (args, reason, helps, cause) in [
        ("6 10 --target 3 --prep", "gcd", false, "a multiple of 2 minutes, and 3 is not"),
        ("4 7 --target 1", "too_short", true, "No glass runs out before 4 minutes"),
        ("4 7 --target 5", "exhausted", true, "none runs out at 5 minutes"),
    ] {
        let found = fields(&answer(args, 0), ["solvable", "plan", "reason", "prep_would_help"]);
        assert_eq!(found, json!([false, null, reason, helps]));
        let advice = if helps { "With --prep there is a plan" } else { "--prep does not help" };
        let text = text(args);
        assert!(text.contains(cause) && text.contains(advice), "{text}");
    }
}

#[test]
fn past_the_memory_limit_it_never_says_impossible() {
    let args = "997 1009 --target 50001 --memory-limit 1";
    let (stdout, _) = finish(&mut command(args), 1);
    assert!(stdout.contains("memory limit of 1 MB") && !stdout.contains("impossible"), "{stdout}");
    assert_eq!(fields(&answer(args, 1), ["solvable", "reason"]), json!([null, "memory_limit"]));
}

#[test]
fn past_the_memory_limit_preparation_gives_a_short_bezout_plan() {
    // 1000 = 1000 * 1000001 - 1000 * 1000000
    let args = "1000000 1000001 --target 1000 --prep --memory-limit 0";
    let text = text(args);
    assert!(text.contains("repeat 1,000 times: turn the 1000000-glass"), "{text}");
    assert!(text.contains("not shortest"), "{text}");
    let found = fields(&answer(args, 0), ["steps", "prep_time", "shortest"]);
    assert_eq!(found, json!([2000, 1_000_000_000, false]));
}

#[test]
fn bad_arguments_exit_with_2_and_name_the_cause() {
    for (args, cause) in [
        ("4 0 --target 9", "glass 2 runs for 0 minutes"),
        ("4 -7 --target 9", "'-7' for '[GLASS]...': a length of time cannot be negative"),
        ("4 7 --target -9/2", "'-9/2' for '--target <MINUTES>': a length of time cannot be"),
        ("-7/2 4 --target 9", "'-7/2': it cannot be negative"),
        ("4 -2,5 --target 9", "'-2,5': it cannot be negative"),
        ("4 7/0 --target 9", "divides by zero"),
        ("4 seven --target 9", "expected minutes such as"),
        ("997 1,009 --target 9", "thousands or decimals"),
        ("4 7 --target 99999999999999999999999999999999999999999", "at most 18 digits"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 --target 9", "the limit is 12"),
        ("4 7", "--target"),
    ] {
        let (stdout, stderr) = finish(&mut command(args), 2);
        assert!(stdout.is_empty() && stderr.contains(cause), "{args}: {stderr}");
    }
}

#[test]
fn a_page_never_shows_an_earlier_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args, code| finish(command(args).current_dir(&folder), code).1;
    let page = || fs::read_to_string(folder.path().join("plan.html")).unwrap();
    run("4 7 --target 9 --html plan.html", 0);
    assert!(page().contains("<title>Measure 9 minutes"));
    run("4 7 --target 5 --html plan.html", 0);
    assert!(page().contains("<title>No plan for 5 minutes"));
    assert!(run("4 7 --target 9 --html missing/plan.html", 1).contains("cannot write missing"));
}

#[test]
fn one_glass_that_could_be_two_is_refused_with_both_readings() {
    for args in ["4,7 --target 9", "4/7 --target 9", "4,7 --generate"] {
        assert!(finish(&mut command(args), 2).1.contains("m for one, or 4 7 for two"), "{args}");
    }
    for args in ["2,5 3 --target 5", "2.5m --target 5", "7/2 --target 7", "2,5 --target 7,5"] {
        assert_eq!(answer(args, 0)["solvable"], true, "{args}");
    }
}

#[test]
fn to_minimize_the_preparation_allows_one() {
    assert_eq!(answer("4 7 --target 1 --minimize prep", 0)["prep_time"], 7);
}

fn solve_list(list: &str, args: &str, code: i32) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list.txt"), list).unwrap();
    let mut command = command(&format!("--file list.txt --json {args}"));
    let rows = finish(command.current_dir(&folder), code).0;
    rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

#[test]
fn a_list_is_read_however_its_cells_are_parted() {
    let list = "glass1,glass2,target\r\n4 7 -> 9\n1. 4 7 9\n4,7,9\n4;7;9;;\n\"4 7\",9\n- 4, 7: 9\n\
                Easy: 4m 7:00 = 540s\n4\t7\t9 # classic\n4 7 --target 9";
    let rows = solve_list(list, "", 0);
    assert_eq!(rows.len(), 9);
    for (line, row) in (2..).zip(rows) {
        assert_eq!(fields(&row, ["line", "glasses", "target"]), json!([line, [4, 7], 9]));
    }
    assert_eq!(solve_list("4 7", "--target 9", 0)[0]["steps"], 4);
    assert!(solve_list("4;7;#N/A", "", 1)[0]["error"].as_str().unwrap().contains("#N/A"));
    let rows = solve_list("4 seven 9\n4 7 1 prep", "", 1);
    assert!(rows[0]["error"].as_str().unwrap().contains("seven") && rows[1]["steps"] == 3);
}

#[test]
fn generated_riddles_take_the_chosen_number_of_waits() {
    assert!(text("4 7 --generate --steps 4").contains("4 7 -> 9\n"));
    let rows = solve_list(&text("--generate --steps 5 --prep --count 8"), "", 0);
    assert_eq!(rows.iter().map(|row| &row["steps"]).collect::<Vec<_>>(), [5; 8]);
}

#[test]
fn whole_runs_in_a_row_solve_no_generated_riddle() {
    let listed = text("--generate --steps 3");
    for line in listed.lines() {
        let numbers = Vec::from_iter(line.split(' ').filter_map(|it| it.parse::<u64>().ok()));
        let [small, large, target] = numbers[..] else { panic!("{line}") };
        assert!((0..=target / large).all(|runs| (target - runs * large) % small != 0), "{line}");
    }
    assert_eq!(listed.lines().count(), 44);
}

#[test]
fn times_with_seconds_are_answered_with_seconds() {
    let answer = text("1:30 2:20 --target 3:10");
    assert!(answer.starts_with("3:10 minutes with glasses of 1:30 and 2:20 minutes"), "{answer}");
    assert!(answer.contains("0:00 -> 2:20") && !answer.contains('/'), "{answer}");
}

#[test]
fn a_memory_limit_may_have_a_unit() {
    assert_eq!(text("4 7 --target 9 --memory-limit 64M"), text("4 7 --target 9"));
    let undecided = finish(&mut command("997 1009 --target 50001 --memory-limit 1M"), 1).0;
    assert!(undecided.contains("limit of 1 MB"), "{undecided}");
    finish(&mut command("4 7 --target 9 --memory-limit 64k"), 2);
}

#[test]
fn a_table_is_read_by_its_headings() {
    for table in [
        "Nr,Glass A,Glass B,Target\n1,4,7,9",
        "Glass A;Glass B;Target;Steps\n4;7;9;4",
        "Glass A,Glass B,Minutes,Difficulty\n4,7,9,2",
        "Target\tGlass 1\tGlass 2\tGlass 3\n9\t4\t7\t",
        "#,a,b,T\n#1,4,7,9",
        ",glassA,glassB,target\n0,4.0,7.0,9.0",
        "# id, glass, glass, target\n1, 4, 7, 9",
        "sep=;\rKlasse 5, 2024;;\r;;\rLfd. Nr.;1. Sanduhr;2. Sanduhr;Zielzeit\r1;4,0;7;9 Minuten",
        "Aufgabe;Gla\u{308}ser;Zeit (Sekunden)\n3;4 und 7;540\nSumme;;540",
        "Glasses,Target,Note\n\"4,7\",9,\"see #3,\n4 5 6\"",
        "Nr,Glass A,Glass B,Target\n,s,s,min\nEasy,,,\n1,240,420,9",
        "| Nr | Glass A | Glass B | Target |\n|---|---|---|---|\n| 1 | 4 | 7 | 9 |",
        "Nr  Glass A  Glass B  Target  Waits\n1   4        7        9       4",
        "Nr;Kleine Uhr;Große Uhr;Zu messende Zeit;Stufe (a = leicht)\n1;4;7;9;a",
        "#1: 4 7 -> 9\n#4 7 -> 8",
        "Measure the time with two hourglasses, week 3\n4 7 9",
    ] {
        let rows = solve_list(table, "", 0);
        let read: Value = rows.iter().map(|row| fields(row, ["glasses", "target"])).collect();
        assert_eq!(read, json!([[[4, 7], 9]]), "{table:?}");
    }
    assert_eq!(solve_list("Nr,Glass A,Glass B\n1,4,7", "--target 9", 0)[0]["steps"], 4);
    let rows = solve_list("Glas A;Glas B;Ziel;Vorbereitung\n4;7;1;ja\n4;7;1;0", "", 0);
    assert_eq!(json!([rows[0]["solvable"], rows[1]["solvable"]]), json!([true, false]));
}

#[test]
fn a_table_that_is_unclear_is_refused() {
    for (table, cause) in [
        ("Foo,Bar,Baz,Qux\n1,4,7,9", "line 1 name no glass"),
        ("Column1;Column2;Column3\n4;7;9", "name no glass"),
        ("Nr,Glass A,Glass B\n1,4,7", "name no target"),
        ("Glass A,Glass B,Minutes,Time\n4,7,9,9", "several targets"),
        ("Glass A,Egg cup,Glass B,Target\n4,5,7,9", "whether \\\"Egg cup\\\" is a glass"),
        ("Glass A,Glass B,Target\n2,5,7,9", "this row has 4 cells"),
        ("Glass A;Glass B;Target\n4;7", "target is missing"),
        ("Glass A;Glass B;Target\n4;;9", "a glass is missing"),
        ("Glass A,Glass B,Target\nfour,seven,nine", "expected minutes"),
        ("Glasses: 4 7 11", "and then one target"),
        ("4,7 -> 9", "one glass or two"),
        ("4;7", "and then one target"),
    ] {
        let rows = solve_list(table, "", 1);
        assert!(
            rows.len() == 1 && rows[0]["error"].to_string().contains(cause),
            "{table:?}: {rows:?}"
        );
    }
    assert!(solve_list("1,4,7,9\n2,3,5,7", "", 1).is_empty());
}
