//! A scratch folder in which commands run.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::commands::{finish, quader};

pub struct Folder(pub TempDir);

impl Folder {
    /// Each file is a name and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    #[track_caller]
    pub fn run(&self, args: &str, code: i32) -> [String; 2] {
        finish(quader(args).current_dir(&self.0), code)
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Vec<Value> {
        let [out, _] = self.run(&format!("{args} --json"), 0);
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
