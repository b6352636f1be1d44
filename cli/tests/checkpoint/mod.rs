//! Counts in several runs: `count --checkpoint`, `count --shard` and `merge`.

mod resuming;
mod shards;
mod stored;
mod tilings;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Bouwkamp's count of the pentominoes in 2x5x6, which takes a moment and has many units.
const BRICK: &str = "--pieces pentominoes --box 2x5x6";
const BRICK_COUNT: (u64, u64) = (264, 264 * 8);

/// A scratch folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Empty if there is no such file.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Checks the exit code and returns stdout and stderr.
    #[track_caller]
    fn run(&self, args: &str, code: i32) -> (String, String) {
        let output = self.command(args).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(code), "{args}: {err}");
        (out, err)
    }

    /// The solutions and the total of a complete count.
    #[track_caller]
    fn count(&self, args: &str) -> (u64, u64) {
        figures(&self.run(&format!("{args} --json"), 0).0)
    }

    /// Checks that the command fails for all of `causes`, and prints no result.
    #[track_caller]
    fn refuses(&self, args: &str, causes: &[&str]) {
        let (out, err) = self.run(args, 1);
        assert!(out.is_empty() && causes.iter().all(|it| err.contains(it)), "{args}: {out}{err}");
    }

    /// The `--isa` values that this CPU has, the best first.
    fn instruction_sets(&self) -> Vec<&'static str> {
        let works = |isa: &&str| {
            self.command(&format!("count soma --isa {isa}")).output().unwrap().status.success()
        };
        ["avx512", "avx2", "portable"].into_iter().filter(works).collect()
    }
}

#[track_caller]
fn figures(json: &str) -> (u64, u64) {
    let result: Value = serde_json::from_str(json).unwrap();
    assert_eq!(result["complete"], true);
    (result["solutions"].as_u64().unwrap(), result["total"].as_u64().unwrap())
}
