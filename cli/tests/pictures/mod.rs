//! `solve`, `show`, `view` and STL output. The viewer's script is tested in `draw/browser-tests/`.

mod files;
mod given;
mod grids;
mod stl;
mod text;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A scratch folder to run quader in.
struct Scratch(TempDir);

impl Scratch {
    /// The folder holds `puzzle` as the file `p.txt`.
    fn with(puzzle: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("p.txt"), puzzle).unwrap();
        Self(folder)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quader"));
        command.args(args.split(' ')).current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("COLORTERM");
        command
    }

    #[track_caller]
    fn stdout(&self, args: &str) -> String {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{args}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks the exit code, and that stderr says `words`.
    #[track_caller]
    fn says(&self, args: &str, code: i32, words: &str) {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{args}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{args}: {output:?}");
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}
