//! quader as WebAssembly. A request is a line of JSON, perhaps followed by the bytes of a file. Its
//! events and its answer go out as JSON, and a file that it makes as bytes.
#![cfg(target_family = "wasm")]

mod files;
mod page;
mod riddles;
mod search;

use anyhow::{Context, Error, Result};
use quader_draw::outline;
use quader_engine::benchmark::contest;
use quader_engine::{Cell, Grid, json};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Request<'a> {
    /// The engine's query. Without a puzzle, it is about the file.
    Query(#[serde(borrow)] &'a RawValue),
    /// The same, with its solutions as a page of the viewer.
    View(#[serde(borrow)] &'a RawValue),
    /// Adds up the shard results that the file holds.
    Merge {},
    Read {
        name: String,
    },
    /// Writes the puzzle that the file holds.
    Write {
        format: files::Format,
    },
    Blocks {
        grid: String,
        cells: Vec<Cell>,
    },
    Rotate {
        grid: String,
        cells: Vec<Cell>,
        axis: usize,
    },
    Paints {
        pieces: usize,
        palette: Vec<[u8; 3]>,
    },
    Riddle(riddles::Riddle),
    Worksheet(Vec<riddles::Riddle>),
    Contest {},
    #[cfg(feature = "twins")]
    Twins {},
}

fn answer(request: &[u8]) -> Result<String> {
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let value = match json::read(str::from_utf8(line)?).map_err(Error::msg)? {
        Request::Query(query) => return search::query(query.get(), file),
        Request::View(query) => return search::view(query.get(), file),
        Request::Merge {} => return search::merge(file),
        Request::Read { name } => files::read(&name, file)?,
        Request::Write { format } => files::write(format, file)?,
        Request::Blocks { grid, cells } => outline::blocks(grid.parse()?, &cells),
        Request::Rotate { grid, cells, axis } => {
            json!(
                grid.parse::<Grid>()?
                    .rotated(&cells, axis % 3)
                    .context("this grid has no such rotation")?
            )
        }
        Request::Paints { pieces, palette } => outline::paints(pieces, &palette),
        Request::Riddle(riddle) => riddles::solve(&riddle)?,
        Request::Worksheet(riddles) => riddles::worksheet(&riddles)?,
        Request::Contest {} => json!({ "table": contest::TABLE, "solutions": contest::SOLUTIONS }),
        #[cfg(feature = "twins")]
        Request::Twins {} => json!(quader_search::twins::compare()),
    };
    Ok(value.to_string())
}

fn respond(request: &[u8]) {
    page::send(&match answer(request) {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(error) => json!({ "error": format!("{error:#}") }).to_string(),
    });
}
