//! The reasons to distrust a record's figures.

use quader_draw::labels::counted;

use super::record::Series;

/// Shares above which a warning is given.
const MOST_OTHER_LOAD: f64 = 0.1;
const MOST_SPREAD: f64 = 0.1;
const MOST_SLOWING: f64 = 0.05;

pub fn all(other_load: Option<f64>, series: &[Series]) -> Vec<String> {
    let unoptimised = cfg!(debug_assertions)
        .then(|| "this is a debug build, whose figures mean nothing; build with --release".into());
    let of_series = series.iter().flat_map(|it| [spread(it), slowing(it), cut_short(it)]);
    [unoptimised, busy(other_load)].into_iter().chain(of_series).flatten().collect()
}

pub fn title(workload: &str, kernel: impl std::fmt::Display, threads: usize) -> String {
    format!("{workload}, {kernel} kernel, {}", counted(threads, "thread"))
}

pub fn busy(other_load: Option<f64>) -> Option<String> {
    let percent = 100.0 * other_load.filter(|&load| load > MOST_OTHER_LOAD)?;
    Some(format!(
        "the machine is busy: other programs took {percent:.0}% of it; close them and run again"
    ))
}

fn spread(series: &Series) -> Option<String> {
    let is_wide = |&spread: &f64| spread > MOST_SPREAD && series.sustained.is_none();
    let percent = 100.0 * series.spread().filter(is_wide)?;
    let title = title(&series.workload, &series.kernel, series.threads as usize);
    Some(format!("{title}: the runs spread by {percent:.0}%; quieten the machine, or raise --runs"))
}

fn slowing(series: &Series) -> Option<String> {
    let (first, last) = series.sustained.as_ref()?.first_and_last();
    let percent = 100.0 * Some(1.0 - last / first).filter(|&fall| fall > MOST_SLOWING)?;
    Some(format!("the score fell by {percent:.0}%; the CPU may be short of cooling or power"))
}

fn cut_short(series: &Series) -> Option<String> {
    let load = series.sustained.as_ref()?;
    let (seconds, asked) = (load.seconds(), load.asked_seconds);
    (seconds < 0.999 * asked)
        .then(|| format!("the load was stopped after {seconds:.0} s of {asked:.0}"))
}
