//! The subcommands. Each file has its `Args`, whose doc comment is its help, and its `run`.

mod batch;
mod bench;
mod best;
mod completions;
mod convert;
mod count;
mod cryptarithm;
mod design;
mod estimate;
mod hourglass;
mod man;
mod merge;
mod puzzles;
mod report;
mod show;
mod solve;
mod view;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Count(count::Args),
    Solve(solve::Args),
    View(view::Args),
    Show(show::Args),
    Best(best::Args),
    Design(design::Args),
    Batch(batch::Args),
    Estimate(estimate::Args),
    Merge(merge::Args),
    Bench(bench::Args),
    Report(report::Args),
    Convert(convert::Args),
    Hourglass(hourglass::Args),
    Cryptarithm(cryptarithm::Args),
    Puzzles(puzzles::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Count(args) => count::run(args),
            Self::Solve(args) => solve::run(args),
            Self::View(args) => view::run(args),
            Self::Show(args) => show::run(args),
            Self::Best(args) => best::run(args),
            Self::Design(args) => design::run(args),
            Self::Batch(args) => batch::run(args),
            Self::Estimate(args) => estimate::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Report(args) => report::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Hourglass(args) => hourglass::run(args),
            Self::Cryptarithm(args) => cryptarithm::run(args),
            Self::Puzzles(args) => puzzles::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}
