//! Looks for a short derivation: tries each possible step, and follows it up with the obvious ones.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choice::{self, Offer};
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
    Infer(Rc<Offer>),
    Split(usize),
    /// Everything is fixed.
    Done,
}

/// The best way on from each state of knowledge that was looked at.
pub struct Guide<'a> {
    model: &'a Model<'a>,
    best: FxHashMap<Knowledge, Route>,
    budget: usize,
}

struct Route {
    first: Decision,
    cost: usize,
    /// How thoroughly the alternatives were tried; 0 is not at all.
    level: u8,
}

impl<'a> Guide<'a> {
    /// A derivation that needs no cases keeps its obvious steps.
    pub fn new(model: &'a Model<'a>, start: &Knowledge) -> Self {
        let mut guide = Self { model, best: FxHashMap::default(), budget: LOOK_AHEAD };
        guide.cost(start, 0);
        // Many solutions make a long derivation in any order.
        let solutions = guide.best.values().filter(|route| matches!(route.first, Decision::Done));
        guide.budget /= solutions.count().clamp(1, 8).pow(2);
        if guide.best.values().any(|route| matches!(route.first, Decision::Split(_))) {
            (1..=2).try_for_each(|level| guide.cost(start, level).map(drop));
        }
        guide
    }

    pub fn next(&self, known: &Knowledge) -> Decision {
        self.best.get(known).map_or_else(|| self.obvious(known), |route| route.first.clone())
    }

    fn obvious(&self, known: &Knowledge) -> Decision {
        match choice::easiest(self.model, known) {
            Some(offer) => Decision::Infer(offer.into()),
            None => {
                choice::splits(self.model, known).next().map_or(Decision::Done, Decision::Split)
            }
        }
    }

    /// The cost of the rest of the derivation, or `None` once the budget is spent.
    fn cost(&mut self, known: &Knowledge, level: u8) -> Option<usize> {
        if let Some(route) = self.best.get(known).filter(|route| route.level >= level) {
            return Some(route.cost);
        }
        self.budget = self.budget.checked_sub(self.model.columns.len())?;
        if level == 0 {
            let first = self.obvious(known);
            let cost = self.cost_after(known, &first, 0, MAX_COST)?.min(MAX_COST);
            self.best.insert(known.clone(), Route { first, cost, level });
            return Some(cost);
        }
        self.cost(known, level - 1)?;
        let rules = choice::offers(self.model, known).into_iter().take(WIDTH);
        let splits = choice::splits(self.model, known).take(WIDTH).map(Decision::Split);
        for decision in splits.chain(rules.map(|offer| Decision::Infer(offer.into()))) {
            self.try_out(known, decision, level - 1)?;
        }
        self.try_out(known, self.next(known), level)?;
        let route = self.best.get_mut(known)?;
        route.level = level;
        Some(route.cost)
    }

    fn try_out(&mut self, known: &Knowledge, decision: Decision, level: u8) -> Option<()> {
        let cost = self.cost_after(known, &decision, level, self.best[known].cost)?;
        let route = self.best.get_mut(known)?;
        if cost < route.cost {
            (route.first, route.cost) = (decision, cost);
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
            Decision::Infer(offer) => {
                cost += offer.effort();
                if let Some(news) = &offer.finding {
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
