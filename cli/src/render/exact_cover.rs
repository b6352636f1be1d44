//! An exact cover and its solutions, as text and JSON.

use std::io::{self, Write};

use quader_draw::labels::counted;
use quader_engine::Packing;
use quader_engine::format::ExactCover;
use serde::Serialize;

const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
struct JsonSolution {
    version: u32,
    solution: u64,
    options: Vec<JsonOption>,
}

#[derive(Serialize)]
struct JsonOption {
    option: usize,
    items: Vec<String>,
}

pub fn write_summary(name: &str, cover: &ExactCover, mut out: impl Write) -> io::Result<()> {
    let options = counted(cover.option_count() as u32, "option");
    let [primary, secondary] = [cover.primary_items(), cover.secondary_items()].map(<[_]>::len);
    writeln!(out, "{name}: {options} on {primary} primary and {secondary} secondary items")
}

/// One line of JSON, or a line for each option as in the file.
pub fn write_solution(
    cover: &ExactCover,
    (number, packing): (u64, &Packing),
    json: bool,
    mut out: impl Write,
) -> io::Result<()> {
    let mut options = packing.placed.iter().map(|placed| placed.piece);
    if json {
        let items =
            |option| cover.option(option).to_string().split(' ').map(String::from).collect();
        let options = options.map(|option| JsonOption { option, items: items(option) }).collect();
        let line = JsonSolution { version: JSON_VERSION, solution: number, options };
        serde_json::to_writer(&mut out, &line)?;
    } else {
        writeln!(out, "solution {number}")?;
        options.try_for_each(|option| writeln!(out, "{}", cover.option(option)))?;
    }
    writeln!(out)
}
