//! Splits text into tokens, with one token for all the ways to type an operator.

use unicode_normalization::char::compose;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::cryptarithm::alphabet::{self, Alphabet, BLANK};
use crate::cryptarithm::{Error, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One character for each place: letters in the case that they were typed in, digits, blanks.
    Word(String),
    /// One of `+ - * / ^ =`, the `|` between rows on one line, or `%` before a remainder.
    Operator(char),
    Open,
    Close,
    /// Between equations.
    Separator,
    /// The line under a column sum.
    Rule,
    /// A row of so many underscores, which is a line or a word of blanks.
    Underscores(usize),
}

pub const PLUS: Kind = Kind::Operator('+');
pub const MINUS: Kind = Kind::Operator('-');
pub const TIMES: Kind = Kind::Operator('*');
pub const OVER: Kind = Kind::Operator('/');
pub const EQUALS: Kind = Kind::Operator('=');
pub const BAR: Kind = Kind::Operator('|');
pub const REMAINDER: Kind = Kind::Operator('%');

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub at: Position,
    /// How far from the margin it ends on a screen, where an emoji is two wide.
    pub edge: usize,
    /// For a word: how far apart its places stand on a screen.
    pub pitch: usize,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    /// How many places it has; none unless it is a word.
    pub fn places(&self) -> usize {
        self.word().map_or(0, |word| word.chars().count())
    }

    pub fn is_single(&self) -> bool {
        self.places() == 1
    }

    pub fn is_operator(&self) -> bool {
        matches!(self.kind, Kind::Operator(_))
    }

    /// Another token in the same place.
    pub fn turned_into(&self, kind: Kind) -> Self {
        Self { kind, ..*self }
    }
}

/// The tokens of one line of text. It has at least one.
pub type TokenRow = Vec<Token>;

pub fn words(rows: &[TokenRow]) -> impl Iterator<Item = &str> {
    rows.iter().flatten().filter_map(Token::word)
}

pub fn is_rule(row: &TokenRow) -> bool {
    row[0].kind == Kind::Rule
}

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const TAB_WIDTH: usize = 8;

pub fn split(text: &str, base: u8, alphabet: &mut Alphabet) -> Result<Vec<TokenRow>, Error> {
    let mut rows = Vec::new();
    for (line, row) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let row = row.split('#').next().unwrap_or(row);
        let tokens = match as_rule(row) {
            Some(kind) => {
                let (edge, pitch) = (row.trim_end().width(), 1 + usize::from(row.contains("_ _")));
                let column = 1 + row.chars().take_while(|c| c.is_whitespace()).count();
                vec![Token { kind, at: Position { line, column }, edge, pitch }]
            }
            None => split_row(row, line, base, alphabet)?,
        };
        tokens.iter().filter_map(Token::word).for_each(|word| alphabet.meet(word));
        rows.extend((!tokens.is_empty()).then_some(tokens));
    }
    Ok(rows)
}

fn as_rule(row: &str) -> Option<Kind> {
    let marks = || row.chars().filter(|&c| !c.is_whitespace() && !alphabet::is_invisible(c));
    if marks().nth(1).is_none() || !marks().all(|c| "-=_−–—―─━═‾".contains(c)) {
        return None;
    }
    Some(if marks().all(|c| c == '_') { Kind::Underscores(marks().count()) } else { Kind::Rule })
}

fn superscript_digit(c: char) -> Option<char> {
    SUPERSCRIPTS.chars().zip('0'..='9').find(|&(raised, _)| raised == c).map(|(_, digit)| digit)
}

/// The place of a word that `text` starts with, and how many bytes it takes.
fn leading_place(text: &str, alphabet: &mut Alphabet) -> Option<(char, usize)> {
    let mut chars = text.chars();
    let first = chars.next()?;
    match first {
        '0'..='9' => return Some((first, 1)),
        '?' | '_' | '？' | '＿' | '❓' | '❔' => return Some((BLANK, first.len_utf8())),
        _ if punctuation(first).is_some() || alphabet::is_accent(first) => return None,
        _ if alphabet::is_picture(first) => {
            let picture = text.graphemes(true).next()?;
            return Some((alphabet.add(picture.trim_end_matches('\u{200d}')), picture.len()));
        }
        _ if !alphabet::is_letter(first) => return None,
        _ => {}
    }
    // Some systems store `Ä` as `A` and an accent, or a Korean syllable as its sounds.
    let (mut letter, mut length, mut composes) = (first, first.len_utf8(), true);
    for next in chars.take_while(|next| !next.is_ascii()) {
        match compose(letter, next) {
            Some(composed) => letter = composed,
            None if alphabet::is_accent(next) && !alphabet::is_invisible(next) => composes = false,
            None => break,
        }
        length += next.len_utf8();
    }
    Some((if composes { letter } else { alphabet.add(&text[..length]) }, length))
}

fn split_row(
    mut row: &str,
    line: usize,
    base: u8,
    alphabet: &mut Alphabet,
) -> Result<TokenRow, Error> {
    let mut tokens: TokenRow = Vec::with_capacity(8);
    let (mut column, mut edge) = (1, 0);
    let (mut previous, mut in_word) = (' ', false);
    while let Some(c) = row.chars().next() {
        let at = Position { line, column };
        let place = if alphabet::is_invisible(c) { None } else { leading_place(row, alphabet) };
        let typed;
        (typed, row) = row.split_at(place.map_or(c.len_utf8(), |(_, length)| length));
        column += typed.chars().count();
        if alphabet::is_invisible(c) {
            continue;
        }
        let pitch = match c {
            '\t' => TAB_WIDTH - edge % TAB_WIDTH,
            _ if typed.len() == c.len_utf8() => c.width().unwrap_or(0),
            _ => typed.width(),
        };
        edge += pitch;
        let before = std::mem::replace(&mut previous, c);
        let after_place = std::mem::replace(&mut in_word, place.is_some());
        let raised = if c.is_ascii() { None } else { superscript_digit(c) };
        let plain = raised.or(place.map(|(place, _)| place)).unwrap_or(c);
        if plain.to_digit(10).is_some_and(|digit| digit >= base.into()) {
            return Err(Error::syntax(at, format!("base {base} has no digit {plain}")));
        }
        let kind = match (c, tokens.last_mut()) {
            (_, Some(Token { kind: Kind::Word(word), edge: end, .. }))
                if (in_word && after_place)
                    || (raised.is_some() && superscript_digit(before).is_some()) =>
            {
                word.push(plain);
                *end = edge;
                continue;
            }
            _ if raised.is_some() => {
                tokens.push(Token { kind: Kind::Operator('^'), at, edge, pitch });
                Kind::Word(plain.into())
            }
            _ if in_word => Kind::Word(plain.into()),
            ('*', Some(Token { kind: last @ Kind::Operator('*'), .. })) if before == '*' => {
                *last = Kind::Operator('^');
                continue;
            }
            ('=', _) if before == '=' => continue,
            _ if c.is_whitespace() => continue,
            _ => punctuation(c).ok_or_else(|| unexpected(c, at, &tokens, row))?,
        };
        tokens.push(Token { kind, at, edge, pitch });
    }
    Ok(tokens)
}

fn punctuation(c: char) -> Option<Kind> {
    Some(match c {
        '+' | '＋' | '➕' => Kind::Operator('+'),
        '-' | '−' | '–' | '—' | '‐' | '‑' | '－' | '➖' => Kind::Operator('-'),
        '*' | '×' | '·' | '⋅' | '∗' | '•' | '✕' | '✖' | '＊' => Kind::Operator('*'),
        '/' | '÷' | ':' | '∕' | '⁄' | '➗' => Kind::Operator('/'),
        '^' => Kind::Operator(c),
        '|' | '│' => Kind::Operator('|'),
        '=' | '＝' | '🟰' => Kind::Operator('='),
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' | '⟌' => Kind::Close,
        ';' | '&' => Kind::Separator,
        _ => return None,
    })
}

fn unexpected(c: char, at: Position, before: &[Token], after: &str) -> Error {
    let has = |operator| before.iter().any(|token| token.kind == Kind::Operator(operator));
    let follows_quotient = has('/') && has('=') && !after.starts_with(|c: char| c.is_ascii_digit());
    let hint = match c {
        '.' | ',' | '…' | '⋯' if follows_quotient && after.contains(char::is_alphanumeric) => {
            "; write a remainder as in AB / C = D R E, and separate equations with ';'"
        }
        '%' => "; write a remainder as in AB / C = D R E",
        ',' => "; separate equations with ';', and write numbers without commas",
        '.' if after.starts_with(|c: char| c.is_ascii_digit()) => "; write a fraction with '/'",
        '.' if before.len() <= 2 && after.contains('=') => "; if this ends a label, leave that out",
        '.' => "; leave it out, or write '?' for a blank",
        _ => "",
    };
    Error::syntax(at, format!("{c:?} is no letter, digit or operator{hint}"))
}
