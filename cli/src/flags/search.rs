//! The flags that say how to search, shared by the commands that do.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use quader_engine::native::{Machine, MemoryLimit};
use quader_engine::{ByCopies, Isa, Kernel, Moves, Options, Symmetry};

use super::make::MakeFlags;
use crate::process::{exit, interrupt};

// Doc comments on these groups would replace each command's own help.
#[derive(Clone, Debug, clap::Args)]
pub struct SymmetryFlag {
    /// Which packings count as one solution
    #[arg(long, default_value = "full", ignore_case = true, value_parser = one_of::<Symmetry>(Symmetry::NAMES))]
    pub symmetry: Symmetry,
}

#[derive(Clone, Debug, clap::Args)]
pub struct SearchFlags {
    #[command(flatten)]
    pub symmetry: SymmetryFlag,
    /// The search method; classic is the 2003 contest's
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of::<Kernel>(Kernel::NAMES))]
    pub kernel: Kernel,
    /// The instruction set [default: the best that the CPU has]
    #[arg(long, ignore_case = true, value_parser = one_of::<Isa>(Isa::NAMES))]
    pub isa: Option<Isa>,
    #[command(flatten)]
    pub memory: MemoryFlag,
    /// The folder in which states wait when the memory is full [default: the system's]
    #[arg(long, value_name = "FOLDER")]
    scratch: Option<PathBuf>,
}

#[derive(Clone, Debug, clap::Args)]
pub struct CopiesFlag {
    /// Also split the packings by their number of pieces, or of copies of this piece
    #[arg(long, value_name = "PIECE", conflicts_with_all = ApartFlags::ALL)]
    by_copies: Option<Option<String>>,
}

impl CopiesFlag {
    pub fn apply(&self, options: Options) -> Options {
        let by_copies =
            self.by_copies.clone().map(|piece| piece.map_or(ByCopies::All, ByCopies::Piece));
        Options { by_copies, ..options }
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct MemoryFlag {
    /// The most memory for the whole program, such as 64M or 2G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory: Option<u64>,
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        let (symmetry, memory) = (self.symmetry.symmetry, self.memory.memory);
        let scratch = self.scratch.clone();
        Options {
            symmetry,
            kernel: self.kernel,
            isa: self.isa,
            memory,
            scratch,
            ..Options::default()
        }
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct ApartFlags {
    /// Find the solutions that come apart, with their levels
    #[arg(long)]
    take_apart: bool,
    /// Take apart, and keep only solutions that need N moves or more to their first separation
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    min_level: Option<u32>,
    /// Take apart by these moves. With auto, pieces turn if no solution slides apart, and to shorten one that is shown or is the only one [default: auto]
    #[arg(long, ignore_case = true, value_parser = one_of::<Moves>(Moves::NAMES))]
    moves: Option<Moves>,
    #[command(flatten)]
    pub make: MakeFlags,
}

impl ApartFlags {
    /// Each of them asks to take the solutions apart.
    pub const ALL: [&str; 6] = ["take_apart", "min_level", "moves", "cell", "gap", "bevel"];

    pub fn apply(&self, options: Options) -> Options {
        let is_implied = self.min_level.is_some() || self.moves.is_some() || self.make.are_given();
        let (min_level, moves) = (self.min_level.unwrap_or(1), self.moves.unwrap_or(Moves::Auto));
        Options { take_apart: self.take_apart || is_implied, min_level, moves, ..options }
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct ThreadFlag {
    /// The number of worker threads [default: all CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=Machine::LIMIT as u64))]
    threads: Option<usize>,
}

impl ThreadFlag {
    pub fn get(&self) -> usize {
        self.threads.unwrap_or_else(Machine::available)
    }

    /// Starts as many of the workers as `memory` has room for. A signal stops them.
    pub fn start(&self, is_pinned: bool, memory: Option<u64>) -> Result<Machine> {
        if let Some(limit) = MemoryLimit::get().filter(|limit| Some(limit.usable()) < memory) {
            exit::note(format_args!(
                "--memory is lowered to {} MiB, under {limit}",
                limit.usable() >> 20
            ));
        }
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        memory.into_iter().for_each(crate::process::system::spare_memory);
        let start = if is_pinned { Machine::pinned } else { Machine::unpinned };
        let mut machine = start(Machine::affordable(self.get(), memory))?;
        machine.cancel = interrupt::watch();
        Ok(machine)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct WorkerFlags {
    #[command(flatten)]
    pub threads: ThreadFlag,
    /// Let the system move the workers between CPUs
    #[arg(long)]
    pub no_pin: bool,
}

impl WorkerFlags {
    pub fn start(&self, memory: Option<u64>) -> Result<Machine> {
        self.threads.start(!self.no_pin, memory)
    }
}

/// Parses one of the engine's named values, and lists them in the help.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = quader_engine::UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn parse_bytes(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    let bytes = bytes.map_err(|_| "expected a size such as 64M or 1.5G")?;
    if bytes < 1 << 20 { Err("the least is 1M".into()) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::parse_bytes;

    #[test]
    fn sizes_read_as_people_type_them() {
        for text in ["64M", "64m", "64 MB", "64MiB", "65536k", "67108864", "0.0625G"] {
            assert_eq!(parse_bytes(text), Ok(64 << 20), "{text}");
        }
        for text in ["", "M", "64", "-1G", "64X", "nan", "1,5G"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
