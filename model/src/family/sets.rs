//! What a set of pieces offers.

use crate::grid::Bounds;
use crate::puzzle::{Freedom, InvalidPuzzle, Piece, limits};

/// Every box that has a volume the pieces can have, and room for each piece that must be used.
///
/// The boxes come by volume, then by their sides, which are in rising order except that a flat box
/// ends in 1. Only a search tells whether the pieces really fill one.
///
/// # Errors
/// If a piece is fixed in place, or the pieces together are larger than a target can be.
pub fn boxes(pieces: &[Piece]) -> Result<Vec<[u32; 3]>, InvalidPuzzle> {
    if let Some(fixed) = pieces.iter().find(|piece| piece.freedom == Freedom::Fixed) {
        let name = &fixed.name;
        return Err(InvalidPuzzle(format!("piece {name} is fixed, so the target cannot vary")));
    }
    let flat_only = pieces.iter().any(|piece| piece.freedom == Freedom::OneSided);
    let needed = pieces.iter().filter(|piece| piece.min > 0).map(sides);
    let least = needed.fold([1; 3], |least, sides| [0, 1, 2].map(|i| sides[i].max(least[i])));
    let mut boxes = Vec::new();
    for volume in volumes(pieces)? {
        for a in (least[0]..).take_while(|&a| a <= volume / a / a && (a == 1 || !flat_only)) {
            for b in (a.max(least[1])..).take_while(|&b| b <= volume / a / b) {
                let c = volume / (a * b);
                if a * b * c == volume && c >= least[2] {
                    boxes.push(if a == 1 { [b, c, 1] } else { [a, b, c] });
                }
            }
        }
    }
    Ok(boxes)
}

/// The sides of the box around a piece, in rising order.
fn sides(piece: &Piece) -> [u32; 3] {
    let mut sides = Bounds::of(piece.cells.iter().map(|cell| cell.at)).size().axes();
    sides.sort_unstable();
    sides.map(i32::unsigned_abs)
}

/// The volumes that some allowed numbers of copies add up to, in rising order.
fn volumes(pieces: &[Piece]) -> Result<Vec<u32>, InvalidPuzzle> {
    let most = pieces.iter().map(|piece| u128::from(piece.max) * piece.cells.len() as u128);
    let (most, limit) = (most.sum::<u128>(), limits::CELLS);
    if most > limit as u128 {
        let cause = format!("the pieces have up to {most} cells; a target's limit is {limit}");
        return Err(InvalidPuzzle(cause));
    }
    let mut reached = vec![true];
    for piece in pieces.iter().filter(|piece| !piece.cells.is_empty()) {
        for copy in 0..piece.max {
            let mut next = [&vec![false; piece.cells.len()], &reached[..]].concat();
            if copy >= piece.min {
                next.iter_mut().zip(reached).for_each(|(next, without)| *next |= without);
            }
            reached = next;
        }
    }
    Ok((0..).zip(reached).skip(1).filter_map(|(volume, is)| is.then_some(volume)).collect())
}

/// Every way to take `wanted` copies from a set, those with the most of the first pieces first.
///
/// Each piece offers its `max` copies, and has an exact number of them in a choice. Fixed pieces
/// are in every choice, and do not count.
pub fn choices(pieces: Vec<Piece>, wanted: u32) -> impl Iterator<Item = Vec<Piece>> {
    let is_fixed = |piece: &Piece| piece.freedom == Freedom::Fixed;
    let stock: Vec<u32> =
        pieces.iter().map(|piece| if is_fixed(piece) { 0 } else { piece.max }).collect();
    let mut first = vec![0; stock.len()];
    let first = (take_first(&mut first, &stock, wanted) == 0).then_some(first);
    std::iter::successors(first, move |taken| next_choice(taken, &stock)).map(move |taken| {
        let chosen = pieces.iter().zip(taken).filter(|&(piece, n)| n > 0 || is_fixed(piece));
        chosen.map(|(piece, copies)| piece.clone().copies(copies.max(1), copies.max(1))).collect()
    })
}

/// Takes `wanted` copies from as early in `stock` as it can, and returns how many are lacking.
fn take_first(taken: &mut [u32], stock: &[u32], mut wanted: u32) -> u32 {
    for (taken, &stock) in taken.iter_mut().zip(stock) {
        *taken = stock.min(wanted);
        wanted -= *taken;
    }
    wanted
}

/// Moves one copy on from the last piece that has room after it.
fn next_choice(taken: &[u32], stock: &[u32]) -> Option<Vec<u32>> {
    let (mut later, mut room) = (0, false);
    for piece in (0..taken.len()).rev() {
        if room && taken[piece] > 0 {
            let mut next = taken.to_vec();
            next[piece] -= 1;
            take_first(&mut next[piece + 1..], &stock[piece + 1..], later + 1);
            return Some(next);
        }
        later += taken[piece];
        room |= taken[piece] < stock[piece];
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin;

    fn rod(length: i32) -> Piece {
        Piece::new(length.to_string(), (0..length).map(|x| [x, 0, 0]))
    }

    #[test]
    fn the_pentominoes_have_their_seven_known_boxes() {
        let found = boxes(&builtin::pieces("pentominoes").unwrap()).unwrap();
        let flat = [[3, 20, 1], [4, 15, 1], [5, 12, 1], [6, 10, 1]];
        assert_eq!(found, [&flat[..], &[[2, 3, 10], [2, 5, 6], [3, 4, 5]]].concat());
    }

    #[test]
    fn ranges_of_copies_give_each_volume_that_they_reach() {
        let pieces = [rod(2).copies(1, 2), rod(4).copies(0, 1)];
        let expected = [[1, 2, 1], [1, 4, 1], [2, 2, 1], [1, 6, 1], [2, 3, 1]];
        let eight = [[1, 8, 1], [2, 4, 1], [2, 2, 2]];
        assert_eq!(boxes(&pieces).unwrap(), [&expected[..], &eight].concat());
        assert!(boxes(&[rod(2).copies(0, 20_000)]).is_err());
    }

    #[test]
    fn choices_are_all_selections_of_copies_each_once() {
        let stock = [2, 0, 3, 1];
        let pieces: Vec<_> = (1..).zip(stock).map(|(size, max)| rod(size).copies(0, max)).collect();
        let copies = |choice: Vec<Piece>| {
            let of = |size| choice.iter().find(|piece| piece.cells.len() == size);
            [1, 2, 3, 4].map(|size| of(size).map_or(0, |piece| piece.min))
        };
        for wanted in 1..=7 {
            let all = (0..24).rev().map(|number| [number / 8, 0, number / 2 % 4, number % 2]);
            let expected: Vec<_> = all.filter(|it| it.iter().sum::<u32>() == wanted).collect();
            assert_eq!(choices(pieces.clone(), wanted).map(copies).collect::<Vec<_>>(), expected);
        }
    }
}
