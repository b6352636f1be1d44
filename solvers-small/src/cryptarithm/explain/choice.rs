//! The steps that are possible at one point of a derivation, ordered by how obvious they are.

use std::cmp::Reverse;

use super::fit::Fits;
use super::knowledge::Knowledge;
use super::model::Model;
use super::polynomial::Polynomial;
use super::rules::{ColumnRule, Finding, Reading, Rule};

/// The most ways to fill a column that a step lists. With more, a reader is better served by cases.
const MAX_FITS: usize = 6;
/// The most ways to fill a column that a step tries in a second one.
const MAX_PAIRED_FITS: usize = 8;
/// Ways are listed only for equations with at most this many combinations of values.
const MAX_COMBINATIONS: usize = 2000;

/// A rule that has news.
pub struct Candidate {
    pub rule: Rule,
    pub finding: Finding,
    pub rank: Rank,
}

/// The easiest rule that settles something, or else the one that narrows most.
pub fn easiest(model: &Model, known: &Knowledge) -> Option<Candidate> {
    gather(model, known, false).into_iter().min_by(|a, b| a.rank.cmp(&b.rank))
}

/// All rules with different news, the best first.
pub fn candidates(model: &Model, known: &Knowledge) -> Vec<Candidate> {
    let mut all = gather(model, known, true);
    all.sort_by(|a, b| a.rank.cmp(&b.rank));
    let mut different: Vec<Candidate> = Vec::new();
    for candidate in all {
        if different.iter().all(|other| other.finding != candidate.finding) {
            different.push(candidate);
        }
    }
    // What leaves the fewest choices is the most likely to be a short cut.
    let choices = |candidate: &Candidate| {
        let after = known.after(candidate.finding.as_ref()?);
        Some(model.unknowns().map(|u| (after.open(u).len().pow(8) as u64 + 1).ilog2()).sum::<u32>())
    };
    different.sort_by_cached_key(choices);
    different
}

/// The unknowns that are not fixed, those with the fewest values for each of their columns first.
pub fn splits(model: &Model, known: &Knowledge) -> impl Iterator<Item = usize> + use<> {
    let mut columns = vec![0; model.unknowns().end];
    model.columns.iter().flat_map(Polynomial::unknowns).for_each(|unknown| columns[unknown] += 1);
    let mut open: Vec<_> = model.unknowns().filter(|&u| known.fixed(u).is_none()).collect();
    open.sort_by_key(|&u| {
        let reach = if model.is_digit(u) { 2 * columns[u] + 1 } else { 1 };
        (100 * known.open(u).len() / reach, Reverse(columns[u]))
    });
    open.into_iter()
}

/// Unless `thorough`, the harder rules are left out where an easier one settles something.
fn gather(model: &Model, known: &Knowledge, thorough: bool) -> Vec<Candidate> {
    let mut choice = Choice { model, known, candidates: Vec::new() };
    let has = |choice: &Choice, gain| {
        choice.candidates.iter().any(|candidate| candidate.rank.gain <= gain)
    };
    choice.try_digit_rules();
    if has(&choice, Gain::Contradiction) {
        return choice.candidates;
    }
    let readings = readings(model, known);
    for reading in &readings {
        for rule in ColumnRule::simple_ones(model, &reading.equation) {
            choice.try_rule(Rule::Column(reading.clone(), rule));
        }
        if is_digit_and_carry(model, reading) {
            choice.try_rule(Rule::Column(reading.clone(), ColumnRule::Fit));
        }
    }
    if thorough || !has(&choice, Gain::Fixes) {
        choice.try_fits(&readings);
    }
    if thorough || choice.candidates.is_empty() {
        choice.try_pairs(&readings[..model.columns.len()]);
    }
    choice.candidates
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    Contradiction,
    Fixes,
    Narrows,
}

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    gain: Gain,
    /// For a step that only narrows: the fewest values that it leaves an unknown.
    values_left: usize,
    /// Roughly how many things the reader must hold in mind.
    pub effort: usize,
}

struct Choice<'a> {
    model: &'a Model<'a>,
    known: &'a Knowledge,
    candidates: Vec<Candidate>,
}

impl Choice<'_> {
    fn try_rule(&mut self, rule: Rule) {
        let finding = rule.apply(self.model, self.known);
        self.add(rule, finding);
    }

    fn add(&mut self, rule: Rule, mut finding: Finding) {
        let known = self.known;
        let (gain, values_left) = match &mut finding {
            None => (Gain::Contradiction, 0),
            Some(news) => {
                let restates = matches!(rule, Rule::LastDigit(_));
                news.retain(|&(unknown, values)| restates || values != known.open(unknown));
                match news.iter().map(|(_, values)| values.len()).min() {
                    None => return,
                    Some(1) => {
                        // Beside a fixed value, a long list is noise. It can be derived again if needed.
                        let lists = matches!(rule, Rule::Pair(_));
                        news.retain(|(_, values)| lists || values.len() <= 2);
                        (Gain::Fixes, 0)
                    }
                    Some(fewest) => (Gain::Narrows, fewest),
                }
            }
        };
        let effort = match &rule {
            Rule::Column(reading, ColumnRule::Fit) if is_digit_and_carry(self.model, reading) => 1,
            Rule::Column(reading, rule) => {
                let (helped, listed) = (reading.helper.is_some(), *rule == ColumnRule::Fit);
                reading.equation.terms.len()
                    + 2 * reading.equation.products.len()
                    + 2 * usize::from(helped)
                    + 2 * usize::from(listed)
            }
            Rule::Pair(pair) => {
                4 + pair.iter().map(|one| one.equation.unknowns().len()).sum::<usize>()
            }
            Rule::LastDigit(_) => 0,
            Rule::Group(group) => group.len(),
            Rule::LastLetter(_) => 4,
        };
        self.candidates.push(Candidate { rule, finding, rank: Rank { gain, values_left, effort } });
    }

    fn few_fits(&self, most: usize, equation: &Polynomial) -> Option<Fits> {
        (combinations(self.known, equation.unknowns()) <= MAX_COMBINATIONS)
            .then(|| Fits::at_most(most, self.model, self.known, equation))?
    }

    fn try_fits(&mut self, readings: &[Reading]) {
        for reading in readings {
            if let Some(fits) = self.few_fits(MAX_FITS, &reading.equation) {
                self.add(Rule::Column(reading.clone(), ColumnRule::Fit), fits.narrowings());
            }
        }
    }

    fn try_pairs(&mut self, columns: &[Reading]) {
        for first in columns {
            let fits = self.few_fits(MAX_PAIRED_FITS, &first.equation);
            let Some(fits) = fits.filter(|fits| !fits.ways.is_empty() && !fits.unknowns.is_empty())
            else {
                continue;
            };
            for second in columns.iter().filter(|second| second.column != first.column) {
                let (shared, new): (Vec<_>, Vec<_>) =
                    second.equation.unknowns().into_iter().partition(|u| fits.unknowns.contains(u));
                let tries = combinations(self.known, new).saturating_mul(fits.ways.len());
                if !shared.is_empty()
                    && tries <= MAX_COMBINATIONS
                    && let Some(both) =
                        fits.extended(MAX_FITS, self.model, self.known, &second.equation)
                {
                    self.add(Rule::Pair([first.clone(), second.clone()]), both.narrowings());
                }
            }
        }
    }

    fn try_digit_rules(&mut self) {
        let (model, known) = (self.model, self.known);
        let base = model.puzzle.base;
        if model.letters().len() > base.into() {
            return self.try_rule(Rule::Group(model.letters().collect()));
        }
        for letter in model.digits() {
            let digits = known.open(letter);
            if digits.is_empty() || digits.len() == 1 && known.fixed(letter).is_none() {
                self.try_rule(Rule::LastDigit(letter));
                continue;
            }
            let within = |&other: &usize| (known.open(other) - digits).is_empty();
            let group: Vec<_> = model.letters().filter(within).collect();
            if model.is_letter(letter) && group.len() >= digits.len().max(2) {
                self.try_rule(Rule::Group(group));
            }
        }
        if model.letters().len() == base.into() {
            (0..base.into()).for_each(|digit| self.try_rule(Rule::LastLetter(digit)));
        }
    }
}

/// Each column from the left, then each with an unknown replaced by way of a short column.
fn readings(model: &Model, known: &Knowledge) -> Vec<Reading> {
    let plain =
        |(column, equation)| Reading { column, helper: None, equation: known.simplify(equation) };
    let mut readings: Vec<_> = model.columns.iter().enumerate().rev().map(plain).collect();
    let mut combined = Vec::new();
    let linear = || readings.iter().filter(|reading| reading.equation.is_linear());
    for helper in linear().filter(|helper| matches!(helper.equation.terms.len(), 2 | 3)) {
        for &(unknown, _) in helper.equation.terms.iter().filter(|term| term.1.abs() == 1) {
            for main in linear() {
                if main.column == helper.column || main.equation.factor(unknown).is_none() {
                    continue;
                }
                let equation = main.equation.substitute(unknown, &helper.equation);
                if equation.terms.len() <= main.equation.terms.len() {
                    combined.push(Reading {
                        column: main.column,
                        helper: Some(helper.column),
                        equation,
                    });
                }
            }
        }
    }
    readings.append(&mut combined);
    readings
}

/// Whether the column reads like `14 = R + 10*c1`, where both unknowns show at a glance.
fn is_digit_and_carry(model: &Model, reading: &Reading) -> bool {
    let base = i64::from(model.puzzle.base);
    reading.helper.is_none()
        && reading.equation.is_linear()
        && matches!(reading.equation.terms[..], [(_, -1), (_, f)] if f == -base)
}

/// How many ways there are to give values to these unknowns, whether they fit or not.
fn combinations(known: &Knowledge, unknowns: impl IntoIterator<Item = usize>) -> usize {
    unknowns.into_iter().map(|unknown| known.open(unknown).len()).fold(1, usize::saturating_mul)
}
