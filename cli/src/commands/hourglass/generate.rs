//! `quader hourglass --generate`: makes riddles that take a chosen number of waits.

use std::io::Write;

use anyhow::Result;
use quader_draw::labels::counted;
use quader_solvers_small::hourglass::{Answer, Puzzle, Riddle, riddles};

use super::Args;
use crate::process::exit::{Usage, note};
use crate::render::hourglass::{Report, json, sheet, text};

/// Without glasses named, all pairs of whole minutes up to this are tried.
const LARGEST_GLASS: u64 = 15;
/// Glasses that are long, or whose times are fine, have more targets than anyone can wait for.
const MAX_TARGETS: usize = 2000;

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let sample = args.selection.sample()?;
    let pairs = (2..=LARGEST_GLASS).flat_map(|b| (2..b).map(move |a| vec![a.into(), b.into()]));
    let named = args.capacities()?;
    let sets: Vec<_> = if named.is_empty() { pairs.collect() } else { vec![named] };
    let options = args.options();
    let mut found = Vec::new();
    for glasses in sets {
        let puzzle = Puzzle::new(&glasses, 0.into()).map_err(|error| Usage(error.to_string()))?;
        let mut targets = riddles(&puzzle, args.steps, &options);
        for riddle in targets.by_ref().take(MAX_TARGETS) {
            found.extend(riddle?);
        }
        if targets.next().is_some() {
            note(format_args!("note: only the {MAX_TARGETS} shortest targets were tried"));
        }
    }
    let tricky = found.iter().any(|riddle| riddle.tricky);
    found.retain(|riddle| riddle.tricky == tricky);
    let summary = format!(
        "{} of {}{}",
        counted(found.len() as u64, "riddle"),
        counted(args.steps, "wait"),
        if tricky || found.is_empty() { "" } else { "; none needs a trick" }
    );
    if let Some(mut sample) = sample {
        for riddle in found {
            sample.offer(0, &text::as_listed(&riddle.puzzle, args.prep), riddle);
        }
        found = sample.into_riddles();
    }

    let solved = |Riddle { puzzle, plan, .. }| (puzzle, Answer::Plan(plan));
    let found: Vec<_> = found.into_iter().map(solved).collect();
    let reports =
        || found.iter().map(|(puzzle, answer)| Report::new(puzzle, answer, args.memory_limit));
    let tasks = || reports().map(|report| sheet::task(&report, args.prep)).collect();
    args.selection.write_sheet(|| Ok(sheet::of(tasks())))?;
    for (report, (puzzle, _)) in reports().zip(&found) {
        match args.json {
            true => json::write(out, &report)?,
            false => writeln!(out, "{}", text::as_listed(puzzle, args.prep))?,
        }
    }
    out.flush()?;
    note(summary);
    Ok(())
}
