//! The requests that read and write puzzle files.

use anyhow::Result;
use quader_draw::{scad, stl};
use quader_engine::Puzzle;
use quader_engine::format::{self, Problem};
use serde_json::{Value, json};

use crate::page;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Quader,
    Json,
    Xmpuzzle,
    Dlx,
    Stl,
    Scad,
}

/// The first problem of a file that the workbench has made.
pub fn puzzle(file: &[u8]) -> Result<Puzzle> {
    Ok(format::read(file, "the puzzle")?.remove(0).into_parts()?)
}

/// Each problem as its JSON, or as the text of an exact cover, or as its fault.
pub fn read(name: &str, file: &[u8]) -> Result<Value> {
    let form = |problem: Problem| {
        let (puzzle, mut text) = (problem.into_parts()?, Vec::new());
        if puzzle.exact_cover.is_some() {
            format::write_dlx(&mut text, &puzzle)?;
            return Ok(json!({ "name": puzzle.name, "cover": String::from_utf8(text)? }));
        }
        format::write_json(&mut text, &[puzzle])?;
        anyhow::Ok(serde_json::from_slice(&text)?)
    };
    let entry = |problem: Problem| {
        let mut notes = Vec::from_iter(problem.warnings.iter().map(ToString::to_string));
        let dropped = Vec::from_iter(problem.dropped()).join(", ");
        notes.extend((!dropped.is_empty()).then(|| format!("not carried over: {dropped}")));
        let form = form(problem).map_err(|fault| notes.push(fault.to_string())).ok();
        json!({ "puzzle": form, "notes": notes })
    };
    Ok(format::read(file, name)?.into_iter().map(entry).collect())
}

/// Gives what else the user should know.
pub fn write(to: Format, file: &[u8]) -> Result<Value> {
    let (puzzles, mut bytes, mut notes) = ([puzzle(file)?], Vec::new(), Vec::new());
    let [puzzle] = &puzzles;
    match to {
        Format::Quader => format::write_text(&mut bytes, &puzzles)?,
        Format::Json => format::write_json(&mut bytes, &puzzles)?,
        Format::Xmpuzzle => format::write_xmpuzzle(&mut bytes, &puzzles)?,
        Format::Dlx => format::write_dlx(&mut bytes, puzzle)?,
        Format::Stl => {
            puzzle.require_shapes()?;
            stl::write(&stl::parts(puzzle, None)?, puzzle.make.cell, &mut bytes)?;
            notes.extend(stl::support_note(puzzle));
        }
        Format::Scad => {
            puzzle.require_shapes()?;
            scad::write(puzzle, &mut bytes)?;
            notes.extend(scad::notes(puzzle));
        }
    }
    if matches!(to, Format::Xmpuzzle) && puzzle.states_its_make() {
        notes.push("an .xmpuzzle keeps no wall, cell, gap or bevel".into());
    }
    page::send_file(&bytes);
    Ok(json!(notes))
}
