//! Looks for a short derivation: tries each possible step, and follows it up with the obvious ones.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choice::{self, Candidate, Steps};
use super::knowledge::Knowledge;
use super::model::Model;
use crate::cryptarithm::values::Values;

/// How many columns may be read in looking ahead. It keeps a derivation to about a second.
const LOOK_AHEAD: usize = 100_000;
/// What a step costs the reader, beside the effort of its rule.
const STEP_COST: usize = 12;
/// No derivation that costs more is worth shortening.
const MAX_COST: usize = 2000 * STEP_COST;
/// How many rules and how many splits are tried at each point.
const WIDTH: usize = 10;

#[derive(Clone)]
pub enum Decision {
    Infer(Rc<Candidate>),
    Split(usize),
    /// Everything is fixed.
    Done,
    /// Only steps that are too hard would lead on.
    Stuck,
}

/// The best way on from each state of knowledge that was looked at.
pub struct Shortener<'a> {
    model: &'a Model<'a>,
    steps: Steps,
    best: FxHashMap<Knowledge, Continuation>,
    budget: usize,
}

struct Continuation {
    first: Decision,
    cost: usize,
    /// How thoroughly the alternatives were tried; 0 is not at all.
    level: u8,
}

impl<'a> Shortener<'a> {
    /// One that takes the obvious step each time.
    pub fn new(model: &'a Model<'a>, steps: Steps) -> Self {
        Self { model, steps, best: FxHashMap::default(), budget: LOOK_AHEAD }
    }

    /// One that has tried other steps too.
    pub fn with_look_ahead(mut self) -> Self {
        let start = &Knowledge::initial(self.model);
        self.cost(start, 0);
        // Many solutions make a long derivation in any order.
        let solutions = self.best.values().filter(|best| matches!(best.first, Decision::Done));
        self.budget /= solutions.count().clamp(1, 8).pow(2);
        (1..=2).try_for_each(|level| self.cost(start, level).map(drop));
        self
    }

    pub fn next(&self, known: &Knowledge) -> Decision {
        self.best.get(known).map_or_else(|| self.obvious(known), |best| best.first.clone())
    }

    fn obvious(&self, known: &Knowledge) -> Decision {
        if let Some(candidate) = choice::easiest(self.model, known, self.steps) {
            return Decision::Infer(candidate.into());
        }
        match choice::splits(self.model, known, self.steps).first() {
            Some(&unknown) => Decision::Split(unknown),
            None if self.model.unknowns().all(|it| known.fixed(it).is_some()) => Decision::Done,
            None => Decision::Stuck,
        }
    }

    /// The cost of the rest of the derivation, or `None` once the budget is spent.
    fn cost(&mut self, known: &Knowledge, level: u8) -> Option<usize> {
        if let Some(best) = self.best.get(known).filter(|best| best.level >= level) {
            return Some(best.cost);
        }
        self.budget = self.budget.checked_sub(self.model.columns.len())?;
        if level == 0 {
            let first = self.obvious(known);
            let cost = self.cost_after(known, &first, 0, MAX_COST)?.min(MAX_COST);
            self.best.insert(known.clone(), Continuation { first, cost, level });
            return Some(cost);
        }
        self.cost(known, level - 1)?;
        let rules = choice::candidates(self.model, known, self.steps).into_iter().take(WIDTH);
        let splits = choice::splits(self.model, known, self.steps);
        let splits = splits.into_iter().take(WIDTH).map(Decision::Split);
        for decision in splits.chain(rules.map(|candidate| Decision::Infer(candidate.into()))) {
            self.try_out(known, decision, level - 1)?;
        }
        self.try_out(known, self.next(known), level)?;
        let best = self.best.get_mut(known)?;
        best.level = level;
        Some(best.cost)
    }

    fn try_out(&mut self, known: &Knowledge, decision: Decision, level: u8) -> Option<()> {
        let cost = self.cost_after(known, &decision, level, self.best[known].cost)?;
        let best = self.best.get_mut(known)?;
        if cost < best.cost {
            (best.first, best.cost) = (decision, cost);
        }
        Some(())
    }

    /// Stops adding up once it has reached `enough`.
    fn cost_after(
        &mut self,
        known: &Knowledge,
        decision: &Decision,
        level: u8,
        enough: usize,
    ) -> Option<usize> {
        let mut cost = STEP_COST;
        match decision {
            Decision::Done => {}
            Decision::Stuck => cost = MAX_COST,
            Decision::Infer(candidate) => {
                cost += candidate.rank.effort;
                if let Some(news) = &candidate.finding {
                    cost += self.cost(&known.after(news), level)?;
                }
            }
            Decision::Split(unknown) => {
                for value in known.open(*unknown).iter() {
                    if cost < enough {
                        let case = known.with((*unknown, Values::one(value)));
                        cost += STEP_COST + self.cost(&case, level)?;
                    }
                }
            }
        }
        Some(cost)
    }
}
