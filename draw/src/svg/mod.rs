//! A printable sheet of solutions, or of a puzzle without its solution.

mod camera;
mod paper;
mod surface;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Write};

use camera::{Point, View};
pub use paper::escaped;
use paper::{GAP, HEADING, MARGIN, NOTE, Paper, Rows, TITLE, Tile};
use quader_model::proof::Proof;
use quader_model::{Grid, Packing, Puzzle, Solution};

use crate::palette::Rgb;
use crate::solid::Block;
use crate::subject::{Body, Heading, Look, Subject};
use crate::vector::Vector;
use crate::{instructions, labels, moves};

/// The room for the assembled packing, left of its layers.
const ASSEMBLED: Point = [270.0, 340.0];
const LARGEST_CELL: f64 = 52.0;
/// The smallest cell whose letter can be read in print.
const SMALLEST_CELL: f64 = 14.0;
const EMPTY_CELL: Rgb = Rgb([244, 242, 237]);
const PROOF_COLOURS: [Rgb; 5] = [
    Rgb([240, 196, 108]),
    Rgb([140, 190, 226]),
    Rgb([160, 208, 150]),
    Rgb([232, 156, 150]),
    Rgb([196, 168, 220]),
];
const CELL_TO_FILL: Rgb = Rgb([214, 208, 195]);

/// Writes a sheet of solutions, each with the moves that take it apart if those are given.
pub fn write(
    puzzle: &Puzzle,
    solutions: &[Solution],
    heading: &Heading,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sheet = Sheet::new(puzzle, heading)?;
    if sheet.subject.is_flat() && solutions.iter().all(|solution| solution.moves().is_none()) {
        sheet.gallery(solutions.iter().map(|solution| &solution.packing))?;
    } else {
        for (number, solution) in (1..).zip(solutions) {
            if solutions.len() > 1 {
                sheet.paper.line(HEADING, &format!("Solution {number}"))?;
            }
            sheet.solution(solution)?;
        }
    }
    sheet.finish(heading, out)
}

/// Writes a sheet with the target and the pieces alone.
pub fn write_challenge(puzzle: &Puzzle, heading: &Heading, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(puzzle, heading)?;
    if !puzzle.target.cells.is_empty() {
        sheet.shape_to_fill()?;
    }
    if !puzzle.pieces.is_empty() {
        sheet.pieces_to_use()?;
    }
    sheet.finish(heading, out)
}

/// Writes a sheet with a proof's number in each cell of the target, and its argument.
pub fn write_proof(
    puzzle: &Puzzle,
    proof: &Proof,
    heading: &Heading,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sheet = Sheet::new(puzzle, heading)?;
    sheet.paper.line(HEADING, &format!("With these numbers, {}.", proof.sentence(puzzle)))?;
    sheet.paper.top += GAP;
    let levels = Vec::from_iter(BTreeSet::from_iter(proof.weights.iter().filter(|&&it| it != 0)));
    let body = |(block, weight): (&Block, &i64)| {
        let shade = |level: usize| PROOF_COLOURS[level % PROOF_COLOURS.len()];
        let colour = levels.binary_search(&weight).map_or(EMPTY_CELL, shade);
        Body {
            blocks: vec![block.clone()],
            look: Look { label: weight.to_string(), copy: None, colour },
        }
    };
    let bodies = Vec::from_iter(sheet.subject.target.iter().zip(&proof.weights).map(body));
    if sheet.subject.is_flat() {
        let rows = plans(&sheet.subject.target, &sheet.paper, 1, [SMALLEST_CELL, LARGEST_CELL]);
        sheet.paper.tiles(std::iter::once(Tile { bodies, ..Tile::default() }), rows)?;
    } else if sheet.subject.has_plans() {
        sheet.layers(&bodies)?;
    } else {
        sheet.paper.top = sheet.whole(&bodies)?;
    }
    sheet.finish(heading, out)
}

struct Sheet<'a> {
    subject: Subject<'a>,
    paper: Paper<'a>,
    /// Small cells, such as triangles, are drawn this many times larger.
    zoom: f64,
}

impl<'a> Sheet<'a> {
    fn new(puzzle: &'a Puzzle, heading: &Heading) -> io::Result<Self> {
        let mut paper = Paper::new(&puzzle.notes.palette);
        paper.line(TITLE, &heading.title)?;
        paper.line(NOTE, &heading.summary)?;
        labels::wrap(puzzle)
            .iter()
            .try_for_each(|wrap| paper.line(NOTE, &format!("The target {wrap}.")))?;
        paper.top += GAP;
        let subject = Subject::new(puzzle);
        let sides = subject.target.iter().take(1).flat_map(|block| &block.solid.sides);
        let widest = sides.map(|side| side.room).sum::<f64>();
        let zoom = if widest > 0.0 && widest < 2.2 { 1.5 } else { 1.0 };
        Ok(Self { subject, paper, zoom })
    }

    fn finish(mut self, heading: &Heading, out: &mut dyn Write) -> io::Result<()> {
        for it in self.subject.cell_colours() {
            self.paper.disc_line(it.colour, &format!("Colour {}: {}", it.number, it.rule))?;
        }
        for line in labels::key(&self.subject.puzzle.pieces, &self.subject.labels) {
            self.paper.line(NOTE, &line)?;
        }
        self.paper.finish(&heading.title, out)
    }

    fn gallery<'b>(
        &mut self,
        packings: impl ExactSizeIterator<Item = &'b Packing>,
    ) -> io::Result<()> {
        let rows = plans(
            &self.subject.target,
            &self.paper,
            packings.len(),
            [22.0, LARGEST_CELL].map(|it| it * self.zoom),
        );
        let tiles = packings.zip(1..).map(|(packing, number): (_, usize)| {
            let bodies = with_empty_cells(&self.subject, self.subject.bodies(packing));
            let seam = self.subject.across_seam(packing).map(|seam| format!(", {seam}"));
            Tile { bodies, caption: format!("{number}{}", seam.unwrap_or_default()), arrow: None }
        });
        self.paper.tiles(tiles, rows)
    }

    fn solution(&mut self, solution: &Solution) -> io::Result<()> {
        let packing = &solution.packing;
        let bodies = self.subject.bodies(packing);
        self.subject
            .across_seam(packing)
            .iter()
            .try_for_each(|seam| self.paper.line(NOTE, seam))?;
        let bottom = self.whole(&bodies)?;
        self.layers(&with_empty_cells(&self.subject, bodies.clone()))?;
        if solution.moves().is_none() {
            self.pieces_as_they_lie(packing, &bodies)?;
        }
        (self.paper.left, self.paper.top) = (MARGIN, self.paper.top.max(bottom));
        self.moves(&bodies, solution)
    }

    fn shape_to_fill(&mut self) -> io::Result<()> {
        let Subject { puzzle, target, .. } = &self.subject;
        let part = |optional: bool, colour| {
            let cells = target.iter().zip(&puzzle.target.cells);
            let chosen = cells.filter(|cell| cell.1.optional == optional);
            plain(chosen.map(|cell| cell.0.clone()).collect(), colour)
        };
        let target = [part(true, EMPTY_CELL), part(false, CELL_TO_FILL)];
        let pale = if target[0].blocks.is_empty() { "" } else { " (pale)" };
        self.paper
            .line(HEADING, &format!("Fill this shape: {}{pale}", self.subject.target_facts()))?;
        let bottom = self.whole(&target)?;
        self.layers(&target)?;
        (self.paper.left, self.paper.top) = (MARGIN, self.paper.top.max(bottom));
        Ok(())
    }

    fn pieces_to_use(&mut self) -> io::Result<()> {
        let flat = self.subject.is_flat();
        let name = if self.subject.target.is_empty() { "Pieces" } else { "with these pieces" };
        let sides = if flat { "" } else { ", each seen from two sides" };
        self.paper.line(HEADING, &format!("{name}{sides}"))?;
        let view = if flat { View::ABOVE } else { View::ASKEW };
        let tiles = (0..self.subject.labels.len()).map(|index| {
            let look = self.subject.look(index, None);
            let caption = format!("{}: {}", look.label, self.subject.piece_facts(index));
            let [mut blocks, behind] = self.subject.piece(index, true);
            if !flat {
                let by = view.beside(&blocks, &behind);
                blocks.extend(behind.iter().map(|block| block.moved(by)));
            }
            Tile { bodies: vec![plain(blocks, look.colour)], caption, arrow: None }
        });
        self.loose(tiles.collect(), view, if flat { 6 } else { 4 }, 28.0)
    }

    /// Draws the whole shape, leaving the room beside it for what follows, and returns its bottom.
    fn whole(&mut self, bodies: &[Body]) -> io::Result<f64> {
        let Self { subject, paper, zoom } = self;
        let view = match subject.puzzle.grid {
            _ if subject.is_flat() => View::ABOVE,
            Grid::Cubes => View::ISOMETRIC,
            _ => View::ASKEW,
        };
        let size = view.size(&subject.target);
        // A wide target gets the whole width, and its layers go below.
        let beside = !subject.is_flat() && ASSEMBLED[0] / size[0] >= SMALLEST_CELL * 1.5;
        let width = if beside { ASSEMBLED[0] } else { paper.width() };
        let largest = if subject.has_plans() { LARGEST_CELL * *zoom } else { f64::MAX };
        let scale = (width / size[0]).min(ASSEMBLED[1] / size[1]).min(largest);
        let centre = [paper.left + width / 2.0, paper.top + size[1] * scale / 2.0];
        paper.picture(view, &subject.target, bodies, scale, centre)?;
        let bottom = paper.top + size[1] * scale + GAP;
        if beside {
            paper.left += width + 2.0 * GAP;
        } else {
            paper.top = bottom;
        }
        Ok(bottom)
    }

    fn layers(&mut self, bodies: &[Body]) -> io::Result<()> {
        let Self { subject, paper, zoom } = self;
        if subject.is_flat() || !subject.has_plans() {
            return Ok(());
        }
        let layer = |block: &Block| subject.layers[subject.place(block.cell)];
        let mut layers: BTreeMap<usize, Vec<Body>> = BTreeMap::new();
        for Body { blocks, look } in bodies {
            let mut blocks = blocks.clone();
            blocks.sort_by_key(layer);
            for slice in blocks.chunk_by(|a, b| layer(a) == layer(b)) {
                let body = Body { blocks: slice.to_vec(), look: look.clone() };
                layers.entry(layer(&slice[0])).or_default().push(body);
            }
        }
        paper.line(HEADING, "Layers, from the bottom up")?;
        let rows =
            plans(&subject.target, paper, layers.len(), [SMALLEST_CELL, 30.0].map(|it| it * *zoom));
        let tile = |(layer, bodies): (usize, _)| Tile {
            bodies,
            caption: (layer + 1).to_string(),
            arrow: None,
        };
        paper.tiles(layers.into_iter().map(tile), rows)
    }

    fn pieces_as_they_lie(&mut self, packing: &Packing, bodies: &[Body]) -> io::Result<()> {
        let order = self.subject.order(packing);
        self.paper.line(
            HEADING,
            match order {
                Some(_) => "Pieces as they lie, in the order of building",
                None => "Pieces as they lie; no order of building was found",
            },
        )?;
        let order = order.unwrap_or_else(|| (0..bodies.len()).map(|i| (i, Vector::UP)).collect());
        let tiles = order.into_iter().map(|(index, way)| {
            let Body { blocks, look } = &bodies[index];
            let mut caption = self.subject.name(look);
            if way != Vector::UP {
                caption += &format!(", {}", instructions::from(way));
            }
            Tile { bodies: vec![plain(blocks.clone(), look.colour)], caption, arrow: None }
        });
        self.loose(tiles.collect(), View::ASKEW, balanced(bodies.len(), 7).max(5), 20.0)
    }

    fn moves(&mut self, bodies: &[Body], solution: &Solution) -> io::Result<()> {
        let Some(separation) = solution.moves() else { return Ok(()) };
        self.paper
            .line(HEADING, &format!("Taking it apart: level {}", separation.level_string()))?;
        self.paper.line(NOTE, "Each picture shows the pieces after the move, with the front facing you. To build it, go backwards.")?;
        moves::remark(solution).iter().try_for_each(|remark| self.paper.line(NOTE, remark))?;
        self.paper.top += GAP / 2.0;
        let moves = instructions::of(&self.subject, &solution.packing, separation, true);
        let tiles = moves.into_iter().zip(1..).map(|(it, number): (_, usize)| {
            let part = it.part.iter().zip(it.blocks).map(|(piece, blocks)| {
                let look = &bodies[*piece].look;
                let paleness = if it.pieces.contains(piece) { 0.0 } else { 0.7 };
                Body { blocks, look: Look { colour: look.colour.paled(paleness), ..look.clone() } }
            });
            Tile {
                bodies: part.collect(),
                caption: format!("{number}. {}", it.forth),
                arrow: it.turn.is_none().then_some(it.by),
            }
        });
        self.loose(tiles.collect(), View::ASKEW, 4, 26.0)
    }

    /// Draws tiles that differ in size, all to one scale.
    fn loose(
        &mut self,
        tiles: Vec<Tile>,
        view: View,
        columns: usize,
        largest: f64,
    ) -> io::Result<()> {
        let sizes = tiles.iter().map(|tile| view.size(&tile.blocks()));
        let size = sizes.fold([1.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        let width = self.paper.column_width(columns);
        let scale = (width / size[0]).min(1.5 * width / size[1]).min(largest * self.zoom);
        let rows = Rows { view, columns, size: [width, size[1] * scale], scale, frame: None };
        self.paper.tiles(tiles.into_iter(), rows)
    }
}

/// As few rows for `count` views of the target from above as the smallest size of a cell allows.
fn plans<'a>(
    target: &'a [Block],
    paper: &Paper,
    count: usize,
    [smallest, largest]: [f64; 2],
) -> Rows<'a> {
    let size = View::ABOVE.size(target);
    let fitting = ((paper.width() + GAP) / (size[0] * smallest + GAP)).max(1.0) as usize;
    let columns = balanced(count, fitting);
    let scale = (paper.column_width(columns) / size[0]).min(largest);
    Rows {
        view: View::ABOVE,
        columns,
        size: size.map(|side| side * scale),
        scale,
        frame: Some(target),
    }
}

/// The fewest columns that need no more rows for `count` things than `most` columns do.
fn balanced(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

fn plain(blocks: Vec<Block>, colour: Rgb) -> Body {
    Body { blocks, look: Look { label: String::new(), copy: None, colour } }
}

fn with_empty_cells(subject: &Subject, mut bodies: Vec<Body>) -> Vec<Body> {
    let covered: HashSet<_> =
        bodies.iter().flat_map(|body| &body.blocks).map(|it| it.cell).collect();
    let empty = subject.target.iter().filter(|block| !covered.contains(&block.cell));
    bodies.push(plain(empty.cloned().collect(), EMPTY_CELL));
    bodies
}
