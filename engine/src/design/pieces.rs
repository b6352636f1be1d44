//! Brings the pieces of a design into a normal form, so that equal ones are known as such.

use super::brief::Brief;
use crate::equal;
use crate::{Cell, Freedom, Piece, Puzzle};

/// The shapes of a set of pieces, in a form that its turned and mirrored sets share.
pub type Likeness = Vec<Vec<Cell>>;

fn outline(puzzle: &Puzzle, piece: &Piece, mirrored: bool) -> Vec<Cell> {
    let turns = puzzle.grid.turns().iter().copied().filter(|turn| turn.is_rotation() != mirrored);
    let first = puzzle.grid.orientations(&piece.shape(), turns).swap_remove(0);
    first.cells.into_iter().map(|cell| cell.0).collect()
}

pub fn likeness(puzzle: &Puzzle) -> Likeness {
    let of_hand = |mirrored| {
        let copies = |piece: &Piece| vec![outline(puzzle, piece, mirrored); piece.max as usize];
        let mut shapes: Likeness = puzzle.pieces.iter().flat_map(copies).collect();
        shapes.sort_unstable();
        shapes
    };
    of_hand(false).min(of_hand(true))
}

/// Equal pieces become copies, since swapping them is no other solution. Those without a name get a letter.
pub fn puzzle_of(brief: &Brief, pieces: Vec<Piece>) -> Puzzle {
    let (mut puzzle, mut shapes) = (brief.bare.clone(), Vec::new());
    for mut piece in pieces {
        if piece.name.is_empty() {
            piece = Piece::new("", outline(&puzzle, &piece, false));
        }
        let shape = (piece.freedom, piece.wall, equal::form(puzzle.grid, &piece));
        match shapes.iter().position(|known| *known == shape && piece.freedom != Freedom::Fixed) {
            Some(index) => {
                let known = &mut puzzle.pieces[index];
                (known.min, known.max) = (known.min + 1, known.max + 1);
                if known.name.is_empty() {
                    known.name = piece.name;
                }
            }
            None => {
                shapes.push(shape);
                puzzle.pieces.push(piece);
            }
        }
    }
    let taken: Vec<String> = puzzle.pieces.iter().map(|piece| piece.name.clone()).collect();
    let letters = ('A'..='Z').map(String::from).chain((27..).map(|number| format!("P{number}")));
    let unnamed = puzzle.pieces.iter_mut().filter(|piece| piece.name.is_empty());
    unnamed
        .zip(letters.filter(|name| !taken.contains(name)))
        .for_each(|(piece, name)| piece.name = name);
    puzzle
}
