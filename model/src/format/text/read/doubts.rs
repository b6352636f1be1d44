//! Statements that can be read in two ways.

use super::Reader;
use crate::Freedom;
use crate::format::error::{Fault, excerpt};
use crate::format::text::words::{Keyword, Words};

impl Reader<'_> {
    /// Refuses what has two readings. Version 1 takes one of them, and says which.
    pub fn doubt(&mut self, line: usize, cause: String, reading: &str) -> Result<(), String> {
        if !self.drawing.is_version_1 {
            return Err(cause);
        }
        self.draft().warn(Fault::at(line, format!("{cause} (in version 1, {reading})")));
        Ok(())
    }

    /// Doubts each option that `options` give two values.
    pub fn doubt_repeats(&mut self, options: Words, line: usize) -> Result<(), String> {
        let mut seen = Vec::new();
        for word in options {
            let Some(keyword) = Keyword::of(word).filter(|it| it.has_one_value()) else { continue };
            if seen.contains(&keyword) {
                let cause = format!("{} is given twice; keep one", excerpt(word));
                self.doubt(line, cause, "the last one counts")?;
            } else {
                seen.push(keyword);
            }
        }
        Ok(())
    }

    /// Doubts an option that, as in `piece Big Mirror`, is spelt as the rest of a name would be.
    pub fn doubt_longer_name(
        &mut self,
        name: &str,
        words: Words,
        line: usize,
    ) -> Result<(), String> {
        let next = words.peek().unwrap_or_default();
        let is_word = name.chars().count() > 1 && !name.ends_with(':');
        let is_title = next.starts_with(char::is_uppercase) && next.contains(char::is_lowercase);
        if !is_word || !is_title || !matches!(Keyword::of(next), Some(Keyword::Freedom(_))) {
            return Ok(());
        }
        self.doubt(line, option_or_name(next), "it is read as an option")
    }

    /// Whether a `piece` line, whose first word has this `spelling`, has an option where its name
    /// could stand.
    pub fn starts_with_option(
        &mut self,
        spelling: &str,
        mut words: Words,
        line: usize,
    ) -> Result<bool, String> {
        let (first, next) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let Some(keyword) = Keyword::of(first) else {
            return Ok(Keyword::before(first, Words(next)) == Some(Keyword::Wall));
        };
        if !matches!(keyword, Keyword::Freedom(_)) {
            let has_value = !next.is_empty() && Keyword::before(next, words).is_none();
            // A lone `copies` lacks its number; `Box` or `Copies` is a name.
            let takes_value = keyword.has_one_value() || keyword == Keyword::Group;
            return Ok(first == "copies" || has_value && takes_value);
        }
        if Keyword::of(next) == Some(keyword) || !first.contains(char::is_uppercase) {
            return Ok(Keyword::of(next) != Some(keyword));
        }
        // A capital makes a name, unless all words have them or `at` suggests a fixed piece.
        let is_placed =
            keyword == Keyword::Freedom(Freedom::Fixed) && Keyword::of(next) == Some(Keyword::At);
        if self.drawing.is_version_1 || is_placed || !spelling.contains(char::is_lowercase) {
            return self
                .doubt(line, option_or_name(first), "it is read as an option")
                .map(|()| true);
        }
        Ok(false)
    }
}

fn option_or_name(word: &str) -> String {
    format!(
        "{word:?} may be an option or belong to the piece's name; \
         write an option in small letters, or put the name in double quotes"
    )
}
