//! Cells and colours for an editor that paints with the viewer's own modules.

use std::rc::Rc;

use quader_model::{Cell, Grid, limits};
use serde_json::{Value, json};

use crate::palette::Rgb;
use crate::pose::Pose;
use crate::viewer::index;

/// For each of `cells`, its centre and the index of its solid. Each solid comes with the steps to
/// the cells behind its sides.
pub fn blocks(grid: Grid, cells: &[Cell]) -> Value {
    let (pose, mut solids) = (Pose::upright(grid), Vec::new());
    let block = |&cell: &Cell| {
        let block = pose.block(cell, 0);
        json!({ "at": block.at, "solid": index(&mut solids, block.solid) })
    };
    let blocks = Vec::from_iter(cells.iter().map(block));
    let with_steps = |solid: &Rc<crate::solid::Solid>| json!({ "solid": **solid, "steps": Vec::from_iter(solid.sides.iter().map(|side| side.step)) });
    json!({ "blocks": blocks, "solids": Vec::from_iter(solids.iter().map(with_steps)) })
}

/// The colours of so many `pieces`, and those of the cells from colour 1 on, with their inks.
pub fn paints(pieces: usize, palette: &[[u8; 3]]) -> Value {
    let paint = |colour: Rgb| json!({ "colour": colour, "ink": colour.ink() });
    json!({
        "pieces": Vec::from_iter((0..pieces.min(limits::PIECES)).map(Rgb::of_piece).map(paint)),
        "cells": Vec::from_iter((1..=limits::COLOURS).map(|number| paint(Rgb::of_cell(number, palette)))),
    })
}
