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

/// What a forecast may take that could save a search of `nanos`: 3%, and up to 3 ms of a short one.
fn stake(nanos: u128) -> u128 {
    nanos / 32 + (nanos / 4).min(3_000_000)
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
    field.sort_by_cached_key(|rivals| price(rivals[0]));
    let mut runners: Vec<(&dyn Method, Trial)> = Vec::new();
    for rivals in field {
        let lead = runners.iter().map(|(_, trial)| trial.nanos()).min();
        if lead.is_none_or(|lead| price(rivals[0]) <= stake(lead) && !cancel.is_cancelled()) {
            runners.push((rivals[0], forecast(rivals)));
        }
    }

    let doubt = |(method, trial): &(&dyn Method, Trial)| method.doubt(trial.nanos());
    let bar = runners.iter().map(|runner| doubt(runner).1).min().unwrap_or(u128::MAX);
    // Against a very long search, even a forlorn hope is worth a second look.
    runners.retain(|runner| doubt(runner).0 <= bar || price(runner.0) < bar / 512);
    if runners.len() > 1 {
        runners.iter_mut().for_each(|(_, trial)| trial.refine(FINAL, cancel));
        let (fronts, trees): (Vec<_>, Vec<_>) =
            runners.iter_mut().partition(|(method, _)| method.shares_states());
        let rival = trees.iter().map(|(_, trial)| trial.nanos()).min().unwrap_or(u128::MAX);
        for (method, trial) in fronts {
            let (least, most) = method.doubt(trial.nanos());
            let is_open = most > rival && (least < rival || price(*method) < rival / 256);
            if let ([part], true) =
                (&mut trial.parts[..], is_open && price(*method) <= stake(rival))
            {
                part.nanos = merging_nanos(&part.cover, rival, cancel).unwrap_or(u128::MAX);
            }
        }
    }
    runners.into_iter().map(|(_, trial)| trial).min_by_key(Trial::nanos).unwrap_or_default()
}
