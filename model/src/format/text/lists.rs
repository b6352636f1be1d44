//! Shapes as nested lists, which hold either cells or the rows of a mask.

use std::collections::HashSet;

use serde_json::Value;

use crate::format::error::excerpt;
use crate::{Cell, Grid, limits};

/// Layers of rows of cells.
const DEEPEST: usize = 3;

/// Whether the first row of a drawing opens a list. `(12)` is a colour.
pub(super) fn starts(row: &str) -> bool {
    let is_tuple = |rest: &str| !rest.split(')').take(1).any(|it| it.parse::<u8>().is_ok());
    row.contains(['[', '{']) || row.contains([',', ')']) && row.split('(').skip(1).any(is_tuple)
}

/// The list in `text`, as JSON, Python, NumPy or C write it. A name before it is passed over.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    let (opening, closing) = (['[', '(', '{'], [']', ')', '}']);
    let text = text.split_once('=').filter(|it| !it.0.contains('(')).map_or(text, |it| it.1).trim();
    let call = text.split_once("array(").map(|it| it.1.rfind(']').map_or("", |end| &it.1[..=end]));
    let (mut rest, mut open) = (call.unwrap_or(text), vec![Vec::new()]);
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let unmatched = || String::from("the brackets or quotes of this list do not match");
    while let Some(first) = rest.chars().next() {
        let word = rest;
        rest = &rest[first.len_utf8()..];
        let value = match first {
            _ if is_gap(first) => continue,
            _ if opening.contains(&first) && open.len() <= DEEPEST => {
                open.push(Vec::new());
                continue;
            }
            _ if closing.contains(&first) => Value::Array(open.pop().ok_or_else(unmatched)?),
            '"' | '\'' | '“' | '‘' => {
                let row;
                (row, rest) = rest.split_once(['"', '\'', '”', '’']).ok_or_else(unmatched)?;
                row.into()
            }
            _ => {
                let end = rest.find(|c| is_gap(c) || closing.contains(&c)).unwrap_or(rest.len());
                rest = &rest[end..];
                scalar(&word[..word.len() - rest.len()])?
            }
        };
        open.last_mut().ok_or_else(unmatched)?.push(value);
    }
    let [mut all] = open.try_into().map_err(|_| unmatched())?;
    let is_whole = |one: &mut Value| one[0].is_array() || one[0].is_string();
    let one = (all.len() == 1).then(|| all.pop_if(is_whole)).flatten();
    Ok(one.unwrap_or(Value::Array(all)))
}

fn scalar(word: &str) -> Result<Value, String> {
    let number = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word).parse::<i32>();
    let truth = || word.to_ascii_lowercase().parse::<bool>().map(Value::from);
    let value = number.map(Value::from).or_else(|_| truth());
    value.map_err(|_| format!("{} is no number, and no row in quotes", excerpt(word)))
}

/// The drawing that `list` can stand for: rows as strings or as a mask, or layers of these.
pub(in crate::format) fn rows(list: &Value) -> Option<String> {
    let cell = |cell: &Value| match cell {
        Value::String(mark) if mark.trim().is_empty() => Some('.'),
        Value::String(mark) => mark.parse().ok(),
        _ if *cell == 1 || *cell == true => Some('#'),
        _ => (*cell == 0 || *cell == false).then_some('.'),
    };
    let row = |row: &Value| match row {
        Value::String(row) => Some(row.clone()),
        row => row.as_array()?.iter().map(cell).collect(),
    };
    let layer = |layer: &Value| {
        Some(layer.as_array()?.iter().map(row).collect::<Option<Vec<_>>>()?.join("\n"))
    };
    let layers = || list.as_array()?.iter().map(layer).collect::<Option<Vec<_>>>();
    let rows = list.as_str().map(String::from).or_else(|| layer(list));
    let rows = rows.or_else(|| Some(layers()?.join("\n===\n")))?;
    rows.contains(|c| !".\n=".contains(c)).then_some(rows)
}

/// How to take a list of zeros and ones that can be read as `cells` and as a mask.
#[derive(PartialEq, Eq)]
pub(in crate::format) enum Reading {
    Cells,
    Mask,
    /// As cells it is in several parts, and as a mask in one.
    LikelyMask,
    Both,
}

impl Reading {
    /// Cells in one part are taken as such if the mask would have an empty row or be in several parts.
    pub fn of(cells: &[Cell], mask: &str) -> Self {
        let filled = (0..).zip(mask.lines()).flat_map(|(y, row)| {
            row.match_indices('#').map(move |(x, _)| Cell::new(x as i32, y, 0))
        });
        let mask_is_joined = is_joined(Grid::Cubes, filled);
        // Nobody pads a mask of two columns, so there a repeated row is a cell given twice.
        let is_padded = cells.contains(&Cell::default()) || cells.iter().all(|it| it.x == 0);
        let is_slip = is_padded && mask.lines().all(|row| row.len() == 2);
        match is_joined(Grid::Cubes, cells.iter().copied()) {
            _ if HashSet::<&Cell>::from_iter(cells).len() < cells.len() => {
                if is_slip && !mask.is_empty() { Self::Cells } else { Self::Mask }
            }
            true if cells.contains(&Cell::default()) || !mask_is_joined => Self::Cells,
            false if mask_is_joined => Self::LikelyMask,
            _ => Self::Both,
        }
    }
}

/// The cells whose coordinates these rows can be.
pub(super) fn cells(rows: &[Vec<i32>]) -> Option<Vec<Cell>> {
    let cell = |row: &Vec<i32>| {
        let is_near = row.iter().all(|value| value.unsigned_abs() <= limits::COORDINATE as u32);
        let z = row.get(2).copied().unwrap_or(0);
        (is_near && (2..=3).contains(&row.len())).then(|| Cell::new(row[0], row[1], z))
    };
    rows.iter().map(cell).collect()
}

/// Whether these rows of numbers are the different cells of a joined shape around the origin.
pub(super) fn are_plainly_cells(rows: &[Vec<i32>]) -> bool {
    cells(rows).is_some_and(|cells| {
        cells.contains(&Cell::default()) && Reading::of(&cells, "") == Reading::Cells
    })
}

/// Whether the cells are one part, joined by faces.
pub(super) fn is_joined(grid: Grid, cells: impl Iterator<Item = Cell>) -> bool {
    let mut left = HashSet::<Cell>::from_iter(cells);
    let mut reached = Vec::from_iter(left.iter().next().copied());
    while let Some(cell) = reached.pop() {
        if left.remove(&cell) {
            reached.extend(grid.neighbours(cell));
        }
    }
    left.is_empty()
}
