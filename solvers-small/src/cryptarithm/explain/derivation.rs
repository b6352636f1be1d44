//! Builds the tree of steps and cases, and prunes it to what its results rest on.

use std::collections::BTreeSet;

use super::knowledge::Knowledge;
use super::model::Model;
use super::rules::{Finding, Rule};
use super::shortening::{Decision, Shortener};
use crate::cryptarithm::values::Values;

/// No reader wants more, and the count does not depend on the derivation.
pub const MAX_CASES: usize = 1000;

pub struct Inference {
    pub rule: Rule,
    pub finding: Finding,
    /// What was known before it. Pruning takes out the fixed letters that do not matter.
    pub known: Knowledge,
    /// The unknowns whose stated values it relies on.
    pub uses: BTreeSet<usize>,
}

pub struct Branch {
    pub inferences: Vec<Inference>,
    pub end: End,
}

pub enum End {
    /// The last inference found a contradiction.
    Refuted,
    Solved,
    Stopped,
    /// One branch for each value, unless one of them stops.
    Split {
        unknown: usize,
        values: Values,
        cases: Vec<Branch>,
    },
}

pub fn derive(model: &Model) -> Branch {
    let start = Knowledge::initial(model);
    let shortener = Shortener::new(model, &start);
    let mut root = grow(&shortener, start, &mut 0);
    prune(model, &mut root);
    root
}

fn grow(shortener: &Shortener, mut known: Knowledge, cases_so_far: &mut usize) -> Branch {
    let mut inferences = Vec::new();
    if *cases_so_far > MAX_CASES {
        return Branch { inferences, end: End::Stopped };
    }
    let unknown = loop {
        let candidate = match shortener.next(&known) {
            Decision::Infer(candidate) => candidate,
            Decision::Split(unknown) => break unknown,
            Decision::Done => return Branch { inferences, end: End::Solved },
        };
        let (rule, finding) = (candidate.rule.clone(), candidate.finding.clone());
        inferences.push(Inference { rule, finding, known: known.clone(), uses: BTreeSet::new() });
        let Some(news) = &candidate.finding else {
            return Branch { inferences, end: End::Refuted };
        };
        known.learn(news);
    };
    let values = known.open(unknown);
    let mut cases = Vec::new();
    for value in values.iter() {
        if *cases_so_far <= MAX_CASES {
            *cases_so_far += 1;
            cases.push(grow(shortener, known.with((unknown, Values::one(value))), cases_so_far));
        }
    }
    Branch { inferences, end: End::Split { unknown, values, cases } }
}

/// Drops what nothing later relies on. Returns the unknowns that the branch needs from before it.
fn prune(model: &Model, branch: &mut Branch) -> BTreeSet<usize> {
    let mut needed: BTreeSet<usize> = match &mut branch.end {
        End::Refuted => BTreeSet::new(),
        End::Solved | End::Stopped => model.digits().collect(),
        End::Split { unknown, cases, .. } => {
            let within = cases.iter_mut().flat_map(|case| prune(model, case));
            // The values to try depend on the digits that other letters have.
            let rivals = model.letters().filter(|_| model.is_letter(*unknown));
            within.chain([*unknown]).chain(rivals).collect()
        }
    };
    for mut inference in std::mem::take(&mut branch.inferences).into_iter().rev() {
        if let Some(news) = &mut inference.finding {
            news.retain(|(unknown, _)| needed.remove(unknown));
            if news.is_empty() {
                continue;
            }
        }
        inference.find_uses(model);
        needed.extend(&inference.uses);
        branch.inferences.push(inference);
    }
    branch.inferences.reverse();
    needed
}

impl Inference {
    /// The unknowns that it is about: those that its rule reads, and those that it narrows.
    pub fn subjects(&self, model: &Model) -> BTreeSet<usize> {
        let narrowed = self.finding.iter().flatten().map(|&(unknown, _)| unknown);
        self.rule.subjects(model).into_iter().chain(narrowed).collect()
    }

    /// Forgets each other fixed letter in turn, unless the finding is lost without it.
    fn find_uses(&mut self, model: &Model) {
        self.uses = self.subjects(model);
        for letter in model.letters() {
            if self.uses.contains(&letter) || self.known.fixed(letter).is_none() {
                continue;
            }
            let without = self.known.with((letter, model.puzzle.all_digits()));
            let remains = match (&self.finding, self.rule.apply(model, &without)) {
                (Some(news), Some(found)) => news.iter().all(|narrowing| found.contains(narrowing)),
                (finding, found) => *finding == found,
            };
            if remains && !self.lists_more_with(model, &without) {
                self.known = without;
            } else {
                self.uses.insert(letter);
            }
        }
    }

    /// Whether the step would have to list more ways to fill its column.
    fn lists_more_with(&self, model: &Model, less: &Knowledge) -> bool {
        self.rule.listed(model, less) != self.rule.listed(model, &self.known)
    }
}
