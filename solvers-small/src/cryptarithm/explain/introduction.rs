//! The sentences that set a derivation up: what the puzzle states, and what the carries are.

use super::board::Board;
use super::model::Model;
use super::notation::listed;
use super::working::Addend;
use crate::cryptarithm::values::Values;

/// What the puzzle states; empty if that is nothing.
pub fn premises(model: &Model) -> String {
    let (puzzle, mut sentences) = (model.puzzle, Vec::new());
    let blanks = model.letters().end..model.digits().end;
    match (blanks.len(), model.names(blanks)) {
        (0, _) => {}
        (1, name) => sentences.push(format!("Call the blank {name}.")),
        (_, names) => {
            sentences.push(format!("Call the blanks {names} in turn. They may be equal."))
        }
    }
    if model.is_rewritten() {
        let sum = Board::new(model, |_| None).line();
        sentences.push(format!("The puzzle can be written as {sum}."));
    }
    let leaders = Vec::from_iter(model.digits().filter(|&letter| puzzle.leads[letter]));
    match (leaders.len(), model.names(leaders)) {
        (0, _) => {}
        (1, name) => sentences.push(format!("{name} starts a number, so it is not 0.")),
        (_, names) => sentences.push(format!("{names} start numbers, so they are not 0.")),
    }
    let given = |letter: usize| Some((letter, Values::one(puzzle.given[letter]?.into())));
    let given = model.facts(model.digits().filter_map(given));
    if !given.is_empty() {
        sentences.push(format!("It is given that {given}."));
    }
    sentences.join(" ")
}

/// Names the carries of one working, each of which has one of the `values`.
pub fn carries(model: &Model, index: usize, values: Values, is_first: bool) -> String {
    let (working, base) = (&model.workings[index], i64::from(model.puzzle.base));
    let mut sentences = Vec::new();
    if model.workings.len() > 1 {
        let equation = Board::new(model, |_| None).equation(working);
        sentences.push(format!("Now take {equation} on its own."));
    }
    let carries = Vec::from_iter(model.carries_of(index));
    sentences.push(match (carries.len(), model.names(carries)) {
        (1, name) => {
            format!("Call the carry {name}, as written above the column that it goes into.")
        }
        (_, names) => format!("Call the carries {names}, each above the column that it goes into."),
    });
    let is_wide = |it: &Addend| it.times.as_ref().is_some_and(|times| times.len() > 1);
    if working.addends().any(|(_, addend)| is_wide(addend)) {
        sentences.push(
            "Each digit of one factor multiplies each digit of the other: units times tens count \
             in the second column, tens times tens in the third, and so on."
                .into(),
        );
    }
    if is_first {
        sentences.push(format!(
            "A column and the carry into it add up to what is below the line, plus {base} times the \
             carry out of it."
        ));
    }
    let [above, below] = working.weights(model.puzzle.base).map(|weight| weight * (base - 1));
    let most = match values.min() < 0 {
        true => format!("{above} above the line and {below} below it, where it counts as negative"),
        false => format!("{above}, or {} with a carry", above + values.max()),
    };
    let values = listed(values, "or");
    sentences.push(format!("The digits of a column make at most {most}, so a carry is {values}."));
    sentences.join(" ")
}
