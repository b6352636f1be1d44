//! Digests that tell whether stored work belongs to a puzzle and its plan. They are the same on
//! every machine, and part of the stored formats.

use xxhash_rust::xxh3::Xxh3Default;

use crate::grid::Cell;
use crate::options::{ByCopies, Moves, Options};
use crate::{Freedom, Piece, Puzzle, Wall};
use quader_search::{Cover, Paint, Part, Work};

#[derive(Default)]
struct Digest(Xxh3Default);

impl Digest {
    fn number(&mut self, number: impl Into<i64>) {
        self.0.update(&number.into().to_le_bytes());
    }

    /// With its length, so that no two lists run together.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut add: impl FnMut(&mut Self, T)) {
        let length = items.into_iter().map(|item| add(self, item)).count();
        self.number(length as i64);
    }

    fn cells(&mut self, cells: impl Iterator<Item = (Cell, u8, bool)>) {
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable();
        self.list(cells, |digest, (Cell { x, y, z }, colour, optional)| {
            [x, y, z, colour.into(), optional.into()].into_iter().for_each(|it| digest.number(it));
        });
    }

    fn cover(&mut self, cover: &Cover) {
        self.number(cover.cell_count() as i64);
        self.number(cover.hole.map_or(-1, |hole| hole as i64));
        self.list(&cover.quotas, |digest, quota| {
            digest.number(quota.min);
            digest.number(quota.max);
        });
        self.list(cover.ids().map(|id| cover.row(id)), |digest, row| {
            digest.number(row.piece as i64);
            digest.number(row.copies);
            digest.list(row.cells.iter().copied(), Self::number);
        });
        if cover.paint_count() > 0 {
            self.list(cover.ids(), |digest, id| digest.list(cover.paints(id), Self::paint));
        }
        cover.demands.iter().flat_map(|it| [it.min, it.max]).for_each(|it| self.number(it));
        if let Some(tallied) = &cover.tallied {
            self.number(tallied.placed);
            self.list(tallied.pieces.iter().copied(), Self::number);
        }
    }

    fn paint(&mut self, paint: &Paint) {
        self.number(paint.spot);
        self.number(paint.colour);
    }

    fn part(&mut self, part: &Part) {
        self.cover(&part.cover);
        self.number(part.total_weight.cast_signed());
        self.number(part.solution_weight);
        part.swaps.iter().for_each(|&size| self.number(size));
    }
}

/// Of all that decides the count. Names, notes, groups, weights and the order of cells do not.
pub(crate) fn of_puzzle(puzzle: &Puzzle) -> String {
    let Puzzle {
        name: _,
        grid,
        target,
        wrap,
        pieces,
        max_holes,
        colour_fits: _,
        equal_colours_fit: _,
        make: _,
        notes: _,
        exact_cover,
    } = puzzle;
    let mut digest = Digest::default();
    digest.cells(target.cells.iter().map(|cell| (cell.at, cell.colour, cell.optional)));
    digest.list(pieces, |digest, piece| {
        let Piece {
            name: _,
            cells,
            min,
            max,
            freedom,
            groups: _,
            weight: _,
            wall: _,
            spare: _,
            origin: _,
        } = piece;
        digest.cells(cells.iter().map(|cell| (cell.at, cell.colour, false)));
        digest.number(*min);
        digest.number(*max);
        digest.number(match freedom {
            Freedom::Rotate => 0,
            Freedom::Mirror => 1,
            Freedom::OneSided => 2,
            Freedom::Fixed => 3,
            Freedom::NoTurn => 4,
        });
    });
    digest.number(max_holes.map_or(-1, i64::from));
    digest.list(puzzle.colour_rules(), |digest, (piece, target)| {
        digest.number(piece);
        digest.number(target);
    });
    // Version 1 knew only cubes, and their digests stay as they were.
    if *grid != crate::Grid::Cubes {
        digest.list(grid.name().bytes(), Digest::number);
    }
    if wrap.is_some() {
        digest.list(wrap.0, Digest::number);
    }
    if let Some(problem) = exact_cover {
        for (&item, range) in &problem.multiplicities {
            digest.list([item as u32, range[0], range[1]], Digest::number);
        }
        digest.number(problem.primary as i64);
        digest.list(0..problem.option_count(), |digest, option| {
            digest.list(problem.entries_of(option), |digest, it| {
                digest.paint(&Paint { spot: it.spot, colour: it.colour })
            });
        });
    }
    format!("{:032x}", digest.0.digest128())
}

/// The same for a count with these options. Groups, walls and the play decide what comes apart.
pub(crate) fn of_puzzle_with(puzzle: &Puzzle, options: &Options) -> String {
    if options.apart_from().is_none() {
        return of_puzzle(puzzle);
    }
    let mut digest = Digest::default();
    digest.list(of_puzzle(puzzle).bytes(), Digest::number);
    digest.list(&puzzle.pieces, |digest, piece| {
        digest.list(&piece.groups, |digest, group| {
            digest.number(group.id);
            digest.number(group.copies.map_or(-1, i64::from));
        });
    });
    // Digests from before there were turns stay as they were.
    if puzzle.states_its_make() {
        let walls = puzzle.pieces.iter().map(|piece| piece.wall.map_or(0.0, Wall::cells));
        digest.list(walls.chain(puzzle.make.in_cells()), |digest, it| {
            digest.number(it.to_bits().cast_signed())
        });
    }
    format!("{:032x}", digest.0.digest128())
}

/// The name under which a command's work is stored. That of a plain one is as in version 1.
pub(crate) fn of_command(name: &str, min_level: Option<u32>, moves: Moves) -> String {
    let turns = if moves == Moves::Turns { " --moves turns" } else { "" };
    match min_level {
        None => name.into(),
        Some(0 | 1) => format!("{name} --take-apart{turns}"),
        Some(level) => format!("{name} --take-apart --min-level {level}{turns}"),
    }
}

/// The same for a command with these options.
pub(crate) fn of_command_with(name: &str, options: &Options) -> String {
    let command = of_command(name, options.apart_from(), options.moves);
    match &options.by_copies {
        None => command,
        Some(ByCopies::All) => format!("{command} --by-copies"),
        Some(ByCopies::Piece(name)) => format!("{command} --by-copies {name:?}"),
    }
}

/// Of all that decides what each part adds to the count.
pub(crate) fn of_parts(parts: &[Part]) -> u128 {
    let mut digest = Digest::default();
    digest.list(parts, Digest::part);
    digest.0.digest128()
}

/// Of all that decides what each unit adds to the count. It only has to tell the plans of one
/// puzzle apart, so it is short.
pub(crate) fn of_work(work: &Work) -> String {
    let mut digest = Digest::default();
    digest.number(work.divisor().cast_signed());
    digest.list(work.parts(), Digest::part);
    digest.list(work.units(), |digest, unit| {
        digest.number(unit.part as i64);
        digest.list(unit.placed.iter().map(|row| row.0), Digest::number);
    });
    format!("{:016x}", digest.0.digest())
}
