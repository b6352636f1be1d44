//! The flags of `quader convert` for 3D printing, and the STL files that they ask for.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use quader_draw::stl::{self, Part, Sizes};
use quader_engine::{Grid, Puzzle};

use crate::files::output::{ForceFlag, Kind, Output};
use crate::flags::source::Source;
use crate::process::exit::{self, Usage};

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "STL")]
pub struct Print {
    /// The edge of a cube or triangle, or the width of a hexagon or ball, in millimetres [default: 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    cell: Option<f64>,
    /// The play between two pieces, in millimetres [default: 0.2]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    gap: Option<f64>,
    /// Bevel the edges of each cell by this many millimetres [default: 0]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    bevel: Option<f64>,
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
    fn sizes(&self) -> Sizes {
        let bevel = self.bevel.unwrap_or(0.0);
        Sizes { cell: self.cell.unwrap_or(10.0), gap: self.gap.unwrap_or(0.2), bevel }
    }

    pub fn check(&self, is_stl: bool, to_file: bool) -> Result<(), Usage> {
        let Sizes { cell, gap, bevel } = self.sizes();
        // STL stores 32-bit numbers, in which much finer lengths would vanish.
        let finest = cell / 1000.0;
        let fits = |length: f64, most: f64| length == 0.0 || (finest..=most).contains(&length);
        let fault = if !is_stl && *self != Self::default() {
            "--cell, --gap, --bevel, --holder and --split apply only to STL".into()
        } else if !(1.0..=1000.0).contains(&cell) {
            "--cell must be from 1 to 1000 millimetres".into()
        } else if !fits(gap, cell / 2.0) {
            format!("--gap must be 0, or from {finest} to {} millimetres", cell / 2.0)
        } else if !fits(bevel, cell / 4.0) {
            format!("--bevel must be 0, or from {finest} to {} millimetres", cell / 4.0)
        } else if self.split && !to_file {
            "--split needs the name of an output file".into()
        } else {
            return Ok(());
        };
        Err(Usage(fault))
    }

    /// Writes all parts into one file.
    pub fn write(&self, puzzles: &[Puzzle], out: &mut dyn Write) -> Result<()> {
        Ok(stl::write(&self.parts(puzzles)?, self.sizes(), out)?)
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
            output.write(|out| Ok(stl::write(part, self.sizes(), out)?))?;
            exit::note(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }

    fn parts(&self, puzzles: &[Puzzle]) -> Result<Vec<Part>> {
        let [puzzle] = puzzles else {
            bail!(Usage(
                "an STL file holds the pieces of one problem; choose with --problem".into()
            ));
        };
        puzzle.require_shapes()?;
        ensure!(!puzzle.pieces.is_empty(), "{} has no pieces", puzzle.name);
        if puzzle.grid == Grid::Spheres && self.sizes().bevel > 0.0 {
            bail!(Usage("--bevel does not apply to balls, which have no edges".into()));
        }
        let holder = self.holder.map(|holder| match holder {
            Holder::Tray => stl::Holder::Tray,
            Holder::Box => stl::Holder::Box,
        });
        let parts = stl::parts(puzzle, self.sizes(), holder)?;
        for piece in &puzzle.pieces {
            let name = &piece.name;
            if stl::falls_apart(puzzle.grid, piece) {
                exit::note(format_args!(
                    "warning: piece {name} prints in parts that share no face"
                ));
            }
            if stl::has_two_hands(puzzle.grid, piece) {
                exit::note(format_args!("piece {name} may be mirrored, so it comes in both hands"));
            }
        }
        Ok(parts)
    }
}
