//! Commands under `--memory`, and under a limit on address space.

use std::process::{Command, Output, Stdio};
use std::time::Duration;

use super::{finish, quader};

/// The most megabytes that a run has in memory in its first second or two. `getrusage` would add
/// those of this process.
fn resident(args: &str) -> u64 {
    let mut child = quader(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    for _ in 0..300 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        let Some(kilobytes) = line else { break };
        peak = kilobytes.trim().parse::<u64>().unwrap() >> 10;
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert!(child.wait().unwrap().code().is_none_or(|code| [0, 3].contains(&code)), "{args}");
    peak
}

#[test]
fn the_whole_process_keeps_to_its_memory() {
    // Unoptimised code is so much larger.
    let most = 32 + if cfg!(debug_assertions) { 11 } else { 0 };
    for threads in [1, 64] {
        for command in [
            "solve ct",
            "count --pieces tetrominoes --copies any --box 10x10",
            "best --pieces tetromino:S --box 22x22",
        ] {
            let args = format!("{command} --threads {threads} --memory 32M");
            let peak = resident(&args);
            assert!((1..most).contains(&peak), "{args}: {peak} MB");
        }
    }
}

#[test]
fn a_search_that_cannot_keep_to_its_memory_is_refused() {
    for puzzle in ["pentacubes --box 8x8x10", "tetrominoes --box 40x50 --kernel sparse"] {
        let args = format!("count --copies any --memory 48M --pieces {puzzle}");
        let [_, error] = finish(&mut quader(&args), 1);
        assert!(error.contains("raise --memory"), "{error}");
    }
}

fn limited(kilobytes: u32, args: &str) -> Output {
    let script = format!("ulimit -v {kilobytes} && exec \"$0\" {args}");
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_quader")]).output().unwrap()
}

#[test]
fn a_command_finishes_under_any_limit_that_has_room_for_it() {
    for kilobytes in [150_000, 800_000, 1_200_000, 2_200_000] {
        let count = limited(kilobytes, "count --pieces pentominoes --box 3x20 --threads 2");
        assert!(String::from_utf8_lossy(&count.stdout).contains(": 2 solutions"), "{count:?}");
        let list = limited(kilobytes, "solve soma --json --threads 2");
        assert_eq!(list.stdout.iter().filter(|&&byte| byte == b'\n').count(), 240, "{list:?}");
    }
}

#[test]
fn a_tight_limit_leaves_fewer_workers() {
    let count = limited(61_440, "count soma --threads 500");
    assert!(String::from_utf8_lossy(&count.stdout).contains(": 240 solutions"), "{count:?}");
}
