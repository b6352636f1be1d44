//! What may happen at each place, and the tokens that a state is made of.
//!
//! ```text
//! | the place at which it is due | 0 | a family of remainders, or `FILLED`  |   a piece under way
//! | the last place that reads it | 1 | its number | its value               |   a mark
//! ```
//!
//! A *mark* is the colour of a spot, or a number of copies. A state's tokens are sorted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::order;
use super::remainders::{DONE, Family, NONE, Remainders};
use crate::cover::{CellId, Cover, Paint, RowId};
use crate::kernel::merging::key::KeyFormat;
use crate::kernel::merging::order::Folded;

pub type Token = u64;

const DUE_SHIFT: u32 = 47;
const MARK: Token = 1 << 46;
const VALUE_BITS: u32 = 28;
const VALUE: Token = (1 << VALUE_BITS) - 1;
/// In place of a family: the cell is covered.
const FILLED: Token = 0;

/// What a mark is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Spot(u16),
    /// One that may stay empty, and has no place.
    Cell(CellId),
    Piece(usize),
    Tally,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Change {
    Paint(u32),
    Count { copies: u32, top: u32, saturates: bool },
}

impl Change {
    /// The new value of a mark, if it allows the change.
    fn applied(self, value: Option<u32>) -> Option<u32> {
        match self {
            Self::Paint(colour) => {
                value.is_none_or(|it| it == colour && it != Paint::SOLE).then_some(colour)
            }
            Self::Count { copies, top, saturates } => {
                let used = value.unwrap_or(0) + copies;
                (used <= top || saturates).then_some(used.min(top))
            }
        }
    }
}

/// The rows that start at one place and change the same marks.
struct Start {
    /// Each mark is a token with no value.
    changes: Vec<(Token, Change)>,
    rest: Family,
}

#[derive(Default)]
struct Place {
    starts: Vec<Start>,
    /// The marks that end here and have a least value, as tokens with that value.
    least: Vec<Token>,
}

pub struct Program {
    pub remainders: Remainders,
    places: Vec<Place>,
}

impl Program {
    pub fn new(cover: &Cover) -> Self {
        let counters = KeyFormat::for_whole(0, cover).counters;
        let places = places_of(cover);
        let mut length = places.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let laid = |id: RowId| {
            let row = cover.row(id);
            let place = |&cell: &CellId| places[usize::from(cell)];
            let mut own = Vec::from_iter(row.cells.iter().filter_map(place));
            own.sort_unstable();
            own.dedup();
            let unplaced = row.cells.iter().filter(|cell| place(cell).is_none());
            let count = |copies, top, saturates| Change::Count { copies, top, saturates };
            let changes =
                (unplaced.map(|&cell| (Subject::Cell(cell), Change::Paint(Paint::SOLE))))
                    .chain(
                        cover
                            .paints(id)
                            .iter()
                            .map(|it| (Subject::Spot(it.spot), Change::Paint(it.colour))),
                    )
                    .chain(counters[row.piece].map(|it| {
                        (Subject::Piece(row.piece), count(row.copies, it.top, it.saturates))
                    }))
                    .chain(
                        (cover.tally_of(&row) > 0)
                            .then(|| (Subject::Tally, count(row.copies, u32::MAX, false))),
                    );
            let changes = Vec::from_iter(changes);
            (!own.is_empty() && row.copies <= cover.quotas[row.piece].max).then_some((own, changes))
        };
        let rows = Vec::from_iter(cover.ids().filter_map(laid));

        let due =
            counters.iter().enumerate().filter_map(|(piece, it)| Some((piece, it.as_ref()?.min)));
        let due = Vec::from_iter(due.filter(|&(_, min)| min > 0));
        // With no cell left for a piece that is due, one place that nothing covers ends every state.
        length = length.max(usize::from(!due.is_empty()));
        let mut marks = FxHashMap::<Subject, (usize, usize)>::default();
        let reads =
            rows.iter().flat_map(|(own, changes)| changes.iter().map(|it| (it.0, own[0].into())));
        for (subject, place) in due.iter().map(|it| (Subject::Piece(it.0), 0)).chain(reads) {
            let number = marks.len();
            let last = &mut marks.entry(subject).or_insert((number, 0)).1;
            *last = if subject == Subject::Tally { length } else { place.max(*last) };
        }
        let token = |subject: Subject| {
            let (number, last) = marks[&subject];
            (last as Token) << DUE_SHIFT | MARK | (number as Token) << VALUE_BITS
        };

        let mut program = Self { remainders: Remainders::default(), places: Vec::new() };
        program.places.resize_with(length, Place::default);
        for (piece, min) in due {
            let mark = token(Subject::Piece(piece));
            program.places[(mark >> DUE_SHIFT) as usize].least.push(mark | Token::from(min));
        }
        // Equal rows count each, so the second of them joins a second family.
        let (mut groups, mut repeats) =
            (BTreeMap::<_, Vec<_>>::new(), FxHashMap::<_, u32>::default());
        for (own, changes) in &rows {
            let changes =
                Vec::from_iter(changes.iter().map(|&(subject, change)| (token(subject), change)));
            let repeat =
                repeats.entry((own, changes.clone())).and_modify(|it| *it += 1).or_default();
            groups.entry((own[0], changes, *repeat)).or_default().push(&own[1..]);
        }
        for ((place, changes, _), rests) in groups {
            let rest = program.remainders.family(rests);
            program.places[usize::from(place)].starts.push(Start { changes, rest });
        }
        program
    }

    pub fn length(&self) -> usize {
        self.places.len()
    }

    /// The tallied copies of a state at the end, where all other tokens are gone.
    pub fn tally(&self, tokens: &[Token]) -> u32 {
        tokens.first().map_or(0, |tally| (tally & VALUE) as u32)
    }

    /// Gives `take` each state that follows `tokens` once `place` is covered. `child` is room for it.
    pub fn step(
        &self,
        place: usize,
        tokens: &[Token],
        child: &mut Vec<Token>,
        mut take: impl FnMut(&[Token]),
    ) {
        let first_mark = (place as Token) << DUE_SHIFT | MARK;
        let (due, later) = tokens.split_at(tokens.partition_point(|&token| token < first_mark));
        let family = |token: Token| (token & (MARK - 1)) as Family;
        let is_filled = due.first().is_some_and(|&token| Token::from(family(token)) == FILLED);
        let mut follow = |taker: Option<usize>, start: Option<&Start>| {
            later.clone_into(child);
            for &(mark, change) in start.iter().flat_map(|start| &start.changes) {
                match child.binary_search_by_key(&mark, |token| token & !VALUE) {
                    Ok(at) => {
                        child[at] =
                            mark | Token::from(change.applied(Some((child[at] & VALUE) as u32))?)
                    }
                    Err(at) => child.insert(at, mark | Token::from(change.applied(None)?)),
                }
            }
            let has = |&least: &Token| child.iter().any(|it| (least..=least | VALUE).contains(it));
            self.places[place].least.iter().all(has).then_some(())?;
            for (index, &token) in due.iter().enumerate().skip(is_filled.into()) {
                let fork = self.remainders.fork(family(token));
                self.add(if taker == Some(index) { fork.with } else { fork.without }, child);
            }
            start.iter().for_each(|start| self.add(start.rest, child));
            child.sort_unstable();
            let clashes = |pair: &[Token]| pair[0] == pair[1] && pair[0] & (2 * MARK - 1) == FILLED;
            let ended = child.partition_point(|token| token >> DUE_SHIFT == place as Token);
            (!child.windows(2).any(clashes)).then(|| take(&child[ended..]))
        };
        if is_filled {
            follow(None, None);
        } else {
            (0..due.len()).for_each(|taker| _ = follow(Some(taker), None));
            self.places[place].starts.iter().for_each(|start| _ = follow(None, Some(start)));
        }
    }

    /// Adds the tokens of a piece with these remainders. The cells that all of them begin with are
    /// simply filled, so that it matters no more which piece has them.
    fn add(&self, mut family: Family, tokens: &mut Vec<Token>) {
        while family != DONE {
            let fork = self.remainders.fork(family);
            let due = Token::from(fork.place) << DUE_SHIFT;
            if fork.without != NONE {
                return tokens.push(due | Token::from(family));
            }
            tokens.push(due | FILLED);
            family = fork.with;
        }
    }
}

/// A cover with no shape has its optional cells last. They get no place where a mark will do, as
/// they would else stay in the states to the end.
fn places_of(cover: &Cover) -> Vec<Option<CellId>> {
    let (size, _) = cover.boxed();
    if size.x > 1 || size.y > 1 {
        return Folded::new(cover).best().0.into_iter().map(Some).collect();
    }
    let optional = cover.optional_cells();
    let floats = |id| {
        let row = cover.row(id);
        let is_hole = Some(row.piece) == cover.hole;
        if is_hole {
            row.cells.len() > 1
        } else {
            row.cells.iter().all(|&it| optional[usize::from(it)])
        }
    };
    let holes_bind = cover.hole.is_some_and(|hole| {
        cover.quotas[hole].min > 0 || (cover.quotas[hole].max as usize) < cover.ids_of(hole).len()
    });
    let places_all = holes_bind || cover.ids().any(floats);
    order::places(cover, &Vec::from_iter(optional.iter().map(|&it| places_all || !it)))
}
