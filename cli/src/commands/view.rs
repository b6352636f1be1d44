//! `quader view`: writes a web page that shows the solutions.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::value_parser;
use quader_draw::svg;
use quader_draw::viewer::Page;
use quader_engine::{Goal, Listing, Only};

use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::flags::listing::ListFlags;
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};
use crate::render::{self, listing};

/// With twelve pieces, that many solutions make a page of about 50 MB.
const MOST_SOLUTIONS: u64 = 1_000_000;

/// Write a web page that shows the solutions in 3D. It is one file and works offline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader view soma --output soma.html
  quader view --pieces pentominoes --box 6x10 --limit 10000 -o 6x10.html
  quader view burr.xmpuzzle --take-apart -o burr.html
  quader view soma --challenge -o soma.svg")]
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
    /// Show only the pieces and the target. A page reveals a solution piece by piece, on request;
    /// an .svg sheet never does
    #[arg(long, conflicts_with = "limit")]
    challenge: bool,
    #[command(flatten)]
    search: ListFlags,

    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.source.refuse_as_output(&args.output)?;
    let is_sheet = match output::extension(&args.output).as_str() {
        "" | "html" | "htm" => false,
        "svg" if args.challenge => true,
        _ => bail!(Usage(format!(
            "--output {} must end in .html, or in .svg with --challenge; `quader solve` writes pictures of solutions",
            args.output.display()
        ))),
    };
    let output =
        Output::new(&args.output, if is_sheet { Kind::Sheet } else { Kind::Page }, args.force)?;
    let puzzle = args.source.load_one()?;
    puzzle.require_shapes()?;
    let only = if args.challenge { Only::Buildable } else { Only::All };
    let listing = Listing { limit: Some(args.limit), only, ..Listing::default() };
    let lister = args.search.lister(puzzle, listing, Goal::List)?;
    let puzzle = &lister.query.puzzle;
    if !args.challenge {
        return lister.write(&output, |out| {
            let mut page = Page::start(puzzle, false, out)?;
            let answer = lister.gather(&mut |solution| Ok(page.add(&solution)?))?;
            let contents = lister.in_words(&answer);
            page.finish(&render::heading(&args.source, puzzle, &contents), &contents)?;
            Ok(answer)
        });
    }
    let mut first = None;
    let answer = lister.gather(&mut |solution| {
        first = Some(solution);
        Ok(())
    })?;
    // Nobody should be set a puzzle that cannot be solved.
    let Some(first) = first else {
        bail!("nothing to set as a challenge: {}", listing::in_words(&answer, Only::All));
    };
    if answer.can_be_built == Some(false) {
        exit::note("no solution was found that can be put together by straight slides");
    }
    let heading = render::heading(&args.source, puzzle, "a challenge");
    output.write(|out| {
        if is_sheet {
            return Ok(svg::write_challenge(puzzle, &heading, out)?);
        }
        let mut page = Page::start(puzzle, true, out)?;
        page.add(&first)?;
        Ok(page.finish(&heading, "")?)
    })?;
    exit::note(format_args!("wrote {} with a challenge", args.output.display()));
    Ok(ExitCode::SUCCESS)
}
