//! The options on a `piece` or `pieces` line.

use super::words::{self, Copies, Keyword, Words};
use crate::format::error::excerpt;
use crate::puzzle::Group;
use crate::{Freedom, Piece, Wall};

#[derive(Default)]
pub(super) struct Options {
    copies: Option<Copies>,
    freedom: Option<Freedom>,
    groups: Vec<Group>,
    weight: Option<i32>,
    wall: Option<Wall>,
    /// Whether its drawing may have spare cells.
    pub is_blank: bool,
}

impl Options {
    /// Takes the option `word`, and its value from `words`.
    pub fn read(&mut self, word: &str, words: &mut Words) -> Result<(), String> {
        match Keyword::before(word, *words) {
            Some(Keyword::Copies) => {
                self.copies = Some(words.expect("a number or a range")?.parse()?);
            }
            Some(Keyword::Group) => self.groups.push(group(words.expect("a group's number")?)?),
            Some(Keyword::Weight) => {
                let word = words.expect("a weight")?;
                let fault = |_| format!("{} is not a weight such as 2", excerpt(word));
                self.weight = Some(word.parse().map_err(fault)?);
            }
            Some(Keyword::Wall) => {
                if self
                    .wall
                    .replace(Wall::new(words.length("cells")?).map_err(|it| it.0)?)
                    .is_some()
                {
                    Err("a piece has only one `wall`")?;
                }
            }
            Some(Keyword::Freedom(freedom)) if self.freedom.is_none() => {
                self.freedom = Some(freedom)
            }
            Some(Keyword::Freedom(_)) => {
                Err("a piece takes only one of `mirror`, `one-sided`, `no-turn` and `fixed`")?;
            }
            None if word.eq_ignore_ascii_case("blank") => self.is_blank = true,
            _ => Err(format!(
                "{} is not one of `copies N`, `copies MIN-MAX`, `mirror`, `one-sided`, \
                 `no-turn`, `fixed`, `group N`, `weight N`, `wall N` and `blank`; \
                 a name with spaces goes in double quotes",
                excerpt(word)
            ))?,
        }
        Ok(())
    }

    pub fn apply(&self, piece: Piece) -> Piece {
        let mut piece = self.copies.into_iter().fold(piece, |piece, copies| copies.apply(piece));
        piece.freedom = self.freedom.unwrap_or(piece.freedom);
        piece.weight = self.weight.unwrap_or(piece.weight);
        piece.wall = self.wall.or(piece.wall);
        piece.groups.extend(&self.groups);
        piece
    }
}

/// `2`, or `2:3` for up to three copies.
fn group(word: &str) -> Result<Group, String> {
    let (id, copies) = word.split_once(':').map_or((word, None), |(id, rest)| (id, Some(rest)));
    match words::number(id)? {
        0 => Err("groups are numbered from 1".into()),
        id => Ok(Group::new(id, copies.map(words::number).transpose()?)),
    }
}
