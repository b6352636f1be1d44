//! Reads the text format line by line.

mod cavity;
mod doubts;

use super::comment::{self, Line};
use super::drawing::{Drawing, Figure};
use super::options::Options;
use super::words::{self, Keyword, Words};
use super::{VERSION, dissection, layout};
use crate::format::budget::Budget;
use crate::format::error::{Fault, excerpt};
use crate::format::problem::Draft;
use crate::format::{decode, names};
use crate::{Grid, Make, Piece, Puzzle, Target, TargetCell, limits};

/// Makes the pieces that a `pieces` line names, with their grid.
type Sets<'a> = &'a dyn Fn(&str) -> Result<Puzzle, String>;

/// `version` holds if the text states none.
pub(in crate::format) fn read(text: &str, version: u32, sets: Sets) -> Result<Vec<Draft>, Fault> {
    let mut reader = Reader { sets, state: State::default(), drawing: Drawing::default() };
    // A version holds for the lines above it too, as it could always stand anywhere.
    let stated = lines(text).find_map(|(_, line)| {
        let mut words = Words(Some(line).filter(|it| it.trim_start().starts_with(['q', 'Q']))?);
        (Keyword::of(words.next()?)? == Keyword::Quader).then(|| words.next()?.parse().ok())?
    });
    reader.drawing.is_version_1 = stated.unwrap_or(version) == 1;
    lines(text).try_for_each(|(number, line)| reader.line(line, number))?;
    reader.close_shape()?;
    reader.close_problem()?;
    let State { mut drafts, comment, doubt, is_spaced, .. } = reader.state;
    let last = drafts.last_mut().ok_or(Fault::whole("the file has no target and no pieces"))?;
    last.comment(&comment.join("\n"));
    doubt.filter(|_| !is_spaced).map_or(Ok(drafts), |line| Err(layout::unclear_space(line)))
}

/// Whether `line` starts with a keyword.
pub(in crate::format) fn is_statement(line: &str) -> bool {
    line.split([',', ';']).next().and_then(|it| Keyword::of(Words(it).next()?)).is_some()
}

/// The lines without the signs that quote them in a mail or a chat. A code fence is a blank line.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = decode::lines(text).flat_map(|(number, line)| {
        // Where files were joined, a byte order mark starts the next, even within a line.
        let mut quoted = false;
        let parts = line.split(move |c| {
            quoted ^= c == '"';
            c == '\u{feff}' && !quoted
        });
        parts.filter(move |part| !part.is_empty() || line.is_empty()).map(move |it| (number, it))
    });
    let bare = lines.map(|(number, line)| match line.trim_start().strip_prefix('>') {
        Some(line) => (number, line.strip_prefix(' ').unwrap_or(line)),
        None => (number, line),
    });
    bare.map(|(number, line)| (number, if decode::is_fence(line) { "" } else { line }))
}

struct Reader<'a> {
    sets: Sets<'a>,
    state: State<'a>,
    drawing: Drawing<'a>,
}

#[derive(Default)]
struct State<'a> {
    drafts: Vec<Draft>,
    /// What the rows now coming belong to, and the line that said so.
    open: Option<(Shape, usize)>,
    budget: Budget,
    /// The comments since the last row or statement, which belong to the next.
    comment: Vec<&'a str>,
    /// Those of the open shape.
    shape_comment: Vec<&'a str>,
    /// As in a [`Figure`], for the problem.
    mask: Option<usize>,
    /// As in a [`Figure`], for the file.
    doubt: Option<usize>,
    is_spaced: bool,
}

enum Shape {
    Target,
    Cavity(Option<crate::Wall>),
    Piece(String, Options),
    /// Rows before any statement about shapes, with what is wrong if they are no dissection.
    Dissection(String),
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str, number: usize) -> Result<(), Fault> {
        let here = |cause| Fault::at(number, cause);
        let start = line.trim_start();
        // A spreadsheet fills each line up with separators.
        let is_filler = |c: char| c.is_whitespace() || ",;".contains(c);
        if start.chars().all(is_filler) {
            self.drawing.add_gap(number);
            return Ok(());
        }
        let kind = comment::classify(start, self.state.open.is_some());
        if matches!(kind, Line::Doubtful) && self.drawing.takes_rows() {
            let line = excerpt(start.trim_end());
            let cause =
                format!("{line} may be a comment or a faulty row; start a comment with `//`");
            self.doubt(number, cause, "it is read as a comment").map_err(here)?;
        }
        if !matches!(kind, Line::Other) {
            let text = comment::text(start);
            if comment::layer_number(text).is_some() && !self.drawing.is_version_1 {
                self.drawing.add_gap(number);
            }
            self.state.comment.push(text);
            return Ok(());
        }
        self.state.comment.extend(comment::trailing(start));
        let fields = fields(start.trim_end_matches(is_filler));
        let mut words = Words(fields.as_deref().unwrap_or(start.trim_end_matches(is_filler)));
        let first = words.next().unwrap_or_default();
        match (Keyword::starting(first, words), &self.state.open) {
            (None | Some(Keyword::Cells), Some(_)) => {
                self.state.shape_comment.append(&mut self.state.comment);
                let added = match Keyword::of(first) {
                    None => self.drawing.add_row(words::without_comment(line), number),
                    Some(_) => self.drawing.add_list(words.rest()),
                };
                added.map_err(here)
            }
            (keyword @ (None | Some(Keyword::Cells)), None) => {
                let cause = match comment::is_prose(start) && keyword.is_none() {
                    true => unknown_start(first),
                    false => format!(
                        "{} belongs to no shape; a drawing follows a `piece` or `target` line",
                        excerpt(start.trim_end())
                    ),
                };
                let Puzzle { target, pieces, .. } = self.puzzle();
                if keyword.is_some() || !target.cells.is_empty() || !pieces.is_empty() {
                    return Err(here(cause));
                }
                self.open(Shape::Dissection(cause), number).map_err(here)?;
                self.drawing.add_row(words::without_comment(line), number).map_err(here)
            }
            (Some(keyword), Some((Shape::Dissection(cause), line)))
                if !matches!(keyword, Keyword::Puzzle | Keyword::Quader) =>
            {
                Err(Fault::at(*line, cause))
            }
            (Some(keyword), _) if keyword.is_piece_option() => {
                Err(here(format!("{} belongs on the `piece` line", excerpt(first))))
            }
            (Some(keyword), _) => {
                self.close_shape()?;
                if keyword == Keyword::Puzzle {
                    self.close_problem()?;
                }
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
                if !(1..=VERSION).contains(&version) {
                    return Err(format!(
                        "the file has format version {version}; this quader reads 1 to {VERSION}"
                    ));
                }
                self.drawing.is_version_1 = version == 1;
            }
            Keyword::Puzzle => {
                if self.state.drafts.last().is_some_and(|draft| draft.line.is_none()) {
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
                self.state.budget.charge(0)?;
                self.start_problem(&name, Some(line));
                let comment = take_comment(&mut self.state.comment);
                self.draft().comment(&comment);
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
            Keyword::Cavity => self.open_cavity(&mut words, line)?,
            Keyword::Opening => self.cut_opening(&mut words)?,
            Keyword::Piece => self.open_piece(spelling, &mut words, line)?,
            Keyword::Pieces => self.add_set(&mut words, line)?,
            Keyword::Holes => {
                let holes = words::number(words.expect("a number")?)?;
                if self.puzzle().max_holes.replace(holes).is_some() {
                    return Err("the puzzle already has a `holes` line".into());
                }
            }
            Keyword::Wrap => {
                let wrap = String::from_iter(&mut words).parse().map_err(|it| format!("{it}"))?;
                if std::mem::replace(&mut self.puzzle().wrap, wrap).is_some() {
                    return Err("the puzzle already has a `wrap` line".into());
                }
            }
            Keyword::Length(index) => {
                if self.draft().lengths[index].replace(words.length("mm")?).is_some() {
                    return Err(format!("the puzzle already has a `{}` line", Make::NAMES[index]));
                }
            }
            Keyword::Colour if words.peek().is_some_and(|it| it.eq_ignore_ascii_case("none")) => {
                words.next();
                self.puzzle().equal_colours_fit = false;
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
        if matches!(
            keyword,
            Keyword::Grid | Keyword::Holes | Keyword::Wrap | Keyword::Colour | Keyword::Length(_)
        ) {
            let comment = take_comment(&mut self.state.comment);
            self.draft().comment(&comment);
        }
        words.end()
    }

    fn start_problem(&mut self, name: &str, line: Option<usize>) {
        let mut draft = Draft::new(name, line);
        draft.puzzle.equal_colours_fit = !self.drawing.is_version_1;
        self.state.drafts.push(draft);
    }

    /// Where 0 is an empty cell, 1 is a plain one, also in the drawings that have no 0.
    fn close_problem(&mut self) -> Result<(), Fault> {
        let Some(line) = self.state.mask.take() else { return Ok(()) };
        let Puzzle { target, pieces, colour_fits, .. } = self.puzzle();
        let target = target.cells.iter_mut().filter(|it| !it.optional).map(|it| &mut it.colour);
        let pieces = pieces.iter_mut().map(|it| it.cells.iter_mut().map(|it| &mut it.colour));
        for colours in pieces.map(Vec::from_iter).chain([Vec::from_iter(target)]) {
            if !colour_fits.is_empty() || colours.iter().any(|it| **it > 1 || **it != *colours[0]) {
                let cause = "the puzzle has colours, so a 1 here may be a plain cell or colour 1; \
                             write `.` for 0, and `#` for a plain cell";
                return Err(Fault::at(line, cause));
            }
            colours.into_iter().for_each(|colour| *colour = 0);
        }
        Ok(())
    }

    /// The problem that is being read. A file with one problem needs no `puzzle` line.
    fn draft(&mut self) -> &mut Draft {
        if self.state.drafts.is_empty() {
            self.start_problem("", None);
        }
        let last = self.state.drafts.len() - 1;
        &mut self.state.drafts[last]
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

    fn open_target(&mut self, kind: Keyword, words: &mut Words, line: usize) -> Result<(), String> {
        if !self.puzzle().target.cells.is_empty() {
            return Err("the puzzle already has a target; a new one starts with `puzzle`".into());
        }
        self.doubt_repeats(*words, line)?;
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

    fn open_piece(&mut self, spelling: &str, words: &mut Words, line: usize) -> Result<(), String> {
        let name = match words.quoted()? {
            Some(name) => names::tidy(&name),
            None if self.starts_with_option(spelling, *words, line)? => String::new(),
            None => {
                let name = words.next().unwrap_or_default();
                self.doubt_longer_name(name, *words, line)?;
                names::tidy(name.trim_end_matches(':'))
            }
        };
        self.doubt_repeats(*words, line)?;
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

    /// Waits for the shape's drawing, unless it was given as a box.
    fn open(&mut self, shape: Shape, line: usize) -> Result<(), String> {
        self.state.shape_comment.append(&mut self.state.comment);
        self.state.open = Some((shape, line));
        if self.drawing.cells.is_empty() {
            Ok(())
        } else {
            self.close_shape().map_err(|it| it.cause)
        }
    }

    fn close_shape(&mut self) -> Result<(), Fault> {
        let Some((shape, line)) = self.state.open.take() else { return Ok(()) };
        let drawing = self.drawing.take();
        // A mistyped statement is first taken for a row.
        let prose = drawing.rows.iter().find(|row| comment::is_prose(&row.1));
        let prose =
            prose.and_then(|row| Some(Fault::at(row.0, unknown_start(Words(&row.1).next()?))));
        let faulty =
            |fault: Fault| prose.unwrap_or(Fault { line: fault.line.or(Some(line)), ..fault });
        let added = match shape {
            Shape::Dissection(cause) => {
                let pieces = dissection::pieces(&drawing).map_err(faulty)?;
                pieces.ok_or(cause).and_then(|pieces| self.add_dissection(pieces))
            }
            Shape::Target => {
                let cells = self.cells(drawing.figure().map_err(faulty)?);
                cells.and_then(|cells| self.set_target(cells))
            }
            Shape::Cavity(wall) => {
                let cells = self.cells(drawing.figure().map_err(faulty)?);
                cells.and_then(|cells| self.add_box(cells, wall))
            }
            Shape::Piece(name, options) => {
                let cells = self.cells(drawing.figure().map_err(faulty)?);
                cells.and_then(|cells| self.add_drawn_piece(name, &options, &cells))
            }
        };
        added.map_err(|cause| Fault::at(line, cause))
    }

    fn cells(&mut self, figure: Figure) -> Result<Vec<TargetCell>, String> {
        let (state, Figure { cells, mask, is_spaced, doubt }) = (&mut self.state, figure);
        (state.mask, state.doubt) = (state.mask.or(mask), state.doubt.or(doubt));
        state.is_spaced |= is_spaced;
        if cells.is_empty() {
            return Err("this shape has no cells; draw them with `#` on the next lines".into());
        }
        match cells.windows(2).find(|pair| pair[0].at == pair[1].at) {
            Some(pair) => Err(format!("this shape has the cell {} twice", pair[0].at)),
            None => Ok(cells),
        }
    }

    fn set_target(&mut self, cells: Vec<TargetCell>) -> Result<(), String> {
        self.state.budget.charge(cells.len())?;
        self.puzzle().target.cells = cells;
        let comment = take_comment(&mut self.state.shape_comment);
        self.draft().comment(&comment);
        Ok(())
    }

    fn add_dissection(&mut self, mut pieces: Vec<Piece>) -> Result<(), String> {
        pieces.iter_mut().for_each(|piece| piece.cells.sort_unstable());
        let mut target = Target::new(pieces.iter().flat_map(|it| &it.cells).map(|cell| cell.at));
        target.cells.sort_unstable();
        self.set_target(target.cells)?;
        pieces.into_iter().try_for_each(|piece| self.add_piece(piece))
    }

    fn add_drawn_piece(
        &mut self,
        name: String,
        options: &Options,
        cells: &[TargetCell],
    ) -> Result<(), String> {
        let (spare, cells): (Vec<TargetCell>, Vec<_>) =
            cells.iter().partition(|cell| cell.optional);
        if !spare.is_empty() && !options.is_blank {
            return Err("this piece has a `+`, but only a target has optional cells, or a piece with the option `blank`".into());
        }
        // A set, which has no target, may be larger.
        let Puzzle { target, pieces, .. } = self.puzzle();
        if pieces.len() >= limits::PIECES && !target.cells.is_empty() {
            return Err(format!("the puzzle has too many pieces; the limit is {}", limits::PIECES));
        }
        let mut piece = Piece::drawn(name, &cells);
        piece.spare.extend(spare.iter().map(|cell| cell.at));
        piece.origin.is_unnamed = piece.name.is_empty() && !self.drawing.is_version_1;
        self.add_piece(options.apply(piece))
    }

    fn add_set(&mut self, words: &mut Words, line: usize) -> Result<(), String> {
        let set = (self.sets)(&words.joined("the name of a piece set", &['+', ':', ','])?)?;
        if !self.puzzle().grid.includes(set.grid) {
            self.set_grid(set.grid)?;
        }
        self.doubt_repeats(*words, line)?;
        let mut options = Options::default();
        while let Some(word) = words.next() {
            options.read(word, words)?;
        }
        self.state.shape_comment.append(&mut self.state.comment);
        set.pieces.into_iter().try_for_each(|piece| self.add_piece(options.apply(piece)))
    }

    fn add_piece(&mut self, mut piece: Piece) -> Result<(), String> {
        piece.origin.comment = take_comment(&mut self.state.shape_comment).into();
        self.state.budget.charge(piece.cells.len())?;
        self.puzzle().pieces.push(piece);
        Ok(())
    }
}

fn take_comment(lines: &mut Vec<&str>) -> String {
    std::mem::take(lines).join("\n").trim_matches('\n').into()
}

/// A statement whose words stand in the cells of a spreadsheet, with spaces between them.
fn fields(line: &str) -> Option<String> {
    let (first, _) = line.split_once([',', ';'])?;
    Keyword::of(first).map(|_| line.replace(&line[first.len()..][..1], " "))
}

fn unknown_start(word: &str) -> String {
    format!(
        "{} is unknown; a line is a row of `#` and `.`, or starts with \
         puzzle, grid, box, target, cavity, opening, piece, pieces, cells, holes, colour, gap or //",
        excerpt(word)
    )
}
