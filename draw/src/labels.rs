//! Short names that stand for the pieces in drawings.

use std::collections::HashSet;
use std::fmt::Display;

use quader_model::{Freedom, Packing, Piece, Puzzle};

const LONGEST_NAME_KEPT: usize = 3;
/// The sticks of a burr are known by numbers of this length.
const LONGEST_NUMBER_KEPT: usize = 4;

/// A different label for each piece: its name if that is short, else its initial, else a spare.
pub fn of_pieces(pieces: &[Piece]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut claim = |label: &str| {
        let plain = label.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
        let short = (1..=if is_number { LONGEST_NUMBER_KEPT } else { LONGEST_NAME_KEPT })
            .contains(&label.len());
        (plain && short && taken.insert(label.to_owned())).then(|| label.to_owned())
    };
    let mut labels: Vec<_> = pieces.iter().map(|piece| claim(&piece.name)).collect();
    for (label, piece) in labels.iter_mut().zip(pieces).filter(|(label, _)| label.is_none()) {
        *label = piece
            .name
            .get(..1)
            .filter(|it| !it.starts_with(char::is_numeric))
            .and_then(|initial| claim(&initial.to_ascii_uppercase()));
    }
    let mut spares = (0..).filter_map(|number| claim(&spare(number)));
    labels.into_iter().filter_map(|label| label.or_else(|| spares.next())).collect()
}

/// A to Z, then AA, AB and so on.
fn spare(number: usize) -> String {
    let mut label = if number < 26 { String::new() } else { spare(number / 26 - 1) };
    label.push(char::from(b'A' + (number % 26) as u8));
    label
}

/// What stands between a label and the number of a copy.
pub(crate) fn joint(labels: &[String]) -> &'static str {
    let has_digit = |label: &String| label.bytes().any(|byte| byte.is_ascii_digit());
    if labels.iter().any(has_digit) { ":" } else { "" }
}

/// A label for each placed piece. Copies are numbered, as text has no outlines to part them.
pub fn of_copies(labels: &[String], packing: &Packing) -> Vec<String> {
    let joint = joint(labels);
    let mut numbered = Vec::with_capacity(packing.placed.len());
    for copies in packing.placed.chunk_by(|a, b| a.piece == b.piece) {
        let label = &labels[copies[0].piece];
        match copies.len() {
            1 => numbered.push(label.clone()),
            count => numbered.extend((1..=count).map(|copy| format!("{label}{joint}{copy}"))),
        }
    }
    numbered
}

/// A line such as "A: angle" for each piece whose label is not its name.
pub fn key(pieces: &[Piece], labels: &[String]) -> Vec<String> {
    let renamed = pieces.iter().zip(labels).filter(|(piece, label)| piece.name != **label);
    renamed.map(|(piece, label)| format!("{label}: {}", piece.name)).collect()
}

/// A whole number with its thousands set apart: 409,963.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 cell", "1,010 cells".
pub fn counted<N: Display + From<u8> + PartialEq>(count: N, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count), if count == N::from(1) { "" } else { "s" })
}

/// How many copies a packing uses, unless it is exactly one.
pub fn copies(piece: &Piece) -> Option<String> {
    match (piece.min, piece.max) {
        (1, 1) => None,
        _ if piece.has_any_copies() => Some("any number of copies".into()),
        (min, max) if min == max => Some(format!("{max} copies")),
        (min, max) => Some(format!("{min} to {max} copies")),
    }
}

/// How a piece may be moved, unless it may be rotated.
pub fn freedom(piece: &Piece) -> Option<&'static str> {
    match piece.freedom {
        Freedom::Mirror => Some("may be mirrored"),
        Freedom::OneSided => Some("one-sided"),
        Freedom::NoTurn => Some("may not turn"),
        Freedom::Fixed => Some("fixed"),
        _ => None,
    }
}

/// "wraps around along x", if the target wraps.
pub fn wrap(puzzle: &Puzzle) -> Option<String> {
    let axes =
        ["x", "y", "z"].into_iter().zip(puzzle.wrap.0).filter(|axis| axis.1).map(|axis| axis.0);
    puzzle
        .wrap
        .is_some()
        .then(|| format!("wraps around along {}", Vec::from_iter(axes).join(" and ")))
}

/// "across the seam: A, C", if any pieces lie so. `copies` has the label of each.
pub fn across_seam(puzzle: &Puzzle, packing: &Packing, copies: &[String]) -> Option<String> {
    let torn = packing.placed.iter().zip(copies).filter(|(placed, _)| puzzle.crosses_seam(placed));
    let labels = Vec::from_iter(torn.map(|(_, label)| label.as_str()));
    (!labels.is_empty()).then(|| format!("across the seam: {}", labels.join(", ")))
}

#[cfg(test)]
mod tests {
    use quader_model::{Placed, limits};

    use super::*;

    fn labels<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        of_pieces(&names.into_iter().map(|name| Piece::new(name, [[0; 3]])).collect::<Vec<_>>())
    }

    #[test]
    fn short_names_come_before_initials_and_initials_before_spares() {
        let names = ["left screw", "L", "L", "", "éclair", "angle", "S12", "<b>", "1015", "31415"];
        assert_eq!(labels(names), ["B", "L", "C", "D", "E", "A", "S12", "F", "1015", "G"]);
    }

    #[test]
    fn the_most_pieces_allowed_all_get_their_own_label() {
        let all: HashSet<_> = labels(["same"; limits::PIECES]).into_iter().collect();
        assert_eq!(all.len(), limits::PIECES);
    }

    #[test]
    fn a_numbered_copy_is_never_mistaken_for_another_piece() {
        let packing = Packing::new([0, 0, 1].map(|piece| Placed::new(piece, vec![])).into());
        assert_eq!(of_copies(&labels(["L", "T"]), &packing), ["L1", "L2", "T"]);
        assert_eq!(of_copies(&labels(["L", "L1"]), &packing), ["L:1", "L:2", "L1"]);
    }
}
