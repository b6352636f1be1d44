//! Flattens a derivation into the steps that a reader sees.

use super::board::Board;
use super::derivation::{Branch, End, Inference, MAX_CASES};
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::{Explanation, Fact, Step, StepKind, introduction, wording};
use crate::cryptarithm::values::Values;

pub fn tell(model: &Model, root: &Branch) -> Explanation {
    let mut narrator =
        Narrator { model, steps: Vec::new(), cases: Vec::new(), introduced: Vec::new() };
    let known = Knowledge::initial(model);
    narrator.open(&known);
    narrator.branch(root, known);
    // A reader would wonder why the steps go on after the answer.
    let mut earlier = narrator.steps.iter_mut().rev().skip(1).rev();
    if let Some(first) = earlier.find(|step| step.kind == StepKind::Solution) {
        first.text += " The other cases show whether there are more.";
    }
    Explanation {
        sum: Board::new(model, |_| None).line(),
        board: model.puzzle.board(),
        blanks: model.blank_names.clone(),
        steps: narrator.steps,
    }
}

struct Narrator<'a> {
    model: &'a Model<'a>,
    steps: Vec<Step>,
    /// The unknowns and values that are supposed, the latest last.
    cases: Vec<(usize, i64)>,
    /// The workings whose carries have their names.
    introduced: Vec<usize>,
}

impl<'a> Narrator<'a> {
    fn open(&mut self, known: &Knowledge) {
        let (model, text) = (self.model, introduction::premises(self.model));
        if !text.is_empty() {
            let restricted = model.digits().filter(|&it| known.stated(it) != known.conceivable(it));
            let derives = self.stated(restricted, known);
            let is_new = model.is_rewritten()
                || model.puzzle.blanks() > 0
                || model.puzzle.givens().next().is_some();
            // A single sum is shown with the names of its carries in the next step.
            let is_shown_next = model.workings.len() == 1 && !model.carries.is_empty();
            let board = (is_new && !is_shown_next).then(|| self.board(known).rows(None));
            let step = self.push(StepKind::Premise, text);
            (step.derives, step.board) = (derives, board);
        }
        if model.workings.len() == 1 {
            self.introduce([0], known);
        }
    }

    /// Names the carries of the workings that these columns belong to, where that is still to do.
    fn introduce(&mut self, columns: impl IntoIterator<Item = usize>, known: &Knowledge) {
        let model = self.model;
        for working in columns.into_iter().map(|column| model.origins[column].0) {
            let Some(first) = model.carries_of(working).next() else { continue };
            if self.introduced.contains(&working) {
                continue;
            }
            let is_first = self.introduced.is_empty();
            let text = introduction::carries(model, working, known.stated(first), is_first);
            let derives = self.stated(model.carries_of(working), known);
            let board = self.board(known).rows(Some(working));
            let columns = (1..).zip(&model.origins).filter(|(_, origin)| origin.0 == working);
            let step = self.push(StepKind::Carries, text);
            (step.derives, step.board) = (derives, Some(board));
            step.columns = columns.map(|(number, _)| number).collect();
            self.introduced.push(working);
        }
    }

    fn branch(&mut self, branch: &Branch, mut known: Knowledge) {
        for inference in &branch.inferences {
            self.introduce(inference.rule.columns(), &known);
            known.learn(inference.finding.as_deref().unwrap_or_default());
            self.inference(inference, &known);
        }
        match &branch.end {
            End::Refuted => {}
            End::Solved => {
                let digits = self.model.digits().map(|it| known.fixed(it).unwrap_or(0) as u8);
                let filled = self.model.puzzle.outline(&Vec::from_iter(digits));
                let uses = self.stated(self.model.digits(), &known);
                let text = format!("Check: {}. This is a solution.", filled.replace('*', "×"));
                self.push(StepKind::Solution, text).uses = uses;
            }
            End::Stopped => {
                let text = format!("The explanation stops here, as it passes {MAX_CASES} cases.");
                self.push(StepKind::Stopped, text);
            }
            End::Split { unknown, known: before, cases } => {
                // What one case names must hold in the next one too.
                self.introduce(self.model.column_of(*unknown), &known);
                self.introduce(cases.iter().flat_map(Branch::columns), &known);
                self.split(*unknown, before, cases, &known);
            }
        }
    }

    fn inference(&mut self, inference: &Inference, after: &Knowledge) {
        let text = wording::inference(self.model, inference, self.cases.last().copied());
        let uses = self.stated(inference.uses(self.model), &inference.known);
        let columns = inference.rule.columns();
        let step = match &inference.finding {
            Some(news) => self.establish(StepKind::Deduction, text, news, after, columns.last()),
            None => self.push(StepKind::Contradiction, text),
        };
        (step.uses, step.columns) = (uses, columns.iter().map(|column| column + 1).collect());
    }

    fn split(&mut self, unknown: usize, before: &Knowledge, cases: &[Branch], known: &Knowledge) {
        let (model, values) = (self.model, before.open(unknown));
        let uses = self.stated(before.rivals(unknown).chain([unknown]), before);
        let text = wording::split(model, before, unknown);
        self.establish(StepKind::Split, text, &[(unknown, values)], known, None).uses = uses;
        for (value, case) in values.iter().zip(cases) {
            let assumption = (unknown, Values::one(value));
            self.cases.push((unknown, value));
            let (known, text) = (known.with(assumption), model.fact(assumption));
            self.establish(StepKind::Case, format!("Suppose {text}."), &[assumption], &known, None);
            self.branch(case, known);
            self.cases.pop();
        }
    }

    fn push(&mut self, kind: StepKind, text: String) -> &mut Step {
        self.steps.push(Step { depth: self.cases.len(), ..Step::new(kind, text) });
        self.steps.last_mut().expect("a step was just added")
    }

    fn establish(
        &mut self,
        kind: StepKind,
        text: String,
        news: &[Narrowing],
        after: &Knowledge,
        column: Option<&usize>,
    ) -> &mut Step {
        let model = self.model;
        let fixes_digit = news.iter().any(|&(u, values)| model.is_digit(u) && values.len() == 1);
        let focus = column.map(|&column| model.origins[column].0);
        let board = fixes_digit.then(|| self.board(after).rows(focus));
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

    fn stated(&self, unknowns: impl Iterator<Item = usize>, known: &Knowledge) -> Vec<Fact> {
        unknowns.map(|unknown| self.fact((unknown, known.stated(unknown)))).collect()
    }
}
