//! Flattens a derivation into the steps that a reader sees.

use super::board::Board;
use super::derivation::{Branch, End, Inference, MAX_CASES};
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::wording::Wording;
use super::{Explanation, Fact, Step, StepKind};
use crate::cryptarithm::values::Values;

pub fn tell(model: &Model, root: &Branch) -> Explanation {
    let sum = Board::new(model, |_| None).line();
    let mut narrator = Narrator { model, wording: Wording { model }, steps: Vec::new(), depth: 0 };
    let known = Knowledge::initial(model);
    narrator.open(&known, &sum);
    narrator.branch(root, known);
    Explanation {
        sum,
        board: Board::as_set(model).rows(),
        blanks: model.blank_names.clone(),
        notation: narrator.wording.notation(),
        steps: narrator.steps,
    }
}

struct Narrator<'a> {
    model: &'a Model<'a>,
    wording: Wording<'a>,
    steps: Vec<Step>,
    depth: usize,
}

impl<'a> Narrator<'a> {
    fn open(&mut self, known: &Knowledge, sum: &str) {
        let model = self.model;
        let stated = |unknown| (unknown, known.stated(unknown));
        let restricted = model.digits().filter(|&l| known.stated(l) != model.puzzle.all_digits());
        let premises: Vec<_> = restricted.map(stated).collect();
        let text = self.wording.premises(sum);
        if !text.is_empty() {
            let named = (model.puzzle.blanks() > 0).then(|| self.board(known).rows());
            let step = self.establish(StepKind::Premise, text, &premises, known);
            step.board = step.board.take().or(named);
        }
        let carries: Vec<_> = model.unknowns().skip(model.digits().len()).map(stated).collect();
        if !carries.is_empty() {
            let text = self.wording.carries(&carries);
            self.establish(StepKind::Carries, text, &carries, known).columns =
                model.carries.iter().map(|(column, _)| column + 1).collect();
        }
    }

    fn branch(&mut self, branch: &Branch, mut known: Knowledge) {
        for inference in &branch.inferences {
            known.learn(inference.finding.as_deref().unwrap_or_default());
            self.inference(inference, &known);
        }
        match &branch.end {
            End::Refuted => {}
            End::Solved => {
                let text =
                    format!("{} is right, so this is a solution.", self.board(&known).line());
                let uses = self.stated(self.model.digits(), &known);
                self.push(StepKind::Solution, text).uses = uses;
            }
            End::Stopped => {
                let text = format!("The explanation stops here, after {MAX_CASES} cases.");
                self.push(StepKind::Stopped, text);
            }
            End::Split { unknown, values, cases } => self.split((*unknown, *values), cases, &known),
        }
    }

    fn inference(&mut self, inference: &Inference, after: &Knowledge) {
        let text = self.wording.inference(inference);
        let uses = self.stated(inference.uses.iter().copied(), &inference.known);
        let step = match &inference.finding {
            Some(news) => self.establish(StepKind::Deduction, text, news, after),
            None => self.push(StepKind::Contradiction, text),
        };
        step.uses = uses;
        step.columns = inference.rule.columns().iter().map(|column| column + 1).collect();
    }

    fn split(&mut self, (unknown, values): Narrowing, cases: &[Branch], known: &Knowledge) {
        let ruled_out = known.stated(unknown) - values;
        let has_one = |&letter: &usize| known.fixed(letter).is_some_and(|d| ruled_out.contains(d));
        let uses = self.stated(self.model.letters().filter(has_one).chain([unknown]), known);
        let options = [(unknown, values)];
        let text = format!("{}: try each.", self.wording.facts(&options));
        self.establish(StepKind::Split, text, &options, known).uses = uses;
        self.depth += 1;
        for (value, case) in values.iter().zip(cases) {
            let assumption = (unknown, Values::one(value));
            let known = known.with(assumption);
            let text = format!("Suppose {}.", self.wording.facts(&[assumption]));
            self.establish(StepKind::Case, text, &[assumption], &known);
            self.branch(case, known);
        }
        self.depth -= 1;
    }

    fn push(&mut self, kind: StepKind, text: String) -> &mut Step {
        let (columns, uses, derives) = Default::default();
        self.steps.push(Step {
            kind,
            depth: self.depth,
            text,
            columns,
            uses,
            derives,
            board: None,
        });
        self.steps.last_mut().expect("a step was just added")
    }

    fn establish(
        &mut self,
        kind: StepKind,
        text: String,
        news: &[Narrowing],
        after: &Knowledge,
    ) -> &mut Step {
        let fixes_letter =
            news.iter().any(|&(u, values)| self.model.is_digit(u) && values.len() == 1);
        let board = fixes_letter.then(|| self.board(after).rows());
        let derives = news.iter().map(|&narrowing| self.fact(narrowing)).collect();
        let step = self.push(kind, text);
        (step.derives, step.board) = (derives, board);
        step
    }

    fn board(&self, known: &Knowledge) -> Board<'a> {
        Board::new(self.model, |unknown| known.fixed(unknown))
    }

    fn fact(&self, (unknown, values): Narrowing) -> Fact {
        let model = self.model;
        let name = if model.is_digit(unknown) {
            model.puzzle.name_at(unknown)
        } else {
            model.name(unknown)
        };
        Fact { unknown: model.unknown(unknown), name, values: values.iter().collect() }
    }

    /// The facts about these unknowns, without those that only say that a letter is a digit.
    fn stated(&self, unknowns: impl Iterator<Item = usize>, known: &Knowledge) -> Vec<Fact> {
        let says_more = |&(unknown, values): &Narrowing| {
            !self.model.is_digit(unknown) || values != self.model.puzzle.all_digits()
        };
        unknowns
            .map(|u| (u, known.stated(u)))
            .filter(says_more)
            .map(|fact| self.fact(fact))
            .collect()
    }
}
