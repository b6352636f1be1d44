//! An hourglass answer for programs, the script of the page among them.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Answer, Minutes, Moment, Obstacle, Report};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    moment: &'a Moment,
    time_exact: String,
    start: bool,
    end: bool,
    instruction: String,
}

/// As a number: exact if whole, and else rounded.
impl Serialize for Minutes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.numerator(), self.denominator()) {
            (whole, 1) => out.serialize_u128(whole),
            (above, below) => out.serialize_f64(above as f64 / below as f64),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (plan, reason) = match &self.answer {
            Answer::Plan(plan) => (Some(plan), None),
            Answer::Impossible(Obstacle::NotAMultipleOf(_)) => (None, Some("gcd")),
            Answer::Impossible(Obstacle::EndsBefore(_)) => (None, Some("too_short")),
            Answer::Impossible(Obstacle::Exhausted) => (None, Some("exhausted")),
            Answer::Undecided => (None, Some("memory_limit")),
        };
        let entries = plan.map(|plan| {
            Vec::from_iter(plan.timeline.iter().map(|moment| {
                let (start, end) = plan.starts_and_ends(moment);
                let instruction = self.instruction(plan, moment);
                Entry { moment, time_exact: moment.time.to_string(), start, end, instruction }
            }))
        });
        let is_decided = self.answer != Answer::Undecided;
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        map.serialize_entry("glasses", &self.puzzle.glasses())?;
        map.serialize_entry("target", &self.puzzle.target())?;
        map.serialize_entry("solvable", &is_decided.then_some(plan.is_some()))?;
        map.serialize_entry("steps", &plan.map(|plan| plan.waits))?;
        map.serialize_entry("prep_time", &plan.map(|plan| plan.prep_time))?;
        map.serialize_entry("prep_time_exact", &plan.map(|plan| plan.prep_time.to_string()))?;
        map.serialize_entry("shortest", &plan.map(|plan| plan.shortest))?;
        map.serialize_entry("reason", &reason)?;
        map.serialize_entry("prep_would_help", &reason.map(|reason| reason != "gcd"))?;
        map.serialize_entry("message", &self.summary().join(" "))?;
        map.serialize_entry("plan", &entries)?;
        map.end()
    }
}
