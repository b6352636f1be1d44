//! Tells an inference: the column as it is printed, the reason, and what follows from that.

use super::derivation::Inference;
use super::glance::{Glance, Way, narrowings};
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::notation::{bracketed, listed, signed_sum, span, times};
use super::polynomial::Polynomial;
use super::rules::{self, ColumnRule, Reading, Rule, digits_of};
use crate::cryptarithm::values::Values;
use crate::joined;

/// `case` is the unknown and the value that were last supposed, if the inference lies within a case.
pub fn inference(
    model: &Model,
    Inference { rule, finding, known }: &Inference,
    case: Option<(usize, i64)>,
) -> String {
    let mut wording = Wording::new(model, known);
    let news = finding.as_deref().unwrap_or_default();
    let left_to = |unknown| news.iter().find(|it| it.0 == unknown).map(|it| it.1);
    let mut result = model.facts(news.iter().copied());
    match rule {
        Rule::Column(reading, rule) => {
            wording.reading(reading, *rule == ColumnRule::Glance);
            let restriction = rule.restriction(known, &reading.equation);
            let left = restriction.and_then(|it| left_to(it.0)).unwrap_or_default();
            let allowed = wording.reason(&reading.equation, *rule, left);
            if let Some((unknown, values)) = restriction {
                let allowed = allowed.unwrap_or(values);
                wording.spell_out(&reading.equation, *rule, (unknown, allowed), left);
                wording.narrow(unknown, allowed, left);
                if let [first, rest @ ..] = news
                    && !rest.is_empty()
                {
                    let rest = model.facts(rest.iter().copied());
                    result = format!("{}, and then {rest}", model.fact(*first));
                }
            }
        }
        Rule::LastDigit(letter) if known.stated(*letter).is_empty() => {
            wording.say(format!("{} is both 0 and not 0", model.name(*letter)));
        }
        Rule::LastDigit(letter) => {
            wording.recall(*letter);
            wording.mention_taken(known.stated(*letter) - known.open(*letter));
            if finding.is_none() {
                wording.say(format!("No digit is left for {}", model.name(*letter)));
            }
        }
        Rule::Group(group) => wording.group(group, news),
    }
    wording.say(match (finding, case) {
        (Some(_), _) => format!("So {result}"),
        (None, None) => "That is a contradiction".into(),
        (None, Some((unknown, value))) => {
            format!("That is a contradiction, so {} is not {value}", model.name(unknown))
        }
    });
    wording.text
}

pub fn split(model: &Model, known: &Knowledge, unknown: usize) -> String {
    let mut wording = Wording::new(model, known);
    wording.list_open(unknown);
    wording.say("Try each in turn".into());
    wording.text
}

struct Wording<'a> {
    model: &'a Model<'a>,
    known: &'a Knowledge,
    text: String,
    /// The digits that the text has called taken.
    mentioned: Values,
    /// The unknowns whose values it has recalled.
    recalled: Vec<usize>,
}

impl<'a> Wording<'a> {
    fn new(model: &'a Model<'a>, known: &'a Knowledge) -> Self {
        Self {
            model,
            known,
            text: String::new(),
            mentioned: Values::default(),
            recalled: Vec::new(),
        }
    }

    fn say(&mut self, sentence: String) {
        let gap = if self.text.is_empty() { "" } else { " " };
        self.text += &format!("{gap}{sentence}.");
    }

    fn mention_taken(&mut self, digits: Values) {
        self.name_owners(digits - self.mentioned);
    }

    fn name_owners(&mut self, digits: Values) {
        let owner = |digit| self.model.letters().find(|&it| self.known.fixed(it) == Some(digit));
        let owners = self.model.names(digits.iter().filter_map(owner));
        match digits.len() {
            0 => {}
            1 => self.say(format!("The digit {} is taken by {owners}", digits.min())),
            _ => self.say(format!("The digits {} are taken by {owners}", listed(digits, "and"))),
        }
        self.mentioned = self.mentioned | digits;
    }

    fn recall(&mut self, unknown: usize) {
        let stated = self.known.stated(unknown);
        if stated != self.known.conceivable(unknown) && !self.recalled.contains(&unknown) {
            self.recalled.push(unknown);
            self.say(format!("We know that {}", self.model.fact((unknown, stated))));
        }
    }

    fn list_open(&mut self, unknown: usize) {
        let (stated, open) = (self.known.stated(unknown), self.known.open(unknown));
        self.recall(unknown);
        self.mention_taken(stated - open);
        if open != stated || stated == self.known.conceivable(unknown) {
            self.say(format!("Thus {}", self.model.fact((unknown, open))));
        }
    }

    /// Names the values that a reason has `allowed`, where they are few and not plain from it.
    fn spell_out(
        &mut self,
        equation: &Polynomial,
        rule: ColumnRule,
        (unknown, allowed): Narrowing,
        left: Values,
    ) {
        let (name, factor) =
            (self.model.name(unknown), equation.factor(unknown).unwrap_or(1).abs());
        let is_bound = matches!(rule, ColumnRule::Bounds(_));
        let conceivable = allowed & self.known.conceivable(unknown);
        let stated = allowed & self.known.stated(unknown);
        if allowed.is_empty() && is_bound && factor > 1 {
            self.say(format!("But {} is a multiple of {factor}", times(factor, name)));
        } else if conceivable.is_empty() {
            let kind = if self.model.is_digit(unknown) { "digit" } else { "carry" };
            self.say(format!("There is no such {kind} for {name}"));
        } else if (factor > 1 || !is_bound)
            && stated != left
            && conceivable.len() <= rules::SHORT_LIST
        {
            self.say(format!("That means {}", self.model.fact((unknown, conceivable))));
        }
    }

    /// Adds what it takes to get from the values that a reason has `allowed` to those `left`.
    fn narrow(&mut self, unknown: usize, allowed: Values, left: Values) {
        let stated = self.known.stated(unknown) & allowed;
        if stated != self.known.conceivable(unknown) & allowed {
            self.recall(unknown);
        }
        // These digits decide the step, so they are named even if that repeats them.
        self.name_owners(stated - left);
    }

    fn reading(&mut self, Reading { column, helper, equation }: &Reading, is_evident: bool) {
        let Some((helper, unknown)) = *helper else { return self.column(*column, is_evident) };
        self.column(helper, false);
        self.column(*column, false);
        let rest = self.known.simplify(&self.model.columns[helper]).solved_for(unknown);
        let (rest, name) = (self.model.sum(&rest), self.model.name(unknown));
        self.say(format!("The first of these columns says that {name} = {rest}"));
        let main = self.model.equation(&self.known.simplify(&self.model.columns[*column]));
        let replaced = main.split(' ').map(|term| match term.rsplit_once('×') {
            Some((factor, it)) if it == name => format!("{factor}×({rest})"),
            None if term == name => format!("({rest})"),
            _ => term.into(),
        });
        let (replaced, tidy) = (Vec::from_iter(replaced).join(" "), self.model.equation(equation));
        self.say(format!("Putting that into the second gives {replaced}, so {tidy}"));
    }

    /// An equation that `is_evident` is not tidied into what the conclusion repeats.
    fn column(&mut self, column: usize, is_evident: bool) {
        let (model, known) = (self.model, self.known);
        let mut shown = model.quote(column, |_| None);
        let mut sentence = format!("In {}, {shown}", model.place(column));
        let fixed =
            model.printed_unknowns(column).into_iter().filter(|&u| known.fixed(u).is_some());
        let facts = model.facts(fixed.map(|unknown| (unknown, known.stated(unknown))));
        if !facts.is_empty() {
            self.say(sentence);
            shown = model.quote(column, |unknown| known.fixed(unknown));
            sentence = format!("With {facts}, that is {shown}");
        }
        let simple = known.simplify(&model.columns[column]);
        let is_result = is_evident && matches!(simple.terms[..], [] | [(_, 1 | -1)]);
        let tidy = model.equation(&simple);
        let terms = |text: &str| {
            let mut terms = Vec::from_iter(text.split([' ', '×']).map(str::to_owned));
            terms.sort_unstable();
            terms
        };
        if !is_result && terms(&tidy) != terms(&shown) {
            sentence += &format!(", so {tidy}");
        }
        self.say(sentence);
        if let Some([above, below]) = model.totals(column, |unknown| known.fixed(unknown))
            && above != below
        {
            self.say(format!("But {above} is not {below}"));
        }
    }

    /// Returns the values that it allows, if it tells less than the rule has found.
    fn reason(&mut self, equation: &Polynomial, rule: ColumnRule, left: Values) -> Option<Values> {
        let model = self.model;
        match rule {
            ColumnRule::Bounds(unknown) => return Some(self.bounds(equation, unknown, left)),
            ColumnRule::Glance => match Glance::at(model, equation)? {
                Glance::Impossible if equation.terms.is_empty() => {}
                Glance::Impossible => self.say("No whole number fits".into()),
                Glance::Only(way) => {
                    if let Some(objection) = self.objection(&way, None) {
                        self.say(format!("Then {}, but {objection}", self.way(&way)));
                    }
                }
            },
            ColumnRule::Differ(first, second) => {
                let names = model.names([first, second]);
                self.say(match equation.terms.iter().find(|t| t.0 != first && t.0 != second) {
                    Some(&(third, factor)) => {
                        let (name, value) = (model.name(third), -equation.constant / factor);
                        format!("If {name} were {value}, {names} would be equal")
                    }
                    None => format!("But {names} differ"),
                });
            }
            ColumnRule::Multiple(unknown, divisor) => self.multiple(equation, unknown, divisor),
            ColumnRule::Try(pivot) => {
                self.cases(pivot, Glance::for_each(model, self.known, equation, pivot)?)
            }
        }
        None
    }

    /// Tells only the bounds that it takes to reach the values `left`, and returns what those allow.
    fn bounds(&mut self, equation: &Polynomial, unknown: usize, left: Values) -> Values {
        const FAR: i64 = i64::MAX / 2;
        let (low, high) = rules::bounds(self.known, equation, unknown);
        let factor = equation.factor(unknown).unwrap_or(1).abs();
        let allowed = |low, high| rules::multiples_between(factor, low, high);
        let suffices = |low, high| {
            let found = rules::narrowed(self.known, unknown, allowed(low, high));
            found.map(|it| it.1).unwrap_or_default() == left
        };
        let (rest, term) = (equation.solved_for(unknown), times(factor, self.model.name(unknown)));
        let [_, subtracted] = rest.sides();
        if subtracted.constant != 0 || !subtracted.unknowns().is_empty() {
            self.say(format!("Rearranged, {term} = {}", self.model.sum(&rest)));
        }
        if suffices(-FAR, high) {
            self.bound(&rest, &term, high, true);
            return allowed(-FAR, high);
        }
        if suffices(low, FAR) {
            self.bound(&rest, &term, low, false);
            return allowed(low, FAR);
        }
        if let ([], [(other, _)]) = (&rest.products[..], &rest.terms[..]) {
            let values = self.known.open(*other);
            let range = Values::between(values.min(), values.max());
            let lost = self.known.stated(*other) - range;
            if !lost.is_empty() {
                self.recall(*other);
            }
            self.mention_taken(lost);
            let (name, range) = (self.model.name(*other), span(values.min(), values.max()));
            self.say(format!("As {name} is {range}, {term} is {}", span(low, high)));
        } else {
            self.bound(&rest, &term, low, false);
            self.bound(&rest, &term, high, true);
        }
        allowed(low, high)
    }

    /// `As S is at most 9 and c3 is at most 1, O is at most 9 + 1 − 9 = 1`
    fn bound(&mut self, rest: &Polynomial, term: &str, value: i64, is_upper: bool) {
        let limit = |is_most| if is_most { "at most" } else { "at least" };
        let (mut claims, mut terms, mut taken) = (Vec::new(), Vec::new(), Values::default());
        let products = rest.products.iter().map(|(pair, factor)| (&pair[..], *factor));
        let plain = rest.terms.iter().map(|(it, factor)| (std::slice::from_ref(it), *factor));
        for (unknowns, factor) in products.chain(plain) {
            let is_most = is_upper == (factor > 0);
            let extremes = Vec::from_iter(unknowns.iter().map(|&unknown| {
                let open = self.known.open(unknown);
                let extreme = if is_most { open.max() } else { open.min() };
                let is_beyond = |value| value != extreme && (value > extreme) == is_most;
                let lost = self.known.stated(unknown).filter(is_beyond);
                if !lost.is_empty() {
                    self.recall(unknown);
                }
                taken = taken | lost;
                let claim = format!("{} is {} {extreme}", self.model.name(unknown), limit(is_most));
                if !claims.contains(&claim) {
                    claims.push(claim);
                }
                bracketed(extreme)
            }));
            terms.push((factor < 0, times(factor.abs(), extremes.join("×"))));
        }
        terms.extend(
            (rest.constant != 0).then(|| (rest.constant < 0, rest.constant.abs().to_string())),
        );
        let working = signed_sum(&terms);
        let working = if working == bracketed(value) { String::new() } else { working + " = " };
        self.mention_taken(taken);
        let claims = joined(claims, "and");
        let value = value.to_string().replace('-', "−");
        self.say(format!("As {claims}, {term} is {} {working}{value}", limit(is_upper)));
    }

    fn multiple(&mut self, equation: &Polynomial, unknown: usize, divisor: i64) {
        let model = self.model;
        let factor = equation.factor(unknown).unwrap_or(1);
        let others = equation.terms.iter().filter(|term| term.0 != unknown);
        let mut others = Vec::from_iter(others.map(|&(it, f)| times(f.abs(), model.name(it))));
        let kind = |count| match (divisor, count) {
            (2, 1) => "is even".into(),
            (2, _) => "are even".into(),
            (_, 1) => format!("is a multiple of {divisor}"),
            _ => format!("are multiples of {divisor}"),
        };
        let mut constant = equation.constant * factor.signum();
        if constant != 0 && constant % divisor == 0 {
            others.push(std::mem::take(&mut constant).abs().to_string());
        }
        let result = if divisor == 10 && model.is_digit(unknown) {
            let term = times(factor.abs(), model.name(unknown));
            format!("{term} ends in {}", (-constant).rem_euclid(divisor))
        } else {
            let terms = vec![(unknown, factor.abs())];
            format!(
                "{} {}",
                model.sum(&Polynomial { terms, constant, products: Vec::new() }),
                kind(1)
            )
        };
        let kind = kind(others.len());
        self.say(format!("Since {} {kind}, {result}", joined(others, "and")));
    }

    fn cases(&mut self, pivot: usize, cases: Vec<(i64, Glance)>) {
        self.list_open(pivot);
        let (name, mut impossible) = (self.model.name(pivot), Values::default());
        for (value, glance) in cases {
            match glance {
                Glance::Impossible => impossible = impossible | Values::one(value),
                Glance::Only(way) if way.is_empty() => {
                    self.say(format!("If {name} = {value}, the equation holds"));
                }
                Glance::Only(way) => {
                    let objection = self.objection(&way, Some((pivot, value)));
                    let objection = objection.map_or(String::new(), |it| format!(", but {it}"));
                    self.say(format!("If {name} = {value}, then {}{objection}", self.way(&way)));
                }
            }
        }
        if !impossible.is_empty() {
            self.say(format!("If {}, no whole numbers fit", self.model.fact((pivot, impossible))));
        }
    }

    fn way(&self, way: &Way) -> String {
        joined(way.iter().map(|&(it, value)| format!("{} = {value}", self.model.name(it))), "and")
    }

    /// Why the unknowns cannot have these values, while another is `supposed` to have one.
    fn objection(&self, way: &Way, supposed: Option<(usize, i64)>) -> Option<String> {
        let (model, known) = (self.model, self.known);
        narrowings(way.clone()).zip(way).find_map(|((unknown, one), &(_, value))| {
            let lacks = |values: Values| (values & one).is_empty();
            let rival = supposed.filter(|&(other, digit)| {
                digit == value && model.is_letter(other) && model.is_letter(unknown)
            });
            Some(match rival {
                _ if model.is_digit(unknown) && lacks(known.conceivable(unknown)) => {
                    format!("{} is a digit", model.name(unknown))
                }
                Some((other, _)) => format!("{} differ", model.names([other, unknown])),
                _ if lacks(known.stated(unknown)) => model.fact((unknown, known.stated(unknown))),
                _ if lacks(known.open(unknown)) => format!("{value} is taken"),
                _ => return None,
            })
        })
    }

    fn group(&mut self, group: &[usize], news: &[Narrowing]) {
        let digits = digits_of(group, self.known);
        group.iter().for_each(|&letter| self.recall(letter));
        for &letter in group {
            self.mention_taken(self.known.stated(letter) - digits);
        }
        let (names, shared) = (self.model.names(group.iter().copied()), listed(digits, "and"));
        self.say(match news {
            [] => {
                format!("The letters {names} need {} digits, and have only {shared}", group.len())
            }
            _ => format!("The letters {names} use up {shared}, and leave them to no other letter"),
        });
        for &(letter, left) in news {
            self.narrow(letter, self.model.puzzle.all_digits() - digits, left);
        }
    }
}
