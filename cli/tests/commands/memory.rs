//! Commands under a limit on address space.

use std::process::{Command, Output};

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
