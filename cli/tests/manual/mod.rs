//! Runs the examples in `README.md` and `docs/`, each page in a scratch folder of its own.
//!
//! - In a `console` block, `sh` runs each line that starts with `$ `. It must succeed and print
//!   the lines below it. A line `...` stands for any lines, and `...` within a line for any text.
//! - A block opened with `text file=NAME` is saved as `NAME`.
//! - Other blocks are left alone, so slow examples go in `sh` blocks.
//!
//! `QUADER_MANUAL_PAGE=batch.md` runs one page alone.
#![cfg(unix)]

mod page;
mod pattern;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use page::Step;
use tempfile::TempDir;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let entries = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let wanted = env::var("QUADER_MANUAL_PAGE").unwrap_or(".md".into());
    paths.filter(|path| path.to_string_lossy().ends_with(&wanted)).collect()
}

/// Describes each example that does not do what its page says.
fn failures(steps: &[Step]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    steps.iter().filter_map(|step| take(step, folder.path()).err()).collect()
}

fn take(step: &Step, folder: &Path) -> Result<(), String> {
    match step {
        Step::Save { name, lines } => {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, lines.join("\n") + "\n").unwrap();
            Ok(())
        }
        Step::Run { line, command, expected } => {
            let output = shell().arg(command).current_dir(folder).output().unwrap();
            let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
            if output.status.success() && pattern::matches(expected, &out) {
                return Ok(());
            }
            let (expected, status) = (expected.join("\n"), output.status);
            Err(format!(
                "{line}: $ {command}\n--- expected\n{expected}\n--- stdout\n{out}--- stderr, {status}\n{err}"
            ))
        }
    }
}

fn shell() -> Command {
    let programs = Path::new(env!("CARGO_BIN_EXE_quader")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.arg("-c").env("PATH", path).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    shell
}

#[test]
fn the_examples_do_what_the_manual_says() {
    let (mut steps_taken, mut report) = (0, Vec::new());
    for path in pages() {
        let text = fs::read_to_string(&path).unwrap();
        let steps = page::steps(&text);
        steps_taken += steps.len();
        report.extend(failures(&steps).iter().map(|it| format!("{}:{it}", path.display())));
    }
    assert!(steps_taken > 0, "no examples were found");
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}

#[test]
fn wrong_output_and_failed_commands_are_caught() {
    let text = "```text file=a/b\nsaved\n```\n```sh\n$ false\n```\n\
                ```console\n$ cat \\\n  a/b\nsaved\n\n$ cat a/b\nother\n$ false\n$ echo unsaid\n```";
    let failures = failures(&page::steps(text));
    let heads: Vec<_> = failures.iter().filter_map(|failure| failure.lines().next()).collect();
    assert_eq!(heads, ["12: $ cat a/b", "14: $ false", "15: $ echo unsaid"]);
}
