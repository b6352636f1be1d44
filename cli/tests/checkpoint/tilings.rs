//! Counts past 128 bits, and the stages of a long tiling.

use std::process::Stdio;
use std::time::Duration;

use quader_engine::BigUint;

use super::Folder;

/// Dominoes tile 2 by `length` in a Fibonacci number of ways.
fn strip_tilings(length: usize) -> BigUint {
    (0..length).fold([0_u8, 1].map(BigUint::from), |[a, b], _| [b.clone(), a + b])[1].clone()
}

#[test]
fn counts_of_any_size_pass_through_every_output_and_file() {
    let folder = Folder::new();
    folder.write("strip.quader", "box 2x200\npiece D copies 200\n##");
    // Turning the strip end for end keeps those with a joint, or a square of two, in the middle.
    let total = strip_tilings(200);
    let solutions = (&total + strip_tilings(100) + strip_tilings(99)) / 2_u8;
    let json = format!(r#""solutions":{solutions},"total":{total},"#);
    for shard in 0..2 {
        let (result, _) = folder.run(&format!("count strip.quader --shard {shard}/2"), 0);
        folder.write(&format!("{shard}.json"), result);
    }
    let [count, batch] =
        ["count", "batch"].map(|it| format!("{it} strip.quader --checkpoint {it}"));
    for args in
        [&count, &count, &batch, &batch, "count strip.quader --stats", "merge 0.json 1.json"]
    {
        let (out, _) = folder.run(&format!("{args} --json"), 0);
        assert!(out.contains(&json), "{args}: {out}");
    }
    for args in [
        "count strip.quader",
        "batch strip.quader",
        "batch strip.quader --csv",
        "estimate strip.quader",
    ] {
        let out = folder.run(args, 0).0.replace(',', "");
        assert!(out.contains(&solutions.to_string()) && out.contains(&total.to_string()), "{out}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_tiling_goes_on_within_its_one_unit() {
    let folder = Folder::new();
    folder.write("square.quader", "box 22x22\npiece D copies 242\n##");
    let args = "count square.quader --kernel merging --symmetry none --json --checkpoint saved";
    let has_begun = |saved: &str| {
        saved
            .lines()
            .last()
            .is_some_and(|it| it.contains(r#""stage""#) && !it.contains(r#""units":0.0}"#))
    };
    // Whether a signal finds the sweep under way depends on timing, so ever later ones are tried.
    let stage = (0..32).find_map(|round| {
        folder.write("saved", "");
        let mut command = folder.command(args);
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = child.unwrap();
        std::thread::sleep(Duration::from_secs_f64(0.02 * 1.25_f64.powi(round)));
        std::process::Command::new("kill")
            .args(["-TERM", &child.id().to_string()])
            .status()
            .unwrap();
        child.wait().unwrap();
        std::fs::read(folder.0.path().join("saved.stage"))
            .ok()
            .filter(|_| has_begun(&folder.read("saved")))
    });
    let (mut stage, saved) = (stage.unwrap(), folder.read("saved"));
    // Kasteleyn's number.
    let total = r#""total":30273700492231603015150204108772562780931587428193514539008,"#;
    let (out, err) = folder.run(args, 0);
    assert!(out.contains(total) && err.contains("% is done"), "{out}{err}");
    assert!(!folder.0.path().join("saved.stage").exists());

    let middle = stage.len() / 2;
    stage[middle] ^= 1;
    folder.write("saved.stage", stage);
    folder.write("saved", saved);
    assert!(folder.run(args, 0).0.contains(total));
}
