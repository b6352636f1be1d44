//! One puzzle of a list.

use anyhow::{Result, bail};

use super::columns::names_glasses;
use crate::hourglass::Request;
use crate::list::{self, ListLine};

/// The last one also ends a label.
pub const ARROWS: [&str; 5] = ["->", "→", "--target", "=", ": "];
const FORM: &str = "write the glasses and then one target, as in: 4 7 -> 9";

impl Request {
    /// This request with what a line says in its place, if that makes a puzzle.
    pub(super) fn with(
        &self,
        glasses: Vec<String>,
        target: Option<String>,
        prep: bool,
    ) -> Result<Self> {
        let mut request = Self { glasses, target: target.or(self.target.clone()), ..*self };
        request.options.prep |= prep;
        request.puzzle().map(|_| request)
    }

    /// `4 7 -> 9 prep`. Without an arrow the last time is the target, unless there is a default.
    pub(super) fn with_line(&self, mut line: ListLine) -> Result<Self> {
        line.drop_marker();
        let is_labelled = line.text.starts_with(char::is_alphabetic);
        let mut are_all_glasses = false;
        if let Some((label, rest)) = line.text.split_once(':').filter(|_| is_labelled) {
            are_all_glasses = names_glasses(label);
            line.keep(rest);
        }
        let arrow = ARROWS.iter().find_map(|arrow| line.text.split_once(arrow));
        let [mut glasses, mut target] = <[_; 2]>::from(arrow.unwrap_or((line.text, ""))).map(times);
        let is_prep = |cell: &&str| cell.trim_start_matches('-').eq_ignore_ascii_case("prep");
        let prep = glasses.iter().chain(&target).any(is_prep);
        glasses.retain(|cell| !is_prep(cell));
        target.retain(|cell| !is_prep(cell));
        let target = match (&target[..], arrow, &self.target) {
            ([target], ..) => Some(*target),
            ([], None, Some(_)) => None,
            // One glass is no riddle, so two times are more likely a row that lost a cell.
            ([], None, None) if glasses.len() > 2 && !are_all_glasses => glasses.pop(),
            _ => bail!(FORM),
        };
        self.with(glasses.into_iter().map(Into::into).collect(), target.map(Into::into), prep)
    }
}

/// One comma between digits is a decimal comma; several, or one before a word, part times.
pub fn times(text: &str) -> Vec<&str> {
    let words = text
        .split(|c: char| c != ',' && list::is_padding(c) || c == '|')
        .map(|w| w.trim_matches(','));
    let parts = |word: &str| word.matches(',').count() > 1 || word.ends_with("prep");
    let cells = words.flat_map(|word| word.splitn(if parts(word) { usize::MAX } else { 1 }, ','));
    cells.filter(|cell| !matches!(*cell, "" | "and" | "und" | "&")).collect()
}
