//! `quader batch` and `quader estimate`. The expected counts are the published ones.

mod checkpoint;
mod estimate;
mod families;
mod inputs;
mod limits;
#[cfg(unix)]
mod safety;

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Three dominoes fill 2x3 in three ways, of which two are the same but turned.
const DOMINOES: &str = "box 2x3\npiece D copies 3\n##\n";
/// No machine will finish this one.
const ENDLESS: &str = "box 10x18\npieces pentominoes copies 3\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap_or_default()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
        command.args(args.split(' ')).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// Checks the exit code and returns stdout and stderr.
    #[track_caller]
    fn run(&self, args: &str, code: i32) -> [String; 2] {
        let output = self.command(args).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(code), "{args}: {out}{err}");
        [out, err]
    }

    #[track_caller]
    fn json(&self, args: &str, code: i32) -> Vec<Value> {
        let [out, _] = self.run(&format!("{args} --json"), code);
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each row of a batch as its name, status, solutions and total.
    #[track_caller]
    fn rows(&self, args: &str, code: i32) -> Vec<String> {
        self.json(&format!("batch {args}"), code).iter().map(summary).collect()
    }
}

fn summary(row: &Value) -> String {
    let [name, status] = ["name", "status"].map(|key| row[key].as_str().unwrap());
    format!("{name} | {status} {} {}", row["solutions"], row["total"])
}
