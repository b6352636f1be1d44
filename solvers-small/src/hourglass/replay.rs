//! The simulator that every plan must pass. It shares no logic with the solvers.

use num_integer::Integer;

use super::plan::{Draft, Move};
use super::{Moment, Plan, Puzzle, Repeat};

/// A solver proposed a plan that breaks the rules. This is always a bug in this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("internal error, please report it: the plan failed its replay, as {0}")]
pub struct ReplayError(&'static str);

/// Follows `draft` with real glasses, and checks all that it claims.
pub(super) fn replay(puzzle: &Puzzle, may_prep: bool, draft: &Draft) -> Result<Plan, ReplayError> {
    let top = vec![0; puzzle.capacities.len()];
    let mut simulation = Simulation { puzzle, top, now: 0, waits: 0, timeline: Vec::new() };
    draft.preparation.iter().try_for_each(|step| simulation.follow(step))?;
    let start = simulation.now;
    draft.measurement.iter().try_for_each(|step| simulation.follow(step))?;
    simulation.turn(&[], None)?;

    require(may_prep || start == 0, "it needs preparation")?;
    require(simulation.now - start == puzzle.target.into(), "it measures another time")?;
    require(simulation.waits == draft.waits, "it has another number of waits than claimed")?;
    require(start == draft.prep_ticks, "it starts at another time than claimed")?;
    Ok(Plan {
        waits: simulation.waits,
        prep_time: puzzle.minutes(start),
        shortest: draft.shortest,
        timeline: simulation.timeline,
    })
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), ReplayError> {
    if holds { Ok(()) } else { Err(ReplayError(otherwise)) }
}

/// The glasses as they stand on the simulation.
struct Simulation<'a> {
    puzzle: &'a Puzzle,
    top: Vec<u128>,
    now: u128,
    waits: u128,
    timeline: Vec<Moment>,
}

impl Simulation<'_> {
    fn follow(&mut self, step: &Move) -> Result<(), ReplayError> {
        match step {
            Move::Turn(glasses) => {
                self.turn(glasses, None)?;
                self.wait()
            }
            Move::Repeat(repeat) => self.fast_forward(*repeat),
        }
    }

    fn capacity(&self, glass: usize) -> Result<u128, ReplayError> {
        let capacity = self.puzzle.capacities.get(glass);
        capacity.map(|&ticks| ticks.into()).ok_or(ReplayError("it uses a glass that is not there"))
    }

    fn turn(&mut self, glasses: &[usize], repeat: Option<Repeat>) -> Result<(), ReplayError> {
        let puzzle = self.puzzle;
        let read = |top: &[u128]| top.iter().map(|&ticks| puzzle.minutes(ticks)).collect();
        let sand = read(&self.top);
        for &glass in glasses {
            self.top[glass] = self.capacity(glass)? - self.top[glass];
        }
        self.timeline.push(Moment {
            time: puzzle.minutes(self.now),
            sand,
            turn: glasses.to_vec(),
            sand_after: read(&self.top),
            repeat,
        });
        Ok(())
    }

    fn wait(&mut self) -> Result<(), ReplayError> {
        let running = self.top.iter().copied().filter(|&top| top > 0);
        let wait = running.min().ok_or(ReplayError("it waits while no glass runs"))?;
        self.top.iter_mut().for_each(|top| *top = top.saturating_sub(wait));
        self.now += wait;
        self.waits += 1;
        Ok(())
    }

    /// Jumps to the end of a repeat, which may have far too many waits to take one by one.
    fn fast_forward(&mut self, repeat: Repeat) -> Result<(), ReplayError> {
        let Repeat { glass, times, keep_running } = repeat;
        require(times > 0 && keep_running != Some(glass), "a repeat makes no sense")?;
        let at_rest = |(other, &top): (usize, &u128)| top == 0 || keep_running == Some(other);
        require(self.top.iter().enumerate().all(at_rest), "a repeat overlooks a running glass")?;

        let (run, times) = (self.capacity(glass)?, u128::from(times));
        let duration = run * times;
        let mut turned = vec![glass];
        turned
            .extend(keep_running.filter(|&other| self.top.get(other).is_none_or(|&top| top == 0)));
        turned.sort_unstable();
        self.turn(&turned, Some(repeat))?;

        if let Some(other) = keep_running {
            let (first_end, period) = (self.top[other], self.capacity(other)?);
            let ends = (duration + period - first_end) / period;
            self.waits += ends - shared_ends(run, times, first_end, period);
            self.top[other] = (first_end + ends * period - duration) % period;
        }
        self.top[glass] = 0;
        self.now += duration;
        self.waits += times;
        Ok(())
    }
}

/// Counts the k in `1..=times` for which `k * run` is `first_end` plus a multiple of `period`.
fn shared_ends(run: u128, times: u128, first_end: u128, period: u128) -> u128 {
    let euclid = (run as i128).extended_gcd(&(period as i128));
    let (offset, misfit) = (first_end as i128).div_rem(&euclid.gcd);
    if misfit != 0 {
        return 0;
    }
    let stride = period as i128 / euclid.gcd;
    let first = (offset * euclid.x - 1).rem_euclid(stride) + 1;
    (times + (stride - first) as u128) / stride as u128
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(a: u64, b: u64, target: u64) -> Puzzle {
        Puzzle::new(&[a.into(), b.into()], target.into()).unwrap()
    }

    fn turns(steps: &[&[usize]]) -> Vec<Move> {
        steps.iter().map(|glasses| Move::Turn(glasses.to_vec())).collect()
    }

    #[test]
    fn every_kind_of_wrong_plan_is_refused() {
        let three = Draft {
            preparation: turns(&[&[0, 1]]),
            measurement: turns(&[&[]]),
            waits: 2,
            prep_ticks: 4,
            shortest: true,
        };
        let fault = |may_prep, draft: Draft| replay(&puzzle(4, 7, 3), may_prep, &draft).err();
        let measuring = |measurement| Draft { measurement, ..three.clone() };
        assert_eq!(fault(true, three.clone()), None);
        for (may_prep, draft, cause) in [
            (false, three.clone(), "it needs preparation"),
            (true, measuring(turns(&[&[1]])), "it measures another time"),
            (true, measuring(turns(&[&[], &[]])), "it waits while no glass runs"),
            (true, measuring(turns(&[&[2]])), "it uses a glass that is not there"),
            (true, measuring(vec![Move::solo(0, 2)]), "a repeat overlooks a running glass"),
            (true, measuring(vec![Move::solo(0, 0)]), "a repeat makes no sense"),
            (
                true,
                Draft { waits: 1, ..three.clone() },
                "it has another number of waits than claimed",
            ),
            (
                true,
                Draft { prep_ticks: 3, ..three.clone() },
                "it starts at another time than claimed",
            ),
        ] {
            assert_eq!(fault(may_prep, draft), Some(ReplayError(cause)));
        }
    }

    #[test]
    fn fast_forward_equals_waiting_one_by_one() {
        for (a, b) in (1..=9).flat_map(|a| (1..=9).map(move |b| (a, b))) {
            let puzzle = puzzle(a, b, 0);
            for (left, times) in (0..b).flat_map(|left| (1..=12).map(move |times| (left, times))) {
                let top = vec![0, left.into()];
                let table =
                    |top| Simulation { puzzle: &puzzle, top, now: 0, waits: 0, timeline: vec![] };
                let (mut fast, mut slow) = (table(top.clone()), table(top));
                fast.fast_forward(Repeat { glass: 0, times, keep_running: Some(1) }).unwrap();
                while slow.now < u128::from(a * times) {
                    let empty = (0..2).filter(|&glass| slow.top[glass] == 0).collect();
                    slow.follow(&Move::Turn(empty)).unwrap();
                }
                assert_eq!((fast.now, fast.waits, fast.top), (slow.now, slow.waits, slow.top));
            }
        }
    }
}
