//! How many solutions come apart, as text.

use std::io::{self, Write};

use quader_engine::apart::{Levels, MOST_IN_ALL_GROUPS};
use quader_engine::{Answer, Moves};

use super::table::grouped;

/// The lines under the headline of a count, if it took its solutions apart.
pub fn write(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let Some(slides) = &answer.count.apart else { return Ok(()) };
    write_levels(slides, answer.min_level, "by slides", out)?;
    if slides.undecided() > 0 {
        writeln!(out, "  {}", undecided(slides.undecided()))?;
    }
    let make = answer.make.map(|make| format!(" ({make})")).unwrap_or_default();
    if answer.all_with_turns().is_some_and(Levels::is_empty) {
        writeln!(out, "  no way found with turns{make}")?;
    } else if let Some(turns) = answer.all_with_turns() {
        write_levels(turns, answer.min_level, &format!("with turns{make}"), out)?;
    } else if let Some(turns) = slides.with_turns() {
        match turns.iter().next().filter(|_| !turns.iter().eq(slides.iter())) {
            Some((level, _)) => writeln!(out, "  a turn shortens it to level {level}{make}")?,
            None if turns.undecided() > 0 || slides.iter().all(|it| it.0 <= 2) => {}
            None => writeln!(out, "  no turn was found that shortens it{make}")?,
        }
    }
    remarks(answer).iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
    if answer.is_solvable() == Some(false)
        && answer.count.solutions.bits() > 0
        && answer.min_level == 1
    {
        let gap = if slides.with_turns().is_some() { ", and if a wider gap helps" } else { "" };
        writeln!(out, "  `quader solve --stuck` shows which pieces lock{gap}")?;
    }
    Ok(())
}

fn write_levels(levels: &Levels, min_level: u32, how: &str, out: &mut dyn Write) -> io::Result<()> {
    let number = match (levels.apart(), levels.undecided()) {
        (0, 0) => "none".into(),
        (0, _) => "none that was decided".into(),
        (apart, _) => grouped(apart),
    };
    writeln!(out, "  {number} {} {how}", come_apart(levels.apart(), min_level))?;
    levels.iter().try_for_each(|(level, solutions)| {
        writeln!(out, "    level {level}: {}", grouped(solutions))
    })
}

/// What was tried on the solutions for which no way was found, and where the search gave up.
pub fn remarks(answer: &Answer) -> Vec<String> {
    let Some(slides) = &answer.count.apart else { return Vec::new() };
    let (all, mut remarks) = (answer.all_with_turns(), Vec::new());
    let levels = all.unwrap_or(slides);
    if answer.count.solutions > (levels.apart() + levels.undecided()).into() {
        remarks.push(
            match (all, answer.moves, answer.make.is_some() || answer.effort.shards.is_some()) {
                (Some(_), ..) => format!(
                    "tried: slides, and quarter turns about x, y and z of one piece or a group \
                 (of any group where at most {MOST_IN_ALL_GROUPS} pieces are left)"
                ),
                (None, Moves::Auto, true) => {
                    let which = if slides.apart() > 0 { " on the others" } else { "" };
                    format!("no turns were tried{which}; --moves turns tries them")
                }
                _ => "only straight slides were tried, no turns".into(),
            },
        );
    }
    match slides.with_turns().map_or(0, Levels::undecided) {
        0 => {}
        count if all.is_some() => remarks
            .push(format!("{} undecided: the search for turns passed its limit", grouped(count))),
        count => remarks.push(format!(
            "the search for shortcuts was cut short on {}; --moves turns goes further",
            super::labels::counted(count, "solution")
        )),
    }
    remarks
}

/// What follows `count`: "comes apart", "come apart at level 3 or above".
pub fn come_apart(count: u64, min_level: u32) -> String {
    let verb = if count <= 1 { "comes" } else { "come" };
    let level =
        if min_level > 1 { format!(" at level {min_level} or above") } else { String::new() };
    format!("{verb} apart{level}")
}

pub fn undecided(count: u64) -> String {
    format!("{} undecided: the search ran out of memory; try a higher --memory", grouped(count))
}
