//! Reports of made-up records, whose figures can be worked out by hand.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{assert_has, quader};

fn series(threads: u32, seconds: &[f64]) -> Value {
    let run = |&seconds: &f64| json!({"seconds": seconds, "planning_seconds": 0.5, "busy_seconds": 9.5, "cycles": 3e10});
    json!({
        "workload": "ct", "kernel": "classic", "kernel_used": "classic", "isa": "portable",
        "threads": threads, "solutions": 409_963, "packings": 1_639_852,
        "clock_mhz": 3000, "cycles_from": "counters",
        "runs": seconds.iter().map(run).collect::<Value>(),
        "units": {"count": 9, "p50": 0.001, "p90": 0.002, "p99": 0.003, "max": 0.004, "histogram": []},
        "predictions": [],
    })
}

fn record(cpu: &str, seconds: &[f64]) -> Value {
    let mut alone = series(1, seconds);
    alone["predictions"] = json!([{"workers": 64, "seconds": 0.625, "efficiency": 0.25}]);
    json!({
        "format": "quader-bench", "version": 1, "date": "2030-01-02T03:04:05Z", "quick": false,
        "machine": {"cpu": cpu, "threads": 4, "caches": [], "isa": "avx2", "os": "linux"},
        "build": {"quader": "0.1.0", "compiler": "rustc", "target": "t", "opt_level": "3", "flags": "", "features": ""},
        "pinned": true, "series": [alone, series(4, &[4.0])], "warnings": [],
        "a field of a later quader": 1,
    })
}

fn folder(records: &[(&str, &Value)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, record) in records {
        fs::write(folder.path().join(name), format!("{record:#}")).unwrap();
    }
    folder
}

#[test]
fn published_measured_and_predicted_figures_are_told_apart() {
    let folder = folder(&[("a.json", &record("Model", &[10.5, 9.5, 10.0]))]);
    let (markdown, _) = quader(folder.path(), "report .", 0);
    let rows = [
        "| Athlon | 1400 MHz | contest entry | 1 | 2:21 | - | 1.97e11 | 1.00x | published | published 2003 |",
        "| Model | 3000 MHz | classic | 1 | 10.0 s | 10.0% | 3.00e10 | 14.1x | counters | record 1 |",
        "| ct | classic | 4 | 4.00 s | 2.50x | 62.5% | 37.5% | 9 | 1.00 ms |",
        "| ct | classic | 64 | 625 ms | 16.0x | 25.0% | 500 ms | predicted",
    ];
    assert_has(&markdown, &rows);

    quader(folder.path(), "report . --out made", 0);
    let made = |name| fs::read_to_string(folder.path().join("made").join(name)).unwrap();
    assert_eq!(made("results.md"), markdown);
    let csv = made("results.csv");
    let sources: Vec<_> = csv.lines().skip(3).filter_map(|row| row.split(',').next()).collect();
    assert_eq!(sources, ["published", "measured", "predicted", "measured"]);
    let labels =
        [">Published in 2003<", ">Model (record 1)<", ">10.0 s<", ">predicted from one thread<"];
    assert_has(&made("results.svg"), &labels);
}

#[test]
fn damaged_and_newer_records_are_named_and_skipped() {
    let good = record("Model", &[10.0]);
    let faults = [
        ("/version", json!(2), "its version is 2"),
        ("/version", json!("x"), "no valid version"),
        ("/format", json!("other"), "not a record"),
        ("/series", json!([]), "no series"),
        ("/series/0/runs", json!([]), "no runs"),
        ("/series/0/threads", json!("one"), "at line"),
        ("/series/1/runs/0/seconds", json!(0), "series 2: a time is out of range"),
        ("/series/0/solutions", json!(409_962), "its count is wrong"),
    ];
    let folder = folder(&[("good.json", &good)]);
    let (expected, _) = quader(folder.path(), "report .", 0);
    let changed = faults.map(|(place, value, cause)| {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        (bad.to_string(), cause)
    });
    for (text, cause) in changed.into_iter().chain([(good.to_string()[..99].into(), "damaged")]) {
        fs::write(folder.path().join("bad.json"), text).unwrap();
        let (report, warnings) = quader(folder.path(), "report .", 0);
        assert_eq!(report, expected);
        assert_has(&warnings, &["skipped", "bad.json", cause]);
    }
    assert_has(&quader(folder.path(), "report bad.json", 1).1, &["no usable record"]);
}

#[test]
fn a_record_saved_as_utf_16_reads_the_same() {
    let record = record("Model", &[10.0]);
    let folder = folder(&[("a.json", &record)]);
    let text = format!("\u{feff}{record:#}").replace('\n', "\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("B.JSON"), bytes).unwrap();
    assert_eq!(
        quader(folder.path(), "report B.JSON", 0),
        quader(folder.path(), "report a.json", 0)
    );
}

#[test]
fn a_records_text_stays_text() {
    let folder = folder(&[("a.json", &record("=1|<b>\u{1b}\n", &[10.0]))]);
    for (args, shown) in [
        (".", r"| =1\|\<b\> |"),
        (". --format csv", ",'=1|<b> ,"),
        (". --format svg", "=1|&lt;b&gt; (record 1)"),
        ("--compare a.json a.json", "Old: =1|<b> ,"),
    ] {
        assert_has(&quader(folder.path(), &format!("report {args}"), 0).0, &[shown]);
    }
}

#[test]
fn a_difference_counts_only_beyond_the_noise() {
    let old = record("Old", &[9.5, 10.0, 10.5]);
    for (seconds, verdict) in [
        (&[9.5, 9.5][..], "1.05x 10.0% within the noise"),
        (&[8.0, 8.0], "1.25x 10.0% faster"),
        (&[20.0, 20.0], "0.50x 10.0% slower"),
        (&[5.0], "2.00x - unsure"),
    ] {
        let mut new = record("New", seconds);
        new["series"][1]["threads"] = json!(8);
        let folder = folder(&[("old", &old), ("new", &new)]);
        assert_has(&quader(folder.path(), "report --compare old new", 0).0, &[verdict, "4 to 8"]);
    }

    let mut other = record("New", &[1.0]);
    other["series"] = json!([other["series"][0]]);
    other["series"][0]["workload"] = json!("another");
    let folder = folder(&[("old", &old), ("new", &other)]);
    assert_has(&quader(folder.path(), "report --compare old new", 1).1, &["no workload"]);
}

#[test]
fn only_equal_versions_of_a_kernel_are_compared() {
    let made = |kernel: &str, version: Value, commit: &str, seconds: f64| {
        let mut made = record("Model", &[seconds; 2]);
        made["series"] = json!([made["series"][0]]);
        (made["series"][0]["kernel"], made["series"][0]["kernel_version"]) =
            (json!(kernel), version);
        made["build"]["commit"] = json!(commit);
        made
    };
    let other = "- 0.0% not comparable: another version";
    for (kernel, [old, new], commit, verdict) in [
        ("auto", [json!(2), json!(2)], "b", "faster"),
        ("auto", [json!(2), json!(3)], "b", other),
        ("auto", [json!(null), json!(2)], "b", other),
        ("auto", [json!(null), json!(null)], "b", other),
        ("auto", [json!(null), json!(null)], "a", "faster"),
        ("classic", [json!(null), json!(null)], "b", "faster"),
    ] {
        let (old, new) = (made(kernel, old, "a", 10.0), made(kernel, new, commit, 5.0));
        let folder = folder(&[("old", &old), ("new", &new)]);
        assert_has(&quader(folder.path(), "report --compare old new", 0).0, &[verdict]);
    }
}

#[test]
fn any_number_of_records_are_compared_with_their_warnings() {
    let [old, mut busy, mut hybrid, mut apart] =
        [10.0, 20.0, 5.0, 1.0].map(|seconds| record("Model", &[seconds; 2]));
    busy["warnings"] = json!(["the machine is busy"]);
    hybrid["label"] = json!("turbo");
    let cpu = |id, core, small| json!({"id": id, "core": core, "small": small});
    hybrid["series"][1]["cpus"] = json!([cpu(0, 0, false), cpu(2, 2, true), cpu(1, 0, false)]);
    apart["series"] = json!([series(2, &[1.0])]);
    apart["series"][0]["workload"] = json!("another");
    let folder =
        folder(&[("a.json", &old), ("b.json", &busy), ("c.json", &hybrid), ("d.json", &apart)]);
    let compare = |args, code| quader(folder.path(), &format!("report --compare {args}"), code);
    let (all, _) = compare("a.json b.json c.json d.json", 0);
    let parts = [
        "0.50x 0.0% slower 2: Model",
        "2.00x 0.0% faster 3: Model, turbo",
        "on 1 large core + 1 small core + 1 SMT sibling + 1 unpinned thread.",
        "Record 2: warning: the machine is busy",
        "Record 4: warning: it has no row in common",
    ];
    assert_has(&all, &parts);
    assert_eq!(compare(".", 0).0, all);
    assert_has(&compare("b.json a.json", 0).0, &["Old: warning: the machine is busy"]);
    assert_has(&compare("a.json", 2).1, &["two records"]);

    busy["date"] = json!("2029-01-02T03:04:05Z");
    let dated = self::folder(&[("a.json", &old), ("b.json", &busy)]);
    assert_has(&quader(dated.path(), "report --compare .", 0).0, &["Old: warning: the machine"]);
}

#[test]
fn a_falling_score_shows_in_the_table_and_the_chart() {
    let mut hot = record("Model", &[1.0]);
    let stretches = [20, 20, 20, 10, 10].map(|counts| json!({"seconds": 30, "counts": counts}));
    hot["series"][1]["sustained"] = json!({"asked_seconds": 150, "stretches": stretches});
    let folder = folder(&[("a.json", &hot)]);
    for (args, shown) in [
        (".", "| 4 | 2:30 | 80 | 32.0 | 40.0 | 20.0 | ███▁▁ |"),
        (". --format svg", "Model (record 1), 4 threads: 32.0<"),
        (". --format csv", "counters,,32.0"),
        ("--compare a.json a.json", "32.0 40.0 20.0 ███▁▁ New"),
    ] {
        assert_has(&quader(folder.path(), &format!("report {args}"), 0).0, &[shown]);
    }

    hot["series"][1]["sustained"]["stretches"] = json!([]);
    fs::write(folder.path().join("a.json"), hot.to_string()).unwrap();
    assert_has(&quader(folder.path(), "report .", 1).1, &["its sustained load is empty"]);
}

#[test]
fn a_record_of_the_first_release_opens_whole() {
    assert_reported_as_released("version-1", ".");
}

#[test]
fn a_record_with_the_further_keys_of_a_later_release_opens_whole() {
    assert_reported_as_released("further-keys", "../version-1 .");
}

fn assert_reported_as_released(folder: &str, records: &str) {
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench").join(folder);
    let released = fs::read_to_string(stored.join("results.csv")).unwrap();
    let (csv, _) = quader(&stored, &format!("report {records} --format csv"), 0);
    assert_eq!(csv.lines().count(), released.lines().count());
    // The first release could misread the last digit of a time.
    let is_same = |(now, then): (&str, &str)| match (now.parse::<f64>(), then.parse::<f64>()) {
        (Ok(now), Ok(then)) => (now - then).abs() <= 1e-12 * then,
        _ => now == then,
    };
    for (now, then) in csv.lines().zip(released.lines()) {
        assert!(now.split(',').count() >= then.split(',').count(), "{now}");
        assert!(now.split(',').zip(then.split(',')).all(is_same), "{now}\n{then}");
    }
}
