//! Queries, events and answers as JSON: the one form of the command line, of Python and of web pages.

use std::collections::BTreeMap;

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use crate::apart::Levels;
use crate::family::Recurrence;
use crate::format::{self, SolutionLines};
use crate::{Answer, Best, Class, Count, End, Estimate, Event, Puzzle, Query, SymmetryClass};

/// Any of quader's values as one line.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("quader's values have only keys that JSON can hold")
}

/// Reads a query such as `{"puzzle": {"puzzle": "soma"}, "goal": {"count": {}}, "options": {}}`.
/// Its `puzzle` has the form of a JSON puzzle file. Without that key, it is about `given`.
///
/// # Errors
/// If a key is unknown, a value does not suit its key, or the puzzle is faulty.
pub fn query(text: &str, given: Option<&Puzzle>) -> Result<Query, Box<dyn std::error::Error>> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Form<'a> {
        #[serde(borrow)]
        puzzle: Option<&'a RawValue>,
        goal: crate::Goal,
        #[serde(default)]
        options: crate::Options,
    }
    let Form { puzzle, goal, options } = read(text)?;
    let puzzle = match puzzle {
        Some(text) => format::read(text.get().as_bytes(), "puzzle")?.remove(0).into_parts()?,
        None => given.ok_or("the query has no puzzle")?.clone(),
    };
    Ok(Query { puzzle, goal, options })
}

/// Reads a request. No user has seen its text, so an error names the key and not the place.
///
/// # Errors
/// If a key is unknown, or a value does not suit its key.
pub fn read<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| {
        let (message, line) = (error.to_string(), text.lines().nth(error.line().max(1) - 1));
        let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        let before = line.and_then(|line| line.get(..error.column())?.rsplit_once("\":"));
        let key = before.and_then(|parts| parts.0.rsplit('"').next());
        let key = key.filter(|_| error.is_data() && !cause.contains(" field `"));
        key.map_or(cause.into(), |key| format!("{key}: {cause}"))
    })
}

/// Writes the events of one query.
pub struct Events<'a>(SolutionLines<'a>);

impl<'a> Events<'a> {
    /// For a query about `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self(SolutionLines::new(puzzle))
    }

    /// An object whose one key is the kind of the event.
    pub fn line(&mut self, event: Event) -> String {
        let (kind, value) = self.entry(event);
        format!(r#"{{"{kind}":{value}}}"#)
    }

    /// That key, and its value.
    pub fn entry(&mut self, event: Event) -> (&'static str, String) {
        match event {
            Event::Resumed(progress) => ("resumed", line(&progress)),
            Event::Progress(progress) => ("progress", line(&progress)),
            Event::Solution(solution) => ("solution", self.0.line(solution).into()),
            Event::Rows(rows) => ("rows", line(&Vec::from_iter(rows.iter().map(Row)))),
            Event::Design(design) => ("design", line(&design)),
            Event::Best(best) => ("best", line(&best)),
        }
    }
}

/// Text that is JSON already, such as the digits of a number of any size.
struct Raw<N>(N);

impl<N: ToString> Serialize for Raw<N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(out)
    }
}

/// Adds keys to a map in their order. One with `=>` is left out if it is `None`.
macro_rules! keys {
    ($map:expr; $($key:literal $(: $value:expr)? $(=> $maybe:expr)?),* $(,)?) => {{$(
        $($map.serialize_entry($key, &$value)?;)?
        $(if let Some(value) = &$maybe { $map.serialize_entry($key, value)?; })?
    )*}};
}

/// Implements `Serialize` as an object whose keys the block adds.
macro_rules! object {
    ($type:ty, |$it:pat_param, $map:ident| $body:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let ($it, mut $map) = (self, out.serialize_map(None)?);
                $body;
                $map.end()
            }
        }
    };
}

fn levels<M: SerializeMap>(map: &mut M, levels: &Levels) -> Result<(), M::Error> {
    let by_level = BTreeMap::from_iter(levels.iter());
    keys!(map; "apart": levels.apart(), "levels": by_level, "undecided": levels.undecided());
    Ok(())
}

/// The figures of an answer by slides, and those with turns.
fn all_levels<M: SerializeMap>(
    map: &mut M,
    answer: &Answer,
    slides: &Levels,
) -> Result<(), M::Error> {
    levels(map, slides)?;
    keys!(map; "with_turns" => slides.with_turns().map(|it| Turned(answer, it)));
    Ok(())
}

struct Turned<'a>(&'a Answer, &'a Levels);

object!(Turned<'_>, |Turned(answer, it), map| {
    levels(&mut map, it)?;
    keys!(map; "tried": if answer.all_with_turns().is_some() { "all" } else { "shortcuts" });
});

fn by_copies<M: SerializeMap>(map: &mut M, answer: &Answer) -> Result<(), M::Error> {
    if let Some(all) = &answer.by_copies {
        let texts = || all.iter().map(|(copies, packings)| (copies, packings.to_string()));
        let is_whole = answer.end.is_complete();
        let numbers = BTreeMap::from_iter(texts().map(|(copies, text)| (copies, Raw(text))));
        keys!(map; "by_copies": is_whole.then_some(numbers),
            "by_copies_exact": is_whole.then(|| BTreeMap::from_iter(texts())));
    }
    Ok(())
}

/// Readers such as JavaScript round a number past 53 bits, but no text.
fn exact<M: SerializeMap>(
    map: &mut M,
    count: Option<&Count>,
    has_total: bool,
) -> Result<(), M::Error> {
    let total = count.filter(|_| has_total).map(|count| count.total.to_string());
    keys!(map; "solutions_exact": count.map(|count| count.solutions.to_string()), "total_exact": total);
    Ok(())
}

impl End {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Impossible(_) => "impossible",
            Self::Limit => "limit",
            Self::Deadline => "deadline",
            Self::Cancelled => "cancelled",
            Self::Undecided => "undecided",
            Self::Failed(_) => "error",
        }
    }

    fn reason(&self) -> Option<&str> {
        if let Self::Impossible(reason) = self { Some(reason) } else { None }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (&self.shard, &self.estimate, &self.best) {
            (Some(shard), ..) => shard.serialize(out),
            (.., Some(best)) => Optimised(self, best).serialize(out),
            (_, Some(estimate), _) => Estimated(self, estimate).serialize(out),
            _ => Counted(self).serialize(out),
        }
    }
}

struct Counted<'a>(&'a Answer);

object!(Counted<'_>, |Counted(it), map| {
    let (count, effort) = (&it.count, it.effort);
    keys!(map; "puzzle": it.puzzle, "solutions": Raw(&count.solutions), "total": Raw(&count.total));
    count.apart.iter().try_for_each(|apart| all_levels(&mut map, it, apart))?;
    keys!(map; "min_level" => (it.min_level > 1).then_some(it.min_level));
    keys!(map; "complete": it.end.is_complete(), "symmetry": it.symmetry);
    let seconds = effort.time.as_secs_f64();
    match effort.shards {
        Some(shards) => {
            keys!(map; "shards": shards, "nodes": effort.nodes, "worker_seconds": seconds)
        }
        None => keys!(map; "kernel": effort.kernel, "isa": effort.isa, "threads": effort.threads,
            "seconds": seconds, "nodes": effort.nodes),
    }
    exact(&mut map, Some(count), true)?;
    by_copies(&mut map, it)?;
    keys!(map; "end": it.end.name(), "impossible" => it.end.reason(), "by_symmetry" => it.by_symmetry,
        "listed" => (it.listed > 0).then_some(it.listed), "hint" => it.hint,
        "can_be_built" => it.can_be_built, "facts" => it.facts, "summary" => it.summary,
        "designs" => it.designs, "proof" => it.proof);
    if let Some(stats) = &it.stats {
        let [p50, p90, p99, max] = stats.percentiles();
        keys!(map; "classes": stats.classes, "units": stats.unit_times.len(),
            "unit_seconds": json!({ "p50": p50, "p90": p90, "p99": p99, "max": max }));
    }
});

fn standing<M: SerializeMap>(map: &mut M, best: &Best) -> Result<(), M::Error> {
    keys!(map; "goal": best.goal, "value": best.value, "bound": best.bound, "proven": best.is_proven);
    Ok(())
}

object!(Best, |it, map| {
    standing(&mut map, it)?;
    keys!(map; "pieces": it.pieces.as_ref().map(Raw));
});

struct Optimised<'a>(&'a Answer, &'a Best);

object!(Optimised<'_>, |Optimised(Answer { puzzle, effort, end, proof, .. }, best), map| {
    keys!(map; "puzzle": puzzle);
    standing(&mut map, best)?;
    keys!(map; "end": end.name(), "impossible" => end.reason(), "proof" => proof, "threads": effort.threads,
        "seconds": effort.time.as_secs_f64(), "nodes": effort.nodes, "pieces": best.pieces.as_ref().map(Raw));
});

struct Estimated<'a>(&'a Answer, &'a Estimate);

/// It has the keys of an interval, but a float would round it.
struct Exactly<'a>(&'a crate::BigUint);

object!(
    Exactly<'_>,
    |Exactly(it), map| keys!(map; "expected": Raw(it), "low": Raw(it), "high": Raw(it))
);

object!(Estimated<'_>, |Estimated(Answer { puzzle, count, effort, end, .. }, it), map| {
    keys!(map; "puzzle": puzzle, "exact": it.is_exact);
    match it.is_exact {
        true => keys!(map; "solutions": Exactly(&count.solutions), "total": Exactly(&count.total)),
        false => keys!(map; "solutions": it.solutions, "total": it.total),
    }
    keys!(map; "seconds": it.seconds, "memory" => it.memory, "kernel": effort.kernel, "threads": effort.threads,
        "seed": it.seed, "cut_short": it.cut_short, "impossible" => end.reason());
    exact(&mut map, it.is_exact.then_some(count), true)?;
});

/// An answer as a row of a batch. A figure that is not known is `None`.
#[derive(Clone, Copy)]
pub struct Row<'a>(pub &'a Answer);

impl<'a> Row<'a> {
    /// `complete`, `limit`, `incomplete`, `undecided` or `error`.
    pub fn status(self) -> &'static str {
        match self.0.end {
            End::Impossible(_) => "complete",
            End::Deadline | End::Cancelled => "incomplete",
            ref end => end.name(),
        }
    }

    /// The count, unless the search gave none. At a limit it has only a bound on the solutions.
    pub fn count(self) -> Option<&'a Count> {
        (!["incomplete", "error"].contains(&self.status())).then_some(&self.0.count)
    }

    /// The count, if all solutions were counted.
    pub fn whole(self) -> Option<&'a Count> {
        self.count().filter(|_| self.0.end != End::Limit)
    }

    /// Rounded up to a microsecond.
    pub fn seconds(self) -> f64 {
        self.0.effort.time.as_nanos().div_ceil(1000) as f64 / 1e6
    }

    /// Why the row has no puzzle or no answer.
    pub fn error(self) -> Option<&'a str> {
        if let End::Failed(cause) = &self.0.end { Some(cause) } else { None }
    }
}

object!(Row<'_>, |&row, map| {
    keys!(map; "name": row.0.puzzle, "status": row.status());
    if let Some(best) = &row.0.best {
        standing(&mut map, best)?;
        keys!(map; "seconds": row.seconds(), "error": row.error());
        return map.end();
    }
    keys!(map; "solutions": row.count().map(|it| Raw(&it.solutions)),
        "total": row.whole().map(|it| Raw(&it.total)));
    match row.whole().and_then(|count| count.apart.as_ref()) {
        Some(apart) => all_levels(&mut map, row.0, apart)?,
        None if row.0.count.apart.is_none() => {}
        None if row.0.moves == crate::Moves::Turns => {
            let least = row.count().and_then(|it| u64::try_from(&it.solutions).ok());
            keys!(map; "apart": (), "levels": (), "with_turns": json!({ "apart": least, "levels": () }))
        }
        None => keys!(map; "apart": row.count().map(|it| Raw(&it.solutions)), "levels": ()),
    }
    keys!(map; "seconds": row.seconds(), "error": row.error());
    exact(&mut map, row.count(), row.whole().is_some())?;
    by_copies(&mut map, row.0)?;
});

object!(SymmetryClass, |it, map| {
    keys!(map; "order": it.order, "generators": it.generators, "solutions": Raw(&it.solutions),
        "total": Raw(&it.total), "solutions_exact": it.solutions.to_string(),
        "total_exact": it.total.to_string());
});

object!(Class, |it, map| {
    let mut cells = it.first.as_ref().map_or_else(Vec::new, |first| first.1.cells.clone());
    cells.sort_unstable();
    keys!(map; "piece": it.first.as_ref().map(|first| &first.0), "cells": cells,
        "solutions": it.solutions.as_ref().map(Raw), "total": Raw(&it.total),
        "nodes": it.nodes, "seconds": it.time.as_secs_f64());
});

/// A recurrence as a batch's summary has it.
pub struct Law<'a>(pub &'a Recurrence);

object!(Law<'_>, |Law(it), map| {
    keys!(map; "coefficients": Vec::from_iter(it.coefficients.iter().map(Raw)), "from": it.from,
        "confirmed_by": it.confirmed_by);
});

object!(crate::Recurrences, |it, map| {
    keys!(map; "solutions_recurrence": it.solutions_recurrence.as_ref().map(Law),
        "total_recurrence": it.total_recurrence.as_ref().map(Law));
});

object!(crate::design::Invention, |it, map| {
    let mut puzzle = Vec::new();
    format::write_json(&mut puzzle, std::slice::from_ref(&it.puzzle)).map_err(S::Error::custom)?;
    let solution = SolutionLines::new(&it.puzzle).line(it.solution()).to_owned();
    keys!(map; "puzzle": Raw(String::from_utf8_lossy(puzzle.trim_ascii())), "solution": Raw(solution),
        "level": it.level, "hardness": it.hardness);
});
