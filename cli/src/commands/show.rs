//! `quader show`: prints a puzzle as quader understood it, so that typing mistakes stand out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use quader_draw::labels::{self, counted};
use quader_draw::layers::{self, Mark, Terminal};
use quader_draw::svg;
use quader_engine::native::Machine;
use quader_engine::{Answer, Colour, End, Facts, Goal, Grid, Piece, Puzzle, Query};

use crate::ask::ask;
use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};
use crate::render;

/// Print the target and the pieces with their symmetry and placements, to check them before a run,
/// and a colouring that rules the puzzle out if there is one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quader show soma
  quader show pentominoes
  quader show --pieces tetromino:I --copies any --box 10x10 -o proof.svg")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Draw that colouring on a sheet
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(path) = &args.output {
        return draw_proof(&args, path);
    }
    let mut terminal = render::terminal();
    let mut code = ExitCode::SUCCESS;
    for (index, loaded) in args.source.load_parts()?.into_iter().enumerate() {
        if index > 0 {
            writeln!(terminal.out)?;
        }
        let fault = match loaded.puzzle {
            Ok(Puzzle { name, exact_cover: Some(cover), .. }) => {
                let options = counted(cover.option_count() as u32, "option");
                let [primary, secondary] =
                    [cover.primary_items(), cover.secondary_items()].map(<[_]>::len);
                writeln!(
                    terminal.out,
                    "{name}: {options} on {primary} primary and {secondary} secondary items"
                )?;
                None
            }
            Ok(puzzle) => {
                // A puzzle that cannot be planned is drawn all the same: the fault may show.
                let whole = !puzzle.target.cells.is_empty() && !puzzle.pieces.is_empty();
                let query = Query::new(puzzle, Goal::Describe);
                let answer =
                    whole.then(|| ask(&query, &Machine::inline(), &mut |_| Ok(()))).transpose();
                show(&mut terminal, &query.puzzle, answer.as_ref().ok().and_then(Option::as_ref))?;
                answer.err()
            }
            Err(fault) => Some(fault),
        };
        terminal.out.flush()?;
        if let Some(fault) = fault {
            code = exit::report(&fault);
        }
    }
    Ok(code)
}

fn draw_proof(args: &Args, path: &Path) -> Result<ExitCode> {
    args.source.refuse_as_output(path)?;
    ensure!(
        output::extension(path) == "svg",
        Usage(format!("--output {} must end in .svg", path.display()))
    );
    let output = Output::new(path, Kind::Sheet, args.force)?;
    let query = Query::new(args.source.load_one()?, Goal::Describe);
    let answer = ask(&query, &Machine::inline(), &mut |_| Ok(()))?;
    let proof = match (&answer.proof, &answer.end) {
        (Some(proof), _) => proof,
        (_, End::Impossible(reason)) => bail!("there is no colouring to draw: {reason}"),
        _ => bail!(
            "no colouring was found that rules the puzzle out; `quader solve` looks for a packing"
        ),
    };
    let heading = render::heading(&args.source, &query.puzzle, "no packing");
    output.write(|out| Ok(svg::write_proof(&query.puzzle, proof, &heading, out)?))?;
    exit::note(format_args!("wrote {} with a proof", path.display()));
    Ok(ExitCode::SUCCESS)
}

fn show(terminal: &mut Terminal, puzzle: &Puzzle, answer: Option<&Answer>) -> io::Result<()> {
    let known = answer.and_then(|answer| answer.facts.as_ref());
    writeln!(terminal.out, "{}: {}", puzzle.name, supply(&puzzle.pieces))?;
    if puzzle.grid != Grid::Cubes {
        writeln!(terminal.out, "grid {}", puzzle.grid)?;
    }
    labels::wrap(puzzle).iter().try_for_each(|wrap| writeln!(terminal.out, "{wrap}"))?;
    if let Some(holes) = puzzle.max_holes {
        writeln!(terminal.out, "at most {}", counted(holes, "hole"))?;
    }
    for (piece, target) in puzzle.colour_rules() {
        writeln!(terminal.out, "colour {piece} may lie on colour {target}")?;
    }
    if !puzzle.target.cells.is_empty() {
        show_target(terminal, puzzle, known)?;
    }

    let labels = labels::of_pieces(&puzzle.pieces);
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        let mut facts = vec![counted(piece.cells.len(), "cell")];
        facts.extend(labels::copies(piece));
        facts.extend(labels::freedom(piece).map(str::to_owned));
        if let Some(symmetry) = known.map(|known| known.pieces[index]) {
            facts.push(counted(symmetry.orientations, "orientation"));
            facts.push(counted(symmetry.placements, "placement"));
            facts.push(match symmetry.twin {
                Some(twin) if twin == index => "its own mirror image".into(),
                Some(twin) => format!("mirror image of {}", labels[twin]),
                None => "no mirror twin".into(),
            });
        }
        let (label, name) = (&labels[index], &piece.name);
        let name = if name == label { name.clone() } else { format!("{label} ({name})") };
        writeln!(terminal.out, "\npiece {name}: {}", facts.join(", "))?;
        let symbols: Vec<_> = piece.cells.iter().map(|cell| symbol(false, cell.colour)).collect();
        let marks = piece.cells.iter().zip(&symbols);
        let marks = marks.map(|(cell, text)| (cell.at, Mark { text, piece: Some(index) }));
        terminal.layers(puzzle.grid, marks, ".")?;
    }
    if let Some(proof) = answer.and_then(|answer| answer.proof.as_ref()) {
        render::proof::write(terminal, "\nno solution", puzzle, proof)?;
    } else if let Some(Answer { end: End::Impossible(reason), .. }) = answer {
        writeln!(terminal.out, "\nno solution: {reason}")?;
    }
    Ok(())
}

fn show_target(terminal: &mut Terminal, puzzle: &Puzzle, known: Option<&Facts>) -> io::Result<()> {
    let cells = &puzzle.target.cells;
    let mut facts = Vec::from_iter(layers::size_in_words(puzzle));
    facts.push(counted(cells.len(), "cell"));
    let optional = cells.iter().filter(|cell| cell.optional).count();
    facts.extend((optional > 0).then(|| format!("{optional} of them optional")));
    if let Some(symmetry) = known {
        let rotations = counted(symmetry.rotations, "rotation");
        facts.push(format!(
            "symmetric under {rotations} and {}",
            counted(symmetry.mirrors, "mirror")
        ));
    }
    writeln!(terminal.out, "\ntarget: {}", facts.join(", "))?;
    let symbols: Vec<_> = cells.iter().map(|cell| symbol(cell.optional, cell.colour)).collect();
    let marks =
        cells.iter().zip(&symbols).map(|(cell, text)| (cell.at, Mark { text, piece: None }));
    terminal.layers(puzzle.grid, marks, ".")
}

/// "7 pieces with 27 cells", with ranges where the number of copies may vary.
fn supply(pieces: &[Piece]) -> String {
    if pieces.iter().any(Piece::has_any_copies) {
        return "any number of pieces".into();
    }
    let total = |each: fn(&Piece) -> u64, noun| {
        let sum = |copies: fn(&Piece) -> u32| -> u64 {
            pieces.iter().map(|piece| each(piece) * u64::from(copies(piece))).sum()
        };
        let (least, most) = (sum(|piece| piece.min), sum(|piece| piece.max));
        if least == most { counted(most, noun) } else { format!("{least} to {most} {noun}s") }
    };
    format!("{} with {}", total(|_| 1, "piece"), total(|piece| piece.cells.len() as u64, "cell"))
}

/// `#`, or `+` for an optional cell; a colour shows as its number.
fn symbol(optional: bool, colour: Colour) -> String {
    match (optional, colour) {
        (false, 0) => "#".into(),
        (true, 0) => "+".into(),
        _ => format!("{}{colour}", if optional { "+" } else { "" }),
    }
}
