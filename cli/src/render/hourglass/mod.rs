//! The answer to an hourglass puzzle as text, a page or a task on a worksheet.

pub mod page;
pub mod sheet;
pub mod text;
