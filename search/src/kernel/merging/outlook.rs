//! Experiment.
use super::job::Job;
use super::trial;
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Means;
pub struct Outlook;
pub fn merging_outlook(cover: &Cover, means: Means, cancel: &Cancel) -> Option<Outlook> {
    let mut job = Job::new(cover, means, &[&[]]);
    let t = std::time::Instant::now();
    let f = trial::forecast(cover, &job.order, 16000, Some(1e30), cancel);
    eprintln!("F {}", t.elapsed().as_secs_f64());
    let profile = super::order::Folded::new(cover).profile(&job.order);
    let t = std::time::Instant::now();
    while !job.is_done() {
        job.advance_if(cancel, |front| {
            eprintln!("C {} {} {} {} {} {} {}", front.cell, front.records(front.cell), front.bytes(), t.elapsed().as_secs_f64(), f.records[front.cell], profile[front.cell], front.format.span);
            true
        }).ok()?;
    }
    Some(Outlook)
}
