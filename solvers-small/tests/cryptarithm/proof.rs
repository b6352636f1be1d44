//! An independent proof checker for explanations. It shares no code with the rules.

use std::collections::{BTreeMap, HashSet};

use quader_solvers_small::cryptarithm::{
    Explanation, Fact, Options, Puzzle, Step, StepKind, Unknown,
};

use crate::cryptarithm::plain::starts_a_word;

/// Products of unknowns with their factors. They add up to 0.
type Column = BTreeMap<Vec<Unknown>, i64>;
/// The same, by the positions of the unknowns in some order.
type Terms = Vec<(Vec<usize>, i64)>;
type Facts = BTreeMap<Unknown, Vec<i64>>;
type Assignment = BTreeMap<Unknown, i64>;

struct Checker<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    /// Those of each sum in turn.
    columns: Vec<Column>,
}

macro_rules! require {
    ($condition:expr, $step:expr, $complaint:literal) => {
        if !$condition {
            return Err(format!("{}: {:?}", $complaint, $step));
        }
    };
}

/// Checks that each step uses only what is derived, follows from that, and keeps every solution,
/// and that the cases together end in exactly the `solutions`.
pub fn check(
    puzzle: &Puzzle,
    options: &Options,
    explanation: &Explanation,
    solutions: &[Vec<u8>],
) -> Result<(), String> {
    let checker = Checker { puzzle, options, columns: columns(explanation, options.base) };
    let solutions = solutions.iter().map(|digits| checker.with_carries(digits)).collect();
    let mut steps = &explanation.steps[..];
    checker.branch(&mut steps, 0, Facts::new(), solutions)?;
    require!(steps.is_empty(), steps[0], "a step after the end");
    Ok(())
}

/// `digits + carry in - base * carry out` for each column of each sum.
fn columns(explanation: &Explanation, base: u8) -> Vec<Column> {
    let unknown = |c: char| match explanation.blanks.iter().position(|&blank| blank == c) {
        Some(index) => Unknown::Blank(index + 1),
        None => Unknown::Letter(c),
    };
    let mut all: Vec<Column> = Vec::new();
    let is_system = explanation.board.contains(" = ");
    for sum in explanation.sum.split("; ") {
        let is_short = |word: &str| {
            word.chars().count() == 1 || word.len() <= 4 && word.bytes().all(|c| c.is_ascii_digit())
        };
        let is_whole = is_system && sum.split(' ').all(is_short);
        let (first, mut width) = (all.len(), 0);
        for (sign, side) in [1, -1].into_iter().zip(sum.split(" = ")) {
            for term in side.split(" + ") {
                let (word, mut times) = term.split_once(" * ").unwrap_or((term, "1"));
                let mut factor = sign;
                // A number is taken whole, unless it has a row of its own.
                if times.bytes().all(|c| c.is_ascii_digit()) && !explanation.board.contains("\n*") {
                    (factor, times) =
                        (sign * i64::from_str_radix(times, base.into()).unwrap(), "1");
                }
                width = width.max(word.chars().count() + times.chars().count() - 1);
                all.resize(first + width, Column::new());
                for (i, a) in word.chars().rev().enumerate() {
                    for (j, b) in times.chars().rev().enumerate() {
                        let digits: u32 = [a, b].iter().filter_map(|c| c.to_digit(10)).product();
                        let mut unknowns: Vec<_> = [a, b]
                            .into_iter()
                            .filter(|c| !c.is_ascii_digit())
                            .map(unknown)
                            .collect();
                        unknowns.sort();
                        *all[first + i + j].entry(unknowns).or_default() +=
                            factor * i64::from(digits);
                    }
                }
            }
        }
        while is_whole && all.len() > first + 1 {
            for (unknowns, factor) in all.pop().unwrap() {
                *all.last_mut().unwrap().entry(unknowns).or_default() += factor * i64::from(base);
            }
        }
        for column in first + 1..all.len() {
            all[column - 1].insert(vec![Unknown::Carry(column)], -i64::from(base));
            all[column].insert(vec![Unknown::Carry(column)], 1);
        }
    }
    all.iter_mut().for_each(|column| column.retain(|_, factor| *factor != 0));
    all
}

impl Checker<'_> {
    /// The letters and the blanks.
    fn letters(&self) -> impl Iterator<Item = Unknown> {
        let blanks = (1..=self.puzzle.blanks()).map(Unknown::Blank);
        self.puzzle.letters.iter().map(|&letter| Unknown::Letter(letter)).chain(blanks)
    }

    fn with_carries(&self, digits: &[u8]) -> Assignment {
        let mut values: Assignment = self.letters().zip(digits.iter().map(|&d| d.into())).collect();
        for (number, column) in (1..).zip(&self.columns) {
            let value = |unknown| values.get(unknown).copied().unwrap_or(0);
            let total: i64 =
                column.iter().map(|(u, f)| f * u.iter().map(value).product::<i64>()).sum();
            values.insert(Unknown::Carry(number), total / i64::from(self.options.base));
        }
        values
    }

    fn branch(
        &self,
        steps: &mut &[Step],
        depth: usize,
        mut known: Facts,
        solutions: Vec<Assignment>,
    ) -> Result<(), String> {
        loop {
            let step = steps.split_off_first().ok_or("a case has no end")?;
            require!(step.depth == depth, step, "wrong depth");
            let is_known = |fact: &Fact| known.get(&fact.unknown) == Some(&fact.values);
            require!(step.uses.iter().all(is_known), step, "uses a fact not yet derived");
            let keeps =
                |s: &Assignment| step.derives.iter().all(|f| f.values.contains(&s[&f.unknown]));
            require!(solutions.iter().all(keeps), step, "removes a true solution");
            require!(self.follows(step), step, "does not follow from what it uses");
            known.extend(step.derives.iter().map(|fact| (fact.unknown, fact.values.clone())));
            match step.kind {
                StepKind::Contradiction => {
                    require!(solutions.is_empty(), step, "removes a true solution");
                    return Ok(());
                }
                StepKind::Solution => {
                    let is_it = |s: &Assignment| self.letters().all(|l| known[&l] == [s[&l]]);
                    require!(matches!(&solutions[..], [only] if is_it(only)), step, "no solution");
                    return Ok(());
                }
                StepKind::Split => return self.cases(steps, step, &known, &solutions),
                _ => {}
            }
        }
    }

    fn cases(
        &self,
        steps: &mut &[Step],
        split: &Step,
        known: &Facts,
        solutions: &[Assignment],
    ) -> Result<(), String> {
        let Fact { unknown, values, .. } = &split.derives[0];
        for &value in values {
            let case = steps.split_off_first().ok_or("a case is missing")?;
            let assumed: Vec<_> = case.derives.iter().map(|f| (f.unknown, &f.values[..])).collect();
            require!(
                case.kind == StepKind::Case && assumed == [(*unknown, &[value][..])],
                case,
                "wrong case"
            );
            let mut known = known.clone();
            known.insert(*unknown, vec![value]);
            let solutions = solutions.iter().filter(|s| s[unknown] == value).cloned().collect();
            self.branch(steps, split.depth + 1, known, solutions)?;
        }
        Ok(())
    }

    fn follows(&self, step: &Step) -> bool {
        let uses: Facts =
            step.uses.iter().map(|fact| (fact.unknown, fact.values.clone())).collect();
        let denied = |fact: &Fact| {
            let mut facts = uses.clone();
            let values = facts.entry(fact.unknown).or_insert_with(|| self.anything(fact.unknown));
            values.retain(|value| !fact.values.contains(value));
            facts
        };
        match step.kind {
            StepKind::Premise => {
                step.derives.iter().all(|fact| fact.values == self.stated(fact.unknown))
            }
            StepKind::Carries => step.derives.iter().enumerate().all(|(index, fact)| {
                let mut facts = denied(fact);
                facts.extend(step.derives[..index].last().map(|f| (f.unknown, f.values.clone())));
                !self.is_possible(facts, &step.columns[index..=index])
            }),
            StepKind::Deduction | StepKind::Split => {
                step.derives.iter().all(|fact| !self.is_possible(denied(fact), &step.columns))
            }
            StepKind::Contradiction => !self.is_possible(uses, &step.columns),
            kind => kind == StepKind::Solution,
        }
    }

    fn anything(&self, unknown: Unknown) -> Vec<i64> {
        match unknown {
            Unknown::Letter(_) | Unknown::Blank(_) => (0..self.options.base.into()).collect(),
            _ => (-20..20.max(2 * i64::from(self.options.base))).collect(),
        }
    }

    /// What the puzzle itself says about a letter.
    fn stated(&self, unknown: Unknown) -> Vec<i64> {
        let text = self.puzzle.to_string();
        let (text, letter) = match unknown {
            Unknown::Letter(letter) => (text.replace('?', "0"), letter),
            Unknown::Blank(n) => {
                (text.replacen('?', "0", n - 1).replacen('?', "a", 1).replace('?', "0"), 'a')
            }
            _ => panic!("a premise about a carry"),
        };
        let leads = !self.options.leading_zeros && starts_a_word(&text, letter);
        let given = self.options.given.iter().find(|given| given.0.starts_with(letter));
        let may_be =
            |&digit: &i64| (digit != 0 || !leads) && given.is_none_or(|g| digit == i64::from(g.1));
        self.anything(unknown).into_iter().filter(may_be).collect()
    }

    /// Whether different digits for all letters can satisfy the facts and the columns.
    fn is_possible(&self, mut facts: Facts, columns: &[usize]) -> bool {
        let columns: Vec<_> = columns.iter().map(|&column| &self.columns[column - 1]).collect();
        let in_columns: Vec<_> =
            columns.iter().flat_map(|column| column.keys().flatten().copied()).collect();
        for unknown in self.letters().chain(in_columns.iter().copied()) {
            facts.entry(unknown).or_insert_with(|| self.anything(unknown));
        }
        let mut order: Vec<_> = facts.into_iter().collect();
        order.sort_by_key(|(u, values)| (values.len() > 1, !in_columns.contains(u), values.len()));
        let position =
            |unknown: &Unknown| order.iter().position(|known| known.0 == *unknown).unwrap();
        let in_order = |column: &&Column| {
            let terms: Vec<(Vec<_>, _)> =
                column.iter().map(|(u, &f)| (u.iter().map(position).collect(), f)).collect();
            (terms.iter().flat_map(|term| &term.0).max().map_or(0, |last| last + 1), terms)
        };
        let columns = columns.iter().map(in_order).collect();
        Trial { order, columns, chosen: Vec::new(), dead_ends: HashSet::new() }.extends(0)
    }
}

/// A plain search for values of some unknowns.
struct Trial {
    order: Vec<(Unknown, Vec<i64>)>,
    /// Each with the number of unknowns that must be chosen to work it out.
    columns: Vec<(usize, Terms)>,
    chosen: Vec<i64>,
    /// Once the columns are satisfied, only the digits taken matter, not who took them.
    dead_ends: HashSet<(usize, u64)>,
}

impl Trial {
    fn extends(&mut self, taken: u64) -> bool {
        let next = self.chosen.len();
        for (_, terms) in self.columns.iter().filter(|column| column.0 == next) {
            let product =
                |of: &[usize]| of.iter().map(|&index| self.chosen[index]).product::<i64>();
            if terms.iter().map(|(of, factor)| factor * product(of)).sum::<i64>() != 0 {
                return false;
            }
        }
        if self.columns.iter().all(|column| column.0 <= next)
            && !self.dead_ends.insert((next, taken))
        {
            return false;
        }
        let Some((unknown, values)) = self.order.get(next).cloned() else { return true };
        values.into_iter().any(|value| {
            let digit = if matches!(unknown, Unknown::Letter(_)) { 1 << value } else { 0 };
            self.chosen.push(value);
            let found = taken & digit == 0 && self.extends(taken | digit);
            self.chosen.pop();
            found
        })
    }
}
