//! The program for one cell: the rows that start there, and the guards that spot their dead ends.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::key::{Counter, KeyFormat};
use super::layout::Layout;

/// The index of a bit plane. Those of the key's bits come first, then those of `tests`.
pub type Plane = u32;

/// The planes of rows that guards may read, so that they stay in the second-level cache.
const MOST_TESTS: usize = 4096;
/// The planes that the guards of one move may read.
const MOST_READS: usize = 600;

/// What a plane is computed from.
#[derive(Clone)]
pub enum Test {
    /// The states whose counter is in the range.
    Used(Counter, RangeInclusive<u32>),
    /// The states that are in all these planes of [`Step::reads`].
    All(Range<u32>),
}

/// Passes a state if its `cell` is filled, or if one of the `rows` fits to fill it later.
#[derive(Clone)]
pub struct Guard {
    pub cell: Plane,
    pub rows: Range<u32>,
}

pub struct Move {
    /// The states in all these planes have room for it.
    pub needs: Range<u32>,
    pub guards: Vec<Guard>,
}

#[derive(Default)]
pub struct Step {
    pub cell: usize,
    pub tests: Vec<Test>,
    pub reads: Vec<Plane>,
    /// What every state must pass before any move.
    pub entry: Vec<Plane>,
    pub entry_guards: Vec<Guard>,
    pub moves: Vec<Move>,
    /// For each move the words of its cells, then those that it adds to the counters.
    pub effects: Vec<u64>,
    first_test: Plane,
}

impl Step {
    pub fn reads(&self, range: &Range<u32>) -> &[Plane] {
        &self.reads[range.start as usize..range.end as usize]
    }

    /// Drops the tests that nothing reads any more.
    pub fn drop_unread_tests(&mut self) {
        let mut is_read = vec![false; self.first_test as usize + self.tests.len()];
        let guards =
            self.entry_guards.iter().chain(self.moves.iter().flat_map(|step| &step.guards));
        for guard in guards {
            self.reads(&guard.rows).iter().for_each(|&plane| is_read[plane as usize] = true);
        }
        for (test, &is_read) in self.tests.iter_mut().zip(&is_read[self.first_test as usize..]) {
            if !is_read && matches!(test, Test::All(_)) {
                *test = Test::All(0..0);
            }
        }
    }
}

pub struct Builder<'a> {
    layout: &'a Layout,
    format: &'a KeyFormat,
    step: Step,
    ranges: FxHashMap<(usize, RangeInclusive<u32>), Plane>,
    /// The row of each move.
    rows: Vec<u32>,
    /// The planes of rows, from the first that starts at this cell; zero if there is none.
    fits: Vec<Plane>,
}

impl<'a> Builder<'a> {
    /// A program with no guards yet.
    pub fn new(layout: &'a Layout, format: &'a KeyFormat, cell: usize) -> Self {
        let step = Step { cell, first_test: 64 * format.words() as Plane, ..Step::default() };
        let (ranges, rows, fits) = Default::default();
        let mut builder = Self { layout, format, step, ranges, rows, fits };
        for row in layout.starting_at(cell) {
            let laid = &layout.rows[row as usize];
            let (piece, copies) = (laid.piece, laid.copies);
            let Some(counter) = format.counters[piece] else {
                builder.add_move(row, None, (0, 0));
                continue;
            };
            if let Some(most) = counter.top.checked_sub(copies) {
                let gate = builder.used(piece, counter, 0..=most);
                builder.add_move(row, Some(gate), counter.increment(copies));
            }
            if counter.saturates {
                for used in (counter.top + 1).saturating_sub(copies)..=counter.top {
                    let gate = builder.used(piece, counter, used..=used);
                    builder.add_move(row, Some(gate), counter.increment(counter.top - used));
                }
            }
        }
        builder
    }

    pub fn finish(self) -> Step {
        self.step
    }

    /// Drops the states that lack a piece which has no row left.
    pub fn demand_due_pieces(&mut self) {
        for (piece, counter) in self.format.counters.iter().enumerate() {
            if let Some(counter) = counter.filter(|counter| counter.min > 0)
                && self.layout.piece_ends[piece] <= self.step.cell
            {
                let plane = self.used(piece, counter, counter.min..=counter.top);
                self.step.entry.push(plane);
            }
        }
    }

    /// The cells of rows that [`add_guards`](Self::add_guards) looks at, roughly.
    pub fn guard_work(&self) -> usize {
        let (layout, cell) = (self.layout, self.step.cell);
        let Some(&row) = self.rows.first() else { return usize::MAX };
        let rivals: usize = layout.cells_of(row).map(|at| layout.covering(at, cell).len()).sum();
        (self.rows.len() + 4) * rivals * layout.cells_of(row).count()
    }

    /// Guards each cell of the front, and for each move the cells that it takes rows from.
    pub fn add_guards(&mut self) {
        let (layout, cell) = (self.layout, self.step.cell);
        let window = cell + 1..layout.length().min(cell + self.format.span);
        let first_row = layout.starting_at(cell).start;
        let rows = (layout.starting_at(window.end - 1).end - first_row) as usize;
        self.fits = vec![0; rows];
        let mut blocked_by = vec![usize::MAX; rows];
        let mut losses = vec![0; window.len()];
        let later: Vec<_> = window.clone().map(|at| layout.covering(at, cell + 1)).collect();
        for index in 0..self.rows.len() {
            let own = layout.cells_of(self.rows[index]).skip(1).map(|at| at - window.start);
            losses.fill(0);
            for &rival in own.clone().flat_map(|at| later[at]) {
                if std::mem::replace(&mut blocked_by[(rival - first_row) as usize], index) != index
                {
                    let cells = layout.cells_of(rival).take_while(|&at| at < window.end);
                    cells.for_each(|at| losses[at - window.start] += 1);
                }
            }
            own.for_each(|at| losses[at] = 0);
            let mut watched: Vec<_> = (0..window.len())
                .filter(|&at| 4 * losses[at] > later[at].len())
                .map(|at| (later[at].len() - losses[at], at))
                .collect();
            watched.sort_unstable();
            let mut reads = 0;
            for (left, at) in watched {
                reads += left;
                if reads <= MOST_READS {
                    let is_free = |&row: &u32| blocked_by[(row - first_row) as usize] != index;
                    let guard =
                        self.guard(window.start + at, later[at].iter().copied().filter(is_free));
                    self.step.moves[index].guards.extend(guard);
                }
            }
        }
        for at in window {
            // A cell that no earlier row has reached is not hemmed in yet.
            let rows = layout.covering(at, cell);
            if rows.len() < layout.covering(at, 0).len().max(1) && rows.len() <= MOST_READS {
                let guard = self.guard(at, rows.iter().copied());
                self.step.entry_guards.extend(guard);
            }
        }
    }

    fn guard(&mut self, cell: usize, rows: impl Iterator<Item = u32>) -> Option<Guard> {
        let planes: Vec<Plane> = rows.map(|row| self.fit(row)).collect::<Option<_>>()?;
        Some(Guard { cell: (cell - self.step.cell) as Plane, rows: self.read(planes) })
    }

    /// The plane of the states that have room for `row`, unless there are too many planes.
    fn fit(&mut self, row: u32) -> Option<Plane> {
        let index = (row - self.layout.starting_at(self.step.cell).start) as usize;
        if self.fits[index] == 0 {
            if self.step.tests.len() >= MOST_TESTS {
                return None;
            }
            let laid = &self.layout.rows[row as usize];
            let gate = self.format.counters[laid.piece].filter(|counter| !counter.saturates).map(
                |counter| {
                    self.used(laid.piece, counter, 0..=counter.top.saturating_sub(laid.copies))
                },
            );
            let needs = self.read(self.open_cells(row).chain(gate));
            self.fits[index] = self.add_test(Test::All(needs));
        }
        Some(self.fits[index])
    }

    /// The planes of a row's cells. Those beyond the key are open in every state.
    fn open_cells(&self, row: u32) -> impl Iterator<Item = Plane> + use<'a> {
        let (cell, span, layout) = (self.step.cell, self.format.span, self.layout);
        let offsets = layout.cells_of(row).map(move |at| at - cell);
        offsets.filter(move |offset| (1..span).contains(offset)).map(|offset| offset as Plane)
    }

    fn add_move(&mut self, row: u32, gate: Option<Plane>, (word, usage): (usize, u64)) {
        let needs = self.read(self.open_cells(row).chain(gate));
        self.step.moves.push(Move { needs, guards: Vec::new() });
        self.rows.push(row);
        let (start, words) = (self.step.effects.len(), self.format.words());
        self.step.effects.resize(start + 2 * words, 0);
        for offset in self.layout.cells_of(row).map(|at| at - self.step.cell) {
            self.step.effects[start + offset / 64] |= 1 << (offset % 64);
        }
        self.step.effects[start + words + word] = usage;
        if let Some(tally) = self.format.tally {
            let (word, usage) = tally.increment(self.layout.rows[row as usize].tally);
            self.step.effects[start + words + word] += usage;
        }
    }

    fn used(&mut self, piece: usize, counter: Counter, range: RangeInclusive<u32>) -> Plane {
        if counter.bits == 1 && range == (0..=0) {
            return counter.first_bit as Plane;
        }
        if let Some(&plane) = self.ranges.get(&(piece, range.clone())) {
            return plane;
        }
        let plane = self.add_test(Test::Used(counter, range.clone()));
        self.ranges.insert((piece, range), plane);
        plane
    }

    fn add_test(&mut self, test: Test) -> Plane {
        self.step.tests.push(test);
        self.step.first_test + self.step.tests.len() as Plane - 1
    }

    fn read(&mut self, planes: impl IntoIterator<Item = Plane>) -> Range<u32> {
        let start = self.step.reads.len() as u32;
        self.step.reads.extend(planes);
        start..self.step.reads.len() as u32
    }
}
