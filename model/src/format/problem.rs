//! One problem of a file.

use std::sync::Arc;

use super::error::{Fault, ReadError, Warning};
use super::names;
use crate::puzzle::{equal, notes};
use crate::{Cell, Colour, InvalidPuzzle, Make, Piece, Puzzle, Target, limits};

/// One problem of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Its name in the file, or one made from the file's name.
    pub name: String,
    /// The valid puzzle, or why the problem cannot be solved as it stands.
    pub puzzle: Result<Puzzle, ReadError>,
    /// The number of assemblies that the file stores, if its count was finished.
    pub stored_count: Option<u64>,
    /// What the file holds that has no effect on a count, such as `"stored solutions"`.
    pub skipped: Vec<&'static str>,
    /// What may have been meant otherwise than it was read.
    pub warnings: Vec<Warning>,
    incomplete: Option<Box<Puzzle>>,
}

impl Problem {
    /// The entry of `skipped` if the file says which solutions come apart.
    pub const TAKE_APART_RESULTS: &str = "take-apart results";
    /// The entry if a piece has thin walls.
    pub const WALLS: &str = "the thickness of walls";
    /// The entry if a piece has spare cells.
    pub const SPARE: &str = "the spare cells of blanks";
    /// The entry if the file states a cell, gap or bevel.
    pub const MAKE: &str = "the cell, gap and bevel";

    /// Those of the `skipped` parts that its puzzle does not hold either.
    pub fn dropped(&self) -> impl Iterator<Item = &'static str> {
        let held = [
            "the comment",
            "the colours' RGB values",
            "piece groups",
            "piece weights",
            Self::WALLS,
            Self::SPARE,
            Self::MAKE,
        ];
        self.skipped.iter().copied().filter(move |part| !held.contains(part))
    }

    /// The puzzle even if it lacks its target, as a piece set does, or its pieces.
    ///
    /// # Errors
    /// If the problem has any other fault.
    pub fn into_parts(self) -> Result<Puzzle, ReadError> {
        self.incomplete.map_or(self.puzzle, |parts| Ok(*parts))
    }
}

/// A problem as a reader leaves it: not yet named or checked.
pub(super) struct Draft {
    pub puzzle: Puzzle,
    /// The line on which it starts.
    pub line: Option<usize>,
    /// What the reader found wrong with this problem alone.
    pub fault: Option<Fault>,
    pub stored_count: Option<u64>,
    pub skipped: Vec<&'static str>,
    /// Whether separate pieces of one shape deserve a warning.
    pub note_equal: bool,
    /// The cell, gap and bevel that were stated.
    pub lengths: [Option<f64>; 3],
    /// The size of the cavity, if it was given as one.
    pub cavity: Option<Cell>,
    warnings: Vec<Fault>,
    comments: Vec<String>,
}

impl Draft {
    pub fn new(name: &str, line: Option<usize>) -> Self {
        let puzzle = Puzzle::new(names::tidy(name), Target { cells: Vec::new() }, Vec::new());
        let (fault, stored_count, skipped, lengths, cavity, warnings, comments) =
            Default::default();
        Self {
            puzzle,
            line,
            fault,
            stored_count,
            skipped,
            note_equal: true,
            lengths,
            cavity,
            warnings,
            comments,
        }
    }

    /// Keeps the first few warnings: more would bury the result.
    pub fn warn(&mut self, warning: Fault) {
        if self.warnings.len() < 20 {
            self.warnings.push(warning);
        }
    }

    /// Adds to the problem's comment.
    pub fn comment(&mut self, text: &str) {
        if !text.is_empty() {
            self.comments.push(text.into());
        }
    }

    /// `index` is the problem's place if the file has several.
    pub fn finish(mut self, file: &str, index: Option<usize>) -> Problem {
        let (puzzle, line) = (&mut self.puzzle, self.line);
        if puzzle.name.is_empty() {
            puzzle.name = names::from_file(file, index);
        }
        puzzle.make = puzzle.make.with(self.lengths);
        names::fill_in(&mut puzzle.pieces);
        puzzle.equal_colours_fit &= puzzle.colour_fits.is_empty() && has_coloured_target(puzzle);
        if !self.comments.is_empty() {
            let added = self.comments.iter().map(String::as_str);
            puzzle.notes.comment = notes::joined([&*puzzle.notes.comment].into_iter().chain(added));
        }
        let has = |what: fn(&Piece) -> bool| puzzle.pieces.iter().any(what);
        let extras = [
            (!puzzle.notes.comment.is_empty(), "the comment"),
            (!puzzle.notes.palette.is_empty(), "the colours' RGB values"),
            (has(|piece| !piece.groups.is_empty()), "piece groups"),
            (has(|piece| piece.weight != 1), "piece weights"),
            (has(|piece| piece.wall.is_some()), Problem::WALLS),
            (has(|piece| !piece.spare.is_empty()), Problem::SPARE),
            (puzzle.make != Make::default(), Problem::MAKE),
        ];
        self.skipped.retain(|part| extras.iter().all(|extra| extra.1 != *part));
        self.skipped.extend(extras.iter().filter(|extra| extra.0).map(|extra| extra.1));
        let name = puzzle.name.clone();
        let invalid = |error: InvalidPuzzle| Fault { line, cause: error.to_string() };
        let check = if puzzle.exact_cover.is_some() { Puzzle::validate } else { validate_parts };
        let fault = self.fault.take().or_else(|| check(puzzle).err().map(invalid));
        if fault.is_none() {
            puzzle.merge_unnamed_pieces();
        }
        // Equal pieces without names have just been merged.
        if fault.is_none()
            && self.note_equal
            && puzzle.pieces.iter().any(|it| !it.origin.is_unnamed)
        {
            let causes = Vec::from_iter(equal::warnings(puzzle.grid, &puzzle.pieces));
            causes.into_iter().for_each(|cause| self.warn(Fault { line, cause }));
        }
        let Self { puzzle, stored_count, skipped, warnings, .. } = self;
        let warnings = warnings.into_iter().map(|it| Warning(it.in_file(file))).collect();
        let (puzzle, incomplete) = match (fault, missing_part(&puzzle)) {
            (Some(fault), _) => (Err(fault), None),
            (None, Some(cause)) => (Err(Fault { line, cause: cause.into() }), Some(puzzle.into())),
            (None, None) => (Ok(puzzle), None),
        };
        let puzzle = puzzle.map_err(|fault| fault.in_file(file));
        Problem { name, puzzle, stored_count, skipped, warnings, incomplete }
    }
}

fn missing_part(puzzle: &Puzzle) -> Option<&'static str> {
    match (puzzle.target.cells.is_empty(), puzzle.pieces.is_empty()) {
        _ if puzzle.exact_cover.is_some() => None,
        (true, true) => Some("the problem has no target and no pieces"),
        (true, false) => Some("the problem has pieces but no target"),
        (false, true) => Some("the problem has a target but no pieces"),
        (false, false) => None,
    }
}

/// Checks a puzzle of shapes that may lack its target or its pieces.
pub(super) fn validate_parts(puzzle: &Puzzle) -> Result<(), InvalidPuzzle> {
    puzzle.require_shapes()?;
    if missing_part(puzzle).is_none() {
        return puzzle.validate();
    }
    let mut whole = puzzle.clone();
    let cell = puzzle.grid.unit(Cell::default())[0];
    if whole.target.cells.is_empty() {
        // A set may have more pieces than one puzzle can use.
        whole.target = Target::new([cell]);
        return puzzle.pieces.chunks(limits::PIECES).try_for_each(|some| {
            whole.pieces = some.to_vec();
            whole.validate()
        });
    }
    whole.pieces.push(Piece::new("", [cell]));
    whole.validate()
}

/// The colour rules that can apply to a cell: those between colours that are not neutral.
pub(super) fn colour_rules(puzzle: &Puzzle) -> impl Iterator<Item = (Colour, Colour)> {
    let exists = |colour| (1..=limits::COLOURS).contains(&colour);
    puzzle.colour_rules().into_iter().filter(move |&(a, b)| exists(a) && exists(b))
}

/// The colour rules that text and JSON must state; `None` if equal colours fit, as they assume.
pub(super) fn stated_colour_rules(puzzle: &Puzzle) -> Option<Vec<(Colour, Colour)>> {
    let is_assumed = puzzle.equal_colours_fit || !has_coloured_target(puzzle);
    (!is_assumed || !puzzle.colour_fits.is_empty()).then(|| colour_rules(puzzle).collect())
}

fn has_coloured_target(puzzle: &Puzzle) -> bool {
    puzzle.target.cells.iter().any(|cell| cell.colour > 0)
}

/// The puzzle's comment and those of its pieces, for a format that has room for only one.
pub(super) fn whole_comment(puzzle: &Puzzle) -> Arc<str> {
    let pieces = puzzle.pieces.iter().filter(|piece| !piece.origin.comment.is_empty());
    let pieces = Vec::from_iter(pieces.map(|it| format!("{}: {}", it.name, it.origin.comment)));
    if pieces.is_empty() {
        return Arc::clone(&puzzle.notes.comment);
    }
    notes::joined([&*puzzle.notes.comment].into_iter().chain(pieces.iter().map(String::as_str)))
}
