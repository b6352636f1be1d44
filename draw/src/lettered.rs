//! Reads lettered layers, as [`layers`](crate::layers) prints them.
//!
//! The marks of a row go to the target's cells in their order, so spacing does not matter.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use quader_engine::{Cell, Puzzle};

use crate::labels::{self, counted};
use crate::spots::Spots;

const BLANKS: &str = ".·…_-–—?*#+";
const SEPARATORS: &str = "/\\,;";

/// The cells that carry one label. They may hold several copies of its piece.
pub struct Lettered {
    pub label: String,
    /// Where the label first stands, from 1.
    pub line: usize,
    pub piece: usize,
    pub cells: Vec<Cell>,
}

/// The labels in a drawing of the target. Words above and below it are passed over.
pub fn read(puzzle: &Puzzle, text: &str) -> Result<Vec<Lettered>> {
    let mut reader = Reader::new(puzzle);
    let has_marks = |line: &str| line.split('|').any(|row| words(row).next().is_some());
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let mut lines: Vec<_> = lines.filter(|it| has_marks(it.1) && it.1.trim() != "---").collect();
    lines.drain(..lines.iter().take_while(|line| reader.is_prose(line.1)).count());
    let (mut lines, mut last) = (lines.into_iter().peekable(), None);

    let mut rows = rows_of(puzzle);
    let mut low = rows.keys().next().map_or(0, |key| key.0);
    while !rows.is_empty() {
        // How many layers stand side by side depends on the length of the labels.
        let across = lines.peek().map_or(1, |line| line.1.split('|').count());
        let high = low + across as i32;
        let above = rows.split_off(&(high, i32::MIN));
        let band = std::mem::replace(&mut rows, above);
        let mut heights: Vec<_> = band.keys().map(|key| key.1).collect();
        heights.sort_unstable();
        heights.dedup();
        for y in heights {
            let (number, line) = lines.next().with_context(|| match last {
                Some(last) => {
                    format!("line {last}: the drawing ends, but the target has more rows")
                }
                None => "there is no drawing; copy one from `quader solve`".into(),
            })?;
            last = Some(number);
            let layers = line.split('|').count();
            ensure!(
                layers == across,
                "line {number}: it has {}, but the row above has {across}",
                counted(layers, "layer")
            );
            for (z, row) in (low..high).zip(line.split('|')) {
                let cells = band.get(&(z, y)).map_or(&[][..], Vec::as_slice);
                reader.row(number, row, cells).with_context(|| format!("line {number}"))?;
            }
        }
        low = high;
    }
    if let Some((number, _)) = lines.find(|line| !reader.is_prose(line.1)) {
        bail!("line {number}: the target has no more rows; give just one drawing");
    }
    Ok(reader.found)
}

/// The target's cells from left to right, by layer and row.
fn rows_of(puzzle: &Puzzle) -> BTreeMap<(i32, i32), Vec<Cell>> {
    let mut cells: Vec<_> = puzzle.target.cells.iter().map(|cell| cell.at).collect();
    let spots = Spots::new(puzzle.grid, &cells);
    cells.sort_by_key(|&cell| spots.of(cell).x);
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for cell in cells {
        let spot = spots.of(cell);
        rows.entry((spot.z, spot.y)).or_default().push(cell);
    }
    rows
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c)).filter(|it| !it.is_empty())
}

/// A copy's number may be left standing after its letter was replaced.
fn is_blank(mark: &str) -> bool {
    let is_blank = |c| BLANKS.contains(c);
    mark.starts_with(is_blank)
        && mark.chars().all(|c| is_blank(c) || c.is_ascii_digit() || c == ':')
}

struct Reader {
    labels: Vec<String>,
    joint: &'static str,
    found: Vec<Lettered>,
    /// Indices into `found`, by piece and number of the copy.
    places: HashMap<(usize, String), usize>,
}

impl Reader {
    fn new(puzzle: &Puzzle) -> Self {
        let labels = labels::of_pieces(&puzzle.pieces);
        Self { joint: labels::joint(&labels), labels, found: Vec::new(), places: HashMap::new() }
    }

    /// Whether `line` is a heading, a line of the key, a move or a sentence.
    fn is_prose(&self, line: &str) -> bool {
        let is_word = |word: &str| {
            let is_foreign = |c: char| c.is_lowercase() && self.piece(&c.to_string()).is_none();
            word.eq_ignore_ascii_case("solution")
                || word.len() > 3
                    && word.chars().all(char::is_alphabetic)
                    && word.contains(is_foreign)
        };
        let is_move = line.contains(" by ") || line.contains(" and out");
        let is_key = words(line).next().is_some_and(|first| first.ends_with(':'));
        is_move || is_key || words(line).any(is_word)
    }

    /// Letter case counts only where it tells pieces apart.
    fn piece(&self, label: &str) -> Option<usize> {
        self.labels.iter().position(|it| it == label).or_else(|| {
            let mut alike = (0..).zip(&self.labels).filter(|it| it.1.eq_ignore_ascii_case(label));
            alike.next().filter(|_| alike.next().is_none()).map(|it| it.0)
        })
    }

    fn row(&mut self, line: usize, row: &str, cells: &[Cell]) -> Result<()> {
        let mut marks: Vec<_> = words(row).collect();
        if marks.len() != cells.len() {
            let letters: Vec<_> =
                marks.iter().flat_map(|it| it.split_inclusive(|_| true)).collect();
            ensure!(
                letters.len() == cells.len(),
                "\"{}\" has {}, but that row of the target has {}; an empty cell is a dot",
                row.trim().chars().take(60).collect::<String>(),
                counted(marks.len(), "mark"),
                counted(cells.len(), "cell")
            );
            marks = letters;
        }
        for (mark, &cell) in marks.into_iter().zip(cells).filter(|it| !is_blank(it.0)) {
            let stem = mark.trim_end_matches(|c: char| c.is_ascii_digit());
            let copy = &mark[stem.len()..];
            let whole = self.piece(mark).map(|piece| (piece, ""));
            let numbered = || Some((self.piece(stem.strip_suffix(self.joint)?)?, copy));
            let (piece, copy) = whole.or_else(numbered).with_context(|| {
                format!("no piece has the label \"{mark:.20}\"; `quader show` lists the labels")
            })?;
            let place = *self.places.entry((piece, copy.into())).or_insert(self.found.len());
            if place == self.found.len() {
                self.found.push(Lettered { label: mark.into(), line, piece, cells: Vec::new() });
            }
            self.found[place].cells.push(cell);
        }
        Ok(())
    }
}
