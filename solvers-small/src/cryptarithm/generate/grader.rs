//! A derivation without words, quick enough for every riddle of a list: it strikes out the values that
//! do not fit a column or are taken, and tries cases where that gets no further.

use std::hint::select_unpredictable;

use super::Grade;
use super::columns::{ColumnSet, Columns, ValueMask, members};

/// The greatest total of a column that a set of totals can hold.
pub const MAX_TOTAL: usize = u128::BITS as usize - 1;
const MOST_EASY_CASES: u32 = 6;
const MOST_MEDIUM_CASES: u32 = 30;

pub struct Grader {
    /// The values left to each unknown, once more for each case that is open.
    stack: Vec<ValueMask>,
    /// For each term of a column, the totals that the terms before it can reach.
    reached: Vec<u128>,
    cases: u32,
}

impl Grader {
    pub fn new() -> Self {
        Self { stack: Vec::new(), reached: vec![0; MAX_TOTAL], cases: 0 }
    }

    pub fn grade(&mut self, sum: &Columns) -> Grade {
        self.stack.clone_from(&sum.values);
        self.cases = 0;
        self.derive(sum, 0, (1 << sum.width()) - 1, 0);
        match self.cases {
            ..=MOST_EASY_CASES => Grade::Easy,
            cases if cases <= MOST_MEDIUM_CASES => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// Works on the values from `top` of the stack on, and stops once the sum has proved hard.
    fn derive(&mut self, sum: &Columns, top: usize, unread: ColumnSet, mut taken: ValueMask) {
        if self.apply_rules(sum, top, unread, &mut taken).is_none() {
            return;
        }
        let unknowns = sum.columns_of.len();
        let open = self.stack[top..].iter().enumerate().filter(|(_, left)| !left.is_power_of_two());
        let Some((unknown, &left)) = open.min_by_key(|(_, left)| left.count_ones()) else {
            return;
        };
        for value in members(left) {
            if self.cases <= MOST_MEDIUM_CASES {
                self.cases += 1;
                self.stack.extend_from_within(top..);
                self.stack[top + unknowns + unknown] = 1 << value;
                self.derive(sum, top + unknowns, sum.columns_of[unknown], taken);
                self.stack.truncate(top + unknowns);
            }
        }
    }

    /// `None` at a contradiction. `taken` holds the digits that are struck out for other letters.
    fn apply_rules(
        &mut self,
        sum: &Columns,
        top: usize,
        mut unread: ColumnSet,
        taken: &mut ValueMask,
    ) -> Option<()> {
        loop {
            let letters = &mut self.stack[top..top + sum.letter_count()];
            let (mut fixed, mut twice) = (0, 0);
            for &left in letters.iter() {
                let digit = select_unpredictable(left & left.wrapping_sub(1) == 0, left, 0);
                (fixed, twice) = (fixed | digit, twice | fixed & digit | u64::from(left == 0));
            }
            if twice != 0 {
                return None;
            }
            if fixed != *taken {
                *taken = fixed;
                for (left, &columns) in letters.iter_mut().zip(&sum.columns_of) {
                    let lost = select_unpredictable(*left & (*left - 1) == 0, 0, *left & fixed);
                    *left ^= lost;
                    unread |= select_unpredictable(lost == 0, 0, columns);
                }
            } else if unread == 0 {
                return Some(());
            }
            while let Some(column) = unread.checked_ilog2() {
                unread = (unread | self.read_column(sum, top, column as usize)?) & !(1 << column);
            }
        }
    }

    /// Strikes out the values that are in no total of 0. Returns the columns that this touches.
    fn read_column(&mut self, sum: &Columns, top: usize, column: usize) -> Option<ColumnSet> {
        let terms = sum.terms(column);
        let values = &mut self.stack[top..];
        let shifted = |totals: u128, by: i32| if by < 0 { totals >> -by } else { totals << by };
        let mut totals = 1;
        for (&(unknown, factor), reached) in terms.iter().zip(&mut self.reached) {
            *reached = totals;
            totals = members(values[unknown]).fold(0, |all, v| all | shifted(totals, factor * v));
        }
        if totals & 1 == 0 {
            return None;
        }
        let (mut wanted, mut touched) = (1, 0);
        for (&(unknown, factor), reached) in terms.iter().zip(&self.reached).rev() {
            let (mut left, mut wanted_before) = (0, 0);
            for value in members(values[unknown]) {
                let before = shifted(wanted, -factor * value) & reached;
                left |= ValueMask::from(before != 0) << value;
                wanted_before |= before;
            }
            touched |= if left == values[unknown] { 0 } else { sum.columns_of[unknown] };
            (values[unknown], wanted) = (left, wanted_before);
        }
        Some(touched)
    }
}
