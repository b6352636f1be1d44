//! Piece sets by expression: `7-ominoes`, `one-sided-pentominoes`, `pentominoes:Y,L`, and their sums.

pub(crate) mod burr;
mod grow;
mod kind;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::error::excerpt;
use super::{library, names};
use crate::puzzle::equal;
use crate::{Freedom, Grid, Piece, PieceCell, Puzzle, Target};

const ONE_SIDED: &str = "one-sided-";
/// Each may take most of a second to make.
const MOST_TERMS: usize = 16;

/// One part of a sum.
struct Summand<'a> {
    one_sided: bool,
    /// In lower case.
    name: String,
    wanted: Option<&'a str>,
}

enum Origin {
    Library(Puzzle),
    /// Every shape of a kind that has so many cells.
    All(&'static kind::Kind, usize),
}

impl Origin {
    fn grid(&self) -> Grid {
        match self {
            Self::Library(puzzle) => puzzle.grid,
            Self::All(kind, _) => kind.grid,
        }
    }
}

fn terms(expression: &str) -> impl Iterator<Item = Summand<'_>> {
    expression.split('+').map(|term| {
        let (name, wanted) = term.split_once(':').map_or((term, None), |it| (it.0, Some(it.1)));
        let name = name.trim().to_ascii_lowercase();
        let plain = name.strip_prefix(ONE_SIDED);
        Summand { one_sided: plain.is_some(), name: plain.unwrap_or(&name).into(), wanted }
    })
}

/// Whether `text` is meant as an expression, even if as a faulty one.
pub fn is_expression(text: &str) -> bool {
    terms(text).any(|term| library::has(&term.name) || kind::parse(&term.name).is_some())
}

/// The pieces that `expression` stands for, as a puzzle on their grid that has no target.
pub(crate) fn evaluate(expression: &str) -> Result<Puzzle, String> {
    if terms(expression).count() > MOST_TERMS {
        return Err(format!("the sum has too many sets; the limit is {MOST_TERMS}"));
    }
    // All names are checked before the first set is made.
    let check = |term| Ok((Summand::origin(&term)?, term));
    let terms: Vec<_> = terms(expression).map(check).collect::<Result<_, String>>()?;
    let grid = terms[0].0.grid();
    if let Some(other) = terms.iter().map(|term| term.0.grid()).find(|&other| other != grid) {
        return Err(format!("the sum mixes the grids of {grid} and {other}"));
    }
    let mut all = Vec::new();
    for (origin, term) in &terms {
        let mut pieces = match origin {
            Origin::Library(puzzle) => puzzle.pieces.clone(),
            Origin::All(kind, size) => kind.pieces(*size),
        };
        if term.one_sided {
            pieces = both_hands(grid, pieces)?;
        }
        all.extend(term.select(pieces)?);
    }
    if terms.len() > 1 || terms[0].1.wanted.is_some() {
        all = merged(grid, all);
        rename_clashes(&mut all);
    }
    let name = names::tidy(&expression.replace(char::is_whitespace, ""));
    Ok(Puzzle::new(name, Target::new([[0; 3]; 0]), all).on(grid))
}

impl Summand<'_> {
    fn origin(&self) -> Result<Origin, String> {
        if let Some(problem) = library::problem(&self.name) {
            return problem.into_parts().map(Origin::Library).map_err(|fault| fault.to_string());
        }
        let name = excerpt(&self.name);
        let Some(parsed) = kind::parse(&self.name) else {
            let known = library::names();
            return Err(format!(
                "{name} is no piece set; there are {known}, and such as 7-ominoes"
            ));
        };
        parsed.map(|(kind, size)| Origin::All(kind, size)).map_err(|why| format!("{name}: {why}"))
    }

    fn select(&self, pieces: Vec<Piece>) -> Result<Vec<Piece>, String> {
        let Some(wanted) = self.wanted else { return Ok(pieces) };
        let find = |name: &str| {
            let exact = pieces.iter().find(|piece| piece.name == name);
            let found =
                exact.or_else(|| pieces.iter().find(|it| it.name.eq_ignore_ascii_case(name)));
            found.cloned().or_else(|| self.by_usual_letter(&pieces, name)).ok_or_else(|| {
                let known = Vec::from_iter(pieces.iter().take(40).map(|piece| &*piece.name));
                let more = if known.len() < pieces.len() { ",..." } else { "" };
                let (set, name) = (&self.name, excerpt(name));
                format!("{set} has no piece {name}; it has {}{more}", known.join(","))
            })
        };
        wanted.split(',').map(str::trim).map(find).collect()
    }

    /// The trominoes I and L, and the mirror images S and J of two tetrominoes.
    fn by_usual_letter(&self, pieces: &[Piece], name: &str) -> Option<Piece> {
        let (kind, size) = kind::parse(&self.name)?.ok().filter(|it| it.0.grid == Grid::Cubes)?;
        let name = name.to_ascii_uppercase();
        let known = |name| pieces.iter().find(|piece| piece.name == name);
        let piece = match (size, &*name) {
            (3, "I") => known("A")?.clone(),
            (3, "L" | "V") => known("B")?.clone(),
            (4, "S") => mirrored(kind.grid, known("Z")?),
            (4, "J") => mirrored(kind.grid, known("L")?),
            _ => return None,
        };
        Some(Piece { name, ..piece })
    }
}

fn mirrored(grid: Grid, piece: &Piece) -> Piece {
    let flip = |cell: &PieceCell| PieceCell { at: grid.apply(grid.mirror(), cell.at), ..*cell };
    Piece { cells: piece.cells.iter().map(flip).collect(), ..piece.clone() }
}

/// Each piece as a one-sided one, followed by its mirror image `NAME'` if that is another.
fn both_hands(grid: Grid, pieces: Vec<Piece>) -> Result<Vec<Piece>, String> {
    let mut all = Vec::new();
    for piece in pieces {
        if piece.cells.iter().any(|cell| cell.at.z != 0) {
            return Err(format!(
                "only flat sets can be one-sided, and piece {} is not",
                piece.name
            ));
        }
        let piece = Piece { freedom: Freedom::OneSided, ..piece };
        let image = Piece { name: format!("{}'", piece.name), ..mirrored(grid, &piece) };
        let is_other = equal::form(grid, &image) != equal::form(grid, &piece);
        all.push(piece);
        all.extend(is_other.then_some(image));
    }
    Ok(all)
}

/// A shape that comes twice becomes one piece with two copies.
fn merged(grid: Grid, pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut all, mut places) = (Vec::<Piece>::new(), HashMap::<_, usize>::new());
    for piece in pieces {
        match places.entry((equal::form(grid, &piece), piece.freedom)) {
            Entry::Occupied(place) => {
                let first = &mut all[*place.get()];
                (first.min, first.max) = (first.min + piece.min, first.max + piece.max);
            }
            Entry::Vacant(place) => {
                place.insert(all.len());
                all.push(piece);
            }
        }
    }
    all
}

/// Pieces of one name get their number of cells, as `I4` and `I5`, or if that fails, free names.
fn rename_clashes(pieces: &mut [Piece]) {
    let renamings: [fn(&Piece) -> String; 2] = [
        |piece| {
            let joint = if piece.name.ends_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
            format!("{}{joint}{}", piece.name, piece.cells.len())
        },
        |_| String::new(),
    ];
    for renamed in renamings {
        let mut uses = HashMap::<String, u32>::new();
        pieces.iter().for_each(|piece| *uses.entry(piece.name.clone()).or_default() += 1);
        for piece in pieces.iter_mut().filter(|piece| uses[&piece.name] > 1) {
            piece.name = renamed(piece);
        }
    }
    names::fill_in(pieces);
}
