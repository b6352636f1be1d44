//! A progress bar on stderr, drawn only on a terminal.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quader_engine::Progress;

/// It vanishes when dropped.
pub struct Bar(Option<ProgressBar>);

impl Bar {
    pub fn new() -> Self {
        Self(std::io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(
                "{wide_bar} {percent:>3}%  {elapsed} gone, {eta} left",
            );
            let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
            bar.set_style(style.expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        }))
    }

    pub fn show(&self, progress: Progress) {
        if let Some(bar) = &self.0 {
            const STEPS: u64 = 1 << 20;
            bar.set_length(STEPS);
            bar.set_position((progress.share * STEPS as f64) as u64);
        }
    }
}
