//! Reads all that DLX1, DLX2 and DLX3 read, and also what other solvers add: longer names and colours,
//! comments after `//`, and lines that are continued by `\`.

use std::collections::HashMap;

use crate::puzzle::Paint;

use super::alias;
use crate::format::error::{Fault, ReadError, excerpt};
use crate::format::names::is_unprintable;
use crate::format::problem::{Draft, Problem};
use crate::format::{decode, text};
use crate::limits;
use crate::puzzle::ExactCover;

const IGNORED: &str = "the option has no primary item, and is ignored";

/// The format has no mark of its own, but no other starts with its comments, except for a table.
pub(in crate::format) fn is_marked(text: &str, file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    let starts_with_comment =
        || text.trim_start().starts_with('|') && lines(text).any(|it| comment(it.1).is_none());
    file.ends_with(".dlx") || file.ends_with(".dlx.gz") || starts_with_comment()
}

/// The line of items, if `text` has no such mark but starts with different names and an option.
pub(in crate::format) fn unmarked_items(text: &str, file: &str) -> Option<usize> {
    let mut lines = lines(text).filter(|it| comment(it.1).is_none());
    let (first, line) = lines.next().filter(|it| !text::is_statement(it.1))?;
    if line.starts_with(['#', '<']) || file.to_ascii_lowercase().ends_with(".quader") {
        return None;
    }
    let (mut reader, mut items) = (Reader::new(text), Vec::new());
    reader.words(line, &mut lines, &mut items);
    reader.items(&items).ok()?;
    let names = &reader.cover.items;
    let are_names = names.len() > 1 && names.iter().all(|it| it.contains(char::is_alphanumeric));
    // One word of the first option will do, so that a fault in another gets its own message.
    let start = lines.next()?.1.split(|c: char| c == ':' || c.is_whitespace()).next()?;
    (are_names && reader.items.contains_key(start)).then_some(first)
}

pub(in crate::format) fn read(text: &str) -> Result<Draft, Fault> {
    let (mut reader, mut draft) = (Reader::new(text), Draft::new("", None));
    let (mut lines, mut words, mut first) = (lines(text), Vec::new(), None);
    while let Some((number, line)) = lines.next() {
        let is_item = |word: &str| reader.items.contains_key(word);
        match comment(line).filter(|_| !line.split_whitespace().take(1).any(is_item)) {
            Some(comment) => match alias::parse(comment) {
                Some((short, long)) => _ = reader.aliases.insert(short, long),
                None => draft.comment(comment),
            },
            None => {
                draft.comment(&reader.words(line, &mut lines, &mut words));
                let read = match *first.get_or_insert(number) {
                    first if first == number => reader.items(&words),
                    first => reader.option(&words, number, Some(first)),
                };
                read.map_err(|cause| Fault::at(number, cause))?;
                let last = reader.cover.option_count().checked_sub(1);
                if last.is_some_and(|last| !reader.cover.has_primary_item(last)) {
                    draft.warn(Fault::at(number, IGNORED));
                }
            }
        }
    }
    first.ok_or_else(|| Fault::whole("the file has no items"))?;
    draft.puzzle.exact_cover = Some(reader.cover.into());
    Ok(draft)
}

/// The exact cover with these lines, as a program gives them. Messages number its options from 0.
///
/// # Errors
/// If a line is faulty.
pub fn exact_cover(items: &str, options: &[String]) -> Result<Problem, ReadError> {
    let (mut reader, mut draft) = (Reader::default(), Draft::new("exact cover", None));
    reader.items(&Vec::from_iter(items.split_whitespace())).map_err(ReadError::plain)?;
    for (index, option) in options.iter().enumerate() {
        let fault = |cause: &str| Fault::whole(format!("option {index}: {cause}"));
        let words = Vec::from_iter(option.split_whitespace());
        reader.option(&words, index + 1, None).map_err(|cause| fault(&cause).in_file(""))?;
        if !reader.cover.has_primary_item(index) {
            draft.warn(fault(IGNORED));
        }
    }
    draft.puzzle.exact_cover = Some(reader.cover.into());
    Ok(draft.finish("", None))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    decode::lines(text).map(|(number, line)| (number, line.trim())).filter(|it| !it.1.is_empty())
}

fn comment(line: &str) -> Option<&str> {
    line.strip_prefix('|').or(line.strip_prefix("//")).map(str::trim)
}

/// The least and the most options of an item, as in `2|room` or `1:2|guard`, and its name.
fn multiplicity(word: &str) -> Result<([u32; 2], &str), String> {
    let parts = word.split_once('|').filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
    let Some((range, name)) = parts else { return Ok(([1, 1], word)) };
    let (least, most) = range.split_once(':').unwrap_or((range, range));
    let fault = |cause: &str| Err(format!("the multiplicity in {} {cause}", excerpt(word)));
    match (least.parse(), most.parse()) {
        _ if name.is_empty() => fault("has no item right after its |"),
        (Ok(_), Ok(0)) => fault("must allow at least one option"),
        (Ok(least), Ok(most)) if least > most => fault("has its larger number first"),
        (Ok(least), Ok(most)) => Ok(([least, most], name)),
        _ => fault("must be written as in 2|name or 1:3|name"),
    }
}

#[derive(Default)]
struct Reader<'a> {
    /// How often each word that ends in `\` stands in the file.
    backslashed: HashMap<&'a str, usize>,
    cover: ExactCover,
    /// The number of each, and the last line that had it.
    items: HashMap<&'a str, (u16, usize)>,
    colours: HashMap<&'a str, u32>,
    /// The long words that comments give for short ones.
    aliases: HashMap<&'a str, &'a str>,
    entries: Vec<Paint>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Self::default();
        let words = text.contains('\\').then(|| text.split_whitespace()).into_iter().flatten();
        for word in words.filter(|word| word.ends_with('\\')) {
            *reader.backslashed.entry(word).or_default() += 1;
        }
        reader
    }

    /// Sets `words` to those of `line` and of the `lines` that continue it. Returns their comments.
    fn words(
        &self,
        line: &'a str,
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        words: &mut Vec<&'a str>,
    ) -> String {
        words.clear();
        let (mut next, mut comments) = (Some(line), Vec::new());
        while let Some(line) = next.take() {
            let mut all = line.split_whitespace();
            words.extend(all.by_ref().take_while(|&it| it != "//" || self.items.contains_key(it)));
            comments.extend(all);
            if let Some(last) = words.pop_if(|last| self.continues(last)) {
                words.extend(last.strip_suffix('\\').filter(|stem| !stem.is_empty()));
                next = lines.next().map(|it| it.1);
            }
        }
        comments.join(" ")
    }

    /// Knuth's programs let a name or a colour end in `\`, too. Such a name comes again.
    fn continues(&self, word: &str) -> bool {
        match self.items.is_empty() {
            _ if !word.ends_with('\\') || word.ends_with(":\\") => false,
            true => word == "\\" || self.backslashed[word] == 1,
            false => !self.items.contains_key(word),
        }
    }

    fn items(&mut self, words: &[&'a str]) -> Result<(), String> {
        let mut primary = None;
        for &word in words {
            let name = word.strip_prefix('|').unwrap_or(word);
            if name != word && primary.replace(self.items.len()).is_some() {
                return Err("the line of items has | twice".into());
            } else if name.is_empty() {
                continue;
            }
            let (range, name) = multiplicity(name)?;
            if range != [1, 1] && primary.is_some() {
                return Err(format!("{} is secondary, so it takes no multiplicity", excerpt(name)));
            } else if let Some(bad) = name.chars().find(|&c| ":|".contains(c) || is_unprintable(c))
            {
                return Err(format!("the name of item {} may not have {bad:?}", excerpt(name)));
            } else if self.items.len() == limits::CELLS {
                return Err(format!("too many items; the limit is {}", limits::CELLS));
            } else if self.items.insert(name, (self.items.len() as u16, 0)).is_some() {
                return Err(format!("the line of items has {} twice", excerpt(name)));
            }
            self.cover
                .multiplicities
                .extend((range != [1, 1]).then_some((self.items.len() - 1, range)));
            let is_name = |long: &&str| !long.contains(|c| ":|".contains(c) || is_unprintable(c));
            self.cover
                .items
                .push(self.aliases.get(name).copied().filter(is_name).unwrap_or(name).into());
        }
        self.cover.primary = primary.unwrap_or(self.items.len());
        Ok(())
    }

    /// `number` is that of this line, and `first` that of the items if they are in a file.
    fn option(
        &mut self,
        words: &[&'a str],
        number: usize,
        first: Option<usize>,
    ) -> Result<(), String> {
        if self.cover.option_count() == limits::PLACEMENTS {
            return Err(format!("too many options; the limit is {}", limits::PLACEMENTS));
        }
        for &word in words {
            let (name, colour) = word.split_once(':').map_or((word, None), |(a, b)| (a, Some(b)));
            let Some((spot, last_line)) = self.items.get_mut(name) else {
                let place = first.map_or(String::new(), |line| format!(" in line {line}"));
                return Err(match name.chars().next() {
                    None => format!("{} has a colour but no item", excerpt(word)),
                    Some('|') => "an option may not have |; a comment takes a whole line".into(),
                    _ => format!("{} is not one of the items{place}", excerpt(name)),
                });
            };
            if std::mem::replace(last_line, number) == number {
                return Err(format!("the option has {} twice", excerpt(name)));
            }
            let spot = *spot;
            let colour = match colour {
                None => Paint::SOLE,
                Some(_) if usize::from(spot) < self.cover.primary => {
                    return Err(format!("{} is primary, so it takes no colour", excerpt(name)));
                }
                Some(colour) if colour.is_empty() || colour.contains(is_unprintable) => {
                    return Err(format!("{} has no printable colour after its :", excerpt(word)));
                }
                Some(colour) => {
                    let long = self.aliases.get(word).or(self.aliases.get(&word[name.len()..]));
                    let long = long.and_then(|long| Some(long.split_once(':')?.1));
                    let colour = long.filter(|it| !it.contains(is_unprintable)).unwrap_or(colour);
                    *self.colours.entry(colour).or_insert_with(|| {
                        self.cover.colours.push(colour.into());
                        self.cover.colours.len() as u32
                    })
                }
            };
            self.entries.push(Paint { spot, colour });
        }
        self.cover.push(self.entries.drain(..));
        Ok(())
    }
}
