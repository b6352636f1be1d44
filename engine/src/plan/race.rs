//! Finds the fastest kernel for a cover by a race of their forecasts.
//!
//! All times are counted in steps of a nominal machine. No clock is read, so every machine sees
//! the same winner.

use quader_search::kernel::merging_nanos;
use quader_search::{Cover, Method};

use super::chooser::{Rivals, Trial};
use crate::Cancel;

/// In the final, a tree gets a step for so many of its nanoseconds, which is 2%, up to so many steps.
const FINAL: (u128, u64) = (1_200, 400_000);

/// A forecast may take one part in so many of the search that it could save.
const STAKE: u128 = 32;
/// That of a short search may take a larger share, up to this time.
const SMALL_STAKE: u128 = 8_000_000;

/// With more levels than this, a tree is deep.
const DEEP: usize = 16;

type Runner = (&'static dyn Method, Trial);

pub(super) fn is_deep(cover: &Cover) -> bool {
    cover.most_rows() > DEEP
}

fn stake(nanos: u128) -> u128 {
    nanos / STAKE + (nanos / 10).min(SMALL_STAKE)
}

/// The fastest of `field`. In the heat, `forecast` tries the kernels that are cheapest to judge
/// first, and the others while that is worth its time. Those that may still win meet in the final.
pub(super) fn winner(
    cover: &Cover,
    mut field: Vec<Rivals>,
    forecast: impl Fn(Rivals) -> Trial,
    cancel: &Cancel,
) -> Trial {
    let price = |method: &dyn Method| method.forecast_nanos(cover);
    // A front can be followed until it has lost, which tells much more than its first forecast.
    let closer = |(method, trial): &Runner, rival| match &trial.parts[..] {
        [part] if method.shares_states() => merging_nanos(&part.cover, rival, cancel),
        _ => None,
    };
    field.sort_by_cached_key(|rivals| price(rivals[0]));
    let mut runners: Vec<Runner> = Vec::new();
    for rivals in field {
        let cost = price(rivals[0]);
        if let Some(lead) = runners.iter_mut().min_by_key(|runner| runner.1.nanos()) {
            if cost > stake(lead.1.nanos()) || cancel.is_cancelled() {
                break;
            }
            let is_cheaper = cost > SMALL_STAKE && cost > 2 * price(lead.0);
            if let Some(nanos) = is_cheaper.then(|| closer(lead, STAKE * cost)).flatten() {
                lead.1.parts[0].nanos = nanos;
                return std::mem::take(&mut lead.1);
            }
        }
        runners.push((rivals[0], forecast(rivals)));
    }

    let doubt = |(method, trial): &Runner| method.doubt(trial.nanos());
    let bar = runners.iter().map(|runner| doubt(runner).1).min().unwrap_or(u128::MAX);
    // Against a very long search, even a front with no hope is worth a second look.
    runners.retain(|it| doubt(it).0 <= bar || it.0.shares_states() && price(it.0) < bar / 256);
    if runners.len() > 1 {
        // Any sample misses the few huge branches of a deep tree, so that gets a handicap instead.
        let is_deep = is_deep(cover);
        runners.iter_mut().filter(|_| !is_deep).for_each(|it| it.1.refine(FINAL, cancel));
        let trees = runners.iter().filter(|runner| !runner.0.shares_states());
        let rival = trees.map(|(_, trial)| trial.nanos()).min().unwrap_or(u128::MAX);
        let rival = if is_deep { (rival / 2).saturating_mul(3) } else { rival };
        for front in runners.iter_mut().filter(|it| it.0.shares_states() && it.1.parts.len() == 1) {
            if doubt(front).1 > rival && 2 * price(front.0) <= stake(rival) {
                front.1.parts[0].nanos = closer(front, rival).unwrap_or(u128::MAX);
                if front.1.nanos() < rival {
                    return std::mem::take(&mut front.1);
                }
            }
        }
    }
    runners.into_iter().map(|(_, trial)| trial).min_by_key(Trial::nanos).unwrap_or_default()
}
