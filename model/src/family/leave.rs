//! The ways to leave one cell of each marked region of a target open.

use std::collections::BTreeMap;

use super::tuples::tuples;
use crate::{Cell, Colour, InvalidPuzzle, Packing, Piece, Puzzle, limits};

/// The number of the open cell within each region, from 1 in reading order.
pub type Way = Vec<u32>;

/// A puzzle with its regions. A region is the cells of one colour that no colour rule names.
#[derive(Clone)]
pub struct Regions {
    puzzle: Puzzle,
    regions: Vec<Vec<Cell>>,
}

impl Regions {
    /// `None` if there is no region.
    pub fn of(mut puzzle: Puzzle) -> Option<Self> {
        // The marks would keep symmetric packings apart. Only to a coloured piece do they mean more.
        let is_plain = has_plain_pieces(&puzzle);
        let rules = puzzle.colour_rules();
        let mut regions = BTreeMap::<Colour, Vec<Cell>>::new();
        for cell in puzzle.target.cells.iter_mut().filter(|cell| cell.colour > 0) {
            if rules.iter().all(|&(_, target)| target != cell.colour) {
                regions.entry(cell.colour).or_default().push(cell.at);
                cell.colour = if is_plain { 0 } else { cell.colour };
            }
        }
        let mut regions = Vec::from_iter(regions.into_values());
        regions.iter_mut().for_each(|region| region.sort_unstable());
        (!regions.is_empty()).then_some(Self { puzzle, regions })
    }

    /// The whole target as one region.
    pub fn whole(puzzle: Puzzle) -> Self {
        let mut region = Vec::from_iter(puzzle.target.cells.iter().map(|cell| cell.at));
        region.sort_unstable();
        Self { puzzle, regions: vec![region] }
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().map(Vec::len)
    }

    /// The last region runs fastest.
    pub fn ways(&self) -> impl Iterator<Item = Way> + use<> {
        tuples(self.sizes().map(|size| 1..=size as u32).collect())
    }

    /// The puzzle that lacks the open cells of `way`.
    pub fn member(&self, way: &Way) -> Puzzle {
        let open = self.regions.iter().zip(way).map(|(cells, &number)| cells[number as usize - 1]);
        let (open, mut member) = (Vec::from_iter(open), self.puzzle.clone());
        member.target.cells.retain(|cell| !open.contains(&cell.at));
        member.name += &format!(" {}", Vec::from_iter(way.iter().map(u32::to_string)).join("/"));
        member
    }

    /// The [`member`](Self::member) of a way as people write it, such as `3/14`.
    ///
    /// # Errors
    /// If the text has no number for each region, or one is out of its range.
    pub fn member_named(&self, text: &str) -> Result<Puzzle, InvalidPuzzle> {
        let way: Way =
            text.split(['/', ',', '.']).map(|it| it.trim().parse().unwrap_or(0)).collect();
        let fits = |(&number, size)| (1..=size).contains(&(number as usize));
        if way.len() != self.regions.len() || !way.iter().zip(self.sizes()).all(fits) {
            let last = Vec::from_iter(self.sizes().map(|size| size.to_string())).join("/");
            let first = vec!["1"; self.regions.len()].join("/");
            return Err(InvalidPuzzle(format!(
                "the cells to leave open go from {first} to {last}, not {text}"
            )));
        }
        Ok(self.member(&way))
    }

    /// One puzzle that has the packings of all members: for each region, one more piece of one
    /// cell fits only there. That takes the colours, so it is `None` if the pieces need them.
    pub fn joined(&self) -> Option<Puzzle> {
        let outside = Colour::try_from(self.regions.len() + 1).ok();
        let outside =
            outside.filter(|&it| it <= limits::COLOURS && has_plain_pieces(&self.puzzle))?;
        let mut joined = self.puzzle.clone();
        joined.colour_fits = (1..outside).map(|colour| (colour, colour)).collect();
        for cell in &mut joined.target.cells {
            let region = self.regions.iter().position(|it| it.binary_search(&cell.at).is_ok());
            cell.colour = region.map_or(outside, |index| index as Colour + 1);
        }
        for (colour, region) in (1..).zip(&self.regions) {
            let mut plug = Piece::new("", [region[0]]);
            plug.cells[0].colour = colour;
            joined.pieces.push(plug);
        }
        Some(joined)
    }

    /// The member that a packing of the [`joined`](Self::joined) puzzle belongs to.
    pub fn way_of(&self, packing: &Packing) -> Way {
        let mut way = vec![0; self.regions.len()];
        for placed in &packing.placed {
            if let Some(index) = placed.piece.checked_sub(self.puzzle.pieces.len()) {
                let cells = &self.regions[index];
                way[index] = cells.partition_point(|&cell| cell <= placed.cells[0]) as u32;
            }
        }
        way
    }
}

fn has_plain_pieces(puzzle: &Puzzle) -> bool {
    puzzle.pieces.iter().flat_map(|piece| &piece.cells).all(|cell| cell.colour == 0)
}
