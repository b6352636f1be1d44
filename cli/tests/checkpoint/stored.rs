//! Files of earlier releases must stay usable, whatever has become of the planner since.
//! `stored/make.sh` wrote them.

use std::collections::BTreeSet;
use std::fs;

use super::{BRICK, BRICK_COUNT, Folder};

fn version_1() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir("tests/checkpoint/stored/version-1").unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn finished_units(checkpoint: &str) -> BTreeSet<u32> {
    let runs = checkpoint.lines().filter_map(|line| {
        let (runs, _) = line.split_once(r#""kind":"units","units":"#)?.1.split_once(",\"")?;
        Some(serde_json::from_str::<Vec<[u32; 2]>>(runs).unwrap())
    });
    runs.flatten().flat_map(|[first, last]| first..=last).collect()
}

/// The output of a command that went on from `checkpoint`: no plan and no unit is saved twice.
#[track_caller]
fn resume(folder: &Folder, args: &str, checkpoint: &str) -> String {
    let before = folder.read(checkpoint);
    let (out, _) = folder.run(&format!("{args} --json --checkpoint {checkpoint}"), 0);
    let after = folder.read(checkpoint);
    let added = after.strip_prefix(&before).unwrap();
    assert!(!added.contains("\"divisor\""), "the plan was saved again");
    let (old, new) = (finished_units(&before), finished_units(added));
    assert!(!old.is_empty() && !new.is_empty() && old.is_disjoint(&new), "{old:?} {new:?}");
    out
}

#[test]
fn a_stored_checkpoint_resumes() {
    let out = resume(&version_1(), &format!("count {BRICK}"), "count.checkpoint");
    assert_eq!(super::figures(&out), BRICK_COUNT);
}

#[test]
fn stored_work_of_taking_apart_resumes() {
    let out = resume(&version_1(), &format!("count {BRICK} --take-apart"), "apart.checkpoint");
    assert_eq!(super::figures(&out), BRICK_COUNT);
    assert!(out.contains(r#""levels":{"1":264}"#), "{out}");
}

#[test]
fn a_stored_tiling_resumes_from_units_of_placed_pieces() {
    let out = resume(&version_1(), "count tiling.quader --kernel merging", "tiling.checkpoint");
    assert_eq!(super::figures(&out), (36_145_305, 144_549_064));
}

#[test]
fn a_stored_stage_leads_to_the_right_count() {
    let (folder, args) = (version_1(), "count strip.quader --symmetry none --json");
    let (out, _) = folder.run(&format!("{args} --checkpoint strip.checkpoint"), 0);
    // From a transfer matrix over the strip's 12 columns.
    let total = "8415517758681784680383147263483278239782269882895898361805199500189498988843592518\
                 7972673007045422267388218036193053";
    assert!(out.contains(&format!(r#""total":{total},"#)), "{out}");
    assert!(!folder.0.path().join("strip.checkpoint.stage").exists());
}

#[test]
fn a_file_that_states_version_1_still_belongs_to_its_checkpoint() {
    let (folder, args) = (version_1(), "count defaults.quader --checkpoint defaults.checkpoint");
    assert_eq!(folder.count(args), (210, 210));
}

#[test]
fn stored_shards_merge() {
    assert_eq!(version_1().count("merge 0.json 1.json"), BRICK_COUNT);
}

#[test]
fn a_shard_resumed_from_a_stored_checkpoint_merges_with_a_stored_one() {
    let (folder, args) = (version_1(), format!("count {BRICK} --kernel sparse --shard 1/2"));
    folder.write("1.json", resume(&folder, &args, "1.checkpoint"));
    assert_eq!(folder.count("merge 0.json 1.json"), BRICK_COUNT);
}

#[test]
fn a_stored_batch_resumes() {
    let args = "batch batch.jsonl --kernel sparse --limit 300";
    let out = resume(&version_1(), args, "batch.checkpoint");
    let expected = [
        r#""status":"complete","solutions":240,"total":11520,"#,
        r#""status":"limit","solutions":300,"total":null,"#,
        r#""status":"complete","solutions":264,"total":2112,"#,
    ];
    assert_eq!(out.lines().count(), expected.len());
    assert!(out.lines().zip(expected).all(|(row, expected)| row.contains(expected)), "{out}");
}
