//! The handle of a puzzle, which spares a query the reading of it.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use quader_draw::layers::{Colours, Terminal};
use quader_draw::{Heading, labels, moves, svg};
use quader_engine::format::{self, Problem, ReadError};
use quader_engine::native::source;
use quader_engine::{Colour, Puzzle};

use crate::refusal;

/// Keys of the JSON form, each with its value as JSON.
type Keys = Vec<(String, String)>;
/// Puzzles, and the warnings about them.
type Loaded = (Vec<Model>, Vec<String>);
type Point = (i32, i32, i32);

/// A puzzle, which may lack its target or its pieces.
#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "quader._native")]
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

    fn with_pieces(&self, set: &Self) -> PyResult<Self> {
        let mut puzzle = Puzzle::clone(&self.0);
        puzzle.furnish(&set.0).map_err(refusal)?;
        Ok(Self(puzzle.into()))
    }

    /// The index, the name and the cells of each piece of a solution, which comes as its JSON.
    /// Python would take longer to read that than the search took to find it.
    fn placed(&self, solution: &str) -> PyResult<Vec<(usize, &str, Vec<Point>)>> {
        let placed = format::read_solution(solution).map_err(refusal)?.packing.placed;
        let described = placed.iter().filter_map(|it| {
            let cells = it.cells.iter().map(|cell| cell.axes().into()).collect();
            Some((it.piece, &*self.0.pieces.get(it.piece)?.name, cells))
        });
        Ok(described.collect())
    }

    /// The layers and the moves of a solution.
    fn drawing(&self, solution: &str) -> PyResult<String> {
        let solution = format::read_solution(solution).map_err(refusal)?;
        let packing = &solution.packing;
        let labels = labels::of_pieces(&self.0.pieces);
        written(|out| {
            Terminal { out: &mut *out, colours: Colours::None }
                .packing(&self.0, &labels, packing)?;
            let copies = || labels::of_copies(&labels, packing);
            solution.moves().map_or(Ok(()), |it| moves::write(it, &copies(), out))
        })
    }

    /// The sheet of the puzzle, or of a solution.
    fn svg(&self, py: Python, solution: Option<&str>) -> PyResult<String> {
        self.0.require_shapes().map_err(refusal)?;
        let solution = solution.map(format::read_solution).transpose().map_err(refusal)?;
        let summary = solution.as_ref().map(|it| format!("solution {}", it.number));
        let heading = Heading { title: self.0.name.clone(), summary: summary.unwrap_or_default() };
        py.detach(|| match solution.map(|it| [it]) {
            Some(one) => written(|out| svg::write(&self.0, &one, &heading, out)),
            None => written(|out| svg::write_challenge(&self.0, &heading, out)),
        })
    }
}

/// The text that `write` gives.
fn written<E: ToString>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> PyResult<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(refusal)?;
    String::from_utf8(text).map_err(refusal)
}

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

/// `base`, or else a blank puzzle, with `keys` and the `earlier` ones that these do not replace.
#[pyfunction]
pub fn with_keys(base: Option<&Model>, earlier: Keys, keys: Keys) -> PyResult<Loaded> {
    let problem = format::with_keys(base.map(|it| &*it.0), &earlier, &keys, |it| source::open(it));
    loaded(vec![problem.map_err(refusal)?]).map_err(refusal)
}

#[pyfunction]
pub fn exact_cover(items: &str, options: Vec<String>) -> PyResult<Loaded> {
    format::exact_cover(items, &options).and_then(|it| loaded(vec![it])).map_err(refusal)
}

fn select(
    mut problems: Vec<Problem>,
    all: bool,
    wanted: Option<&str>,
    file: &str,
) -> Result<Loaded, ReadError> {
    if wanted.is_some() || !all && problems.len() > 1 {
        problems = vec![format::choose(problems, wanted, file, "problem=")?];
    }
    loaded(problems)
}

fn loaded(problems: Vec<Problem>) -> Result<Loaded, ReadError> {
    let warnings = problems.iter().flat_map(|it| &it.warnings).map(ToString::to_string).collect();
    let models = problems.into_iter().map(|problem| Ok(Model(problem.into_parts()?.into())));
    Ok((models.collect::<Result<_, _>>()?, warnings))
}
