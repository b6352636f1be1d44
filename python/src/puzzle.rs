//! Reads and writes puzzles.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use quader_draw::{Heading, svg};
use quader_engine::format::{self, Problem, ReadError};
use quader_engine::{Colour, Puzzle, source};

use crate::error::refusal;

pub type Point = (i32, i32, i32);

/// A puzzle, which may lack its target or its pieces.
#[pyclass(frozen, module = "quader._native")]
pub struct Model(pub Arc<Puzzle>);

#[pymethods]
impl Model {
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    #[getter]
    fn has_shapes(&self) -> bool {
        self.0.exact_cover.is_none()
    }

    /// Its file: text, or `.dlx` for an exact cover.
    fn text(&self) -> PyResult<String> {
        written(|out| match self.0.exact_cover {
            Some(_) => format::write_dlx(out, &self.0),
            None => format::write_text(out, std::slice::from_ref(&self.0)),
        })
    }

    fn json(&self) -> PyResult<String> {
        written(|out| format::write_json(out, std::slice::from_ref(&self.0)))
    }

    /// The name, the cells and the range of copies of each.
    fn pieces(&self) -> Vec<(&str, Vec<Point>, (u32, u32))> {
        let described = self.0.pieces.iter().map(|piece| {
            let cells = piece.cells.iter().map(|cell| cell.at.axes().into()).collect();
            (&*piece.name, cells, (piece.min, piece.max))
        });
        described.collect()
    }

    /// Each cell, whether it is optional, and its colour.
    fn target(&self) -> Vec<(Point, bool, Colour)> {
        self.0.target.cells.iter().map(|it| (it.at.axes().into(), it.optional, it.colour)).collect()
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        self.0.require_shapes().map_err(refusal)?;
        let heading = Heading { title: self.0.name.clone(), summary: String::new() };
        py.detach(|| written(|out| svg::write_challenge(&self.0, &heading, out)))
    }
}

/// The text that `write` gives.
pub fn written<E: std::fmt::Display>(
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>,
) -> PyResult<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(refusal)?;
    String::from_utf8(text).map_err(refusal)
}

/// Puzzles, and the warnings about them.
type Loaded = (Vec<Model>, Vec<String>);

/// The problems of a built-in name, a set or a file: all, or else the only or the `wanted` one.
#[pyfunction]
pub fn open(py: Python, path: PathBuf, all: bool, wanted: Option<&str>) -> PyResult<Loaded> {
    let load = || select(source::open(&path)?, all, wanted, &path.to_string_lossy());
    py.detach(load).map_err(refusal)
}

/// The same for the text of a file called `name`.
#[pyfunction]
pub fn read(
    py: Python,
    text: &str,
    name: &str,
    all: bool,
    wanted: Option<&str>,
) -> PyResult<Loaded> {
    py.detach(|| select(source::read(text.as_bytes(), name)?, all, wanted, name)).map_err(refusal)
}

fn select(
    mut problems: Vec<Problem>,
    all: bool,
    wanted: Option<&str>,
    file: &str,
) -> Result<Loaded, ReadError> {
    if wanted.is_some() || !all && problems.len() > 1 {
        problems = vec![source::choose(problems, wanted, file)?];
    }
    let warnings = problems.iter().flat_map(|it| &it.warnings).map(ToString::to_string).collect();
    let models = problems.into_iter().map(|problem| Ok(Model(problem.into_parts()?.into())));
    Ok((models.collect::<Result<_, _>>()?, warnings))
}
