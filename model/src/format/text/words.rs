//! The words and values on one line of the text format.

use std::str::FromStr;

use crate::format::error::excerpt;
use crate::{Cell, Colour, Freedom, InvalidPuzzle, Make, Piece, Target, limits};

/// A word with a meaning of its own. Letter case does not matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    Quader,
    Puzzle,
    Grid,
    Box,
    Target,
    Piece,
    Pieces,
    Cells,
    Holes,
    Wrap,
    Colour,
    On,
    Copies,
    At,
    Optional,
    /// Any but the default.
    Freedom(Freedom),
    Group,
    Weight,
    Wall,
    Cavity,
    Opening,
    /// One of [`Make::NAMES`].
    Length(usize),
}

impl Keyword {
    pub fn is_piece_option(self) -> bool {
        matches!(self, Self::Copies | Self::Group | Self::Weight | Self::Wall | Self::Freedom(_))
    }

    /// Whether a value follows, of which a line can use only one.
    pub fn has_one_value(self) -> bool {
        matches!(self, Self::Copies | Self::At | Self::Box | Self::Weight)
    }

    /// Like [`of`](Self::of), but with the words that count only before a number, as they may
    /// also be a name or a row of letters.
    pub fn before(word: &str, rest: Words) -> Option<Self> {
        let is = |name: &str| word.trim_end_matches(':').eq_ignore_ascii_case(name);
        let measure = Make::NAMES.into_iter().position(is).map(Self::Length);
        let measure = measure.or(is("wall").then_some(Self::Wall));
        let is_number =
            |next: &str| next.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
        Self::of(word).or(measure.filter(|_| rest.peek().is_some_and(is_number)))
    }

    /// Like [`before`](Self::before), with the words that count only at the start of a line.
    pub fn starting(word: &str, rest: Words) -> Option<Self> {
        let own = [("cavity", Self::Cavity), ("opening", Self::Opening)].into_iter();
        let mut own = own.filter(|it| word.trim_end_matches(':').eq_ignore_ascii_case(it.0));
        own.next().map(|it| it.1).or_else(|| Self::before(word, rest))
    }

    pub fn of(word: &str) -> Option<Self> {
        const ALL: &[(&str, Keyword)] = &[
            ("piece", Keyword::Piece),
            ("quader", Keyword::Quader),
            ("puzzle", Keyword::Puzzle),
            ("box", Keyword::Box),
            ("target", Keyword::Target),
            ("pieces", Keyword::Pieces),
            ("cells", Keyword::Cells),
            ("holes", Keyword::Holes),
            ("wrap", Keyword::Wrap),
            ("colour", Keyword::Colour),
            ("color", Keyword::Colour),
            ("on", Keyword::On),
            ("copies", Keyword::Copies),
            ("at", Keyword::At),
            ("optional", Keyword::Optional),
            ("grid", Keyword::Grid),
            ("group", Keyword::Group),
            ("weight", Keyword::Weight),
        ];
        let word = word.strip_suffix(':').unwrap_or(word);
        let freedom =
            || Freedom::named(word).filter(|&it| it != Freedom::Rotate).map(Self::Freedom);
        ALL.iter().find(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1).or_else(freedom)
    }
}

/// What is left of a line.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        self.0 = rest;
        (!word.is_empty() && !word.starts_with("//")).then_some(word).or_else(|| {
            self.0 = "";
            None
        })
    }
}

impl<'a> Words<'a> {
    pub fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// The next word, which `what` describes in the error if there is none.
    pub fn expect(&mut self, what: &str) -> Result<&'a str, String> {
        self.next().ok_or_else(|| format!("the line ends where {what} should follow"))
    }

    /// A number such as 0.35, which may have a decimal comma and end in `unit`.
    pub fn length(&mut self, unit: &str) -> Result<f64, String> {
        let word = self.expect("a number")?;
        if self.peek() == Some(unit) {
            self.next();
        }
        let number = word.trim_end_matches(unit).replace(',', ".").parse();
        number.map_err(|_| format!("{} is not a number such as 0.35", excerpt(word)))
    }

    pub fn end(self) -> Result<(), String> {
        self.peek().map_or(Ok(()), |word| Err(format!("{} is one word too many", excerpt(word))))
    }

    /// Text in double quotes, if that comes next. A doubled quote stands for one.
    pub fn quoted(&mut self) -> Result<Option<String>, String> {
        let mut text: Option<String> = None;
        self.0 = self.0.trim_start();
        if let Some(text) = self.curly() {
            return Ok(Some(text.into()));
        }
        while let Some(open) = self.0.strip_prefix('"') {
            let (part, rest) = open.split_once('"').ok_or("the closing quote is missing")?;
            text = Some(text.map_or(String::new(), |text| text + "\"") + part);
            self.0 = rest;
        }
        Ok(text)
    }

    /// Text between the quotes that word processors put in place of straight ones.
    fn curly(&mut self) -> Option<&'a str> {
        let closing: &[char] = match self.0.chars().next()? {
            '“' | '”' | '„' => &['”', '“', '"'],
            '‘' | '‚' => &['’', '‘'],
            '«' | '»' => &['»', '«'],
            '"' if !self.0[1..].contains('"') => &['”'],
            _ => return None,
        };
        let inside = &self.0[self.0.chars().next()?.len_utf8()..];
        let ends_word = |rest: &str| rest.chars().next().is_none_or(char::is_whitespace);
        let marks = inside.match_indices(closing);
        let mut splits = marks.map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
        let (text, rest) = splits.find(|(_, rest)| ends_word(rest))?;
        self.0 = rest;
        Some(text)
    }

    /// All that is left, without a comment.
    pub fn rest(&mut self) -> &'a str {
        let rest = std::mem::take(&mut self.0);
        without_comment(rest).trim()
    }

    /// A box size, which may have spaces around its `x`.
    pub fn cuboid(&mut self) -> Result<Target, String> {
        parse_box(&self.joined("a size such as 3x4x5", &TIMES)?).map_err(|error| error.to_string())
    }

    /// The next word, with those that one of `signs` joins to it across spaces.
    pub fn joined(&mut self, what: &str, signs: &[char]) -> Result<String, String> {
        let mut all = String::from(self.expect(what)?);
        while let Some(word) = self.peek().filter(|w| all.ends_with(signs) || w.starts_with(signs))
        {
            all += word;
            self.next();
        }
        Ok(all)
    }
}

pub(super) fn without_comment(line: &str) -> &str {
    let start = line.as_bytes().windows(2).position(|pair| pair == b"//");
    &line[..start.unwrap_or(line.len())]
}

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The box that `3x4x5`, or the flat `6x10`, stands for.
///
/// # Errors
/// If `size` is not two or three positive numbers, or the box is past [`limits::CELLS`].
pub fn parse_box(size: &str) -> Result<Target, InvalidPuzzle> {
    let sides: Result<Vec<u32>, _> = size.split(TIMES).map(|side| side.trim().parse()).collect();
    match sides.as_deref() {
        Ok(&[x, y]) => Target::cuboid(x, y, 1),
        Ok(&[x, y, z]) => Target::cuboid(x, y, z),
        _ => Err(InvalidPuzzle(format!("{} is not a size such as 3x4x5 or 6x10", excerpt(size)))),
    }
}

pub(super) fn number(word: &str) -> Result<u32, String> {
    word.parse()
        .map_err(|_| format!("{} is not a whole number from 0 to {}", excerpt(word), u32::MAX))
}

/// A number of copies as it is typed: `3`, a range `0-3`, or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Copies(Option<(u32, u32)>);

impl Copies {
    /// `piece` with these copies.
    pub fn apply(self, piece: Piece) -> Piece {
        match self.0 {
            Some((min, max)) => piece.copies(min, max),
            None => piece.any_copies(),
        }
    }
}

impl FromStr for Copies {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let range = word.split_once("..").or_else(|| word.split_once(['-', '–']));
        let (min, max) = range.unwrap_or((word, word));
        match (min.trim().parse(), max.trim().parse()) {
            (Ok(min), Ok(max)) if min <= max => Ok(Self(Some((min, max)))),
            _ if word.eq_ignore_ascii_case("any") => Ok(Self(None)),
            _ => Err(format!("{} is not a number of copies such as 3, 0-3 or any", excerpt(word))),
        }
    }
}

pub(super) fn colour(word: &str) -> Result<Colour, String> {
    let most = limits::COLOURS;
    let colour = word.parse().ok().filter(|colour| (1..=most).contains(colour));
    colour.ok_or_else(|| format!("{} is not a colour from 1 to {most}", excerpt(word)))
}

/// `x,y,z`, or `x,y` in layer 0.
pub(super) fn position(word: &str) -> Result<Cell, String> {
    let most = limits::COORDINATE;
    let axis = |text: &str| text.parse().ok().filter(|value| (-most..=most).contains(value));
    // Within brackets, spaces alone may part the numbers.
    let separator = if word.contains(',') { ',' } else { ' ' };
    match word.split(separator).map(str::trim).map(axis).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y]) => Ok(Cell::new(x, y, 0)),
        Some(&[x, y, z]) => Ok(Cell::new(x, y, z)),
        _ => Err(format!("{} is not a position x,y,z within {most} of zero", excerpt(word))),
    }
}
