//! The answer to an hourglass puzzle as text, JSON, a page or a task on a worksheet.

pub mod json;
pub mod page;
mod report;
pub mod sheet;
pub mod text;

pub use report::Report;
