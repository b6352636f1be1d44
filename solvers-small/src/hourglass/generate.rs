//! Makes riddles whose shortest plan has a chosen number of waits.

use super::{Answer, Puzzle, Report, Request, solve};
use crate::Sample;
use crate::phrases::counted;

/// Without glasses named, all pairs of whole minutes up to this are tried.
const LARGEST_GLASS: u64 = 15;
/// Glasses that are long, or whose times are fine, have more targets than anyone can wait for.
const MAX_TARGETS: u64 = 2000;

impl Request {
    /// The targets whose best plan has so many `waits`, ascending, or a `sample` of them; and what
    /// to tell the user. Those without a trick are left out, if there are others.
    ///
    /// # Errors
    /// As for [`answer`](Self::answer).
    pub fn generate(
        &self,
        waits: u64,
        sample: Option<Sample<Report>>,
    ) -> anyhow::Result<(Vec<Report>, String)> {
        let pairs = (2..=LARGEST_GLASS).flat_map(|b| (2..b).map(move |a| [a.into(), b.into()]));
        let sets = match self.glasses.is_empty() {
            true => pairs.map(|pair| Puzzle::new(&pair, 0.into())).collect::<Result<_, _>>()?,
            false => vec![Puzzle::new(&self.capacities(None)?, 0.into())?],
        };
        let (options, mut summary) = (self.implied_options(), String::new());
        let (mut tricky, mut plain) = (Vec::new(), Vec::new());
        for set in sets {
            let (unit, largest) = (set.gcd(), set.capacities.iter().copied().fold(0, u64::max));
            let targets = largest.saturating_mul(waits) / unit;
            if targets > MAX_TARGETS {
                summary = format!("note: only the {MAX_TARGETS} shortest targets were tried\n");
            }
            // It takes a trick if whole runs, one after the other, cannot make the target.
            let mut is_sum = vec![true];
            for target in 1..=targets.min(MAX_TARGETS) {
                let mut earlier =
                    set.capacities.iter().filter_map(|it| target.checked_sub(it / unit));
                is_sum.push(earlier.any(|it| is_sum[it as usize]));
            }
            for puzzle in (1..=targets.min(MAX_TARGETS)).map_while(|it| set.with_target(it * unit))
            {
                let answer = solve(&puzzle, &options, &|| false)?;
                if matches!(&answer, Answer::Plan(it) if it.shortest && it.waits == waits.into()) {
                    let is_plain = is_sum[(puzzle.target / unit) as usize];
                    let kind = if is_plain { &mut plain } else { &mut tricky };
                    kind.push(Report::new(puzzle, options, answer, self.has_seconds()));
                }
            }
        }
        let (mut found, remark) = match tricky.is_empty() && !plain.is_empty() {
            true => (plain, "; none needs a trick"),
            false => (tricky, ""),
        };
        summary +=
            &format!("{} of {}{remark}", counted(found.len(), "riddle"), counted(waits, "wait"));
        if let Some(mut sample) = sample {
            found.into_iter().for_each(|riddle| sample.offer(0, &riddle.as_listed(), riddle));
            found = sample.into_riddles();
        }
        Ok((found, summary))
    }
}
