//! A shape in JSON: a list of cells, a mask, or the rows of a drawing.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::form::{CellForm, Position};
use crate::format::text::cells_of_rows;
use crate::format::text::lists::{self, Reading};
use crate::{Grid, TargetCell};

/// The readings that a value has: at least one.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Shape {
    cells: Option<Vec<CellForm>>,
    rows: Option<String>,
}

impl TryFrom<Value> for Shape {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let rows = lists::rows(&value);
        match Vec::deserialize(value) {
            Err(error) if rows.is_none() => Err(error),
            cells => Ok(Self { cells: cells.ok(), rows }),
        }
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells.serialize(serializer)
    }
}

impl Shape {
    /// `cells` as a list that cannot be taken for a mask.
    pub fn of(cells: Vec<TargetCell>) -> Self {
        let form = |TargetCell { at, optional, colour }, is_marked: bool| {
            let (at, colour) = (Position(at.x, at.y, at.z), (colour > 0).then_some(colour));
            match is_marked || optional || colour.is_some() {
                true => CellForm::Marked { at, optional, colour },
                false => CellForm::Plain(at),
            }
        };
        let mut forms = Vec::from_iter(cells.iter().map(|&cell| form(cell, false)));
        // Only eight cells have no other coordinates than 0 and 1.
        let small = (cells.len() <= 8).then(|| serde_json::to_value(&forms).ok()).flatten();
        if let Some(mask) = small.as_ref().and_then(lists::rows)
            && reading(&cells, &mask) != Reading::Cells
        {
            forms[0] = form(cells[0], true);
        }
        Self { cells: Some(forms), rows: None }
    }

    /// Version 1 and the other grids have no masks, so there a list of cells is always one.
    pub fn cells(self, grid: Grid, version: u32) -> Result<Vec<TargetCell>, String> {
        let cells = self.cells.map(|cells| Vec::from_iter(cells.into_iter().map(cell)));
        let Some(rows) = self.rows else { return Ok(cells.unwrap_or_default()) };
        let Some(cells) = cells else { return cells_of_rows(&rows, grid) };
        match reading(&cells, &rows) {
            _ if version == 1 || grid != Grid::Cubes => Ok(cells),
            Reading::Cells => Ok(cells),
            Reading::Mask => cells_of_rows(&rows, grid),
            Reading::LikelyMask | Reading::Both => {
                let bit = |mark| u8::from(mark == b'#');
                let bits = rows.lines().map(|row| Vec::from_iter(row.bytes().map(bit)));
                let (bits, rows) = (Vec::from_iter(bits), Vec::from_iter(rows.lines()));
                let others = String::from_iter(bits[1..].iter().map(|it| format!(", {it:?}")));
                Err(format!(
                    "{bits:?} may be a mask or a list of cells; write the mask as {rows:?}, \
                     or the cells as [{{\"at\": {:?}}}{others}]",
                    bits[0]
                ))
            }
        }
    }
}

fn reading(cells: &[TargetCell], mask: &str) -> Reading {
    Reading::of(&Vec::from_iter(cells.iter().map(|cell| cell.at)), mask)
}

fn cell(form: CellForm) -> TargetCell {
    let (Position(x, y, z), optional, colour) = match form {
        CellForm::Plain(at) => (at, false, 0),
        CellForm::Marked { at, optional, colour } => (at, optional, colour.unwrap_or(0)),
    };
    TargetCell { at: [x, y, z].into(), optional, colour }
}
