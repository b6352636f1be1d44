//! The `quader` command line, as a library for its program and for the Python package. Its items
//! may change in any release.
#![doc(hidden)]
#![allow(missing_docs, reason = "only quader's own crates use it")]

mod ask;
mod batch;
mod bench;
mod commands;
mod files;
mod flags;
mod process;
mod render;
mod riddles;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

use process::exit;

/// Counts, lists and shows every way to pack polycubes or polyominoes into a shape.
#[derive(Parser)]
#[command(name = "quader", version, after_help = "Example:\n  quader count ct")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command in `words`, which start with the name of the program.
pub fn run(words: Vec<OsString>) -> ExitCode {
    process::prepare();
    let result = match Cli::try_parse_from(&words) {
        Ok(cli) => cli.command.run(),
        Err(error) => match negative_number(&error, &words) {
            Some(word) => {
                Err(exit::Usage(format!("invalid value '{word}': it cannot be negative")).into())
            }
            // clap would quote the word as it is.
            None if error.use_stderr() && words.iter().any(has_control_character) => {
                exit::note(error.to_string().trim_end());
                Ok(ExitCode::from(2))
            }
            None => error.exit(),
        },
    };
    let code = result.unwrap_or_else(|error| exit::report(&error));
    process::interrupt::die_if_signalled();
    code
}

fn has_control_character(word: &OsString) -> bool {
    word.to_string_lossy().contains(char::is_control)
}

/// The word behind `error` if that is a number such as `-7/2`, which clap takes for a flag `-7`.
fn negative_number<'a>(error: &clap::Error, words: &'a [OsString]) -> Option<&'a str> {
    let flag = error
        .get(ContextKind::InvalidArg)
        .filter(|_| error.kind() == ErrorKind::UnknownArgument)?
        .to_string();
    let is_number = |rest: &str| {
        rest.contains(|c: char| c.is_ascii_digit()) && !rest.contains(char::is_alphabetic)
    };
    let mut words = words.iter().filter_map(|word| word.to_str());
    words.find(|word| word.starts_with(&flag) && word.strip_prefix('-').is_some_and(is_number))
}
