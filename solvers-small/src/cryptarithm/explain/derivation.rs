//! Builds the tree of steps and cases, and prunes it to what its results rest on.

use std::collections::BTreeSet;

use super::choice::Steps;
use super::knowledge::Knowledge;
use super::model::Model;
use super::rules::{ColumnRule, Finding, Rule};
use super::shortening::{Decision, Shortener};
use crate::cryptarithm::values::Values;

/// No reader wants more, and the count does not depend on the derivation.
pub const MAX_CASES: usize = 1000;
const MOST_EASY_CASES: usize = 6;
/// So many steps and cases fill about a page.
const MOST_EASY_STEPS: usize = 22;

pub struct Inference {
    pub rule: Rule,
    pub finding: Finding,
    /// What was known before it. Pruning takes out what does not matter.
    pub known: Knowledge,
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
    /// One branch for each value that was open, unless one of them stops.
    Split {
        unknown: usize,
        known: Knowledge,
        cases: Vec<Branch>,
    },
}

impl Branch {
    /// How many steps and cases it has. `None` if it is unfinished.
    fn length(&self) -> Option<usize> {
        let end = match &self.end {
            End::Refuted | End::Solved => 0,
            End::Stopped => return None,
            End::Split { unknown, known, cases } => {
                let lengths = cases.iter().map(|case| Some(1 + case.length()?));
                let is_whole = cases.len() == known.open(*unknown).len();
                lengths.sum::<Option<usize>>().filter(|_| is_whole)?
            }
        };
        Some(self.inferences.len() + end)
    }

    /// Those that any step within it reads.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = Vec::from_iter(self.inferences.iter().flat_map(|it| it.rule.columns()));
        if let End::Split { cases, .. } = &self.end {
            columns.extend(cases.iter().flat_map(Self::columns));
        }
        columns
    }
}

/// The derivation by the most obvious easy steps, if there is a short one.
pub fn derive_easily(model: &Model) -> Option<Branch> {
    follow(model, &Shortener::new(model, Steps::Easy), MOST_EASY_CASES)
}

/// An easy derivation is preferred to a shorter one that is not.
pub fn derive(model: &Model) -> Branch {
    let Some(easy) = derive_easily(model) else {
        let shortener = Shortener::new(model, Steps::Any).with_look_ahead();
        let mut root = grow(&shortener, Knowledge::initial(model), &mut { MAX_CASES });
        prune(model, &mut root);
        return root;
    };
    let shortener = Shortener::new(model, Steps::Easy).with_look_ahead();
    let shortened = follow(model, &shortener, MOST_EASY_CASES);
    shortened.filter(|it| it.length() <= easy.length()).unwrap_or(easy)
}

fn follow(model: &Model, shortener: &Shortener, mut cases: usize) -> Option<Branch> {
    let mut root = grow(shortener, Knowledge::initial(model), &mut cases);
    root.length()?;
    prune(model, &mut root);
    (root.length()? <= MOST_EASY_STEPS).then_some(root)
}

fn grow(shortener: &Shortener, mut known: Knowledge, cases_left: &mut usize) -> Branch {
    let mut inferences = Vec::new();
    let unknown = loop {
        let candidate = match shortener.next(&known) {
            Decision::Infer(candidate) => candidate,
            Decision::Split(unknown) => break unknown,
            Decision::Done => return Branch { inferences, end: End::Solved },
            Decision::Stuck => return Branch { inferences, end: End::Stopped },
        };
        let (rule, finding) = (candidate.rule.clone(), candidate.finding.clone());
        inferences.push(Inference { rule, finding, known: known.clone() });
        let Some(news) = &candidate.finding else {
            return Branch { inferences, end: End::Refuted };
        };
        known.learn(news);
    };
    let Some(left) = cases_left.checked_sub(known.open(unknown).len()) else {
        return Branch { inferences, end: End::Stopped };
    };
    *cases_left = left;
    let mut cases = Vec::new();
    for value in known.open(unknown).iter() {
        let case = grow(shortener, known.with((unknown, Values::one(value))), cases_left);
        let is_finished = case.length().is_some();
        cases.push(case);
        if !is_finished {
            break;
        }
    }
    Branch { inferences, end: End::Split { unknown, known, cases } }
}

/// Drops what nothing later relies on. Returns the unknowns that the branch needs from before it.
fn prune(model: &Model, branch: &mut Branch) -> BTreeSet<usize> {
    let mut needed: BTreeSet<usize> = match &mut branch.end {
        End::Refuted => BTreeSet::new(),
        End::Solved | End::Stopped => model.digits().collect(),
        End::Split { unknown, known, cases } => {
            let within = cases.iter_mut().flat_map(|case| prune(model, case));
            within.chain([*unknown]).chain(known.rivals(*unknown)).collect()
        }
    };
    let initial = Knowledge::initial(model);
    for mut inference in std::mem::take(&mut branch.inferences).into_iter().rev() {
        if let Some(news) = &mut inference.finding {
            if !news.iter().any(|(unknown, _)| needed.contains(unknown)) {
                continue;
            }
            news.retain(|(unknown, values)| needed.remove(unknown) || values.len() == 1);
        }
        inference.forget_the_rest(model, &initial);
        let is_derived = |&u: &usize| inference.known.stated(u) != initial.stated(u);
        needed.extend(inference.uses(model).filter(is_derived));
        branch.inferences.push(inference);
    }
    branch.inferences.reverse();
    needed
}

impl Inference {
    /// The unknowns whose stated values it relies on, once it is pruned.
    pub fn uses(&self, model: &Model) -> impl Iterator<Item = usize> {
        model.unknowns().filter(|&it| self.known.stated(it) != self.known.conceivable(it))
    }

    /// Forgets what is known of each unknown in turn, unless the finding is lost without it.
    fn forget_the_rest(&mut self, model: &Model, initial: &Knowledge) {
        let quoted = self.rule.columns().into_iter().flat_map(|it| model.printed_unknowns(it));
        let mut kept = BTreeSet::from_iter(quoted.filter(|&it| self.known.fixed(it).is_some()));
        let (in_equation, listed) = match &self.rule {
            Rule::Column(reading, ColumnRule::Try(pivot)) => {
                (reading.equation.unknowns(), vec![*pivot])
            }
            Rule::Column(reading, _) => (reading.equation.unknowns(), Vec::new()),
            Rule::Group(group) => (Vec::new(), group.clone()),
            Rule::LastDigit(_) => Default::default(),
        };
        kept.extend(listed.iter().filter(|&&it| self.known.fixed(it).is_some()));
        for unknown in model.unknowns().filter(|unknown| !kept.contains(unknown)) {
            // No reason can do without the bounds of a carry that it speaks of.
            let is_carry = !model.is_digit(unknown) && in_equation.contains(&unknown);
            let nothing = (!is_carry).then(|| self.known.conceivable(unknown));
            for values in nothing.into_iter().chain([initial.stated(unknown)]) {
                if values == self.known.stated(unknown) {
                    break;
                }
                let less = self.known.with((unknown, values));
                let lists_alike = listed.iter().all(|&it| less.open(it) == self.known.open(it));
                if lists_alike && self.holds_with(model, &less) {
                    self.known = less;
                    break;
                }
            }
        }
    }

    fn holds_with(&self, model: &Model, known: &Knowledge) -> bool {
        match (&self.finding, self.rule.apply(model, known)) {
            (Some(news), Some(found)) => news.iter().all(|narrowing| found.contains(narrowing)),
            (finding, found) => *finding == found,
        }
    }
}
