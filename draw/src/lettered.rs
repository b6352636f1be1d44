//! Reads lettered layers, as [`layers`](crate::layers) prints them.
//!
//! The marks of a row go to the target's cells in their order, so spacing does not matter. A
//! drawing may also have a dot wherever the box around the target has no cell.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use quader_model::{Cell, Puzzle};

use crate::labels::{self, counted};
use crate::layers::MOST_POSITIONS;
use crate::spots::Spots;

const BLANKS: &str = ".·…_-–—?*#+□⬜";
const SEPARATORS: &str = "/\\,;\"";

/// The cells that carry one label. They may hold several copies of its piece.
pub struct Lettered {
    pub label: String,
    /// Where the label first stands, from 1.
    pub line: usize,
    pub piece: usize,
    /// Whether the label names one copy, as `D2` does.
    pub is_numbered: bool,
    pub cells: Vec<Cell>,
}

/// The labels in a drawing of the target. Words above and below it are passed over.
pub fn read(puzzle: &Puzzle, text: &str) -> Result<Vec<Lettered>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    read_drawing(puzzle, &text).or_else(|error| {
        // A spreadsheet leaves the field of an empty cell empty.
        let dotted = |line: &str| {
            let fields =
                line.split([',', ';', '\t']).map(|it| if it.is_empty() { "." } else { it });
            if line.is_empty() { String::new() } else { Vec::from_iter(fields).join(" ") }
        };
        read_drawing(puzzle, &Vec::from_iter(text.lines().map(dotted)).join("\n")).or(Err(error))
    })
}

fn read_drawing(puzzle: &Puzzle, text: &str) -> Result<Vec<Lettered>> {
    let mut plain = Reader::new(puzzle);
    match read_rows(&mut plain, text, rows_of(puzzle, false)) {
        Err(_) if plain.has_spare_marks => {
            let mut boxed = Reader::new(puzzle);
            read_rows(&mut boxed, text, rows_of(puzzle, true)).map(|()| boxed.found)
        }
        read => read.map(|()| plain.found),
    }
}

/// For each layer and row, the cell at each place from left to right, if there is one.
type Rows = BTreeMap<(i32, i32), Vec<Option<Cell>>>;

fn read_rows(reader: &mut Reader, text: &str, mut rows: Rows) -> Result<()> {
    let has_marks = |line: &str| line.split('|').any(|row| words(row).next().is_some());
    let is_rule = |line: &str| line == "---" || line.starts_with("```");
    let lines = (1..).zip(text.lines());
    let mut lines: Vec<_> = lines.filter(|it| has_marks(it.1) && !is_rule(it.1.trim())).collect();
    lines.drain(..lines.iter().take_while(|line| reader.is_prose(line.1)).count());
    let (mut lines, mut last) = (lines.into_iter().peekable(), None);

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
        reader.has_spare_marks = true;
        bail!("line {number}: the target has no more rows; give just one drawing");
    }
    Ok(())
}

/// The target's cells alone, or `boxed`, with the other places of the box around them.
fn rows_of(puzzle: &Puzzle, boxed: bool) -> Rows {
    let cells: Vec<_> = puzzle.target.cells.iter().map(|cell| cell.at).collect();
    let spots = Spots::new(puzzle.grid, &cells);
    let mut places = BTreeMap::new();
    let (low, size) = (spots.bounds.low, spots.bounds.size());
    let volume: i64 = size.axes().map(i64::from).iter().product();
    if boxed && volume <= MOST_POSITIONS as i64 {
        let spot = |i| low + Cell::new(i % size.x, i / size.x % size.y, i / size.x / size.y);
        let all = (0..volume as i32).map(spot).filter(|&spot| spots.has_cell(spot));
        places.extend(all.map(|spot| (spot, None)));
    }
    places.extend(cells.into_iter().map(|cell| (spots.of(cell), Some(cell))));
    let mut rows = Rows::new();
    for (spot, cell) in places {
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
    /// Whether there were more marks than cells, as if some stood beside the target.
    has_spare_marks: bool,
    /// Indices into `found`, by piece and number of the copy.
    places: HashMap<(usize, String), usize>,
}

impl Reader {
    fn new(puzzle: &Puzzle) -> Self {
        let labels = labels::of_pieces(&puzzle.pieces);
        let (found, has_spare_marks, places) = Default::default();
        Self { joint: labels::joint(&labels), labels, found, has_spare_marks, places }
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
        is_move || is_key || words(line).map(|word| word.trim_end_matches(':')).any(is_word)
    }

    /// Letter case counts only where it tells pieces apart.
    fn piece(&self, label: &str) -> Option<usize> {
        self.labels.iter().position(|it| it == label).or_else(|| {
            let mut alike = (0..).zip(&self.labels).filter(|it| it.1.eq_ignore_ascii_case(label));
            alike.next().filter(|_| alike.next().is_none()).map(|it| it.0)
        })
    }

    /// The piece of a label, and the number of its copy, which may be empty.
    fn copy<'a>(&self, mark: &'a str) -> Option<(usize, &'a str)> {
        let stem = mark.trim_end_matches(|c: char| c.is_ascii_digit());
        let numbered = || Some((self.piece(stem.strip_suffix(self.joint)?)?, &mark[stem.len()..]));
        self.piece(mark).map(|piece| (piece, "")).or_else(numbered)
    }

    fn row(&mut self, line: usize, row: &str, cells: &[Option<Cell>]) -> Result<()> {
        let spaced: Vec<_> = words(row).collect();
        let letters: Vec<_> = spaced.iter().flat_map(|it| it.split_inclusive(|_| true)).collect();
        // The dots after a row's last cell may be left out.
        let lengths = cells.iter().rposition(Option::is_some).map_or(0, |it| it + 1)..=cells.len();
        let is_mark = |word: &&str| self.copy(word).is_some() || is_blank(word) && spaced.len() > 1;
        let is_spaced = spaced.iter().all(is_mark) || spaced.len() == cells.len();
        let readings = if is_spaced { [spaced, letters] } else { [letters, spaced] };
        let Some(marks) = readings.iter().find(|marks| lengths.contains(&marks.len())) else {
            self.has_spare_marks |= readings.iter().any(|marks| marks.len() > cells.len());
            bail!(
                "\"{}\" has {}, but that row of the target has {}; an empty cell is a dot",
                row.trim().chars().take(60).collect::<String>(),
                counted(readings[0].len(), "mark"),
                counted(cells.len(), "cell")
            );
        };
        for (&mark, &cell) in marks.iter().zip(cells).filter(|it| !is_blank(it.0)) {
            let (piece, copy) = self.copy(mark).with_context(|| {
                format!("no piece has the label \"{mark:.20}\"; `quader show` lists the labels")
            })?;
            let cell =
                cell.with_context(|| format!("{mark} stands where the target has no cell"))?;
            let place = *self.places.entry((piece, copy.into())).or_insert(self.found.len());
            if place == self.found.len() {
                let (label, is_numbered, cells) = (mark.into(), !copy.is_empty(), Vec::new());
                self.found.push(Lettered { label, line, piece, is_numbered, cells });
            }
            self.found[place].cells.push(cell);
        }
        Ok(())
    }
}
