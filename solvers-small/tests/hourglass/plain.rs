//! The rules written down as plainly as possible, to check the solver against.

use std::collections::{BTreeSet, HashSet};

use quader_solvers_small::hourglass::{Minimize, Minutes, Plan};

/// Lets one minute pass, and says whether a glass ran out.
fn tick(sand: &mut [u64]) -> bool {
    assert!(sand.iter().any(|&top| top > 0), "no glass runs");
    let runs_out = sand.contains(&1);
    sand.iter_mut().for_each(|top| *top = top.saturating_sub(1));
    runs_out
}

/// The best (waits, preparation) for each target up to `longest`, by visiting every state.
pub fn best_for_each_target(
    glasses: &[u64],
    longest: u64,
    may_prep: bool,
    minimize: Minimize,
) -> Vec<Option<(u64, u64)>> {
    let order =
        |waits, prep| if minimize == Minimize::Steps { (waits, prep) } else { (prep, waits) };
    let mut best = vec![None; longest as usize + 1];
    let mut seen = HashSet::new();
    let start = if may_prep { None } else { Some(0) };
    let mut queue = BTreeSet::from([((0, 0), 0, 0, vec![0; glasses.len()], start)]);
    while let Some((key, waits, prep, sand, measured)) = queue.pop_first() {
        if !seen.insert((sand.clone(), measured)) {
            continue;
        }
        if let Some(measured) = measured {
            best[measured as usize].get_or_insert((waits, prep));
        } else {
            queue.insert((key, waits, prep, sand.clone(), Some(0)));
        }
        for turned in 0..1 << glasses.len() {
            let mut next = sand.clone();
            for glass in (0..glasses.len()).filter(|glass| turned & (1 << glass) != 0) {
                next[glass] = glasses[glass] - next[glass];
            }
            if next.iter().any(|&top| top > 0) {
                let wait = (1..).find(|_| tick(&mut next)).unwrap();
                let prep = if measured.is_some() { prep } else { prep + wait };
                let measured = measured.map(|measured| measured + wait);
                let state = (next, measured);
                if measured <= Some(longest) && !seen.contains(&state) {
                    queue.insert((order(waits + 1, prep), waits + 1, prep, state.0, measured));
                }
            }
        }
    }
    best
}

/// Follows `plan` minute by minute, checks all that it says, and returns (waits, preparation).
pub fn follow(glasses: &[u64], target: u64, plan: &Plan) -> (u64, u64) {
    let read = |sand: &[u64]| sand.iter().map(|&top| top.into()).collect::<Vec<Minutes>>();
    let mut sand = vec![0; glasses.len()];
    let (mut now, mut waits, mut start) = (0, 0, None);
    for (index, moment) in plan.timeline.iter().enumerate() {
        assert_eq!((moment.time, &moment.sand), (now.into(), &read(&sand)));
        if moment.time == plan.prep_time {
            start = Some(now);
        }
        moment.turn.iter().for_each(|&glass| sand[glass] = glasses[glass] - sand[glass]);
        assert_eq!(moment.sand_after, read(&sand));
        if index + 1 == plan.timeline.len() {
            break;
        }
        let mut runs = 0;
        loop {
            now += (1..).find(|_| tick(&mut sand)).unwrap();
            waits += 1;
            let Some(repeat) = moment.repeat else { break };
            runs += u64::from(sand[repeat.glass] == 0);
            if runs == repeat.times {
                break;
            }
            for glass in repeat.keep_running.into_iter().chain([repeat.glass]) {
                if sand[glass] == 0 {
                    sand[glass] = glasses[glass];
                }
            }
        }
    }
    let start = start.expect("the measurement starts at a moment of action");
    assert_eq!((now - start, u128::from(waits)), (target, plan.waits));
    (waits, start)
}
