//! The flags that both commands have, and the worksheet that they ask for.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quader_draw::riddles::worksheet::{self, MAX_TASKS, Sheet};
use quader_solvers_small::Sample;

use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::process::exit::{Usage, note};

/// So many riddles fill a page.
const GENERATED_TASKS: usize = 4;

#[derive(clap::Args)]
pub struct RiddleFlags {
    /// Also write a page to print: the riddles, and overleaf their answers with the reasoning
    #[arg(long, value_name = "FILE")]
    pub worksheet: Option<PathBuf>,
    /// Pick this many of the generated riddles at random [default: all, or 4 for a worksheet]
    #[arg(long, value_name = "N", requires = "generate")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Another number picks other riddles
    #[arg(long, value_name = "N", default_value_t = 0, requires = "generate")]
    seed: u64,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub force: ForceFlag,
    #[arg(skip)]
    output: OnceLock<Output>,
}

impl RiddleFlags {
    /// `None` if all generated riddles are wanted.
    pub fn sample<T>(&self) -> Result<Option<Sample<T>>> {
        let size = self.count.map(|count| count as usize);
        let size = size.or(self.worksheet.as_ref().map(|_| GENERATED_TASKS));
        self.check_room(size.unwrap_or(0)).map_err(|error| Usage(error.to_string()))?;
        Ok(size.map(|size| Sample::new(size, self.seed)))
    }

    /// Refuses, before any search, a name that cannot take the worksheet or is that of the `input`.
    pub fn check_name(&self, input: Option<&Path>) -> Result<()> {
        let Some(path) = &self.worksheet else { return Ok(()) };
        let message = format!("the worksheet would replace the list, {}", path.display());
        ensure!(!input.is_some_and(|input| output::is_same_file(input, path)), Usage(message));
        _ = self.output.set(Output::new(path, Kind::Page, self.force)?);
        Ok(())
    }

    /// Prints `value` as a line of JSON if that is wanted, and else as `text` does.
    pub fn print<T: serde::Serialize>(
        &self,
        out: &mut dyn Write,
        value: &T,
        text: impl FnOnce(&mut dyn Write, &T) -> std::io::Result<()>,
    ) -> Result<()> {
        if !self.json {
            return Ok(text(out, value)?);
        }
        serde_json::to_writer(&mut *out, value)?;
        Ok(writeln!(out)?)
    }

    pub fn check_room(&self, riddles: usize) -> Result<()> {
        ensure!(
            self.worksheet.is_none() || riddles <= MAX_TASKS,
            "a worksheet holds {MAX_TASKS} riddles, not {riddles}"
        );
        Ok(())
    }

    /// Writes the worksheet, if one is wanted.
    pub fn write_sheet(&self, sheet: impl FnOnce() -> Result<Sheet>) -> Result<()> {
        let Some((path, output)) = self.worksheet.as_ref().zip(self.output.get()) else {
            return Ok(());
        };
        let sheet = sheet()?;
        ensure!(!sheet.tasks.is_empty(), "there is no riddle to put on a worksheet");
        output.write(|out| Ok(worksheet::write(&sheet, out)?))?;
        note(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

/// Parses the values that have these `names` in JSON, and lists them in the help.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names)
        .try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}
