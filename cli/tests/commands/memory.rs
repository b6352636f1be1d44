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
fn a_command_that_runs_out_names_the_limit() {
    for args in ["count soma --threads 500", "show --pieces 6-cubes --box 10x10x10"] {
        let output = limited(61_440, args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(message.contains("the limit of 60 MiB on address space (ulimit -v)"), "{message}");
    }
}
