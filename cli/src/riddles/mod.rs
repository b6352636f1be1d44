//! What the commands for hourglasses and for cryptarithms share.

pub mod list;
pub mod selection;
pub mod table;
