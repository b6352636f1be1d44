//! Puts inferences into English.

use super::board::Board;
use super::derivation::Inference;
use super::fit::Fits;
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::polynomial::Polynomial;
use super::rules::{ColumnRule, Reading, Rule, digits_of};
use crate::cryptarithm::values::Values;
use crate::joined;

const DECIMAL_PLACES: [&str; 7] =
    ["units", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands", "millions"];

pub struct Wording<'a> {
    pub model: &'a Model<'a>,
}

impl Wording<'_> {
    /// What the puzzle states; empty if that is nothing.
    pub fn premises(&self, sum: &str) -> String {
        let puzzle = self.model.puzzle;
        let mut sentences = Vec::new();
        sentences.extend(self.naming_of_blanks());
        if self.model.workings.iter().any(|working| working.rearranged) {
            sentences.push(format!("With nothing subtracted, the puzzle reads {sum}."));
        }
        let leaders: Vec<_> = self.model.digits().filter(|&letter| puzzle.leads[letter]).collect();
        match leaders.len() {
            0 => {}
            1 => sentences.push(format!("{} starts a word, so it is not 0.", self.names(&leaders))),
            _ => {
                sentences.push(format!("{} start words, so they are not 0.", self.names(&leaders)))
            }
        }
        let given = |letter: usize| Some((letter, Values::one(puzzle.given[letter]?.into())));
        let given: Vec<_> = self.model.digits().filter_map(given).collect();
        if !given.is_empty() {
            sentences.push(format!("It is given that {}.", self.facts(&given)));
        }
        sentences.join(" ")
    }

    pub fn notation(&self) -> String {
        self.naming_of_blanks()
            .into_iter()
            .chain(self.naming_of_carries())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn naming_of_blanks(&self) -> Option<String> {
        let blanks: Vec<_> = self.model.digits().skip(self.model.letters().len()).collect();
        match blanks.len() {
            0 => None,
            1 => Some(format!("Call the blank {}.", self.names(&blanks))),
            _ => Some(format!(
                "Call the blanks {} in turn; they need not differ.",
                self.names(&blanks)
            )),
        }
    }

    fn naming_of_carries(&self) -> impl Iterator<Item = String> {
        let workings = self.model.carries.chunk_by(|a, b| a.0 + 1 == b.0);
        workings.map(|carries| {
            let name = |&(column, _): &(usize, Values)| format!("c{}", column + 1);
            let more = carries.get(1).map(|next| format!(", the next {}, and so on", name(next)));
            let (place, first) = (self.place(carries[0].0), name(&carries[0]));
            let verb = if self.model.workings.len() == 1 { "" } else { "by the name " };
            format!("Call the carry out of {place} {verb}{first}{}.", more.unwrap_or_default())
        })
    }

    pub fn carries(&self, carries: &[Narrowing]) -> String {
        let mut text = self.naming_of_carries().map(|sentence| sentence + " ").collect::<String>();
        if carries.iter().any(|(_, values)| values.min() < 0) {
            text += "A carry below the line counts as negative. ";
        }
        text + &format!("Whatever the digits, {}.", self.facts(carries))
    }

    pub fn inference(&self, inference: &Inference) -> String {
        let Inference { rule, finding, known, .. } = inference;
        let mut sentences = Vec::new();
        if let Rule::Column(reading, _) | Rule::Pair([reading, _]) = rule {
            sentences.push(self.reading(reading, known));
        }
        if let Some(reason) = self.reason(rule, known, finding.is_none()) {
            let taken = self.digits_in_the_way(inference);
            sentences.push(if taken.is_empty() {
                reason
            } else {
                format!("With {} taken, {reason}", listed(taken, "and"))
            });
        }
        let Some(news) = finding else {
            return sentences.join(". ") + ". That is a contradiction.";
        };
        let mut result = self.facts(news);
        if let Rule::Column(reading, ColumnRule::Differ(..)) = rule {
            let after = known.after(news);
            result +=
                &format!(", which leaves {}", self.equation(&after.simplify(&reading.equation)));
        }
        // An equation such as `S = 9` is its own result.
        if !sentences.concat().ends_with(&format!("now {result}")) {
            sentences.push(format!("So {result}"));
        }
        sentences.join(". ") + "."
    }

    /// The digits of fixed letters that the open letters of an inference could otherwise take.
    fn digits_in_the_way(&self, inference: &Inference) -> Values {
        let known = &inference.known;
        let unknowns: Vec<_> = match &inference.rule {
            Rule::Column(reading, rule) => {
                let unknowns = reading.equation.unknowns().into_iter();
                unknowns.filter(|&unknown| rule.reads_values_of(unknown)).collect()
            }
            _ => inference.subjects(self.model).into_iter().collect(),
        };
        unknowns.iter().fold(Values::default(), |set, &u| set | (known.stated(u) - known.open(u)))
    }

    /// `In the tens, N + R + c1 = E + 10*c2, which is now N + R + c1 = E + 10`
    fn reading(&self, reading: &Reading, known: &Knowledge) -> String {
        let simple = |column: usize| self.equation(&known.simplify(&self.model.columns[column]));
        let full = self.equation(&self.model.columns[reading.column]);
        let mut text = format!("In {}, {full}", self.place(reading.column));
        if simple(reading.column) != full {
            text += &format!(", which is now {}", simple(reading.column));
        }
        if let Some(helper) = reading.helper {
            let combined = self.equation(&reading.equation);
            text += &format!(
                ". With {} from {}, that is {combined}",
                simple(helper),
                self.place(helper)
            );
        }
        text
    }

    fn reason(&self, rule: &Rule, known: &Knowledge, refutes: bool) -> Option<String> {
        Some(match rule {
            Rule::Column(Reading { equation, .. }, rule) => {
                return self.column_reason(equation, *rule, known, refutes);
            }
            Rule::Pair([_, second]) => {
                let listed = rule.listed(self.model, known);
                let outcome = match &listed[1] {
                    _ if refutes => "None of those can be completed there".into(),
                    both => format!("Then {}", self.ways(both)),
                };
                format!("{}. {}. {outcome}", self.ways(&listed[0]), self.reading(second, known))
            }
            Rule::LastDigit(letter) => {
                let how_many = if refutes { "no digit" } else { "only one digit" };
                let (name, stated) = (self.model.name(*letter), known.stated(*letter));
                if stated.is_empty() {
                    format!("{name} is both 0 and not 0")
                } else {
                    format!("{name}, which was {}, has {how_many} left", listed(stated, "or"))
                }
            }
            Rule::Group(group) => {
                let (names, digits) = (self.names(group), listed(digits_of(group, known), "and"));
                if refutes {
                    format!("{names} are {} letters, with only {digits} between them", group.len())
                } else {
                    format!("{names} share {digits}, which no other letter can then have")
                }
            }
            Rule::LastLetter(digit) => {
                let how_many = if refutes { "no letter" } else { "only one letter" };
                format!("{digit} must be used, as every digit is, and {how_many} can take it")
            }
        })
    }

    fn column_reason(
        &self,
        equation: &Polynomial,
        rule: ColumnRule,
        known: &Knowledge,
        refutes: bool,
    ) -> Option<String> {
        let unknowns = equation.unknowns();
        let open = |unknowns: &[usize]| {
            self.facts(&unknowns.iter().map(|&u| (u, known.open(u))).collect::<Vec<_>>())
        };
        Some(match rule {
            _ if unknowns.is_empty() || unknowns.len() == 1 && !refutes && equation.is_linear() => {
                return None;
            }
            _ if unknowns.len() == 1 && equation.is_linear() => open(&unknowns),
            ColumnRule::Bounds => {
                let sides = equation.sides();
                let [(a, b), (c, d)] = sides.each_ref().map(|side| known.range(side));
                let reach = |side: &Polynomial| {
                    let (low, high) = known.range(side);
                    format!("{} is {}", self.side(side), span(low, high))
                };
                let ranges: Vec<_> =
                    sides.iter().filter(|side| !side.unknowns().is_empty()).map(reach).collect();
                let (low, high) = (a.max(c), b.min(d));
                let mut text = ranges.join(" and ");
                if low <= high && ranges.len() == 2 {
                    text += &format!(", so both are {}", span(low, high));
                }
                if low <= high && refutes {
                    text += &format!("; but {}, and none of that fits", open(&unknowns));
                }
                text
            }
            ColumnRule::Differ(first, second) => format!("{} differ", self.names(&[first, second])),
            ColumnRule::Multiple(unknown, divisor) => {
                let factor = equation.factor(unknown).unwrap_or(1);
                let constant = equation.constant * factor.signum();
                let rest = self.side(&Polynomial {
                    terms: vec![(unknown, factor.abs())],
                    constant,
                    products: Vec::new(),
                });
                let rest = rest.replace("+ -", "- ");
                let what = if divisor == 2 {
                    "even".to_owned()
                } else {
                    format!("a multiple of {divisor}")
                };
                format!("{}, and {rest} must be {what}", open(&[unknown]))
            }
            ColumnRule::Fit if refutes => {
                format!("{}; no choice of different digits fits", open(&unknowns))
            }
            ColumnRule::Fit => match Fits::of(self.model, known, equation) {
                fits if fits.ways.len() == 1 => {
                    format!("{} fit in only one way", self.names(&unknowns))
                }
                fits => self.ways(&fits),
            },
        })
    }

    /// `(A, B) can only be (1, 2) or (3, 4)`
    fn ways(&self, fits: &Fits) -> String {
        let tuple = |parts: Vec<String>| match &parts[..] {
            [only] => only.clone(),
            _ => format!("({})", parts.join(", ")),
        };
        let names = tuple(fits.unknowns.iter().map(|&unknown| self.model.name(unknown)).collect());
        let ways = fits.ways.iter().map(|way| tuple(way.iter().map(i64::to_string).collect()));
        format!("{names} can only be {}", joined(ways, "or"))
    }

    /// `O = 0 and S is 8 or 9`
    pub fn facts(&self, facts: &[Narrowing]) -> String {
        let mut facts = facts.to_vec();
        facts.sort_by_key(|(_, values)| values.len() > 1);
        let alike = facts.chunk_by(|a, b| a.1 == b.1 && a.1.len() > 1).map(|alike| {
            let names = self.names(&alike.iter().map(|fact| fact.0).collect::<Vec<_>>());
            let values = alike[0].1;
            let verb = match (values.len(), alike.len()) {
                (1, _) => "=",
                (_, 1) => "is",
                _ => "are each",
            };
            format!("{names} {verb} {}", listed(values, "or"))
        });
        let parts: Vec<_> = alike.collect();
        match &parts[..] {
            [first, last] if last.contains(" and ") || first.contains(" or ") => {
                parts.join(", and ")
            }
            _ => joined(parts, "and"),
        }
    }

    fn names(&self, unknowns: &[usize]) -> String {
        joined(unknowns.iter().map(|&unknown| self.model.name(unknown)), "and")
    }

    fn place(&self, column: usize) -> String {
        let (working, place) = self.model.origins[column];
        if self.model.workings[working].is_whole {
            return self.working(working);
        }
        let place = match DECIMAL_PLACES.get(place) {
            Some(name) if place == 0 || self.model.puzzle.base == 10 => format!("the {name}"),
            _ => format!("column {} from the right", place + 1),
        };
        if self.model.workings.len() == 1 {
            place
        } else {
            format!("{place} of {}", self.working(working))
        }
    }

    /// What one of several equations, or a part of a long multiplication, is called.
    fn working(&self, index: usize) -> String {
        if self.model.is_system() {
            return format!("equation {}", index + 1);
        }
        if index + 1 == self.model.workings.len() {
            return "the sum".into();
        }
        Board::new(self.model, |_| None).side(&self.model.workings[index].sides[0])
    }

    fn equation(&self, equation: &Polynomial) -> String {
        equation.sides().map(|side| self.side(&side)).join(" = ")
    }

    fn side(&self, side: &Polynomial) -> String {
        let times =
            |factor: i64, what: String| if factor == 1 { what } else { format!("{factor}*{what}") };
        let name = |unknown| self.model.name(unknown);
        let products = side.products.iter().map(|&(pair, f)| times(f, pair.map(name).join("*")));
        let terms = side.terms.iter().map(|&(unknown, factor)| times(factor, name(unknown)));
        let mut parts: Vec<_> = products.chain(terms).collect();
        if side.constant != 0 || parts.is_empty() {
            parts.push(side.constant.to_string());
        }
        parts.join(" + ")
    }
}

fn span(low: i64, high: i64) -> String {
    match high - low {
        0 => low.to_string(),
        1 => format!("{low} or {high}"),
        _ => format!("{low} to {high}"),
    }
}

/// `0, 1 or 4 to 7`
fn listed(values: Values, conjunction: &str) -> String {
    let values: Vec<_> = values.iter().collect();
    let runs = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, _, .., last] => vec![span(*first, *last)],
        _ => run.iter().map(i64::to_string).collect(),
    });
    joined(runs, conjunction)
}
