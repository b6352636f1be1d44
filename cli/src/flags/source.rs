//! Where a command's puzzles come from: a built-in name, a file, standard input, or flags.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow, bail};
use quader_engine::format::{self, Problem, Warning};
use quader_engine::native::source::{self, is_built_in};
use quader_engine::{Puzzle, Target, builtin};

use super::freedom::FreedomFlags;
use crate::files::input::{is_stdin, label, printable};
use crate::files::output;
use crate::process::exit::{self, Usage};

// The arguments that choose puzzles. A doc comment here would replace each command's own help.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Source {
    /// A built-in name (see `quader puzzles`), a text, JSON, .xmpuzzle or .dlx file, or - for standard input
    #[arg(value_name = "PUZZLE")]
    pub puzzle: Option<PathBuf>,
    /// Use only this problem of the file: its number, from 0, or its name
    #[arg(long, value_name = "N|NAME")]
    pub problem: Option<String>,
    /// Use these pieces: a set such as 7-ominoes or pentominoes:Y,L, or a file
    #[arg(long, value_name = "SET|FILE")]
    pub pieces: Option<PathBuf>,
    /// Use a box as the target, such as 3x4x5 or 6x10
    #[arg(long = "box", value_name = "SIZE")]
    pub cuboid: Option<String>,
    /// Leave these cells of the target open, as a row of `quader batch --leave` names them: 3/14
    #[arg(long, value_name = "CELLS")]
    pub leave: Option<String>,

    #[command(flatten)]
    pub freedom: FreedomFlags,
}

/// One selected problem.
#[derive(Debug)]
pub struct Loaded {
    /// What to call it in results.
    pub name: String,
    pub puzzle: Result<Puzzle>,
    /// The count saved in the file, unless flags changed the puzzle.
    pub stored_count: Option<u64>,
    /// What the file holds besides the puzzle.
    pub skipped: Vec<&'static str>,
}

impl Loaded {
    fn new(problem: Problem) -> Self {
        let (name, skipped) = (problem.name.clone(), problem.skipped.clone());
        let stored_count = problem.stored_count;
        Self { name, stored_count, skipped, puzzle: problem.into_parts().map_err(Into::into) }
    }
}

impl Source {
    /// Every selected problem, at least one: each a valid puzzle or the reason why it is none.
    pub fn load_all(&self) -> Result<Vec<Loaded>> {
        let parts = self.load_parts()?.into_iter();
        let check = |loaded: Loaded| Loaded {
            puzzle: loaded.puzzle.and_then(|puzzle| self.complete(puzzle)),
            ..loaded
        };
        Ok(parts.map(check).collect())
    }

    /// The one selected puzzle. A file with several problems needs `--problem`.
    pub fn load_one(&self) -> Result<Puzzle> {
        self.complete(self.load_chosen()?.puzzle?)
    }

    /// Like [`load_one`](Self::load_one), but the puzzle may lack its target or its pieces.
    pub fn load_chosen(&self) -> Result<Loaded> {
        Ok(self.load(true)?.remove(0))
    }

    /// Like [`load_all`](Self::load_all), but a puzzle may lack its target or its pieces.
    pub fn load_parts(&self) -> Result<Vec<Loaded>> {
        self.load(self.problem.is_some())
    }

    fn load(&self, just_one: bool) -> Result<Vec<Loaded>> {
        let target = self.cuboid.as_deref().map(parse_box).transpose()?;
        let Some(main) = self.main() else {
            bail!(Usage(
                "name a puzzle, such as `soma` or a file, or give --pieces and --box".into()
            ));
        };
        let other_pieces = self.puzzle.as_ref().and(self.pieces.as_deref());
        if is_stdin(main) && other_pieces == Some(main) {
            bail!(Usage("standard input can be only one of PUZZLE and --pieces".into()));
        }
        let mut all = open(main)?;
        if just_one {
            let chosen = format::choose(all, self.problem.as_deref(), &label(main), "--problem");
            all = vec![chosen.map_err(|error| Usage(error.to_string()))?];
        }
        all.iter().flat_map(|problem| &problem.warnings).for_each(warn);
        if self.freedom.one_sided {
            point_to_one_sided_set(other_pieces.unwrap_or(main));
        }
        let mut all: Vec<_> = all.into_iter().map(Loaded::new).collect();
        let pieces = other_pieces.map(read_pieces).transpose()?;
        for loaded in &mut all {
            let Ok(puzzle) = &mut loaded.puzzle else { continue };
            let is_changed = pieces.is_some()
                || target.is_some()
                || self.leave.is_some()
                || self.freedom.change_something();
            if is_changed && puzzle.exact_cover.is_some() {
                bail!(Usage(
                    "an exact cover has no pieces or cells for the flags to change".into()
                ));
            }
            if let Some((pieces, path)) = pieces.as_ref().zip(other_pieces) {
                if let Err(error) = puzzle.replace_pieces(pieces, target.is_none()) {
                    loaded.puzzle = Err(anyhow!("{}: {error}", loaded.name));
                    continue;
                }
                let set = path.file_stem().unwrap_or_default().to_string_lossy();
                puzzle.name = format!("{} with {}", puzzle.name, printable(&set));
            }
            if let Some((target, size)) = target.as_ref().zip(self.cuboid.as_ref()) {
                puzzle.target = target.clone().on(puzzle.grid);
                puzzle.name = format!("{} {}", puzzle.name, size.replace(char::is_whitespace, ""));
            }
            self.freedom.apply(puzzle);
            if let Some(cells) = &self.leave {
                *puzzle =
                    puzzle.clone().leaving(cells).map_err(|it| Usage(format!("--leave: {it}")))?;
            }
            if is_changed {
                loaded.stored_count = None;
            }
            loaded.name.clone_from(&puzzle.name);
        }
        Ok(all)
    }

    /// Refuses to write over a file that is being read: no output holds all that it may hold.
    pub fn refuse_as_output(&self, output: &Path) -> Result<(), Usage> {
        let mut inputs = [&self.puzzle, &self.pieces].into_iter().flatten();
        if inputs.any(|input| !is_built_in(input) && output::is_same_file(input, output)) {
            return Err(Usage(
                "the output is also the input, and parts of it could be lost".into(),
            ));
        }
        Ok(())
    }

    /// What `--problem` chooses from.
    fn main(&self) -> Option<&Path> {
        self.puzzle.as_deref().or(self.pieces.as_deref())
    }

    fn label(&self) -> String {
        self.main().map(label).unwrap_or_default()
    }

    /// `puzzle`, if it is valid and has a target and pieces.
    pub fn complete(&self, puzzle: Puzzle) -> Result<Puzzle> {
        let place = || match (self.label(), &puzzle.name) {
            (label, name) if label.contains(name) || name.starts_with(&label) => label,
            (label, name) => format!("{label}, problem {name:?}"),
        };
        if puzzle.exact_cover.is_some() {
            return Ok(puzzle);
        }
        if puzzle.target.cells.is_empty() {
            let message =
                format!("{} has no target; give one with --box, as in --box 3x4x5", place());
            // Without a file, the fault lies in the command line.
            let flags_only = self.puzzle.as_deref().is_none_or(is_built_in);
            return Err(if flags_only { Usage(message).into() } else { anyhow!(message) });
        }
        if puzzle.pieces.is_empty() {
            bail!("{} has no pieces; give some with --pieces", place());
        }
        puzzle.validate().with_context(place)?;
        Ok(puzzle)
    }
}

/// The pieces of a built-in set or puzzle, or of a file whose problems all have the same pieces.
pub fn read_pieces(set: &Path) -> Result<Puzzle> {
    let problems = open(set)?;
    problems.iter().take(1).flat_map(|problem| &problem.warnings).for_each(warn);
    Ok(format::common_pieces(problems, &label(set))?)
}

/// Shows a file's warning, unless so many have been shown that more would bury the results.
pub fn warn(warning: &Warning) {
    const MOST: usize = 25;
    static SHOWN: AtomicUsize = AtomicUsize::new(0);
    match SHOWN.fetch_add(1, Ordering::Relaxed) {
        ..MOST => exit::note(format_args!("warning: {warning}")),
        MOST => exit::note("warning: further warnings about the input are not shown"),
        _ => {}
    }
}

/// The flag is easily taken for the larger set that has both hands of each piece.
pub fn point_to_one_sided_set(name: &Path) {
    let name = label(name);
    if let (Ok(set), Ok(both)) = (builtin::set(&name), builtin::set(&format!("one-sided-{name}")))
        && let [few, many] = [set, both].map(|set| set.pieces.len())
        && few < many
    {
        exit::note(format_args!(
            "note: --one-sided keeps the {few} pieces as they are drawn; \
             the set one-sided-{name} has both hands of each, {many} pieces"
        ));
    }
}

/// The box of a size such as `3x4x5` or `6x10`. A bad size is a [`Usage`] error.
pub fn parse_box(size: &str) -> Result<Target> {
    let hint = if size.contains("..") { "; `quader batch` takes ranges" } else { "" };
    format::parse_box(size).map_err(|error| Usage(format!("--box: {error}{hint}")).into())
}

/// The problems of a built-in name or a file. Their puzzles may lack a target or pieces.
fn open(path: &Path) -> Result<Vec<Problem>> {
    let read = is_stdin(path).then(|| source::read(std::io::stdin(), &label(path)));
    Ok(read.unwrap_or_else(|| source::open(path))?)
}
