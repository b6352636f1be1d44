//! The pages of the riddles: worksheets, and the player of an hourglass plan.

pub mod cryptarithm_sheet;
pub mod hourglass_page;
pub mod hourglass_sheet;
pub mod worksheet;
