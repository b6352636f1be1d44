//! Reads all that DLX1 and DLX2 read, and also longer names and colours.

use std::collections::HashMap;

use quader_search::Paint;

use crate::format::error::{Fault, excerpt};
use crate::format::names::is_unprintable;
use crate::format::problem::Draft;
use crate::limits;
use crate::puzzle::ExactCover;

/// The format has no mark of its own, but no other starts with its comments.
pub(in crate::format) fn is_meant(text: &str, file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    file.ends_with(".dlx") || file.ends_with(".dlx.gz") || text.trim_start().starts_with('|')
}

pub(in crate::format) fn read(text: &str) -> Result<Draft, Fault> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = (1..)
        .zip(text.split(line_end).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('|'));
    let (first, items) = lines.next().ok_or_else(|| Fault::whole("the file has no items"))?;
    let (mut reader, mut draft) = (Reader::default(), Draft::new("", None));
    reader.items(items).map_err(|cause| Fault::at(first, cause))?;
    for (number, line) in lines {
        reader.option(line, number, first).map_err(|cause| Fault::at(number, cause))?;
        if !reader.cover.has_primary_item(reader.cover.option_count() - 1) {
            draft.warn(Fault::at(number, "the option has no primary item, and is ignored"));
        }
    }
    draft.puzzle.exact_cover = Some(reader.cover.into());
    Ok(draft)
}

#[derive(Default)]
struct Reader<'a> {
    cover: ExactCover,
    /// The number of each, and the last line that had it.
    items: HashMap<&'a str, (u16, usize)>,
    colours: HashMap<&'a str, u32>,
    entries: Vec<Paint>,
}

impl<'a> Reader<'a> {
    fn items(&mut self, line: &'a str) -> Result<(), String> {
        let mut primary = None;
        for word in line.split_whitespace() {
            let name = word.strip_prefix('|').unwrap_or(word);
            if name != word && primary.replace(self.items.len()).is_some() {
                return Err("the line of items has | twice".into());
            } else if name.is_empty() {
                continue;
            } else if let Some(bad) = name.chars().find(|&c| ":|".contains(c) || is_unprintable(c))
            {
                return Err(format!("the name of item {} may not have {bad:?}", excerpt(name)));
            } else if self.items.len() == limits::CELLS {
                return Err(format!("too many items; the limit is {}", limits::CELLS));
            } else if self.items.insert(name, (self.items.len() as u16, 0)).is_some() {
                return Err(format!("the line of items has {} twice", excerpt(name)));
            }
            self.cover.items.push(name.into());
        }
        self.cover.primary = primary.unwrap_or(self.items.len());
        Ok(())
    }

    /// `number` is that of this line, and `first` that of the items.
    fn option(&mut self, line: &'a str, number: usize, first: usize) -> Result<(), String> {
        if self.cover.option_count() == limits::PLACEMENTS {
            return Err(format!("too many options; the limit is {}", limits::PLACEMENTS));
        }
        for word in line.split_whitespace() {
            let (name, colour) = word.split_once(':').map_or((word, None), |(a, b)| (a, Some(b)));
            let Some((spot, last_line)) = self.items.get_mut(name) else {
                return Err(match name.chars().next() {
                    None => format!("{} has a colour but no item", excerpt(word)),
                    Some('|') => "an option may not have |; a comment takes a whole line".into(),
                    _ => format!("{} is not one of the items in line {first}", excerpt(name)),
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
                Some(colour) => *self.colours.entry(colour).or_insert_with(|| {
                    self.cover.colours.push(colour.into());
                    self.cover.colours.len() as u32
                }),
            };
            self.entries.push(Paint { spot, colour });
        }
        self.cover.push(self.entries.drain(..));
        Ok(())
    }
}
