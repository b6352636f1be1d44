//! The flags of `quader convert` for 3D printing, and the files that they ask for.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use quader_draw::scad;
use quader_draw::stl::{self, Part};
use quader_engine::{Grid, Puzzle};

use crate::files::output::{ForceFlag, Kind, Output};
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "STL")]
pub struct Print {
    /// Add a low tray or an open box that the target fits into
    #[arg(long, value_name = "KIND", ignore_case = true)]
    holder: Option<Holder>,
    /// Write a file for each piece: soma.stl becomes soma-V.stl, soma-L.stl and so on
    #[arg(long)]
    pub split: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Holder {
    Tray,
    Box,
}

impl Print {
    pub fn check(&self, is_stl: bool, to_file: bool) -> Result<(), Usage> {
        let fault = if !is_stl && *self != Self::default() {
            "--holder and --split apply only to STL"
        } else if self.split && !to_file {
            "--split needs the name of an output file"
        } else {
            return Ok(());
        };
        Err(Usage(fault.into()))
    }

    /// Writes all parts into one file.
    pub fn write(&self, puzzles: &[Puzzle], out: &mut dyn Write) -> Result<()> {
        Ok(stl::write(&self.parts(puzzles)?, puzzles[0].make.cell, out)?)
    }

    /// Writes each part, with its copies, into a file whose name begins as `path`'s does.
    pub fn write_each(
        &self,
        puzzles: &[Puzzle],
        path: &Path,
        source: &Source,
        force: ForceFlag,
    ) -> Result<()> {
        let parts = self.parts(puzzles)?;
        let (mut outputs, mut taken) = (Vec::new(), HashSet::new());
        for part in &parts {
            // Many file systems take `a` and `A` for the same name.
            let numbered = (2..).map(|number| format!("{}-{number}", part.name));
            let mut endings = [part.name.clone()].into_iter().chain(numbered);
            let ending = endings.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{ending}.stl"));
            let path = path.with_file_name(name);
            source.refuse_as_output(&path)?;
            outputs.push((Output::new(&path, Kind::Mesh, force)?, path));
        }
        for (part, (output, path)) in parts.chunks(1).zip(outputs) {
            output.write(|out| Ok(stl::write(part, puzzles[0].make.cell, out)?))?;
            exit::note(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }

    fn parts(&self, puzzles: &[Puzzle]) -> Result<Vec<Part>> {
        let puzzle = only(puzzles)?;
        if puzzle.grid == Grid::Spheres && puzzle.make.bevel > 0.0 {
            bail!(Usage("--bevel does not apply to balls, which have no edges".into()));
        }
        let holder = self.holder.map(|holder| match holder {
            Holder::Tray => stl::Holder::Tray,
            Holder::Box => stl::Holder::Box,
        });
        let parts = stl::parts(puzzle, holder)?;
        stl::support_note(puzzle).into_iter().for_each(exit::note);
        Ok(parts)
    }
}

/// Writes the file for Puzzlecad.
pub fn write_scad(puzzles: &[Puzzle], out: &mut dyn Write) -> Result<()> {
    let puzzle = only(puzzles)?;
    scad::notes(puzzle).for_each(|note| exit::note(format_args!("warning: {note}")));
    scad::write(puzzle, out)
}

/// The one problem that is to be printed, with a note on each piece that may surprise.
fn only(puzzles: &[Puzzle]) -> Result<&Puzzle> {
    let [puzzle] = puzzles else {
        bail!(Usage(
            "a file for printing holds the pieces of one problem; choose with --problem".into()
        ));
    };
    puzzle.require_shapes()?;
    ensure!(!puzzle.pieces.is_empty(), "{} has no pieces", puzzle.name);
    for piece in &puzzle.pieces {
        let name = &piece.name;
        if !piece.is_joined(puzzle.grid) {
            exit::note(format_args!("warning: piece {name} prints in parts that share no face"));
        }
        if stl::has_two_hands(puzzle.grid, piece) {
            exit::note(format_args!("piece {name} may be mirrored, so it comes in both hands"));
        }
    }
    Ok(puzzle)
}
