//! Times the hourglass solver and measures its peak memory, with a process for each puzzle.
//!
//! Run it with `cargo bench -p quader-solvers-small --bench hourglass`.

use std::error::Error;
use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use quader_solvers_small::hourglass::{Answer, Minutes, Options, Puzzle, solve};

/// Glasses, target, whether preparation is allowed, and the answer to expect. A change of
/// answer is a change of behaviour, not of speed.
const CASES: &[(&[u64], u64, bool, &str)] = &[
    (&[997, 1009], 100_000, false, "100 waits"),
    (&[997, 1009], 100_000, true, "100 waits"),
    (&[997, 1009], 50_001, false, "71 waits"),
    (&[997, 1009], 100_009, true, "117 waits"),
    (&[4, 7], 1_000_000_000_000, false, "142857142858 waits"),
    (&[97, 101, 103], 1, true, "8 waits"),
    (&[101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157], 1000, false, "not shortest"),
    (&[1_000_003, 2_000_003], 1, true, "1000001 waits"),
    (&[1_000_000_007, 2_000_000_011], 1, true, "not shortest"),
];

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(case) = env::args().find_map(|arg| arg.strip_prefix("--case=")?.parse().ok()) {
        return measure(case);
    }
    writeln!(io::stdout(), "glasses\ttarget\tprep\tanswer\tms\tpeak MB")?;
    for case in 0..CASES.len() {
        if !Command::new(env::current_exe()?).arg(format!("--case={case}")).status()?.success() {
            return Err(format!("case {case} failed").into());
        }
    }
    Ok(())
}

fn measure(case: usize) -> Result<(), Box<dyn Error>> {
    let &(glasses, target, prep, expected) = CASES.get(case).ok_or("no such case")?;
    let capacities: Vec<Minutes> = glasses.iter().map(|&glass| glass.into()).collect();
    let options = Options { prep, ..Options::default() };

    let start = Instant::now();
    let answer = solve(&Puzzle::new(&capacities, target.into())?, &options, &|| false)?;
    let ms = start.elapsed().as_secs_f64() * 1e3;

    let found = match answer {
        Answer::Plan(plan) if plan.shortest => format!("{} waits", plan.waits),
        Answer::Plan(_) => "not shortest".into(),
        Answer::Impossible(_) => "impossible".into(),
        Answer::Undecided => "undecided".into(),
    };
    let peak = peak_megabytes().map_or("unknown".into(), |peak| peak.to_string());
    writeln!(io::stdout(), "{glasses:?}\t{target}\t{prep}\t{found}\t{ms:.3}\t{peak}")?;
    if found != expected {
        return Err(format!("expected {expected}").into());
    }
    Ok(())
}

/// The peak resident size of this process, where the system tells it as Linux does.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some((kibibytes * 1024).div_ceil(1_000_000))
}
