//! Which characters are letters, and when two of them are the same letter.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// How every blank is spelt, however it was typed.
pub const BLANK: char = '?';
/// A letter of several characters goes by one of the private-use characters from here on.
const FIRST_STAND_IN: u32 = 0xf_0000;
/// They ask for an emoji in black or in colour, and leave it the same emoji.
const STYLE_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The letters of one text.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// The text has `ı` or `İ`, so `i` is the small `İ`, and not the small `I`.
    turkish: bool,
    /// The characters of its words, as typed.
    typed: FxHashSet<char>,
    /// The letters that take several characters to write, by those without a style.
    by_plain_name: FxHashMap<String, char>,
    names: FxHashMap<char, String>,
}

impl Alphabet {
    /// Takes note of a word, since a letter's capital can depend on the other letters.
    pub fn meet(&mut self, word: &str) {
        self.turkish |= word.contains(['ı', 'İ']);
        self.typed.extend(word.chars());
    }

    /// The capital of `letter`. One whose capital takes several letters, as `ß` does, stays as it is.
    /// So does one that borrows the capital of another letter of the text, as `ſ` does beside `s`.
    pub fn capital(&self, letter: char) -> char {
        match letter {
            'ẞ' => 'ß',
            'i' if self.turkish => 'İ',
            'ı' => 'I',
            'ς' => 'Σ',
            _ => {
                let capital = only(letter.to_uppercase()).unwrap_or(letter);
                let owner = only(capital.to_lowercase()).unwrap_or(letter);
                let is_taken =
                    owner != letter && [owner, capital].iter().any(|c| self.typed.contains(c));
                if is_taken { letter } else { capital }
            }
        }
    }

    /// The character that stands for a letter with accents, or for an emoji with its modifiers.
    pub fn add(&mut self, typed: &str) -> char {
        let plain = self.plain_name(typed);
        let stand_in = char::from_u32(FIRST_STAND_IN + self.by_plain_name.len() as u32);
        let letter = only(plain.chars()).or(stand_in).unwrap_or(char::MAX);
        let letter = *self.by_plain_name.entry(plain.clone()).or_insert(letter);
        let name = if typed.starts_with(is_picture) { typed.to_owned() } else { plain };
        self.names.entry(letter).or_insert(name);
        letter
    }

    /// The character of the letter that is written so.
    pub fn find(&self, typed: &str) -> Option<char> {
        let plain = self.plain_name(typed);
        only(plain.chars()).or_else(|| self.by_plain_name.get(&plain).copied())
    }

    pub fn name(&self, letter: char) -> Cow<'_, str> {
        self.names.get(&letter).map_or_else(|| letter.to_string().into(), Cow::from)
    }

    /// `text` with each letter written in full.
    pub fn spell<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.names.is_empty() {
            return text.into();
        }
        text.chars().map(|letter| self.name(letter)).collect::<String>().into()
    }

    fn plain_name(&self, typed: &str) -> String {
        let mut chars = typed.nfc().filter(|c| !STYLE_SELECTORS.contains(c));
        chars.next().map(|first| self.capital(first)).into_iter().chain(chars).nfc().collect()
    }
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}

/// In the scripts of India and South-East Asia, a sign on a consonant is a letter of its own.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c)
}

/// An accent, which makes another letter of the one that it follows.
pub fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

/// Whether an emoji or a shape starts with it.
pub fn is_picture(c: char) -> bool {
    matches!(c, '⌚'..='⏿' | '■'..='❧' | '⬀'..='⯿' | '🀀'..='\u{1faff}')
}

/// Soft hyphens, joiners, marks of direction and the like, which change only how text is drawn.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{640}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{20e3}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
