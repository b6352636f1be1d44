//! No command overwrites an input, loses output, waits for ever or leaves a file behind.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{DOMINOES, ENDLESS, Folder};

fn temporary_files(folder: &Folder) -> usize {
    let names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with(".quader-")).count()
}

fn send(signal: &str, process: u32) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{signal} {process}")]).status();
    assert!(kill.unwrap().success());
}

#[test]
fn every_polite_signal_ends_a_command_as_ctrl_c_does() {
    for (signal, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        // Where the tests run with a signal ignored, so does the command.
        let own = Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status().unwrap();
        if own.success() {
            continue;
        }
        let dominoes = "box 12x12\npiece copies 72\n##";
        let folder = Folder::with(&[("in", dominoes), ("out.xmpuzzle", "whole")]);
        let mut command = folder.command("solve in -o out.xmpuzzle --force --threads 1");
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        while temporary_files(&folder) == 0 {
            std::thread::sleep(Duration::from_millis(5));
        }
        send(signal, child.id());
        let output = child.wait_with_output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.signal(), temporary_files(&folder)), (Some(number), 0));
        assert!(messages.contains("interrupted"), "{messages}");
        assert_eq!(folder.read("out.xmpuzzle"), b"whole");
        let has_partial = folder.0.path().join("out.partial.xmpuzzle").exists();
        assert_eq!(messages.contains("wrote out.partial.xmpuzzle"), has_partial, "{messages}");
        assert!(has_partial || !messages.contains("the first"), "{messages}");
    }
}

#[test]
fn signals_that_were_ignored_stay_ignored() {
    let folder = Folder::with(&[("in", ENDLESS)]);
    let script = format!(
        "trap '' HUP INT; exec '{}' batch soma in --threads 1",
        env!("CARGO_BIN_EXE_quader")
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(&folder.0).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = shell.spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    send("HUP", child.id());
    send("INT", child.id());
    std::thread::sleep(Duration::from_millis(100));
    send("TERM", child.id());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_puzzle_is_never_lost_under_an_output() {
    let folder = Folder::with(&[("in.quader", "draft"), ("plain", DOMINOES)]);
    fs::hard_link(folder.0.path().join("plain"), folder.0.path().join("hard.txt")).unwrap();
    for args in [
        "hourglass 4 7 --target 9 --html in.quader",
        "hourglass 4 7 --target 9 --html plain",
        "view soma -o plain",
        "convert soma plain --to stl --force",
        "convert - plain --to text --force",
        "convert --pieces - --box 1x6 -o plain --to text --force",
        "convert plain hard.txt --force",
    ] {
        let input = File::open(folder.0.path().join("plain")).unwrap();
        let output = folder.command(args).stdin(input).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert_eq!(
            [folder.read("in.quader"), folder.read("plain")],
            [b"draft", DOMINOES.as_bytes()]
        );
        assert_eq!(temporary_files(&folder), 0);
    }
    for format in ["text", "json", "xmpuzzle", "text"] {
        folder.run(&format!("convert soma plain --to {format} --force"), 0);
    }
}

#[test]
fn standard_output_by_name_keeps_what_its_file_held() {
    let folder = Folder::with(&[("log", "earlier\n")]);
    for name in ["/dev/stdout", "/dev/fd/1"] {
        let log = File::options().append(true).open(folder.0.path().join("log")).unwrap();
        let mut command = folder.command(&format!("convert soma --to text -o {name}"));
        assert!(command.stdout(log).status().unwrap().success());
    }
    let [soma, _] = folder.run("convert soma", 0);
    assert_eq!(folder.read("log"), format!("earlier\n{soma}{soma}").as_bytes());
}

#[test]
fn a_dangling_link_stays_a_link() {
    let folder = Folder::with(&[("sub/other", "")]);
    let path = |name| folder.0.path().join(name);
    symlink("sub/next", path("link.txt")).unwrap();
    symlink("end", path("sub/next")).unwrap();
    symlink("circle.txt", path("circle.txt")).unwrap();
    folder.run("convert soma link.txt", 0);
    assert!(path("link.txt").is_symlink() && folder.read("sub/end").starts_with(b"quader 2"));
    assert!(folder.run("convert soma circle.txt", 1)[1].contains("in a circle"));
}

#[test]
fn a_named_pipe_in_a_folder_is_passed_over() {
    let folder = Folder::with(&[("set/b.txt", DOMINOES)]);
    let pipes = ["set/a.txt", "set/a.json"];
    assert!(Command::new("mkfifo").args(pipes).current_dir(&folder.0).status().unwrap().success());
    symlink("a.txt", folder.0.path().join("set/c.txt")).unwrap();
    assert_eq!(folder.rows("set", 0), ["set/b.txt | complete 2 3"]);
    assert!(!folder.command("merge set").output().unwrap().status.success());
}

#[test]
fn messages_pass_no_escapes_on_to_the_terminal() {
    let folder = Folder::with(&[]);
    for (args, code) in [
        ("solve soma -o \x1b[2J.svg", 0),
        ("solve soma -o \x1b[2J.doc", 2),
        ("convert soma \x1b[2J/a.txt", 1),
        ("count \u{9b}2J", 1),
        ("count soma --threads \u{9b}2J", 2),
    ] {
        let [_, messages] = folder.run(args, code);
        assert!(messages.contains("2J") && !messages.contains(['\x1b', '\u{9b}']), "{messages:?}");
    }
}
