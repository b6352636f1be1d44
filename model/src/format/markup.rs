//! Reads text that is not JSON, in whichever of the other two formats it is.

use super::error::Fault;
use super::problem::Draft;
use super::{sets, text, xmpuzzle};

/// `version` is that of the text format, if the text states none.
pub(super) fn text_or_xml(text: &str, version: u32) -> Result<Vec<Draft>, Fault> {
    match text.trim_start().chars().next() {
        None => Err(Fault::whole("the file is empty")),
        Some('<') => xmpuzzle::read(text),
        Some(_) => text::read(text, version, &sets::evaluate),
    }
}
