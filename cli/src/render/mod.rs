//! Results as text, tables and JSON.

pub mod batch;
pub mod bench;
pub mod count;
pub mod cryptarithm;
pub mod estimate;
mod heading;
pub mod hourglass;
pub mod levels;
pub mod moves;
pub mod number;
pub mod table;

use std::io::{self, BufWriter};

use anstream::{AutoStream, ColorChoice};
pub use heading::heading;
pub use quader_draw::labels;
use quader_draw::layers::{Colours, Terminal};

/// Standard output, in colour if it is a terminal and the environment does not object.
pub fn terminal() -> Terminal {
    let stdout = io::stdout();
    if AutoStream::choice(&stdout) == ColorChoice::Never {
        return Terminal { out: Box::new(BufWriter::new(stdout)), colours: Colours::None };
    }
    let colours = if anstyle_query::truecolor() { Colours::Exact } else { Colours::Indexed };
    Terminal { out: Box::new(BufWriter::new(AutoStream::always(stdout))), colours }
}
