//! Collects the cells of one shape from its rows.

use super::words::{self, Words};
use crate::format::error::excerpt;
use crate::{Cell, Grid, TargetCell, limits};

/// A shape that is being read.
#[derive(Default)]
pub(super) struct Drawing {
    pub cells: Vec<TargetCell>,
    pub grid: Grid,
    /// Where the first character of the first row lies.
    origin: Option<Cell>,
    /// Whether a blank line has come since the last row.
    gap: bool,
    row: i32,
    layer: i32,
    /// The spaces before each of the layers that stand side by side, once one row has shown them.
    indents: Vec<Option<usize>>,
}

impl Drawing {
    /// Takes the position that follows `at`.
    pub fn start_at(&mut self, words: &mut Words) -> Result<(), String> {
        self.origin = Some(words::position(words.expect("x,y,z")?)?);
        Ok(())
    }

    /// Whether this letter draws a cell.
    pub fn is_cell(&self, letter: char) -> bool {
        matches!(letter, 'x' | 'X') || self.tip_of(letter).is_some()
    }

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
        if self.grid == Grid::Hexagons {
            return self.add_hexagons(line);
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
                self.add_symbol(self.grid.off_page(at).unwrap_or(at), &mut symbols)?;
                at.x += 1;
            }
        }
        self.row += 1;
        Ok(())
    }

    /// Takes a row of hexagons, in which spaces count.
    fn add_hexagons(&mut self, line: &str) -> Result<(), String> {
        let (mut symbols, mut column) = (line.trim_end(), 0_usize);
        if symbols.contains('\t') || symbols.len() > 8 * limits::CELLS {
            return Err(
                "a row of hexagons has a tab in it or is too long; space it with spaces".into()
            );
        }
        while !symbols.is_empty() {
            if let Some(rest) = symbols.strip_prefix(char::is_whitespace) {
                symbols = rest;
            } else {
                self.indents.resize(1, None);
                let first = *self.indents[0].get_or_insert(column);
                let spot = Cell::new(column as i32 - first as i32, self.row, self.layer);
                let at = self.grid.off_page(spot).ok_or(
                    "hexagons are drawn a space apart, as in `# # #`, \
                     and each row stands in the gaps of the one above",
                )?;
                self.add_symbol(at, &mut symbols)?;
            }
            column += 1;
        }
        self.row += 1;
        Ok(())
    }

    /// If `symbol` draws a triangle, the parity of `x + y` where such a one lies.
    fn tip_of(&self, symbol: char) -> Option<i32> {
        let parity = ["vV▽▼", "^△▲"].iter().position(|symbols| symbols.contains(symbol))?;
        Grid::Prisms.includes(self.grid).then_some(parity as i32)
    }

    /// The first triangle that shows its tip settles all the others.
    fn check_tip(&mut self, at: Cell, parity: i32) -> Result<(), String> {
        let first = (at.x + at.y + parity) & 1;
        let origin = self.origin.get_or_insert(Cell::new(first, 0, 0));
        if (origin.x + origin.y) & 1 != first {
            return Err("a triangle points the wrong way; `^` and `v` take turns along rows and \
                        columns, and `v` lies where x + y is even"
                .into());
        }
        Ok(())
    }

    /// Takes cells given as `x,y,z` or `x,y,z:SYMBOL`.
    pub fn add_list(&mut self, list: Words) -> Result<(), String> {
        for word in list {
            let (position, mut symbol) = word.split_once(':').unwrap_or((word, "#"));
            if symbol.starts_with(|first| self.tip_of(first).is_some()) {
                return Err("a listed triangle's position says which way it points".into());
            }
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
        let tip = self.tip_of(first);
        tip.map_or(Ok(()), |parity| self.check_tip(at, parity))?;
        let (optional, colour) = match first {
            '.' | '_' => return Ok(()),
            '#' | 'X' | 'x' => (false, 0),
            '+' => (true, 0),
            _ if tip.is_some() => (false, 0),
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
    pub fn take(&mut self) -> Result<Vec<TargetCell>, String> {
        let next = Self { grid: self.grid, ..Self::default() };
        let Self { mut cells, grid, origin, row, layer, .. } = std::mem::replace(self, next);
        if Grid::Prisms.includes(grid) && origin.is_none() && (row, layer) != (0, 0) {
            return Err("this drawing does not show which way its triangles point; \
                        draw one or all of them as `^` or `v`, or give `at X,Y`"
                .into());
        }
        let origin = origin.unwrap_or_default();
        cells.iter_mut().for_each(|cell| cell.at = cell.at + origin);
        cells.sort_unstable();
        Ok(cells)
    }
}
