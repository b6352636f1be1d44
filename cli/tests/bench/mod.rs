//! `quader bench` and `quader report` as a user runs them.

mod measuring;
mod reporting;

use std::path::Path;
use std::process::Command;

/// The stdout and stderr of a command that runs in `folder` and must exit with `code`.
fn quader(folder: &Path, args: &str, code: i32) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
    let output = command.args(args.split_whitespace()).current_dir(folder).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(code), "{args}: {stderr}");
    (stdout, stderr)
}

/// Fails unless each of `parts` is in `text`, however the columns are padded.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squeezed.contains(part), "no {part:?} in:\n{text}");
    }
}
