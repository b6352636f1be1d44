//! `quader best`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use quader_draw::viewer::Page;
use quader_draw::{Heading, svg};
use quader_engine::format::SolutionWriter;
use quader_engine::{
    Best, End, Event, Goal, Objective, Options, Packing, Puzzle, Query, Solution, json,
};

use crate::ask::{self, ask};
use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::flags::duration;
use crate::flags::search::{MemoryFlag, WorkerFlags, one_of};
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};
use crate::render::labels::{counted, grouped};
use crate::render::{self, listing::Printer};

/// Find the most pieces that fit, the fewest that fill the target, or the most cells filled, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader best --pieces pentomino:V --box 12x12
  quader best pentominoes --box 7x7 --goal fill -o best.svg
  quader best squares.quader --goal fewest --time 10m

A range of copies holds, a plain number is a supply, and a lone piece has any number.
The exit code is 3 if time or memory ran out before the proof.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// What to seek. For most and fill, any cell may stay empty
    #[arg(long, default_value = "most", ignore_case = true, value_parser = one_of::<Objective>(Objective::NAMES))]
    goal: Objective,
    /// Stop after this time, such as 30s or 10m, with the best packing and the bound so far
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    time: Option<Duration>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the packing as an .svg sheet, an .html page or an .xmpuzzle file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    workers: WorkerFlags,

    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let output = args.output.as_ref().map(|path| {
        args.source.refuse_as_output(path)?;
        let kind = match output::extension(path).as_str() {
            "svg" => Kind::Sheet,
            "html" | "htm" => Kind::Page,
            "xmpuzzle" => Kind::Document,
            _ => bail!(Usage(format!(
                "--output {} must end in .svg, .html or .xmpuzzle",
                path.display()
            ))),
        };
        Ok((Output::new(path, kind, args.force)?, kind))
    });
    let (output, puzzle) = (output.transpose()?, args.source.load_one()?);
    let loosened = &args.goal.puzzle(&puzzle);
    if let Some((_, Kind::Document)) = output {
        // A puzzle that the format cannot hold is refused before the search.
        SolutionWriter::new(&mut std::io::sink(), loosened, tempfile::tempfile()?)?;
    }
    let (memory, timeout) = (args.memory.memory, args.time.map(|time| time.as_secs_f64()));
    let query = Query {
        puzzle,
        goal: Goal::Best(args.goal),
        options: Options { memory, timeout, ..Options::default() },
    };
    let start = Instant::now();
    let answer = ask(&query, &args.workers.start(memory)?, &mut |event| {
        if let Event::Best(best) = event {
            exit::note(format_args!(
                "{:>8.2} s: {}",
                start.elapsed().as_secs_f64(),
                in_words(&best)
            ));
        }
        Ok(())
    })?;
    let code = ask::code(&answer, "the search");
    if answer.end == End::Undecided {
        exit::note("the memory has no room for a wider search; try a higher --memory");
    }
    let words = match (&answer.end, &answer.best) {
        (End::Impossible(reason), _) => format!("no packing: {reason}"),
        (_, best) => best.as_deref().map_or("no packing so far".into(), in_words),
    };
    let packing = answer.best.as_ref().and_then(|best| best.packing.as_ref());

    // Neither a closed pipe nor a full disk may cost the other copy of the result.
    let written = output.zip(packing).map(|((output, kind), packing)| {
        let heading = render::heading(&args.source, loosened, &words);
        output.write_result(|out| {
            write(kind, loosened, packing, (&heading, &words), out)
                .map(|()| ((), answer.end != End::Cancelled))
        })
    });
    let mut printer = Printer::new(loosened, false)?;
    let printed = (|| {
        if args.json {
            writeln!(printer.terminal.out, "{}", json::line(&answer))?;
        } else if let Some(proof) = &answer.proof {
            render::proof::write(
                &mut printer.terminal,
                &format!("{}: no packing", answer.puzzle),
                loosened,
                proof,
            )?;
        } else {
            writeln!(printer.terminal.out, "{}: {words}", answer.puzzle)?;
            packing.map_or(Ok(()), |packing| printer.position(None, packing))?;
        }
        anyhow::Ok(printer.terminal.out.flush()?)
    })();
    match written.transpose()? {
        Some(((), path)) => exit::note(format_args!("wrote {}", path.display())),
        None if args.output.is_some() => exit::note("there is no packing, so nothing was written"),
        None => {}
    }
    printed.map(|()| code)
}

fn in_words(best: &Best) -> String {
    let noun = if best.goal == Objective::Fill { "cell" } else { "piece" };
    let [extreme, limit] =
        if best.goal == Objective::Fewest { ["fewest", "least"] } else { ["most", "most"] };
    let verb = if best.goal == Objective::Fill { " filled" } else { "" };
    match (best.value, best.bound) {
        (_, None) => if best.is_proven { "no packing" } else { "no packing so far" }.into(),
        (None, Some(bound)) => {
            format!("no packing so far, and any has at {limit} {}{verb}", counted(bound, noun))
        }
        (Some(value), _) if best.is_proven => {
            format!("{}{verb}, proven to be the {extreme}", counted(value, noun))
        }
        (Some(value), Some(bound)) => format!(
            "{}{verb}, and the best has at {limit} {}",
            counted(value, noun),
            grouped(bound)
        ),
    }
}

fn write(
    kind: Kind,
    puzzle: &Puzzle,
    packing: &Packing,
    (heading, words): (&Heading, &str),
    out: &mut dyn Write,
) -> Result<()> {
    match kind {
        Kind::Sheet => svg::write(puzzle, &[Solution::new(packing.clone())], heading, out)?,
        Kind::Page => {
            let mut page = Page::start(puzzle, false, out)?;
            page.add(&Solution::new(packing.clone()))?;
            page.finish(heading, words)?;
        }
        _ => {
            let mut writer = SolutionWriter::new(out, puzzle, tempfile::tempfile()?)?;
            writer.push(packing)?;
            writer.finish(false)?;
        }
    }
    Ok(())
}
