//! Picks a few of many riddles, for a worksheet or a short list.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use quader_draw::worksheet::{self, MAX_TASKS, Sheet};

use crate::files::output::{self, ForceFlag, Kind, Output};
use crate::process::exit::{Usage, note};

/// The reasoning for so many easy cryptarithms fills a page.
const GENERATED_TASKS: usize = 4;

#[derive(clap::Args)]
pub struct SelectionArgs {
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
    #[command(flatten)]
    pub force: ForceFlag,
    #[arg(skip)]
    output: OnceLock<Output>,
}

impl SelectionArgs {
    /// `None` if all generated riddles are wanted.
    pub fn sample<T>(&self) -> Result<Option<Sample<T>>> {
        let size = self.count.map(|count| count as usize);
        let size = size.or(self.worksheet.as_ref().map(|_| GENERATED_TASKS));
        self.check_room(size.unwrap_or(0)).map_err(|error| Usage(error.to_string()))?;
        Ok(size.map(|size| Sample { size, seed: self.seed, kept: BTreeMap::new() }))
    }

    /// Refuses a name that cannot take the worksheet, before any search.
    pub fn check_name(&self) -> Result<()> {
        if let Some(path) = &self.worksheet {
            _ = self.output.set(Output::new(path, Kind::Page, self.force)?);
        }
        Ok(())
    }

    /// Refuses to put the worksheet in the place of the file that it is made from.
    pub fn spare(&self, input: Option<&PathBuf>) -> Result<()> {
        if let Some((input, sheet)) = input.zip(self.worksheet.as_ref()) {
            let message = format!("the worksheet would replace the list, {}", sheet.display());
            ensure!(!output::is_same_file(input, sheet), Usage(message));
        }
        Ok(())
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

/// The riddles that draw the lowest lots.
pub struct Sample<T> {
    size: usize,
    seed: u64,
    kept: BTreeMap<(u8, u64), T>,
}

impl<T> Sample<T> {
    /// It depends on the seed and the name alone.
    pub fn lot(&self, name: &str) -> u64 {
        // Unlike the standard library's hasher, this one is the same in every build.
        let mut lot = siphasher::sip::SipHasher13::new();
        (self.seed, name).hash(&mut lot);
        lot.finish()
    }

    /// A lower `tier` goes before any lot.
    pub fn offer(&mut self, tier: u8, name: &str, riddle: T) {
        self.kept.insert((tier, self.lot(name)), riddle);
        if self.kept.len() > self.size {
            self.kept.pop_last();
        }
    }

    /// The highest tier that it holds, once it has all the riddles that are wanted.
    pub fn tier_if_full(&self) -> Option<u8> {
        self.kept.last_key_value().filter(|_| self.kept.len() == self.size).map(|(key, _)| key.0)
    }

    pub fn into_riddles(self) -> Vec<T> {
        self.kept.into_values().collect()
    }
}
