//! How many solutions come apart, as text or as keys of a JSON object.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quader_engine::apart::Levels;
use serde::Serialize;

use super::number::Number;
use super::table::grouped;

pub const ONLY_SLIDES: &str = "only straight slides are tried, no turns";

#[derive(Serialize)]
pub struct LevelReport {
    pub apart: u64,
    pub levels: BTreeMap<u32, u64>,
    pub undecided: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_level: Option<u32>,
}

impl LevelReport {
    pub fn new(levels: &Levels, min_level: u32) -> Self {
        Self {
            apart: levels.apart(),
            levels: levels.iter().collect(),
            undecided: levels.undecided(),
            min_level: Some(min_level).filter(|&level| level > 1),
        }
    }

    /// The lines under the headline of a count that found `solutions`.
    pub fn write_text(&self, solutions: &Number, out: &mut dyn Write) -> io::Result<()> {
        let apart = come_apart(self.apart, self.min_level.unwrap_or(1));
        let number = match (self.apart, self.undecided) {
            (0, 0) => "none".into(),
            (0, _) => "none that was decided".into(),
            (apart, _) => grouped(apart),
        };
        writeln!(out, "  {number} {apart} ({ONLY_SLIDES})")?;
        for (level, &solutions) in &self.levels {
            writeln!(out, "    level {level}: {}", grouped(solutions))?;
        }
        if self.undecided > 0 {
            writeln!(out, "  {}", undecided(self.undecided))?;
        } else if self.apart == 0 && *solutions != 0_u8.into() && self.min_level.is_none() {
            writeln!(out, "  `quader solve --stuck` shows which pieces lock")?;
        }
        Ok(())
    }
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
