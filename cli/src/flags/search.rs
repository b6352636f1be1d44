//! The flags that say how to search, shared by the commands that do.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use quader_engine::internal::MemoryLimit;
use quader_engine::{Error, Isa, Kernel, Options, Plan, Puzzle, Symmetry, Workers};

use crate::process::exit::Usage;
use crate::process::interrupt;

// Doc comments on these groups would replace each command's own help.
#[derive(Clone, Debug, clap::Args)]
pub struct SymmetryFlag {
    /// Which packings count as one solution
    #[arg(long, default_value = "full", ignore_case = true, value_parser = one_of::<Symmetry>(Symmetry::NAMES))]
    pub symmetry: Symmetry,
}

impl SymmetryFlag {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.symmetry, options.unbounded) = (self.symmetry, true);
        options
    }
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
}

#[derive(Clone, Debug, clap::Args)]
pub struct MemoryFlag {
    /// Memory for the search's states, such as 64M or 2G [default: 768M, or less under a limit; 48M in 32-bit builds]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory: Option<u64>,
}

impl MemoryFlag {
    pub fn apply(&self, mut options: Options) -> Options {
        options.memory = self.memory.map_or(options.memory, MemoryLimit::grant);
        options
    }
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        let mut options = self.symmetry.options();
        (options.kernel, options.isa) = (self.kernel, self.isa);
        self.memory.apply(options)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct ApartFlags {
    /// Find the solutions that come apart by straight slides, and their levels. No turns are tried
    #[arg(long)]
    take_apart: bool,
    /// Take apart, and keep only solutions that need N moves or more to their first separation
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    min_level: Option<u32>,
}

impl ApartFlags {
    pub fn apply(&self, mut options: Options) -> Options {
        options.take_apart = self.take_apart || self.min_level.is_some();
        options.min_level = self.min_level.unwrap_or(options.min_level);
        options
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct ThreadFlag {
    /// The number of worker threads [default: all CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=Workers::LIMIT as u64))]
    threads: Option<usize>,
}

impl ThreadFlag {
    pub fn get(&self) -> usize {
        // Each worker takes a few megabytes of its own.
        let room = (MemoryLimit::grant(u64::MAX) >> 22).clamp(1, Workers::LIMIT as u64);
        self.threads.unwrap_or_else(Workers::available).min(room as usize)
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
    pub fn start(&self) -> Result<Workers> {
        let start = if self.no_pin { Workers::unpinned } else { Workers::pinned };
        Ok(start(self.threads.get())?)
    }
}

/// Plans `puzzle`. Flags that do not suit it or this CPU are a [`Usage`] error.
pub fn plan(puzzle: &Puzzle, options: &Options) -> Result<Plan> {
    Plan::cancellable(puzzle, options, &interrupt::watch()).map_err(|error| match error {
        Error::Cancelled => interrupt::abandon(),
        Error::Unsupported(_) => Usage(format!("{}: {error}", puzzle.name)).into(),
        _ => anyhow::Error::new(error).context(puzzle.name.clone()),
    })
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
