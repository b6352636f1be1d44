//! Notes the compiler, its flags and the commit, for the records of `quader bench`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    // A path could name the user.
    let flags: Vec<&str> = (flags.split('\x1f'))
        .map(|flag| if flag.contains(['/', '\\']) { "(path)" } else { flag })
        .collect();
    let facts = [
        ("COMPILER", output(&variable("RUSTC"), &["--version"]).unwrap_or_default()),
        ("TARGET", variable("TARGET")),
        ("FLAGS", flags.join(" ")),
        ("FEATURES", variable("CARGO_CFG_TARGET_FEATURE")),
        ("COMMIT", packaged_commit().or_else(checked_out_commit).unwrap_or_default()),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=QUADER_BUILD_{name}={value}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}

/// `cargo package` leaves the commit in a file.
fn packaged_commit() -> Option<String> {
    let text = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    let commit = text.split_once("\"sha1\"")?.1.split('"').nth(1)?;
    Some(describe(commit, text.contains("\"dirty\": true")))
}

fn checked_out_commit() -> Option<String> {
    // Sources unpacked inside some other repository must not take its commit.
    output("git", &["ls-files", "--error-unmatch", "build.rs"])?;
    let log = output("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    let crates = ["bounds", "cli", "draw", "engine", "model", "search", "solvers-small"];
    let within = |name| fs::read_dir(format!("../{name}")).into_iter().flatten().flatten();
    let mut sources = vec![PathBuf::from("../Cargo.toml"), "../Cargo.lock".into()];
    sources.extend(crates.into_iter().flat_map(within).map(|entry| entry.path()));
    sources.retain(|path| !path.ends_with("tests") && !path.ends_with("benches"));
    let sources = Vec::from_iter(sources.iter().filter_map(|path| path.to_str()));
    for path in sources.iter().chain([&&*log]).filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let status = [&["--no-optional-locks", "status", "--porcelain", "--"][..], &sources].concat();
    let modified = output("git", &status).is_some_and(|changes| !changes.is_empty());
    Some(describe(&output("git", &["rev-parse", "HEAD"])?, modified))
}

fn describe(commit: &str, modified: bool) -> String {
    format!("{commit:.12}{}", if modified { "-modified" } else { "" })
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
