//! One solution, as data and as drawings.

use std::sync::Arc;

use pyo3::prelude::*;
use quader::render::exact_cover;
use quader::render::moves::JsonMoves;
use quader_draw::layers::{self, Colours};
use quader_draw::{Heading, labels, svg};
use quader_engine::apart::Separation;
use quader_engine::{Packing, Puzzle};

use crate::error::refusal;
use crate::puzzle::{Model, written};

#[pyclass(frozen, module = "quader._native")]
pub struct Found {
    pub puzzle: Arc<Puzzle>,
    /// Its place among all solutions, from 1.
    pub number: u64,
    pub packing: Packing,
    pub separation: Option<Separation>,
}

type Point = (i32, i32, i32);

#[pymethods]
impl Found {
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
