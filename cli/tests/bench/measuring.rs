//! Real measurements, of the quick share. Their times are never judged.

use std::fs;

use serde_json::{Value, json};

use super::{assert_has, quader};

#[test]
fn a_quick_record_holds_both_kernels_on_one_thread_and_on_all() {
    let folder = tempfile::tempdir().unwrap();
    let args = "bench --quick --runs 2 --threads 2 --no-pin --clock 1000 --json --save new/records";
    let record: Value = serde_json::from_str(&quader(folder.path(), args, 0).0).unwrap();
    assert_eq!((&record["version"], &record["quick"]), (&json!(1), &json!(true)));
    assert!(record["build"]["compiler"].as_str().unwrap().starts_with("rustc "));

    let series = record["series"].as_array().unwrap();
    let rows: Value = series.iter().map(|it| json!([it["kernel"], it["threads"]])).collect();
    assert_eq!(rows, json!([["classic", 1], ["classic", 2], ["auto", 1], ["auto", 2]]));
    for series in series {
        assert_eq!(series["workload"], "ct-quick");
        assert_eq!(series["kernel"] == "classic", series["kernel_used"] == "classic");
        assert_eq!(series["cycles_from"], "given-clock");
        let figure = |key| series["runs"][1][key].as_f64().unwrap();
        let at_work = figure("planning_seconds") + figure("busy_seconds");
        let on_cpu = if cfg!(unix) { figure("cpu_seconds").min(at_work) } else { at_work };
        assert!((figure("cycles") - on_cpu * 1e9).abs() < 2.0);
        let buckets = series["units"]["histogram"].as_array().unwrap();
        let units: u64 = buckets.iter().map(|bucket| bucket["units"].as_u64().unwrap()).sum();
        assert_eq!(series["units"]["count"], units);
    }

    let (report, warnings) = quader(folder.path(), "report new/records", 0);
    assert_has(&report, &["## Quick share", "| 1000 MHz | classic | 2 |"]);
    assert!(warnings.is_empty() && !report.contains("Athlon"), "{warnings}{report}");
}

#[test]
fn scaling_is_labelled_and_no_record_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let args = "bench --quick --kernel auto --runs 1 --no-pin --save .";
    quader(folder.path(), &format!("{args} --threads 1"), 0);
    let (text, _) = quader(folder.path(), &format!("{args} --threads 3 --scaling"), 0);
    let rows = ["auto 1", "auto 2", "auto 3", "auto 16", "auto 64", "auto 256"];
    assert_has(&text, &rows);
    assert_has(&text, &["cannot be compared with full runs", "efficiency idle", "Not measured"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_sustained_load_tells_its_score_and_keeps_its_label() {
    let folder = tempfile::tempdir().unwrap();
    let args = "bench --quick --duration 0.3s --threads 2 --label Eco/65W --json --save .";
    let (record, progress) = quader(folder.path(), args, 0);
    assert_has(&progress, &["quick shares a minute", "-eco-65w-quick-"]);
    let record: Value = serde_json::from_str(&record).unwrap();
    let [series] = &record["series"].as_array().unwrap()[..] else { panic!("{record}") };
    let stretch = &series["sustained"]["stretches"][0];
    assert!(stretch["seconds"].as_f64() >= Some(0.3) && stretch["counts"].as_u64() >= Some(1));
    assert!(series["sustained"]["side_by_side"] == true && stretch["work"].as_f64() > Some(0.0));
    assert_eq!(series["predictions"][2]["workers"], 256);
    assert!(series["kernel_version"].is_u64() && record["machine"]["memory_bytes"].is_u64());
    assert_has(&quader(folder.path(), "report .", 0).0, &["## Sustained load", "Eco/65W"]);
}

/// The pauses stand in for a busy machine.
#[cfg(unix)]
#[test]
fn time_off_the_cpu_is_no_cycles() {
    let script = r#""$0" bench --quick --kernel classic --threads 1 --runs 1 --clock 1000 --json &
        while kill -STOP $!; do sleep 0.04; kill -CONT $!; sleep 0.04; done"#;
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_quader")]).output().unwrap();
    let record: Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |key| record["series"][0]["runs"][0][key].as_f64().unwrap();
    assert!(figure("cycles") / 1e9 < figure("busy_seconds") - 0.02, "{record}");
}

#[test]
fn unusable_flags_are_refused_before_any_run() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        "--runs 0",
        "--threads 0",
        "--kernel sparse",
        "--clock 0",
        "--duration 0",
        "--duration 8d",
        "--duration 1s --scaling",
        "--large --quick",
        "--label=",
    ] {
        quader(folder.path(), &format!("bench {flags}"), 2);
    }
    fs::write(folder.path().join("file"), "").unwrap();
    assert_has(&quader(folder.path(), "bench --save file", 1).1, &["cannot save records in file"]);
}
