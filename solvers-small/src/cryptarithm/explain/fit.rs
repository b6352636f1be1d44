//! The ways to give values to the unknowns of a column or two.

use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::polynomial::Polynomial;
use crate::cryptarithm::values::Values;

/// Ways to satisfy some equations with different digits for different letters.
#[derive(PartialEq)]
pub struct Fits {
    pub unknowns: Vec<usize>,
    /// Each with one value for each unknown.
    pub ways: Vec<Vec<i64>>,
}

impl Fits {
    pub fn of(model: &Model, known: &Knowledge, equation: &Polynomial) -> Self {
        Self::at_most(usize::MAX, model, known, equation).expect("there is no limit")
    }

    /// `None` if there are more than `most` ways.
    pub fn at_most(
        most: usize,
        model: &Model,
        known: &Knowledge,
        equation: &Polynomial,
    ) -> Option<Self> {
        Self { unknowns: Vec::new(), ways: vec![Vec::new()] }.extended(most, model, known, equation)
    }

    /// The ways that satisfy another equation as well, unless there are more than `most`.
    pub fn extended(
        &self,
        most: usize,
        model: &Model,
        known: &Knowledge,
        equation: &Polynomial,
    ) -> Option<Self> {
        let mut unknowns = self.unknowns.clone();
        unknowns.extend(equation.unknowns().iter().filter(|u| !self.unknowns.contains(u)));
        let fits = Self { unknowns, ways: Vec::new() };
        let values = vec![0; model.unknowns().end];
        let mut walk = FitWalk { model, known, equation, most, values, fits };
        for way in &self.ways {
            let mut taken = Values::default();
            for (&unknown, &value) in self.unknowns.iter().zip(way) {
                walk.values[unknown] = value;
                taken = taken | walk.exclusive(unknown, value);
            }
            walk.choose(way.len(), taken)?;
        }
        Some(walk.fits)
    }

    /// The values that each unknown has in some way; `None` if there is no way.
    pub fn narrowings(&self) -> Option<Vec<Narrowing>> {
        let values = |index: usize| {
            self.ways.iter().fold(Values::default(), |set, way| set | Values::one(way[index]))
        };
        let all = self.unknowns.iter().enumerate().map(|(index, &u)| (u, values(index)));
        (!self.ways.is_empty()).then(|| all.collect())
    }
}

struct FitWalk<'a> {
    model: &'a Model<'a>,
    known: &'a Knowledge,
    equation: &'a Polynomial,
    most: usize,
    /// By unknown.
    values: Vec<i64>,
    fits: Fits,
}

impl FitWalk<'_> {
    fn exclusive(&self, unknown: usize, value: i64) -> Values {
        if self.model.is_letter(unknown) { Values::one(value) } else { Values::default() }
    }

    fn total(&self) -> i64 {
        self.equation.range(|unknown| (self.values[unknown], self.values[unknown])).0
    }

    fn choose(&mut self, index: usize, taken: Values) -> Option<()> {
        let Some(&unknown) = self.fits.unknowns.get(index) else {
            if self.total() == 0 {
                self.fits.ways.push(self.fits.unknowns.iter().map(|&u| self.values[u]).collect());
            }
            return (self.fits.ways.len() <= self.most).then_some(());
        };
        let mut open = self.known.open(unknown);
        if self.model.is_letter(unknown) {
            open = open - taken;
        }
        if index + 1 == self.fits.unknowns.len()
            && !self.equation.products.iter().any(|product| product.0.contains(&unknown))
            && let Some(factor) = self.equation.factor(unknown)
        {
            self.values[unknown] = 0;
            open = open & Values::one(-self.total() / factor);
        }
        open.iter().try_for_each(|value| {
            self.values[unknown] = value;
            self.choose(index + 1, taken | self.exclusive(unknown, value))
        })
    }
}
