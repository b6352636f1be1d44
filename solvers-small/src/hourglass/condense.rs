//! Puts long stretches of the same action into short form.

use super::Repeat;
use super::plan::Move;
use super::store::{GlassSet, members, running};

/// Up to this many runs of one glass in a row are easier to follow one by one.
const MAX_SPELLED_OUT: u64 = 10;

/// A moment on a path that the search found.
pub(super) struct PathPoint<'a> {
    pub sand: &'a [u64],
    pub turned: GlassSet,
}

impl PathPoint<'_> {
    /// The glasses that run after this point, if only empty ones were turned.
    fn kept_running(&self) -> Option<GlassSet> {
        let running = running(self.sand);
        (running & self.turned == 0).then_some(running | self.turned)
    }
}

/// The steps that lead from the start of `path` to its end.
pub(super) fn steps(mut path: &[PathPoint]) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let [point, _, ..] = path else { return None };
        let plain = || (Move::Turn(members(point.turned).collect()), 1);
        let (step, waits) = leading_repeat(path).unwrap_or_else(plain);
        path = &path[waits..];
        Some(step)
    })
}

/// The repeat that `path` begins with, and its number of waits.
fn leading_repeat(path: &[PathPoint]) -> Option<(Move, usize)> {
    let kept = path[0].kept_running().filter(|kept| kept.count_ones() <= 2)?;
    let glass = members(path[0].turned).next()?;
    let keep_running = members(kept).find(|&other| other != glass);
    let (times, waits) = (1..path.len())
        .take_while(|&end| path[end - 1].kept_running() == Some(kept))
        .filter(|&end| path[end].sand[glass] == 0)
        .fold((0, 0), |(times, _), end| (times + 1, end));
    // Solo runs are kept as repeats however few, so that `tidy` can join them.
    (keep_running.is_none() || times > MAX_SPELLED_OUT)
        .then_some((Move::Repeat(Repeat { glass, times, keep_running }), waits))
}

/// Joins neighbouring solo runs of a glass, then spells out the short repeats.
pub(super) fn tidy(steps: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut joined: Vec<Move> = Vec::new();
    for step in steps {
        match (joined.last_mut(), &step) {
            (_, Move::Repeat(Repeat { times: 0, .. })) => {}
            (Some(Move::Repeat(last)), Move::Repeat(next))
                if (last.glass, last.keep_running) == (next.glass, next.keep_running) =>
            {
                last.times += next.times;
            }
            _ => joined.push(step),
        }
    }
    let spell_out = |step| match step {
        Move::Repeat(Repeat { glass, times: times @ ..=MAX_SPELLED_OUT, keep_running: None }) => {
            vec![Move::Turn(vec![glass]); times as usize]
        }
        step => vec![step],
    };
    joined.into_iter().flat_map(spell_out).collect()
}
