//! `count --shard` and `merge`.

use std::fs;

use serde_json::Value;

use super::{BRICK, BRICK_COUNT, Folder};

/// Writes shard `index` of `count` to `index.json`.
fn shard(folder: &Folder, args: &str, index: usize, count: usize) -> String {
    let (result, _) = folder.run(&format!("count {args} --shard {index}/{count} --json"), 0);
    folder.write(&format!("{index}.json"), &result);
    result
}

#[test]
fn seven_shards_from_different_machines_merge_to_the_ct_count() {
    let folder = Folder::new();
    for (index, isa) in (0..7).zip(folder.instruction_sets().iter().cycle()) {
        shard(&folder, &format!("ct --isa {isa} --threads {}", 1 + index % 4), index, 7);
    }
    assert_eq!(folder.count("merge .").0, 409_963);
}

#[test]
fn shards_add_up_where_packings_are_symmetric_or_shards_are_empty() {
    for puzzle in ["box 6x6\npiece D copies 18\n##", "box 3x3\npiece D copies 4\n##"] {
        for options in ["--symmetry full", "--symmetry none", "--kernel reference"] {
            let (folder, args) = (Folder::new(), format!("dominoes.txt {options}"));
            folder.write("dominoes.txt", puzzle);
            (0..5).for_each(|index| _ = shard(&folder, &args, index, 5));
            assert_eq!(folder.count("merge ."), folder.count(&format!("count {args}")));
        }
    }
}

#[test]
fn counts_beyond_64_bits_stay_exact() {
    // Dominoes tile 2xN in Fibonacci's F(N+1) ways.
    let folder = Folder::new();
    folder.write("strip.txt", "box 2x100\npiece D copies 100\n##");
    for index in [0, 1, 0] {
        shard(&folder, &format!("strip.txt --symmetry none --checkpoint {index}"), index, 2);
    }
    assert!(folder.run("merge . --json", 0).0.contains("\"total\":573147844013817084101,"));
}

#[test]
fn a_shard_resumes_from_its_checkpoint() {
    let (folder, args) = (Folder::new(), format!("{BRICK} --kernel sparse"));
    shard(&folder, &args, 0, 2);
    shard(&folder, &format!("{args} --checkpoint saved"), 1, 2);
    let saved = folder.read("saved");
    folder.write("saved", &saved[..saved.len() - 500]);
    shard(&folder, &format!("{args} --checkpoint saved"), 1, 2);
    assert_eq!(folder.count("merge 0.json 1.json"), BRICK_COUNT);
}

#[test]
fn a_shard_does_not_look_like_a_count() {
    let result: Value = serde_json::from_str(&shard(&Folder::new(), "soma", 0, 2)).unwrap();
    assert!(["solutions", "total", "complete"].iter().all(|key| result.get(key).is_none()));
}

#[test]
fn a_repeated_shard_counts_once_however_the_files_were_saved() {
    let folder = Folder::new();
    let all: Vec<_> = (0..3).map(|index| shard(&folder, "soma", index, 3)).collect();
    let values: Vec<Value> = all.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    let utf16 = format!("\u{feff}{}", all.join("\r\n"));
    folder.write("utf16", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("array", serde_json::to_string_pretty(&values).unwrap());
    for files in ["utf16", "array", "2.json 1.json 0.json 1.json"] {
        assert_eq!(folder.count(&format!("merge {files}")), (240, 11_520));
    }
    let (out, err) = folder.run("merge array 1.json", 0);
    assert!(out.starts_with("soma: 240 solutions") && err.contains("counted once: 1\n"));
}

#[test]
fn merge_names_every_fault_and_prints_no_sum() {
    let folder = Folder::new();
    (0..6).for_each(|index| _ = shard(&folder, "soma", index, 6));
    let first = folder.read("0.json");
    folder.refuses("merge 0.json 2.json --json", &["missing 4 of 6 shards: 1,3-5"]);

    let other = |args: &str| folder.run(&format!("count soma {args}"), 0).0;
    for (text, cause) in [
        (other("--mirror --shard 0/6"), "odd: foreign: made for another puzzle"),
        (other("--symmetry none --shard 0/6"), "symmetry none, not full"),
        (other("--shard 0/7"), "shard count 7, not 6"),
        (first.replace("\"plan_id\":\"", "\"plan_id\":\"0"), "splits the work differently"),
        (first.replace("\"total\":\"", "\"total\":\"1"), "conflicts with odd on shard 0"),
        (first.replace("\"shard\":0", "\"shard\":6"), "out of range"),
        (first.replace("\"version\":1", "\"version\":2"), "version 2"),
        (format!("{first}\n{}", other("--json")), "odd, line 3: not a shard result"),
        (first[..50].into(), "odd: not valid JSON"),
        (String::new(), "odd: empty"),
    ] {
        folder.write("odd", text);
        folder.refuses("merge odd .", &[cause]);
    }
    folder.write("0.json", first.replace("\"scaled\":\"", "\"scaled\":\"1"));
    folder.refuses("merge .", &["0.json: damaged"]);
    fs::create_dir(folder.0.path().join("none")).unwrap();
    folder.refuses("merge none", &["no shard result"]);
}

#[test]
fn flags_that_name_no_single_share_are_usage_errors() {
    let folder = Folder::new();
    for shard in ["2/2", "0/0", "1", "a/b", "0/65537", "0/2 --stats"] {
        folder.run(&format!("count soma --shard {shard}"), 2);
    }
    folder.write("two.txt", "puzzle A\nbox 1x1\npiece M\n#\npuzzle B\nbox 1x2\npiece D\n##");
    for flag in ["--shard 0/2", "--checkpoint saved"] {
        assert!(folder.run(&format!("count two.txt {flag}"), 2).1.contains("--problem"));
    }
}
