//! `quader estimate`. How well it foretells times is a matter for `scripts/bench_batch.py`.

use serde_json::{Value, json};

use super::{ENDLESS, Folder};

fn estimate(folder: &Folder, args: &str) -> Value {
    // Only a stalled machine cuts samples this small short.
    let tries = (0..3).map(|_| folder.json(&format!("estimate {args}"), 0).remove(0));
    tries.into_iter().find(|found| found["cut_short"] == false).unwrap()
}

#[test]
fn a_quick_puzzle_gets_its_exact_figures() {
    let found = estimate(&Folder::with(&[]), "soma --budget 1h");
    assert_eq!(found["exact"], true);
    assert_eq!(found["solutions"], json!({"expected": 240, "low": 240, "high": 240}));
    assert_eq!(found["total"]["expected"], 11520);
}

#[test]
fn the_seed_alone_decides_the_estimated_count() {
    let folder = Folder::with(&[]);
    let with = |flags| estimate(&folder, &format!("ct --kernel classic --budget 0.2 {flags}"));
    let [first, again, other] = ["--threads 1", "--threads 3 --isa portable", "--seed 1"].map(with);
    assert_eq!(first["solutions"], again["solutions"]);
    assert_ne!(first["solutions"], other["solutions"]);
    for (key, truth) in [("solutions", 409_963.0), ("total", 1_639_852.0)] {
        let [low, high] = ["low", "high"].map(|end| first[key][end].as_f64().unwrap());
        assert!(low < truth && truth < high && high < 10.0 * low, "{first}");
    }
}

#[test]
fn a_search_of_years_is_sized_without_making_it() {
    let found = estimate(
        &Folder::with(&[("endless.txt", ENDLESS)]),
        "endless.txt --kernel sparse --budget 0.2",
    );
    assert!(found["seconds"]["low"].as_f64().unwrap() > 1e9, "{found}");
}

#[test]
fn the_merging_kernel_tells_its_memory_or_that_it_cannot_tell() {
    let files = [
        ("small.txt", "box 5x6x6\npiece copies 90\n##\n"),
        ("vast.txt", "box 9x9x10\npiece copies any\n##\n"),
    ];
    let folder = Folder::with(&files);
    let found = estimate(&folder, "small.txt --kernel merging --budget 0.2");
    assert_eq!(found["seconds"]["expected"].is_null(), found["memory"]["expected"].is_null());
    assert!(found["total"]["low"].as_f64().unwrap() > 1e20, "{found}");
    let found = estimate(&folder, "vast.txt --kernel merging --budget 0.2");
    assert!(
        found["seconds"]["expected"].is_null() && found["seconds"]["high"].is_null(),
        "{found}"
    );
    assert!(found["memory"]["high"].is_null() && found["memory"]["low"].is_f64(), "{found}");
}
