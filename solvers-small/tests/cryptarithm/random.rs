//! Seeded random puzzles, small enough for the plain solver.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use quader_solvers_small::cryptarithm::Options;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::cryptarithm::options;
use crate::cryptarithm::plain::Tree;

pub struct Maker {
    rng: Pcg64,
    base: u8,
    /// Letters, each with a digit that makes planted sums true.
    letters: Vec<(char, u8)>,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg64::seed_from_u64(seed);
        let bases = [
            (2, 2),
            (3, 3),
            (4, 4),
            (5, 5),
            (6, 6),
            (7, 4),
            (10, 3),
            (10, 4),
            (11, 4),
            (16, 3),
            (36, 2),
        ];
        let &(base, count) = bases.choose(&mut rng).unwrap();
        let mut digits: Vec<u8> = (0..base).collect();
        digits.shuffle(&mut rng);
        Self { rng, base, letters: ('A'..).zip(digits).take(count).collect() }
    }

    pub fn options(&mut self, puzzle: &Tree) -> Options {
        let text = puzzle.to_string();
        let given =
            self.letters.iter().filter(|l| text.contains(l.0) && self.rng.random_bool(0.05));
        let given: Vec<_> = given.copied().collect();
        options(self.base, self.rng.random_bool(0.3), &given)
    }

    /// A word of up to `longest` places, with its planted value.
    fn word(&mut self, longest: usize) -> (Tree, i64) {
        let (mut word, mut value) = (String::new(), 0);
        for _ in 0..self.rng.random_range(1..=longest) {
            let (mut symbol, mut digit) = *self.letters.choose(&mut self.rng).unwrap();
            if self.rng.random_bool(0.1) {
                digit = self.rng.random_range(0..self.base.min(10));
                symbol = char::from(b'0' + digit);
            }
            word.push(symbol);
            value = value * i64::from(self.base) + i64::from(digit);
        }
        (Tree::Word(word), value)
    }

    /// A word with this planted value, if letters and literals can spell it.
    fn spell(&self, mut value: i64) -> Option<Tree> {
        let mut word = String::new();
        while value > 0 || word.is_empty() {
            let digit = (value % i64::from(self.base)) as u8;
            let letter =
                self.letters.iter().find(|letter| letter.1 == digit).map(|letter| letter.0);
            word.insert(0, letter.or(char::from_digit(digit.into(), 10))?);
            value /= i64::from(self.base);
        }
        Some(Tree::Word(word))
    }

    /// With a small base, so that the plain solver can try blanks as well.
    pub fn small(seed: u64) -> Self {
        let mut makers = (1000 * seed..).map(Self::new);
        makers.find(|maker| (3..=4).contains(&maker.base)).unwrap()
    }

    /// An equation that adds and subtracts. Most have a planted solution.
    pub fn sum(&mut self) -> Tree {
        let (mut left, mut value) = self.word(4);
        for _ in 0..self.rng.random_range(1..=3) {
            let (word, more) = self.word(4);
            let (operator, sign) = if self.rng.random_bool(0.25) { ('-', -1) } else { ('+', 1) };
            (left, value) = (left.join(operator, word), value + sign * more);
        }
        if self.base > 3 && self.rng.random_bool(0.15) {
            (left, value) = (left.join('*', Tree::Word("3".into())), value * 3);
        }
        let extra = self.rng.random_bool(0.3).then(|| self.word(3));
        value -= extra.as_ref().map_or(0, |extra| extra.1);
        let planted = self.spell(value.abs()).filter(|_| self.rng.random_bool(0.8));
        let total = planted.unwrap_or_else(|| self.word(4).0);
        let right = match extra {
            Some((extra, _)) => extra.join(if value < 0 { '-' } else { '+' }, total),
            None => total,
        };
        left.join('=', right)
    }

    /// A product of two words. Most have a planted solution.
    pub fn product(&mut self) -> Tree {
        let ((left, a), (right, b)) = (self.word(3), self.word(2));
        let planted = self.spell(a * b).filter(|_| self.rng.random_bool(0.9));
        left.join('*', right).join('=', planted.unwrap_or_else(|| self.word(4).0))
    }

    /// The same puzzle with a few blanks.
    pub fn with_blanks(&mut self, mut tree: Tree) -> Tree {
        let mut names = ('a'..).take(2);
        tree.hide(&mut || self.rng.random_bool(0.3).then(|| names.next()).flatten());
        tree
    }

    fn expression(&mut self, depth: usize) -> Tree {
        if depth == 0 || self.rng.random_bool(0.2) {
            return self.word(2).0;
        }
        // Powers in a large base would make the plain solver slow.
        let operators = if self.base <= 10 { &b"+-**//^"[..] } else { b"+-*/" };
        let operator = char::from(*operators.choose(&mut self.rng).unwrap());
        let right = match operator {
            '^' if self.rng.random() => self.word(1).0.join('-', self.word(1).0),
            '^' => self.word(1).0,
            _ => self.expression(depth - 1),
        };
        self.expression(depth - 1).join(operator, right)
    }

    fn planted_fraction(&self, tree: &Tree) -> Option<Tree> {
        let digit =
            |c| self.letters.iter().find(|l| l.0 == c).map_or_else(|| c as u8 - b'0', |l| l.1);
        let (above, below) = tree.value(self.base, &digit)?;
        let common = above.gcd(&below) * below.signum();
        let (numerator, denominator) =
            ((above / &common).to_i32()?.into(), (below / common).to_i64()?);
        let size = self.spell(i64::abs(numerator))?.join('/', self.spell(denominator)?);
        Some(if numerator < 0 { self.spell(0)?.join('-', size) } else { size })
    }

    /// One or two equations with any operators.
    pub fn system(&mut self) -> Tree {
        let left = self.expression(2);
        let planted = self.planted_fraction(&left).filter(|_| self.rng.random_bool(0.7));
        let equation = left.join('=', planted.unwrap_or_else(|| self.expression(1)));
        match self.rng.random_range(0..6) {
            0 => equation.join(';', self.sum()),
            1 => self.sum().join(';', self.sum()),
            2 => equation.join(';', self.expression(1).join('=', self.expression(1))),
            _ => equation,
        }
    }
}
