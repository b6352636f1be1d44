//! Writes puzzles as an `.xmpuzzle`.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use quick_xml::escape::escape;

use super::space::{GRIDS, margin, stored_grid, to_file};
use super::{NONE, TARGET, volume_varies, voxel};
use crate::format::problem::{colour_rules, validate_parts, whole_comment};
use crate::format::{WriteError, names};
use crate::grid::{Bounds, Grid};
use crate::{Cell, Freedom, Piece, Puzzle, TargetCell, limits};

/// BurrTools reads shape numbers, copies and groups into 16 bits.
const MOST: u32 = u16::MAX as u32;

/// Writes `puzzles` as one gzipped `.xmpuzzle`. A puzzle may lack its target or its pieces.
///
/// # Errors
/// Before anything is written: if a puzzle is malformed, or has a rule that the format lacks and
/// that can change the count. Later, if `out` fails.
pub fn write_xmpuzzle(out: impl Write, puzzles: &[Puzzle]) -> Result<(), WriteError> {
    Ok(Document::new(puzzles)?.write(out, r#"state="0""#, |_| Ok(()))?)
}

/// A rule of `puzzle` that the format lacks and that makes a difference.
fn lost_rule(puzzle: &Puzzle) -> Option<String> {
    let first = |freedom, what| {
        let mut pieces = puzzle.pieces.iter().filter(|piece| piece.freedom == freedom);
        let is_idle = |piece| freedom == Freedom::Fixed && puzzle.pins_itself(piece);
        let piece =
            pieces.find(|&piece| differs_from_rotating(puzzle.grid, piece) && !is_idle(piece))?;
        Some(format!("the rule that piece {} {what}", piece.name))
    };
    let volume: u64 =
        puzzle.pieces.iter().map(|piece| piece.cells.len() as u64 * u64::from(piece.max)).sum();
    let holes = (puzzle.target.cells.len() as u64).saturating_sub(volume);
    let binds = |most: &u32| !volume_varies(&puzzle.pieces) && holes > u64::from(*most);
    let rules = [
        puzzle.wrap.is_some().then(|| "a target that wraps".into()),
        first(Freedom::Mirror, "may be mirrored"),
        first(Freedom::OneSided, "is one-sided"),
        first(Freedom::Fixed, "is fixed in place, where it could also lie otherwise"),
        first(Freedom::NoTurn, "may not turn"),
        (puzzle.max_holes.filter(binds))
            .map(|most| format!("a limit of {most} holes when the pieces always leave {holes}")),
    ];
    rules.into_iter().flatten().next()
}

/// Whether `piece` can lie in more or fewer ways than one that rotates, as all of BurrTools' do.
fn differs_from_rotating(grid: Grid, piece: &Piece) -> bool {
    let ways = |freedom: Freedom| {
        let flat = piece.freedom == Freedom::OneSided;
        let mut all = grid.orientations(&piece.shape(), freedom.turns(grid));
        all.retain(|way| !flat || Bounds::of(way.cells.iter().map(|cell| cell.0)).size().z == 1);
        all.len()
    };
    piece.freedom == Freedom::Fixed || ways(piece.freedom) != ways(Freedom::Rotate)
}

/// `puzzle` with free numbers for the groups whose own are too large, if there are enough.
fn with_small_groups(mut puzzle: Puzzle) -> Option<Puzzle> {
    let groups = Vec::from_iter(puzzle.pieces.iter_mut().flat_map(|piece| &mut piece.groups));
    let ids: BTreeSet<_> = groups.iter().map(|group| group.id).collect();
    let free = (1..=MOST).filter(|id| !ids.contains(id));
    let new: HashMap<_, _> = ids.range(MOST + 1..).zip(free).collect();
    for group in groups.into_iter().filter(|group| group.id > MOST) {
        group.id = *new.get(&group.id)?;
    }
    Some(puzzle)
}

/// A shape as it is stored: in the file's grid and axes, sorted and cropped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    name: String,
    cells: Vec<TargetCell>,
    size: Cell,
    weight: i32,
}

impl Shape {
    fn new(grid: Grid, name: &str, weight: i32, mut cells: Vec<TargetCell>) -> Self {
        cells.iter_mut().for_each(|cell| cell.at = to_file(grid, cell.at));
        let margin = margin(stored_grid(grid), cells.iter().map(|cell| cell.at));
        cells.iter_mut().for_each(|cell| cell.at = cell.at - margin);
        cells.sort_unstable();
        let size = Bounds::of(cells.iter().map(|cell| cell.at)).high + Cell::new(1, 1, 1);
        Self { name: names::tidy(name), cells, size, weight }
    }
}

/// The position that stored solutions place, in a cropped shape that starts with the cell `first`.
pub(super) fn hotspot(grid: Grid, first: Cell) -> Cell {
    if grid == Grid::Spheres { first } else { Cell::default() }
}

/// Valid puzzles with their shapes numbered, known to fit the format.
pub(super) struct Document {
    grid: Grid,
    shapes: Vec<Shape>,
    /// Each puzzle with the shapes of its pieces and of its target.
    problems: Vec<(Puzzle, Vec<u32>, u32)>,
}

impl Document {
    pub fn new(puzzles: &[Puzzle]) -> Result<Self, WriteError> {
        let too_much =
            |what| Err(WriteError::CannotHold(format!("an .xmpuzzle cannot hold {what}")));
        let own = puzzles.first().map_or(Grid::Cubes, |puzzle| puzzle.grid);
        let grid = stored_grid(own);
        if let Some(other) = puzzles.iter().find(|puzzle| stored_grid(puzzle.grid) != grid) {
            return too_much(format!("both {own} and {}; write them one by one", other.grid));
        }
        let mut shapes = Vec::new();
        // Problems share their shapes, but BurrTools lists a shape only once in each.
        let mut ids = HashMap::new();
        let mut problems = Vec::new();
        for puzzle in puzzles {
            validate_parts(puzzle)?;
            if let Some(rule) = lost_rule(puzzle) {
                let name = &puzzle.name;
                return Err(WriteError::CannotHold(format!(
                    "{name}: an .xmpuzzle cannot hold {rule}, and the count could change without it"
                )));
            }
            let Some(stored) = with_small_groups(puzzle.clone()) else {
                return too_much(format!("more than {MOST} groups"));
            };
            let mut uses = HashMap::new();
            let mut id = |shape: Shape| {
                let nth = *uses.entry(shape.clone()).and_modify(|nth| *nth += 1).or_insert(0_u32);
                *ids.entry((shape, nth)).or_insert_with_key(|(shape, _)| {
                    shapes.push(shape.clone());
                    shapes.len() as u32 - 1
                })
            };
            let mut pieces = Vec::new();
            for piece in &puzzle.pieces {
                if piece.max > MOST {
                    return too_much(format!("more than {MOST} copies of piece {}", piece.name));
                }
                pieces.push(id(Shape::new(
                    puzzle.grid,
                    &piece.name,
                    piece.weight,
                    piece.drawing(),
                )));
            }
            let cells = puzzle.target.cells.clone();
            let target =
                if cells.is_empty() { NONE } else { id(Shape::new(puzzle.grid, TARGET, 1, cells)) };
            problems.push((stored, pieces, target));
        }
        if shapes.len() > MOST as usize {
            return too_much(format!("more than {MOST} shapes"));
        }
        let volume = |shape: &Shape| shape.size.axes().map(i128::from).iter().product::<i128>();
        let is_long =
            |shape: &Shape| shape.size.axes().iter().any(|it| it - 1 > limits::COORDINATE);
        let volume: i128 = shapes.iter().map(volume).sum();
        if volume > limits::FILE_BYTES as i128 || shapes.iter().any(is_long) {
            return too_much("cells so far apart, as it stores the space between them".into());
        }
        Ok(Self { grid, shapes, problems })
    }

    /// Each problem gets the attributes `state`, and ends with what `solutions` writes.
    pub fn write(
        &self,
        out: impl Write,
        state: &str,
        mut solutions: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(GzEncoder::new(out, Compression::default()));
        writeln!(out, "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">")?;
        let number = GRIDS.iter().take_while(|&&grid| grid != self.grid).count();
        writeln!(out, r#" <gridType type="{number}"/>"#)?;
        self.write_colours(&mut out)?;
        writeln!(out, " <shapes>")?;
        for Shape { name, cells, size, weight } in &self.shapes {
            let (Cell { x, y, z }, name) = (size, escape(name));
            write!(out, r#"  <voxel x="{x}" y="{y}" z="{z}" name="{name}""#)?;
            let spot = hotspot(self.grid, cells[0].at);
            if spot != Cell::default() {
                write!(out, r#" hx="{}" hy="{}" hz="{}""#, spot.x, spot.y, spot.z)?;
            }
            if *weight != 1 {
                write!(out, r#" weight="{weight}""#)?;
            }
            write!(out, r#" type="0">"#)?;
            voxel::encode(&mut out, cells, *size)?;
            writeln!(out, "</voxel>")?;
        }
        writeln!(out, " </shapes>\n <problems>")?;
        for (puzzle, pieces, target) in &self.problems {
            write!(out, r#"  <problem name="{}" {state}"#, escape(names::tidy(&puzzle.name)))?;
            if let Some(holes) = puzzle.max_holes {
                write!(out, r#" maxHoles="{holes}""#)?;
            }
            writeln!(out, ">\n   <shapes>")?;
            for (piece, id) in puzzle.pieces.iter().zip(pieces) {
                let most = if *target == NONE { piece.max } else { piece.most_in(&puzzle.target) };
                write_entry(&mut out, piece, *id, most)?;
            }
            writeln!(out, "   </shapes>\n   <result id=\"{target}\"/>\n   <bitmap>")?;
            for (piece, target) in colour_rules(puzzle) {
                writeln!(out, r#"    <pair piece="{}" result="{}"/>"#, piece - 1, target - 1)?;
            }
            writeln!(out, "   </bitmap>")?;
            solutions(&mut out)?;
            writeln!(out, "  </problem>")?;
        }
        writeln!(out, " </problems>")?;
        self.write_comment(&mut out)?;
        writeln!(out, "</puzzle>")?;
        out.into_inner()?.finish()?.flush()
    }

    /// The file has one comment, so the problems' different ones are joined.
    fn write_comment(&self, out: &mut impl Write) -> io::Result<()> {
        let notes = self.problems.iter().map(|(puzzle, ..)| &puzzle.notes);
        let mut comments = Vec::from_iter(self.problems.iter().map(|it| whole_comment(&it.0)));
        comments.retain(|comment| !comment.is_empty());
        comments.dedup_by(|a, b| Arc::ptr_eq(a, b) || a == b);
        let is_forbidden = |c| names::is_unprintable(c) && !matches!(c, '\n' | '\t');
        let text = comments.join("\n\n").replace(is_forbidden, " ");
        let popup = if notes.clone().any(|notes| notes.popup) { r#" popup="""# } else { "" };
        writeln!(out, " <comment{popup}>{}</comment>", escape(text))
    }

    /// Declares the palette, and each further colour up to the highest in use with a hue of its own.
    fn write_colours(&self, out: &mut impl Write) -> io::Result<()> {
        let in_cells = self.shapes.iter().flat_map(|shape| &shape.cells).map(|cell| cell.colour);
        let in_rules = self.problems.iter().flat_map(|(puzzle, ..)| colour_rules(puzzle));
        let highest = in_cells.chain(in_rules.map(|(a, b)| a.max(b))).max().unwrap_or(0);
        writeln!(out, " <colors>")?;
        let palettes = self.problems.iter().map(|(puzzle, ..)| &*puzzle.notes.palette);
        let palette = palettes.max_by_key(|palette| palette.len()).unwrap_or_default();
        for colour in 1..=highest.max(palette.len().min(limits::COLOURS.into()) as u8) {
            // Two bits for each channel, spread so that the first colours differ most.
            let hue =
                [0, 1, 2].map(|bit| (colour >> bit & 1) * 170 + (colour >> (bit + 3) & 1) * 85);
            let [red, green, blue] = *palette.get(usize::from(colour) - 1).unwrap_or(&hue);
            writeln!(out, r#"  <color red="{red}" green="{green}" blue="{blue}"/>"#)?;
        }
        writeln!(out, " </colors>")
    }
}

/// One entry of a problem, for up to `max` copies of `piece`, whose shape is number `id`.
fn write_entry(out: &mut impl Write, piece: &Piece, id: u32, max: u32) -> io::Result<()> {
    match piece.min {
        // BurrTools takes `count="0"` for one copy.
        _ if max == 0 => return Ok(()),
        min if min < max => write!(out, r#"    <shape id="{id}" min="{min}" max="{max}""#)?,
        count => write!(out, r#"    <shape id="{id}" count="{count}""#)?,
    }
    match piece.groups[..] {
        [] => writeln!(out, "/>"),
        [only] if only.copies.is_none() => writeln!(out, r#" group="{}"/>"#, only.id),
        _ => {
            write!(out, ">")?;
            for group in &piece.groups {
                let (id, count) = (group.id, group.copies.map_or(max, |it| it.min(MOST)));
                write!(out, r#"<group group="{id}" count="{count}"/>"#)?;
            }
            writeln!(out, "</shape>")
        }
    }
}
