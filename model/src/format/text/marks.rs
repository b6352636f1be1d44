//! What each symbol of a drawing stands for.

use super::words;
use crate::format::error::excerpt;
use crate::{Colour, Grid};

const EMPTY: &str = "._-·∙⋅‧・．＿−";
/// Autocorrect puts these in place of one hyphen or of two.
pub(super) const LONG_DASHES: [char; 2] = ['–', '—'];
const HOLLOW: &str = "□▢◻◽▫⬜☐○◯⚪░";
const SOLID: &str = "*@×✕✖■█▇▓▒▪◼◾⬛●⬤⚫•★◆＃🔴🔵";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    /// Empty in a matrix of 0 and 1.
    Zero,
    /// Empty beside any other mark, and else filled.
    Hollow,
    /// `#`, or a triangle's tip.
    Filled,
    /// A letter or a sign that people draw with in place of `#`.
    Other,
    Coloured(Colour),
    Optional(Colour),
}

impl Mark {
    pub fn of(text: &str, grid: Grid) -> Result<Self, String> {
        let mut chars = text.chars();
        let is = |all: [&str; 2]| all.iter().any(|word| text.eq_ignore_ascii_case(word));
        Ok(match (chars.next(), chars.next()) {
            (Some('#' | 'X' | 'x'), None) => Self::Filled,
            (Some(c), None) if is_empty(c) => Self::Empty,
            (Some('+'), None) => Self::Optional(0),
            (Some('0'), None) => Self::Zero,
            (Some(c @ '1'..='9'), None) => Self::Coloured(c as u8 - b'0'),
            _ if tip(text, grid).is_some() => Self::Filled,
            (Some(c), None) if HOLLOW.contains(c) => Self::Hollow,
            (Some(c), None) if c.is_alphabetic() || SOLID.contains(c) || is_coloured_emoji(c) => {
                Self::Other
            }
            (Some('('), _) => {
                let inside = text[1..].strip_suffix(')').ok_or("a `)` is missing")?;
                let kind = if inside.starts_with('+') { Self::Optional } else { Self::Coloured };
                kind(words::colour(inside)?)
            }
            _ if is(["true", "1.0"]) => Self::Coloured(1),
            _ if is(["false", "0.0"]) => Self::Zero,
            _ => {
                let symbol = excerpt(text);
                return Err(format!(
                    "{symbol} is no cell; draw with `#`, `.` (empty), `+` (optional) or a colour"
                ));
            }
        })
    }
}

pub(super) fn is_empty(c: char) -> bool {
    EMPTY.contains(c) || LONG_DASHES.contains(&c)
}

/// The circles and squares that chats offer.
pub(super) fn is_coloured_emoji(c: char) -> bool {
    ('🟠'..='🟫').contains(&c)
}

/// If `text` draws a triangle, the parity of `x + y` where such a one lies.
pub(super) fn tip(text: &str, grid: Grid) -> Option<i32> {
    let tips = [["v", "V", "▽", "▼"], ["^", "^", "△", "▲"]];
    let parity = || tips.iter().position(|all| all.contains(&text));
    Grid::Prisms.includes(grid).then(parity).flatten().map(|parity| parity as i32)
}

/// The marks of a row without separators, each with its column. `(12)` takes one column.
pub(super) fn in_columns(mut row: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = std::iter::from_fn(move || {
        let first = row.chars().next()?;
        let closed = || row.find(')').map_or(row.len(), |at| at + 1);
        let (mark, rest) = row.split_at(if first == '(' { closed() } else { first.len_utf8() });
        row = rest;
        Some(mark)
    });
    all.enumerate().filter(|(_, mark)| !mark.starts_with(char::is_whitespace))
}
