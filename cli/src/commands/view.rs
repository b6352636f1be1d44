//! `quader view`: writes a web page that shows the solutions.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::value_parser;
use quader_draw::viewer::Page;

use crate::exit::Usage;
use crate::listing::{ListFlags, Listing};
use crate::source::Source;

/// With twelve pieces, that many solutions make a page of about 50 MB.
const MOST_SOLUTIONS: u64 = 1_000_000;

/// Write a web page that shows the solutions in 3D. It is one file and works offline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader view soma --output soma.html
  quader view --pieces pentominoes --box 6x10 --limit 10000 -o 6x10.html")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Show at most this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_SOLUTIONS))]
    limit: u64,
    #[command(flatten)]
    search: ListFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.source.refuse_as_output(&args.output)?;
    let extension = args.output.extension().map(|extension| extension.to_ascii_lowercase());
    if extension.is_some_and(|extension| extension != "html" && extension != "htm") {
        let path = args.output.display();
        bail!(Usage(format!("--output {path} must end in .html; `quader solve` writes pictures")));
    }
    let puzzle = args.source.load_one()?;
    Listing::new(&puzzle, &args.search, Some(args.limit))?.into_file(
        &args.output,
        |listing, out| {
            let mut page = Page::new(&puzzle);
            let outcome = listing.gather(|packing| {
                page.add(&packing);
                Ok(())
            })?;
            page.write(&outcome.headline(&puzzle), out)?;
            Ok(outcome)
        },
    )
}
