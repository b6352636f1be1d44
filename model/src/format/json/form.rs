//! The keys and values of the JSON form, for reading and writing.

use serde::de::{Error, MapAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_untagged::UntaggedEnumVisitor;

use super::shape::Shape;
use crate::format::error::excerpt;
use crate::{Colour, Freedom};

/// Any key that is not listed is an error, so that a typing slip cannot change a count unseen.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"puzzle\": \"soma\"}")]
pub(super) struct PuzzleForm {
    pub version: Option<u32>,
    pub name: Option<Word>,
    #[serde(skip_serializing)]
    pub puzzle: Option<String>,
    #[serde(skip_serializing)]
    pub problem: Option<Word>,
    #[serde(skip_serializing)]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub cuboid: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Shape>,
    #[serde(skip_serializing)]
    pub optional: Option<bool>,
    #[serde(skip_serializing)]
    pub leave: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bevel: Option<f64>,
    #[serde(alias = "color_fits", skip_serializing_if = "Option::is_none")]
    pub colour_fits: Option<Vec<(Colour, Colour)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<Pieces>,
    #[serde(skip_serializing)]
    pub copies: Option<CopiesForm>,
    #[serde(skip_serializing)]
    pub freedom: Option<FreedomForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub popup: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub palette: Option<Vec<[u8; 3]>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PieceForm {
    pub name: Option<Word>,
    /// Whether the name tells it from equal pieces, as a name does unless this is `false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub named: Option<bool>,
    #[serde(skip_serializing)]
    pub set: Option<String>,
    #[serde(rename = "box", skip_serializing)]
    pub cuboid: Option<Size>,
    pub cells: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copies: Option<CopiesForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub freedom: Option<FreedomForm>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spare: Vec<crate::Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Pieces {
    Set(String),
    List(Vec<Entry>),
}

/// A piece, or a set of them. A line stands for its `set`, and a list or a drawing for its `cells`.
#[derive(Serialize)]
pub(super) struct Entry(pub PieceForm);

// With `untagged` alone, a fault within a piece would not be named.
impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("\"pieces\" to be a set's name, a file, or a list of pieces")
            .string(|set| Ok(Self::Set(set.into())))
            .seq(|list| list.deserialize().map(Self::List))
            .map(|mut by_name| {
                let mut all = Vec::new();
                while let Some((name, cells)) = by_name.next_entry::<String, _>()? {
                    if ["name", "cells", "set", "box"].contains(&&*name) {
                        return Err(Error::custom("\"pieces\" is one piece; put it in a list"));
                    }
                    let (name, cells) = (Some(Word::Text(name)), Some(cells));
                    all.push(Entry(PieceForm { name, cells, ..PieceForm::default() }));
                }
                Ok(Self::List(all))
            })
            .deserialize(deserializer)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let drawn = |shape| PieceForm { cells: Some(shape), ..PieceForm::default() };
        UntaggedEnumVisitor::new()
            .expecting("a piece: a list of cells, an object with \"cells\", or a set's name")
            .string(|text| match text.contains('\n') {
                true => Shape::try_from(Value::from(text)).map_err(Error::custom).map(drawn),
                false => Ok(PieceForm { set: Some(text.into()), ..PieceForm::default() }),
            })
            .seq(|cells| cells.deserialize().map(drawn))
            .map(|piece| piece.deserialize())
            .deserialize(deserializer)
            .map(Self)
    }
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a string or a number")]
pub(super) enum Word {
    Text(String),
    Number(serde_json::Number),
}

impl Word {
    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "\"box\" takes a size such as \"3x4x5\" or [3, 4, 5]")]
pub(super) enum Size {
    Text(String),
    Sides(Vec<u32>),
}

impl Size {
    pub fn into_text(self) -> String {
        match self {
            Self::Text(size) => size.replace(char::is_whitespace, ""),
            Self::Sides(sides) => sides.iter().map(u32::to_string).collect::<Vec<_>>().join("x"),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "\"copies\" takes 3, [0, 3], \"0-3\" or \"any\"")]
pub(super) enum CopiesForm {
    Exactly(u32),
    Range(u32, u32),
    Text(String),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct FreedomForm(pub Freedom);

impl Serialize for FreedomForm {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.name())
    }
}

impl TryFrom<String> for FreedomForm {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let known = || Freedom::ALL.map(Freedom::name).join(", ");
        let found = Freedom::named(word.trim()).map(Self);
        found.ok_or_else(|| format!("\"freedom\" is one of {}, not {}", known(), excerpt(&word)))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a group is its number, or [number, copies]")]
pub(super) enum GroupForm {
    All(u32),
    Some(u32, u32),
}

#[derive(Deserialize, Serialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a cell is [x, y, z] or [x, y], in whole numbers, or an object with \"at\" and \
                 perhaps \"optional\" and \"colour\"; a mask is a list of rows of 0 and 1"
)]
pub(super) enum CellForm {
    Plain(Position),
    Marked {
        at: Position,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        optional: bool,
        #[serde(alias = "color", skip_serializing_if = "Option::is_none")]
        colour: Option<Colour>,
    },
}

#[derive(Deserialize, Serialize)]
pub(super) struct Position(pub i32, pub i32, #[serde(default)] pub i32);
