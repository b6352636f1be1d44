//! Collects the cells of one shape from its rows.

use super::words::{self, Words};
use crate::format::error::excerpt;
use crate::{Cell, TargetCell, limits};

/// A shape that is being read.
#[derive(Default)]
pub(super) struct Drawing {
    pub cells: Vec<TargetCell>,
    /// Where the first character of the first row lies.
    pub origin: Cell,
    /// Whether a blank line has come since the last row.
    gap: bool,
    row: i32,
    layer: i32,
    /// The spaces before each of the layers that stand side by side, once one row has shown them.
    indents: Vec<Option<usize>>,
}

impl Drawing {
    pub fn blank_line(&mut self) {
        self.gap = self.row > 0;
    }

    /// Whether a row could come next.
    pub fn takes_rows(&self) -> bool {
        !self.gap
    }

    /// Takes a row of one or more layers, or the `---` that starts the next layer.
    pub fn add_row(&mut self, line: &str) -> Result<(), String> {
        let rule = line.trim();
        if rule.len() >= 3 && rule.bytes().all(|byte| byte == b'-') {
            self.layer += self.indents.len() as i32;
            (self.row, self.gap) = (0, false);
            self.indents.clear();
            return Ok(());
        }
        if self.gap {
            return Err("a blank line splits this drawing; put `---` between layers, \
                        `piece` before a new piece, or `.` in an empty row"
                .into());
        }
        for (index, part) in line.split('|').enumerate() {
            if index > limits::CELLS {
                return Err(format!("the row has too many layers; the limit is {}", limits::CELLS));
            }
            if index == self.indents.len() {
                self.indents.push(None);
            }
            let indent = part.chars().take_while(|c| c.is_whitespace()).count();
            let mut symbols = part.trim();
            if !symbols.is_empty() && *self.indents[index].get_or_insert(indent) != indent {
                return Err("this row is indented differently from the one above; \
                            write `.` for an empty cell"
                    .into());
            }
            let mut at = Cell::new(0, self.row, self.layer + index as i32);
            while !symbols.is_empty() {
                self.add_symbol(at, &mut symbols)?;
                at.x += 1;
            }
        }
        self.row += 1;
        Ok(())
    }

    /// Takes cells given as `x,y,z` or `x,y,z:SYMBOL`.
    pub fn add_list(&mut self, list: Words) -> Result<(), String> {
        for word in list {
            let (position, mut symbol) = word.split_once(':').unwrap_or((word, "#"));
            self.add_symbol(words::position(position)?, &mut symbol)?;
            Words(symbol).end()?;
        }
        Ok(())
    }

    /// Consumes the first symbol of `text`.
    fn add_symbol(&mut self, at: Cell, text: &mut &str) -> Result<(), String> {
        let mut rest = text.chars();
        let first = rest.next().ok_or("a symbol should follow the `:`")?;
        *text = rest.as_str();
        let (optional, colour) = match first {
            '.' | '_' => return Ok(()),
            '#' | 'X' | 'x' => (false, 0),
            '+' => (true, 0),
            '1'..='9' => (false, first as u8 - b'0'),
            '(' => {
                let (inside, rest) = text.split_once(')').ok_or("a `)` is missing")?;
                *text = rest;
                (inside.starts_with('+'), words::colour(inside)?)
            }
            _ if first.is_whitespace() => {
                return Err("a row has a space in it; write `.` for an empty cell \
                            and `|` between layers"
                    .into());
            }
            _ => {
                let symbol = excerpt(&String::from(first));
                return Err(format!(
                    "{symbol} is no cell; draw with `#`, `.` (empty), `+` (optional) or a colour"
                ));
            }
        };
        if self.cells.len() == limits::CELLS {
            return Err(format!("the shape has too many cells; the limit is {}", limits::CELLS));
        }
        self.cells.push(TargetCell { at, optional, colour });
        Ok(())
    }

    /// The cells in their places and in order. Leaves the drawing empty for the next shape.
    pub fn take(&mut self) -> Vec<TargetCell> {
        let Self { mut cells, origin, .. } = std::mem::take(self);
        cells.iter_mut().for_each(|cell| cell.at = cell.at + origin);
        cells.sort_unstable();
        cells
    }
}
