//! Reads the text format line by line.

use super::VERSION;
use super::comment::{self, Line};
use super::drawing::Drawing;
use super::options::Options;
use super::words::{self, Keyword, Words};
use crate::format::budget::Budget;
use crate::format::error::{Fault, excerpt};
use crate::format::names;
use crate::format::problem::Draft;
use crate::{Grid, Piece, PieceCell, Puzzle, limits};

/// Makes the pieces that a `pieces` line names, with their grid.
type Sets<'a> = &'a dyn Fn(&str) -> Result<Puzzle, String>;

pub(in crate::format) fn read(text: &str, sets: Sets) -> Result<Vec<Draft>, Fault> {
    let (drafts, open, drawing, budget) = Default::default();
    let mut reader = Reader { sets, drafts, open, drawing, budget };
    // Old Mac files end their lines with a carriage return alone.
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for (line, number) in text.split(line_end).zip(1..) {
        // Where files were joined, a byte order mark starts the next, even within a line.
        let mut quoted = false;
        let parts = line.split(|c| {
            quoted ^= c == '"';
            c == '\u{feff}' && !quoted
        });
        for part in parts.filter(|part| !part.is_empty() || line.is_empty()) {
            reader.line(part, number)?;
        }
    }
    reader.close_shape()?;
    if reader.drafts.is_empty() {
        return Err(Fault::whole("the file has no target and no pieces"));
    }
    Ok(reader.drafts)
}

struct Reader<'a> {
    sets: Sets<'a>,
    drafts: Vec<Draft>,
    /// What the rows now coming belong to, and the line that said so.
    open: Option<(Shape, usize)>,
    drawing: Drawing,
    budget: Budget,
}

enum Shape {
    Target,
    Piece(String, Options),
}

impl Reader<'_> {
    fn line(&mut self, line: &str, number: usize) -> Result<(), Fault> {
        let here = |cause| Fault::at(number, cause);
        let start = line.trim_start();
        if start.is_empty() {
            self.drawing.blank_line();
            return Ok(());
        }
        match comment::classify(start, self.open.is_some()) {
            Line::Other => {}
            Line::Doubtful if self.drawing.takes_rows() => {
                let line = excerpt(start.trim_end());
                self.warn(
                    number,
                    format!("{line} is read as a comment, not as a row; `//` says so"),
                );
                return Ok(());
            }
            Line::Comment | Line::Doubtful => return Ok(()),
        }
        let mut words = Words(start);
        let first = words.next().unwrap_or_default();
        let is_word = first.starts_with(|c: char| c.is_alphabetic() && !self.drawing.is_cell(c));
        match (is_word.then(|| Keyword::of(first)), self.open.is_some()) {
            (None, true) => self.drawing.add_row(words::without_comment(line)).map_err(here),
            (Some(Some(Keyword::Cells)), true) => self.drawing.add_list(words).map_err(here),
            (None | Some(Some(Keyword::Cells)), false) => Err(here(format!(
                "{} belongs to no shape; a drawing follows a `piece` or `target` line",
                excerpt(start.trim_end())
            ))),
            (Some(Some(keyword)), _) if keyword.is_piece_option() => {
                Err(here(format!("{} belongs on the `piece` line", excerpt(first))))
            }
            (Some(None), _) => Err(here(unknown_start(first))),
            (Some(Some(keyword)), _) => {
                self.close_shape()?;
                let hint = "; after a statement, a comment starts with //";
                let hint = if start.contains(" #") { hint } else { "" };
                self.statement(keyword, first, words, number).map_err(|cause| here(cause + hint))
            }
        }
    }

    fn statement(
        &mut self,
        keyword: Keyword,
        spelling: &str,
        mut words: Words,
        line: usize,
    ) -> Result<(), String> {
        match keyword {
            Keyword::Quader => {
                let version = words::number(words.expect("the format's version")?)?;
                if version != VERSION {
                    return Err(format!(
                        "the file has format version {version}; this quader reads version {VERSION}"
                    ));
                }
            }
            Keyword::Puzzle => {
                if self.drafts.last().is_some_and(|draft| draft.line.is_none()) {
                    return Err("a `puzzle` line must come before all that belongs to it; \
                                the lines above belong to no puzzle"
                        .into());
                }
                // Curly quotes may be around just a part of the name.
                let mut whole = words;
                let is_straight = words.0.trim_start().starts_with('"');
                let name = words.quoted()?.filter(|_| is_straight || words.peek().is_none());
                let name = name.unwrap_or_else(|| {
                    words.0 = "";
                    whole.rest().into()
                });
                self.budget.charge(0)?;
                self.drafts.push(Draft::new(&name, Some(line)));
                self.drawing.grid = Grid::Cubes;
            }
            Keyword::Grid => {
                let name = words.expect("a grid's name")?;
                let grid = name
                    .parse()
                    .map_err(|cause| format!("{} is no grid; {cause}", excerpt(name)))?;
                self.set_grid(grid)?;
            }
            Keyword::Box | Keyword::Target => self.open_target(keyword, &mut words, line)?,
            Keyword::Piece => self.open_piece(&mut words, line)?,
            Keyword::Pieces => self.add_set(&mut words, line)?,
            Keyword::Holes => {
                let holes = words::number(words.expect("a number")?)?;
                if self.puzzle().max_holes.replace(holes).is_some() {
                    return Err("the puzzle already has a `holes` line".into());
                }
            }
            Keyword::Colour => {
                let piece = words::colour(words.expect("a colour")?)?;
                if words.next().and_then(Keyword::of) != Some(Keyword::On) || words.peek().is_none()
                {
                    return Err("write a colour rule as `colour 1 on 1 2`".into());
                }
                for word in &mut words {
                    self.puzzle().colour_fits.insert((piece, words::colour(word)?));
                }
            }
            _ => return Err(unknown_start(spelling)),
        }
        words.end()
    }

    /// The problem that is being read. A file with one problem needs no `puzzle` line.
    fn draft(&mut self) -> &mut Draft {
        if self.drafts.is_empty() {
            self.drafts.push(Draft::new("", None));
        }
        let last = self.drafts.len() - 1;
        &mut self.drafts[last]
    }

    fn puzzle(&mut self) -> &mut Puzzle {
        &mut self.draft().puzzle
    }

    fn set_grid(&mut self, grid: Grid) -> Result<(), String> {
        let Puzzle { grid: known, target, pieces, .. } = self.puzzle();
        if *known != grid && *known != Grid::Cubes {
            return Err(format!("the puzzle is on the grid of {known}, not of {grid}"));
        }
        if *known != grid && !(target.cells.is_empty() && pieces.is_empty()) {
            return Err(format!("`grid {grid}` must come before the puzzle's target and pieces"));
        }
        *known = grid;
        self.drawing.grid = grid;
        Ok(())
    }

    fn warn(&mut self, line: usize, cause: String) {
        self.draft().warn(Fault::at(line, cause));
    }

    /// Warns of each option that `options` give two values.
    fn warn_of_repeats(&mut self, options: Words, line: usize) {
        let mut seen = Vec::new();
        for word in options {
            let Some(keyword) = Keyword::of(word).filter(|it| it.has_one_value()) else { continue };
            if seen.contains(&keyword) {
                self.warn(line, format!("{} is given twice; the last one counts", excerpt(word)));
            } else {
                seen.push(keyword);
            }
        }
    }

    fn open_target(&mut self, kind: Keyword, words: &mut Words, line: usize) -> Result<(), String> {
        if !self.puzzle().target.cells.is_empty() {
            return Err("the puzzle already has a target; a new one starts with `puzzle`".into());
        }
        self.warn_of_repeats(*words, line);
        if kind == Keyword::Box {
            self.drawing.cells = words.cuboid()?.on(self.drawing.grid).cells;
        }
        while let Some(word) = words.next() {
            match Keyword::of(word) {
                Some(Keyword::At) => self.drawing.start_at(words)?,
                Some(Keyword::Optional) if kind == Keyword::Box => {
                    self.drawing.cells.iter_mut().for_each(|cell| cell.optional = true);
                }
                _ => {
                    let word = excerpt(word);
                    return Err(format!(
                        "{word} is unknown here; write `box SIZE [optional]`, \
                         or `target` with a drawing below it"
                    ));
                }
            }
        }
        self.open(Shape::Target, line)
    }

    fn open_piece(&mut self, words: &mut Words, line: usize) -> Result<(), String> {
        let name = match words.quoted()? {
            Some(name) => names::tidy(&name),
            None if self.starts_with_option(*words, line) => String::new(),
            None => {
                let name = words.next().unwrap_or_default();
                self.warn_of_longer_name(name, *words, line);
                names::tidy(name.trim_end_matches(':'))
            }
        };
        self.warn_of_repeats(*words, line);
        let mut options = Options::default();
        while let Some(word) = words.next() {
            match Keyword::of(word) {
                Some(Keyword::At) => self.drawing.start_at(words)?,
                Some(Keyword::Box) => {
                    self.drawing.cells = words.cuboid()?.on(self.drawing.grid).cells
                }
                _ => options.read(word, words)?,
            }
        }
        self.open(Shape::Piece(name, options), line)
    }

    /// Warns where an option, as in `piece Big Mirror`, is spelt as the rest of a name would be.
    fn warn_of_longer_name(&mut self, name: &str, words: Words, line: usize) {
        let Some(next) = words.peek() else { return };
        let is_word = name.chars().count() > 1 && !name.ends_with(':');
        let is_title = next.starts_with(char::is_uppercase) && next.contains(char::is_lowercase);
        if is_word && is_title && Keyword::of(next).and_then(Keyword::freedom).is_some() {
            let cause = format!(
                "{next:?} is read as an option, not as a part of the piece's name; write it in \
                 small letters, or put the whole name in double quotes"
            );
            self.warn(line, cause);
        }
    }

    /// Whether a `piece` line has an option where its name could stand.
    fn starts_with_option(&mut self, mut words: Words, line: usize) -> bool {
        let (first, next) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let Some(keyword) = Keyword::of(first) else { return false };
        if keyword.freedom().is_some() {
            if Keyword::of(next) == Some(keyword) {
                return false;
            }
            if Keyword::of(next) != Some(Keyword::At) || first.contains(char::is_uppercase) {
                let cause = format!(
                    "{first:?} is read as an option, not as the piece's name; put a name before \
                     it, or if it is the name, put it in double quotes"
                );
                self.warn(line, cause);
            }
            return true;
        }
        let has_value = !next.is_empty() && Keyword::of(next).is_none();
        // A lone `copies` lacks its number; `Box` or `Copies` is a name.
        first == "copies" || has_value && (keyword.has_one_value() || keyword == Keyword::Group)
    }

    /// Waits for the shape's drawing, unless it was given as a box.
    fn open(&mut self, shape: Shape, line: usize) -> Result<(), String> {
        if self.drawing.cells.is_empty() {
            self.open = Some((shape, line));
            return Ok(());
        }
        self.add_shape(shape)
    }

    fn close_shape(&mut self) -> Result<(), Fault> {
        let Some((shape, line)) = self.open.take() else { return Ok(()) };
        self.add_shape(shape).map_err(|cause| Fault::at(line, cause))
    }

    fn add_shape(&mut self, shape: Shape) -> Result<(), String> {
        let cells = self.drawing.take()?;
        if cells.is_empty() {
            return Err("this shape has no cells; draw them with `#` on the next lines".into());
        }
        if let Some(pair) = cells.windows(2).find(|pair| pair[0].at == pair[1].at) {
            return Err(format!("this shape has the cell {} twice", pair[0].at));
        }
        match shape {
            Shape::Target => {
                self.budget.charge(cells.len())?;
                self.puzzle().target.cells = cells;
                Ok(())
            }
            Shape::Piece(..) if cells.iter().any(|cell| cell.optional) => {
                Err("this piece has a `+`, but only a target has optional cells".into())
            }
            Shape::Piece(name, options) => {
                let cells = cells.iter().map(|cell| PieceCell { at: cell.at, colour: cell.colour });
                if self.puzzle().pieces.len() >= limits::PIECES {
                    let most = limits::PIECES;
                    return Err(format!("the puzzle has too many pieces; the limit is {most}"));
                }
                let piece = Piece { cells: cells.collect(), ..Piece::new(name, [[0; 3]; 0]) };
                self.add_piece(options.apply(piece))
            }
        }
    }

    fn add_set(&mut self, words: &mut Words, line: usize) -> Result<(), String> {
        let set = (self.sets)(&words.joined("the name of a piece set", &['+', ':', ','])?)?;
        if !self.puzzle().grid.includes(set.grid) {
            self.set_grid(set.grid)?;
        }
        self.warn_of_repeats(*words, line);
        let mut options = Options::default();
        while let Some(word) = words.next() {
            options.read(word, words)?;
        }
        set.pieces.into_iter().try_for_each(|piece| self.add_piece(options.apply(piece)))
    }

    fn add_piece(&mut self, piece: Piece) -> Result<(), String> {
        self.budget.charge(piece.cells.len())?;
        self.puzzle().pieces.push(piece);
        Ok(())
    }
}

fn unknown_start(word: &str) -> String {
    format!(
        "{} is unknown; a line is a row of `#` and `.`, or starts with \
         puzzle, grid, box, target, piece, pieces, cells, holes, colour or //",
        excerpt(word)
    )
}
