//! The steps that are possible at one point of a derivation, ordered by how obvious they are.

use std::cmp::Reverse;

use super::knowledge::Knowledge;
use super::model::Model;
use super::notation::Listing;
use super::polynomial::Polynomial;
use super::rules::{ColumnRule, Finding, Reading, Rule, SHORT_LIST};

/// The most values that a step tries in a column. With more, a reader is better served by cases.
const MOST_TRIED: usize = 10;
/// The most unknowns in an equation that is handled in the head.
const MOST_EASY_TERMS: usize = 5;

/// Which steps a derivation may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// Those that can be checked in the head. None lists more than three cases.
    Easy,
    Any,
}

/// A rule that has news.
pub struct Candidate {
    pub rule: Rule,
    pub finding: Finding,
    pub rank: Rank,
}

/// The easiest rule that settles something, or else the one that narrows most.
pub fn easiest(model: &Model, known: &Knowledge, steps: Steps) -> Option<Candidate> {
    gather(model, known, steps, false).into_iter().min_by(|a, b| a.rank.cmp(&b.rank))
}

/// All rules with different news, the best first.
pub fn candidates(model: &Model, known: &Knowledge, steps: Steps) -> Vec<Candidate> {
    let mut all = gather(model, known, steps, true);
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

/// The unknowns to split on, those with the fewest values for each of their columns first.
pub fn splits(model: &Model, known: &Knowledge, steps: Steps) -> Vec<usize> {
    let mut columns = vec![0; model.unknowns().end];
    model.columns.iter().flat_map(Polynomial::unknowns).for_each(|unknown| columns[unknown] += 1);
    let most = if steps == Steps::Easy { SHORT_LIST } else { usize::MAX };
    let is_open = |&u: &usize| (2..=most).contains(&known.open(u).len());
    let mut open = Vec::from_iter(model.unknowns().filter(is_open));
    open.sort_by_key(|&u| {
        let reach = if model.is_digit(u) { 2 * columns[u] + 1 } else { 2 };
        (100 * known.open(u).len() / reach, Reverse(columns[u]))
    });
    open
}

/// Unless `thorough`, the harder rules are left out where an easier one settles something.
fn gather(model: &Model, known: &Knowledge, steps: Steps, thorough: bool) -> Vec<Candidate> {
    let mut choice = Choice { model, known, steps, candidates: Vec::new() };
    let is_done = |choice: &Choice, gain| {
        !thorough && choice.candidates.iter().any(|candidate| candidate.rank.gain <= gain)
    };
    choice.try_digit_rules();
    if choice.candidates.iter().any(|candidate| candidate.finding.is_none()) {
        return choice.candidates;
    }
    let plain =
        |(column, equation)| Reading { column, helper: None, equation: known.simplify(equation) };
    let columns = Vec::from_iter(model.columns.iter().enumerate().rev().map(plain));
    columns.iter().for_each(|reading| choice.try_simple_rules(reading));
    if is_done(&choice, Gain::Fixes) {
        return choice.candidates;
    }
    let joined = joined(&columns);
    joined.iter().for_each(|reading| choice.try_simple_rules(reading));
    if !is_done(&choice, Gain::Fixes) {
        columns.iter().chain(&joined).for_each(|reading| choice.try_values(reading));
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
    steps: Steps,
    candidates: Vec<Candidate>,
}

impl Choice<'_> {
    fn add(&mut self, mut finding: Finding, effort: usize, rule: impl FnOnce() -> Rule) {
        let known = self.known;
        let (gain, values_left) = match &mut finding {
            None => (Gain::Contradiction, 0),
            Some(news) => {
                news.retain(|&(unknown, values)| {
                    let is_plain = self.steps == Steps::Any || Listing::of(values).is_short();
                    let is_less = !(known.open(unknown) - values).is_empty();
                    is_plain && (is_less || values.len() == 1 && known.fixed(unknown).is_none())
                });
                match news.iter().map(|&(u, values)| (values & known.open(u)).len()).min() {
                    None => return,
                    Some(1) => (Gain::Fixes, 0),
                    Some(fewest) => (Gain::Narrows, fewest),
                }
            }
        };
        let rank = Rank { gain, values_left, effort };
        self.candidates.push(Candidate { rule: rule(), finding, rank });
    }

    fn try_rule(&mut self, reading: &Reading, rule: ColumnRule) {
        let equation = &reading.equation;
        let terms = equation.terms.len() + 2 * equation.products.len();
        if self.steps == Steps::Easy && (terms > MOST_EASY_TERMS || !self.is_easy(equation, rule)) {
            return;
        }
        let effort = match rule {
            ColumnRule::Glance => 0,
            ColumnRule::Differ(..) | ColumnRule::Multiple(..) => 1 + terms / 2,
            // Of two bounds that settle a column, that on a digit reads better.
            ColumnRule::Bounds(unknown) => terms + usize::from(!self.model.is_digit(unknown)),
            ColumnRule::Try(pivot) => 1 + 3 * self.known.open(pivot).len(),
        };
        let effort = effort + 10 * usize::from(reading.helper.is_some());
        let finding = rule.apply(self.model, self.known, equation);
        self.add(finding, effort, || Rule::Column(reading.clone(), rule));
    }

    fn is_easy(&self, equation: &Polynomial, rule: ColumnRule) -> bool {
        let has_few = |unknown| self.known.open(unknown).len() <= SHORT_LIST;
        match rule {
            ColumnRule::Try(pivot) => has_few(pivot),
            // Parity and last digits are known by heart. Other remainders take a search.
            ColumnRule::Multiple(unknown, divisor) => {
                let is_alone = equation.factor(unknown).is_some_and(|factor| factor.abs() == 1);
                is_alone || divisor == 2 || divisor == self.model.puzzle.base.into()
            }
            _ => true,
        }
    }

    fn try_simple_rules(&mut self, reading: &Reading) {
        for rule in ColumnRule::simple_ones(self.model, &reading.equation) {
            self.try_rule(reading, rule);
        }
    }

    fn try_values(&mut self, reading: &Reading) {
        let unknowns = reading.equation.unknowns();
        if unknowns.len() <= 3 && (unknowns.len() > 1 || !reading.equation.is_linear()) {
            let known = self.known;
            for pivot in unknowns.into_iter().filter(|&it| known.open(it).len() <= MOST_TRIED) {
                self.try_rule(reading, ColumnRule::Try(pivot));
            }
        }
    }

    fn try_digit_rules(&mut self) {
        let (model, known) = (self.model, self.known);
        let mut add = |rule: Rule, effort| self.add(rule.apply(model, known), effort, || rule);
        if model.letters().len() > model.puzzle.base.into() {
            return add(Rule::Group(model.letters().collect()), 0);
        }
        for letter in model.digits() {
            let digits = known.open(letter);
            if digits.is_empty() || digits.len() == 1 && known.fixed(letter).is_none() {
                add(Rule::LastDigit(letter), 1);
                continue;
            }
            let within = |&other: &usize| (known.open(other) - digits).is_empty();
            let size = model.letters().filter(within).count();
            if model.is_letter(letter) && size >= digits.len().max(2) {
                add(Rule::Group(model.letters().filter(within).collect()), 2 * size);
            }
        }
    }
}

/// Each column with an unknown replaced by way of a short column, where that keeps it plain.
fn joined(columns: &[Reading]) -> Vec<Reading> {
    let mut joined = Vec::new();
    let linear = || columns.iter().filter(|reading| reading.equation.is_linear());
    let is_short = |it: &Polynomial| {
        matches!(it.terms.len(), 2 | 3) && it.terms.iter().all(|term| term.1.abs() == 1)
    };
    for helper in linear().filter(|helper| is_short(&helper.equation)) {
        for &(unknown, _) in &helper.equation.terms {
            for main in linear() {
                if main.column == helper.column || main.equation.factor(unknown).is_none() {
                    continue;
                }
                let equation = main.equation.substitute(unknown, &helper.equation);
                let is_plain = |&(it, factor): &(usize, i64)| {
                    factor.abs() <= 2 || main.equation.factor(it) == Some(factor)
                };
                if equation.terms.len() <= main.equation.terms.len()
                    && equation.terms.iter().all(is_plain)
                {
                    let helper = Some((helper.column, unknown));
                    joined.push(Reading { column: main.column, helper, equation });
                }
            }
        }
    }
    joined
}
