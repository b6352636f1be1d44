//! Makes a puzzle of one JSON object.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::form::{CopiesForm, Entry, FreedomForm, GroupForm, PieceForm, Pieces, PuzzleForm, Word};
use super::{VERSION, records};
use crate::format::budget::Budget;
use crate::format::choose::{choose, common_pieces};
use crate::format::error::{Fault, ReadError, excerpt};
use crate::format::markup::text_or_xml;
use crate::format::problem::{Draft, Problem};
use crate::format::{Copies, names, parse_box};
use crate::{Grid, Group, Piece, Puzzle, Target, TargetCell, Wall, limits};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Gives the problems of a name or a path that a record mentions.
pub type Open = fn(&str) -> Result<Vec<Problem>, ReadError>;

/// The sets of pieces that are kept, so that a set is not made again for each record.
const KEPT_SETS: usize = 16;

pub(in crate::format) struct Reader {
    open: Open,
    sets: HashMap<String, Puzzle>,
}

impl Reader {
    pub fn new(open: Open) -> Self {
        Self { open, sets: HashMap::new() }
    }

    /// The record `text`, which starts on `line`.
    pub fn draft(&mut self, text: &str, line: usize) -> Draft {
        let mut draft = Draft::new("", Some(line));
        let filled = match parse(text) {
            _ if text.starts_with('[') => Err(Fault::at(line, "expected an object, not a list")),
            Ok(form) => self.fill(&mut draft, form).map_err(|it| Fault::at(line, it.to_string())),
            Err(error) => Err(records::fault(&error, text, line)),
        };
        if let Err(fault) = filled {
            draft.fault = Some(Fault { cause: names::printable(&fault.cause), ..fault });
            // The problem keeps its name whenever that can be read.
            let value = serde_json::from_str::<Value>(text).unwrap_or_default();
            let name = Word::deserialize(&value["name"]).map(Word::into_text);
            draft.puzzle.name = names::printable(&name.unwrap_or_default());
        }
        draft
    }

    /// Without a name of its own, the puzzle is named after what the record mentions.
    pub(super) fn fill(&mut self, draft: &mut Draft, form: PuzzleForm) -> Result<()> {
        // Pieces from elsewhere bring their own warnings.
        draft.note_equal = false;
        let version = form.version.unwrap_or(VERSION);
        if !(1..=VERSION).contains(&version) {
            return Err(format!("this is version {version}; quader reads 1 to {VERSION}").into());
        }
        self.start(draft, form.puzzle, form.problem, form.text, version)?;
        // Once it is named, or has a shape on it, the grid cannot change.
        let has_target = !draft.puzzle.target.cells.is_empty();
        let mut grid = (has_target || !draft.puzzle.pieces.is_empty()).then_some(draft.puzzle.grid);
        if let Some(name) = form.grid {
            let unknown = |cause| format!("{} is no grid; {cause}", excerpt(&name));
            agree(&mut grid, name.trim().parse().map_err(unknown)?)?;
        }
        if let Some(pieces) = form.pieces {
            if let (Pieces::Set(set), "", None) = (&pieces, &*draft.puzzle.name, &form.target) {
                draft.puzzle.name = names::printable(set);
            }
            let pieces = self.pieces(draft, pieces, &mut grid, version)?;
            let set = Puzzle::new("", Target { cells: Vec::new() }, pieces).on(draft.puzzle.grid);
            let keeps_target = version > 1 && form.cuboid.is_none() && form.target.is_none();
            draft.puzzle.replace_pieces(&set, keeps_target)?;
        }
        let puzzle = &mut draft.puzzle;
        puzzle.grid = grid.unwrap_or_default();
        puzzle.restyle_pieces(
            form.copies.as_ref().map(copies).transpose()?,
            form.freedom.map(|it| it.0),
        );
        match (form.cuboid, form.target) {
            (Some(_), Some(_)) => return Err("give \"box\" or \"target\", not both".into()),
            (Some(size), None) => {
                let size = size.into_text();
                puzzle.target = parse_box(&size)?.on(puzzle.grid);
                if !puzzle.name.is_empty() {
                    puzzle.name = format!("{} {size}", puzzle.name);
                }
            }
            (None, Some(shape)) => {
                let cells = shape.cells(puzzle.grid, version);
                puzzle.target.cells = cells.map_err(|cause| format!("the target: {cause}"))?;
                puzzle.equal_colours_fit = version > 1;
            }
            (None, None) => {}
        }
        puzzle.target.cells.iter_mut().for_each(|it| it.optional |= form.optional == Some(true));
        if let Some(wrap) = form.wrap {
            puzzle.wrap = wrap.parse().map_err(|cause| format!("\"wrap\": {cause}"))?;
        }
        puzzle.make = puzzle.make.with([form.cell, form.gap, form.bevel]);
        puzzle.max_holes = form.holes.or(puzzle.max_holes);
        puzzle.equal_colours_fit &= form.colour_fits.is_none();
        for (piece, target) in form.colour_fits.into_iter().flatten() {
            if ![piece, target].iter().all(|colour| (1..=limits::COLOURS).contains(colour)) {
                return Err(
                    format!("\"colour_fits\" takes colours from 1 to {}", limits::COLOURS).into()
                );
            }
            puzzle.colour_fits.insert((piece, target));
        }
        if let Some(cells) = form.leave {
            *puzzle = puzzle.clone().leaving(&cells.into_text())?;
        }
        let notes = &mut puzzle.notes;
        notes.comment = form.comment.map_or(notes.comment.clone(), Into::into);
        notes.palette = form.palette.map_or(notes.palette.clone(), Into::into);
        notes.popup = form.popup.unwrap_or(notes.popup);
        if let Some(name) = form.name {
            puzzle.name = names::printable(&name.into_text());
        }
        Ok(())
    }

    /// Starts from the puzzle that the record names or holds as text, if it does.
    fn start(
        &self,
        draft: &mut Draft,
        path: Option<String>,
        problem: Option<Word>,
        text: Option<String>,
        version: u32,
    ) -> Result<()> {
        let is_text = text.is_some();
        let problem = match (path, problem.map(Word::into_text), text) {
            (Some(_), _, Some(_)) => return Err("give \"puzzle\" or \"text\", not both".into()),
            (None, Some(_), _) => return Err("\"problem\" needs \"puzzle\"".into()),
            (None, None, None) => return Ok(()),
            (Some(path), wanted, None) => {
                choose((self.open)(&path)?, wanted.as_deref(), &path, "\"problem\"")?
            }
            (None, None, Some(text)) => {
                let all = text_or_xml(&text, version).map_err(|fault| fault.in_file("text"))?;
                let several = |_| "\"text\" has several problems; give each its own line";
                <[Draft; 1]>::try_from(all)
                    .map(|[one]| one.finish("text", None))
                    .map_err(several)?
            }
        };
        pass_on_warnings(&problem, draft);
        draft.skipped.clone_from(&problem.skipped);
        draft.puzzle = problem.into_parts()?;
        if is_text && draft.puzzle.name == "text" {
            draft.puzzle.name.clear();
        }
        Ok(())
    }

    fn pieces(
        &mut self,
        draft: &mut Draft,
        pieces: Pieces,
        grid: &mut Option<Grid>,
        version: u32,
    ) -> Result<Vec<Piece>> {
        let entries = match pieces {
            Pieces::Set(set) => vec![Entry(PieceForm { set: Some(set), ..PieceForm::default() })],
            Pieces::List(entries) => {
                draft.note_equal = true;
                entries
            }
        };
        let (mut all, mut budget) = (Vec::new(), Budget::default());
        for (number, Entry(form)) in (1_u32..).zip(entries) {
            let name = form.name.map(|name| names::tidy(&name.into_text()));
            let label = name.clone().unwrap_or_else(|| number.to_string());
            let named = |cells| {
                let piece = piece(label.clone(), cells).map(|mut piece| {
                    piece.origin.is_unnamed = !form.named.unwrap_or(name.is_some() || version == 1);
                    piece
                });
                vec![piece]
            };
            let pieces = match (form.set, form.cuboid, form.cells) {
                (Some(row), None, None) if row.starts_with('#') || row.starts_with(".#") => {
                    let row = excerpt(&row);
                    return Err(format!(
                        "{row} may be a whole piece or one of its rows; \
                         give each piece as a list of rows, as in [[\"##\", \"#.\"]]"
                    ).into());
                }
                (Some(set), None, None) if name.is_none() => {
                    let set = self.set(&set, draft)?;
                    agree(grid, set.grid)?;
                    set.pieces.iter().cloned().map(Ok).collect()
                }
                (None, Some(size), None) => {
                    named(parse_box(&size.into_text())?.on(*grid.get_or_insert_default()).cells)
                }
                (None, None, Some(cells)) => {
                    let cells = cells.cells(grid.unwrap_or_default(), version);
                    named(cells.map_err(|cause| format!("piece {label}: {cause}"))?)
                }
                _ => return Err(format!("piece {number} needs just one of \"cells\", \"box\" and a \"set\" without a name").into()),
            };
            for piece in pieces {
                let mut piece = piece?;
                change(&mut piece, form.copies.as_ref(), form.freedom)?;
                piece.weight = form.weight.unwrap_or(piece.weight);
                piece.wall = form.wall.map(Wall::new).transpose()?.or(piece.wall);
                piece.spare.extend(&form.spare);
                piece.origin.comment =
                    form.comment.as_deref().map_or(piece.origin.comment, Into::into);
                piece.groups.extend(form.groups.iter().map(group).collect::<Result<Vec<_>>>()?);
                budget.charge(piece.cells.len())?;
                all.push(piece);
            }
        }
        Ok(all)
    }

    fn set(&mut self, name: &str, draft: &mut Draft) -> Result<&Puzzle> {
        if !self.sets.contains_key(name) {
            if self.sets.len() == KEPT_SETS {
                self.sets.clear();
            }
            let problems = (self.open)(name)?;
            problems.iter().take(1).for_each(|problem| pass_on_warnings(problem, draft));
            self.sets.insert(name.into(), common_pieces(problems, name)?);
        }
        Ok(&self.sets[name])
    }
}

pub(super) fn parse(text: &str) -> serde_json::Result<PuzzleForm> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&records::with_whole_numbers(text)))
}

fn pass_on_warnings(problem: &Problem, draft: &mut Draft) {
    for warning in &problem.warnings {
        draft.warn(Fault { line: draft.line, cause: warning.to_string() });
    }
}

fn agree(known: &mut Option<Grid>, grid: Grid) -> Result<()> {
    match *known.get_or_insert(grid) {
        known if known.includes(grid) => Ok(()),
        known => Err(format!("the puzzle is on the grid of {known}, not of {grid}").into()),
    }
}

fn piece(name: String, cells: Vec<TargetCell>) -> Result<Piece> {
    if cells.iter().any(|cell| cell.optional) {
        return Err(format!("piece {name} has an optional cell, but only a target can").into());
    }
    Ok(Piece::drawn(name, &cells))
}

fn change(
    piece: &mut Piece,
    wanted: Option<&CopiesForm>,
    freedom: Option<FreedomForm>,
) -> Result<()> {
    if let Some(form) = wanted {
        *piece = copies(form)?.apply(piece.clone());
    }
    piece.freedom = freedom.map_or(piece.freedom, |form| form.0);
    Ok(())
}

fn copies(form: &CopiesForm) -> Result<Copies> {
    Ok(match form {
        CopiesForm::Exactly(copies) => copies.to_string().parse(),
        CopiesForm::Range(min, max) => format!("{min}-{max}").parse(),
        CopiesForm::Text(text) => text.trim().parse(),
    }?)
}

fn group(form: &GroupForm) -> Result<Group> {
    match *form {
        GroupForm::All(0) | GroupForm::Some(0, _) => Err("groups are numbered from 1".into()),
        GroupForm::All(id) => Ok(Group::new(id, None)),
        GroupForm::Some(id, copies) => Ok(Group::new(id, Some(copies))),
    }
}
