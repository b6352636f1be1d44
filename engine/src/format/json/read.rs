//! A stream of puzzles, one JSON object a line.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::iter;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::format::names::printable;
use crate::format::{self, Problem, choose, common_pieces, decode_text};
use crate::{Piece, Puzzle, Target, limits};

type Open = fn(&Path) -> Result<Vec<Problem>, String>;
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The sets of pieces that are kept, so that a set is not read again for each line.
const KEPT_SETS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"puzzle\": \"soma\"}")]
struct Line {
    name: Option<Word>,
    puzzle: Option<String>,
    problem: Option<Word>,
    text: Option<String>,
    pieces: Option<Pieces>,
    #[serde(rename = "box")]
    cuboid: Option<Cuboid>,
    target: Option<Shape>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a number")]
enum Word {
    Text(String),
    Number(serde_json::Number),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "\"pieces\" takes a set's name, a file, or lists of [x, y, z] cells in integers"
)]
enum Pieces {
    Set(String),
    Shapes(Vec<Shape>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "\"box\" takes a size such as \"3x4x5\" or [3, 4, 5]")]
enum Cuboid {
    Size(String),
    Sides(Vec<u32>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell is [x, y, z] or [x, y], in integers such as 1, not 1.0")]
enum Point {
    Solid([i32; 3]),
    Flat([i32; 2]),
}

type Shape = Vec<Point>;

fn cells(shape: Shape) -> impl Iterator<Item = [i32; 3]> {
    shape.into_iter().map(|point| match point {
        Point::Solid(cell) => cell,
        Point::Flat([x, y]) => [x, y, 0],
    })
}

impl Word {
    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

/// Whether a file that starts with these bytes holds JSON, as no puzzle file does.
pub fn starts_a_stream(start: &[u8]) -> bool {
    decode_text(&start[..start.len().min(256)]).trim_start().starts_with(['{', '['])
}

/// The puzzles of the stream called `label`. A line that gives none gives its name and its fault.
pub(crate) fn puzzles(
    input: impl Read,
    label: String,
    open: Open,
) -> impl Iterator<Item = Result<Puzzle, [String; 2]>> {
    let mut transcoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut input = BufReader::new(transcoder.utf8_passthru(true).build(input));
    let (most, mut sets) = (limits::FILE_BYTES as u64, HashMap::new());
    let (mut number, mut broken) = (0_u64, false);
    iter::from_fn(move || {
        while !broken {
            number += 1;
            let (mut bytes, place) = (Vec::new(), format!("{label}, line {number}"));
            let read = input.by_ref().take(most + 1).read_until(b'\n', &mut bytes);
            let cause = match (read, decode_text(&bytes).trim_end()) {
                (Ok(0), _) => return None,
                (Err(error), _) => format!("{error}; the rest is not read"),
                _ if bytes.len() as u64 > most => format!("the line has over {} MiB", most >> 20),
                (_, "[" | "{") if number == 1 => "expected one whole object a line".into(),
                (_, "") => continue,
                (_, text) => return Some(entry(text, place, &mut sets, open)),
            };
            broken = true;
            return Some(Err([place.clone(), format!("{place}: {cause}")]));
        }
        None
    })
}

type Sets = HashMap<String, Vec<Piece>>;

fn entry(text: &str, place: String, sets: &mut Sets, open: Open) -> Result<Puzzle, [String; 2]> {
    let made = parse(text).and_then(|mut line| {
        let name = line.name.take().map(|name| printable(&name.into_text()));
        let mut puzzle = line.into_puzzle(sets, open)?;
        let own = Some(std::mem::take(&mut puzzle.name)).filter(|own| !own.is_empty());
        puzzle.name = name.or(own).unwrap_or_else(|| place.clone());
        Ok(puzzle)
    });
    made.map_err(|error| {
        // The row keeps the line's name whenever that can be read.
        let value = serde_json::from_str::<Value>(text).unwrap_or_default();
        let name = Word::deserialize(&value["name"]).map_or(place.clone(), Word::into_text);
        [printable(&name), printable(&format!("{place}: {error}"))]
    })
}

fn ensure(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn parse(text: &str) -> Result<Line> {
    ensure(!text.trim_start().starts_with('['), "expected one object a line, not a list")?;
    serde_json::from_str(text).map_err(|error| {
        if error.is_syntax() && text.contains("}\r") {
            return "its lines end in CR alone; save it with LF or CRLF".into();
        }
        // The parser sees one line at a time, so its line number would mislead.
        error.to_string().replace(" at line 1 column ", " at column ").into()
    })
}

impl Line {
    /// The puzzle is named after what the line names, if anything.
    fn into_puzzle(self, sets: &mut Sets, open: Open) -> Result<Puzzle> {
        let Self { name: _, puzzle, problem, text, pieces, cuboid, target } = self;
        ensure(problem.is_none() || puzzle.is_some(), "\"problem\" needs \"puzzle\"")?;
        let mut puzzle = match (puzzle, text) {
            (Some(_), Some(_)) => return Err("give \"puzzle\" or \"text\", not both".into()),
            (Some(path), None) => {
                let problem = problem.map(Word::into_text);
                choose(open(file(&path)?)?, problem.as_deref(), &path)?.into_parts()?
            }
            (None, Some(text)) => {
                let mut all = format::read(text.as_bytes(), "text")?;
                ensure(all.len() == 1, "\"text\" has several problems; give each its own line")?;
                let mut puzzle = all.remove(0).into_parts()?;
                if puzzle.name == "text" {
                    puzzle.name.clear();
                }
                puzzle
            }
            (None, None) => Puzzle::new("", Target::new(cells(Vec::new())), Vec::new()),
        };
        match pieces {
            Some(Pieces::Set(set)) => {
                puzzle.pieces = pieces_of(&set, sets, open)?;
                if puzzle.name.is_empty() && target.is_none() {
                    puzzle.name = printable(&set);
                }
            }
            Some(Pieces::Shapes(shapes)) => {
                let piece =
                    |(number, shape): (u32, _)| Piece::new(number.to_string(), cells(shape));
                puzzle.pieces = (1..).zip(shapes).map(piece).collect();
            }
            None => {}
        }
        match (cuboid, target) {
            (Some(_), Some(_)) => return Err("give \"box\" or \"target\", not both".into()),
            (Some(cuboid), None) => {
                let size = cuboid.into_text();
                puzzle.target = format::parse_box(&size)?;
                if !puzzle.name.is_empty() {
                    puzzle.name =
                        format!("{} {}", puzzle.name, size.replace(char::is_whitespace, ""));
                }
            }
            (None, Some(shape)) => puzzle.target = Target::new(cells(shape)),
            (None, None) => {}
        }
        Ok(puzzle)
    }
}

impl Cuboid {
    fn into_text(self) -> String {
        match self {
            Self::Size(size) => size,
            Self::Sides(sides) => sides.iter().map(u32::to_string).collect::<Vec<_>>().join("x"),
        }
    }
}

fn file(path: &str) -> Result<&Path> {
    ensure(path != "-", "a line cannot name standard input")?;
    Ok(Path::new(path))
}

fn pieces_of(set: &str, sets: &mut Sets, open: Open) -> Result<Vec<Piece>> {
    if let Some(pieces) = sets.get(set) {
        return Ok(pieces.clone());
    }
    if sets.len() == KEPT_SETS {
        sets.clear();
    }
    let pieces = common_pieces(open(file(set)?)?, set)?;
    sets.insert(set.into(), pieces.clone());
    Ok(pieces)
}
