//! Reads an `.xmpuzzle` so that each problem means what it means to BurrTools.

use std::collections::BTreeSet;

use super::space::GRIDS;
use super::xml::{Element, Xml};
use super::{FINISHED, NONE, TARGET, volume_varies, voxel};
use crate::format::budget::Budget;
use crate::format::error::{Fault, excerpt};
use crate::format::names;
use crate::format::problem::{Draft, Problem};
use crate::puzzle::{Group, Notes, notes};
use crate::{Colour, Grid, Piece, Puzzle, TargetCell, limits};

pub(in crate::format) fn read(text: &str) -> Result<Vec<Draft>, Fault> {
    let mut xml = Xml::new(text);
    let root = xml.root()?.ok_or_else(|| Fault::whole("the XML has no <puzzle> element"))?;
    if root.name() != "puzzle" {
        let name = excerpt(root.name());
        return Err(root.fault(format!("this is XML, but it starts with {name}, not <puzzle>")));
    }
    // Version 3 adds turns to the stored moves, which are not read.
    if let Some(version @ (0 | 4..)) = root.number::<u32>("version")? {
        return Err(root.fault(format!("the file has version {version}; quader reads 1 to 3")));
    }
    let mut file = File::default();
    while let Some(section) = xml.child(&root)? {
        file.read_section(&mut xml, &section)?;
    }
    if let Some(second) = xml.root()? {
        return Err(second.fault("another element follows </puzzle>; were two files joined?"));
    }
    let comments = xml.comments.iter().map(|comment| comment.trim());
    file.notes.comment = notes::joined([&*file.notes.comment].into_iter().chain(comments));
    let mut drafts = file.into_drafts()?;
    if root.has("rotationPlay") || root.has("rotationBevel") {
        drafts.iter_mut().for_each(|draft| draft.skipped.push("the settings for turns"));
    }
    Ok(drafts)
}

#[derive(Default)]
struct File {
    grid: Grid,
    notes: Notes,
    shapes: Vec<Shape>,
    problems: Vec<StoredProblem>,
    budget: Budget,
}

struct Shape {
    name: String,
    line: usize,
    /// `None` if there are too many, which matters only to a problem that uses the shape.
    cells: Option<Vec<TargetCell>>,
    weight: i32,
    used: bool,
}

/// A problem whose shapes are still numbers.
struct StoredProblem {
    draft: Draft,
    parts: Vec<Usage>,
    target: Option<usize>,
}

struct Usage {
    shape: usize,
    min: u32,
    max: u32,
    groups: Vec<Group>,
    line: usize,
}

impl File {
    fn read_section(&mut self, xml: &mut Xml, section: &Element) -> Result<(), Fault> {
        match section.name() {
            "gridType" => self.read_grid(section)?,
            "colors" => self.notes.palette = read_palette(xml, section)?.into(),
            "comment" => {
                let text = String::from_utf8_lossy(&xml.content(section)?).replace("\r\n", "\n");
                if !text.trim().is_empty() {
                    (self.notes.comment, self.notes.popup) = (text.into(), section.has("popup"));
                }
            }
            "shapes" => {
                while let Some(element) = xml.named(section, "voxel")? {
                    let shape = read_shape(self.grid, xml, &element, self.shapes.len())?;
                    let cells = shape.cells.as_ref().map_or(0, Vec::len);
                    self.budget.charge(cells).map_err(|cause| element.fault(cause))?;
                    self.shapes.push(shape);
                }
            }
            "problems" => {
                while let Some(element) = xml.named(section, "problem")? {
                    self.budget.charge(0).map_err(|cause| element.fault(cause))?;
                    self.problems.push(read_problem(xml, &element)?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_grid(&mut self, element: &Element) -> Result<(), Fault> {
        let number = element.number::<usize>("type")?.unwrap_or(0);
        let unknown = || element.fault(format!("the puzzle is on a grid of unknown type {number}"));
        let grid = *GRIDS.get(number).ok_or_else(unknown)?;
        if grid != self.grid && !self.shapes.is_empty() {
            return Err(element.fault("<gridType> must come before the shapes"));
        }
        self.grid = grid;
        Ok(())
    }

    fn into_drafts(mut self) -> Result<Vec<Draft>, Fault> {
        if self.problems.is_empty() {
            self.problems.push(self.all_shapes_as_pieces()?);
        }
        let mut drafts = Vec::new();
        for StoredProblem { mut draft, parts, target } in std::mem::take(&mut self.problems) {
            let line = draft.line;
            let over = |cause| Fault { line, cause };
            for id in parts.iter().map(|part| part.shape).chain(target) {
                let cells = self.shapes.get(id).and_then(|shape| shape.cells.as_ref());
                self.budget.charge(cells.map_or(0, Vec::len)).map_err(over)?;
            }
            draft.puzzle.grid = self.grid;
            draft.fault = self.fill(&mut draft, parts, target).err();
            // BurrTools, too, tells equal entries apart.
            (draft.puzzle.notes, draft.note_equal) = (self.notes.clone(), false);
            // A few cells can imply thousands of colour rules.
            self.budget.charge_cells(draft.puzzle.colour_fits.len()).map_err(over)?;
            drafts.push(draft);
        }
        if self.shapes.iter().any(|shape| !shape.used) {
            drafts.iter_mut().for_each(|draft| draft.skipped.push("unused shapes"));
        }
        Ok(drafts)
    }

    /// A file without problems is a piece set.
    fn all_shapes_as_pieces(&self) -> Result<StoredProblem, Fault> {
        let is_solid = |cells: &Vec<TargetCell>| cells.iter().any(|cell| !cell.optional);
        let parts: Vec<_> = (self.shapes.iter().enumerate())
            .filter(|(_, shape)| shape.cells.as_ref().is_none_or(is_solid))
            .map(|(id, shape)| Usage {
                shape: id,
                min: 1,
                max: 1,
                groups: Vec::new(),
                line: shape.line,
            })
            .collect();
        if parts.is_empty() {
            return Err(Fault::whole("the file has no problems and no shapes with cells"));
        }
        Ok(StoredProblem { draft: Draft::new("", None), parts, target: None })
    }

    fn fill(
        &mut self,
        draft: &mut Draft,
        parts: Vec<Usage>,
        id: Option<usize>,
    ) -> Result<(), Fault> {
        // A target that is out of range means that none was chosen.
        if let Some(shape) = id.and_then(|id| self.shapes.get_mut(id)) {
            draft.puzzle.target.cells = shape.use_cells()?.to_vec();
            let is_named = !["", TARGET].contains(&&*shape.name);
            draft.skipped.extend(is_named.then_some("the target's name"));
        }
        for Usage { shape: id, min, max, groups, line } in parts {
            let missing =
                || Fault::at(line, format!("the problem uses shape {id}, which is missing"));
            let shape = self.shapes.get_mut(id).ok_or_else(missing)?;
            if (min, max) == (0, 0) {
                let cause =
                    format!("shape {id} has no copies and is left out; BurrTools may use one");
                draft.warn(Fault::at(line, cause));
                continue;
            }
            let mut cells = shape.use_cells()?.to_vec();
            cells.retain(|cell| !cell.optional);
            if cells.len() < shape.use_cells()?.len() {
                let cause = format!(
                    "shape {id} is a piece with variable cells (`+`), which take no space here; \
                     BurrTools may count otherwise"
                );
                draft.warn(Fault::at(shape.line, cause));
            }
            if !cells.is_empty() {
                let piece = Piece::drawn(&shape.name, &cells).copies(min, max);
                draft.puzzle.pieces.push(Piece { groups, weight: shape.weight, ..piece });
            } else if min > 0 {
                return Err(Fault::at(line, format!("shape {id} is a piece but has no cells")));
            }
        }
        let puzzle = &mut draft.puzzle;
        if !volume_varies(&puzzle.pieces) {
            puzzle.max_holes = None;
        }
        if self.notes.palette.is_empty() {
            puzzle.colour_fits = every_pair(puzzle);
        }
        Ok(())
    }
}

impl Shape {
    fn use_cells(&mut self) -> Result<&[TargetCell], Fault> {
        self.used = true;
        let cause = || format!("the shape has too many cells; the limit is {}", limits::CELLS);
        self.cells.as_deref().ok_or_else(|| Fault::at(self.line, cause()))
    }
}

/// With no colours declared everything fits, yet the cells' numbers still break symmetries.
fn every_pair(puzzle: &Puzzle) -> BTreeSet<(Colour, Colour)> {
    let piece_cells = puzzle.pieces.iter().flat_map(|piece| &piece.cells);
    let pieces: BTreeSet<_> = piece_cells.map(|cell| cell.colour).collect();
    let target: BTreeSet<_> = puzzle.target.cells.iter().map(|cell| cell.colour).collect();
    pieces.range(1..).flat_map(|&a| target.range(1..).map(move |&b| (a, b))).collect()
}

fn read_shape(grid: Grid, xml: &mut Xml, element: &Element, id: usize) -> Result<Shape, Fault> {
    let size = [element.required("x")?, element.required("y")?, element.required("z")?];
    if let Some(kind @ 1..) = element.number::<u32>("type")? {
        return Err(element.fault(format!("shape {id} has the unknown type {kind}")));
    }
    let cells = voxel::decode(grid, &xml.content(element)?, size)
        .map_err(|cause| element.fault(format!("shape {id} {cause}")))?;
    let name = names::tidy(&element.text("name")?);
    let weight = element.text("weight")?.trim().parse().unwrap_or(1);
    Ok(Shape { name, line: element.line, cells, weight, used: false })
}

fn read_palette(xml: &mut Xml, colours: &Element) -> Result<Vec<[u8; 3]>, Fault> {
    let mut palette = Vec::new();
    while let Some(colour) = xml.named(colours, "color")? {
        // A bad value costs a shade, not the puzzle.
        let value = |key| colour.number(key).ok().flatten().unwrap_or(0);
        palette.push(["red", "green", "blue"].map(value));
    }
    palette.truncate(limits::COLOURS.into());
    Ok(palette)
}

fn read_problem(xml: &mut Xml, problem: &Element) -> Result<StoredProblem, Fault> {
    let mut draft = Draft::new(&problem.text("name")?, Some(problem.line));
    // A negative number is "none" as a signed integer prints it.
    let holes = problem.number::<i64>("maxHoles")?.and_then(|holes| u32::try_from(holes).ok());
    draft.puzzle.max_holes = holes.filter(|&holes| holes != NONE);
    if problem.number("state")? == Some(FINISHED) {
        draft.stored_count = problem.text("assemblies")?.parse().ok();
    }
    let mut has_moves = problem.text("solutions")?.parse().is_ok_and(|apart: u64| apart > 0);
    let (mut parts, mut target) = (Vec::new(), None);
    let mut has_solutions = false;
    while let Some(section) = xml.child(problem)? {
        match section.name() {
            "shapes" => {
                while let Some(element) = xml.named(&section, "shape")? {
                    parts.push(read_part(xml, &element)?);
                }
            }
            "result" => target = usize::try_from(section.required::<i64>("id")?).ok(),
            "bitmap" => {
                while let Some(pair) = xml.named(&section, "pair")? {
                    let colours: [u32; 2] = [pair.required("piece")?, pair.required("result")?];
                    if colours.iter().all(|&colour| colour < limits::COLOURS.into()) {
                        // Pairs count their colours from 0, cells from 1.
                        draft.puzzle.colour_fits.insert(colours.map(|c| c as Colour + 1).into());
                    }
                }
            }
            "solutions" => {
                if let Some(first) = xml.named(&section, "solution")? {
                    has_solutions = true;
                    while let Some(part) = xml.child(&first)? {
                        has_moves |= part.name().starts_with("separation");
                    }
                }
            }
            _ => {}
        }
    }
    draft.skipped.extend(draft.stored_count.map(|_| "stored counts"));
    draft.skipped.extend(has_solutions.then_some("stored solutions"));
    draft.skipped.extend(has_moves.then_some(Problem::TAKE_APART_RESULTS));
    Ok(StoredProblem { draft, parts, target })
}

fn read_part(xml: &mut Xml, element: &Element) -> Result<Usage, Fault> {
    let (min, max) = match element.number("count")? {
        Some(count) => (count, count),
        None => element.number("min")?.zip(element.number("max")?).unwrap_or((1, 1)),
    };
    let mut groups = Vec::from_iter(element.number("group")?.map(|id| Group::new(id, None)));
    while let Some(group) = xml.named(element, "group")? {
        groups.push(Group::new(group.number("group")?.unwrap_or(0), group.number("count")?));
    }
    groups.retain(|group| group.id > 0);
    Ok(Usage { shape: element.required("id")?, min, max, groups, line: element.line })
}
