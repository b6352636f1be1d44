//! How many solutions come apart, as text.

use std::io::{self, Write};

use quader_engine::Answer;

use super::table::grouped;

pub const ONLY_SLIDES: &str = "only straight slides are tried, no turns";

/// The lines under the headline of a count, if it took its solutions apart.
pub fn write(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let Some(levels) = &answer.count.apart else { return Ok(()) };
    let number = match (levels.apart(), levels.undecided()) {
        (0, 0) => "none".into(),
        (0, _) => "none that was decided".into(),
        (apart, _) => grouped(apart),
    };
    writeln!(out, "  {number} {} ({ONLY_SLIDES})", come_apart(levels.apart(), answer.min_level))?;
    for (level, solutions) in levels.iter() {
        writeln!(out, "    level {level}: {}", grouped(solutions))?;
    }
    if levels.undecided() > 0 {
        writeln!(out, "  {}", undecided(levels.undecided()))?;
    } else if levels.apart() == 0 && answer.count.solutions.bits() > 0 && answer.min_level == 1 {
        writeln!(out, "  `quader solve --stuck` shows which pieces lock")?;
    }
    Ok(())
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
