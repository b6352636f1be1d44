//! Solutions as lines of JSON.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::moves::{Move, QuarterTurn, Separation, WithTurns};
use crate::{Cell, Packing, Placed, Puzzle, Solution};

const VERSION: u32 = 1;
/// Bounds the memory for puzzles with very many placements.
const MOST_KEPT_BYTES: usize = 2 << 20;

/// Makes the lines. Most placements recur in thousands of solutions, so their text is kept.
pub struct SolutionLines<'a> {
    puzzle: &'a Puzzle,
    line: String,
    kept: FxHashMap<Placed, String>,
    kept_bytes: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonPlaced<'a> {
    Piece { piece: usize, name: &'a str, cells: &'a [Cell] },
    Option { option: usize, items: Vec<&'a str> },
}

#[derive(Serialize, Deserialize)]
struct JsonMove {
    pieces: Vec<usize>,
    step: Cell,
    distance: Option<u32>,
    part: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turn: Option<Box<QuarterTurn>>,
}

impl<'a> SolutionLines<'a> {
    /// For solutions of `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, line: String::new(), kept: FxHashMap::default(), kept_bytes: 0 }
    }

    /// The line of one solution, without its end. Moves and locks name pieces by their place in it.
    pub fn line(&mut self, solution: Solution) -> &str {
        let Solution { number, packing, separation, with_turns, lock, is_uniform } = solution;
        self.line.clear();
        let key = if self.puzzle.exact_cover.is_some() { "options" } else { "pieces" };
        _ = write!(self.line, r#"{{"version":{VERSION},"solution":{number},"{key}":"#);
        self.add_pieces(packing);
        if let Some(separation) = separation {
            _ = write!(self.line, ",{}", way_keys(&separation));
        }
        if let Some(with_turns) = with_turns {
            let keys = match *with_turns {
                WithTurns::Opens { separation, gap, least_gap } => {
                    format!(r#"{},"gap":{gap},"least_gap":{least_gap}"#, way_keys(&separation))
                }
                WithTurns::Closed { opening_gap } => {
                    format!(r#""level":null,"opening_gap":{}"#, json!(opening_gap))
                }
                WithTurns::Undecided => r#""level":null,"undecided":true"#.into(),
            };
            _ = write!(self.line, r#","with_turns":{{{keys}}}"#);
        }
        if let Some(lock) = lock {
            let (pieces, smallest) = (text(&lock.pieces), lock.smallest);
            _ = write!(self.line, r#","lock":{pieces},"lock_is_smallest":{smallest}"#);
        }
        if let Some(is_uniform) = is_uniform {
            _ = write!(self.line, r#","uniform":{is_uniform}"#);
        }
        self.line.push('}');
        &self.line
    }

    /// The list that is a line's `pieces`.
    pub fn pieces(&mut self, packing: Packing) -> &str {
        self.line.clear();
        self.add_pieces(packing);
        &self.line
    }

    fn add_pieces(&mut self, packing: Packing) {
        self.line.push('[');
        for (index, placed) in packing.placed.into_iter().enumerate() {
            self.line.extend((index > 0).then_some(','));
            self.add_piece(placed);
        }
        self.line.push(']');
    }

    fn add_piece(&mut self, placed: Placed) {
        if let Some(text) = self.kept.get(&placed) {
            return self.line.push_str(text);
        }
        let Placed { piece, ref cells } = placed;
        let text = match self.puzzle.exact_cover.as_ref().map(|it| it.option(piece).to_string()) {
            Some(items) => {
                text(&JsonPlaced::Option { option: piece, items: items.split(' ').collect() })
            }
            None => {
                text(&JsonPlaced::Piece { piece, name: &self.puzzle.pieces[piece].name, cells })
            }
        };
        self.line.push_str(&text);
        if self.kept_bytes > MOST_KEPT_BYTES {
            self.kept.clear();
            self.kept_bytes = 0;
        }
        self.kept_bytes += 2 * text.capacity();
        self.kept.insert(placed, text);
    }
}

fn way_keys(separation: &Separation) -> String {
    let moves = separation.all_moves().map(|(part, it)| {
        let Move { pieces, step, distance, turn } = it.clone();
        JsonMove { pieces, step, distance, part: part.pieces.clone(), turn }
    });
    let (level, all) = (separation.level(), json!(separation.level_string()));
    format!(r#""level":{level},"level_string":{all},"moves":{}"#, text(&Vec::from_iter(moves)))
}

/// The solution of a `line` that [`SolutionLines`] made, with its moves but not why it has none.
///
/// # Errors
/// If it is no such line.
pub fn read_solution(line: &str) -> serde_json::Result<Solution> {
    #[derive(Deserialize)]
    struct Form {
        solution: u64,
        #[serde(alias = "options")]
        pieces: Vec<Placed>,
        #[serde(default)]
        moves: Vec<JsonMove>,
        with_turns: Option<Turned>,
    }
    #[derive(Deserialize)]
    struct Turned {
        #[serde(default)]
        moves: Vec<JsonMove>,
        gap: Option<f64>,
        least_gap: Option<f64>,
    }
    let Form { solution: number, pieces, moves, with_turns } = serde_json::from_str(line)?;
    let whole = |moves: &[JsonMove]| separation(&mut &*moves, &Vec::from_iter(0..pieces.len()));
    let with_turns = with_turns.and_then(|Turned { moves, gap, least_gap }| {
        Some(
            WithTurns::Opens { separation: whole(&moves)?, gap: gap?, least_gap: least_gap? }
                .into(),
        )
    });
    let separation = whole(&moves);
    Ok(Solution { number, separation, with_turns, ..Solution::new(Packing::new(pieces)) })
}

/// Takes the separation of `part` from the start of `moves`, if it stands there.
fn separation(moves: &mut &[JsonMove], part: &[usize]) -> Option<Separation> {
    let last = moves.iter().position(|it| it.distance.is_none() && it.part == part)?;
    let own = moves.split_off(..=last)?;
    let left = &own[last].pieces;
    let stayed = Vec::from_iter(part.iter().copied().filter(|it| !left.contains(it)));
    let [stayed, left] = [&stayed, left].map(|part| separation(moves, part).map(Box::new));
    let slide = |it: &JsonMove| Move {
        turn: it.turn.clone(),
        ..Move::slide(it.pieces.clone(), it.step, it.distance)
    };
    Some(Separation { pieces: part.into(), moves: own.iter().map(slide).collect(), stayed, left })
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no map")
}
