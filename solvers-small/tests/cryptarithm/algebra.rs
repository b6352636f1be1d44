//! Reads the equations and facts in an explanation's sentences.

use std::collections::{BTreeMap, BTreeSet};

/// The factor of each product of names. As an equation, it equals 0.
pub type Sum = BTreeMap<Vec<String>, i64>;
pub type Set = BTreeSet<i64>;

/// Beyond every digit and carry.
pub const ANY: std::ops::RangeInclusive<i64> = -70..=70;

pub fn plus(mut sum: Sum, other: &Sum, times: i64) -> Sum {
    other.iter().for_each(|(of, factor)| *sum.entry(of.clone()).or_default() += times * factor);
    sum.retain(|_, factor| *factor != 0);
    sum
}

/// `2×P + c3 − 1`, or the left side of an equation less the right.
pub fn read(text: &str) -> Sum {
    let (mut sum, mut side, mut sign) = (Sum::new(), 1, 1);
    for word in text.split(' ') {
        match word {
            "=" => (side, sign) = (-1, 1),
            "+" => sign = 1,
            "−" => sign = -1,
            term => {
                let number = |part: &&str| part.trim_matches(['(', ')']).parse::<i64>().ok();
                let names = term.split('×').filter(|it| number(it).is_none()).map(String::from);
                let mut names = Vec::from_iter(names);
                names.sort();
                let factor = term.split('×').filter_map(|it| number(&it)).product();
                sum = plus(sum, &[(names, factor)].into(), side * sign);
            }
        }
    }
    sum
}

pub fn put(sum: &Sum, values: &BTreeMap<String, i64>) -> Sum {
    sum.iter().fold(Sum::new(), |all, (of, factor)| {
        let left = of.iter().filter(|name| !values.contains_key(*name)).cloned().collect();
        plus(all, &[(left, *factor)].into(), of.iter().filter_map(|it| values.get(it)).product())
    })
}

pub fn names(sum: &Sum) -> BTreeSet<String> {
    sum.keys().flatten().cloned().collect()
}

pub fn constant(sum: &Sum) -> i64 {
    sum.get(&Vec::new()).copied().unwrap_or(0)
}

pub fn is_same_equation(a: &Sum, b: &Sum) -> bool {
    a == b || plus(a.clone(), b, 1).is_empty()
}

/// `A, B and C`
pub fn items(text: &str) -> Vec<&str> {
    text.split(", ").flat_map(|it| it.split(" and ")).flat_map(|it| it.split(" or ")).collect()
}

/// `0, 1 or 4 to 7`
pub fn numbers(text: &str) -> Option<Set> {
    let run = |item: &str| {
        let (low, high) = item.split_once(" to ").unwrap_or((item, item));
        Some(low.parse().ok()?..=high.parse().ok()?)
    };
    Some(
        items(text)
            .into_iter()
            .map(run)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect(),
    )
}

/// `O = 0`, `M is not 0`, `S is 8 or 9`, `E is at most 7` or `T is an even number from 2 to 8`
pub fn fact(text: &str) -> Option<(String, Set)> {
    let (name, rest) = text.split_once(" = ").or(text.split_once(" is "))?;
    let number = |start: &str| rest.strip_prefix(start)?.parse::<i64>().ok();
    let values = match (number("not "), number("at most "), number("at least ")) {
        (Some(other), ..) => ANY.filter(|&it| it != other).collect(),
        (_, Some(most), _) => ANY.filter(|&it| it <= most).collect(),
        (.., Some(least)) => ANY.filter(|&it| it >= least).collect(),
        _ => match rest.split_once(" number from ") {
            Some((kind, run)) => numbers(run)?
                .into_iter()
                .filter(|it| (it % 2 == 0) == (kind == "an even"))
                .collect(),
            None => numbers(rest)?,
        },
    };
    Some((name.into(), values))
}

/// `A = 1 and B = 2`, or any facts with semicolons between them.
pub fn facts(text: &str) -> Option<BTreeMap<String, Set>> {
    let is_one = text.contains("; ") || text.contains(" is ") && !text.contains(" at ");
    if is_one { text.split("; ").collect() } else { items(text) }.into_iter().map(fact).collect()
}

/// `A = 1 and B = 2`
pub fn values(text: &str) -> Option<BTreeMap<String, i64>> {
    facts(text)?.into_iter().map(|(name, values)| Some((name, *values.first()?))).collect()
}
