//! Short names for the items and colours that Knuth's programs could not read. A comment says what
//! each stands for, so that quader reads the long one back.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::puzzle::Paint;

use crate::puzzle::ExactCover;

const PREFIX: &str = "quader: ";
const JOINT: &str = " stands for ";
/// The bytes in a name.
const LONGEST: usize = 8;

/// The comment that gives a short word its long one.
pub(super) fn comment(short: &str, long: &str) -> String {
    format!("{PREFIX}{short}{JOINT}{long}")
}

/// The short and the long word of such a comment.
pub(super) fn parse(comment: &str) -> Option<(&str, &str)> {
    let words = comment.strip_prefix(PREFIX)?.split_once(JOINT)?;
    let is_word = |word: &str| !word.is_empty() && !word.contains(char::is_whitespace);
    (is_word(words.0) && is_word(words.1)).then_some(words)
}

/// A name for each item: its own if that will do, and else `i` and a number.
pub(super) fn items(cover: &ExactCover) -> Vec<String> {
    let taken = HashSet::<&String>::from_iter(&cover.items);
    let mut free = (0_u32..).map(|number| format!("i{number}")).filter(|it| !taken.contains(it));
    let is_fit =
        |name: &String| name.len() <= LONGEST && !name.starts_with("//") && !name.ends_with('\\');
    let short = |name: &String| if is_fit(name) { Some(name.clone()) } else { free.next() };
    cover.items.iter().filter_map(short).collect()
}

/// A character for each colour, under the key `None`. If there are too many, each item has its own,
/// as colours meet only on one item. The error is an item that has too many even so.
pub(super) fn colours(cover: &ExactCover) -> Result<BTreeMap<(Option<u16>, u32), char>, u16> {
    let signs = ('!'..='~').filter(|c| !c.is_alphanumeric() && !":|\\".contains(*c));
    let all = Vec::from_iter(('a'..='z').chain('A'..='Z').chain('0'..='9').chain(signs));
    let is_shared = cover.colours.len() <= all.len();
    let own =
        |colour: u32| cover.colours[colour as usize - 1].parse().ok().filter(|c| all.contains(c));
    let painted = cover.entries().iter().filter(|entry| entry.colour != Paint::SOLE);
    let keys = painted.map(|entry| ((Some(entry.spot).filter(|_| !is_shared), entry.colour), ' '));
    let (mut short, mut free) = (BTreeMap::from_iter(keys), HashMap::new());
    for &(item, colour) in short.keys() {
        free.entry(item).or_insert_with(|| all.clone()).retain(|&it| Some(it) != own(colour));
    }
    for (&(item, colour), short) in &mut short {
        let next = || free.get_mut(&item).filter(|it| !it.is_empty()).map(|it| it.remove(0));
        *short = own(colour).or_else(next).ok_or(item.unwrap_or(0))?;
    }
    Ok(short)
}
