//! Checks one step sentence by sentence. Each may rest only on what the step has said before it.

use std::collections::BTreeMap;

use quader_solvers_small::cryptarithm::{Step, StepKind};

use crate::cryptarithm::algebra::{self, ANY, Set, Sum, constant, items, names, plus, put, read};

pub type Facts = BTreeMap<String, Set>;
type Way = BTreeMap<String, i64>;

/// What is printed.
pub struct Page {
    pub base: i64,
    pub letters: Vec<String>,
    pub blanks: Vec<String>,
    pub has_negative_carries: bool,
    /// The terms above and below the line.
    pub columns: Vec<[Vec<String>; 2]>,
}

impl Page {
    fn is_digit(&self, name: &String) -> bool {
        self.letters.contains(name) || self.blanks.contains(name)
    }

    fn column(&self, number: usize) -> Sum {
        let sides = self.columns[number - 1].iter().zip([1, -1]);
        let terms = sides.flat_map(|(terms, sign)| terms.iter().map(move |term| (term, sign)));
        terms.fold(Sum::new(), |sum, (term, sign)| plus(sum, &read(term), sign))
    }

    /// Of a digit or a carry, in a solution.
    pub fn value_in(&self, digits: &Way, name: &str) -> i64 {
        digits.get(name).copied().unwrap_or_else(|| {
            let column = self.column(name[1..].parse().unwrap());
            let others = names(&column).into_iter().filter(|other| other != name);
            let others = others.map(|other| (other.clone(), self.value_in(digits, &other)));
            constant(&put(&column, &others.collect())) / self.base
        })
    }

    /// Whether no column can pass on a carry outside the range, if the one into it lies within.
    pub fn bounds_carries(&self, step: &Step, carries: &Facts) -> bool {
        let stated = step
            .text
            .rsplit_once("a carry is ")
            .and_then(|it| algebra::numbers(it.1.trim_end_matches('.')));
        carries.iter().all(|(name, values)| {
            let mut rest = self.column(name[1..].parse().unwrap());
            rest.remove(&vec![name.clone()]);
            let (low, high) =
                range(&rest, |it| carries.get(it).cloned().unwrap_or((0..self.base).collect()));
            let mut possible = ANY.filter(|carry| (low..=high).contains(&(carry * self.base)));
            stated.as_ref() == Some(values) && possible.all(|carry| values.contains(&carry))
        })
    }
}

fn range(sum: &Sum, values: impl Fn(&String) -> Set) -> (i64, i64) {
    sum.iter().fold((0, 0), |(low, high), (of, factor)| {
        let ends = of.iter().map(&values).fold(vec![*factor], |ends, set| {
            ends.iter()
                .flat_map(|end| [set.first(), set.last()].map(|it| end * it.unwrap()))
                .collect()
        });
        (low + ends.iter().min().unwrap(), high + ends.iter().max().unwrap())
    })
}

struct Reader<'a> {
    page: &'a Page,
    /// What earlier steps have concluded. A sentence must cite it to use it.
    known: &'a Facts,
    columns: &'a [usize],
    /// Those quoted so far, the latest last.
    equations: Vec<Sum>,
    /// A name, and what the first equation says that it equals.
    replacement: Option<[String; 2]>,
    said: Facts,
    taken: Set,
    /// Whether a reason was given, so that the conclusion is not read off the equation.
    has_reason: bool,
    is_refuted: bool,
    /// The unknown whose values are tried, those tried, and the ways that have held.
    trial: Option<(String, Set, Vec<Way>)>,
}

/// Returns how many cases the step lists.
pub fn check(page: &Page, known: &Facts, step: &Step, derives: &Facts) -> Result<usize, String> {
    let (equations, replacement, said, taken, trial) = Default::default();
    let (columns, has_reason, is_refuted) = (&step.columns[..], false, false);
    let mut reader = Reader {
        page,
        known,
        columns,
        equations,
        replacement,
        said,
        taken,
        has_reason,
        is_refuted,
        trial,
    };
    let text = step.text.strip_suffix('.').ok_or("no sentence")?;
    let (reasons, last) = text.rsplit_once(". ").ok_or("no reason")?;
    for sentence in reasons.split(". ") {
        reader.sentence(sentence).ok_or(format!("'{sentence}' does not follow"))?;
    }
    let listed = reader.trial.as_ref().map_or(0, |trial| trial.1.len());
    reader.conclusion(step.kind, last, derives).ok_or(format!("'{last}' does not follow"))?;
    Ok(listed)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Reader<'_> {
    fn equation(&self) -> Option<Sum> {
        self.equations.last().cloned()
    }

    fn conceivable(&self, name: &String) -> Set {
        let is_signed = self.page.has_negative_carries;
        match self.page.is_digit(name) {
            true => (0..self.page.base).collect(),
            false => ANY.filter(|&carry| is_signed || carry >= 0).collect(),
        }
    }

    fn less_taken(&self, name: &String, mut values: Set) -> Set {
        let is_rival = self.page.letters.contains(name) && self.known[name].len() != 1;
        values.retain(|value| !(is_rival && self.taken.contains(value)));
        values
    }

    /// What the step has said of it.
    fn left(&self, name: &String) -> Set {
        let conceivable = self.conceivable(name);
        let said = self.said.get(name).map_or(conceivable.clone(), |it| it & &conceivable);
        self.less_taken(name, said)
    }

    fn say(&mut self, name: &str, values: Set) {
        self.said.entry(name.into()).or_insert(ANY.collect()).retain(|it| values.contains(it));
    }

    /// Whether an earlier step has concluded it, but for the digits that this one has called taken.
    fn cite(&self, (name, values): (&String, &Set)) -> Option<()> {
        require(self.less_taken(name, self.known.get(name)?.clone()).is_subset(values))
    }

    fn has_owner(&self, digit: i64) -> bool {
        self.page.letters.iter().any(|letter| self.known[letter] == [digit].into())
    }

    fn sentence(&mut self, text: &str) -> Option<()> {
        let (first, rest) = text.split_once(' ')?;
        let between = |start: &str, end: &str| text.strip_prefix(start)?.strip_suffix(end);
        if let Some(claim) = between("The digit ", "").or(between("The digits ", "")) {
            let (digits, owners) =
                claim.split_once(" is taken by ").or(claim.split_once(" are taken by "))?;
            let (digits, owners) = (algebra::numbers(digits)?, items(owners));
            self.taken.extend(&digits);
            let owns = |(&digit, owner): (&i64, &&str)| {
                self.page.letters.contains(&(*owner).into()) && self.known[*owner] == [digit].into()
            };
            return require(digits.len() == owners.len() && digits.iter().zip(&owners).all(owns));
        }
        if let Some(fact) = between("That means ", "") {
            let (name, values) = algebra::fact(fact)?;
            return require(self.left(&name).is_subset(&values));
        }
        if let Some(solved) = between("The first of these columns says that ", "") {
            let helper = self.equations.first()?;
            self.replacement = solved.split_once(" = ").map(|it| [it.0.into(), it.1.into()]);
            return require(algebra::is_same_equation(&read(solved), helper));
        }
        if let Some(fact) = between("We know that ", "").or(between("Thus ", "")) {
            let (name, values) = algebra::fact(fact)?;
            let follows = first == "We" || self.left(&name).is_subset(&values);
            self.cite((&name, &values)).filter(|()| follows)?;
            self.say(&name, values);
            return Some(());
        }
        match first {
            "In" => return self.quote(rest.split_once(", ")?.1),
            "With" => return self.substitute(rest),
            "Putting" => return self.join(rest.strip_prefix("that into the second gives ")?),
            "Rearranged," => return self.restate(rest),
            _ => self.has_reason = true,
        }
        match first {
            "As" => self.bound(rest),
            "Since" => self.multiple(rest),
            "If" if rest.contains(" were ") => self.differ(rest),
            "If" => self.case(rest),
            "The" => self.group(rest.strip_prefix("letters ")?),
            _ => {
                self.is_refuted = true;
                self.refutation(first, rest)
            }
        }
    }

    fn quote(&mut self, text: &str) -> Option<()> {
        let number = *self.columns.get(self.equations.len())?;
        let quoted = text.split(", so ").next()?;
        let terms = |terms: Vec<&str>| {
            let mut terms = Vec::from_iter(terms.into_iter().map(read).filter(|it| !it.is_empty()));
            terms.sort();
            terms
        };
        let (above, below) = quoted.split_once(" = ")?;
        for (side, printed) in [above, below].iter().zip(&self.page.columns[number - 1]) {
            require(
                terms(side.split(" + ").collect())
                    == terms(printed.iter().map(String::as_str).collect()),
            )?;
        }
        self.equations.push(read(quoted));
        self.restate(text)
    }

    fn restate(&self, forms: &str) -> Option<()> {
        let equation = self.equation()?;
        require(forms.split(", so ").all(|form| algebra::is_same_equation(&read(form), &equation)))
    }

    fn substitute(&mut self, text: &str) -> Option<()> {
        let (values, forms) = text.split_once(", that is ")?;
        algebra::facts(values)?.iter().try_for_each(|fact| self.cite(fact))?;
        *self.equations.last_mut()? = put(&self.equation()?, &algebra::values(values)?);
        self.restate(forms)
    }

    fn join(&mut self, text: &str) -> Option<()> {
        let [name, replacement] = self.replacement.take()?;
        let (replaced, result) = text.split_once(", so ")?;
        let [_, main] = &self.equations[..] else { return None };
        let restored = replaced.replace(&format!("({replacement})"), &name);
        require(restored != replaced && algebra::is_same_equation(&read(&restored), main))?;
        let difference = read(&format!("{replacement} = {name}"));
        self.equations.push(plus(main.clone(), &difference, *main.get(&vec![name])?));
        self.restate(result)
    }

    /// The name in a term, its factor there, and what the equation says that the term equals.
    fn solved_for(&self, term: &str) -> Option<(String, i64, Sum)> {
        let (term, equation) = (read(term), self.equation()?);
        let (of, &factor) = term.last_key_value()?;
        let sign = equation.get(of)?.signum();
        let rest = plus(term.clone(), &equation, -sign);
        (!names(&rest).contains(&of[0])).then(|| (of[0].clone(), factor, rest))
    }

    fn bound(&mut self, text: &str) -> Option<()> {
        let (claims, result) = text.rsplit_once(", ")?;
        let mut limits = Facts::new();
        for claim in if claims.contains(" at ") { items(claims) } else { vec![claims] } {
            let (name, values) = algebra::fact(claim)?;
            self.cite((&name, &values))?;
            limits.entry(name).or_insert(values.clone()).retain(|it| values.contains(it));
        }
        let (term, bound) = result.split_once(" is ")?;
        let (name, factor, rest) = self.solved_for(term)?;
        // Digits that are multiplied are never negative, which needs no word.
        let floor = |it: &String| {
            if rest.keys().any(|of| of.len() > 1 && of.contains(it)) { 0 } else { i64::MIN }
        };
        let (low, high) = range(&rest, |it| {
            limits.get(it).cloned().unwrap_or(ANY.collect()).split_off(&floor(it))
        });
        let worked = |start| {
            let working = &bound.strip_prefix(start)?.replace("= −", "= -");
            let working = &working.strip_prefix('−').map_or(working.clone(), |it| format!("-{it}"));
            let value = constant(&read(working.rsplit(" = ").next()?));
            (!working.contains(" = ") || read(working).is_empty()).then_some(value)
        };
        let (least, most) = match (worked("at least "), worked("at most ")) {
            (Some(least), _) => (least, i64::MAX),
            (_, Some(most)) => (i64::MIN, most),
            _ => algebra::numbers(bound).and_then(|it| Some((*it.first()?, *it.last()?)))?,
        };
        self.say(&name, ANY.filter(|it| (least..=most).contains(&(factor * it))).collect());
        require(least <= low && high <= most)
    }

    fn multiple(&mut self, text: &str) -> Option<()> {
        let (others, result) = text.rsplit_once(", ")?;
        let divisor =
            |text: &str| text.rsplit(' ').next()?.replace("even", "2").parse::<i64>().ok();
        let (by, listed) =
            (divisor(others)?, others.split_once(" is ").or(others.split_once(" are "))?.0);
        let listed = read(&items(listed).join(" + "));
        let multiple = match result.split_once(" ends in ") {
            Some((term, digit)) => (by == 10).then(|| read(&format!("{term} − {digit}")))?,
            None => (divisor(result)? == by).then(|| result.split(" is ").next().map(read))??,
        };
        let (of, &factor) = multiple.last_key_value()?;
        let rest = plus(multiple.clone(), &self.equation()?, -self.equation()?.get(of)?.signum());
        require(
            rest.iter().all(|(of, it)| {
                it % by == 0 && (of.is_empty() || listed.get(of) == Some(&it.abs()))
            }),
        )?;
        self.say(&of[0], ANY.filter(|it| (factor * it + constant(&multiple)) % by == 0).collect());
        Some(())
    }

    /// Whether the equation says that these two letters are equal.
    fn equates(&self, equation: &Sum, letters: &str) -> Option<()> {
        let (a, b) = letters.split_once(" and ")?;
        let factor = *equation.get(&vec![a.into()])?;
        let are_letters = [a, b].iter().all(|it| self.page.letters.contains(&(*it).into()));
        require(
            are_letters && plus(equation.clone(), &read(&format!("{a} = {b}")), -factor).is_empty(),
        )
    }

    fn differ(&mut self, text: &str) -> Option<()> {
        let (supposed, letters) = text.strip_suffix(" would be equal")?.split_once(", ")?;
        let (name, value) = supposed.split_once(" were ")?;
        let value = value.parse().ok()?;
        self.say(name, ANY.filter(|&it| it != value).collect());
        self.equates(&put(&self.equation()?, &[(name.into(), value)].into()), letters)
    }

    /// The solutions of an equation that takes only a glance: one unknown, or a digit and a carry.
    fn glance(&self, equation: &Sum) -> Option<Vec<Way>> {
        let unknowns = Vec::from_iter(equation.iter().filter(|term| !term.0.is_empty()));
        let (total, base) = (-constant(equation), self.page.base);
        require(unknowns.iter().all(|term| term.0.len() == 1))?;
        let whole = |total: i64, factor: i64| (total % factor == 0).then(|| total / factor);
        Some(match unknowns[..] {
            [] => Vec::from_iter((total == 0).then(Way::new)),
            [(of, &factor)] => {
                Vec::from_iter(whole(total, factor).map(|it| [(of[0].clone(), it)].into()))
            }
            [a, b] => {
                let ((digit, &sign), (carry, &factor)) =
                    if a.1.abs() == 1 { (a, b) } else { (b, a) };
                require(sign * factor == base && self.page.is_digit(&digit[0]))?;
                let way = |it| {
                    Some(
                        [
                            (digit[0].clone(), it),
                            (carry[0].clone(), whole(total - sign * it, factor)?),
                        ]
                        .into(),
                    )
                };
                (0..base).filter_map(way).collect()
            }
            _ => return None,
        })
    }

    /// `Y = 0 and c1 = 1, but 0 is taken`. Returns the way, unless it is objected to.
    fn outcome(&self, text: &str, supposed: &Way) -> Option<Option<Way>> {
        let (way, objection) =
            text.split_once(", but ").map_or((text, None), |it| (it.0, Some(it.1)));
        let mut way = algebra::values(way)?;
        require(self.glance(&put(&self.equation()?, supposed))? == [way.clone()])?;
        let has =
            |digit| way.iter().any(|(name, &it)| it == digit && self.page.letters.contains(name));
        let is_taken = objection.and_then(|it| it.strip_suffix(" is taken")?.parse().ok());
        let is_taken = is_taken.map(|digit| has(digit) && self.has_owner(digit));
        way.extend(supposed.clone());
        let Some(objection) = objection else { return Some(Some(way)) };
        let holds = if let Some(name) = objection.strip_suffix(" is a digit") {
            self.page.is_digit(&name.into()) && !(0..self.page.base).contains(way.get(name)?)
        } else if let Some((a, b)) =
            objection.strip_suffix(" differ").and_then(|it| it.split_once(" and "))
        {
            way.get(a)? == way.get(b)?
                && [a, b].iter().all(|it| self.page.letters.contains(&(*it).into()))
        } else if let Some(is_taken) = is_taken {
            is_taken
        } else {
            let (name, values) = algebra::fact(objection)?;
            self.cite((&name, &values)).is_some() && !values.contains(way.get(&name)?)
        };
        holds.then_some(None)
    }

    fn case(&mut self, text: &str) -> Option<()> {
        let ends = [", then ", ", the equation holds", ", no whole numbers fit"];
        let (kind, (supposed, outcome)) =
            (0..3).find_map(|it| Some((it, text.split_once(ends[it])?)))?;
        let (name, values) = algebra::fact(supposed)?;
        for value in &values & &self.conceivable(&name) {
            let supposed: Way = [(name.clone(), value)].into();
            let ways = self.glance(&put(&self.equation()?, &supposed))?;
            let way = match kind {
                0 => self.outcome(outcome, &supposed)?,
                1 => (ways == [Way::new()]).then_some(Some(supposed))?,
                _ => ways.is_empty().then_some(None)?,
            };
            let trial = self.trial.get_or_insert((name.clone(), Set::new(), Vec::new()));
            require(trial.0 == name && trial.1.insert(value))?;
            trial.2.extend(way);
        }
        Some(())
    }

    fn group(&mut self, text: &str) -> Option<()> {
        let (group, rest) = text.split_once(" use up ").or(text.split_once(" need "))?;
        let digits = algebra::numbers(
            rest.trim_end_matches(", and leave them to no other letter")
                .rsplit("have only ")
                .next()?,
        )?;
        let group = Vec::from_iter(items(group).into_iter().map(String::from));
        require(
            group
                .iter()
                .all(|it| self.page.letters.contains(it) && self.left(it).is_subset(&digits)),
        )?;
        self.is_refuted = group.len() > digits.len();
        for other in self.page.letters.iter().filter(|it| !group.contains(it)) {
            self.say(other, &ANY.collect() - &digits);
        }
        require(group.len() >= digits.len())
    }

    fn refutation(&self, first: &str, rest: &str) -> Option<()> {
        match (first, rest.strip_prefix("digit is left for ")) {
            ("No", Some(name)) => require(self.left(&name.into()).is_empty()),
            ("No", _) => {
                require(rest == "whole number fits" && self.glance(&self.equation()?)?.is_empty())
            }
            ("Then", _) => require(self.outcome(rest, &Way::new())?.is_none()),
            ("But", _) => self.clash(rest),
            ("There", _) => require(self.left(&rest.rsplit_once(" for ")?.1.into()).is_empty()),
            (name, _) => require(rest == "is both 0 and not 0" && self.known.get(name)?.is_empty()),
        }
    }

    fn clash(&self, text: &str) -> Option<()> {
        if let Some((term, factor)) = text.split_once(" is a multiple of ") {
            let name = term.strip_prefix(factor)?.strip_prefix('×')?;
            return require(self.said.get(name)?.is_empty());
        }
        if let Some((above, below)) = text.split_once(" is not ") {
            let difference = read(&format!("{above} = {below}"));
            return require(!difference.is_empty() && difference == self.equation()?);
        }
        self.equates(&self.equation()?, text.strip_suffix(" differ")?)
    }

    /// Narrows what was said by the `ways` that are left.
    fn settle(&mut self, ways: &[Way]) {
        self.is_refuted |= ways.is_empty();
        for name in ways.first().into_iter().flat_map(Way::keys) {
            if let Some(values) = ways.iter().map(|way| way.get(name).copied()).collect() {
                self.say(name, values);
            }
        }
    }

    fn conclusion(&mut self, kind: StepKind, text: &str, derives: &Facts) -> Option<()> {
        if let Some((name, tried, ways)) = self.trial.take() {
            require(self.left(&name).is_subset(&tried))?;
            self.settle(&ways);
        } else if let Some(equation) = self.equation().filter(|_| !self.has_reason) {
            self.settle(&self.glance(&equation)?);
        }
        let follows = |reader: &Self, facts: &Facts| {
            require(facts.iter().all(|(name, values)| reader.left(name).is_subset(values)))
        };
        if kind == StepKind::Contradiction {
            let has_nothing_left = self.said.keys().any(|name| self.left(name).is_empty());
            return require(
                text.starts_with("That is a contradiction")
                    && (self.is_refuted || has_nothing_left),
            );
        }
        if kind == StepKind::Split {
            return follows(self, derives).filter(|()| text == "Try each in turn");
        }
        let mut parts = text.strip_prefix("So ")?.split(", and then ");
        let first = parts.next()?;
        let mut stated = algebra::facts(first)?;
        follows(self, &stated)?;
        if let Some(then) = parts.next() {
            self.outcome(then, &algebra::values(first)?)??;
            stated.extend(algebra::facts(then)?);
        }
        let is_stated = |(name, values): (&String, &Set)| {
            stated
                .get(name)
                .is_some_and(|it| it == values || it & &self.conceivable(name) == *values)
        };
        require(derives.iter().all(is_stated))
    }
}
