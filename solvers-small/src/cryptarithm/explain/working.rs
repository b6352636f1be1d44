//! A puzzle as the additions that a person would work on paper.

use crate::cryptarithm::Puzzle;
use crate::cryptarithm::expression::{Equation, Expression, LongProduct, Symbol};
use crate::cryptarithm::sum::Sum;

/// It keeps the factors of an equation that is read whole far from overflow.
const MAX_WHOLE_WIDTH: usize = 4;

/// `factor * word`, or `factor * word * times`.
pub struct Addend {
    pub factor: i64,
    pub word: Vec<Symbol>,
    pub times: Option<Vec<Symbol>>,
    /// So many zeros end the word that a long multiplication does not print.
    pub shift: usize,
}

/// One addition.
pub struct Working {
    /// The rows above the line, then those below it, all with positive factors.
    pub sides: [Vec<Addend>; 2],
    /// Whether it is read as one equation, and not column by column.
    pub is_whole: bool,
}

impl Addend {
    fn plain(word: &[Symbol]) -> Self {
        Self { factor: 1, word: word.to_vec(), times: None, shift: 0 }
    }

    pub fn width(&self) -> usize {
        self.word.len() + self.times.as_ref().map_or(0, |times| times.len() - 1)
    }
}

impl Working {
    /// Each partial product, then their sum.
    pub fn of_long_product(product: &LongProduct) -> Vec<Self> {
        let is_zero = |word: &[Symbol]| word.iter().all(|&place| place == Symbol::Digit(0));
        let equal =
            |addends, total| Self { sides: [addends, vec![Addend::plain(total)]], is_whole: false };
        let (mut workings, mut shifted) = (Vec::new(), Vec::new());
        for (shift, (digit, row)) in product.partial_rows().enumerate() {
            if !is_zero(digit) || !is_zero(row) {
                let times = Some(digit.to_vec());
                workings.push(equal(
                    vec![Addend { times, ..Addend::plain(&product.multiplicand) }],
                    row,
                ));
                let word = [row, &vec![Symbol::Digit(0); shift]].concat();
                shifted.push(Addend { shift, ..Addend::plain(&word) });
            }
        }
        workings.push(equal(shifted, &product.total));
        workings
    }

    /// An equation that adds multiples of words and, if `multiplies`, products of two words.
    pub fn of_equation(equation: &Equation, puzzle: &Puzzle, multiplies: bool) -> Option<Self> {
        let (mut addends, base) = (Vec::new(), puzzle.base);
        collect(&equation.left, 1, base, multiplies, &mut addends)?;
        collect(&equation.right, -1, base, multiplies, &mut addends)?;
        // The side with more to add goes above the line, so that carries are not negative.
        let weight = |a: &Addend| a.factor * if a.times.is_some() { base.into() } else { 1 };
        let sign = if addends.iter().map(weight).fold(0, i64::saturating_add) < 0 { -1 } else { 1 };
        let mut sides = [Vec::new(), Vec::new()];
        for addend in addends.into_iter().filter(|addend| addend.factor != 0) {
            let side = usize::from(sign * addend.factor < 0);
            sides[side].push(Addend { factor: addend.factor.abs(), ..addend });
        }
        Some(Self { sides, is_whole: false })
    }

    /// Nobody works `A + A + B = 14` with carries: only its number has more than one place.
    pub fn whole_if_short(self) -> Self {
        let is_plain = |word: &Vec<Symbol>| {
            word.len() == 1 || word.iter().all(|place| place.letter().is_none())
        };
        let is_whole = self.width() <= MAX_WHOLE_WIDTH
            && self.addends().all(|(_, it)| is_plain(&it.word) && it.times.iter().all(is_plain));
        Self { is_whole, ..self }
    }

    pub fn addends(&self) -> impl Iterator<Item = (i64, &Addend)> {
        let signed = [1, -1].into_iter().zip(&self.sides);
        signed
            .flat_map(|(sign, side)| side.iter().map(move |addend| (sign * addend.factor, addend)))
    }

    /// For each side, how many digits one of its columns is worth at most.
    pub fn weights(&self, base: u8) -> [i64; 2] {
        let most = |word: &[Symbol]| -> i64 {
            let digit = |place: &Symbol| if let Symbol::Digit(it) = place { *it } else { base - 1 };
            word.iter().map(|place| i64::from(digit(place))).sum()
        };
        let weight = |it: &Addend| {
            it.factor * it.times.as_ref().map_or(1, |times| most(times).min(most(&it.word)))
        };
        self.sides.each_ref().map(|side| side.iter().map(weight).sum())
    }

    pub fn width(&self) -> usize {
        self.addends().map(|(_, addend)| addend.width()).max().unwrap_or(1)
    }
}

fn collect(
    part: &Expression,
    sign: i64,
    base: u8,
    multiplies: bool,
    addends: &mut Vec<Addend>,
) -> Option<()> {
    if let Expression::Sum(terms) = part {
        return terms
            .iter()
            .try_for_each(|(s, term)| collect(term, sign * s, base, multiplies, addends));
    }
    if let Some([word, times]) = part.as_two_words(false).filter(|_| multiplies) {
        addends.push(Addend { factor: sign, times: Some(times.to_vec()), ..Addend::plain(word) });
        return Some(());
    }
    let terms = Sum::of(&[(sign, part)], base)?.terms;
    addends.extend(
        terms.iter().map(|term| Addend { factor: term.factor, ..Addend::plain(term.word) }),
    );
    Some(())
}
