//! An independent proof checker. It reads an explanation's sentences as a pupil would, and shares
//! no code with the rules. This part follows the steps and cases; `reason` checks each step's text.

use std::collections::BTreeMap;

use quader_solvers_small::cryptarithm::{
    Explanation, Fact, Options, Puzzle, Step, StepKind, Unknown,
};

use crate::cryptarithm::plain::starts_a_word;
use crate::cryptarithm::reason::{self, Facts, Page};

type Assignment = BTreeMap<String, i64>;

struct Checker<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    explanation: &'a Explanation,
    page: Page,
}

/// Checks that each step follows from the reason that it states, and keeps every solution, and that
/// the cases together end in exactly the `solutions`. Returns the most cases that a step lists.
pub fn check(
    puzzle: &Puzzle,
    options: &Options,
    explanation: &Explanation,
    solutions: &[Vec<u8>],
) -> Result<usize, String> {
    let base = options.base.into();
    let page = Page {
        base,
        letters: puzzle.letters.iter().map(char::to_string).collect(),
        blanks: explanation.blanks.iter().map(char::to_string).collect(),
        has_negative_carries: explanation.steps.iter().any(|it| it.text.contains("as negative")),
        columns: columns(explanation, base),
    };
    let checker = Checker { puzzle, options, explanation, page };
    let digits = || checker.page.letters.iter().chain(&checker.page.blanks).cloned();
    let solutions = solutions.iter().map(|it| digits().zip(it.iter().map(|&d| d.into())).collect());
    let known = digits().map(|name| (name, (0..base).collect())).collect();
    let mut steps = &explanation.steps[..];
    let longest = checker.branch(&mut steps, (0, ""), known, solutions.collect())?;
    steps.is_empty().then_some(longest).ok_or("a step after the end".into())
}

/// The terms above and below the line, for each column of each sum.
fn columns(explanation: &Explanation, base: i64) -> Vec<[Vec<String>; 2]> {
    let mut all: Vec<[Vec<String>; 2]> = Vec::new();
    let is_system = explanation.board.lines().filter(|row| row.contains(" = ")).count() > 1;
    let whole =
        |word: &str| i64::from_str_radix(word, base as u32).map_or(word.into(), |n| n.to_string());
    let is_number = |word: &str| word.bytes().all(|c| c.is_ascii_digit());
    for sum in explanation.sum.split("; ") {
        let is_short = |word: &str| word.chars().count() == 1 || word.len() <= 4 && is_number(word);
        let is_whole = is_system && sum.split(' ').all(is_short);
        let places = |word: &str, is_whole: bool| match is_whole && is_number(word) {
            true => vec![whole(word)],
            false => word.chars().rev().map(String::from).collect(),
        };
        let first = all.len();
        for (side, terms) in sum.split(" = ").enumerate() {
            for term in terms.split(" + ") {
                let (word, times) = term.split_once(" × ").unwrap_or((term, "1"));
                // A number is taken whole, unless it has a row of its own.
                let has_row =
                    explanation.steps.iter().flat_map(|it| &it.board).any(|it| it.contains("\n×"));
                for (j, b) in places(times, is_whole || !has_row).iter().enumerate() {
                    for (i, a) in places(word, is_whole).iter().enumerate() {
                        all.resize(all.len().max(first + i + j + 1), Default::default());
                        all[first + i + j][side].push(format!("{a}×{b}"));
                    }
                }
            }
        }
        for column in first + 1..all.len() {
            all[column - 1][1].push(format!("{base}×c{column}"));
            all[column][0].push(format!("c{column}"));
        }
    }
    all
}

impl Checker<'_> {
    fn name(&self, unknown: Unknown) -> String {
        match unknown {
            Unknown::Letter(letter) => letter.into(),
            Unknown::Blank(number) => self.explanation.blanks[number - 1].into(),
            Unknown::Carry(column) => format!("c{column}"),
        }
    }

    fn facts(&self, facts: &[Fact]) -> Facts {
        facts
            .iter()
            .map(|it| (self.name(it.unknown), it.values.iter().copied().collect()))
            .collect()
    }

    /// A contradiction in this case must end with the words `denial`.
    fn branch(
        &self,
        steps: &mut &[Step],
        (depth, denial): (usize, &str),
        mut known: Facts,
        solutions: Vec<Assignment>,
    ) -> Result<usize, String> {
        let mut longest = 0;
        loop {
            let step = steps.split_off_first().ok_or("a case has no end")?;
            let require = |holds: bool, complaint: &str| {
                holds.then_some(()).ok_or_else(|| format!("{complaint}: {step:?}"))
            };
            require(step.depth == depth, "wrong depth")?;
            let derives = self.facts(&step.derives);
            let keeps = |it: &Assignment| {
                derives.iter().all(|(name, values)| it.get(name).is_none_or(|v| values.contains(v)))
            };
            require(solutions.iter().all(keeps), "removes a true solution")?;
            let is_known = |(name, values)| known.get(name).is_some_and(|it| it.is_subset(values));
            require(self.facts(&step.uses).iter().all(is_known), "uses a fact not yet derived")?;
            match step.kind {
                StepKind::Premise => {
                    let is_stated = |fact: &Fact| fact.values == self.stated(fact.unknown);
                    require(step.derives.iter().all(is_stated), "is not stated")?;
                }
                StepKind::Carries => require(self.page.bounds_carries(step, &derives), "a carry")?,
                StepKind::Solution => {
                    let is_it =
                        |it: &Assignment| it.iter().all(|(name, &v)| known[name] == [v].into());
                    require(matches!(&solutions[..], [only] if is_it(only)), "no solution")?;
                    return Ok(longest);
                }
                _ => {
                    let listed = reason::check(&self.page, &known, step, &derives);
                    longest = longest.max(listed.map_err(|fault| format!("{fault}: {step:?}"))?);
                }
            }
            for (name, values) in &derives {
                let left = known.entry(name.clone()).or_insert(values.clone());
                left.retain(|value| values.contains(value));
            }
            if step.kind == StepKind::Contradiction {
                require(step.text.ends_with(&format!("contradiction{denial}.")), "wrong denial")?;
                return require(solutions.is_empty(), "removes a true solution").map(|()| longest);
            }
            if step.kind == StepKind::Split {
                return Ok(longest.max(self.cases(steps, step, &known, &solutions)?));
            }
        }
    }

    fn cases(
        &self,
        steps: &mut &[Step],
        split: &Step,
        known: &Facts,
        solutions: &[Assignment],
    ) -> Result<usize, String> {
        let Fact { unknown, values, .. } = &split.derives[0];
        let (name, mut longest) = (self.name(*unknown), values.len());
        for &value in values {
            let case = steps.split_off_first().ok_or("a case is missing")?;
            if case.kind != StepKind::Case || case.text != format!("Suppose {name} = {value}.") {
                return Err(format!("wrong case: {case:?}"));
            }
            let mut known = known.clone();
            known.insert(name.clone(), [value].into());
            let within = solutions.iter().filter(|it| self.page.value_in(it, &name) == value);
            longest = longest.max(self.branch(
                steps,
                (split.depth + 1, &format!(", so {name} is not {value}")),
                known,
                within.cloned().collect(),
            )?);
        }
        Ok(longest)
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
        (0..self.page.base).filter(may_be).collect()
    }
}
