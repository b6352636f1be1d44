//! A puzzle that has no shapes: items, and the options that cover them.

use std::collections::BTreeMap;
use std::fmt;

/// An item of an option, with the colour that the option gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    /// The index of the item.
    pub spot: u16,
    /// The number of the colour, from 1, or [`SOLE`](Self::SOLE).
    pub colour: u32,
}

impl Paint {
    /// No colour: the option has the item to itself.
    pub const SOLE: u32 = 0;
}

/// An exact cover problem, as [read](crate::format::read) from a `.dlx` file.
///
/// A solution is a set of options that has each primary item exactly once, or as often as its
/// multiplicity allows. Options may share a secondary item only if they give it the same colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExactCover {
    /// The primary ones come first.
    pub items: Vec<String>,
    /// The number of primary items.
    pub primary: usize,
    /// The least and the most options that have a primary item, where that is not just one.
    pub multiplicities: BTreeMap<usize, [u32; 2]>,
    /// The names of the colours from 1 on.
    pub colours: Vec<String>,
    /// Each has a primary item, or else is ignored.
    options: Vec<std::ops::Range<u32>>,
    /// The spot is the item.
    entries: Vec<Paint>,
}

impl ExactCover {
    /// The names of the items that must be covered.
    pub fn primary_items(&self) -> &[String] {
        &self.items[..self.primary]
    }

    /// The names of the others.
    pub fn secondary_items(&self) -> &[String] {
        &self.items[self.primary..]
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// The option at `index`, from 0, as a line of a `.dlx` file.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn option(&self, index: usize) -> impl fmt::Display {
        Line(self, self.entries_of(index))
    }

    /// Adds an option.
    pub fn push(&mut self, entries: impl IntoIterator<Item = Paint>) {
        let start = self.entries.len() as u32;
        self.entries.extend(entries);
        self.options.push(start..self.entries.len() as u32);
    }

    /// The items of all options.
    pub fn entries(&self) -> &[Paint] {
        &self.entries
    }

    /// The items of one.
    pub fn entries_of(&self, option: usize) -> &[Paint] {
        let range = &self.options[option];
        &self.entries[range.start as usize..range.end as usize]
    }

    /// Whether the option can be part of a solution.
    pub fn has_primary_item(&self, option: usize) -> bool {
        self.entries_of(option).iter().any(|entry| usize::from(entry.spot) < self.primary)
    }
}

struct Line<'a>(&'a ExactCover, &'a [Paint]);

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(ExactCover { items, colours, .. }, entries) = self;
        for (place, entry) in entries.iter().enumerate() {
            write!(f, "{}{}", if place == 0 { "" } else { " " }, items[usize::from(entry.spot)])?;
            if entry.colour != Paint::SOLE {
                write!(f, ":{}", colours[entry.colour as usize - 1])?;
            }
        }
        Ok(())
    }
}
