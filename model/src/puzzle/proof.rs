//! A colouring that shows that a puzzle has no packing.

use serde::Serialize;

use crate::{Cell, Puzzle};

/// A number for each cell of the target. A packing would cover each once, but the numbers under
/// its pieces cannot add up to those of the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Proof {
    /// The cells of the target.
    pub cells: Vec<Cell>,
    /// The number of each of them.
    pub weights: Vec<i64>,
    /// How the pieces' sums are known.
    pub rule: Rule,
    /// With [`Rule::Modulo`], the number that the remainders are of.
    pub modulus: Option<u32>,
    /// What each piece adds.
    pub pieces: Vec<Share>,
}

/// What a [`Share`] says of the sum under a piece, wherever that lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// It is at least so much.
    AtLeast,
    /// It is at most so much.
    AtMost,
    /// It leaves this remainder.
    Modulo,
}

/// What the copies of one piece cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Share {
    /// The index of the piece; `None` for the cells that stay empty.
    pub piece: Option<usize>,
    /// The sum under one copy, by the rule.
    pub covers: i64,
    /// Of the numbers of copies that its range and the volumes allow, the one that comes closest to a packing.
    pub copies: u32,
}

/// More pieces than this are summed up.
const MOST_NAMED: usize = 6;

impl Proof {
    /// The argument, to be read beside the numbers.
    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let total: i64 = self.weights.iter().sum();
        let covered: i64 = self.pieces.iter().map(|it| it.covers * i64::from(it.copies)).sum();
        let modulus = i64::from(self.modulus.unwrap_or(1));
        let sum = |sum: i64| match (self.rule, modulus, sum.rem_euclid(modulus)) {
            (Rule::AtLeast, ..) => format!("at least {sum}"),
            (Rule::AtMost, ..) => format!("at most {sum}"),
            (_, 2, 0) => "an even sum".into(),
            (_, 2, _) => "an odd sum".into(),
            (.., 0) => format!("a multiple of {modulus}"),
            (.., rest) => format!("{rest} more than a multiple of {modulus}"),
        };
        let share = |&Share { piece, covers, copies }: &Share| {
            let name = |index: usize| match &puzzle.pieces[..] {
                [_] => "piece".into(),
                pieces => format!("piece {}", pieces[index].name),
            };
            let who = piece.map_or("empty cell".into(), name);
            if piece.is_some_and(|it| (puzzle.pieces[it].min, puzzle.pieces[it].max) == (1, 1)) {
                return format!("{who} covers {}", sum(covers));
            }
            let verb = if piece.is_some() { "covers" } else { "has" };
            let how_many = match (self.rule, covers.signum()) {
                (_, 0) => return format!("each {who} {verb} {}", sum(covers)),
                (Rule::Modulo, _) => "exactly",
                (Rule::AtLeast, 1) | (Rule::AtMost, -1) => "at least",
                _ => "at most",
            };
            let count = if copies == 1 {
                format!("is {how_many} one")
            } else {
                format!("are {how_many} {copies}")
            };
            format!("each {who} {verb} {} and there {count}", sum(covers))
        };
        let telling = self
            .pieces
            .iter()
            .filter(|it| it.piece.is_some() || it.covers != 0 || self.rule != Rule::AtLeast);
        let mut shares = Vec::from_iter(telling.map(share));
        if shares.len() > MOST_NAMED {
            shares.splice(
                MOST_NAMED - 1..,
                [format!("and so on for {} more", shares.len() + 1 - MOST_NAMED)],
            );
        }
        let only = if self.rule == Rule::AtLeast && total > 0 { "only " } else { "" };
        format!(
            "{}; that makes {}, but the target's numbers add up to {only}{total}",
            shares.join(", "),
            sum(covered)
        )
    }
}
