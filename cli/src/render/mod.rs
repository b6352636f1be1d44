//! Results as text, tables and JSON.

pub mod batch;
pub mod bench;
pub mod count;
pub mod cryptarithm;
pub mod estimate;
mod heading;
pub mod hourglass;
pub mod levels;
pub mod listing;
mod paced;
pub(crate) mod progress;
pub mod proof;
pub mod table;

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
pub use heading::heading;
pub use quader_draw::labels;
use quader_draw::layers::{Colours, Terminal};

/// Standard output, in colour if it is a terminal and the environment does not object.
pub fn terminal() -> Terminal {
    let (out, colours) = stdout();
    Terminal { out: Box::new(BufWriter::new(out)), colours }
}

/// The same, for output that comes in floods or hours apart: it shows soon without a flush.
pub fn paced_terminal() -> anyhow::Result<Terminal> {
    let (out, colours) = stdout();
    let out = paced::Paced::new(out).context("cannot start a thread for the output")?;
    Ok(Terminal { out: Box::new(out), colours })
}

fn stdout() -> (Box<dyn Write + Send>, Colours) {
    let stdout = io::stdout();
    if AutoStream::choice(&stdout) == ColorChoice::Never {
        return (Box::new(stdout), Colours::None);
    }
    let colours = if anstyle_query::truecolor() { Colours::Exact } else { Colours::Indexed };
    (Box::new(AutoStream::always(stdout)), colours)
}
