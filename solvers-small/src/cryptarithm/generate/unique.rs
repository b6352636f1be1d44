//! Whether a sum has exactly one solution.
//!
//! Most sums of a list have none, so the search takes first the columns that refute soonest:
//! those with the fewest new unknowns, wherever they stand.

use super::columns::{Columns, ValueMask, members};

/// How many times more ways a new letter or a new carry brings, as logarithms.
const LETTER_BREADTH: u32 = 5;
const CARRY_BREADTH: u32 = 2;

/// An unknown with its factor in the column at hand.
#[derive(Clone, Copy)]
struct Slot {
    unknown: u8,
    factor: i32,
    values: ValueMask,
}

/// Each adds to the total of the column at hand, which must come to 0.
#[derive(Clone, Copy)]
enum Operation {
    /// Start a column with these known terms.
    Open(u16, u16),
    TryCarry(Slot),
    TryLetter(Slot),
    /// The last two letters of a column, with factors 1 and -1.
    Difference(Slot, Slot),
    /// The last two letters of a column, both with the factor 1.
    Addition(Slot, Slot),
    LastLetter(Slot),
    Close,
}

#[derive(Default)]
pub struct UniquenessTest {
    operations: Vec<Operation>,
    known_terms: Vec<(u8, i32)>,
    fresh: Vec<Slot>,
}

impl UniquenessTest {
    pub fn passes(&mut self, sum: &Columns) -> bool {
        self.order(sum);
        let mut counter =
            SolutionCounter { known_terms: &self.known_terms, values: [0; 256], solutions: 0 };
        counter.follow(&self.operations, 0, ValueMask::MAX);
        counter.solutions == 1
    }

    fn order(&mut self, sum: &Columns) {
        self.operations.clear();
        self.known_terms.clear();
        let letters = sum.letter_count();
        let (mut known, mut waiting) = (0u128, (1u128 << sum.width()) - 1);
        while waiting != 0 {
            let breadth = |&column: &usize| {
                let (mut breadth, mut reach) = (0, 0);
                for &(unknown, _) in sum.terms(column).iter().filter(|t| known >> t.0 & 1 == 0) {
                    breadth += if unknown < letters { LETTER_BREADTH } else { CARRY_BREADTH };
                    reach += (sum.columns_of[unknown] & waiting).count_ones() - 1;
                }
                // Among columns about as broad, the one whose unknowns help the most others.
                (2 * breadth).saturating_sub(3 * reach.min(breadth / 2))
            };
            let columns = (0..sum.width()).rev().filter(|column| waiting >> column & 1 == 1);
            let Some(column) = columns.min_by_key(breadth) else { break };
            waiting &= !(1 << column);
            self.add_column(sum, column, known);
            known = sum.terms(column).iter().fold(known, |known, term| known | 1 << term.0);
        }
        // A letter that cancels wherever it stands.
        for letter in (0..letters).filter(|letter| known >> letter & 1 == 0) {
            let slot = Slot { unknown: letter as u8, factor: 0, values: sum.values[letter] };
            self.operations.push(Operation::TryLetter(slot));
        }
    }

    fn add_column(&mut self, sum: &Columns, column: usize, known: u128) {
        let first = self.known_terms.len() as u16;
        let open = self.operations.len();
        self.operations.push(Operation::Close);
        self.fresh.clear();
        for &(unknown, factor) in sum.terms(column) {
            let slot = Slot { unknown: unknown as u8, factor, values: sum.values[unknown] };
            if known >> unknown & 1 == 1 {
                self.known_terms.push((slot.unknown, factor));
            } else if unknown < sum.letter_count() {
                self.fresh.push(slot);
            } else {
                self.operations.push(Operation::TryCarry(slot));
            }
        }
        self.operations[open] = Operation::Open(first, self.known_terms.len() as u16);
        let (tried, last) = match &self.fresh[..] {
            [tried @ .., a, b] if (a.factor, b.factor) == (1, -1) => {
                (tried, Operation::Difference(*a, *b))
            }
            [tried @ .., a, b] if (a.factor, b.factor) == (1, 1) => {
                (tried, Operation::Addition(*a, *b))
            }
            [tried @ .., last] => (tried, Operation::LastLetter(*last)),
            [] => (&[][..], Operation::Close),
        };
        self.operations.extend(tried.iter().map(|&slot| Operation::TryLetter(slot)));
        self.operations.push(last);
    }
}

struct SolutionCounter<'a> {
    known_terms: &'a [(u8, i32)],
    values: [i32; 256],
    /// Counted up to 2.
    solutions: u32,
}

impl SolutionCounter<'_> {
    fn follow(&mut self, mut operations: &[Operation], mut total: i32, mut free: ValueMask) {
        while let [operation, rest @ ..] = operations {
            operations = rest;
            match operation {
                &Operation::Open(first, end) => {
                    let terms = self.known_terms[first.into()..end.into()].iter();
                    total = terms.map(|&(u, factor)| factor * self.values[usize::from(u)]).sum();
                }
                Operation::Close if total == 0 => {}
                Operation::Close => return,
                Operation::LastLetter(slot) => {
                    let digit = if slot.factor.abs() == 1 {
                        -total * slot.factor
                    } else {
                        -total / slot.factor
                    };
                    if shifted(slot.values & free, digit) & 1 == 0 || digit * slot.factor != -total
                    {
                        return;
                    }
                    free = self.assign(slot, digit, free);
                }
                Operation::TryCarry(slot) => {
                    for value in members(slot.values) {
                        self.values[usize::from(slot.unknown)] = value;
                        self.follow(rest, total + slot.factor * value, free);
                    }
                    return;
                }
                Operation::TryLetter(slot) => {
                    for digit in members(slot.values & free) {
                        if self.solutions < 2 {
                            let free = self.assign(slot, digit, free);
                            self.follow(rest, total + slot.factor * digit, free);
                        }
                    }
                    return;
                }
                Operation::Difference(a, b) => {
                    let fitting = if total == 0 { 0 } else { shifted(b.values & free, total) };
                    return self.try_pairs([a, b], fitting, |digit| digit + total, rest, free);
                }
                Operation::Addition(a, b) => {
                    let fitting = shifted((b.values & free).reverse_bits(), 63 + total);
                    return self.try_pairs([a, b], fitting, |digit| -total - digit, rest, free);
                }
            }
        }
        self.solutions += 1;
    }

    /// Tries each of the `fitting` digits for `a`, with its partner for `b`.
    fn try_pairs(
        &mut self,
        [a, b]: [&Slot; 2],
        fitting: ValueMask,
        partner: impl Fn(i32) -> i32,
        rest: &[Operation],
        free: ValueMask,
    ) {
        for digit in members(fitting & a.values & free) {
            if self.solutions < 2 && partner(digit) != digit {
                let free = self.assign(a, digit, free);
                let free = self.assign(b, partner(digit), free);
                self.follow(rest, 0, free);
            }
        }
    }

    fn assign(&mut self, slot: &Slot, digit: i32, free: ValueMask) -> ValueMask {
        self.values[usize::from(slot.unknown)] = digit;
        free & !(1 << digit)
    }
}

/// The values `v` for which `v + by` is in `values`.
fn shifted(values: ValueMask, by: i32) -> ValueMask {
    if by < 0 {
        values.unbounded_shl(by.unsigned_abs())
    } else {
        values.unbounded_shr(by.unsigned_abs())
    }
}
