//! `count --checkpoint`.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::{BRICK, BRICK_COUNT, Folder, figures};

/// Starts a count, and waits until the file `saved` has `lines` or the count has ended.
fn start(folder: &Folder, args: &str, lines: usize) -> Child {
    let mut command = folder.command(&format!("count {args} --checkpoint saved"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while folder.read("saved").lines().count() < lines && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_micros(200));
    }
    child
}

#[test]
fn a_count_killed_at_random_moments_ends_exact() {
    let (mut random, mut kills_with_work_saved) = (Pcg64::seed_from_u64(5), 0);
    let sets = Folder::new().instruction_sets();
    // How many runs a kill cuts short depends on timing, so counts are made until there were enough.
    for (counts, kernel) in
        ["auto", "sweep", "sliced", "sparse"].iter().cycle().take(40).enumerate()
    {
        if counts >= 4 && kills_with_work_saved >= 4 {
            break;
        }
        let folder = Folder::new();
        let output = (0..).find_map(|round: usize| {
            let (threads, isa) = (random.random_range(1..=4), sets.choose(&mut random).unwrap());
            let args = format!("{BRICK} --json --kernel {kernel} --threads {threads} --isa {isa}");
            // Some runs die while they start, the others ever further into their work.
            let lines =
                folder.read("saved").lines().count() + random.random_range(1..4 + 4 * round);
            let mut child = start(&folder, &args, if random.random_bool(0.3) { 0 } else { lines });
            sleep(Duration::from_micros(random.random_range(0..3000 + 500 * round as u64)));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            if output.status.success() {
                return Some(String::from_utf8(output.stdout).unwrap());
            }
            assert!(!String::from_utf8_lossy(&output.stderr).contains("error"), "{output:?}");
            let saved = folder.read("saved");
            kills_with_work_saved += usize::from(saved.lines().count() > 3);
            let torn = if random.random_bool(0.3) { random.random_range(1..60) } else { 0 };
            folder.write("saved", &saved[..saved.len().saturating_sub(torn)]);
            None
        });
        assert_eq!(figures(&output.unwrap()), BRICK_COUNT, "{kernel}");
    }
    assert!(kills_with_work_saved >= 4, "only {kills_with_work_saved} runs were cut short");
}

#[test]
fn saved_work_is_not_done_again_even_if_the_file_was_mangled() {
    let (folder, count) = (Folder::new(), format!("count {BRICK} --checkpoint saved"));
    assert_eq!(folder.count(&count), BRICK_COUNT);
    let saved = folder.read("saved");
    for text in [saved.clone(), saved.repeat(2), format!("\u{feff}{}", saved.replace('\n', "\r\n"))]
    {
        folder.write("saved", &text);
        assert_eq!(folder.count(&count), BRICK_COUNT);
        assert_eq!(folder.read("saved"), text);
    }
    for key in ["\"total\":\"", "\"divisor\":"] {
        folder.write("saved", saved.replacen(key, &format!("{key}1"), 1));
        assert_eq!(folder.count(&count), BRICK_COUNT);
    }
}

#[test]
fn a_file_of_other_work_is_refused_and_left_untouched() {
    let folder = Folder::new();
    folder.run("count soma --checkpoint saved", 0);
    // A torn end is not cut off either.
    let saved = folder.read("saved") + "0123";
    for (args, text, cause) in [
        ("soma --mirror", &*saved, "another puzzle"),
        ("soma --symmetry none", &saved, "symmetry full, not none"),
        ("soma --kernel sparse", &saved, "kernel auto, not sparse"),
        ("soma --shard 0/2", &saved, "shard none, not 0/2"),
        ("soma", &saved.replacen("checkpoint 1", "checkpoint 2", 1), "version 2"),
        ("soma", &saved.replacen("full", "none", 1), "line 2 is damaged"),
        ("soma", "my notes", "not a checkpoint"),
    ] {
        folder.write("saved", text);
        folder.refuses(&format!("count {args} --checkpoint saved"), &["checkpoint saved", cause]);
        assert_eq!(folder.read("saved"), text);
    }
    folder.write("saved", &saved);
    folder.refuses("batch soma --checkpoint saved", &["made by `quader count`"]);
    folder.refuses("count soma --checkpoint .", &["not a regular file"]);
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let folder = Folder::new();
    let mut first = start(&folder, "ct --kernel classic --threads 1", 3);
    let second = folder.command("count ct --kernel classic --checkpoint saved").output().unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another process is using it"));

    folder.write("held", "quader check");
    let held = File::open(folder.0.path().join("held")).unwrap();
    held.lock().unwrap();
    folder.refuses("count soma --checkpoint held", &["another process"]);
    assert_eq!(folder.read("held"), "quader check");
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_count_and_keeps_the_saved_work() {
    let (folder, count) =
        (Folder::new(), format!("count {BRICK} --kernel sparse --checkpoint saved"));
    assert_eq!(folder.count(&count), BRICK_COUNT);
    let blocks = folder.read("saved").len() / 512;
    folder.write("saved", "");
    // A limit on the file's size cuts a write short just as a full disk does: in the header, in
    // the plan, and among the work.
    for blocks in [0, 1, blocks - 2] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {count}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_quader")]).current_dir(&folder.0);
        let output = shell.output().unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write it"));
    }
    let saved = folder.read("saved");
    assert!(saved.lines().count() > 3 && saved.ends_with('\n'));
    assert_eq!(folder.count(&count), BRICK_COUNT);
    assert!(folder.read("saved").starts_with(&saved));
}

#[test]
#[cfg(unix)]
fn an_interrupted_shard_prints_no_result() {
    let folder = Folder::new();
    let child = start(&folder, "ct --kernel classic --threads 1 --shard 0/2", 3);
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (std::os::unix::process::ExitStatusExt::signal(&output.status), output.stdout.len()),
        (Some(15), 0)
    );
}
