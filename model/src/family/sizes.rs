//! Boxes as they are typed: one size, ranges of sizes, or `all`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tuples::tuples;
use crate::{InvalidPuzzle, Target};

/// The boxes of a [`Family`](super::Family).
///
/// | text | boxes |
/// |---|---|
/// | `3x4x5`, `6x10` | that one |
/// | `3x1..40`, `2..4x2..6` | one for each value of each range, the last range running fastest |
/// | `nxn:1..8`, `4x2n+1:0..20` | one for each `n` |
/// | `all`, `flat` | those of [`boxes`](super::boxes), or the flat ones among them |
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Boxes {
    /// As typed, in lower case.
    pub(super) text: String,
    /// None for `all` and `flat`.
    sides: Vec<Side>,
    ranges: Vec<RangeInclusive<u32>>,
}

/// A number, plus a multiple of the value of one of the ranges if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Side {
    constant: i64,
    factor: u32,
    range: Option<usize>,
}

/// Boxes by their two or three sides.
pub(super) struct Run {
    pub sizes: Vec<Vec<u32>>,
    /// The one side in which they differ, if that is so. It rises.
    pub axis: Option<usize>,
}

impl Boxes {
    /// The boxes in runs through the last range; `None` for `all`.
    pub(super) fn runs(&self) -> Option<impl Iterator<Item = Run> + Send + use<>> {
        let Self { sides, mut ranges, .. } = self.clone();
        let last = ranges.pop().unwrap_or(1..=1);
        let moving =
            Vec::from_iter((0..sides.len()).filter(|&it| sides[it].range == Some(ranges.len())));
        let axis = moving.first().copied().filter(|_| moving.len() == 1);
        let is_all = sides.is_empty();
        let run = move |values: Vec<u32>| {
            let sizes = last.clone().map(|value| size(&sides, &[&values[..], &[value]].concat()));
            Run { sizes: sizes.collect(), axis }
        };
        (!is_all).then(|| tuples(ranges).map(run))
    }

    /// The values of the range, if there is just one.
    pub(super) fn range(&self) -> Option<RangeInclusive<u32>> {
        self.ranges.first().filter(|_| self.ranges.len() == 1).cloned()
    }
}

fn size(sides: &[Side], values: &[u32]) -> Vec<u32> {
    let side = |side: &Side| {
        let multiple = side.range.map_or(0, |it| i128::from(side.factor) * i128::from(values[it]));
        (multiple + i128::from(side.constant)).clamp(0, u32::MAX.into()) as u32
    };
    sides.iter().map(side).collect()
}

pub(super) fn cuboid(size: &[u32]) -> Result<Target, InvalidPuzzle> {
    Target::cuboid(size[0], size[1], size.get(2).copied().unwrap_or(1))
}

impl TryFrom<String> for Boxes {
    type Error = InvalidPuzzle;

    fn try_from(text: String) -> Result<Self, InvalidPuzzle> {
        text.parse()
    }
}

impl From<Boxes> for String {
    fn from(boxes: Boxes) -> Self {
        boxes.text
    }
}

impl FromStr for Boxes {
    type Err = InvalidPuzzle;

    fn from_str(text: &str) -> Result<Self, InvalidPuzzle> {
        let plain = text.replace(char::is_whitespace, "").to_ascii_lowercase();
        if plain == "all" || plain == "flat" {
            return Ok(Self { text: plain, sides: Vec::new(), ranges: Vec::new() });
        }
        let boxes = parse(&plain).ok_or_else(|| {
            let forms = "3x4x5 or 6x10, or rising ranges such as 3x1..40 or 2nxn+1:1..8";
            InvalidPuzzle(format!("{text:?} is not a size such as {forms}"))
        })?;
        for end in [RangeInclusive::start, RangeInclusive::end] {
            let size = size(&boxes.sides, &Vec::from_iter(boxes.ranges.iter().map(end).copied()));
            if size.contains(&0) && !boxes.ranges.is_empty() {
                return Err(InvalidPuzzle(
                    "the first box has no cells; start the range later".into(),
                ));
            }
            cuboid(&size)?;
        }
        Ok(boxes)
    }
}

fn parse(text: &str) -> Option<Boxes> {
    let whole = text.to_owned();
    let (sides, n) = text.split_once(':').map_or((text, None), |(sides, n)| (sides, Some(n)));
    let mut ranges = Vec::new();
    if let Some(n) = n {
        ranges.push(range(n.trim_start_matches("n=")).filter(|_| sides.contains('n'))?);
    }
    let side = |text: &str| {
        let text = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text);
        match (text.split_once('n'), range(text)) {
            (Some((factor, constant)), _) => n.and(side_in_n(factor, constant)),
            (None, Some(range)) => {
                ranges.push(range);
                Some(Side { constant: 0, factor: 1, range: Some(ranges.len() - 1) })
            }
            (None, None) => {
                Some(Side { constant: text.parse::<u32>().ok()?.into(), factor: 0, range: None })
            }
        }
    };
    let sides: Vec<_> = sides.split(['x', '×', '*']).map(side).collect::<Option<_>>()?;
    (2..=3).contains(&sides.len()).then_some(Boxes { text: whole, sides, ranges })
}

/// From the texts before and after the `n` of `2n+1`.
fn side_in_n(factor: &str, constant: &str) -> Option<Side> {
    let factor = if factor.is_empty() { 1 } else { factor.parse().ok()? };
    let constant = match constant {
        "" => 0,
        _ => constant.parse().ok().filter(|_| constant.starts_with(['+', '-']))?,
    };
    Some(Side { constant, factor, range: Some(0) })
}

fn range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) =
        ["..=", "..", "-", "–"].into_iter().find_map(|sign| text.split_once(sign))?;
    Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
}
