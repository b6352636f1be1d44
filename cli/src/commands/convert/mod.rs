//! `quader convert`: writes puzzles in another format.

mod print;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use print::Print;
use quader_engine::{Puzzle, format};

use crate::files::output::{ForceFlag, Kind, Output};
use crate::flags::make::MakeFlags;
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};

/// Convert a puzzle or a piece set between the text format, JSON and BurrTools' .xmpuzzle, or to .dlx, STL or .scad
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader convert soma                      show a built-in puzzle as text
  quader convert burr.xmpuzzle burr.quader
  quader convert soma soma.stl --cell 15   pieces for a 3D printer
  quader convert --pieces pentominoes --box 6x10 -o 6x10.xmpuzzle")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The file to write [default: standard output]
    #[arg(value_name = "OUTPUT", conflicts_with = "output")]
    destination: Option<PathBuf>,
    /// The same as OUTPUT, for when there is no PUZZLE before it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    make: MakeFlags,
    #[command(flatten)]
    force: ForceFlag,

    #[command(flatten)]
    print: Print,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// quader's text format (.quader, .txt)
    Text,
    /// One JSON object a line (.json, .jsonl)
    Json,
    /// BurrTools' gzipped XML (.xmpuzzle)
    Xmpuzzle,
    /// Knuth's exact-cover format (.dlx)
    Dlx,
    /// The pieces as meshes for 3D printing (.stl)
    Stl,
    /// The pieces for Puzzlecad, which adds joints and lays them out (.scad)
    Scad,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Usage> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("quader" | "txt") => Ok(Self::Text),
            Some("json" | "jsonl") => Ok(Self::Json),
            Some("xmpuzzle") => Ok(Self::Xmpuzzle),
            Some("dlx") => Ok(Self::Dlx),
            Some("stl") => Ok(Self::Stl),
            Some("scad") => Ok(Self::Scad),
            _ => Err(Usage(format!(
                "cannot tell the format of {}; end it in .quader, .txt, .json, .xmpuzzle, .dlx, .stl or .scad, or give --to",
                path.display()
            ))),
        }
    }

    /// Whether it is worth saying that this one of a problem's `skipped` parts is not written.
    fn loses(self, part: &str) -> bool {
        match part {
            "the comment" => false,
            _ if self == Self::Dlx => true,
            "piece groups" | "piece weights" => false,
            format::Problem::WALLS | format::Problem::MAKE | format::Problem::SPARE => {
                self == Self::Xmpuzzle
            }
            "the colours' RGB values" => self == Self::Text,
            _ => !matches!(self, Self::Stl | Self::Scad),
        }
    }

    fn write(self, out: &mut dyn Write, puzzles: &[Puzzle], print: &Print) -> Result<()> {
        match self {
            Self::Text => format::write_text(out, puzzles)?,
            Self::Json => format::write_json(out, puzzles)?,
            Self::Xmpuzzle => format::write_xmpuzzle(out, puzzles)?,
            Self::Dlx => match puzzles {
                [puzzle] => format::write_dlx(out, puzzle)?,
                _ => bail!(Usage("a .dlx file holds one problem; choose it with --problem".into())),
            },
            Self::Stl => print.write(puzzles, out)?,
            Self::Scad => print::write_scad(puzzles, out)?,
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let path = args.destination.or(args.output).filter(|path| path != Path::new("-"));
    let format = match (args.to, &path) {
        (Some(format), _) => format,
        (None, Some(path)) => Format::of(path)?,
        (None, None) => Format::Text,
    };
    if path.is_none()
        && matches!(format, Format::Xmpuzzle | Format::Stl)
        && io::stdout().is_terminal()
    {
        bail!(Usage("this format is binary; name a file to write it to".into()));
    }
    path.iter().try_for_each(|path| args.source.refuse_as_output(path))?;
    if args.make.are_given() && matches!(format, Format::Xmpuzzle | Format::Dlx) {
        bail!(Usage("--cell, --gap and --bevel apply only to STL, .scad, text and JSON".into()));
    }
    args.print.check(format == Format::Stl, path.is_some())?;

    let (mut puzzles, mut skipped) = (Vec::new(), Vec::new());
    for loaded in args.source.load_parts()? {
        puzzles.push(args.make.require(loaded.puzzle?)?);
        skipped.extend(loaded.skipped);
    }
    if let Some(path) = path.as_ref().filter(|_| args.print.split) {
        args.print.write_each(&puzzles, path, &args.source, args.force)?;
    } else if let Some(path) = path {
        let kind = if format == Format::Stl { Kind::Mesh } else { Kind::Document };
        Output::new(&path, kind, args.force)?
            .write(|out| format.write(out, &puzzles, &args.print))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        format.write(&mut out, &puzzles, &args.print)?;
        out.flush()?;
    }
    skipped.retain(|part| format.loses(part));
    skipped.sort_unstable();
    skipped.dedup();
    if !skipped.is_empty() {
        exit::note(format_args!("warning: not carried over: {}", skipped.join(", ")));
    }
    Ok(ExitCode::SUCCESS)
}
