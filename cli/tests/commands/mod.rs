//! `quader count`, and the help that all commands give.

mod apart;
mod best;
mod boxes;
mod count;
mod design;
mod help;
#[cfg(target_os = "linux")]
mod memory;

use std::io;
use std::process::{Command, Stdio};

pub fn quader(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
    command.args(args.split(' ')).stdin(Stdio::null());
    command
}

/// Checks the exit code and returns stdout and stderr.
#[track_caller]
pub fn finish(command: &mut Command, code: i32) -> [String; 2] {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}: {out}{err}");
    [out, err]
}

/// The stdout of a run that succeeds without a message.
#[track_caller]
fn stdout(args: &str) -> String {
    let [out, err] = finish(&mut quader(args), 0);
    assert_eq!(err, "", "{args}");
    out
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for args in
        ["count soma", "count soma --json", "count soma --stats", "completions bash", "--help"]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(finish(quader(args).stdout(writer), 0), ["", ""], "{args}");
    }
}
