//! All ways to fill in up to three columns at one end of a sum of two words.
//!
//! Millions of sums have only some thousand kinds of ends, so each kind is solved once.

use rustc_hash::FxHashMap;

/// Larger bases have too many ways to keep.
pub const MAX_BASE: usize = 10;
pub const MAX_COLUMNS: usize = 3;
pub const MAX_LETTERS: usize = 3 * MAX_COLUMNS;

/// A place of a word: the number of its letter, plus [`LEADS`] if it must not be 0; or [`ABSENT`].
pub type Place = u8;
pub const ABSENT: Place = 15;
pub const LEADS: Place = 16;
/// Two places that are added, and that of the total.
pub type Column = [Place; 3];

pub fn letter(place: Place) -> usize {
    usize::from(place % LEADS)
}

/// A bit for each of some ways.
pub type WaySet = [u64; 4];
pub const WAYS_IN_A_SET: usize = 64 * 4;

/// The digits of some letters.
#[derive(Clone, Copy)]
pub struct Filling {
    /// By letter; [`Self::OPEN`] if it has none yet.
    pub digits: [u8; 16],
    pub taken: u16,
}

impl Filling {
    const OPEN: u8 = u8::MAX;

    pub fn new() -> Self {
        let mut digits = [Self::OPEN; 16];
        digits[letter(ABSENT)] = 0;
        Self { digits, taken: 0 }
    }

    pub fn set(&mut self, letter: usize, digit: u8) {
        self.digits[letter] = digit;
        self.taken |= 1 << digit;
    }

    /// The digits that `place` can have.
    fn choice(&self, place: Place, base: u8) -> u16 {
        let choice = match self.digits[letter(place)] {
            Self::OPEN => !self.taken & ((1 << base) - 1),
            digit => 1 << digit,
        };
        choice & !u16::from(place >= LEADS)
    }

    fn with(mut self, place: Place, digit: u8) -> Self {
        if place != ABSENT {
            self.set(letter(place), digit);
        }
        self
    }

    /// Shows each way to go on through `columns`, units first, with the carry out of them.
    pub fn extend(self, columns: &[Column], carry: u8, base: u8, visit: &mut impl FnMut(Self, u8)) {
        let Some((&[a, b, total], rest)) = columns.split_first() else { return visit(self, carry) };
        let each = |choice: u16| super::columns::members(choice.into()).map(|digit| digit as u8);
        for first in each(self.choice(a, base)) {
            let filling = self.with(a, first);
            for second in each(filling.choice(b, base)) {
                let (filling, sum) = (filling.with(b, second), first + second + carry);
                let (digit, carry) = if sum < base { (sum, 0) } else { (sum - base, 1) };
                if filling.choice(total, base) >> digit & 1 == 1 {
                    filling.with(total, digit).extend(rest, carry, base, visit);
                }
            }
        }
    }
}

/// Some columns of a sum, with their letters numbered afresh as they appear.
pub struct Block {
    columns: [Column; MAX_COLUMNS],
    width: usize,
    /// For each letter of the sum, its number here, or `ABSENT`.
    pub numbers: [u8; 16],
    /// For each number here, its letter of the sum.
    letters: [u8; 16],
    letter_count: usize,
}

impl Block {
    pub fn new(of_sum: &[Column]) -> Self {
        let (mut numbers, mut letters, mut count) = ([ABSENT; 16], [0; 16], 0);
        let mut columns = [[ABSENT; 3]; MAX_COLUMNS];
        for (own, &place) in columns.as_flattened_mut().iter_mut().zip(of_sum.as_flattened()) {
            let known = numbers[letter(place)];
            let is_new = (known == ABSENT) & (place != ABSENT);
            let number = std::hint::select_unpredictable(is_new, count, known);
            (numbers[letter(place)], letters[letter(number)]) = (number, place % LEADS);
            (*own, count) = (number | (place & LEADS), count + u8::from(is_new));
        }
        Self { columns, width: of_sum.len(), numbers, letters, letter_count: count.into() }
    }

    pub fn letters(&self) -> impl Iterator<Item = usize> {
        self.letters[..self.letter_count].iter().map(|&letter| letter.into())
    }

    /// Every column has a place of the total, so the key tells the width.
    fn key(&self) -> u64 {
        self.columns.as_flattened().iter().fold(0, |key, &place| key << 5 | u64::from(place))
    }

    fn visit_ways(&self, carry: u8, base: u8, mut visit: impl FnMut(Way, u8)) {
        Filling::new().extend(&self.columns[..self.width], carry, base, &mut |filling, carry| {
            let digit =
                |number| if number < self.letter_count { filling.digits[number] } else { 0 };
            visit(std::array::from_fn(digit), carry);
        });
    }
}

/// A digit for each letter of a block.
pub type Way = [u8; MAX_LETTERS];

/// For each digit, the ways that have some property.
pub type ByDigit = [WaySet; MAX_BASE];

/// Ways, with an index of their digits.
#[derive(Default)]
pub struct IndexedWays {
    pub ways: Vec<Way>,
    /// For each set of ways in turn: where each letter has the digit, and then where none has.
    pub index: Vec<ByDigit>,
}

impl IndexedWays {
    fn new(mut ways: Vec<Way>, letters: usize) -> Self {
        ways.shrink_to_fit();
        let mut index =
            vec![ByDigit::default(); ways.len().div_ceil(WAYS_IN_A_SET) * (letters + 1)];
        for (ways, index) in ways.chunks(WAYS_IN_A_SET).zip(index.chunks_mut(letters + 1)) {
            for (number, way) in ways.iter().enumerate() {
                let (word, bit) = (number / 64, 1 << (number % 64));
                index[letters].iter_mut().for_each(|unused| unused[word] |= bit);
                for (letter, &digit) in way[..letters].iter().enumerate() {
                    index[letter][usize::from(digit)][word] |= bit;
                    index[letters][usize::from(digit)][word] &= !bit;
                }
            }
        }
        Self { ways, index }
    }
}

/// The ways of each kind of block that has been asked for.
pub struct Ends {
    pub base: u8,
    /// By the carry that leaves.
    right: FxHashMap<u64, [IndexedWays; 2]>,
    /// By the carry that enters.
    left: FxHashMap<u64, [Vec<Way>; 2]>,
}

impl Ends {
    pub fn new(base: u8) -> Self {
        Self { base, right: FxHashMap::default(), left: FxHashMap::default() }
    }

    pub fn of(&mut self, left: &Block, right: &Block) -> (&[Vec<Way>; 2], &[IndexedWays; 2]) {
        let base = self.base;
        let of_left = self.left.entry(left.key()).or_insert_with(|| {
            [0, 1].map(|carry| {
                let mut ways = Vec::new();
                left.visit_ways(carry, base, |way, over| ways.extend((over == 0).then_some(way)));
                ways.shrink_to_fit();
                ways
            })
        });
        let of_right = self.right.entry(right.key()).or_insert_with(|| {
            let mut ways = [Vec::new(), Vec::new()];
            right.visit_ways(0, base, |way, carry| ways[usize::from(carry)].push(way));
            ways.map(|ways| IndexedWays::new(ways, right.letter_count))
        });
        (of_left, of_right)
    }
}
