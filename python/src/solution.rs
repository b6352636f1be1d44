//! One solution, as data and as drawings.

use std::sync::Arc;

use pyo3::prelude::*;
use quader::render::exact_cover;
use quader::render::moves::JsonMoves;
use quader_draw::layers::{self, Colours};
use quader_draw::{Heading, labels, svg};
use quader_engine::apart::{Separation, TakeApart};
use quader_engine::{Cancel, Packing, Placed, Puzzle};

use crate::background::wait_for;
use crate::error::refusal;
use crate::puzzle::{Model, Point, written};

#[pyclass(frozen, module = "quader._native")]
pub struct Found {
    pub puzzle: Arc<Puzzle>,
    /// Its place among all solutions, from 1.
    #[pyo3(get)]
    pub number: u64,
    pub packing: Packing,
    pub separation: Option<Separation>,
}

impl Found {
    /// With the moves that take it apart, if there are any.
    pub fn with_moves(self, cancel: &Cancel) -> Self {
        let judge = TakeApart::new(&self.puzzle);
        let verdict = judge.and_then(|judge| judge.cancel(cancel).moves(&self.packing));
        Self { separation: verdict.ok().and_then(|verdict| verdict.apart()), ..self }
    }
}

#[pymethods]
impl Found {
    /// Restores a pickled solution.
    #[new]
    fn new(
        py: Python,
        model: &Model,
        number: u64,
        placed: Vec<(usize, Vec<Point>)>,
        is_apart: bool,
    ) -> PyResult<Self> {
        let place = |(piece, cells): (usize, Vec<Point>)| {
            Placed::new(piece, cells.into_iter().map(|(x, y, z)| [x, y, z].into()).collect())
        };
        let packing = Packing::new(placed.into_iter().map(place).collect());
        let found = Self { puzzle: Arc::clone(&model.0), number, packing, separation: None };
        if is_apart { wait_for(py, |cancel| Ok(found.with_moves(cancel))) } else { Ok(found) }
    }

    fn model(&self) -> Model {
        Model(Arc::clone(&self.puzzle))
    }

    /// The index, the name and the cells of each placed piece.
    fn pieces(&self) -> Vec<(usize, &str, Vec<Point>)> {
        let placed = self.packing.placed.iter().filter(|_| self.puzzle.exact_cover.is_none());
        let described = placed.map(|placed| {
            let cells = placed.cells.iter().map(|cell| cell.axes().into()).collect();
            (placed.piece, &*self.puzzle.pieces[placed.piece].name, cells)
        });
        described.collect()
    }

    fn options(&self) -> Vec<usize> {
        let placed = self.packing.placed.iter().filter(|_| self.puzzle.exact_cover.is_some());
        placed.map(|placed| placed.piece).collect()
    }

    /// The keys that `solve --take-apart --json` adds, or `null`.
    fn moves(&self) -> PyResult<String> {
        serde_json::to_string(&self.separation.as_ref().map(JsonMoves::new)).map_err(refusal)
    }

    fn text(&self) -> PyResult<String> {
        let Self { puzzle, number, packing, separation } = self;
        written(|out| match &puzzle.exact_cover {
            Some(cover) => exact_cover::write_solution(cover, (*number, packing), false, out),
            None => {
                let labels = labels::of_pieces(&puzzle.pieces);
                layers::Terminal { out: &mut *out, colours: Colours::None }
                    .packing(puzzle, &labels, packing)?;
                let copies = labels::of_copies(&labels, packing);
                separation.iter().try_for_each(|it| quader::render::moves::write(it, &copies, out))
            }
        })
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        let Self { puzzle, number, packing, separation } = self;
        puzzle.require_shapes().map_err(refusal)?;
        let heading = Heading { title: puzzle.name.clone(), summary: format!("solution {number}") };
        let solution = [(packing.clone(), separation.clone())];
        py.detach(|| written(|out| svg::write(puzzle, &solution, &heading, out)))
    }
}
